//! Facts about the control flow of a body. They are snapshots: compute them again after changing any edge.

mod cfg;
mod dominators;
mod history;
mod origins;

pub use cfg::Cfg;
pub use dominators::Dominators;
pub use history::History;
pub use origins::{choices, pointer_root};
