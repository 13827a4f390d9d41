//! Between URIs and paths. Paths are kept without `.` and `..`, so that a file is known again by another route.

use std::path::{Component, Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

/// `path` as seen from `folder`.
pub(crate) fn resolve(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in folder.join(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if resolved.pop() => {}
            _ => resolved.push(component),
        }
    }
    resolved
}

/// A document that is no file, such as `untitled:1`, gets a relative path that stands for it.
pub(crate) fn of_uri(uri: &Uri) -> PathBuf {
    let text = percent_decode_str(uri.as_str()).decode_utf8_lossy();
    let Some(path) = text.strip_prefix("file:") else { return text.replace(['/', ':'], "_").into() };
    let path = path.strip_prefix("//").filter(|rest| rest.starts_with('/')).unwrap_or(path);
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    resolve(Path::new(""), if has_drive { &path[1..] } else { path })
}

pub(crate) fn to_uri(path: &Path) -> Option<Uri> {
    let path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let prefix = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{prefix}{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn blanks_and_other_scripts_are_escaped() {
        let (path, uri) = (Path::new("/my shaders/é#1.hlsl"), "file:///my%20shaders/%C3%A9%231.hlsl".parse().unwrap());
        assert_eq!((of_uri(&uri).as_path(), to_uri(path)), (path, Some(uri)));
    }

    #[test]
    fn dots_are_resolved() {
        assert_eq!(resolve(Path::new("/a/b"), "./../c/d.hlsli"), Path::new("/a/c/d.hlsli"));
    }
}
