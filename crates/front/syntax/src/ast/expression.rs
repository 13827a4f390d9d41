//! Expressions.

use hlslc_number::BinaryOp as Operation;
use hlslc_preprocess::TokenKind as Token;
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
    Integer {
        value: u64,
        is_unsigned: bool,
        /// How many `l` the suffix has.
        longs: u8,
        is_decimal: bool,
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
    /// Its row has its spelling, its token, that of its assignment, its precedence and what it computes.
    BinaryOp: (&'static str, Token, Option<Token>, u8, Operation) {
        Add => ("+", Token::Plus, Some(Token::PlusEqual), 9, Operation::Add),
        Subtract => ("-", Token::Minus, Some(Token::MinusEqual), 9, Operation::Subtract),
        Multiply => ("*", Token::Star, Some(Token::StarEqual), 10, Operation::Multiply),
        Divide => ("/", Token::Slash, Some(Token::SlashEqual), 10, Operation::Divide),
        Remainder => ("%", Token::Percent, Some(Token::PercentEqual), 10, Operation::Remainder),
        ShiftLeft => ("<<", Token::LessLess, Some(Token::LessLessEqual), 8, Operation::ShiftLeft),
        ShiftRight => (">>", Token::GreaterGreater, Some(Token::GreaterGreaterEqual), 8, Operation::ShiftRight),
        BitAnd => ("&", Token::Ampersand, Some(Token::AmpersandEqual), 5, Operation::And),
        BitOr => ("|", Token::Pipe, Some(Token::PipeEqual), 3, Operation::Or),
        BitXor => ("^", Token::Caret, Some(Token::CaretEqual), 4, Operation::Xor),
        LogicalAnd => ("&&", Token::AmpersandAmpersand, None, 2, Operation::And),
        LogicalOr => ("||", Token::PipePipe, None, 1, Operation::Or),
        Equal => ("==", Token::EqualEqual, None, 6, Operation::Equal),
        NotEqual => ("!=", Token::BangEqual, None, 6, Operation::NotEqual),
        Less => ("<", Token::Less, None, 7, Operation::Less),
        LessEqual => ("<=", Token::LessEqual, None, 7, Operation::LessEqual),
        Greater => (">", Token::Greater, None, 7, Operation::Greater),
        GreaterEqual => (">=", Token::GreaterEqual, None, 7, Operation::GreaterEqual),
    }
}

impl BinaryOp {
    pub fn spelling(self) -> &'static str {
        self.row().0
    }

    pub fn operation(self) -> Operation {
        self.row().4
    }
}

/// What a token means after an operand.
#[derive(Clone, Copy)]
pub(crate) struct Infix {
    pub op: BinaryOp,
    /// Higher for tighter binding, and zero for any token but a binary operator.
    pub precedence: u8,
    /// It is `op=`.
    pub assigns: bool,
}

/// By token.
pub(crate) static INFIXES: [Infix; Token::COUNT] = {
    let (mut table, mut index) = ([Infix { op: BinaryOp::Add, precedence: 0, assigns: false }; Token::COUNT], 0);
    while index < BinaryOp::ALL.len() {
        let op = BinaryOp::ALL[index];
        let &(_, token, assignment, precedence, _) = op.row();
        table[token as usize] = Infix { op, precedence, assigns: false };
        if let Some(token) = assignment {
            table[token as usize] = Infix { op, precedence: 0, assigns: true };
        }
        index += 1;
    }
    table
};
