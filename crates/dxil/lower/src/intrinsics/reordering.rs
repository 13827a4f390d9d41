//! Shader execution reordering. A hit object is an immutable value, so a method that changes one makes another.

use hlslc_bind::Operations;
use hlslc_dxil::DxilOp;
use hlslc_hl::Storing;
use hlslc_llvm::{TypeId, Value};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_walk::Leaves;

use super::Call;
use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// The hit object that is neither a hit nor a miss.
    pub fn empty_hit_object(&mut self) -> Value {
        self.builder.op(DxilOp::HitObjectMakeNop, TypeId::VOID, &[])
    }

    pub(super) fn reordering(&mut self, call: &Call) -> Leaves {
        match (call.intrinsic, &call.destination) {
            (Intrinsic::FromRayQuery, _) if call.inputs.len() == 1 => {
                return self.whole(DxilOp::HitObjectFromRayQuery, call);
            }
            (Intrinsic::FromRayQuery, _) => return self.invoke_shaders(DxilOp::HitObjectFromRayQueryWithAttrs, call),
            (Intrinsic::GetAttributes, _) => self.hit_attributes(call),
            (Intrinsic::MaybeReorderThread, _) => self.reorder_thread(&call.joined(0)),
            (Intrinsic::SetShaderTableIndex, Some(hit)) => {
                let operands = [self.load(hit)[0], call.inputs[0][0]];
                let changed = self.builder.op(DxilOp::HitObjectSetShaderTableIndex, TypeId::VOID, &operands);
                self.store(hit, &[changed]);
            }
            (other, _) => unreachable!("{} is not for reordering", other.name()),
        }
        Leaves::new()
    }

    fn hit_attributes(&mut self, call: &Call) {
        let (pointer, place) = self.allocate(self.code[call.arguments[1]].ty, Storing::default());
        self.walk.builder.op(
            DxilOp::HitObjectAttributes,
            self.walk.builder.type_of(pointer),
            &[call.inputs[0][0], pointer],
        );
        let attributes = self.load(&place);
        self.output(call, 0, &attributes);
    }

    /// `given` is a hit object, a hint with its number of bits, or all three.
    fn reorder_thread(&mut self, given: &[Value]) {
        let operands = match *given {
            [hit] => [hit, self.builder.undef(TypeId::I32), Value::I32_ZERO],
            [hint, bits] => [self.empty_hit_object(), hint, bits],
            _ => [given[0], given[1], given[2]],
        };
        self.builder.op(DxilOp::MaybeReorderThread, TypeId::VOID, &operands);
    }
}
