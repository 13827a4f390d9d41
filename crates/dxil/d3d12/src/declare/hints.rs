//! The attributes of branches and loops, as the metadata that drivers read.

use hlslc_dxil::{FlowHint, add_flow_hints};
use hlslc_hl::{BranchHint, LoopHint};
use hlslc_llvm::{self as llvm, Body, InstId};

pub fn hint_branch(llvm: &mut llvm::Module, body: &mut Body, branch: InstId, hint: BranchHint) {
    let hint = match hint {
        BranchHint::Branch => FlowHint::Branch,
        BranchHint::Flatten => FlowHint::Flatten,
        BranchHint::ForceCase => FlowHint::ForceCase,
    };
    add_flow_hints(llvm, body, branch, &[hint]);
}

pub fn hint_loop(llvm: &mut llvm::Module, body: &mut Body, back_edge: InstId, hint: LoopHint) {
    let (name, count) = match hint {
        LoopHint::Loop => ("llvm.loop.unroll.disable", None),
        LoopHint::Unroll(None) => ("llvm.loop.unroll.full", None),
        LoopHint::Unroll(Some(count)) => ("llvm.loop.unroll.count", Some(llvm.md_i32(count))),
    };
    let metadata = &mut llvm.metadata;
    let operands = [Some(metadata.string(name)), count];
    let property = metadata.node(&operands[..1 + usize::from(count.is_some())]);
    body.attach(back_edge, metadata.kind("llvm.loop"), metadata.self_referential_node(&[Some(property)]));
}
