//! The notation for the types that an intrinsic takes and returns.
//!
//! A [`Pattern`] is an element and a shape. Within one [`Signature`], every [`Element::Shared`] stands for the common
//! scalar type of the arguments that match it, and every [`Length::Variable`] and [`Layout::Shared`] for the smallest
//! size among its arguments. A scalar argument fits any layout.

use std::ops::RangeInclusive;

use crate::object::{ObjectKind, ResourceKind};

/// A set of scalar types. An argument outside the set is converted to the set's first member, unless the set
/// [is strict](Self::is_strict).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalars {
    Bool,
    Int,
    Uint,
    Int16,
    Uint16,
    Uint64,
    Half,
    Float,
    Double,
    Int8Packed,
    Uint8Packed,
    /// `float` and the narrower floats.
    ShortFloats,
    Floats,
    /// `int` and the other integers of exact width.
    Integers,
    Integers32,
    Integers64,
    Integers16Or32,
    /// `float`, and all other numbers but `bool`.
    Numbers,
    All,
    OnlyFloat,
    OnlyDouble,
    OnlyUnsigned,
    OnlyIntegers32,
    OnlyIntegers64,
    OnlySigned16Or32,
    Only16Bits,
    Only32Bits,
}

impl Scalars {
    pub const fn is_strict(self) -> bool {
        self as u8 >= Scalars::OnlyFloat as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Void,
    /// One type for all the patterns of a signature that are shared.
    Shared(Scalars),
    /// Chosen by this argument alone.
    Own(Scalars),
    /// The element type of the method's object, whole.
    Contents,
    /// The scalar type of the object's texels.
    TexelScalar,
    /// The method's template argument; without one, the argument's own type, or `uint` for a result.
    TemplateArgument,
    Object(ObjectKind),
    /// Either kind of sampler, but one kind within a signature.
    AnySampler,
    AnyUav,
    /// Any object that holds records of a work graph.
    AnyRecords,
    /// An object of this kind, with the records of the method's object.
    Records(ObjectKind),
    /// The texture that a feedback texture is paired with.
    PairedTexture,
    RayDesc,
    AnyStruct,
    AnyRayQuery,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Fixed(u8),
    /// One of [`Length::VARIABLES`].
    Variable(u8),
    /// The object's coordinates and this many more.
    Coordinates(u8),
    /// The object's coordinates within one array slice.
    Dimensions,
}

impl Length {
    pub const VARIABLES: usize = 3;

    /// What it is on a resource of kind `object`. `None` for a variable.
    pub fn on(self, object: Option<ResourceKind>) -> Option<u8> {
        match self {
            Length::Fixed(length) => Some(length),
            Length::Variable(_) => None,
            Length::Coordinates(extra) => Some(object?.coordinate_count() + extra),
            Length::Dimensions => Some(object?.dimension_count()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Scalar,
    Vector(Length),
    Matrix(Length, Length),
    /// A scalar, vector or matrix; the same for all the patterns of a signature that are shared.
    Shared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    In,
    Out,
    /// The argument is the place itself.
    Reference,
}

/// How many parameters a pattern stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Once,
    /// None on a cube texture.
    IfOffsets,
    /// One for each size of the texture.
    PerSize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub element: Element,
    pub layout: Layout,
    pub passing: Passing,
    pub repeat: Repeat,
}

impl Pattern {
    /// Whether it is the texel offset that only some textures take.
    pub(super) fn is_offset(&self) -> bool {
        matches!(self.repeat, Repeat::IfOffsets)
    }

    pub(super) const fn of(element: Element) -> Self {
        Pattern { element, layout: Layout::Scalar, passing: Passing::In, repeat: Repeat::Once }
    }

    pub(super) const fn any_layout(self) -> Self {
        Pattern { layout: Layout::Shared, ..self }
    }

    pub(super) const fn vector(self, length: Length) -> Self {
        Pattern { layout: Layout::Vector(length), ..self }
    }

    pub(super) const fn times(self, length: u8) -> Self {
        self.vector(Length::Fixed(length))
    }

    pub(super) const fn matrix(self, rows: Length, columns: Length) -> Self {
        Pattern { layout: Layout::Matrix(rows, columns), ..self }
    }

    pub(super) const fn out(self) -> Self {
        Pattern { passing: Passing::Out, ..self }
    }

    pub(super) const fn reference(self) -> Self {
        Pattern { passing: Passing::Reference, ..self }
    }

    pub(super) const fn repeated(self, repeat: Repeat) -> Self {
        Pattern { repeat, ..self }
    }

    fn count(self, object: Option<ResourceKind>) -> usize {
        match (self.repeat, object) {
            (Repeat::IfOffsets, Some(kind)) => usize::from(kind.offset_count() > 0),
            (Repeat::PerSize, Some(kind)) => kind.size_count().into(),
            _ => 1,
        }
    }
}

/// What a signature belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    /// A free function.
    None,
    /// Read-only textures with mip levels.
    Sampled,
    /// Those that are not cubes.
    Mipped,
    /// Those that are not 3D.
    Compared,
    /// Those that are 2D or cubes.
    Gathered,
    /// Those that are 2D.
    GatheredWithOffsets,
    Multisampled,
    ReadOnlyMultisampled,
    WritableMultisampled,
    /// Textures that are not multisampled.
    SingleSampled,
    /// Writable textures that are not multisampled, and `Buffer`.
    ReadByCoordinates,
    /// Writable typed buffers, and structured buffers that can be indexed.
    ReadByIndex,
    /// Typed and raw buffers.
    Unstructured,
    Raw,
    WritableRaw,
    Structured,
    Counted,
    /// Streams and append buffers.
    Appendable,
    Consumable,
    Stream,
    Feedback,
    Query,
    Hit,
    /// Objects of these kinds.
    OneOf(&'static [ObjectKind]),
}

impl Receiver {
    pub fn accepts(self, object: Option<ObjectKind>) -> bool {
        use ObjectKind as Object;
        use ResourceKind::{RawBuffer, StructuredBuffer, Texture3D, TypedBuffer};
        let Some(object) = object else { return self == Receiver::None };
        let Some(kind) = object.resource_kind().filter(|_| !object.is_subpass_input()) else {
            return match self {
                Receiver::Appendable | Receiver::Stream => object.is_stream(),
                Receiver::Query => object == Object::RayQuery,
                Receiver::Hit => object == Object::HitObject,
                Receiver::OneOf(kinds) => kinds.contains(&object),
                _ => false,
            };
        };
        let is_counted = kind == StructuredBuffer && object.is_uav() && object.is_indexable();
        match self {
            Receiver::None | Receiver::Stream | Receiver::Query | Receiver::Hit | Receiver::OneOf(_) => false,
            Receiver::Sampled => object.has_mips(),
            Receiver::Mipped => object.has_mips() && !kind.is_cube(),
            Receiver::Compared => object.has_mips() && kind != Texture3D,
            Receiver::Gathered => object.has_mips() && (kind.is_cube() || kind.dimension_count() == 2),
            Receiver::GatheredWithOffsets => object.has_mips() && kind.dimension_count() == 2,
            Receiver::Multisampled => kind.is_multisampled(),
            Receiver::ReadOnlyMultisampled => kind.is_multisampled() && !object.is_uav(),
            Receiver::WritableMultisampled => kind.is_multisampled() && object.is_uav(),
            Receiver::SingleSampled => kind.is_texture() && !kind.is_multisampled(),
            Receiver::ReadByCoordinates => {
                object == Object::Buffer || (object.is_uav() && kind.is_texture() && !kind.is_multisampled())
            }
            Receiver::ReadByIndex => {
                is_counted || object == Object::StructuredBuffer || (object.is_uav() && kind == TypedBuffer)
            }
            Receiver::Unstructured => matches!(kind, TypedBuffer | RawBuffer),
            Receiver::Raw => kind == RawBuffer,
            Receiver::WritableRaw => kind == RawBuffer && object.is_uav(),
            Receiver::Structured => kind == StructuredBuffer,
            Receiver::Counted => is_counted,
            Receiver::Appendable => object == Object::AppendStructuredBuffer,
            Receiver::Consumable => object == Object::ConsumeStructuredBuffer,
            Receiver::Feedback => kind.is_feedback(),
        }
    }
}

/// A family of overloads. A call takes the first signature of its intrinsic that fits.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub receiver: Receiver,
    pub result: Pattern,
    required: &'static [Pattern],
    optional: &'static [Pattern],
}

impl Signature {
    pub(super) const fn new(receiver: Receiver, result: Pattern, required: &'static [Pattern]) -> Self {
        Signature { receiver, result, required, optional: &[] }
    }

    /// Adds parameters, of which a call gives any number from the left.
    pub(super) const fn then(self, optional: &'static [Pattern]) -> Self {
        Signature { optional, ..self }
    }

    /// How many arguments a call on a resource of kind `object` may have.
    pub fn argument_counts(&self, object: Option<ResourceKind>) -> RangeInclusive<usize> {
        let total = |patterns: &[Pattern]| patterns.iter().map(|pattern| pattern.count(object)).sum::<usize>();
        let required = total(self.required);
        required..=required + total(self.optional)
    }

    /// The parameters of a call with `count` arguments on a resource of kind `object`, if it may have that many.
    pub fn parameters(
        &self,
        object: Option<ResourceKind>,
        count: usize,
    ) -> Option<impl Iterator<Item = Pattern> + Clone> {
        let fits = self.argument_counts(object).contains(&count);
        let all = self.required.iter().chain(self.optional);
        fits.then(|| all.flat_map(move |&pattern| std::iter::repeat_n(pattern, pattern.count(object))).take(count))
    }
}
