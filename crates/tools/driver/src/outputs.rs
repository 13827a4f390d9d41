//! Writes the outputs of a run. None may be an input or another output. Each file is replaced whole or not at all, and
//! none until all have been written beside their destinations.

use std::io;
use std::path::Path;

use crate::destination::{Destination, Stream};
use crate::files::folder_of;
use crate::identity::{Clash, clashes, describe_lost_input};
use crate::staging::{Staged, remove_leftovers};
use crate::{Failure, host};

/// The files of one run, which are written together once nothing else can fail.
#[derive(Default)]
pub struct Outputs {
    /// Each with its path.
    pub files: Vec<(String, Vec<u8>)>,
    /// Outputs that were asked for but are not written, and which no other may take the place of.
    pub withheld: Vec<String>,
}

/// Outputs that may be written.
pub struct Approved(Vec<Output>);

struct Output {
    name: String,
    destination: Destination,
    bytes: Vec<u8>,
}

pub(crate) fn unwritable(path: &str) -> impl Fn(io::Error) -> Failure {
    move |error| format!("cannot write '{path}': {error}").into()
}

impl Outputs {
    pub fn add(&mut self, path: Option<&str>, bytes: &[u8]) {
        self.files.extend(path.map(|path| (path.to_owned(), bytes.to_vec())));
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Fails if an output is the same file as one of `inputs` or as another output.
    pub fn approve(self, inputs: &[String]) -> Result<Approved, Failure> {
        let locate = |(name, bytes): (String, _)| {
            let destination = Destination::of(&name).map_err(unwritable(&name))?;
            Ok(Output { name, destination, bytes })
        };
        let outputs = self.files.into_iter().map(locate).collect::<Result<Vec<_>, Failure>>()?;
        let withheld: Vec<_> = self.withheld.into_iter().filter_map(|name| locate((name, Vec::new())).ok()).collect();
        let files = outputs.iter().chain(&withheld);
        let files: Vec<_> = files.filter_map(|output| Some((output, output.destination.regular_file()?))).collect();

        let is_new = |output: &Output| matches!(output.destination, Destination::File { exists: false, .. });
        let inputs = if files.iter().all(|file| is_new(file.0)) { &[] } else { inputs };
        if inputs.len() + files.len() > 1 {
            for (index, clash) in clashes(inputs.iter().map(String::as_str), files.iter().map(|file| file.1)) {
                let output = files[index].0;
                match clash {
                    Clash::Input(input) => return Err(describe_lost_input(&output.name, input).into()),
                    Clash::Output(first) if files[first].0.file().or(output.file()).is_some() => {
                        let (first, second) = (&files[first].0.name, &output.name);
                        return Err(format!("the outputs '{first}' and '{second}' are the same file").into());
                    }
                    // A stream takes one after the other.
                    Clash::Output(_) => {}
                }
            }
        }
        Ok(Approved(outputs))
    }
}

impl Output {
    fn file(&self) -> Option<&Path> {
        match &self.destination {
            Destination::File { path, .. } => Some(path),
            Destination::Stream(_) => None,
        }
    }
}

impl Approved {
    /// Keeps the streams, and each file for whose name and new contents `keeps` is true.
    pub fn retain_files(&mut self, mut keeps: impl FnMut(&str, &[u8]) -> bool) {
        self.0.retain(|output| output.file().is_none() || keeps(&output.name, &output.bytes));
    }

    /// Removes what is meant for standard output and standard error, and returns it.
    pub fn take_standard_streams(&mut self) -> Vec<u8> {
        let is_standard =
            |it: &mut Output| matches!(it.destination, Destination::Stream(Stream::Output | Stream::Errors));
        self.0.extract_if(.., is_standard).flat_map(|output| output.bytes).collect()
    }

    /// Where [`Self::write`] makes temporary files.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter_map(Output::file).map(folder_of)
    }

    fn write_streams(&self) -> Result<(), Failure> {
        for Output { name, destination, bytes } in &self.0 {
            if let Destination::Stream(stream) = destination {
                stream.write(bytes).map_err(unwritable(name))?;
            }
        }
        Ok(())
    }

    pub fn write(self) -> Result<(), Failure> {
        if let Some(host) = host::get() {
            self.write_streams()?;
            let files = self.0.iter().filter_map(|output| Some((output.file()?, output.bytes.as_slice())));
            return Ok(host.replace(&Vec::from_iter(files))?);
        }
        let mut staged = Vec::new();
        for (output, path) in self.0.iter().filter_map(|output| Some((output, output.file()?))) {
            staged.push((Staged::beside(path, &output.bytes).map_err(unwritable(&output.name))?, &output.name, path));
        }
        // That run may have had outputs of other names, such as a PDB that is named by its hash.
        if staged.iter().any(|(file, ..)| file.follows_killed_run) {
            self.folders().for_each(remove_leftovers);
        }
        self.write_streams()?;
        // Backwards, so that whatever a killed run leaves includes the file that the next run meets first.
        staged.into_iter().rev().try_for_each(|(file, name, path)| file.commit(path).map_err(unwritable(name)))
    }
}
