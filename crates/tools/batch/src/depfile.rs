//! One Make rule for a whole build, so that a build system can run a batch as a single step.

use hlslc_driver::{Failure, Outputs, make_rule};

use crate::Report;
use crate::workers::create_folders;

/// What `-MF`, `-MT` and `-MP` ask of a batch.
pub struct Depfile {
    pub path: String,
    /// Without one, every output is a target.
    pub target: Option<String>,
    pub has_empty_rules: bool,
}

impl Depfile {
    /// `protected` are the files that it must not replace.
    pub(crate) fn write(&self, manifest: &str, report: &Report, protected: &[String]) -> Result<(), Failure> {
        let targets = match &self.target {
            Some(target) => vec![target.as_str()],
            // Ninja refuses a rule without a target.
            None if report.outputs.is_empty() => vec![self.path.as_str()],
            None => report.outputs.iter().map(String::as_str).collect(),
        };
        let others = report.inputs.iter().map(String::as_str).filter(|&path| path != manifest);
        let rule = make_rule(&targets, &Vec::from_iter([manifest].into_iter().chain(others)), self.has_empty_rules)?;
        let mut outputs = Outputs::default();
        outputs.add(Some(&self.path), rule.as_bytes());
        create_folders(&outputs)?;
        outputs.approve(protected)?.write()
    }
}
