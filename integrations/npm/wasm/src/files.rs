//! The files that JavaScript offers. Each answer starts with `ok`, `missing`, or the text of an error.

use std::io;
use std::path::Path;

use hlslc::FileProvider;
use hlslc_driver::host::{Entry, Host};

use crate::channel::{self, text};

pub struct Files;

fn ask(question: &[&[u8]]) -> io::Result<Vec<Vec<u8>>> {
    let mut answer = channel::ask(question);
    match answer.remove(0).as_slice() {
        b"ok" => Ok(answer),
        b"missing" => Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file")),
        problem => Err(io::Error::other(text(problem))),
    }
}

fn spelling(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

impl FileProvider for Files {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        Ok(ask(&[b"read", path.as_bytes()])?.remove(0))
    }

    fn list(&self, directory: &str) -> Vec<String> {
        ask(&[b"list", directory.as_bytes()]).unwrap_or_default().iter().map(text).collect()
    }
}

impl Host for Files {
    fn find(&self, path: &Path) -> Option<Entry> {
        let [device, inode, kind] = ask(&[b"find", spelling(path)]).ok()?.try_into().ok()?;
        Some(Entry { device: text(device).parse().ok()?, inode: text(inode).parse().ok()?, is_file: kind == b"file" })
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        ask(&[b"append", spelling(path), bytes]).map(drop)
    }

    fn replace(&self, files: &[(&Path, &[u8])]) -> io::Result<()> {
        let mut question = vec![b"replace".as_slice()];
        question.extend(files.iter().flat_map(|&(path, bytes)| [spelling(path), bytes]));
        ask(&question).map(drop)
    }
}
