//! The scalar types that signatures, typed resources and annotations record.

use crate::numbered::numbered;

numbered! {
    /// A scalar type, with the signedness and normalisation that LLVM's types lack.
    ComponentType {
        Invalid, I1, I16, U16, I32, U32, I64, U64, F16, F32, F64,
        SNormF16, UNormF16, SNormF32, UNormF32, SNormF64, UNormF64, PackedS8x32, PackedU8x32,
    }
}

impl ComponentType {
    /// The width of a value. A minimum-precision value counts 16, and a bool 1.
    pub fn bits(self) -> u32 {
        use ComponentType::*;
        match self {
            Invalid => 0,
            I1 => 1,
            I16 | U16 | F16 | SNormF16 | UNormF16 => 16,
            I32 | U32 | F32 | SNormF32 | UNormF32 | PackedS8x32 | PackedU8x32 => 32,
            I64 | U64 | F64 | SNormF64 | UNormF64 => 64,
        }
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

    /// The HLSL spelling. `native_16bit` tells the 16-bit types from the minimum-precision ones.
    pub fn hlsl_name(self, native_16bit: bool) -> &'static str {
        use ComponentType::*;
        let narrow = |native, minimum| if native_16bit { native } else { minimum };
        match self {
            Invalid => "unknown",
            I1 => "bool",
            I16 => narrow("int16_t", "min16i"),
            U16 => narrow("uint16_t", "min16ui"),
            I32 => "int",
            U32 => "uint",
            I64 => "int64_t",
            U64 => "uint64_t",
            F16 => narrow("half", "min16float"),
            F32 => "float",
            F64 => "double",
            SNormF16 => narrow("snorm_half", "snorm_min16f"),
            UNormF16 => narrow("unorm_half", "unorm_min16f"),
            SNormF32 => "snorm_float",
            UNormF32 => "unorm_float",
            SNormF64 => "snorm_double",
            UNormF64 => "unorm_double",
            PackedS8x32 => "int8_t_packed",
            PackedU8x32 => "uint8_t_packed",
        }
    }
}
