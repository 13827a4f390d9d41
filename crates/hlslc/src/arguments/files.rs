//! The rules on the files that a command line names, and the default names of outputs.

use std::path::Path;

use super::{Action, Arguments};

const STANDARD_STREAM: &str = "-";

/// The flags that write what a compilation makes, or change it on the way.
const PRODUCT_FLAGS: [&str; 14] = [
    "-Fo",
    "-Fc",
    "-Fh",
    "-Fre",
    "-Frs",
    "-Fsh",
    "--emit-header",
    "--emit-rust",
    "--emit-llvm",
    "-getprivate",
    "-setprivate",
    "-setrootsignature",
    "-verifyrootsignature",
    "-extractrootsignature",
];

/// The flags that report on a compilation.
const REPORT_FLAGS: [&str; 9] =
    ["-MD", "-MF", "-H", "-Vi", "-ftime-report", "-ftime-trace", "-ftime-trace=", "--time-report", "--emit-llvm"];

impl Arguments {
    /// The files that `input` names: for a link, it is a list.
    pub fn files_in<'a>(&self, input: &'a str) -> Vec<&'a str> {
        if self.action == Action::Link {
            input.split(';').filter(|path| !path.is_empty()).collect()
        } else {
            vec![input]
        }
    }

    /// Whether `-M`, `-MD` or `-MF` asks for a Make rule.
    pub fn wants_dependencies(&self) -> bool {
        self.action == Action::Dependencies || self.has("-MD") || self.has("-MF")
    }

    /// The paths that only a successful run writes.
    pub fn products(&self) -> impl Iterator<Item = &str> {
        let paths = &self.paths;
        let containers = [&paths.object, &paths.object_header, &paths.listing, &self.options.debug.path];
        let parts = [&paths.reflection, &paths.root_signature, &paths.hash, &paths.get_private_data];
        let others = [&paths.preprocessed, &paths.dependencies, &paths.cpp_structs, &paths.rust_structs];
        containers.into_iter().chain(parts).chain(others).chain([&paths.llvm_bitcode]).filter_map(Option::as_deref)
    }

    /// `after_preprocess` is the word that follows `-P`, if that is no option.
    pub(super) fn settle_files(&mut self, after_preprocess: Option<&str>) -> Result<(), String> {
        let first_given = |flags: &[&'static str]| flags.iter().copied().find(|flag| self.has(flag));
        let (product, report) = (first_given(&PRODUCT_FLAGS), first_given(&REPORT_FLAGS));
        let unusable = match self.action {
            Action::Validate | Action::Compare => product.or(report),
            Action::Run => product.or(first_given(&["-MD", "-MF"])),
            Action::Reflect | Action::Disassemble | Action::Rewrite => report,
            _ => None,
        };
        if let Some((flag, action)) = unusable.zip(self.action_flag) {
            return Err(format!("{flag} cannot be used with {action}"));
        }
        if self.action == Action::Preprocess {
            self.name_preprocessed(after_preprocess);
            product.inspect(|flag| self.options.ignore(format!("{flag} is ignored with -P, whose output -Fi names")));
        }
        if self.has("-Vn") && !self.has("-Fh") {
            self.options.ignore("-Vn is ignored without -Fh".to_owned());
        }
        match (self.action, self.action_flag, self.stray_words.first().zip(self.input.as_ref())) {
            (
                Action::Compile
                | Action::Dependencies
                | Action::Validate
                | Action::Compare
                | Action::Help
                | Action::Version,
                ..,
            ) => Ok(()),
            (_, Some(action), Some((first, last))) => {
                let hint = if self.action == Action::Link { "; list the libraries in one, as \"a;b\"" } else { "" };
                Err(format!("{action} takes one input, not both '{first}' and '{last}'{hint}"))
            }
            _ => Ok(()),
        }
    }

    /// As in FXC, `-P OUTPUT` names the output if there is an input besides.
    fn name_preprocessed(&mut self, after_flag: Option<&str>) {
        let (Some(input), None) = (&mut self.input, &self.paths.preprocessed) else { return };
        if let (Some(output), [other]) = (after_flag, &mut self.stray_words[..]) {
            if input == output {
                std::mem::swap(input, other);
            }
            self.paths.preprocessed = self.stray_words.pop();
        } else if input == STANDARD_STREAM {
            self.paths.preprocessed = Some(STANDARD_STREAM.to_owned());
        } else {
            self.paths.preprocessed = Some(Path::new(input).with_extension("i").to_string_lossy().into_owned());
        }
    }
}
