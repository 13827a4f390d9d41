//! The objects of work graphs. A variable holds a struct, which is cast to and from the handle that operations take.

use hlslc_d3d12::Entry;
use hlslc_d3d12::declare;
use hlslc_dxil::{self as dxil, NodeInfo};
use hlslc_hl::interface::Role;
use hlslc_hl::{ExprId, FunctionId, TypeId};
use hlslc_llvm::{self as llvm, Value};
use hlslc_spec::node::NodeFlags;

use super::Emitter;
use super::place::Place;
use crate::operation::Operation;

impl Emitter<'_, '_> {
    /// Makes a variable with a handle for each input and output of the node `entry`. The parameters stay unused, as
    /// DXC's passes cannot remove one that is only written.
    pub(super) fn create_node_ports(&mut self, entry: &Entry) {
        let parameters = &self.program.functions[entry.main.function].parameters;
        for (parameter, port) in parameters.iter().zip(&entry.main.parameters) {
            let Role::Node { is_input, index } = port.role else { continue };
            let create = if is_input { Operation::CREATE_NODE_INPUT } else { Operation::CREATE_NODE_OUTPUT };
            let (address, operand) = (self.allocate(&self.program.code.locals[parameter.local]), self.i32(index));
            let object = self.new_node_object(create, &[operand], entry.port_info(is_input, index), address.ty);
            self.store(Place::Memory(address), object);
            self.locals.insert(parameter.local, address);
        }
    }

    /// A node makes its own handles, so a call could not give it others.
    pub(super) fn refuse_call_of_node(&mut self, callee: FunctionId) {
        let has_port = |entry: &Entry| entry.main.parameters.iter().any(|port| matches!(port.role, Role::Node { .. }));
        if self.exporter.d3d.entries.iter().any(|entry| entry.main.function == callee && has_port(entry)) {
            self.exporter.unsupported(self.span, "a call of a node that has inputs or outputs");
        }
    }

    fn node_handle_type(&mut self, flags: NodeFlags) -> llvm::TypeId {
        dxil::node_handle_type(&mut self.llvm().types, flags.is_target())
    }

    /// The handle of `expr`, a node object.
    pub(super) fn node_handle(&mut self, expr: ExprId) -> Value {
        let flags = declare::node_info(self.exporter.source, self.object(self.type_of(expr))).flags;
        let cast = if flags.is_target() { Operation::NODE_OUTPUT_TO_HANDLE } else { Operation::NODE_RECORD_TO_HANDLE };
        let (object, ty) = (self.value(expr), self.node_handle_type(flags));
        self.perform(cast, ty, &[object])
    }

    /// The handle that `operation` makes, annotated with `info`, as an object of type `ty`.
    pub(super) fn new_node_object(
        &mut self,
        operation: Operation,
        operands: &[Value],
        info: NodeInfo,
        ty: TypeId,
    ) -> Value {
        let (annotate, cast) = match info.flags.is_target() {
            true => (Operation::ANNOTATE_NODE_OUTPUT, Operation::HANDLE_TO_NODE_OUTPUT),
            false => (Operation::ANNOTATE_NODE_RECORD, Operation::HANDLE_TO_NODE_RECORD),
        };
        let (handle_type, info) = (self.node_handle_type(info.flags), info.to_constant(self.llvm()));
        let handle = self.perform(operation, handle_type, operands);
        let (handle, ty) = (self.perform(annotate, handle_type, &[handle, info]), self.exporter.value_type(ty));
        self.perform(cast, ty, &[handle])
    }

    /// A record of `base`, or an output of that array. It has the type `ty`.
    pub(super) fn node_element(&mut self, base: ExprId, index: ExprId, ty: TypeId) -> Place {
        let object = self.object(self.type_of(base));
        let (info, operands) =
            (declare::node_info(self.exporter.source, object), [self.node_handle(base), self.value(index)]);
        if info.flags.is_target() {
            return Place::Value(self.new_node_object(Operation::INDEX_NODE_OUTPUT, &operands, info, ty), ty);
        }
        let operands = if info.flags.has_many_records() { &operands[..] } else { &operands[..1] };
        Place::Memory(self.subscript(Operation::RESOURCE_SUBSCRIPT, operands, object))
    }

    pub(super) fn is_node_object(&self, ty: TypeId) -> bool {
        self.program.types.object(ty).is_some_and(|object| object.kind.is_node())
    }
}
