//! Finds the inputs that each output depends on, by pushing sets of inputs forward through the code.
//!
//! A value depends on its operands and on the branches that decide whether it is computed. A variable in memory is
//! one value, which depends on all that is stored to it. Resources carry no dependencies.

use std::ops::BitOr;

use hlslc_llvm::{BlockId, Body, Cfg, Dominators, FunctionId, InstId, Op, Value, choices, pointer_root};

use rustc_hash::FxHashMap;

use super::scan::SignatureAccess;
use crate::{Dependencies, DxilOp, MAX_SIGNATURE_SCALARS, Module, OpCall, Signature, SignatureKind, Signatures, Stage};
use crate::{ViewIdState, stream_count};

/// What a value depends on.
#[derive(Clone, Copy, Default, PartialEq, derive_more::BitOr, derive_more::BitOrAssign)]
struct Sources {
    inputs: u128,
    patch_constants: u128,
    view_id: bool,
}

pub(super) fn compute(module: &Module) -> ViewIdState {
    let Some(entry) = module.entry().filter(|entry| entry.is_graphics()) else {
        return ViewIdState::default();
    };
    let (signatures, stage) = (&entry.signatures, entry.stage());
    let blank = |signature, stream| vec![Sources::default(); scalar_count(signature, stream) as usize];
    let mut analysis = Analysis {
        module,
        signatures,
        streams: (0..stream_count(stage)).map(|stream| blank(&signatures.output, stream as u8)).collect(),
        patch: blank(&signatures.patch_or_primitive, 0),
        memory: FxHashMap::default(),
        must_repeat: false,
    };
    // The patch constant function comes second, because it may read what the entry point wrote.
    for function in entry.functions() {
        analysis.run(function);
    }

    let inputs = scalar_count(&signatures.input, 0);
    let mut state = ViewIdState::default();
    for (table, outputs) in state.streams.iter_mut().zip(&analysis.streams) {
        *table = transpose(outputs, inputs, |sources| sources.inputs);
    }
    match stage {
        Stage::Hull | Stage::Mesh => state.to_patch = transpose(&analysis.patch, inputs, |sources| sources.inputs),
        Stage::Domain => {
            let table = transpose(&analysis.streams[0], analysis.patch.len() as u32, |sources| sources.patch_constants);
            state.from_patch = Dependencies { on_view_id: 0, ..table };
        }
        _ => {}
    }
    state
}

/// One more than the highest scalar of `stream`.
fn scalar_count(signature: &Signature, stream: u8) -> u32 {
    let ends = signature.elements.iter().filter(|element| element.stream == stream).filter_map(|element| {
        let last_row = element.location?.row.saturating_add(element.rows()).checked_sub(1)?;
        Some(last_row.saturating_mul(4).saturating_add((element.first_column() + element.columns).into()))
    });
    ends.max().unwrap_or(0).min(MAX_SIGNATURE_SCALARS)
}

/// The members of a set of scalars.
fn scalars(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

fn transpose(outputs: &[Sources], input_count: u32, inputs_of: fn(&Sources) -> u128) -> Dependencies {
    let mut table =
        Dependencies { output_count: outputs.len() as u32, on_view_id: 0, on_input: vec![0; input_count as usize] };
    for (output, sources) in outputs.iter().enumerate() {
        table.on_view_id |= u128::from(sources.view_id) << output;
        scalars(inputs_of(sources))
            .take_while(|&input| input < input_count as usize)
            .for_each(|input| table.on_input[input] |= 1 << output);
    }
    table
}

/// For each block, the blocks whose branch decides whether it runs.
fn controlling_blocks(cfg: &Cfg) -> Vec<Vec<BlockId>> {
    let post_dominators = Dominators::post(cfg);
    let mut controllers = vec![Vec::new(); cfg.block_count()];
    for &branch in cfg.reverse_postorder().iter().filter(|&&block| cfg.successors(block).len() > 1) {
        let merge = post_dominators.parent(branch);
        for &successor in cfg.successors(branch) {
            let path = std::iter::successors(Some(successor), |&block| post_dominators.parent(block));
            path.take_while(|&block| Some(block) != merge).for_each(|block| controllers[block.index()].push(branch));
        }
    }
    controllers
}

struct Analysis<'a> {
    module: &'a Module,
    signatures: &'a Signatures,
    /// By stream, then by scalar.
    streams: Vec<Vec<Sources>>,
    patch: Vec<Sources>,
    /// By variable.
    memory: FxHashMap<Value, Variable>,
    /// Whether a set grew after something had read it.
    must_repeat: bool,
}

#[derive(Default)]
struct Variable {
    sources: Sources,
    was_read: bool,
}

impl Analysis<'_> {
    fn run(&mut self, function: FunctionId) {
        let body = &self.module.llvm[function].body;
        let cfg = (body.order.len() > 1).then(|| Cfg::new(body));
        let order = cfg.as_ref().map_or(&body.order[..], Cfg::reverse_postorder);
        let controllers = cfg.as_ref().map(controlling_blocks).unwrap_or_default();
        let has_loop = cfg.as_ref().is_some_and(|cfg| order.iter().any(|&block| cfg.is_loop_header(block)));
        let mut values = vec![Sources::default(); body.insts.len()];
        loop {
            self.must_repeat = false;
            for &block in order {
                let branches = controllers.get(block.index()).into_iter().flatten();
                let control =
                    branches.fold(Sources::default(), |all, &branch| all | exit_sources(body, &values, branch));
                for &inst in &body[block] {
                    let sources = self.visit(body, inst, control | operand_sources(body, &values, inst));
                    self.must_repeat |= has_loop && sources != values[inst.index()];
                    values[inst.index()] = sources;
                }
            }
            if !self.must_repeat {
                return;
            }
        }
    }

    /// Records what `inst` writes, and returns what its result depends on, given `sources` for its operands.
    fn visit(&mut self, body: &Body, inst: InstId, mut sources: Sources) -> Sources {
        let llvm = &self.module.llvm;
        match body[inst].op {
            op @ (Op::Load { .. } | Op::Store { .. } | Op::AtomicRmw(..) | Op::CmpXchg { .. }) => {
                for choice in choices(body, pointer_root(llvm, body, body.operands(inst)[0])) {
                    let variable = pointer_root(llvm, body, choice);
                    if !matches!(op, Op::Load { .. }) {
                        self.write(variable, sources);
                    }
                    if !matches!(op, Op::Store { .. }) {
                        sources |= self.read(variable);
                    }
                }
                sources
            }
            Op::Call => match OpCall::of(llvm, body, inst) {
                Some(call) => self.visit_op(call, sources),
                None => self.visit_call(body, inst, sources),
            },
            _ => sources,
        }
    }

    fn read(&mut self, variable: Value) -> Sources {
        let variable = self.memory.entry(variable).or_default();
        variable.was_read = true;
        variable.sources
    }

    fn write(&mut self, variable: Value, sources: Sources) {
        let variable = self.memory.entry(variable).or_default();
        self.must_repeat |= variable.was_read && variable.sources | sources != variable.sources;
        variable.sources |= sources;
    }

    /// A function of the shader's own may read and write every global, and all that it is given the address of.
    fn visit_call(&mut self, body: &Body, inst: InstId, mut sources: Sources) -> Sources {
        let llvm = &self.module.llvm;
        let Some((_, arguments)) = body.as_call(inst).filter(|call| !llvm[call.0].is_declaration()) else {
            return sources;
        };
        let pointers = arguments.iter().filter(|&&argument| llvm.types.pointee(llvm.type_of(body, argument)).is_some());
        let globals = llvm.live_globals().filter(|(_, global)| !global.is_constant).map(|(id, _)| id.value());
        let variables: Vec<_> = pointers.map(|&pointer| pointer_root(llvm, body, pointer)).chain(globals).collect();
        variables.iter().for_each(|&variable| sources |= self.read(variable));
        variables.iter().for_each(|&variable| self.write(variable, sources));
        sources
    }

    fn visit_op(&mut self, call: OpCall<'_>, mut sources: Sources) -> Sources {
        sources.view_id |= call.op == DxilOp::ViewID;
        let Some(access) = SignatureAccess::of(&self.module.llvm, call) else { return sources };
        let Some(element) = self.signatures[access.kind].elements.get(access.element) else { return sources };
        let Some(location) = element.location else { return sources };
        let rows = access.row.map_or(0..element.rows(), |row| row..row.saturating_add(1));
        let scalar = |row: u32| {
            row.checked_add(location.row)?.checked_mul(4)?.checked_add(u32::from(location.column) + access.column)
        };
        let set = rows.filter_map(|row| 1u128.checked_shl(scalar(row)?)).fold(0, BitOr::bitor);
        let outputs = match access.kind {
            SignatureKind::Input => return Sources { inputs: sources.inputs | set, ..sources },
            SignatureKind::Output => {
                self.streams.get_mut(usize::from(element.stream)).map_or(&mut [][..], |stream| stream)
            }
            SignatureKind::PatchOrPrimitive => &mut self.patch,
        };
        let count = outputs.len();
        let touched = scalars(set).take_while(|&scalar| scalar < count);
        match call.op {
            DxilOp::LoadPatchConstant => sources.patch_constants |= set,
            DxilOp::LoadOutputControlPoint => touched.for_each(|scalar| sources |= outputs[scalar]),
            _ => touched.for_each(|scalar| outputs[scalar] |= sources),
        }
        sources
    }
}

/// What decides whether `block` runs, and where it goes next.
fn exit_sources(body: &Body, values: &[Sources], block: BlockId) -> Sources {
    body.terminator(block).map_or_else(Sources::default, |terminator| values[terminator.index()])
}

fn operand_sources(body: &Body, values: &[Sources], inst: InstId) -> Sources {
    let mut sources = Sources::default();
    body.operands(inst)
        .iter()
        .filter_map(|operand| operand.as_inst())
        .for_each(|operand| sources |= values[operand.index()]);
    if body[inst].op == Op::Phi {
        // A phi has its usual value unless another edge is taken, so only the other edges decide anything.
        let usual = repeated_value(body, inst);
        let deciding = body.incoming(inst).filter(|&(value, _)| Some(value) != usual);
        deciding.for_each(|(_, block)| sources |= exit_sources(body, values, block));
    }
    sources
}

/// A value that one of the first few edges of a phi shares with another.
fn repeated_value(body: &Body, phi: InstId) -> Option<Value> {
    const MAX_CANDIDATES: usize = 4;
    let values = || body.incoming(phi).map(|(value, _)| value);
    values().take(MAX_CANDIDATES).find(|&candidate| values().filter(|&value| value == candidate).count() > 1)
}
