//! Decodes the operations on native vectors into steps on their elements.

use hlslc_dxil::DxilOp;
use hlslc_llvm::{BinaryOp, InstId, IntPredicate, Value};

use super::decode::{Decoder, Scalars};
use super::values::scalar_types;
use super::{Action, Operand};
use crate::{Scalar, Word, math};

type Typed = (Operand, Scalar);

impl Decoder<'_, '_> {
    /// An operation with a vector among its `arguments`, other than a buffer access.
    pub(super) fn vector_operation(&mut self, inst: InstId, op: DxilOp, arguments: &[Value]) -> Option<()> {
        let arguments = arguments.iter().map(|&argument| self.scalars(argument)).collect::<Option<Vec<_>>>()?;
        let (first, types) = (arguments.first()?, scalar_types(&self.llvm.types, self.body[inst].ty));
        let action = math::function(op, first.first()?.1).map_or(Action::Operation { op, handles: 0 }, Action::Math);
        let results = match op {
            DxilOp::VectorReduceAnd => vec![self.reduce(BinaryOp::And, first)?],
            DxilOp::VectorReduceOr => vec![self.reduce(BinaryOp::Or, first)?],
            DxilOp::FDot => {
                let pairs = first.iter().zip(arguments.get(1)?);
                let products: Scalars =
                    pairs.map(|(&a, &b)| self.step(Action::Binary(BinaryOp::FMul), &[a, b], a.1)).collect();
                vec![self.reduce(BinaryOp::FAdd, &products)?]
            }
            DxilOp::WaveMatch => {
                let ty = self.body[inst].ty;
                let masks: Vec<_> =
                    first.iter().map(|&element| self.temporary(action.clone(), &[element], ty)).collect();
                let common =
                    |word| self.reduce(BinaryOp::And, &masks.iter().map(|mask| mask[word]).collect::<Scalars>());
                (0..types.len()).map(common).collect::<Option<_>>()?
            }
            _ => {
                let element = |(position, ty)| {
                    let operands = arguments.iter().map(|scalars| scalars.get(position).or(scalars.first()).copied());
                    Some(self.step(action.clone(), &operands.collect::<Option<Scalars>>()?, ty))
                };
                types.into_iter().enumerate().map(element).collect::<Option<_>>()?
            }
        };
        self.define(inst, Action::Copy, &results);
        Some(())
    }

    /// `extractelement` or `insertelement` with an index that is not constant.
    pub(super) fn choose_element(&mut self, inst: InstId) -> Option<()> {
        let operands = self.body.operands(inst);
        let (mut elements, index) = (self.scalars(operands[0])?, *self.scalars(*operands.last()?)?.first()?);
        let inserted = if let [_, element, _] = *operands { self.scalars(element)?.first().copied() } else { None };
        let mut extracted = (Operand::Constant(Word::UNDEFINED), elements.first()?.1);
        for (position, element) in (0..).zip(&mut elements) {
            let position = (Operand::Constant(Word::new(position)), index.1);
            let is_chosen = self.step(Action::CompareIntegers(IntPredicate::Eq), &[index, position], Scalar::Int(1));
            match inserted {
                Some(inserted) => *element = self.step(Action::Select, &[is_chosen, inserted, *element], element.1),
                None => extracted = self.step(Action::Select, &[is_chosen, *element, extracted], element.1),
            }
        }
        self.define(inst, Action::Copy, &if inserted.is_some() { elements } else { vec![extracted] });
        Some(())
    }

    fn reduce(&mut self, op: BinaryOp, elements: &[Typed]) -> Option<Typed> {
        elements.iter().copied().reduce(|earlier, next| self.step(Action::Binary(op), &[earlier, next], next.1))
    }

    /// A step that sets one new register.
    fn step(&mut self, action: Action, operands: &[Typed], ty: Scalar) -> Typed {
        let register = self.program.add_registers(1);
        self.emit(action, operands, register, &[ty]);
        (Operand::Register(register), ty)
    }
}
