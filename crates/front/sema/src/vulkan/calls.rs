//! Calls that stand for SPIR-V: the functions of `vk`, those with `vk::ext_instruction`, and `printf`.

use hlslc_hl::vulkan::{BufferPointer, Flags, Instruction, Subject, TypeOperand};
use hlslc_hl::{Direction, ExprId, ExprKind, FunctionId, Shape, TypeId, Variable};
use hlslc_source::{Code, Span};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::object::ObjectKind;

use crate::expr::Arguments;
use crate::{Checked, Checker, TemplateValue};

/// DXC's `vk/khr/cooperative_matrix.h` leaves this to the compiler, since its operand is a type.
const MATRIX_LENGTH: (&str, u32) = ("__builtin_spv_CooperativeMatrixLengthKHR", 4460);

impl Checker<'_> {
    /// What the call becomes, if `function` is no ordinary one.
    pub fn vulkan_call(
        &mut self,
        function: FunctionId,
        object: Option<ExprId>,
        given: &[ExprId],
        span: Span,
    ) -> Option<Checked<ExprId>> {
        let (Variable { name, span: declared, .. }, subject) =
            (self.program.functions[function].result, Subject::Function(function));
        if self.text(name) == MATRIX_LENGTH.0 {
            self.program.vulkan.of_mut(subject).instruction = Some(Instruction { opcode: MATRIX_LENGTH.1, set: None });
        }
        let attributes = self.program.vulkan.of(subject);
        let (is_instruction, type_def) = (attributes.instruction.is_some(), attributes.type_def);
        if !is_instruction && type_def.is_none() && declared != Span::NONE {
            return None;
        }
        Some(self.operands(function, given).and_then(|operands| match type_def {
            Some(definition) => self.define_numbered_type(definition, function, &operands, span),
            None if is_instruction => self.instruction(function, operands, span),
            None => self.standard_call(function, object, &operands, span),
        }))
    }

    fn operands(&mut self, function: FunctionId, given: &[ExprId]) -> Checked<Arguments> {
        let count = self.explicit_parameters(function).len();
        let operand = |index: usize| {
            let parameter = self.explicit_parameters(function)[index];
            let (local, subject) = (self.program.code.locals[parameter.local], Subject::Local(parameter.local));
            let flags = self.program.vulkan.of(subject).flags;
            let value = match given.get(index) {
                Some(&place) if flags.contains(Flags::REFERENCE) => return self.pass_pointer(place, local.ty),
                Some(&value) if parameter.direction == Direction::In => self.convert(value, local.ty)?,
                Some(&value) => {
                    let message = "an instruction writes an operand through vk::ext_reference, not 'out'";
                    return self.fail(Code::ParameterDirection, self.span(value), message);
                }
                None => self.default_argument(function, index)?,
            };
            if flags.contains(Flags::LITERAL) { self.literal_operand(value) } else { Ok(value) }
        };
        (0..count).map(operand).collect()
    }

    fn pass_pointer(&mut self, place: ExprId, ty: TypeId) -> Checked<ExprId> {
        let is_stored = matches!(
            self.kind(self.program.code.root(place)),
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::ResourceElement { .. } | ExprKind::ViewContents(_)
        );
        if !is_stored || self.ty(place) != ty || matches!(self.kind(place), ExprKind::BitField { .. }) {
            let message = format!("vk::ext_reference needs a variable of type '{}'", self.type_name(ty));
            return self.fail(Code::NotWritable, self.span(place), message);
        }
        self.declared.vulkan.has_references = true;
        Ok(self.add(ExprKind::Reference(place), ty, self.span(place)))
    }

    fn literal_operand(&mut self, value: ExprId) -> Checked<ExprId> {
        match self.constant_number(value) {
            Some(number) => Ok(self.constant(number, self.span(value))),
            None => self.fail(Code::NotConstant, self.span(value), "a literal operand must be a constant scalar"),
        }
    }

    fn instruction(&mut self, function: FunctionId, mut operands: Arguments, span: Span) -> Checked<ExprId> {
        let ty = self.program.functions[function].result.ty;
        self.require_complete(ty, span)?;
        operands.insert(0, self.integer(function.index() as i64, TypeId::UINT, span));
        Ok(self.intrinsic_node(Intrinsic::InlineInstruction, &operands, ty, span))
    }

    /// The call of a `vk::ext_type_def` says what `vk::ext_type<number>` is, and does nothing when it is reached.
    fn define_numbered_type(
        &mut self,
        (number, opcode): (u32, u32),
        function: FunctionId,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let mut operands = Vec::new();
        for (index, &argument) in arguments.iter().enumerate() {
            let parameter = Subject::Local(self.explicit_parameters(function)[index].local);
            let is_literal = self.program.vulkan.of(parameter).flags.contains(Flags::LITERAL);
            operands.push(match self.constant_number(argument) {
                Some(number) if is_literal => TypeOperand::Literal(number),
                Some(number) => TypeOperand::Constant(number),
                None => TypeOperand::Type(self.ty(argument)),
            });
        }
        let ty = self.inline_type(ObjectKind::NumberedSpirvType, &[TemplateValue::Integer(number.into())], span)?;
        if let Some(object) = self.program.types.object(ty) {
            let defined = &mut self.program.vulkan.inline_types[object.count as usize];
            (defined.opcode, defined.operands) = (Some(opcode), operands);
        }
        let needs = self.program.vulkan.of(Subject::Function(function)).clone();
        self.program.vulkan.of_mut(Subject::Type(ty)).merge(needs);
        Ok(self.nothing(span))
    }

    fn standard_call(
        &mut self,
        function: FunctionId,
        object: Option<ExprId>,
        operands: &[ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let Variable { name, ty, .. } = self.program.functions[function].result;
        if let Some((pointer, of)) = object.and_then(|it| Some((it, self.program.buffer_pointer(self.ty(it))?))) {
            // `pointer.Get()`
            let address = self.field_of(pointer, 0, span);
            return self.at_address(address, of, span);
        }
        match (self.text(name), operands) {
            ("RawBufferLoad", &[address, alignment]) => {
                let place = self.raw_place(address, ty, alignment, span)?;
                Ok(self.add(ExprKind::Convert(place), ty, span))
            }
            ("RawBufferStore", &[address, value, alignment]) => {
                let target = self.raw_place(address, self.ty(value), alignment, span)?;
                let steps = [self.assignment(target, value, span), self.nothing(span)];
                Ok(self.sequence(&steps, span))
            }
            (name @ ("static_pointer_cast" | "reinterpret_pointer_cast"), &[pointer]) => {
                let is_static = name.starts_with("static");
                self.require_complete(ty, span)?;
                self.cast_pointer(pointer, ty, is_static, span)
            }
            ("ext_execution_mode", _) => {
                let words: Arguments = operands.iter().map(|&it| self.literal_operand(it)).collect::<Checked<_>>()?;
                Ok(self.intrinsic_node(Intrinsic::ExecutionMode, &words, ty, span))
            }
            ("ext_execution_mode_id", &[mode, ref ids @ ..]) => {
                let mut words: Arguments = ids.iter().map(|&id| self.constant_operand(id)).collect();
                words.insert(0, self.literal_operand(mode)?);
                Ok(self.intrinsic_node(Intrinsic::ExecutionModeWithIds, &words, ty, span))
            }
            _ => self.fail(Code::NeedsObject, span, "this method cannot be called without a pointer"),
        }
    }

    fn raw_place(&mut self, address: ExprId, pointee: TypeId, alignment: ExprId, span: Span) -> Checked<ExprId> {
        let alignment = self.required_integer(alignment, "an alignment")? as u32;
        self.at_address(address, BufferPointer { pointee, alignment }, span)
    }

    /// `printf(format, ...)`
    pub fn print(&mut self, arguments: &[ExprId], span: Span) -> Checked<ExprId> {
        let Some(format) = arguments.first().and_then(|&format| self.literal_string(format)) else {
            return self.fail(Code::NoConversion, span, "the first argument of printf must be a string");
        };
        let mut operands = Arguments::from_elem(format, 1);
        for &argument in &arguments[1..] {
            let value = self.settle(argument);
            let is_number = self.numeric(self.ty(value)).is_some_and(|it| !matches!(it.shape, Shape::Matrix { .. }));
            operands.push(match self.literal_string(value) {
                Some(text) => text,
                None if is_number => value,
                None => {
                    return self.fail(Code::NoConversion, self.span(value), "printf prints only scalars and vectors");
                }
            });
        }
        Ok(self.intrinsic_node(Intrinsic::Print, &operands, TypeId::VOID, span))
    }

    /// The literal that a string comes from.
    fn literal_string(&self, value: ExprId) -> Option<ExprId> {
        match self.kind(value) {
            ExprKind::String(_) => Some(value),
            ExprKind::Global(id) if self.ty(value) == TypeId::STRING => {
                self.literal_string(self.program.globals[id].initializer.filter(|&first| first < value)?)
            }
            _ => None,
        }
    }
}
