//! Deducing template arguments by laying a written type over an actual one.
//!
//! Deduction only collects values and notices conflicts. Whether the result fits is found afterwards, by checking the
//! written type with the values bound.

use hlslc_hl::{Numeric, Shape, Type, TypeId};
use hlslc_source::{List, Symbol};
use hlslc_spec::object::ObjectKind;
use hlslc_syntax::ast::{self, BaseType, TemplateArgument};
use smallvec::{SmallVec, smallvec};

use super::{Pattern, TemplateValue, Values};
use crate::names::ScopeId;
use crate::{Checker, Qualified};

pub(super) struct Deduction<'a> {
    parameters: &'a [ast::TemplateParameter],
    scope: ScopeId,
    pub values: SmallVec<[Option<TemplateValue>; 4]>,
    /// How many values were written, and so are not deduced.
    explicit: usize,
    pub has_conflict: bool,
    /// How many times a value has been deduced.
    pub findings: usize,
}

impl Deduction<'_> {
    fn position(&self, name: Symbol) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.name.symbol == name)
    }

    fn learn(&mut self, name: Symbol, value: TemplateValue) {
        if let Some(index) = self.position(name).filter(|&index| index >= self.explicit) {
            self.findings += 1;
            self.has_conflict |= self.values[index].replace(value).is_some_and(|earlier| earlier != value);
        }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn start_deduction(&self, pattern: Pattern, explicit: &[TemplateValue]) -> Deduction<'a> {
        let parameters = &self.ast[pattern.parameters];
        let mut values: SmallVec<_> = explicit.iter().copied().map(Some).collect();
        values.resize(parameters.len().max(explicit.len()), None);
        Deduction {
            parameters,
            scope: pattern.scope,
            values,
            explicit: explicit.len(),
            has_conflict: false,
            findings: 0,
        }
    }

    pub(super) fn deduce_type(&mut self, deduction: &mut Deduction, written: ast::TypeId, mut actual: Qualified) {
        let written = &self.ast[written];
        for dimension in &self.ast[written.dimensions] {
            let Type::Array { element, length } = self.program.types.get(actual.ty) else { return };
            if let (Some(size), Some(length)) = (dimension.length, length) {
                self.deduce_argument(deduction, TemplateArgument::Value(size), TemplateValue::Integer(length.into()));
            }
            actual.ty = element;
        }
        actual.is_const &= !written.modifiers.contains(ast::Modifiers::CONST);
        let scalar_value = |numeric: Numeric| TemplateValue::Type(Qualified::plain(TypeId::scalar(numeric.scalar)));
        let integer = |size: u16| TemplateValue::Integer(size.into());
        match (written.base, self.program.types.get(actual.ty)) {
            (BaseType::Vector(arguments), Type::Numeric(numeric @ Numeric { shape: Shape::Vector(length), .. })) => {
                self.deduce_arguments(deduction, arguments, &[scalar_value(numeric), integer(length)]);
            }
            (
                BaseType::Matrix(arguments),
                Type::Numeric(numeric @ Numeric { shape: Shape::Matrix { rows, columns }, .. }),
            ) => {
                self.deduce_arguments(
                    deduction,
                    arguments,
                    &[scalar_value(numeric), integer(rows.into()), integer(columns.into())],
                );
            }
            (BaseType::Named(path), _) => match self.ast[self.ast[path].segments] {
                [ast::Segment { name, arguments: None }] => deduction.learn(name.symbol, TemplateValue::Type(actual)),
                [.., ast::Segment { name, arguments: Some(arguments) }] => {
                    match self.arguments_of(deduction, name.symbol, actual.ty) {
                        Some(values) => self.deduce_arguments(deduction, arguments, &values),
                        None => _ = self.deduce_through_alias(deduction, path, arguments, actual),
                    }
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// Deduces the parameters of an alias template, and from them the arguments that are written for it.
    fn deduce_through_alias(
        &mut self,
        deduction: &mut Deduction,
        path: ast::PathId,
        written: List<TemplateArgument>,
        actual: Qualified,
    ) -> Option<()> {
        let ast::Path { global, segments, span, .. } = self.ast[path];
        let alias = self.quietly(|checker| {
            checker.in_scope(deduction.scope, |checker| checker.template_at(global, &checker.ast[segments]))
        })??;
        let pattern = self.templates[alias].primary;
        let ast::DeclKind::Alias(aliased) = self.ast[pattern.decl].kind else { return None };
        let mut inner = self.start_deduction(pattern, &[]);
        self.quietly(|checker| {
            checker.deeper(span, |checker| {
                checker.deduce_type(&mut inner, aliased, actual);
                Ok(())
            })
        })?;
        for (&written, value) in self.ast[written].iter().zip(inner.values) {
            value.into_iter().for_each(|value| self.deduce_argument(deduction, written, value));
        }
        Some(())
    }

    /// The arguments with which `ty`, or a base of it, was made from the template `name`.
    fn arguments_of(&self, deduction: &mut Deduction, name: Symbol, ty: TypeId) -> Option<Values> {
        match self.program.types.get(ty) {
            Type::Object(object) if ObjectKind::from_name(self.text(name)) == Some(object.kind) => {
                let (element, count) = (
                    TemplateValue::Type(Qualified::plain(object.element)),
                    TemplateValue::Integer(object.count.into()),
                );
                Some(match object.element {
                    _ if object.kind == ObjectKind::RayQuery => {
                        smallvec![count, TemplateValue::Integer(object.query_flags.into())]
                    }
                    TypeId::VOID => smallvec![count],
                    _ => smallvec![element, count],
                })
            }
            Type::Struct(id) => match self.instance_of(ty) {
                Some(instance) if self.program.types[id].name == name || deduction.position(name).is_some() => {
                    deduction.learn(name, TemplateValue::Template(instance.template));
                    Some(instance.values.clone())
                }
                _ => {
                    let mut bases = self.program.types[id].fields.iter().filter(|field| field.is_base);
                    bases.find_map(|base| self.arguments_of(deduction, name, base.variable.ty))
                }
            },
            _ => None,
        }
    }

    pub(super) fn deduce_arguments(
        &mut self,
        deduction: &mut Deduction,
        written: List<TemplateArgument>,
        actual: &[TemplateValue],
    ) {
        for (&written, &actual) in self.ast[written].iter().zip(actual) {
            self.deduce_argument(deduction, written, actual);
        }
    }

    fn deduce_argument(&mut self, deduction: &mut Deduction, written: TemplateArgument, actual: TemplateValue) {
        match (written, actual) {
            (TemplateArgument::Type(written), TemplateValue::Type(actual)) => {
                self.deduce_type(deduction, written, actual)
            }
            _ => {
                if let Some(name) = self.lone_name(written) {
                    deduction.learn(name, actual);
                }
            }
        }
    }

    pub(super) fn lone_name(&self, written: TemplateArgument) -> Option<Symbol> {
        match written {
            TemplateArgument::Value(expr) => match self.ast[expr].kind {
                ast::ExprKind::Name(name) => Some(name),
                _ => None,
            },
            TemplateArgument::Type(ty) => match self.ast[ty].base {
                BaseType::Named(path) => match self.ast[self.ast[path].segments] {
                    [ast::Segment { name, arguments: None }] => Some(name.symbol),
                    _ => None,
                },
                _ => None,
            },
        }
    }

    /// How much of `written` is fixed rather than left to a parameter. Of two patterns that both match, the one that
    /// fixes more is the more specialised.
    pub(super) fn specificity(&self, pattern: Pattern, written: impl Iterator<Item = TemplateArgument>) -> u32 {
        let mut free: SmallVec<[Symbol; 4]> =
            self.ast[pattern.parameters].iter().map(|parameter| parameter.name.symbol).collect();
        written.map(|argument| self.fixed_parts(argument, &mut free)).sum()
    }

    /// A parameter is `free` where it first appears, and fixed after that.
    fn fixed_parts(&self, written: TemplateArgument, free: &mut SmallVec<[Symbol; 4]>) -> u32 {
        /// Outweighs any pattern that the same type could match.
        const WHOLLY_FIXED: u32 = 64;
        let own = match self.lone_name(written).and_then(|name| free.iter().position(|&parameter| parameter == name)) {
            Some(index) => {
                free.remove(index);
                0
            }
            None => WHOLLY_FIXED,
        };
        let TemplateArgument::Type(ty) = written else { return own.min(1) };
        let ty = &self.ast[ty];
        let arguments = match ty.base {
            BaseType::Vector(arguments) | BaseType::Matrix(arguments) => Some(arguments),
            BaseType::Named(path) => self.ast[self.ast[path].segments].last().and_then(|segment| segment.arguments),
            _ => None,
        };
        let sizes =
            self.ast[ty.dimensions].iter().filter_map(|dimension| dimension.length).map(TemplateArgument::Value);
        let inner = self.ast[arguments.unwrap_or_default()].iter().copied().chain(sizes);
        let inner: u32 = inner.map(|argument| 1 + self.fixed_parts(argument, free)).sum();
        inner + if arguments.is_some() { 1 } else { own }
    }
}
