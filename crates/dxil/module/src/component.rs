//! The scalar types that signatures, typed resources and annotations record.

use hlslc_spec::{Numbered, table};

table! {
    /// A scalar type, with the signedness and normalisation that LLVM's types lack.
    ///
    /// A row has its width, its name as a format, and its HLSL spelling without and with native 16-bit types.
    #[derive(Default)]
    ComponentType: (u32, &'static str, [&'static str; 2]) {
        #[default]
        Invalid => (0, "invalid", ["unknown"; 2]),
        I1 => (1, "i1", ["bool"; 2]),
        I16 => (16, "i16", ["min16i", "int16_t"]),
        U16 => (16, "u16", ["min16ui", "uint16_t"]),
        I32 => (32, "i32", ["int"; 2]),
        U32 => (32, "u32", ["uint"; 2]),
        I64 => (64, "i64", ["int64_t"; 2]),
        U64 => (64, "u64", ["uint64_t"; 2]),
        F16 => (16, "f16", ["min16float", "half"]),
        F32 => (32, "f32", ["float"; 2]),
        F64 => (64, "f64", ["double"; 2]),
        SNormF16 => (16, "snorm_f16", ["snorm_min16f", "snorm_half"]),
        UNormF16 => (16, "unorm_f16", ["unorm_min16f", "unorm_half"]),
        SNormF32 => (32, "snorm_f32", ["snorm_float"; 2]),
        UNormF32 => (32, "unorm_f32", ["unorm_float"; 2]),
        SNormF64 => (64, "snorm_f64", ["snorm_double"; 2]),
        UNormF64 => (64, "unorm_f64", ["unorm_double"; 2]),
        PackedS8x32 => (32, "p32i8", ["int8_t_packed"; 2]),
        PackedU8x32 => (32, "p32u8", ["uint8_t_packed"; 2]),
    }
}

impl Numbered for ComponentType {
    const ALL: &[Self] = ComponentType::ALL;

    fn number(self) -> u32 {
        self as u32
    }
}

impl ComponentType {
    /// The width of a value. A minimum-precision value counts 16, and a bool 1.
    pub fn bits(self) -> u32 {
        self.row().0
    }

    /// Whether this is a float type, normalised or not.
    pub fn is_float(self) -> bool {
        (ComponentType::F16..=ComponentType::UNormF64).contains(&self)
    }

    /// The type without `snorm` or `unorm`.
    pub fn without_norm(self) -> ComponentType {
        use ComponentType::*;
        match self {
            SNormF16 | UNormF16 => F16,
            SNormF32 | UNormF32 => F32,
            SNormF64 | UNormF64 => F64,
            other => other,
        }
    }

    /// As a listing's table of bindings has it.
    pub fn format_name(self) -> &'static str {
        self.row().1
    }

    /// The HLSL spelling. `native_16bit` tells the 16-bit types from the minimum-precision ones.
    pub fn hlsl_name(self, native_16bit: bool) -> &'static str {
        self.row().2[usize::from(native_16bit)]
    }
}
