//! DXIL operations: the calls `dx.op.<class>.<overload>(i32 opcode, ...)`.

mod classes;
mod sets;
mod table;

pub use classes::OpClass;
pub use sets::{Overload, Overloads};
pub use table::DxilOp;

use hlslc_spec::{StageSet, Version};

use crate::Counter;

/// What a call may do to memory, which decides the attributes of its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// `readnone`
    Pure,
    ReadOnly,
    ReadWrite,
    /// Reads and writes only through its pointer arguments.
    ArgumentsOnly,
    /// Reads and writes, and must not be copied.
    NoDuplicate,
    /// Ends the shader.
    NoReturn,
}

/// The type of a parameter or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandType {
    Void,
    I1,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
    F32Pointer,
    /// The overload type itself.
    Overload,
    /// `i1`, or a vector of it as long as a vector overload.
    OverloadI1,
    /// `i32`, or a vector of it as long as a vector overload.
    OverloadI32,
    /// The element of a vector overload.
    OverloadElement,
    /// Four values of the overload type and a status.
    ResRet,
    /// One 16-byte row of the overload type.
    CBufRet,
    /// Four values of the overload type.
    FourOverload,
    Handle,
    Dimensions,
    SamplePos,
    TwoI32,
    FourI32,
    I32Carry,
    SplitDouble,
    ResourceProperties,
    ResBind,
    NodeHandle,
    NodeRecordHandle,
    NodeInfo,
    NodeRecordInfo,
    HitObject,
}

/// A parameter of an operation, other than the opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: &'static str,
    pub ty: OperandType,
    /// Whether the argument must be a constant.
    pub immediate: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operand {
    Any,
    Immediate,
}

struct ClassInfo {
    name: &'static str,
    memory: Memory,
    result: OperandType,
    /// Runs of parameters that share a type.
    groups: &'static [(&'static [&'static str], OperandType, Operand)],
}

struct OpInfo {
    name: &'static str,
    class: OpClass,
    overloads: Overloads,
    model_minor: u8,
    stages: StageSet,
    traits: u8,
    /// Those that a call adds to.
    counters: [Option<Counter>; 2],
}

mod traits {
    pub const WAVE: u8 = 1;
    pub const GRADIENT: u8 = 2;
    pub const FEEDBACK: u8 = 4;
    pub const BARRIER: u8 = 8;
    pub const TRANSLATED: u8 = 16;
}

impl OpClass {
    fn info(self) -> &'static ClassInfo {
        &classes::CLASSES[self as usize]
    }

    /// The `unary` of `dx.op.unary.f32`.
    pub fn name(self) -> &'static str {
        self.info().name
    }

    pub fn memory(self) -> Memory {
        self.info().memory
    }

    pub fn result(self) -> OperandType {
        self.info().result
    }

    /// The parameters after the opcode.
    pub fn parameters(self) -> impl Iterator<Item = Parameter> + Clone {
        self.info().groups.iter().flat_map(|&(names, ty, operand)| {
            names.iter().map(move |&name| Parameter { name, ty, immediate: operand == Operand::Immediate })
        })
    }
}

impl DxilOp {
    pub const fn opcode(self) -> u32 {
        self as u32
    }

    /// The name that listings and validators print.
    pub const fn name(self) -> &'static str {
        self.info().name
    }

    pub const fn class(self) -> OpClass {
        self.info().class
    }

    pub const fn overloads(self) -> Overloads {
        self.info().overloads
    }

    pub fn memory(self) -> Memory {
        self.class().memory()
    }

    pub fn result(self) -> OperandType {
        self.class().result()
    }

    /// The parameters after the opcode.
    pub fn parameters(self) -> impl Iterator<Item = Parameter> + Clone {
        self.class().parameters()
    }

    /// The stages that may use the operation in the newest shader model.
    pub const fn stages(self) -> StageSet {
        self.info().stages
    }

    /// The statistics that a call adds to.
    pub(crate) const fn counters(self) -> [Option<Counter>; 2] {
        self.info().counters
    }

    pub const fn first_model(self) -> Version {
        Version::new(6, self.info().model_minor)
    }

    /// Whether linking for a model before [`Self::first_model`] rewrites the operation as older ones.
    pub const fn has_older_form(self) -> bool {
        self.has_trait(traits::TRANSLATED)
    }

    /// Whether the result depends on which lanes of the wave are active.
    pub const fn is_wave(self) -> bool {
        self.has_trait(traits::WAVE)
    }

    /// Whether the operation takes derivatives across the quad.
    pub const fn is_gradient(self) -> bool {
        self.has_trait(traits::GRADIENT)
    }

    pub const fn is_feedback(self) -> bool {
        self.has_trait(traits::FEEDBACK)
    }

    pub const fn is_barrier(self) -> bool {
        self.has_trait(traits::BARRIER)
    }

    /// Whether the operation involves other lanes, so that it must not move across control flow.
    pub const fn is_convergent(self) -> bool {
        self.has_trait(traits::WAVE | traits::GRADIENT | traits::BARRIER)
    }

    /// Whether a call must stay even if its result is unused.
    pub fn has_side_effects(self) -> bool {
        !matches!(self.memory(), Memory::Pure | Memory::ReadOnly)
    }

    const fn has_trait(self, mask: u8) -> bool {
        self.info().traits & mask != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hlslc_spec::Stage;

    #[test]
    fn opcodes_round_trip() {
        for &op in DxilOp::ALL {
            assert_eq!(DxilOp::from_opcode(op.opcode()), Some(op));
        }
        assert_eq!(DxilOp::from_opcode(226), None);
    }

    #[test]
    fn a_row_describes_its_operation() {
        let op = DxilOp::CreateHandle;
        let parameters: Vec<_> = op.parameters().map(|parameter| (parameter.name, parameter.immediate)).collect();
        assert_eq!(
            parameters,
            [("resourceClass", true), ("rangeId", true), ("index", false), ("nonUniformIndex", true)]
        );
        assert_eq!(DxilOp::RoundNe.name(), "Round_ne");
        assert!(DxilOp::Sample.is_convergent() && !DxilOp::Sample.stages().contains(Stage::Vertex));
        assert!(DxilOp::Sin.overloads().contains(Overload::F16) && !DxilOp::Sin.overloads().contains(Overload::F64));
    }
}
