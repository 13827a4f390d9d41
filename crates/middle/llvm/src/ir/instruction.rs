//! Operations, their immediates and their flags.

use super::pool::List;
use crate::TypeId;

/// Declares an enum with each variant's keyword in text. Discriminants are the codes of bitcode where it has them.
/// The first variant is the default.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $code:literal $keyword:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $name { #[default] $($variant = $code,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub const fn keyword(self) -> &'static str {
                match self {
                    $(Self::$variant => $keyword,)*
                }
            }

            pub fn from_keyword(keyword: &str) -> Option<Self> {
                match keyword {
                    $($keyword => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// The variant with discriminant `code`.
            pub const fn from_code(code: u64) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use keywords;

keywords! {
    /// A floating-point operation's discriminant is that of its integer twin plus [`BinaryOp::FLOAT_BIT`].
    BinaryOp {
        Add = 0 "add", Sub = 1 "sub", Mul = 2 "mul", UDiv = 3 "udiv", SDiv = 4 "sdiv", URem = 5 "urem", SRem = 6 "srem",
        Shl = 7 "shl", LShr = 8 "lshr", AShr = 9 "ashr", And = 10 "and", Or = 11 "or", Xor = 12 "xor",
        FAdd = 16 "fadd", FSub = 17 "fsub", FMul = 18 "fmul", FDiv = 20 "fdiv", FRem = 22 "frem",
    }
}

impl BinaryOp {
    pub const FLOAT_BIT: u64 = 16;

    pub const fn is_float(self) -> bool {
        self as u64 & Self::FLOAT_BIT != 0
    }

    pub const fn is_commutative(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::And | Self::Or | Self::Xor | Self::FAdd | Self::FMul)
    }
}

keywords! {
    CastOp {
        Trunc = 0 "trunc", ZExt = 1 "zext", SExt = 2 "sext", FpToUi = 3 "fptoui", FpToSi = 4 "fptosi",
        UiToFp = 5 "uitofp", SiToFp = 6 "sitofp", FpTrunc = 7 "fptrunc", FpExt = 8 "fpext", PtrToInt = 9 "ptrtoint",
        IntToPtr = 10 "inttoptr", BitCast = 11 "bitcast", AddrSpaceCast = 12 "addrspacecast",
    }
}

keywords! {
    IntPredicate {
        Eq = 32 "eq", Ne = 33 "ne", Ugt = 34 "ugt", Uge = 35 "uge", Ult = 36 "ult", Ule = 37 "ule",
        Sgt = 38 "sgt", Sge = 39 "sge", Slt = 40 "slt", Sle = 41 "sle",
    }
}

keywords! {
    /// From the lowest, the discriminant's bits accept equal, greater, less and unordered operands.
    FloatPredicate {
        False = 0 "false", Oeq = 1 "oeq", Ogt = 2 "ogt", Oge = 3 "oge", Olt = 4 "olt", Ole = 5 "ole", One = 6 "one",
        Ord = 7 "ord", Uno = 8 "uno", Ueq = 9 "ueq", Ugt = 10 "ugt", Uge = 11 "uge", Ult = 12 "ult", Ule = 13 "ule",
        Une = 14 "une", True = 15 "true",
    }
}

keywords! {
    AtomicOp {
        Xchg = 0 "xchg", Add = 1 "add", Sub = 2 "sub", And = 3 "and", Nand = 4 "nand", Or = 5 "or", Xor = 6 "xor",
        Max = 7 "max", Min = 8 "min", UMax = 9 "umax", UMin = 10 "umin",
    }
}

keywords! {
    AtomicOrdering {
        Unordered = 1 "unordered", Monotonic = 2 "monotonic", Acquire = 3 "acquire", Release = 4 "release",
        AcqRel = 5 "acq_rel", SeqCst = 6 "seq_cst",
    }
}

/// An operation with its immediates. Each variant lists its operands. An `align` is in bytes, and 0 leaves it unstated.
///
/// Unless it is disabled, a variant's name in lower case is its keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Op {
    /// `[left, right]`
    #[strum(disabled)]
    Binary(BinaryOp),
    /// `[value]`
    #[strum(disabled)]
    Cast(CastOp),
    /// `[left, right]`
    ICmp(IntPredicate),
    /// `[left, right]`
    FCmp(FloatPredicate),
    /// `[condition, if_true, if_false]`
    Select,
    /// `[value, block, value, block, ...]`
    Phi,
    /// `[callee, arguments...]`
    Call,
    /// `[aggregate]`, then any indices after the first as `i32` constants
    ExtractValue(u32),
    /// `[aggregate, member]`, then any indices after the first as `i32` constants
    InsertValue(u32),
    /// `[vector, index]`
    ExtractElement,
    /// `[vector, element, index]`
    InsertElement,
    /// `[first, second, mask]`
    ShuffleVector,
    /// `[count]`, normally [`Value::I32_ONE`](super::Value::I32_ONE). The result type points to what is allocated.
    Alloca { align: u32 },
    /// `[pointer, indices...]`
    GetElementPtr,
    /// `[pointer]`
    Load { align: u32 },
    /// `[pointer, value]`
    Store { align: u32 },
    /// `[pointer, value]`
    AtomicRmw(AtomicOp, AtomicOrdering),
    /// `[pointer, expected, replacement]`, giving `{ T, i1 }`
    CmpXchg { success: AtomicOrdering, failure: AtomicOrdering },
    /// `[]`
    Fence(AtomicOrdering),
    /// `[target]`
    Br,
    /// `[condition, if_true, if_false]`
    #[strum(disabled)]
    CondBr,
    /// `[selector, default, case_value, block, case_value, block, ...]`
    Switch,
    /// `[]` or `[value]`
    Ret,
    /// `[]`
    Unreachable,
    #[strum(disabled)]
    Pseudo(Pseudo),
}

/// What only optimisation knows. None is left when a module is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pseudo {
    /// `[value]`: the same value, which may differ between lanes. No pass sees through it.
    NonUniform,
    /// `[fallback]`, or if it has no type `[watched...]`: an error, if it survives.
    Hazard,
    /// `[]`: true, though no pass may know. A branch on it leaves a loop, yet looks as if it might go round.
    Pin,
}

impl Op {
    #[inline]
    pub const fn is_terminator(self) -> bool {
        matches!(self, Op::Br | Op::CondBr | Op::Switch | Op::Ret | Op::Unreachable)
    }

    /// The flags that mean something to an arithmetic operation or comparison.
    pub const fn arithmetic_flags(self) -> Flags {
        use BinaryOp::{AShr, Add, LShr, Mul, SDiv, Shl, Sub, UDiv};
        match self {
            Op::Binary(Add | Sub | Mul | Shl) => Flags::NUW.union(Flags::NSW),
            Op::Binary(UDiv | SDiv | LShr | AShr) => Flags::EXACT,
            Op::Binary(op) if op.is_float() => Flags::FAST,
            Op::FCmp(_) => Flags::FAST,
            _ => Flags::NONE,
        }
    }

    /// The flags that text puts straight after the keyword.
    pub(crate) const fn keyword_flags(self) -> Flags {
        match self {
            Op::GetElementPtr => Flags::INBOUNDS,
            Op::Load { .. } | Op::Store { .. } | Op::AtomicRmw(..) => Flags::VOLATILE,
            Op::CmpXchg { .. } => Flags::VOLATILE.union(Flags::WEAK),
            _ => self.arithmetic_flags(),
        }
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Op::Binary(op) => op.keyword(),
            Op::Cast(op) => op.keyword(),
            Op::CondBr => Op::Br.into(),
            Op::Pseudo(_) => "pseudo",
            _ => self.into(),
        }
    }
}

bitflags::bitflags! {
    /// Modifiers of an instruction. One that means nothing to the operation is ignored when it is written.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        const NONE = 0;
        /// `fast`, which includes the four flags that follow. These five bits are laid out as in bitcode.
        const FAST = 0b1_1111;
        const NO_NANS = 1 << 1;
        const NO_INFS = 1 << 2;
        const NO_SIGNED_ZEROS = 1 << 3;
        const ALLOW_RECIPROCAL = 1 << 4;
        const NUW = 1 << 5;
        const NSW = 1 << 6;
        const EXACT = 1 << 7;
        const INBOUNDS = 1 << 8;
        const VOLATILE = 1 << 9;
        const TAIL = 1 << 10;
        const WEAK = 1 << 11;
        const SINGLE_THREAD = 1 << 12;
        /// Never written: the instruction may compute with the range and precision of a `half`.
        const RELAXED = 1 << 14;
        /// Never written: a mark for the crate's users, who turn it into whatever their format needs.
        const PRECISE = 1 << 15;
    }
}

impl Flags {
    /// These flags if `condition` holds, and none otherwise.
    #[inline]
    #[must_use]
    pub const fn when(self, condition: bool) -> Flags {
        if condition { self } else { Flags::NONE }
    }
}

/// One instruction. Its operands are in its [`Body`](super::Body).
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub flags: Flags,
    /// [`TypeId::VOID`] if there is no result.
    pub ty: TypeId,
    /// Where in the source it came from. Opaque here; 0 is nowhere.
    pub position: u32,
    pub(crate) operands: List,
}

const _: () = assert!(size_of::<Inst>() <= 28);
