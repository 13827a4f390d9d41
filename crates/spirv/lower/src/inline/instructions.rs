//! Calls of `vk::ext_instruction` functions, and `printf`.

use hlslc_hl::effects::CallSite;
use hlslc_hl::vulkan::{self, Flags, Subject};
use hlslc_hl::{Expr, ExprId, ExprKind, FunctionId, Number, TemplateArgument, TypeId};
use hlslc_llvm::Value;
use hlslc_source::Code;
use hlslc_spec::Orientation;
use hlslc_spec::object::ResourceKind;
use hlslc_spirv_module::GLSL;
use hlslc_spirv_module::families::{is_among, samples_or_fetches};
use hlslc_walk::{Leaves, Place, Root};
use spirv::{GlslStd450Op, Op};

use super::{declared_requirements, number_words};
use crate::lowerer::Lowerer;
use crate::template::{Effect, Instruction, Opcode};
use crate::types::Rule;

const PRINT_SET: &str = "NonSemantic.DebugPrintf";
const PRINT: u32 = 1;

/// An argument, evaluated.
enum Argument {
    Literal(Number),
    Value(TypeId, Leaves),
    Reference(Place),
    Text(hlslc_source::Symbol),
}

fn only_computes(op: Op) -> bool {
    is_among(op, Op::VectorExtractDynamic, Op::Transpose) || is_among(op, Op::ConvertFToU, Op::BitCount)
}

/// What may be assumed of an instruction that has a result. `reaches_memory` says that it is given more than numbers.
fn effect_of(opcode: Opcode, reaches_memory: bool) -> Effect {
    match opcode {
        Opcode::Glsl(number) if number == GlslStd450Op::Modf as u32 || number == GlslStd450Op::Frexp as u32 => {
            Effect::Writes
        }
        Opcode::Glsl(_) => Effect::Stable,
        _ if opcode.op().is_some_and(only_computes) => Effect::Stable,
        Opcode::Core(number) if number == Op::Load as u16 => Effect::Convergent,
        Opcode::Core(number) if reaches_memory || number == Op::ReportIntersectionKHR as u16 => Effect::Writes,
        _ => Effect::Convergent,
    }
}

impl Lowerer<'_> {
    pub(super) fn inline_instruction(&mut self, function: FunctionId, arguments: &[ExprId], expr: &Expr) -> Leaves {
        let program = self.program;
        let (declared, attributes) = (&program.functions[function], program.vulkan.of(Subject::Function(function)));
        let parameters = &declared.parameters[usize::from(declared.is_method)..];
        let evaluated = Vec::from_iter(self.program.map_arguments(CallSite::of_intrinsic(arguments), false, |index| {
            let flags = program.vulkan.of(Subject::Local(parameters[index].local)).flags;
            self.inline_argument(arguments[index], flags.contains(Flags::LITERAL))
        }));
        self.set_span(expr.span);
        let Some((opcode, mut instruction)) = attributes.instruction.and_then(|it| self.begin_instruction(it)) else {
            self.error(Code::AttributeArguments, "an opcode has 16 bits");
            return self.undefined(expr.ty);
        };
        if let Some(leaves) = self.interpolate_input(opcode, &evaluated, expr.ty) {
            return leaves;
        }
        // Its operand is a type.
        if let (Opcode::Core(number), [], &[TemplateArgument::Type(ty) | TemplateArgument::Const(ty)]) =
            (opcode, arguments, &declared.template_arguments[..])
            && number == Op::CooperativeMatrixLengthKHR as u16
        {
            instruction = instruction.id(self.plain_type(ty));
        }
        let moves_memory = [Op::Load, Op::Store].iter().any(|&op| opcode == Opcode::Core(op as u16));
        let rule = evaluated.first().filter(|_| moves_memory).map_or(Rule::Plain, |pointer| self.rule_behind(pointer));
        let mut loans = Vec::new();
        for argument in &evaluated {
            instruction = match argument {
                // Signs mean nothing to these, and a value with a type would be taken for a texture offset.
                Argument::Value(ty, leaves)
                    if opcode.op().is_some_and(samples_or_fetches)
                        && self.types.object(*ty).is_none_or(|it| it.kind.is_inline()) =>
                {
                    instruction.value(self.plain_value(*ty, leaves))
                }
                Argument::Value(ty, leaves) if rule != Rule::Plain && self.types.object(*ty).is_none() => {
                    let (mut code, types) = self.typed();
                    instruction.value(types.compose(&mut code, *ty, Orientation::default(), rule, leaves))
                }
                _ => self.add_operand(instruction, argument, &mut loans),
            };
        }
        instruction = declared_requirements(program, attributes).fold(instruction, Instruction::requires);
        let reaches_memory = evaluated.iter().any(|argument| match *argument {
            Argument::Value(ty, _) => self.types.has_object(ty) || program.buffer_pointer(ty).is_some(),
            ref other => matches!(other, Argument::Reference(_)),
        });
        let is_extended = attributes.instruction.is_some_and(|it| it.set.is_some());
        let leaves =
            self.finish_instruction(instruction, (expr.ty, rule), effect_of(opcode, reaches_memory), is_extended);
        self.settle_loans(loans, expr.ty, &leaves);
        leaves
    }

    /// `InterpolateAt*` on a variable, which needs the input that it is a copy of.
    fn interpolate_input(&mut self, opcode: Opcode, arguments: &[Argument], ty: TypeId) -> Option<Leaves> {
        use GlslStd450Op::{InterpolateAtCentroid, InterpolateAtOffset, InterpolateAtSample};
        let mut ops = [InterpolateAtCentroid, InterpolateAtSample, InterpolateAtOffset].into_iter();
        let op = ops.find(|&op| opcode == Opcode::Glsl(op as u32))?;
        let (place, position) = match arguments {
            [Argument::Reference(place)] => (place, None),
            [Argument::Reference(place), Argument::Value(ty, leaves)] => (place, Some(self.plain_value(*ty, leaves))),
            _ => return None,
        };
        (place.ty == ty && matches!(place.root, Root::Variable(_) | Root::Static(_) | Root::Stage { .. })).then(|| {
            let values = self.load(place);
            self.interpolate(op, position, &values)
        })
    }

    fn begin_instruction(
        &mut self,
        vulkan::Instruction { opcode, set }: vulkan::Instruction,
    ) -> Option<(Opcode, Instruction)> {
        let opcode = match set.map(|set| self.walk.program.text(set)) {
            None => Opcode::Core(opcode.try_into().ok()?),
            Some(GLSL) => Opcode::Glsl(opcode),
            Some(set) => {
                let instruction = Instruction::extended(self.walk.target.spirv.import(set), opcode);
                return Some((Opcode::Core(Op::ExtInst as u16), instruction));
            }
        };
        Some((opcode, Instruction::with_opcode(opcode)))
    }

    /// The layout of what an operand points to, which a struct or a `bool` that is loaded or stored must have too.
    fn rule_behind(&mut self, pointer: &Argument) -> Rule {
        match pointer {
            Argument::Value(ty, _) => self.target.types.rule_behind(*ty),
            Argument::Reference(place) => self.buffer_pointer(place).map_or(Rule::Plain, |it| it.memory.rule),
            _ => Rule::Plain,
        }
    }

    fn inline_argument(&mut self, argument: ExprId, is_literal: bool) -> Argument {
        let Expr { kind, ty, .. } = self.code[argument];
        match kind {
            ExprKind::Constant(bits) if is_literal => {
                Argument::Literal(Number { scalar: self.numeric(ty).scalar, bits })
            }
            ExprKind::String(text) => Argument::Text(text),
            // The leaf of a resource already leads to its variable.
            ExprKind::Reference(place) if self.types.object(ty).is_some_and(|it| it.kind.class().is_some()) => {
                let leaves = self.value(place);
                Argument::Reference(self.temporary(ty, &leaves))
            }
            ExprKind::Reference(place) => Argument::Reference(self.place(place)),
            _ => Argument::Value(ty, self.value(argument)),
        }
    }

    fn add_operand(
        &mut self,
        instruction: Instruction,
        argument: &Argument,
        loans: &mut Vec<super::references::Loan>,
    ) -> Instruction {
        let resource = |ty| self.types.object(ty).and_then(|object| object.kind.resource_kind());
        match argument {
            Argument::Literal(number) => number_words(*number).fold(instruction, Instruction::literal),
            Argument::Text(text) => instruction.id(self.walk.target.spirv.string(self.walk.program.text(*text))),
            Argument::Reference(place) if resource(place.ty).is_some() => {
                instruction.descriptor_pointer(self.load(place)[0])
            }
            Argument::Reference(place) => instruction.value(self.lend(place, loans)),
            Argument::Value(ty, leaves) => match resource(*ty) {
                Some(kind)
                    if kind.is_typed()
                        || matches!(kind, ResourceKind::Sampler | ResourceKind::AccelerationStructure) =>
                {
                    instruction.descriptor(leaves[0])
                }
                Some(_) => instruction.descriptor_pointer(leaves[0]),
                None if self.is_ray_query(*ty) => instruction.value(self.query_pointer(leaves[0])),
                None => {
                    self.renew_loan(*ty, leaves, loans);
                    let (value, ty) = (self.plain_value(*ty, leaves), self.plain_type(*ty));
                    instruction.value_as(value, ty)
                }
            },
        }
    }

    pub(super) fn plain_type(&mut self, ty: TypeId) -> hlslc_spirv_module::Id {
        let (code, types) = self.typed();
        types.operand_type(code.spirv, ty, Rule::Plain)
    }

    fn plain_value(&mut self, ty: TypeId, leaves: &[Value]) -> Value {
        let (mut code, types) = self.typed();
        types.compose(&mut code, ty, Orientation::default(), Rule::Plain, leaves)
    }

    /// An instruction of an extended set has a result even if that is void.
    fn finish_instruction(
        &mut self,
        instruction: Instruction,
        (ty, rule): (TypeId, Rule),
        effect: Effect,
        is_extended: bool,
    ) -> Leaves {
        let mut leaves = Leaves::new();
        let (is_object, leaf_type) =
            (self.types.object(ty).is_some(), self.types.object(ty).map(|_| self.leaf_type(ty)));
        if self.is_ray_query(ty) || !is_object && self.has_resources(ty) {
            return self.refuse("an instruction that gives a ray query, or a struct or an array of resources", ty);
        }
        let (mut code, types) = self.typed();
        let result = types.operand_type(code.spirv, ty, rule);
        let instruction = match leaf_type {
            Some(leaf_type) => instruction.result_in(result, leaf_type),
            None if ty == TypeId::VOID && !is_extended => instruction,
            None => instruction.result(result),
        };
        let value = instruction.emit(if ty == TypeId::VOID { Effect::Writes } else { effect }, &mut code);
        if ty != TypeId::VOID {
            types.decompose(&mut code, ty, Orientation::default(), rule, value, &mut leaves);
        }
        leaves
    }

    pub(super) fn has_resources(&self, ty: TypeId) -> bool {
        let mut found = false;
        self.types
            .for_each_leaf(ty, &mut |leaf| found |= self.types.object(leaf).is_some_and(|it| !it.kind.is_inline()));
        found
    }

    pub(super) fn print(&mut self, arguments: &[ExprId], expr: &Expr) -> Leaves {
        let evaluated = Vec::from_iter(self.program.map_arguments(CallSite::of_intrinsic(arguments), false, |index| {
            self.inline_argument(arguments[index], false)
        }));
        self.set_span(expr.span);
        let mut instruction = Instruction::extended(self.target.spirv.import(PRINT_SET), PRINT);
        for argument in &evaluated {
            instruction = self.add_operand(instruction, argument, &mut Vec::new());
        }
        self.finish_instruction(instruction, (TypeId::VOID, Rule::Plain), Effect::Writes, true)
    }
}
