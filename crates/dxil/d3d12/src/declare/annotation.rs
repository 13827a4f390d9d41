//! The annotations of structs and their fields.

use hlslc_dxil::{self as dxil, ComponentType, FieldAnnotation, StructAnnotation};
use hlslc_dxil::{MatrixAnnotation, MatrixOrientation};
use hlslc_llvm as llvm;
use hlslc_spec::Orientation;

use super::Declarer;
use hlslc_hl::layout::Rules;
use hlslc_hl::names::object_arguments;
use hlslc_hl::{BitField, Normalization, Object, Scalar, ScalarClass, Shape, Storing};
use hlslc_hl::{StructId, TemplateArgument, TypeId, Variable};

/// How signatures, typed resources and annotations record a scalar.
pub fn component_type(scalar: Scalar, normalization: Option<Normalization>) -> ComponentType {
    use ComponentType::*;
    let [narrow, middle, wide] = match (scalar.class(), normalization) {
        _ if scalar == Scalar::Int8Packed => return PackedS8x32,
        _ if scalar == Scalar::Uint8Packed => return PackedU8x32,
        (ScalarClass::Bool, _) => return I1,
        (ScalarClass::Signed, _) => [I16, I32, I64],
        (ScalarClass::Unsigned, _) => [U16, U32, U64],
        (ScalarClass::Float, None) => [F16, F32, F64],
        (ScalarClass::Float, Some(Normalization::Signed)) => [SNormF16, SNormF32, SNormF64],
        (ScalarClass::Float, Some(Normalization::Unsigned)) => [UNormF16, UNormF32, UNormF64],
    };
    match scalar.bits() {
        16 => narrow,
        32 => middle,
        _ => wide,
    }
}

impl Declarer<'_> {
    /// The annotation of a parameter or result, which is that of a field without its name and offset.
    pub fn field_annotation(&self, variable: &Variable) -> FieldAnnotation {
        let semantic = variable.semantic.map_or("", |semantic| self.module.program.text(semantic.name));
        FieldAnnotation {
            semantic: semantic.to_owned(),
            interpolation: variable.modifiers.interpolation(),
            precise: self.module.program.is_precise(variable, &self.module.options),
            ..self.type_annotation(variable.ty, variable.storing)
        }
    }

    /// What an annotation says of a type alone.
    pub(super) fn type_annotation(&self, ty: TypeId, storing: Storing) -> FieldAnnotation {
        let types = &self.module.program.types;
        let element = types.innermost(ty);
        let mut annotation = FieldAnnotation::default();
        if let Some(object) = types.object(element) {
            annotation.resource = super::object_properties(self.module, object, hlslc_hl::Coherence::None);
        }
        let Some(numeric) = types.numeric(element) else { return annotation };
        annotation.component = component_type(numeric.scalar, storing.normalization);
        match numeric.shape {
            Shape::Scalar => {}
            Shape::Vector(length) => annotation.vector_size = length.into(),
            Shape::Matrix { rows, columns } => {
                let orientation = match storing.orientation {
                    Orientation::RowMajor => MatrixOrientation::RowMajor,
                    Orientation::ColumnMajor => MatrixOrientation::ColumnMajor,
                };
                annotation.matrix = Some(MatrixAnnotation { rows: rows.into(), columns: columns.into(), orientation });
            }
        }
        annotation
    }

    /// Annotates `declared`, whose elements are the given `fields` of the struct `id`.
    pub fn annotate_struct(
        &mut self,
        target: &mut dxil::Module,
        declared: llvm::TypeId,
        id: StructId,
        fields: impl Iterator<Item = u32> + Clone,
    ) {
        if let Some(access) = &self.module.program.types[id].payload_access
            && target.level() == dxil::Level::Final
            && self.module.options.has_payload_qualifiers()
        {
            target
                .annotations
                .payloads
                .insert(declared, fields.clone().map(|field| access[field as usize].unwrap_or_default()).collect());
        }
        let annotation = StructAnnotation {
            size: self.module.layout(Rules::Constant).struct_size(id),
            fields: fields.map(|field| self.member_annotation(id, field)).collect(),
            template_arguments: self.template_arguments(target, &self.module.program.types[id].template_arguments),
        };
        target.annotations.structs.insert(declared, annotation);
    }

    /// Annotates a structured buffer, whose field is its element, or a node object, whose field is an `int`.
    pub(super) fn annotate_object(&mut self, target: &mut dxil::Module, declared: llvm::TypeId, object: Object) {
        let held = if object.kind.is_node() { TypeId::INT } else { object.element };
        let element = self.type_annotation(held, object.storing);
        let annotation = StructAnnotation {
            size: self.module.layout(Rules::Constant).size(held, object.storing.orientation),
            fields: vec![FieldAnnotation { name: "h".to_owned(), offset: Some(0), ..element }],
            template_arguments: self.template_arguments(target, &object_arguments(object)),
        };
        target.annotations.structs.insert(declared, annotation);
    }

    fn member_annotation(&self, id: StructId, index: u32) -> FieldAnnotation {
        let program = &self.module.program;
        let field = &program.types[id].fields[index as usize];
        let base = program.types.as_struct(field.variable.ty).filter(|_| field.is_base);
        let name = if field.bit_fields.is_empty() {
            program.text(base.map_or(field.variable.name, |base| base.name))
        } else {
            ""
        };
        FieldAnnotation {
            name: name.to_owned(),
            offset: Some(self.module.layout(Rules::Constant).field_offset(id, index)),
            bit_fields: field.bit_fields.iter().map(|bit_field| self.bit_field_annotation(bit_field)).collect(),
            ..self.field_annotation(&Variable {
                ty: field.bit_fields.first().map_or(field.variable.ty, |first| first.ty),
                ..field.variable
            })
        }
    }

    fn bit_field_annotation(&self, bit_field: &BitField) -> FieldAnnotation {
        FieldAnnotation {
            name: self.module.program.text(bit_field.name).to_owned(),
            offset: Some(bit_field.bits.offset.into()),
            bit_width: bit_field.bits.width.into(),
            ..self.type_annotation(bit_field.ty, Storing::default())
        }
    }

    fn template_arguments(
        &mut self,
        target: &mut dxil::Module,
        arguments: &[TemplateArgument],
    ) -> Vec<dxil::TemplateArgument> {
        let translate = |argument: &TemplateArgument| match *argument {
            TemplateArgument::Type(TypeId::VOID) | TemplateArgument::Const(TypeId::VOID) => {
                dxil::TemplateArgument::Unknown
            }
            TemplateArgument::Type(ty) | TemplateArgument::Const(ty) => {
                dxil::TemplateArgument::Type(self.value_type(target, ty))
            }
            TemplateArgument::Integer(value) => dxil::TemplateArgument::Integer(value),
        };
        arguments.iter().map(translate).collect()
    }
}
