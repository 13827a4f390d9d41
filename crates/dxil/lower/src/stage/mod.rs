//! The function that the pipeline calls: it binds parameters to inputs, walks the body and stores the outputs.
//!
//! A patch or a stream is, as a value, the position of its parameter, which is also the id of its [`Root::Stage`].

mod attributes;
mod payload;
mod signature;
mod streams;

use hlslc_bind::Operations;
use hlslc_d3d12::declare;
use hlslc_d3d12::{Entry, Port, Slot, StageFunction};
use hlslc_dxil::{DxilOp, SignatureKind, Stage, SystemValue};
use hlslc_hl::interface::Role;
use hlslc_hl::{Direction, ExprId, Parameter, TypeId};
use hlslc_llvm::{self as llvm, Value};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_walk::{Binding, Leaves, Operand, Place, Root, Start};
use smallvec::SmallVec;

use crate::lowerer::Lowerer;
use signature::in_register_order;

/// Which stage function is being built.
#[derive(Default)]
pub struct StageState {
    entry: usize,
    is_patch_constant: bool,
    /// The address of what a mesh shader receives.
    mesh_payload: Option<Value>,
}

/// The functions of one entry point.
pub struct LoweredEntry {
    pub main: llvm::FunctionId,
    pub patch_constant: Option<llvm::FunctionId>,
}

/// What becomes of an output's undefined leaves. As in DXC, a patch constant that is returned counts as written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Undefined {
    Stored,
    Skipped,
}

impl<'a> Lowerer<'a> {
    /// Defines the functions of `entry`, which is one of the module's.
    pub fn entry(&mut self, entry: &Entry) -> LoweredEntry {
        let index = self.target.d3d.entries.iter().position(|other| std::ptr::eq(other, entry));
        self.target.stage = StageState { entry: index.unwrap_or(0), ..StageState::default() };
        if let hlslc_dxil::StageState::Ray(_) = entry.state {
            return LoweredEntry {
                main: self.define_linked(Start::Entry(entry.main.function), entry.name.clone()),
                patch_constant: None,
            };
        }
        if entry.state.stage() == Stage::Node {
            self.declare_node_handles();
        }
        let patch_constant = entry.patch_constant.as_ref().map(|connected| {
            self.target.stage.is_patch_constant = true;
            // The hull shaders of a library may share one.
            let name = declare::function_name(self.module, connected.function);
            self.builder.module.find_function(&name).unwrap_or_else(|| self.define_stage_function(name))
        });
        self.target.stage.is_patch_constant = false;
        LoweredEntry { main: self.define_stage_function(entry.name.clone()), patch_constant }
    }

    /// What is built next belongs to no entry point.
    pub fn leave_stage(&mut self) {
        self.target.stage = StageState { entry: self.target.d3d.entries.len(), ..StageState::default() };
    }

    fn define_stage_function(&mut self, name: String) -> llvm::FunctionId {
        let StageFunction { function: source, ref parameters, .. } = *self.stage_function();
        self.set_port_count(parameters.len());
        let defined = self.define_function(name, source, Self::connect);
        self.set_port_count(0);
        declare::add_function_attributes(
            self.module,
            &self.program.functions[source],
            &mut self.builder.module[defined].attributes.function,
        );
        defined
    }

    fn connect(&mut self) {
        let connected = self.stage_function();
        let function = &self.program.functions[connected.function];
        let parameters = || function.parameters.iter().zip(&connected.parameters);
        let bindings: SmallVec<[_; 8]> =
            (0..).zip(parameters()).map(|(id, (&parameter, port))| self.bind_port(id, parameter, port)).collect();
        let result = self.invoke(connected.function, &bindings);

        self.set_span(function.result.span);
        let result = self.read(result);
        self.store_outputs(&connected.result, &result, Undefined::Stored);
        for ((parameter, port), &binding) in parameters().zip(&bindings) {
            if port.role == Role::Plain && parameter.direction != Direction::In {
                let leaves = self.walk.load(&self.walk.bound_place(binding));
                self.store_outputs(port, &leaves, Undefined::Skipped);
            }
        }
    }

    fn stage_entry(&self) -> &'a Entry {
        &self.target.d3d.entries[self.target.stage.entry]
    }

    fn stage_function(&self) -> &'a StageFunction {
        let entry = self.stage_entry();
        entry.patch_constant.as_ref().filter(|_| self.target.stage.is_patch_constant).unwrap_or(&entry.main)
    }

    /// `None` outside an entry point, or for a patch that was refused.
    fn known_port(&self, id: u32) -> Option<&'a Port> {
        let is_in_stage = self.target.stage.entry < self.target.d3d.entries.len();
        is_in_stage.then(|| self.stage_function().parameters.get(id as usize)).flatten()
    }

    fn port(&self, id: u32) -> &'a Port {
        &self.stage_function().parameters[id as usize]
    }

    fn bind_port(&mut self, id: u32, Parameter { local, direction }: Parameter, port: &Port) -> Binding {
        let variable = &self.code.locals[local];
        let place = |is_writable| Place::of(Root::Stage { id, is_writable }, variable);
        let initial = match port.role {
            Role::Indices | Role::Vertices | Role::Primitives => return self.alias(local, place(true)),
            Role::Stream(_) => Operand::Leaves(Leaves::from_slice(&[self.builder.i32(id)])),
            Role::Node { is_input, index } => Operand::Leaves(Leaves::from_slice(&[
                self.node_port(self.stage_entry().port_info(is_input, index), index)
            ])),
            Role::Payload => {
                self.fetch_mesh_payload(variable.ty);
                Operand::Immutable(place(false))
            }
            Role::InputPatch | Role::OutputPatch | Role::InputPrimitive => Operand::Immutable(place(false)),
            Role::Plain if direction == Direction::Out => return self.initialize(local, None),
            Role::Plain => {
                // Reading everything now keeps the inputs of derivatives out of branches. What is unused goes later.
                let leaves = self.load_inputs(port, variable.ty);
                let has_rows = port.inputs.iter().any(|slot| matches!(slot, Slot::Element { row: 1.., .. }));
                if has_rows { Operand::Immutable(place(false)) } else { Operand::Leaves(leaves) }
            }
        };
        self.initialize(local, Some(initial))
    }

    /// `Append` and `RestartStrip` on a stream, `SetMeshOutputCounts` and `DispatchMesh`.
    pub fn stage_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[ExprId]) {
        let (leaves, payload) = self.stage_arguments(intrinsic, arguments);
        match (intrinsic, payload) {
            (_, Some(payload)) => self.dispatch_mesh([leaves[0], leaves[1], leaves[2]], &payload),
            (Intrinsic::Append, _) => self.append_vertex(leaves[0], &leaves[1..]),
            (Intrinsic::RestartStrip, _) => self.restart_strip(leaves[0]),
            _ => _ = self.builder.op(DxilOp::SetMeshOutputCounts, llvm::TypeId::VOID, &leaves),
        }
    }

    /// The control points of `patch`, a value of type `ty`.
    pub fn patch_place(&mut self, patch: Value, ty: TypeId) -> Place {
        self.memory_patch(patch).unwrap_or_else(|| self.port_place(patch, ty))
    }

    fn store_outputs(&mut self, port: &Port, leaves: &[Value], undefined: Undefined) {
        for leaf in in_register_order(&port.outputs) {
            let (slot, value) = (port.outputs[leaf], leaves[leaf]);
            if undefined == Undefined::Stored || !self.builder.is_undef(value) {
                self.store_slot(slot, Value::I32_ZERO, None, value);
            }
        }
        if !self.stage_entry().clip_planes.is_empty() {
            self.store_clip_distances(port, leaves);
        }
    }

    /// Does nothing unless `port` has the position.
    fn store_clip_distances(&mut self, port: &Port, leaves: &[Value]) {
        let entry = self.stage_entry();
        let is_position = |slot: &Slot| matches!(*slot, Slot::Element { id, .. } if entry.signatures.output.elements[id as usize].system_value == SystemValue::Position);
        let position: Leaves =
            port.outputs.iter().zip(leaves).filter(|(slot, _)| is_position(slot)).map(|(_, &leaf)| leaf).collect();
        if position.is_empty() {
            return;
        }
        for plane in &entry.clip_planes {
            let mut operands: Leaves =
                position.iter().map(|&leaf| self.builder.resize_float(leaf, llvm::TypeId::FLOAT)).collect();
            let coefficients = self.value(plane.place);
            operands.extend(self.walk.convert(
                &coefficients,
                self.walk.code[plane.place].ty,
                TypeId::vector(hlslc_hl::Scalar::Float32, 4),
            ));
            let distance = self.builder.apply(DxilOp::Dot4, &operands);
            let slot = Slot::Element {
                signature: SignatureKind::Output,
                id: plane.element,
                row: 0,
                column: 0,
                precise: false,
            };
            self.store_slot(slot, Value::I32_ZERO, None, distance);
        }
    }

    /// That of the hull shader being built. Any other function has that of the first one.
    pub fn partitioning(&self) -> Option<hlslc_dxil::Partitioning> {
        let entries = &self.target.d3d.entries;
        entries.get(self.target.stage.entry).into_iter().chain(entries).find_map(|entry| match &entry.state {
            hlslc_dxil::StageState::Hull(hull) => Some(hull.partitioning),
            _ => None,
        })
    }
}
