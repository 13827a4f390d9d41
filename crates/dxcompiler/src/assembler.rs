//! `IDxcAssembler`: makes an unsigned container of a listing or of bitcode.

use hlslc::{Options, Output};
use hlslc_container::Container;

use crate::blob;
use crate::com::{AnyBlob, Class, Com, Guid, Interface, Lent, OutObject};
use crate::result::{Kind, Outcome};
use crate::status::{Failure, Status};
use crate::text::CodePage;

/// What DXC's messages call the input.
const INPUT_NAME: &str = "shader";

pub struct Assembler;

impl Class for Assembler {
    const INTERFACES: &[Interface<Self>] =
        &[interface!([Guid::parse("091f7a26-1c1f-4948-904b-e6e3a8a771d5")], [Self::assemble])];
}

impl Assembler {
    fn assemble(&self, input: Lent<AnyBlob>, out: OutObject) -> Status {
        out.give(|| {
            let input = input.pointer()?;
            let source = input.code_page().as_file(input.bytes(), CodePage::UNKNOWN);
            Ok(Com::new(match assemble(source, &["-Vd"]) {
                Ok(container) => Outcome::success(Kind::Object, blob::binary(container)),
                Err(messages) => Outcome::new(Err(Failure::GENERAL)).with_messages(&messages),
            }))
        })
    }
}

/// The container, or else the errors.
pub fn assemble(source: Vec<u8>, flags: &[&str]) -> Result<Vec<u8>, String> {
    let options = Options::from_arguments(["--assemble"].iter().chain(flags)).map_err(|error| error.to_string())?;
    match hlslc::assemble(INPUT_NAME, source, &options).into_result() {
        Ok(Output { object, .. }) if Container::parse(&object).is_ok() => Ok(object),
        Ok(_) => Err("error: high-level DXIL cannot go in a container\n".to_owned()),
        Err(errors) => Err(format!("{errors}\n")),
    }
}
