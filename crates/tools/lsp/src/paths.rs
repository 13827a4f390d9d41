//! Between URIs and paths. Paths are kept without `.` and `..`, so that a file is known again by another route.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

/// `path` as seen from `folder`.
pub(crate) fn resolve(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    hlslc_driver::files::without_dots(folder.join(path))
}

/// By its real path, how each file was first named. The client knows it by that name, and may not by the real one.
#[derive(Default)]
pub(crate) struct Spellings(Mutex<HashMap<PathBuf, PathBuf>>);

impl Spellings {
    pub fn first(&self, path: PathBuf) -> PathBuf {
        let Ok(real) = path.canonicalize() else { return path };
        let mut spellings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let first = spellings.entry(real.clone()).or_insert_with(|| path.clone());
        // A link may lead elsewhere by now.
        if *first != path && first.canonicalize().ok() != Some(real) {
            *first = path;
        }
        first.clone()
    }
}

/// The valid form of a URI in which a client has left blanks, brackets or letters of other scripts as they are.
pub(crate) fn escape_uri(uri: &str) -> String {
    if uri.parse::<Uri>().is_ok() {
        return uri.to_owned();
    }
    percent_encode(&Vec::from_iter(percent_decode_str(uri)), ESCAPED).to_string()
}

/// A document that is no file, such as `untitled:1`, gets a relative path that stands for it.
pub(crate) fn of_uri(uri: &Uri) -> PathBuf {
    let text = percent_decode_str(uri.as_str()).decode_utf8_lossy();
    let after =
        |text, prefix: &str| str::split_at_checked(text, prefix.len()).filter(|it| it.0.eq_ignore_ascii_case(prefix));
    let Some((_, path)) = after(&text, "file:") else { return text.replace(['/', ':'], "_").into() };
    let local = ["//localhost", "//"].into_iter().filter_map(|host| after(path, host)).find(|it| it.1.starts_with('/'));
    let path = local.map_or(path, |(_, path)| path);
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
