//! `inout` parameters that lead to a `vk::ext_reference`.
//!
//! For SPIR-V, DXC passes such an argument as a pointer, and libraries rely on that to wrap atomics in functions. Where
//! an instruction gets to see the pointer, the argument is therefore the place itself and not a copy.

use hlslc_hl::vulkan::{Flags, Subject};
use hlslc_hl::{ExprId, ExprKind, LocalId, Program};
use hlslc_spec::intrinsic::Intrinsic;
use rustc_hash::FxHashMap;

use crate::Checker;

impl Checker<'_> {
    pub fn pass_references_through(&mut self) {
        if !self.declared.vulkan.has_references {
            return;
        }
        let (mut arguments, mut waiting) = arguments_by_parameter(&self.program);
        let code = &mut self.program.code;
        while let Some(argument) = waiting.pop() {
            let (ExprKind::Reference(place) | ExprKind::Out(place) | ExprKind::InOut(place)) = code[argument].kind
            else {
                continue;
            };
            code.exprs[argument].kind = ExprKind::Reference(place);
            match code[code.root(place)].kind {
                ExprKind::Local(local) => waiting.extend(arguments.remove(&local).unwrap_or_default()),
                ExprKind::Global(id) => self.program.vulkan.of_mut(Subject::Global(id)).flags |= Flags::REFERENCE,
                _ => {}
            }
        }
    }
}

/// The places that each parameter is given, and the arguments of instructions.
fn arguments_by_parameter(program: &Program) -> (FxHashMap<LocalId, Vec<ExprId>>, Vec<ExprId>) {
    let (code, mut given, mut of_instructions) = (&program.code, FxHashMap::<_, Vec<_>>::default(), Vec::new());
    for id in code.exprs.ids() {
        match code[id].kind {
            ExprKind::Intrinsic { intrinsic: Intrinsic::InlineInstruction, arguments } => {
                of_instructions.extend(&code.operands[arguments]);
            }
            ExprKind::Call { function, arguments } => {
                for (parameter, &argument) in
                    program.functions[function].parameters.iter().zip(&code.operands[arguments])
                {
                    if matches!(code[argument].kind, ExprKind::Reference(_)) || program.is_passed_as_it_is(argument) {
                        given.entry(parameter.local).or_default().push(argument);
                    }
                }
            }
            _ => {}
        }
    }
    (given, of_instructions)
}
