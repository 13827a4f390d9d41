//! The IR's own operators, conversions and comparisons.

use hlslc_llvm::{BinaryOp, CastOp, Flags, FloatPredicate, InstId, IntPredicate, TypeId, Value};
use hlslc_spirv_module::{Id, Operand, Type, Version};
use spirv::{Decoration, Op};

use super::{Function, Typed};

fn operator(op: BinaryOp) -> Op {
    match op {
        BinaryOp::Add => Op::IAdd,
        BinaryOp::Sub => Op::ISub,
        BinaryOp::Mul => Op::IMul,
        BinaryOp::UDiv => Op::UDiv,
        BinaryOp::SDiv | BinaryOp::SRem => Op::SDiv,
        BinaryOp::URem => Op::UMod,
        BinaryOp::Shl => Op::ShiftLeftLogical,
        BinaryOp::LShr => Op::ShiftRightLogical,
        BinaryOp::AShr => Op::ShiftRightArithmetic,
        BinaryOp::And => Op::BitwiseAnd,
        BinaryOp::Or => Op::BitwiseOr,
        BinaryOp::Xor => Op::BitwiseXor,
        BinaryOp::FAdd => Op::FAdd,
        BinaryOp::FSub => Op::FSub,
        BinaryOp::FMul => Op::FMul,
        BinaryOp::FDiv => Op::FDiv,
        BinaryOp::FRem => Op::FRem,
    }
}

fn int_comparison(predicate: IntPredicate) -> Op {
    match predicate {
        IntPredicate::Eq => Op::IEqual,
        IntPredicate::Ne => Op::INotEqual,
        IntPredicate::Ugt => Op::UGreaterThan,
        IntPredicate::Uge => Op::UGreaterThanEqual,
        IntPredicate::Ult => Op::ULessThan,
        IntPredicate::Ule => Op::ULessThanEqual,
        IntPredicate::Sgt => Op::SGreaterThan,
        IntPredicate::Sge => Op::SGreaterThanEqual,
        IntPredicate::Slt => Op::SLessThan,
        IntPredicate::Sle => Op::SLessThanEqual,
    }
}

fn float_comparison(predicate: FloatPredicate) -> Option<Op> {
    Some(match predicate {
        FloatPredicate::Oeq => Op::FOrdEqual,
        FloatPredicate::Ogt => Op::FOrdGreaterThan,
        FloatPredicate::Oge => Op::FOrdGreaterThanEqual,
        FloatPredicate::Olt => Op::FOrdLessThan,
        FloatPredicate::Ole => Op::FOrdLessThanEqual,
        FloatPredicate::One => Op::FOrdNotEqual,
        FloatPredicate::Ueq => Op::FUnordEqual,
        FloatPredicate::Ugt => Op::FUnordGreaterThan,
        FloatPredicate::Uge => Op::FUnordGreaterThanEqual,
        FloatPredicate::Ult => Op::FUnordLessThan,
        FloatPredicate::Ule => Op::FUnordLessThanEqual,
        FloatPredicate::Une => Op::FUnordNotEqual,
        FloatPredicate::False | FloatPredicate::True | FloatPredicate::Ord | FloatPredicate::Uno => return None,
    })
}

/// The bits of 1.0 in a float of this width.
fn float_one(bits: u32) -> u64 {
    match bits {
        16 => 0x3c00,
        32 => 1f32.to_bits().into(),
        _ => 1f64.to_bits(),
    }
}

impl Function<'_> {
    fn is_boolean(&self, value: Value) -> bool {
        self.ir.element_type(self.ir.type_of(value)) == TypeId::I1
    }

    fn apply<const N: usize>(&mut self, op: Op, ty: Id, values: [Value; N]) -> Typed {
        let operands = values.map(|value| Operand::from(self.value(value)));
        self.compute(op, ty, &operands)
    }

    pub(super) fn binary(&mut self, inst: InstId, op: BinaryOp, left: Value, right: Value) -> Typed {
        let ir = self.ir;
        let ty = self.unsigned(ir.body[inst].ty);
        let is_negative_zero = |value| ir.as_float(value).is_some_and(|it| it == 0.0 && it.is_sign_negative());
        let result = match op {
            BinaryOp::Xor if right == Value::TRUE => self.apply(Op::LogicalNot, ty, [left]),
            _ if self.is_boolean(left) => match op {
                BinaryOp::And | BinaryOp::Mul => self.apply(Op::LogicalAnd, ty, [left, right]),
                BinaryOp::Or => self.apply(Op::LogicalOr, ty, [left, right]),
                BinaryOp::Xor | BinaryOp::Add | BinaryOp::Sub => self.apply(Op::LogicalNotEqual, ty, [left, right]),
                BinaryOp::URem | BinaryOp::SRem => self.splat(ty, 0),
                // The only divisor is 1, and the only shift is by 0.
                _ => self.value(left),
            },
            BinaryOp::Xor if ir.as_signed(right) == Some(-1) => self.apply(Op::Not, ty, [left]),
            BinaryOp::Sub if ir.as_int(left) == Some(0) => self.apply(Op::SNegate, ty, [right]),
            BinaryOp::FSub if is_negative_zero(left) => self.apply(Op::FNegate, ty, [right]),
            // Vulkan leaves `OpSRem` undefined for negative operands.
            BinaryOp::SRem => {
                let (quotient, [left, right]) =
                    (self.apply(operator(op), ty, [left, right]), [left, right].map(|it| self.value(it)));
                let product = self.compute(Op::IMul, ty, &[quotient.into(), right.into()]);
                self.compute(Op::ISub, ty, &[left.into(), product.into()])
            }
            BinaryOp::UDiv | BinaryOp::URem => {
                let operands = [left, right].map(|value| Operand::from(self.value_as(value, ty)));
                self.compute(operator(op), ty, &operands)
            }
            _ => self.apply(operator(op), ty, [left, right]),
        };
        if op.is_float() {
            self.keep_precise(inst, result);
        }
        result
    }

    pub(super) fn keep_precise(&mut self, inst: InstId, result: Typed) {
        if self.ir.body[inst].flags.contains(Flags::PRECISE) {
            self.spirv.decorate(result.id, Decoration::NoContraction, &[]);
        }
    }

    pub(super) fn cast(&mut self, inst: InstId, op: CastOp, value: Value) -> Typed {
        let (to, bits) = (self.ir.body[inst].ty, self.ir.bits(self.ir.body[inst].ty));
        let ty = self.unsigned(to);
        if self.is_boolean(value) {
            let one = match op {
                CastOp::SExt => u64::MAX,
                CastOp::UiToFp => float_one(bits),
                CastOp::SiToFp => float_one(bits) | 1 << (bits - 1),
                _ => 1,
            };
            return self.number_of(value, ty, one);
        }
        let op = match op {
            CastOp::Trunc if bits == 1 => {
                let value = self.value(value);
                let (one, zero) = (self.splat(value.ty, 1), self.splat(value.ty, 0));
                let lowest = self.compute(Op::BitwiseAnd, value.ty, &[value.into(), one.into()]);
                return self.compute(Op::INotEqual, ty, &[lowest.into(), zero.into()]);
            }
            CastOp::Trunc | CastOp::ZExt => Op::UConvert,
            CastOp::SExt => Op::SConvert,
            CastOp::FpToUi => Op::ConvertFToU,
            CastOp::FpToSi => Op::ConvertFToS,
            CastOp::UiToFp => Op::ConvertUToF,
            CastOp::SiToFp => Op::ConvertSToF,
            CastOp::FpTrunc | CastOp::FpExt => Op::FConvert,
            CastOp::BitCast => Op::Bitcast,
            _ => return self.fail("an address as a number cannot be expressed in SPIR-V"),
        };
        self.apply(op, ty, [value])
    }

    /// The number with `bits` where `condition` holds, and elsewhere zero.
    fn number_of(&mut self, condition: Value, ty: Id, bits: u64) -> Typed {
        let operands = [self.value(condition), self.splat(ty, bits), self.splat(ty, 0)].map(Operand::from);
        self.compute(Op::Select, ty, &operands)
    }

    /// `value`, or if it is a boolean, 0 or 1.
    pub(super) fn integer(&mut self, value: Value) -> Typed {
        self.widened(value, 1)
    }

    fn widened(&mut self, value: Value, truth: u64) -> Typed {
        if !self.is_boolean(value) {
            return self.value(value);
        }
        let element = self.unsigned(TypeId::I32);
        let ty = self.spirv.vector(element, self.ir.vector_len(self.ir.type_of(value)).unwrap_or(1));
        self.number_of(value, ty, truth)
    }

    pub(super) fn compare_ints(&mut self, inst: InstId, predicate: IntPredicate, left: Value, right: Value) -> Typed {
        let ty = self.unsigned(self.ir.body[inst].ty);
        match predicate {
            IntPredicate::Eq if self.is_boolean(left) => self.apply(Op::LogicalEqual, ty, [left, right]),
            IntPredicate::Ne if self.is_boolean(left) => self.apply(Op::LogicalNotEqual, ty, [left, right]),
            _ => {
                let operands = [left, right].map(|value| Operand::from(self.widened(value, u64::MAX)));
                self.compute(int_comparison(predicate), ty, &operands)
            }
        }
    }

    pub(super) fn compare_floats(
        &mut self,
        inst: InstId,
        predicate: FloatPredicate,
        left: Value,
        right: Value,
    ) -> Typed {
        let ty = self.unsigned(self.ir.body[inst].ty);
        match (float_comparison(predicate), predicate) {
            (Some(op), _) => self.apply(op, ty, [left, right]),
            (None, FloatPredicate::False) => self.splat(ty, 0),
            (None, FloatPredicate::True) => self.splat(ty, 1),
            (None, _) => {
                let nans = [left, right].map(|value| Operand::from(self.apply(Op::IsNan, ty, [value])));
                let either = self.compute(Op::LogicalOr, ty, &nans);
                if predicate == FloatPredicate::Uno {
                    either
                } else {
                    self.compute(Op::LogicalNot, ty, &[either.into()])
                }
            }
        }
    }

    pub(super) fn select(&mut self, condition: Value, accept: Value, reject: Value) -> Typed {
        let model = self.value(if accept.is_constant() { reject } else { accept });
        self.check_choice(model);
        let (mut condition, ty) = (self.value(condition), model.ty);
        if self.spirv.environment.version < Version::V1_4 {
            match self.spirv.get(ty) {
                Type::Vector { len, .. } if self.spirv.get(condition.ty) == Type::Bool => {
                    let mask = self.spirv.vector(condition.ty, len);
                    condition = self.compute(Op::CompositeConstruct, mask, &vec![condition.into(); len as usize]);
                }
                Type::Bool | Type::Int { .. } | Type::Float { .. } | Type::Vector { .. } | Type::Pointer { .. } => {}
                _ => return self.fail("a choice between values of this type needs SPIR-V 1.4"),
            }
        }
        let operands = [condition, self.value_as(accept, ty), self.value_as(reject, ty)].map(Operand::from);
        self.compute(Op::Select, ty, &operands)
    }
}
