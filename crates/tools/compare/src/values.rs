//! Runs two modules on the same inputs, and compares all that they write.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use hlslc_dxil::{Module, StageState};
use hlslc_interp::{Finding, Machine, Problem, Program, Rounding, Scalar, Settings, Word};

use crate::inputs::Inputs;
use crate::recorder::{Recorder, Target};

/// Floats agree within this share of the expected value, or of [`SMALL`] if that is greater.
const FLOAT_TOLERANCE: f64 = 1e-4;
const HALF_TOLERANCE: f64 = 4e-3;
const SMALL: f64 = 1e-2;
/// A difference is put down to rounding if perturbed runs move the value by at least this share of it.
const NOISE_SHARE: f64 = 1.0 / 8.0;
const PERTURBED_RUNS: u64 = 4;

const STEP_LIMIT: u64 = 3_000_000;
const WAVE_SIZE: u32 = 8;
/// Invocations of a stage that has no thread groups: two quads.
const INVOCATIONS: u32 = 8;

#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Verdict {
    /// `values` agree. `excused` more differ, but are not finite or are ill-conditioned.
    #[display("same\t{values} values, {excused} excused")]
    Same { values: usize, excused: usize },
    /// The first module gives no defined result to compare with.
    #[display("inconclusive\t{_0}")]
    Inconclusive(String),
    #[display("different\t{_0}")]
    Different(String),
}

/// The module in a container.
pub fn load(container: &[u8]) -> Result<Module, String> {
    let container = hlslc_container::Container::parse(container).map_err(|error| error.to_string())?;
    let module = container.module().map_err(|error| error.to_string())?;
    hlslc_llvm::verify(&module.llvm).map_err(|error| error.to_string())?;
    Ok(module)
}

pub struct Run<'a> {
    pub recorder: Recorder<'a>,
    /// What the shader did that has no defined result.
    undefined_behaviour: Option<String>,
    leaves_an_array: bool,
}

fn run<'a>(program: &Program<'a>, inputs: &'a Inputs, settings: Settings) -> Result<Run<'a>, String> {
    let entry = program.module().entry().ok_or("a library has no entry point to run")?;
    let describe = |finding: &Finding| format!("{} at `{}`", finding.problem, program.text(finding.site));
    let mut recorder = Recorder::new(inputs, &entry.signatures, entry.stage());
    let mut machine = Machine::new(program, &mut recorder, settings);
    let threads = match (&entry.state, entry.state.threads().iter().product()) {
        (StageState::Hull(hull), _) => hull.output_control_points,
        (_, 0) => INVOCATIONS,
        (_, threads) => threads,
    };
    let patch_constants = entry.state.patch_constant_function().map(|function| (function, 1));
    for (function, threads) in [(entry.function, threads)].into_iter().chain(patch_constants) {
        machine.run_group(function, inputs.group(), threads).map_err(|finding| describe(&finding))?;
    }
    let undefined = machine.findings().iter().find(|finding| finding.problem != Problem::UndefinedStore);
    let leaves_an_array = undefined.is_some_and(|finding| matches!(finding.problem, Problem::ArrayOutOfRange { .. }));
    Ok(Run { undefined_behaviour: undefined.map(describe), leaves_an_array, recorder })
}

/// Runs both modules on several sets of inputs, up to the first difference.
pub fn compare(reference: &Module, subject: &Module) -> Verdict {
    let (reference, subject) = (Program::new(reference), Program::new(subject));
    let mut verdict = Verdict::Inconclusive(String::new());
    for inputs in Inputs::trials() {
        verdict = match (verdict, trial(&reference, &subject, &inputs)) {
            (_, different @ Verdict::Different(_)) => return different,
            (Verdict::Same { values, excused }, Verdict::Same { values: more, excused: more_excused }) => {
                Verdict::Same { values: values + more, excused: excused + more_excused }
            }
            (Verdict::Inconclusive(_), verdict) | (verdict, _) => verdict,
        };
    }
    verdict
}

fn trial(reference: &Program<'_>, subject: &Program<'_>, inputs: &Inputs) -> Verdict {
    // With one lane to a wave, the order in which threads race does not depend on the layout of blocks.
    let wave_size = if reference.crosses_lanes() || subject.crosses_lanes() { WAVE_SIZE } else { 1 };
    let settings = Settings { wave_size, step_limit: STEP_LIMIT, rounding: Rounding::Nearest };
    let expected = match run(reference, inputs, settings) {
        Ok(expected) => expected,
        Err(reason) => return Verdict::Inconclusive(reason),
    };
    let patient = Settings { step_limit: 4 * STEP_LIMIT, ..settings };
    let perturbed = LazyCell::new(|| {
        let roundings = (0..PERTURBED_RUNS).map(|seed| Settings { rounding: Rounding::Perturbed(seed), ..patient });
        let runs = |settings| [reference, subject].map(|program| run(program, inputs, settings).ok());
        roundings.map(runs).collect::<Vec<_>>()
    });
    let actual = run(subject, inputs, patient);
    let verdict = match &actual {
        Err(reason) => Verdict::Different(reason.clone()),
        Ok(actual) => judge([&expected, actual], |target, ty, side| {
            perturbed.iter().map(|runs| runs[side].as_ref()?.recorder.observe(target, ty)).collect()
        }),
    };
    // An index that is out of range in the source goes unseen where a compiler reads a buffer in place of a copy.
    let stray = actual.ok().filter(|actual| actual.leaves_an_array);
    match (verdict, expected.undefined_behaviour.or(stray.and_then(|run| run.undefined_behaviour))) {
        (Verdict::Different(_), Some(reason)) => Verdict::Inconclusive(reason),
        (verdict, _) => verdict,
    }
}

/// `perturbed` gives a target's values in the perturbed runs of one of the two sides.
fn judge(runs: [&Run<'_>; 2], perturbed: impl Fn(&Target, Scalar, usize) -> Vec<Option<Word>>) -> Verdict {
    let (mut values, mut excused) = (0, 0);
    for (target, ty) in targets(runs) {
        let words @ [expected, actual] = runs.map(|run| run.recorder.observe(target, ty));
        let is_required = expected.map_or(matches!(target, Target::Effect { .. }), |word| word.undefined.is_none());
        if !is_required {
            continue;
        }
        let gap = distance(ty, expected, actual);
        let is_noise = |side: usize| {
            perturbed(target, ty, side).into_iter().any(|word| distance(ty, words[side], word) >= gap * NOISE_SHARE)
        };
        let size = expected.map_or(0.0, |word| ty.number(word.bits).abs());
        if gap == 0.0 || size.is_finite() && gap <= tolerance(ty) * size.max(SMALL) {
            values += 1;
        } else if !size.is_finite() || is_noise(0) || is_noise(1) {
            excused += 1;
        } else {
            let cause = runs[1].undefined_behaviour.as_ref().map_or(String::new(), |cause| format!("; {cause}"));
            return Verdict::Different(difference(target, ty, expected, actual).unwrap_or_default() + &cause);
        }
    }
    Verdict::Same { values, excused }
}

/// All that either run wrote, with the type that the first gave it.
fn targets<'a>(runs: [&'a Run<'_>; 2]) -> BTreeMap<&'a Target, Scalar> {
    runs.iter().rev().flat_map(|run| &run.recorder.written).map(|(target, &(_, ty))| (target, ty)).collect()
}

/// Runs a shader that has no races and one right result. Anything undefined is an error.
pub fn run_exactly<'a>(module: &'a Module, inputs: &'a Inputs) -> Result<Run<'a>, String> {
    let settings = Settings { wave_size: WAVE_SIZE, step_limit: 4 * STEP_LIMIT, rounding: Rounding::Nearest };
    let run = run(&Program::new(module), inputs, settings)?;
    let undefined = run.recorder.written.iter().find(|(_, (word, _))| word.undefined.is_some());
    match run.undefined_behaviour.clone().or(undefined.map(|(target, _)| format!("{target} is undefined"))) {
        Some(reason) => Err(reason),
        None => Ok(run),
    }
}

pub fn exact_difference(expected: &Run<'_>, actual: &Run<'_>) -> Option<String> {
    targets([expected, actual]).into_iter().find_map(|(target, ty)| {
        difference(target, ty, expected.recorder.observe(target, ty), actual.recorder.observe(target, ty))
    })
}

pub fn difference(target: &Target, ty: Scalar, expected: Option<Word>, actual: Option<Word>) -> Option<String> {
    (distance(ty, expected, actual) != 0.0)
        .then(|| format!("{target} is {}, not {}", show(ty, actual), show(ty, expected)))
}

fn tolerance(ty: Scalar) -> f64 {
    match ty {
        Scalar::Int(_) => 0.0,
        Scalar::Half => HALF_TOLERANCE,
        Scalar::Float | Scalar::Double => FLOAT_TOLERANCE,
    }
}

/// Infinite between a number and anything that is not one.
fn distance(ty: Scalar, first: Option<Word>, second: Option<Word>) -> f64 {
    let defined = |word: Option<Word>| word.filter(|word| word.undefined.is_none()).map(|word| word.bits);
    match (defined(first), defined(second)) {
        (first, second) if first == second => 0.0,
        (Some(first), Some(second)) if ty.is_float() => match (ty.number(first), ty.number(second)) {
            (first, second) if first.is_nan() && second.is_nan() => 0.0,
            (first, second) => (first - second).abs().min(f64::INFINITY),
        },
        (Some(first), Some(second)) => ty.signed(first).abs_diff(ty.signed(second)) as f64,
        _ => f64::INFINITY,
    }
}

fn show(ty: Scalar, word: Option<Word>) -> String {
    match word {
        None => "unset".into(),
        Some(Word { undefined: Some(_), .. }) => "undefined".into(),
        Some(Word { bits, .. }) if ty.is_float() => format!("{:?}", ty.number(bits) as f32),
        Some(Word { bits, .. }) => format!("{} ({bits:#x})", ty.signed(bits)),
    }
}
