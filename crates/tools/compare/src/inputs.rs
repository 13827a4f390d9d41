//! Pseudo-random inputs: every value is a function of a seed and of where the value is read.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use fastrand::Rng;
use hlslc_interp::{Scalar, Slot};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Memory is kept in the smallest unit that a shader can address.
pub(crate) const UNIT_BYTES: usize = 2;
pub(crate) const UNIT_BITS: usize = 16;

#[derive(Clone, Copy, Debug)]
enum Floats {
    Between(f64, f64),
    /// Small whole numbers, on which sums and products are exact in any order.
    Whole,
}

/// The ranges that one trial draws its values from.
#[derive(Clone, Debug)]
struct Ranges {
    floats: Floats,
    /// Integers in constant buffers, which tend to count loops and bound threads.
    constants: Range<i64>,
    /// All other integers, which tend to index.
    integers: Range<i64>,
    /// Whether integers in byte-address buffers hold the bits of floats.
    raw_floats: bool,
    group: [u32; 3],
}

const UNIT: Floats = Floats::Between(0.05, 1.0);
const SIGNED: Floats = Floats::Between(-2.0, 2.0);
const LARGE: Floats = Floats::Between(0.0, 9.0);

const TRIALS: [Ranges; 8] = [
    Ranges { floats: UNIT, constants: 0..2, integers: 0..2, raw_floats: false, group: [0, 0, 0] },
    Ranges { floats: SIGNED, constants: 1..4, integers: 0..4, raw_floats: true, group: [0, 0, 0] },
    Ranges { floats: LARGE, constants: 0..3, integers: 0..3, raw_floats: false, group: [1, 2, 1] },
    Ranges { floats: UNIT, constants: 2..16, integers: 0..16, raw_floats: false, group: [0, 0, 0] },
    Ranges { floats: SIGNED, constants: -3..9, integers: -3..70, raw_floats: false, group: [0, 1, 0] },
    Ranges { floats: LARGE, constants: 1..3, integers: 1..8, raw_floats: true, group: [0, 0, 0] },
    Ranges { floats: SIGNED, constants: 0..8, integers: 0..1 << 32, raw_floats: false, group: [0, 0, 0] },
    Ranges { floats: UNIT, constants: 40..300, integers: 0..1 << 32, raw_floats: false, group: [1, 0, 0] },
];

/// The inputs of one trial, which all the runs that it compares share.
pub struct Inputs {
    seed: u64,
    ranges: Ranges,
    /// Buffers have no types, so the first read of an address decides what kind of value it holds.
    units: RefCell<FxHashMap<(Slot, u64), u16>>,
}

impl Inputs {
    /// Inputs for a shader of which nothing is known, in several ranges so that some reach its stores.
    pub fn trials() -> impl Iterator<Item = Inputs> {
        (0..).zip(TRIALS).map(|(seed, ranges)| Inputs { seed, ranges, units: RefCell::default() })
    }

    /// Inputs on which a generated program computes exactly.
    pub fn whole_numbers(seed: u64) -> Inputs {
        let ranges =
            Ranges { floats: Floats::Whole, constants: 0..40, integers: 0..40, raw_floats: false, group: [0; 3] };
        Inputs { seed, ranges, units: RefCell::default() }
    }

    pub fn group(&self) -> [u32; 3] {
        self.ranges.group
    }

    pub fn random(&self, key: impl Hash) -> Rng {
        Rng::with_seed(FxBuildHasher.hash_one((self.seed, key)))
    }

    pub fn value(&self, key: impl Hash, ty: Scalar) -> u64 {
        self.draw(key, ty, &self.ranges.integers)
    }

    fn draw(&self, key: impl Hash, ty: Scalar, integers: &Range<i64>) -> u64 {
        let mut random = self.random(key);
        match self.ranges.floats {
            _ if !ty.is_float() => ty.wrap(random.i64(integers.clone()) as u64),
            Floats::Between(low, high) => ty.encode(low + (high - low) * random.f64()),
            Floats::Whole => ty.encode(random.i8(-9..10).into()),
        }
    }

    /// A float that changes smoothly with `arguments`, so that rounding errors in them stay small.
    pub fn smooth(&self, key: impl Hash, arguments: impl Iterator<Item = f64>) -> f64 {
        let mut random = self.random(key);
        let (low, high) = if let Floats::Between(low, high) = self.ranges.floats { (low, high) } else { (0.0, 1.0) };
        let start = random.f64() * std::f64::consts::TAU;
        let phase = arguments.fold(start, |phase, argument| phase + (1.0 + random.f64()) * argument.asinh());
        if phase.is_finite() { low + (high - low) * (phase.sin() + 1.0) / 2.0 } else { low }
    }

    /// Unit `index` of the value of type `ty` that a buffer starts with at `offset`.
    pub fn unit(&self, slot: Slot, offset: u64, index: usize, ty: Scalar, is_raw: bool) -> u16 {
        let ty = if is_raw && self.ranges.raw_floats && ty == Scalar::I32 { Scalar::Float } else { ty };
        let is_constant = matches!(slot, Slot::Register { class: 'b', .. });
        let integers = if is_constant { &self.ranges.constants } else { &self.ranges.integers };
        let fresh = || (self.draw((slot, offset), ty, integers) >> (index * UNIT_BITS)) as u16;
        *self.units.borrow_mut().entry((slot, offset + (index * UNIT_BYTES) as u64)).or_insert_with(fresh)
    }

    /// The first `length` bytes of a buffer: what runs have read of it, and zeros.
    pub fn bytes(&self, slot: Slot, length: usize) -> Vec<u8> {
        let units = self.units.borrow();
        let unit = |offset| units.get(&(slot, offset as u64)).copied().unwrap_or(0).to_le_bytes();
        (0..length).step_by(UNIT_BYTES).flat_map(unit).collect()
    }
}
