//! The sizes of resources, and the positions of samples.

use hlslc_hl::Scalar;
use hlslc_llvm::{BinaryOp, CastOp, IntPredicate, TypeId, Value};
use hlslc_spec::object::ResourceKind;
use hlslc_walk::{Call, Leaves};
use spirv::Op;

use super::raw::WORD_BYTES;
use crate::lowerer::Lowerer;
use crate::template::{Effect, Instruction};
use crate::types::{Rule, vector_type};

const MOST_SAMPLES: u32 = 16;
const POSITION_BITS: u32 = 4;

/// The standard positions in sixteenths of a pixel, along each axis. Those of `n` samples start at `n`.
#[rustfmt::skip]
const SAMPLE_POSITIONS: [[i8; 2 * MOST_SAMPLES as usize]; 2] = [
    [0, 0,  4, -4,  -2, 6, -6, 2,  1, -1, 5, -3, -5, -7, 3, 7,  1, -1, -3, 4, -5, 2, 5, 3, -2, 0, -4, -6, -8, 7, 6, -7],
    [0, 0,  4, -4,  -6, -2, 2, 6,  -3, 3, 1, -5, 5, -1, 7, -7,  1, -3, 2, -1, -2, 5, 3, -5, 6, -7, -6, 4, 0, -4, 7, -8],
];

impl Lowerer<'_> {
    pub(super) fn dimensions(&mut self, call: &Call) -> Leaves {
        let (handle, object, kind) = self.receiver(call);
        let query = |op| Instruction::new(op).descriptor(handle);
        let mut counts = match kind {
            _ if !kind.is_typed() => {
                self.query(Instruction::new(Op::ArrayLength).descriptor_pointer(handle).literal(0), 1)
            }
            _ if object.kind.has_mips() => {
                let level = call.inputs.get(1).map_or(Value::I32_ZERO, |level| level[0]);
                self.query(query(Op::ImageQuerySizeLod).value(level), kind.size_count().into())
            }
            _ => self.query(query(Op::ImageQuerySize), kind.size_count().into()),
        };
        match kind {
            ResourceKind::RawBuffer => counts[0] = self.apply_constant(BinaryOp::Mul, counts[0], WORD_BYTES.into()),
            ResourceKind::StructuredBuffer => {
                let types = &mut self.target.types;
                let stride = types.array_stride(object.element, object.storing.orientation, types.storage_rule);
                counts.push(self.builder.i32(stride));
            }
            _ if call.outputs.len() == counts.len() => {}
            _ if kind.is_multisampled() => counts.extend(self.query(query(Op::ImageQuerySamples), 1)),
            _ => counts.extend(self.query(query(Op::ImageQueryLevels), 1)),
        }
        counts.into_iter().enumerate().for_each(|(index, count)| self.output_count(call, index, count));
        Leaves::new()
    }

    fn query(&mut self, query: Instruction, count: u32) -> Leaves {
        let code = &mut self.emitter();
        let counts =
            query.result(vector_type(code.spirv, Scalar::Uint32, count, Rule::Plain)).emit(Effect::Stable, code);
        code.split(counts).into_iter().collect()
    }

    /// Vulkan cannot be asked, so the pattern is taken to be the standard one. Any other sample lies at the centre.
    pub(super) fn sample_position(&mut self, call: &Call) -> Leaves {
        const PER_WORD: u32 = u32::BITS / POSITION_BITS;
        let count = self.query(Instruction::new(Op::ImageQuerySamples).descriptor(call.inputs[0][0]), 1)[0];
        let (index, most) = (call.inputs[1][0], self.builder.i32(MOST_SAMPLES));
        let tests =
            [self.builder.icmp(IntPredicate::Ult, index, count), self.builder.icmp(IntPredicate::Ule, count, most)];
        let (is_listed, entry) = (self.builder.and(tests[0], tests[1]), self.builder.add(count, index));
        let entry = self.builder.select(is_listed, entry, Value::I32_ZERO);
        let word_index = self.apply_constant(BinaryOp::UDiv, entry, PER_WORD.into());
        let within = self.apply_constant(BinaryOp::URem, entry, PER_WORD.into());
        let shift = self.apply_constant(BinaryOp::Mul, within, POSITION_BITS.into());
        let mut position = Leaves::new();
        for axis in SAMPLE_POSITIONS {
            // The first of a word has its highest bits.
            let pack = |word: u32, &next: &i8| word << POSITION_BITS | next as u32 & ((1 << POSITION_BITS) - 1);
            let words: Leaves =
                axis.chunks(PER_WORD as usize).map(|it| self.builder.i32(it.iter().fold(0, pack))).collect();
            let word = self.choose(word_index, &words);
            let at_top = self.builder.binary(BinaryOp::Shl, word, shift);
            let sixteenths = self.apply_constant(BinaryOp::AShr, at_top, (u32::BITS - POSITION_BITS).into());
            let (sixteenths, unit) = (
                self.builder.cast(CastOp::SiToFp, sixteenths, TypeId::FLOAT),
                self.builder.float(TypeId::FLOAT, 1.0 / 16.0),
            );
            position.push(self.builder.binary(BinaryOp::FMul, sixteenths, unit));
        }
        position
    }
}
