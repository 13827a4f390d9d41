//! Types and modifiers as written.

use hlslc_source::{List, Span};
use hlslc_spec::named;
use hlslc_spec::{Orientation, Shape};

use super::{DeclId, ExprId, PathId, TemplateArgument};

/// The specifiers of a declaration together with the array dimensions of one declarator; or a type in a cast.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    pub base: BaseType,
    /// Every modifier written, storage classes and parameter directions included.
    pub modifiers: Modifiers,
    /// Outermost first, as written.
    pub dimensions: List<Dimension>,
    /// What `#pragma pack_matrix` said here, if anything.
    pub pack_matrix: Option<Orientation>,
    pub span: Span,
}

/// `[length]`, or `[]`.
#[derive(Clone, Copy, Debug)]
pub struct Dimension {
    pub length: Option<ExprId>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum BaseType {
    Void,
    Auto,
    String,
    /// `float`, `uint3`, `half4x4`, where no declaration hides the name. `unsigned int3` arrives as `uint3`.
    Numeric(Scalar, Shape),
    /// `vector` or `vector<...>`.
    Vector(List<TemplateArgument>),
    /// `matrix` or `matrix<...>`.
    Matrix(List<TemplateArgument>),
    /// A declared type, a template parameter or a built-in object; also `struct S` once `S` is known.
    Named(PathId),
    /// The struct or enum that the same declaration defines. It comes just before in the same list of declarations.
    Defined(DeclId),
    Decltype(ExprId),
    /// `result(parameters)`, as types in that order. Only a template argument or a typedef can be one.
    Function(List<TemplateArgument>),
}

named! {
    /// A built-in scalar name. The parser accepts each whatever the options; sema knows which are available.
    pub Scalar {
        Bool = "bool",
        Int = "int",
        Uint = "uint",
        Dword = "dword",
        Half = "half",
        Float = "float",
        Double = "double",
        Min10Float = "min10float",
        Min16Float = "min16float",
        Min12Int = "min12int",
        Min16Int = "min16int",
        Min16Uint = "min16uint",
        Int16 = "int16_t",
        Uint16 = "uint16_t",
        Int32 = "int32_t",
        Uint32 = "uint32_t",
        Int64 = "int64_t",
        Uint64 = "uint64_t",
        Float16 = "float16_t",
        Float32 = "float32_t",
        Float64 = "float64_t",
        Int8x4Packed = "int8_t4_packed",
        Uint8x4Packed = "uint8_t4_packed",
    }
}

macro_rules! define_modifiers {
    ($($bit:literal $name:ident $spelling:literal,)*) => {
        bitflags::bitflags! {
            /// A set of modifier keywords.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct Modifiers: u64 {
                const NONE = 0;
                $(const $name = 1 << $bit;)*
            }
        }

        impl Modifiers {
            /// What a keyword stands for.
            pub fn named(keyword: &str) -> Option<Self> {
                match keyword {
                    $($spelling => Some(Self::$name),)*
                    "__inline" => Some(Self::INLINE),
                    "inout" => Some(Self::IN | Self::OUT),
                    _ => None,
                }
            }

            /// The keywords in the set.
            pub fn spellings(self) -> impl Iterator<Item = &'static str> {
                const SPELLINGS: &[(Modifiers, &str)] = &[$((Modifiers::$name, $spelling),)*];
                SPELLINGS.iter().filter(move |row| self.contains(row.0)).map(|row| row.1)
            }
        }
    };
}

// `UNSIGNED` remains only on a base that is not `BaseType::Numeric`.
define_modifiers! {
    0 CONST "const",
    1 STATIC "static",
    2 EXTERN "extern",
    3 INLINE "inline",
    4 EXPORT "export",
    5 UNIFORM "uniform",
    6 SHARED "shared",
    7 GROUPSHARED "groupshared",
    8 VOLATILE "volatile",
    9 PRECISE "precise",
    10 IN "in",
    11 OUT "out",
    12 ROW_MAJOR "row_major",
    13 COLUMN_MAJOR "column_major",
    14 SNORM "snorm",
    15 UNORM "unorm",
    16 GLOBALLYCOHERENT "globallycoherent",
    17 REORDERCOHERENT "reordercoherent",
    18 LINEAR "linear",
    19 CENTROID "centroid",
    20 NOINTERPOLATION "nointerpolation",
    21 NOPERSPECTIVE "noperspective",
    22 SAMPLE "sample",
    23 CENTER "center",
    24 POINT "point",
    25 LINE "line",
    26 TRIANGLE "triangle",
    27 LINEADJ "lineadj",
    28 TRIANGLEADJ "triangleadj",
    29 INDICES "indices",
    30 VERTICES "vertices",
    31 PRIMITIVES "primitives",
    32 PAYLOAD "payload",
    33 UNSIGNED "unsigned",
}
