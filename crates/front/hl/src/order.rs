//! The order of evaluation, wherever it is not left to right. It is DXC's, which differs between the targets.

use smallvec::SmallVec;

use crate::{ExprId, Program, Shape, Type};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// A method's object, and then the arguments from the right. The index of an array comes before the array, and
    /// any target but a scalar or a vector before its value.
    #[default]
    Direct3d,
    /// Arguments and subscripts from the left, and a value before its target.
    Vulkan,
}

impl Program {
    /// The positions of a call's arguments, as they are evaluated.
    pub fn argument_order(&self, count: usize, has_object: bool) -> impl Iterator<Item = usize> + Clone + use<> {
        let first = if self.order == Order::Vulkan { count } else { count.min(has_object.into()) };
        (0..first).chain((first..count).rev())
    }

    /// Evaluates a call's arguments in their order, and gives the results left to right.
    pub fn map_arguments<T>(
        &self,
        count: usize,
        has_object: bool,
        evaluate: impl FnMut(usize) -> T,
    ) -> SmallVec<[T; 8]> {
        let mut results: SmallVec<_> = self.argument_order(count, has_object).map(evaluate).collect();
        if self.order == Order::Direct3d {
            results[count.min(has_object.into())..].reverse();
        }
        results
    }

    /// Whether a subscript of `base` is evaluated before it.
    #[inline]
    pub fn has_index_first(&self, base: ExprId) -> bool {
        self.order == Order::Direct3d && self.types.is_array(self.code[base].ty)
    }

    /// Whether `target` is evaluated before the value that it is assigned or updated with.
    #[inline]
    pub fn has_target_first(&self, target: ExprId) -> bool {
        self.order == Order::Direct3d
            && match self.types.get(self.code[target].ty) {
                Type::Array { .. } | Type::Struct(_) | Type::Object(_) => true,
                Type::Numeric(numeric) => matches!(numeric.shape, Shape::Matrix { .. }),
                Type::Void | Type::String | Type::Enum(_) => false,
            }
    }
}
