//! The table of every name declared in every scope, and of when it was declared.
//!
//! Syntax that is checked later than it is written (templates, default arguments, bodies) must see only the names
//! that were declared by then. So it keeps a [`Vantage`], not a [`ScopeId`], and the scope that it resumes in hides
//! the rest from every search.

use hlslc_hl as hl;
use hlslc_source::{Arena, Freeze, LayeredArena, Symbol, define_id};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bindings::{Bindings, Meaning, Names};
use super::overloads::OverloadSets;
use super::{Dependence, Entity, Wanted};

define_id!(pub ScopeId);

impl ScopeId {
    pub const FILE: ScopeId = ScopeId::new(0);
}

/// A count of declarations. All that one declaration declares has one moment, so it can refer to itself.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Moment(u32);

impl Moment {
    const START: Moment = Moment(0);
    pub const END: Moment = Moment(u32::MAX);
}

/// Members are counted apart, since a template's are declared whenever it is instantiated.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Time {
    pub in_namespaces: Moment,
    pub in_structs: Moment,
}

/// A point of the source, from which names can be looked up later.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Vantage {
    scope: ScopeId,
    time: Time,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Namespace,
    Members,
    Block,
    /// Binds the parameters of a template.
    Parameters,
    /// For a declaration that is `written` outside its parent, as `S::f` is.
    Outlying {
        written: ScopeId,
    },
}

/// A base, or a namespace named by `using namespace`.
#[derive(Clone, Copy)]
pub(super) struct Import {
    pub scope: ScopeId,
    pub moment: Moment,
    pub is_dependent: bool,
}

#[derive(Clone, Default)]
pub(super) struct Scope {
    pub parent: Option<ScopeId>,
    pub owner: hl::Scope,
    pub kind: Kind,
    pub imports: Vec<Import>,
    /// What namespaces declare after this is not seen from here.
    pub horizon: Moment,
    /// Likewise for the structs around, except in the body of a function. Not inherited.
    pub member_horizon: Moment,
    /// It is, or lies in, a scope of template parameters.
    pub is_instance: bool,
    /// It is written in a template, rather than in an explicit specialisation or outside any.
    pub is_generic: bool,
    names: Names,
}

#[derive(Clone, Default)]
pub(crate) struct Scopes {
    pub(super) all: LayeredArena<ScopeId, Scope>,
    pub(super) now: Time,
    bindings: Bindings,
    hidden_tags: FxHashMap<(ScopeId, Symbol), Meaning>,
    /// The names of the functions that blocks declare themselves.
    pub(super) prototypes: FxHashSet<(ScopeId, Symbol)>,
    /// The members of constant buffers in namespaces. DXC declares them at file scope, so any code may name them.
    pub(super) buffer_members: FxHashMap<Symbol, Entity>,
    pub overloads: OverloadSets,
    pub(super) of_namespaces: Arena<hl::NamespaceId, ScopeId>,
}

impl Freeze for Scopes {
    fn freeze(&mut self) -> usize {
        self.all.freeze() + self.bindings.freeze() + self.overloads.freeze()
    }
}

impl Scopes {
    /// Only the file's.
    pub fn of_file() -> Self {
        let mut scopes = Scopes::default();
        scopes.all.push(Scope { horizon: Moment::END, member_horizon: Moment::END, ..Scope::default() });
        scopes
    }

    /// For so many symbols in all, and so many more declarations and scopes.
    pub fn make_room(&mut self, symbols: usize, declarations: usize, scopes: usize) {
        self.all.reserve(scopes);
        self.bindings.make_room(symbols, declarations);
    }

    #[inline]
    fn inside(&self, parent: ScopeId) -> Scope {
        let (imports, names) = (Vec::new(), Names::default());
        Scope {
            parent: Some(parent),
            kind: Kind::Block,
            imports,
            member_horizon: Moment::END,
            names,
            ..self.all[parent]
        }
    }

    pub fn add(&mut self, parent: ScopeId, owner: hl::Scope) -> ScopeId {
        let kind = match owner {
            hl::Scope::Namespace(_) => Kind::Namespace,
            hl::Scope::Struct(_) => Kind::Members,
            hl::Scope::File | hl::Scope::Function(_) => Kind::Block,
        };
        let scope = self.all.push(Scope { owner, kind, ..self.inside(parent) });
        if kind == Kind::Namespace {
            self.of_namespaces.push(scope);
        }
        scope
    }

    /// A scope that belongs to whatever its parent belongs to.
    pub fn add_block(&mut self, parent: ScopeId) -> ScopeId {
        self.all.push(self.inside(parent))
    }

    /// A scope for the signature of a function that is declared in a block, but belongs to the namespace `home`.
    pub fn add_prototype(&mut self, block: ScopeId, name: Symbol, home: ScopeId) -> ScopeId {
        self.prototypes.insert((block, name));
        self.all.push(Scope { owner: self.owner(home), ..self.inside(block) })
    }

    /// A scope for the declaration of a member of `home` that is `written` elsewhere.
    pub fn add_outlying(&mut self, home: ScopeId, written: ScopeId) -> ScopeId {
        let Scope { horizon, is_generic, is_instance, .. } = self.all[written];
        let is_instance = is_instance || self.all[home].is_instance;
        self.all.push(Scope { kind: Kind::Outlying { written }, horizon, is_generic, is_instance, ..self.inside(home) })
    }

    /// The scope around the declaration that `scope` is for.
    pub fn where_written(&self, scope: ScopeId) -> ScopeId {
        if let Kind::Outlying { written } = self.all[scope].kind { written } else { scope }
    }

    pub fn vantage(&self, scope: ScopeId) -> Vantage {
        Vantage { scope, time: self.now }
    }

    #[inline]
    fn resumed(&self, Vantage { scope, time }: Vantage) -> Scope {
        let horizon = time.in_namespaces.min(self.all[scope].horizon);
        Scope { horizon, member_horizon: time.in_structs, ..self.inside(scope) }
    }

    /// A scope that sees what was in view at `vantage`.
    pub fn resume(&mut self, vantage: Vantage) -> ScopeId {
        self.all.push(self.resumed(vantage))
    }

    /// Likewise for the body or a default argument of `function`, which see all of the structs around.
    pub fn resume_in_function(&mut self, vantage: Vantage, function: hl::FunctionId) -> ScopeId {
        self.all.push(Scope { owner: hl::Scope::Function(function), ..self.resumed(vantage) })
    }

    /// Likewise for the parameters of a template, of which an explicit specialisation has none.
    pub fn resume_in_template(&mut self, vantage: Vantage, has_parameters: bool) -> ScopeId {
        let scope = self.resumed(vantage);
        let is_generic = scope.is_generic || has_parameters;
        self.all.push(Scope { kind: Kind::Parameters, is_instance: true, is_generic, ..scope })
    }

    /// Starts a declaration in `scope`.
    #[inline]
    pub fn advance(&mut self, scope: ScopeId) {
        match self.all[scope].kind {
            Kind::Namespace => self.now.in_namespaces.0 += 1,
            Kind::Members => self.now.in_structs.0 += 1,
            _ => {}
        }
    }

    #[inline]
    pub(super) fn moment(&self, scope: ScopeId) -> Moment {
        match self.all[scope].kind {
            Kind::Namespace => self.now.in_namespaces,
            Kind::Members => self.now.in_structs,
            _ => Moment::START,
        }
    }

    pub fn owner(&self, scope: ScopeId) -> hl::Scope {
        self.all[scope].owner
    }

    pub fn owner_at(&self, vantage: Vantage) -> hl::Scope {
        self.owner(vantage.scope)
    }

    /// Whether `scope` is in a template, where what a name means may depend on the arguments.
    #[inline]
    pub fn is_generic(&self, scope: ScopeId) -> bool {
        self.all[scope].is_generic
    }

    pub fn import(&mut self, scope: ScopeId, imported: ScopeId) {
        self.import_base(scope, imported, Dependence::None);
    }

    /// Only qualified names and members of objects find what a dependent base declares.
    pub fn import_base(&mut self, scope: ScopeId, base: ScopeId, dependence: Dependence) {
        let import = Import { scope: base, moment: self.moment(scope), is_dependent: dependence == Dependence::Type };
        let imports = &mut self.all[scope].imports;
        if scope != base && imports.iter().all(|known| known.scope != base) {
            imports.push(import);
        }
    }

    /// Binds `name`, replacing what it meant in `scope`. In a template it counts as dependent until told otherwise.
    pub fn bind(&mut self, scope: ScopeId, name: Symbol, entity: Entity) {
        let meaning = self.new_meaning(scope, entity);
        let Some(known) = self.bindings.insert(scope, &mut self.all[scope].names, name, meaning) else { return };
        match known.entity {
            Entity::Tag(_) if entity.is_value() => {
                self.hidden_tags.insert((scope, name), std::mem::replace(known, meaning));
            }
            _ => known.entity = entity,
        }
    }

    fn new_meaning(&self, scope: ScopeId, entity: Entity) -> Meaning {
        let dependence = if self.is_generic(scope) { Dependence::Type } else { Dependence::None };
        Meaning { entity, moment: self.moment(scope), dependence }
    }

    pub fn set_dependence(&mut self, scope: ScopeId, name: Symbol, dependence: Dependence) {
        if let Some(meaning) = self.bindings.get_mut(scope, &self.all[scope].names, name) {
            meaning.dependence = dependence;
        }
    }

    pub fn add_buffer_member(&mut self, name: Symbol, member: Entity) {
        self.buffer_members.entry(name).and_modify(|known| *known = Entity::Ambiguous).or_insert(member);
    }

    /// Records a type whose name `scope` also gives to a variable or function.
    pub fn hide_tag(&mut self, scope: ScopeId, name: Symbol, ty: hl::TypeId) {
        let meaning = self.new_meaning(scope, Entity::Tag(ty));
        self.hidden_tags.entry((scope, name)).or_insert(meaning);
    }

    /// Whether any scope but the file's declares `name`.
    #[inline]
    pub(super) fn is_nested(&self, name: Symbol) -> bool {
        self.bindings.is_nested(name)
    }

    /// What `scope` itself declares as `name`, whenever it did.
    #[inline(always)]
    pub fn declared(&self, scope: ScopeId, name: Symbol, wanted: Wanted) -> Option<Entity> {
        let entity = self.bindings.get(scope, &self.all[scope].names, name)?.entity;
        if wanted == Wanted::Type && entity.is_value() {
            return self.hidden_tag(scope, name).map(|tag| tag.entity);
        }
        Some(entity)
    }

    /// What `scope` itself had declared as `name` by `horizon`.
    pub(super) fn declared_by(&self, scope: ScopeId, name: Symbol, wanted: Wanted, horizon: Moment) -> Option<Meaning> {
        let meaning = *self.bindings.get(scope, &self.all[scope].names, name)?;
        match meaning.entity {
            entity if meaning.moment > horizon || (wanted == Wanted::Type && entity.is_value()) => {
                self.hidden_tag(scope, name).filter(|tag| tag.moment <= horizon)
            }
            Entity::Functions(all) => {
                Some(Meaning { entity: Entity::Functions(self.overloads.up_to(all, horizon)), ..meaning })
            }
            _ => Some(meaning),
        }
    }

    #[cold]
    fn hidden_tag(&self, scope: ScopeId, name: Symbol) -> Option<Meaning> {
        self.hidden_tags.get(&(scope, name)).copied()
    }

    pub fn ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.all[scope].parent)
    }

    pub fn is_namespace(&self, scope: ScopeId) -> bool {
        self.all[scope].kind == Kind::Namespace
    }

    /// The namespace, or the file, that `scope` is in.
    pub fn namespace_around(&self, scope: ScopeId) -> ScopeId {
        self.ancestors(scope).find(|&scope| self.is_namespace(scope)).unwrap_or(ScopeId::FILE)
    }
}
