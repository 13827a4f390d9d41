//! Expressions.

use hlslc_source::{List, Span, Symbol};
use hlslc_spec::table;

use super::{ExprId, Name, PathId, TypeId};

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Bool(bool),
    /// `decimal` is false for hexadecimal, octal and binary digits.
    Integer {
        value: u64,
        suffix: IntegerSuffix,
        decimal: bool,
    },
    /// With the suffix `f`, or from HLSL 202x with none, the value has been rounded to 32 bits; otherwise to 64.
    Float {
        value: f64,
        suffix: FloatSuffix,
        /// The suffix is written `f16`, `f32` or `f64`.
        is_sized: bool,
    },
    Character(u32),
    /// Adjacent literals joined, escapes resolved.
    String(Symbol),
    /// A lone identifier.
    Name(Symbol),
    /// A name with a qualifier or template arguments.
    Path(PathId),
    This,
    Parenthesized(ExprId),
    Unary {
        op: UnaryOp,
        operand: ExprId,
    },
    /// `at` is the offset of the operator, where DXC reports errors.
    Binary {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        at: u32,
    },
    /// `target = value`, or `target op= value`.
    Assign {
        op: Option<BinaryOp>,
        target: ExprId,
        value: ExprId,
        at: u32,
    },
    Comma {
        left: ExprId,
        right: ExprId,
    },
    Conditional {
        condition: ExprId,
        if_true: ExprId,
        if_false: ExprId,
    },
    /// `base.name`: a field, a swizzle or a method.
    Member {
        base: ExprId,
        name: Name,
    },
    /// `base.Base::name` or `base.name<arguments>`.
    MemberPath {
        base: ExprId,
        path: PathId,
    },
    Index {
        base: ExprId,
        index: ExprId,
    },
    /// In a template the callee may turn out to name a type, as in `T::type(1)`.
    Call {
        callee: ExprId,
        arguments: List<ExprId>,
    },
    /// `type(arguments)`
    Construct {
        ty: TypeId,
        arguments: List<ExprId>,
    },
    /// `(type)operand`
    Cast {
        ty: TypeId,
        operand: ExprId,
    },
    SizeOfType(TypeId),
    SizeOfValue(ExprId),
    /// `{ a, b }`: only as an initialiser, or inside another list.
    InitializerList(List<ExprId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerSuffix {
    None,
    Unsigned,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    /// `h`
    Half,
    /// `f`
    Float,
    /// `l`
    Double,
}

table! {
    UnaryOp: &'static str {
        Plus => "+",
        Negate => "-",
        LogicalNot => "!",
        BitNot => "~",
        PreIncrement => "++",
        PreDecrement => "--",
        PostIncrement => "++",
        PostDecrement => "--",
    }
}

impl UnaryOp {
    pub fn spelling(self) -> &'static str {
        self.row()
    }
}

table! {
    BinaryOp: &'static str {
        Add => "+",
        Subtract => "-",
        Multiply => "*",
        Divide => "/",
        Remainder => "%",
        ShiftLeft => "<<",
        ShiftRight => ">>",
        BitAnd => "&",
        BitOr => "|",
        BitXor => "^",
        LogicalAnd => "&&",
        LogicalOr => "||",
        Equal => "==",
        NotEqual => "!=",
        Less => "<",
        LessEqual => "<=",
        Greater => ">",
        GreaterEqual => ">=",
    }
}

impl BinaryOp {
    pub fn spelling(self) -> &'static str {
        self.row()
    }
}
