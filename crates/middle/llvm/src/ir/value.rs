//! Ids, and the tagged id that can name any operand.

use std::fmt;

use crate::MdId;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident => $tag:ident, $accessor:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $name {
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            #[inline]
            pub const fn value(self) -> Value {
                Value::tagged($tag, self.0)
            }
        }

        impl From<$name> for Value {
            #[inline]
            fn from(id: $name) -> Value {
                id.value()
            }
        }

        impl Value {
            #[inline]
            pub const fn $accessor(self) -> Option<$name> {
                if self.tag() == $tag { Some($name(self.payload())) } else { None }
            }
        }
    )*};
}

ids! {
    /// An instruction of one [`Body`](super::Body).
    InstId => INST, as_inst;
    /// A parameter of one function, by position.
    ArgumentId => ARGUMENT, as_argument;
    /// A basic block of one [`Body`](super::Body).
    BlockId => BLOCK, as_block;
    /// A row of [`Constants`](super::Constants).
    ConstantId => CONSTANT, as_constant;
    /// A global variable.
    GlobalId => GLOBAL, as_global;
    /// A function, declared or defined.
    FunctionId => FUNCTION, as_function;
}

const INST: u32 = 0;
const ARGUMENT: u32 = 1;
const BLOCK: u32 = 2;
const METADATA: u32 = 3;
const CONSTANT: u32 = 4;
const GLOBAL: u32 = 5;
const FUNCTION: u32 = 6;
const TAG_SHIFT: u32 = 29;

/// Any operand. Instructions order before arguments, and those before constants.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);

/// A [`Value`], unpacked for matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Inst(InstId),
    Argument(ArgumentId),
    Block(BlockId),
    Metadata(MdId),
    Constant(ConstantId),
    Global(GlobalId),
    Function(FunctionId),
}

impl Value {
    pub(crate) const KINDS: usize = 1 << (u32::BITS - TAG_SHIFT);

    /// A number below [`Value::KINDS`] for the kind, and the index among that kind.
    #[inline(always)]
    pub(crate) const fn coordinates(self) -> (usize, usize) {
        (self.tag() as usize, self.payload() as usize)
    }

    #[inline]
    const fn tagged(tag: u32, payload: u32) -> Value {
        debug_assert!(payload >> TAG_SHIFT == 0);
        Value(tag << TAG_SHIFT | payload)
    }

    #[inline]
    const fn tag(self) -> u32 {
        self.0 >> TAG_SHIFT
    }

    #[inline]
    const fn payload(self) -> u32 {
        self.0 & ((1 << TAG_SHIFT) - 1)
    }

    #[inline]
    pub const fn argument(position: usize) -> Value {
        Value::tagged(ARGUMENT, position as u32)
    }

    #[inline]
    pub fn as_metadata(self) -> Option<MdId> {
        (self.tag() == METADATA).then(|| MdId::from_index(self.payload() as usize))
    }

    /// Whether this is a row of the constant table. Globals and functions are not.
    #[inline]
    pub const fn is_constant(self) -> bool {
        self.tag() == CONSTANT
    }

    /// Whether this is a constant, a global or a function, and so means the same in every function.
    #[inline]
    pub const fn is_module_level(self) -> bool {
        self.tag() >= CONSTANT
    }

    #[inline]
    pub fn kind(self) -> ValueKind {
        let payload = self.payload();
        match self.tag() {
            INST => ValueKind::Inst(InstId(payload)),
            ARGUMENT => ValueKind::Argument(ArgumentId(payload)),
            BLOCK => ValueKind::Block(BlockId(payload)),
            METADATA => ValueKind::Metadata(MdId::from_index(payload as usize)),
            CONSTANT => ValueKind::Constant(ConstantId(payload)),
            GLOBAL => ValueKind::Global(GlobalId(payload)),
            _ => ValueKind::Function(FunctionId(payload)),
        }
    }
}

impl From<MdId> for Value {
    #[inline]
    fn from(id: MdId) -> Value {
        Value::tagged(METADATA, id.index() as u32)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = ["inst", "argument", "block", "metadata", "constant", "global", "function"][self.tag() as usize];
        write!(formatter, "{kind}{}", self.payload())
    }
}
