//! Choosing among functions of one name.

use std::cmp::{Ordering, Reverse};

use hlslc_hl::{self as hl, Direction, ExprId, FunctionId, TypeId};
use hlslc_source::{Diagnostic, Span};
use hlslc_spec::intrinsic::pattern::Passing;
use hlslc_syntax::ast;
use smallvec::SmallVec;

use crate::names::{Callable, Entity, OverloadsId};
use crate::{Checked, Checker, TemplateValue};

/// Errors point at no more candidates than this.
const MAX_SHOWN_CANDIDATES: usize = 4;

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
    cost: u64,
    mismatches_constness: bool,
    is_template: bool,
    specificity: Reverse<u32>,
}

#[derive(Default)]
pub(super) struct Choice {
    best: Option<(Rank, FunctionId)>,
    /// Another function that ranks the same.
    rival: Option<FunctionId>,
}

impl Choice {
    pub fn cost(&self) -> Option<u64> {
        self.best.map(|(rank, _)| rank.cost)
    }
}

impl Checker<'_> {
    pub(super) fn best_overload(&mut self, overloads: OverloadsId, site: &CallSite) -> Choice {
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
        choice
    }

    fn rank_candidate(&mut self, candidate: Callable, site: &CallSite) -> Option<(Rank, FunctionId)> {
        let (function, specificity) = match candidate {
            Callable::Function(_) if site.explicit.is_some() => return None,
            Callable::Function(function) => (function, None),
            Callable::Template(template) => {
                let types: SmallVec<[TypeId; 8]> = site.arguments.iter().map(|&argument| self.ty(argument)).collect();
                let function =
                    self.deduce_function(template, site.explicit.unwrap_or_default(), &types, None, site.name.span)?;
                (function, Some(self.function_specificity(template)))
            }
        };
        let parameters = self.explicit_parameters(function);
        if !(self.required_arguments(function)..=parameters.len()).contains(&site.arguments.len()) {
            return None;
        }
        let parameters =
            parameters.iter().map(|parameter| (self.program.code.locals[parameter.local].ty, parameter.direction));
        let rank = Rank {
            cost: self.passing_cost(site.arguments, parameters)?,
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

    fn passing_cost(&self, arguments: &[ExprId], parameters: impl Iterator<Item = (TypeId, Direction)>) -> Option<u64> {
        let mut total = 0u64;
        for (&argument, (parameter, direction)) in arguments.iter().zip(parameters) {
            let argument = self.ty(argument);
            let inward = self.conversion_cost(argument, parameter)?;
            let outward = || self.conversion_cost(parameter, argument).unwrap_or(inward);
            total = total.saturating_add(match direction {
                Direction::In => inward,
                Direction::Out => outward(),
                Direction::InOut => inward + outward(),
            });
        }
        Some(total)
    }

    /// The call of the intrinsic `name`, if there is one that costs less than the user's best overload.
    pub(super) fn competing_intrinsic(
        &mut self,
        name: ast::Name,
        arguments: &[ExprId],
        user_cost: Option<u64>,
        span: Span,
    ) -> Option<Checked<ExprId>> {
        let parameters = self.intrinsic_parameters(name.symbol, arguments)?;
        let direction = |passing| if passing == Passing::In { Direction::In } else { Direction::Out };
        let cost = self.passing_cost(arguments, parameters.iter().map(|&(ty, passing)| (ty, direction(passing))))?;
        user_cost.is_none_or(|user_cost| cost < user_cost).then(|| self.intrinsic_call(name, arguments, span))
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

    pub(super) fn chosen_function(
        &mut self,
        choice: Choice,
        overloads: OverloadsId,
        site: &CallSite,
    ) -> Checked<FunctionId> {
        let (code, problem, candidates) = match choice {
            Choice { best: Some((_, function)), rival: None } => return Ok(function),
            Choice { best: Some((_, function)), rival: Some(rival) } => {
                ("ambiguous-call", "ambiguous call to", vec![Callable::Function(function), Callable::Function(rival)])
            }
            _ => ("no-overload", "no matching function for call to", self.scopes.overloads[overloads].to_vec()),
        };
        let message = format!("{problem} '{}({})'", self.text(site.name.symbol), self.argument_types(site.arguments));
        let shown = candidates.into_iter().take(MAX_SHOWN_CANDIDATES);
        let diagnostic = shown.fold(Diagnostic::error(code, site.name.span, message), |diagnostic, candidate| {
            let (span, description) = self.describe_candidate(candidate);
            diagnostic.with_label(span, description)
        });
        self.fail_with(diagnostic)
    }

    fn describe_candidate(&self, candidate: Callable) -> (Span, String) {
        match candidate {
            Callable::Template(template) => {
                (self.ast[self.templates[template].primary.decl].name.span, "candidate template".to_owned())
            }
            Callable::Function(function) => {
                let name = |parameter: &hl::Parameter| self.type_name(self.program.code.locals[parameter.local].ty);
                let types: Vec<_> = self.explicit_parameters(function).iter().map(name).collect();
                (self.program.functions[function].result.span, format!("candidate takes ({})", types.join(", ")))
            }
        }
    }
}
