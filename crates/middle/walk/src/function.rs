//! Builds one function of the output. The target opens it, emits its code, closes it and has it cleaned up.

use hlslc_llvm::{self as llvm, Op, TypeId, Value};
use hlslc_opt::Effort;
use hlslc_source::Span;

use crate::variables::Start;
use crate::{Target, Walk};

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Gives the builder the code of the declared function `id`. It initialises the statics that `start` needs, does what
    /// `body` emits and returns what that gives. Tells whether the code may still become the result.
    pub fn build_function(
        &mut self,
        id: llvm::FunctionId,
        start: Start,
        body: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> bool {
        let span = start.function().map_or(Span::NONE, |source| self.program.functions[source].result.span);
        self.builder.module[id].position = span.start;
        self.builder.begin_body();
        (self.hazards, self.flow.log, self.relaxation) = Default::default();
        self.builder.marks_undefined = true;
        self.builder.body.params = self.builder.module[id].body.params.clone();
        if let Some(source) = start.function() {
            self.begin_trace(id, source);
        }
        self.initialize_statics(start);
        self.set_span(span);
        let result = if self.spend(1) { body(self) } else { None };
        self.check_carried_ports();
        self.set_span(span);
        self.builder.append(self.builder.block(), Op::Ret, TypeId::VOID, result.as_slice());
        self.end_trace();
        self.builder.marks_undefined = false;
        self.is_usable()
    }

    /// Whether the code of this walk may still become the result.
    pub fn is_usable(&self) -> bool {
        self.diagnostics.check().is_ok() && !self.flow.lessons.has_news()
    }

    /// Optimises the function that was just built. The `foreign` values come from other libraries, and so may be
    /// non-uniform.
    pub fn clean_up(&mut self, foreign: Vec<Value>) {
        let (mode, is_optimizing) = (self.builder.float_mode, self.options.optimization_level > 0);
        self.settle_stores();
        hlslc_opt::make_precise(&mut self.builder, std::mem::take(&mut self.qualifiers.precise));
        hlslc_opt::flag_non_uniform_handles(&mut self.builder, foreign);
        let effort = Effort { is_optimizing, is_stale: false };
        hlslc_opt::optimize(&mut self.builder, Effort { is_stale: self.relaxation.is_used(), ..effort });
        if self.judge_hazards() {
            hlslc_opt::remove_marks(&mut self.builder);
            hlslc_opt::optimize(&mut self.builder, Effort { is_stale: true, ..effort });
        }
        while self.resolve_handles() {
            hlslc_opt::optimize(&mut self.builder, effort);
        }
        self.builder.float_mode = mode;
    }
}
