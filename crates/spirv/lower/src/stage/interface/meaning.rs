//! What a semantic or `vk::builtin` stands for at each point: a location, or one of SPIR-V's built-ins.

use hlslc_hl::{Scalar, TypeId};
use hlslc_source::{Code, Diagnostic, did_you_mean};
use hlslc_spec::pipeline::Interpolation;
use hlslc_spec::semantic::{Interpretation, SignaturePoint as Point, SystemValue};
use hlslc_spec::{Profile, vulkan};
use spirv::BuiltIn;

use super::flatten::Item;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A variable with a location.
    User,
    /// One whose location is the index of its semantic, unless it is given another.
    Target,
    /// A scalar or vector of this type. An input may take its first components.
    BuiltIn(BuiltIn, TypeId),
    /// The first elements of an array of this many scalars.
    BuiltInArray(BuiltIn, Scalar, u32),
    /// A part of the array that all clip distances, or all cull distances, share.
    Distances(BuiltIn),
    /// A pixel shader may declare the point size that it cannot read, so as to share a struct with the stage before.
    Absent,
}

const UINT3: TypeId = TypeId::vector(Scalar::Uint32, 3);
const FLOAT3: TypeId = TypeId::vector(Scalar::Float32, 3);
const FLOAT4: TypeId = TypeId::vector(Scalar::Float32, 4);

/// Where a layer or a viewport is chosen, or received by a pixel.
const RASTER_POINTS: &[Point] =
    &[Point::VertexOut, Point::DomainOut, Point::GeometryOut, Point::MeshPrimitiveOut, Point::PixelIn];
const RATE_POINTS: &[Point] = &[Point::VertexOut, Point::GeometryOut, Point::MeshPrimitiveOut];

/// The first row counts that has the value, and the point or no points. Without one, the value has a location.
#[rustfmt::skip]
const SYSTEM_VALUES: [(SystemValue, &[Point], Meaning); 34] = {
    use {BuiltIn as B, SystemValue::*};
    const fn uint(built_in: B) -> Meaning {
        Meaning::BuiltIn(built_in, TypeId::UINT)
    }
    [
        (Position,               &[Point::PixelIn], Meaning::BuiltIn(B::FragCoord, FLOAT4)),
        (Position,               &[],               Meaning::BuiltIn(B::Position, FLOAT4)),
        (Target,                 &[],               Meaning::Target),
        (VertexId,               &[],               uint(B::VertexIndex)),
        (InstanceId,             &[],               uint(B::InstanceIndex)),
        (StartVertexLocation,    &[],               uint(B::BaseVertex)),
        (StartInstanceLocation,  &[],               uint(B::BaseInstance)),
        (DispatchThreadId,       &[],               Meaning::BuiltIn(B::GlobalInvocationId, UINT3)),
        (GroupId,                &[],               Meaning::BuiltIn(B::WorkgroupId, UINT3)),
        (GroupThreadId,          &[],               Meaning::BuiltIn(B::LocalInvocationId, UINT3)),
        (GroupIndex,             &[],               uint(B::LocalInvocationIndex)),
        (RenderTargetArrayIndex, RASTER_POINTS,     uint(B::Layer)),
        (ViewportArrayIndex,     RASTER_POINTS,     uint(B::ViewportIndex)),
        (ClipDistance,           &[],               Meaning::Distances(B::ClipDistance)),
        (CullDistance,           &[],               Meaning::Distances(B::CullDistance)),
        (OutputControlPointId,   &[],               uint(B::InvocationId)),
        (GsInstanceId,           &[],               uint(B::InvocationId)),
        (DomainLocation,         &[],               Meaning::BuiltIn(B::TessCoord, FLOAT3)),
        (TessFactor,             &[],               Meaning::BuiltInArray(B::TessLevelOuter, Scalar::Float32, 4)),
        (InsideTessFactor,       &[],               Meaning::BuiltInArray(B::TessLevelInner, Scalar::Float32, 2)),
        (PrimitiveId,            &[],               uint(B::PrimitiveId)),
        (SampleIndex,            &[],               uint(B::SampleId)),
        (IsFrontFace,            &[Point::PixelIn], Meaning::BuiltIn(B::FrontFacing, TypeId::BOOL)),
        (Coverage,               &[],               Meaning::BuiltInArray(B::SampleMask, Scalar::Uint32, 1)),
        (InnerCoverage,          &[],               Meaning::BuiltIn(B::FullyCoveredEXT, TypeId::BOOL)),
        (Depth,                  &[],               Meaning::BuiltIn(B::FragDepth, TypeId::FLOAT)),
        (DepthLessEqual,         &[],               Meaning::BuiltIn(B::FragDepth, TypeId::FLOAT)),
        (DepthGreaterEqual,      &[],               Meaning::BuiltIn(B::FragDepth, TypeId::FLOAT)),
        (StencilRef,             &[],               uint(B::FragStencilRefEXT)),
        (ViewId,                 &[],               uint(B::ViewIndex)),
        (Barycentrics,           &[],               Meaning::BuiltIn(B::BaryCoordKHR, FLOAT3)),
        (ShadingRate,            &[Point::PixelIn], uint(B::ShadingRateKHR)),
        (ShadingRate,            RATE_POINTS,       uint(B::PrimitiveShadingRateKHR)),
        (CullPrimitive,          &[],               Meaning::BuiltIn(B::CullPrimitiveEXT, TypeId::BOOL)),
    ]
};

impl Item<'_> {
    /// What its semantic names, unless `vk::builtin` overrides that.
    pub fn system_value(&self) -> Option<SystemValue> {
        SystemValue::from_name(self.semantic.filter(|_| self.attributes.builtin.is_none())?.name)
    }

    pub fn meaning(&self, profile: Profile, name: &str) -> Result<Meaning, Diagnostic> {
        let (meaning, what) = match (self.attributes.builtin, self.semantic) {
            (Some(named), _) => (self.named_built_in(named)?, named.name()),
            (None, Some(semantic)) => (self.interpret(profile)?, semantic.name),
            (None, None) => {
                let message = format!("the {} '{name}' needs a semantic", self.direction());
                return Err(Diagnostic::error(Code::MissingSemantic, self.variable.span, message));
            }
        };
        match self.wanted_type(meaning) {
            Some(wanted) => {
                let span = self.semantic.map_or(self.variable.span, |semantic| semantic.span);
                Err(Diagnostic::error(Code::SignatureType, span, format!("{what} must be {wanted}")))
            }
            None => Ok(meaning),
        }
    }

    fn interpret(&self, profile: Profile) -> Result<Meaning, Diagnostic> {
        let interpret = |value: SystemValue| (value, value.interpretation(self.point, profile.model));
        let value = match self.system_value().map(interpret) {
            Some((_, Interpretation::Arbitrary)) => return Ok(Meaning::User),
            Some((_, Interpretation::NotAvailable) | (SystemValue::CullPrimitive, Interpretation::NotInSignature))
            | None => return Err(self.invalid_semantic(profile)),
            Some((value, _)) => value,
        };
        let row = SYSTEM_VALUES.iter().find(|row| row.0 == value && (row.1.is_empty() || row.1.contains(&self.point)));
        use Interpolation::*;
        Ok(match (row.map_or(Meaning::User, |row| row.2), self.interpolation) {
            (
                Meaning::BuiltIn(BuiltIn::BaryCoordKHR, ty),
                LinearNoperspective | LinearNoperspectiveCentroid | LinearNoperspectiveSample,
            ) => Meaning::BuiltIn(BuiltIn::BaryCoordNoPerspKHR, ty),
            (meaning, _) => meaning,
        })
    }

    fn invalid_semantic(&self, profile: Profile) -> Diagnostic {
        let semantic = self.semantic.expect("it was interpreted");
        let known = SystemValue::ALL.iter().copied().filter(|_| self.system_value().is_none());
        let (hint, direction) = (did_you_mean(semantic.name, known.map(SystemValue::name)), self.direction());
        let message =
            format!("invalid semantic '{}' for this {direction} of a {profile} shader{hint}", semantic.text());
        Diagnostic::error(Code::InvalidSemantic, semantic.span, message)
    }

    fn named_built_in(&self, named: vulkan::BuiltIn) -> Result<Meaning, Diagnostic> {
        use Point::*;
        use vulkan::BuiltIn as Named;
        Ok(match (named, self.point) {
            (Named::PointSize, PixelIn) => Meaning::Absent,
            (
                Named::PointSize,
                VertexOut | HullControlPointIn | HullControlPointOut | DomainControlPointIn | DomainOut
                | GeometryVertexIn | GeometryOut | MeshOut,
            ) => Meaning::BuiltIn(BuiltIn::PointSize, TypeId::FLOAT),
            (Named::HelperInvocation, PixelIn) => Meaning::BuiltIn(BuiltIn::HelperInvocation, TypeId::BOOL),
            (Named::BaseVertex, VertexIn) => Meaning::BuiltIn(BuiltIn::BaseVertex, TypeId::UINT),
            (Named::BaseInstance, VertexIn) => Meaning::BuiltIn(BuiltIn::BaseInstance, TypeId::UINT),
            (Named::DrawIndex, VertexIn | MeshIn | AmplificationIn) => {
                Meaning::BuiltIn(BuiltIn::DrawIndex, TypeId::UINT)
            }
            (Named::DeviceIndex, point) if point.is_input() && self.vertices.is_none() => {
                Meaning::BuiltIn(BuiltIn::DeviceIndex, TypeId::UINT)
            }
            (Named::ViewportMaskNv, MeshPrimitiveOut) => {
                Meaning::BuiltInArray(BuiltIn::ViewportMaskNV, Scalar::Int32, 1)
            }
            _ => {
                let (name, stage) = (named.name(), self.point.stage().name());
                let message = format!("the built-in {name} cannot be this {} of a {stage} shader", self.direction());
                return Err(Diagnostic::error(
                    Code::InvalidSemantic,
                    self.attributes.span.unwrap_or(self.variable.span),
                    message,
                ));
            }
        })
    }

    /// What its type should be instead, if it cannot have `meaning`. Other scalars are converted, as a rule.
    fn wanted_type(&self, meaning: Meaning) -> Option<String> {
        let (scalar, count) = (self.numeric.scalar, self.scalar_count());
        let is_vector = self.lengths.is_empty() && !matches!(self.numeric.shape, hlslc_hl::Shape::Matrix { .. });
        let (fits, wanted) = match meaning {
            Meaning::BuiltIn(BuiltIn::Position, _) => {
                (is_vector && count == 4 && scalar.is_float() && scalar.buffer_bytes() == 4, "four 32-bit floats")
            }
            Meaning::BuiltIn(BuiltIn::FullyCoveredEXT, _) => {
                (is_vector && count == 1 && scalar == Scalar::Uint32, "a uint")
            }
            Meaning::BuiltIn(_, ty) if self.attributes.builtin.is_some() => match ty {
                TypeId::BOOL => (is_vector && count == 1 && scalar == Scalar::Bool, "a bool"),
                TypeId::FLOAT => (is_vector && count == 1 && scalar.is_float(), "a float"),
                _ => (is_vector && count == 1 && matches!(scalar, Scalar::Int32 | Scalar::Uint32), "an int or a uint"),
            },
            Meaning::BuiltIn(_, FLOAT4) => (is_vector, "a scalar or a vector"),
            Meaning::BuiltIn(_, UINT3 | FLOAT3) => (is_vector && count <= 3, "a scalar, or a vector of two or three"),
            Meaning::BuiltIn(..) => (is_vector && count == 1, "a scalar"),
            Meaning::BuiltInArray(.., length) => return (count > length).then(|| format!("at most {length} scalars")),
            Meaning::Distances(_) => (scalar.is_float(), "made of floats"),
            Meaning::User | Meaning::Target | Meaning::Absent => return None,
        };
        (!fits).then(|| wanted.to_owned())
    }
}
