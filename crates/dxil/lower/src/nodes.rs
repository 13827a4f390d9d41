//! Work graphs. A node object is, as a value, its annotated handle, and a record is memory with a payload's layout.

use hlslc_bind::Operations;
use hlslc_d3d12::declare;
use hlslc_dxil::{self as dxil, DxilOp, NodeInfo};
use hlslc_hl::{Object, Storing, TypeId};
use hlslc_llvm::{self as llvm, Value};
use hlslc_source::Code;
use hlslc_spec::node::{Granularity, NodeFlags};
use hlslc_walk::{Element, ElementId, Leaves, Place, Root};
use smallvec::SmallVec;

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Gives node objects their own handle types. Call it before a node is walked.
    pub fn declare_node_handles(&mut self) {
        for is_target in [false, true] {
            dxil::node_handle_type(&mut self.builder.module.types, is_target);
        }
    }

    /// Until a node is walked no such object can have a value, so any type will do.
    pub fn node_handle_type(&self, flags: NodeFlags) -> llvm::TypeId {
        self.builder
            .module
            .types
            .find_struct(dxil::node_handle_name(flags.is_target()))
            .unwrap_or(self.builder.handle_type)
    }

    /// The handle of the input, or of the output, at `index` among them.
    pub fn node_port(&mut self, info: NodeInfo, index: u32) -> Value {
        let op =
            if info.flags.is_target() { DxilOp::CreateNodeOutputHandle } else { DxilOp::CreateNodeInputRecordHandle };
        let index = self.builder.i32(index);
        self.annotated_node_handle(op, &[index], info)
    }

    fn annotated_node_handle(&mut self, op: DxilOp, arguments: &[Value], info: NodeInfo) -> Value {
        let handle = self.builder.op(op, llvm::TypeId::VOID, arguments);
        let annotate =
            if info.flags.is_target() { DxilOp::AnnotateNodeHandle } else { DxilOp::AnnotateNodeRecordHandle };
        let info = info.to_constant(&mut self.builder.module);
        self.builder.op(annotate, llvm::TypeId::VOID, &[handle, info])
    }

    /// Reports a handle that no node has made, and tells whether `handle` can be used.
    fn check_node_handle(&mut self, handle: Value) -> bool {
        let is_set = !self.builder.is_undef(handle) && self.builder.type_of(handle) != self.builder.handle_type;
        if !is_set {
            self.error(Code::UnsetResource, "a node's record or output is used before it is assigned");
        }
        is_set
    }

    /// The record, or the output of an array, at `index` in `object`. It has the type `ty`.
    pub fn node_element(&mut self, handle: Value, object: Object, index: Value, ty: TypeId) -> Place {
        if !self.check_node_handle(handle) {
            let leaves = self.undefined(ty);
            return self.temporary(ty, &leaves);
        }
        if object.kind.record_granularity().is_none() {
            // As in DXC, the one output is annotated as its array is.
            let info = declare::node_info(self.module, object);
            let output = self.annotated_node_handle(DxilOp::IndexNodeHandle, &[handle, index], info);
            return self.temporary(ty, &[output]);
        }
        let record = self.payload_type(ty);
        let pointer_ty = self.builder.module.types.pointer(record, dxil::NODE_RECORD_ADDRESS_SPACE);
        let pointer = self.builder.op(DxilOp::GetNodeRecordPtr, pointer_ty, &[handle, index]);
        let record = self.elements.push(Element { handle: pointer, object, coordinate: SmallVec::new(), level: None });
        Place::new(Root::Element(record), ty, Storing::default())
    }

    pub fn is_record(&self, element: ElementId) -> bool {
        self.elements[element].object.kind.is_node()
    }

    /// The address of a scalar in `record`.
    pub fn record_pointer(&mut self, record: ElementId, scalar: &Place) -> Value {
        self.payload_pointer(self.elements[record].handle, scalar)
    }

    pub fn load_record(&mut self, record: ElementId, place: &Place, leaves: &mut Leaves) {
        self.load_scalars(place, leaves, |lowerer, scalar| lowerer.record_pointer(record, scalar));
    }

    pub fn store_record(&mut self, record: ElementId, place: &Place, leaves: &[Value]) {
        self.store_scalars(place, leaves, |lowerer, scalar| lowerer.record_pointer(record, scalar));
    }

    /// A method of a node object. `operands` are the object and the arguments.
    pub fn node_method(
        &mut self,
        op: DxilOp,
        sharing: Option<Granularity>,
        mut operands: Leaves,
        result: TypeId,
    ) -> Leaves {
        if !self.check_node_handle(operands[0]) {
            return self.undefined(result);
        }
        if op == DxilOp::OutputComplete && self.has_just_completed(operands[0]) {
            return Leaves::new();
        }
        operands.extend(sharing.map(|sharing| Value::bool(sharing == Granularity::Thread)));
        let value = match self.types.object(result) {
            Some(records) => self.annotated_node_handle(op, &operands, declare::node_info(self.module, records)),
            None => self.builder.op(op, llvm::TypeId::VOID, &operands),
        };
        (result != TypeId::VOID).then_some(value).into_iter().collect()
    }

    /// DXC lets straight-line code complete the same records again.
    fn has_just_completed(&self, records: Value) -> bool {
        let earlier = self.builder.body[self.builder.block()].iter().rev().map(|inst| inst.value());
        let mut calls = earlier.take_while(|&value| value != records).filter_map(|value| self.builder.op_call(value));
        calls.any(|call| call.op == DxilOp::OutputComplete && call.arguments == [records])
    }
}
