//! What is found out about the instructions before any is emitted.

use hlslc_llvm::{InstId, Op as Ir, Pseudo};
use hlslc_opt::Builder;
use hlslc_spirv_module::families::{is_wave_operation, takes_derivatives};
use spirv::Op;

use super::structure::Kind;
use crate::template::{Effect, Opcode, Templates};

/// Which elements of a result are used, a bit for each. Any other use sets them all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Uses(u8);

impl Uses {
    const NONE: Uses = Uses(0);
    const WHOLE: Uses = Uses(u8::MAX);

    pub fn is_live(self) -> bool {
        self != Uses::NONE
    }

    pub fn only_element(self) -> Option<u32> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros())
    }
}

pub(super) fn kinds(ir: &Builder, templates: &Templates) -> Vec<Kind> {
    let mut kinds = vec![Kind::Ordinary; ir.body.insts.len()];
    for inst in ir.body.placed() {
        kinds[inst.index()] = match ir.body[inst].op {
            Ir::Pseudo(Pseudo::Pin) => Kind::Pin,
            Ir::Alloca { .. } | Ir::GetElementPtr => Kind::Remade,
            Ir::Cast(_) if ir.module.types.pointee(ir.body[inst].ty).is_some() => Kind::Remade,
            Ir::InsertElement if ir.as_int(ir.body.operands(inst)[2]).is_some() => Kind::Remade,
            Ir::Call if ir.as_handle(inst.value()).is_some() => Kind::Remade,
            Ir::Call => kind_of_call(ir, templates, inst).unwrap_or_default(),
            _ => Kind::Ordinary,
        };
    }
    kinds
}

fn kind_of_call(ir: &Builder, templates: &Templates, inst: InstId) -> Option<Kind> {
    let operands = ir.body.operands(inst);
    let (template, effect) = (templates.of_value(ir, inst.value())?.0, Effect::of_call(&ir.module, operands)?);
    if template.opcode == Opcode::Same {
        return Some(Kind::Remade);
    }
    let op = template.opcode.op()?;
    let is_repeatable = matches!(effect, Effect::Pure | Effect::Stable);
    Some(match op {
        Op::Kill | Op::TerminateInvocation | Op::IgnoreIntersectionKHR | Op::TerminateRayKHR => Kind::Final,
        Op::EmitMeshTasksEXT | Op::Return | Op::Unreachable => Kind::Final,
        Op::AccessChain | Op::SampledImage | Op::Image | Op::ImageTexelPointer if is_repeatable => Kind::Remade,
        Op::Load if is_repeatable && templates.is_opaque(ir.body[inst].ty) => Kind::Remade,
        Op::ControlBarrier => Kind::Convergent,
        _ if effect == Effect::Convergent || takes_derivatives(op) || is_wave_operation(op) => Kind::Convergent,
        _ => Kind::Ordinary,
    })
}

/// Structuring leaves flags that nothing tests, and cuts off the users of other values.
pub(super) fn uses(ir: &Builder) -> Vec<Uses> {
    let body = &ir.body;
    let has_effect = |&inst: &InstId| match body[inst].op {
        Ir::Store { .. } | Ir::AtomicRmw(..) | Ir::CmpXchg { .. } | Ir::Fence(_) => true,
        Ir::Call => match Effect::of_call(&ir.module, body.operands(inst)) {
            Some(effect) => effect == Effect::Writes,
            None => ir.operation(body.operands(inst)).is_none(),
        },
        op => op.is_terminator(),
    };
    let mut uses = vec![Uses::NONE; body.insts.len()];
    let mut pending: Vec<_> = body.placed().filter(has_effect).collect();
    pending.iter().for_each(|inst| uses[inst.index()] = Uses::WHOLE);
    while let Some(inst) = pending.pop() {
        let operands = body.operands(inst);
        let element = if body[inst].op == Ir::ExtractElement { ir.as_int(operands[1]) } else { None };
        let added = element.filter(|&element| element < 4).map_or(Uses::WHOLE, |element| Uses(1 << element));
        for used in operands.iter().filter_map(|operand| operand.as_inst()) {
            if !uses[used.index()].is_live() {
                pending.push(used);
            }
            uses[used.index()].0 |= added.0;
        }
    }
    uses
}
