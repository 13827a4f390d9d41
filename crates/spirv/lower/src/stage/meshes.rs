//! Mesh and amplification shaders, in the forms of `SPV_EXT_mesh_shader` and of `SPV_NV_mesh_shader`.

use hlslc_hl::interface::{Entry, Role};
use hlslc_hl::{Direction, ExprKind, GlobalId, Scalar, Storage, Type, Variable};
use hlslc_llvm::{BinaryOp, Value};
use hlslc_source::Code;
use hlslc_spec::Stage;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::vulkan::Extension;
use hlslc_walk::{Place, Root, Step};
use spirv::{BuiltIn, Decoration, MemorySemantics, Op, Scope, StorageClass};

use super::interface::{Adjustment, Field, Home, Interface};
use super::payloads::Payload;
use crate::lowerer::Lowerer;
use crate::template::{Effect, Instruction};
use crate::types::{Memory, Rule, scalar_type};

/// The port that stands for what an amplification shader passes on.
pub const TASK_PAYLOAD: u32 = u32::MAX - 1;

impl Lowerer<'_> {
    pub fn has_nv_meshes(&self) -> bool {
        !self.target.options.allows(Extension::MeshShader)
    }

    /// Declares the ports of a mesh shader that have no semantics.
    pub(super) fn declare_mesh_ports(&mut self, entry: &Entry, interface: &mut Interface) {
        let parameters = &self.walk.program.functions[entry.main.function].parameters;
        for (role, keyword) in [(Role::Vertices, "vertices"), (Role::Indices, "indices")] {
            if entry.main.parameters.iter().all(|port| port.role != role) {
                self.error(
                    Code::ParameterStage,
                    format!("in SPIR-V a mesh shader needs a parameter that is '{keyword}'"),
                );
            }
        }
        for ((id, parameter), port) in (0..).zip(parameters).zip(&entry.main.parameters) {
            let variable = &self.walk.code.locals[parameter.local];
            self.set_span(variable.span);
            match port.role {
                Role::Plain => {}
                Role::Payload if self.check_payload_type(variable.ty) => self.declare_task_payload(id, variable),
                Role::Payload => {}
                _ if parameter.direction != Direction::Out => {
                    self.error(Code::ParameterDirection, "vertices, indices and primitives must be 'out' parameters");
                }
                Role::Indices => {
                    let field = self.index_field(port.ty, entry.properties.mesh.max_primitives);
                    interface.ports[id as usize].outputs.push(field);
                }
                _ => {}
            }
        }
    }

    fn index_field(&mut self, ty: hlslc_hl::TypeId, primitives: u32) -> Field {
        let (declared, is_nv) = (self.numeric(ty), self.has_nv_meshes());
        let (spirv, width) = (&mut self.walk.target.spirv, declared.shape.count());
        let uint = scalar_type(spirv, Scalar::Uint32);
        let (built_in, element, length) = match width {
            _ if is_nv => (BuiltIn::PrimitiveIndicesNV, uint, primitives.saturating_mul(width)),
            1 => (BuiltIn::PrimitivePointIndicesEXT, uint, primitives),
            2 => (BuiltIn::PrimitiveLineIndicesEXT, spirv.vector(uint, width), primitives),
            _ => (BuiltIn::PrimitiveTriangleIndicesEXT, spirv.vector(uint, width), primitives),
        };
        let ty = spirv.array(element, length, None);
        let variable = self.built_in_output(built_in, ty);
        let home = if is_nv { Home::Scalars { variable, offset: 0 } } else { Home::Whole { variable, width } };
        let (scalar, adjustment) = (Scalar::Uint32, Adjustment::None);
        Field { column: 0, depth: 1, is_arrayed: false, declared, scalar, home, adjustment, is_output: true }
    }

    fn declare_task_payload(&mut self, id: u32, declared: &Variable) {
        let (class, prefix, effect) = match id {
            TASK_PAYLOAD => (StorageClass::Output, "out.var.", Effect::Reads),
            _ => (StorageClass::Input, "in.var.", Effect::Stable),
        };
        if self.has_nv_meshes() {
            return self.declare_task_fields(id, declared, (class, prefix), &mut Vec::new(), 0);
        }
        let name = [if id == TASK_PAYLOAD { "" } else { prefix }, self.program.text(declared.name)].concat();
        self.declare_payload(id, declared, StorageClass::TaskPayloadWorkgroupEXT, &name, effect);
    }

    /// NVIDIA's payload is a variable for each field, with its offset.
    fn declare_task_fields(
        &mut self,
        id: u32,
        declared: &Variable,
        (class, prefix): (StorageClass, &str),
        path: &mut Vec<Step>,
        offset: u32,
    ) {
        let (program, preserves_interface) = (self.walk.program, self.target.options.preserves_interface);
        if program.types.leaf_count(declared.ty) == 0 || !self.spend(1) {
            return;
        }
        let target = &mut self.walk.target;
        if let Type::Struct(structure) = program.types.get(declared.ty) {
            let layout = target.types.struct_layout(structure, Rule::Std430 { is_relaxed: false });
            for ((index, field), &inner) in (0..).zip(&program.types[structure].fields).zip(&layout.offsets) {
                path.push(Step::Field(index));
                self.declare_task_fields(id, &field.variable, (class, prefix), path, offset.saturating_add(inner));
                path.pop();
            }
            return;
        }
        let ty = target.types.of(&mut target.spirv, declared.ty, declared.storing.orientation, Rule::Interface);
        let variable = target.spirv.variable(class, ty);
        target.spirv.name(variable, &[prefix, program.text(declared.name)].concat());
        target.spirv.decorate(variable, Decoration::PerTaskNV, &[]);
        target.spirv.decorate(variable, Decoration::Offset, &[offset]);
        if class == StorageClass::Output || preserves_interface {
            target.spirv.keep_in_interface(target.function, variable);
        }
        let memory = Memory::new(Rule::Interface, Effect::Stable);
        target.stages.payloads.push(Payload { port: id, path: path.clone(), variable, declared: *declared, memory });
    }

    /// Looks ahead for the groupshared variable that an amplification shader passes on, and makes it the payload itself.
    pub(super) fn plan_task_payload(&mut self, entry: &Entry) {
        let (program, code) = (self.walk.program, self.walk.code);
        let mut passed = Vec::new();
        for function in program.reachable_functions(&[entry.main.function]) {
            code.walk_body(program.functions[function].body.unwrap_or_default(), &mut |expr| {
                if let ExprKind::Intrinsic { intrinsic: Intrinsic::DispatchMesh, arguments } = code[expr].kind
                    && let Some(ExprKind::Reference(place)) = code.operands[arguments].last().map(|&it| code[it].kind)
                {
                    passed.push(code[place].kind);
                }
            });
        }
        let is_passed =
            |global: GlobalId| passed.iter().all(|place| matches!(*place, ExprKind::Global(it) if it == global));
        if let Some(&ExprKind::Global(global)) = passed.first()
            && is_passed(global)
            && program.globals[global].storage == Storage::Groupshared
            && !self.has_nv_meshes()
        {
            self.target.stages.shared_payload = Some(global);
            self.target.stages.task_payload = Some(program.globals[global].variable.ty);
            self.declare_task_payload(TASK_PAYLOAD, &program.globals[global].variable);
        }
    }

    /// Whether `place` is in the groupshared variable that is the payload.
    pub fn is_task_payload(&self, place: &Place) -> bool {
        self.target.stages.shared_payload.is_some_and(|global| place.root == Root::Groupshared(global))
    }

    pub(super) fn dispatch_mesh(&mut self, groups: &[Value], payload: &Place) {
        if !self.check_stage(Intrinsic::DispatchMesh, &[Stage::Amplification]) || !self.check_payload_type(payload.ty) {
            return;
        }
        let Root::Groupshared(global) = payload.root else {
            return self.error(Code::PayloadType, "in SPIR-V the payload of DispatchMesh must be groupshared");
        };
        match self.target.stages.task_payload.replace(payload.ty) {
            Some(earlier) if earlier != payload.ty => {
                return self
                    .error(Code::PayloadType, "each DispatchMesh of a shader must have a payload of the same type");
            }
            Some(_) => {}
            None => {
                let declared = Variable { ty: payload.ty, ..self.program.globals[global].variable };
                self.declare_task_payload(TASK_PAYLOAD, &declared);
            }
        }
        self.control_barrier(Scope::Workgroup, MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::ACQUIRE_RELEASE);
        if self.target.stages.shared_payload.is_none() {
            self.copy_to_task_payload(payload);
        }
        if self.has_nv_meshes() {
            let count = groups[1..]
                .iter()
                .fold(groups[0], |product, &count| self.builder.binary(BinaryOp::Mul, product, count));
            return self.store_count(BuiltIn::TaskCountNV, count);
        }
        let mut payloads = self.target.stages.payloads.iter();
        let variable = payloads.find(|payload| payload.port == TASK_PAYLOAD).expect("it is declared").variable;
        self.with_counts(Op::EmitMeshTasksEXT, groups).id(variable).write(&mut self.emitter());
        self.end_path();
    }

    fn copy_to_task_payload(&mut self, source: &Place) {
        let target = Place::new(Root::Stage { id: TASK_PAYLOAD, is_writable: true }, source.ty, source.storing);
        let leaves = self.load(source);
        let mut leaves = &leaves[..];
        self.for_each_part(&target, &mut |walk, part| {
            let own = leaves.split_off(..walk.types.leaf_count(part.ty) as usize).expect("there is a leaf for each");
            if walk.is_usable() {
                Lowerer::of(walk).store_stage(TASK_PAYLOAD, part, own);
            }
        });
    }

    pub(super) fn set_mesh_output_counts(&mut self, counts: &[Value]) {
        if !self.check_stage(Intrinsic::SetMeshOutputCounts, &[Stage::Mesh]) {
            return;
        }
        if self.has_nv_meshes() {
            return self.store_count(BuiltIn::PrimitiveCountNV, counts[1]);
        }
        self.with_counts(Op::SetMeshOutputsEXT, counts).write(&mut self.emitter());
    }

    fn with_counts(&mut self, op: Op, counts: &[Value]) -> Instruction {
        let uint = scalar_type(&mut self.target.spirv, Scalar::Uint32);
        counts.iter().fold(Instruction::new(op), |instruction, &count| instruction.value_as(count, uint))
    }

    fn store_count(&mut self, built_in: BuiltIn, count: Value) {
        let uint = scalar_type(&mut self.target.spirv, Scalar::Uint32);
        let variable = self.built_in_output(built_in, uint);
        let mut code = self.emitter();
        let pointer = code.reference(variable);
        code.store(pointer, count);
    }
}
