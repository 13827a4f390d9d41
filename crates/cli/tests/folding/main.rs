//! Every operator, conversion and foldable intrinsic, at every scalar type, on edge values: what the compiler folds must
//! be what the same expression gives at run time. `table.rs` has the tolerances, and the cases that are left undefined.

mod device;
mod scalars;
mod shader;
mod table;

use device::Device;
use scalars::{Kind, SCALARS, Scalar};
use shader::{Form, Suite};

/// Describes each case of `suite` whose result in one of `forms` is not the one that `device` computes.
fn differences(suite: &Suite, forms: &[Form], device: Device) -> Vec<String> {
    let computed = suite.run(Form::Computed, device);
    let mut found = Vec::new();
    for &form in forms {
        let folded = suite.run(form, Device::Interpreter);
        for ((case, folded), computed) in suite.cases.iter().zip(folded).zip(&computed) {
            let is_algebra_on_nan = matches!(form, Form::WithConstant(_)) && computed.to_f64().is_nan();
            if suite.is_defined(case, form, device)
                && !is_algebra_on_nan
                && !case.row.accepts(suite.scalar, folded, *computed)
            {
                found.push(format!("{}: {form:?} gives {folded:?}, but the run {computed:?}", suite.describe(case)));
            }
        }
    }
    found
}

fn check(kinds: &[Kind], device: Device) {
    let forms = [Form::Written, Form::Inlined, Form::WithConstant(0), Form::WithConstant(1)];
    // A device may compute a minimum-precision type in 32 bits.
    let is_checked =
        |scalar: &&Scalar| kinds.contains(&scalar.kind) && !(scalar.is_minimum && device == Device::Lavapipe);
    let suites = SCALARS.iter().filter(is_checked).map(|scalar| Suite::new(scalar, table::rows(scalar)));
    let found: Vec<String> = suites.flat_map(|suite| differences(&suite, &forms, device)).collect();
    assert!(found.is_empty(), "{} differences:\n{}", found.len(), found.join("\n"));
}

#[test]
fn signed_integers_fold_as_they_run() {
    check(&[Kind::Signed], Device::Interpreter);
}

#[test]
fn unsigned_integers_and_bools_fold_as_they_run() {
    check(&[Kind::Unsigned, Kind::Bool], Device::Interpreter);
}

#[test]
fn floats_fold_as_they_run() {
    check(&[Kind::Float], Device::Interpreter);
}

#[test]
fn integer_literals_compute_in_64_bits() {
    let suite = Suite::new(&scalars::LITERAL, table::literal_rows());
    let found = differences(&suite, &[Form::Literal, Form::LiteralChoice], Device::Interpreter);
    assert!(found.is_empty(), "{} differences:\n{}", found.len(), found.join("\n"));
}

#[test]
#[ignore = "needs lavapipe: run ../shared/execution/setup first"]
fn everything_folds_as_it_runs_on_lavapipe() {
    check(&[Kind::Bool, Kind::Signed, Kind::Unsigned, Kind::Float], Device::Lavapipe);
}
