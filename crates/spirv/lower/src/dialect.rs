//! SPIR-V, as the optimiser sees it: [templates](crate::template), and calls that stand for its own primitives.

use hlslc_llvm::{Body, FunctionId, InstId, Module, TypeId, Types, Value};
use hlslc_opt::{Access, Builder, Dialect, Lanes, Operation, Primitive, Role};
use hlslc_spec::Math;
use hlslc_spec::object::ResourceClass;

use crate::resources;
use crate::template::{Effect, Key};

/// The kinds of attachment that hint at what to do with a branch or a back edge.
const FLATTEN: &str = "flatten";
const KEEP: &str = "keep";

#[derive(Default)]
pub struct SpirvDialect {
    /// By the index in their [`Key`].
    primitives: Vec<Primitive>,
    /// One for each type of result.
    callees: Vec<FunctionId>,
}

impl SpirvDialect {
    pub fn has_math(&self) -> bool {
        self.primitives.iter().any(|primitive| matches!(primitive, Primitive::Math(_)))
    }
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
                self.callees.push(module.add_function("primitive", signature, Default::default()));
                self.callees[self.callees.len() - 1]
            });
        let index = self.primitives.iter().position(|&known| known == primitive).unwrap_or_else(|| {
            self.primitives.push(primitive);
            self.primitives.len() - 1
        });
        (callee, Key::Primitive(index).number())
    }

    fn describe(&self, _: &Module, _: FunctionId, code: u32) -> Option<Operation> {
        let (role, access, lanes) = match Key::from_number(code) {
            Key::Template(_, Effect::Pure | Effect::Stable) => (Role::Other, Access::None, Lanes::Own),
            Key::Template(_, Effect::Reads) => (Role::Other, Access::Reads, Lanes::Own),
            Key::Template(_, Effect::Convergent) => (Role::Other, Access::Varies, Lanes::Active),
            Key::Template(_, Effect::Writes) => (Role::Other, Access::Writes, Lanes::Own),
            Key::Primitive(index) => match self.primitives[index] {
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

    fn infers_non_uniform_handles(&self) -> bool {
        true
    }

    /// DXC leaves that to the driver, and engines reflect the descriptors that stay.
    fn drops_idle_operands(&self) -> bool {
        false
    }

    fn flattens(&self, module: &Module, body: &Body, branch: InstId) -> Option<bool> {
        body.attachments_of(branch).first().map(|&(kind, _)| module.metadata.kind_name(kind) == FLATTEN)
    }
}

pub fn attach_hint(builder: &mut Builder, branch: InstId, flattens: bool) {
    let metadata = &mut builder.module.metadata;
    builder.body.attach(branch, metadata.kind(if flattens { FLATTEN } else { KEEP }), metadata.node(&[]));
}
