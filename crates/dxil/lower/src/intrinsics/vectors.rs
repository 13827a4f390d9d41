//! Intrinsics on native vectors. A recipe that treats every element alike is followed once, on the whole vectors.

use hlslc_bind::Operations;
use hlslc_dxil::DxilOp;
use hlslc_hl::{Scalar, Shape};
use hlslc_llvm::Value;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_walk::Leaves;
use smallvec::smallvec;

use super::Call;
use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Follows the recipe of a call that has a native vector among its arguments.
    #[cold]
    pub(super) fn follow_with_vectors(&mut self, mut call: Call) -> Leaves {
        use Recipe::*;
        if let Some(reduced) = self.reduce_vectors(&call) {
            return smallvec![reduced];
        }
        let packed_count = match call.intrinsic.recipe() {
            Store | Append => return self.follow_recipe(&call),
            Each(_) | EachByClass(..) | Formula | Derivative => call.inputs.len(),
            WaveActive(_) | WavePrefix(_) | WaveBits(_) | WaveMultiPrefix(_) | WaveMatch | Lanes | QuadSwap(_) => 1,
            Reinterpret if call.outputs.is_empty() => 1,
            _ => 0,
        };
        let (packed, others) = call.inputs.split_at_mut(packed_count);
        packed.iter_mut().for_each(|input| *input = smallvec![self.pack_vector(input)]);
        others.iter_mut().for_each(|input| self.spread(input));
        let result = self.follow_recipe(&call);
        self.leaves_of(call.result, &result)
    }

    /// The result, if one operation reduces the vectors to it.
    fn reduce_vectors(&mut self, call: &Call) -> Option<Value> {
        let result = self.types.numeric(call.result).filter(|result| result.shape == Shape::Scalar)?.scalar;
        let op = match call.intrinsic {
            Intrinsic::All => DxilOp::VectorReduceAnd,
            Intrinsic::Any => DxilOp::VectorReduceOr,
            Intrinsic::Dot | Intrinsic::Mul if result.is_float() && result != Scalar::Float64 => DxilOp::FDot,
            _ => return None,
        };
        let mut vectors: Leaves = call.inputs.iter().map(|input| self.pack_vector(input)).collect();
        if op != DxilOp::FDot {
            vectors[0] = self.builder.is_nonzero(vectors[0]);
        }
        // Constants fold when they are spread.
        let is_computed = vectors.iter().any(|vector| !vector.is_constant());
        let is_defined = vectors.iter().all(|&vector| !self.builder.is_undef(vector));
        (is_computed && is_defined).then(|| self.builder.apply(op, &vectors))
    }
}
