//! What each job of a manifest last read and wrote, which lets an unchanged one be skipped without preprocessing.
//!
//! Inputs and outputs are both checked by their contents, so a ledger that is out of date is harmless.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::{fs, io};

use hlslc_driver::Style;

use super::record::{self, pack, pack_messages, unpack, unpack_messages};
use crate::digest::Digest;
use crate::report::Message;
use crate::snapshot::{Input, Kind, Snapshot};
use crate::workers::lock;

const SEAL_KEY: Digest = Digest(*b"ledger of builds");

/// The inputs and messages of a job. Most permutations of a shader have the same, which are kept and checked once.
pub struct Basis {
    digest: Digest,
    inputs: Vec<Input>,
    pub messages: Vec<Message>,
    is_current: OnceLock<bool>,
}

impl Basis {
    /// The files that were found.
    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.inputs.iter().filter(|input| input.kind == Kind::File && !input.was_missing()).map(|input| &input.path)
    }
}

#[derive(Clone)]
pub struct Record {
    /// Of the job's command line.
    pub key: Digest,
    pub basis: Arc<Basis>,
    /// The path of each, and the digest of its contents.
    pub outputs: Vec<(String, Digest)>,
}

pub struct Ledger<'a> {
    path: &'a Path,
    compiler: Digest,
    style: Style,
    previous: HashMap<Digest, Record>,
    /// The records of another compiler only tell which files are generated.
    is_of_this_compiler: bool,
    /// The paths and contents of the previous outputs.
    generated: OnceLock<HashMap<String, Digest>>,
    bases: Mutex<HashMap<Digest, Arc<Basis>>>,
}

impl<'a> Ledger<'a> {
    pub fn load(path: &'a Path, compiler: Digest, style: Style) -> Self {
        let previous = fs::read(path).ok().and_then(|bytes| unpack_records(&bytes, style));
        let (writer, previous) = previous.unzip();
        let (previous, is_of_this_compiler) = (previous.unwrap_or_default(), writer == Some(compiler));
        Ledger {
            path,
            compiler,
            style,
            previous,
            is_of_this_compiler,
            generated: OnceLock::new(),
            bases: Mutex::default(),
        }
    }

    /// The digest of what the last build left at `path`.
    pub fn generated(&self, path: &str) -> Option<Digest> {
        let outputs = || self.previous.values().flat_map(|record| record.outputs.iter().cloned()).collect();
        self.generated.get_or_init(outputs).get(path).copied()
    }

    /// The record to keep for a job that this build leaves out.
    pub fn previous(&self, key: Digest) -> Option<&Record> {
        self.previous.get(&key).filter(|_| self.is_of_this_compiler)
    }

    /// Why the job with this key and container is out of date, if it is.
    pub fn reason(&self, key: Digest, output: &str, snapshot: &Snapshot) -> Option<String> {
        let Some(Record { basis, outputs, .. }) = self.previous.get(&key) else {
            let is_known = self.generated(output).is_some();
            return Some(if is_known { "its arguments have changed" } else { "it is new, or failed last time" }.into());
        };
        if !self.is_of_this_compiler {
            return Some("the compiler has changed".into());
        }
        let input = basis.inputs.iter().find(|input| !snapshot.agrees_with(input)).map(|input| {
            let change = match input.kind {
                Kind::Folder => "has other files",
                Kind::File if !Path::new(&input.path).exists() => "is gone",
                Kind::File if input.was_missing() => "has appeared",
                Kind::File => "has changed",
            };
            format!("'{}' {change}", input.path)
        });
        input.or_else(|| {
            outputs.iter().find_map(|(path, digest)| match contents_of(path) {
                None => Some(format!("the output '{path}' is missing")),
                found => (found != Some(*digest)).then(|| format!("the output '{path}' has been changed")),
            })
        })
    }

    /// The record of the job with this key, if its inputs and outputs are as they were.
    pub fn current(&self, key: Digest, snapshot: &Snapshot) -> Option<&Record> {
        self.previous.get(&key).filter(|Record { basis, outputs, .. }| {
            self.is_of_this_compiler
                && *basis.is_current.get_or_init(|| basis.inputs.iter().all(|input| snapshot.agrees_with(input)))
                && outputs.iter().all(|(path, digest)| contents_of(path) == Some(*digest))
        })
    }

    pub fn basis(&self, inputs: Vec<Input>, messages: &[Message]) -> Arc<Basis> {
        let digest = Digest::of(&pack_basis(&inputs, messages, self.style));
        let new = || Arc::new(Basis { digest, inputs, messages: messages.to_vec(), is_current: OnceLock::new() });
        lock(&self.bases).entry(digest).or_insert_with(new).clone()
    }

    /// Replaces the file with one that has only these records.
    pub fn save(&self, records: &[&Record]) -> io::Result<()> {
        let bases: HashMap<_, _> = records.iter().map(|record| (record.basis.digest, &record.basis)).collect();
        let bases = pack(bases.values().map(|basis| pack_basis(&basis.inputs, &basis.messages, self.style)));
        let records = pack(records.iter().map(|record| {
            let outputs = record.outputs.iter().flat_map(|(path, digest)| [path.as_bytes(), &digest.0]);
            pack([record.key.as_ref(), record.basis.digest.as_ref()].into_iter().chain(outputs))
        }));
        fs::write(self.path, record::seal(SEAL_KEY, &[&self.compiler.0, &bases, &records]))
    }
}

pub fn contents_of(path: &str) -> Option<Digest> {
    fs::read(path).ok().map(|bytes| Digest::of(&bytes))
}

fn pack_basis(inputs: &[Input], messages: &[Message], style: Style) -> Vec<u8> {
    let fields = inputs.iter().flat_map(|input| [kind_name(input.kind), input.path.as_bytes(), &input.digest.0]);
    pack([pack(fields), pack_messages(messages, style)])
}

fn kind_name(kind: Kind) -> &'static [u8] {
    match kind {
        Kind::File => b"file",
        Kind::Folder => b"folder",
    }
}

fn unpack_basis(bytes: &[u8], style: Style) -> Option<Basis> {
    let [inputs, messages] = unpack(bytes)?[..] else { return None };
    let input = |&[kind, path, digest]: &[&[u8]; 3]| {
        let kind = [Kind::File, Kind::Folder].into_iter().find(|&known| kind_name(known) == kind)?;
        Some(Input { kind, path: record::text(path)?, digest: Digest::from_slice(digest)? })
    };
    Some(Basis {
        digest: Digest::of(bytes),
        inputs: unpack(inputs)?.as_chunks().0.iter().map(input).collect::<Option<_>>()?,
        messages: unpack_messages(messages, style)?,
        is_current: OnceLock::new(),
    })
}

/// The stamp of the compiler that wrote them, and the records.
fn unpack_records(bytes: &[u8], style: Style) -> Option<(Digest, HashMap<Digest, Record>)> {
    let [compiler, bases, records] = record::unseal(SEAL_KEY, bytes)?[..] else { return None };
    let bases = unpack(bases)?.into_iter().filter_map(|basis| unpack_basis(basis, style));
    let bases: HashMap<_, _> = bases.map(|basis| (basis.digest, Arc::new(basis))).collect();
    let output = |&[path, digest]: &[&[u8]; 2]| record::text(path).zip(Digest::from_slice(digest));
    let record = |bytes: &[u8]| {
        let [key, basis, ref outputs @ ..] = unpack(bytes)?[..] else { return None };
        let (key, basis) = (Digest::from_slice(key)?, bases.get(&Digest::from_slice(basis)?)?.clone());
        Some((key, Record { key, basis, outputs: outputs.as_chunks().0.iter().map(output).collect::<Option<_>>()? }))
    };
    Some((Digest::from_slice(compiler)?, unpack(records)?.into_iter().filter_map(record).collect()))
}
