//! Searching the scopes for a name.

use hlslc_hl as hl;
use hlslc_source::Symbol;
use smallvec::SmallVec;

use super::bindings::Meaning;
use super::scopes::{Import, Kind, Moment, Scope};
use super::{Dependence, Entity, ScopeId, Scopes, Wanted};

#[derive(Clone, Copy)]
struct Query {
    name: Symbol,
    wanted: Wanted,
}

type ScopeList = SmallVec<[ScopeId; 8]>;

impl Scopes {
    /// The meaning of `scope::name`, whenever it was declared.
    pub fn member(&mut self, scope: ScopeId, name: Symbol, wanted: Wanted) -> Option<Entity> {
        match self.declared(scope, name, wanted) {
            None if !self.all[scope].imports.is_empty() => {
                self.imported(scope, Query { name, wanted }, Moment::END, |_| true)
            }
            found => found,
        }
    }

    /// The meaning of `scope::name` where that is `written`.
    pub fn qualified(&mut self, written: ScopeId, scope: ScopeId, name: Symbol, wanted: Wanted) -> Option<Entity> {
        if self.all[scope].kind != Kind::Namespace {
            return self.member(scope, name, wanted);
        }
        let horizon = self.all[written].horizon;
        let own = self.declared_by(scope, name, wanted, horizon).map(|meaning| meaning.entity);
        own.or_else(|| self.imported(scope, Query { name, wanted }, horizon, |_| true))
    }

    /// Whether nothing that has been declared is hidden from `scope`.
    #[inline]
    pub(super) fn sees_everything(&self, scope: ScopeId) -> bool {
        let scope = &self.all[scope];
        scope.horizon >= self.now.in_namespaces && !scope.is_instance
    }

    /// The meaning of an unqualified `name` written in `scope`.
    pub fn visible(&mut self, mut scope: ScopeId, name: Symbol, wanted: Wanted) -> Option<Entity> {
        if self.sees_everything(scope) {
            if !self.is_nested(name) {
                return self.declared(ScopeId::FILE, name, wanted);
            }
            while self.all[scope].imports.is_empty() {
                if let found @ Some(_) = self.declared(scope, name, wanted) {
                    return found;
                }
                let Some(parent) = self.all[scope].parent else { return self.buffer_member(name, wanted) };
                scope = parent;
            }
        }
        self.find(scope, name, wanted).map(|finding| finding.entity).or_else(|| self.buffer_member(name, wanted))
    }

    #[inline(never)]
    fn buffer_member(&self, name: Symbol, wanted: Wanted) -> Option<Entity> {
        self.buffer_members.get(&name).copied().filter(|_| wanted == Wanted::Anything)
    }

    /// As [`Scopes::visible`], by all the rules.
    #[inline(never)]
    pub(super) fn find(&mut self, start: ScopeId, name: Symbol, wanted: Wanted) -> Option<Meaning> {
        let (query, horizon) = (Query { name, wanted }, self.all[start].horizon);
        let mut scope = if self.is_nested(name) { start } else { ScopeId::FILE };
        let (mut member_horizon, mut is_in_body) = (Moment::END, false);
        // Where the declaration is written, if that is outside the scopes still to be searched.
        let mut outside = None;
        let mut used = ScopeList::new();
        loop {
            let Scope { parent, owner, kind, .. } = self.all[scope];
            let found = match kind {
                Kind::Members => {
                    let sees_all_bases = outside.is_some_and(|written| !self.is_generic(written));
                    self.own(scope, query, member_horizon).or_else(|| self.inherited(scope, query, sees_all_bases))
                }
                Kind::Parameters if outside.is_some() => None,
                Kind::Outlying { written } => {
                    outside = outside.or(Some(written));
                    None
                }
                _ => {
                    self.gather_used(scope, horizon, &mut used);
                    let own = self.own(scope, query, horizon);
                    if used.is_empty() { own } else { self.with_used(own, scope, query, horizon, &used) }
                }
            };
            // An outlying declaration has its own names for the parameters. Members hide them, and namespaces do not.
            let parameter = outside.filter(|_| kind == Kind::Namespace).and_then(|at| self.parameter(at, query));
            if let found @ Some(_) = parameter.or(found) {
                return found;
            }
            is_in_body |= matches!(owner, hl::Scope::Function(_));
            if !is_in_body {
                member_horizon = member_horizon.min(self.all[scope].member_horizon);
            }
            scope = parent?;
        }
    }

    fn own(&self, scope: ScopeId, query: Query, horizon: Moment) -> Option<Meaning> {
        self.declared_by(scope, query.name, query.wanted, horizon)
    }

    fn inherited(&mut self, scope: ScopeId, query: Query, sees_all_bases: bool) -> Option<Meaning> {
        let entity = self.imported(scope, query, Moment::END, |base| sees_all_bases || !base.is_dependent)?;
        // A field is reached through `this`.
        let is_dependent = matches!(entity, Entity::Field(_)) && self.is_generic(scope);
        let dependence = if is_dependent { Dependence::Type } else { Dependence::None };
        Some(Meaning { entity, moment: Moment::END, dependence })
    }

    /// A parameter of the template headers that end in `scope`.
    fn parameter(&self, scope: ScopeId, query: Query) -> Option<Meaning> {
        match self.all[scope].kind {
            Kind::Parameters => {
                self.own(scope, query, Moment::END).or_else(|| self.parameter(self.all[scope].parent?, query))
            }
            Kind::Outlying { written } => self.parameter(written, query),
            Kind::Block => self.parameter(self.all[scope].parent?, query),
            Kind::Namespace | Kind::Members => None,
        }
    }

    /// Adds the namespaces that `scope` uses, and those that they use.
    fn gather_used(&self, mut scope: ScopeId, horizon: Moment, used: &mut ScopeList) {
        let mut next = used.len();
        loop {
            for import in &self.all[scope].imports {
                if import.moment <= horizon && !used.contains(&import.scope) {
                    used.push(import.scope);
                }
            }
            let Some(&reached) = used.get(next) else { return };
            (scope, next) = (reached, next + 1);
        }
    }

    /// What `using namespace` brings in counts as declared in the nearest namespace that encloses both.
    fn with_used(
        &mut self,
        mut found: Option<Meaning>,
        scope: ScopeId,
        query: Query,
        horizon: Moment,
        used: &[ScopeId],
    ) -> Option<Meaning> {
        for &namespace in used {
            if let Some(other) = self.own(namespace, query, horizon)
                && self.ancestors(namespace).any(|outer| outer == scope)
            {
                found = Some(Meaning { entity: self.merge(found.map(|found| found.entity), other.entity), ..other });
            }
        }
        found
    }

    /// Searches those imports of `scope` that it `follows`, and where they lack the name, all of theirs.
    fn imported(
        &mut self,
        scope: ScopeId,
        query: Query,
        horizon: Moment,
        follows: impl Fn(&Import) -> bool,
    ) -> Option<Entity> {
        let direct = self.all[scope].imports.iter().filter(|import| import.moment <= horizon && follows(import));
        let mut reached: ScopeList = direct.map(|import| import.scope).collect();
        let (mut found, mut next) = (None, 0);
        while let Some(&scope) = reached.get(next) {
            next += 1;
            if let Some(own) = self.own(scope, query, horizon) {
                found = Some(self.merge(found, own.entity));
                continue;
            }
            for import in &self.all[scope].imports {
                if import.moment <= horizon && !reached.contains(&import.scope) {
                    reached.push(import.scope);
                }
            }
        }
        found
    }

    /// What a name means when it is found in two places at once.
    pub(super) fn merge(&mut self, first: Option<Entity>, second: Entity) -> Entity {
        match (first, second) {
            (None, _) => second,
            (Some(first), _) if first == second => second,
            (Some(Entity::Functions(first)), Entity::Functions(second)) => {
                Entity::Functions(self.overloads.union(first, second))
            }
            (Some(first), _) if first.as_type().is_some() && first.as_type() == second.as_type() => second,
            _ => Entity::Ambiguous,
        }
    }
}
