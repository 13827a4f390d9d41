//! The good inputs that mutation starts from: lit tests, with the arguments on their `RUN` lines.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;
use std::{fs, io};

use hlslc::{FileProvider, Options};

/// The flags that decide how a source is read. Each takes a value, except those that start with `-enable`.
const KEPT_FLAGS: [&str; 5] = ["-T", "-E", "-D", "-HV", "-enable"];

pub(crate) struct Sample {
    pub text: String,
    pub arguments: Vec<String>,
    /// Compiled when first needed; empty if the source is refused.
    containers: OnceLock<Vec<Vec<u8>>>,
}

/// Sources, and the only files that they may include.
#[derive(Default)]
pub struct Corpus {
    pub(crate) samples: Vec<Sample>,
    by_file_name: BTreeMap<String, String>,
}

impl Corpus {
    /// Reads every source in these folders and below.
    pub fn load(folders: &[impl AsRef<Path>]) -> io::Result<Corpus> {
        let mut corpus = Corpus::default();
        folders.iter().try_for_each(|folder| corpus.add_folder(folder.as_ref()))?;
        if corpus.samples.is_empty() {
            return Err(io::Error::other("no source has a RUN line with a profile"));
        }
        Ok(corpus)
    }

    fn add_folder(&mut self, folder: &Path) -> io::Result<()> {
        let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        for path in paths {
            if path.is_dir() {
                self.add_folder(&path)?;
            } else if path.extension().is_some_and(|extension| ["hlsl", "hlsli", "h"].iter().any(|it| extension == *it))
            {
                let text = hlslc::decode(fs::read(&path)?);
                self.add_sample(&text);
                self.by_file_name.insert(path.file_name().unwrap_or_default().to_string_lossy().into_owned(), text);
            }
        }
        Ok(())
    }

    fn add_sample(&mut self, text: &str) {
        let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let mut commands = text.lines().filter_map(|line| Some(kept_arguments(line.split_once("RUN:")?.1)));
        if let Some(arguments) = commands.find(|arguments| Options::from_arguments(arguments).is_ok()) {
            self.samples.push(Sample { text: code.join("\n") + "\n", arguments, containers: OnceLock::new() });
        }
    }

    /// The containers and the PDB that a sample compiles to.
    pub(crate) fn containers<'a>(&self, sample: &'a Sample) -> &'a [Vec<u8>] {
        let compile = |extra: &[&str]| {
            let arguments = sample.arguments.iter().map(String::as_str).chain(extra.iter().copied());
            let options = Options::from_arguments(arguments).ok()?;
            hlslc::compile("sample.hlsl", sample.text.clone().into_bytes(), &options, self).output
        };
        sample.containers.get_or_init(|| {
            let outputs = [compile(&[]), compile(&["-Zi", "-Qembed_debug"])].into_iter().flatten();
            outputs.flat_map(|output| [output.object, output.pdb]).filter(|bytes| !bytes.is_empty()).collect()
        })
    }
}

fn kept_arguments(command: &str) -> Vec<String> {
    let mut words = command.split_whitespace().take_while(|&word| word != "|");
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        if KEPT_FLAGS.iter().any(|flag| word.starts_with(flag)) {
            kept.push(word.to_owned());
            kept.extend(KEPT_FLAGS.contains(&word).then(|| words.next()).flatten().map(str::to_owned));
        }
    }
    kept
}

impl FileProvider for Corpus {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let text = self.by_file_name.get(path.rsplit('/').next().unwrap_or(path));
        Ok(text.ok_or(io::ErrorKind::NotFound)?.clone().into_bytes())
    }
}
