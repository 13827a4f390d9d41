//! The `Interlocked` functions and methods. A float takes part as its bits.

use hlslc_bind::Operations;
use hlslc_dxil::DxilOp;
use hlslc_llvm::{CastOp, TypeId, Value};
use hlslc_opt::GROUPSHARED_SPACE;
use hlslc_source::Code;
use hlslc_spec::intrinsic::recipe::AtomicOp;
use hlslc_walk::{Element, Leaves, Place, Root};
use smallvec::smallvec;

use super::{Call, Operands, shape_of};
use crate::lowerer::Lowerer;

const COORDINATE_OPERANDS: usize = 3;

impl Lowerer<'_> {
    pub(super) fn atomic(&mut self, call: &Call) {
        let (op, given) = self.atomic_operands(call);
        let ty = self.builder.type_of(given[0]);
        let integer = if ty.is_float() { TypeId::I32 } else { ty };
        let values: Leaves = given.iter().map(|&value| self.builder.cast(CastOp::BitCast, value, integer)).collect();
        let original = match &call.destination {
            None => Some(self.resource_atomic(op, &[call.inputs[0][0], call.inputs[1][0]], &values)),
            Some(place) => self.atomic_at(op, place, &values),
        };
        let original = original.unwrap_or(values[0]);
        let original = self.builder.cast(CastOp::BitCast, original, ty);
        self.output(call, 0, &[original]);
    }

    fn atomic_at(&mut self, op: Option<AtomicOp>, place: &Place, values: &[Value]) -> Option<Value> {
        match place.root {
            Root::Groupshared(_) => {
                let pointer = self.groupshared_pointer(place);
                return Some(self.memory_atomic(op, pointer, GROUPSHARED_SPACE, values));
            }
            Root::Element(record) if self.is_record(record) => {
                let scalar = self.component_place(place, place.swizzle.map_or(0, |only| only.components()[0].into()));
                let pointer = self.record_pointer(record, &scalar);
                return Some(self.memory_atomic(op, pointer, hlslc_dxil::NODE_RECORD_ADDRESS_SPACE, values));
            }
            Root::Element(element) => {
                let address = self.atomic_address(&self.elements[element].clone(), place)?;
                return Some(self.resource_atomic(op, &address, values));
            }
            _ => self.error(
                Code::InvalidAtomic,
                "the target of an atomic operation must be groupshared, or in a UAV or a record",
            ),
        }
        None
    }

    /// The handle of `element`, then the coordinates of `place`.
    fn atomic_address(&mut self, element: &Element, place: &Place) -> Option<Operands> {
        if !shape_of(element.object).is_typed() {
            return Some(self.scalar_address(element, place));
        }
        self.allows_atomics(element).then(|| [element.handle].iter().chain(&element.coordinate).copied().collect())
    }

    fn resource_atomic(&mut self, op: Option<AtomicOp>, address: &[Value], values: &[Value]) -> Value {
        let mut operands: Operands = smallvec![address[0]];
        operands.extend(op.map(|op| self.builder.i32(op as u32)));
        self.pad(&mut operands, &address[1..], COORDINATE_OPERANDS, TypeId::I32);
        operands.extend_from_slice(values);
        let op = if op.is_some() { DxilOp::AtomicBinOp } else { DxilOp::AtomicCompareExchange };
        self.walk.builder.op(op, self.walk.builder.type_of(values[0]), &operands)
    }
}
