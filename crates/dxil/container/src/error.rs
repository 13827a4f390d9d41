//! Why a container cannot be read.

use hlslc_dxil::MetadataError;

use crate::PartKind;

/// Why a container cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not follow the format.
    #[error("at byte {offset}: {message}")]
    Malformed {
        /// Where in the file.
        offset: usize,
        /// What is wrong.
        message: String,
    },
    /// The container holds Direct3D bytecode of shader model 5.1 or earlier.
    #[error("the container holds DXBC bytecode (shader model 5.1 or earlier), not DXIL")]
    LegacyBytecode,
    /// The container lacks a part that is needed.
    #[error("the container has no {0} part")]
    MissingPart(PartKind),
    /// The container has no part with this index.
    #[error("the container has no part number {0}")]
    NoSuchIndex(usize),
    /// A part that is asked for its module is of a kind that holds none.
    #[error("a {0} part holds no module")]
    NotAProgram(PartKind),
    /// A module's metadata is malformed.
    #[error("in the {0} part: {1}")]
    Metadata(PartKind, MetadataError),
    /// Rewriting would lose something, for this reason.
    #[error("the container cannot be rewritten: {0}")]
    CannotRewrite(&'static str),
}
