//! What only the optimised code of a function can tell: whether offsets are constants, and where interlocks belong.

use hlslc_hl::interface::Entry;
use hlslc_hl::{Program, Variable};
use hlslc_llvm::{self as llvm, BlockId, Body, Cfg, Dominators, InstId, Point};
use hlslc_source::{Code, Span};
use hlslc_spec::Stage;
use hlslc_spirv_module::families::samples_or_fetches;
use spirv::{ExecutionMode, Op};

use super::handles::descriptor_of;
use crate::lowerer::Lowerer;
use crate::template::{Instruction, Operand, Template};

impl Lowerer<'_> {
    pub fn finish_resource_code(&mut self, entry: &Entry) {
        self.check_offsets();
        if !self.target.descriptors.has_ordered_views() || !self.add_interlock() {
            return;
        }
        if entry.stage != Stage::Pixel {
            return self.error(Code::WrongStage, "only a pixel shader can use a rasteriser-ordered view");
        }
        let parameters = &self.program.functions[entry.main.function].parameters;
        let has = |name| parameters.iter().any(|it| has_semantic(self.program, &self.code.locals[it.local], name));
        let mode = match () {
            _ if has("SV_SampleIndex") => ExecutionMode::SampleInterlockOrderedEXT,
            _ if has("SV_ShadingRate") => ExecutionMode::ShadingRateInterlockOrderedEXT,
            _ => ExecutionMode::PixelInterlockOrderedEXT,
        };
        self.walk.target.spirv.execution_mode(self.walk.target.function, mode, &[]);
    }

    pub fn check_offsets(&mut self) {
        let is_offset = |operand: &Operand| matches!(operand, Operand::Value(Some(_)));
        let has_offset =
            |it: &Template| it.opcode.op().is_some_and(samples_or_fetches) && it.operands.iter().any(is_offset);
        if !self.target.templates.iter().any(has_offset) {
            return;
        }
        let is_variable = |&inst: &InstId| {
            let Some((template, values)) = self.target.templates.of_value(&self.builder, inst.value()) else {
                return false;
            };
            let operands = template.operands.iter().filter(|it| matches!(it, Operand::Value(_) | Operand::Descriptor));
            has_offset(template)
                && operands.zip(values).any(|(operand, value)| is_offset(operand) && !value.is_constant())
        };
        let variable = self.builder.body.placed().find(is_variable);
        if let Some(inst) = variable {
            self.walk.set_span(Span::at(self.walk.builder.body[inst].position));
            self.error(Code::Unsupported, "with -spirv this texture offset must be a constant");
        }
    }

    /// Every invocation must begin and end the interlock once, so it spans whole statements of the outermost level.
    fn add_interlock(&mut self) -> bool {
        let (builder, descriptors) = (&self.builder, &self.target.descriptors);
        let body = &builder.body;
        let is_ordered = |&value: &llvm::Value| {
            let object = descriptor_of(builder, value).and_then(|(id, ..)| descriptors[id].object);
            object.is_some_and(|object| object.kind.is_rasterizer_ordered())
        };
        // A pointer is made from the handle, and then used.
        let is_access = |&inst: &InstId| {
            let is_derived =
                |value| builder.definition(value).is_some_and(|(_, operands)| operands.iter().any(is_ordered));
            body.operands(inst).iter().any(|value| is_ordered(value) || is_derived(*value))
        };
        let blocks: Vec<_> = body.order.iter().copied().filter(|&block| body[block].iter().any(is_access)).collect();
        if blocks.is_empty() {
            return false;
        }
        let cfg = Cfg::new(body);
        let dominators = Dominators::new(&cfg);
        let spine = spine(body, &cfg, &dominators);
        let first = spine.iter().rfind(|&&start| blocks.iter().all(|&block| dominators.dominates(start, block)));
        let first = *first.unwrap_or(&body.order[0]);
        let last =
            spine.iter().find(|&&end| blocks.iter().all(|&block| block == end || !dominators.dominates(end, block)));
        let last = *last.or(spine.last()).unwrap_or(&first);
        let begin = body[first].iter().position(is_access).unwrap_or(body[first].len() - 1);
        let end = body[last].iter().rposition(is_access).map_or(body.phis(last).count(), |access| access + 1);
        for (op, block, index) in
            [(Op::EndInvocationInterlockEXT, last, end), (Op::BeginInvocationInterlockEXT, first, begin)]
        {
            let inst = Instruction::new(op).unplaced(&mut self.emitter());
            self.builder.body.insert(&[(Point { block, index }, inst)]);
        }
        true
    }
}

fn has_semantic(program: &Program, variable: &Variable, name: &str) -> bool {
    let fields = program.types.as_struct(variable.ty).map_or(&[][..], |structure| &structure.fields);
    variable.semantic.is_some_and(|semantic| program.text(semantic.name).eq_ignore_ascii_case(name))
        || fields.iter().any(|field| has_semantic(program, &field.variable, name))
}

/// The blocks that run exactly once on the way to the return, in order.
fn spine(body: &Body, cfg: &Cfg, dominators: &Dominators) -> Vec<BlockId> {
    let headers = dominators.enclosing_headers(cfg);
    let returns = |&&block: &&BlockId| body.terminator(block).is_some_and(|last| body[last].op == llvm::Op::Ret);
    let exits: Vec<_> = cfg.reverse_postorder().iter().filter(returns).collect();
    let runs_once = |block: &BlockId| {
        headers[block.index()].is_empty() && exits.iter().all(|&&exit| dominators.dominates(*block, exit))
    };
    cfg.reverse_postorder().iter().copied().filter(runs_once).collect()
}
