//! Which outputs of a shader depend on each input, and on `SV_ViewID`.
//!
//! A scalar of a signature is numbered `4 * register + component`, so a set of them fits in 128 bits.

use crate::{STREAM_COUNT, Stage};

/// The most scalars that a signature can have.
pub const MAX_SIGNATURE_SCALARS: u32 = 128;

/// How the scalars of one signature depend on those of another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dependencies {
    /// One more than the highest output scalar.
    pub output_count: u32,
    /// The outputs that depend on `SV_ViewID`.
    pub on_view_id: u128,
    /// For each input scalar, the outputs that it contributes to.
    pub on_input: Vec<u128>,
}

/// The dependencies of a graphics shader. Tables that the stage lacks stay empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ViewIdState {
    /// From the input signature to each stream of the output signature.
    pub streams: [Dependencies; STREAM_COUNT],
    /// From the input signature to a hull shader's patch constants or a mesh shader's primitive attributes.
    pub to_patch: Dependencies,
    /// From a domain shader's patch constants to its outputs.
    pub from_patch: Dependencies,
}

/// Appends the `count` low words of a set of scalars.
pub fn push_mask(words: &mut Vec<u32>, mask: u128, count: u32) {
    words.extend((0..count).map(|word| mask.checked_shr(word * u32::BITS).unwrap_or(0) as u32));
}

impl Dependencies {
    /// Appends the mask of `SV_ViewID`, if it is wanted, and that of each input.
    fn push(&self, words: &mut Vec<u32>, uses_view_id: bool) {
        let masks = uses_view_id.then_some(&self.on_view_id).into_iter().chain(&self.on_input);
        masks.for_each(|&mask| push_mask(words, mask, self.output_count.div_ceil(u32::BITS)));
    }
}

struct Words<'a>(std::slice::Iter<'a, u32>);

impl Words<'_> {
    fn count(&mut self) -> Option<u32> {
        self.0.next().copied().filter(|&count| count <= MAX_SIGNATURE_SCALARS)
    }

    fn mask(&mut self, scalars: u32) -> Option<u128> {
        (0..scalars.div_ceil(u32::BITS))
            .try_fold(0, |mask, word| Some(mask | u128::from(*self.0.next()?) << (word * u32::BITS)))
    }

    fn table(&mut self, inputs: u32, output_count: u32, uses_view_id: bool) -> Option<Dependencies> {
        let on_view_id = if uses_view_id { self.mask(output_count)? } else { 0 };
        Some(Dependencies {
            output_count,
            on_view_id,
            on_input: (0..inputs).map(|_| self.mask(output_count)).collect::<Option<_>>()?,
        })
    }
}

/// The number of output streams that `stage` has.
pub fn stream_count(stage: Stage) -> usize {
    if stage == Stage::Geometry { STREAM_COUNT } else { 1 }
}

impl ViewIdState {
    /// The array that `dx.viewIdState` holds.
    pub fn to_words(&self, stage: Stage, uses_view_id: bool) -> Vec<u32> {
        let mut words = Vec::with_capacity(64);
        words.push(self.streams[0].on_input.len() as u32);
        let to_patch = matches!(stage, Stage::Hull | Stage::Mesh).then_some(&self.to_patch);
        for table in self.streams[..stream_count(stage)].iter().chain(to_patch) {
            words.push(table.output_count);
            table.push(&mut words, uses_view_id);
        }
        if stage == Stage::Domain {
            words.push(self.from_patch.on_input.len() as u32);
            self.from_patch.push(&mut words, false);
        }
        words
    }

    /// The inverse of [`Self::to_words`]. `None` if the array is too short or a count too high.
    pub fn from_words(words: &[u32], stage: Stage, uses_view_id: bool) -> Option<ViewIdState> {
        let (mut state, mut words) = (ViewIdState::default(), Words(words.iter()));
        let inputs = words.count()?;
        let to_patch = matches!(stage, Stage::Hull | Stage::Mesh).then_some(&mut state.to_patch);
        for table in state.streams[..stream_count(stage)].iter_mut().chain(to_patch) {
            let outputs = words.count()?;
            *table = words.table(inputs, outputs, uses_view_id)?;
        }
        if stage == Stage::Domain {
            let constants = words.count()?;
            state.from_patch = words.table(constants, state.streams[0].output_count, false)?;
        }
        Some(state)
    }
}
