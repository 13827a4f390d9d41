//! What an identifier is before any declaration: a keyword, a modifier, a built-in type or nothing yet.

use hlslc_spec::intrinsic::constants::is_flag_type;
use hlslc_spec::named;
use hlslc_spec::object::{ObjectKind, TemplateParameters};

use crate::ast::{Modifiers, Scalar, Shape};

named! {
    pub(crate) Keyword {
        Auto = "auto",
        Break = "break",
        Case = "case",
        CBuffer = "cbuffer",
        Class = "class",
        Continue = "continue",
        Decltype = "__decltype",
        Default = "default",
        Discard = "discard",
        Do = "do",
        Else = "else",
        Enum = "enum",
        False = "false",
        For = "for",
        If = "if",
        Interface = "interface",
        Namespace = "namespace",
        Operator = "operator",
        PackOffset = "packoffset",
        Register = "register",
        Return = "return",
        SamplerState = "sampler_state",
        SizeOf = "sizeof",
        StaticAssert = "_Static_assert",
        Struct = "struct",
        Switch = "switch",
        TBuffer = "tbuffer",
        Technique = "technique" | "Technique" | "technique10" | "technique11",
        Template = "template",
        This = "this",
        True = "true",
        Typedef = "typedef",
        Typename = "typename",
        Using = "using",
        Void = "void",
        While = "while",
        /// A keyword of C++ that HLSL does not use.
        Reserved = "asm" | "catch" | "char" | "const_cast" | "delete" | "dynamic_cast" | "explicit" | "friend" | "goto"
            | "long" | "mutable" | "new" | "private" | "protected" | "public" | "reinterpret_cast" | "short" | "signed"
            | "static_cast" | "throw" | "try" | "typeid" | "union" | "virtual" | "wchar_t" | "_Alignas" | "_Alignof"
            | "_Atomic" | "_Complex" | "_Generic" | "_Imaginary" | "_Noreturn" | "_Thread_local" | "__attribute__"
            | "__declspec",
    }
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
        Keyword::named(text)
            .map(Word::Keyword)
            .or_else(|| Modifiers::named(text).map(Word::modifier))
            .or_else(|| builtin_type(text).map(Word::Type))
            .unwrap_or(Word::Plain)
    }

    fn modifier(modifiers: Modifiers) -> Word {
        use Modifiers as M;
        let qualifiers = M::PRECISE | M::GLOBALLY_COHERENT | M::REORDER_COHERENT | M::SAMPLE | M::CENTER;
        let mesh_parameters = M::INDICES | M::VERTICES | M::PRIMITIVES | M::PAYLOAD;
        Word::Modifier { modifiers, is_contextual: modifiers.intersects(qualifiers | mesh_parameters) }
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

fn builtin_type(text: &str) -> Option<BuiltinType> {
    Some(match text {
        "vector" => BuiltinType::Vector,
        "matrix" => BuiltinType::Matrix,
        "string" => BuiltinType::String,
        "RayDesc" | "BuiltInTriangleIntersectionAttributes" => BuiltinType::Object { is_template: false },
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
        [.., length @ b'1'..=b'4'] => (1, Shape::Vector((length - b'0').into())),
        _ => (0, Shape::Scalar),
    };
    Some(BuiltinType::Numeric(Scalar::named(&text[..text.len() - suffix_length])?, shape))
}
