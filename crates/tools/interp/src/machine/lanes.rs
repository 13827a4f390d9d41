//! Wave and quad operations, and derivatives. Helper lanes take part in the last two only.

use std::array;

use hlslc_dxil::DxilOp;
use hlslc_llvm::{AtomicOp, BinaryOp};

use super::wave::{Lanes, Wave};
use super::{Machine, Outcome};
use crate::arithmetic::{atomic, binary};
use crate::program::{Operand, Step};
use crate::{Rounding, Scalar, Word};

/// The bits of a lane's number that give its place in its quad.
const QUAD_X: usize = 1;
const QUAD_Y: usize = 2;
const QUAD: usize = QUAD_X | QUAD_Y;

/// How a reduction or a prefix combines two values.
#[derive(Clone, Copy)]
enum Reduction {
    Sum,
    Product,
    Min { signed: bool },
    Max { signed: bool },
    Bits(BinaryOp),
}

impl Reduction {
    const AND: Reduction = Reduction::Bits(BinaryOp::And);
    const OR: Reduction = Reduction::Bits(BinaryOp::Or);
    const XOR: Reduction = Reduction::Bits(BinaryOp::Xor);

    /// From the immediates of `op`: the number of the reduction, and 0 for signed.
    fn decode(op: DxilOp, number: u64, sign: u64) -> Option<Reduction> {
        let signed = sign == 0;
        let choices: &[Reduction] = match op {
            DxilOp::WaveActiveBit => &[Self::AND, Self::OR, Self::XOR],
            DxilOp::WaveMultiPrefixOp => &[Self::Sum, Self::AND, Self::OR, Self::XOR, Self::Product],
            _ => &[Self::Sum, Self::Product, Self::Min { signed }, Self::Max { signed }],
        };
        choices.get(number as usize).copied()
    }

    /// The result for no lanes, which only a prefix can have.
    fn identity(self, ty: Scalar) -> u64 {
        match self {
            Reduction::Product => ty.encode(1.0),
            Reduction::Bits(BinaryOp::And) => u64::MAX,
            _ => 0,
        }
    }

    fn apply(self, ty: Scalar, left: u64, right: u64, rounding: Rounding) -> u64 {
        let arithmetic =
            |integer, float| binary(if ty.is_float() { float } else { integer }, ty, left, right, rounding);
        match self {
            Reduction::Sum => arithmetic(BinaryOp::Add, BinaryOp::FAdd),
            Reduction::Product => arithmetic(BinaryOp::Mul, BinaryOp::FMul),
            Reduction::Bits(op) => arithmetic(op, op),
            Reduction::Min { .. } if ty.is_float() => ty.encode(ty.number(left).min(ty.number(right))),
            Reduction::Max { .. } if ty.is_float() => ty.encode(ty.number(left).max(ty.number(right))),
            Reduction::Min { signed } => atomic(if signed { AtomicOp::Min } else { AtomicOp::UMin }, ty, left, right),
            Reduction::Max { signed } => atomic(if signed { AtomicOp::Max } else { AtomicOp::UMax }, ty, left, right),
        }
    }
}

/// One operation, as all the lanes that run it together see it.
struct Crossing<'a> {
    wave: &'a Wave,
    step: &'a Step,
    running: Lanes,
    /// The running lanes that are not helpers.
    active: Lanes,
    settings: super::Settings,
}

impl Machine<'_> {
    pub(super) fn cross_lanes(&mut self, wave: &mut Wave, running: Lanes, op: DxilOp, step: &Step) -> Outcome {
        let active = Lanes(running.0 & !wave.helpers.0);
        let crossing = Crossing { wave, step, running, active, settings: self.settings };
        let results: Option<Vec<_>> = running.map(|lane| crossing.results(op, lane)).collect();
        let results = results.ok_or_else(|| self.unavailable(format!("cannot interpret {}", op.name())))?;
        for (lane, words) in running.zip(results) {
            for (index, word) in words.into_iter().enumerate() {
                wave.set_result(step, index, lane, word.read_at(step.site));
            }
        }
        Ok(())
    }
}

impl Crossing<'_> {
    /// The first operand in `lane`, which is undefined if that lane is elsewhere.
    fn value(&self, lane: usize) -> Word {
        if self.running.contains(lane) { self.wave.get(self.step.operands[0], lane) } else { Word::UNDEFINED }
    }

    /// A result that depends on the first operand in all of `lanes`.
    fn depending_on(&self, mut lanes: Lanes, bits: impl Into<u64>) -> Word {
        Word { undefined: lanes.find_map(|lane| self.value(lane).undefined), ..Word::new(bits.into()) }
    }

    fn matching(&self, lanes: Lanes, bits: u64) -> Lanes {
        lanes.filter(|&lane| self.value(lane).bits == bits).collect()
    }

    fn results(&self, op: DxilOp, lane: usize) -> Option<[Word; 4]> {
        let wanted = match op {
            DxilOp::WaveActiveBallot => 1,
            DxilOp::WaveMatch => self.value(lane).bits,
            _ => return self.result(op, lane).map(|word| [word; 4]),
        };
        let mask = self.matching(self.active, wanted).0;
        Some(array::from_fn(|index| self.depending_on(self.active, (mask >> (32 * index)) as u32)))
    }

    fn result(&self, op: DxilOp, lane: usize) -> Option<Word> {
        let argument = |position: usize| self.step.operands.get(position).map_or(0, |&at| self.wave.get(at, lane).bits);
        let (active, first) = (self.active, self.active.0.trailing_zeros() as usize);
        let before = Lanes(active.0 & Lanes::below(lane).0);
        let partition = || Lanes(before.0 & (1..=4).rev().fold(0, |mask, at| mask << 32 | u128::from(argument(at))));
        let count = |lanes: Lanes| self.depending_on(lanes, self.matching(lanes, 1).0.count_ones());
        let reduce =
            |lanes, at: usize| Some(self.reduce(Reduction::decode(op, argument(at), argument(at + 1))?, lanes));
        let corner = lane & !QUAD;
        Some(match op {
            DxilOp::WaveIsFirstLane => Word::new((lane == first).into()),
            DxilOp::WaveGetLaneIndex => Word::new(lane as u64),
            DxilOp::WaveGetLaneCount => Word::new(self.settings.wave_size.into()),
            DxilOp::WaveAnyTrue => self.reduce(Reduction::OR, active),
            DxilOp::WaveAllTrue => self.reduce(Reduction::AND, active),
            DxilOp::WaveActiveAllEqual => self.depending_on(active, self.matching(active, argument(0)) == active),
            DxilOp::WaveReadLaneAt => self.value(argument(1) as usize),
            DxilOp::WaveReadLaneFirst => self.value(first),
            DxilOp::WaveActiveOp | DxilOp::WaveActiveBit => reduce(active, 1)?,
            DxilOp::WavePrefixOp => reduce(before, 1)?,
            DxilOp::WaveMultiPrefixOp => reduce(partition(), 5)?,
            DxilOp::WaveAllBitCount => count(active),
            DxilOp::WavePrefixBitCount => count(before),
            DxilOp::WaveMultiPrefixBitCount => count(partition()),
            DxilOp::QuadReadLaneAt => self.value(corner | argument(1) as usize & QUAD),
            DxilOp::QuadOp => self.value(lane ^ [QUAD_X, QUAD_Y, QUAD].get(argument(1) as usize)?),
            DxilOp::QuadVote => {
                let vote = if argument(1) == 0 { Reduction::OR } else { Reduction::AND };
                self.reduce(vote, (corner..=corner | QUAD).collect())
            }
            DxilOp::DerivCoarseX => self.difference(corner, QUAD_X),
            DxilOp::DerivCoarseY => self.difference(corner, QUAD_Y),
            DxilOp::DerivFineX => self.difference(lane & !QUAD_X, QUAD_X),
            DxilOp::DerivFineY => self.difference(lane & !QUAD_Y, QUAD_Y),
            _ => return None,
        })
    }

    fn reduce(&self, reduction: Reduction, lanes: Lanes) -> Word {
        let ty = self.step.operand_types[0];
        let values = lanes.map(|lane| self.value(lane).bits);
        let total = values.reduce(|left, right| reduction.apply(ty, left, right, self.settings.rounding));
        self.depending_on(lanes, total.unwrap_or(reduction.identity(ty)))
    }

    fn difference(&self, from: usize, direction: usize) -> Word {
        let (near, far) = (self.value(from), self.value(from | direction));
        let bits = binary(BinaryOp::FSub, self.step.operand_types[0], far.bits, near.bits, self.settings.rounding);
        Word::derived(bits, &[near, far])
    }
}

/// The coarse derivatives of the first three of `coordinates`, which are 32-bit floats.
pub(super) fn gradients(wave: &Wave, lane: usize, coordinates: &[Operand]) -> [[f64; 3]; 2] {
    let at =
        |axis: usize, lane: usize| Scalar::Float.number(wave.get(coordinates[axis], lane.min(wave.width - 1)).bits);
    let corner = lane & !QUAD;
    [QUAD_X, QUAD_Y].map(|direction| array::from_fn(|axis| at(axis, corner | direction) - at(axis, corner)))
}
