//! A resource as D3D12 describes its binding.

use hlslc_dxil::{ComponentType, Module, Resource, ResourceClass, ResourceKind, ResourceProperties, UNBOUNDED};

use crate::{Binding, BindingKind, Dimension, ReturnType};

const USER_PACKED: u32 = 1;
const COMPARISON_SAMPLER: u32 = 2;
const COMPONENTS_SHIFT: u32 = 2;
const NOT_MULTISAMPLED: u32 = u32::MAX;

pub(super) fn build(module: &Module, resource: &Resource) -> Binding {
    let Resource { binding, properties, .. } = resource;
    let is_cbuffer = properties.class == ResourceClass::CBuffer;
    let texel_length = || resource.element_type(&module.llvm).and_then(|texel| module.llvm.types.vector_len(texel));
    Binding {
        name: resource.name.clone(),
        kind: kind(properties),
        bind_point: binding.slot,
        bind_count: if binding.count == UNBOUNDED && !is_cbuffer { 0 } else { binding.count },
        space: binding.space,
        flags: match properties.kind {
            ResourceKind::CBuffer | ResourceKind::TBuffer => USER_PACKED,
            ResourceKind::Sampler if properties.comparison => COMPARISON_SAMPLER,
            kind if kind.is_typed() => {
                texel_length().map_or(0, |length| (length.wrapping_sub(1) & 3) << COMPONENTS_SHIFT)
            }
            _ => 0,
        },
        return_type: return_type(properties),
        dimension: dimension(properties.kind),
        num_samples: match properties.kind {
            ResourceKind::StructuredBuffer => properties.size,
            ResourceKind::CBuffer | ResourceKind::TBuffer | ResourceKind::Sampler | ResourceKind::RawBuffer => 0,
            kind if kind.is_multisampled() => properties.sample_count,
            _ => NOT_MULTISAMPLED,
        },
        id: resource.id,
    }
}

fn kind(properties: &ResourceProperties) -> BindingKind {
    match (properties.kind, properties.class == ResourceClass::Uav) {
        (ResourceKind::CBuffer, _) => BindingKind::CBuffer,
        (ResourceKind::TBuffer, _) => BindingKind::TBuffer,
        (ResourceKind::Sampler, _) => BindingKind::Sampler,
        (ResourceKind::AccelerationStructure, _) => BindingKind::AccelerationStructure,
        (kind, _) if kind.is_feedback() => BindingKind::FeedbackTexture,
        (ResourceKind::RawBuffer, false) => BindingKind::ByteAddress,
        (ResourceKind::RawBuffer, true) => BindingKind::RwByteAddress,
        (ResourceKind::StructuredBuffer, false) => BindingKind::Structured,
        (ResourceKind::StructuredBuffer, true) if properties.has_counter => BindingKind::RwStructuredWithCounter,
        (ResourceKind::StructuredBuffer, true) => BindingKind::RwStructured,
        (_, false) => BindingKind::Texture,
        (_, true) => BindingKind::RwTyped,
    }
}

fn return_type(properties: &ResourceProperties) -> ReturnType {
    use ComponentType::*;
    match (properties.kind, properties.recorded_component()) {
        (ResourceKind::CBuffer | ResourceKind::TBuffer | ResourceKind::Sampler, _) => ReturnType::None,
        (_, F64) => ReturnType::Double,
        (_, UNormF16 | UNormF32 | UNormF64) => ReturnType::UNorm,
        (_, SNormF16 | SNormF32 | SNormF64) => ReturnType::SNorm,
        (_, I16 | I32 | I64) => ReturnType::Int,
        (_, U16 | U32 | U64 | PackedS8x32 | PackedU8x32) => ReturnType::Uint,
        (_, F16 | F32) => ReturnType::Float,
        (_, Invalid | I1) => ReturnType::Mixed,
    }
}

fn dimension(kind: ResourceKind) -> Dimension {
    use ResourceKind::*;
    match kind {
        TypedBuffer | RawBuffer | StructuredBuffer => Dimension::Buffer,
        Texture1D => Dimension::Texture1D,
        Texture1DArray => Dimension::Texture1DArray,
        Texture2D | FeedbackTexture2D => Dimension::Texture2D,
        Texture2DArray | FeedbackTexture2DArray => Dimension::Texture2DArray,
        Texture2DMS => Dimension::Texture2DMs,
        Texture2DMSArray => Dimension::Texture2DMsArray,
        Texture3D => Dimension::Texture3D,
        TextureCube => Dimension::TextureCube,
        TextureCubeArray => Dimension::TextureCubeArray,
        CBuffer | TBuffer | Sampler | AccelerationStructure => Dimension::Unknown,
    }
}
