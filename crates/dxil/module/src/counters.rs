//! The instruction statistics that reflection reports.

use std::ops::{Index, IndexMut};

macro_rules! counters {
    ($($counter:ident $name:literal $doc:literal;)*) => {
        /// One statistic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Counter { $(#[doc = $doc] $counter),* }

        impl Counter {
            /// Every counter, in the order of metadata.
            pub const ALL: [Counter; 24] = [$(Counter::$counter),*];

            /// The name in `dx.counters`.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

counters! {
    LocalArrayBytes "array_local_bytes" "The size of local arrays.";
    LocalArrayAccesses "array_local_ldst" "Loads and stores of local arrays.";
    StaticArrayBytes "array_static_bytes" "The size of static arrays.";
    StaticArrayAccesses "array_static_ldst" "Loads and stores of static arrays.";
    GroupsharedArrayBytes "array_tgsm_bytes" "The size of groupshared arrays.";
    GroupsharedArrayAccesses "array_tgsm_ldst" "Loads and stores of groupshared arrays.";
    Atomics "atomic" "Atomic operations.";
    Barriers "barrier" "Barriers.";
    Branches "branches" "Conditional branches.";
    Fences "fence" "LLVM fences.";
    Floats "floats" "Floating-point arithmetic.";
    Cuts "gs_cut" "Ends of a strip.";
    Emits "gs_emit" "Emitted vertices.";
    Instructions "insts" "All instructions.";
    Ints "ints" "Signed arithmetic.";
    SignatureLoads "sig_ld" "Reads of a signature.";
    SignatureStores "sig_st" "Writes of a signature.";
    BiasedSamples "tex_bias" "Samples with a bias.";
    ComparisonSamples "tex_cmp" "Samples and gathers that compare.";
    GradientSamples "tex_grad" "Samples with explicit gradients.";
    ResourceLoads "tex_load" "Loads from textures and buffers.";
    Samples "tex_norm" "Plain samples and gathers.";
    ResourceStores "tex_store" "Stores to textures and buffers.";
    Uints "uints" "Unsigned and bitwise arithmetic.";
}

/// A value for each [`Counter`], by which it is indexed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters([u32; Counter::ALL.len()]);

impl Index<Counter> for Counters {
    type Output = u32;

    fn index(&self, counter: Counter) -> &u32 {
        &self.0[counter as usize]
    }
}

impl IndexMut<Counter> for Counters {
    fn index_mut(&mut self, counter: Counter) -> &mut u32 {
        &mut self.0[counter as usize]
    }
}
