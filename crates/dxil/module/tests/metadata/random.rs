//! Random modules that use every typed value, within what metadata can record.

use hlslc_dxil::llvm::{Attributes, Builder, FunctionId, TypeId};
use hlslc_dxil::*;

/// A seeded generator (SplitMix64).
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 33) as u32 % bound
    }

    fn flag(&mut self) -> bool {
        self.below(2) == 0
    }

    fn number(&mut self) -> u32 {
        1 + self.below(1000)
    }

    fn numbers<const N: usize>(&mut self) -> [u32; N] {
        std::array::from_fn(|_| self.number())
    }

    fn name(&mut self) -> String {
        format!("name{}", self.number())
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// Any variant but the first, which stands for absence.
    fn variant<T: Numbered>(&mut self) -> T {
        self.pick(&T::ALL[1..])
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.flag().then(|| make(self))
    }

    fn several<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(4)).map(|_| make(self)).collect()
    }

    fn bytes(&mut self) -> Vec<u8> {
        (0..1 + self.below(8)).map(|_| self.below(3) as u8).collect()
    }
}

pub fn define_function(module: &mut Module, name: &str) -> FunctionId {
    let ty = module.llvm.types.function(TypeId::VOID, &[]);
    let function = module.llvm.add_function(name, ty, Attributes::default());
    let mut body = std::mem::take(&mut module.llvm[function].body);
    let block = body.append_block();
    Builder::new(&mut module.llvm, &mut body, block).ret(None);
    module.llvm[function].body = body;
    function
}

pub fn module(random: &mut Random, level: Level) -> Module {
    use Stage::*;
    let stage = random.pick(&[Pixel, Vertex, Geometry, Hull, Domain, Compute, Mesh, Amplification, Library, Library]);
    let mut module = Module::new(level, Profile { stage, model: Version::new(6, 9) }, options(random, level));
    module.validator_version = random.pick(&[Version::new(1, 9), UNVALIDATED]);
    for index in 0..if stage == Library { random.below(5) } else { 1 } {
        let stage = if stage == Library {
            Stage::from_number(random.below(16)).filter(|&stage| stage != Library)
        } else {
            Some(stage)
        };
        let entry = entry(random, &mut module, format!("entry{index}"), stage.unwrap_or(Node));
        let annotation = FunctionAnnotation { result: parameter(random), parameters: random.several(parameter) };
        module.annotations.functions.insert(entry.function, annotation);
        module.entries.push(entry);
    }
    (0..random.below(8)).for_each(|_| add_resource(random, &mut module));
    (0..random.below(3)).for_each(|_| add_struct(random, &mut module));
    module.subobjects = random.several(|random| Subobject { name: random.name(), value: subobject(random) });
    module.root_signature = random.maybe(Random::bytes);
    module.intermediate_options = random.below(2);
    Counter::ALL.into_iter().for_each(|counter| module.counters[counter] = random.below(3));
    if level == Level::Final {
        module.derive();
    }
    module
}

fn options(random: &mut Random, level: Level) -> ModuleOptions {
    let mut high_level_flag = || level == Level::High && random.flag();
    ModuleOptions {
        default_row_major: high_level_flag(),
        ieee_strict: high_level_flag(),
        packing: high_level_flag().then_some(SignaturePacking::Optimized),
        dx9_compatible: high_level_flag(),
        fxc_compatible: high_level_flag(),
        legacy_resource_reservation: high_level_flag(),
        zero_store_lifetimes: high_level_flag(),
        // Without code that uses a UAV, a final module never promises that UAVs are apart.
        resources_may_alias: level == Level::Final || random.flag(),
        all_resources_bound: random.flag(),
        disable_optimizations: random.flag(),
        native_16bit: random.flag(),
        auto_binding_space: random.maybe(Random::number),
    }
}

fn entry(random: &mut Random, module: &mut Module, name: String, stage: Stage) -> EntryPoint {
    let function = define_function(module, &name);
    let mut entry = EntryPoint::new(function, name, state(random, function, stage));
    if module.level() == Level::Final {
        for kind in Signatures::KINDS {
            entry.signatures[kind].elements = random.several(element);
        }
        if matches!(stage, Stage::Compute | Stage::Node) {
            entry.wave_size =
                random.maybe(Random::numbers).map(|[min, max, preferred]| WaveSize { min, max, preferred });
            entry.groupshared_limit = random.maybe(Random::number);
        }
        entry.root_signature = random.maybe(Random::bytes);
    }
    entry
}

fn state(random: &mut Random, function: FunctionId, stage: Stage) -> StageState {
    let ([first, second, third], threads) = (random.numbers(), random.numbers());
    let mut state = StageState::new(stage).unwrap();
    match &mut state {
        StageState::Vertex => {}
        StageState::Pixel { early_depth_stencil } => *early_depth_stencil = random.flag(),
        StageState::Compute { threads: own } => *own = threads,
        StageState::Amplification { threads: own, payload_size } => (*own, *payload_size) = (threads, first),
        StageState::Domain(state) => *state = DomainState { domain: random.variant(), input_control_points: first },
        StageState::Geometry(state) => {
            (state.primitive, state.max_vertices, state.instances) = (InputPrimitive::patch(first % 32), second, third);
            state.set_streams(1 + random.below(15), random.variant());
        }
        StageState::Hull(state) => {
            (state.input_control_points, state.output_control_points, state.max_tess_factor) =
                (first, second, third as f32);
            (state.domain, state.partitioning, state.output) = (random.variant(), random.variant(), random.variant());
            state.patch_constant_function = Some(function);
        }
        StageState::Mesh(state) => {
            *state = MeshState {
                threads,
                max_vertices: first,
                max_primitives: second,
                topology: random.variant(),
                payload_size: third,
            };
        }
        StageState::Ray(state) => {
            state.payload_size = if state.has_payload() { first } else { 0 };
            state.attribute_size = if state.has_attributes() { second } else { 0 };
        }
        StageState::Node(state) => **state = node(random),
    }
    state
}

fn node_id(random: &mut Random) -> NodeId {
    NodeId { name: random.name(), index: random.number() }
}

fn node(random: &mut Random) -> NodeState {
    let record = |random: &mut Random| NodeRecord {
        size: random.number(),
        alignment: random.below(9),
        dispatch_grid: random.maybe(|random| DispatchGridField {
            offset: random.number(),
            component: random.variant(),
            count: 3,
        }),
    };
    let port = |random: &mut Random, flags| NodePort {
        flags,
        record: random.maybe(record),
        max_records: random.below(3),
        ..Default::default()
    };
    NodeState {
        threads: random.numbers(),
        launch: random.variant(),
        is_program_entry: random.flag(),
        id: node_id(random),
        local_root_arguments_index: random.maybe(Random::number),
        shares_input_of: random.maybe(node_id),
        dispatch_grid: random.maybe(Random::numbers).unwrap_or_default(),
        max_dispatch_grid: random.maybe(Random::numbers).unwrap_or_default(),
        max_recursion_depth: random.below(3),
        inputs: random.several(|random| port(random, NodePort::INPUT)),
        outputs: random.several(|random| NodePort {
            target: random.maybe(node_id),
            shares_budget_with: random.maybe(Random::number),
            array_size: random.below(3),
            allows_sparse_nodes: random.flag(),
            ..port(random, 2)
        }),
    }
}

fn element(random: &mut Random) -> SignatureElement {
    SignatureElement {
        name: random.name(),
        system_value: SystemValue::from_number(random.below(33)).unwrap(),
        indices: (0..1 + random.below(3)).map(|_| random.number()).collect(),
        component: random.variant(),
        interpolation: random.variant(),
        columns: 1 + random.below(2) as u8,
        location: random.maybe(|random| Location { row: random.below(28), column: random.below(3) as u8 }),
        stream: random.below(4) as u8,
        dynamic_mask: random.below(4) as u8,
        usage_mask: random.below(4) as u8,
    }
}

fn properties(random: &mut Random) -> ResourceProperties {
    let kind = ResourceKind::from_number(1 + random.below(18)).unwrap();
    let class = match kind {
        ResourceKind::CBuffer => ResourceClass::CBuffer,
        ResourceKind::Sampler => ResourceClass::Sampler,
        ResourceKind::TBuffer => random.pick(&[ResourceClass::CBuffer, ResourceClass::Srv]),
        _ => random.pick(&[ResourceClass::Srv, ResourceClass::Uav]),
    };
    let mut uav_flag = || class == ResourceClass::Uav && random.flag();
    ResourceProperties {
        rasterizer_ordered: uav_flag(),
        globally_coherent: uav_flag(),
        reorder_coherent: uav_flag(),
        has_counter: uav_flag(),
        comparison: kind == ResourceKind::Sampler && random.flag(),
        component: if kind.is_typed() { random.variant() } else { ComponentType::Invalid },
        component_count: if kind.is_typed() { 3 } else { 0 },
        sample_count: if kind.is_multisampled() && class == ResourceClass::Srv { random.below(9) } else { 0 },
        size: if kind == ResourceKind::StructuredBuffer || class == ResourceClass::CBuffer {
            random.number()
        } else {
            0
        },
        feedback: if kind.is_feedback() { random.pick(FeedbackKind::ALL) } else { FeedbackKind::MinMip },
        ..ResourceProperties::new(class, kind)
    }
}

fn add_resource(random: &mut Random, module: &mut Module) {
    let texel = module.llvm.types.vector(TypeId::FLOAT, 3);
    let ty = module.llvm.types.named_struct("class.Resource", &[texel]);
    let global = module.llvm.add_global(format!("resource{}", module.resources.len()), ty, 0);
    let [space, slot, count] = random.numbers().map(|number| if number < 100 { UNBOUNDED } else { number });
    module.resources.add(random.name(), global.value(), Binding { space, slot, count }, properties(random));
}

fn field(random: &mut Random) -> FieldAnnotation {
    let bits =
        |random: &mut Random| FieldAnnotation { name: random.name(), bit_width: random.number(), ..Default::default() };
    FieldAnnotation {
        name: random.maybe(Random::name).unwrap_or_default(),
        offset: random.maybe(|random| random.below(3)),
        component: random.pick(ComponentType::ALL),
        matrix: random.maybe(|random| MatrixAnnotation {
            rows: 1 + random.below(4),
            columns: 2,
            orientation: random.variant(),
        }),
        vector_size: random.below(5),
        semantic: random.maybe(Random::name).unwrap_or_default(),
        interpolation: random.pick(Interpolation::ALL),
        precise: random.flag(),
        used: random.flag(),
        resource: random.maybe(properties).filter(|properties| properties.kind != ResourceKind::TBuffer),
        bit_fields: random.several(bits),
        bit_width: 0,
    }
}

fn parameter(random: &mut Random) -> ParameterAnnotation {
    ParameterAnnotation {
        qualifier: random.pick(ParameterQualifier::ALL),
        field: field(random),
        semantic_indices: random.several(Random::number),
    }
}

fn add_struct(random: &mut Random, module: &mut Module) {
    let fields: Vec<_> = (0..1 + random.below(3)).map(|_| field(random)).collect();
    let ty = module.llvm.types.new_struct("struct.S", &vec![TypeId::I32; fields.len()]);
    let arguments = [TemplateArgument::Type(TypeId::HALF), TemplateArgument::Integer(-5), TemplateArgument::Unknown];
    if random.flag() {
        let access = fields.iter().map(|_| PayloadAccess::from_bits_truncate(random.below(0x4000))).collect();
        module.annotations.payloads.insert(ty, access);
    }
    let template_arguments = random.several(|random| random.pick(&arguments));
    module.annotations.structs.insert(ty, StructAnnotation { size: random.number(), fields, template_arguments });
}

fn subobject(random: &mut Random) -> SubobjectValue {
    match random.below(6) {
        0 => SubobjectValue::StateObjectConfig { flags: random.below(8) },
        1 => SubobjectValue::RootSignature { local: random.flag(), bytes: random.bytes(), text: random.name() },
        2 => SubobjectValue::Association { subobject: random.name(), exports: random.several(Random::name) },
        3 => SubobjectValue::ShaderConfig { max_payload_size: random.number(), max_attribute_size: random.number() },
        4 => SubobjectValue::PipelineConfig {
            max_recursion_depth: random.number(),
            flags: random.maybe(|random| random.below(8) << 8),
        },
        _ => SubobjectValue::HitGroup {
            kind: random.pick(HitGroupKind::ALL),
            any_hit: random.name(),
            closest_hit: random.name(),
            intersection: random.name(),
        },
    }
}
