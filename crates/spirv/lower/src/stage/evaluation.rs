//! `EvaluateAttribute*` and `GetAttributeAtVertex`, which read a pixel shader's input again in another way.

use hlslc_hl::Scalar;
use hlslc_llvm::{self as llvm, BinaryOp, CastOp, Op, Value};
use hlslc_source::Code;
use hlslc_spec::Stage;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spirv_module::Type;
use hlslc_walk::{Call, Leaves};
use spirv::{GlslStd450Op, StorageClass};

use super::access::{Reading, Subscripts};
use super::interface::Field;
use crate::lowerer::Lowerer;
use crate::template::{Effect, Instruction, Opcode, Operand};

/// How many conversions and selections may lie between an input and its evaluation.
const DEEPEST_SOURCE: u32 = 32;

/// A snapped offset is a signed number of this many bits, in parts of a pixel.
const SNAP_BITS: u32 = 4;

/// One read of a pixel shader's input.
#[derive(Clone)]
pub(super) struct Source {
    port: u32,
    column: u32,
    subscripts: Subscripts,
    values: Leaves,
}

#[derive(Clone, Copy)]
enum Evaluation {
    AtVertex(Value),
    Interpolated(Reading),
}

impl Lowerer<'_> {
    pub(super) fn note_inputs(&mut self, port: u32, field: &Field, subscripts: Subscripts, values: &[Value]) {
        if self.target.stage == Stage::Pixel && field.declared.scalar != Scalar::Bool {
            self.target.stages.sources.push(Source { port, column: field.column, subscripts, values: values.into() });
        }
    }

    pub(super) fn evaluate_input(&mut self, call: &Call) -> Leaves {
        let interpolated = |op, position| Evaluation::Interpolated(Reading::Interpolate(op, position));
        let evaluation = match (call.intrinsic, &call.joined(1)[..]) {
            (Intrinsic::GetAttributeAtVertex, &[vertex]) => Evaluation::AtVertex(vertex),
            (_, &[sample]) => interpolated(GlslStd450Op::InterpolateAtSample, Some(sample)),
            (_, &[x, y]) => {
                let offset = [x, y].map(|steps| self.snapped_offset(steps));
                interpolated(GlslStd450Op::InterpolateAtOffset, Some(self.emitter().vector(&offset)))
            }
            _ => interpolated(GlslStd450Op::InterpolateAtCentroid, None),
        };
        self.evaluate(evaluation, &call.inputs[0])
    }

    /// What one of the instructions `InterpolateAt*` gives for the input that `values` were read from.
    pub fn interpolate(&mut self, op: GlslStd450Op, position: Option<Value>, values: &[Value]) -> Leaves {
        self.evaluate(Evaluation::Interpolated(Reading::Interpolate(op, position)), values)
    }

    fn evaluate(&mut self, evaluation: Evaluation, values: &[Value]) -> Leaves {
        let evaluate = |&value: &Value| {
            self.reread(evaluation, value, DEEPEST_SOURCE).unwrap_or_else(|| {
                let message =
                    "attribute evaluation can only be done on numbers taken directly from a pixel shader's inputs";
                self.error(Code::AttributeNotInput, message);
                value
            })
        };
        values.iter().map(evaluate).collect()
    }

    fn snapped_offset(&mut self, steps: Value) -> Value {
        let spare = u64::from(u32::BITS - SNAP_BITS);
        let raised = self.apply_constant(BinaryOp::Shl, steps, spare);
        let steps = self.apply_constant(BinaryOp::AShr, raised, spare);
        let steps = self.builder.cast(CastOp::SiToFp, steps, llvm::TypeId::FLOAT);
        let step = self.builder.float(llvm::TypeId::FLOAT, 1.0 / f64::from(1 << SNAP_BITS));
        self.builder.binary(BinaryOp::FMul, steps, step)
    }

    /// Repeats the computation of `value` with each read of an input replaced.
    fn reread(&mut self, evaluation: Evaluation, value: Value, depth: u32) -> Option<Value> {
        let (ty, depth) = (self.builder.type_of(value), depth.checked_sub(1).filter(|_| self.spend(1))?);
        let mut sources = self.target.stages.sources.iter().rev();
        let found =
            sources.find_map(|source| Some((source.values.iter().position(|&own| own == value)?, source.clone())));
        if let Some((position, source)) = found {
            return Some(self.reread_source(evaluation, source)[position]);
        }
        match self.builder.definition(value)? {
            (Op::Cast(cast), &[source]) => {
                let source = self.reread(evaluation, source, depth)?;
                Some(self.builder.cast(cast, source, ty))
            }
            (Op::Select, &[condition, accept, reject]) => {
                let (accept, reject) =
                    (self.reread(evaluation, accept, depth)?, self.reread(evaluation, reject, depth)?);
                Some(self.builder.select(condition, accept, reject))
            }
            (Op::ExtractElement, &[vector, index]) => {
                let vector = self.reread(evaluation, vector, depth)?;
                Some(self.builder.extract_element(vector, index))
            }
            _ => self.reread_inline_input(evaluation, value),
        }
    }

    /// Evaluates `value` if it is the load of an input that `vk::ext_builtin_input` declares.
    fn reread_inline_input(&mut self, evaluation: Evaluation, value: Value) -> Option<Value> {
        let Evaluation::Interpolated(Reading::Interpolate(op, position)) = evaluation else { return None };
        let call = |value| self.target.templates.of_value(&self.builder, value);
        let (_, &[pointer]) = call(value).filter(|(load, _)| load.opcode == Opcode::Core(spirv::Op::Load as u16))?
        else {
            return None;
        };
        let [Operand::Id(variable)] = call(pointer)?.0.operands[..] else { return None };
        let spirv = &self.target.spirv;
        let Type::Pointer { class: StorageClass::Input, pointee } = spirv.get(spirv.type_of(variable)?) else {
            return None;
        };
        if spirv.get(spirv.components(pointee).0) != (Type::Float { bits: u32::BITS }) {
            return None;
        }
        let evaluated = Instruction::glsl(op).value(pointer).values(position.as_slice()).result(pointee);
        Some(evaluated.emit(Effect::Stable, &mut self.emitter()))
    }

    fn reread_source(
        &mut self,
        evaluation: Evaluation,
        Source { port, column, mut subscripts, values }: Source,
    ) -> Leaves {
        let interface = self.target.stages.interface.clone();
        let fields = &interface.ports[port as usize].inputs;
        let field = fields.iter().find(|field| field.column == column).expect("it has been read");
        let reading = match evaluation {
            Evaluation::AtVertex(vertex) if field.is_arrayed => {
                subscripts[0].0 = vertex;
                Reading::Load
            }
            Evaluation::AtVertex(_) => {
                self.error(Code::AttributeInterpolation, "GetAttributeAtVertex needs an input that is nointerpolation");
                return values;
            }
            // These are the same all over a primitive.
            _ if field.is_arrayed || !field.scalar.is_float() || field.scalar == Scalar::Float64 => return values,
            _ if field.scalar == Scalar::Float16 => {
                self.error(Code::Unsupported, "SPIR-V cannot evaluate an input of 16 bits at another position");
                return values;
            }
            Evaluation::Interpolated(reading) => reading,
        };
        self.read_field(field, &subscripts, values.len() as u32, reading)
    }
}
