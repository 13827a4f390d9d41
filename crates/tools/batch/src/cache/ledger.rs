//! What each job of a manifest last read and wrote, which lets an unchanged one be skipped without preprocessing.
//!
//! Inputs and outputs are both checked by their contents, so a ledger that is out of date is harmless.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::{fs, io};

use hlslc_driver::Style;
use serde::{Deserialize, Serialize};

use super::record;
use crate::digest::Digest;
use crate::report::Message;
use crate::snapshot::{Input, Kind, Snapshot};
use crate::workers::lock;

const SEAL_KEY: Digest = Digest(*b"ledger of builds");

/// The inputs and messages of a job. Most permutations of a shader have the same, which are kept and checked once.
#[derive(Serialize, Deserialize)]
pub struct Basis {
    digest: Digest,
    inputs: Vec<Input>,
    pub messages: Vec<Message>,
    /// How the first input that has changed did so.
    #[serde(skip)]
    change: OnceLock<Option<String>>,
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

/// The stamp of the compiler, the style of the messages, the bases, and the records with the digests of theirs.
type Stored<B, O> = (Digest, u8, Vec<B>, Vec<(Digest, Digest, O)>);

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
        let (writer, previous) = read_records(path, style).unzip();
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
        let first_time = || match self.generated(output) {
            Some(_) => Some("its arguments have changed".into()),
            None => Some("it is new, or failed last time".into()),
        };
        self.previous.get(&key).map_or_else(first_time, |record| self.change(record, snapshot))
    }

    fn change(&self, Record { basis, outputs, .. }: &Record, snapshot: &Snapshot) -> Option<String> {
        if !self.is_of_this_compiler {
            return Some("the compiler has changed".into());
        }
        let input = || {
            basis.inputs.iter().find(|input| !snapshot.agrees_with(input)).map(|input| {
                let change = match input.kind {
                    Kind::Folder => "has other files",
                    Kind::File if !Path::new(&input.path).exists() => "is gone",
                    Kind::File if input.was_missing() => "has appeared",
                    Kind::File => "has changed",
                };
                format!("'{}' {change}", input.path)
            })
        };
        basis.change.get_or_init(input).clone().or_else(|| {
            outputs.iter().find_map(|(path, digest)| match contents_of(path) {
                None => Some(format!("the output '{path}' is missing")),
                found => (found != Some(*digest)).then(|| format!("the output '{path}' has been changed")),
            })
        })
    }

    /// The record of the job with this key, if its inputs and outputs are as they were.
    pub fn current(&self, key: Digest, snapshot: &Snapshot) -> Option<&Record> {
        self.previous.get(&key).filter(|record| self.change(record, snapshot).is_none())
    }

    pub fn basis(&self, inputs: Vec<Input>, messages: &[Message]) -> Arc<Basis> {
        let digest = Digest::of_value((&inputs, messages));
        let new = || Arc::new(Basis { digest, inputs, messages: messages.to_vec(), change: OnceLock::new() });
        lock(&self.bases).entry(digest).or_insert_with(new).clone()
    }

    /// Replaces the file with one that has only these records.
    pub fn save(&self, records: &[&Record]) -> io::Result<()> {
        let bases: HashMap<_, _> = records.iter().map(|record| (record.basis.digest, &*record.basis)).collect();
        let records = records.iter().map(|record| (record.key, record.basis.digest, &record.outputs)).collect();
        let stored: Stored<_, _> = (self.compiler, self.style as u8, bases.into_values().collect(), records);
        fs::write(self.path, record::seal(SEAL_KEY, &stored))
    }
}

pub fn contents_of(path: &str) -> Option<Digest> {
    fs::read(path).ok().map(|bytes| Digest::of(&bytes))
}

/// The stamp of the compiler that wrote them, and the records.
fn read_records(path: &Path, style: Style) -> Option<(Digest, HashMap<Digest, Record>)> {
    let (compiler, kept_style, bases, records): Stored<Basis, _> = record::unseal(SEAL_KEY, &fs::read(path).ok()?)?;
    let bases = bases.into_iter().filter(|basis| record::can_serve(&basis.messages, kept_style, style));
    let bases: HashMap<_, _> = bases.map(|basis| (basis.digest, Arc::new(basis))).collect();
    let record = |(key, basis, outputs)| Some((key, Record { key, basis: bases.get(&basis)?.clone(), outputs }));
    Some((compiler, records.into_iter().filter_map(record).collect()))
}
