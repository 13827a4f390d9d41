//! Just enough name lookup to tell types and templates from values.
//!
//! A name that has never been declared as anything but a value costs no lookup.

use hlslc_source::{Arena, Symbol, define_id};
use rustc_hash::FxHashMap;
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    /// A namespace, a record or an enum.
    Named,
    Block,
    /// Holds only the parameters; what is declared under it belongs to the scope outside.
    Template,
}

struct Scope {
    kind: ScopeKind,
    parent: Option<ScopeId>,
    /// Bases, specialisations and namespaces whose names are seen here.
    imports: SmallVec<[ScopeId; 2]>,
    /// The last search that came here. Imports can form cycles.
    search: u32,
    has_meanings: bool,
}

/// What a symbol has been declared as, anywhere.
#[derive(Clone, Copy, Default)]
struct History {
    needs_lookup: bool,
    was_template: bool,
}

pub(crate) struct Scopes {
    scopes: Arena<ScopeId, Scope>,
    /// Keyed also by whether the meaning is a value, since a value hides a struct only in some places.
    meanings: FxHashMap<(ScopeId, Symbol, bool), Meaning>,
    history: Vec<History>,
    searches: u32,
    pub current: ScopeId,
    /// The named parameters of the templates that are open.
    pub template_parameters: Vec<Name>,
}

impl Scopes {
    pub const GLOBAL: ScopeId = ScopeId::new(0);

    pub fn new(symbol_count: usize) -> Self {
        let mut scopes = Arena::default();
        let current = scopes.push(Scope {
            kind: ScopeKind::Named,
            parent: None,
            imports: SmallVec::new(),
            search: 0,
            has_meanings: false,
        });
        let history = vec![History::default(); symbol_count];
        Scopes {
            scopes,
            meanings: FxHashMap::default(),
            history,
            searches: 0,
            current,
            template_parameters: Vec::new(),
        }
    }

    /// A new scope inside the current one.
    pub fn create(&mut self, kind: ScopeKind) -> ScopeId {
        self.scopes.push(Scope {
            kind,
            parent: Some(self.current),
            imports: SmallVec::new(),
            search: 0,
            has_meanings: false,
        })
    }

    pub fn import(&mut self, into: ScopeId, imported: ScopeId) {
        self.scopes[into].imports.push(imported);
    }

    /// The scope that receives declarations.
    pub fn declaring(&self) -> ScopeId {
        self.chain(self.current).find(|&scope| self.scopes[scope].kind != ScopeKind::Template).unwrap_or(Self::GLOBAL)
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

    /// `hides_builtin` is for a name that means something without any declaration.
    pub fn declare(&mut self, scope: ScopeId, name: Symbol, meaning: Meaning, hides_builtin: bool) {
        if self.history.len() <= name.index() {
            self.history.resize(name.index() + 1, History::default());
        }
        let history = &mut self.history[name.index()];
        history.needs_lookup |= name != Symbol::EMPTY && (hides_builtin || meaning != Meaning::Value);
        history.was_template |= meaning.is_template();
        if history.needs_lookup {
            self.scopes[scope].has_meanings = true;
            let is_value = matches!(meaning, Meaning::Value | Meaning::ValueTemplate);
            let entry = self.meanings.entry((scope, name, is_value)).or_insert(meaning);
            // An overload that is no template does not hide one that is.
            if meaning != Meaning::Value {
                *entry = meaning;
            }
        }
    }

    /// The meaning of an unqualified name. `None` may also be a value that hides nothing.
    #[inline]
    pub fn find(&mut self, name: Symbol, skip_values: bool) -> Option<Meaning> {
        let mut scope = Some(self.current).filter(|_| self.needs_lookup(name));
        while let Some(searched) = scope {
            if let Some(meaning) = self.find_in(searched, name, skip_values) {
                return Some(meaning);
            }
            scope = self.scopes[searched].parent;
        }
        None
    }

    /// The meaning of a member of `scope` or of what it imports.
    pub fn find_in(&mut self, scope: ScopeId, name: Symbol, skip_values: bool) -> Option<Meaning> {
        if self.scopes[scope].imports.is_empty() {
            return self.own_meaning(scope, name, skip_values);
        }
        let mut waiting = SmallVec::<[ScopeId; 8]>::from_elem(scope, usize::from(self.needs_lookup(name)));
        self.searches += 1;
        while let Some(scope) = waiting.pop() {
            if std::mem::replace(&mut self.scopes[scope].search, self.searches) == self.searches {
                continue;
            }
            if let Some(meaning) = self.own_meaning(scope, name, skip_values) {
                return Some(meaning);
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
