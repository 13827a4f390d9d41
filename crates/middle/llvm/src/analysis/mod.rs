//! Facts about the control flow of a body. They are snapshots: compute them again after changing any edge.

mod cfg;
mod dominators;
mod history;

pub use cfg::Cfg;
pub use dominators::Dominators;
pub use history::History;
