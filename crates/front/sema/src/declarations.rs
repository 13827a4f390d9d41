//! What checking leaves behind: everything that later code can refer to.

use hlslc_hl::{FunctionId, Order, Program};
use hlslc_source::{Diagnostics, Freeze, Interner, LayeredArena, Reported};
use hlslc_spec::Options;
use hlslc_syntax::ast::Ast;

use crate::Checker;
use crate::builtins::Builtins;
use crate::call_graph::Calls;
use crate::constant::Constants;
use crate::convert::Literals;
use crate::decl::{FunctionInfo, Records, Uniforms};
use crate::expr::OverloadIndex;
use crate::names::Scopes;
use crate::template::Templates;
use crate::types::TypeState;
use crate::vulkan::VulkanState;

/// The declarations at the start of a file, checked. It borrows nothing, so many compilations can go on from a copy.
#[derive(Clone)]
pub struct Declarations {
    pub(crate) program: Program,
    pub(crate) declared: Declared,
}

/// What analysis knows of the declarations, besides what is in the program. Only its own module can change a part.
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
    pub literals: Literals,
    pub types: TypeState,
    pub uniforms: Uniforms,
    /// What the initialisers of globals call.
    pub file_calls: Calls,
}

impl Declarations {
    /// None yet.
    pub fn new(names: Interner) -> Self {
        let declared = Declared { scopes: Scopes::of_file(), ..Declared::default() };
        Declarations { program: Program { names, ..Program::default() }, declared }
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

    /// Does now, for all the compilations that will go on from here, what it can of [`Self::finish`]. They may then leave
    /// out bodies that cannot run. `scratch` only takes diagnostics that do not count.
    pub fn prepare_to_share(&mut self, ast: &Ast, options: &Options, scratch: &mut Diagnostics) {
        if self.declared.templates.has_new_requests() {
            let voucher = Checker::new(self.clone(), ast, options, scratch).vouch();
            self.declared.templates.accept(voucher);
        }
    }

    /// Ends the translation unit with the checks that need all of it, or its entry point.
    pub fn finish(
        self,
        ast: &Ast,
        options: &Options,
        wants_every_body: bool,
        diagnostics: &mut Diagnostics,
    ) -> Result<Program, Reported> {
        let mut checker = Checker::new(self, ast, options, diagnostics);
        match wants_every_body {
            true => checker.check_requested_bodies(),
            false => checker.check_needed_bodies(),
        }
        checker.complete_pointees();
        let roots = checker.roots();
        checker.check_call_graph(&roots);
        checker.check_availability(&roots);
        checker.check_placement(&roots);
        checker.diagnostics.check()?;
        checker.schedule_instances();
        checker.copy_written_uniforms(&roots, wants_every_body);
        checker.pass_references_through();
        checker.replace_minimum_precision(&roots);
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
        let Declared { scopes, templates, constants, records, functions, .. } = &mut self.declared;
        let tables = templates.freeze() + constants.freeze() + records.freeze();
        self.program.freeze() + scopes.freeze() + functions.freeze() + tables
    }
}
