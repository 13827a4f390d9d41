//! The state of one wave.

use crate::Word;
use crate::program::{Operand, Program, Step, Storage};

/// A set of lanes, which iterates from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Lanes(pub u128);

impl Lanes {
    pub fn below(lane: usize) -> Lanes {
        Lanes(1u128.checked_shl(lane as u32).unwrap_or(0).wrapping_sub(1))
    }

    pub fn contains(self, lane: usize) -> bool {
        lane < u128::BITS as usize && self.0 >> lane & 1 != 0
    }
}

impl Iterator for Lanes {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

impl FromIterator<usize> for Lanes {
    fn from_iter<I: IntoIterator<Item = usize>>(lanes: I) -> Lanes {
        Lanes(lanes.into_iter().fold(0, |set, lane| set | 1 << lane))
    }
}

/// Lanes that will run the same step together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path {
    pub step: usize,
    pub turn: (u32, u32),
    pub lanes: Lanes,
}

pub(super) struct Wave {
    pub first_thread: u32,
    pub width: usize,
    /// Pixels that were discarded. They still run, for their neighbours' derivatives.
    pub helpers: Lanes,
    /// The paths of each function that is running, callers first.
    pub frames: Vec<Vec<Path>>,
    /// Each register's lanes lie together, and so do those of each scalar of memory.
    registers: Vec<Word>,
    pub memory: Vec<Word>,
}

impl Wave {
    pub fn new(program: &Program<'_>, start: usize, first_thread: u32, width: u32) -> Wave {
        let width = width as usize;
        let initial = &program.memory[Storage::Thread as usize];
        Wave {
            first_thread,
            width,
            helpers: Lanes::default(),
            frames: vec![vec![Path { step: start, turn: (0, 0), lanes: Lanes::below(width) }]],
            registers: vec![Word::UNDEFINED; program.register_count as usize * width],
            memory: initial.iter().flat_map(|&word| std::iter::repeat_n(word, width)).collect(),
        }
    }

    pub fn get(&self, operand: Operand, lane: usize) -> Word {
        match operand {
            Operand::Register(register) => self.registers[register as usize * self.width + lane],
            Operand::Constant(word) => word,
        }
    }

    pub fn set(&mut self, register: u32, lane: usize, word: Word) {
        self.registers[register as usize * self.width + lane] = word;
    }

    /// Sets a result of `step`, cut to its width. A result that the step does not have is dropped.
    pub fn set_result(&mut self, step: &Step, index: usize, lane: usize, word: Word) {
        if let Some(&ty) = step.result_types.get(index) {
            self.set(step.result + index as u32, lane, step.flush(Word { bits: ty.wrap(word.bits), ..word }, ty));
        }
    }
}
