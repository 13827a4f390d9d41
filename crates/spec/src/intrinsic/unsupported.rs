//! Names that DXC knows and that have no row in the table.

/// Why a built-in name cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsupported {
    /// It needs a shader model after 6.6.
    LaterModel,
    /// It works only in the ray-tracing shaders of a library.
    RayTracing,
    /// It is left from older shader models, and DXIL cannot express it.
    Legacy,
}

/// Why the function or method `name` cannot be called, if it is built in.
pub fn unsupported(name: &str) -> Option<Unsupported> {
    match name {
        "Barrier"
        | "GatherRaw"
        | "GetRemainingRecursionLevels"
        | "SampleCmpBias"
        | "SampleCmpGrad"
        | "SampleCmpLevel" => Some(Unsupported::LaterModel),
        "AcceptHitAndEndSearch"
        | "CallShader"
        | "DispatchRaysDimensions"
        | "DispatchRaysIndex"
        | "GeometryIndex"
        | "HitKind"
        | "IgnoreHit"
        | "InstanceID"
        | "InstanceIndex"
        | "ObjectRayDirection"
        | "ObjectRayOrigin"
        | "ObjectToWorld"
        | "ObjectToWorld3x4"
        | "ObjectToWorld4x3"
        | "PrimitiveIndex"
        | "RayFlags"
        | "RayTCurrent"
        | "RayTMin"
        | "ReportHit"
        | "TraceRay"
        | "WorldRayDirection"
        | "WorldRayOrigin"
        | "WorldToObject"
        | "WorldToObject3x4"
        | "WorldToObject4x3" => Some(Unsupported::RayTracing),
        "abort" | "printf" | "source_mark" => Some(Unsupported::Legacy),
        _ => {
            let variant = ["tex1D", "tex2D", "tex3D", "texCUBE"].iter().find_map(|family| name.strip_prefix(family))?;
            matches!(variant, "" | "bias" | "grad" | "lod" | "proj").then_some(Unsupported::Legacy)
        }
    }
}
