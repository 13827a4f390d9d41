//! The high-level module: the one waist of the compiler.
//!
//! Semantic analysis builds a [`Program`], `hlslc-interface` describes its interface, and both the `-fcgl` export and the
//! lowering only read the result. Every language rule is decided before this point and is explicit here: names are
//! resolved, templates instantiated, overloads chosen and conversions written out. Vectors, matrices, structs, objects
//! and nested control flow are kept. Knows no syntax.
//!
//! Internal to hlslc: this crate has no stable interface.

mod code;
mod declaration;
pub mod effects;
pub mod interface;
pub mod layout;
pub mod names;
mod order;
mod orientation;
pub mod outline;
mod passing;
mod scalar;
mod subobject;
mod types;
pub mod vulkan;

pub use code::{BranchHint, Case, Code, Expr, ExprId, ExprKind, Loop, LoopHint, Stmt, StmtKind, Swizzle};
pub use declaration::{
    Attribute, AttributeArgument, AttributeKind, ConstantBlock, ConstantBlockId, Direction, Function, FunctionId,
    Global, GlobalId, LocalId, Namespace, NamespaceId, Normalization, PackOffset, Parameter, Register, Scope, Semantic,
    Storage, Storing, Takes, TemplateArgument, Variable,
};
pub use hlslc_number::{BinaryOp, ScalarClass, UnaryOp};
pub use hlslc_spec::{Coherence, Modifiers, PayloadAccess, Shape};
pub use order::{Order, Timing};
pub use scalar::{Number, Scalar};
pub use subobject::{Subobject, SubobjectMembers, SubobjectType};
pub use types::{
    BitField, BitRange, Enum, EnumId, Field, Numeric, Object, Reshape, Struct, StructId, Type, TypeId, Types,
};

use hlslc_source::{Arena, Freeze, Interner, LayeredArena, LayeredMap, Symbol};
use hlslc_spec::semantic::split_index;
use hlslc_spec::{Options, Orientation};

/// A checked translation unit.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub names: Interner,
    pub types: Types,
    pub namespaces: Arena<NamespaceId, Namespace>,
    /// In order of declaration.
    pub globals: LayeredArena<GlobalId, Global>,
    /// The statics whose values depend on when their initialisers run, in the order that those do. Each is zero until
    /// then. All other statics get their values first, in order of declaration.
    pub computed_statics: Vec<GlobalId>,
    pub constant_blocks: Arena<ConstantBlockId, ConstantBlock>,
    pub functions: LayeredArena<FunctionId, Function>,
    /// The name of each function, apart from the rest so that a search is quick.
    pub function_names: Vec<Symbol>,
    /// The attributes of parameters, which only work graphs have, sorted by parameter and then as written.
    pub parameter_attributes: Vec<(LocalId, Attribute)>,
    /// The casts and constructors that give a matrix, each with the orientation that its type spells.
    pub cast_orientations: LayeredMap<ExprId, Option<Orientation>>,
    /// Those that any declaration has, used or not. It spares most programs a search for a rare one.
    pub written_modifiers: Modifiers,
    pub subobjects: Vec<Subobject>,
    pub vulkan: vulkan::Vulkan,
    pub code: Code,
    pub order: Order,
}

impl Freeze for Program {
    fn freeze(&mut self) -> usize {
        let tables = self.names.freeze() + self.types.freeze() + self.cast_orientations.freeze();
        let functions = self.functions.freeze() + size_of_val(self.function_names.as_slice());
        tables + self.globals.freeze() + functions + self.code.freeze()
    }
}

impl Program {
    pub fn text(&self, symbol: Symbol) -> &str {
        self.names.text(symbol)
    }

    pub fn add_function(&mut self, function: Function) -> FunctionId {
        self.function_names.push(function.result.name);
        self.functions.push(function)
    }

    /// Those of any scope, in order of declaration.
    pub fn functions_named(&self, name: &str) -> impl Iterator<Item = (FunctionId, &Function)> + use<'_> {
        let name = self.names.find(name);
        let named = self.functions.ids().zip(&self.function_names).filter(move |(_, own)| Some(**own) == name);
        named.map(|(id, _)| (id, &self.functions[id]))
    }

    /// Every global, in an order that gives the statics their first values as [`Self::computed_statics`] says.
    pub fn initialization_order(&self) -> impl Iterator<Item = GlobalId> {
        let mut is_computed = vec![false; self.globals.len()];
        self.computed_statics.iter().for_each(|id| is_computed[id.index()] = true);
        self.globals.ids().filter(move |id| !is_computed[id.index()]).chain(self.computed_statics.iter().copied())
    }

    /// The strings that the attributes of one `kind` give `function`.
    pub fn attribute_texts(&self, function: FunctionId, kind: AttributeKind) -> impl Iterator<Item = &str> {
        self.functions[function].attributes.iter().filter_map(move |attribute| match attribute.arguments[..] {
            [AttributeArgument::String(text), ..] if attribute.kind == kind => Some(self.text(text)),
            _ => None,
        })
    }

    pub fn attributes_of(&self, parameter: LocalId) -> impl Iterator<Item = &Attribute> {
        let first = self.parameter_attributes.partition_point(|(local, _)| local.index() < parameter.index());
        self.parameter_attributes[first..].iter().take_while(move |(local, _)| *local == parameter).map(|row| &row.1)
    }

    /// Whether `variable` is `precise`, or has a semantic that `-precise-output` names.
    pub fn is_precise(&self, variable: &Variable, options: &Options) -> bool {
        let is_named = |semantic: Semantic| {
            let (name, index) = split_index(self.text(semantic.name));
            let mut outputs = options.precise_outputs.iter().map(|output| split_index(output));
            outputs.any(|output| output.0.eq_ignore_ascii_case(name) && output.1 == index)
        };
        variable.modifiers.contains(Modifiers::PRECISE) || variable.semantic.is_some_and(is_named)
    }

    /// Whether the source gave a variable this name. The compiler's own have none, or one with a dot.
    pub fn is_written_name(&self, name: Symbol) -> bool {
        name != Symbol::EMPTY && !self.text(name).contains('.')
    }
}

/// A program together with the interface that it shows to an application.
#[derive(Debug)]
pub struct Module {
    pub program: Program,
    pub options: Options,
    pub interface: interface::Interface,
}
