//! Root signatures of versions 1.0 and 1.1: as text, as bytes, and the rules that each must keep on its own.

mod binary;
mod keywords;
mod model;
mod parse;
mod verify;

pub use model::{
    APPEND, Binding, DescriptorRange, Parameter, ParameterKind, RootSignature, StaticSampler, UNBOUNDED, Version,
    Visibility, descriptor_name,
};

/// Why a root signature is malformed or invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// Parses, verifies and serialises the global root signature written as `text`.
pub fn compile(text: &str, version: Version) -> Result<Vec<u8>, Error> {
    let signature = RootSignature::parse(text, version)?;
    if signature.flags & RootSignature::LOCAL != 0 {
        return Err(Error("LOCAL_ROOT_SIGNATURE cannot be used in a global root signature".to_owned()));
    }
    signature.verify()?;
    Ok(signature.to_bytes())
}

/// As [`compile`], for the local root signature of a ray-tracing shader, which need not say that it is one.
pub fn compile_local(text: &str, version: Version) -> Result<Vec<u8>, Error> {
    let mut signature = RootSignature::parse(text, version)?;
    signature.flags |= RootSignature::LOCAL;
    signature.verify()?;
    Ok(signature.to_bytes())
}
