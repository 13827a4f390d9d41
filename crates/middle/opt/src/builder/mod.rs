//! Emits instructions, unless an equal or simpler value is already at hand.

mod constants;
mod dominance;
mod instructions;
mod marks;
mod memory;
mod numbering;
mod operations;
mod vectors;

use hlslc_llvm::{BlockId, Body, Flags, GlobalId, InstId, Module, Op, TypeId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::facts::Assumptions;
use crate::{Access, Dialect, HandleKind, Operation, Role};
use dominance::DominatorPath;
use memory::Region;
pub(crate) use memory::Writes;
use numbering::Numbering;

/// What float instructions may assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatMode {
    /// Algebra holds.
    Fast,
    /// They are marked fast but folded only exactly, because some will turn out to feed a `precise` value.
    Undecided,
    Precise,
}

/// A cursor at the end of a block of the function being built.
pub struct Builder {
    pub module: Module,
    pub body: Body,
    pub dialect: Box<dyn Dialect>,
    pub handle_type: TypeId,
    /// The source position that new instructions get.
    pub position: u32,
    pub float_mode: FloatMode,
    /// Whether a write to a UAV may change an SRV.
    pub resources_may_alias: bool,
    /// A constant whose value must not be relied on, as `dx.break.cond` in a library.
    pub opaque_global: Option<hlslc_llvm::GlobalId>,
    /// Whether to reason about values that are not constants: their bits, their ranges and the branches on the way.
    pub infers: bool,
    /// Whether an undefined operand that decides the result of arithmetic becomes a [mark](Self::mark_value).
    pub marks_undefined: bool,
    /// The globals that no other function can read, each with a number for the variable that it is a part of. The
    /// stores to a variable go if nothing reads any part.
    pub unshared_globals: FxHashMap<GlobalId, usize>,
    pub(crate) drops_idle_operands: bool,
    block: BlockId,
    dominators: DominatorPath,
    numbering: Numbering,
    writes: Writes,
    has_met_loop: bool,
    pub(crate) assumptions: Assumptions,
    non_uniform_marks: Vec<InstId>,
    /// The constants that were to be marked so. A choice among them varies again.
    pub(crate) non_uniform_constants: FxHashSet<Value>,
}

/// An instruction that may not need to exist.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<'a> {
    pub op: Op,
    pub flags: Flags,
    pub ty: TypeId,
    pub operands: &'a [Value],
}

/// How long the result of an instruction can stand in for an equal one.
#[derive(Clone, Copy)]
enum Reuse {
    Always,
    UntilWrite(Region),
    Never,
    /// Never, and it ends [`Reuse::UntilWrite`].
    Writes(Region),
}

impl Builder {
    pub fn new(mut module: Module, dialect: Box<dyn Dialect>, float_mode: FloatMode) -> Self {
        Builder {
            handle_type: dialect.handle_type(&mut module.types),
            drops_idle_operands: dialect.drops_idle_operands(),
            module,
            body: Body::default(),
            dialect,
            position: 0,
            float_mode,
            resources_may_alias: false,
            opaque_global: None,
            infers: true,
            marks_undefined: false,
            unshared_globals: FxHashMap::default(),
            block: BlockId(0),
            dominators: DominatorPath::default(),
            numbering: Numbering::default(),
            writes: Writes::default(),
            has_met_loop: false,
            assumptions: Assumptions::default(),
            non_uniform_marks: Vec::new(),
            non_uniform_constants: FxHashSet::default(),
        }
    }

    /// Starts a new body, with the cursor in its entry block.
    pub fn begin_body(&mut self) {
        const TYPICAL_INSTRUCTIONS: usize = 256;
        self.body = Body::default();
        self.non_uniform_marks.clear();
        self.non_uniform_constants.clear();
        self.body.reserve(TYPICAL_INSTRUCTIONS);
        let entry = self.body.append_block();
        self.restart(entry);
    }

    /// Forgets all values and dominators, and moves to `entry`.
    pub(crate) fn restart(&mut self, entry: BlockId) {
        self.numbering.clear();
        self.writes.clear();
        self.has_met_loop = false;
        self.assumptions.clear();
        self.dominators.reset(entry);
        self.block = entry;
    }

    /// Moves to a block of a finished body, after its immediate dominator has been entered.
    pub(crate) fn enter(&mut self, block: BlockId, dominator: Option<BlockId>) {
        if let Some(dominator) = dominator {
            self.dominators.add(block, dominator);
        }
        self.move_to(block);
    }

    pub fn block(&self) -> BlockId {
        self.block
    }

    /// A new block, to which every path leads through `dominator`.
    pub fn create_block(&mut self, dominator: BlockId) -> BlockId {
        let block = self.body.append_block();
        self.dominators.add(block, dominator);
        block
    }

    /// The nearest block that dominates both.
    pub fn common_dominator(&self, first: BlockId, second: BlockId) -> BlockId {
        self.dominators.common(first, second)
    }

    #[inline]
    pub(crate) fn dominates_cursor(&self, block: BlockId) -> bool {
        self.dominators.dominates_current(block)
    }

    pub fn move_to(&mut self, block: BlockId) {
        self.block = block;
        self.dominators.move_to(block);
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> TypeId {
        self.module.type_of(&self.body, value)
    }

    /// The operation and operands of `value`, if it is an instruction.
    #[inline]
    pub fn definition(&self, value: Value) -> Option<(Op, &[Value])> {
        value.as_inst().map(|inst| (self.body[inst].op, self.body.operands(inst)))
    }

    /// The value of an instruction, which is appended only if nothing simpler or earlier will do.
    #[inline]
    pub fn emit(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Value {
        let candidate = Candidate { op, flags, ty, operands };
        let value = self.simplify(candidate).unwrap_or_else(|| self.number(candidate, None));
        if ty == TypeId::I1 { self.assumed(value) } else { value }
    }

    /// Appends an instruction to `block` as it is.
    pub fn append(&mut self, block: BlockId, op: Op, ty: TypeId, operands: &[Value]) -> InstId {
        let inst = self.body.create(op, Flags::NONE, ty, operands, self.position);
        self.body.place(block, inst);
        inst
    }

    /// An earlier instruction equal to `candidate`, or else `existing` or a new one, appended.
    pub(crate) fn number(&mut self, candidate: Candidate<'_>, existing: Option<InstId>) -> Value {
        let reuse = self.reuse_of(candidate);
        let since = match (reuse, candidate.op, candidate.operands) {
            (Reuse::Always, ..) => Some(0),
            (Reuse::UntilWrite(region), op, operands) => {
                if let (Op::Load { .. }, Some(stored)) = (op, self.stored_at(operands[0], region)) {
                    return stored;
                }
                Some(self.writes.latest(region))
            }
            (Reuse::Never, ..) => None,
            (Reuse::Writes(region), op, operands) => {
                self.writes.note(region);
                if let (Region::Local(_), Op::Store { .. }) = (region, op) {
                    self.remember_store(operands[0], operands[1]);
                }
                None
            }
        };
        // A block in a loop may dominate the code after it, but it runs with only the lanes of one iteration.
        let is_confined = self.has_met_loop && candidate.op == Op::Call && self.involves_lanes(candidate.operands);
        let Builder { body, block, position, dominators, numbering, writes, .. } = self;
        let append = |body: &mut Body| {
            let Candidate { op, flags, ty, operands } = candidate;
            let inst = existing.unwrap_or_else(|| body.create(op, flags, ty, operands, *position));
            body.place(*block, inst);
            inst
        };
        match since {
            Some(since) => {
                let dominators = Some(&*dominators).filter(|_| !is_confined);
                numbering.find_or_append(body, candidate, since..=writes.now(), (*block, dominators), append)
            }
            None => append(body),
        }
        .value()
    }

    fn reuse_of(&self, candidate: Candidate<'_>) -> Reuse {
        match candidate.op {
            Op::Call => self
                .operation(candidate.operands)
                .map_or(Reuse::Writes(Region::Any), |op| self.reuse_of_call(op, candidate)),
            Op::Load { .. } if self.points_to_constant(candidate.operands[0]) => Reuse::Always,
            Op::Load { .. } => Reuse::UntilWrite(self.region_of(candidate.operands[0])),
            Op::Store { .. } => Reuse::Writes(self.region_of(candidate.operands[0])),
            Op::AtomicRmw(..) | Op::CmpXchg { .. } | Op::Fence(_) => Reuse::Writes(Region::Any),
            Op::Alloca { .. } | Op::Pseudo(_) => Reuse::Never,
            op if op.is_terminator() => Reuse::Never,
            _ => Reuse::Always,
        }
    }

    fn reuse_of_call(&self, operation: Operation, candidate: Candidate<'_>) -> Reuse {
        let arguments = &candidate.operands[2..];
        match (operation.access, operation.role) {
            (Access::None, _) | (_, Role::Handle(HandleKind::Bound)) => Reuse::Always,
            (Access::Reads, _) if arguments.first().is_some_and(|&first| self.is_read_only_handle(first)) => {
                Reuse::Always
            }
            (Access::Reads, _) => Reuse::UntilWrite(self.region_of_arguments(arguments)),
            (Access::Varies, _) => Reuse::Never,
            (Access::Writes, _) => Reuse::Writes(self.region_of_arguments(arguments)),
        }
    }
}
