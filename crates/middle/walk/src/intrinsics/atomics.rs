//! Atomic operations on memory that has an address.

use hlslc_llvm::{self as llvm, AtomicOrdering, CastOp, Flags, Op, TypeId, Value};
use hlslc_spec::intrinsic::recipe::AtomicOp;
use smallvec::smallvec;

use crate::{Leaves, Target, Walk};

fn instruction(op: AtomicOp) -> llvm::AtomicOp {
    match op {
        AtomicOp::Add => llvm::AtomicOp::Add,
        AtomicOp::And => llvm::AtomicOp::And,
        AtomicOp::Or => llvm::AtomicOp::Or,
        AtomicOp::Xor => llvm::AtomicOp::Xor,
        AtomicOp::Min => llvm::AtomicOp::Min,
        AtomicOp::Max => llvm::AtomicOp::Max,
        AtomicOp::UnsignedMin => llvm::AtomicOp::UMin,
        AtomicOp::UnsignedMax => llvm::AtomicOp::UMax,
        AtomicOp::Exchange => llvm::AtomicOp::Xchg,
    }
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Applies `op`, or without one compares and exchanges, and gives the original. `values` are integers.
    pub fn memory_atomic(&mut self, op: Option<AtomicOp>, pointer: Value, space: u32, values: &[Value]) -> Value {
        const ORDERING: AtomicOrdering = AtomicOrdering::SeqCst;
        let ty = self.builder.type_of(values[0]);
        let integer_pointer = self.builder.module.types.pointer(ty, space);
        let mut operands: Leaves = smallvec![self.builder.cast(CastOp::BitCast, pointer, integer_pointer)];
        operands.extend_from_slice(values);
        if let Some(op) = op {
            return self.builder.emit(Op::AtomicRmw(instruction(op), ORDERING), Flags::NONE, ty, &operands);
        }
        let outcome = self.builder.module.types.literal_struct(&[ty, TypeId::I1], false);
        let exchange = Op::CmpXchg { success: ORDERING, failure: ORDERING };
        let outcome = self.builder.emit(exchange, Flags::NONE, outcome, &operands);
        self.builder.extract(outcome, 0)
    }
}
