//! What the way to a block says about it: the outcome of the branch that leads there, and which of several resources
//! a choice must have given.

use hlslc_llvm::{BlockId, Cfg, Dominators, InstId, IntPredicate, Op, Value};
use smallvec::SmallVec;

use super::Aliases;
use crate::{Builder, HandleKind};

/// How many choices one use of a handle looks through.
const MOST_CHOICES: usize = 16;

/// How many blocks are searched for the branches that lead to one edge.
const LONGEST_WAY: usize = 8;

pub(super) struct Paths<'a> {
    cfg: &'a Cfg,
    pub dominators: Dominators,
    /// By block with one way in: a value, and the constant that it is there.
    outcomes: Vec<Option<(Value, Value)>>,
    /// Only if there is a choice among handles.
    homes: Vec<BlockId>,
}

/// Whether a phi or a select gives something other than a number.
pub(super) fn has_choice_of_objects(builder: &Builder) -> bool {
    builder.body.insts.iter().any(|inst| matches!(inst.op, Op::Phi | Op::Select) && builder.bits(inst.ty) == 0)
}

/// Equal calls of other operations may read state, and so give different objects.
fn is_same_object(builder: &Builder, first: Value, second: Value) -> bool {
    let is_bound = matches!(builder.as_handle(first), Some((HandleKind::Bound, _)));
    first == second || (is_bound && builder.definition(first) == builder.definition(second))
}

impl<'a> Paths<'a> {
    pub fn new(builder: &Builder, cfg: &'a Cfg) -> Self {
        let homes = if has_choice_of_objects(builder) { builder.body.homes() } else { Vec::new() };
        Paths { cfg, dominators: Dominators::new(cfg), outcomes: vec![None; cfg.block_count()], homes }
    }

    /// Moves the builder to `block`, after the blocks before it in reverse postorder have been left.
    pub fn enter(&self, builder: &mut Builder, block: BlockId) {
        builder.enter(block, self.dominators.parent(block));
        if let Some((value, constant)) = self.outcomes[block.index()] {
            builder.assume_equal(value, constant);
        }
    }

    pub fn leave(&mut self, builder: &Builder, block: BlockId) {
        let mut note = |target: Value, outcome| {
            if let Some(target) = target.as_block().filter(|&target| self.cfg.predecessors(target).len() == 1) {
                self.outcomes[target.index()] = Some(outcome);
            }
        };
        match builder.body.terminator(block).and_then(|branch| builder.definition(branch.value())) {
            Some((Op::CondBr, &[condition, accept, reject])) => {
                note(accept, (condition, Value::TRUE));
                note(reject, (condition, Value::FALSE));
            }
            Some((Op::Switch, [selector, _, cases @ ..])) => {
                cases.chunks_exact(2).for_each(|case| note(case[1], (*selector, case[0])));
            }
            _ => {}
        }
    }

    /// Gives the call `inst`, at the cursor, the one handle that each choice among its operands can be here.
    #[inline]
    pub fn narrow_handles(&self, builder: &mut Builder, inst: InstId, aliases: &mut Aliases) {
        if self.homes.is_empty() || !matches!(builder.body[inst].op, Op::Call | Op::Pseudo(_)) {
            return;
        }
        for position in 0..builder.body.operands(inst).len() {
            let operand = builder.body.operands(inst)[position];
            if matches!(builder.definition(operand), Some((Op::Phi | Op::Select, _)))
                && builder.bits(builder.type_of(operand)) == 0
                && let Some(only) = self.only_source(builder, operand, aliases)
                && let Some(handle) = self.available(builder, only)
            {
                builder.body.operands_mut(inst)[position] = handle;
            }
        }
    }

    fn only_source(&self, builder: &Builder, choice: Value, aliases: &mut Aliases) -> Option<Value> {
        let (mut pending, mut only) = (SmallVec::<[Value; 8]>::from_slice(&[choice]), None);
        for _ in 0..MOST_CHOICES {
            let Some(value) = pending.pop().map(|value| aliases.resolve(value)) else { return only };
            match builder.definition(value)? {
                (Op::Select, &[condition, accept, reject]) => match builder.decide(condition) {
                    Value::TRUE => pending.push(accept),
                    Value::FALSE => pending.push(reject),
                    _ => pending.extend([accept, reject]),
                },
                (Op::Phi, _) => {
                    let phi = value.as_inst()?;
                    // Around a loop, conditions speak of other iterations.
                    let join = *self.homes.get(phi.index()).filter(|&&join| !self.cfg.is_loop_header(join))?;
                    let incoming = builder.body.incoming(phi).filter(|&(_, from)| self.may_come(builder, from, join));
                    pending.extend(incoming.map(|(value, _)| value));
                }
                _ if is_same_object(builder, *only.get_or_insert(value), value) => {}
                _ => return None,
            }
        }
        None
    }

    /// Whether the cursor can be reached after going from `from` to `join`.
    fn may_come(&self, builder: &Builder, from: BlockId, join: BlockId) -> bool {
        let body = &builder.body;
        let may_be = |(value, constant): (Value, Value)| match constant {
            Value::TRUE | Value::FALSE => [value, constant].contains(&builder.decide(value)),
            _ => {
                builder.as_int(constant).is_none()
                    || builder.known_comparison(IntPredicate::Eq, value, constant) != Some(false)
            }
        };
        let siblings =
            body.phis(join).filter_map(|phi| Some((phi.value(), body.incoming(phi).find(|edge| edge.1 == from)?.0)));
        let last = match body.terminator(from).and_then(|branch| builder.definition(branch.value())) {
            Some((Op::CondBr, &[condition, accept, reject])) if accept != reject => {
                Some((condition, Value::bool(accept == join.value())))
            }
            _ => None,
        };
        let way = std::iter::successors(Some(from), |&block| self.dominators.parent(block)).take(LONGEST_WAY);
        siblings.chain(last).chain(way.filter_map(|block| self.outcomes[block.index()])).all(may_be)
    }

    /// `handle`, or a copy of it, at the cursor.
    fn available(&self, builder: &mut Builder, handle: Value) -> Option<Value> {
        let is_at_hand = |value: Value| {
            let dominates = |&home: &BlockId| self.dominators.dominates(home, builder.block());
            value.as_inst().is_none_or(|inst| self.homes.get(inst.index()).is_some_and(dominates))
        };
        if is_at_hand(handle) {
            return Some(handle);
        }
        let (HandleKind::Bound, arguments) = builder.as_handle(handle)? else { return None };
        if !arguments.iter().all(|&argument| is_at_hand(argument)) {
            return None;
        }
        let inst = handle.as_inst()?;
        let (found, operands) = (builder.body[inst], builder.body.operands(inst).to_vec());
        Some(builder.emit(Op::Call, found.flags, found.ty, &operands))
    }
}
