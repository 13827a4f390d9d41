//! Types as declarations and casts write them.

mod decltype;
mod display;
mod modifiers;
mod native;
mod resolve;
mod size;
mod stand_ins;

use hlslc_hl::layout::Extent;
use hlslc_hl::{Coherence, Normalization, StructId, TypeId};
use hlslc_spec::Orientation;
use rustc_hash::FxHashMap;

pub(crate) use decltype::Evaluation;
pub(crate) use modifiers::Site;

#[derive(Clone, Default)]
pub(crate) struct TypeState {
    /// The sizes of the structs that `sizeof` has needed.
    extents: FxHashMap<StructId, Extent>,
    /// Some minimum-precision type stands for another.
    has_stand_ins: bool,
}

/// A type with the keywords that a `typedef` carries along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Qualified {
    pub ty: TypeId,
    /// `None` until a keyword or `#pragma pack_matrix` chooses one.
    pub orientation: Option<Orientation>,
    pub normalization: Option<Normalization>,
    pub is_const: bool,
    /// It is the `__decltype` of a place. Only template arguments tell it from the plain type.
    pub is_reference: bool,
    pub coherence: Coherence,
}

impl Qualified {
    pub fn plain(ty: TypeId) -> Self {
        Qualified {
            ty,
            orientation: None,
            normalization: None,
            is_const: false,
            is_reference: false,
            coherence: Coherence::None,
        }
    }
}
