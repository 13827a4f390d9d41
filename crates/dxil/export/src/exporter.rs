//! The state of one export, and how types map to LLVM's.

use hlslc_d3d12::declare::{self, Declarer};
use hlslc_dxil::{self as dxil, Level};
use hlslc_hl::effects::Analysis;
use hlslc_hl::{self as hl, FunctionId, Numeric, Object, Program, Type, TypeId};
use hlslc_llvm::{self as llvm, Value};
use hlslc_source::{Code, Diagnostics, Span};
use hlslc_spec::Options;
use hlslc_spec::object::ObjectKind;
use hlslc_walk::scalar_type;
use hlslc_walk::trace::Trace;
use rustc_hash::FxHashMap;

use crate::globals::Home;
use crate::operation::Operations;

pub(crate) struct Exporter<'m> {
    pub source: &'m hl::Module,
    pub d3d: &'m hlslc_d3d12::Interface,
    pub program: &'m Program,
    pub options: &'m Options,
    diagnostics: &'m mut Diagnostics,
    pub module: dxil::Module,
    pub declarer: Declarer<'m>,
    pub operations: Operations,
    /// By the index of a global, once it has been declared.
    pub homes: Vec<Option<Home>>,
    /// By the index of a function, once it has been declared.
    pub functions: Vec<Option<llvm::FunctionId>>,
    /// The functions that are declared and still need their bodies.
    pub undefined: Vec<FunctionId>,
    /// Functions that are exported under a second name, each with the declaration of that.
    pub copies: Vec<(llvm::FunctionId, llvm::FunctionId)>,
    pub effects: Analysis<'m>,
    /// How often each name has been asked for by a global or a function.
    name_counts: FxHashMap<String, u32>,
    /// Only for debug information.
    pub trace: Option<&'m mut Trace>,
}

impl<'m> Exporter<'m> {
    pub fn new(
        source: &'m hl::Module,
        d3d: &'m hlslc_d3d12::Interface,
        trace: Option<&'m mut Trace>,
        diagnostics: &'m mut Diagnostics,
    ) -> Self {
        let hl::Module { program, options, .. } = source;
        Exporter {
            source,
            d3d,
            program,
            options,
            diagnostics,
            module: dxil::Module::for_compile(Level::High, options),
            declarer: Declarer::new(source),
            operations: Operations::default(),
            homes: vec![None; program.globals.len()],
            functions: vec![None; program.functions.len()],
            undefined: Vec::new(),
            copies: Vec::new(),
            effects: Analysis::new(program),
            name_counts: FxHashMap::default(),
            trace,
        }
    }

    /// Reports that high-level DXIL cannot hold `what`, and returns a value to go on with.
    pub fn unsupported(&mut self, span: Span, what: &str) -> Value {
        self.diagnostics.error(Code::NotExportable, span, format!("{what} cannot be written as high-level DXIL"));
        let string = self.memory_type(TypeId::STRING);
        self.module.llvm.constants.undef(string)
    }

    /// `name`, with a number after it if it is taken.
    pub fn unique_name(&mut self, name: String) -> String {
        let count = self.name_counts.entry(name.clone()).or_default();
        *count += 1;
        if *count == 1 { name } else { format!("{name}.{count}") }
    }

    pub fn memory_type(&mut self, ty: TypeId) -> llvm::TypeId {
        self.declarer.memory_type(&mut self.module, ty)
    }

    pub fn value_type(&mut self, ty: TypeId) -> llvm::TypeId {
        self.declarer.value_type(&mut self.module, ty)
    }

    /// As [`Self::value_type`], for a type that the program may not have.
    pub fn numeric_type(&mut self, numeric: Numeric) -> llvm::TypeId {
        declare::numeric_type(&mut self.module.llvm.types, numeric, scalar_type(numeric.scalar))
    }

    /// The size of a variable in bytes.
    pub fn size_of(&mut self, ty: TypeId) -> u64 {
        let ty = self.memory_type(ty);
        llvm::DataLayout::parse(&self.module.llvm.data_layout).alloc_size(&self.module.llvm.types, ty)
    }

    /// The constant that annotates a handle to `resource`.
    pub fn resource_properties(&mut self, resource: Object, coherence: hlslc_hl::Coherence) -> Value {
        let properties =
            declare::object_properties(self.source, resource, coherence).expect("only a resource has a handle");
        properties.to_constant(&mut self.module.llvm)
    }

    /// Whether `ty` is an entry of a descriptor heap, which is a bare handle.
    pub fn is_descriptor(&self, ty: TypeId) -> bool {
        let kind = self.program.types.object(ty).map(|object| object.kind);
        matches!(kind, Some(ObjectKind::HeapResource | ObjectKind::HeapSampler))
    }

    /// Whether values of `ty` exist only in memory.
    pub fn is_aggregate(&self, ty: TypeId) -> bool {
        match self.program.types.get(ty) {
            Type::Array { .. } | Type::Struct(_) => true,
            Type::Object(object) => object.kind.is_patch(),
            _ => false,
        }
    }

    /// Whether `ty` has a ray query or a hit object, which are made when they are declared.
    pub fn needs_construction(&self, ty: TypeId) -> bool {
        self.program.types.has_object_of(ty, &[ObjectKind::RayQuery, ObjectKind::HitObject])
    }
}
