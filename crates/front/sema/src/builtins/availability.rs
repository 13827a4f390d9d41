//! The features of shader model 6.9 that only some models and stages have.
//!
//! Shared headers hold code for other targets, so a use counts only if an entry point or export reaches its function.

use hlslc_hl::{AttributeKind, FunctionId, StmtKind};
use hlslc_source::{Code, Diagnostic, Span, Symbol};
use hlslc_spec::Stage;
use hlslc_spec::StageSet;
use hlslc_spec::intrinsic::is_preview;
use hlslc_syntax::ast;

use crate::{Checked, Checker};

#[derive(Clone, Copy)]
pub(super) enum Feature {
    HitObject,
    Reordering,
    /// A `RayQuery` whose second argument is not zero.
    QueryFlags,
    /// Only a number, so an older model gets just a warning.
    MicromapConstant(Symbol),
    /// Older models have only the barriers with fixed flags.
    GeneralBarrier,
    /// The scope of a `Barrier` that names no memory which is shared so widely.
    IdleBarrierScope(&'static str),
}

#[derive(Clone)]
pub(super) struct Use {
    feature: Feature,
    function: FunctionId,
    span: Span,
}

impl Checker<'_> {
    pub(super) fn note_use(&mut self, feature: Feature, span: Span) {
        self.declared.builtins.restricted_uses.extend(self.frame.function().map(|function| Use {
            feature,
            function,
            span,
        }));
    }

    /// Fails if `name`, which nothing declares, belongs to a later shader model.
    pub(crate) fn refuse_preview(&mut self, name: ast::Name) -> Checked<()> {
        let text = self.text(name.symbol);
        if !is_preview(text) {
            return Ok(());
        }
        self.fail(
            Code::Unsupported,
            name.span,
            format!("'{text}' is a preview of shader model 6.10, which is not supported"),
        )
    }

    pub(crate) fn check_availability(&mut self, roots: &[FunctionId]) {
        self.note_hit_objects();
        let mut uses = std::mem::take(&mut self.declared.builtins.restricted_uses);
        if uses.is_empty() {
            return;
        }
        uses.sort_by_key(|found| found.span.start);
        for &root in roots {
            let (stage, reached) = (self.stage_of(root), self.reached_from(vec![root], |_, _| ()));
            uses.retain(|found| {
                let problem = self.unavailable(found, stage).filter(|_| reached.contains(&found.function));
                problem.map(|diagnostic| self.diagnostics.report(diagnostic)).is_none()
            });
        }
    }

    /// Notes each statement that declares or mentions one.
    fn note_hit_objects(&mut self) {
        if !self.declared.builtins.has_dx_namespace {
            return;
        }
        let code = &self.program.code;
        let mut uses = Vec::new();
        for (function, defined) in self.program.functions.iter() {
            code.walk_stmts(defined.body.unwrap_or_default(), &mut |stmt| {
                let declares =
                    matches!(stmt.kind, StmtKind::Declare { local, .. } if self.has_hit_object(code.locals[local].ty));
                if declares || stmt.exprs().any(|expr| code.any_expr(expr, &|part| self.has_hit_object(code[part].ty)))
                {
                    uses.push(Use { feature: Feature::HitObject, function, span: stmt.span });
                }
            });
        }
        self.declared.builtins.restricted_uses.extend(uses);
    }

    /// The stage of `function`, if it is an entry point.
    pub(super) fn stage_of(&self, function: FunctionId) -> Option<Stage> {
        match self.options.profile.stage {
            Stage::Library => self.program.attribute_texts(function, AttributeKind::Shader).find_map(Stage::from_name),
            target => (self.text(self.program.functions[function].result.name) == self.options.entry).then_some(target),
        }
    }

    fn unavailable(&self, found: &Use, stage: Option<Stage>) -> Option<Diagnostic> {
        let is_too_old = !self.options.profile.has_model(9);
        let (name, stages) = match found.feature {
            Feature::HitObject => ("dx::HitObject", StageSet::TRACERS),
            Feature::Reordering => ("dx::MaybeReorderThread", StageSet::RAY_GENERATION),
            Feature::QueryFlags => ("a RayQuery with query flags", StageSet::ALL),
            Feature::GeneralBarrier => {
                let warning =
                    || Diagnostic::warning(Code::HlslAvailability, found.span, "'Barrier' needs shader model 6.8");
                return (!self.options.profile.has_model(8)).then(warning);
            }
            Feature::IdleBarrierScope(scope) => {
                let message = format!("this barrier names no memory that {scope} applies to");
                return Some(Diagnostic::warning(Code::HlslBarrier, found.span, message));
            }
            Feature::MicromapConstant(name) => {
                let message = format!("'{}' has no meaning before shader model 6.9", self.text(name));
                return is_too_old.then(|| Diagnostic::warning(Code::HlslAvailabilityConstant, found.span, message));
            }
        };
        if is_too_old {
            return Some(Diagnostic::error(Code::ShaderModel, found.span, format!("{name} needs shader model 6.9")));
        }
        let stage = stage.filter(|&stage| !stages.contains(stage))?;
        Some(Diagnostic::error(
            Code::OpStage,
            found.span,
            format!("{name} is not available in {} shaders", stage.name()),
        ))
    }
}
