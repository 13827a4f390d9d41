//! Defines one function of the output: an entry point, a patch constant function or one that is called.

use hlslc_hl as hl;
use hlslc_llvm::{self as llvm, Attributes, TypeId, Value};
use hlslc_walk::Start;

use crate::lowerer::Lowerer;

/// The constant that `-Od` loads where a debugger should stop, as in DXC.
const STOP_CONSTANT: &str = "dx.nothing.a";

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
        if self.build_function(id, start, |walk| body(Self::of(walk))) {
            let (end, foreign) = (self.moment(), self.foreign_values(start));
            self.clean_up(foreign);
            self.place_stops(end, |builder, stops| {
                let module = &mut builder.module;
                let global = module
                    .find_global(STOP_CONSTANT)
                    .unwrap_or_else(|| hlslc_bind::add_zero_word(module, STOP_CONSTANT));
                let address = module.constant_gep(&[global.value(), Value::I32_ZERO, Value::I32_ZERO]);
                stops.iter().for_each(|&stop| builder.body.set_operands(stop, &[address]));
            });
            hlslc_bind::lower_pins(&mut self.builder);
            if cfg!(debug_assertions) && self.is_usable() {
                let (module, body) = (&self.builder.module, &self.builder.body);
                llvm::verify_body(module, body, module[id].result).expect("lowering makes valid IR");
            }
            self.record_used_constants();
        }
        self.builder.module[id].body = std::mem::take(&mut self.builder.body);
        self.note_noinline_calls(id);
    }
}
