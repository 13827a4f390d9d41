//! Stores what each scope declares.
//!
//! Nearly every search wants a name's binding at file scope or its latest one elsewhere, and takes one array access.
//! Otherwise a small scope is searched through its own list, so that only large ones fill a hash map.

use hlslc_source::{Freeze, LayeredArena, LayeredMap, Symbol, define_id};

use super::scopes::Moment;
use super::{Dependence, Entity, ScopeId};

/// How many of a scope's names are in its list. Later ones are hashed.
const LISTED_NAMES: u32 = 24;

define_id!(BindingId);

#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub entity: Entity,
    /// When the name was first declared.
    pub moment: Moment,
    pub dependence: Dependence,
}

#[derive(Clone)]
struct Binding {
    meaning: Meaning,
    scope: ScopeId,
    name: Symbol,
    /// The one before it in the list of its scope.
    previous: Option<BindingId>,
}

/// The names of one scope, other than the file's.
#[derive(Clone, Copy, Default)]
pub(super) struct Names {
    /// The [`name_bit`] of each, which lets most searches pass the scope at once.
    bits: u64,
    last_listed: Option<BindingId>,
    count: u32,
}

fn name_bit(name: Symbol) -> u64 {
    1 << (name.index() % u64::BITS as usize)
}

#[derive(Clone, Copy, Default)]
struct Uses {
    at_file_scope: Option<BindingId>,
    latest_nested: Option<BindingId>,
}

#[derive(Clone, Default)]
pub(super) struct Bindings {
    all: LayeredArena<BindingId, Binding>,
    by_symbol: Vec<Uses>,
    hashed: LayeredMap<(ScopeId, Symbol), BindingId>,
}

impl Freeze for Bindings {
    fn freeze(&mut self) -> usize {
        self.all.freeze() + self.by_symbol.capacity() * size_of::<Uses>() + self.hashed.freeze()
    }
}

impl Bindings {
    pub fn make_room(&mut self, symbols: usize, more_bindings: usize) {
        self.by_symbol.resize(symbols, Uses::default());
        self.all.reserve(more_bindings);
    }

    /// Whether any scope but the file's declares `name`.
    #[inline]
    pub fn is_nested(&self, name: Symbol) -> bool {
        self.by_symbol.get(name.index()).is_some_and(|uses| uses.latest_nested.is_some())
    }

    #[inline]
    pub fn get(&self, scope: ScopeId, names: &Names, name: Symbol) -> Option<&Meaning> {
        self.find(scope, names, name).map(|id| &self.all[id].meaning)
    }

    pub fn get_mut(&mut self, scope: ScopeId, names: &Names, name: Symbol) -> Option<&mut Meaning> {
        self.find(scope, names, name).map(|id| &mut self.all[id].meaning)
    }

    /// Changes nothing if `name` has a meaning in `scope`, but gives that.
    pub fn insert(
        &mut self,
        scope: ScopeId,
        names: &mut Names,
        name: Symbol,
        meaning: Meaning,
    ) -> Option<&mut Meaning> {
        if let Some(id) = self.find(scope, names, name) {
            return Some(&mut self.all[id].meaning);
        }
        if name.index() >= self.by_symbol.len() {
            self.by_symbol.resize(name.index() + 1, Uses::default());
        }
        let id = self.all.push(Binding { meaning, scope, name, previous: names.last_listed });
        let uses = &mut self.by_symbol[name.index()];
        if scope == ScopeId::FILE {
            uses.at_file_scope = Some(id);
            return None;
        }
        uses.latest_nested = Some(id);
        (names.bits, names.count) = (names.bits | name_bit(name), names.count + 1);
        if names.count <= LISTED_NAMES {
            names.last_listed = Some(id);
        } else {
            self.hashed.insert((scope, name), id);
        }
        None
    }

    #[inline(always)]
    fn find(&self, scope: ScopeId, names: &Names, name: Symbol) -> Option<BindingId> {
        if scope == ScopeId::FILE {
            return self.by_symbol.get(name.index())?.at_file_scope;
        }
        if names.bits & name_bit(name) == 0 {
            return None;
        }
        let latest = self.by_symbol.get(name.index())?.latest_nested?;
        if self.all[latest].scope == scope { Some(latest) } else { self.search(scope, names, name) }
    }

    #[inline(never)]
    fn search(&self, scope: ScopeId, names: &Names, name: Symbol) -> Option<BindingId> {
        let mut listed = std::iter::successors(names.last_listed, |&id| self.all[id].previous);
        let hashed = if names.count > LISTED_NAMES { self.hashed.get(&(scope, name)).copied() } else { None };
        hashed.or_else(|| listed.find(|&id| self.all[id].name == name))
    }
}
