//! Making and reading constants. A number that is made with a vector type is in every element.

use half::f16;
use hlslc_llvm::{TypeId, Value};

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
        let bits = match ty {
            TypeId::HALF => f16::from_f64(value).to_bits().into(),
            TypeId::FLOAT => (value as f32).to_bits().into(),
            TypeId::DOUBLE => value.to_bits(),
            _ => return self.uniform_vector(ty, |builder, element| builder.float(element, value)),
        };
        self.module.constants.float_bits(ty, bits)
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
        let bits = self.module.constants.as_float_bits(value)?;
        Some(match self.type_of(value) {
            TypeId::HALF => f16::from_bits(bits as u16).to_f64(),
            TypeId::FLOAT => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        })
    }

    /// The width of an integer or float type, or of the elements of a vector.
    pub fn bits(&self, ty: TypeId) -> u32 {
        self.module.types.scalar_bits(self.element_type(ty)).unwrap_or(0)
    }
}
