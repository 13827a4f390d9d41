//! Types and modifiers as written.

use hlslc_source::{List, Span};
use hlslc_spec::{Modifiers, named};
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
