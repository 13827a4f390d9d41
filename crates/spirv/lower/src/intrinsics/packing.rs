//! Packing, and arithmetic on parts of integers. It is all done in words, which needs no capability.

use hlslc_hl::ScalarClass;
use hlslc_llvm::{BinaryOp, IntPredicate, TypeId, Value};
use hlslc_spec::Math;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::PackMode;
use hlslc_walk::{Call, Leaves};
use smallvec::smallvec;
use spirv::Op;

use crate::lowerer::Lowerer;

const BYTE_MASK: u64 = 0xff;

impl Lowerer<'_> {
    pub(super) fn split_doubles(&mut self, call: &Call) {
        let code = &mut self.emitter();
        let pair = code.ir.module.types.vector(TypeId::I32, 2);
        let words = call.inputs[0].iter().map(|&double| match code.ir.as_float(double).map(f64::to_bits) {
            Some(bits) => (code.ir.i32(bits as u32), code.ir.i32((bits >> u32::BITS) as u32)),
            None => {
                let words = code.core(Op::Bitcast, pair, &[double]);
                (code.ir.element(words, 0), code.ir.element(words, 1))
            }
        });
        let (low, high): (Leaves, Leaves) = words.unzip();
        self.output(call, 0, &low);
        self.output(call, 1, &high);
    }

    pub(super) fn pack(&mut self, mode: PackMode, call: &Call) -> Leaves {
        let range = match mode {
            PackMode::Truncate => None,
            PackMode::ClampUnsigned => Some([0, u8::MAX.into()]),
            PackMode::ClampSigned => Some([i8::MIN.into(), i8::MAX.into()]),
        };
        let mut packed = Value::I32_ZERO;
        for (start, &value) in (0..).step_by(8).zip(&call.inputs[0]) {
            let mut value = self.builder.resize_int(value, TypeId::I32, true);
            if let Some([low, high]) = range.map(|range| range.map(|bound: i32| self.builder.i32(bound as u32))) {
                value = self.clamp(value, low, high, ScalarClass::Signed);
            }
            let byte = self.apply_constant(BinaryOp::And, value, BYTE_MASK);
            let placed = self.apply_constant(BinaryOp::Shl, byte, start);
            packed = self.builder.or(packed, placed);
        }
        smallvec![packed]
    }

    pub(super) fn unpack(&mut self, signed: bool, call: &Call) -> Leaves {
        let ty = self.leaf_type(call.result);
        self.bytes(call.inputs[0][0], signed)
            .map(|byte| self.builder.resize_int(byte, ty, signed))
            .into_iter()
            .collect()
    }

    /// The low one first, each in a word.
    fn bytes(&mut self, word: Value, signed: bool) -> [Value; 4] {
        [24, 16, 8, 0].map(|above| {
            let at_top = self.apply_constant(BinaryOp::Shl, word, above);
            self.apply_constant(if signed { BinaryOp::AShr } else { BinaryOp::LShr }, at_top, 24)
        })
    }

    pub(super) fn bit_arithmetic(&mut self, call: &Call) -> Option<Leaves> {
        Some(match (call.intrinsic, &call.inputs[..]) {
            (Intrinsic::AddUint64, [a, b]) if a.len() % 2 == 0 => {
                let sums = a.chunks(2).zip(b.chunks(2)).flat_map(|(a, b)| {
                    let (low, high) = (self.builder.add(a[0], b[0]), self.builder.add(a[1], b[1]));
                    let carries = self.builder.icmp(IntPredicate::Ult, low, a[0]);
                    let carry = self.widen_bool(carries);
                    [low, self.builder.add(high, carry)]
                });
                sums.collect()
            }
            (Intrinsic::Msad4, [reference, source, sums]) => {
                let reference = self.bytes(reference[0], false);
                let source = [self.bytes(source[0], false), self.bytes(source[1], false)].concat();
                sums.iter()
                    .zip(source.windows(4))
                    .map(|(&sum, window)| self.masked_differences(&reference, window, sum))
                    .collect()
            }
            (Intrinsic::Dot2Add, [a, b, sum]) => {
                let factors: Leaves =
                    a.iter().chain(b).map(|&half| self.builder.resize_float(half, TypeId::FLOAT)).collect();
                let dot = self.builder.math(Math::Dot2, &factors);
                smallvec![self.builder.fadd(dot, sum[0])]
            }
            (Intrinsic::Dot4AddI8Packed | Intrinsic::Dot4AddU8Packed, [a, b, sum]) => {
                let [a, b] = [a[0], b[0]].map(|word| self.bytes(word, call.intrinsic == Intrinsic::Dot4AddI8Packed));
                smallvec![a.into_iter().zip(b).fold(sum[0], |sum, (a, b)| self.builder.math(Math::IMad, &[a, b, sum]))]
            }
            _ => return None,
        })
    }

    /// One component of `msad4`: adds the distance from each byte of `reference` that is not zero.
    fn masked_differences(&mut self, reference: &[Value], source: &[Value], sum: Value) -> Value {
        reference.iter().zip(source).fold(sum, |sum, (&reference, &source)| {
            let differences = [self.builder.sub(reference, source), self.builder.sub(source, reference)];
            let (distance, counts) = (self.builder.math(Math::IMax, &differences), self.builder.is_nonzero(reference));
            let term = self.builder.select(counts, distance, Value::I32_ZERO);
            self.builder.add(sum, term)
        })
    }
}
