//! Interned constants: two values are equal exactly when the constants are.
//!
//! Every constant has one form. A scalar zero is `Int(0)` or `Float(0)`, never `Null`; an aggregate of zeros is `Null`
//! and one of undefined members is `Undef`.

use super::pool::{List, RowHash, RowIndex};
use crate::{CastOp, ConstantId, Flags, Op, TypeId, Types, Value};

/// A view of one constant.
pub type Constant<'a> = Form<&'a [Value]>;
type Row = Form<List>;

/// A constant, with some kind of list for its members or operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form<Values> {
    Undef,
    /// A null pointer or `zeroinitializer`.
    Null,
    /// Zero-extended from the width of its type.
    Int(u64),
    /// The bits of the type's own format: 16 of them for `half`.
    Float(u64),
    /// The members of a struct, array or vector.
    Aggregate(Values),
    /// A constant expression, with operands as for an instruction.
    Expression {
        op: Op,
        flags: Flags,
        operands: Values,
    },
}

impl<Values> Form<Values> {
    #[inline]
    fn map<Other>(self, convert: impl FnOnce(Values) -> Other) -> Form<Other> {
        match self {
            Form::Undef => Form::Undef,
            Form::Null => Form::Null,
            Form::Int(value) => Form::Int(value),
            Form::Float(bits) => Form::Float(bits),
            Form::Aggregate(members) => Form::Aggregate(convert(members)),
            Form::Expression { op, flags, operands } => Form::Expression { op, flags, operands: convert(operands) },
        }
    }
}

#[derive(Clone, Debug)]
pub struct Constants {
    rows: Vec<Row>,
    types: Vec<TypeId>,
    lists: Vec<Value>,
    index: RowIndex,
}

/// How many `i32` constants, from zero up, have fixed ids: enough for most opcodes, indices and metadata tags.
const SMALL_I32_COUNT: u32 = 128;

/// After the two truth values comes an undefined value of each scalar type.
const FIRST_UNDEF: u32 = SMALL_I32_COUNT + 2;
const FIXED_UNDEF_COUNT: u32 = TypeId::DOUBLE.0 + 1;

impl Value {
    pub const FALSE: Value = ConstantId(SMALL_I32_COUNT).value();
    pub const TRUE: Value = ConstantId(SMALL_I32_COUNT + 1).value();
    pub const I32_ZERO: Value = ConstantId(0).value();
    pub const I32_ONE: Value = ConstantId(1).value();

    #[inline]
    pub const fn bool(value: bool) -> Value {
        if value { Value::TRUE } else { Value::FALSE }
    }
}

impl Default for Constants {
    fn default() -> Self {
        const TYPICAL_COUNT: usize = 112;
        let capacity = SMALL_I32_COUNT as usize + TYPICAL_COUNT;
        let (mut rows, mut types) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        rows.extend((0..u64::from(SMALL_I32_COUNT)).map(Row::Int));
        types.resize(rows.len(), TypeId::I32);
        rows.extend([Row::Int(0), Row::Int(1)]);
        types.resize(rows.len(), TypeId::I1);
        types.extend((0..FIXED_UNDEF_COUNT).map(TypeId));
        rows.resize(types.len(), Row::Undef);
        Constants { rows, types, lists: Vec::new(), index: RowIndex::with_capacity(TYPICAL_COUNT) }
    }
}

impl Constants {
    /// How many every module starts with.
    pub(crate) const FIXED_COUNT: u32 = FIRST_UNDEF + FIXED_UNDEF_COUNT;

    /// An integer, cut to the width of `ty` if that is one of the fixed types.
    #[inline]
    pub fn int(&mut self, ty: TypeId, value: u64) -> Value {
        let value = match ty {
            TypeId::I32 => return self.i32(value as u32),
            TypeId::I1 => return Value::bool(value & 1 != 0),
            TypeId::I8 => u64::from(value as u8),
            TypeId::I16 => u64::from(value as u16),
            _ => value,
        };
        self.intern(ty, Constant::Int(value))
    }

    #[inline]
    pub fn i32(&mut self, value: u32) -> Value {
        if value < SMALL_I32_COUNT {
            return ConstantId(value).value();
        }
        self.intern(TypeId::I32, Constant::Int(value.into()))
    }

    pub fn i8(&mut self, value: u8) -> Value {
        self.int(TypeId::I8, value.into())
    }

    pub fn i64(&mut self, value: u64) -> Value {
        self.int(TypeId::I64, value)
    }

    /// A floating-point number, from the bits of the format of `ty`.
    pub fn float_bits(&mut self, ty: TypeId, bits: u64) -> Value {
        self.intern(ty, Constant::Float(bits))
    }

    pub fn f32(&mut self, value: f32) -> Value {
        self.float_bits(TypeId::FLOAT, value.to_bits().into())
    }

    pub fn undef(&mut self, ty: TypeId) -> Value {
        if ty.0 < FIXED_UNDEF_COUNT {
            return ConstantId(FIRST_UNDEF + ty.0).value();
        }
        self.intern(ty, Constant::Undef)
    }

    /// The zero of any type.
    pub fn zero(&mut self, types: &Types, ty: TypeId) -> Value {
        if ty.is_float() {
            self.float_bits(ty, 0)
        } else if types.int_bits(ty).is_some() {
            self.int(ty, 0)
        } else {
            self.intern(ty, Constant::Null)
        }
    }

    /// A struct, array or vector of type `ty`.
    pub fn aggregate(&mut self, ty: TypeId, members: &[Value]) -> Value {
        if members.iter().all(|&member| self.is_zero(member)) {
            self.intern(ty, Constant::Null)
        } else if members.iter().all(|&member| self.is_undef(member)) {
            self.undef(ty)
        } else {
            self.intern(ty, Constant::Aggregate(members))
        }
    }

    /// A constant expression of type `ty`. Nothing is folded.
    pub fn expression(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Value {
        self.intern(ty, Constant::Expression { op, flags, operands })
    }

    pub fn cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Value {
        self.expression(Op::Cast(op), Flags::NONE, ty, &[value])
    }

    /// Any constant without a fixed id.
    #[inline]
    fn intern(&mut self, ty: TypeId, constant: Constant<'_>) -> Value {
        let hash = RowHash::of((ty, constant));
        let matches = |row| self.types[row as usize] == ty && self.get(ConstantId(row)) == constant;
        self.index.find(hash, matches).map_or_else(|| self.add(hash, ty, constant), |row| ConstantId(row).value())
    }

    fn add(&mut self, hash: RowHash, ty: TypeId, constant: Constant<'_>) -> Value {
        let row = constant.map(|values| List::append(&mut self.lists, values));
        let id = ConstantId(self.rows.len() as u32);
        self.index.insert(hash, id.0);
        self.types.push(ty);
        self.rows.push(row);
        id.value()
    }
}

/// Questions about a constant. Those that take a [`Value`] accept any.
impl Constants {
    /// One more than the highest id.
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn get(&self, id: ConstantId) -> Constant<'_> {
        self.rows[id.index()].map(|list| &self.lists[list.range()])
    }

    #[inline]
    pub fn type_of(&self, id: ConstantId) -> TypeId {
        self.types[id.index()]
    }

    #[inline]
    pub fn lookup(&self, value: Value) -> Option<Constant<'_>> {
        value.as_constant().map(|id| self.get(id))
    }

    /// The members of an aggregate or the operands of an expression.
    #[inline]
    pub fn operands(&self, id: ConstantId) -> &[Value] {
        match self.rows[id.index()] {
            Row::Aggregate(list) | Row::Expression { operands: list, .. } => &self.lists[list.range()],
            _ => &[],
        }
    }

    /// An integer, zero-extended.
    #[inline]
    pub fn as_int(&self, value: Value) -> Option<u64> {
        match self.rows[value.as_constant()?.index()] {
            Row::Int(value) => Some(value),
            _ => None,
        }
    }

    /// An integer, sign-extended.
    pub fn as_signed(&self, types: &Types, value: Value) -> Option<i64> {
        let unused_bits = u64::BITS.saturating_sub(types.int_bits(self.type_of(value.as_constant()?))?);
        Some(((self.as_int(value)? << unused_bits) as i64) >> unused_bits)
    }

    #[inline]
    pub fn as_float_bits(&self, value: Value) -> Option<u64> {
        match self.rows[value.as_constant()?.index()] {
            Row::Float(bits) => Some(bits),
            _ => None,
        }
    }

    #[inline]
    pub fn is_undef(&self, value: Value) -> bool {
        value.as_constant().is_some_and(|id| matches!(self.rows[id.index()], Row::Undef))
    }

    /// Whether every bit is zero, which rules out `-0.0`.
    #[inline]
    pub fn is_zero(&self, value: Value) -> bool {
        value.as_constant().is_some_and(|id| matches!(self.rows[id.index()], Row::Null | Row::Int(0) | Row::Float(0)))
    }

    /// Member `index` of a struct, array or vector in any of its forms.
    pub fn member(&mut self, types: &Types, aggregate: Value, index: u64) -> Option<Value> {
        let id = aggregate.as_constant()?;
        let ty = self.type_of(id);
        let member_ty = types.member(ty, index).filter(|_| Some(index) < types.member_count(ty))?;
        match self.get(id) {
            Constant::Undef => Some(self.undef(member_ty)),
            Constant::Null => Some(self.zero(types, member_ty)),
            Constant::Aggregate(members) => members.get(index as usize).copied(),
            _ => None,
        }
    }
}
