//! Just enough name lookup to tell types and templates from values.
//!
//! A name that has never been declared as anything but a value costs no lookup.

use hlslc_source::{Freeze, LayeredArena, LayeredMap, Symbol, define_id};
use smallvec::SmallVec;

use crate::ast::Name;

define_id!(pub(crate) ScopeId);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Value,
    /// A function or variable template.
    ValueTemplate,
    /// With its members, if they are known.
    Type(Option<ScopeId>),
    TypeTemplate(Option<ScopeId>),
    Namespace(ScopeId),
}

impl Meaning {
    pub fn is_type(self) -> bool {
        matches!(self, Meaning::Type(_) | Meaning::TypeTemplate(_))
    }

    pub fn is_template(self) -> bool {
        matches!(self, Meaning::ValueTemplate | Meaning::TypeTemplate(_))
    }

    pub fn members(self) -> Option<ScopeId> {
        match self {
            Meaning::Type(members) | Meaning::TypeTemplate(members) => members,
            Meaning::Namespace(members) => Some(members),
            Meaning::Value | Meaning::ValueTemplate => None,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    #[default]
    Namespace,
    /// Of a record or an enum.
    Members,
    Block,
    /// Holds only the parameters; what is declared under it belongs to the scope outside.
    Template,
}

#[derive(Clone, Default)]
struct Scope {
    kind: ScopeKind,
    parent: Option<ScopeId>,
    /// Bases, specialisations and namespaces whose names are seen here.
    imports: SmallVec<[ScopeId; 2]>,
    /// Bases that only a qualified name looks into.
    dependent_bases: Vec<ScopeId>,
    /// The last search that came here. Imports can form cycles.
    search: u32,
    has_meanings: bool,
}

/// What a symbol has been declared as, anywhere.
#[derive(Clone, Copy, Default)]
struct History {
    needs_lookup: bool,
    was_template: bool,
    was_member_template: bool,
    /// The latest of its declarations while it has needed no lookup.
    unrecorded: Option<UnrecordedId>,
}

define_id!(UnrecordedId);

/// A value that matters only if a type or template is later given its name.
#[derive(Clone)]
struct Unrecorded {
    scope: ScopeId,
    previous: Option<UnrecordedId>,
}

#[derive(Clone)]
pub(crate) struct Scopes {
    scopes: LayeredArena<ScopeId, Scope>,
    /// Keyed also by whether the meaning is a value, since a value hides a struct only in some places.
    meanings: LayeredMap<(ScopeId, Symbol, bool), Meaning>,
    history: Vec<History>,
    unrecorded: LayeredArena<UnrecordedId, Unrecorded>,
    /// The latest meaning of each name that needs lookup as a member of any record.
    latest_members: LayeredMap<Symbol, Meaning>,
    searches: u32,
    pub current: ScopeId,
    /// The named parameters of the templates that are open.
    pub template_parameters: Vec<Name>,
}

impl Freeze for Scopes {
    fn freeze(&mut self) -> usize {
        let tables = self.meanings.freeze() + self.latest_members.freeze();
        self.scopes.freeze() + self.unrecorded.freeze() + tables + self.history.capacity() * size_of::<History>()
    }
}

impl Default for Scopes {
    fn default() -> Self {
        let mut scopes = LayeredArena::default();
        let current = scopes.push(Scope::default());
        Scopes {
            scopes,
            meanings: LayeredMap::default(),
            history: Vec::new(),
            unrecorded: LayeredArena::default(),
            latest_members: LayeredMap::default(),
            searches: 0,
            current,
            template_parameters: Vec::new(),
        }
    }
}

impl Scopes {
    pub const GLOBAL: ScopeId = ScopeId::new(0);

    /// Makes room for so many symbols in all.
    pub fn expect_symbols(&mut self, count: usize) {
        self.unrecorded.reserve(count - self.history.len());
        self.history.resize(count, History::default());
    }

    /// A new scope inside the current one.
    pub fn create(&mut self, kind: ScopeKind) -> ScopeId {
        self.scopes.push(Scope { kind, parent: Some(self.current), ..Scope::default() })
    }

    pub fn import(&mut self, into: ScopeId, imported: ScopeId) {
        self.scopes[into].imports.push(imported);
    }

    pub fn add_base(&mut self, derived: ScopeId, base: Option<ScopeId>, is_dependent: bool) {
        let scope = &mut self.scopes[derived];
        if is_dependent { scope.dependent_bases.extend(base) } else { scope.imports.extend(base) }
    }

    /// The scope that receives declarations.
    pub fn declaring(&self) -> ScopeId {
        self.chain(self.current).find(|&scope| self.scopes[scope].kind != ScopeKind::Template).unwrap_or(Self::GLOBAL)
    }

    pub fn is_in_block(&self) -> bool {
        self.scopes[self.current].kind == ScopeKind::Block
    }

    pub fn is_in_template_header(&self) -> bool {
        self.scopes[self.current].kind == ScopeKind::Template
    }

    pub fn chain(&self, innermost: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(innermost), |&scope| self.scopes[scope].parent)
    }

    pub fn was_template(&self, name: Symbol) -> bool {
        self.history.get(name.index()).is_some_and(|history| history.was_template)
    }

    pub fn was_member_template(&self, name: Symbol) -> bool {
        self.history.get(name.index()).is_some_and(|history| history.was_member_template)
    }

    /// What `name` is likely to be in a type whose members are not all known, as those of `Wrapper<S>::Type` are not.
    /// In a template, C++ takes it for a value unless told otherwise. A wrong guess gives an error, never other code.
    pub fn guess_member(&self, scope: Option<ScopeId>, name: Symbol) -> Option<Meaning> {
        let is_type = scope.is_none_or(|scope| self.scopes[scope].kind == ScopeKind::Members);
        self.latest_members.get(&name).copied().filter(|_| is_type && self.template_parameters.is_empty())
    }

    /// `hides_builtin` is for a name that means something without any declaration.
    pub fn declare(&mut self, scope: ScopeId, name: Symbol, meaning: Meaning, hides_builtin: bool) {
        if self.history.len() <= name.index() {
            self.history.resize(name.index() + 1, History::default());
        }
        let history = &mut self.history[name.index()];
        history.needs_lookup |= name != Symbol::EMPTY && (hides_builtin || meaning != Meaning::Value);
        history.was_template |= meaning.is_template();
        if !history.needs_lookup {
            history.unrecorded = Some(self.unrecorded.push(Unrecorded { scope, previous: history.unrecorded }));
            return;
        }
        let is_member = self.scopes[scope].kind == ScopeKind::Members;
        history.was_member_template |= is_member && meaning.is_template();
        let mut earlier = history.unrecorded.take();
        while let Some(&Unrecorded { scope, previous }) = earlier.map(|id| &self.unrecorded[id]) {
            self.record(scope, name, Meaning::Value);
            earlier = previous;
        }
        self.record(scope, name, meaning);
        if is_member {
            self.latest_members.insert(name, meaning);
        }
    }

    fn record(&mut self, scope: ScopeId, name: Symbol, meaning: Meaning) {
        self.scopes[scope].has_meanings = true;
        let is_value = matches!(meaning, Meaning::Value | Meaning::ValueTemplate);
        let entry = self.meanings.get_or_insert_with((scope, name, is_value), || meaning);
        // An overload that is no template does not hide one that is.
        if meaning != Meaning::Value {
            *entry = meaning;
        }
    }

    /// The meaning of an unqualified name. `None` may also be a value that hides nothing.
    #[inline]
    pub fn find(&mut self, name: Symbol, skip_values: bool) -> Option<Meaning> {
        let mut scope = Some(self.current).filter(|_| self.needs_lookup(name));
        while let Some(searched) = scope {
            if let Some(meaning) = self.search(searched, name, skip_values, false) {
                return Some(meaning);
            }
            scope = self.scopes[searched].parent;
        }
        None
    }

    /// The meaning of a member of `scope` or of what it imports.
    pub fn find_in(&mut self, scope: ScopeId, name: Symbol, skip_values: bool) -> Option<Meaning> {
        self.search(scope, name, skip_values, true)
    }

    fn search(&mut self, start: ScopeId, name: Symbol, skip_values: bool, is_qualified: bool) -> Option<Meaning> {
        if self.scopes[start].imports.is_empty() && self.scopes[start].dependent_bases.is_empty() {
            return self.own_meaning(start, name, skip_values);
        }
        let mut waiting = SmallVec::<[ScopeId; 8]>::from_elem(start, usize::from(self.needs_lookup(name)));
        self.searches += 1;
        while let Some(scope) = waiting.pop() {
            if std::mem::replace(&mut self.scopes[scope].search, self.searches) == self.searches {
                continue;
            }
            if let Some(meaning) = self.own_meaning(scope, name, skip_values) {
                return Some(meaning);
            }
            if is_qualified || scope != start {
                waiting.extend_from_slice(&self.scopes[scope].dependent_bases);
            }
            waiting.extend(self.scopes[scope].imports.iter().rev().copied());
        }
        None
    }

    #[inline]
    fn own_meaning(&self, scope: ScopeId, name: Symbol, skip_values: bool) -> Option<Meaning> {
        if !self.scopes[scope].has_meanings {
            return None;
        }
        let value = if skip_values { None } else { self.meanings.get(&(scope, name, true)).copied() };
        value.or_else(|| self.own_type(scope, name))
    }

    /// The type or namespace that `scope` itself declares as `name`.
    pub fn own_type(&self, scope: ScopeId, name: Symbol) -> Option<Meaning> {
        self.meanings.get(&(scope, name, false)).copied()
    }

    #[inline]
    pub fn needs_lookup(&self, name: Symbol) -> bool {
        self.history.get(name.index()).is_some_and(|history| history.needs_lookup)
    }
}
