//! Flags the float instructions of minimum-precision expressions, for a target that computes those in 32 bits or fewer.
//!
//! An instruction is flagged only after it is made, so the builder never gives it to an expression of full precision.

use hlslc_hl::{ExprId, ExprKind};
use hlslc_llvm::{Flags, InstId, Op, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::{Leaves, Target, Walk};

/// The least magnitude and the limit of what a relaxed float must hold.
const RELAXED_RANGE: std::ops::Range<f64> = 1.0 / 16384.0..16384.0;

#[derive(Default)]
pub(crate) struct Relaxation {
    /// The latest value of each minimum-precision expression.
    values: FxHashMap<ExprId, Leaves>,
    /// The first instruction after those of the latest expression.
    moment: u32,
}

impl Relaxation {
    /// Whether there may be equal instructions that the flag has kept apart.
    pub fn is_used(&self) -> bool {
        !self.values.is_empty()
    }
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Takes note that the expression `id` has just given `leaves`.
    #[inline]
    pub(crate) fn note_value(&mut self, id: ExprId, leaves: &[Value]) {
        if T::RELAXES_PRECISION && !self.program.vulkan.relaxed.is_empty() {
            self.relax(id, leaves);
        }
    }

    fn relax(&mut self, id: ExprId, leaves: &[Value]) {
        let now = self.moment();
        let made = std::mem::replace(&mut self.relaxation.moment, now)..now;
        if !self.program.vulkan.relaxed.contains(&id) {
            return;
        }
        let code = self.code;
        let operands: SmallVec<[ExprId; 4]> = match code[id].kind {
            ExprKind::Unary(_, operand) => smallvec![operand],
            ExprKind::Binary(_, first, second) | ExprKind::Update { target: first, value: second, .. } => {
                smallvec![first, second]
            }
            ExprKind::Intrinsic { arguments, .. } => code.operands[arguments].into(),
            ExprKind::ResourceElement { resource, .. } => smallvec![resource],
            _ => SmallVec::new(),
        };
        if operands.first().is_some_and(|&first| self.types.object(code[first].ty).is_some()) {
            leaves.iter().for_each(|&leaf| self.relax_read(leaf, made.start));
        } else if !operands.is_empty() {
            let given = operands.iter().filter_map(|operand| self.relaxation.values.get(operand));
            let inputs: Leaves = given.flatten().copied().collect();
            made.map(InstId).for_each(|inst| self.relax_arithmetic(inst, &inputs));
        }
        self.relaxation.values.insert(id, leaves.into());
    }

    /// Relaxes the read of a resource that gave `leaf`, unless that was made before `start`.
    fn relax_read(&mut self, leaf: Value, start: u32) {
        let read = match self.builder.definition(leaf) {
            Some((Op::ExtractElement, operands)) => operands[0],
            _ => leaf,
        };
        if let Some(inst) = read.as_inst().filter(|inst| inst.0 >= start)
            && self.builder.body[inst].op == Op::Call
        {
            self.set_relaxed(inst);
        }
    }

    /// Folding may have reached past the `inputs`, to values that need all their range.
    fn relax_arithmetic(&mut self, inst: InstId, inputs: &[Value]) {
        let builder = &self.builder;
        let fits = |operand: &Value| match (operand.as_inst(), builder.as_float(*operand)) {
            (Some(source), _) => {
                let source = builder.body[source];
                inputs.contains(operand) || source.flags.contains(Flags::RELAXED) || source.ty == TypeId::I1
            }
            (_, Some(number)) => number == 0.0 || RELAXED_RANGE.contains(&number.abs()),
            _ => true,
        };
        let is_arithmetic = matches!(
            builder.body[inst].op,
            Op::Binary(_) | Op::Select | Op::Call | Op::InsertElement | Op::ExtractElement
        );
        let operands = builder.body.operands(inst);
        if is_arithmetic && operands.iter().all(fits) && operands.iter().any(|operand| operand.as_inst().is_some()) {
            self.set_relaxed(inst);
        }
    }

    fn set_relaxed(&mut self, inst: InstId) {
        let found = self.builder.body[inst];
        if self.builder.element_type(found.ty) == TypeId::FLOAT && !found.flags.contains(Flags::PRECISE) {
            self.builder.body[inst].flags |= Flags::RELAXED;
        }
    }
}
