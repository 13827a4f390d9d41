//! Errors that count only if their code survives clean-up: an index past an end, a division by zero, a value that was
//! never assigned, and an assignment to a bound resource.
//!
//! The walk leaves a [mark](hlslc_opt::Builder::mark_value) for each. An undefined value is refused where DXC refuses it,
//! which is in float arithmetic and in a store to a UAV. If unrolling that nobody asked for is what brought a hazard to
//! light, and it may never happen, the loop is kept instead.

use hlslc_hl::effects::Owner;
use hlslc_hl::{LocalId, Stmt};
use hlslc_llvm::{BinaryOp, BlockId, CastOp, Cfg, Dominators, InstId, Op, TypeId, Value};
use hlslc_source::{Code, Diagnostic, List, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::place::{Place, Step};
use crate::variables::VariableId;
use crate::{Target, Walk};

/// A constant index that is not below the length of what it selects from.
#[derive(Clone, Copy)]
pub struct Overrun {
    index: i64,
    length: u32,
}

#[derive(Clone, Copy)]
pub enum Hazard {
    Unassigned,
    DivisionByZero,
    Read(Overrun),
    /// Of a vector or matrix in a constant buffer, which would give whatever lies next to it.
    ConstantRead(Overrun),
    Write(Overrun, VariableId),
    /// Any index past an end, in a loop that need not be unrolled. The application may supply more than is declared.
    UnrolledIndex {
        is_supplied: bool,
    },
    /// It watches the old handle and the new one.
    Rebinding,
}

/// Those of the function being built.
#[derive(Default)]
pub struct Hazards {
    /// Sorted. The builder makes the other marks, for undefined operands.
    marks: Vec<(InstId, Hazard)>,
    /// The locals that were declared without a value.
    pub unset_locals: Vec<LocalId>,
    /// The arms that were skipped for a condition that is not a constant as written.
    pub skipped_arms: Vec<List<Stmt>>,
}

impl Hazards {
    pub fn count(&self) -> usize {
        self.marks.len()
    }

    /// Forgets the indices that unrolling has met since there were `count` hazards, as their code is not needed.
    pub fn excuse_indices(&mut self, count: usize) {
        let later = self.marks.split_off(count);
        self.marks.extend(later.into_iter().filter(|mark| !matches!(mark.1, Hazard::UnrolledIndex { .. })));
    }

    fn of(&self, mark: InstId) -> Option<Hazard> {
        self.marks.binary_search_by_key(&mark, |mark| mark.0).ok().map(|index| self.marks[index].1)
    }
}

/// A value that is computed from a mark, and is as undefined as that.
#[derive(Clone, Copy)]
struct Taint {
    mark: InstId,
    /// Float arithmetic with only constants, which DXC lets a store take.
    is_storable: bool,
}

struct Finding {
    hazard: Hazard,
    mark: InstId,
    /// The instruction that makes it matter.
    user: InstId,
    block: BlockId,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    #[cold]
    pub fn hazardous_value(&mut self, hazard: Hazard, fallback: Value) -> Value {
        let mark = self.builder.mark_value(fallback);
        self.hazards.marks.push((mark, hazard));
        mark.value()
    }

    #[cold]
    pub fn hazardous_effect(&mut self, hazard: Hazard, watched: &[Value]) {
        let mark = self.builder.mark_effect(watched);
        self.hazards.marks.push((mark, hazard));
    }

    /// The first index on the path of `place` that is past an end, among those into a type that `counts`.
    pub fn overrun(&self, place: &Place, counts: impl Fn(hlslc_hl::TypeId) -> bool) -> Option<Overrun> {
        place.steps(self.types).find_map(|(outer, step)| {
            let Step::Index(index) = step else { return None };
            let index = self.builder.as_signed(index).filter(|_| counts(outer))?;
            let (_, length) = self.types.element(outer).filter(|&(_, length)| length != 0)?;
            (!(0..length.into()).contains(&index)).then_some(Overrun { index, length })
        })
    }

    /// Reports what survived, and tells whether there are marks left to remove.
    pub fn judge_hazards(&mut self) -> bool {
        let (findings, has_marks) = self.find_hazards();
        if findings.is_empty() {
            return has_marks;
        }
        let post = Dominators::post(&Cfg::new(&self.builder.body));
        let (mut reported, mut may_be_assigned) = (FxHashSet::default(), None);
        for Finding { hazard, mark, user, block } in findings {
            let is_sure = post.dominates(block, self.builder.body.order[0]);
            // A loop that stays hides these from DXC too.
            let may_be_hidden = !is_sure
                || matches!(
                    hazard,
                    Hazard::Unassigned | Hazard::ConstantRead(_) | Hazard::UnrolledIndex { is_supplied: true }
                );
            let is_error = match hazard {
                Hazard::Rebinding => true,
                _ if may_be_hidden && self.want_loop_kept(mark) => false,
                _ if !self.conventions.refuses_hazards => false,
                Hazard::UnrolledIndex { .. } => false,
                // The loop had to be unrolled, but the source did not ask for that.
                Hazard::Read(_) | Hazard::Write(..) if !is_sure && self.flow.log.is_from_unrolling(mark) => false,
                // The validator refuses a plain undefined value in a store.
                Hazard::Unassigned => {
                    mark != user && !*may_be_assigned.get_or_insert_with(|| self.has_skipped_an_assignment())
                }
                Hazard::Write(_, variable) => is_sure || self.variables[variable].is_in_memory(),
                // Unoptimised, DXC reads it from memory.
                Hazard::Read(_) => !self.is_stepping(),
                Hazard::DivisionByZero | Hazard::ConstantRead(_) => true,
            };
            let [origin, at] = [mark, user].map(|inst| Span::at(self.builder.body[inst].position));
            if is_error && reported.insert(at.start) {
                self.diagnostics.report(describe(hazard, origin, at));
            }
        }
        has_marks
    }

    /// DXC may give an unset variable the value of an assignment that it finds to be dead only later.
    fn has_skipped_an_assignment(&self) -> bool {
        let parameters = self.program.functions.iter().flat_map(|(_, function)| &function.parameters);
        let outputs = parameters.filter(|it| it.direction != hlslc_hl::Direction::In).map(|it| it.local);
        let unset: FxHashSet<_> = outputs.chain(self.hazards.unset_locals.iter().copied()).collect();
        let mut seen = FxHashSet::default();
        let arms = self.hazards.skipped_arms.iter().map(|&arm| &self.code.stmts[arm]);
        let mut writes = arms.filter(|arm| seen.insert(arm.as_ptr())).flat_map(|arm| self.effects.of_stmts(arm).writes);
        writes.any(|write| matches!(write.owner, Owner::Local(local) if unset.contains(&local)))
    }

    fn find_hazards(&self) -> (Vec<Finding>, bool) {
        let (body, has_unrolled) = (&self.builder.body, self.flow.log.has_unrolled());
        let (mut findings, mut taints, mut has_marks) = (Vec::new(), FxHashMap::<Value, Taint>::default(), false);
        for (block, inst) in body.order.iter().flat_map(|&block| body[block].iter().map(move |&inst| (block, inst))) {
            let hazard_of = |mark| self.hazards.of(mark).unwrap_or(Hazard::Unassigned);
            let mut found = |mark| findings.push(Finding { hazard: hazard_of(mark), mark, user: inst, block });
            if self.builder.is_mark(inst) {
                has_marks = true;
                match self.hazards.of(inst) {
                    Some(Hazard::Rebinding) if body.operands(inst)[0] == body.operands(inst)[1] => {}
                    Some(Hazard::ConstantRead(_)) => found(inst),
                    Some(_) if body[inst].ty == TypeId::VOID => found(inst),
                    _ => _ = taints.insert(inst.value(), Taint { mark: inst, is_storable: false }),
                }
            } else if body[inst].op == Op::Call && (has_marks || has_unrolled) {
                for &value in T::stored_values(&self.builder, inst) {
                    match taints.get(&value) {
                        Some(&Taint { mark, is_storable: false }) => found(mark),
                        _ if self.builder.is_undef(value) => found(inst),
                        _ => {}
                    }
                }
            } else if has_marks && let Some(&taint) = body.operands(inst).iter().find_map(|it| taints.get(it)) {
                match self.spread_taint(inst, taint, &taints) {
                    Ok(spread) => taints.extend(spread.map(|taint| (inst.value(), taint))),
                    Err(mark) => found(mark),
                }
            }
        }
        (findings, has_marks)
    }

    /// What `inst` gives, if one operand has `taint`. It fails with the mark if `inst` would read an undefined value.
    fn spread_taint(
        &self,
        inst: InstId,
        taint: Taint,
        taints: &FxHashMap<Value, Taint>,
    ) -> Result<Option<Taint>, InstId> {
        use BinaryOp::*;
        use CastOp::{BitCast, FpExt, FpToSi, FpToUi, FpTrunc, Trunc};
        let operands = self.builder.body.operands(inst);
        Ok(match self.builder.body[inst].op {
            Op::Binary(FAdd | FSub | FMul) if operands.iter().all(|it| it.is_constant() || taints.contains_key(it)) => {
                Some(Taint { is_storable: true, ..taint })
            }
            Op::Binary(FAdd | FSub | FMul) => return Err(taint.mark),
            Op::Binary(Mul) => self.builder.as_int(operands[1]).filter(|factor| factor % 2 == 1).map(|_| taint),
            Op::Binary(Add | Sub | Xor | FDiv | FRem) => Some(taint),
            Op::Cast(BitCast | Trunc | FpExt | FpTrunc | FpToSi | FpToUi) => Some(taint),
            _ => None,
        })
    }
}

/// The error `at` the instruction that a hazard at `origin` matters to.
fn describe(hazard: Hazard, origin: Span, at: Span) -> Diagnostic {
    let (code, message, label) = match hazard {
        Hazard::Unassigned => (
            Code::UninitializedValue,
            "this depends on a variable that is never assigned".to_owned(),
            "it is read here",
        ),
        Hazard::DivisionByZero => {
            (Code::DivisionByZero, "this depends on an integer division by zero".to_owned(), "the division is here")
        }
        Hazard::Write(Overrun { index, length }, _) => {
            // An error by default. DXC drops some of these, so it can be turned off.
            return Diagnostic::warning(
                Code::WritePastEnd,
                at,
                format!("this writes to index {index} of {length} elements"),
            );
        }
        Hazard::Read(Overrun { index, length }) | Hazard::ConstantRead(Overrun { index, length }) => {
            (Code::IndexRange, format!("index {index} is out of bounds for {length} elements"), "the index is here")
        }
        Hazard::Rebinding => {
            (Code::WriteToConstant, "a bound resource cannot be assigned; make it 'static'".to_owned(), "")
        }
        Hazard::UnrolledIndex { .. } => unreachable!("it only keeps a loop"),
    };
    let error = Diagnostic::error(code, at, message);
    if origin == at { error } else { error.with_label(origin, label) }
}
