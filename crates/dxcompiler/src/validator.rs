//! `IDxcValidator` and `IDxcValidator2`: checks a container, and signs it if it passes.

use hlslc::inspect;
use hlslc_container::{Container, assemble};

use crate::blob;
use crate::com::{AnyBlob, Buffer, Class, Com, Guid, Interface, Lent, OutObject};
use crate::result::{Kind, Outcome};
use crate::status::{Failure, Status};
use crate::version::{self, VERSION_INFO, VERSION_INFO_2};

const IN_PLACE_EDIT: u32 = 1;
const ROOT_SIGNATURE_ONLY: u32 = 2;
const MODULE_ONLY: u32 = 4;

pub struct Validator;

impl Class for Validator {
    const INTERFACES: &[Interface<Self>] = &[
        interface!(
            [Guid::parse("a6e82bd2-1fd7-4826-9811-2857e797f49a"), Guid::parse("458e1fd1-b1b2-4750-a6e1-9c10f03bed92")],
            [Self::validate, Self::validate_with_debug],
        ),
        interface!([VERSION_INFO, VERSION_INFO_2], [version::version, version::flags, version::commit]),
    ];
}

impl Validator {
    fn validate(&self, shader: Lent<AnyBlob>, flags: u32, out: OutObject) -> Status {
        out.give(|| {
            if flags & !(IN_PLACE_EDIT | ROOT_SIGNATURE_ONLY) != 0 {
                return Err(if flags == MODULE_ONLY { Failure::NOT_IMPLEMENTED } else { Failure::INVALID_ARGUMENT });
            }
            let mut shader = shader.required()?.clone();
            Ok(Com::new(match check_and_sign(shader.bytes(), flags) {
                Ok(signed) if flags & IN_PLACE_EDIT != 0 => {
                    shader.overwrite(&signed);
                    Outcome::success(Kind::Object, shader.into_object())
                }
                Ok(signed) => Outcome::success(Kind::Object, blob::binary(signed)),
                Err(refusal) => refusal,
            }))
        })
    }

    /// The debug module would only add source locations to the messages.
    fn validate_with_debug(&self, shader: Lent<AnyBlob>, flags: u32, _: Option<&Buffer>, out: OutObject) -> Status {
        self.validate(shader, flags, out)
    }
}

/// The old digest is ignored, since a tool that has patched a shader validates it to get a new one.
fn check_and_sign(bytes: &[u8], flags: u32) -> Result<Vec<u8>, Outcome> {
    let container = Container::parse(bytes).map_err(|error| Outcome::failure(Failure::INVALID_CONTAINER, error))?;
    let signed = assemble(container.parts().iter().map(|part| (part.kind, part.data)), true);
    if flags & ROOT_SIGNATURE_ONLY != 0 {
        check_root_signature(&signed)?;
    } else {
        inspect::validate(&signed).map_err(|error| Outcome::failure(Failure::VERIFICATION_FAILED, error))?;
    }
    Ok(signed)
}

/// Checks that a container's root signature binds all that its shader uses.
pub fn check_root_signature(container: &[u8]) -> Result<(), Outcome> {
    inspect::verify_root_signature(container, container)
        .map_err(|error| Outcome::failure(Failure::INCORRECT_ROOT_SIGNATURE, error))
}
