//! `IDxcContainerReflection`: the parts of a container.

use std::sync::Mutex;

use hlslc::reflect::Reflection;
use hlslc_container::{Container, PartKind, unwrap};

use crate::com::{AnyBlob, Class, Guid, Interface, Lent, Out, OutObject, Ref, platform};
use crate::status::{Failure, Fallible, Status};
use crate::{blob, reflection};

/// The kind that `DXC_FOURCC` spells.
pub fn part_kind(code: u32) -> PartKind {
    PartKind(code.to_le_bytes())
}

#[derive(Default)]
pub struct ContainerReflection(Mutex<Option<Vec<u8>>>);

impl Class for ContainerReflection {
    const INTERFACES: &[Interface<Self>] = &[interface!(
        [Guid::parse("d2c21b26-8350-4bdc-976a-331ce6f4c54c")],
        [Self::load, Self::count, Self::kind, Self::content, Self::find_first, Self::reflection],
    )];
}

impl ContainerReflection {
    fn with_container<T>(&self, work: impl FnOnce(&Container<'_>) -> Fallible<T>) -> Fallible<T> {
        work(&Container::parse(self.0.lock()?.as_deref().ok_or(Failure::INVALID_STATE)?)?)
    }

    /// Null unloads.
    fn load(&self, container: Lent<AnyBlob>) -> Status {
        let bytes = container.get().map(|blob| unwrap(blob.bytes())).transpose()?;
        bytes.as_deref().map(Container::parse).transpose().or(Err(Failure::INVALID_ARGUMENT))?;
        *self.0.lock()? = bytes.map(Vec::from);
        Ok(())
    }

    fn count(&self, out: Out<u32>) -> Status {
        self.with_container(|container| out.set(container.parts().len() as u32))
    }

    fn kind(&self, index: u32, out: Out<u32>) -> Status {
        self.with_container(|container| out.set(u32::from_le_bytes(container.part_at(index as usize)?.kind.0)))
    }

    fn content(&self, index: u32, out: OutObject) -> Status {
        out.give(|| self.with_container(|container| Ok(blob::binary(container.part_at(index as usize)?.data))))
    }

    fn find_first(&self, kind: u32, out: Out<u32>) -> Status {
        out.set(0)?;
        self.with_container(|container| {
            let index = container.parts().iter().position(|part| part.kind == part_kind(kind));
            out.set(index.ok_or(platform::NOT_FOUND)? as u32)
        })
    }

    fn reflection(&self, index: u32, interface: Ref<Guid>, out: OutObject) -> Status {
        out.give_as(&interface, || {
            self.with_container(|container| {
                Ok(reflection::new(Reflection::of_part(container, index as usize)?, interface.get()))
            })
        })
    }
}
