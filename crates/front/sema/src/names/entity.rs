//! What names stand for.

use hlslc_hl::{FunctionId, GlobalId, LocalId, StructId, TypeId};
use hlslc_spec::intrinsic::Intrinsic;

use super::{Overloads, ScopeId};
use crate::Qualified;
use crate::template::{BuiltinTemplate, TemplateId};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entity {
    Local(LocalId),
    Global(GlobalId),
    Field(FieldRef),
    Functions(Overloads),
    /// A built-in function that is a member of `dx` or of `dx::HitObject`.
    Intrinsic(Intrinsic),
    /// An enumerator or a template's value parameter.
    Constant {
        bits: u64,
        ty: TypeId,
    },
    /// The name in a struct's or enum's own declaration, which a variable or function may hide.
    Tag(TypeId),
    Alias(Qualified),
    /// A template of a struct, an alias or a variable.
    Template(TemplateId),
    /// A template's parameter that stands for `vector`, `Texture2D` or the like.
    BuiltinTemplate(BuiltinTemplate),
    Namespace(ScopeId),
    /// Declared in several of the scopes that one scope imports.
    Ambiguous,
    /// Its declaration had an error.
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FieldRef {
    pub owner: StructId,
    pub index: u32,
    /// Which of the field's bit fields.
    pub bit_field: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Callable {
    Function(FunctionId),
    Template(TemplateId),
}

impl Callable {
    /// Those of `all` that are no templates.
    pub fn functions(all: &[Callable]) -> impl Iterator<Item = FunctionId> {
        all.iter().filter_map(|&one| if let Callable::Function(id) = one { Some(id) } else { None })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Anything,
    /// A type, or what may come before `::`. Variables and functions are passed over.
    Type,
}

impl Entity {
    pub fn is_value(self) -> bool {
        use Entity::*;
        matches!(self, Local(_) | Global(_) | Field(_) | Functions(_) | Intrinsic(_) | Constant { .. })
    }

    pub fn as_type(self) -> Option<Qualified> {
        match self {
            Entity::Tag(ty) => Some(Qualified::plain(ty)),
            Entity::Alias(qualified) => Some(qualified),
            _ => None,
        }
    }
}
