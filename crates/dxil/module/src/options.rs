//! The compile options that a module records.

use hlslc_spec::{Options, Orientation, SignaturePacking};

/// Options that outlive the front end. A final module keeps only those that become shader flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ModuleOptions {
    /// `-Zpr`
    pub default_row_major: bool,
    /// `-Gis`
    pub ieee_strict: bool,
    /// `-all-resources-bound`
    pub all_resources_bound: bool,
    /// `-Od`
    pub disable_optimizations: bool,
    /// `-pack-optimized` or `-pack-prefix-stable`. `None` leaves the choice to the stage.
    pub packing: Option<SignaturePacking>,
    /// `-enable-16bit-types`
    pub native_16bit: bool,
    /// `-Gec`
    pub dx9_compatible: bool,
    /// `-HV 2016`
    pub fxc_compatible: bool,
    /// `-flegacy-resource-reservation`
    pub legacy_resource_reservation: bool,
    /// Whether lifetimes end with a store of zero, rather than a marker.
    pub zero_store_lifetimes: bool,
    /// `-res-may-alias`
    pub resources_may_alias: bool,
    /// `-auto-binding-space`
    pub auto_binding_space: Option<u32>,
}

impl From<&Options> for ModuleOptions {
    fn from(options: &Options) -> Self {
        ModuleOptions {
            default_row_major: options.orientation == Orientation::RowMajor,
            ieee_strict: options.ieee_strict,
            all_resources_bound: options.all_resources_bound,
            disable_optimizations: options.optimization_level == 0,
            packing: Some(options.signature_packing).filter(|&packing| packing != SignaturePacking::default()),
            native_16bit: options.native_16bit,
            dx9_compatible: options.backward_compatible,
            fxc_compatible: options.hlsl_version == hlslc_spec::HlslVersion::V2016,
            legacy_resource_reservation: options.legacy_resource_reservation,
            zero_store_lifetimes: false,
            resources_may_alias: options.resources_may_alias,
            auto_binding_space: options.auto_binding_space,
        }
    }
}
