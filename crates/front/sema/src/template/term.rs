//! Written types with holes for a template's parameters.
//!
//! Aliases are expanded and defaults filled in, so two spellings of one type give one term. Terms are what deduction
//! lays over actual types, and what the ordering of specialisations lays over each other.

use std::sync::Arc;

use hlslc_hl::Shape;
use hlslc_source::{Arena, List, Symbol, define_id};
use hlslc_syntax::ast::{self, BaseType, DeclKind, Mention, Modifiers, TemplateArgument, TemplateParameterKind};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{BuiltinTemplate, Pattern, TemplateId, TemplateName, TemplateValue};
use crate::names::{ScopeId, Vantage};
use crate::{Checker, Qualified};

define_id!(pub TermId);

pub(super) type Parts = SmallVec<[TermId; 4]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Term {
    /// Mentions no parameter.
    Known(TemplateValue),
    Parameter(usize),
    Made(Form, Parts),
    /// Computed from parameters, as `N + 1` and `T::Item` are. Nothing can be deduced from it.
    Opaque,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Form {
    /// A template, then its arguments.
    Instance,
    /// The element, then the length unless that is open.
    Array,
    Const,
    /// The result, then the parameters.
    Function,
}

#[derive(Clone, Default)]
pub(super) struct Terms {
    /// Each with the number of parameters up to the last that it holds.
    all: Arena<TermId, (Term, usize)>,
    ids: FxHashMap<Term, TermId>,
    of_patterns: FxHashMap<(ast::DeclId, Vantage), Arc<[TermId]>>,
}

impl Terms {
    pub fn known_type(&self, term: TermId) -> Option<hlslc_hl::TypeId> {
        if let Term::Known(TemplateValue::Type(known)) = self.all[term].0 { Some(known.ty) } else { None }
    }

    pub fn add(&mut self, term: Term) -> TermId {
        if let Some(&id) = self.ids.get(&term) {
            return id;
        }
        let reach = match &term {
            Term::Known(_) | Term::Opaque => 0,
            Term::Parameter(index) => index + 1,
            Term::Made(_, parts) => parts.iter().map(|&part| self.all[part].1).max().unwrap_or(0),
        };
        let id = self.all.push((term.clone(), reach));
        self.ids.insert(term, id);
        id
    }

    pub fn known(&mut self, value: TemplateValue) -> TermId {
        self.add(Term::Known(value.canonical()))
    }

    pub fn get(&self, id: TermId) -> &Term {
        &self.all[id].0
    }

    /// Whether any parameter but the first `given` can be deduced from the term.
    pub fn is_deducible(&self, id: TermId, given: usize) -> bool {
        self.all[id].1 > given
    }

    /// An array is `const` if its elements are.
    pub fn without_const(&mut self, id: TermId) -> TermId {
        match *self.get(id) {
            Term::Made(Form::Const, ref parts) => parts[0],
            Term::Made(Form::Array, ref parts) => {
                let mut parts = parts.clone();
                parts[0] = self.without_const(parts[0]);
                self.add(Term::Made(Form::Array, parts))
            }
            Term::Known(TemplateValue::Type(ty)) if ty.is_const && !ty.is_reference => {
                self.known(TemplateValue::Type(Qualified { is_const: false, ..ty }))
            }
            _ => id,
        }
    }

    pub fn is_array_of_parameter(&self, id: TermId) -> bool {
        let Term::Made(Form::Array, parts) = self.get(id) else { return false };
        matches!(self.get(parts[0]), Term::Parameter(_)) || self.is_array_of_parameter(parts[0])
    }

    /// The parameters of a template, as the arguments of the template itself.
    pub fn parameters(&mut self, count: usize) -> Arc<[TermId]> {
        (0..count).map(|index| self.add(Term::Parameter(index))).collect()
    }
}

/// Where syntax is read: what its parameters stand for, and the scope of its other names.
struct Setting {
    parameters: SmallVec<[(Symbol, TermId); 4]>,
    scope: ScopeId,
}

impl Setting {
    fn parameter(&self, name: Symbol) -> Option<TermId> {
        self.parameters.iter().find(|parameter| parameter.0 == name).map(|parameter| parameter.1)
    }
}

impl Checker<'_> {
    /// The terms of what `pattern` is matched by. It must always be asked about the same `written` syntax.
    pub(super) fn terms_of(
        &mut self,
        pattern: Pattern,
        written: impl Iterator<Item = TemplateArgument>,
        of_template: Option<TemplateId>,
    ) -> Arc<[TermId]> {
        if let Some(known) = self.declared.templates.terms.of_patterns.get(&(pattern.decl, pattern.vantage)) {
            return known.clone();
        }
        let holes = self.declared.templates.terms.parameters(pattern.parameters.len());
        let setting = self.setting(pattern, &holes);
        let mut terms: Parts = written.map(|argument| self.term(argument, &setting)).collect();
        if let Some(template) = of_template {
            self.complete_arguments(template, &mut terms);
        }
        let terms: Arc<[TermId]> = terms.as_slice().into();
        self.declared.templates.terms.of_patterns.insert((pattern.decl, pattern.vantage), terms.clone());
        terms
    }

    fn setting(&mut self, pattern: Pattern, arguments: &[TermId]) -> Setting {
        let names = self.ast[pattern.parameters].iter().map(|parameter| parameter.name.symbol);
        Setting {
            parameters: names.zip(arguments.iter().copied()).collect(),
            scope: self.declared.scopes.resume(pattern.vantage),
        }
    }

    fn mentions_parameter(&self, syntax: Mention, setting: &Setting) -> bool {
        self.ast.any_name(syntax, &mut |name| setting.parameter(name).is_some())
    }

    fn term(&mut self, written: TemplateArgument, setting: &Setting) -> TermId {
        let term = match written {
            _ if !self.mentions_parameter(written.into(), setting) => {
                let value = self.in_setting(setting, |checker| checker.template_argument(written));
                value.map(|value| self.declared.templates.terms.known(value))
            }
            TemplateArgument::Type(ty) => self.type_term(ty, setting),
            TemplateArgument::Value(expr) => match self.without_parentheses(expr).kind {
                ast::ExprKind::Name(name) => setting.parameter(name),
                _ => None,
            },
        };
        term.unwrap_or_else(|| self.declared.templates.terms.add(Term::Opaque))
    }

    fn in_setting<T>(&mut self, setting: &Setting, step: impl FnOnce(&mut Self) -> crate::Checked<T>) -> Option<T> {
        self.quietly(|checker| checker.elsewhere(setting.scope, step))
    }

    fn type_term(&mut self, id: ast::TypeId, setting: &Setting) -> Option<TermId> {
        let written = &self.ast[id];
        let mut term = match written.base {
            BaseType::Vector(arguments) => self.builtin_term(BuiltinTemplate::Vector, arguments, setting),
            BaseType::Matrix(arguments) => self.builtin_term(BuiltinTemplate::Matrix, arguments, setting),
            BaseType::Function(parts) => {
                let mut parts = self.argument_terms(parts, setting);
                parts[1..].iter_mut().for_each(|part| *part = self.declared.templates.terms.without_const(*part));
                self.declared.templates.terms.add(Term::Made(Form::Function, parts))
            }
            BaseType::Named(path) if self.mentions_parameter(Mention::Path(path), setting) => {
                self.named_term(path, setting).unwrap_or_else(|| self.declared.templates.terms.add(Term::Opaque))
            }
            BaseType::Decltype(_) => self.declared.templates.terms.add(Term::Opaque),
            _ => {
                let element = self.in_setting(setting, |checker| checker.element_type(id))?;
                self.declared.templates.terms.known(TemplateValue::Type(element))
            }
        };
        if written.modifiers.contains(Modifiers::CONST) && *self.declared.templates.terms.get(term) != Term::Opaque {
            let plain = self.declared.templates.terms.without_const(term);
            term = self.declared.templates.terms.add(Term::Made(Form::Const, smallvec![plain]));
        }
        for dimension in self.ast[written.dimensions].iter().rev() {
            let length = dimension.length.map(|length| self.term(TemplateArgument::Value(length), setting));
            term =
                self.declared.templates.terms.add(Term::Made(Form::Array, [term].into_iter().chain(length).collect()));
        }
        Some(term)
    }

    fn argument_terms(&mut self, written: List<TemplateArgument>, setting: &Setting) -> Parts {
        self.ast[written].iter().map(|&argument| self.term(argument, setting)).collect()
    }

    fn builtin_term(
        &mut self,
        template: BuiltinTemplate,
        written: List<TemplateArgument>,
        setting: &Setting,
    ) -> TermId {
        let head = self.declared.templates.terms.known(TemplateValue::Template(TemplateName::Builtin(template)));
        let mut parts = self.argument_terms(written, setting);
        let terms = &mut self.declared.templates.terms;
        for part in &mut parts {
            if let Term::Known(TemplateValue::Enumerator(value, _)) = *terms.get(*part) {
                *part = terms.known(TemplateValue::Integer(value));
            }
        }
        let default = match template {
            BuiltinTemplate::Vector | BuiltinTemplate::Matrix => Shape::MOST_SHORT_COMPONENTS.into(),
            BuiltinTemplate::Object(_) => 0,
        };
        let default = self.declared.templates.terms.known(TemplateValue::Integer(default));
        parts.resize(parts.len().max(template.parameter_count()), default);
        parts.insert(0, head);
        self.declared.templates.terms.add(Term::Made(Form::Instance, parts))
    }

    /// `None` for a member of something that mentions a parameter.
    fn named_term(&mut self, path: ast::PathId, setting: &Setting) -> Option<TermId> {
        let ast::Path { root, segments, span, .. } = self.ast[path];
        let (last, qualifier) = self.ast[segments].split_last()?;
        let parameter =
            setting.parameter(self.ast[segments][0].name.symbol).filter(|_| root == ast::PathRoot::Unqualified);
        let Some(written) = last.arguments else { return parameter.filter(|_| qualifier.is_empty()) };
        let mut outer = qualifier.iter().flat_map(|segment| &self.ast[segment.arguments.unwrap_or_default()]);
        if matches!(root, ast::PathRoot::Decltype(_))
            || (parameter.is_some() && !qualifier.is_empty())
            || outer.any(|&argument| self.mentions_parameter(argument.into(), setting))
        {
            return None;
        }
        let template = match parameter.map(|head| (head, self.declared.templates.terms.get(head))) {
            Some((_, &Term::Known(TemplateValue::Template(template)))) => template,
            Some((head, _)) => {
                let parts = [head].into_iter().chain(self.argument_terms(written, setting)).collect();
                return Some(self.declared.templates.terms.add(Term::Made(Form::Instance, parts)));
            }
            None => self.in_setting(setting, |checker| checker.template_at(root, &checker.ast[segments]))??,
        };
        let template = match template {
            TemplateName::Builtin(builtin) => return Some(self.builtin_term(builtin, written, setting)),
            TemplateName::Declared(template) => template,
        };
        let mut parts = self.argument_terms(written, setting);
        self.quietly(|checker| {
            checker.deeper(span, |checker| {
                checker.complete_arguments(template, &mut parts);
                let pattern = checker.declared.templates[template].primary;
                if let DeclKind::Alias(aliased) = checker.ast[pattern.decl].kind {
                    let inner = checker.setting(pattern, &parts);
                    return Ok(checker.term(TemplateArgument::Type(aliased), &inner));
                }
                parts.insert(
                    0,
                    checker.declared.templates.terms.known(TemplateValue::Template(TemplateName::Declared(template))),
                );
                Ok(checker.declared.templates.terms.add(Term::Made(Form::Instance, parts)))
            })
        })
    }

    /// Adds the defaults, and gives known arguments the form that their parameters would.
    fn complete_arguments(&mut self, template: TemplateId, arguments: &mut Parts) {
        let primary = self.declared.templates[template].primary;
        for (index, parameter) in self.ast[primary.parameters].iter().enumerate() {
            if index == arguments.len() {
                let Some((pattern, default)) = self.declared.templates[template].default(self.ast, index) else {
                    return;
                };
                let setting = self.setting(pattern, arguments);
                arguments.push(self.term(default, &setting));
            }
            let &Term::Known(value) = self.declared.templates.terms.get(arguments[index]) else { continue };
            let setting = self.setting(primary, &arguments[..index]);
            let converted = match parameter.kind {
                TemplateParameterKind::Value(ty) if self.mentions_parameter(Mention::Type(ty), &setting) => None,
                _ => {
                    self.in_setting(&setting, |checker| checker.convert_argument(parameter, value, parameter.name.span))
                }
            };
            arguments[index] =
                self.declared.templates.terms.add(converted.map_or(Term::Opaque, |(_, value)| Term::Known(value)));
        }
    }
}
