//! Default arguments, which any declaration of a function may give.

use hlslc_hl::{Direction, ExprId, FunctionId, Variable};
use hlslc_source::{Code, Reported};
use hlslc_syntax::ast;

use crate::names::Vantage;
use crate::{Checked, Checker};

#[derive(Clone, Copy)]
pub(super) enum DefaultArgument {
    Written(ast::ExprId, Vantage),
    Checked(Checked<ExprId>),
}

impl Checker<'_> {
    pub(super) fn written_defaults(&self, parameters: &[ast::Parameter]) -> Vec<Option<DefaultArgument>> {
        if parameters.iter().all(|parameter| parameter.default.is_none()) {
            return Vec::new();
        }
        let vantage = self.declared.scopes.vantage(self.scope());
        parameters.iter().map(|parameter| Some(DefaultArgument::Written(parameter.default?, vantage))).collect()
    }

    pub(super) fn merge_defaults(&mut self, id: FunctionId, later: Vec<Option<DefaultArgument>>) {
        let info = &mut self.declared.functions[id];
        info.defaults.resize(info.defaults.len().max(later.len()), None);
        for (default, later) in info.defaults.iter_mut().zip(later) {
            if let (Some(_), Some(DefaultArgument::Written(repeated, _))) = (*default, later) {
                self.diagnostics.error(
                    Code::DefaultArgument,
                    self.ast[repeated].span,
                    "this parameter already has a default",
                );
            }
            *default = default.or(later);
        }
    }

    pub(super) fn check_defaults(&mut self, function: FunctionId) {
        for index in 0..self.declared.functions[function].defaults.len() {
            if self.explicit_parameters(function)[index].direction == Direction::In {
                _ = self.checked_default(function, index);
            }
        }
    }

    pub(super) fn require_trailing_defaults(&mut self, id: FunctionId) {
        let defaults = self.declared.functions[id].defaults.iter().zip(self.explicit_parameters(id));
        if let Some((_, parameter)) =
            defaults.skip_while(|(default, _)| default.is_none()).find(|(default, _)| default.is_none())
        {
            let span = self.program.code.locals[parameter.local].span;
            self.error(Code::DefaultArgument, span, "this parameter needs a default, since an earlier one has one");
        }
    }

    /// The fewest arguments that a call must give.
    pub fn required_arguments(&self, id: FunctionId) -> usize {
        let optional = self.declared.functions[id].defaults.iter().rev().take_while(|default| default.is_some());
        self.explicit_parameters(id).len() - optional.count()
    }

    /// For a call that leaves the argument out.
    pub fn default_argument(&mut self, id: FunctionId, index: usize) -> Checked<ExprId> {
        self.aloud(|checker| checker.checked_default(id, index)).inspect(|&value| self.note_calls_in(value))
    }

    /// Checked once, and shared by every call.
    fn checked_default(&mut self, id: FunctionId, index: usize) -> Checked<ExprId> {
        let (written, vantage) = match self.declared.functions[id].defaults[index].ok_or(Reported)? {
            DefaultArgument::Checked(checked) => return checked,
            DefaultArgument::Written(written, vantage) => (written, vantage),
        };
        self.declared.functions[id].defaults[index] = Some(DefaultArgument::Checked(Err(Reported)));
        let parameter = self.explicit_parameters(id)[index];
        let scope = self.declared.scopes.resume_in_function(vantage, id);
        let checked = self.elsewhere(scope, |checker| {
            let Variable { ty, span, .. } = checker.program.code.locals[parameter.local];
            checker.require_complete(ty, span)?;
            let value = checker.unevaluated(|checker| checker.check_initializer(written, ty, span))?;
            checker.pass_to(value, parameter)
        });
        self.declared.functions[id].defaults[index] = Some(DefaultArgument::Checked(checked));
        checked
    }
}
