//! One method for each kind of instruction.

use hlslc_llvm::{BinaryOp, CastOp, Flags, FloatPredicate, IntPredicate, Op, TypeId, Value};
use hlslc_number::{ScalarClass, UnaryOp};
use smallvec::SmallVec;

use super::{Builder, Candidate, FloatMode};

/// Declares methods that apply one binary operator.
macro_rules! binary_methods {
    ($($name:ident => $op:ident,)*) => {$(
        pub fn $name(&mut self, left: Value, right: Value) -> Value {
            self.binary(BinaryOp::$op, left, right)
        }
    )*};
}

impl Builder {
    binary_methods! {
        add => Add, sub => Sub, mul => Mul, and => And, or => Or, xor => Xor,
        fadd => FAdd, fsub => FSub, fmul => FMul, fdiv => FDiv,
    }

    fn float_flags(&self) -> Flags {
        if self.float_mode == FloatMode::Precise { Flags::PRECISE } else { Flags::FAST }
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let operands = if op.is_commutative() && right < left { [right, left] } else { [left, right] };
        self.emit(Op::Binary(op), self.float_flags().when(op.is_float()), self.type_of(left), &operands)
    }

    /// Flips every bit, so also negates an `i1`.
    pub fn not(&mut self, value: Value) -> Value {
        let ones = self.int(self.type_of(value), u64::MAX);
        self.xor(value, ones)
    }

    /// The negative of an integer or a float.
    pub fn negate(&mut self, value: Value) -> Value {
        let ty = self.type_of(value);
        if let Some(number) = self.as_number(value, ScalarClass::Float).filter(|_| ty.is_float()) {
            // A subtraction would lose the sign and payload of a NaN.
            self.from_bits(ty, number.unary(UnaryOp::Negate).bits)
        } else if self.element_type(ty).is_float() {
            let zero = self.float(ty, -0.0);
            self.fsub(zero, value)
        } else {
            let zero = self.zero(ty);
            self.sub(zero, value)
        }
    }

    /// `value * scale + offset`, in `i32`.
    pub fn scale_and_add(&mut self, value: Value, scale: u32, offset: Value) -> Value {
        let scale = self.i32(scale);
        let scaled = self.mul(value, scale);
        self.add(scaled, offset)
    }

    pub fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        let ty = self.shaped_like(self.type_of(left), TypeId::I1);
        self.emit(Op::ICmp(predicate), Flags::NONE, ty, &[left, right])
    }

    /// Whether the integer `value` is `number`.
    pub fn equals(&mut self, value: Value, number: u64) -> Value {
        let number = self.int(self.type_of(value), number);
        self.icmp(IntPredicate::Eq, value, number)
    }

    pub fn fcmp(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        let ty = self.shaped_like(self.type_of(left), TypeId::I1);
        self.emit(Op::FCmp(predicate), self.float_flags(), ty, &[left, right])
    }

    /// Whether an integer or a float is other than zero. NaN is.
    pub fn is_nonzero(&mut self, value: Value) -> Value {
        let ty = self.type_of(value);
        let zero = self.zero(ty);
        if self.element_type(ty).is_float() {
            self.fcmp(FloatPredicate::Une, value, zero)
        } else {
            self.icmp(IntPredicate::Ne, value, zero)
        }
    }

    pub fn select(&mut self, condition: Value, accept: Value, reject: Value) -> Value {
        self.emit(Op::Select, Flags::NONE, self.type_of(accept), &[condition, accept, reject])
    }

    /// `incoming` alternates values and blocks, and is complete.
    pub fn phi(&mut self, incoming: &[Value]) -> Value {
        let ty = self.type_of(incoming[0]);
        self.number(Candidate { op: Op::Phi, flags: Flags::NONE, ty, operands: incoming }, None)
    }

    /// Gives `value` itself if it already has type `ty`.
    pub fn cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Value {
        let from = self.type_of(value);
        let ty = self.shaped_like(from, ty);
        if from == ty { value } else { self.emit(Op::Cast(op), Flags::NONE, ty, &[value]) }
    }

    /// Extends or truncates an integer.
    pub fn resize_int(&mut self, value: Value, ty: TypeId, signed: bool) -> Value {
        let extension = if signed { CastOp::SExt } else { CastOp::ZExt };
        let narrows = self.bits(ty) < self.bits(self.type_of(value));
        self.cast(if narrows { CastOp::Trunc } else { extension }, value, ty)
    }

    pub fn resize_float(&mut self, value: Value, ty: TypeId) -> Value {
        let narrows = self.bits(ty) < self.bits(self.type_of(value));
        self.cast(if narrows { CastOp::FpTrunc } else { CastOp::FpExt }, value, ty)
    }

    /// A member of a struct that an operation returned.
    pub fn extract(&mut self, aggregate: Value, index: u32) -> Value {
        let ty = self.module.types.fields(self.type_of(aggregate))[index as usize];
        self.emit(Op::ExtractValue(index), Flags::NONE, ty, &[aggregate])
    }

    /// Memory for one `ty`, for the whole function.
    pub fn alloca(&mut self, ty: TypeId, align: u32) -> Value {
        let pointer = self.module.types.pointer(ty, 0);
        let inst = self.body.create(Op::Alloca { align }, Flags::NONE, pointer, &[Value::I32_ONE], self.position);
        let entry = self.body.order[0];
        self.body[entry].insert(0, inst);
        inst.value()
    }

    /// The address of a part of what `base` points to.
    pub fn member_pointer(&mut self, base: Value, path: &[Value]) -> Value {
        self.offset_pointer(base, path, Flags::NONE)
    }

    /// As [`Self::member_pointer`], with `flags`.
    #[inline]
    pub fn offset_pointer(&mut self, base: Value, path: &[Value], flags: Flags) -> Value {
        // One instruction goes all the way, as in DXC: translators fail on an address that starts inside a vector.
        let mut operands = match self.definition(base) {
            Some((Op::GetElementPtr, outer)) => SmallVec::<[Value; 6]>::from_slice(outer),
            _ => SmallVec::from_slice(&[base, Value::I32_ZERO]),
        };
        operands.extend_from_slice(path);
        let ty = self.module.gep_type(self.type_of(operands[0]), &operands[1..]).expect("the path fits the type");
        self.emit(Op::GetElementPtr, flags, ty, &operands)
    }

    /// Loads a scalar or a vector.
    pub fn load(&mut self, pointer: Value) -> Value {
        let ty = self.module.types.pointee(self.type_of(pointer)).expect("a load takes a pointer");
        self.emit(Op::Load { align: self.bits(ty) / 8 }, Flags::NONE, ty, &[pointer])
    }

    /// Stores a scalar or a vector.
    pub fn store(&mut self, pointer: Value, value: Value) {
        let align = self.bits(self.type_of(value)) / 8;
        self.emit(Op::Store { align }, Flags::NONE, TypeId::VOID, &[pointer, value]);
    }
}
