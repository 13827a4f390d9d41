//! SPIR-V, as the optimiser sees it: [templates](crate::template), and calls that stand for its own primitives.

use hlslc_llvm::{Body, FunctionId, InstId, Module, TypeId, Types, Value};
use hlslc_opt::{Access, Builder, Dialect, Lanes, Operation, Primitive, Role};
use hlslc_spec::Math;
use hlslc_spec::object::ResourceClass;

use crate::resources;
use crate::template::Effect;

/// The kinds of attachment that hint at what to do with a branch or a back edge.
const FLATTEN: &str = "flatten";
const KEEP: &str = "keep";

#[derive(Default)]
pub struct SpirvDialect {
    /// By code.
    primitives: Vec<Primitive>,
    /// One for each type of result.
    callees: Vec<FunctionId>,
}

impl Dialect for SpirvDialect {
    fn handle_type(&self, types: &mut Types) -> TypeId {
        types.named_struct("handle", &[TypeId::I32])
    }

    fn declare(&mut self, module: &mut Module, primitive: Primitive, ty: TypeId) -> (FunctionId, u32) {
        use Math::*;
        let result = match primitive {
            Primitive::Handle(_) => self.handle_type(&mut module.types),
            Primitive::Math(IsNan | IsInfinite | IsFinite | IsNormal) => TypeId::I1,
            Primitive::Math(CountBits | LowestBit | HighestBit | HighestSignedBit | FloatToHalf) => TypeId::I32,
            Primitive::Math(HalfToFloat) => TypeId::FLOAT,
            Primitive::Math(MakeDouble) => TypeId::DOUBLE,
            Primitive::Math(_) => ty,
        };
        let callee =
            self.callees.iter().copied().find(|&callee| module[callee].result == result).unwrap_or_else(|| {
                let signature = module.types.function_with(result, &[TypeId::I32], true);
                self.callees.push(module.add_function(
                    format!("primitive.{}", result.index()),
                    signature,
                    Default::default(),
                ));
                self.callees[self.callees.len() - 1]
            });
        let code = self.primitives.iter().position(|&known| known == primitive).unwrap_or_else(|| {
            self.primitives.push(primitive);
            self.primitives.len() - 1
        });
        (callee, code as u32)
    }

    fn describe(&self, module: &Module, callee: FunctionId, code: u32) -> Option<Operation> {
        let (role, access, lanes) = match Effect::of_callee(module, callee, code) {
            Some(Effect::Pure | Effect::Stable) => (Role::Other, Access::None, Lanes::Own),
            Some(Effect::Reads) => (Role::Other, Access::Reads, Lanes::Own),
            Some(Effect::Convergent) => (Role::Other, Access::Varies, Lanes::Active),
            Some(Effect::Writes) => (Role::Other, Access::Writes, Lanes::Own),
            None => match self.primitives[code as usize] {
                Primitive::Math(math) => (Role::Math(math), Access::None, Lanes::Own),
                Primitive::Handle(kind) => (Role::Handle(kind), Access::None, Lanes::Own),
            },
        };
        Some(Operation { role, access, lanes })
    }

    fn class_of(&self, module: &Module, properties: Value) -> Option<ResourceClass> {
        module.constants.as_int(properties).map(resources::class_of_properties)
    }

    /// Coherence belongs to the variable, so descriptors that differ in it have none in common.
    fn more_coherent(&self, _: &Module, _: Value, _: Value) -> Option<Value> {
        None
    }

    fn flattens(&self, module: &Module, body: &Body, branch: InstId) -> Option<bool> {
        body.attachments_of(branch).first().map(|&(kind, _)| module.metadata.kind_name(kind) == FLATTEN)
    }
}

pub fn attach_hint(builder: &mut Builder, branch: InstId, flattens: bool) {
    let metadata = &mut builder.module.metadata;
    builder.body.attach(branch, metadata.kind(if flattens { FLATTEN } else { KEEP }), metadata.node(&[]));
}
