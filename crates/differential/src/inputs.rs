//! Pseudo-random inputs: every value is a function of a seed and of where the value is read.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};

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

/// The inputs of one trial, which all the runs that it compares share.
pub struct Inputs {
    seed: u64,
    floats: Floats,
    /// Integers are small, since they count loops and index arrays.
    integers: std::ops::Range<i64>,
    /// Whether integers in byte-address buffers hold the bits of floats.
    raw_floats: bool,
    /// Buffers have no types, so the first read of an address decides what kind of value it holds.
    units: RefCell<FxHashMap<(Slot, u64), u16>>,
}

impl Inputs {
    /// Successive seeds cycle through ranges of values.
    pub fn new(seed: u64) -> Inputs {
        let floats = [Floats::Between(0.05, 1.0), Floats::Between(-2.0, 2.0), Floats::Between(0.0, 6.0)];
        let integers = [0..2, 1..4, 0..16, -3..70];
        let turn = seed as usize;
        let (floats, integers) = (floats[turn % floats.len()], integers[turn % integers.len()].clone());
        Inputs { seed, floats, integers, raw_floats: seed % 2 == 1, units: RefCell::default() }
    }

    /// Inputs on which a generated program computes exactly.
    pub fn whole_numbers(seed: u64) -> Inputs {
        Inputs { floats: Floats::Whole, integers: 0..40, raw_floats: false, ..Inputs::new(seed) }
    }

    pub(crate) fn random(&self, key: impl Hash) -> Rng {
        Rng::with_seed(FxBuildHasher.hash_one((self.seed, key)))
    }

    pub(crate) fn value(&self, key: impl Hash, ty: Scalar) -> u64 {
        let mut random = self.random(key);
        match self.floats {
            _ if !ty.is_float() => ty.wrap(random.i64(self.integers.clone()) as u64),
            Floats::Between(low, high) => ty.encode(low + (high - low) * random.f64()),
            Floats::Whole => ty.encode(random.i8(-9..10).into()),
        }
    }

    /// A float that changes smoothly with `arguments`, so that rounding errors in them stay small.
    pub(crate) fn smooth(&self, key: impl Hash, arguments: impl Iterator<Item = f64>) -> f64 {
        let mut random = self.random(key);
        let (low, high) = if let Floats::Between(low, high) = self.floats { (low, high) } else { (0.0, 1.0) };
        let start = random.f64() * std::f64::consts::TAU;
        let phase = arguments.fold(start, |phase, argument| phase + (1.0 + random.f64()) * argument.asinh());
        if phase.is_finite() { low + (high - low) * (phase.sin() + 1.0) / 2.0 } else { low }
    }

    /// Unit `index` of the value of type `ty` that a buffer starts with at `offset`.
    pub(crate) fn unit(&self, slot: Slot, offset: u64, index: usize, ty: Scalar, is_raw: bool) -> u16 {
        let ty = if is_raw && self.raw_floats && ty == Scalar::I32 { Scalar::Float } else { ty };
        let fresh = || (self.value((slot, offset), ty) >> (index * UNIT_BITS)) as u16;
        *self.units.borrow_mut().entry((slot, offset + (index * UNIT_BYTES) as u64)).or_insert_with(fresh)
    }
}
