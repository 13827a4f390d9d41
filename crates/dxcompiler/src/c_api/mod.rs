//! The plain C API that `include/hlslc.h` declares. Its functions and numbers never change, and can only be added to.

mod exports;

use std::sync::OnceLock;

use hlslc::{Diagnostic, FileProvider, Output, Session, inspect};
use hlslc_driver::report::{Report, Source};

/// `None` stands for an empty output.
type MakeOutput = fn(&Report) -> Option<Vec<u8>>;

/// Each kind of output, from kind 1 on.
const OUTPUTS: [MakeOutput; 11] = [
    |report| Some(report.diagnostics.iter().map(ToString::to_string).collect::<String>().into()),
    |report| Some(lines(report.diagnostics.iter().map(Diagnostic::to_json))),
    |report| Some(lines(report.includes.iter().cloned())),
    |report| Some(report.output.as_ref()?.object.clone()),
    |report| Some(text(report.output.as_ref()?)?.into()),
    |report| Some(report.output.as_ref()?.reflect().ok()?.to_json().into()),
    |report| Some(report.output.as_ref()?.reflection.clone()),
    |report| Some(report.output.as_ref()?.root_signature.clone()),
    |report| Some(report.output.as_ref()?.hash.clone()),
    |report| Some(report.output.as_ref()?.pdb.clone()),
    |report| Some(report.output.as_ref()?.pdb_name.clone().into()),
];

/// `hlslc_result`
struct CResult {
    report: Report,
    /// The outputs that have been asked for, each with a NUL after it.
    given: [OnceLock<Vec<u8>>; OUTPUTS.len()],
}

impl CResult {
    fn new(report: Report) -> CResult {
        CResult { report, given: Default::default() }
    }

    fn compile(session: Option<&Session>, line: &[String], source: Option<&[u8]>, files: &dyn FileProvider) -> CResult {
        hlslc_allocator::Recycler::enable_for_thread();
        CResult::new(Report::compile(session, line, Source { name: None, contents: source.map(Vec::from) }, files))
    }

    /// The bytes of an output and a NUL, if the kind is known.
    fn terminated_output(&self, kind: u32) -> Option<&[u8]> {
        let index = kind.checked_sub(1)? as usize;
        Some(self.given.get(index)?.get_or_init(|| {
            let mut bytes = OUTPUTS[index](&self.report).unwrap_or_default();
            bytes.push(0);
            bytes
        }))
    }
}

fn lines(items: impl Iterator<Item = String>) -> Vec<u8> {
    items.map(|item| item + "\n").collect::<String>().into()
}

fn text(output: &Output) -> Option<String> {
    if output.object.is_empty() { Some(output.text.clone()) } else { inspect::disassemble(&output.object).ok() }
}
