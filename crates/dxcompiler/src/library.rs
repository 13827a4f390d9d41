//! `IDxcUtils` and its forerunner `IDxcLibrary`, which share most methods in a different order.

use hlslc::reflect::Reflection;
use hlslc_container::{Container, PartKind, unwrap, unwrap_as};

use crate::arguments::{CompilerArguments, Define, command_line};
use crate::com::{
    Allocator, AnyBlob, Array, Buffer, Class, Com, Count, Guid, Interface, Kept, Lent, Memory, Out, OutObject, Ref,
    WideString,
};
use crate::files::{self, DefaultIncludeHandler};
use crate::parts::part_kind;
use crate::status::{Failure, NOT_IMPLEMENTED, Status};
use crate::stream::Stream;
use crate::text::CodePage;
use crate::{blob, reflection};

/// The digest in a `HASH` part follows a word of flags.
const HASH_DIGEST_OFFSET: usize = 4;

pub struct Library;

impl Class for Library {
    const INTERFACES: &[Interface<Self>] = &[
        interface!(
            [Guid::parse("4605c4cb-2019-492a-ada4-65f20bb7d67f")],
            [
                Self::blob_from_blob,
                Self::blob_from_pinned,
                Self::move_to_blob,
                Self::copy_to_blob,
                Self::load_file,
                Self::stream_from_blob,
                Self::include_handler,
                Self::blob_as_utf8,
                Self::blob_as_wide,
                Self::container_part,
                Self::reflection,
                Self::build_arguments,
                Self::pdb_contents,
            ],
        ),
        interface!(
            [Guid::parse("e5204dc7-d18c-4c3c-bdfb-851673980fe7")],
            [
                |_: &Self, _: Lent<Allocator>| NOT_IMPLEMENTED, // SetMalloc
                Self::blob_from_blob,
                Self::load_file,
                Self::blob_from_pinned,
                Self::copy_to_blob,
                Self::move_to_blob,
                Self::include_handler,
                Self::stream_from_blob,
                Self::blob_as_utf8,
                Self::blob_as_wide,
            ],
        ),
    ];
}

impl Library {
    fn stream_from_blob(&self, source: Lent<AnyBlob>, out: OutObject) -> Status {
        out.give(|| Ok(Com::new(Stream::new(source.pointer()?))))
    }

    /// As in DXC, no bytes from the start stand for the whole blob, and a part of text has no known encoding.
    fn blob_from_blob(&self, parent: Lent<AnyBlob>, offset: u32, length: u32, out: OutObject) -> Status {
        out.give(|| {
            let (parent, start) = (parent.pointer()?, offset as usize);
            match (start, length) {
                (0, 0) => parent.query(blob::BLOB),
                _ => Ok(blob::new(Memory::within(parent, start..start.saturating_add(length as usize))?, None)),
            }
        })
    }

    fn blob_from_pinned(
        &self,
        data: Array<u8, Kept>,
        size: Count<u8, Kept>,
        code_page: CodePage,
        out: OutObject,
    ) -> Status {
        out.required()?.give(|| Ok(blob::new(Memory::adopt(data, size, None)?, Some(code_page))))
    }

    fn move_to_blob(
        &self,
        data: Array<u8, Kept>,
        allocator: Lent<Allocator>,
        size: Count<u8, Kept>,
        code_page: CodePage,
        out: OutObject,
    ) -> Status {
        let adopt = || Memory::adopt(data, size, Some(allocator.required()?.clone()));
        out.required()?.give(|| Ok(blob::new(adopt()?, Some(code_page))))
    }

    fn copy_to_blob(&self, data: Array<u8>, size: Count<u8>, code_page: CodePage, out: OutObject) -> Status {
        out.required()?.give(|| Ok(blob::copy(data.with(size)?, code_page)))
    }

    fn load_file(&self, path: WideString, code_page: Ref<CodePage>, out: OutObject) -> Status {
        out.give(|| files::load(&path, code_page.get().copied()))
    }

    fn include_handler(&self, out: OutObject) -> Status {
        out.give(|| Ok(Com::new(DefaultIncludeHandler)))
    }

    fn blob_as_utf8(&self, source: Lent<AnyBlob>, out: OutObject) -> Status {
        out.give(|| blob::converted(source.pointer()?, CodePage::UTF8))
    }

    fn blob_as_wide(&self, source: Lent<AnyBlob>, out: OutObject) -> Status {
        out.give(|| blob::converted(source.pointer()?, CodePage::WIDE))
    }

    fn container_part(&self, shader: Ref<Buffer>, kind: u32, data: Out<*const u8>, size: Out<u32>) -> Status {
        data.required()?.set(std::ptr::null())?;
        size.required()?.set(0)?;
        let part = Container::parse(shader.required()?.bytes())?.require(part_kind(kind))?;
        data.set(part.data.as_ptr())?;
        size.set(part.data.len() as u32)
    }

    /// Takes a container, the reflection output of a compilation, or the contents of a part that holds a module.
    fn reflection(&self, data: Ref<Buffer>, interface: Ref<Guid>, out: OutObject) -> Status {
        out.give_as(&interface, || {
            let bytes = data.required()?.bytes();
            let bytes = unwrap_as(bytes, PartKind::REFLECTION).or(Err(Failure::INVALID_ARGUMENT))?;
            Container::parse(&bytes).or(Err(Failure::INVALID_ARGUMENT))?;
            Ok(reflection::new(Reflection::of_container(&bytes)?, interface.get()))
        })
    }

    fn build_arguments(
        &self,
        name: WideString,
        entry: WideString,
        profile: WideString,
        arguments: Array<WideString>,
        argument_count: Count<WideString>,
        defines: Array<Define>,
        define_count: Count<Define>,
        out: OutObject,
    ) -> Status {
        out.give(|| {
            let (arguments, defines) = (arguments.with(argument_count)?, defines.with(define_count)?);
            let built = CompilerArguments::default();
            built.add(command_line(name.get(), entry.get(), profile.get(), arguments, defines)?)?;
            Ok(Com::new(built))
        })
    }

    fn pdb_contents(&self, pdb: Lent<AnyBlob>, hash: OutObject, container: OutObject) -> Status {
        container.set(None)?;
        hash.set(None)?;
        let bytes = unwrap(pdb.required()?.bytes())?;
        let part = Container::parse(&bytes)?.require(PartKind::HASH)?;
        hash.set(Some(blob::binary(part.data.get(HASH_DIGEST_OFFSET..).ok_or(Failure::INVALID_CONTAINER)?)))?;
        container.set(Some(blob::binary(bytes)))
    }
}
