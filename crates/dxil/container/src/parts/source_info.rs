//! `SRCI`: the names of the source files, their text and the command line, as three sections.
//!
//! Most things in it are records: a word with the record's whole size, then contents padded to four bytes.

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use crate::bytes::{Cursor, Put};
use crate::{Error, Part};

const CONTENTS: u32 = 0;
const NAMES: u32 = 1;
const ARGUMENTS: u32 = 2;
const SECTION_COUNT: u32 = 3;
/// Sixteen bits of flags, all reserved, come before a section's kind, the count of sections and the compression.
const AFTER_FLAGS: u32 = 16;
const NO_FLAGS: u32 = 0;
const UNCOMPRESSED: u32 = 0;
const ZLIB: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceInfo {
    /// Each file's name and text, starting with the main one.
    pub files: Vec<(String, String)>,
    /// Each flag, without dashes, and its value. Either may be empty.
    pub arguments: Vec<(String, String)>,
}

impl SourceInfo {
    pub fn write(&self) -> Vec<u8> {
        const TYPICAL_OVERHEAD: usize = 1024;
        let mut bytes = Vec::with_capacity(TYPICAL_OVERHEAD + self.contents_size());
        put_record(&mut bytes, &[SECTION_COUNT << AFTER_FLAGS], |bytes| {
            put_record(bytes, &[NAMES << AFTER_FLAGS], |bytes| self.put_names(bytes));
            put_record(bytes, &[CONTENTS << AFTER_FLAGS], |bytes| self.put_contents(bytes));
            put_record(bytes, &[ARGUMENTS << AFTER_FLAGS], |bytes| self.put_arguments(bytes));
        });
        bytes
    }

    fn put_names(&self, bytes: &mut Vec<u8>) {
        let mut entries = Vec::new();
        for (name, text) in &self.files {
            put_record(&mut entries, &[NO_FLAGS, terminated_size(name), terminated_size(text)], |bytes| {
                put_terminated(bytes, name)
            });
        }
        bytes.put(&[NO_FLAGS, self.files.len() as u32]);
        // The size has only sixteen bits and no padding after it, so the entries are misaligned.
        bytes.extend((entries.len() as u16).to_le_bytes());
        bytes.extend(entries);
    }

    fn contents_size(&self) -> usize {
        const HEADER_SIZE: usize = 12;
        self.files.iter().map(|(_, text)| HEADER_SIZE + (terminated_size(text) as usize).next_multiple_of(4)).sum()
    }

    fn put_contents(&self, bytes: &mut Vec<u8>) {
        let size = self.contents_size() as u32;
        put_record(bytes, &[UNCOMPRESSED << AFTER_FLAGS, size, size, self.files.len() as u32], |bytes| {
            for (_, text) in &self.files {
                put_record(bytes, &[NO_FLAGS, terminated_size(text)], |bytes| put_terminated(bytes, text));
            }
        });
    }

    fn put_arguments(&self, bytes: &mut Vec<u8>) {
        let texts = self.arguments.iter().flat_map(|(name, value)| [name, value]);
        bytes.put(&[NO_FLAGS, texts.clone().map(|text| terminated_size(text)).sum(), self.arguments.len() as u32]);
        texts.for_each(|text| put_terminated(bytes, text));
    }

    pub fn parse(part: Part<'_>) -> Result<SourceInfo, Error> {
        let mut sections = read_record(&mut part.cursor())?;
        let (mut names, mut texts, mut arguments) = Default::default();
        for _ in 0..sections.word("the count of source sections")? >> AFTER_FLAGS {
            let mut section = read_record(&mut sections)?;
            match section.word("the kind of a source section")? >> AFTER_FLAGS {
                NAMES => names = read_names(section)?,
                CONTENTS => texts = read_contents(section)?,
                ARGUMENTS => arguments = read_arguments(section)?,
                _ => {}
            }
        }
        if names.len() != texts.len() {
            return Err(part.cursor().error(format!("{} source files have {} names", texts.len(), names.len())));
        }
        Ok(SourceInfo { files: names.into_iter().zip(texts).collect(), arguments })
    }
}

fn put_record(bytes: &mut Vec<u8>, header: &[u32], put_data: impl FnOnce(&mut Vec<u8>)) {
    let start = bytes.len();
    bytes.put(&[0]);
    bytes.put(header);
    put_data(bytes);
    bytes.align();
    let size = (bytes.len() - start) as u32;
    bytes[start..][..size_of::<u32>()].copy_from_slice(&size.to_le_bytes());
}

fn put_terminated(bytes: &mut Vec<u8>, text: &str) {
    bytes.extend_from_slice(text.as_bytes());
    bytes.push(0);
}

fn terminated_size(text: &str) -> u32 {
    text.len() as u32 + 1
}

/// The contents of the next record.
fn read_record<'a>(cursor: &mut Cursor<'a>) -> Result<Cursor<'a>, Error> {
    let size = cursor.word("the size of a source record")? as usize;
    cursor.take(size.saturating_sub(size_of::<u32>()), "a source record")
}

/// The text of each of `count` records, whose headers have `N` words: flags, then the size of that text.
fn read_texts<const N: usize>(mut entries: Cursor<'_>, count: u32) -> Result<Vec<String>, Error> {
    let text = |_| {
        let mut entry = read_record(&mut entries)?;
        let size = entry.words::<N>("the header of a source entry")?[1].saturating_sub(1);
        Ok(String::from_utf8_lossy(entry.take(size as usize, "a source entry")?.rest()).into_owned())
    };
    (0..count).map(text).collect()
}

fn read_names(mut section: Cursor<'_>) -> Result<Vec<String>, Error> {
    let [_flags, count] = section.words("the header of the source names")?;
    section.array::<{ size_of::<u16>() }>("the size of the source names")?;
    read_texts::<3>(section, count)
}

fn read_contents(mut section: Cursor<'_>) -> Result<Vec<String>, Error> {
    let [_, compression, size, full_size, count] = section.words("the header of the source text")?;
    let entries = section.take(size as usize, "the source text")?;
    match compression >> AFTER_FLAGS {
        UNCOMPRESSED => read_texts::<2>(entries, count),
        ZLIB => {
            let expanded = decompress_to_vec_zlib_with_limit(entries.rest(), full_size as usize)
                .map_err(|_| entries.error("the source text cannot be decompressed"))?;
            read_texts::<2>(Cursor::new(&expanded, entries.offset()), count)
        }
        _ => Err(entries.error("the source text has an unknown kind of compression")),
    }
}

fn read_arguments(mut section: Cursor<'_>) -> Result<Vec<(String, String)>, Error> {
    let [_flags, size, count] = section.words("the header of the arguments")?;
    let mut entries = section.take(size as usize, "the arguments")?;
    let mut next = || {
        let text = entries.string()?;
        entries.take(text.len() + 1, "an argument").map(|_| text.to_owned())
    };
    (0..count).map(|_| Ok((next()?, next()?))).collect()
}
