//! The intrinsics that DXC's passes cannot lower, and that are therefore functions with a body to inline.

use hlslc_hl::TypeId;
use hlslc_llvm::{self as llvm, Attribute, Linkage, Value};
use hlslc_spec::Orientation;
use hlslc_spec::intrinsic::Intrinsic;

use super::Emitter;
use super::place::{Address, Place};
use crate::operation::{Operation, typed_name};

impl Emitter<'_, '_> {
    /// `first` is the type of the first argument: the angle, or the buffer.
    pub(super) fn call_helper(
        &mut self,
        helper: Intrinsic,
        first: TypeId,
        result: llvm::TypeId,
        operands: &[Value],
    ) -> Value {
        let (label, buffer) = (helper.name().to_ascii_lowercase(), self.program.types.object(first));
        let is_row_major = buffer.is_some_and(|buffer| buffer.storing.orientation == Orientation::RowMajor);
        let variant = if is_row_major { ".rowMajor." } else { "" };
        let (ty, arguments) = self.operation_call(helper.opcode(false), result, operands);
        let module = &mut self.exporter.module.llvm;
        let name = typed_name(module, format_args!("dx.hl.op..{label}{variant}"), ty);
        let function = self.exporter.operations.named(module, name, ty);
        if module[function].is_declaration() {
            module[function].linkage = Linkage::Internal;
            module[function].attributes.function.insert(Attribute::AlwaysInline);
            let mut emitter = Emitter::new(self.exporter, function, None);
            let result = emitter.helper_body(helper, first);
            emitter.finish(function, result);
        }
        self.builder().call(function, &arguments)
    }

    fn helper_body(&mut self, helper: Intrinsic, ty: TypeId) -> Option<Value> {
        let [_opcode, first, second, third] = std::array::from_fn(Value::argument);
        let Some(buffer) = self.program.types.object(ty) else {
            for (intrinsic, output) in [(Intrinsic::Sin, second), (Intrinsic::Cos, third)] {
                let value = self.perform(Operation::plain(intrinsic), self.llvm_type_of(first), &[first]);
                self.store(Place::Memory(Address::plain(output, ty)), value);
            }
            return None;
        };
        // The element at the index that a change to the buffer's counter gives.
        let count = if helper == Intrinsic::Append { Intrinsic::IncrementCounter } else { Intrinsic::DecrementCounter };
        let index = self.perform(Operation::plain(count), llvm::TypeId::I32, &[first]);
        let element = self.subscript(Operation::RESOURCE_SUBSCRIPT, &[first, index], buffer);
        match (helper, self.exporter.is_aggregate(element.ty)) {
            (Intrinsic::Consume, true) => return Some(element.pointer),
            (Intrinsic::Consume, false) => return Some(self.load(Place::Memory(element))),
            (_, true) => self.assign(Place::Memory(element), Place::Memory(Address { pointer: second, ..element })),
            (_, false) => self.assign(Place::Memory(element), Place::Value(second, element.ty)),
        }
        None
    }
}
