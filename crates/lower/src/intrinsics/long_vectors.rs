//! Intrinsics on long vectors. A recipe that treats every element alike is followed once, on the whole vectors.

use hlslc_hl::Scalar;
use hlslc_llvm::Value;
use hlslc_spec::dxil_op::DxilOp;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::Recipe;
use smallvec::smallvec;

use super::Call;
use crate::lowerer::{Leaves, Lowerer};

impl Lowerer<'_> {
    /// Follows the recipe of a call that has a long vector among its arguments.
    #[cold]
    pub(super) fn follow_with_long_vectors(&mut self, mut call: Call) -> Leaves {
        use Recipe::*;
        if let Some(reduced) = self.reduce_vectors(&call) {
            return smallvec![reduced];
        }
        match call.intrinsic.recipe() {
            Store | Append => return self.follow_recipe(&call),
            Each(_) | EachByClass(..) | Formula | WaveActive(_) | WavePrefix(_) | WaveBits(_) | WaveMultiPrefix(_)
            | WaveMatch | Lanes(_) | QuadSwap(_) => self.drop_filler(&mut call),
            Reinterpret if call.outputs.is_empty() => self.drop_filler(&mut call),
            _ => call.inputs.iter_mut().for_each(|input| self.spread(input)),
        }
        let result = self.follow_recipe(&call);
        self.as_leaves(call.result, &result)
    }

    fn drop_filler(&self, call: &mut Call) {
        call.inputs.iter_mut().for_each(|input| input.retain(|leaf| !self.is_filler(*leaf)));
    }

    /// The leaves of a `ty`, given what a recipe has made of whole vectors or of their elements.
    pub(super) fn as_leaves(&mut self, ty: hlslc_hl::TypeId, computed: &[Value]) -> Leaves {
        if let [only] = *computed {
            return self.whole_vector(only);
        }
        let mut leaves = Leaves::from_slice(computed);
        self.rejoin(ty, &mut leaves);
        leaves
    }

    /// The result, if one operation reduces the vectors to it.
    fn reduce_vectors(&mut self, call: &Call) -> Option<Value> {
        let (op, vectors) = match (call.intrinsic, &call.inputs[..]) {
            (Intrinsic::All, [x]) => (DxilOp::VectorReduceAnd, [self.builder.is_nonzero(x[0])].to_vec()),
            (Intrinsic::Any, [x]) => (DxilOp::VectorReduceOr, [self.builder.is_nonzero(x[0])].to_vec()),
            (Intrinsic::Dot | Intrinsic::Mul, [a, b]) if a.len() == b.len() => (DxilOp::FDot, [a[0], b[0]].to_vec()),
            _ => return None,
        };
        let scalar = self.numeric(call.result).scalar;
        let exists = op != DxilOp::FDot || (scalar.is_float() && scalar != Scalar::Float64);
        // Constants fold when they are spread.
        let is_computed = vectors.iter().any(|vector| !vector.is_constant());
        let is_defined = vectors.iter().all(|&vector| !self.builder.is_undef(vector));
        (exists && is_computed && is_defined).then(|| self.builder.apply(op, &vectors))
    }
}
