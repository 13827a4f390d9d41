//! Semantic analysis: names, types, overloads, templates and constants.
//!
//! One pass over the syntax tree builds the high-level program directly. A template is instantiated by checking its
//! syntax again with its parameters bound. Knows no DXIL.
//!
//! Internal to hlslc: this crate has no stable interface.

mod builtins;
mod call_graph;
mod checker;
mod constant;
mod convert;
mod decl;
mod declarations;
mod expr;
pub mod inquiry;
mod lint;
mod names;
mod outline;
mod stmt;
mod template;
mod types;
mod vulkan;

use crate::checker::{Checked, Checker};
pub use crate::declarations::Declarations;
pub use crate::outline::extend_outline;
use crate::template::TemplateValue;
use crate::types::Qualified;
