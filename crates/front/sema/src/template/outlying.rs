//! Members of a struct template that are defined outside it, as in `template<typename T> T Stack<T>::top() { ... }`.

use hlslc_hl::{GlobalId, StructId};
use hlslc_source::List;
use hlslc_syntax::ast::{self, TemplateArgument};
use rustc_hash::FxHashMap;

use super::{Pattern, TemplateId, TemplateName};
use crate::names::{Entity, ScopeId, Vantage, Wanted};
use crate::{Checked, Checker};

#[derive(Clone, Copy)]
pub(super) struct OutlyingMember {
    pattern: Pattern,
    /// Those of the struct, in the qualifier.
    arguments: List<TemplateArgument>,
}

/// The static members of instances that have no value yet and that nothing has named, each with the definition that
/// waits for that.
#[derive(Clone, Default)]
pub(super) struct UnusedStatics(FxHashMap<GlobalId, Option<(ast::DeclId, Vantage)>>);

impl Checker<'_> {
    /// Takes `pattern` for a member of the struct template that has its parameters as arguments, if there is one.
    pub(super) fn declare_outlying_member(&mut self, pattern: Pattern) -> Checked<bool> {
        let decl = &self.ast[self.ast.without_template(pattern.decl)];
        let Some(path) = decl.qualifier.map(|path| self.ast[path]) else { return Ok(false) };
        let (ast, segments) = (self.ast, &self.ast[path.segments]);
        let mut is_parameter = |name| ast[pattern.parameters].iter().any(|parameter| parameter.name.symbol == name);
        let generic = segments.iter().enumerate().find_map(|(index, segment)| {
            let arguments = segment.arguments?;
            ast[arguments].iter().any(|&it| ast.any_name(it.into(), &mut is_parameter)).then_some((index, arguments))
        });
        let Some((index, arguments)) = generic else { return Ok(false) };
        let Some(TemplateName::Declared(owner)) = self.template_at(path.root, &segments[..=index])? else {
            return self.not_a_declared_template(segments[index].name);
        };
        let member = OutlyingMember { pattern, arguments };
        self.declared.templates.all[owner].outlying_members.push(member);
        for (id, chosen) in self.declared.templates[owner].defined_structs.clone() {
            self.define_outlying_member(member, owner, id, chosen);
        }
        Ok(true)
    }

    /// Gives the instance `id`, which has been made from the pattern `chosen`, the members defined so far.
    pub(super) fn define_outlying_members(&mut self, template: TemplateId, id: StructId, chosen: Pattern) {
        self.declared.templates.all[template].defined_structs.push((id, chosen));
        for member in self.declared.templates[template].outlying_members.clone() {
            self.define_outlying_member(member, template, id, chosen);
        }
    }

    fn define_outlying_member(&mut self, member: OutlyingMember, template: TemplateId, id: StructId, chosen: Pattern) {
        let OutlyingMember { pattern, arguments } = member;
        let own = self.terms_of(pattern, self.ast[arguments].iter().copied(), Some(template));
        let other = self.specialization_terms(template, chosen);
        let is_of_chosen =
            self.covers(pattern.parameters.len(), &own, &other) && self.covers(chosen.parameters.len(), &other, &own);
        if let (true, Some(instance)) = (is_of_chosen, self.record(id).origin.instance.clone())
            && let Some(scope) = self.match_arguments(pattern, arguments, &instance)
        {
            self.elsewhere(scope, |checker| checker.check_decl(pattern.decl));
        }
    }

    pub fn note_static_without_value(&mut self, global: GlobalId) {
        if self.declared.scopes.is_generic(self.scope()) {
            self.declared.templates.unused_statics.0.insert(global, None);
        }
    }

    /// Whether the definition `decl` of a static member of `home` is to be left for now, or for good.
    pub fn postpones_static_member(&mut self, home: ScopeId, decl: ast::DeclId) -> bool {
        let Some(Entity::Global(global)) =
            self.declared.scopes.declared(home, self.ast[decl].name.symbol, Wanted::Anything)
        else {
            return false;
        };
        let (scope, unused) = (self.scope(), &mut self.declared.templates.unused_statics.0);
        if !self.declared.scopes.is_generic(scope) {
            unused.remove(&global);
            return false;
        }
        match unused.get_mut(&global) {
            Some(waiting) => *waiting = Some((decl, self.declared.scopes.vantage(scope))),
            // An explicit specialisation may have come first.
            None => return self.program.globals[global].initializer.is_some(),
        }
        true
    }

    /// Defines a static member of an instance when it is first named.
    #[inline]
    pub fn note_global_named(&mut self, global: GlobalId) {
        if !self.declared.templates.unused_statics.0.is_empty()
            && let Some(Some((decl, vantage))) = self.declared.templates.unused_statics.0.remove(&global)
        {
            let (scope, span) = (self.declared.scopes.resume(vantage), self.ast[decl].name.span);
            _ = self.aloud(|checker| {
                checker.deeper(span, |checker| {
                    checker.elsewhere(scope, |checker| checker.check_decl(decl));
                    Ok(())
                })
            });
        }
    }
}
