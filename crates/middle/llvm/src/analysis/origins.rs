//! Follows pointers back to their variables, and choices to what they choose among.

use smallvec::SmallVec;

use crate::{Body, Constant, Module, Op, Value};

/// Longer chains of casts occur only in damaged files, where they may be cycles.
const MAX_STEPS: usize = 256;

/// The variable that `pointer` points into: the value left once element addresses and casts are taken off.
pub fn pointer_root(module: &Module, body: &Body, mut pointer: Value) -> Value {
    for _ in 0..MAX_STEPS {
        let (op, operands) = match (pointer.as_inst(), module.constants.lookup(pointer)) {
            (Some(inst), _) => (body[inst].op, body.operands(inst)),
            (_, Some(Constant::Expression { op, operands, .. })) => (op, operands),
            _ => break,
        };
        match (op, operands) {
            (Op::GetElementPtr | Op::Cast(_), [base, ..]) => pointer = *base,
            _ => break,
        }
    }
    pointer
}

/// Every value that `value` may be, seen through phis and selects, each once.
pub fn choices(body: &Body, value: Value) -> SmallVec<[Value; 4]> {
    let (mut seen, mut found) = (SmallVec::<[Value; 4]>::from_slice(&[value]), SmallVec::new());
    let mut next = 0;
    while let Some(&value) = seen.get(next) {
        next += 1;
        let sources = match value.as_inst().map(|inst| (body[inst].op, body.operands(inst))) {
            Some((Op::Phi, incoming)) => incoming.iter().step_by(2),
            Some((Op::Select, [_, arms @ ..])) => arms.iter().step_by(1),
            _ => {
                found.push(value);
                continue;
            }
        };
        for &source in sources {
            if !seen.contains(&source) {
                seen.push(source);
            }
        }
    }
    found
}
