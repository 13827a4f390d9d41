//! What an identifier is before any declaration: a keyword, a modifier, a built-in type or nothing yet.

use hlslc_spec::intrinsic::constants::is_flag_type;
use hlslc_spec::object::{ObjectKind, TemplateParameters};

use crate::ast::{Modifiers, Scalar, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    Auto,
    Break,
    Case,
    CBuffer,
    Class,
    Continue,
    Decltype,
    Default,
    Discard,
    Do,
    Else,
    Enum,
    False,
    For,
    If,
    Interface,
    Namespace,
    Operator,
    PackOffset,
    Register,
    Return,
    SamplerState,
    SizeOf,
    StaticAssert,
    Struct,
    Switch,
    TBuffer,
    Technique,
    Template,
    This,
    True,
    Typedef,
    Typename,
    Using,
    Void,
    While,
    /// A keyword of C++ that HLSL does not use.
    Reserved,
}

/// A type name that a declaration may hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltinType {
    Numeric(Scalar, Shape),
    Vector,
    Matrix,
    String,
    /// One that sema looks up by name.
    Object {
        is_template: bool,
    },
    /// A type of the effects framework, whose variables are dropped.
    Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    Plain,
    Keyword(Keyword),
    /// A contextual modifier is one only before another word.
    Modifier {
        modifiers: Modifiers,
        is_contextual: bool,
    },
    Type(BuiltinType),
}

impl Word {
    pub fn classify(text: &str) -> Word {
        // Numbers and the predefined macros are many, and are never words of the language.
        if matches!(text.as_bytes(), [b'0'..=b'9', ..] | [b'_', b'_', b'A'..=b'Z', ..]) {
            return Word::Plain;
        }
        keyword(text)
            .map(Word::Keyword)
            .or_else(|| modifier(text).map(|modifiers| Word::Modifier { modifiers, is_contextual: false }))
            .or_else(|| contextual_modifier(text).map(|modifiers| Word::Modifier { modifiers, is_contextual: true }))
            .or_else(|| builtin_type(text).map(Word::Type))
            .unwrap_or(Word::Plain)
    }

    /// Whether a declaration may take the word as its name.
    pub fn is_name(self) -> bool {
        use Scalar::{Bool, Double, Float, Int};
        match self {
            Word::Type(BuiltinType::Numeric(Bool | Int | Float | Double, Shape::Scalar)) | Word::Keyword(_) => false,
            Word::Modifier { is_contextual, .. } => is_contextual,
            Word::Plain | Word::Type(_) => true,
        }
    }
}

fn keyword(text: &str) -> Option<Keyword> {
    Some(match text {
        "auto" => Keyword::Auto,
        "break" => Keyword::Break,
        "case" => Keyword::Case,
        "cbuffer" => Keyword::CBuffer,
        "class" => Keyword::Class,
        "continue" => Keyword::Continue,
        "__decltype" => Keyword::Decltype,
        "default" => Keyword::Default,
        "discard" => Keyword::Discard,
        "do" => Keyword::Do,
        "else" => Keyword::Else,
        "enum" => Keyword::Enum,
        "false" => Keyword::False,
        "for" => Keyword::For,
        "if" => Keyword::If,
        "interface" => Keyword::Interface,
        "namespace" => Keyword::Namespace,
        "operator" => Keyword::Operator,
        "packoffset" => Keyword::PackOffset,
        "register" => Keyword::Register,
        "return" => Keyword::Return,
        "sampler_state" => Keyword::SamplerState,
        "sizeof" => Keyword::SizeOf,
        "_Static_assert" => Keyword::StaticAssert,
        "struct" => Keyword::Struct,
        "switch" => Keyword::Switch,
        "tbuffer" => Keyword::TBuffer,
        "technique" | "Technique" | "technique10" | "technique11" => Keyword::Technique,
        "template" => Keyword::Template,
        "this" => Keyword::This,
        "true" => Keyword::True,
        "typedef" => Keyword::Typedef,
        "typename" => Keyword::Typename,
        "using" => Keyword::Using,
        "void" => Keyword::Void,
        "while" => Keyword::While,
        "asm" | "catch" | "char" | "const_cast" | "delete" | "dynamic_cast" | "explicit" | "friend" | "goto"
        | "long" | "mutable" | "new" | "private" | "protected" | "public" | "reinterpret_cast" | "short" | "signed"
        | "static_cast" | "throw" | "try" | "typeid" | "union" | "virtual" | "wchar_t" | "_Alignas" | "_Alignof"
        | "_Atomic" | "_Complex" | "_Generic" | "_Imaginary" | "_Noreturn" | "_Thread_local" | "__attribute__"
        | "__declspec" => Keyword::Reserved,
        _ => return None,
    })
}

fn modifier(text: &str) -> Option<Modifiers> {
    Some(match text {
        "const" => Modifiers::CONST,
        "static" => Modifiers::STATIC,
        "extern" => Modifiers::EXTERN,
        "inline" | "__inline" => Modifiers::INLINE,
        "export" => Modifiers::EXPORT,
        "uniform" => Modifiers::UNIFORM,
        "shared" => Modifiers::SHARED,
        "groupshared" => Modifiers::GROUPSHARED,
        "volatile" => Modifiers::VOLATILE,
        "in" => Modifiers::IN,
        "out" => Modifiers::OUT,
        "inout" => Modifiers::IN | Modifiers::OUT,
        "row_major" => Modifiers::ROW_MAJOR,
        "column_major" => Modifiers::COLUMN_MAJOR,
        "snorm" => Modifiers::SNORM,
        "unorm" => Modifiers::UNORM,
        "linear" => Modifiers::LINEAR,
        "centroid" => Modifiers::CENTROID,
        "nointerpolation" => Modifiers::NOINTERPOLATION,
        "noperspective" => Modifiers::NOPERSPECTIVE,
        "point" => Modifiers::POINT,
        "line" => Modifiers::LINE,
        "triangle" => Modifiers::TRIANGLE,
        "lineadj" => Modifiers::LINEADJ,
        "triangleadj" => Modifiers::TRIANGLEADJ,
        "unsigned" => Modifiers::UNSIGNED,
        _ => return None,
    })
}

fn contextual_modifier(text: &str) -> Option<Modifiers> {
    Some(match text {
        "precise" => Modifiers::PRECISE,
        "globallycoherent" => Modifiers::GLOBALLYCOHERENT,
        "reordercoherent" => Modifiers::REORDERCOHERENT,
        "sample" => Modifiers::SAMPLE,
        "center" => Modifiers::CENTER,
        "indices" => Modifiers::INDICES,
        "vertices" => Modifiers::VERTICES,
        "primitives" => Modifiers::PRIMITIVES,
        "payload" => Modifiers::PAYLOAD,
        _ => return None,
    })
}

fn builtin_type(text: &str) -> Option<BuiltinType> {
    Some(match text {
        "vector" => BuiltinType::Vector,
        "matrix" => BuiltinType::Matrix,
        "string" => BuiltinType::String,
        "RayDesc" | "BuiltInTriangleIntersectionAttributes" => BuiltinType::Object { is_template: false },
        // Types of libraries and of newer shader models, which sema refuses by name.
        "DispatchNodeInputRecord"
        | "RWDispatchNodeInputRecord"
        | "GroupNodeInputRecords"
        | "RWGroupNodeInputRecords"
        | "ThreadNodeInputRecord"
        | "RWThreadNodeInputRecord"
        | "NodeOutput"
        | "NodeOutputArray"
        | "GroupNodeOutputRecords"
        | "ThreadNodeOutputRecords" => BuiltinType::Object { is_template: true },
        "texture" | "Texture" | "BlendState" | "DepthStencilState" | "DepthStencilView" | "RasterizerState"
        | "RenderTargetView" | "ComputeShader" | "DomainShader" | "GeometryShader" | "HullShader" | "PixelShader"
        | "VertexShader" | "pixelfragment" | "vertexfragment" => BuiltinType::Effect,
        _ if is_flag_type(text) => BuiltinType::Object { is_template: false },
        _ => match ObjectKind::from_name(text) {
            Some(object) => BuiltinType::Object { is_template: object.parameters() != TemplateParameters::None },
            None => return numeric_type(text),
        },
    })
}

fn numeric_type(text: &str) -> Option<BuiltinType> {
    let (suffix_length, shape) = match *text.as_bytes() {
        [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
            (3, Shape::Matrix { rows: rows - b'0', columns: columns - b'0' })
        }
        [.., length @ b'1'..=b'4'] => (1, Shape::Vector(length - b'0')),
        _ => (0, Shape::Scalar),
    };
    let scalar = match &text[..text.len() - suffix_length] {
        "bool" => Scalar::Bool,
        "int" => Scalar::Int,
        "uint" => Scalar::Uint,
        "dword" => Scalar::Dword,
        "half" => Scalar::Half,
        "float" => Scalar::Float,
        "double" => Scalar::Double,
        "min10float" => Scalar::Min10Float,
        "min16float" => Scalar::Min16Float,
        "min12int" => Scalar::Min12Int,
        "min16int" => Scalar::Min16Int,
        "min16uint" => Scalar::Min16Uint,
        "int16_t" => Scalar::Int16,
        "uint16_t" => Scalar::Uint16,
        "int32_t" => Scalar::Int32,
        "uint32_t" => Scalar::Uint32,
        "int64_t" => Scalar::Int64,
        "uint64_t" => Scalar::Uint64,
        "float16_t" => Scalar::Float16,
        "float32_t" => Scalar::Float32,
        "float64_t" => Scalar::Float64,
        "int8_t4_packed" => Scalar::Int8x4Packed,
        "uint8_t4_packed" => Scalar::Uint8x4Packed,
        _ => return None,
    };
    Some(BuiltinType::Numeric(scalar, shape))
}
