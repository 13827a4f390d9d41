//! Choosing among functions of one name.

use std::cmp::{Ordering, Reverse};

use hlslc_hl::{self as hl, Direction, ExprId, FunctionId, TypeId};
use hlslc_source::{Diagnostic, Span};

use hlslc_syntax::ast;
use smallvec::SmallVec;

use crate::names::{Callable, Entity, OverloadsId};
use crate::template::TemplateId;
use crate::{Checked, Checker, TemplateValue};

/// Errors point at no more candidates than this.
const MAX_SHOWN_CANDIDATES: usize = 8;

pub(super) struct CallSite<'a> {
    pub name: ast::Name,
    /// The template arguments that were written.
    pub explicit: Option<&'a [TemplateValue]>,
    pub arguments: &'a [ExprId],
    pub object: Option<ExprId>,
}

/// The lowest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Declared after the template that is being instantiated, where C++ would not find it.
    is_out_of_sight: bool,
    cost: u64,
    mismatches_constness: bool,
    is_template: bool,
    specificity: Reverse<u32>,
}

#[derive(Default)]
struct Choice {
    best: Option<(Rank, FunctionId)>,
    /// Another function that ranks the same.
    rival: Option<FunctionId>,
}

impl Checker<'_> {
    pub(super) fn resolve_overload(&mut self, overloads: OverloadsId, site: &CallSite) -> Checked<FunctionId> {
        let mut choice = Choice::default();
        for index in 0..self.scopes.overloads[overloads].len() {
            let Some((rank, function)) = self.rank_candidate(self.scopes.overloads[overloads][index], site) else {
                continue;
            };
            match choice.best.map(|(best, chosen)| (rank.cmp(&best), chosen)) {
                None | Some((Ordering::Less, _)) => choice = Choice { best: Some((rank, function)), rival: None },
                Some((Ordering::Equal, chosen)) if !self.is_same_instance(chosen, function) => {
                    choice.rival = Some(function)
                }
                Some(_) => {}
            }
        }
        self.chosen_function(choice, overloads, site)
    }

    fn rank_candidate(&mut self, candidate: Callable, site: &CallSite) -> Option<(Rank, FunctionId)> {
        let (function, specificity) = match candidate {
            Callable::Function(_) if site.explicit.is_some() => return None,
            Callable::Function(function) => (function, None),
            Callable::Template(template) => {
                (self.deduce_for(template, site)?, Some(self.function_specificity(template)))
            }
        };
        let parameters = self.explicit_parameters(function);
        if !(self.required_arguments(function)..=parameters.len()).contains(&site.arguments.len()) {
            return None;
        }
        let costs =
            site.arguments.iter().zip(parameters).map(|(&argument, &parameter)| self.passing_cost(argument, parameter));
        let is_out_of_sight = self.scopes.horizon(self.scope).hides(candidate)
            && !matches!(self.callable_scope(candidate), hl::Scope::Struct(_))
            && site
                .arguments
                .iter()
                .all(|&argument| matches!(self.program.types.get(self.ty(argument)), hl::Type::Numeric(_)));
        let rank = Rank {
            is_out_of_sight,
            cost: costs.sum::<Option<u64>>()?,
            mismatches_constness: self.is_const_method(function)
                != site.object.is_some_and(|object| self.is_const_place(object)),
            is_template: specificity.is_some(),
            specificity: Reverse(specificity.unwrap_or(0)),
        };
        Some((rank, function))
    }

    fn is_const_place(&self, place: ExprId) -> bool {
        let variable = match self.kind(self.program.code.root(place)) {
            hl::ExprKind::Local(local) => &self.program.code.locals[local],
            hl::ExprKind::Global(global) if matches!(self.program.globals[global].storage, hl::Storage::Uniform(_)) => {
                return true;
            }
            hl::ExprKind::Global(global) => &self.program.globals[global].variable,
            kind => return matches!(kind, hl::ExprKind::ViewContents(_)),
        };
        variable.modifiers.contains(hl::Modifiers::CONST)
    }

    fn passing_cost(&self, argument: ExprId, parameter: hl::Parameter) -> Option<u64> {
        let hl::Variable { ty, modifiers, .. } = self.program.code.locals[parameter.local];
        if modifiers.contains(hl::Modifiers::GROUPSHARED) {
            return self.can_share(argument, ty).then_some(0);
        }
        let inward = self.conversion_cost(self.ty(argument), ty)?;
        if parameter.direction == Direction::In {
            return Some(inward);
        }
        let is_place = !matches!(
            self.kind(argument),
            hl::ExprKind::Constant(_) | hl::ExprKind::Binary(..) | hl::ExprKind::Call { .. }
        );
        is_place.then(|| inward + self.conversion_cost(ty, self.ty(argument)).unwrap_or(inward))
    }

    pub(super) fn names_members(&self, entity: Option<Entity>) -> bool {
        let Some(Entity::Functions(overloads)) = entity else { return false };
        self.scopes.overloads[overloads]
            .iter()
            .any(|&callable| matches!(self.callable_scope(callable), hl::Scope::Struct(_)))
    }

    fn callable_scope(&self, callable: Callable) -> hl::Scope {
        match callable {
            Callable::Function(function) => self.program.functions[function].scope,
            Callable::Template(template) => self.scopes.owner(self.templates[template].primary.scope),
        }
    }

    fn chosen_function(&mut self, choice: Choice, overloads: OverloadsId, site: &CallSite) -> Checked<FunctionId> {
        let (code, problem, candidates) = match choice {
            Choice { best: Some((_, function)), rival: None } => return Ok(function),
            Choice { best: Some((_, function)), rival: Some(rival) } => {
                ("ambiguous-call", "ambiguous call to", vec![Callable::Function(function), Callable::Function(rival)])
            }
            _ => {
                ("no-matching-function", "no matching function for call to", self.scopes.overloads[overloads].to_vec())
            }
        };
        let message = format!("{problem} '{}({})'", self.text(site.name.symbol), self.argument_types(site.arguments));
        let mut diagnostic = Diagnostic::error(code, site.name.span, message);
        for &candidate in candidates.iter().take(MAX_SHOWN_CANDIDATES) {
            let (span, description) = self.describe_candidate(candidate, site);
            diagnostic = diagnostic.with_label(span, description);
        }
        if let Some(hidden @ 1..) = candidates.len().checked_sub(MAX_SHOWN_CANDIDATES) {
            diagnostic = diagnostic.with_label(Span::NONE, format!("and {hidden} more candidates"));
        }
        self.fail_with(diagnostic)
    }

    fn describe_candidate(&mut self, candidate: Callable, site: &CallSite) -> (Span, String) {
        let function = match candidate {
            Callable::Function(function) => function,
            Callable::Template(template) => match self.deduce_for(template, site) {
                Some(function) => function,
                None => {
                    let span = self.ast[self.templates[template].primary.decl].name.span;
                    return (span, "candidate template: no template arguments make it fit this call".to_owned());
                }
            },
        };
        let name = |parameter: &hl::Parameter| self.type_name(self.program.code.locals[parameter.local].ty);
        let types: Vec<_> = self.explicit_parameters(function).iter().map(name).collect();
        let reason = match candidate {
            Callable::Function(_) if site.explicit.is_some() => Some("it is not a template".to_owned()),
            _ => self.mismatch_reason(function, site.arguments),
        };
        let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
        (self.program.functions[function].result.span, format!("candidate takes ({}){reason}", types.join(", ")))
    }

    fn mismatch_reason(&self, function: FunctionId, arguments: &[ExprId]) -> Option<String> {
        let parameters = self.explicit_parameters(function);
        if !(self.required_arguments(function)..=parameters.len()).contains(&arguments.len()) {
            let amount = if arguments.len() > parameters.len() { "many" } else { "few" };
            return Some(format!("the call has too {amount} arguments"));
        }
        let mut pairs = (1..).zip(arguments.iter().zip(parameters));
        let (number, (&argument, parameter)) =
            pairs.find(|&(_, (&argument, &parameter))| self.passing_cost(argument, parameter).is_none())?;
        let hl::Variable { ty, modifiers, .. } = self.program.code.locals[parameter.local];
        let problem = match self.conversion_cost(self.ty(argument), ty) {
            _ if modifiers.contains(hl::Modifiers::GROUPSHARED) => {
                format!("must be a groupshared '{}'", self.type_name(ty))
            }
            Some(_) => "is written to, so it must be a variable".to_owned(),
            None => format!("cannot convert from '{}' to '{}'", self.type_name(self.ty(argument)), self.type_name(ty)),
        };
        Some(format!("argument {number} {problem}"))
    }

    fn deduce_for(&mut self, template: TemplateId, site: &CallSite) -> Option<FunctionId> {
        let types: SmallVec<[TypeId; 8]> = site.arguments.iter().map(|&argument| self.ty(argument)).collect();
        self.deduce_function(template, site.explicit.unwrap_or_default(), &types, None, site.name.span)
    }
}
