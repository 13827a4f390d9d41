//! Rules for the operations of shader execution reordering.

use hlslc_dxil::OpCall;
use hlslc_dxil::op::OpClass;
use hlslc_source::Code;

use super::Checker;

const ROOT_CONSTANT_SIZE: u32 = 4;

impl Checker<'_, '_> {
    pub(super) fn check_hit_object(&mut self, call: OpCall<'_>) {
        let (name, arguments) = (call.op.name(), call.arguments);
        let defined = match call.op.class() {
            // A miss may leave its ray open, and a hint that has no bits its value.
            OpClass::HitObjectMakeMiss => &arguments[..2],
            OpClass::MaybeReorderThread if self.as_int(arguments[2]).is_none_or(|bits| bits == 0) => &arguments[2..],
            _ => arguments,
        };
        let are_defined = !defined.iter().any(|&argument| self.is_undef(argument));
        require!(
            self.report,
            are_defined,
            Code::UninitializedValue,
            "`{name}` is given a value that is not initialized"
        );
        let immediate = |position| call.immediate(self.llvm, position).unwrap_or(0);
        match call.op.class() {
            OpClass::HitObjectTraceRay => self.check_access(call),
            OpClass::HitObjectLoadLocalRootTableConstant => require!(
                self.report,
                immediate(1).is_multiple_of(ROOT_CONSTANT_SIZE),
                Code::OpImmediate,
                "the offset of a root constant must be a multiple of {ROOT_CONSTANT_SIZE}"
            ),
            OpClass::HitObjectStateVector | OpClass::HitObjectStateMatrix => {
                require!(
                    self.report,
                    immediate(1) < 3 && immediate(2) < 4,
                    Code::OpImmediate,
                    "`{name}` has no such component"
                );
            }
            _ => {}
        }
    }
}
