//! Functions that are not inlined: ray-tracing shaders, exports, those that another library defines, and `[noinline]`
//! ones.
//!
//! They keep DXC's calling convention, so that libraries of both compilers link. Scalars, vectors and matrices go by
//! value. Structs, arrays and `out` parameters go by pointer, and such a result is stored through an extra parameter.

mod calls;
mod definitions;
mod memory;
mod noinline;
mod objects;
mod placement;
mod statics;
mod values;

use hlslc_source::Code;
use hlslc_walk::{Place, Start};

use hlslc_bind::MOST_INLINED_EXPORTS;
use hlslc_d3d12::declare::Declarer;
use hlslc_dxil as dxil;
use hlslc_hl::effects::Actions;
use hlslc_hl::interface::Export;
use hlslc_hl::{self as hl, FunctionId};
use hlslc_llvm as llvm;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lowerer::Lowerer;
pub use objects::store_resources_as_variables;

/// All of it stays empty for a shader that is inlined whole.
#[derive(Default)]
pub struct Library<'a> {
    /// Those that are still to be defined.
    exports: Vec<&'a Export>,
    declared: FxHashMap<String, llvm::FunctionId>,
    needs_entry: FxHashMap<FunctionId, bool>,
    /// The `[noinline]` functions whose calls can stay.
    noinline: FxHashSet<FunctionId>,
    /// Some stay, and a mark of `NonUniformResourceIndex` may have to cross their calls.
    may_lose_marks: bool,
    /// The exports that cut a long chain of them.
    called_exports: FxHashMap<FunctionId, &'a Export>,
    versions: noinline::Versions,
    /// The patches that lie in memory.
    patches: Vec<Place>,
}

impl<'a> Lowerer<'a> {
    /// Decides which `[noinline]` functions can stay, and which statics are shared. Call it before any walk.
    pub fn plan_functions(&mut self) {
        let (program, interface) = (self.program, &self.module.interface);
        let roots: Vec<_> = interface.roots().collect();
        self.share_large_statics(&roots);
        if interface.exports.is_empty() && !interface.reachable.iter().any(|&id| program.functions[id].is_noinline()) {
            return;
        }
        let accesses = self.static_accesses(&roots);
        for export in &interface.exports {
            if self.plan_export(export, &accesses) {
                self.target.library.exports.push(export);
            }
        }
        self.cut_chains();
        for id in program.reachable_functions(&roots) {
            if program.functions[id].is_noinline() && self.can_keep(id) && self.share_statics(id, &accesses).is_ok() {
                self.target.library.noinline.insert(id);
            }
        }
        self.target.library.may_lose_marks = self.keeps_calls()
            && self.effects_from(&roots).any(|effects| effects.actions.contains(Actions::MARKS_NON_UNIFORM));
    }

    /// Whether a call of a `[noinline]` function may stay.
    pub fn keeps_calls(&self) -> bool {
        !self.target.library.noinline.is_empty()
    }

    fn cut_chains(&mut self) {
        let exports = self.target.library.exports.iter().filter(|export| !export.is_shader_copy);
        let exports: FxHashMap<_, _> = exports.map(|&export| (export.function, export)).collect();
        if exports.len() >= MOST_INLINED_EXPORTS as usize {
            let mut chains = FxHashMap::default();
            exports.keys().for_each(|&id| _ = self.chain_length(id, &exports, &mut chains));
        }
    }

    /// How many exports a call of `id` would inline, one within another.
    fn chain_length(
        &mut self,
        id: FunctionId,
        exports: &FxHashMap<FunctionId, &'a Export>,
        known: &mut FxHashMap<FunctionId, u32>,
    ) -> u32 {
        if let Some(&length) = known.get(&id) {
            return length;
        }
        let (code, function, mut length) = (self.code, &self.program.functions[id], 0);
        code.walk_body(function.body.unwrap_or_default(), &mut |expr| {
            if let hl::ExprKind::Call { function, .. } = code[expr].kind {
                length = length.max(self.chain_length(function, exports, known));
            }
        });
        let can_call = self.has_passable_signature(function) && !self.has_open_array_parameter(function);
        if let Some(&export) = exports.get(&id).filter(|_| can_call) {
            length = (length + 1) % MOST_INLINED_EXPORTS;
            self.target.library.called_exports.extend((length == 0).then_some((id, export)));
        }
        *known.entry(id).or_insert(length)
    }

    /// Tells whether `export` is to be defined. The copy of a shader is left out if it would not work as a function.
    fn plan_export(&mut self, export: &Export, accesses: &statics::Accesses) -> bool {
        let function = &self.program.functions[export.function];
        // Valid DXIL cannot use the address of groupshared memory without naming its variable.
        if !function.is_export && self.has_groupshared_parameter(function) {
            return false;
        }
        if export.is_shader_copy {
            return self.has_passable_signature(function)
                && !self.needs_entry(export.function)
                && self.share_statics(export.function, accesses).is_ok();
        }
        if let Err(id) = self.share_statics(export.function, accesses) {
            let variable = &self.program.globals[id].variable;
            let name = self.program.text(variable.name);
            self.set_span(variable.span);
            self.error(
                Code::StaticObjectInExport,
                format!("an export cannot use '{name}', a static object that may change"),
            );
        }
        true
    }

    /// Defines all that is not an entry point.
    pub fn define_other_functions(&mut self) {
        for export in std::mem::take(&mut self.target.library.exports) {
            self.leave_stage();
            self.define_linked(Start::Call(export.function), export.name.clone());
        }
        if self.target.output.is_library() {
            self.define_constructor();
        }
        self.define_versions();
        self.preset_shared_statics();
    }

    /// Runs `declare` with the target module, whose code is otherwise the builder's.
    pub fn with_target<T>(&mut self, declare: impl FnOnce(&mut Declarer<'a>, &mut dxil::Module) -> T) -> T {
        std::mem::swap(&mut self.walk.target.output.llvm, &mut self.walk.builder.module);
        let declared = declare(&mut self.walk.target.declarer, &mut self.walk.target.output);
        std::mem::swap(&mut self.walk.target.output.llvm, &mut self.walk.builder.module);
        declared
    }

    /// A free name for a function that is not exported. As in DXC, `-exports` gives it a prefix.
    fn internal_name(&self, mut name: String) -> String {
        if !self.options.library.exports.is_empty() {
            name.insert_str(name.len() - name.trim_start_matches(dxil::MANGLED_PREFIX).len(), "internal.");
        }
        if self.target.library.declared.contains_key(&name) {
            name += &format!(".{}", self.builder.module.functions.len());
        }
        name
    }

    fn has_groupshared_parameter(&self, function: &hl::Function) -> bool {
        function.parameters.iter().any(|parameter| self.program.is_groupshared(parameter.local))
    }

    /// No argument has the type of one, so it cannot be passed in a real call.
    fn has_open_array_parameter(&self, function: &hl::Function) -> bool {
        function.parameters.iter().any(|parameter| self.types.is_open_array(self.code.locals[parameter.local].ty))
    }

    fn has_passable_signature(&self, function: &hl::Function) -> bool {
        let parameters = function.parameters.iter().map(|parameter| &self.code.locals[parameter.local]);
        parameters.chain([&function.result]).all(|variable| self.is_passable(variable.ty))
    }

    /// Reports what keeps `function` from being called across libraries, and tells whether nothing does.
    fn check_linkable(&mut self, function: &hl::Function) -> bool {
        let name = self.program.text(function.result.name);
        let (code, problem) = if !self.has_passable_signature(function) {
            (Code::ObjectAcrossLibraries, "must not contain a resource or a stream in a parameter or its result")
        } else if self.has_groupshared_parameter(function) {
            (Code::GroupsharedAcrossLibraries, "must not have a groupshared parameter")
        } else {
            return true;
        };
        self.error(code, format!("the exported or external function '{name}' {problem}"));
        false
    }
}
