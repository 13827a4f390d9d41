//! [`Math`] as SPIR-V. It stays as it is until the optimiser has folded what it can.

use hlslc_llvm::{BinaryOp, CastOp, Flags, FloatPredicate, InstId, IntPredicate, TypeId, Value};
use hlslc_opt::Role;
use hlslc_spec::Math;
use hlslc_walk::Leaves;
use spirv::{GlslStd450Op as Glsl, Op};

use crate::template::{Code, Instruction};

const WORD: TypeId = TypeId::I32;

/// The extended instruction that has the operands and the type of result of `math`.
fn extended(math: Math) -> Option<Glsl> {
    macro_rules! rows {
        ($($same:ident)*; $($math:ident $glsl:ident,)*) => {
            match math { $(Math::$same => Some(Glsl::$same),)* $(Math::$math => Some(Glsl::$glsl),)* _ => None }
        };
    }
    rows! {
        Cos Sin Tan Acos Asin Atan Cosh Sinh Tanh Exp2 Log2 Sqrt Floor Ceil Trunc UMax UMin Fma;
        Abs FAbs, Frac Fract, Rsqrt InverseSqrt, Round RoundEven, FMax NMax, FMin NMin, IMax SMax, IMin SMin, FMad Fma,
    }
}

/// What stands in for `inst`, if it is math.
pub fn expand_math(code: &mut Code<'_>, inst: InstId, assumes_finite: bool) -> Option<Value> {
    let (first_new, relaxed) = (code.ir.body.insts.len(), code.ir.body[inst].flags & Flags::RELAXED);
    let value = expansion(code, inst, assumes_finite)?;
    if let Some(result) = value.as_inst().filter(|result| result.index() >= first_new) {
        code.ir.body[result].flags |= relaxed;
    }
    Some(value)
}

fn expansion(code: &mut Code<'_>, inst: InstId, assumes_finite: bool) -> Option<Value> {
    let (Role::Math(math), arguments) = code.ir.role_of(inst.value())? else { return None };
    let arguments = Leaves::from_slice(arguments);
    let (x, ty) = (arguments[0], code.ir.body[inst].ty);
    Some(match math {
        Math::Saturate => {
            let (zero, one) = (code.ir.float(ty, 0.0), code.ir.float(ty, 1.0));
            code.glsl(if assumes_finite { Glsl::FClamp } else { Glsl::NClamp }, ty, &[x, zero, one])
        }
        Math::FMin if assumes_finite => code.glsl(Glsl::FMin, ty, &arguments),
        Math::FMax if assumes_finite => code.glsl(Glsl::FMax, ty, &arguments),
        Math::IsNan => code.core(Op::IsNan, ty, &[x]),
        Math::IsInfinite => code.core(Op::IsInf, ty, &[x]),
        Math::IsFinite | Math::IsNormal => code.is_ordinary(x, math == Math::IsNormal),
        Math::IMad | Math::UMad => {
            let product = code.ir.mul(x, arguments[1]);
            code.ir.add(product, arguments[2])
        }
        Math::Dot2 | Math::Dot3 | Math::Dot4 => {
            let (left, right) = arguments.split_at(arguments.len() / 2);
            let vectors = [code.vector(left), code.vector(right)];
            code.core(Op::Dot, ty, &vectors)
        }
        Math::ReverseBits => code.reverse_bits(x),
        Math::CountBits => {
            let counts: Leaves =
                code.words(x, false).iter().map(|&word| code.core(Op::BitCount, WORD, &[word])).collect();
            counts.into_iter().reduce(|sum, count| code.ir.add(sum, count))?
        }
        Math::LowestBit => code.lowest_bit(x),
        Math::HighestBit | Math::HighestSignedBit => {
            let (position, top) =
                (code.highest_bit(x, math == Math::HighestSignedBit), code.ir.bits(code.ir.type_of(x)) - 1);
            let (top, is_none) = (code.ir.i32(top), code.ir.equals(position, u32::MAX.into()));
            let from_top = code.ir.sub(top, position);
            code.ir.select(is_none, position, from_top)
        }
        Math::HalfToFloat => {
            let pair = code.ir.module.types.vector(ty, 2);
            let halves = code.glsl(Glsl::UnpackHalf2x16, pair, &[x]);
            code.ir.element(halves, 0)
        }
        Math::FloatToHalf => {
            let zero = code.ir.zero(TypeId::FLOAT);
            let pair = code.vector(&[x, zero]);
            code.glsl(Glsl::PackHalf2x16, ty, &[pair])
        }
        Math::MakeDouble => {
            let words = code.vector(&arguments);
            code.core(Op::Bitcast, ty, &[words])
        }
        _ => code.glsl(extended(math)?, ty, &arguments),
    })
}

/// Vulkan counts and finds bits only in 32-bit words.
impl Code<'_> {
    pub(super) fn glsl(&mut self, op: Glsl, ty: TypeId, operands: &[Value]) -> Value {
        Instruction::glsl(op).values(operands).inferred(ty).pure(self)
    }

    pub(super) fn core(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        Instruction::new(op).values(operands).inferred(ty).pure(self)
    }

    /// Whether `x` is finite, and if it `must_be_normal` also that.
    fn is_ordinary(&mut self, x: Value, must_be_normal: bool) -> Value {
        let (is_nan, is_infinite) = (self.core(Op::IsNan, TypeId::I1, &[x]), self.core(Op::IsInf, TypeId::I1, &[x]));
        let mut is_special = self.ir.or(is_nan, is_infinite);
        if must_be_normal {
            let ty = self.ir.type_of(x);
            let least = self.ir.from_bits(ty, 1 << if ty == TypeId::HALF { 10 } else { f32::MANTISSA_DIGITS - 1 });
            let magnitude = self.glsl(Glsl::FAbs, ty, &[x]);
            let is_tiny = self.ir.fcmp(FloatPredicate::Olt, magnitude, least);
            is_special = self.ir.or(is_special, is_tiny);
        }
        self.ir.not(is_special)
    }

    /// The words of an integer, the low one first.
    fn words(&mut self, x: Value, signed: bool) -> Leaves {
        let mut words = Leaves::from_slice(&[self.ir.resize_int(x, WORD, signed)]);
        if self.ir.type_of(x) == TypeId::I64 {
            let high = self.shift(BinaryOp::LShr, x, u32::BITS);
            words.push(self.ir.cast(CastOp::Trunc, high, WORD));
        }
        words
    }

    pub(super) fn shift(&mut self, op: BinaryOp, x: Value, distance: u32) -> Value {
        let distance = self.ir.int(self.ir.type_of(x), distance.into());
        self.ir.binary(op, x, distance)
    }

    fn reverse_bits(&mut self, x: Value) -> Value {
        let ty = self.ir.type_of(x);
        let reversed: Leaves =
            self.words(x, false).iter().map(|&word| self.core(Op::BitReverse, WORD, &[word])).collect();
        if let [high, low] = reversed[..] {
            let [high, low] = [high, low].map(|word| self.ir.cast(CastOp::ZExt, word, ty));
            let high = self.shift(BinaryOp::Shl, high, u32::BITS);
            return self.ir.or(high, low);
        }
        let lowered = self.shift(BinaryOp::LShr, reversed[0], u32::BITS - self.ir.bits(ty));
        self.ir.cast(CastOp::Trunc, lowered, ty)
    }

    /// The positions that `find` gives in each word of `x`, counted from the bottom of `x`, or -1.
    fn positions(&mut self, find: Glsl, x: Value, signed: bool) -> Leaves {
        let positions = self.words(x, signed).into_iter().zip([0, u32::BITS]).map(|(word, start)| {
            let (position, start) = (self.glsl(find, WORD, &[word]), self.ir.i32(start));
            self.ir.or(position, start)
        });
        positions.collect()
    }

    fn lowest_bit(&mut self, x: Value) -> Value {
        match self.positions(Glsl::FindILsb, x, false)[..] {
            [low, high] => self.glsl(Glsl::UMin, WORD, &[low, high]),
            ref only => only[0],
        }
    }

    /// Counted from the bottom.
    pub(super) fn highest_bit(&mut self, mut x: Value, signed: bool) -> Value {
        if self.ir.type_of(x) != TypeId::I64 {
            return self.positions(if signed { Glsl::FindSMsb } else { Glsl::FindUMsb }, x, signed)[0];
        }
        if signed {
            let sign = self.shift(BinaryOp::AShr, x, u64::BITS - 1);
            x = self.ir.xor(x, sign);
        }
        let positions = self.positions(Glsl::FindUMsb, x, false);
        let has_high = self.ir.icmp(IntPredicate::Sge, positions[1], Value::I32_ZERO);
        self.ir.select(has_high, positions[1], positions[0])
    }
}
