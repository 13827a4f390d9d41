//! Why a container cannot be read.

use std::fmt;

use hlslc_dxil::MetadataError;

use crate::PartKind;

/// Why a container cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not follow the format.
    Malformed {
        /// Where in the file.
        offset: usize,
        /// What is wrong.
        message: String,
    },
    /// The container holds Direct3D bytecode of shader model 5.1 or earlier.
    LegacyBytecode,
    /// The container lacks a part that is needed.
    MissingPart(PartKind),
    /// The container has no part with this index.
    NoSuchIndex(usize),
    /// A part that is asked for its module is of a kind that holds none.
    NotAProgram(PartKind),
    /// A module's metadata is malformed.
    Metadata(PartKind, MetadataError),
    /// Rewriting would lose something, for this reason.
    CannotRewrite(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Malformed { offset, message } => write!(f, "at byte {offset}: {message}"),
            Error::LegacyBytecode => {
                f.write_str("the container holds DXBC bytecode (shader model 5.1 or earlier), not DXIL")
            }
            Error::CannotRewrite(reason) => write!(f, "the container cannot be rewritten: {reason}"),
            Error::MissingPart(kind) => write!(f, "the container has no {kind} part"),
            Error::NoSuchIndex(index) => write!(f, "the container has no part number {index}"),
            Error::NotAProgram(kind) => write!(f, "a {kind} part holds no module"),
            Error::Metadata(kind, error) => write!(f, "in the {kind} part: {error}"),
        }
    }
}

impl std::error::Error for Error {}
