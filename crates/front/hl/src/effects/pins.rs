//! Which exits of a loop are pinned.
//!
//! Code from which a loop can only be left is not part of that loop, so a driver may run it once, afterwards, with the
//! lanes of every iteration. That changes what its wave operations see, and makes what was uniform in an iteration vary.
//! A *pinned* `break` or `return` depends on a condition that always holds, and whose other edge goes to the next
//! iteration.

use smallvec::SmallVec;

use crate::{Code, ExprKind, Loop};

/// What a loop means for the jumps that leave it.
#[derive(Clone, Copy)]
pub struct Pinning {
    needs_pins: bool,
    is_endless: bool,
}

impl Pinning {
    /// Whether it `needs_pins` follows from the [actions](super::Actions) of its condition, body and step.
    pub fn new(code: &Code, repetition: &Loop, needs_pins: bool) -> Pinning {
        Pinning { needs_pins, is_endless: repetition.is_endless(code) }
    }

    /// Of the loops that one jump leaves, given innermost first, those whose next iteration it needs an edge to.
    pub fn pinned<T>(left: impl Iterator<Item = (Pinning, T)> + Clone) -> SmallVec<[T; 2]> {
        let outermost = left.clone().enumerate().filter(|(_, (pinning, _))| pinning.needs_pins).last();
        let mut pinned = SmallVec::new();
        for (pinning, repetition) in left.take(outermost.map_or(0, |(index, _)| index + 1)) {
            pinned.push(repetition);
            // Its own test leads on to the loop around it.
            if !pinning.is_endless {
                break;
            }
        }
        pinned
    }
}

impl Loop {
    /// Whether only a `break` or a `return` can end it.
    pub fn is_endless(&self, code: &Code) -> bool {
        self.condition.is_none_or(|mut condition| {
            while let ExprKind::Convert(operand) = code[condition].kind {
                condition = operand;
            }
            matches!(code[condition].kind, ExprKind::Constant(1))
        })
    }
}
