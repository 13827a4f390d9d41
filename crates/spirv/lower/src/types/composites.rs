//! Turns leaves into one SPIR-V value, and back.

use hlslc_hl::{Numeric, Scalar, Type, TypeId};
use hlslc_llvm::{self as llvm, CastOp, Value};
use hlslc_spec::Orientation;
use hlslc_spirv_module::Id;
use smallvec::SmallVec;
use spirv::Op;

use super::{Form, Leaves, Rule, Types, numeric_type, scalar_type, vector_type};
use crate::template::{Code, Instruction, Operand};

/// The scalar or vector that holds `leaves` under `rule`.
fn join(code: &mut Code<'_>, scalar: Scalar, rule: Rule, leaves: &[Value]) -> Value {
    if scalar != Scalar::Bool || rule == Rule::Plain {
        return code.vector(leaves);
    }
    let words: Leaves = leaves.iter().map(|&leaf| code.ir.cast(CastOp::ZExt, leaf, llvm::TypeId::I32)).collect();
    code.vector(&words)
}

/// The inverse of [`join`].
fn split(code: &mut Code<'_>, scalar: Scalar, rule: Rule, vector: Value) -> SmallVec<[Value; 4]> {
    let mut leaves = code.split(vector);
    if scalar == Scalar::Bool && rule != Rule::Plain {
        leaves.iter_mut().for_each(|leaf| *leaf = code.ir.is_nonzero(*leaf));
    }
    leaves
}

/// How many vectors hold a value of `form`, their length, and how many leaves lie from one vector to the next and from
/// one component to the next.
fn vectors_of(form: Form) -> [u32; 4] {
    match form {
        Form::Vector(length) => [1, length, 0, 1],
        Form::Spread(count) => [count, 1, 1, 0],
        Form::Matrix { rows, columns } | Form::RowArray { rows, columns } => [rows, columns, columns, 1],
        Form::ColumnArray { rows, columns } => [columns, rows, 1, columns],
    }
}

fn compose_numeric(
    code: &mut Code<'_>,
    numeric: Numeric,
    orientation: Orientation,
    rule: Rule,
    leaves: &[Value],
) -> Value {
    let [count, length, vector_step, step] = vectors_of(Form::of(numeric, orientation, rule));
    let vectors = (0..count).map(|vector| {
        let components: Leaves =
            (0..length).map(|index| leaves[(vector * vector_step + index * step) as usize]).collect();
        join(code, numeric.scalar, rule, &components)
    });
    let vectors: Leaves = vectors.collect();
    if count == 1 {
        return vectors[0];
    }
    let ty = numeric_type(code.spirv, numeric, orientation, rule);
    code.construct(ty, &vectors)
}

fn decompose_numeric(
    code: &mut Code<'_>,
    numeric: Numeric,
    orientation: Orientation,
    rule: Rule,
    value: Value,
    leaves: &mut Leaves,
) {
    let [count, length, vector_step, step] = vectors_of(Form::of(numeric, orientation, rule));
    if count == 1 {
        return leaves.extend(split(code, numeric.scalar, rule, value));
    }
    let (first, ty) = (leaves.len(), vector_type(code.spirv, numeric.scalar, length, rule));
    leaves.resize(first + (count * length) as usize, value);
    for vector in 0..count {
        let components = code.extract(value, &[vector], ty);
        for (index, leaf) in (0..).zip(split(code, numeric.scalar, rule, components)) {
            leaves[first + (vector * vector_step + index * step) as usize] = leaf;
        }
    }
}

/// The pointer of type `ty` for a 64-bit `address`. One that comes straight from a pointer needs no such integers.
pub fn pointer_at(code: &mut Code<'_>, address: Value, ty: Id) -> Value {
    let source = code.templates.of_value(code.ir, address).filter(|call| call.0.opcode.op() == Some(Op::ConvertPtrToU));
    match source {
        Some((template, &[pointer])) if template.operands[0] == Operand::Value(Some(ty)) => pointer,
        Some((_, &[pointer])) => Instruction::new(Op::Bitcast).value(pointer).result(ty).pure(code),
        _ => Instruction::new(Op::ConvertUToPtr).value(address).result(ty).pure(code),
    }
}

impl<'a> Types<'a> {
    /// The IR type of a value of type `ty`, which is `made` in SPIR-V. An inline type is opaque even if it is a number.
    pub(super) fn ir_type(&self, code: &mut Code<'_>, ty: TypeId, made: Id) -> llvm::TypeId {
        match self.program.types.object(ty) {
            Some(object) => code.templates.type_of_object(object),
            None => code.ir_type(made),
        }
    }

    /// The value of the type [`Self::of`] gives that has these `leaves`. An object is its own leaf.
    pub fn compose(
        &mut self,
        code: &mut Code<'_>,
        ty: TypeId,
        orientation: Orientation,
        rule: Rule,
        mut leaves: &[Value],
    ) -> Value {
        let types = &self.program.types;
        if let Some(numeric) = types.numeric(ty) {
            return compose_numeric(code, numeric, orientation, rule, leaves);
        }
        if types.object(ty).is_some() {
            return leaves[0];
        }
        if self.is_buffer_pointer(ty) {
            let ty = self.plain(code.spirv, ty);
            return pointer_at(code, leaves[0], ty);
        }
        let members = self.parts(ty, orientation).map(|(part, orientation)| {
            let own = leaves.split_off(..types.leaf_count(part) as usize).expect("there is a leaf for each");
            self.compose(code, part, orientation, rule, own)
        });
        let members: Leaves = members.collect();
        let ty = self.of(code.spirv, ty, orientation, rule);
        code.construct(ty, &members)
    }

    /// The inverse of [`Self::compose`]. It appends to `leaves`.
    pub fn decompose(
        &mut self,
        code: &mut Code<'_>,
        ty: TypeId,
        orientation: Orientation,
        rule: Rule,
        value: Value,
        leaves: &mut Leaves,
    ) {
        let types = &self.program.types;
        if let Some(numeric) = types.numeric(ty) {
            return decompose_numeric(code, numeric, orientation, rule, value, leaves);
        }
        if types.object(ty).is_some() {
            return leaves.push(value);
        }
        if self.is_buffer_pointer(ty) {
            let (pointer, address) = (self.plain(code.spirv, ty), scalar_type(code.spirv, Scalar::Uint64));
            return leaves
                .push(Instruction::new(Op::ConvertPtrToU).value_as(value, pointer).result(address).pure(code));
        }
        for (index, (part, orientation)) in (0..).zip(self.parts(ty, orientation)) {
            let part_type = self.of(code.spirv, part, orientation, rule);
            let extract = Instruction::new(Op::CompositeExtract).value(value).literal(index);
            let member = extract.inferred(self.ir_type(code, part, part_type)).pure(code);
            self.decompose(code, part, orientation, rule, member, leaves);
        }
    }

    /// The fields of a struct or the elements of an array.
    fn parts(&self, ty: TypeId, orientation: Orientation) -> impl Iterator<Item = (TypeId, Orientation)> + use<'a> {
        let (fields, element, length) = match self.program.types.get(ty) {
            Type::Struct(id) => (&self.program.types[id].fields[..], ty, 0),
            Type::Array { element, length } => (&[][..], element, length.unwrap_or(0)),
            _ => (&[][..], ty, 0),
        };
        let fields = fields.iter().map(|field| (field.variable.ty, field.variable.storing.orientation));
        fields.chain(std::iter::repeat_n((element, orientation), length as usize))
    }
}
