//! Which code is valid only inside an entry point, and so cannot stay in a function of its own.

use hlslc_hl::{ExprKind, FunctionId, StmtKind};
use hlslc_spec::Stage;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::Recipe;

use crate::intrinsics::operation;
use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Covers all that the function calls.
    pub(super) fn needs_entry(&mut self, id: FunctionId) -> bool {
        if let Some(&known) = self.target.library.needs_entry.get(&id) {
            return known;
        }
        let (code, body) = (self.code, self.program.functions[id].body.unwrap_or_default());
        let mut needs_entry = false;
        code.walk_stmts(body, &mut |stmt| {
            needs_entry |= matches!(stmt.kind, StmtKind::Discard) && self.is_for_entry(Intrinsic::Clip);
        });
        code.walk_body(body, &mut |expr| {
            needs_entry |= match code[expr].kind {
                ExprKind::Call { function, .. } => self.needs_entry(function),
                ExprKind::Intrinsic { intrinsic, .. } => self.is_for_entry(intrinsic),
                _ => false,
            }
        });
        self.target.library.needs_entry.insert(id, needs_entry);
        needs_entry
    }

    /// The functions of a library belong to no stage, and so cannot have the operations of one either.
    fn is_for_entry(&self, intrinsic: Intrinsic) -> bool {
        match (intrinsic, intrinsic.recipe()) {
            (Intrinsic::DispatchMesh | Intrinsic::SetMeshOutputCounts, _) | (_, Recipe::Evaluate) => true,
            (Intrinsic::Clip | Intrinsic::GetRenderTargetSampleCount | Intrinsic::GetRenderTargetSamplePosition, _) => {
                self.target.output.is_library()
            }
            (_, Recipe::Whole | Recipe::RayState | Recipe::Exit | Recipe::Node(_)) => {
                self.target.output.is_library()
                    && operation(intrinsic).is_some_and(|op| !op.stages().contains(Stage::Library))
            }
            _ => false,
        }
    }
}
