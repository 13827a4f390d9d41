//! Writes the constants block.

use super::Writer;
use super::numbering::is_plain_data;
use crate::bitcode::codes::{block, constant, encode_flags, encode_signed};
use crate::{BinaryOp, Constant, ConstantId, Flags, Op, Value};

impl Writer<'_> {
    pub(super) fn write_constants(&mut self) {
        if self.numbering.constants.is_empty() {
            return;
        }
        let open = self.stream.enter(block::CONSTANTS);
        let mut current_ty = None;
        for &id in &self.numbering.constants {
            let ty = self.module.constants.type_of(id);
            if current_ty.replace(ty) != Some(ty) {
                self.stream.record(constant::SET_TYPE, &[self.numbering.of_type(ty)]);
            }
            let code = self.push_constant_record(id);
            self.stream.emit(code);
        }
        self.stream.exit(open);
    }

    fn push_constant_record(&mut self, id: ConstantId) -> u64 {
        let constants = &self.module.constants;
        match constants.get(id) {
            Constant::Undef => constant::UNDEF,
            Constant::Null | Constant::Int(0) | Constant::Float(0) => constant::NULL,
            Constant::Int(_) => {
                self.stream.extend(constants.as_signed(&self.module.types, id.value()).map(encode_signed));
                constant::INTEGER
            }
            Constant::Float(bits) => {
                self.stream.push(bits);
                constant::FLOAT
            }
            Constant::Aggregate(members) if is_plain_data(self.module, id) => {
                let bits = |&member| constants.as_int(member).or_else(|| constants.as_float_bits(member));
                self.stream.extend(members.iter().filter_map(bits));
                constant::DATA
            }
            Constant::Aggregate(members) => {
                self.push_constants(members);
                constant::AGGREGATE
            }
            Constant::Expression { op, flags, operands } => self.push_expression(op, flags, operands),
        }
    }

    fn push_expression(&mut self, op: Op, flags: Flags, operands: &[Value]) -> u64 {
        match op {
            Op::Binary(binary) => {
                self.stream.push(binary as u64 & !BinaryOp::FLOAT_BIT);
                self.push_constants(operands);
                self.stream.extend(encode_flags(op, flags));
                constant::BINARY
            }
            Op::Cast(cast) => {
                self.stream.push(cast as u64);
                self.push_typed_constant(operands[0]);
                constant::CAST
            }
            Op::GetElementPtr => {
                let pointee = self.module.types.pointee(self.module.type_of_constant(operands[0]));
                self.stream.extend(pointee.map(|ty| self.numbering.of_type(ty)));
                operands.iter().for_each(|&operand| self.push_typed_constant(operand));
                if flags.contains(Flags::INBOUNDS) { constant::INBOUNDS_GEP } else { constant::GEP }
            }
            Op::Select => {
                self.push_constants(operands);
                constant::SELECT
            }
            Op::ICmp(predicate) => self.push_comparison(predicate as u64, operands),
            Op::FCmp(predicate) => self.push_comparison(predicate as u64, operands),
            _ => unreachable!("{} is not a constant expression", op.keyword()),
        }
    }

    fn push_comparison(&mut self, predicate: u64, operands: &[Value]) -> u64 {
        self.push_typed_constant(operands[0]);
        self.push_constants(&operands[1..]);
        self.stream.push(predicate);
        constant::COMPARE
    }

    fn push_constants(&mut self, values: &[Value]) {
        self.stream.extend(values.iter().map(|&value| self.numbering.of_value(value).into()));
    }

    pub(super) fn push_typed_constant(&mut self, value: Value) {
        self.stream.push(self.numbering.of_type(self.module.type_of_constant(value)));
        self.stream.push(self.numbering.of_value(value));
    }
}
