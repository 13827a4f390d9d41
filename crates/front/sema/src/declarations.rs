//! What checking leaves behind: everything that later code can refer to.

use hlslc_hl::{self as hl, EnumId, FunctionId, GlobalId, Program, TypeId};
use hlslc_source::{Arena, Interner, Pool};
use hlslc_syntax::ast::{self, Ast};
use rustc_hash::FxHashMap;

use crate::builtins::Builtins;
use crate::constant::Constants;
use crate::decl::{EnumInfo, FunctionInfo, Records};
use crate::expr::OverloadIndex;
use crate::names::Scopes;
use crate::template::Templates;
use crate::vulkan::VulkanState;

/// The declarations at the start of a file, checked. It borrows nothing, so many compilations can go on from a copy.
#[derive(Clone)]
pub struct Declarations {
    pub(crate) program: Program,
    pub(crate) declared: Declared,
}

/// What analysis knows of the declarations, besides what is in the program.
#[derive(Clone)]
pub(crate) struct Declared {
    pub scopes: Scopes,
    pub builtins: Builtins,
    pub overload_index: OverloadIndex,
    pub templates: Templates,
    pub constants: Constants,
    pub vulkan: VulkanState,
    pub records: Records,
    /// Parallel to the program's functions.
    pub functions: Arena<FunctionId, FunctionInfo>,
    /// Parallel to the program's enums.
    pub enums: Arena<EnumId, EnumInfo>,
    /// The type that each struct or enum definition has made, in each instance that it is part of.
    pub defined_types: FxHashMap<(ast::DeclId, hl::Scope), TypeId>,
    /// Some minimum-precision type stands for a 16-bit one.
    pub has_stand_in_types: bool,
    pub written_uniforms: Vec<GlobalId>,
}

impl Declarations {
    /// None yet, with room for those of `ast`.
    pub(crate) fn new(ast: &Ast, names: Interner) -> Self {
        let variable_count = ast.decls.len() + ast.parameters.item_count() + ast.function_count;
        let declared = Declared {
            scopes: Scopes::new(names.count(), variable_count, ast.function_count + ast.stmts.len() / 2),
            builtins: Builtins::default(),
            overload_index: OverloadIndex::default(),
            templates: Templates::default(),
            constants: Constants::default(),
            vulkan: VulkanState::default(),
            records: Records::default(),
            functions: Arena::with_capacity(ast.function_count),
            enums: Arena::default(),
            defined_types: FxHashMap::default(),
            has_stand_in_types: false,
            written_uniforms: Vec::new(),
        };
        let mut program = Program { names, ..Program::default() };
        program.code.locals = Arena::with_capacity(variable_count);
        program.functions = Arena::with_capacity(ast.function_count);
        program.code.stmts = Pool::with_capacity(ast.stmts.len());
        program.code.operands = Pool::with_capacity(ast.expr_lists.item_count() + ast.function_count);
        program.code.exprs = Arena::with_capacity(ast.exprs.len() + ast.exprs.len() / 2);
        Declarations { program, declared }
    }
}
