//! Compiles a generated program in several ways that must agree, and shrinks it if they do not.

use std::mem::discriminant;

use hlslc_dxil::Module;
use hlslc_interp::Program;

use crate::compare::trial;
use crate::inputs::Inputs;
use crate::{Verdict, generate, load};

/// Turns source text and DXC's arguments into a container, or into the messages that refuse it.
pub type Compiler<'a> = &'a dyn Fn(&str, &[&str]) -> Result<Vec<u8>, String>;

const TARGET: [&str; 3] = ["-T", "cs_6_6", "-enable-16bit-types"];

/// Arguments that must not change what a program computes. The macros are those of the generator's prelude.
const VARIANTS: [&[&str]; 3] = [&[], &["-DKNOWN_INPUTS"], &["-Od"]];
const BASELINE: &[&str] = &["-DPLAIN"];

pub struct Fuzzer<'a> {
    pub subject: Compiler<'a>,
    /// Another compiler to agree with. Without one, or if it fails, the subject compiles the baseline too.
    pub reference: Option<Compiler<'a>>,
}

#[derive(Debug)]
pub struct Fault {
    pub arguments: &'static [&'static str],
    pub description: String,
    /// The shrunk program, if shrinking was asked for.
    pub source: String,
}

enum Failure {
    Refused(String),
    Differs(String),
    /// The baseline has undefined behaviour, which the generator never writes.
    Undefined(String),
}

fn build(compiler: Compiler<'_>, source: &str, arguments: &[&str]) -> Result<Module, String> {
    load(&compiler(source, &[&TARGET, arguments].concat())?)
}

impl Fuzzer<'_> {
    /// Checks the program of `seed`. `Ok` tells whether its results were compared with the reference's.
    pub fn check(&self, seed: u64, shrink: bool) -> Result<bool, Fault> {
        let template = generate(seed);
        let source = template.render();
        let referred =
            self.reference.and_then(|reference| Some((reference, build(reference, &source, BASELINE).ok()?)));
        let has_reference = referred.is_some();
        let (baseline, expected) = match referred {
            Some((reference, expected)) => (reference, Ok(expected)),
            None => (self.subject, build(self.subject, &source, BASELINE)),
        };
        for arguments in expected.is_err().then_some(BASELINE).into_iter().chain(VARIANTS) {
            let Some(failure) = self.failure(seed, &source, arguments, expected.as_ref().ok()) else { continue };
            let fails_alike = |source: &str| {
                let expected =
                    (!matches!(failure, Failure::Refused(_))).then(|| build(baseline, source, BASELINE).ok());
                match (self.failure(seed, source, arguments, expected.flatten().as_ref()), &failure) {
                    (Some(Failure::Refused(new)), Failure::Refused(old)) => gist(&new) == gist(old),
                    (new, old) => new.is_some_and(|new| discriminant(&new) == discriminant(old)),
                }
            };
            let source = if shrink { template.shrink(fails_alike).render() } else { source };
            let (Failure::Refused(description) | Failure::Differs(description) | Failure::Undefined(description)) =
                failure;
            return Err(Fault { arguments, description, source });
        }
        Ok(has_reference)
    }

    fn failure(&self, seed: u64, source: &str, arguments: &[&str], expected: Option<&Module>) -> Option<Failure> {
        let actual = match build(self.subject, source, arguments) {
            Ok(actual) => actual,
            Err(messages) => return Some(Failure::Refused(messages)),
        };
        match trial(&Program::new(expected?), &Program::new(&actual), &Inputs::whole_numbers(seed)) {
            Verdict::Different(difference) => Some(Failure::Differs(difference)),
            Verdict::Inconclusive(reason) => Some(Failure::Undefined(format!("the baseline fails: {reason}"))),
            Verdict::Same { .. } => None,
        }
    }
}

/// The first error among a compiler's messages, without the numbers that shrinking changes.
fn gist(messages: &str) -> String {
    let line = messages.lines().find(|line| line.contains("error") || line.contains("panicked"));
    line.unwrap_or(messages).replace(|character: char| character.is_ascii_digit(), "")
}
