//! `SRCI`: the names of the source files, their text and the command line, as three sections.
//!
//! Most things in it are records: a word with the record's whole size, then contents padded to four bytes.

use hlslc_container::Put;

use crate::{Argument, Origin};

const CONTENTS: u32 = 0;
const NAMES: u32 = 1;
const ARGUMENTS: u32 = 2;
/// Sixteen bits of flags, all reserved, come before the kind of a section and before the count of sections.
const AFTER_FLAGS: u32 = 16;
const NO_FLAGS: u32 = 0;
const UNCOMPRESSED: u32 = 0;

pub(crate) fn write(origin: &Origin<'_>) -> Vec<u8> {
    let files: Vec<_> = origin.texts().collect();
    let sections =
        [(NAMES, names(&files)), (CONTENTS, contents(&files)), (ARGUMENTS, arguments(&origin.options.arguments))];
    let sections = sections.map(|(kind, data)| record(&[kind << AFTER_FLAGS], &data));
    record(&[(sections.len() as u32) << AFTER_FLAGS], &sections.concat())
}

fn record(header: &[u32], data: &[u8]) -> Vec<u8> {
    let size = size_of::<u32>() + size_of_val(header) + data.len().next_multiple_of(4);
    let mut bytes = Vec::with_capacity(size);
    bytes.put(&[size as u32]);
    bytes.put(header);
    bytes.extend(data);
    bytes.align();
    bytes
}

fn terminated(text: &str) -> Vec<u8> {
    [text.as_bytes(), &[0]].concat()
}

fn terminated_size(text: &str) -> u32 {
    text.len() as u32 + 1
}

fn names(files: &[(&str, &str)]) -> Vec<u8> {
    let entry = |&(name, text)| record(&[NO_FLAGS, terminated_size(name), terminated_size(text)], &terminated(name));
    let entries: Vec<u8> = files.iter().flat_map(entry).collect();
    let mut section = Vec::new();
    section.put(&[NO_FLAGS, files.len() as u32]);
    // The size has only sixteen bits and no padding after it, so the entries are misaligned.
    section.extend((entries.len() as u16).to_le_bytes());
    section.extend(entries);
    section
}

fn contents(files: &[(&str, &str)]) -> Vec<u8> {
    let entry = |&(_, text)| record(&[NO_FLAGS, terminated_size(text)], &terminated(text));
    let entries: Vec<u8> = files.iter().flat_map(entry).collect();
    let size = entries.len() as u32;
    record(&[UNCOMPRESSED << AFTER_FLAGS, size, size, files.len() as u32], &entries)
}

fn arguments(arguments: &[Argument]) -> Vec<u8> {
    let texts = arguments.iter().flat_map(|argument| [&argument.name, &argument.value]);
    let entries: Vec<u8> = texts.flat_map(|text| terminated(text)).collect();
    let mut section = Vec::new();
    section.put(&[NO_FLAGS, entries.len() as u32, arguments.len() as u32]);
    section.extend(entries);
    section
}
