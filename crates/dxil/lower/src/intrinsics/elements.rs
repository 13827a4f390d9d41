//! The elements of resources, by subscript and by method, and the sizes of resources.

use hlslc_bind::Operations;
use hlslc_dxil::DxilOp;
use hlslc_hl::layout::Rules;
use hlslc_llvm::{self as llvm, Value};
use hlslc_spec::Orientation;
use hlslc_spec::object::ResourceKind;
use hlslc_walk::{Element, Leaves, Place};

use super::{Call, shape_of};
use crate::lowerer::Lowerer;

/// The member of `getDimensions`' result that counts mip levels or samples.
const LEVELS_MEMBER: u32 = 3;

/// What a read gives.
pub(super) struct Loaded {
    pub leaves: Leaves,
    /// The result of its first operation, if it had one.
    pub result: Option<Value>,
}

impl Lowerer<'_> {
    pub fn load_element(&mut self, element: &Element, place: &Place) -> Leaves {
        if shape_of(element.object).is_typed() {
            let texel = self.load_texel(element, &[]).leaves;
            self.texel_part(place, texel)
        } else {
            self.load_from_buffer(element, place).leaves
        }
    }

    pub fn store_element(&mut self, element: &Element, place: &Place, leaves: &[Value]) {
        if shape_of(element.object).is_typed() {
            let texel = self.updated_texel(place, leaves, |walk| Self::of(walk).load_texel(element, &[]).leaves);
            self.store_texel(element, &texel);
        } else {
            self.store_to_buffer(element, place, leaves);
        }
    }

    pub(super) fn load_method(&mut self, call: &Call) -> Leaves {
        if !self.walk.spend(self.walk.types.leaf_count(call.result)) {
            return self.undefined(call.result);
        }
        let (_, object, kind) = self.receiver(call);
        let loaded = if kind.is_typed() {
            let (element, offset) = self.loaded_texel(call);
            self.load_texel(&element, offset)
        } else {
            let element = self.element_at(call, &call.inputs[1]);
            // DXC reads a bare matrix from a raw buffer row by row, whatever the options say.
            let is_by_rows = kind == ResourceKind::RawBuffer && self.types.numeric(call.result).is_some();
            let orientation = match kind {
                _ if is_by_rows => Orientation::RowMajor,
                ResourceKind::RawBuffer => self.options.orientation,
                _ => object.storing.orientation,
            };
            let place = self.whole_element(&element, call.result, orientation);
            self.load_from_buffer(&element, &place)
        };
        if let Some(result) = loaded.result {
            self.output_status(call, result);
        }
        loaded.leaves
    }

    pub(super) fn update_counter(&mut self, call: &Call, step: i8) -> Value {
        let operands = [call.inputs[0][0], self.builder.i8(step as u8)];
        self.builder.op(DxilOp::BufferUpdateCounter, llvm::TypeId::VOID, &operands)
    }

    pub(super) fn append(&mut self, call: &Call) {
        let place = self.counted_element(call, 1);
        self.store(&place, &call.inputs[1]);
    }

    pub(super) fn consume(&mut self, call: &Call) -> Leaves {
        let place = self.counted_element(call, -1);
        self.load(&place)
    }

    fn counted_element(&mut self, call: &Call, step: i8) -> Place {
        let index = self.update_counter(call, step);
        self.structured_element(call, index)
    }

    /// Gives a `status` argument, if there is one, whether all that `result` was read from is mapped.
    pub(super) fn output_status(&mut self, call: &Call, result: Value) {
        if !call.outputs.is_empty() {
            let last = self.builder.module.types.fields(self.builder.type_of(result)).len() - 1;
            let status = self.builder.extract(result, last as u32);
            let is_mapped = self.builder.apply(DxilOp::CheckAccessFullyMapped, &[status]);
            let status = self.widen_bool(is_mapped);
            self.output_count(call, 0, status);
        }
    }

    pub(super) fn dimensions(&mut self, call: &Call) {
        let (handle, object, kind) = self.receiver(call);
        let level = match call.inputs.get(1) {
            Some(level) => level[0],
            None if kind.is_texture() && !kind.is_multisampled() => Value::I32_ZERO,
            None => self.builder.undef(llvm::TypeId::I32),
        };
        let sizes = self.builder.op(DxilOp::GetDimensions, llvm::TypeId::VOID, &[handle, level]);
        let mut counts = self.members(sizes, kind.size_count().into());
        if kind == ResourceKind::StructuredBuffer {
            let stride = self.module.layout(Rules::Buffer).size(object.element, object.storing.orientation);
            counts.push(self.builder.i32(stride));
        } else if call.outputs.len() > counts.len() {
            counts.push(self.builder.extract(sizes, LEVELS_MEMBER));
        }
        for (index, count) in counts.into_iter().enumerate() {
            self.output_count(call, index, count);
        }
    }
}
