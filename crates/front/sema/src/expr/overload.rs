//! Choosing among functions of one name.

use std::cmp::Ordering;

use hlslc_hl::{self as hl, Direction, ExprId, FunctionId};
use hlslc_source::{Code, Diagnostic, Span};
use hlslc_syntax::ast;
use smallvec::SmallVec;

use crate::names::{Callable, Entity, Overloads};
use crate::template::TemplateId;
use crate::{Checked, Checker, Qualified, TemplateValue};

/// Errors point at no more candidates than this.
const MAX_SHOWN_CANDIDATES: usize = 8;
/// Candidates of one rank are compared in pairs. With more than this many, the call is ambiguous.
const MAX_TIED: usize = 64;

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
    /// DXC would not consider it, so it must not take a call from one that DXC would.
    is_last_resort: bool,
    /// A method that is not `const`, on an object that is.
    discards_const: bool,
    cost: u64,
    adds_const: bool,
    is_template: bool,
    /// Decides only what DXC finds ambiguous.
    underlying_cost: u64,
}

#[derive(Clone, Copy)]
struct Candidate {
    callable: Callable,
    function: FunctionId,
}

/// The candidates of the best rank so far.
#[derive(Default)]
struct Choice {
    rank: Option<Rank>,
    tied: SmallVec<[Candidate; 2]>,
}

impl Checker<'_> {
    pub(super) fn resolve_overload(&mut self, overloads: Overloads, site: &CallSite) -> Checked<FunctionId> {
        let mut choice = Choice::default();
        if self.is_large(overloads) {
            choice = self.choose_by_index(overloads, site);
        } else {
            for index in 0..self.declared.scopes.overloads[overloads].len() {
                self.consider(&mut choice, self.declared.scopes.overloads[overloads][index], site);
            }
        }
        if (2..=MAX_TIED).contains(&choice.tied.len()) {
            let tied = choice.tied.clone();
            choice.tied.retain(|&mut one| !tied.iter().any(|&other| self.overrules(other, one, site)));
        }
        self.chosen_function(&choice.tied, overloads, site)
    }

    /// Nothing beats an exact fit, so that is looked for first.
    fn choose_by_index(&mut self, overloads: Overloads, site: &CallSite) -> Choice {
        let types: SmallVec<[_; 8]> = site.arguments.iter().map(|&argument| self.ty(argument)).collect();
        let mut choice = Choice::default();
        self.overloads_taking(overloads, &types).into_iter().for_each(|one| self.consider(&mut choice, one, site));
        if choice.rank.is_none_or(|rank| rank.cost > 0 || rank.is_last_resort || rank.discards_const) {
            choice = Choice::default();
            self.overloads_accepting(overloads, &types)
                .into_iter()
                .for_each(|one| self.consider(&mut choice, one, site));
        }
        choice
    }

    fn consider(&mut self, choice: &mut Choice, callable: Callable, site: &CallSite) {
        let Some((rank, function)) = self.rank_candidate(callable, site) else { return };
        match choice.rank.map_or(Ordering::Less, |best| rank.cmp(&best)) {
            Ordering::Less => (choice.rank, choice.tied) = (Some(rank), SmallVec::new()),
            Ordering::Equal if !choice.tied.iter().any(|tied| self.is_same_instance(tied.function, function)) => {}
            _ => return,
        }
        if choice.tied.len() <= MAX_TIED {
            choice.tied.push(Candidate { callable, function });
        }
    }

    /// Whether `one` wins over `other` of the same rank: it hides what `using` brings from a base, or is a more
    /// specialised template.
    fn overrules(&mut self, one: Candidate, other: Candidate, site: &CallSite) -> bool {
        let [own_scope, other_scope] = [one, other].map(|candidate| self.program.functions[candidate.function].scope);
        if let (hl::Scope::Struct(derived), hl::Scope::Struct(base)) = (own_scope, other_scope)
            && derived != base
            && self.same_parameters(self.explicit_parameters(one.function), self.explicit_parameters(other.function))
        {
            return self.base_path(derived, base).is_some();
        }
        let (Callable::Template(one), Callable::Template(other)) = (one.callable, other.callable) else { return false };
        self.is_more_specialized(one, other, site.arguments.len())
    }

    fn rank_candidate(&mut self, candidate: Callable, site: &CallSite) -> Option<(Rank, FunctionId)> {
        let (function, is_extension) = match candidate {
            Callable::Function(_) if site.explicit.is_some() => return None,
            Callable::Function(function) => (function, false),
            Callable::Template(template) => self.deduce_for(template, site)?,
        };
        let (parameters, is_member) = (self.explicit_parameters(function), self.is_member(function));
        if !(self.required_arguments(function)..=parameters.len()).contains(&site.arguments.len()) {
            return None;
        }
        let mut pairs = site.arguments.iter().zip(parameters);
        let costs = pairs.clone().map(|(&argument, &parameter)| self.passing_cost(argument, parameter, is_member));
        let underlying_costs = pairs.clone().map(|(&argument, parameter)| {
            self.underlying_cost(self.ty(argument), self.program.code.locals[parameter.local].ty)
        });
        let is_on_const = self.program.functions[function].is_method && self.has_const_object(site);
        let rank = Rank {
            discards_const: is_on_const && !self.is_const_method(function),
            underlying_cost: underlying_costs.sum(),
            cost: costs.sum::<Option<u64>>()?,
            is_last_resort: is_extension
                || (!is_member && pairs.any(|(&argument, &parameter)| self.cannot_take_back(argument, parameter))),
            adds_const: !is_on_const && self.is_const_method(function),
            is_template: matches!(candidate, Callable::Template(_)),
        };
        Some((rank, function))
    }

    fn has_const_object(&self, site: &CallSite) -> bool {
        match site.object {
            Some(object) => self.is_read_only(object),
            None => self.frame.function().is_some_and(|caller| self.is_const_method(caller)),
        }
    }

    pub(super) fn is_member(&self, function: FunctionId) -> bool {
        matches!(self.program.functions[function].scope, hl::Scope::Struct(_))
    }

    pub fn is_const_place(&self, place: ExprId) -> bool {
        let variable = match self.kind(self.program.code.root(place)) {
            hl::ExprKind::Local(local) => &self.program.code.locals[local],
            hl::ExprKind::Global(global) => match &self.program.globals[global] {
                hl::Global { storage: hl::Storage::Uniform(_), .. } if !self.may_change_uniforms() => return true,
                global => &global.variable,
            },
            kind => return matches!(kind, hl::ExprKind::ViewContents(_)),
        };
        variable.modifiers.contains(hl::Modifiers::CONST)
    }

    fn cannot_take_back(&self, argument: ExprId, parameter: hl::Parameter) -> bool {
        let ty = self.program.code.locals[parameter.local].ty;
        self.cannot_store_to(argument, parameter)
            || (parameter.direction != Direction::In && self.conversion_cost(ty, self.ty(argument)).is_none())
    }

    /// Whether `parameter` is written to, and `argument` is read-only or a mere value.
    #[inline]
    pub(super) fn cannot_store_to(&self, argument: ExprId, parameter: hl::Parameter) -> bool {
        if parameter.direction == Direction::In
            || self.program.types.object(self.program.types.innermost(self.ty(argument))).is_some()
        {
            return false;
        }
        let root = self.program.code.root(self.denoted_place(argument));
        self.is_const_place(root)
            || !(self.is_lvalue(root) || self.is_chosen_variable(root))
            || (!self.program.types.has_object(self.ty(argument)) && self.is_read_only(argument))
    }

    /// DXC counts the way in for an `in` parameter and the way back for an `out` one, but for a member function only
    /// ever the way in.
    fn passing_cost(&self, argument: ExprId, parameter: hl::Parameter, is_member: bool) -> Option<u64> {
        let hl::Variable { ty, modifiers, .. } = self.program.code.locals[parameter.local];
        if modifiers.contains(hl::Modifiers::GROUPSHARED) {
            return self.can_share(argument, ty).then_some(0);
        }
        let inward = self.conversion_cost(self.ty(argument), ty)?;
        let outward = || self.conversion_cost(ty, self.ty(argument)).unwrap_or(inward);
        match (parameter.direction, self.kind(argument)) {
            (Direction::In, _) => Some(inward),
            _ if is_member && self.is_unevaluated() => Some(inward),
            (_, hl::ExprKind::Constant(_) | hl::ExprKind::Binary(..)) => None,
            _ if is_member => Some(inward),
            (_, hl::ExprKind::Call { .. }) => None,
            (Direction::Out, _) => Some(outward()),
            (Direction::InOut, _) => Some(inward + outward()),
        }
    }

    /// A set holds either only members or none.
    pub(super) fn names_members(&self, entity: Option<Entity>) -> bool {
        let Some(Entity::Functions(overloads)) = entity else { return false };
        match self.declared.scopes.overloads[overloads][0] {
            Callable::Function(function) => self.is_member(function),
            Callable::Template(template) => {
                matches!(
                    self.declared.scopes.owner_at(self.declared.templates[template].primary.vantage),
                    hl::Scope::Struct(_)
                )
            }
        }
    }

    fn chosen_function(&mut self, best: &[Candidate], overloads: Overloads, site: &CallSite) -> Checked<FunctionId> {
        let (code, problem, candidates) = match best {
            [only] => return Ok(only.function),
            [] => (
                Code::NoMatchingFunction,
                "no matching function for call to",
                self.declared.scopes.overloads[overloads].to_vec(),
            ),
            _ => (
                Code::AmbiguousCall,
                "ambiguous call to",
                best.iter().map(|it| Callable::Function(it.function)).collect(),
            ),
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
                Some((function, _)) => function,
                None => {
                    let span = self.ast[self.declared.templates[template].primary.decl].name.span;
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
        let (number, (&argument, parameter)) = pairs.find(|&(_, (&argument, &parameter))| {
            self.passing_cost(argument, parameter, self.is_member(function)).is_none()
        })?;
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

    /// The instance for this call, and whether it takes more than DXC would do, such as taking literals for `int` and
    /// `float` so that they agree with the other arguments.
    fn deduce_for(&mut self, template: TemplateId, site: &CallSite) -> Option<(FunctionId, bool)> {
        if !self.takes_argument_count(template, site.arguments.len()) {
            return None;
        }
        let actual = |&argument: &ExprId| Qualified {
            is_const: self.is_const_place(argument) && !matches!(self.kind(argument), hl::ExprKind::Member { .. }),
            ..Qualified::plain(self.ty(argument))
        };
        let types: SmallVec<[Qualified; 4]> = site.arguments.iter().map(actual).collect();
        let explicit = site.explicit.unwrap_or_default();
        // A template that quietly asks whether a call is valid must get DXC's answer.
        if let Some((function, is_strict)) = self.deduce_function(template, explicit, &types, site.name.span) {
            return (is_strict || !self.is_quiet()).then_some((function, !is_strict));
        }
        let settled: SmallVec<[_; 4]> =
            types.iter().map(|it| Qualified { ty: self.settled_type(it.ty), ..*it }).collect();
        if settled == types || self.is_quiet() {
            return None;
        }
        self.deduce_function(template, explicit, &settled, site.name.span).map(|found| (found.0, true))
    }
}
