//! Putting a module together: resources, entry points, the functions that they reach, and metadata.

use hlslc_d3d12::Entry;
use hlslc_d3d12::declare;
use hlslc_dxil::{self as dxil, StageState};
use hlslc_hl::{Direction, ExprKind, Function, FunctionId, GlobalId, Program, Variable};
use hlslc_llvm::{self as llvm, Attribute, Attributes, Linkage};

use crate::exporter::Exporter;

/// The pass that DXC's pipeline paused after, and the one that resumes it.
const PAUSE_MARKER: [&str; 2] = ["hlsl-hlemit", "hlsl-hlensure"];

impl Exporter<'_> {
    pub fn assemble(mut self) -> dxil::Module {
        self.annotate_structs();
        // An entry point keeps its plain name, so it is named before anything else can take that.
        self.d3d.entries.iter().for_each(|entry| self.declare_entry(entry));
        let exports = &self.source.interface.exports;
        for export in exports {
            self.declare_exported(export.function, export.name.clone());
        }
        self.declare_resources();
        self.module.subobjects.clone_from(&self.d3d.subobjects);

        let mut initializer = self.globals_initializer();
        if let Some(constructor) = initializer.take_if(|_| self.module.is_library()) {
            self.module.set_initializers(&[constructor]);
        }
        exports.iter().for_each(|export| self.define(export.function, None));
        let stages = self.source.interface.entries.iter().flat_map(|entry| entry.functions());
        stages.for_each(|function| self.define(function, initializer));
        if self.module.is_library() {
            // DXC writes these too, as internal functions.
            let unexported =
                self.program.functions.iter().filter(|(_, found)| found.can_be_external() && found.body.is_some());
            unexported.for_each(|(id, _)| _ = self.function(id));
        }
        while let Some(function) = self.undefined.pop() {
            self.define(function, None);
        }
        for (original, copy) in std::mem::take(&mut self.copies) {
            self.module.llvm[copy].body = self.module.llvm[original].body.clone();
        }

        let marker = self.module.llvm.metadata.strings(PAUSE_MARKER);
        self.module.llvm.metadata.set_named("pauseresume", vec![marker]);
        self.module.set_producer();
        self.module.emit_metadata();
        self.module
    }

    /// Tools read the layout of a variable's struct from its annotation, whether or not code uses the variable. As
    /// in DXC, that includes those of any function that could be a patch constant function.
    fn annotate_structs(&mut self) {
        let program = self.program;
        let mut types = Vec::from_iter(program.globals.iter().map(|(_, global)| global.variable.ty));
        let (mut is_reached, mut locals) = (vec![self.module.is_library(); program.functions.len()], Vec::new());
        self.source.interface.reachable.iter().for_each(|id| is_reached[id.index()] = true);
        for (id, function) in program.functions.iter() {
            if is_reached[id.index()] || gives_tess_factors(program, function) {
                types.push(function.result.ty);
                program.for_each_local(function, |local| locals.push(program.code.locals[local].ty));
            }
        }
        for ty in types.into_iter().chain(locals) {
            let ty = program.types.innermost(ty);
            let ty = program.types.object(ty).map_or(ty, |object| object.element);
            if program.types.as_struct(ty).is_some() {
                self.memory_type(ty);
            }
        }
    }

    fn declare_entry(&mut self, entry: &Entry) {
        // Lowering takes away a shader's parameters, so the other functions of a library must call a copy of it.
        let calls_it = |kind| matches!(kind, ExprKind::Call { function, .. } if function == entry.main.function);
        if self.module.is_library()
            && !matches!(entry.state, StageState::Ray(_))
            && self.program.code.exprs.iter().any(|(_, expr)| calls_it(expr.kind))
        {
            self.function(entry.main.function);
        }
        let function = self.declare_exported(entry.main.function, entry.name.clone());
        let patch_constant = entry.patch_constant.as_ref().map(|stage| {
            let name = declare::function_name(self.source, stage.function);
            self.functions[stage.function.index()].unwrap_or_else(|| self.declare_function(stage.function, name))
        });
        entry.add_to(&mut self.module, function, patch_constant);
    }

    /// The first name of a function is the one that it is defined and called under. Later ones become copies.
    fn declare_exported(&mut self, function: FunctionId, name: String) -> llvm::FunctionId {
        let first = self.functions[function.index()];
        let declared = self.declare_function(function, name);
        if let Some(first) = first {
            self.functions[function.index()] = Some(first);
            self.copies.push((first, declared));
        }
        declared
    }

    /// The function that initialises statics, if any needs code.
    fn globals_initializer(&mut self) -> Option<llvm::FunctionId> {
        let globals: Vec<GlobalId> =
            self.program.initialization_order().filter(|&id| self.needs_initializing(id)).collect();
        if globals.is_empty() {
            return None;
        }
        let module = &mut self.module.llvm;
        let ty = module.types.function(llvm::TypeId::VOID, &[]);
        let function =
            module.add_function("globals.init", ty, Attributes::of(&[Attribute::AlwaysInline, Attribute::NoUnwind]));
        module[function].linkage = Linkage::Internal;
        self.define_initializer(function, &globals);
        Some(function)
    }
}

fn gives_tess_factors(program: &Program, function: &Function) -> bool {
    let is_factor = |variable: &Variable| {
        variable.semantic.is_some_and(|semantic| program.text(semantic.name).eq_ignore_ascii_case("SV_TessFactor"))
    };
    let parameters = function.parameters.iter().filter(|parameter| parameter.direction != Direction::In);
    parameters.map(|parameter| &program.code.locals[parameter.local]).chain([&function.result]).any(|output| {
        let fields = program.types.as_struct(output.ty).map_or(&[][..], |record| &record.fields);
        is_factor(output) || fields.iter().any(|field| is_factor(&field.variable))
    })
}
