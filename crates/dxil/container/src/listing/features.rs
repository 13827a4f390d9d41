//! The note on optional features.

/// By bit of the `SFI0` part.
const NAMES: [&str; 33] = [
    "Double-precision floating point",
    "Raw and Structured buffers",
    "UAVs at every shader stage",
    "64 UAV slots",
    "Minimum-precision data types",
    "Double-precision extensions for 11.1",
    "Shader extensions for 11.1",
    "Comparison filtering for feature level 9",
    "Tiled resources",
    "PS Output Stencil Ref",
    "PS Inner Coverage",
    "Typed UAV Load Additional Formats",
    "Raster Ordered UAVs",
    "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer",
    "Wave level operations",
    "64-Bit integer",
    "View Instancing",
    "Barycentrics",
    "Use native low precision",
    "Shading Rate",
    "Raytracing tier 1.1 features",
    "Sampler feedback",
    "64-bit Atomics on Typed Resources",
    "64-bit Atomics on Group Shared",
    "Derivatives in mesh and amplification shaders",
    "Resource descriptor heap indexing",
    "Sampler descriptor heap indexing",
    "Reserved",
    "64-bit Atomics on Heap Resources",
    "Advanced Texture Ops",
    "Writeable MSAA Textures",
    "SampleCmp with gradient or bias",
    "Extended command info",
];

/// The name of each optional feature in a mask of them.
pub fn feature_names(features: u64) -> impl Iterator<Item = &'static str> {
    (0..).zip(NAMES).filter(move |(bit, _)| features >> bit & 1 != 0).map(|(_, name)| name)
}

pub(super) fn print(features: u64, out: &mut String) {
    if features != 0 {
        comment!(out);
        comment!(out, "Note: shader requires additional functionality:");
        feature_names(features).for_each(|name| comment!(out, "      {name}"));
        comment!(out);
    }
}
