//! What the source says in SPIR-V's own terms: addresses, `vk::ext_*` instructions, types, variables, decorations and
//! execution modes, and `printf`.

mod constants;
mod declarations;
mod instructions;
mod pointers;
mod references;

use hlslc_hl::{Expr, ExprId, ExprKind, FunctionId, GlobalId, TypeId};
use hlslc_spec::Stage;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spirv_module::Id;
use hlslc_walk::Leaves;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::lowerer::Lowerer;
use declarations::declared_requirements;
pub use declarations::{Annotations, number_words};

#[derive(Default)]
pub struct Inline {
    /// How a built-in input is decorated depends on the stage.
    variables: FxHashMap<(GlobalId, Option<Stage>), Id>,
    /// The struct around each matrix, or array of them, that lies at an address. Only a member can have a layout.
    wrappers: FxHashMap<TypeId, Id>,
    loans: Vec<references::Loan>,
}

impl Inline {
    pub fn has_variables(&self) -> bool {
        !self.variables.is_empty()
    }
}

impl Lowerer<'_> {
    /// The result of an intrinsic that only `-spirv` has. `None` for any other, with nothing evaluated.
    pub fn inline_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[ExprId], expr: &Expr) -> Option<Leaves> {
        let index = || if let ExprKind::Constant(index) = self.code[arguments[0]].kind { index as usize } else { 0 };
        Some(match intrinsic {
            Intrinsic::PointerFromAddress => smallvec![self.pointer_from_address(arguments[0], expr.ty)],
            Intrinsic::InlineVariable => smallvec![self.inline_variable(GlobalId::new(index()))],
            Intrinsic::InlineInstruction => self.inline_instruction(FunctionId::new(index()), &arguments[1..], expr),
            Intrinsic::Print => self.print(arguments, expr),
            Intrinsic::ExecutionMode | Intrinsic::ExecutionModeWithIds => {
                self.declare_mode(index() as u32, &arguments[1..], intrinsic == Intrinsic::ExecutionModeWithIds)
            }
            _ => return None,
        })
    }
}
