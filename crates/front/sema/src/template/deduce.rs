//! Deducing template arguments by laying one term over another.
//!
//! What is [opaque](Term::Opaque) is passed over. Whether it fits is found afterwards, by checking the written syntax
//! with the deduced values bound.

use hlslc_hl::{Type, TypeId};
use smallvec::{SmallVec, smallvec};

use super::term::{Form, Parts, Term, TermId};
use super::{BuiltinTemplate, TemplateName, TemplateValue, Values};
use crate::{Checker, Qualified};

pub(super) type Deduced = SmallVec<[Option<TemplateValue>; 4]>;

#[derive(Clone)]
pub(super) struct Deduction {
    /// For each parameter.
    found: SmallVec<[Option<TermId>; 4]>,
    /// Terms share their parts, so a pair that has matched is not followed again.
    matched: SmallVec<[(TermId, TermId); 4]>,
    /// The parameters that stand as arguments of a template: the index of each, the template and the position there.
    pub arguments: SmallVec<[(usize, TemplateName, usize); 4]>,
}

impl Deduction {
    pub fn new(parameter_count: usize) -> Self {
        Deduction { found: smallvec![None; parameter_count], matched: SmallVec::new(), arguments: SmallVec::new() }
    }
}

impl Checker<'_> {
    pub(super) fn deduce_from(&mut self, deduction: &mut Deduction, pattern: TermId, actual: TemplateValue) -> bool {
        let actual = self.declared.templates.terms.known(actual);
        self.match_term(deduction, pattern, actual)
    }

    /// As an argument of a call, a struct may also stand for a base.
    pub(super) fn deduce_from_argument(
        &mut self,
        deduction: &mut Deduction,
        pattern: TermId,
        actual: Qualified,
    ) -> bool {
        let mut attempt = deduction.clone();
        if self.deduce_from(&mut attempt, pattern, TemplateValue::Type(actual)) {
            *deduction = attempt;
            return true;
        }
        let Some(record) = self.program.types.as_struct(actual.ty) else { return false };
        let bases = record.fields.iter().take_while(|field| field.is_base);
        let bases: SmallVec<[TypeId; 2]> = bases.map(|base| base.variable.ty).collect();
        matches!(self.declared.templates.terms.get(pattern), Term::Made(Form::Instance, _))
            && bases.into_iter().any(|base| self.deduce_from_argument(deduction, pattern, Qualified::plain(base)))
    }

    /// Takes `value` as found for the parameter at `index`.
    pub(super) fn assume(&mut self, deduction: &mut Deduction, index: usize, value: TemplateValue) {
        deduction.found[index] = Some(self.declared.templates.terms.known(value));
    }

    pub(super) fn deduced_values(&self, deduction: &Deduction) -> Deduced {
        let value = |term: &Option<TermId>| match *self.declared.templates.terms.get((*term)?) {
            Term::Known(value) => Some(value),
            _ => None,
        };
        deduction.found.iter().map(value).collect()
    }

    /// Whether a template of `parameter_count` parameters and the terms `general` accepts whatever fits `special`.
    pub(super) fn covers(&mut self, parameter_count: usize, general: &[TermId], special: &[TermId]) -> bool {
        let mut deduction = Deduction::new(parameter_count);
        general.iter().zip(special).all(|(&pattern, &actual)| self.match_term(&mut deduction, pattern, actual))
    }

    fn match_term(&mut self, deduction: &mut Deduction, pattern: TermId, actual: TermId) -> bool {
        let terms = &self.declared.templates.terms;
        let form = match (terms.get(pattern), terms.get(actual)) {
            (&Term::Parameter(index), _) => return *deduction.found[index].get_or_insert(actual) == actual,
            (_, Term::Parameter(_)) => return false,
            (Term::Opaque, _) => return true,
            (_, Term::Opaque) => return false,
            (Term::Known(_), Term::Known(_)) => return pattern == actual,
            _ if deduction.matched.contains(&(pattern, actual)) => return true,
            (&Term::Made(form, _), _) | (_, &Term::Made(form, _)) => form,
        };
        let (Some(patterns), Some(actuals)) = (self.parts(pattern, form), self.parts(actual, form)) else {
            return false;
        };
        deduction.matched.push((pattern, actual));
        let terms = &self.declared.templates.terms;
        if let (Form::Instance, &Term::Known(TemplateValue::Template(template))) = (form, terms.get(actuals[0])) {
            for (position, &part) in patterns[1..].iter().enumerate() {
                if let &Term::Parameter(index) = terms.get(part) {
                    deduction.arguments.push((index, template, position));
                }
            }
        }
        patterns.len() == actuals.len()
            && patterns.into_iter().zip(actuals).all(|(pattern, actual)| self.match_term(deduction, pattern, actual))
    }

    /// What `term` is made of, if it has that `form`.
    fn parts(&mut self, term: TermId, form: Form) -> Option<Parts> {
        match *self.declared.templates.terms.get(term) {
            Term::Made(own, ref parts) if own == form => Some(parts.clone()),
            Term::Made(Form::Array, _) if form == Form::Const => {
                let plain = self.declared.templates.terms.without_const(term);
                (plain != term).then(|| smallvec![plain])
            }
            Term::Known(TemplateValue::Type(ty)) => Some(
                self.parts_of_type(ty, form)?
                    .into_iter()
                    .map(|part| self.declared.templates.terms.known(part))
                    .collect(),
            ),
            _ => None,
        }
    }

    fn parts_of_type(&self, whole: Qualified, form: Form) -> Option<Values> {
        match (form, self.program.types.get(whole.ty)) {
            _ if whole.is_reference => None,
            (Form::Const, _) => {
                whole.is_const.then(|| smallvec![TemplateValue::Type(Qualified { is_const: false, ..whole })])
            }
            (Form::Array, Type::Array { element, length }) => {
                let length = length.map(|length| TemplateValue::Integer(length.into()));
                Some([TemplateValue::Type(Qualified { ty: element, ..whole })].into_iter().chain(length).collect())
            }
            (Form::Array, _) => None,
            _ if whole.is_const => None,
            (Form::Function, _) => {
                Some(self.declared.templates.function_types.iter().find(|it| *it.1 == whole.ty)?.0.clone())
            }
            (Form::Instance, ty) => {
                let (template, mut parts) = match self.instance_of(whole.ty) {
                    Some(instance) => (TemplateName::Declared(instance.template), instance.values.clone()),
                    None => self
                        .inline_type_parts(whole.ty)
                        .or_else(|| BuiltinTemplate::of(ty))
                        .map(|(template, parts)| (TemplateName::Builtin(template), parts))?,
                };
                parts.insert(0, TemplateValue::Template(template));
                Some(parts)
            }
        }
    }
}
