//! `IDxcContainerBuilder`: adds and removes the parts that a shader runs without.

use std::sync::Mutex;

use hlslc_container::{Container, DigestState, PartKind, assemble};

use crate::blob;
use crate::com::{AnyBlob, Class, Com, Guid, Interface, Lent, OutObject};
use crate::parts::part_kind;
use crate::result::{Kind, Outcome};
use crate::status::{Failure, Fallible, Status};
use crate::validator::check_root_signature;

const OPTIONAL_PARTS: [PartKind; 5] =
    [PartKind::DEBUG_PROGRAM, PartKind::DEBUG_NAME, PartKind::ROOT_SIGNATURE, PartKind::REFLECTION, PartKind::PRIVATE];

#[derive(Default)]
pub struct ContainerBuilder(Mutex<Draft>);

#[derive(Default)]
struct Draft {
    parts: Vec<(PartKind, Vec<u8>)>,
    was_signed: bool,
}

impl Draft {
    fn position(&self, kind: PartKind) -> Option<usize> {
        self.parts.iter().position(|part| part.0 == kind)
    }
}

impl Class for ContainerBuilder {
    const INTERFACES: &[Interface<Self>] = &[interface!(
        [Guid::parse("334b1f50-2292-4b35-99a1-25588d8c17fe")],
        [Self::load, Self::add_part, Self::remove_part, Self::serialize],
    )];
}

fn optional_kind(code: u32) -> Fallible<PartKind> {
    Some(part_kind(code)).filter(|kind| OPTIONAL_PARTS.contains(kind)).ok_or(Failure::INVALID_ARGUMENT)
}

impl ContainerBuilder {
    fn load(&self, source: Lent<AnyBlob>) -> Status {
        let container = Container::parse(source.required()?.bytes()).or(Err(Failure::INVALID_ARGUMENT))?;
        let parts = container.parts().iter().map(|part| (part.kind, part.data.to_vec())).collect();
        *self.0.lock()? = Draft { parts, was_signed: container.digest_state() == DigestState::Valid };
        Ok(())
    }

    fn add_part(&self, code: u32, contents: Lent<AnyBlob>) -> Status {
        let (kind, contents) = (optional_kind(code)?, contents.required()?.bytes().to_vec());
        // A root signature as `-Frs` writes it is a container, and its `RTS0` part is what belongs here.
        if Container::parse(&contents).is_ok() {
            return Err(Failure::INVALID_ARGUMENT);
        }
        let mut draft = self.0.lock()?;
        if draft.position(kind).is_some() {
            return Err(Failure::DUPLICATE_PART);
        }
        // Private data may have any length, so it stays last.
        let index = draft.position(PartKind::PRIVATE).unwrap_or(draft.parts.len());
        draft.parts.insert(index, (kind, contents));
        Ok(())
    }

    fn remove_part(&self, code: u32) -> Status {
        let mut draft = self.0.lock()?;
        let index = draft.position(optional_kind(code)?).ok_or(Failure::MISSING_PART)?;
        draft.parts.remove(index);
        Ok(())
    }

    fn serialize(&self, out: OutObject) -> Status {
        out.give(|| {
            let draft = self.0.lock()?;
            let bytes = assemble(draft.parts.iter().map(|(kind, data)| (*kind, &data[..])), draft.was_signed);
            let must_agree = draft.position(PartKind::ROOT_SIGNATURE).and(draft.position(PartKind::PROGRAM));
            let refusal = must_agree.and_then(|_| check_root_signature(&bytes).err());
            let refusal = refusal.map(|refusal| refusal.with_primary(Kind::Object));
            Ok(Com::new(refusal.unwrap_or_else(|| Outcome::success(Kind::Object, blob::binary(bytes)))))
        })
    }
}
