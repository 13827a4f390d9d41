//! The ranges of registers that a program declares.

use hlslc_source::{Span, Symbol, define_id};
use hlslc_spec::binding::Binding;
use hlslc_spec::object::{ResourceClass, ResourceKind};

use crate::{GlobalId, Object};

define_id!(pub ResourceId);

impl ResourceId {
    /// `$Globals`, which exists even if it is empty.
    pub const GLOBALS: ResourceId = ResourceId::new(0);
}

/// A resource, or an array of them.
#[derive(Clone, Debug)]
pub struct Resource {
    /// Of the block or the global.
    pub name: Symbol,
    pub span: Span,
    /// The class of its register: `Srv` for a `tbuffer`.
    pub class: ResourceClass,
    pub kind: ResourceKind,
    /// `None` for a block.
    pub object: Option<Object>,
    pub origin: Origin,
    /// As written. The count is the product of all array dimensions on the way to the object.
    pub binding: Binding,
    pub coherence: crate::Coherence,
}

impl Resource {
    /// Whether this is a block or a view, whose contents follow the constant-buffer rules.
    pub fn holds_constants(&self) -> bool {
        matches!(self.kind, ResourceKind::CBuffer | ResourceKind::TBuffer)
    }
}

#[derive(Clone, Debug)]
pub enum Origin {
    /// A `cbuffer`, a `tbuffer` or `$Globals`, with its size in bytes.
    Block { members: Vec<GlobalId>, size: u32 },
    /// A global that is an object or an array of them.
    Global(GlobalId),
    /// A member of a block, or a field of a struct in a uniform or a view. It must be indexed by constants, and each element that is used becomes a
    /// resource of its own. A written slot is that of the whole global.
    Field { global: GlobalId, path: Vec<u32> },
}

impl Origin {
    pub fn global(&self) -> Option<GlobalId> {
        match *self {
            Origin::Block { .. } => None,
            Origin::Global(global) | Origin::Field { global, .. } => Some(global),
        }
    }

    /// The field indices that lead from the global to the object.
    pub fn path(&self) -> &[u32] {
        if let Origin::Field { path, .. } = self { path } else { &[] }
    }
}
