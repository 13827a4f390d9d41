//! How the code of a module relates to the functions and variables of its source, for debug information.
//!
//! A trace is kept beside the code, never in it. Its values, blocks and moments are those of the walk, and
//! [`llvm::History`] tells what became of them.

mod notes;
mod places;
mod scopes;

use hlslc_llvm::{self as llvm, BlockId, Value};
use hlslc_source::{Arena, define_id};

use hlslc_hl::{FunctionId, GlobalId, LocalId, Program, Variable};

pub use notes::{Note, notes};
pub use places::{Places, put_in_order};
pub use scopes::{Declaration, frames};

define_id!(pub FrameId);

impl FrameId {
    /// The frame of the function that holds the code.
    pub const OUTERMOST: FrameId = FrameId::new(0);
}

#[derive(Debug, Default)]
pub struct Trace {
    pub functions: Vec<FunctionTrace>,
    pub columns: Vec<GlobalColumn>,
}

/// A variable of the module that holds one field of a global, from every element of the arrays around that field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GlobalColumn {
    pub global: GlobalId,
    /// The first leaf of the field.
    pub column: u32,
    pub variable: llvm::GlobalId,
}

#[derive(Debug)]
pub struct FunctionTrace {
    pub function: llvm::FunctionId,
    pub frames: Arena<FrameId, Frame>,
    /// Each moment at which the code passes to another frame, in order.
    pub transitions: Vec<(u32, FrameId)>,
    pub records: Vec<Record>,
    /// The first moment after the walk. Later instructions are the optimiser's.
    pub end: u32,
}

/// One activation of a source function.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub function: FunctionId,
    /// The frame that it is inlined into, and the source offset of the call.
    pub caller: Option<(FrameId, u32)>,
}

/// A variable that has a name in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Local(LocalId, FrameId),
    Static(GlobalId),
}

/// Something that holds for a variable from one point of a block on.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub subject: Subject,
    pub block: BlockId,
    pub moment: u32,
    pub fact: Fact,
}

#[derive(Clone, Copy, Debug)]
pub enum Fact {
    /// A leaf gets a value, which is `None` if no register has it.
    Assigned { leaf: u32, value: Option<Value> },
    /// Paths meet, and `value` is whatever the one that was taken assigned.
    Merged { leaf: u32, value: Option<Value> },
    /// Memory holds the whole variable, or one *column*: a leaf, with its counterparts in the other elements of every
    /// array around it.
    Stored { column: Option<u32>, address: Value },
}

impl FunctionTrace {
    pub fn new(function: llvm::FunctionId, source: FunctionId) -> Self {
        let mut frames = Arena::default();
        frames.push(Frame { function: source, caller: None });
        FunctionTrace { function, frames, transitions: Vec::new(), records: Vec::new(), end: 0 }
    }

    pub fn frame_at(&self, moment: u32) -> FrameId {
        let passed = self.transitions.partition_point(|transition| transition.0 <= moment);
        self.transitions[..passed].last().map_or(FrameId::OUTERMOST, |transition| transition.1)
    }
}

impl Subject {
    pub fn variable(self, program: &Program) -> &Variable {
        match self {
            Subject::Local(local, _) => &program.code.locals[local],
            Subject::Static(global) => &program.globals[global].variable,
        }
    }

    pub fn frame(self) -> FrameId {
        if let Subject::Local(_, frame) = self { frame } else { FrameId::OUTERMOST }
    }
}
