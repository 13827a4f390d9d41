//! Function bodies: typed expression trees under structured statements.
//!
//! An expression either denotes a *place* or computes a value. A place used as an operand is read when it is reached.
//! Operands are evaluated once, left to right, unless their node says otherwise. Selecting from a value, as in
//! `f().x`, is allowed, and an expression may be shared by several parents, each of which evaluates it.

use std::ops::Index;

use hlslc_source::{Freeze, LayeredArena, LayeredPool, List, Span, Symbol, define_id};
use hlslc_spec::FlowPreference;
use hlslc_spec::intrinsic::Intrinsic;

use crate::{BinaryOp, BitRange, FunctionId, GlobalId, LocalId, TypeId, UnaryOp, Variable};

define_id!(pub ExprId);

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// A scalar or enum: its bits at the width of its type, zero-extended.
    Constant(u64),
    String(Symbol),

    Local(LocalId),
    Global(GlobalId),
    /// A field or base of a struct.
    Member {
        base: ExprId,
        field: u32,
    },
    /// Bits of `unit`, an integer member; sign-extended if the expression's type is signed. It is a place
    /// only as the whole target of an assignment, an update or an output; nothing selects from it.
    BitField {
        unit: ExprId,
        bits: BitRange,
    },
    /// An array element, vector component, matrix row or patch control point. `index` is a 32-bit integer, and may be
    /// [evaluated first](crate::Program::has_index_first).
    Index {
        base: ExprId,
        index: ExprId,
    },
    /// Leaves of a scalar, vector or matrix.
    Swizzle {
        base: ExprId,
        components: Swizzle,
    },
    /// The `T` of a `ConstantBuffer<T>` or `TextureBuffer<T>`.
    ViewContents(ExprId),
    /// `resource[coordinate]` on a texture, or a typed or structured buffer. `level` is the first subscript of
    /// `.mips[level][coordinate]` or `.sample[level][coordinate]`. Also a record of a work graph, and one output of a
    /// node's array of them.
    ResourceElement {
        resource: ExprId,
        coordinate: ExprId,
        level: Option<ExprId>,
    },

    /// Picks leaves as [`Types::reshape`](crate::Types::reshape) says and converts each to the result's leaf type. It
    /// is every cast: splats, truncations, casts between aggregates, and a heap descriptor to a resource.
    /// Of an array without a length it takes the leading elements.
    Convert(ExprId),
    /// Joins the leaves of the operands, which are exactly as many as the result has, and converts each to the
    /// result's leaf type: constructors and initialiser lists. A run of bit fields is one leaf.
    Construct(List<ExprId>),
    /// By component. The operand has the result's type.
    Unary(UnaryOp, ExprId),
    /// By component. Both operands have one type, which is also the result's unless the operator compares.
    /// Arithmetic and shifts never have `bool` operands.
    Binary(BinaryOp, ExprId, ExprId),
    /// Evaluates all three, then chooses by component, or as a whole if the `bool` condition is a scalar.
    Select {
        condition: ExprId,
        accept: ExprId,
        reject: ExprId,
    },
    /// Evaluates only the arm that a scalar `bool` chooses: short-circuiting `?:`, `&&` and `||`.
    Conditional {
        condition: ExprId,
        accept: ExprId,
        reject: ExprId,
    },
    /// Evaluates `value`, which has the target's type, then the target, unless that
    /// [comes first](crate::Program::has_target_first). Yields the value.
    Assign {
        target: ExprId,
        value: ExprId,
    },
    /// Evaluates both as an assignment does; then converts the target's value to the type of `value`, applies `op`, converts
    /// back and stores. Yields the new value, or for postfix `++` and `--` the old one.
    Update {
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        yields_old: bool,
    },
    /// The comma operator.
    Sequence(ExprId, ExprId),

    /// Each argument has its parameter's type, defaults filled in. Those that are not `in` are [`ExprKind::Out`],
    /// [`ExprKind::InOut`] or [`ExprKind::Reference`]. They are evaluated in [their order](crate::Timing), and
    /// copied back left to right.
    Call {
        function: FunctionId,
        arguments: List<ExprId>,
    },
    /// Arguments are as for a call. A method's object comes first.
    Intrinsic {
        intrinsic: Intrinsic,
        arguments: List<ExprId>,
    },
    /// An argument: a temporary of this expression's type that is converted and stored to the place after the call.
    Out(ExprId),
    /// As [`ExprKind::Out`], with the temporary first converted from the place.
    InOut(ExprId),
    /// An argument that is the place itself: `this`, a groupshared parameter, the destination of an atomic, a mesh
    /// payload. A value is first put in a temporary.
    Reference(ExprId),
}

/// Up to four leaf indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swizzle {
    components: [u8; 4],
    count: u8,
}

impl Swizzle {
    pub fn new(components: &[u8]) -> Self {
        let mut swizzle = Swizzle { components: [0; 4], count: components.len() as u8 };
        swizzle.components[..components.len()].copy_from_slice(components);
        swizzle
    }

    pub fn components(&self) -> &[u8] {
        &self.components[..self.count.into()]
    }

    pub fn has_repeats(self) -> bool {
        let all = self.components();
        (1..all.len()).any(|index| all[..index].contains(&all[index]))
    }

    /// The leaves that `next` picks from those that this does.
    pub fn then(self, mut next: Swizzle) -> Swizzle {
        next.components[..next.count.into()].iter_mut().for_each(|leaf| *leaf = self.components[usize::from(*leaf)]);
        next
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// Conditions are scalar `bool`s. Scopes are gone: a nested block's statements are part of the enclosing list.
#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    Expr(ExprId),
    /// Begins a local's life, undefined unless initialised. Every local but a parameter is declared before its use,
    /// except temporaries that an [`ExprKind::Assign`] sets as a whole before each use.
    Declare {
        local: LocalId,
        initializer: Option<ExprId>,
    },
    If {
        condition: ExprId,
        accept: List<Stmt>,
        reject: List<Stmt>,
        hint: Option<BranchHint>,
    },
    Loop(Loop),
    /// `selector` is an integer. Each case falls through into the next.
    Switch {
        selector: ExprId,
        cases: List<Case>,
        hint: Option<BranchHint>,
    },
    Break,
    Continue,
    Return(Option<ExprId>),
    Discard,
}

#[derive(Clone, Copy, Debug)]
pub struct Loop {
    /// `None` is always true.
    pub condition: Option<ExprId>,
    pub body: List<Stmt>,
    /// Runs after the body and after `continue`.
    pub step: Option<ExprId>,
    /// False for `do ... while`.
    pub tests_first: bool,
    pub hint: Option<LoopHint>,
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// Bits as in [`ExprKind::Constant`], of the selector's type; `None` for `default`.
    pub value: Option<u64>,
    pub body: List<Stmt>,
}

/// As written; `-Gfa` and `-Gfp` are not applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BranchHint {
    Branch,
    Flatten,
    ForceCase,
}

impl From<FlowPreference> for BranchHint {
    fn from(preference: FlowPreference) -> Self {
        match preference {
            FlowPreference::Avoid => BranchHint::Flatten,
            FlowPreference::Prefer => BranchHint::Branch,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopHint {
    Loop,
    /// With the most iterations to run, if given.
    Unroll(Option<u32>),
}

/// The bodies and initialisers of a whole program.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub exprs: LayeredArena<ExprId, Expr>,
    pub locals: LayeredArena<LocalId, Variable>,
    pub operands: LayeredPool<ExprId>,
    pub stmts: LayeredPool<Stmt>,
    pub cases: LayeredPool<Case>,
}

impl Freeze for Code {
    fn freeze(&mut self) -> usize {
        self.exprs.freeze() + self.locals.freeze() + self.operands.freeze() + self.stmts.freeze() + self.cases.freeze()
    }
}

impl Code {
    pub fn add(&mut self, kind: ExprKind, ty: TypeId, span: Span) -> ExprId {
        self.exprs.push(Expr { kind, ty, span })
    }

    /// The expression that `id` selects from, if it is a selection.
    pub fn selection_base(&self, id: ExprId) -> Option<ExprId> {
        match self[id].kind {
            ExprKind::Member { base, .. }
            | ExprKind::Index { base, .. }
            | ExprKind::Swizzle { base, .. }
            | ExprKind::BitField { unit: base, .. } => Some(base),
            _ => None,
        }
    }

    /// The expression under all selections.
    pub fn root(&self, mut id: ExprId) -> ExprId {
        while let Some(base) = self.selection_base(id) {
            id = base;
        }
        id
    }

    pub fn for_each_operand(&self, id: ExprId, mut visit: impl FnMut(ExprId)) {
        use ExprKind::*;
        match self[id].kind {
            Constant(_) | String(_) | Local(_) | Global(_) => {}
            Member { base, .. } | Swizzle { base, .. } | BitField { unit: base, .. } => visit(base),
            ViewContents(only) | Convert(only) | Unary(_, only) | Out(only) | InOut(only) | Reference(only) => {
                visit(only);
            }
            Index { base: first, index: second }
            | Binary(_, first, second)
            | Sequence(first, second)
            | Assign { value: first, target: second }
            | Update { value: first, target: second, .. } => [first, second].into_iter().for_each(visit),
            ResourceElement { resource, coordinate, level } => {
                [Some(resource), level, Some(coordinate)].into_iter().flatten().for_each(visit);
            }
            Select { condition, accept, reject } | Conditional { condition, accept, reject } => {
                [condition, accept, reject].into_iter().for_each(visit);
            }
            Construct(arguments) | Call { arguments, .. } | Intrinsic { arguments, .. } => {
                self.operands[arguments].iter().copied().for_each(visit);
            }
        }
    }

    /// Visits `id` and every expression under it, parents first.
    pub fn walk_expr(&self, id: ExprId, visit: &mut impl FnMut(ExprId)) {
        visit(id);
        self.for_each_operand(id, |operand| self.walk_expr(operand, visit));
    }

    /// Whether `id`, or any expression under it, is wanted.
    pub fn any_expr(&self, id: ExprId, is_wanted: &impl Fn(ExprId) -> bool) -> bool {
        let mut is_found = is_wanted(id);
        self.for_each_operand(id, |operand| is_found = is_found || self.any_expr(operand, is_wanted));
        is_found
    }

    /// Visits every statement of `body` at any depth, parents first.
    pub fn walk_stmts(&self, body: List<Stmt>, visit: &mut impl FnMut(&Stmt)) {
        self.stmts[body].iter().for_each(|stmt| self.walk_stmt(stmt, visit));
    }

    /// Visits `stmt` and every statement inside it, parents first.
    pub fn walk_stmt(&self, stmt: &Stmt, visit: &mut impl FnMut(&Stmt)) {
        visit(stmt);
        self.for_each_body(stmt, |body| self.walk_stmts(body, visit));
    }

    /// Visits the arms, the body or the cases of `stmt`.
    pub fn for_each_body(&self, stmt: &Stmt, mut visit: impl FnMut(List<Stmt>)) {
        match stmt.kind {
            StmtKind::If { accept, reject, .. } => [accept, reject].into_iter().for_each(visit),
            StmtKind::Loop(Loop { body, .. }) => visit(body),
            StmtKind::Switch { cases, .. } => self.cases[cases].iter().for_each(|case| visit(case.body)),
            _ => {}
        }
    }

    /// Whether `body` has a `continue` of the loop around it.
    pub fn has_continue(&self, body: List<Stmt>) -> bool {
        self.stmts[body].iter().any(|stmt| match stmt.kind {
            StmtKind::Continue => true,
            StmtKind::If { accept, reject, .. } => self.has_continue(accept) || self.has_continue(reject),
            StmtKind::Switch { cases, .. } => self.cases[cases].iter().any(|case| self.has_continue(case.body)),
            _ => false,
        })
    }

    /// Visits every expression of `body` at any depth.
    pub fn walk_body(&self, body: List<Stmt>, visit: &mut impl FnMut(ExprId)) {
        self.walk_stmts(body, &mut |stmt| stmt.exprs().for_each(|expr| self.walk_expr(expr, visit)));
    }
}

impl Stmt {
    /// The statement's own expressions, without those of the statements inside it.
    pub fn exprs(&self) -> impl Iterator<Item = ExprId> + use<> {
        let exprs = match self.kind {
            StmtKind::Expr(only) | StmtKind::If { condition: only, .. } | StmtKind::Switch { selector: only, .. } => {
                [Some(only), None]
            }
            StmtKind::Declare { initializer: only, .. } | StmtKind::Return(only) => [only, None],
            StmtKind::Loop(Loop { condition, step, .. }) => [condition, step],
            StmtKind::Break | StmtKind::Continue | StmtKind::Discard => [None, None],
        };
        exprs.into_iter().flatten()
    }
}

impl Index<ExprId> for Code {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id]
    }
}
