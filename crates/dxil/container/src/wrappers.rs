//! The other files that stand for a container: a PDB that holds one, and the bare parts that `-Fre` writes.

use std::borrow::Cow;

use crate::bytes::Cursor;
use crate::container::put_part;
use crate::parts::program::is_program;
use crate::{Container, Error, Part, PartKind, assemble, pdb};

/// The container that `bytes` holds or stands for, or else `bytes` itself.
pub fn unwrap(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    if bytes.starts_with(pdb::MAGIC) {
        return pdb::container(bytes).map(Cow::Owned);
    }
    if !bytes.starts_with(&PartKind::REFLECTION.0) {
        return Ok(Cow::Borrowed(bytes));
    }
    let (mut cursor, mut parts) = (Cursor::new(bytes, 0), Vec::new());
    while !cursor.rest().is_empty() {
        parts.push(Part::read(&mut cursor)?);
    }
    Ok(Cow::Owned(assemble(parts.iter().map(|part| (part.kind, part.data)), false)))
}

/// As [`unwrap`], but the bare contents of a part that holds a module stand for a container with that part, of this kind.
pub fn unwrap_as(bytes: &[u8], kind: PartKind) -> Result<Cow<'_, [u8]>, Error> {
    if is_program(bytes) { Ok(Cow::Owned(assemble([(kind, bytes)].into_iter(), false))) } else { unwrap(bytes) }
}

impl Container<'_> {
    /// What `-Fre` writes: the `STAT` part and a library's `RDAT` part, each with its header.
    pub fn reflection_data(&self) -> Result<Vec<u8>, Error> {
        let parts = [self.require(PartKind::REFLECTION)?].into_iter().chain(self.part(PartKind::RUNTIME_DATA));
        let mut bytes = Vec::new();
        parts.for_each(|part| put_part(&mut bytes, part.kind, part.data));
        Ok(bytes)
    }
}
