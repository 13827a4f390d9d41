//! What errors about names add: the name that may have been meant, and where a name was declared.

use hlslc_hl::{Type, TypeId};
use hlslc_source::{Span, Symbol, did_you_mean};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::object::ObjectKind;

use super::{Callable, Entity, ScopeId, Wanted};
use crate::Checker;

/// Each guess looks at every name, so a source full of errors gets only a few.
const MOST_GUESSES: usize = 20;

const SCALARS: [&str; 9] = ["float", "int", "uint", "bool", "half", "double", "min16float", "int64_t", "uint64_t"];
const SHAPES: [&str; 7] = ["", "2", "3", "4", "2x2", "3x3", "4x4"];

impl Checker<'_> {
    /// The end of a message about the unknown `name`.
    #[cold]
    pub fn similar_name(&mut self, name: Symbol, wanted: Wanted) -> String {
        if self.diagnostics.error_count() >= MOST_GUESSES {
            return String::new();
        }
        if let Some(reason) = self.out_of_sight(name) {
            return reason.to_owned();
        }
        let declared = self.names_visible_in(self.scope(), wanted);
        let numeric: Vec<_> = SCALARS.iter().flat_map(|scalar| SHAPES.map(|shape| [scalar, shape].concat())).collect();
        let types = numeric.iter().map(String::as_str).chain(ObjectKind::names().map(|name| name as &str));
        let functions =
            Intrinsic::NAMED.iter().filter(|intrinsic| wanted == Wanted::Anything && !intrinsic.is_method());
        let declared = self.spellings(&declared).into_iter();
        did_you_mean(self.text(name), declared.chain(functions.map(|intrinsic| intrinsic.name())).chain(types))
    }

    #[cold]
    pub fn similar_in_scope(&mut self, scope: ScopeId, name: Symbol) -> String {
        let members = if self.diagnostics.error_count() < MOST_GUESSES { self.members_of(scope) } else { Vec::new() };
        did_you_mean(self.text(name), self.spellings(&members))
    }

    #[cold]
    pub fn similar_member(&mut self, ty: TypeId, name: Symbol) -> String {
        match self.program.types.get(ty) {
            Type::Struct(id) => match self.quietly(|checker| checker.member_scope(id, Span::NONE)) {
                Some(scope) => self.similar_in_scope(scope, name),
                None => String::new(),
            },
            Type::Object(object) => {
                let belongs = |method: &&Intrinsic| method.signatures_for(Some(object.kind)).next().is_some();
                did_you_mean(self.text(name), Intrinsic::NAMED.iter().filter(belongs).map(|method| method.name()))
            }
            _ => String::new(),
        }
    }

    /// Each name for which `look_up` has an entity.
    fn names_found(&mut self, look_up: impl Fn(&mut Self, Symbol) -> Option<Entity>) -> Vec<(Symbol, Entity)> {
        self.program.names.symbols().skip(1).filter_map(|symbol| Some((symbol, look_up(self, symbol)?))).collect()
    }

    pub fn names_visible_in(&mut self, scope: ScopeId, wanted: Wanted) -> Vec<(Symbol, Entity)> {
        self.names_found(|checker, name| checker.declared.scopes.visible(scope, name, wanted))
    }

    pub fn members_of(&mut self, scope: ScopeId) -> Vec<(Symbol, Entity)> {
        self.names_found(|checker, name| checker.declared.scopes.member(scope, name, Wanted::Anything))
    }

    /// The order of symbols depends on what a session has kept, so they are sorted.
    fn spellings(&self, found: &[(Symbol, Entity)]) -> Vec<&str> {
        let mut texts = Vec::from_iter(found.iter().filter(|it| it.1 != Entity::Invalid).map(|it| self.text(it.0)));
        texts.sort_unstable();
        texts
    }

    /// Where `entity` is declared, if that is recorded.
    pub fn declaration_span(&self, entity: Entity) -> Option<Span> {
        let types = &self.program.types;
        let template = |template| self.ast[self.declared.templates[template].primary.decl].name.span;
        Some(match entity {
            Entity::Local(local) => self.program.code.locals[local].span,
            Entity::Global(global) => self.program.globals[global].variable.span,
            Entity::Field(field) => types[field.owner].fields.get(field.index as usize)?.variable.span,
            Entity::Tag(ty) => types.as_struct(ty)?.span,
            Entity::Template(id) => template(id),
            Entity::Functions(overloads) => match *self.declared.scopes.overloads[overloads].first()? {
                Callable::Function(function) => self.program.functions[function].result.span,
                Callable::Template(id) => template(id),
            },
            _ => return None,
        })
    }
}
