//! What a conversion costs when overloads compete.
//!
//! An overload's cost is the sum over its arguments. Each kind of change has its own digit, so any number of cheaper
//! changes is preferred to one dearer change.

use hlslc_hl::{Numeric, Scalar, Type, TypeId};

use super::arithmetic::{common_scalar, unsigned};
use super::classify::Conversion;
use crate::Checker;

/// From cheapest to dearest.
#[derive(Clone, Copy)]
enum Change {
    /// Another type with the same components.
    Reinterpret,
    Splat,
    Promote,
    AddSign,
    DropSign,
    ConvertDown,
    ConvertUp,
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
            Conversion::Identity | Conversion::Unbounded => 0,
            Conversion::Numeric if self.is_enum(from) => enum_cost(self.numeric(to)?),
            Conversion::Numeric => numeric_cost(self.numeric(from)?, self.numeric(to)?).max(Change::Reinterpret.cost()),
            Conversion::ToBase(base) => {
                let Type::Struct(derived) = self.program.types.get(from) else { return None };
                self.base_path(derived, base)?.len() as u64 * Change::Reinterpret.cost()
            }
            Conversion::ThroughView | Conversion::Object => Change::Reinterpret.cost(),
            Conversion::Flat => Change::Splat.cost(),
        })
    }

    /// What the conversion would cost for the integer under `from`, if that is an enum. It only settles ties.
    pub fn underlying_cost(&self, from: TypeId, to: TypeId) -> u64 {
        let numerics = self.is_enum(from).then(|| self.numeric(from).zip(self.numeric(to))).flatten();
        numerics.map_or(0, |(from, to)| numeric_cost(from, to))
    }
}

/// An enum is as far from one kind of number as from another, whatever it is based on.
fn enum_cost(to: Numeric) -> u64 {
    let splat = if to.shape.count() > 1 { Change::Splat.cost() } else { 0 };
    let down = if to.scalar == Scalar::Bool { Change::ConvertDown.cost() } else { 0 };
    Change::ConvertUp.cost() + splat + down
}

fn numeric_cost(from: Numeric, to: Numeric) -> u64 {
    let reshaping = match from.shape.count().cmp(&to.shape.count()) {
        std::cmp::Ordering::Less => Change::Splat.cost(),
        std::cmp::Ordering::Equal => 0,
        std::cmp::Ordering::Greater => Change::Truncate.cost(),
    };
    reshaping + scalar_cost(from.scalar, to.scalar)
}

/// The argument is seen as going up to the scalar in which it would meet the parameter, and from there down to the
/// parameter's.
fn scalar_cost(from: Scalar, to: Scalar) -> u64 {
    let common = common_scalar(from, to);
    let up = match from {
        _ if from == common || is_natural_for_literal(from, common) => 0,
        _ if is_promotion(from, common) => Change::Promote.cost(),
        _ if differ_only_in_sign(from, common) => Change::DropSign.cost(),
        _ => Change::ConvertUp.cost(),
    };
    let down = match to {
        _ if to == common => 0,
        _ if differ_only_in_sign(to, common) => Change::AddSign.cost(),
        _ => Change::ConvertDown.cost(),
    };
    up + down
}

fn is_natural_for_literal(from: Scalar, to: Scalar) -> bool {
    from.is_literal() && from.is_float() == to.is_float() && !to.is_min_precision()
}

fn is_promotion(from: Scalar, wider: Scalar) -> bool {
    match from {
        Scalar::Bool | Scalar::LiteralInt | Scalar::LiteralFloat | Scalar::Int8Packed | Scalar::Uint8Packed => false,
        _ if from.is_float() => wider.is_float(),
        _ if from.is_min_precision() => {
            from.class() == wider.class() && !matches!(wider, Scalar::Int16 | Scalar::Uint16)
        }
        _ => wider.is_integer() && from.bits() < wider.bits(),
    }
}

fn differ_only_in_sign(signed: Scalar, other: Scalar) -> bool {
    matches!(signed, Scalar::Int16 | Scalar::Int32 | Scalar::Int64) && other == unsigned(signed)
}

#[cfg(test)]
mod tests {
    use Scalar::*;

    use super::*;

    /// `preferred` lists parameter types from best to worst; those in one group tie.
    fn check(argument: Scalar, preferred: &[&[Scalar]]) {
        let costs: Vec<Vec<u64>> = preferred
            .iter()
            .map(|group| group.iter().map(|&parameter| scalar_cost(argument, parameter)).collect())
            .collect();
        assert!(costs.iter().all(|group| group.iter().all(|&cost| cost == group[0])), "{argument:?}: {costs:?}");
        assert!(costs.is_sorted_by(|better, worse| better[0] < worse[0]), "{argument:?}: {costs:?}");
    }

    #[test]
    fn integers_rank_as_in_dxc() {
        check(
            Int32,
            &[&[Int32], &[Int64, Uint64], &[Uint32], &[Bool, Min16Int], &[Min16Uint], &[Float32, Float64], &[Half]],
        );
        check(Uint32, &[&[Uint32], &[Uint64], &[Int32], &[Int64], &[Bool, Min16Int, Min16Uint], &[Float32], &[Half]]);
        check(Uint16, &[&[Uint16], &[Uint32, Uint64], &[Int16], &[Int32, Int64], &[Bool], &[Float16, Float32]]);
        check(Min16Int, &[&[Min16Int], &[Int32, Int64], &[Bool, Min12Int], &[Uint32, Min16Uint, Float32], &[Half]]);
        check(Min16Uint, &[&[Min16Uint], &[Uint32], &[Int32, Int64], &[Bool, Min16Int], &[Float32], &[Half]]);
    }

    #[test]
    fn floats_and_literals_rank_as_in_dxc() {
        check(Float32, &[&[Float32], &[Float64], &[Bool, Int32, Uint64, Half, Min16Float]]);
        check(Half, &[&[Half], &[Float32, Float64], &[Bool], &[Int32, Min16Float]]);
        check(Bool, &[&[Bool], &[Int32, Uint64, Half, Float64, Min16Float]]);
        check(LiteralInt, &[&[Int32, Uint32, Int64, Int16], &[Bool], &[Half, Float32, Min16Int]]);
        check(LiteralFloat, &[&[Half, Float32, Float64], &[Bool, Int32, Min16Int], &[Min16Float]]);
    }
}
