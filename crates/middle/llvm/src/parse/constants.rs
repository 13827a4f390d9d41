//! Parses constants, and the names of globals and functions.

use half::f16;

use super::cursor::Cursor;
use super::instruction::opcode;
use super::lexer::Kind;
use super::{Parser, Result};
use crate::verify::Typing;
use crate::{Body, Op, Type, TypeId, Value};

impl Parser<'_> {
    pub(super) fn typed_constant(&mut self) -> Result<Value> {
        let ty = self.data_type()?;
        self.constant(ty)
    }

    /// `ty` is a type of data.
    pub(super) fn constant(&mut self, ty: TypeId) -> Result<Value> {
        let start = self.cursor;
        let value = match self.symbol_or_expression()? {
            Some(value) => value,
            None => self.literal(ty)?,
        };
        self.require_type(&start, self.module.type_of_constant(value), ty).map(|()| value)
    }

    /// A constant that tells its own type, if one comes next.
    pub(super) fn symbol_or_expression(&mut self) -> Result<Option<Value>> {
        if self.cursor.token.kind == Kind::Global {
            return Ok(Some(*self.cursor.take_defined(&self.names.symbols)?));
        }
        let start = self.cursor;
        let Some((op, flags)) = opcode(&mut self.cursor)? else { return Ok(None) };
        self.cursor.expect("(")?;
        let (ty, operands) = self.expression_operands(&start, op)?;
        let typing = Typing { module: &self.module, body: &Body::default(), result: TypeId::VOID };
        match ty.filter(|&ty| typing.accepts(op, ty, &operands)) {
            Some(ty) => Ok(Some(self.module.constants.expression(op, flags, ty, &operands))),
            None => Err(start.error("the types do not suit the operation")),
        }
    }

    /// Also gives the type of the result, if the operands allow one.
    fn expression_operands(&mut self, start: &Cursor<'_>, op: Op) -> Result<(Option<TypeId>, Vec<Value>)> {
        match op {
            Op::Cast(_) => {
                let operand = self.typed_constant()?;
                self.cursor.expect("to")?;
                let ty = self.data_type()?;
                return self.cursor.expect(")").map(|()| (Some(ty), vec![operand]));
            }
            Op::GetElementPtr | Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Select => {}
            _ => return Err(start.blame("is not supported in a constant")),
        }
        let pointee = (op == Op::GetElementPtr).then(|| self.pointee_type()).transpose()?;
        let operands = self.list(")", Self::typed_constant)?;
        let module = &mut self.module;
        let ty = match (op, &operands[..]) {
            (Op::GetElementPtr, [pointer, indices @ ..]) => {
                let pointer_ty = module.type_of_constant(*pointer);
                module.gep_type(pointer_ty, indices).filter(|_| module.types.pointee(pointer_ty) == pointee)
            }
            (Op::ICmp(_) | Op::FCmp(_), [left, ..]) => {
                Some(module.types.with_scalar(module.type_of_constant(*left), TypeId::I1))
            }
            _ => operands.last().map(|&last| module.type_of_constant(last)),
        };
        Ok((ty, operands))
    }

    /// What `load` and `getelementptr` state before their pointer.
    pub(super) fn pointee_type(&mut self) -> Result<TypeId> {
        let ty = self.data_type()?;
        self.cursor.expect(",").map(|()| ty)
    }

    fn literal(&mut self, ty: TypeId) -> Result<Value> {
        let (types, constants, cursor) = (&self.module.types, &mut self.module.constants, &mut self.cursor);
        if cursor.eat("undef") {
            return Ok(constants.undef(ty));
        }
        if cursor.eat("zeroinitializer") || types.pointee(ty).is_some() && cursor.eat("null") {
            return Ok(constants.zero(types, ty));
        }
        let value = match types.get(ty) {
            Type::Int(bits) => cursor.eat_with(|word| integer(word, bits)).map(|number| constants.int(ty, number)),
            _ if ty.is_float() => cursor.eat_with(|word| float(word, ty)).map(|bits| constants.float_bits(ty, bits)),
            _ => self.aggregate(ty)?,
        };
        value.ok_or_else(|| self.cursor.unexpected(&format!("an exact value of the type '{}'", self.type_text(ty))))
    }

    fn aggregate(&mut self, ty: TypeId) -> Result<Option<Value>> {
        let start = self.cursor;
        let members = match self.module.types.get(ty) {
            Type::Array { .. } if self.cursor.eat("c") => {
                self.cursor.string()?.iter().map(|&byte| self.module.constants.i8(byte)).collect()
            }
            Type::Array { .. } if self.cursor.eat("[") => self.list("]", Self::typed_constant)?,
            Type::Vector { .. } if self.cursor.eat("<") => self.list(">", Self::typed_constant)?,
            Type::Struct { packed, .. } if self.cursor.is(if packed { "<" } else { "{" }) => {
                self.braced(Self::typed_constant)?.0
            }
            _ => return Ok(None),
        };
        let typing = Typing { module: &self.module, body: &Body::default(), result: TypeId::VOID };
        if !typing.accepts_members(ty, &members) {
            return Err(start.error(format!("these are not the members of the type '{}'", self.type_text(ty))));
        }
        Ok(Some(self.module.constants.aggregate(ty, &members)))
    }
}

/// The bits of a number that fits, signed or not. Beyond 64 bits, a constant is that of its sign-extended low word.
fn integer(word: &str, bits: u32) -> Option<u64> {
    let number: i128 = match (word, bits) {
        ("false", 1) => 0,
        ("true", 1) => 1,
        (_, ..=u64::BITS) => word.parse().ok()?,
        _ => return word.parse().ok().map(i64::cast_unsigned),
    };
    let count = 1 << bits;
    (-count / 2..count).contains(&number).then(|| number.rem_euclid(count) as u64)
}

/// The bits in the format of `ty`. Whether decimal or hexadecimal, text gives a `double`, which must convert exactly.
fn float(word: &str, ty: TypeId) -> Option<u64> {
    if let Some(digits) = word.strip_prefix("0xH") {
        return u16::from_str_radix(digits, 16).ok().filter(|_| ty == TypeId::HALF).map(u64::from);
    }
    let wide = match word.strip_prefix("0x") {
        Some(digits) => f64::from_bits(u64::from_str_radix(digits, 16).ok()?),
        None => word.parse().ok().filter(|number: &f64| word.contains('.') && number.is_finite())?,
    };
    let (narrow, widened) = match ty {
        TypeId::DOUBLE => return Some(wide.to_bits()),
        TypeId::FLOAT if wide.is_nan() => return narrow_nan(wide),
        TypeId::FLOAT => (u64::from((wide as f32).to_bits()), f64::from(wide as f32)),
        _ => (f16::from_f64(wide).to_bits().into(), f16::from_f64(wide).to_f64()),
    };
    (widened.to_bits() == wide.to_bits()).then_some(narrow)
}

/// The processor's conversion would be free to change a NaN.
fn narrow_nan(nan: f64) -> Option<u64> {
    const EXTRA_MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    let payload = nan.abs().to_bits() & !f64::INFINITY.to_bits();
    let infinity = if nan.is_sign_negative() { f32::NEG_INFINITY } else { f32::INFINITY };
    let is_exact = payload.trailing_zeros() >= EXTRA_MANTISSA_BITS;
    is_exact.then(|| u64::from(infinity.to_bits()) | payload >> EXTRA_MANTISSA_BITS)
}
