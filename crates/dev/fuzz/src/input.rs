//! Trying one input, and making a failing one small.

use std::panic::{self, AssertUnwindSafe};

use hlslc::reflect::Reflection;
use hlslc::{Compilation, Options, inspect};
use hlslc_container::root_signature::{self, RootSignature, Version};

use crate::corpus::Corpus;
use crate::{listing, text};

#[derive(Clone)]
pub(crate) enum Reader {
    /// With its arguments.
    Compiler(Vec<String>),
    /// Likewise.
    Assembler(Vec<String>),
    RootSignature,
    Container,
}

#[derive(Clone)]
pub struct Input {
    pub(crate) reader: Reader,
    pub bytes: Vec<u8>,
}

impl Input {
    /// The arguments with which `hlslc` reads a source.
    pub fn arguments(&self) -> &[String] {
        if let Reader::Compiler(arguments) | Reader::Assembler(arguments) = &self.reader { arguments } else { &[] }
    }

    /// Whether the input is accepted, or else the fault that it shows. The fault's numbers are left out, so that
    /// faults of one cause are equal.
    pub fn try_out(&self, corpus: &Corpus) -> Result<bool, String> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| match &self.reader {
            Reader::Compiler(arguments) => compile(&self.bytes, arguments, corpus),
            Reader::Assembler(arguments) => assemble(&self.bytes, arguments),
            Reader::RootSignature => Ok(read_root_signature(&self.bytes)),
            Reader::Container => Ok(read_container(&self.bytes)),
        }));
        let outcome = outcome.unwrap_or_else(|payload| {
            let text = payload.downcast_ref::<&str>().map(|&text| text.to_owned());
            Err(format!("panic: {}", text.or(payload.downcast_ref::<String>().cloned()).unwrap_or_default()))
        });
        outcome.map_err(|fault| fault.lines().take(1).flat_map(str::chars).filter(|it| !it.is_ascii_digit()).collect())
    }

    /// A source without the lines and tokens that `fault` does not need.
    pub fn shrunk(self, fault: &str, corpus: &Corpus) -> Input {
        let (Reader::Compiler(_), Ok(source)) = (&self.reader, std::str::from_utf8(&self.bytes)) else { return self };
        let with = |text: String| Input { reader: self.reader.clone(), bytes: text.into_bytes() };
        let fails = |text: String| with(text).try_out(corpus).is_err_and(|found| found == fault);
        let lines = needed(source.split_inclusive('\n').collect(), fails);
        with(needed(text::tokens(&lines), fails))
    }
}

/// Removes ever shorter runs of `pieces` for as long as the rest `fails`.
fn needed(mut pieces: Vec<&str>, fails: impl Fn(String) -> bool) -> String {
    const RUNS: [usize; 12] = [1024, 256, 64, 32, 16, 8, 6, 5, 4, 3, 2, 1];
    for run in RUNS {
        let mut end = pieces.len();
        while let Some(start) = end.checked_sub(run) {
            if fails(pieces[..start].concat() + &pieces[end..].concat()) {
                pieces.drain(start..end);
                end = start;
            } else {
                end -= run.div_ceil(8);
            }
        }
    }
    pieces.concat()
}

fn compile(source: &[u8], arguments: &[String], corpus: &Corpus) -> Result<bool, String> {
    let Ok(mut options) = Options::from_arguments(arguments) else { return Ok(false) };
    options.listing = true;
    judge(&hlslc::compile("input.hlsl", source.to_vec(), &options, corpus))
}

/// What has been assembled must list as text that assembles to the same.
fn assemble(source: &[u8], arguments: &[String]) -> Result<bool, String> {
    let run = |source: &[u8], arguments: &[String]| {
        let mut options = Options::from_arguments(arguments).expect("the arguments are valid");
        options.listing = true;
        let assembled = hlslc::assemble("input.ll", source.to_vec(), &options);
        judge(&assembled).map(|_| assembled.output.map(|output| output.text))
    };
    let Some(first) = run(source, arguments)? else { return Ok(false) };
    let second = run(first.as_bytes(), &["--assemble".to_owned(), "-Vd".to_owned()])?;
    let is_same = second.is_some_and(|second| listing::code(&second) == listing::code(&first));
    if is_same { Ok(true) } else { Err("a listing does not come back the same".to_owned()) }
}

fn judge(compilation: &Compilation) -> Result<bool, String> {
    for diagnostic in &compilation.diagnostics {
        if diagnostic.code() == "internal-compiler-error" {
            return Err(diagnostic.message().to_owned());
        }
        if hlslc::codes().all(|code| code != diagnostic.code()) {
            return Err(format!("'{}' is not explained", diagnostic.code()));
        }
        drop([diagnostic.to_string(), diagnostic.draw(true), diagnostic.to_json()]);
    }
    match &compilation.output {
        None if compilation.diagnostics.is_empty() => Err("refused without a reason".to_owned()),
        Some(output) if is_signed(&output.object) && !output.hash.is_empty() => {
            inspect::validate(&output.object).map(|()| true).map_err(|error| format!("signed but invalid: {error}"))
        }
        output => Ok(output.is_some()),
    }
}

/// A library that only a linker reads is not validated, and its digest is zero.
fn is_signed(object: &[u8]) -> bool {
    object.strip_prefix(b"DXBC").is_some_and(|rest| !rest.starts_with(&[0; 16]))
}

fn read_root_signature(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let compiled = [0, 1].map(|minor| root_signature::compile(&text, Version::from_minor(minor)));
    for bytes in compiled.iter().flatten() {
        assert_eq!(&RootSignature::from_bytes(bytes).expect("what was written can be read").to_bytes(), bytes);
    }
    compiled.iter().any(Result::is_ok) || RootSignature::from_bytes(bytes).is_ok_and(|read| read.verify().is_ok())
}

fn read_container(bytes: &[u8]) -> bool {
    let options = Options::from_arguments(["--rewrite", "-Vd"]).expect("the arguments are valid");
    let reflection = Reflection::of_container(bytes);
    drop(reflection.map(|it| (it.to_text(), it.to_json(), it.to_c_header(), it.to_rust())));
    drop((inspect::validate(bytes), inspect::rewrite(bytes, &options), inspect::reflection_data(bytes)));
    inspect::disassemble(bytes).is_ok()
}
