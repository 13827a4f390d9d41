//! Copies types with their annotations. Structs of one name become one only if they have the same fields.

use hlslc_dxil::{FieldAnnotation, StructAnnotation};
use hlslc_llvm::{Type, TypeId};
use hlslc_source::{Code, Diagnostic};

use super::{Merger, Of};
use crate::error;

const PAYLOAD_QUALIFIER_MODEL: u8 = 6;

/// Whether two fields have the same name, place and numbers. What else is recorded depends on the shader model.
pub(super) fn is_same_field(first: &FieldAnnotation, second: &FieldAnnotation) -> bool {
    (&first.name, first.offset, first.component, first.matrix)
        == (&second.name, second.offset, second.component, second.matrix)
}

impl<'a> Merger<'a> {
    pub(super) fn copy_type(&mut self, Of(library, ty): Of<TypeId>) -> Result<TypeId, Diagnostic> {
        let source = self.source(library);
        if matches!(ty, TypeId::HALF | TypeId::I16)
            && source.options.native_16bit != self.merged.target.options.native_16bit
        {
            let name = self.libraries[library].name;
            let message = format!("'{name}' uses minimum precision, so it cannot be linked with -enable-16bit-types");
            return Err(error(Code::PrecisionConflict, message));
        }
        if ty <= TypeId::METADATA {
            return Ok(ty);
        }
        if let Some(&known) = self.types.get(&Of(library, ty)) {
            return Ok(known);
        }
        let types = &source.llvm.types;
        let copy = self.nested(library, |merger| {
            let parts = types.children(ty);
            let parts: Vec<_> = parts.map(|part| merger.copy_type(Of(library, part))).collect::<Result<_, _>>()?;
            match types.get(ty) {
                Type::Struct { name: Some(name), packed, .. } => {
                    merger.copy_struct(Of(library, ty), name, &parts, packed)
                }
                Type::Opaque { name } => Ok(merger.merged.target.llvm.types.named_struct(name, &[])),
                other => Ok(merger.merged.target.llvm.types.with_parts(other, &parts).unwrap_or(ty)),
            }
        })?;
        self.types.insert(Of(library, ty), copy);
        Ok(copy)
    }

    fn copy_struct(
        &mut self,
        Of(library, ty): Of<TypeId>,
        name: &'a str,
        fields: &[TypeId],
        packed: bool,
    ) -> Result<TypeId, Diagnostic> {
        let annotations = &self.source(library).annotations;
        let mut annotation = annotations.structs.get(&ty).cloned();
        for argument in annotation.iter_mut().flat_map(StructAnnotation::argument_types_mut) {
            *argument = self.copy_type(Of(library, *argument))?;
        }
        let (target, namesakes) = (&mut self.merged.target, self.namesakes.entry(name).or_default());
        let is_same = |other: &TypeId| {
            let both = annotation.as_ref().zip(target.annotations.structs.get(other));
            target.llvm.types.fields(*other) == fields
                && both
                    .is_none_or(|(own, other)| own.fields.iter().zip(&other.fields).all(|(a, b)| is_same_field(a, b)))
        };
        let known = namesakes.iter().copied().chain(target.llvm.types.find_struct(name)).find(is_same);
        let copy = known.unwrap_or_else(|| {
            let copy = target.llvm.types.new_opaque(name);
            target.llvm.types.set_fields(copy, fields, packed);
            namesakes.push(copy);
            copy
        });
        if let Some(annotation) = annotation {
            let kept = target.annotations.structs.entry(copy).or_insert_with(|| annotation.clone());
            kept.fields.iter_mut().zip(&annotation.fields).for_each(|(kept, own)| kept.used |= own.used);
        }
        let records_payloads = target.is_library() && target.profile().has_model(PAYLOAD_QUALIFIER_MODEL);
        if let Some(accesses) = annotations.payloads.get(&ty).filter(|_| records_payloads) {
            target.annotations.payloads.entry(copy).or_insert_with(|| accesses.clone());
        }
        Ok(copy)
    }
}
