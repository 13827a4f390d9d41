//! Finds integers that keep one value around a loop because only code that they switch off would change them.
//!
//! It is Wegman and Zadeck's conditional constant propagation, by sweeps in place of use lists: everything is taken to
//! be constant and unreached until shown otherwise.

use hlslc_llvm::{BinaryOp, BlockId, Cfg, InstId, Op, Value};

use super::Aliases;
use crate::Builder;

/// Each level of loops needs about one. Without agreement by then, nothing is learnt.
const MOST_SWEEPS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unreached,
    Constant(Value),
    Varying,
}

impl State {
    fn meet(self, other: State) -> State {
        match (self, other) {
            (State::Unreached, only) | (only, State::Unreached) => only,
            _ if self == other => self,
            _ => State::Varying,
        }
    }
}

struct Propagation<'a> {
    builder: &'a mut Builder,
    aliases: &'a mut Aliases,
    /// By instruction.
    values: Vec<State>,
    /// By block: where its terminator goes, with a block as the constant.
    exits: Vec<State>,
}

/// Leaves the phis that are constant to `aliases`, and tells whether there are any.
pub(super) fn find(builder: &mut Builder, cfg: &Cfg, aliases: &mut Aliases) -> bool {
    let candidates = candidates(builder, cfg, aliases);
    if candidates.is_empty() {
        return false;
    }
    let (values, exits) = (vec![State::Unreached; builder.body.insts.len()], vec![State::Unreached; cfg.block_count()]);
    let mut propagation = Propagation { builder, aliases, values, exits };
    for _ in 0..MOST_SWEEPS {
        if !propagation.sweep(cfg) {
            let constants = candidates.iter().filter_map(|&phi| match propagation.values[phi.index()] {
                State::Constant(constant) => Some((phi, constant)),
                _ => None,
            });
            return constants.map(|(phi, constant)| propagation.aliases.set(phi, constant)).count() > 0;
        }
        if candidates.iter().all(|phi| propagation.values[phi.index()] == State::Varying) {
            break;
        }
    }
    false
}

/// The phis of loops that may start at a constant and, unlike a counter, may come round unchanged.
fn candidates(builder: &Builder, cfg: &Cfg, aliases: &mut Aliases) -> Vec<InstId> {
    let body = &builder.body;
    let mut may_keep_value = |phi: InstId, header: BlockId| {
        builder.is_int(body[phi].ty)
            && !aliases.is_replaced(phi)
            && body.incoming(phi).all(|(value, from)| match builder.definition(aliases.resolve(value)) {
                Some((Op::Phi | Op::Select, _)) => true,
                _ if !cfg.is_back_edge(from, header) => builder.as_int(aliases.resolve(value)).is_some(),
                Some((Op::Binary(_), &[_, step])) => !step.is_constant(),
                Some((op, _)) => !matches!(op, Op::Call | Op::Pseudo(_)),
                None => false,
            })
    };
    let headers = cfg.reverse_postorder().iter().filter(|&&block| cfg.is_loop_header(block));
    let phis = headers.flat_map(|&header| body.phis(header).map(move |phi| (phi, header)));
    phis.filter(|&(phi, header)| may_keep_value(phi, header)).map(|(phi, _)| phi).collect()
}

impl Propagation<'_> {
    /// Tells whether anything changed.
    fn sweep(&mut self, cfg: &Cfg) -> bool {
        let mut has_changed = false;
        for (rank, &block) in cfg.reverse_postorder().iter().enumerate() {
            if rank > 0 && !cfg.predecessors(block).iter().any(|&from| self.is_taken(from, block)) {
                continue;
            }
            for index in 0..self.builder.body[block].len() {
                let inst = self.builder.body[block][index];
                let (found, known) = match self.builder.body[inst] {
                    found if found.op.is_terminator() => (self.exit(inst), &mut self.exits[block.index()]),
                    found if !self.builder.is_int(found.ty) || self.values[inst.index()] == State::Varying => continue,
                    _ => (self.evaluate(inst, block), &mut self.values[inst.index()]),
                };
                has_changed |= std::mem::replace(known, known.meet(found)) != *known;
            }
        }
        has_changed
    }

    fn is_taken(&self, from: BlockId, to: BlockId) -> bool {
        let exit = self.exits[from.index()];
        exit == State::Varying || exit == State::Constant(to.value())
    }

    /// An undefined value varies: nothing makes all its uses agree on it.
    fn state(&mut self, value: Value) -> State {
        let value = self.aliases.resolve(value);
        match value.as_inst() {
            Some(inst) if self.builder.is_int(self.builder.body[inst].ty) => self.values[inst.index()],
            _ if self.builder.as_int(value).is_some() => State::Constant(value),
            _ => State::Varying,
        }
    }

    fn operand(&mut self, inst: InstId, position: usize) -> State {
        self.state(self.builder.body.operands(inst)[position])
    }

    fn exit(&mut self, branch: InstId) -> State {
        if !matches!(self.builder.body[branch].op, Op::CondBr | Op::Switch) {
            return State::Varying;
        }
        match self.operand(branch, 0) {
            State::Constant(selector) => {
                State::Constant(super::revisit::target_for(&self.builder.body, branch, selector))
            }
            other => other,
        }
    }

    fn evaluate(&mut self, inst: InstId, block: BlockId) -> State {
        let found = self.builder.body[inst];
        match found.op {
            Op::Phi => {
                (0..self.builder.body.operands(inst).len()).step_by(2).fold(State::Unreached, |state, position| {
                    let from = self.builder.body.operands(inst)[position + 1].as_block();
                    let is_taken = from.is_some_and(|from| self.is_taken(from, block));
                    if is_taken { state.meet(self.operand(inst, position)) } else { state }
                })
            }
            Op::Select => match self.operand(inst, 0) {
                State::Constant(condition) => self.operand(inst, if condition == Value::TRUE { 1 } else { 2 }),
                _ => self.operand(inst, 1).meet(self.operand(inst, 2)),
            },
            Op::Cast(op) => match self.operand(inst, 0) {
                State::Constant(value) => {
                    self.builder.fold_cast(op, value, found.ty).map_or(State::Varying, State::Constant)
                }
                other => other,
            },
            Op::Binary(_) | Op::ICmp(_) => {
                let operands = [0, 1].map(|position| self.operand(inst, position));
                self.combine(found.op, operands).map_or(State::Varying, State::Constant)
            }
            _ => State::Varying,
        }
    }

    fn combine(&mut self, op: Op, operands: [State; 2]) -> Option<Value> {
        use State::Constant;
        match (op, operands) {
            (Op::Binary(op), [Constant(left), Constant(right)]) => self.builder.fold_binary(op, left, right),
            (Op::ICmp(predicate), [Constant(left), Constant(right)]) => self.builder.fold_icmp(predicate, left, right),
            (Op::Binary(BinaryOp::And | BinaryOp::Mul), [Constant(known), _] | [_, Constant(known)]) => {
                (self.builder.as_int(known) == Some(0)).then_some(known)
            }
            (Op::Binary(BinaryOp::Or), [Constant(Value::TRUE), _] | [_, Constant(Value::TRUE)]) => Some(Value::TRUE),
            _ => None,
        }
    }
}
