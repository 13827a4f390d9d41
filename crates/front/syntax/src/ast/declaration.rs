//! Declarations. Each declares one name: `struct S {} a, b;` is three.

use hlslc_source::{List, Span, Symbol};

use super::{Attribute, DeclId, ExprId, Name, PathId, StmtId, TemplateArgument, TypeId};

#[derive(Clone, Copy, Debug)]
pub struct Decl {
    pub kind: DeclKind,
    /// Empty for anonymous things, conversion operators, `using namespace` and static assertions.
    pub name: Name,
    /// The `A::B` of an out-of-line `A::B::name`.
    pub qualifier: Option<PathId>,
    /// The arguments after the name of a specialisation or explicit instantiation.
    pub specialization: Option<List<TemplateArgument>>,
    pub attributes: List<Attribute>,
    /// What follows colons.
    pub annotations: List<Annotation>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum DeclKind {
    /// A global, a local, a field or a static member.
    Variable(Variable),
    Function(Function),
    /// `typedef type name;` or `using name = type;`
    Alias(TypeId),
    Record(Record),
    Enum(Enum),
    /// `cbuffer` or `tbuffer`.
    Buffer {
        is_texture: bool,
        members: List<DeclId>,
    },
    Namespace(List<DeclId>),
    /// `namespace name = path;`
    NamespaceAlias(PathId),
    /// `using namespace path;`
    UsingNamespace(PathId),
    /// `using path;`
    Using(PathId),
    /// `template<parameters> declaration`; the name is that of the declaration. No parameters: a full specialisation.
    /// An out-of-line member template of a class template is a template within a template.
    Template {
        parameters: List<TemplateParameter>,
        declaration: DeclId,
    },
    /// `template declaration`: an explicit instantiation.
    Instantiation(DeclId),
    StaticAssert {
        condition: ExprId,
        message: Option<Symbol>,
    },
    /// A declaration or statement with a syntax error, and the names that it may have declared.
    Unparsed(List<Name>),
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub ty: TypeId,
    pub initializer: Option<ExprId>,
    pub bit_width: Option<ExprId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    /// Carries the function's modifiers too, such as `static` and `export`.
    pub return_type: TypeId,
    /// `(void)` is no parameters.
    pub parameters: List<Parameter>,
    /// A block.
    pub body: Option<StmtId>,
    /// `const` after the parameters.
    pub is_const: bool,
    /// `operator type()`, which converts to `return_type`.
    pub is_conversion: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: Name,
    pub ty: TypeId,
    pub default: Option<ExprId>,
    pub attributes: List<Attribute>,
    pub annotations: List<Annotation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Struct,
    Class,
    Interface,
}

#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub kind: RecordKind,
    pub bases: List<TypeId>,
    /// `None` in a forward declaration.
    pub members: Option<List<DeclId>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Enum {
    /// `enum class` or `enum struct`.
    pub is_scoped: bool,
    pub underlying: Option<TypeId>,
    /// `None` in a forward declaration.
    pub enumerators: Option<List<Enumerator>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Enumerator {
    pub name: Name,
    pub value: Option<ExprId>,
}

#[derive(Clone, Copy, Debug)]
pub struct TemplateParameter {
    pub name: Name,
    pub kind: TemplateParameterKind,
    pub default: Option<TemplateArgument>,
}

#[derive(Clone, Copy, Debug)]
pub enum TemplateParameterKind {
    Type,
    Value(TypeId),
    /// `template<...> class name`
    Template,
}

#[derive(Clone, Copy, Debug)]
pub struct Annotation {
    pub kind: AnnotationKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum AnnotationKind {
    /// As written, index included.
    Semantic(Symbol),
    Register(Register),
    /// `packoffset(c<register>.<component>)`; `x` or none is component 0.
    PackOffset {
        register: u32,
        component: u8,
    },
    /// `read(stages)` or `write(stages)` on a payload field.
    PayloadAccess {
        is_write: bool,
        stages: List<Name>,
    },
}

/// `register(profile, t3[offset], space1)`, in which each part is optional.
#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// [`Symbol::EMPTY`] if there is none.
    pub profile: Symbol,
    /// The letter in lower case, and the number.
    pub slot: Option<(u8, u32)>,
    /// A constant to add to the number.
    pub offset: Option<ExprId>,
    pub space: Option<u32>,
}
