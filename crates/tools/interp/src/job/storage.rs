//! The contents of a buffer or texture.

use hlslc_dxil::ResourceKind;

use super::fields::Layout;
use super::format::{Format, from_bytes};
use super::results::Results;
use super::{JobError, Target};
use crate::{Refusal, Scalar, Texel};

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

#[derive(Clone, Debug)]
pub(super) struct Storage {
    pub format: Format,
    /// Values in each element of a typed buffer or texture.
    pub channels: Option<usize>,
    pub image: Option<Image>,
    /// For a buffer that the job gives by the names of its fields.
    pub layout: Option<Layout>,
    /// Whether its PNG files hold sRGB colours.
    pub is_srgb: bool,
    pub bytes: Vec<u8>,
    /// For each word of a `mixed` buffer whose fields are unknown: whether it is a number that the job wrote as an
    /// integer, and so takes the type that it is read as.
    pub untyped: Vec<bool>,
    /// `None` until the job or the shader sets it.
    pub counter: Option<u32>,
    /// About the first value that the shader takes for another number than the job wrote.
    pub warning: Option<JobError>,
    pub results: Results,
}

impl Storage {
    pub fn is_untyped(&self, offset: usize) -> bool {
        self.untyped.get(offset / size_of::<u32>()) == Some(&true)
    }

    pub fn get(&self, offset: usize, ty: Scalar) -> Option<u64> {
        let bits = self.bytes.get(offset..)?.get(..ty.bytes()).map(from_bytes)?;
        let is_number = ty == Scalar::Float && self.is_untyped(offset);
        Some(if is_number { ty.encode(Scalar::I32.number(bits)) } else { bits })
    }

    pub fn set(&mut self, offset: usize, ty: Scalar, bits: u64) -> Option<()> {
        let bytes = self.bytes.get_mut(offset..)?.get_mut(..ty.bytes())?;
        bytes.copy_from_slice(&bits.to_le_bytes()[..ty.bytes()]);
        let words = self.untyped.iter_mut().skip(offset / size_of::<u32>());
        words.take(ty.bytes().div_ceil(size_of::<u32>())).for_each(|is_untyped| *is_untyped = false);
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

    /// Refuses to hold a `ty` as a `stored` if only one of them is a float.
    pub fn require_kind_of(ty: Scalar, stored: Scalar, target: &Target) -> Result<(), Refusal> {
        let wanted = if ty.is_float() { "floats" } else { "integers" };
        let refusal = || Refusal::Unavailable(format!("the shader needs {target} to have a `type` of {wanted}"));
        if stored.is_float() == ty.is_float() { Ok(()) } else { Err(refusal()) }
    }
}
