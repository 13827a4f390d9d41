//! What a conversion costs when overloads compete.
//!
//! An overload's cost is the sum over its arguments. Each kind of change has its own digit, so any number of cheaper
//! changes is preferred to one dearer change.

use hlslc_hl::{Numeric, Scalar, TypeId};

use super::arithmetic::common_scalar;
use super::classify::Conversion;
use crate::Checker;

/// From cheapest to dearest.
#[derive(Clone, Copy)]
enum Change {
    /// Another type with the same components.
    Reinterpret,
    Splat,
    Widen,
    Narrow,
    ChangeSign,
    ChangeClass,
    Truncate,
}

const BITS_PER_CHANGE: u32 = 8;

impl Change {
    const fn cost(self) -> u64 {
        1 << (self as u32 * BITS_PER_CHANGE)
    }
}

impl Checker<'_> {
    /// `None` if there is no implicit conversion.
    pub fn conversion_cost(&self, from: TypeId, to: TypeId) -> Option<u64> {
        Some(match self.implicit_conversion(from, to)? {
            Conversion::Identity | Conversion::ToUnbounded => 0,
            Conversion::Numeric => numeric_cost(self.numeric(from)?, self.numeric(to)?).max(Change::Reinterpret.cost()),
            Conversion::ToBase(base) => {
                let hlslc_hl::Type::Struct(derived) = self.program.types.get(from) else { return None };
                self.base_path(derived, base)?.len() as u64 * Change::Reinterpret.cost()
            }
            Conversion::ThroughView | Conversion::FromHeap => Change::Reinterpret.cost(),
            Conversion::Flat => Change::Splat.cost(),
        })
    }
}

fn numeric_cost(from: Numeric, to: Numeric) -> u64 {
    let reshaping = match from.shape.count().cmp(&to.shape.count()) {
        std::cmp::Ordering::Less => Change::Splat.cost(),
        std::cmp::Ordering::Equal => 0,
        std::cmp::Ordering::Greater => Change::Truncate.cost(),
    };
    reshaping + scalar_cost(from.scalar, to.scalar)
}

fn scalar_cost(from: Scalar, to: Scalar) -> u64 {
    match (from, to) {
        _ if from == to => 0,
        (Scalar::LiteralInt, Scalar::Int32) | (Scalar::LiteralFloat, Scalar::Float32) => 0,
        _ if from.is_integer() && to.is_integer() && from.class() != to.class() => Change::ChangeSign.cost(),
        _ if from.class() != to.class() => Change::ChangeClass.cost(),
        _ if common_scalar(from, to) == to => Change::Widen.cost(),
        _ => Change::Narrow.cost(),
    }
}
