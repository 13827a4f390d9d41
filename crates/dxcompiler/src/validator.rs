//! `IDxcValidator` and `IDxcValidator2`: checks a container, and signs it if it passes.

use hlslc::inspect;
use hlslc_container::{Container, PartKind, assemble};

use crate::com::{Buffer, Class, Com, EditableBlob, Guid, Interface, OutObject, Ref, ValidatorFlags};
use crate::result::{Kind, Outcome};
use crate::status::{Failure, Status};
use crate::version::{self, VERSION_INFO, VERSION_INFO_2};
use crate::{assembler, blob};

const ROOT_SIGNATURE_ONLY: u32 = 2;
const MODULE_ONLY: u32 = 4;

pub struct Validator;

impl Class for Validator {
    const INTERFACES: &[Interface<Self>] = &[
        interface!(
            [Guid::parse("a6e82bd2-1fd7-4826-9811-2857e797f49a"), Guid::parse("458e1fd1-b1b2-4750-a6e1-9c10f03bed92")],
            [
                Self::validate,
                // The debug module would only add source locations to the messages.
                |this: &Self, shader, flags, _: Ref<Buffer>, out| this.validate(shader, flags, out), // ValidateWithDebug
            ],
        ),
        interface!([VERSION_INFO, VERSION_INFO_2], [version::version, version::flags, version::commit]),
    ];
}

impl Validator {
    fn validate(&self, mut shader: EditableBlob, flags: ValidatorFlags, out: OutObject) -> Status {
        out.give(|| {
            let bytes = shader.bytes()?;
            let verdict = match (flags.scope(), flags.is_in_place()) {
                (MODULE_ONLY, false) => return Ok(Com::new(check_module(bytes))),
                (0, _) => sign(bytes, check),
                (ROOT_SIGNATURE_ONLY, _) => sign(bytes, check_root_signature),
                _ => return Err(Failure::INVALID_ARGUMENT),
            };
            Ok(Com::new(match verdict {
                Ok(signed) => {
                    let object = shader.overwrite(&flags, &signed).unwrap_or_else(|| blob::binary(signed));
                    Outcome::success(Kind::Object, object).with_messages("")
                }
                Err(refusal) => refusal.with_primary(Kind::Object),
            }))
        })
    }
}

/// The old digest is ignored, since a tool that has patched a shader validates it to get a new one.
fn sign(bytes: &[u8], check: fn(&[u8]) -> Result<(), Outcome>) -> Result<Vec<u8>, Outcome> {
    hlslc_allocator::Recycler::enable_for_thread();
    let container = Container::parse(bytes).map_err(|error| Outcome::failure(Failure::INVALID_CONTAINER, error))?;
    let parts = container.parts().iter().map(|part| (part.kind, part.data));
    check(&assemble(parts.clone(), false))?;
    Ok(assemble(parts, true))
}

fn check(container: &[u8]) -> Result<(), Outcome> {
    inspect::validate(container).map_err(|error| Outcome::failure(Failure::VERIFICATION_FAILED, error))
}

fn check_module(bitcode: &[u8]) -> Outcome {
    match assembler::assemble(bitcode.to_vec(), &[]) {
        Ok(_) => Outcome::new(Ok(())),
        Err(messages) => Outcome::new(Err(Failure::VERIFICATION_FAILED)).with_messages(&messages),
    }
}

/// Checks that a container's root signature binds all that its shader uses.
pub fn check_root_signature(container: &[u8]) -> Result<(), Outcome> {
    inspect::verify_root_signature(container, container).map_err(|error| {
        let has_one = Container::parse(container).is_ok_and(|parts| parts.part(PartKind::ROOT_SIGNATURE).is_some());
        Outcome::failure(if has_one { Failure::INCORRECT_ROOT_SIGNATURE } else { Failure::MISSING_PART }, error)
    })
}
