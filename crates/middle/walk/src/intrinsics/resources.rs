//! What the arguments of the methods of textures and buffers mean, for any target.

use hlslc_hl::{ScalarClass, Shape};
use hlslc_llvm::Value;
use hlslc_source::Code;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::{AtomicOp, Recipe};
use smallvec::smallvec;

use super::Call;
use crate::place::{Element, Place, Step, pick};
use crate::{Leaves, Target, Walk};

/// Which level of detail is sampled.
#[derive(Clone, Copy)]
pub enum Detail<'c> {
    Implicit,
    Bias(Value),
    Level(Value),
    LevelZero,
    Gradients(&'c [Value], &'c [Value]),
}

/// The arguments of a method that takes a sampler.
#[derive(Clone, Copy)]
pub struct Sampling<'c> {
    /// For feedback, the texture that is written comes first.
    pub textures: &'c [Leaves],
    pub sampler: Value,
    pub location: &'c [Value],
    pub comparison: Option<Value>,
    pub detail: Detail<'c>,
    /// None, one, or for a gather four.
    pub offsets: &'c [Leaves],
    pub clamp: Option<Value>,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub fn sampling<'c>(&self, call: &'c Call) -> Sampling<'c> {
        use Intrinsic::*;
        let (intrinsic, recipe) = (call.intrinsic, call.intrinsic.recipe());
        let (textures, mut rest) = call.inputs.split_at(if recipe == Recipe::Feedback { 2 } else { 1 });
        let mut next = || &rest.split_off_first().expect("the signature has it")[..];
        let (sampler, location) = (next()[0], next());
        let compares =
            matches!(intrinsic, SampleCmp | SampleCmpLevelZero | SampleCmpBias | SampleCmpGrad | SampleCmpLevel)
                || matches!(intrinsic, GatherCmp | GatherCmpRed | GatherCmpGreen | GatherCmpBlue | GatherCmpAlpha);
        let comparison = compares.then(|| next()[0]);
        let detail = match intrinsic {
            SampleBias | SampleCmpBias | WriteSamplerFeedbackBias => Detail::Bias(next()[0]),
            SampleLevel | SampleCmpLevel | WriteSamplerFeedbackLevel => Detail::Level(next()[0]),
            SampleGrad | SampleCmpGrad | WriteSamplerFeedbackGrad => Detail::Gradients(next(), next()),
            SampleCmpLevelZero => Detail::LevelZero,
            _ => Detail::Implicit,
        };
        let (offsets, clamp) = rest.split_at(match recipe {
            Recipe::Gather(_) => rest.len(),
            _ if self.receiver(call).2.offset_count() == 0 => 0,
            _ => rest.len().min(1),
        });
        Sampling { textures, sampler, location, comparison, detail, offsets, clamp: clamp.first().map(|it| it[0]) }
    }

    /// The texel that a `Load` reads, and its offset.
    pub fn loaded_texel<'c>(&self, call: &'c Call) -> (Element, &'c [Value]) {
        let kind = self.receiver(call).2;
        let (coordinate, level) = call.inputs[1].split_at(kind.coordinate_count().into());
        let mut rest = call.inputs[2..].iter();
        let level = if kind.is_multisampled() { rest.next().map(|sample| sample[0]) } else { level.first().copied() };
        (Element { level, ..self.element_at(call, coordinate) }, rest.next().map_or(&[], |offset| offset))
    }

    /// The components of `texel` that `place` selects.
    pub fn texel_part(&mut self, place: &Place, mut texel: Leaves) -> Leaves {
        if let [Step::Index(index)] = place.path[..] {
            texel = smallvec![self.choose(index, &texel)];
        }
        place.swizzle.map(|swizzle| pick(&texel, swizzle)).unwrap_or(texel)
    }

    /// What a texel holds once `place` is set to `leaves`. Only if that leaves components alone is it `read`.
    pub fn updated_texel(&mut self, place: &Place, leaves: &[Value], read: impl FnOnce(&mut Self) -> Leaves) -> Leaves {
        let is_whole = leaves.len() == self.types.leaf_count(place.root_ty) as usize;
        let mut texel = if is_whole { Leaves::from_slice(leaves) } else { read(self) };
        if let [Step::Index(index)] = place.path[..] {
            for (position, component) in (0..).zip(&mut texel) {
                let is_written = self.builder.equals(index, position);
                *component = self.builder.select(is_written, leaves[0], *component);
            }
        } else if let Some(swizzle) = place.swizzle {
            for (&position, &leaf) in swizzle.components().iter().zip(leaves) {
                texel[usize::from(position)] = leaf;
            }
        }
        texel
    }

    /// The element at `index` of the structured buffer whose method is called.
    pub fn structured_element(&mut self, call: &Call, index: Value) -> Place {
        let element = self.element_at(call, &[index]);
        self.whole_element(&element, element.object.element, element.object.storing.orientation)
    }

    /// The operation of an atomic, or `None` if it compares and exchanges, with its values.
    pub fn atomic_operands(&self, call: &Call) -> (Option<AtomicOp>, Leaves) {
        let op = if let Recipe::Atomic(op) = call.intrinsic.recipe() { Some(op) } else { None };
        let op = op.map(|op| if self.class_of(call) == ScalarClass::Unsigned { op.unsigned() } else { op });
        (op, call.joined(call.intrinsic.deciding_argument()))
    }

    /// Whether `texel` can be the target of an atomic. If not, that is reported.
    pub fn allows_atomics(&mut self, texel: &Element) -> bool {
        let is_scalar = matches!(self.numeric(texel.object.element).shape, Shape::Scalar | Shape::Vector(1));
        if !is_scalar {
            self.error(
                Code::InvalidAtomic,
                "a typed resource used in atomic operations must have a scalar element type",
            );
        }
        is_scalar
    }
}
