//! Packing, and arithmetic on parts of integers.

use hlslc_bind::Operations;
use hlslc_dxil::DxilOp;
use hlslc_llvm::{BinaryOp, Value};
use hlslc_source::Code;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::PackMode;
use hlslc_walk::Leaves;
use smallvec::smallvec;

use super::Call;
use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    pub(super) fn split_doubles(&mut self, call: &Call) -> Leaves {
        let (low, high): (Leaves, Leaves) =
            call.inputs[0].iter().map(|&value| self.builder.split_words(value).into()).unzip();
        self.output(call, 0, &low);
        self.output(call, 1, &high);
        Leaves::new()
    }

    pub(super) fn pack(&mut self, mode: PackMode, call: &Call) -> Leaves {
        let mut operands = call.joined(0);
        let overload = self.builder.type_of(operands[0]);
        operands.insert(0, self.builder.i8(mode as u8));
        smallvec![self.builder.op(DxilOp::Pack4x8, overload, &operands)]
    }

    pub(super) fn unpack(&mut self, signed: bool, call: &Call) -> Leaves {
        let operands = [self.builder.i8(signed.into()), call.inputs[0][0]];
        let bytes = self.walk.builder.op(DxilOp::Unpack4x8, self.walk.leaf_type(call.result), &operands);
        self.members(bytes, size_of::<u32>())
    }

    pub(super) fn bit_arithmetic(&mut self, call: &Call) -> Leaves {
        match (call.intrinsic, &call.inputs[..]) {
            (Intrinsic::AddUint64, [a, b]) => self.add_word_pairs(a, b),
            (Intrinsic::Msad4, [reference, source, sums]) => {
                let windows = (0..).step_by(u8::BITS as usize).zip(sums);
                windows.map(|(shift, &sum)| self.masked_differences(reference[0], source, shift, sum)).collect()
            }
            (Intrinsic::Dot2Add, [a, b, sum]) => {
                smallvec![self.builder.apply(DxilOp::Dot2AddHalf, &[sum[0], a[0], a[1], b[0], b[1]])]
            }
            (Intrinsic::Dot4AddI8Packed, [a, b, sum]) => {
                smallvec![self.builder.apply(DxilOp::Dot4AddI8Packed, &[sum[0], a[0], b[0]])]
            }
            (Intrinsic::Dot4AddU8Packed, [a, b, sum]) => {
                smallvec![self.builder.apply(DxilOp::Dot4AddU8Packed, &[sum[0], a[0], b[0]])]
            }
            _ => unreachable!("{} is not bit arithmetic", call.intrinsic.name()),
        }
    }

    fn add_word_pairs(&mut self, a: &[Value], b: &[Value]) -> Leaves {
        if !a.len().is_multiple_of(2) {
            self.error(Code::InvalidArgument, "AddUint64 takes only uint2 and uint4");
            return Leaves::from_slice(a);
        }
        let sums = a.chunks(2).zip(b.chunks(2)).flat_map(|(a, b)| {
            let sum = self.builder.apply(DxilOp::UAddc, &[a[0], b[0]]);
            let (low, carry) = (self.builder.extract(sum, 0), self.builder.extract(sum, 1));
            let (high, carry) = (self.builder.add(a[1], b[1]), self.widen_bool(carry));
            [low, self.builder.add(high, carry)]
        });
        sums.collect()
    }

    /// One component of `msad4`: compares `reference` with the word that starts `shift` bits into `source`.
    fn masked_differences(&mut self, reference: Value, source: &[Value], shift: u32, sum: Value) -> Value {
        let mut window = source[0];
        if shift > 0 {
            let low = self.apply_constant(BinaryOp::LShr, window, shift.into());
            let (width, offset) = (self.builder.i32(shift), self.builder.i32(u32::BITS - shift));
            window = self.builder.apply(DxilOp::Bfi, &[width, offset, source[1], low]);
        }
        self.builder.apply(DxilOp::Msad, &[reference, window, sum])
    }
}
