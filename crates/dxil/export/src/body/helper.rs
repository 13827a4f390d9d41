//! The intrinsics that DXC's passes cannot lower, and that are therefore functions with a body to inline.

use hlslc_hl::{Object, TypeId};
use hlslc_llvm::{self as llvm, Attribute, Linkage, Value};
use hlslc_spec::Orientation;
use hlslc_spec::intrinsic::Intrinsic;

use super::Emitter;
use super::place::{Address, Place};
use crate::operation::{Operation, typed_name};

#[derive(Clone, Copy)]
pub(super) enum Helper {
    /// With the type of the angle.
    SinCos(TypeId),
    Append(Object),
    Consume(Object),
}

impl Emitter<'_, '_> {
    pub(super) fn call_helper(&mut self, helper: Helper, result: llvm::TypeId, operands: &[Value]) -> Value {
        let (intrinsic, label, orientation) = match helper {
            Helper::SinCos(_) => (Intrinsic::SinCos, "sincos", Orientation::ColumnMajor),
            Helper::Append(buffer) => (Intrinsic::Append, "append", buffer.storing.orientation),
            Helper::Consume(buffer) => (Intrinsic::Consume, "consume", buffer.storing.orientation),
        };
        let variant = if orientation == Orientation::RowMajor { ".rowMajor." } else { "" };
        let (ty, arguments) = self.operation_call(intrinsic.opcode(false), result, operands);
        let module = &mut self.exporter.module.llvm;
        let name = typed_name(module, format_args!("dx.hl.op..{label}{variant}"), ty);
        let function = self.exporter.operations.named(module, name, ty);
        if module[function].is_declaration() {
            module[function].linkage = Linkage::Internal;
            module[function].attributes.function.insert(Attribute::AlwaysInline);
            let mut emitter = Emitter::new(self.exporter, function, None);
            let result = emitter.helper_body(helper);
            emitter.finish(function, result);
        }
        self.builder().call(function, &arguments)
    }

    fn helper_body(&mut self, helper: Helper) -> Option<Value> {
        let [_opcode, first, second, third] = std::array::from_fn(Value::argument);
        match helper {
            Helper::SinCos(ty) => {
                for (intrinsic, output) in [(Intrinsic::Sin, second), (Intrinsic::Cos, third)] {
                    let operation = Operation::plain(intrinsic);
                    let value = self.perform(operation, self.llvm_type_of(first), &[first]);
                    self.store(Place::Memory(Address::plain(output, ty)), value);
                }
                None
            }
            Helper::Append(buffer) => {
                let element = self.counted_element(Intrinsic::IncrementCounter, first, buffer);
                let value = if self.exporter.is_aggregate(element.ty) {
                    Place::Memory(Address { pointer: second, ..element })
                } else {
                    Place::Value(second, element.ty)
                };
                self.assign(Place::Memory(element), value);
                None
            }
            Helper::Consume(buffer) => {
                let element = self.counted_element(Intrinsic::DecrementCounter, first, buffer);
                let is_aggregate = self.exporter.is_aggregate(element.ty);
                Some(if is_aggregate { element.pointer } else { self.load(Place::Memory(element)) })
            }
        }
    }

    /// The element at the index that a change to the buffer's counter gives.
    fn counted_element(&mut self, count: Intrinsic, handle: Value, buffer: Object) -> Address {
        let index = self.perform(Operation::plain(count), llvm::TypeId::I32, &[handle]);
        self.subscript(Operation::RESOURCE_SUBSCRIPT, &[handle, index], buffer)
    }
}
