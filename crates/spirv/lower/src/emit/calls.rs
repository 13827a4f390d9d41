//! Instructions that come from templates.

use hlslc_llvm::{InstId, TypeId, Value};
use hlslc_spirv_module::families::{is_among, is_atomic};
use hlslc_spirv_module::{GLSL, Id, Image, Instruction, Operand, Type, op_of};
use smallvec::SmallVec;
use spirv::{ImageFormat, Op, StorageClass};

use super::{Function, Typed};
use crate::template::{self, Opcode, ResultType, Template};

/// The operands so far, each with the value that it names.
type Operands = SmallVec<[(Operand, Option<Typed>); 8]>;

fn takes_atomics(image: Type) -> bool {
    use ImageFormat::{R32f, R32i, R32ui, R64i, R64ui};
    matches!(image, Type::Image(Image { format: R32i | R32ui | R32f | R64i | R64ui, .. }))
}

/// Whether an inferred result takes its type from the first operand, and not from the IR.
fn follows_first(op: Op) -> bool {
    matches!(op, Op::Load | Op::AccessChain | Op::CompositeExtract | Op::ImageTexelPointer)
        || is_among(op, Op::SampledImage, Op::Image)
        || is_atomic(op)
}

impl Function<'_> {
    pub(super) fn call(&mut self, inst: InstId) -> Option<Typed> {
        let Some((template, values)) = self.templates.of_value(self.ir, inst.value()) else {
            return Some(self.fail("a function that has no body cannot be called in SPIR-V"));
        };
        template.requirements.iter().for_each(|requirement| self.require(requirement));
        let mut prefix = SmallVec::<[Operand; 10]>::new();
        let opcode = match template.opcode {
            Opcode::Same => return self.operand(template.operands[0], &mut values.iter().copied(), None).1,
            Opcode::Query => return Some(self.fail("this ray query has no variable")),
            Opcode::Core(opcode) => opcode,
            Opcode::Glsl(number) => {
                let set = *self.shared.glsl.get_or_insert_with(|| self.spirv.import(GLSL));
                prefix.extend([set.into(), number.into()]);
                Op::ExtInst as u16
            }
        };
        let op = op_of(opcode).unwrap_or(Op::Nop);
        if let Some(result) = self.shortcut(inst, op, template, values) {
            return Some(result);
        }
        let (ir_type, mut values) = (self.ir.body[inst].ty, values.iter().copied().peekable());
        let mut operands = Operands::new();
        for &operand in &template.operands {
            let wanted = values.peek().and_then(|&next| self.wanted(op, template.result, ir_type, &operands, next));
            operands.push(self.operand(operand, &mut values, wanted));
        }
        if op == Op::CompositeInsert {
            self.fit_inserted(&mut operands);
        }
        prefix.extend(operands.iter().map(|operand| operand.0));
        let ty = match template.result {
            ResultType::None => {
                self.code.push(Instruction { opcode, ty: None, result: None, operands: &prefix });
                return None;
            }
            ResultType::Given(ty) => ty,
            ResultType::Inferred => self.infer(op, ir_type, &operands).unwrap_or_else(|| self.unsigned(ir_type)),
        };
        let result = self.compute_any(opcode, ty, &prefix);
        if op == Op::ExtInst || is_among(op, Op::FNegate, Op::Dot) {
            self.keep_precise(inst, result);
        }
        let passes_mark = matches!(op, Op::SampledImage | Op::Image | Op::ImageTexelPointer | Op::AccessChain)
            || op == Op::Load && self.templates.is_opaque(ir_type);
        Some(self.derived(result, passes_mark && operands.iter().any(|it| it.1.is_some_and(|it| it.is_non_uniform))))
    }

    /// The result, where less than the template's instruction gives it.
    fn shortcut(&mut self, inst: InstId, op: Op, template: &Template, values: &[Value]) -> Option<Typed> {
        use template::Operand::Descriptor;
        match (op, &template.operands[..]) {
            (Op::SampledImage, [Descriptor, Descriptor]) => self.combined(values[0], values[1]),
            (Op::Load, &[pointer]) => {
                let element = self.uses[inst.index()].only_element()?;
                let mut chain = self.chain_of_operand(pointer, &mut values.iter().copied());
                chain.indices.push(self.spirv.constant_u32(element));
                let pointer = self.finish(chain);
                Some(self.compute(Op::Load, self.spirv.pointee(pointer.ty)?, &[pointer.into()]))
            }
            _ => None,
        }
    }

    /// A number among the `values` gets elements like those of the type that is `wanted`.
    pub(super) fn operand(
        &mut self,
        operand: template::Operand,
        values: &mut impl Iterator<Item = Value>,
        wanted: Option<Id>,
    ) -> (Operand, Option<Typed>) {
        use template::Operand as T;
        let mut next = || values.next().expect("a call has the values that its template takes");
        let value = match (operand, wanted) {
            (T::Literal(word), _) => return (word.into(), None),
            (T::Id(id), _) => self.declared(id),
            (T::Constant(number), _) => {
                let id = self.spirv.constant_u32(number);
                self.declared(id)
            }
            (T::Value(Some(ty)), _) => self.value_as(next(), ty),
            (T::Value(None), None) => self.value(next()),
            (T::Value(None), Some(ty)) => match next() {
                value if self.ir.bits(self.ir.type_of(value)) > 0 => self.value_like(value, ty),
                value => self.value_as(value, ty),
            },
            (T::Descriptor, _) => self.lone_descriptor(next()),
            (T::DescriptorPointer, _) => self.pointer(next()),
            (T::CounterPointer, _) => {
                let chain = self.locate(next(), true);
                self.finish(chain)
            }
        };
        (value.into(), Some(value))
    }

    /// The type that the value `next` needs as the operand after `earlier`, if it matters.
    fn wanted(&mut self, op: Op, result: ResultType, ir_type: TypeId, earlier: &Operands, next: Value) -> Option<Id> {
        const FIRST_ATOMIC_VALUE: usize = 3;
        let (position, first) = (earlier.len(), earlier.first().and_then(|it| it.1));
        let is_semantics = op == Op::AtomicCompareExchange && position == FIRST_ATOMIC_VALUE;
        match (op, result) {
            (Op::Store, _) if position == 1 => self.spirv.pointee(first?.ty),
            _ if is_atomic(op) && position >= FIRST_ATOMIC_VALUE && !is_semantics => self.spirv.pointee(first?.ty),
            (Op::ImageWrite, _) if position == 2 => self.component(first?.ty),
            (Op::CompositeConstruct, ResultType::Given(ty)) => self.spirv.member(ty, position as u32),
            (Op::CompositeInsert, _) => None,
            (_, ResultType::Inferred) if !follows_first(op) && !self.templates.is_opaque(ir_type) => {
                (self.ir.type_of(next) == ir_type).then(|| self.unsigned(ir_type))
            }
            _ => None,
        }
    }

    /// The object comes before the composite that decides its sign.
    fn fit_inserted(&mut self, operands: &mut Operands) {
        if let [(slot, Some(object)), (_, Some(composite)), path @ ..] = &mut operands[..]
            && let Some(ty) = self.part(composite.ty, path)
        {
            *slot = self.reinterpret(*object, ty).into();
        }
    }

    fn part(&self, ty: Id, path: &[(Operand, Option<Typed>)]) -> Option<Id> {
        path.iter().try_fold(ty, |ty, index| self.spirv.member(ty, index.0.as_literal()?))
    }

    /// What is read from an image or a sampled image.
    fn component(&self, ty: Id) -> Option<Id> {
        match self.spirv.get(ty) {
            Type::Image(image) => Some(image.component),
            Type::SampledImage { image } => self.component(image),
            _ => None,
        }
    }

    fn infer(&mut self, op: Op, ir_type: TypeId, operands: &Operands) -> Option<Id> {
        let first = operands.first()?.1?.ty;
        match op {
            _ if op == Op::Load || is_atomic(op) => self.spirv.pointee(first),
            Op::CompositeExtract => self.part(first, &operands[1..]),
            Op::CompositeInsert => Some(operands.get(1)?.1?.ty),
            Op::CopyObject => Some(first),
            Op::SampledImage => Some(self.spirv.sampled_image(first)),
            Op::Image => self.spirv.declaration(first)?.id(0),
            Op::ImageTexelPointer => {
                let image = self.spirv.pointee(first)?;
                if self.shared.limits_atomic_formats && !takes_atomics(self.spirv.get(image)) {
                    self.fail("an atomic needs an image with the vk::image_format r32i, r32ui, r32f, r64i or r64ui");
                }
                Some(self.spirv.pointer(StorageClass::Image, self.component(image)?))
            }
            _ if is_among(op, Op::ImageSampleImplicitLod, Op::ImageRead) => {
                Some(self.spirv.vector(self.component(first)?, self.ir.vector_len(ir_type).unwrap_or(1)))
            }
            _ => None,
        }
    }
}
