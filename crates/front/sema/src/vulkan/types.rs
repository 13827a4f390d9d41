//! The types that inline SPIR-V spells out: `vk::SpirvType`, `vk::SpirvOpaqueType` and `vk::ext_type`.

use hlslc_hl::vulkan::{InlineType, TypeOperand};
use hlslc_hl::{Number, Object, TemplateArgument, Type, TypeId};
use hlslc_source::{Code, Span};
use hlslc_spec::object::ObjectKind;
use hlslc_syntax::ast;

use crate::names::Entity;
use crate::template::{BuiltinTemplate, Values};
use crate::{Checked, Checker, TemplateValue};

impl Checker<'_> {
    /// What the parser's declaration of `name` stands for, if it is a template that takes any number of arguments.
    pub fn inline_template(&self, name: ast::Name) -> Option<Entity> {
        let kind = ObjectKind::from_name(&format!("vk::{}", self.standard_name(name.symbol, name.span)?))?;
        Some(Entity::BuiltinTemplate(BuiltinTemplate::Object(kind)))
    }

    /// The template and the arguments that make `ty`, if it is an inline type.
    pub fn inline_type_parts(&self, ty: TypeId) -> Option<(BuiltinTemplate, Values)> {
        let object = self.program.types.object(ty).filter(|object| object.kind.is_inline())?;
        let (kind, values) = self.declared.vulkan.inline_types.get_index(object.count as usize)?.0;
        Some((BuiltinTemplate::Object(*kind), values.clone()))
    }

    pub fn inline_type(&mut self, kind: ObjectKind, arguments: &[TemplateValue], span: Span) -> Checked<TypeId> {
        let key = (kind, arguments.iter().map(|argument| argument.canonical()).collect());
        if let Some(&known) = self.declared.vulkan.inline_types.get(&key) {
            return Ok(known);
        }
        use TemplateValue::Integer;
        let (opcode, extent, operands) = match (kind, arguments) {
            (ObjectKind::SpirvType, &[Integer(opcode), Integer(size), Integer(alignment), ref operands @ ..]) => {
                (Some(opcode as u32), Some((size as u32, alignment as u32)), operands)
            }
            (ObjectKind::SpirvOpaqueType, &[Integer(opcode), ref operands @ ..]) => {
                (Some(opcode as u32), None, operands)
            }
            (ObjectKind::NumberedSpirvType, [Integer(_)]) => (None, None, &[][..]),
            _ => {
                let expected = match kind {
                    ObjectKind::SpirvType => "an opcode, a size, an alignment and operands",
                    ObjectKind::SpirvOpaqueType => "an opcode and operands",
                    _ => "a number",
                };
                return self.fail(Code::TemplateArguments, span, format!("{} takes {expected}", kind.name()));
            }
        };
        let operands = operands.iter().map(|&operand| self.type_operand(operand, span)).collect::<Checked<_>>()?;
        let count = self.declared.vulkan.inline_types.len() as u32;
        let object = Object { count, ..Object::of(kind) };
        let ty = self.program.types.intern(Type::Object(object));
        self.program.vulkan.inline_types.push(InlineType { ty, opcode, operands, extent, span });
        self.declared.vulkan.inline_types.insert(key, ty);
        Ok(ty)
    }

    /// Whether `ty` can lie in a buffer: it consists of numbers, and of inline types that have a size.
    pub fn is_storable(&self, ty: TypeId) -> bool {
        let types = &self.program.types;
        match types.as_struct(types.innermost(ty)) {
            _ if !types.has_object(ty) || types.flat_length(ty).is_none() => self.is_plain_data(ty),
            Some(structure) => structure.fields.iter().all(|field| self.is_storable(field.variable.ty)),
            None => self.program.inline_type(types.innermost(ty)).is_some_and(|inline| inline.extent.is_some()),
        }
    }

    fn type_operand(&mut self, operand: TemplateValue, span: Span) -> Checked<TypeOperand> {
        let TemplateValue::Type(operand) = operand else {
            let message = "an operand of a SPIR-V type is a type, a vk::integral_constant or a vk::Literal";
            return self.fail(Code::TemplateArguments, span, message);
        };
        let Some(arguments) = self.standard_instance(operand.ty, "Literal") else {
            return Ok(self.integral_constant(operand.ty).map_or(TypeOperand::Type(operand.ty), TypeOperand::Constant));
        };
        let number = if let &[TemplateArgument::Type(ty) | TemplateArgument::Const(ty)] = arguments {
            self.integral_constant(ty)
        } else {
            None
        };
        let message = "the argument of vk::Literal must be a vk::integral_constant";
        number.map(TypeOperand::Literal).ok_or_else(|| self.error(Code::TemplateArguments, span, message))
    }

    fn integral_constant(&self, ty: TypeId) -> Option<Number> {
        match *self.standard_instance(ty, "integral_constant")? {
            [TemplateArgument::Type(ty) | TemplateArgument::Const(ty), TemplateArgument::Integer(value)] => {
                Some(Number::literal(value).convert(self.numeric(ty)?.scalar))
            }
            _ => None,
        }
    }

    /// The arguments of `ty`, if it is an instance of the compiler's template `name`.
    fn standard_instance(&self, ty: TypeId, name: &str) -> Option<&[TemplateArgument]> {
        let record = self.program.types.as_struct(ty)?;
        (self.standard_name(record.name, record.span) == Some(name)).then_some(&record.template_arguments)
    }
}
