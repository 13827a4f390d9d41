//! The metadata that DXIL attaches to single instructions.

use hlslc_llvm::{self as llvm, Body, Flags, InstId, MdId, Op, TypeId};

use crate::{Module, Numbered, ShaderFlags};
use hlslc_spec::numbered;

/// The kind of attachment that holds [`FlowHint`]s.
pub const CONTROL_FLOW_HINTS: &str = "dx.controlflow.hints";
pub(crate) const VARIABLE_LAYOUT: &str = "dx.dbg.varlayout";

numbered! {
    /// An attribute of an `if` or `switch`.
    FlowHint { Branch = 1, Flatten = 2, FastOpt = 3, AllowUavCondition = 4, ForceCase = 5, Call = 6 }
}

/// A mark that an instruction either has or lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `dx.precise`: the result must not be refactored.
    Precise,
    /// `dx.nonuniform`: the index of a resource array differs between lanes.
    NonUniform,
    /// `dx.temp`: the `alloca` is a temporary of the compiler's.
    Temporary,
}

impl Mark {
    /// The kind of attachment.
    pub fn name(self) -> &'static str {
        ["dx.precise", "dx.nonuniform", "dx.temp"][self as usize]
    }

    /// Marks `inst`.
    pub fn set(self, module: &mut llvm::Module, body: &mut Body, inst: InstId) {
        let one = [Some(module.md_i32(1))];
        let node = module.metadata.node(if self == Mark::Temporary { &[] } else { &one });
        body.attach(inst, module.metadata.kind(self.name()), node);
    }

    /// Whether `inst` has the mark.
    pub fn is_on(self, module: &llvm::Module, body: &Body, inst: InstId) -> bool {
        attachment(module, body, inst, self.name()).is_some()
    }
}

fn attachment(module: &llvm::Module, body: &Body, inst: InstId, kind: &str) -> Option<MdId> {
    body.attachment(inst, module.metadata.find_kind(kind)?)
}

fn integers(module: &llvm::Module, node: Option<MdId>) -> impl Iterator<Item = u32> {
    let operands = node.map_or(&[][..], |node| module.metadata.operands(node));
    operands.iter().filter_map(|&operand| Some(module.md_as_int(operand?)? as u32))
}

/// The hints on a branch or switch.
pub fn flow_hints(module: &llvm::Module, body: &Body, branch: InstId) -> Vec<FlowHint> {
    integers(module, attachment(module, body, branch, CONTROL_FLOW_HINTS)).filter_map(FlowHint::from_number).collect()
}

/// Adds hints to a branch or switch, after any that it has.
pub fn add_flow_hints(module: &mut llvm::Module, body: &mut Body, branch: InstId, hints: &[FlowHint]) {
    let mut all = flow_hints(module, body, branch);
    for hint in hints {
        if !all.contains(hint) {
            all.push(*hint);
        }
    }
    if !all.is_empty() {
        let mut operands = vec![Some(module.metadata.string(CONTROL_FLOW_HINTS))];
        operands.extend(all.iter().map(|hint| Some(module.md_i32(hint.number()))));
        let node = module.metadata.self_referential_node(&operands);
        body.attach(branch, module.metadata.kind(CONTROL_FLOW_HINTS), node);
    }
}

/// Gives `to` every `dx.*` attachment of `from`.
pub fn copy_marks(module: &llvm::Module, body: &mut Body, from: InstId, to: InstId) {
    for (kind, node) in llvm::Attachments::from_slice(body.attachments_of(from)) {
        if module.metadata.kind_name(kind).starts_with("dx.") {
            body.attach(to, kind, node);
        }
    }
}

/// Where the elements of a flattened array lie in the source variable, for a debugger.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VariableLayout {
    /// The offset of the first element, in bits.
    pub start: u32,
    /// Each dimension's stride in bits, and its length.
    pub dimensions: Vec<[u32; 2]>,
}

impl VariableLayout {
    /// The layout on a call of `llvm.dbg.declare`.
    pub fn of(module: &llvm::Module, body: &Body, declare: InstId) -> Option<VariableLayout> {
        let numbers: Vec<u32> = integers(module, attachment(module, body, declare, VARIABLE_LAYOUT)).collect();
        let (&start, dimensions) = numbers.split_first()?;
        Some(VariableLayout { start, dimensions: dimensions.as_chunks().0.to_vec() })
    }

    /// Attaches the layout to a call of `llvm.dbg.declare`.
    pub fn attach(&self, module: &mut llvm::Module, body: &mut Body, declare: InstId) {
        let numbers = [&self.start].into_iter().chain(self.dimensions.as_flattened());
        let operands: Vec<_> = numbers.map(|&number| Some(module.md_i32(number))).collect();
        let node = module.metadata.node(&operands);
        body.attach(declare, module.metadata.kind(VARIABLE_LAYOUT), node);
    }
}

impl Module {
    /// Whether an operand of `inst` is of minimum precision, which rules out [`Mark::Precise`].
    pub fn reads_minimum_precision(&self, body: &Body, inst: InstId) -> bool {
        let is_narrow = |&operand| matches!(self.llvm.type_of(body, operand), TypeId::HALF | TypeId::I16);
        !self.options.native_16bit && body.operands(inst).iter().any(is_narrow)
    }

    /// Whether a driver must compute `inst` exactly as written.
    pub fn is_precise(&self, body: &Body, inst: InstId) -> bool {
        let is_float_arithmetic = match body[inst].op {
            Op::Binary(op) => op.is_float(),
            Op::FCmp(_) => true,
            _ => false,
        };
        self.flags.contains(ShaderFlags::DISABLE_MATH_REFACTORING)
            || Mark::Precise.is_on(&self.llvm, body, inst)
            || is_float_arithmetic && body[inst].flags & Flags::FAST == Flags::NONE
    }
}
