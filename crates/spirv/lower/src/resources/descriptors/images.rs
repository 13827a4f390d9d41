//! The types of textures, typed buffers and subpass inputs.

use hlslc_hl::vulkan::Attributes;
use hlslc_hl::{Numeric, Object, Scalar, ScalarClass};
use hlslc_spec::object::ResourceKind;
use hlslc_spec::vulkan::{self, Environment, VulkanOptions};
use hlslc_spirv_module::{Id, Image, Module};
use spirv::{Dim, ImageFormat};

use crate::types::stored_scalar_type;

const UNKNOWN_DEPTH: u32 = 2;

/// The scalar in which an image is read and written. Vulkan has none of 16 bits.
pub fn channel_of(texel: Scalar, options: &VulkanOptions) -> Scalar {
    match texel {
        Scalar::Bool => Scalar::Uint32,
        _ if options.environment == Environment::Universal1_5 => texel,
        Scalar::Float16 => Scalar::Float32,
        Scalar::Int16 => Scalar::Int32,
        Scalar::Uint16 => Scalar::Uint32,
        _ => texel,
    }
}

pub fn image_type(
    spirv: &mut Module,
    object: Object,
    texel: Numeric,
    attributes: Option<&Attributes>,
    options: &VulkanOptions,
) -> Id {
    let kind = object.kind.resource_kind().expect("an image is a resource");
    let dim = match kind.dimension_count() {
        _ if object.kind.is_subpass_input() => Dim::DimSubpassData,
        _ if kind == ResourceKind::TypedBuffer => Dim::DimBuffer,
        _ if kind.is_cube() => Dim::DimCube,
        1 => Dim::Dim1D,
        2 => Dim::Dim2D,
        _ => Dim::Dim3D,
    };
    let is_inferred = (object.kind.is_uav() || dim == Dim::DimBuffer) && !options.unknown_image_format;
    let is_narrow = object.is_widened || texel.scalar == Scalar::Half;
    let written = attributes.and_then(|it| it.image_format).and_then(|format| ImageFormat::from_u32(format.0));
    let image = Image {
        component: stored_scalar_type(spirv, channel_of(texel.scalar, options)),
        dim,
        depth: UNKNOWN_DEPTH,
        is_arrayed: kind.is_array(),
        is_multisampled: kind.is_multisampled(),
        is_storage: object.kind.is_uav() || dim == Dim::DimSubpassData,
        format: written.unwrap_or(if is_inferred { inferred_format(texel, is_narrow) } else { ImageFormat::Unknown }),
    };
    spirv.image(image)
}

fn inferred_format(Numeric { scalar, shape }: Numeric, is_narrow: bool) -> ImageFormat {
    use ImageFormat::*;
    let [one, two, four] = match scalar {
        Scalar::Float32 | Scalar::Half if is_narrow => [R16f, Rg16f, Rgba16f],
        Scalar::Int32 if is_narrow => [R16i, Rg16i, Rgba16i],
        Scalar::Uint32 if is_narrow => [R16ui, Rg16ui, Rgba16ui],
        Scalar::Float32 => [R32f, Rg32f, Rgba32f],
        Scalar::Int32 => [R32i, Rg32i, Rgba32i],
        Scalar::Uint32 => [R32ui, Rg32ui, Rgba32ui],
        Scalar::Int64 => [R64i, Unknown, Unknown],
        Scalar::Uint64 => [R64ui, Unknown, Unknown],
        _ => [Unknown; 3],
    };
    [one, two, Unknown, four][shape.count() as usize - 1]
}

/// Whether an image of this format can be read as `scalar`.
pub fn suits(format: vulkan::ImageFormat, scalar: Scalar) -> bool {
    let name = format.name();
    let class = match name {
        "unknown" => return true,
        _ if name.ends_with("ui") => ScalarClass::Unsigned,
        _ if name.ends_with('i') => ScalarClass::Signed,
        _ => ScalarClass::Float,
    };
    let own = if scalar == Scalar::Bool { ScalarClass::Unsigned } else { scalar.class() };
    own == class && name.starts_with("r64") == (scalar.bits() == u64::BITS)
}
