//! Internal to hlslc, with no stable interface: LLVM 3.7 IR, its text and its bitcode.
//!
//! A [`Module`] is a set of tables that can be borrowed apart. To build or rewrite a function, take its [`Body`] out
//! of the module, work on it (through a [`Builder`] or directly), and put it back. Nothing is ever freed: whatever is
//! unplaced, removed or unreachable is not written. This crate knows nothing of DXIL.

mod analysis;
pub mod bitcode;
mod ir;
mod limits;
mod parse;
pub mod text;
mod verify;

use ir::debug::{Field, FieldClass, FieldValue};

pub use analysis::{Cfg, Dominators, History, choices, pointer_root};
pub use ir::attributes::{Attribute, AttributeSet, Attributes};
pub use ir::body::{Attachments, Body, Point, Rewrites};
pub use ir::builder::Builder;
pub use ir::constants::{Constant, Constants};
pub use ir::debug::{DebugKind, Sharing};
pub use ir::import::Imported;
pub use ir::instruction::{
    AtomicOp, AtomicOrdering, BinaryOp, CastOp, Flags, FloatPredicate, Inst, IntPredicate, Op, Pseudo,
};
pub use ir::layout::DataLayout;
pub use ir::metadata::{Md, MdId, MdKind, Metadata, NamedMetadata};
pub use ir::module::{Function, Global, Linkage, Module};
pub use ir::types::{Type, TypeId, Types};
pub use ir::value::{ArgumentId, BlockId, ConstantId, FunctionId, GlobalId, InstId, Value, ValueKind};
pub use parse::{ParseError, parse};
pub use verify::{VerifyError, verify, verify_body, verify_flow, verify_structure};
