//! Texture filtering, with exact weights and without anisotropy.

use std::array;

use hlslc_dxil::{DxilOp, ResourceKind};
use hlslc_llvm::FloatPredicate;

use super::format::Typed;
use super::storage::{Image, Storage};
use crate::arithmetic::compare_floats;
use crate::{Call, Scalar, Texel, Word};

type Color = [f64; 4];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Filter {
    Point,
    #[default]
    Linear,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Address {
    #[default]
    Clamp,
    Wrap,
    Mirror,
    MirrorOnce,
    /// Transparent black.
    Border,
}

pub(super) const FILTERS: &[(&str, Filter)] = &[("point", Filter::Point), ("linear", Filter::Linear)];

pub(super) const ADDRESS_MODES: &[(&str, Address)] = &[
    ("clamp", Address::Clamp),
    ("wrap", Address::Wrap),
    ("mirror", Address::Mirror),
    ("mirror_once", Address::MirrorOnce),
    ("border", Address::Border),
];

pub(super) const COMPARISONS: &[(&str, FloatPredicate)] = &[
    ("never", FloatPredicate::False),
    ("less", FloatPredicate::Olt),
    ("equal", FloatPredicate::Oeq),
    ("less_equal", FloatPredicate::Ole),
    ("greater", FloatPredicate::Ogt),
    ("not_equal", FloatPredicate::Une),
    ("greater_equal", FloatPredicate::Oge),
    ("always", FloatPredicate::True),
];

impl Address {
    /// `None` for the border.
    fn apply(self, at: i64, size: u32) -> Option<u32> {
        let size = i64::from(size);
        let inside = match self {
            Address::Clamp => at.clamp(0, size - 1),
            Address::Wrap => at.rem_euclid(size),
            Address::Mirror => at.rem_euclid(2 * size).min((!at).rem_euclid(2 * size)),
            Address::MirrorOnce => at.max(!at).min(size - 1),
            Address::Border => at,
        };
        (0..size).contains(&inside).then_some(inside as u32)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sampler {
    pub min_filter: Filter,
    pub mag_filter: Filter,
    pub mip_filter: Filter,
    pub address: Address,
    pub comparison: Option<FloatPredicate>,
    pub lod_bias: f64,
    pub min_lod: f64,
    pub max_lod: f64,
}

/// The arguments of any sampling operation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Request {
    coordinates: [f64; 4],
    offsets: [f64; 3],
    /// `None` if the level is given by `bias` alone.
    gradients: Option<[[f64; 3]; 2]>,
    bias: f64,
    lowest_level: f64,
    pub reference: Option<f64>,
    gathered_channel: Option<usize>,
    /// For `CalculateLOD`: whether the level is clamped.
    level_query: Option<bool>,
}

impl Request {
    /// Finds the arguments by the names that the table of operations gives them.
    pub fn of(call: &Call<'_>) -> Option<Request> {
        use DxilOp::*;
        let names = || call.op.parameters().skip(call.resources.len()).map(|parameter| parameter.name);
        let position = |name: &str| names().position(|found| found.eq_ignore_ascii_case(name));
        let used = |position: usize| (call.arguments[position] != Word::UNDEFINED).then(|| call.number(position));
        let get = |name: &str| position(name).and_then(used);
        let axes = |names: [&str; 3]| names.map(|name| get(name).unwrap_or(0.0));
        let gradients = match call.op {
            Sample | SampleBias | SampleCmp | SampleCmpBias | CalculateLOD => Some(call.gradients),
            SampleGrad | SampleCmpGrad => Some([axes(["ddx0", "ddx1", "ddx2"]), axes(["ddy0", "ddy1", "ddy2"])]),
            SampleLevel | SampleCmpLevel | SampleCmpLevelZero | TextureGather | TextureGatherCmp => None,
            _ => return None,
        };
        Some(Request {
            coordinates: ["coord0", "coord1", "coord2", "coord3"].map(|name| get(name).unwrap_or(0.0)),
            offsets: axes(["offset0", "offset1", "offset2"]),
            gradients,
            bias: get("bias").or(get("lod")).unwrap_or(0.0),
            lowest_level: get("clamp").unwrap_or(f64::MIN),
            reference: get("compareValue"),
            gathered_channel: get("channel").map(|channel| channel as usize % 4),
            level_query: get("clamped").map(|clamped| clamped != 0.0),
        })
    }
}

/// One request to one texture.
struct Lookup<'a> {
    sampler: &'a Sampler,
    texture: &'a Storage,
    image: Image,
    kind: ResourceKind,
    request: &'a Request,
}

impl Sampler {
    pub fn sample(&self, texture: &Storage, kind: ResourceKind, request: &Request) -> Color {
        let Some(image) = texture.image else { return Color::default() };
        let lookup = Lookup { sampler: self, texture, image, kind, request };
        if let Some(channel) = request.gathered_channel {
            let corner = lookup.position(0).map(f64::floor);
            let offsets = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
            return offsets.map(|[x, y]| lookup.fetch([corner[0] + x, corner[1] + y, 0.0], 0)[channel]);
        }
        let unclamped =
            request.gradients.map_or(0.0, |gradients| lookup.level(gradients)) + request.bias + self.lod_bias;
        let wanted = unclamped.min(self.max_lod).max(self.min_lod).max(request.lowest_level);
        let level = wanted.clamp(0.0, f64::from(image.mips - 1));
        let filter = if wanted > 0.0 { self.min_filter } else { self.mag_filter };
        match (request.level_query, self.mip_filter) {
            (Some(clamped), _) => [if clamped { level } else { unclamped }; 4],
            (None, Filter::Point) => lookup.filter(level.round() as u32, filter),
            (None, Filter::Linear) => blend(level, |level| lookup.filter(level as u32, filter)),
        }
    }
}

/// Interpolates between what `sample` gives at the whole numbers around `at`.
fn blend(at: f64, sample: impl Fn(f64) -> Color) -> Color {
    let (low, weight) = (sample(at.floor()), at - at.floor());
    if weight == 0.0 {
        return low;
    }
    let high = sample(at.floor() + 1.0);
    array::from_fn(|channel| low[channel] * (1.0 - weight) + high[channel] * weight)
}

impl Lookup<'_> {
    fn dimensions(&self) -> usize {
        self.kind.dimension_count().into()
    }

    fn level(&self, gradients: [[f64; 3]; 2]) -> f64 {
        let squared_length = |gradient: [f64; 3]| -> f64 {
            (0..self.dimensions()).map(|axis| (gradient[axis] * f64::from(self.image.size[axis])).powi(2)).sum()
        };
        squared_length(gradients[0]).max(squared_length(gradients[1])).log2() / 2.0
    }

    /// In texels, with their centres at whole numbers.
    fn position(&self, level: u32) -> [f64; 3] {
        let (size, Request { coordinates, offsets, .. }) = (self.image.size_at(level), self.request);
        let along = |axis: usize| coordinates[axis] * f64::from(size[axis]) - 0.5 + offsets[axis];
        array::from_fn(|axis| if axis < self.dimensions() { along(axis) } else { 0.0 })
    }

    fn filter(&self, level: u32, filter: Filter) -> Color {
        let position @ [x, y, z] = self.position(level);
        match filter {
            Filter::Point => self.fetch(position.map(|at| (at + 0.5).floor()), level),
            Filter::Linear => blend(z, |z| blend(y, |y| blend(x, |x| self.fetch([x, y, z], level)))),
        }
    }

    fn texel_offset(&self, position: [f64; 3], level: u32) -> Option<usize> {
        let (size, mut coordinates) = (self.image.size_at(level), [0; 3]);
        for axis in 0..self.dimensions() {
            coordinates[axis] = self.sampler.address.apply(position[axis] as i64, size[axis])?;
        }
        if self.kind.is_array() {
            let layer = self.request.coordinates[self.dimensions()].round_ties_even() as u32;
            coordinates[self.dimensions()] = layer.min(self.image.layers - 1);
        }
        self.texture.texel_offset(self.kind, Texel { coordinates, level })
    }

    /// A texel, or the result of comparing with it.
    fn fetch(&self, position: [f64; 3], level: u32) -> Color {
        let (offset, ty) = (self.texel_offset(position, level), self.texture.format.scalar());
        let number = |bits| Typed { bits, format: self.texture.format }.number();
        let color: Color = array::from_fn(|channel| match offset {
            Some(_) if Some(channel) >= self.texture.channels => [0.0, 0.0, 0.0, 1.0][channel],
            Some(offset) => self.texture.get(offset + channel * ty.bytes(), ty).map_or(0.0, number),
            None => 0.0,
        });
        let Some((reference, test)) = self.request.reference.zip(self.sampler.comparison) else { return color };
        color.map(|value| u8::from(compare_floats(test, Scalar::Double, reference.to_bits(), value.to_bits())).into())
    }
}
