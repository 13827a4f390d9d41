//! Declaring names, and resolving qualified ones.

use hlslc_hl::{Type, TypeId};
use hlslc_source::{Code, Diagnostic, List, Reported, Span, Symbol};
use hlslc_spec::object::ObjectKind;
use hlslc_syntax::ast;

use super::{Callable, Entity, Overloads, ScopeId, Wanted};
use crate::inquiry::Sighting;
use crate::template::{BuiltinTemplate, TemplateName};
use crate::{Checked, Checker};

/// The last step of a path.
#[derive(Clone, Copy)]
pub(crate) struct Resolved {
    /// `None` for a name that the program does not declare, but that may be built in.
    pub entity: Option<Entity>,
    pub name: ast::Name,
    /// Template arguments that are still to be applied: those of a function or of something built in.
    pub arguments: Option<List<ast::TemplateArgument>>,
    /// The scope that its qualifier names.
    pub within: Option<ScopeId>,
}

impl Resolved {
    pub fn simple(entity: Option<Entity>, name: ast::Name) -> Self {
        Resolved { entity, name, arguments: None, within: None }
    }
}

impl Checker<'_> {
    /// Binds a new name in the current scope.
    pub fn declare(&mut self, name: ast::Name, entity: Entity) -> Checked<()> {
        if name.symbol == Symbol::EMPTY {
            return Ok(());
        }
        self.observe(name.span, Sighting::Declared(name.symbol, entity));
        match (self.declared.scopes.declared(self.scope(), name.symbol, Wanted::Anything), entity) {
            (None | Some(Entity::Invalid), _) => {}
            (Some(Entity::Tag(_)), _) if entity.is_value() => {}
            (Some(old), Entity::Tag(ty)) if old.is_value() => {
                self.declared.scopes.hide_tag(self.scope(), name.symbol, ty);
                return Ok(());
            }
            (Some(old), Entity::Alias(new)) if old.as_type().is_some_and(|old| old.ty == new.ty) => {}
            (Some(old), _) if old == entity => {}

            (Some(_), _) => return self.redefinition(name),
        }
        self.declared.scopes.bind(self.scope(), name.symbol, entity);
        Ok(())
    }

    /// Keeps the uses of a name whose declaration failed from being reported too.
    pub fn declare_invalid(&mut self, name: Symbol) {
        if name != Symbol::EMPTY && self.declared.scopes.declared(self.scope(), name, Wanted::Anything).is_none() {
            self.declared.scopes.bind(self.scope(), name, Entity::Invalid);
        }
    }

    /// As [`Checker::declare_invalid`], for a name that may have been meant to gain an overload or a specialisation.
    pub fn invalidate(&mut self, name: Symbol) {
        if !matches!(self.declared.scopes.declared(self.scope(), name, Wanted::Anything), Some(Entity::Namespace(_))) {
            self.declared.scopes.bind(self.scope(), name, Entity::Invalid);
        }
    }

    pub fn redefinition<T>(&mut self, name: ast::Name) -> Checked<T> {
        let earlier = self.declared.scopes.declared(self.scope(), name.symbol, Wanted::Anything);
        self.redefinition_of(name, earlier.and_then(|entity| self.declaration_span(entity)))
    }

    #[cold]
    pub fn redefinition_of<T>(&mut self, name: ast::Name, earlier: Option<Span>) -> Checked<T> {
        let error =
            Diagnostic::error(Code::Redefinition, name.span, format!("redefinition of '{}'", self.text(name.symbol)));
        self.fail_with(match earlier.filter(|&earlier| earlier != name.span) {
            Some(earlier) => error.with_label(earlier, "the earlier declaration is here"),
            None => error,
        })
    }

    /// The overloads that `scope` declares as `name`.
    pub fn declared_overloads(&self, scope: ScopeId, name: Symbol) -> Option<Overloads> {
        match self.declared.scopes.declared(scope, name, Wanted::Anything) {
            Some(Entity::Functions(overloads)) => Some(overloads),
            _ => None,
        }
    }

    pub fn add_overload(&mut self, scope: ScopeId, name: ast::Name, callable: Callable) -> Checked<()> {
        let earlier = match self.declared.scopes.declared(scope, name.symbol, Wanted::Anything) {
            Some(Entity::Functions(overloads)) => Some(overloads),
            // A call may be meant for the overload that had an error.
            Some(Entity::Invalid) => return Ok(()),
            _ => None,
        };
        let moment = self.declared.scopes.moment(scope);
        let entity = Entity::Functions(self.declared.scopes.overloads.add(earlier, callable, moment));
        if earlier.is_none() {
            return self.in_scope(scope, |checker| checker.declare(name, entity));
        }
        self.declared.scopes.bind(scope, name.symbol, entity);
        Ok(())
    }

    /// A namespace that the compiler declares when it is first named, but as if before everything else.
    pub fn builtin_namespace(&mut self, name: ast::Name) -> Option<Entity> {
        let now = std::mem::take(&mut self.declared.scopes.now);
        let namespace = self.dx_namespace(name);
        self.declared.scopes.now = now;
        namespace
    }

    pub fn resolve_name(&mut self, name: ast::Name) -> Checked<Resolved> {
        let entity = self.declared.scopes.visible(self.scope(), name.symbol, Wanted::Anything);
        Ok(Resolved::simple(self.usable(entity, name)?, name))
    }

    pub fn resolve_path(&mut self, path: ast::PathId, wanted: Wanted) -> Checked<Resolved> {
        self.resolve_path_from(None, path, wanted)
    }

    /// Resolves a path whose first name is looked for in `start` before the current scope.
    pub fn resolve_path_from(
        &mut self,
        start: Option<ScopeId>,
        path: ast::PathId,
        wanted: Wanted,
    ) -> Checked<Resolved> {
        let ast::Path { root, segments, span, .. } = self.ast[path];
        let segments = &self.ast[segments];
        let Some((last, qualifier)) = segments.split_last() else {
            return self.fail(Code::ExpectedName, span, "expected a name after '::'");
        };
        let first = segments[0].name.symbol;
        let start = start.filter(|&start| self.declared.scopes.member(start, first, Wanted::Anything).is_some());
        let within = self.resolve_qualifier(root, start, qualifier)?;
        self.resolve_segment(within, last, wanted)
    }

    /// The scope that a whole path names.
    pub fn resolve_scope(&mut self, path: ast::PathId) -> Checked<ScopeId> {
        let ast::Path { root, segments, .. } = self.ast[path];
        Ok(self.resolve_qualifier(root, None, &self.ast[segments])?.unwrap_or(self.scope()))
    }

    /// The template that the last step of a path names, leaving aside its arguments.
    pub fn template_at(&mut self, root: ast::PathRoot, segments: &[ast::Segment]) -> Checked<Option<TemplateName>> {
        let Some((last, qualifier)) = segments.split_last() else { return Ok(None) };
        let within = self.resolve_qualifier(root, None, qualifier)?;
        let resolved = self.resolve_segment(within, &ast::Segment { arguments: None, ..*last }, Wanted::Type)?;
        Ok(match resolved.entity {
            Some(entity) => self.as_template(entity),
            None => BuiltinTemplate::named(self.text(last.name.symbol)).map(TemplateName::Builtin),
        })
    }

    fn resolve_qualifier(
        &mut self,
        root: ast::PathRoot,
        start: Option<ScopeId>,
        segments: &[ast::Segment],
    ) -> Checked<Option<ScopeId>> {
        let mut within = match root {
            ast::PathRoot::Unqualified => start,
            ast::PathRoot::Global => Some(ScopeId::FILE),
            ast::PathRoot::Decltype(expr) => {
                let ty = self.declared_type(expr)?.ty;
                Some(self.scope_of_type(ty, self.ast[expr].span)?)
            }
        };
        for segment in segments {
            let resolved = self.resolve_segment(within, segment, Wanted::Type)?;
            within = Some(match resolved.entity {
                Some(Entity::Namespace(scope)) => scope,
                _ => {
                    let ty = self.named_type(resolved)?.ty;
                    self.scope_of_type(ty, segment.name.span)?
                }
            });
        }
        Ok(within)
    }

    fn resolve_segment(
        &mut self,
        within: Option<ScopeId>,
        segment: &ast::Segment,
        wanted: Wanted,
    ) -> Checked<Resolved> {
        let ast::Segment { name, arguments } = *segment;
        let entity = match within {
            Some(scope) => {
                self.observe(name.span, Sighting::Within(scope));
                self.declared.scopes.qualified(self.scope(), scope, name.symbol, wanted)
            }
            None => self.declared.scopes.visible(self.scope(), name.symbol, wanted),
        };
        let is_member = within.is_some_and(|scope| scope != ScopeId::FILE);
        let entity =
            entity.or_else(|| if is_member || wanted != Wanted::Type { None } else { self.builtin_namespace(name) });
        let entity = self.usable(entity, name)?;
        if entity.is_none() && is_member {
            self.refuse_preview(name)?;
            let hint = within.map(|scope| self.similar_in_scope(scope, name.symbol)).unwrap_or_default();
            return self.fail(
                Code::UnknownMember,
                name.span,
                format!("no member named '{}'{hint}", self.text(name.symbol)),
            );
        }
        let resolved = Resolved { entity, name, arguments, within };
        let (Some(entity), Some(list)) = (entity.filter(|entity| !matches!(entity, Entity::Functions(_))), arguments)
        else {
            return Ok(resolved);
        };
        let entity = match self.as_template(entity) {
            Some(TemplateName::Declared(template)) => {
                let values = self.template_arguments(list)?;
                self.instantiate(template, &values, name.span)?
            }
            Some(TemplateName::Builtin(template)) => {
                let values = self.builtin_template_values(list)?;
                Entity::Alias(self.instantiate_builtin(template, &values, name.span)?)
            }
            None => return self.not_a_declared_template(name),
        };
        Ok(Resolved { entity: Some(entity), arguments: None, ..resolved })
    }

    #[inline]
    pub fn usable(&mut self, entity: Option<Entity>, name: ast::Name) -> Checked<Option<Entity>> {
        self.observe(name.span, Sighting::Meaning(name.symbol, entity));
        match entity {
            Some(Entity::Invalid) => Err(Reported),
            Some(Entity::Ambiguous) => Err(self.ambiguity(name)),
            Some(Entity::Global(global)) => {
                self.note_global_named(global);
                Ok(entity)
            }
            _ => Ok(entity),
        }
    }

    #[cold]
    fn ambiguity(&mut self, name: ast::Name) -> Reported {
        self.error(Code::AmbiguousName, name.span, format!("reference to '{}' is ambiguous", self.text(name.symbol)))
    }

    /// The scope of the members of a struct or enum.
    pub fn scope_of_type(&mut self, ty: TypeId, span: Span) -> Checked<ScopeId> {
        match self.program.types.get(ty) {
            Type::Struct(id) => self.member_scope(id, span),
            Type::Enum(id) => Ok(self.enum_scope(id)),
            Type::Object(object) if object.kind == ObjectKind::HitObject => Ok(self.hit_object_scope()),
            _ => self.fail(Code::NotAScope, span, format!("type '{}' has no members", self.type_name(ty))),
        }
    }
}
