//! The entry point of each stage: connects parameters to the pipeline around the walk of its body.

use hlslc_hl::interface::Entry;
use hlslc_llvm::{FunctionId, Value};

use crate::lowerer::{Leaves, Lowerer};
use crate::place::Place;

#[derive(Default)]
pub struct StageState {}

/// The functions of one entry point.
pub struct LoweredEntry {
    pub main: FunctionId,
    pub patch_constant: Option<FunctionId>,
}

impl Lowerer<'_> {
    pub fn entry(&mut self, entry: &Entry) -> LoweredEntry {
        let source = entry.main.function;
        let main = self.define_function(self.options.entry.clone(), source, |lowerer| {
            lowerer.error("unsupported", "entry points are not supported yet");
        });
        LoweredEntry { main, patch_constant: None }
    }

    /// Reads a place whose root is [`Root::Stage`](crate::place::Root::Stage). It has no swizzle.
    pub fn load_stage(&mut self, _id: u32, place: &Place) -> Leaves {
        self.undefined(place.ty)
    }

    pub fn store_stage(&mut self, _id: u32, _place: &Place, _leaves: &[Value]) {}
}
