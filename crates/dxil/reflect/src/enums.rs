//! D3D12's enumerations. Each is serialised as its number, and the default is the one numbered 0.

use serde::{Deserialize, Serialize};

macro_rules! d3d_enums {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $number:literal $label:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(into = "u32", try_from = "u32")]
        #[non_exhaustive]
        pub enum $name { #[default] $(#[doc = concat!("`", $label, "`")] $variant = $number),* }

        impl $name {
            /// A short name for people.
            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label),* }
            }
        }

        impl From<$name> for u32 {
            fn from(value: $name) -> u32 {
                value as u32
            }
        }

        impl TryFrom<u32> for $name {
            type Error = &'static str;

            fn try_from(number: u32) -> Result<Self, Self::Error> {
                match number {
                    $($number => Ok(Self::$variant),)*
                    _ => Err(concat!("not the number of a ", stringify!($name))),
                }
            }
        }
    )*};
}

d3d_enums! {
    /// `D3D_SHADER_INPUT_TYPE`. Append and consume buffers show as `RwStructuredWithCounter`. Those from 256 on are
    /// Vulkan's.
    BindingKind {
        CBuffer = 0 "cbuffer", TBuffer = 1 "tbuffer", Texture = 2 "texture", Sampler = 3 "sampler",
        RwTyped = 4 "rw typed", Structured = 5 "structured", RwStructured = 6 "rw structured",
        ByteAddress = 7 "byte address", RwByteAddress = 8 "rw byte address",
        RwStructuredWithCounter = 11 "rw structured, counter", AccelerationStructure = 12 "acceleration structure",
        FeedbackTexture = 13 "feedback texture", CombinedSampler = 256 "combined image sampler",
        InputAttachment = 257 "input attachment",
    }

    /// `D3D_SRV_DIMENSION`
    Dimension {
        Unknown = 0 "-", Buffer = 1 "buffer", Texture1D = 2 "1D", Texture1DArray = 3 "1D array", Texture2D = 4 "2D",
        Texture2DArray = 5 "2D array", Texture2DMs = 6 "2D multisampled", Texture2DMsArray = 7 "2D multisampled array",
        Texture3D = 8 "3D", TextureCube = 9 "cube", TextureCubeArray = 10 "cube array",
    }

    /// `D3D_RESOURCE_RETURN_TYPE`
    ReturnType {
        None = 0 "-", UNorm = 1 "unorm", SNorm = 2 "snorm", Int = 3 "int", Uint = 4 "uint", Float = 5 "float",
        Mixed = 6 "mixed", Double = 7 "double",
    }

    /// `D3D_CBUFFER_TYPE`. Those from 256 on are Vulkan's, and have no binding.
    BufferKind {
        CBuffer = 0 "cbuffer", TBuffer = 1 "tbuffer", Structured = 3 "structured buffer",
        PushConstants = 256 "push constants", ShaderRecord = 257 "shader record",
    }

    /// `D3D_SHADER_VARIABLE_CLASS`
    TypeClass {
        Scalar = 0 "scalar", Vector = 1 "vector", RowMajorMatrix = 2 "row_major", ColumnMajorMatrix = 3 "column_major",
        Object = 4 "object", Struct = 5 "struct", BitField = 8 "bit field",
    }

    /// `D3D_SHADER_VARIABLE_TYPE`
    BaseType {
        Void = 0 "void", Bool = 1 "bool", Int = 2 "int", Float = 3 "float", Texture1D = 6 "Texture1D",
        Texture2D = 7 "Texture2D", Texture3D = 8 "Texture3D", TextureCube = 9 "TextureCube", Sampler = 10 "SamplerState",
        Uint = 19 "uint", Buffer = 25 "Buffer", Texture1DArray = 28 "Texture1DArray",
        Texture2DArray = 29 "Texture2DArray", Texture2DMs = 32 "Texture2DMS", Texture2DMsArray = 33 "Texture2DMSArray",
        TextureCubeArray = 34 "TextureCubeArray", Double = 39 "double", RwTexture1D = 40 "RWTexture1D",
        RwTexture1DArray = 41 "RWTexture1DArray", RwTexture2D = 42 "RWTexture2D",
        RwTexture2DArray = 43 "RWTexture2DArray", RwTexture3D = 44 "RWTexture3D", RwBuffer = 45 "RWBuffer",
        ByteAddressBuffer = 46 "ByteAddressBuffer", RwByteAddressBuffer = 47 "RWByteAddressBuffer",
        StructuredBuffer = 48 "StructuredBuffer", RwStructuredBuffer = 49 "RWStructuredBuffer",
        AppendStructuredBuffer = 50 "AppendStructuredBuffer", ConsumeStructuredBuffer = 51 "ConsumeStructuredBuffer",
        Min16Float = 54 "min16float", Min16Int = 56 "min16int", Min16Uint = 57 "min16uint", Int16 = 58 "int16_t",
        Uint16 = 59 "uint16_t", Float16 = 60 "float16_t", Int64 = 61 "int64_t", Uint64 = 62 "uint64_t",
    }

    /// `D3D_REGISTER_COMPONENT_TYPE`. Like DXC, reflection shows 16-bit components as 32-bit ones.
    RegisterType { Unknown = 0 "unknown", Uint32 = 1 "uint", Int32 = 2 "int", Float32 = 3 "float" }
}

impl BaseType {
    /// The bytes that a scalar takes in a buffer. A bool and a minimum-precision value take four.
    pub fn size(self) -> u32 {
        match self {
            BaseType::Int16 | BaseType::Uint16 | BaseType::Float16 => 2,
            BaseType::Int64 | BaseType::Uint64 | BaseType::Double => 8,
            _ => 4,
        }
    }
}

impl BindingKind {
    /// The letter of `register(t0)`.
    pub fn register_letter(self) -> char {
        use BindingKind::*;
        match self {
            CBuffer => 'b',
            Sampler => 's',
            TBuffer
            | Texture
            | Structured
            | ByteAddress
            | AccelerationStructure
            | CombinedSampler
            | InputAttachment => 't',
            RwTyped | RwStructured | RwByteAddress | RwStructuredWithCounter | FeedbackTexture => 'u',
        }
    }
}
