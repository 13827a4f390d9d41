//! The error for metadata that cannot be loaded or emitted.

use std::borrow::Cow;

/// What is wrong with a module's metadata, and in which node.
///
/// It prints as `!dx.resources[0][1][0]: expected 11 operands, found 9`: the named list, then the position of the
/// operand to follow in each node.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("!{list}{}: {problem}", String::from_iter(path.iter().map(|position| format!("[{position}]"))))]
pub struct MetadataError {
    list: &'static str,
    path: Vec<usize>,
    problem: Cow<'static, str>,
}

impl MetadataError {
    pub(crate) fn new(problem: impl Into<Cow<'static, str>>) -> Self {
        MetadataError { list: "", path: Vec::new(), problem: problem.into() }
    }

    /// The same error, seen from the node whose operand `position` leads to it.
    pub(crate) fn at(mut self, position: usize) -> Self {
        self.path.insert(0, position);
        self
    }

    pub(super) fn in_list(self, list: super::List) -> Self {
        MetadataError { list: list.name(), ..self }
    }

    /// The named metadata that leads to the node, such as `dx.resources`.
    pub fn list(&self) -> &str {
        self.list
    }

    /// The position in the named list, then the operand to follow in each node.
    pub fn path(&self) -> &[usize] {
        &self.path
    }
}
