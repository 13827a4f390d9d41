//! Annotations: what HLSL says about struct fields and function parameters that LLVM's types cannot.

use hlslc_llvm::{FunctionId, TypeId};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::numbered::numbered;
use crate::{ComponentType, Interpolation, ResourceProperties};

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

bitflags::bitflags! {
    /// The stages that may read and write a field of a ray payload.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct PayloadAccess: u32 {
        /// `read(caller)`
        const CALLER_READ = 0x1;
        /// `write(caller)`
        const CALLER_WRITE = 0x2;
        /// `read(closesthit)`
        const CLOSEST_HIT_READ = 0x10;
        /// `write(closesthit)`
        const CLOSEST_HIT_WRITE = 0x20;
        /// `read(miss)`
        const MISS_READ = 0x100;
        /// `write(miss)`
        const MISS_WRITE = 0x200;
        /// `read(anyhit)`
        const ANY_HIT_READ = 0x1000;
        /// `write(anyhit)`
        const ANY_HIT_WRITE = 0x2000;
    }
}

impl PayloadAccess {
    /// The writes that can come before a closest-hit or miss shader.
    pub const EARLY_WRITES: Self = Self::CALLER_WRITE.union(Self::ANY_HIT_WRITE);
    const LATE_WRITES: Self = Self::CLOSEST_HIT_WRITE.union(Self::MISS_WRITE);
    const SHADER_READS: Self = Self::ANY_HIT_READ.union(Self::CLOSEST_HIT_READ).union(Self::MISS_READ);

    /// The flags for reading and for writing in the stage that a qualifier calls `name`.
    pub fn of_stage(name: &str) -> Option<[Self; 2]> {
        match name {
            "caller" => Some([Self::CALLER_READ, Self::CALLER_WRITE]),
            "anyhit" => Some([Self::ANY_HIT_READ, Self::ANY_HIT_WRITE]),
            "closesthit" => Some([Self::CLOSEST_HIT_READ, Self::CLOSEST_HIT_WRITE]),
            "miss" => Some([Self::MISS_READ, Self::MISS_WRITE]),
            _ => None,
        }
    }

    /// For one read, the writes that it can see. For one write, the reads that can see it.
    pub fn counterparts(self) -> Self {
        match self {
            Self::CALLER_READ => Self::EARLY_WRITES | Self::LATE_WRITES,
            _ if Self::SHADER_READS.contains(self) => Self::EARLY_WRITES,
            _ if Self::EARLY_WRITES.contains(self) => Self::SHADER_READS | Self::CALLER_READ,
            _ => Self::CALLER_READ,
        }
    }
}
