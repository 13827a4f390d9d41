//! The state of the description of one module, and its compile unit.

use hlslc_hl::{self as hl, Program};
use hlslc_llvm::{self as llvm, DebugKind, MdId};
use hlslc_source::Symbol;
use hlslc_walk::trace::Trace;
use rustc_hash::FxHashMap;

use crate::layout::Layouts;
use crate::nodes::{self, Members};
use crate::{Code, Compiled};

/// LLVM keeps a column in 16 bits, and takes 0 for an unknown one.
const MAX_COLUMN: u32 = u16::MAX as u32;
const TYPICAL_DECLARATIONS: usize = 200;

/// A source offset as debug nodes have it. Line 0 of the main file is nowhere.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub file: MdId,
    pub line: u64,
    pub column: u64,
}

pub(crate) struct Describer<'a> {
    pub origin: &'a Compiled<'a>,
    pub code: &'a Code<'a>,
    pub program: &'a Program,
    pub llvm: &'a mut llvm::Module,
    pub layouts: Layouts<'a>,
    pub known: Known<'a>,
    pub members: Members,
}

/// The nodes that have been made.
#[derive(Default)]
pub(crate) struct Known<'a> {
    pub types: FxHashMap<hl::TypeId, MdId>,
    /// The structs, which are known here before their members are.
    pub structs: FxHashMap<hl::StructId, MdId>,
    pub functions: FxHashMap<hl::FunctionId, MdId>,
    /// By subprogram and offset.
    pub blocks: FxHashMap<(MdId, u32), MdId>,
    /// By scope and file, the block that holds the scope's code from another file.
    pub foreign_blocks: FxHashMap<(MdId, MdId), MdId>,
    /// The typedefs such as `float3`.
    pub short_names: FxHashMap<hl::TypeId, MdId>,
    /// The file of the latest site.
    last_file: Option<(&'a str, MdId)>,
}

/// Gives `llvm` its locations and variables, and returns the compile unit.
pub(crate) fn describe(llvm: &mut llvm::Module, origin: &Compiled<'_>, code: &Code<'_>) -> MdId {
    let (program, Trace { functions: traces, .. }) = (&code.source.program, code.trace);
    let (known, members) = Default::default();
    let inst_count: usize = llvm.functions.iter().flat_map(|function| &function.body.blocks).map(Vec::len).sum();
    llvm.metadata.reserve_debug_nodes(TYPICAL_DECLARATIONS + inst_count);
    let layouts = Layouts::new(&program.types);
    let mut describer = Describer { origin, code, program, llvm, layouts, known, members };
    let traces: FxHashMap<_, _> = traces.iter().map(|trace| (trace.function, trace)).collect();
    let defined = describer.llvm.defined_functions();
    let defined: Vec<_> = defined.map(|(id, _)| (id, traces.get(&id).copied())).collect();
    // These come first, so that a function which is also inlined has one subprogram.
    let subprograms: Vec<_> = defined.iter().map(|&(id, trace)| describer.own_subprogram(id, trace)).collect();
    for (&(id, trace), subprogram) in defined.iter().zip(subprograms) {
        describer.describe_body(id, trace, subprogram);
    }
    describer.compile_unit()
}

impl Describer<'_> {
    pub fn site(&mut self, offset: u32) -> Site {
        let position = self.origin.files.physical_position(offset);
        let (name, line, column) = position.map_or((self.origin.main_file(), 0, 0), |at| (at.file, at.line, at.column));
        let known = self.known.last_file.filter(|last| std::ptr::eq(last.0, name));
        let file = known.map_or_else(|| nodes::file(&mut self.llvm.metadata, name), |last| last.1);
        self.known.last_file = Some((name, file));
        Site { file, line: line.into(), column: if column > MAX_COLUMN { 0 } else { column.into() } }
    }

    pub fn node(&mut self, kind: DebugKind, operands: &[(&str, MdId)], numbers: &[(&str, u64)]) -> MdId {
        self.llvm.metadata.debug_node(kind, operands, numbers)
    }

    pub fn text(&mut self, text: &str) -> MdId {
        self.llvm.metadata.string(text)
    }

    /// The field for a name, unless it is empty.
    pub fn name(&mut self, name: Symbol) -> Option<(&'static str, MdId)> {
        (name != Symbol::EMPTY).then(|| ("name", self.text(self.program.text(name))))
    }

    fn compile_unit(mut self) -> MdId {
        let file = self.site(0).file;
        let unit = nodes::compile_unit(&mut self.llvm.metadata, file);
        self.members.globals = self.globals(unit);
        self.members.complete(&mut self.llvm.metadata, unit);
        unit
    }
}
