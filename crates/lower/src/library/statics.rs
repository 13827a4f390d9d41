//! The statics of exports. An export may run many times in one invocation, and between parts of a shader, so a static
//! that it shares with anything that writes it is a variable of the module. Any other is computed anew in each call.

use hlslc_hl::{ExprId, ExprKind, FunctionId, GlobalId, Shape, Type, TypeId};
use hlslc_llvm::{self as llvm, Linkage, Value};
use hlslc_spec::intrinsic::{Effect, Intrinsic};

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Declares the variables. Call it before any function is walked.
    pub fn share_statics(&mut self) {
        let interface = &self.module.interface;
        if interface.exports.is_empty() {
            return;
        }
        let count = self.program.globals.len();
        let (mut is_exported, mut is_written) = (vec![false; count], vec![false; count]);
        let stages = interface.entries.iter().flat_map(|entry| entry.patch_constant.iter().chain([&entry.main]));
        let exports = interface.exports.iter().map(|export| (export.function, true));
        for (function, is_export) in stages.map(|stage| (stage.function, false)).chain(exports) {
            for (index, found) in self.static_uses(function).into_iter().enumerate() {
                is_exported[index] |= is_export && found.is_needed;
                is_written[index] |= found.is_written;
            }
        }
        for (id, global) in self.program.globals.iter().filter(|(id, _)| is_exported[id.index()]) {
            let is_repeatable =
                global.initializer.is_none_or(|initializer| self.is_repeatable(initializer, &is_written));
            if !is_repeatable || (is_written[id.index()] && self.share_static(id).is_none()) {
                self.set_span(global.variable.span);
                let name = self.program.text(global.variable.name);
                let message = format!("the static '{name}' must be initialised at run time, once for all exports");
                self.error("unsupported", message + ", which is not supported yet");
            }
        }
    }

    /// Whether `initializer` changes nothing, and reads no static that changes.
    fn is_repeatable(&self, initializer: ExprId, is_written: &[bool]) -> bool {
        let mut callees: Vec<FunctionId> = Vec::new();
        self.code.walk_expr(initializer, &mut |expr| {
            if let ExprKind::Call { function, .. } = self.code[expr].kind {
                callees.extend(self.program.reachable_functions(function));
            }
        });
        let mut is_repeatable = true;
        let mut check = |expr: ExprId| {
            is_repeatable &= match self.code[expr].kind {
                ExprKind::Global(global) => !is_written[global.index()],
                ExprKind::Call { function, .. } => !self.is_external(function),
                ExprKind::Intrinsic { intrinsic: Intrinsic::CreateResourceFromHeap, .. } => true,
                ExprKind::Intrinsic { intrinsic, .. } => matches!(intrinsic.effect(), Effect::Pure | Effect::Reads),
                _ => matches!(self.program.written_root(expr), None | Some(ExprKind::Local(_))),
            }
        };
        self.code.walk_expr(initializer, &mut check);
        for callee in callees {
            self.code.walk_body(self.program.functions[callee].body.unwrap_or_default(), &mut check);
        }
        is_repeatable
    }

    /// Fails unless the first value is a constant.
    fn share_static(&mut self, id: GlobalId) -> Option<()> {
        let global = &self.program.globals[id];
        let ty = Some(global.variable.ty).filter(|&ty| !self.types.has_object(ty))?;
        let declared = self.with_target(|declarer, target| declarer.memory_type(target, ty));
        let first = match global.initializer {
            None => self.builder.zero(declared),
            Some(initializer) if self.is_constant(initializer) => {
                let leaves = self.value(initializer);
                self.memory_constant(ty, declared, &leaves)?
            }
            Some(_) => return None,
        };
        let (name, align) = (format!("{}.{}", self.module.global_name(id), id.index()), self.payload_alignment(ty));
        let module = &mut self.builder.module;
        // Only as a member may an array have several dimensions.
        let wrapper = module.types.new_struct(&format!("static.{}", id.index()), &[declared]);
        let (variable, first) = (module.add_global(name, wrapper, 0), module.constants.aggregate(wrapper, &[first]));
        (module[variable].initializer, module[variable].linkage) = (Some(first), Linkage::Internal);
        module[variable].align = align;
        let pointer = module.constant_gep(&[variable.value(), Value::I32_ZERO, Value::I32_ZERO]);
        self.shared_statics.insert(id, pointer);
        Some(())
    }

    /// The constant `leaves` as memory of type `declared` holds them. A matrix or a struct must be zero.
    fn memory_constant(&mut self, ty: TypeId, declared: llvm::TypeId, leaves: &[Value]) -> Option<Value> {
        if leaves.iter().all(|&leaf| self.builder.module.constants.is_zero(leaf)) {
            return Some(self.builder.zero(declared));
        }
        let element = match self.types.get(ty) {
            Type::Struct(_) | Type::Numeric(hlslc_hl::Numeric { shape: Shape::Matrix { .. }, .. }) => return None,
            _ => self.types.element(ty),
        };
        let Some((element, _)) = element else { return Some(self.widen_bool(leaves[0])) };
        let inner = self.builder.module.types.member(declared, 0)?;
        let chunks = leaves.chunks(self.types.leaf_count(element) as usize);
        let members: Option<Vec<_>> = chunks.map(|chunk| self.memory_constant(element, inner, chunk)).collect();
        Some(self.builder.module.constants.aggregate(declared, &members?))
    }
}
