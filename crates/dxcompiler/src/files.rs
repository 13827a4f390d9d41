//! Files: read through the caller's `IDxcIncludeHandler`, or from disk by the default one.

use std::io;
use std::path::{MAIN_SEPARATOR, MAIN_SEPARATOR_STR};

use hlslc::{FileProvider, FileSystem};

use crate::blob;
use crate::com::{AnyIncludeHandler, Class, Com, Guid, Interface, Memory, OutObject, WideString};
use crate::status::{Failure, Fallible, Status};
use crate::text::CodePage;

pub fn load(path: &WideString, code_page: Option<CodePage>) -> Fallible<Com> {
    Ok(blob::new(Memory::take(std::fs::read(path.get().ok_or(Failure::NULL_POINTER)?)?), code_page))
}

/// A path as DXC spells it, since its callers look files up by the exact string.
pub fn spelled(path: &str) -> String {
    spelled_with(path, MAIN_SEPARATOR).replace(['/', '\\'], MAIN_SEPARATOR_STR)
}

/// Separators come singly, except at the start, and a relative path starts with `./`. On Windows, one that starts with a
/// single separator counts as relative.
fn spelled_with(path: &str, separator: char) -> String {
    let path = path.replace('\\', "/");
    let (root, rest) = path.split_at(path.len() - path.trim_start_matches('/').len());
    let is_anchored = match root.len() {
        0 => rest.starts_with("./") || rest.get(1..3) == Some(":/"),
        1 => separator == '/',
        _ => true,
    };
    let parts = rest.split_inclusive('/').filter(|&part| part != "/");
    std::iter::once(if is_anchored { root } else { "./" }).chain(parts).collect()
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
pub struct Includes<'a> {
    pub handler: Option<&'a AnyIncludeHandler>,
    /// Of a file that tells none.
    pub code_page: CodePage,
}

impl Includes<'_> {
    /// The bytes of a file that a flag names. As in DXC, the handler gets the path as it is written.
    pub fn attachment(&self, path: &str) -> Result<Vec<u8>, String> {
        let handler = self.handler.ok_or_else(|| format!("cannot read '{path}' without an include handler"))?;
        Ok(handler.load(path).ok_or_else(|| format!("the include handler cannot read '{path}'"))?.bytes().to_vec())
    }
}

impl FileProvider for Includes<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let blob = self.handler.and_then(|handler| handler.load(&spelled(path))).ok_or(io::ErrorKind::NotFound)?;
        Ok(blob.code_page().as_file(blob.bytes(), self.code_page))
    }

    fn list(&self, directory: &str) -> Vec<String> {
        self.handler.map(|_| FileSystem.list(directory)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::spelled_with;

    #[test]
    fn paths_are_anchored_and_their_separators_collapsed() {
        let alike =
            [("a//b\\c.h", "./a/b/c.h"), ("../a.h", "./../a.h"), ("././a.h", "././a.h"), ("C:\\\\a.h", "C:/a.h")];
        for (path, expected) in alike.into_iter().chain([("\\\\server\\\\a.h", "//server/a.h")]) {
            assert_eq!([spelled_with(path, '/'), spelled_with(path, '\\')], [expected; 2]);
        }
        assert_eq!([spelled_with("/a.h", '/'), spelled_with("/a.h", '\\')], ["/a.h", "./a.h"]);
    }
}
