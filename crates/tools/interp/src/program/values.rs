//! Types and constants as runs of scalars.

use hlslc_llvm::{Constant, Module, Op, Type, TypeId, Types, Value};
use smallvec::SmallVec;

use super::Pointer;
use crate::{Scalar, Word};

/// The most scalars in one value. A larger type counts as empty, so that any access to it is out of range.
const MAX_SCALARS: u64 = 1 << 20;

pub(super) fn scalar_count(types: &Types, ty: TypeId) -> usize {
    let count = match types.get(ty) {
        Type::Void | Type::Label | Type::Metadata | Type::Opaque { .. } | Type::Function { .. } => 0,
        Type::Array { element, len } => len.saturating_mul(scalar_count(types, element) as u64),
        Type::Vector { len, .. } => len.into(),
        Type::Struct { fields, .. } => fields.iter().map(|&field| scalar_count(types, field) as u64).sum(),
        _ => 1,
    };
    if count > MAX_SCALARS { 0 } else { count as usize }
}

pub(super) fn scalar_types(types: &Types, ty: TypeId) -> Vec<Scalar> {
    match types.member_count(ty) {
        _ if scalar_count(types, ty) == 0 => Vec::new(),
        Some(count) => {
            let members = (0..count).filter_map(|index| types.member(ty, index));
            members.flat_map(|member| scalar_types(types, member)).collect()
        }
        None => vec![Scalar::of(types, ty)],
    }
}

/// Where member `index` of an aggregate starts.
pub(super) fn member_offset(types: &Types, ty: TypeId, index: u64) -> usize {
    match types.get(ty) {
        Type::Struct { fields, .. } => {
            fields.iter().take(index as usize).map(|&field| scalar_count(types, field)).sum()
        }
        _ => types.member(ty, 0).map_or(0, |element| scalar_count(types, element).saturating_mul(index as usize)),
    }
}

/// The indices of a `getelementptr` as terms of a sum: a value and its factor.
pub(super) fn offset_terms(module: &Module, pointer: TypeId, indices: &[Value]) -> Option<SmallVec<[(Value, i64); 2]>> {
    let types = &module.types;
    let (&first, rest) = indices.split_first()?;
    let mut ty = types.pointee(pointer)?;
    let mut terms = SmallVec::from_slice(&[(first, scalar_count(types, ty) as i64)]);
    for &index in rest {
        if let Type::Struct { .. } = types.get(ty) {
            let field = module.constants.as_int(index)?;
            terms.push((Value::I32_ONE, member_offset(types, ty, field) as i64));
            ty = types.member(ty, field)?;
        } else {
            ty = types.member(ty, 0)?;
            terms.push((index, scalar_count(types, ty) as i64));
        }
    }
    Some(terms)
}

/// The scalars of a constant or the address of a global. Globals are the first objects, in the order of their ids.
pub(super) fn constant_words(module: &Module, value: Value) -> Option<Vec<Word>> {
    if let Some(global) = value.as_global() {
        return Some(vec![Word::new(Pointer { object: global.0, offset: 0 }.to_bits())]);
    }
    let count = scalar_count(&module.types, module.type_of_constant(value));
    Some(match module.constants.lookup(value)? {
        Constant::Undef => vec![Word::UNDEFINED; count],
        Constant::Null => vec![Word::new(0); count],
        Constant::Int(bits) | Constant::Float(bits) => vec![Word::new(bits)],
        Constant::Aggregate(members) => {
            members.iter().map(|&member| constant_words(module, member)).collect::<Option<Vec<_>>>()?.concat()
        }
        Constant::Expression { op: Op::Cast(_), operands: &[pointer], .. } => {
            module.types.pointee(module.type_of_constant(pointer))?;
            constant_words(module, pointer)?
        }
        Constant::Expression { op: Op::GetElementPtr, operands: &[base, ref indices @ ..], .. } => {
            let mut pointer = Pointer::from_bits(constant_words(module, base)?.first()?.bits);
            for (index, stride) in offset_terms(module, module.type_of_constant(base), indices)? {
                pointer = pointer.moved(module.constants.as_signed(&module.types, index)?.saturating_mul(stride));
            }
            vec![Word::new(pointer.to_bits())]
        }
        Constant::Expression { .. } => return None,
    })
}
