//! Evaluates instructions whose operands are all constant, with the results that hardware gives.
//!
//! Transcendentals come from `libm`, so that every host folds alike.

use half::f16;
use hlslc_dxil::DxilOp;
use hlslc_llvm::{BinaryOp, CastOp, FloatPredicate, IntPredicate, TypeId, Value};

use crate::Builder;

impl Builder {
    pub(crate) fn fold_int_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
        let (a, b) = (self.as_int(left)?, self.as_int(right)?);
        let (signed_a, signed_b) = (self.as_signed(left)?, self.as_signed(right)?);
        let ty = self.type_of(left);
        let shift = b % u64::from(self.bits(ty));
        let result = match op {
            BinaryOp::Add => a.wrapping_add(b),
            BinaryOp::Sub => a.wrapping_sub(b),
            BinaryOp::Mul => a.wrapping_mul(b),
            BinaryOp::UDiv | BinaryOp::URem | BinaryOp::SDiv | BinaryOp::SRem if b == 0 => u64::MAX,
            BinaryOp::UDiv => a / b,
            BinaryOp::URem => a % b,
            BinaryOp::SDiv => signed_a.wrapping_div(signed_b) as u64,
            BinaryOp::SRem => signed_a.wrapping_rem(signed_b) as u64,
            BinaryOp::Shl => a << shift,
            BinaryOp::LShr => a >> shift,
            BinaryOp::AShr => (signed_a >> shift) as u64,
            BinaryOp::And => a & b,
            BinaryOp::Or => a | b,
            BinaryOp::Xor => a ^ b,
            _ => return None,
        };
        Some(self.int(ty, result))
    }

    /// Working in `f64` and rounding again is exact for these operators on narrower floats.
    pub(crate) fn fold_float_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
        let (a, b) = (self.as_float(left)?, self.as_float(right)?);
        let result = match op {
            BinaryOp::FAdd => a + b,
            BinaryOp::FSub => a - b,
            BinaryOp::FMul => a * b,
            BinaryOp::FDiv => a / b,
            _ => libm::fmod(a, b),
        };
        Some(self.float_result(self.type_of(left), result))
    }

    /// Hosts disagree on the sign of a NaN that they make.
    fn float_result(&mut self, ty: TypeId, value: f64) -> Value {
        self.float(ty, if value.is_nan() { f64::NAN } else { value })
    }

    pub(crate) fn fold_icmp(&self, predicate: IntPredicate, left: Value, right: Value) -> Option<Value> {
        use IntPredicate::*;
        let order = match predicate {
            Sgt | Sge | Slt | Sle => self.as_signed(left)?.cmp(&self.as_signed(right)?),
            _ => self.as_int(left)?.cmp(&self.as_int(right)?),
        };
        Some(Value::bool(match predicate {
            Eq => order.is_eq(),
            Ne => order.is_ne(),
            Ugt | Sgt => order.is_gt(),
            Uge | Sge => order.is_ge(),
            Ult | Slt => order.is_lt(),
            Ule | Sle => order.is_le(),
        }))
    }

    pub(crate) fn fold_fcmp(&self, predicate: FloatPredicate, left: Value, right: Value) -> Option<Value> {
        let outcome = match self.as_float(left)?.partial_cmp(&self.as_float(right)?) {
            Some(std::cmp::Ordering::Equal) => FloatPredicate::Oeq,
            Some(std::cmp::Ordering::Greater) => FloatPredicate::Ogt,
            Some(std::cmp::Ordering::Less) => FloatPredicate::Olt,
            None => FloatPredicate::Uno,
        };
        Some(Value::bool(predicate as u8 & outcome as u8 != 0))
    }

    pub(crate) fn fold_cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Option<Value> {
        let spare_bits = 64 - self.bits(ty);
        Some(match op {
            CastOp::Trunc | CastOp::ZExt => self.int(ty, self.as_int(value)?),
            CastOp::SExt => self.int(ty, self.as_signed(value)? as u64),
            CastOp::FpToUi => self.int(ty, (self.as_float(value)? as u64).min(u64::MAX >> spare_bits)),
            CastOp::FpToSi => {
                let clamped = (self.as_float(value)? as i64).clamp(i64::MIN >> spare_bits, i64::MAX >> spare_bits);
                self.int(ty, clamped as u64)
            }
            CastOp::UiToFp => self.int_to_float(self.as_int(value)?.into(), ty),
            CastOp::SiToFp => self.int_to_float(self.as_signed(value)?.into(), ty),
            CastOp::FpTrunc | CastOp::FpExt => self.float(ty, self.as_float(value)?),
            CastOp::BitCast => self.from_bits(ty, self.as_int(value).or(self.module.constants.as_float_bits(value))?),
            CastOp::PtrToInt | CastOp::IntToPtr | CastOp::AddrSpaceCast => return None,
        })
    }

    /// Rounds once: a 64-bit integer would round twice on its way through `f64`.
    fn int_to_float(&mut self, value: i128, ty: TypeId) -> Value {
        self.float(ty, if ty == TypeId::FLOAT { (value as f32).into() } else { value as f64 })
    }

    /// `arguments` are all constant, and there is at least one.
    pub(crate) fn fold_op(&mut self, op: DxilOp, ty: TypeId, arguments: &[Value]) -> Option<Value> {
        if self.type_of(arguments[0]).is_float() {
            self.fold_float_op(op, ty, arguments)
        } else {
            self.fold_int_op(op, ty, arguments)
        }
    }

    fn fold_float_op(&mut self, op: DxilOp, ty: TypeId, arguments: &[Value]) -> Option<Value> {
        let x = self.as_float(arguments[0])?;
        let argument = |index: usize| self.as_float(arguments[index]);
        let result = match op {
            DxilOp::IsNaN => return Some(Value::bool(x.is_nan())),
            DxilOp::IsInf => return Some(Value::bool(x.is_infinite())),
            DxilOp::IsFinite => return Some(Value::bool(x.is_finite())),
            DxilOp::LegacyF32ToF16 => {
                // Hardware rounds toward zero here, and not all of it agrees; only an exact result is safe.
                let narrow = f16::from_f64(x);
                return (narrow.to_f64() == x).then(|| self.i32(narrow.to_bits().into()));
            }
            DxilOp::FMax => libm::fmax(x, argument(1)?),
            DxilOp::FMin => libm::fmin(x, argument(1)?),
            DxilOp::Fma => libm::fma(x, argument(1)?, argument(2)?),
            DxilOp::FMad => x * argument(1)? + argument(2)?,
            DxilOp::Dot2 | DxilOp::Dot3 | DxilOp::Dot4 => {
                let length = arguments.len() / 2;
                (0..length).map(|index| Some(argument(index)? * argument(index + length)?)).sum::<Option<f64>>()?
            }
            _ => unary_function(op)?(x),
        };
        Some(self.float_result(ty, result))
    }

    fn fold_int_op(&mut self, op: DxilOp, ty: TypeId, arguments: &[Value]) -> Option<Value> {
        let unsigned = |index: usize| self.as_int(arguments[index]);
        let signed = |index: usize| self.as_signed(arguments[index]);
        let x = unsigned(0)?;
        let spare_bits = 64 - self.bits(self.type_of(arguments[0]));
        let first_from_top = |bits: u64| match bits << spare_bits {
            0 => u64::MAX,
            top => top.leading_zeros().into(),
        };
        let result = match op {
            DxilOp::Bfrev => x.reverse_bits() >> spare_bits,
            DxilOp::Countbits => x.count_ones().into(),
            DxilOp::FirstbitLo if x == 0 => u64::MAX,
            DxilOp::FirstbitLo => x.trailing_zeros().into(),
            DxilOp::FirstbitHi => first_from_top(x),
            DxilOp::FirstbitSHi => first_from_top(if signed(0)? < 0 { !x } else { x }),
            DxilOp::IMax => signed(0)?.max(signed(1)?) as u64,
            DxilOp::IMin => signed(0)?.min(signed(1)?) as u64,
            DxilOp::UMax => x.max(unsigned(1)?),
            DxilOp::UMin => x.min(unsigned(1)?),
            DxilOp::IMad | DxilOp::UMad => x.wrapping_mul(unsigned(1)?).wrapping_add(unsigned(2)?),
            DxilOp::LegacyF16ToF32 => return Some(self.float(ty, f16::from_bits(x as u16).to_f64())),
            _ => return None,
        };
        Some(self.int(ty, result))
    }
}

fn unary_function(op: DxilOp) -> Option<fn(f64) -> f64> {
    Some(match op {
        DxilOp::FAbs => libm::fabs,
        DxilOp::Saturate => |x| if x > 0.0 { x.min(1.0) } else { 0.0 },
        DxilOp::Cos => libm::cos,
        DxilOp::Sin => libm::sin,
        DxilOp::Tan => libm::tan,
        DxilOp::Acos => libm::acos,
        DxilOp::Asin => libm::asin,
        DxilOp::Atan => libm::atan,
        DxilOp::Hcos => libm::cosh,
        DxilOp::Hsin => libm::sinh,
        DxilOp::Htan => libm::tanh,
        DxilOp::Exp => libm::exp2,
        DxilOp::Log => libm::log2,
        DxilOp::Frc => |x| x - libm::floor(x),
        DxilOp::Sqrt => libm::sqrt,
        DxilOp::Rsqrt => |x| 1.0 / libm::sqrt(x),
        DxilOp::RoundNe => libm::rint,
        DxilOp::RoundNi => libm::floor,
        DxilOp::RoundPi => libm::ceil,
        DxilOp::RoundZ => libm::trunc,
        _ => return None,
    })
}
