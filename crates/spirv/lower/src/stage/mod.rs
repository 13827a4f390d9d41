//! How an entry point connects to the pipeline.

use hlslc_hl::interface::Entry;
use hlslc_hl::{Expr, ExprId, TypeId};
use hlslc_llvm::Value;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_walk::{Leaves, Place};

use crate::lowerer::Lowerer;

#[derive(Default)]
pub struct Stages;

impl<'a> Lowerer<'a> {
    pub fn connect(&mut self, _: &'a Entry) {
        self.refuse("this stage", TypeId::VOID);
    }

    pub fn load_stage(&mut self, _: u32, place: &Place, leaves: &mut Leaves) {
        leaves.extend(self.refuse("an input", place.ty));
    }

    pub fn store_stage(&mut self, _: u32, place: &Place, _: &[Value]) {
        self.refuse("an output", place.ty);
    }

    pub fn stage_intrinsic(&mut self, _: Intrinsic, _: &[ExprId], _: &Expr) -> Option<Leaves> {
        None
    }
}
