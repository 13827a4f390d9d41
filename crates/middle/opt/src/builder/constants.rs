//! Making and reading constants. A number that is made with a vector type is in every element.

use hlslc_llvm::{TypeId, Value};
use hlslc_number::{Format, Number, ScalarClass};

use super::Builder;

impl Builder {
    /// An integer, cut to the width of `ty`.
    pub fn int(&mut self, ty: TypeId, value: u64) -> Value {
        if ty > TypeId::DOUBLE {
            return self.uniform_vector(ty, |builder, element| builder.int(element, value));
        }
        self.module.constants.int(ty, value)
    }

    pub fn i32(&mut self, value: u32) -> Value {
        self.module.constants.i32(value)
    }

    pub fn i8(&mut self, value: u8) -> Value {
        self.module.constants.i8(value)
    }

    /// The number of type `ty` nearest to `value`.
    pub fn float(&mut self, ty: TypeId, value: f64) -> Value {
        if !ty.is_float() {
            return self.uniform_vector(ty, |builder, element| builder.float(element, value));
        }
        self.module.constants.float_bits(ty, Number::float(self.format(ty, ScalarClass::Float), value).bits)
    }

    /// An integer or float with the given bits.
    pub fn from_bits(&mut self, ty: TypeId, bits: u64) -> Value {
        if ty.is_float() { self.module.constants.float_bits(ty, bits) } else { self.int(ty, bits) }
    }

    pub fn zero(&mut self, ty: TypeId) -> Value {
        self.module.constants.zero(&self.module.types, ty)
    }

    pub fn undef(&mut self, ty: TypeId) -> Value {
        self.module.constants.undef(ty)
    }

    #[inline]
    pub fn is_undef(&self, value: Value) -> bool {
        self.module.constants.is_undef(value)
    }

    /// An integer constant, zero-extended.
    #[inline]
    pub fn as_int(&self, value: Value) -> Option<u64> {
        self.module.constants.as_int(value)
    }

    pub fn as_signed(&self, value: Value) -> Option<i64> {
        self.module.constants.as_signed(&self.module.types, value)
    }

    #[inline]
    pub fn as_float(&self, value: Value) -> Option<f64> {
        self.as_number(value, ScalarClass::Float).map(Number::to_f64)
    }

    /// A scalar constant, if its type can be read as `class`.
    #[inline]
    pub(crate) fn as_number(&self, value: Value, class: ScalarClass) -> Option<Number> {
        let constants = &self.module.constants;
        let bits = if class == ScalarClass::Float { constants.as_float_bits(value) } else { constants.as_int(value) }?;
        Some(Number { scalar: self.format(self.type_of(value), class), bits })
    }

    pub(crate) fn format(&self, ty: TypeId, class: ScalarClass) -> Format {
        Format { class, bits: self.bits(ty) }
    }

    /// Whether `ty` is a scalar integer.
    pub(crate) fn is_int(&self, ty: TypeId) -> bool {
        self.module.types.int_bits(ty).is_some()
    }

    /// The width of an integer or float type, or of the elements of a vector.
    pub fn bits(&self, ty: TypeId) -> u32 {
        self.module.types.scalar_bits(self.element_type(ty)).unwrap_or(0)
    }
}
