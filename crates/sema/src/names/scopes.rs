//! The table of every name declared in every scope.
//!
//! Scopes are never removed, so a [`ScopeId`] is all that a template or a deferred body needs to be checked later.

use hlslc_hl::{self as hl, FunctionId, GlobalId, LocalId, StructId, TypeId};
use hlslc_source::{Arena, Symbol, define_id};
use hlslc_spec::intrinsic::Intrinsic;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bindings::{Bindings, Names};
use crate::Qualified;
use crate::template::TemplateId;

define_id!(pub ScopeId);
define_id!(pub OverloadsId);

impl ScopeId {
    pub const FILE: ScopeId = ScopeId::new(0);
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entity {
    Local(LocalId),
    Global(GlobalId),
    Field(FieldRef),
    Functions(OverloadsId),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Callable {
    Function(FunctionId),
    Template(TemplateId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Anything,
    /// A type, or what may come before `::`. Variables and functions are passed over.
    Type,
}

struct Scope {
    parent: Option<ScopeId>,
    owner: hl::Scope,
    /// Bases, and namespaces named by `using namespace`.
    imports: Vec<ScopeId>,
    horizon: Horizon,
    names: Names,
}

/// How many functions and templates there were when a template was declared. Its body prefers those.
#[derive(Clone, Copy)]
pub(crate) struct Horizon {
    pub functions: u32,
    pub templates: u32,
}

impl Horizon {
    const NONE: Horizon = Horizon { functions: u32::MAX, templates: u32::MAX };

    pub fn hides(self, callable: Callable) -> bool {
        match callable {
            Callable::Function(function) => function.index() >= self.functions as usize,
            Callable::Template(template) => template.index() > self.templates as usize,
        }
    }
}

pub(crate) struct Scopes {
    scopes: Arena<ScopeId, Scope>,
    bindings: Bindings,
    hidden_tags: FxHashMap<(ScopeId, Symbol), TypeId>,
    pub overloads: Arena<OverloadsId, SmallVec<[Callable; 2]>>,
    pub of_namespaces: Arena<hl::NamespaceId, ScopeId>,
}

impl Scopes {
    pub fn new(symbol_count: usize, declaration_count: usize, scope_count: usize) -> Self {
        let mut scopes = Arena::with_capacity(scope_count + 1);
        scopes.push(Scope {
            parent: None,
            owner: hl::Scope::File,
            imports: Vec::new(),
            horizon: Horizon::NONE,
            names: Names::default(),
        });
        Scopes {
            scopes,
            bindings: Bindings::new(symbol_count, declaration_count),
            hidden_tags: FxHashMap::default(),
            overloads: Arena::default(),
            of_namespaces: Arena::default(),
        }
    }

    pub fn add(&mut self, parent: ScopeId, owner: hl::Scope) -> ScopeId {
        self.scopes.push(Scope {
            parent: Some(parent),
            owner,
            imports: Vec::new(),
            horizon: self.horizon(parent),
            names: Names::default(),
        })
    }

    pub fn horizon(&self, scope: ScopeId) -> Horizon {
        self.scopes[scope].horizon
    }

    /// A scope for a template's parameters. The horizon of an enclosing template stays in force.
    pub fn add_template_block(&mut self, parent: ScopeId, horizon: Horizon) -> ScopeId {
        let scope = self.add_block(parent);
        if horizon.functions < self.horizon(parent).functions {
            self.scopes[scope].horizon = horizon;
        }
        scope
    }

    /// A scope that belongs to whatever its parent belongs to.
    pub fn add_block(&mut self, parent: ScopeId) -> ScopeId {
        self.add(parent, self.owner(parent))
    }

    pub fn owner(&self, scope: ScopeId) -> hl::Scope {
        self.scopes[scope].owner
    }

    pub fn import(&mut self, scope: ScopeId, imported: ScopeId) {
        if scope != imported && !self.scopes[scope].imports.contains(&imported) {
            self.scopes[scope].imports.push(imported);
        }
    }

    /// Binds `name`, replacing what it meant in `scope`.
    pub fn bind(&mut self, scope: ScopeId, name: Symbol, entity: Entity) {
        let replaced = self.bindings.set(scope, &mut self.scopes[scope].names, name, entity);
        if let Some(Entity::Tag(ty)) = replaced {
            self.hide_tag(scope, name, ty);
        }
    }

    /// Records a type whose name `scope` also gives to a variable or function.
    pub fn hide_tag(&mut self, scope: ScopeId, name: Symbol, ty: TypeId) {
        self.hidden_tags.insert((scope, name), ty);
    }

    /// What `scope` itself declares as `name`.
    #[inline(always)]
    pub fn declared(&self, scope: ScopeId, name: Symbol, wanted: Wanted) -> Option<Entity> {
        let entity = self.bindings.get(scope, &self.scopes[scope].names, name)?;
        if wanted == Wanted::Type && entity.is_value() {
            return self.hidden_tag(scope, name);
        }
        Some(entity)
    }

    #[cold]
    fn hidden_tag(&self, scope: ScopeId, name: Symbol) -> Option<Entity> {
        self.hidden_tags.get(&(scope, name)).copied().map(Entity::Tag)
    }

    /// The meaning of `scope::name`.
    pub fn member(&mut self, scope: ScopeId, name: Symbol, wanted: Wanted) -> Option<Entity> {
        match self.declared(scope, name, wanted) {
            None if !self.scopes[scope].imports.is_empty() => self.imported(scope, name, wanted),
            found => found,
        }
    }

    /// The meaning of an unqualified `name` written in `scope`.
    pub fn visible(&mut self, mut scope: ScopeId, name: Symbol, wanted: Wanted) -> Option<Entity> {
        if !self.bindings.is_nested(name) {
            return self.declared(ScopeId::FILE, name, wanted);
        }
        loop {
            let Scope { parent, ref imports, .. } = self.scopes[scope];
            if !imports.is_empty() {
                return self.visible_through_imports(scope, name, wanted);
            }
            if let found @ Some(_) = self.declared(scope, name, wanted) {
                return found;
            }
            scope = parent?;
        }
    }

    #[inline(never)]
    fn visible_through_imports(&mut self, mut scope: ScopeId, name: Symbol, wanted: Wanted) -> Option<Entity> {
        // What `using namespace` brings in counts as declared in the nearest namespace that encloses both.
        let mut used: SmallVec<[ScopeId; 4]> = SmallVec::new();
        loop {
            let Scope { parent, owner, ref imports, .. } = self.scopes[scope];
            let mut found = match owner {
                hl::Scope::Struct(_) => self.member(scope, name, wanted),
                _ => {
                    used.extend_from_slice(imports);
                    self.declared(scope, name, wanted)
                }
            };
            for &namespace in &used {
                if self.encloses(scope, namespace)
                    && let Some(entity) = self.member(namespace, name, wanted)
                {
                    found = self.merge(found, entity);
                }
            }
            if found.is_some() {
                return found;
            }
            scope = parent?;
        }
    }

    fn ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    fn encloses(&self, outer: ScopeId, inner: ScopeId) -> bool {
        self.ancestors(inner).any(|scope| scope == outer)
    }

    /// The namespace, or the file, that `scope` is in.
    pub fn namespace_around(&self, scope: ScopeId) -> ScopeId {
        let namespace = self.ancestors(scope).find_map(|scope| match self.owner(scope) {
            hl::Scope::Namespace(id) => Some(self.of_namespaces[id]),
            _ => None,
        });
        namespace.unwrap_or(ScopeId::FILE)
    }

    fn imported(&mut self, scope: ScopeId, name: Symbol, wanted: Wanted) -> Option<Entity> {
        let mut reached: SmallVec<[ScopeId; 8]> = SmallVec::from_slice(&self.scopes[scope].imports);
        let mut found = None;
        let mut next = 0;
        while let Some(&scope) = reached.get(next) {
            next += 1;
            if let Some(entity) = self.declared(scope, name, wanted) {
                found = self.merge(found, entity);
                continue;
            }
            for import in &self.scopes[scope].imports {
                if !reached.contains(import) {
                    reached.push(*import);
                }
            }
        }
        found
    }

    /// What a name means when it is found in two places at once.
    pub fn merge(&mut self, first: Option<Entity>, second: Entity) -> Option<Entity> {
        Some(match (first, second) {
            (None, _) => second,
            (Some(first), _) if first == second => second,
            (Some(Entity::Functions(first)), Entity::Functions(second)) => {
                let mut union = self.overloads[first].clone();
                union.extend(self.overloads[second].iter().copied().filter(|one| !self.overloads[first].contains(one)));
                Entity::Functions(self.overloads.push(union))
            }
            (Some(first), _) if first.as_type().is_some() && first.as_type() == second.as_type() => second,
            _ => Entity::Ambiguous,
        })
    }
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
