//! The contents of a buffer or texture, and what a job does with them afterwards.

use hlslc_dxil::ResourceKind;

use super::format::{Format, Typed, from_bytes};
use super::{JobError, Report, Target};
use crate::{Scalar, Slot, Texel};

const MAX_MISMATCHES_SHOWN: usize = 8;
const VALUES_PER_LINE: usize = 8;

/// The shape of a texture. Each layer holds its mip levels in turn, from the largest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Image {
    pub size: [u32; 3],
    pub layers: u32,
    pub mips: u32,
}

impl Image {
    pub fn size_at(&self, level: u32) -> [u32; 3] {
        self.size.map(|size| size.checked_shr(level).unwrap_or(0).max(1))
    }

    /// The texels of one layer that come before `level`.
    fn level_start(&self, level: u32) -> usize {
        (0..level).map(|level| self.size_at(level).map(|size| size as usize).iter().product::<usize>()).sum()
    }

    pub fn texel_count(&self) -> usize {
        self.level_start(self.mips) * self.layers as usize
    }

    fn index(&self, kind: ResourceKind, Texel { mut coordinates, level }: Texel) -> Option<usize> {
        let layer = coordinates.get_mut(usize::from(kind.dimension_count())).map_or(0, std::mem::take);
        let axes = coordinates.into_iter().zip(self.size_at(level));
        if level >= self.mips || layer >= self.layers || axes.clone().any(|(at, size)| at >= size) {
            return None;
        }
        let within = axes.rev().fold(0, |index, (at, size)| index * size as usize + at as usize);
        Some(layer as usize * self.level_start(self.mips) + self.level_start(level) + within)
    }
}

/// What to do with a resource after the dispatch. Expectations keep their lines.
#[derive(Clone, Debug)]
pub(super) struct Results {
    pub expected: Option<(Vec<Typed>, usize)>,
    pub expected_counter: Option<(u32, usize)>,
    pub tolerance: f64,
    pub print: Option<bool>,
    pub save: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Storage {
    pub format: Format,
    /// Values in each element of a typed buffer or texture.
    pub channels: Option<usize>,
    pub image: Option<Image>,
    pub bytes: Vec<u8>,
    /// `None` until the job or the shader sets it.
    pub counter: Option<u32>,
    pub results: Results,
}

impl Storage {
    pub fn get(&self, offset: usize, ty: Scalar) -> Option<u64> {
        self.bytes.get(offset..)?.get(..ty.bytes()).map(from_bytes)
    }

    pub fn set(&mut self, offset: usize, ty: Scalar, bits: u64) -> Option<()> {
        let bytes = self.bytes.get_mut(offset..)?.get_mut(..ty.bytes())?;
        bytes.copy_from_slice(&bits.to_le_bytes()[..ty.bytes()]);
        Some(())
    }

    pub fn texel_bytes(&self) -> usize {
        self.channels.unwrap_or(1) * self.format.scalar().bytes()
    }

    /// Where a texel starts, if there is one.
    pub fn texel_offset(&self, kind: ResourceKind, texel: Texel) -> Option<usize> {
        let index = self.image.map_or(Some(texel.coordinates[0] as usize), |image| image.index(kind, texel))?;
        (index < self.bytes.len() / self.texel_bytes()).then(|| index * self.texel_bytes())
    }

    pub fn report(self, slot: Slot, target: &Target, report: &mut Report) {
        let Results { expected, expected_counter, save, .. } = &self.results;
        report.mismatches.extend(self.mismatches(target));
        if let (&Some((expected, line)), counter) = (expected_counter, self.counter.unwrap_or(0))
            && counter != expected
        {
            let message = format!("the counter of {target} is {counter}, but {expected} is expected");
            report.mismatches.push(JobError { line, message });
        }
        let is_output = matches!(slot, Slot::Register { class: 'u', .. } | Slot::ResourceHeap(_));
        if self.results.print.unwrap_or(is_output && expected.is_none() && save.is_none()) {
            report.listing += &self.listing(target);
        }
        report.files.extend(self.results.save.map(|path| (path, self.bytes)));
    }

    fn mismatches(&self, target: &Target) -> Vec<JobError> {
        let Some((expected, line)) = &self.results.expected else { return Vec::new() };
        let pairs = expected.iter().zip(self.format.split(&self.bytes)).enumerate();
        let mut wrong = pairs.filter(|(_, (expected, actual))| !expected.matches(actual.bits, self.results.tolerance));
        let describe = |(index, (&expected, actual)): (usize, (&Typed, Typed))| {
            format!(
                "value {index} of {target} is {}, but {expected} is expected",
                Typed { bits: actual.bits, ..expected }
            )
        };
        let mut messages: Vec<_> = wrong.by_ref().take(MAX_MISMATCHES_SHOWN).map(describe).collect();
        if let more @ 1.. = wrong.count() {
            messages.push(format!("{target} differs in {more} more"));
        }
        messages.into_iter().map(|message| JobError { line: *line, message }).collect()
    }

    fn listing(&self, target: &Target) -> String {
        let values: Vec<_> = self.format.split(&self.bytes).map(|value| value.to_string()).collect();
        let per_line = self.image.map_or(VALUES_PER_LINE, |image| image.size[0] as usize * self.channels.unwrap_or(1));
        let lines: Vec<_> = values.chunks(per_line).map(|line| line.join(", ")).collect();
        let body = if lines.len() > 1 { format!("\n  {},\n", lines.join(",\n  ")) } else { lines.concat() };
        let counter = self.counter.map_or(String::new(), |counter| format!("{target}.counter = {counter}\n"));
        format!("{target} = [{body}]\n{counter}")
    }
}
