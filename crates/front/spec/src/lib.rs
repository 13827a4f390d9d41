//! Facts about HLSL and DXIL, as static tables. Knows no IR.
//!
//! Internal to hlslc: this crate has no stable interface.

pub mod binding;
pub mod intrinsic;
mod math;
mod modifiers;
pub mod node;
mod numbered;
pub mod object;
mod options;
mod payload;
pub mod pipeline;
mod profile;
pub mod semantic;
mod shape;
mod stage_set;
pub mod vulkan;

pub use math::Math;
pub use modifiers::{Coherence, Modifiers};
pub use numbered::Numbered;
pub use options::{Denorm, FlowPreference, HlslVersion, LibraryOptions, Options, Orientation, SignaturePacking};
pub use payload::PayloadAccess;
pub use profile::{Profile, Stage, Version};
pub use shape::Shape;
pub use stage_set::StageSet;
