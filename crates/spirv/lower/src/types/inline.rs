//! The types that inline SPIR-V spells out.

use hlslc_hl::vulkan::{Subject, TypeOperand};
use hlslc_hl::{Type, TypeId};
use hlslc_source::{Code, Diagnostic};
use hlslc_spec::Orientation;
use hlslc_spec::object::ResourceKind;
use hlslc_spirv_module::{Id, Module, Operand};
use spirv::{Op, StorageClass};

use super::{Rule, Types, scalar_type};
use crate::inline::number_words;
use crate::resources::image_type;

impl Types<'_> {
    pub fn numbered_inline_type(&mut self, spirv: &mut Module, number: usize) -> Id {
        self.inline_type(spirv, self.program.vulkan.inline_types[number].ty)
    }

    pub(super) fn inline_type(&mut self, spirv: &mut Module, ty: TypeId) -> Id {
        let program = self.program;
        let inline = program.inline_type(ty).expect("the object is an inline type");
        if let Some(&known) = self.inline_types.get(&ty) {
            return known;
        }
        // It stands in while the operands are made, which a `vk::ext_type` may be among.
        let stand_in = spirv.tuple(&[]);
        self.inline_types.insert(ty, stand_in);
        let is_type = |&opcode: &u32| Op::from_u32(opcode).is_none_or(|op| op.is_type());
        let Some(opcode) = inline.opcode.filter(is_type).and_then(|opcode| u16::try_from(opcode).ok()) else {
            let message = match inline.opcode {
                Some(opcode) => format!("{opcode} is not the opcode of a type"),
                None => "no call of a vk::ext_type_def function defines this type".to_owned(),
            };
            self.errors.push(Diagnostic::error(Code::TemplateArguments, inline.span, message));
            return stand_in;
        };
        let rule = self.rule_behind(ty);
        let mut operands = Vec::new();
        for &operand in &inline.operands {
            match operand {
                TypeOperand::Type(ty) => operands.push(self.operand_type(spirv, ty, rule).into()),
                TypeOperand::Literal(number) => operands.extend(number_words(number).map(Operand::Literal)),
                TypeOperand::Constant(number) => {
                    let ty = scalar_type(spirv, number.scalar);
                    operands.push(spirv.constant(ty, number.bits).into());
                }
            }
        }
        let made = spirv.intern(opcode, None, &operands);
        self.annotations.add(made, None, program.vulkan.of(Subject::Type(ty)));
        self.inline_types.insert(ty, made);
        made
    }

    /// The layout of what the inline type `ty` points to, if it is a pointer into a buffer.
    pub fn rule_behind(&self, ty: TypeId) -> Rule {
        let pointer = self.program.inline_type(ty).filter(|inline| inline.opcode == Some(Op::TypePointer as u32));
        match pointer.and_then(|pointer| pointer.operands.first()) {
            Some(TypeOperand::Literal(class)) => {
                StorageClass::from_u32(class.bits as u32).map_or(Rule::Plain, |class| self.rule_of_class(class))
            }
            _ => Rule::Plain,
        }
    }

    pub fn rule_of_class(&self, class: StorageClass) -> Rule {
        use StorageClass::{PhysicalStorageBuffer, PushConstant, ShaderRecordBufferKHR, StorageBuffer, Uniform};
        match class {
            Uniform => self.uniform_rule,
            PushConstant | StorageBuffer | PhysicalStorageBuffer | ShaderRecordBufferKHR => self.storage_rule,
            _ => Rule::Plain,
        }
    }

    /// As [`Self::of`], where a texture, a sampler or an acceleration structure is what its descriptor holds.
    pub fn operand_type(&mut self, spirv: &mut Module, ty: TypeId, rule: Rule) -> Id {
        let types = &self.program.types;
        let Type::Object(object) = types.get(ty) else { return self.of(spirv, ty, Orientation::default(), rule) };
        match (object.kind.resource_kind(), types.numeric(object.element)) {
            (Some(ResourceKind::Sampler), _) => spirv.sampler(),
            (Some(ResourceKind::AccelerationStructure), _) => spirv.acceleration_structure(),
            (Some(kind), Some(texel)) if kind.is_typed() => image_type(spirv, object, texel, None, self.options),
            _ => self.of(spirv, ty, Orientation::default(), rule),
        }
    }
}
