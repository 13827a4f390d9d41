//! The named values of the root signature language. Letter case never matters.

pub(crate) type Keywords = &'static [(&'static str, u32)];

pub(crate) const DESCRIPTORS_VOLATILE: u32 = 0x1;

pub(crate) const DATA_STATIC: u32 = 0x8;

pub(crate) const ROOT_FLAGS: Keywords = &[
    ("ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", 0x1),
    ("DENY_VERTEX_SHADER_ROOT_ACCESS", 0x2),
    ("DENY_HULL_SHADER_ROOT_ACCESS", 0x4),
    ("DENY_DOMAIN_SHADER_ROOT_ACCESS", 0x8),
    ("DENY_GEOMETRY_SHADER_ROOT_ACCESS", 0x10),
    ("DENY_PIXEL_SHADER_ROOT_ACCESS", 0x20),
    ("ALLOW_STREAM_OUTPUT", 0x40),
    ("LOCAL_ROOT_SIGNATURE", super::RootSignature::LOCAL),
    ("DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", 0x100),
    ("DENY_MESH_SHADER_ROOT_ACCESS", 0x200),
    ("CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", 0x400),
    ("SAMPLER_HEAP_DIRECTLY_INDEXED", 0x800),
];

pub(crate) const RANGE_FLAGS: Keywords = &[
    ("DESCRIPTORS_VOLATILE", DESCRIPTORS_VOLATILE),
    ("DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", 0x10000),
    ("DATA_VOLATILE", 0x2),
    ("DATA_STATIC_WHILE_SET_AT_EXECUTE", 0x4),
    ("DATA_STATIC", DATA_STATIC),
];

/// The flags of a root descriptor, which are the `DATA_` flags of a range.
pub(crate) const DATA_FLAGS: Keywords = RANGE_FLAGS.split_at(2).1;

pub(crate) const VISIBILITIES: Keywords = &[
    ("SHADER_VISIBILITY_ALL", 0),
    ("SHADER_VISIBILITY_VERTEX", 1),
    ("SHADER_VISIBILITY_HULL", 2),
    ("SHADER_VISIBILITY_DOMAIN", 3),
    ("SHADER_VISIBILITY_GEOMETRY", 4),
    ("SHADER_VISIBILITY_PIXEL", 5),
    ("SHADER_VISIBILITY_AMPLIFICATION", 6),
    ("SHADER_VISIBILITY_MESH", 7),
];

pub(crate) const ANISOTROPIC: u32 = 0x55;

/// A filter's name is one of these prefixes and one of [`FILTERS`]; its value is the sum.
pub(crate) const FILTER_REDUCTIONS: Keywords =
    &[("FILTER_", 0), ("FILTER_COMPARISON_", 0x80), ("FILTER_MINIMUM_", 0x100), ("FILTER_MAXIMUM_", 0x180)];

pub(crate) const FILTERS: Keywords = &[
    ("MIN_MAG_MIP_POINT", 0x0),
    ("MIN_MAG_POINT_MIP_LINEAR", 0x1),
    ("MIN_POINT_MAG_LINEAR_MIP_POINT", 0x4),
    ("MIN_POINT_MAG_MIP_LINEAR", 0x5),
    ("MIN_LINEAR_MAG_MIP_POINT", 0x10),
    ("MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11),
    ("MIN_MAG_LINEAR_MIP_POINT", 0x14),
    ("MIN_MAG_MIP_LINEAR", 0x15),
    ("ANISOTROPIC", ANISOTROPIC),
];

pub(crate) const WRAP: u32 = 1;

pub(crate) const ADDRESS_MODES: Keywords = &[
    ("TEXTURE_ADDRESS_WRAP", WRAP),
    ("TEXTURE_ADDRESS_MIRROR", 2),
    ("TEXTURE_ADDRESS_CLAMP", 3),
    ("TEXTURE_ADDRESS_BORDER", 4),
    ("TEXTURE_ADDRESS_MIRROR_ONCE", 5),
];

pub(crate) const LESS_EQUAL: u32 = 4;

pub(crate) const COMPARISONS: Keywords = &[
    ("COMPARISON_NEVER", 1),
    ("COMPARISON_LESS", 2),
    ("COMPARISON_EQUAL", 3),
    ("COMPARISON_LESS_EQUAL", LESS_EQUAL),
    ("COMPARISON_GREATER", 5),
    ("COMPARISON_NOT_EQUAL", 6),
    ("COMPARISON_GREATER_EQUAL", 7),
    ("COMPARISON_ALWAYS", 8),
];

pub(crate) const OPAQUE_WHITE: u32 = 2;

pub(crate) const BORDER_COLORS: Keywords = &[
    ("STATIC_BORDER_COLOR_TRANSPARENT_BLACK", 0),
    ("STATIC_BORDER_COLOR_OPAQUE_BLACK", 1),
    ("STATIC_BORDER_COLOR_OPAQUE_WHITE", OPAQUE_WHITE),
    ("STATIC_BORDER_COLOR_OPAQUE_BLACK_UINT", 3),
    ("STATIC_BORDER_COLOR_OPAQUE_WHITE_UINT", 4),
];

pub(crate) fn find(keywords: Keywords, word: &str) -> Option<u32> {
    keywords.iter().find(|row| row.0.eq_ignore_ascii_case(word)).map(|row| row.1)
}

pub(crate) fn find_filter(word: &str) -> Option<u32> {
    FILTER_REDUCTIONS.iter().find_map(|&(prefix, reduction)| {
        let (start, rest) = word.split_at_checked(prefix.len())?;
        Some(reduction + find(FILTERS, rest).filter(|_| start.eq_ignore_ascii_case(prefix))?)
    })
}

/// Every bit that one of `flags` sets.
pub(crate) fn mask(flags: Keywords) -> u32 {
    flags.iter().fold(0, |mask, row| mask | row.1)
}
