//! Minimum-precision types under `-enable-16bit-types` or `-spirv`.
//!
//! They mean the 16-bit types with the former, and else the 32-bit ones, but stay distinct from them for overloading. So they are kept while the program is
//! checked, and [replaced](super::stand_ins) at the end.

use hlslc_hl::{BinaryOp, Number, Scalar, UnaryOp};
use hlslc_source::Code;

use hlslc_syntax::ast;

use crate::Checker;

/// What `scalar` is compiled as, with or without 16-bit types.
pub(super) fn real_scalar(scalar: Scalar, native_16bit: bool) -> Scalar {
    let (narrow, wide) = match scalar {
        Scalar::Min10Float | Scalar::Min16Float => (Scalar::Float16, Scalar::Float32),
        Scalar::Min12Int | Scalar::Min16Int => (Scalar::Int16, Scalar::Int32),
        Scalar::Min16Uint => (Scalar::Uint16, Scalar::Uint32),
        _ => return scalar,
    };
    if native_16bit { narrow } else { wide }
}

fn is_same(narrow: Number, wide: Number) -> bool {
    narrow.convert(wide.scalar).bits == wide.bits
}

impl Checker<'_> {
    /// A scalar as wide as `scalar` will be. It is for the constants that are no expressions, and so are not widened later.
    pub fn widened_scalar(&self, scalar: Scalar) -> Scalar {
        if self.is_for_vulkan() && !self.options.native_16bit { real_scalar(scalar, false) } else { scalar }
    }

    /// `None` if the result is another in the width that the operand will have.
    pub fn fold_unary(&self, op: UnaryOp, operand: Number) -> Option<Number> {
        Some(operand.unary(op))
            .filter(|&result| self.widened(operand).is_none_or(|wide| is_same(result, wide.unary(op))))
    }

    /// As [`Self::fold_unary`], and `None` too if there is no result.
    pub fn fold_binary(&self, op: BinaryOp, left: Number, right: Number) -> Option<Number> {
        let result = left.binary(op, right)?;
        let Some((left, right)) = self.widened(left).zip(self.widened(right)) else { return Some(result) };
        is_same(result, left.binary(op, right)?).then_some(result)
    }

    /// What an integer will be, if it is widened later.
    fn widened(&self, number: Number) -> Option<Number> {
        let scalar = self.widened_scalar(number.scalar);
        (scalar != number.scalar && scalar.is_integer()).then(|| number.convert(scalar))
    }

    /// Warns of a declaration whose minimum-precision type is compiled as another type.
    pub(super) fn warn_of_promotion(&mut self, written: &ast::Type) {
        let ast::BaseType::Numeric(scalar, _) = written.base else { return };
        let scalar = self.written_scalar(scalar);
        let promoted = match scalar {
            _ if self.options.native_16bit => real_scalar(scalar, true),
            Scalar::Min10Float => Scalar::Min16Float,
            Scalar::Min12Int => Scalar::Min16Int,
            _ => scalar,
        };
        if promoted != scalar {
            self.warning(
                Code::Conversion,
                written.span,
                format!("'{}' is promoted to '{}'", scalar.name(), promoted.name()),
            );
        }
    }
}
