//! Rules for constant buffers: their size, and that the members in their annotations lie apart.

use std::ops::Range;

use hlslc_dxil::{FieldAnnotation, MatrixOrientation, Module, Resource, StructAnnotation, without_arrays};
use hlslc_llvm::{Type, TypeId};
use hlslc_source::Code;

use crate::Report;

const MAX_SIZE: u32 = 65536;
const ROW_SIZE: u64 = 16;
/// Matrices are measured as if their components had this many bytes, whatever they are.
const MATRIX_COMPONENT_SIZE: u64 = 4;

pub(crate) fn check(module: &Module, resource: &Resource, keeps_reflection: bool, report: &mut Report) {
    let (name, size) = (&resource.name, resource.properties.size);
    require!(
        report,
        size <= MAX_SIZE,
        Code::CbufferSize,
        "constant buffer `{name}` has {size} bytes; the most is {MAX_SIZE}"
    );
    let types = &module.llvm.types;
    let Some(contents) = resource.object_type(&module.llvm).filter(|&ty| matches!(types.get(ty), Type::Struct { .. }))
    else {
        return refuse!(report, Code::CbufferLayout, "constant buffer `{name}` does not hold a struct");
    };
    if !keeps_reflection {
        return;
    }
    // Members that lie within their struct can only overlap one another, so each struct is checked alone, once.
    let (mut structs, mut next) = (vec![contents], 0);
    while let Some(&ty) = structs.get(next) {
        next += 1;
        let Some(annotation) = module.annotations.structs.get(&ty) else { continue };
        if let Err(fault) = check_members(module, ty, annotation) {
            return refuse!(report, Code::CbufferLayout, "in constant buffer `{name}`, {fault}");
        }
        for inner in types.fields(ty).iter().map(|&field| without_arrays(types, field)) {
            if module.annotations.structs.contains_key(&inner) && !structs.contains(&inner) {
                structs.push(inner);
            }
        }
    }
}

fn check_members(module: &Module, ty: TypeId, annotation: &StructAnnotation) -> Result<(), String> {
    let types = &module.llvm.types;
    let mut extents: Vec<(Range<u64>, &str)> = Vec::with_capacity(annotation.fields.len());
    for (field, &ty) in annotation.fields.iter().zip(types.fields(ty)) {
        let (start, name, element) = (u64::from(field.offset.unwrap_or(0)), &field.name, without_arrays(types, ty));
        if element != ty && !start.is_multiple_of(ROW_SIZE) {
            return Err(format!("the array `{name}` does not start a row"));
        }
        let count = types.array_lengths(ty).fold(1, u64::saturating_mul);
        let size = element_size(module, field, element);
        // Microsoft's validator puts its end before its start, which must not wrap around.
        let fills_rows = module.annotations.structs.contains_key(&element) && size.is_multiple_of(ROW_SIZE);
        if count == 0 && start == 0 && !fills_rows {
            return Err(format!("the array `{name}` is empty, and so cannot come first"));
        }
        let padded = size.next_multiple_of(ROW_SIZE).saturating_mul(count.saturating_sub(1));
        let end = start.saturating_add(padded).saturating_add(if count == 0 { 0 } else { size });
        if end > annotation.size.into() {
            return Err(format!("`{name}` reaches past the end of what holds it"));
        }
        extents.extend((start < end).then_some((start..end, name.as_str())));
    }
    extents.sort_by_key(|extent| extent.0.start);
    match extents.windows(2).find(|pair| pair[1].0.start < pair[0].0.end) {
        Some(pair) => Err(format!("`{}` overlaps `{}`", pair[1].1, pair[0].1)),
        None => Ok(()),
    }
}

fn element_size(module: &Module, field: &FieldAnnotation, ty: TypeId) -> u64 {
    let component_size = match field.component.bits() {
        64 => 8,
        16 if module.options.native_16bit => 2,
        _ => 4,
    };
    match (module.llvm.types.get(ty), module.annotations.structs.get(&ty), field.matrix) {
        (Type::Vector { len, .. }, ..) => component_size * u64::from(len),
        (Type::Struct { .. }, Some(annotation), _) => annotation.size.into(),
        (Type::Struct { .. }, _, Some(matrix)) => {
            let width = if matrix.orientation == MatrixOrientation::ColumnMajor { matrix.rows } else { matrix.columns };
            u64::from(matrix.vector_count().saturating_sub(1)) * ROW_SIZE + u64::from(width) * MATRIX_COMPONENT_SIZE
        }
        (Type::Struct { .. }, ..) => 0,
        _ => component_size,
    }
}
