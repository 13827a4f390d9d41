//! Builds one function of the output: an entry point, a patch constant function or one that is called.

use hlslc_hl as hl;
use hlslc_llvm::{self as llvm, Attributes, Op, TypeId, Value};
use hlslc_opt::Effort;
use hlslc_source::Span;

use crate::lowerer::Lowerer;
use crate::variables::Start;

impl Lowerer<'_> {
    /// Defines and optimises `void name()`. It initialises the statics that `source` needs and then does what `body`
    /// emits, which is to [`invoke`](Self::invoke) `source` between reading inputs and writing outputs.
    pub fn define_function(
        &mut self,
        name: String,
        source: hl::FunctionId,
        body: impl FnOnce(&mut Self),
    ) -> llvm::FunctionId {
        let ty = self.builder.module.types.function(TypeId::VOID, &[]);
        let id = self.builder.module.add_function(name, ty, Attributes::default());
        self.define_body(id, Start::Entry(source), |lowerer| {
            body(lowerer);
            None
        });
        id
    }

    /// Gives the declared function `id` its code, which returns what `body` gives.
    pub fn define_body(&mut self, id: llvm::FunctionId, start: Start, body: impl FnOnce(&mut Self) -> Option<Value>) {
        let span = start.function().map_or(Span::NONE, |source| self.program.functions[source].result.span);
        self.builder.module[id].position = span.start;
        self.builder.begin_body();
        (self.hazards, self.flow.log) = Default::default();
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
        if self.is_usable() {
            self.clean_up(start, self.builder.module[id].result);
        }
        self.builder.module[id].body = std::mem::take(&mut self.builder.body);
        self.note_noinline_calls(id);
    }

    /// Whether the code of this walk may still become the result.
    fn is_usable(&self) -> bool {
        self.diagnostics.check().is_ok() && !self.flow.lessons.has_news()
    }

    fn clean_up(&mut self, start: Start, result: TypeId) {
        let (mode, is_optimizing) = (self.builder.float_mode, self.options.optimization_level > 0);
        let end = self.moment();
        self.settle_stores();
        hlslc_opt::make_precise(&mut self.builder, std::mem::take(&mut self.qualifiers.precise));
        let foreign = self.foreign_values(start);
        hlslc_opt::flag_non_uniform_handles(&mut self.builder, self.handle_type, foreign);
        let effort = Effort { is_optimizing, is_stale: false };
        hlslc_opt::optimize(&mut self.builder, effort);
        if self.judge_hazards() {
            hlslc_opt::remove_marks(&mut self.builder);
            hlslc_opt::optimize(&mut self.builder, Effort { is_stale: true, ..effort });
        }
        while self.resolve_handles() {
            hlslc_opt::optimize(&mut self.builder, effort);
        }
        self.builder.float_mode = mode;
        self.place_stops(end);
        if cfg!(debug_assertions) && self.is_usable() {
            llvm::verify_body(&self.builder.module, &self.builder.body, result).expect("lowering makes valid IR");
        }
        self.record_used_constants();
    }
}
