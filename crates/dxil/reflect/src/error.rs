//! Why reflection fails.

use std::fmt;

/// Why reflection fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The container, or a part that is needed, is absent or malformed.
    Container(hlslc_container::Error),
    /// A library's runtime data and its module list different resources.
    ResourcesDisagree,
    /// The type of this buffer nests too deeply or unfolds to too many members.
    TypeTooLarge(String),
    /// Host structs were asked of a container that was stripped of names and types.
    Stripped,
    /// A SPIR-V module is malformed or cut short.
    DamagedSpirv,
}

impl From<hlslc_container::Error> for Error {
    fn from(error: hlslc_container::Error) -> Self {
        Error::Container(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Container(error) => error.fmt(f),
            Error::ResourcesDisagree => f.write_str("the RDAT part and the module list different resources"),
            Error::Stripped => f.write_str(
                "host structs need reflection, which was stripped; use the file of -Fre, or leave out -Qstrip_reflect",
            ),
            Error::DamagedSpirv => hlslc_spirv_module::ReadError.fmt(f),
            Error::TypeTooLarge(buffer) => write!(f, "the type of '{buffer}' is too large to reflect"),
        }
    }
}

impl std::error::Error for Error {}
