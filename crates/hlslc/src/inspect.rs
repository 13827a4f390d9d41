//! Reads and changes finished containers, whichever compiler wrote them.
//!
//! Every function takes the bytes of a container, or of a PDB that holds one. A damaged file gives an [`Error`] that
//! says what is wrong and where. Only listings and reflection can be had of a container whose digest is wrong. For
//! reflection, see [`crate::reflect`].
//!
//! ```
//! let options = hlslc::Options::from_arguments(["-T", "ps_6_6"])?;
//! let source = "float main(float x : X) : SV_Target { return sin(x); }";
//! let container = hlslc::compile("a.hlsl", source.into(), &options, &hlslc::FileSystem).into_result()?.object;
//! assert!(hlslc::inspect::disassemble(&container)?.contains("Sin(value)"));
//! assert!(hlslc::inspect::validate(&container[..100]).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use hlslc_container::{Container, DigestState, PartKind, assemble, listing, unwrap, unwrap_as};
use hlslc_llvm::bitcode;
use hlslc_spirv_module::Binary;
use hlslc_validate::Violation;

use crate::compile::guarded;
use crate::reflect::{self, Reflection};
use crate::{Options, Output};

pub(crate) const BITCODE_MAGIC: &[u8] = b"BC\xC0\xDE";

/// Why a container cannot be read, changed or accepted. It displays as one line for each problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", problems.join("\n"))]
pub struct Error {
    problems: Vec<String>,
}

impl Error {
    pub(crate) fn new(problem: impl fmt::Display) -> Error {
        Error { problems: vec![problem.to_string()] }
    }

    /// Each thing that is wrong.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }
}

impl From<hlslc_container::Error> for Error {
    fn from(error: hlslc_container::Error) -> Error {
        Error::new(error)
    }
}

impl From<reflect::Error> for Error {
    fn from(error: reflect::Error) -> Error {
        Error::new(error)
    }
}

fn refuse(violations: Vec<Violation>) -> Result<(), Error> {
    let problems: Vec<_> =
        violations.iter().map(|violation| format!("{} [{}]", violation.message, violation.code)).collect();
    if problems.is_empty() { Ok(()) } else { Err(Error { problems }) }
}

pub(crate) fn without_panics<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    guarded(work).map_err(Error::new)?
}

fn with_container<T>(bytes: &[u8], work: impl FnOnce(&Container<'_>) -> Result<T, Error>) -> Result<T, Error> {
    without_panics(|| work(&Container::parse(&unwrap(bytes)?)?))
}

/// Whatever is made of a container may get a new digest, which would hide damage to the old one.
pub(crate) fn intact<'c, 'b>(container: &'c Container<'b>) -> Result<&'c Container<'b>, Error> {
    match container.digest_state() {
        DigestState::Wrong => Err(Error::new("the container is damaged: its digest does not match its contents")),
        _ => Ok(container),
    }
}

fn with_intact_container<T>(bytes: &[u8], work: impl FnOnce(&Container<'_>) -> Result<T, Error>) -> Result<T, Error> {
    with_container(bytes, |container| work(intact(container)?))
}

impl Output {
    /// The reflection of the compiled shader. It is whole even if the container's was stripped.
    pub fn reflect(&self) -> Result<Reflection, Error> {
        if hlslc_spirv_module::Binary::has_magic(&self.object) {
            return Ok(Reflection::of_container(&self.object)?);
        }
        let module = self.module.as_ref().filter(|module| module.level() == hlslc_dxil::Level::Final);
        let module = module.ok_or_else(|| Error::new("only final DXIL and SPIR-V have reflection"))?;
        without_panics(|| Ok(Reflection::of_module(module)?))
    }
}

/// The listing that DXC prints for a container, for the contents of a part that holds a module, or for bare bitcode,
/// as `-fcgl -Fo` writes it.
pub fn disassemble(bytes: &[u8]) -> Result<String, Error> {
    if is_spirv(bytes) {
        return without_panics(|| Ok(Binary::read(bytes).map_err(Error::new)?.listing()));
    }
    if bytes.starts_with(BITCODE_MAGIC) {
        return without_panics(|| Ok(listing::module_listing(&bare_module(bytes)?)));
    }
    with_container(&unwrap_as(bytes, PartKind::PROGRAM)?, |container| Ok(listing::container_listing(container)?))
}

/// Whether `bytes` start as a SPIR-V module does. Only a listing and reflection can be had of one.
pub fn is_spirv(bytes: &[u8]) -> bool {
    Binary::has_magic(bytes)
}

pub(crate) fn bare_module(bytes: &[u8]) -> Result<hlslc_dxil::Module, Error> {
    let llvm =
        bitcode::read(bytes).map_err(|error| Error::new(format!("at byte {}: {}", error.offset, error.message)))?;
    hlslc_dxil::Module::load(llvm).map_err(Error::new)
}

/// Checks the rules of DXIL, and that the parts agree with the module. A digest need not be there, but must be right.
pub fn validate(bytes: &[u8]) -> Result<(), Error> {
    without_panics(|| refuse(hlslc_validate::check_container(bytes)))
}

/// Rebuilds every part from the module, applying [`Options::container`]. Unless `-Vd` is among them, the
/// result is validated and signed.
pub fn rewrite(bytes: &[u8], options: &Options) -> Result<Vec<u8>, Error> {
    let (changes, validates) = (&options.container, options.language.validates);
    let rewritten =
        with_intact_container(bytes, |container| Ok(hlslc_container::rewrite(container, changes, validates)?))?;
    if validates {
        validate(&rewritten)?;
    }
    Ok(rewritten)
}

/// Removes and sets the parts that [`Options::container`] names, without touching the module.
pub fn edit_parts(bytes: &[u8], options: &Options) -> Result<Vec<u8>, Error> {
    if options.container.resource_prefix.is_some() {
        return Err(Error::new("renaming resources needs --rewrite"));
    }
    with_intact_container(bytes, |container| Ok(hlslc_container::edit_parts(container, &options.container)))
}

fn part(bytes: &[u8], kind: PartKind) -> Result<Vec<u8>, Error> {
    with_intact_container(bytes, |container| Ok(container.require(kind)?.data.to_vec()))
}

/// The private data, as `-getprivate` writes it.
pub fn private_data(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    part(bytes, PartKind::PRIVATE)
}

/// The shader hash, as `-Fsh` writes it.
pub fn shader_hash(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    part(bytes, PartKind::HASH)
}

/// The reflection data, as `-Fre` writes it.
pub fn reflection_data(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    with_container(bytes, |container| Ok(container.reflection_data()?))
}

/// A container that holds only the root signature, as `-Frs` and `-extractrootsignature` write it.
pub fn root_signature(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    Ok(root_signature_container(&part(bytes, PartKind::ROOT_SIGNATURE)?))
}

pub(crate) fn root_signature_container(serialised: &[u8]) -> Vec<u8> {
    assemble([(PartKind::ROOT_SIGNATURE, serialised)].into_iter(), true)
}

/// Checks that the root signature in the container `root_signature` binds all that the shader uses.
pub fn verify_root_signature(shader: &[u8], root_signature: &[u8]) -> Result<(), Error> {
    let module = with_intact_container(shader, |container| Ok(container.module()?))?;
    let serialised = part(root_signature, PartKind::ROOT_SIGNATURE)?;
    without_panics(|| refuse(hlslc_validate::check_root_signature(&module, &serialised)))
}

/// The shader with the root signature of the container `root_signature` in place of its own, once that is verified.
pub fn set_root_signature(shader: &[u8], root_signature: &[u8]) -> Result<Vec<u8>, Error> {
    verify_root_signature(shader, root_signature)?;
    let serialised = part(root_signature, PartKind::ROOT_SIGNATURE)?;
    with_container(shader, |container| Ok(container.with_part(PartKind::ROOT_SIGNATURE, &serialised)))
}
