//! Files: read through the caller's `IDxcIncludeHandler`, or from disk by the default one.

use std::io;
use std::path::Path;

use hlslc::{FileProvider, FileSystem};

use crate::blob;
use crate::com::{AnyIncludeHandler, Class, Com, Guid, Interface, Memory, OutObject, WideString};
use crate::status::{Fallible, Status};
use crate::text::CodePage;

/// A file as a blob. Without a code page, its byte-order mark gives one.
pub fn load(path: &WideString, code_page: Option<CodePage>) -> Fallible<Com> {
    let bytes = std::fs::read(path.required()?)?;
    let code_page = code_page.unwrap_or_else(|| CodePage::announced_by(&bytes));
    Ok(blob::new(Memory::take(bytes), code_page))
}

/// DXC starts relative paths with `./`, and its callers look files up by that spelling.
pub fn anchored(path: &str) -> String {
    let is_anchored =
        Path::new(path).has_root() || path.starts_with("./") || path.starts_with(".\\") || path.get(1..2) == Some(":");
    [if is_anchored { "" } else { "./" }, path].concat()
}

pub struct DefaultIncludeHandler;

impl Class for DefaultIncludeHandler {
    const INTERFACES: &[Interface<Self>] =
        &[interface!([Guid::parse("7f61fc7d-950d-467f-b3e3-3c02fb49187c")], [Self::load_source])];
}

impl DefaultIncludeHandler {
    fn load_source(&self, path: WideString, out: OutObject) -> Status {
        out.give(|| load(&path, None))
    }
}

/// The files that a compilation can see. Without a handler there are none.
pub struct Includes<'a>(pub Option<&'a AnyIncludeHandler>);

impl FileProvider for Includes<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let blob = self.0.and_then(|handler| handler.load(&anchored(path))).ok_or(io::ErrorKind::NotFound)?;
        Ok(blob.code_page().as_file(blob.bytes()))
    }

    fn list(&self, directory: &str) -> Vec<String> {
        self.0.map(|_| FileSystem.list(directory)).unwrap_or_default()
    }
}
