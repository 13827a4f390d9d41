//! Guesses how much code an expression makes, in the units by which DXC decides to unroll a loop: one for an
//! instruction, and for a call one more for each argument.

use hlslc_hl::{self as hl, ExprId, ExprKind, Storage};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::Recipe;

/// A comparison and a jump.
pub const BRANCH: u32 = 2;

/// An address and an access.
const MEMORY_ACCESS: u32 = 2;

/// A call, its opcode and one argument.
const OPERATION: u32 = 3;

/// A call of a multiply-add.
const MULTIPLY_ADD: u32 = 5;

/// The calls for a handle and for a read or write through it.
const RESOURCE_ACCESS: u32 = 16;

/// The same with a sampler.
const SAMPLE: u32 = 23;

/// The cost of the node `id`, without its operands or the function that it calls.
pub fn of_node(program: &hl::Program, id: ExprId) -> u32 {
    let (code, types) = (&program.code, &program.types);
    let leaves = |id: ExprId| types.leaf_count(code[id].ty).max(1);
    let is_constant = |id: ExprId| matches!(code[id].kind, ExprKind::Constant(_));
    match code[id].kind {
        ExprKind::Global(global) if program.globals[global].storage != Storage::Static => MEMORY_ACCESS,
        ExprKind::Index { index, .. } if !is_constant(index) => leaves(id).saturating_add(1),
        ExprKind::Convert(source) if !is_constant(source) => {
            let is_float = |id: ExprId| types.numeric(code[id].ty).map(|numeric| numeric.scalar.is_float());
            if is_float(id) == is_float(source) { 0 } else { leaves(source) }
        }
        ExprKind::Binary(..) | ExprKind::Unary(..) | ExprKind::Select { .. } | ExprKind::Update { .. } => leaves(id),
        ExprKind::ResourceElement { .. } => leaves(id).saturating_add(RESOURCE_ACCESS),
        ExprKind::Intrinsic { intrinsic, arguments } => {
            let arguments = &code.operands[arguments];
            let widest = arguments.iter().map(|&argument| leaves(argument)).max().unwrap_or(1);
            match intrinsic.recipe() {
                _ if intrinsic == Intrinsic::Mul => widest.max(leaves(id)).saturating_mul(MULTIPLY_ADD),
                Recipe::Sample | Recipe::Gather(_) => SAMPLE + leaves(id),
                Recipe::Load | Recipe::Store | Recipe::Atomic(_) => widest.saturating_add(RESOURCE_ACCESS),
                Recipe::Reinterpret => 0,
                _ => widest.saturating_mul(OPERATION),
            }
        }
        _ => 0,
    }
}
