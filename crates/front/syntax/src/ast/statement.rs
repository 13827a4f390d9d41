//! Statements.

use hlslc_source::{List, Span};

use super::{Attribute, DeclId, ExprId, StmtId};

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// The attributes before a declaration belong to its [`Decl`](super::Decl)s instead.
    pub attributes: List<Attribute>,
    pub span: Span,
}

/// What `if`, `while`, `for` and `switch` test.
#[derive(Clone, Copy, Debug)]
pub enum Condition {
    Expr(ExprId),
    /// `if (int x = f())`: a variable with an initialiser.
    Variable(DeclId),
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    Empty,
    Expr(ExprId),
    /// `int a, b;` is two declarations.
    Declarations(List<DeclId>),
    Block(List<StmtId>),
    If {
        condition: Condition,
        then_branch: StmtId,
        else_branch: Option<StmtId>,
    },
    While {
        condition: Condition,
        body: StmtId,
    },
    DoWhile {
        body: StmtId,
        condition: ExprId,
    },
    For {
        initializer: Option<StmtId>,
        condition: Option<Condition>,
        step: Option<ExprId>,
        body: StmtId,
    },
    /// `body` is always a block, in which labels are statements of their own.
    Switch {
        selector: Condition,
        body: StmtId,
    },
    /// The label `case value:` alone; what follows it is the next statement of the block.
    Case(ExprId),
    /// The label `default:` alone.
    Default,
    Break,
    Continue,
    Discard,
    Return(Option<ExprId>),
}
