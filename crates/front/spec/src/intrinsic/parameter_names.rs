//! What the parameters of intrinsics are called. Only editors show these names.

use super::Intrinsic;
use super::pattern::{Passing, Pattern, Receiver};
use crate::object::ResourceKind;

/// How an intrinsic's name starts, and its lists of parameters, with `|` between them. The first row that fits counts,
/// and in it the first list that is long enough. A name that ends in `$` must match whole.
///
/// A list for a method that may take offsets names one `offset`, which stands for any number of them.
#[rustfmt::skip]
const NAMES: &[(&str, &str)] = &[
    ("atan2$", "y x"), ("clamp$", "x min max"), ("lerp$", "x y s"), ("smoothstep$", "min max x"), ("step$", "edge x"),
    ("pow$", "base exponent"), ("ldexp$", "x exponent"), ("frexp$", "x exponent"), ("modf$", "x integer"),
    ("sincos$", "x sine cosine"), ("mad$", "a b addend"), ("fma$", "a b addend"), ("select$", "condition ifTrue ifFalse"),
    ("reflect$", "incident normal"), ("refract$", "incident normal eta"), ("faceforward$", "n incident geometricNormal"),
    ("lit$", "nDotL nDotH exponent"), ("asdouble$", "lowBits highBits"), ("asuint$", "x|x lowBits highBits"),
    ("msad4$", "reference source accumulator"), ("dot2add", "a b accumulator"), ("dot4add", "a b accumulator"),
    ("EvaluateAttributeAtSample", "attribute sampleIndex"), ("EvaluateAttribute", "attribute offset"),
    ("GetAttributeAtVertex", "attribute vertex"), ("GetRenderTargetSamplePosition", "sampleIndex"),
    ("CheckAccessFullyMapped", "status"), ("NonUniformResourceIndex", "index"),
    ("SetMeshOutputCounts", "vertexCount primitiveCount"), ("DispatchMesh", "groupsX groupsY groupsZ payload"),
    ("InterlockedCompare", "destination compareValue value originalValue"),
    ("Interlocked", "destination value originalValue"),
    ("WaveReadLaneAt", "value lane"), ("QuadReadLaneAt", "value lane"), ("Wave", "value mask"), ("Quad", "value"),
    ("ProcessIsoline", "rawDetail rawDensity roundedDetail roundedDensity"),
    ("Process", "rawEdges insideScale roundedEdges roundedInside unroundedInside"),
    ("CallShader", "shaderIndex parameter"), ("ReportHit", "t hitKind attributes"),
    ("TraceRayInline", "scene rayFlags instanceMask ray"),
    ("TraceRay", "scene rayFlags instanceMask hitGroupOffset geometryStride missShaderIndex ray payload"),
    ("Barrier", "memory semanticFlags"), ("MaybeReorderThread", "hit|hint hintBits|hit hint hintBits"),
    ("MakeMiss", "rayFlags missShaderIndex ray"), ("FromRayQuery", "query hitKind attributes"), ("Invoke", "hit payload"),
    ("SubpassLoad", "sampleIndex"), ("GetSamplePosition", "sampleIndex"),
    ("SampleBias", "sampler location bias offset clamp status"),
    ("SampleLevel", "sampler location lod offset status"),
    ("SampleGrad", "sampler location ddx ddy offset clamp status"),
    ("SampleCmpLevelZero", "sampler location compareValue offset status"),
    ("SampleCmpBias", "sampler location compareValue bias offset clamp status"),
    ("SampleCmpLevel", "sampler location compareValue lod offset status"),
    ("SampleCmpGrad", "sampler location compareValue ddx ddy offset clamp status"),
    ("SampleCmp", "sampler location compareValue offset clamp status"),
    ("Sample", "sampler location offset clamp status"),
    ("GatherCmp", "sampler location compareValue offset status"), ("Gather", "sampler location offset status"),
    ("CalculateLevelOfDetail", "sampler location"),
    ("WriteSamplerFeedbackBias", "texture sampler location bias clamp"),
    ("WriteSamplerFeedbackLevel", "texture sampler location lod"),
    ("WriteSamplerFeedbackGrad", "texture sampler location ddx ddy clamp"),
    ("WriteSamplerFeedback", "texture sampler location clamp"),
    ("LoadLocalRootTableConstant", "byteOffset"), ("Load", "location offset status"), ("Store", "byteOffset value"),
    ("Append", "value"), ("GetAttributes", "attributes"), ("SetShaderTableIndex", "index"),
    ("GetGroupNodeOutputRecords", "count"), ("GetThreadNodeOutputRecords", "count"),
    ("GroupIncrementOutputCount", "count"), ("ThreadIncrementOutputCount", "count"),
    ("CommitProceduralPrimitiveHit", "t"),
    ("", "x y z"),
];

impl Intrinsic {
    /// The name of each of `parameters`, which a signature for `receiver` has on a resource of kind `object`.
    pub fn parameter_names(
        self,
        receiver: Receiver,
        object: Option<ResourceKind>,
        parameters: &[Pattern],
    ) -> Vec<String> {
        let name = self.name();
        if name == "GetDimensions" {
            return dimension_names(receiver, object, parameters).into_iter().map(str::to_owned).collect();
        }
        let fits = |start: &str| start.strip_suffix('$').map_or(name.starts_with(start), |whole| whole == name);
        let lists = match receiver {
            Receiver::ReadOnlyMultisampled | Receiver::WritableMultisampled => "location sampleIndex offset status",
            Receiver::Raw => "byteOffset status",
            _ => NAMES.iter().find(|row| fits(row.0)).map_or("", |row| row.1),
        };
        let list = lists.split('|').find(|list| list.split(' ').count() >= parameters.len()).unwrap_or(lists);
        let offsets = if self.is_method() { parameters.iter().filter(|it| it.is_offset()).count() } else { 1 };
        let names = list.split(' ').flat_map(|name| match (name, offsets) {
            ("offset", 0 | 2..) => (1..=offsets).map(|number| format!("offset{number}")).collect(),
            ("destination", _) if self.is_method() => vec!["byteOffset".to_owned()],
            _ => vec![name.to_owned()],
        });
        names.take(parameters.len()).collect()
    }
}

fn dimension_names(receiver: Receiver, object: Option<ResourceKind>, parameters: &[Pattern]) -> Vec<&'static str> {
    let dimensions = object.map_or(1, |kind| if kind.is_cube() { 2 } else { kind.dimension_count() });
    let mut sizes = ["width", "height", "depth"][..dimensions.into()].to_vec();
    sizes.extend(object.is_some_and(ResourceKind::is_array).then_some("elements"));
    let takes_level = parameters.first().is_some_and(|it| it.passing == Passing::In);
    match receiver {
        Receiver::Structured => vec!["elements", "stride"],
        Receiver::Unstructured => vec!["size"],
        Receiver::Multisampled => [sizes, vec!["samples"]].concat(),
        _ if takes_level => [vec!["mipLevel"], sizes, vec!["levels"]].concat(),
        _ => sizes,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::object::ObjectKind;

    #[test]
    fn every_parameter_has_a_name_and_a_status_is_last() {
        let objects = Vec::from_iter(ObjectKind::names().map(ObjectKind::from_name).chain([None]));
        for &intrinsic in Intrinsic::NAMED {
            for signature in intrinsic.signatures() {
                for object in objects.iter().filter(|&&object| signature.receiver.accepts(object)) {
                    let kind = object.and_then(ObjectKind::resource_kind);
                    let all =
                        Vec::from_iter((0..16).rev().find_map(|count| signature.parameters(kind, count)).unwrap());
                    let names = intrinsic.parameter_names(signature.receiver, kind, &all);
                    assert_eq!(names.len(), all.len(), "{intrinsic:?} of {object:?}");
                    let is_misplaced = |(name, it): (&String, &Pattern)| name == "status" && it.passing == Passing::In;
                    assert!(!intrinsic.is_method() || !names.iter().zip(&all).any(is_misplaced), "{intrinsic:?}");
                }
            }
        }
    }
}
