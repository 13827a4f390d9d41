//! Handles, and the memory that is reached through them.

use hlslc_hl::{Coherence, ExprId, Object, TypeId};
use hlslc_llvm::{self as llvm, BinaryOp, Flags, Value};

use super::place::{Address, Place};
use super::{Emitter, Values};
use crate::globals::ConstantBuffer;
use crate::operation::Operation;

/// A global `ConstantBuffer<T>` or `TextureBuffer<T>`, or an array of them. They have registers but no memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Views {
    buffer: ConstantBuffer,
    /// The position of the first among all the registers of `buffer`.
    start: Value,
    pub ty: TypeId,
}

impl Views {
    pub fn whole(buffer: ConstantBuffer, ty: TypeId) -> Views {
        Views { buffer, start: Value::I32_ZERO, ty }
    }
}

impl Emitter<'_, '_> {
    /// An annotated handle to the resource that `place` holds.
    pub(super) fn handle(&mut self, place: Place) -> Value {
        let coherence = if let Place::Memory(address) = place { address.coherence } else { Coherence::None };
        let properties = self.exporter.resource_properties(self.object(place.ty()), coherence);
        let resource = self.load(place);
        self.annotated_handle(&[resource], properties, self.llvm_type_of(resource))
    }

    fn annotated_handle(&mut self, source: &[Value], properties: Value, resource_type: llvm::TypeId) -> Value {
        let ty = hlslc_dxil::handle_type(&mut self.llvm().types);
        let handle = self.perform(Operation::CREATE_HANDLE, ty, source);
        let type_carrier = self.llvm().constants.undef(resource_type);
        self.perform(Operation::ANNOTATE_HANDLE, ty, &[handle, properties, type_carrier])
    }

    /// Whether a copy between the addresses must go through a handle, whose annotation then outranks later ones.
    pub(super) fn differ_in_coherence(&self, first: Address, second: Address) -> bool {
        let is_uav = self.program.types.object(first.ty).is_some_and(|object| object.kind.is_uav());
        is_uav && first.ty == second.ty && first.coherence != second.coherence
    }

    pub(super) fn handle_to_resource(&mut self, handle: Value, ty: TypeId) -> Value {
        let ty = self.exporter.value_type(ty);
        self.perform(Operation::HANDLE_TO_RESOURCE, ty, &[handle])
    }

    pub(super) fn resource_element(
        &mut self,
        resource: ExprId,
        coordinate: ExprId,
        level: Option<ExprId>,
        ty: TypeId,
    ) -> Address {
        let resource = self.place(resource);
        let handle = self.handle(resource);
        let level = level.map(|level| self.value(level));
        let operands: Values = [handle, self.value(coordinate)].into_iter().chain(level).collect();
        let subscript = if level.is_some() { Operation::DOUBLE_SUBSCRIPT } else { Operation::RESOURCE_SUBSCRIPT };
        self.subscript(subscript, &operands, Object { element: ty, ..self.object(resource.ty()) })
    }

    /// An element of `resource`, whose handle is the first operand.
    pub(super) fn subscript(&mut self, subscript: Operation, operands: &[Value], resource: Object) -> Address {
        let element = self.exporter.memory_type(resource.element);
        let result = self.llvm().types.pointer(element, 0);
        let pointer = self.perform(subscript, result, operands);
        Address { orientation: resource.storing.orientation, ..Address::plain(pointer, resource.element) }
    }

    /// A pointer to the members of a constant buffer that is not an array.
    pub(super) fn constant_buffer(&mut self, buffer: ConstantBuffer) -> Value {
        if let Some(&contents) = self.constant_buffers.get(&buffer.symbol) {
            return contents;
        }
        let contents = self.in_prologue(|this| this.buffer_contents(buffer, Value::I32_ZERO));
        self.constant_buffers.insert(buffer.symbol, contents);
        contents
    }

    fn buffer_handle(&mut self, buffer: ConstantBuffer, index: Value) -> Value {
        let ty = self.llvm()[buffer.symbol].ty;
        self.annotated_handle(&[buffer.symbol.value(), index], buffer.properties, ty)
    }

    fn buffer_contents(&mut self, buffer: ConstantBuffer, index: Value) -> Value {
        let (handle, result) = (self.buffer_handle(buffer, index), self.llvm().types.pointer(buffer.contents, 0));
        self.perform(Operation::CBUFFER_SUBSCRIPT, result, &[handle, index])
    }

    pub(super) fn view_element(&mut self, views: Views, index: Value, ty: TypeId) -> Views {
        let offset = match self.program.types.flat_length(ty) {
            Some(stride @ 2..) => self.with_constant(BinaryOp::Mul, index, stride.into()),
            _ => index,
        };
        let start = match views.start {
            Value::I32_ZERO => offset,
            start => self.builder().binary(BinaryOp::Add, Flags::NONE, start, offset),
        };
        Views { start, ty, ..views }
    }

    pub(super) fn view_object(&mut self, view: Views) -> Value {
        let handle = self.buffer_handle(view.buffer, view.start);
        self.handle_to_resource(handle, view.ty)
    }

    pub(super) fn view_contents(&mut self, view: Place) -> Address {
        let object = self.object(view.ty());
        if let Place::Views(Views { buffer, start, .. }) = view {
            let contents = self.buffer_contents(buffer, start);
            return Address::plain(self.member_pointer(contents, Value::I32_ZERO), object.element);
        }
        let handle = self.handle(view);
        self.subscript(Operation::CBUFFER_SUBSCRIPT, &[handle, Value::I32_ZERO], object)
    }

    pub(super) fn object(&self, ty: TypeId) -> Object {
        self.program.types.object(ty).expect("semantic analysis has made the operand an object")
    }
}
