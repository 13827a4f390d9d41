//! What checking leaves behind: everything that later code can refer to.

use hlslc_hl::{self as hl, EnumId, FunctionId, GlobalId, Order, Program, TypeId};
use hlslc_source::{Arena, Diagnostics, Freeze, Interner, LayeredArena, LayeredMap, Reported};
use hlslc_spec::Options;
use hlslc_syntax::ast::{self, Ast};

use crate::Checker;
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
#[derive(Clone, Default)]
pub(crate) struct Declared {
    pub scopes: Scopes,
    pub builtins: Builtins,
    pub overload_index: OverloadIndex,
    pub templates: Templates,
    pub constants: Constants,
    pub vulkan: VulkanState,
    pub records: Records,
    /// Parallel to the program's functions.
    pub functions: LayeredArena<FunctionId, FunctionInfo>,
    /// Parallel to the program's enums.
    pub enums: Arena<EnumId, EnumInfo>,
    /// The type that each struct or enum definition has made, in each instance that it is part of.
    pub defined_types: LayeredMap<(ast::DeclId, hl::Scope), TypeId>,
    /// Some minimum-precision type stands for a 16-bit one.
    pub has_stand_in_types: bool,
    pub written_uniforms: Vec<GlobalId>,
    /// What the initialisers of globals call.
    pub called_at_file_scope: Vec<FunctionId>,
}

impl Declarations {
    /// None yet.
    pub fn new(names: Interner) -> Self {
        Declarations { program: Program { names, ..Program::default() }, declared: Declared::default() }
    }

    pub fn names_mut(&mut self) -> &mut Interner {
        &mut self.program.names
    }

    /// Checks the part of `ast` that was parsed last, reporting as many independent errors as it can. The options are
    /// those [for declarations](Options::for_declarations).
    #[must_use]
    pub fn add(mut self, ast: &Ast, options: &Options, diagnostics: &mut Diagnostics) -> Self {
        self.make_room_for(ast);
        self.program.order = if options.vulkan.is_some() { Order::Vulkan } else { Order::Direct3d };
        let mut checker = Checker::new(self, ast, options, diagnostics);
        checker.declare_all(ast.root);
        Declarations { program: checker.program, declared: checker.declared }
    }

    /// Ends the translation unit with the checks that need all of it, or its entry point.
    pub fn finish(self, ast: &Ast, options: &Options, diagnostics: &mut Diagnostics) -> Result<Program, Reported> {
        let mut checker = Checker::new(self, ast, options, diagnostics);
        checker.check_requested_bodies();
        checker.complete_pointees();
        checker.check_call_graph();
        checker.check_availability();
        checker.check_placement();
        checker.diagnostics.check()?;
        checker.schedule_instances();
        checker.copy_written_uniforms();
        checker.pass_references_through();
        checker.replace_minimum_precision();
        Ok(checker.program)
    }

    fn make_room_for(&mut self, ast: &Ast) {
        let Declarations { program, declared } = self;
        let (functions, stmts, exprs) = (ast.function_count, ast.stmts.added().len(), ast.exprs.added().len());
        let variables = ast.decls.added().len() + ast.parameters.added().len() + functions;
        declared.scopes.make_room(program.names.count(), variables, functions + stmts / 2);
        declared.functions.reserve(functions);
        program.functions.reserve(functions);
        program.code.locals.reserve(variables);
        program.code.stmts.reserve(stmts);
        program.code.operands.reserve(ast.expr_lists.added().len() + functions);
        program.code.exprs.reserve(exprs + exprs / 2);
    }
}

impl Freeze for Declarations {
    fn freeze(&mut self) -> usize {
        let Declared { scopes, templates, constants, records, functions, defined_types, .. } = &mut self.declared;
        let tables = templates.freeze() + constants.freeze() + records.freeze() + defined_types.freeze();
        self.program.freeze() + scopes.freeze() + functions.freeze() + tables
    }
}
