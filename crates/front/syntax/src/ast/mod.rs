//! The syntax tree: flat arenas of small `Copy` nodes, all reached by indexing an [`Ast`].
//!
//! Nesting is capped by the parser, except along the left operands of binary operators, the bases of postfix
//! expressions and the `else` branches of `else if` chains, whose far higher caps need a large stack.

mod declaration;
mod expression;
mod mention;
mod statement;
mod types;

use std::ops::Index;

pub use declaration::{
    Annotation, AnnotationKind, Decl, DeclKind, Enum, Enumerator, Function, Parameter, Record, RecordKind, Register,
    TemplateParameter, TemplateParameterKind, Variable,
};
pub use expression::{BinaryOp, Expr, ExprKind, FloatSuffix, UnaryOp};
pub(crate) use expression::{INFIXES, Infix};
pub use hlslc_source::Name;
use hlslc_source::{Freeze, LayeredArena, LayeredPool, List, Span, Symbol, define_id};
pub use hlslc_spec::{Modifiers, Shape};
pub use mention::Mention;
pub use statement::{Condition, Stmt, StmtKind};
pub use types::{BaseType, Dimension, Scalar, Type};

define_id!(pub DeclId);
define_id!(pub ExprId);
define_id!(pub PathId);
define_id!(pub StmtId);
define_id!(pub TypeId);

/// One step of a [`Path`]: `name` or `name<arguments>`.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub name: Name,
    /// `Some` of an empty list is `name<>`.
    pub arguments: Option<List<TemplateArgument>>,
}

/// What comes before the first step of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathRoot {
    Unqualified,
    /// `::`
    Global,
    /// `__decltype(operand)::`
    Decltype(ExprId),
}

/// `a::b<T>::c`. The keywords `typename` and `template` are dropped.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub root: PathRoot,
    /// Empty only in the qualifier of `::name`.
    pub segments: List<Segment>,
    /// Follows `struct` or `class`, which declares a name that is not yet known.
    pub follows_record_keyword: bool,
    pub span: Span,
}

/// Either a type or a constant. A template passed to a template is a type without arguments.
#[derive(Clone, Copy, Debug)]
pub enum TemplateArgument {
    Type(TypeId),
    Value(ExprId),
}

/// `[name(arguments)]` or `[[namespace::name(arguments)]]`. Names are as written, in any case.
#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    /// [`Symbol::EMPTY`] if there is none.
    pub namespace: Symbol,
    pub name: Name,
    pub arguments: List<ExprId>,
}

macro_rules! define_ast {
    (nodes { $($arena:ident: $id:ty => $node:ty,)* } lists { $($pool:ident: $item:ty,)* }) => {
        /// A translation unit. Index it with any id or list found in it.
        #[derive(Clone, Debug, Default)]
        pub struct Ast {
            /// The declarations at file scope in the part that was parsed last, in order.
            pub root: List<DeclId>,
            /// How many declarations in that part are of functions.
            pub function_count: usize,
            $(pub $arena: LayeredArena<$id, $node>,)*
            $(pub $pool: LayeredPool<$item>,)*
        }

        impl Freeze for Ast {
            fn freeze(&mut self) -> usize {
                0 $(+ self.$arena.freeze())* $(+ self.$pool.freeze())*
            }
        }

        $(impl Index<$id> for Ast {
            type Output = $node;

            #[inline]
            fn index(&self, id: $id) -> &$node {
                &self.$arena[id]
            }
        })*

        $(impl Index<List<$item>> for Ast {
            type Output = [$item];

            #[inline]
            fn index(&self, list: List<$item>) -> &[$item] {
                &self.$pool[list]
            }
        })*
    };
}

define_ast! {
    nodes {
        decls: DeclId => Decl,
        exprs: ExprId => Expr,
        paths: PathId => Path,
        stmts: StmtId => Stmt,
        types: TypeId => Type,
    }
    lists {
        annotations: Annotation,
        attributes: Attribute,
        decl_lists: DeclId,
        dimensions: Dimension,
        enumerators: Enumerator,
        expr_lists: ExprId,
        names: Name,
        parameters: Parameter,
        segments: Segment,
        stmt_lists: StmtId,
        template_arguments: TemplateArgument,
        template_parameters: TemplateParameter,
        type_lists: TypeId,
    }
}

impl Ast {
    /// What `id` declares, under any template headers.
    pub fn without_template(&self, mut id: DeclId) -> DeclId {
        while let DeclKind::Template { declaration, .. } = self[id].kind {
            id = declaration;
        }
        id
    }

    /// Makes room for about as many nodes as real code has for so many tokens.
    pub(crate) fn start_part(&mut self, tokens: usize) {
        self.function_count = 0;
        self.decls.reserve(tokens / 16);
        self.exprs.reserve(tokens / 2);
        self.stmts.reserve(tokens / 8);
        self.types.reserve(tokens / 8);
        self.expr_lists.reserve(tokens / 8);
        self.parameters.reserve(tokens / 48);
    }
}
