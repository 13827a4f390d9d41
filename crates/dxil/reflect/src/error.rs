//! Why reflection fails.

/// Why reflection fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The container, or a part that is needed, is absent or malformed.
    #[error(transparent)]
    Container(#[from] hlslc_container::Error),
    /// A library's runtime data and its module list different resources.
    #[error("the RDAT part and the module list different resources")]
    ResourcesDisagree,
    /// The type of this buffer nests too deeply or unfolds to too many members.
    #[error("the type of '{0}' is too large to reflect")]
    TypeTooLarge(String),
    /// Host structs were asked of a container that was stripped of names and types.
    #[error("host structs need reflection, which was stripped; use the file of -Fre, or leave out -Qstrip_reflect")]
    Stripped,
    /// A SPIR-V module is malformed or cut short.
    #[error("{}", hlslc_spirv_module::ReadError)]
    DamagedSpirv,
}
