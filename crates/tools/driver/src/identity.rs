//! Tells whether two paths are one file, however they are spelled or linked.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use file_id::FileId;

use crate::files::{STANDARD_INPUT, STANDARD_STREAM, folder_of};
use crate::host::get_file_id;

const NAMES_IGNORE_CASE: bool = cfg!(any(windows, target_vendor = "apple"));

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    File(FileId),
    /// A name that is still free in this folder.
    Vacancy(FileId, String),
}

impl Identity {
    fn of(path: &Path) -> Option<Identity> {
        get_file_id(path).ok().map(Identity::File).or_else(|| {
            let name = path.file_name()?.to_string_lossy();
            let name = if NAMES_IGNORE_CASE { name.to_lowercase() } else { name.into_owned() };
            Some(Identity::Vacancy(get_file_id(folder_of(path)).ok()?, name))
        })
    }
}

/// What an output is the same file as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash<'a> {
    Input(&'a str),
    /// The first output that is this file, by its index.
    Output(usize),
}

/// The index of each output that is an input or an earlier output, in order. This takes a system call for each path.
pub fn clashes<'i, 'o>(
    inputs: impl IntoIterator<Item = &'i str>,
    outputs: impl IntoIterator<Item = &'o Path>,
) -> Vec<(usize, Clash<'i>)> {
    let mut users = HashMap::new();
    for input in inputs {
        if let Ok(id) = get_file_id(if input == STANDARD_STREAM { STANDARD_INPUT } else { input }) {
            users.entry(Identity::File(id)).or_insert(Clash::Input(input));
        }
    }
    let clash = |(index, path)| match users.entry(Identity::of(path)?) {
        Entry::Occupied(user) => Some((index, *user.get())),
        Entry::Vacant(unused) => {
            unused.insert(Clash::Output(index));
            None
        }
    };
    outputs.into_iter().enumerate().filter_map(clash).collect()
}

/// Why `output` is refused.
pub fn describe_lost_input(output: &str, input: &str) -> String {
    format!("the output '{output}' would replace a source: it is the same file as the input '{input}'")
}
