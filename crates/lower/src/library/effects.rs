//! What code may do besides computing with its own variables. It decides what can be repeated, dropped or moved out
//! of an entry point.

use hlslc_hl::{ExprId, ExprKind, FunctionId, Modifiers, StmtKind, Storage};
use hlslc_spec::Stage;
use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_spec::intrinsic::{Effect, Intrinsic};

use crate::lowerer::Lowerer;

bitflags::bitflags! {
    /// Statics do not count: a [`Summary`](crate::summary::Summary) lists those.
    #[derive(Clone, Copy, Default)]
    pub struct Effects: u8 {
        /// Reads a constant buffer, a resource or groupshared memory.
        const READS = 1 << 0;
        /// Changes something, or must otherwise run exactly as written.
        const WRITES = 1 << 1;
        /// Uses an operation that only an entry point's own code may have.
        const NEEDS_ENTRY = 1 << 2;
        /// Uses an operation of one stage, which the functions of a library do not belong to.
        const NEEDS_STAGE = 1 << 3;
    }
}

fn of_intrinsic(intrinsic: Intrinsic) -> Effects {
    let own = match intrinsic.effect() {
        _ if intrinsic == Intrinsic::CreateResourceFromHeap => Effects::READS,
        Effect::Pure => Effects::empty(),
        Effect::Reads => Effects::READS,
        Effect::Wave | Effect::Barrier | Effect::Any => Effects::WRITES,
    };
    own | match (intrinsic, intrinsic.recipe()) {
        (Intrinsic::DispatchMesh | Intrinsic::SetMeshOutputCounts, _) | (_, Recipe::Evaluate(_)) => {
            Effects::NEEDS_ENTRY
        }
        (Intrinsic::Clip | Intrinsic::GetRenderTargetSampleCount | Intrinsic::GetRenderTargetSamplePosition, _) => {
            Effects::NEEDS_STAGE
        }
        (_, Recipe::Whole(op) | Recipe::RayState(op) | Recipe::Exit(op) | Recipe::Node(op, _))
            if !op.stages().contains(Stage::Library) =>
        {
            Effects::NEEDS_STAGE
        }
        _ => Effects::empty(),
    }
}

impl Lowerer<'_> {
    /// Whether the code of `id` is valid only inside an entry point.
    pub(super) fn needs_entry(&mut self, id: FunctionId) -> bool {
        let effects = self.function_effects(id);
        effects.contains(Effects::NEEDS_ENTRY) || (self.target.is_library() && effects.contains(Effects::NEEDS_STAGE))
    }

    /// Covers all that the function calls. One that is defined elsewhere may do anything.
    pub(super) fn function_effects(&mut self, id: FunctionId) -> Effects {
        if let Some(&known) = self.library.effects.get(&id) {
            return known;
        }
        let Some(body) = self.program.functions[id].body else { return Effects::READS | Effects::WRITES };
        let (code, mut effects) = (self.code, Effects::empty());
        code.walk_stmts(body, &mut |stmt| {
            if let StmtKind::Discard = stmt.kind {
                effects |= of_intrinsic(Intrinsic::Clip);
            }
            stmt.exprs().for_each(|expr| effects |= self.effects(expr));
        });
        self.library.effects.insert(id, effects);
        effects
    }

    pub(super) fn effects(&mut self, expr: ExprId) -> Effects {
        let (code, mut effects) = (self.code, Effects::empty());
        code.walk_expr(expr, &mut |id| {
            effects |= match code[id].kind {
                ExprKind::Global(global) if self.program.globals[global].storage != Storage::Static => Effects::READS,
                ExprKind::Call { function, .. } => self.function_effects(function),
                ExprKind::Intrinsic { intrinsic, .. } => of_intrinsic(intrinsic),
                _ if self.writes_shared_memory(id) => Effects::WRITES,
                _ => Effects::empty(),
            }
        });
        effects
    }

    fn writes_shared_memory(&self, id: ExprId) -> bool {
        match self.program.written_root(id) {
            Some(ExprKind::Local(local)) => self.code.locals[local].modifiers.contains(Modifiers::GROUPSHARED),
            Some(ExprKind::Global(global)) => self.program.globals[global].storage == Storage::Groupshared,
            None | Some(ExprKind::ViewContents(_)) => false,
            Some(_) => true,
        }
    }
}
