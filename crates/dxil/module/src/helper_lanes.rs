//! `IsHelperLane` before shader model 6.6, where a helper lane is one that covers no sample or has discarded.
//!
//! Only an entry point can read the coverage, so a variable carries the answer to the functions that ask.

use hlslc_llvm::{Builder, CastOp, FunctionId, InstId, IntPredicate, Linkage, Op, TypeId, Value};

use crate::{DxilOp, Module, OpCall, Stage};

/// The variable, an `i32`. Libraries share it by its name.
pub const HELPER_LANE_FLAG: &str = "dx.ishelper";

impl Module {
    /// Replaces each `isHelperLane` if the shader model has none.
    pub(crate) fn emulate_helper_lanes(&mut self) {
        if self.profile().model >= DxilOp::IsHelperLane.first_model() {
            return;
        }
        let Some(asked) = self.llvm.find_function("dx.op.isHelperLane.i1") else { return };
        if !self.llvm.live_functions().any(|(_, function)| function.body.callees().any(|callee| callee == asked)) {
            return;
        }
        let flag = self.llvm.add_global(HELPER_LANE_FLAG, TypeId::I32, 0);
        self.llvm[flag].initializer = Some(Value::I32_ZERO);
        self.llvm[flag].linkage = if self.is_library() { Linkage::External } else { Linkage::Internal };
        let defined = self.llvm.defined_functions();
        for function in defined.map(|(id, _)| id).collect::<Vec<_>>() {
            self.use_flag(function, flag.value());
        }
    }

    fn use_flag(&mut self, function: FunctionId, flag: Value) {
        let is_pixel_shader = self.entry_of(function).is_some_and(|entry| entry.stage() == Stage::Pixel);
        let mut coverage = is_pixel_shader.then(|| self.op_function(DxilOp::Coverage, TypeId::I32));
        let mut body = std::mem::take(&mut self.llvm[function].body);
        for block in body.order.clone() {
            for inst in std::mem::take(&mut body[block]) {
                let position = body[inst].position;
                let mut builder = Builder { position, ..Builder::new(&mut self.llvm, &mut body, block) };
                if let Some(coverage) = coverage.take_if(|_| !matches!(builder.body[inst].op, Op::Alloca { .. })) {
                    let opcode = builder.module.constants.i32(DxilOp::Coverage.opcode());
                    let covered = builder.call(coverage, &[opcode]);
                    let is_uncovered = builder.icmp(IntPredicate::Eq, covered, Value::I32_ZERO);
                    let word = builder.cast(CastOp::ZExt, is_uncovered, TypeId::I32);
                    builder.store(flag, word, 0);
                }
                rewrite(&mut builder, inst, flag);
                body.place(block, inst);
            }
        }
        self.llvm[function].body = body;
    }
}

/// Appends what must come before `inst`, and makes it a test of the flag if it asks.
fn rewrite(builder: &mut Builder<'_>, inst: InstId, flag: Value) {
    match OpCall::of(builder.module, builder.body, inst).map(|call| (call.op, call.arguments)) {
        Some((DxilOp::IsHelperLane, _)) => {
            let word = builder.load(flag, 0);
            builder.body[inst].op = Op::ICmp(IntPredicate::Ne);
            builder.body.set_operands(inst, &[word, Value::I32_ZERO]);
        }
        Some((DxilOp::Discard, &[condition])) => {
            let earlier = builder.load(flag, 0);
            let word = builder.select(condition, Value::I32_ONE, earlier);
            builder.store(flag, word, 0);
        }
        _ => {}
    }
}
