//! Vulkan as a target of the walk.

use hlslc_hl::effects::Actions;
use hlslc_hl::{self as hl, BranchHint, Coherence, Expr, ExprId, LoopHint, Object, TypeId};
use hlslc_llvm::{self as llvm, InstId, Value};
use hlslc_opt::Builder;
use hlslc_spec::Stage;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::object::ObjectKind;
use hlslc_spec::vulkan::{Extension, VulkanOptions};
use hlslc_spirv_module::{Environment, Id, Module, Version};
use hlslc_walk::{Conventions, Leaves, Place, Root, Setup, Target, Walk};

use crate::debug::{Describer, Origin, add_plain_source};
use crate::dialect::{SpirvDialect, attach_hint};
use crate::emit::Emitter;
use crate::inline::Inline;
use crate::resources::{DescriptorId, Descriptors};
use crate::stage::{BuiltIns, Stages};
use crate::template::{Code, Templates};
use crate::types::Types;

pub struct Vulkan<'a> {
    pub options: &'a VulkanOptions,
    pub spirv: Module,
    pub templates: Templates,
    pub types: Types<'a>,
    pub descriptors: Descriptors<'a>,
    pub stages: Stages,
    pub built_ins: BuiltIns,
    pub inline: Inline,
    pub emitter: Emitter,
    pub describer: Option<Describer<'a>>,
    /// The function of the entry point being built, and its stage.
    pub function: Id,
    pub stage: Stage,
    /// How many ray queries that function has so far.
    pub query_count: u32,
}

impl<'a> Vulkan<'a> {
    pub fn set_up(source: &'a hl::Module, options: &'a VulkanOptions, origin: Option<&'a Origin<'a>>) -> Setup<Self> {
        let mut module = llvm::Module::default();
        let templates = Templates::new(&mut module, source.program.vulkan.inline_types.len());
        let mut spirv = Module::new(environment(options));
        let describer = origin.map(|origin| Describer::new(&mut spirv, source, options.debug, origin));
        if describer.is_none() {
            add_plain_source(&mut spirv, source);
        }
        let target = Vulkan {
            options,
            function: spirv.new_id(),
            stage: source.options.profile.stage,
            query_count: 0,
            spirv,
            templates,
            types: Types::new(&source.program, options, source.options.validates),
            descriptors: Descriptors::new(source, options),
            stages: Stages::default(),
            built_ins: BuiltIns::default(),
            inline: Inline::default(),
            emitter: Emitter::new(source, options.environment),
            describer,
        };
        let conventions = Conventions {
            has_native_vectors: false,
            classifies_halves: true,
            needs_immediate_offsets: true,
            obeys_unroll: false,
            // DXC keeps the source's structure, so its users count on more than wave operations staying in a loop.
            pinned_by: Actions::CROSSES_LANES | Actions::PICKS_DESCRIPTOR | Actions::IS_ATOMIC,
            refuses_hazards: false,
            refuses_partly_set_handles: false,
            defers_choices: false,
            lends_shared_memory: true,
            carries_unset_locals: true,
            pads_statements: origin.is_some() && options.debug.line,
        };
        Setup { target, module, dialect: Box::<SpirvDialect>::default(), conventions }
    }
}

fn environment(options: &VulkanOptions) -> Environment {
    use Version::*;
    let names = options.extensions.iter().map(|&extension| Extension::name(extension).to_owned());
    Environment {
        version: [V1_0, V1_1, V1_2, V1_3, V1_4, V1_5, V1_6][usize::from(options.environment.spirv_version().minor)],
        extensions: (!options.extensions.is_empty()).then(|| names.collect()),
        has_vulkan_memory_model: options.vulkan_memory_model,
        id_limit: options.id_limit,
    }
}

impl<'a> Target<'a> for Vulkan<'a> {
    const RELAXES_PRECISION: bool = true;

    fn load(walk: &mut Walk<'a, Self>, place: &Place, leaves: &mut Leaves) {
        let lowerer = Lowerer::of(walk);
        if let Some(pointer) = lowerer.shared_pointer(place) {
            let (mut code, types) = lowerer.typed();
            return pointer.load(&mut code, types, place.swizzle, leaves);
        }
        match place.root {
            Root::Uniform(_) | Root::View { .. } | Root::Element(_) => lowerer.load_resource(place, leaves),
            Root::Stage { id, .. } => lowerer.load_stage(id, place, leaves),
            _ if place.swizzle.is_some() => {
                lowerer.swizzled_places(place).iter().for_each(|part| leaves.extend(lowerer.load(part)))
            }
            _ => lowerer.load_scalars(place, leaves, |walk, scalar| Lowerer::of(walk).scalar_pointer(scalar)),
        }
    }

    fn store(walk: &mut Walk<'a, Self>, place: &Place, leaves: &[Value]) {
        let lowerer = Lowerer::of(walk);
        if let Some(pointer) = lowerer.shared_pointer(place) {
            let (mut code, types) = lowerer.typed();
            return pointer.store(&mut code, types, place.swizzle, leaves);
        }
        match place.root {
            Root::Element(_) => lowerer.store_element(place, leaves),
            Root::Stage { id, .. } => lowerer.store_stage(id, place, leaves),
            _ if place.swizzle.is_some() => {
                for (part, &leaf) in lowerer.swizzled_places(place).iter().zip(leaves) {
                    lowerer.store(part, &[leaf]);
                }
            }
            _ => lowerer.store_scalars(place, leaves, |walk, scalar| Lowerer::of(walk).scalar_pointer(scalar)),
        }
    }

    fn patch_place(walk: &mut Walk<'a, Self>, patch: Value, ty: TypeId) -> Place {
        walk.port_place(patch, ty)
    }

    fn node_element(walk: &mut Walk<'a, Self>, _: Value, _: Object, _: Value, ty: TypeId) -> Place {
        let leaves = Lowerer::of(walk).refuse("a work graph", ty);
        walk.temporary(ty, &leaves)
    }

    fn intrinsic(walk: &mut Walk<'a, Self>, intrinsic: Intrinsic, arguments: &[ExprId], expr: &Expr) -> Leaves {
        Lowerer::of(walk).intrinsic(intrinsic, arguments, expr)
    }

    fn discard(walk: &mut Walk<'a, Self>, condition: Value) {
        Lowerer::of(walk).discard(condition);
    }

    fn object_type(walk: &Walk<'a, Self>, object: Object) -> llvm::TypeId {
        match object.kind {
            ObjectKind::HeapResource | ObjectKind::HeapSampler => walk.builder.handle_type,
            ObjectKind::RayQuery => llvm::TypeId::I32,
            _ => walk.target.templates.type_of_object(object),
        }
    }

    fn new_object(walk: &mut Walk<'a, Self>, object: Object) -> Option<Value> {
        (object.kind == ObjectKind::RayQuery).then(|| Lowerer::of(walk).new_ray_query())
    }

    fn properties(walk: &mut Walk<'a, Self>, object: Object, coherence: Coherence) -> Option<Value> {
        Lowerer::of(walk).heap_properties(object, coherence)
    }

    fn is_single_resource(&self, _: &hl::Module, id: u32) -> bool {
        self.descriptors[DescriptorId::new(id as usize)].is_single()
    }

    fn hint_branch(builder: &mut Builder, branch: InstId, hint: BranchHint) {
        attach_hint(builder, branch, hint == BranchHint::Flatten);
    }

    fn hint_loop(builder: &mut Builder, back_edge: InstId, hint: LoopHint) {
        attach_hint(builder, back_edge, hint != LoopHint::Loop);
    }
}

hlslc_walk::define_lowerer!(Vulkan);

impl<'a> Lowerer<'a> {
    /// Where SPIR-V instructions go.
    pub fn emitter(&mut self) -> Code<'_> {
        self.typed().0
    }

    pub fn typed(&mut self) -> (Code<'_>, &mut Types<'a>) {
        let Vulkan { spirv, templates, types, .. } = &mut self.walk.target;
        (Code { ir: &mut self.walk.builder, spirv, templates }, types)
    }

    /// Reports that `what` has no form in SPIR-V, and gives a `ty` to go on with.
    pub fn refuse(&mut self, what: &str, ty: TypeId) -> Leaves {
        self.error(hlslc_source::Code::Unsupported, format!("{what} is not supported with -spirv"));
        self.undefined(ty)
    }

    /// The address of a scalar in group-shared memory or in a large static.
    pub fn scalar_pointer(&mut self, scalar: &Place) -> Value {
        let (Root::Groupshared(global) | Root::Static(global)) = scalar.root else {
            unreachable!("no other root is in columns")
        };
        let pointer = self.column_pointer(scalar, false, |walk, _| {
            walk.program.text(walk.program.globals[global].variable.name).to_owned()
        });
        // An entry point is one function, unless a linker has it call an export.
        if self.options.optimization_level > 0 && self.module.interface.exports.is_empty() {
            let column = self.builder.pointer_base(pointer).as_global();
            self.builder.unshared_globals.extend(column.map(|column| (column, global.index())));
        }
        pointer
    }
}
