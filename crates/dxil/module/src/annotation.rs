//! Annotations: what HLSL says about struct fields and function parameters that LLVM's types cannot.

use hlslc_llvm::{FunctionId, TypeId};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::{ComponentType, Interpolation, PayloadAccess, ResourceProperties};
use hlslc_spec::numbered;

/// The annotations of a module, each map in the order that metadata lists it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annotations {
    /// By struct type.
    pub structs: IndexMap<TypeId, StructAnnotation, FxBuildHasher>,
    /// By function.
    pub functions: IndexMap<FunctionId, FunctionAnnotation, FxBuildHasher>,
    /// By ray payload type, the access qualifiers of each field.
    pub payloads: IndexMap<TypeId, Vec<PayloadAccess>, FxBuildHasher>,
}

/// The layout and names of a struct.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StructAnnotation {
    /// The size in a constant buffer, in bytes.
    pub size: u32,
    /// One for each element of the LLVM type. None for an empty struct, whose LLVM type holds a single `i8`.
    pub fields: Vec<FieldAnnotation>,
    /// The arguments of a template instance.
    pub template_arguments: Vec<TemplateArgument>,
}

impl StructAnnotation {
    /// The types among the template arguments, which a copy into another module must translate.
    pub fn argument_types_mut(&mut self) -> impl Iterator<Item = &mut TypeId> {
        self.template_arguments
            .iter_mut()
            .filter_map(|it| if let TemplateArgument::Type(ty) = it { Some(ty) } else { None })
    }
}

/// An argument of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateArgument {
    /// A type.
    Type(TypeId),
    /// An integer.
    Integer(i64),
    /// Any other kind, which metadata records as null.
    Unknown,
}

/// What is known of a field or parameter. An array has the annotation of its element.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldAnnotation {
    /// Empty for a parameter, and for the storage unit of bit fields.
    pub name: String,
    /// The offset in a constant buffer in bytes, or a bit field's offset in bits.
    pub offset: Option<u32>,
    /// `Invalid` unless this is a scalar, vector or matrix.
    pub component: ComponentType,
    /// The shape of a matrix.
    pub matrix: Option<MatrixAnnotation>,
    /// The length of a vector, or 0. Recorded from validator 1.8.
    pub vector_size: u32,
    /// The semantic as written, with its index. Empty if there is none.
    pub semantic: String,
    /// `Undefined` unless written.
    pub interpolation: Interpolation,
    /// `precise`
    pub precise: bool,
    /// Whether the shader reads this member of a constant buffer.
    pub used: bool,
    /// The properties of a field that is a resource. Recorded from validator 1.8.
    pub resource: Option<ResourceProperties>,
    /// The bit fields that share this storage unit. Recorded from validator 1.7.
    pub bit_fields: Vec<FieldAnnotation>,
    /// The width of a bit field, or 0.
    pub bit_width: u32,
}

numbered! {
    /// How a matrix lies in memory.
    MatrixOrientation { Undefined, RowMajor, ColumnMajor }
}

/// The shape of a matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatrixAnnotation {
    /// Rows, as HLSL counts them.
    pub rows: u32,
    /// Columns, as HLSL counts them.
    pub columns: u32,
    /// The order in memory.
    pub orientation: MatrixOrientation,
}

impl MatrixAnnotation {
    /// The number of vectors that the matrix is stored as.
    pub fn vector_count(&self) -> u32 {
        if self.orientation == MatrixOrientation::RowMajor { self.rows } else { self.columns }
    }
}

/// The result and parameters of a function.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FunctionAnnotation {
    /// The result.
    pub result: ParameterAnnotation,
    /// One for each parameter of the LLVM function.
    pub parameters: Vec<ParameterAnnotation>,
}

numbered! {
    /// How a parameter is passed.
    ParameterQualifier {
        In, Out, InOut, InputPatch, OutputPatch, OutStream0, OutStream1, OutStream2, OutStream3,
        InputPrimitive, OutIndices, OutVertices, OutPrimitives, InPayload, NodeIo,
    }
}

/// What is known of a parameter or result.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ParameterAnnotation {
    /// The direction or role.
    pub qualifier: ParameterQualifier,
    /// The type and semantic.
    pub field: FieldAnnotation,
    /// The semantic index of each row, once the parameter is flattened.
    pub semantic_indices: Vec<u32>,
}
