//! The function that the pipeline calls: it binds parameters to stage variables, walks the body and stores the outputs.
//!
//! The id of a [`Root::Stage`] is the position of a port. That is also the value of a patch or a stream.

mod access;
mod evaluation;
mod exports;
mod interface;
mod meshes;
mod modes;
mod payloads;
mod rays;

use std::rc::Rc;

use hlslc_hl::interface::{Entry, Role, StageFunction};
use hlslc_hl::{Direction, Expr, ExprId, GlobalId, Numeric, Parameter, Scalar, Shape, TypeId};
use hlslc_llvm::Value;
use hlslc_source::Code;
use hlslc_spec::Stage;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_spirv_module::Id;
use hlslc_walk::{Binding, Call, Leaves, Operand, Place, Root};
use smallvec::SmallVec;
use spirv::{BuiltIn, MemorySemantics, Op, Scope, StorageClass};

use crate::lowerer::Lowerer;
use crate::template::Instruction;
use crate::types::scalar_type;
pub use interface::BuiltIns;
use interface::{Home, Interface};
pub use meshes::TASK_PAYLOAD;

const TRIANGLE_VERTICES: u32 = 3;

/// What is known of the entry point being built.
#[derive(Default)]
pub struct Stages {
    interface: Rc<Interface>,
    payloads: Vec<payloads::Payload>,
    /// The control point that a hull shader's outputs go to.
    control_point: Option<Value>,
    /// The patches and primitives whose variables all stay.
    kept_ports: Vec<u32>,
    sources: Vec<evaluation::Source>,
    /// The types that `ReportHit` and `DispatchMesh` have been given.
    hit_attributes: Option<TypeId>,
    task_payload: Option<TypeId>,
    /// The variable that lies in the payload of an amplification shader.
    shared_payload: Option<GlobalId>,
    /// Of all entry points.
    outgoing: Vec<rays::Outgoing>,
}

impl Stages {
    /// Whether an input is the built-in `HelperInvocation`, and an instruction stands for it.
    pub fn asks_for_helpers(&self) -> bool {
        self.interface.ports.iter().flat_map(|port| &port.inputs).any(|field| matches!(field.home, Home::HelperLane))
    }
}

/// How many vectors a stage variable has for `numeric`, and their length.
fn rows_and_width(numeric: Numeric) -> (u32, u32) {
    match numeric.shape {
        Shape::Matrix { rows: rows @ 2.., columns: columns @ 2.. } => (rows.into(), columns.into()),
        shape => (1, shape.count()),
    }
}

impl Lowerer<'_> {
    /// Forgets the function that was built before.
    fn begin_stage(&mut self) {
        let outgoing = std::mem::take(&mut self.target.stages.outgoing);
        (self.target.stages, self.target.built_ins) = (Stages { outgoing, ..Stages::default() }, BuiltIns::default());
        self.set_port_count(0);
    }

    /// Makes the function whose code is being built the entry point for `entry`.
    pub fn connect(&mut self, entry: &Entry) {
        let function = self.target.function;
        self.begin_stage();
        let Some(model) = self.execution_model(entry.stage) else {
            return self.error(Code::Unsupported, "work graphs cannot be compiled to SPIR-V");
        };
        let renamed =
            self.target.options.entry_name.as_deref().filter(|_| self.options.profile.stage != Stage::Library);
        self.target.spirv.add_entry(model, function, renamed.unwrap_or(&entry.name));
        self.target.spirv.name(function, &entry.name);

        let (span, walk) = (self.span(), &mut self.walk);
        let mut interface = Interface::declare(walk.module, entry, &mut walk.target, walk.diagnostics);
        match entry.stage {
            Stage::Mesh => self.declare_mesh_ports(entry, &mut interface),
            Stage::Amplification => self.plan_task_payload(entry),
            _ => {}
        }
        self.set_port_count(interface.ports.len());
        self.target.stages.interface = Rc::new(interface);
        self.set_span(span);
        self.add_execution_modes(entry);
        match &entry.patch_constant {
            _ if self.diagnostics.check().is_err() => {}
            Some(patch_constant) => self.run_hull_shader(&entry.main, patch_constant),
            None if entry.stage.is_ray_tracing() => self.run_ray_shader(entry),
            None => self.run(&entry.main, 0),
        }
    }

    /// Each invocation makes one control point. When all have, the first makes the patch constants.
    fn run_hull_shader(&mut self, main: &StageFunction, patch_constant: &StageFunction) {
        let uint = scalar_type(&mut self.target.spirv, Scalar::Uint32);
        let invocation = self.read_built_in(BuiltIn::InvocationId, uint);
        self.target.stages.control_point = Some(invocation);
        self.run(main, 0);
        self.target.stages.control_point = None;
        if self.target.options.vulkan_memory_model {
            let visible = MemorySemantics::MAKE_AVAILABLE | MemorySemantics::MAKE_VISIBLE;
            self.control_barrier(
                Scope::Workgroup,
                MemorySemantics::OUTPUT_MEMORY | MemorySemantics::ACQUIRE_RELEASE | visible,
            );
        } else {
            self.control_barrier(Scope::Invocation, MemorySemantics::empty());
        }
        let is_first = self.builder.equals(invocation, 0);
        self.when(is_first, |lowerer| lowerer.run(patch_constant, main.parameters.len() as u32 + 1));
    }

    /// Calls a function whose ports are numbered from `first`.
    fn run(&mut self, ports: &StageFunction, first: u32) {
        let function = &self.walk.program.functions[ports.function];
        let parameters = || (first..).zip(&function.parameters).zip(&ports.parameters);
        let bindings: SmallVec<[_; 8]> =
            parameters().map(|((id, &parameter), port)| self.bind_port(id, parameter, port.role)).collect();
        let result = self.invoke(ports.function, &bindings);

        self.set_span(function.result.span);
        let output = |id, variable| Place::of(Root::Stage { id, is_writable: true }, variable);
        let result = self.read(result);
        self.store(&output(first + bindings.len() as u32, &function.result), &result);
        for (((id, parameter), port), &binding) in parameters().zip(&bindings) {
            if port.role == Role::Plain && parameter.direction != Direction::In {
                let leaves = self.walk.load(&self.walk.bound_place(binding));
                self.walk.store(&output(id, &self.walk.code.locals[parameter.local]), &leaves);
            }
        }
    }

    fn bind_port(&mut self, id: u32, Parameter { local, direction }: Parameter, role: Role) -> Binding {
        let variable = &self.walk.code.locals[local];
        let place = |is_writable| Place::of(Root::Stage { id, is_writable }, variable);
        let initial = match role {
            Role::Indices | Role::Vertices | Role::Primitives => return self.alias(local, place(true)),
            Role::Stream(_) => Operand::Leaves(Leaves::from_slice(&[self.builder.i32(id)])),
            Role::Plain if direction == Direction::Out => return self.initialize(local, None),
            Role::Plain => {
                // Reading everything now keeps the inputs of derivatives out of branches. What is unused goes later.
                let leaves = self.load(&place(false));
                let fields = &self.target.stages.interface.ports[id as usize].inputs;
                let has_arrays = fields.iter().any(|field| field.depth > field.is_arrayed.into());
                if has_arrays { Operand::Immutable(place(false)) } else { Operand::Leaves(leaves) }
            }
            _ => Operand::Immutable(place(false)),
        };
        self.initialize(local, Some(initial))
    }

    /// The result of the call, if it is one that acts on the stage's inputs or outputs, or on other stages.
    pub fn stage_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[ExprId], expr: &Expr) -> Option<Leaves> {
        let act: fn(&mut Self, &Call) -> Leaves = match (intrinsic, intrinsic.recipe()) {
            (_, Recipe::Evaluate) => Self::evaluate_input,
            (Intrinsic::TraceRay | Intrinsic::CallShader | Intrinsic::ReportHit, _) => Self::invoke_shaders,
            (_, Recipe::Exit) => Self::exit_shader,
            (Intrinsic::Append, _) if !self.object(arguments[0]).kind.is_stream() => return None,
            (
                Intrinsic::Append | Intrinsic::RestartStrip | Intrinsic::SetMeshOutputCounts | Intrinsic::DispatchMesh,
                _,
            ) => {
                self.output_intrinsic(intrinsic, arguments);
                return Some(Leaves::new());
            }
            _ => return None,
        };
        let call = self.evaluate_arguments(intrinsic, arguments, expr.ty);
        self.set_span(expr.span);
        Some(act(self, &call))
    }

    /// `Append` and `RestartStrip` on a stream, `SetMeshOutputCounts` and `DispatchMesh`.
    fn output_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[ExprId]) {
        let (leaves, payload) = self.stage_arguments(intrinsic, arguments);
        if let Some(payload) = payload {
            return self.dispatch_mesh(&leaves, &payload);
        }
        if intrinsic == Intrinsic::SetMeshOutputCounts {
            return self.set_mesh_output_counts(&leaves);
        }
        let Some(id) = self.port_of(leaves[0]) else { return };
        if intrinsic == Intrinsic::Append {
            let stream = self.object(arguments[0]);
            self.store(
                &Place::new(Root::Stage { id, is_writable: true }, stream.element, stream.storing),
                &leaves[1..],
            );
        }
        Instruction::new(if intrinsic == Intrinsic::Append { Op::EmitVertex } else { Op::EndPrimitive })
            .write(&mut self.emitter());
    }

    fn built_in_output(&mut self, built_in: BuiltIn, ty: Id) -> Id {
        let target = &mut self.walk.target;
        let (variable, is_new) = target.built_ins.variable(&mut target.spirv, built_in, StorageClass::Output, ty);
        if is_new {
            target.spirv.keep_in_interface(target.function, variable);
        }
        variable
    }

    fn control_barrier(&mut self, memory: Scope, semantics: MemorySemantics) {
        let barrier = Instruction::new(Op::ControlBarrier).constant(Scope::Workgroup as u32).constant(memory as u32);
        barrier.constant(semantics.bits()).write(&mut self.emitter());
    }

    fn when(&mut self, condition: Value, mut body: impl FnMut(&mut Self)) {
        self.branch(condition, None, |walk, holds| {
            if holds {
                body(Lowerer::of(walk));
            }
        });
    }

    /// Whether the stage being built is one of the `stages` that have `intrinsic`. Reports it if not.
    pub fn check_stage(&mut self, intrinsic: Intrinsic, stages: &[Stage]) -> bool {
        let stage = self.target.stage;
        if !stages.contains(&stage) {
            self.error(Code::WrongStage, format!("a {} shader cannot call {}", stage.name(), intrinsic.name()));
        }
        stages.contains(&stage)
    }
}
