//! Runs one step that does not change the flow of control.

use hlslc_dxil::DxilOp;
use hlslc_llvm::{AtomicOp, CastOp};
use smallvec::SmallVec;

use super::wave::{Lanes, Wave};
use super::{Machine, Outcome};
use crate::arithmetic::{absorbs, atomic, binary, cast, compare_floats, compare_integers};
use crate::math::Operands;
use crate::program::{Action, Pointer, Step, Storage};
use crate::{Problem, Scalar, Word};

impl Machine<'_> {
    pub(super) fn execute(&mut self, wave: &mut Wave, lanes: Lanes, step: &Step) -> Outcome {
        if let Action::Operation { op, handles: 0 } = step.action
            && (op.is_wave() || op.is_gradient())
        {
            return self.cross_lanes(wave, lanes, op, step);
        }
        let mut words = SmallVec::<[Word; 16]>::new();
        for lane in lanes {
            self.thread = wave.first_thread + lane as u32;
            words.clear();
            for (&operand, &ty) in step.operands.iter().zip(&step.operand_types) {
                words.push(step.flush(wave.get(operand, lane), ty));
            }
            let mut operands = words.iter().zip(&step.operand_types);
            if operands.any(|(word, ty)| word.is_integer && ty.is_float()) && is_arithmetic(&step.action) {
                self.report(Problem::IntegerAsFloat, None);
            }
            if let Some(word) = self.compute(wave, lane, step, &words)? {
                wave.set_result(step, 0, lane, word);
            }
        }
        Ok(())
    }

    /// Gives the first result, unless the step has none or has set its own.
    fn compute(&mut self, wave: &mut Wave, lane: usize, step: &Step, words: &[Word]) -> Outcome<Option<Word>> {
        let (types, rounding) = (&step.operand_types, self.settings.rounding);
        let bits = match step.action {
            Action::Binary(op) => {
                let bits = binary(op, types[0], words[0].bits, words[1].bits, rounding);
                if words.iter().any(|word| word.undefined.is_none() && absorbs(op, types[0], word.bits)) {
                    return Ok(Some(Word::new(bits)));
                }
                bits
            }
            Action::Cast(CastOp::BitCast) => return Ok(Some(words[0].read_at(step.site))),
            Action::Cast(op) => cast(op, types[0], step.result_types[0], words[0].bits),
            Action::CompareIntegers(test) => compare_integers(test, types[0], words[0].bits, words[1].bits).into(),
            Action::CompareFloats(test) => compare_floats(test, types[0], words[0].bits, words[1].bits).into(),
            Action::Select => {
                let chosen = words[if words[0].bits != 0 { 1 } else { 2 }];
                return Ok(Some(Word { undefined: chosen.undefined.or(words[0].undefined), ..chosen }));
            }
            Action::Offset(ref strides) => {
                let indices = words.iter().zip(types).skip(1).map(|(index, ty)| ty.signed(index.bits));
                let moves = indices.zip(strides).map(|(index, &stride)| index.saturating_mul(stride));
                moves.fold(Pointer::from_bits(words[0].bits), Pointer::moved).to_bits()
            }
            Action::BoundHandle(class, binding, properties) => self.bound_handle(class, binding, properties, words[0]),
            Action::Annotate(properties) => self.annotate(words[0], properties)?,
            Action::Operation { op: DxilOp::Discard, .. } if self.choice(words[0]) == 0 => return Ok(None),
            Action::Operation { op, handles } => {
                let own = self.own_answer(wave, lane, op, words);
                if own.is_none() {
                    self.reach_out(wave, lane, op, handles, step, words)?;
                    wave.helpers.0 |= u128::from(op == DxilOp::Discard) << lane;
                }
                return Ok(own.map(Word::new));
            }
            Action::Unreachable => return Err(self.finding(Problem::Unreachable)),
            Action::Unsupported => {
                return Err(self.unavailable(format!("cannot interpret `{}`", self.program.text(step.site))));
            }
            _ => {
                self.transfer(wave, lane, step, words);
                return Ok(None);
            }
        };
        Ok(Some(Word::derived(bits, words).read_at(step.site)))
    }

    /// The steps that have any number of results.
    fn transfer(&mut self, wave: &mut Wave, lane: usize, step: &Step, words: &[Word]) {
        match step.action {
            Action::Copy => words.iter().enumerate().for_each(|(at, &word)| wave.set_result(step, at, lane, word)),
            Action::Math(function) => {
                let results =
                    function(&Operands { words, ty: step.operand_types[0], rounding: self.settings.rounding });
                for (index, bits) in results.into_iter().enumerate() {
                    wave.set_result(step, index, lane, Word::derived(bits, words).read_at(step.site));
                }
            }
            Action::Load => {
                for index in 0..step.result_types.len() {
                    let word = self.update(wave, lane, words[0], index, |old| old);
                    wave.set_result(step, index, lane, word);
                }
            }
            Action::Store => {
                for (index, &word) in words[1..].iter().enumerate() {
                    self.update(wave, lane, words[0], index, |_| word);
                }
            }
            Action::Atomic(op) => {
                let old = self.update(wave, lane, words[0], 0, |old| combine(op, step.operand_types[1], old, words[1]));
                wave.set_result(step, 0, lane, old);
            }
            Action::CompareExchange => {
                let old = self.update(wave, lane, words[0], 0, |old| exchange(old, words[1], words[2]));
                wave.set_result(step, 0, lane, old);
                wave.set_result(step, 1, lane, Word::derived((old.bits == words[1].bits).into(), &[old, words[1]]));
            }
            _ => {}
        }
    }

    /// Changes the scalar `index` places after `address`, and returns what it was.
    fn update(
        &mut self,
        wave: &mut Wave,
        lane: usize,
        address: Word,
        index: usize,
        change: impl Fn(Word) -> Word,
    ) -> Word {
        let pointer = Pointer::from_bits(self.choice(address)).moved(index as i64);
        let object = self.program.objects.get(pointer.object as usize);
        let Some(object) = object.filter(|object| usize::try_from(pointer.offset).is_ok_and(|at| at < object.length))
        else {
            let length = object.map_or(0, |object| object.length);
            self.report(Problem::ArrayOutOfRange { index: pointer.offset.into(), length }, None);
            return Word::UNDEFINED.read_at(self.site);
        };
        let position = object.start + pointer.offset as usize;
        let word = match object.storage {
            Storage::Thread => &mut wave.memory[position * wave.width + lane],
            Storage::Group => &mut self.group_memory[position],
        };
        std::mem::replace(word, change(*word)).read_at(self.site)
    }

    /// The result of an operation that needs no host.
    fn own_answer(&mut self, wave: &Wave, lane: usize, op: DxilOp, words: &[Word]) -> Option<u64> {
        let axis = || words[0].bits as usize % 3;
        let value = match op {
            DxilOp::FlattenedThreadIdInGroup => self.thread,
            DxilOp::ThreadIdInGroup => self.thread_in_group()[axis()],
            DxilOp::GroupId => self.group[axis()],
            DxilOp::ThreadId => {
                let first = self.group[axis()].wrapping_mul(self.group_size()[axis()]);
                first.wrapping_add(self.thread_in_group()[axis()])
            }
            DxilOp::IsHelperLane => wave.helpers.contains(lane).into(),
            DxilOp::CreateHandleFromHeap => return Some(self.heap_handle(words[0], words[1].bits != 0)),
            _ => return None,
        };
        Some(value.into())
    }

    fn group_size(&self) -> [u32; 3] {
        self.program.module().entry().map_or([1; 3], |entry| entry.state.threads().map(|threads| threads.max(1)))
    }

    fn thread_in_group(&self) -> [u32; 3] {
        let [width, height, _] = self.group_size();
        [self.thread % width, self.thread / width % height, self.thread / width / height]
    }
}

/// Whether the step takes its operands for numbers, where others only move their bits.
fn is_arithmetic(action: &Action) -> bool {
    let is_conversion = matches!(*action, Action::Cast(op) if op != CastOp::BitCast);
    is_conversion || matches!(action, Action::Binary(_) | Action::CompareFloats(_) | Action::Math(_))
}

/// What an atomic operation leaves in memory that held `old`.
pub(super) fn combine(op: AtomicOp, ty: Scalar, old: Word, operand: Word) -> Word {
    if op == AtomicOp::Xchg {
        return operand;
    }
    Word::derived(atomic(op, ty, old.bits, operand.bits), &[old, operand])
}

pub(super) fn exchange(old: Word, expected: Word, replacement: Word) -> Word {
    let new = if old.bits == expected.bits { replacement } else { old };
    Word::derived(new.bits, &[new, old, expected])
}
