//! Warnings about code that is valid but probably not what was meant.
//!
//! Those in `extra` are off by default. Every other one is given only where DXC gives it too, since many projects make
//! warnings errors; where DXC's condition is intricate, the one here is narrower.

mod expression;
mod extra;
mod paths;
mod statement;
mod unassigned;
mod variable;

pub(crate) use paths::Surveyor;
