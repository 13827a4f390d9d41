//! Variables, constant blocks and functions, with everything that was written on them.

use std::ops::RangeInclusive;

use hlslc_source::{List, Span, Symbol, define_id};
use hlslc_spec::{LibraryOptions, Modifiers, Orientation};

use crate::{ExprId, Stmt, StructId, TypeId};

define_id!(pub GlobalId);
define_id!(pub LocalId);
define_id!(pub FunctionId);
define_id!(pub ConstantBlockId);
define_id!(pub NamespaceId);

/// What encloses a declaration. Only names in the output depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scope {
    #[default]
    File,
    Namespace(NamespaceId),
    Struct(StructId),
    Function(FunctionId),
}

#[derive(Clone, Copy, Debug)]
pub struct Namespace {
    pub name: Symbol,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateArgument {
    Type(TypeId),
    /// A `const` type, which gives another instance, with another name.
    Const(TypeId),
    Integer(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Normalization {
    Signed,
    Unsigned,
}

/// How the numbers of a declaration are stored. It reaches through arrays, but not into structs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Storing {
    /// After keywords, `#pragma pack_matrix` and options. The default unless the type is a matrix or an array of them.
    pub orientation: Orientation,
    pub normalization: Option<Normalization>,
}

#[derive(Clone, Copy, Debug)]
pub struct Semantic {
    /// As written, with its index.
    pub name: Symbol,
    pub span: Span,
}

/// What globals, locals, parameters, fields and function results have in common.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub name: Symbol,
    pub ty: TypeId,
    pub span: Span,
    pub modifiers: Modifiers,
    pub storing: Storing,
    pub semantic: Option<Semantic>,
}

impl Variable {
    /// A variable with nothing written on it.
    pub fn new(name: Symbol, ty: TypeId, span: Span) -> Self {
        Variable { name, ty, span, modifiers: Modifiers::empty(), storing: Storing::default(), semantic: None }
    }
}

/// A `register(...)`.
#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// The letter, in lower case, and the number. `register(space1)` has neither.
    pub slot: Option<(char, u32)>,
    pub space: Option<u32>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct PackOffset {
    pub bytes: u32,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// Supplied by the application: a resource, or a constant in a block or else in `$Globals`.
    Uniform(Option<ConstantBlockId>),
    /// Private to an invocation, and zero unless initialised. Static locals and static members are globals too.
    Static,
    Groupshared,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub variable: Variable,
    pub scope: Scope,
    pub storage: Storage,
    /// Only for [`Storage::Static`]; runs before the entry point, in [an order](crate::Program::computed_statics) of its
    /// own. A static local whose initialiser is not constant is assigned in its function instead, under a flag.
    pub initializer: Option<ExprId>,
    pub registers: Vec<Register>,
    pub pack_offset: Option<PackOffset>,
    /// The block that it is declared in, even if it is no uniform.
    pub block: Option<ConstantBlockId>,
}

impl Global {
    /// One with nothing written on it, outside any block.
    pub fn new(variable: Variable, scope: Scope, storage: Storage) -> Self {
        Global { variable, scope, storage, initializer: None, registers: Vec::new(), pack_offset: None, block: None }
    }
}

/// A `cbuffer` or `tbuffer`. Its members are the globals that name it.
#[derive(Clone, Debug)]
pub struct ConstantBlock {
    pub name: Symbol,
    pub scope: Scope,
    pub span: Span,
    pub is_tbuffer: bool,
    pub registers: Vec<Register>,
    /// How many globals were declared before the block.
    pub position: u32,
    /// The block that it is declared in.
    pub outer: Option<ConstantBlockId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    InOut,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub local: LocalId,
    pub direction: Direction,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// The function's name and span, with the type, semantic and modifiers of its result.
    pub result: Variable,
    pub scope: Scope,
    pub template_arguments: Vec<TemplateArgument>,
    /// If set, the first parameter is `this`: `In` for a const method, else `InOut`.
    pub is_method: bool,
    pub is_export: bool,
    pub is_static: bool,
    /// As in C++, a method that is defined inside its struct is inline too.
    pub is_inline: bool,
    pub parameters: Vec<Parameter>,
    pub attributes: Vec<Attribute>,
    /// `None` if the function is only declared. No function that the entry point reaches calls itself.
    pub body: Option<List<Stmt>>,
}

impl Function {
    /// Whether a library offers the function to others, unless options narrow its exports.
    pub fn is_exported(&self, options: &LibraryOptions) -> bool {
        self.is_export || (self.can_be_external() && (options.external_by_default || !options.exports.is_empty()))
    }

    /// Whether its linkage is up to `-default-linkage`.
    pub fn can_be_external(&self) -> bool {
        self.template_arguments.is_empty() && !self.is_private() && !self.is_inline
    }

    /// Whether it is `static` in the sense that no other library can define or call it.
    pub fn is_private(&self) -> bool {
        self.is_static && !matches!(self.scope, Scope::Struct(_))
    }
}

/// An attribute of a function or parameter, whose arguments have the right number and kinds. Their values are not yet checked.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub kind: AttributeKind,
    pub arguments: Vec<AttributeArgument>,
    pub span: Span,
}

/// What the arguments of an attribute are.
#[derive(Clone, Copy)]
pub enum Takes {
    Integer,
    Float,
    String,
    Plane,
    /// A string, then an integer.
    NodeId,
    /// The name of a parameter.
    Name,
}

hlslc_spec::table! {
    /// Its row has its name in lower case, and the kind and the number of its arguments.
    AttributeKind: (&'static str, Takes, RangeInclusive<usize>) {
        NumThreads => ("numthreads", Takes::Integer, 3..=3),
        RootSignature => ("rootsignature", Takes::String, 1..=1),
        ClipPlanes => ("clipplanes", Takes::Plane, 0..=6),
        Domain => ("domain", Takes::String, 1..=1),
        EarlyDepthStencil => ("earlydepthstencil", Takes::Integer, 0..=0),
        Experimental => ("experimental", Takes::String, 2..=2),
        Instance => ("instance", Takes::Integer, 1..=1),
        MaxTessFactor => ("maxtessfactor", Takes::Float, 1..=1),
        MaxVertexCount => ("maxvertexcount", Takes::Integer, 1..=1),
        NoInline => ("noinline", Takes::Integer, 0..=0),
        OutputControlPoints => ("outputcontrolpoints", Takes::Integer, 1..=1),
        OutputTopology => ("outputtopology", Takes::String, 1..=1),
        Partitioning => ("partitioning", Takes::String, 1..=1),
        PatchConstantFunc => ("patchconstantfunc", Takes::String, 1..=1),
        Shader => ("shader", Takes::String, 1..=1),
        WaveOpsIncludeHelperLanes => ("waveopsincludehelperlanes", Takes::Integer, 0..=0),
        WaveSize => ("wavesize", Takes::Integer, 1..=3),
        NodeLaunch => ("nodelaunch", Takes::String, 1..=1),
        NodeId => ("nodeid", Takes::NodeId, 1..=2),
        NodeIsProgramEntry => ("nodeisprogramentry", Takes::Integer, 0..=0),
        NodeDispatchGrid => ("nodedispatchgrid", Takes::Integer, 3..=3),
        NodeMaxDispatchGrid => ("nodemaxdispatchgrid", Takes::Integer, 3..=3),
        NodeMaxRecursionDepth => ("nodemaxrecursiondepth", Takes::Integer, 1..=1),
        NodeLocalRootArgumentsTableIndex => ("nodelocalrootargumentstableindex", Takes::Integer, 1..=1),
        NodeShareInputOf => ("nodeshareinputof", Takes::NodeId, 1..=2),
        MaxRecords => ("maxrecords", Takes::Integer, 1..=1),
        MaxRecordsSharedWith => ("maxrecordssharedwith", Takes::Name, 1..=1),
        NodeArraySize => ("nodearraysize", Takes::Integer, 1..=1),
        AllowSparseNodes => ("allowsparsenodes", Takes::Integer, 0..=0),
        UnboundedSparseNodes => ("unboundedsparsenodes", Takes::Integer, 0..=0),
    }
}

impl AttributeKind {
    /// In any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn arguments(self) -> (Takes, RangeInclusive<usize>) {
        (self.row().1, self.row().2.clone())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AttributeArgument {
    Integer(i64),
    Float(f64),
    /// Without quotes or escapes; or the name of a parameter.
    String(Symbol),
    /// A clip plane: a `float4` place in a uniform.
    Place(ExprId),
}
