//! Compiles a generated program in several ways that must agree, and shrinks it if they do not.

use std::mem::discriminant;

use hlslc_dxil::Module;
use hlslc_interp::Program;

use crate::{Inputs, Verdict, compare, generate, load};

/// Turns source text and DXC's arguments into a container, or into the messages that refuse it.
pub type Compiler<'a> = &'a dyn Fn(&str, &[&str]) -> Result<Vec<u8>, String>;

const TARGET: [&str; 2] = ["-T", "cs_6_6"];

/// Arguments that must not change what a program computes. The macros are those of the generator's prelude.
const VARIANTS: [&[&str]; 3] = [&[], &["-DKNOWN_INPUTS"], &["-Od", "-DKEEP_LOOPS"]];

pub struct Fuzzer<'a> {
    pub subject: Compiler<'a>,
    /// Another compiler to agree with. Without one, the subject's variants are compared with its first.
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
}

fn build(compiler: Compiler<'_>, source: &str, arguments: &[&str]) -> Result<Module, String> {
    load(&compiler(source, &[&TARGET, arguments].concat())?)
}

impl Fuzzer<'_> {
    /// Checks the program of `seed`. `Ok` tells whether its results were compared with the reference's.
    pub fn check(&self, seed: u64, shrink: bool) -> Result<bool, Fault> {
        let generated = generate(seed);
        let source = generated.template.render();
        let reference = self.reference.filter(|_| !generated.aliases_arguments);
        let expected = reference.and_then(|reference| build(reference, &source, &[]).ok());
        let has_reference = expected.is_some();
        let baseline = reference.filter(|_| has_reference).unwrap_or(self.subject);
        let expected = expected.map_or_else(|| build(baseline, &source, &[]), Ok);
        for &arguments in &VARIANTS[usize::from(!has_reference && expected.is_ok())..] {
            let Some(failure) = self.failure(seed, &source, arguments, expected.as_ref().ok()) else { continue };
            let fails_alike = |source: &str| {
                let expected = matches!(failure, Failure::Differs(_)).then(|| build(baseline, source, &[]).ok());
                match (self.failure(seed, source, arguments, expected.flatten().as_ref()), &failure) {
                    (Some(Failure::Refused(new)), Failure::Refused(old)) => gist(&new) == gist(old),
                    (new, old) => new.is_some_and(|new| discriminant(&new) == discriminant(old)),
                }
            };
            let source = if shrink { generated.template.shrink(fails_alike).render() } else { source };
            let (Failure::Refused(description) | Failure::Differs(description)) = failure;
            return Err(Fault { arguments, description, source });
        }
        Ok(has_reference)
    }

    fn failure(&self, seed: u64, source: &str, arguments: &[&str], expected: Option<&Module>) -> Option<Failure> {
        let actual = match build(self.subject, source, arguments) {
            Ok(actual) => actual,
            Err(messages) => return Some(Failure::Refused(messages)),
        };
        match compare(&Program::new(expected?), &Program::new(&actual), &Inputs::whole_numbers(seed)) {
            Verdict::Different(difference) => Some(Failure::Differs(difference)),
            Verdict::Same { .. } | Verdict::Inconclusive(_) => None,
        }
    }
}

/// The first error among a compiler's messages, without the numbers that shrinking changes.
fn gist(messages: &str) -> String {
    let line = messages.lines().find(|line| line.contains("error") || line.contains("panicked"));
    line.unwrap_or(messages).replace(|character: char| character.is_ascii_digit(), "")
}
