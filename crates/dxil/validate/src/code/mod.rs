//! The one pass over the code. It checks each instruction, and notes what the rules for whole entry points need.

mod access;
mod attachments;
mod barrier;
mod flow;
mod handles;
mod hit_objects;
mod instruction;
mod interface;
mod memory;
mod mesh;
mod nodes;
mod operation;
mod sampling;

use hlslc_dxil::{DxilOp, EntryPoint, Module};
use hlslc_llvm::{self as llvm, Body, FunctionId, GlobalId, InstId, Value};
use hlslc_source::Code;
use rustc_hash::FxHashMap;

use crate::Report;
use crate::types::TypeRules;

pub(crate) struct Usage {
    /// Indexed by [`FunctionId`].
    pub functions: Vec<FunctionUsage>,
    /// Indexed by [`GlobalId`].
    pub used_globals: Vec<bool>,
}

/// What one function uses directly. A `u32` is the source position of the first use.
#[derive(Clone, Default)]
pub(crate) struct FunctionUsage {
    pub is_called: bool,
    /// Defined functions, once for each call.
    pub callees: Vec<FunctionId>,
    pub globals: Vec<GlobalId>,
    pub ops: Vec<(DxilOp, u32)>,
    pub needs_group: Option<u32>,
    pub needs_node: Option<u32>,
    pub needs_reordering: Option<u32>,
    /// For each output of an entry point, or each patch constant of a patch constant function.
    pub written_columns: Vec<u8>,
}

impl FunctionUsage {
    pub fn first_use(&self, op: DxilOp) -> Option<u32> {
        self.ops.iter().find(|used| used.0 == op).map(|used| used.1)
    }
}

/// The state that outlasts a function.
struct Shared {
    usage: Usage,
    /// For each declaration, the operation that it was last found right for.
    checked_ops: Vec<Option<DxilOp>>,
    /// For each global, the last function that used it.
    last_users: Vec<Option<FunctionId>>,
    /// For each UAV id, whether its counter was first seen to go up, and where.
    counter_directions: FxHashMap<u32, (bool, u32)>,
    /// The result of `getDimensions`, if the module has that type.
    dimensions_type: Option<llvm::TypeId>,
}

struct Checker<'a, 'b> {
    module: &'a Module,
    llvm: &'a llvm::Module,
    id: FunctionId,
    body: &'a Body,
    /// The entry point that this is the function or the patch constant function of.
    entry: Option<&'a EntryPoint>,
    usage: FunctionUsage,
    mesh_calls: Vec<(DxilOp, InstId)>,
    shared: &'a mut Shared,
    types: &'a mut TypeRules<'b>,
    report: &'a mut Report,
}

pub(crate) fn check(module: &Module, types: &mut TypeRules<'_>, report: &mut Report) -> Usage {
    let llvm = &module.llvm;
    let (function_count, global_count) = (llvm.functions.len(), llvm.globals.len());
    let mut shared = Shared {
        usage: Usage {
            functions: vec![FunctionUsage::default(); function_count],
            used_globals: vec![false; global_count],
        },
        checked_ops: vec![None; function_count],
        last_users: vec![None; global_count],
        counter_directions: FxHashMap::default(),
        dimensions_type: llvm.types.find_struct("dx.types.Dimensions"),
    };
    let mut entries = vec![None; function_count];
    for entry in &module.entries {
        for function in entry.functions() {
            entries[function.index()] = Some(entry);
        }
    }
    for (id, function) in llvm.defined_functions() {
        let (body, entry, shared) = (&function.body, entries[id.index()], &mut shared);
        let (usage, mesh_calls) = Default::default();
        Checker { module, llvm, id, body, entry, usage, mesh_calls, shared, types, report }.check_function();
    }
    report.position = 0;
    shared.usage
}

impl Checker<'_, '_> {
    fn check_function(mut self) {
        let body = self.body;
        for &block in &body.order {
            for &inst in &body[block] {
                self.report.position = body[inst].position;
                self.check_instruction(inst);
            }
            self.check_unreachable(&body[block]);
        }
        self.check_flow();
        self.check_mesh_calls();
        self.check_completed_records();
        let usage = &mut self.shared.usage.functions[self.id.index()];
        *usage = FunctionUsage { is_called: usage.is_called, ..self.usage };
    }

    fn is_undef(&self, value: Value) -> bool {
        self.llvm.constants.is_undef(value)
    }

    fn as_int(&self, value: Value) -> Option<u64> {
        self.llvm.constants.as_int(value)
    }

    fn type_of(&self, value: Value) -> llvm::TypeId {
        self.llvm.type_of(self.body, value)
    }

    fn need_group(&mut self) {
        self.usage.needs_group.get_or_insert(self.report.position);
    }

    fn require_model(&mut self, minor: u8, what: &str) {
        require!(
            self.report,
            self.module.profile().has_model(minor),
            Code::ShaderModel,
            "{what} needs shader model 6.{minor}"
        );
    }
}
