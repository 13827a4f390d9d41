//! The layouts of constant buffers, texture buffers and structured buffers.

use hlslc_dxil::{FieldAnnotation, MatrixOrientation, Module, Resource, ResourceClass, ResourceKind, without_arrays};
use hlslc_llvm::{Type, TypeId};

/// Where the offset starts, counted from the comment's start.
const OFFSET_COLUMN: usize = 52;
const FIRST_INDENT: usize = 2;
const INDENT: usize = 4;
/// Structs that share members can describe far more text than a file's size suggests, so it has limits.
const MAX_INDENT: usize = 256 * INDENT;
const MAX_TEXT: usize = 64 << 20;

pub(super) fn print(module: &Module, out: &mut String) {
    comment!(out);
    comment!(out, "Buffer Definitions:");
    comment!(out);
    for class in [ResourceClass::CBuffer, ResourceClass::Srv, ResourceClass::Uav] {
        for resource in &module.resources[class] {
            match resource.properties.kind {
                ResourceKind::CBuffer | ResourceKind::TBuffer => {
                    Printer { module, out, is_natural: false }.constants(resource)
                }
                ResourceKind::StructuredBuffer => Printer { module, out, is_natural: true }.structured(resource),
                _ => {}
            }
        }
    }
}

struct Printer<'a> {
    module: &'a Module,
    out: &'a mut String,
    /// Whether offsets follow the data layout, rather than the annotations.
    is_natural: bool,
}

#[derive(Clone, Copy)]
struct Place {
    indent: usize,
    offset: u32,
    /// Shown unless it is 0.
    size: u32,
}

impl Printer<'_> {
    fn constants(&mut self, resource: &Resource) {
        let is_cbuffer = resource.properties.class == ResourceClass::CBuffer;
        comment!(self.out, "{} {}", if is_cbuffer { "cbuffer" } else { "tbuffer" }, resource.name);
        let ty = resource.object_type(&self.module.llvm);
        let annotated = ty.and_then(|ty| Some((ty, self.module.annotations.structs.get(&ty)?)));
        self.braces(|printer| match annotated.filter(|(_, annotation)| !annotation.fields.is_empty()) {
            Some((ty, annotation)) => {
                let size = if is_cbuffer { resource.properties.size } else { annotation.size };
                printer.structure(ty, &resource.name, Place { indent: FIRST_INDENT, offset: 0, size });
            }
            None => {
                printer.unannotated(FIRST_INDENT, resource.properties.size);
                comment!(printer.out);
            }
        });
    }

    fn structured(&mut self, resource: &Resource) {
        let (module, size) = (self.module, resource.properties.size);

        comment!(self.out, "Resource bind info for {}", resource.name);
        let (object, element) = (resource.object_type(&module.llvm), resource.element_type(&module.llvm));
        let field = object.and_then(|ty| module.annotations.structs.get(&ty)?.fields.first());
        let place = Place { indent: FIRST_INDENT, offset: 0, size };
        let is_matrix = field.is_some_and(|field| field.matrix.is_some());
        let structure = element.filter(|&ty| !is_matrix && module.llvm.types.struct_name(ty).is_some());
        self.braces(|printer| match structure {
            Some(ty) if module.annotations.structs.contains_key(&ty) => printer.structure(ty, "$Element", place),
            Some(_) => printer.unannotated(FIRST_INDENT, size),
            None => {
                match element.zip(field) {
                    Some((ty, field)) => printer.field(ty, field, "$Element", place),
                    None => printer.unannotated(FIRST_INDENT, size),
                }
                comment!(printer.out);
            }
        });
    }

    fn braces(&mut self, contents: impl FnOnce(&mut Self)) {
        comment!(self.out, "{{");
        comment!(self.out);
        contents(self);

        comment!(self.out, "}}");
        comment!(self.out);
    }

    fn unannotated(&mut self, indent: usize, size: u32) {
        comment!(self.out, "{:indent$}[{size} x i8] (type annotation not present)", "");
    }

    fn declaration(&mut self, text: &str, Place { indent, offset, size }: Place) {
        let size = if size == 0 { String::new() } else { format!(" Size: {size:5}") };
        let width = OFFSET_COLUMN.saturating_sub(indent);
        comment!(self.out, "{:indent$}{text:width$}; Offset:{offset:5}{size}", "");
    }

    fn structure(&mut self, ty: TypeId, name: &str, place: Place) {
        let (module, indent) = (self.module, place.indent);
        if indent > MAX_INDENT || self.out.len() > MAX_TEXT {
            return comment!(self.out, "{:indent$}/* too large to list */", "");
        }
        comment!(self.out, "{:indent$}struct {}", "", module.llvm.types.struct_name(ty).unwrap_or_default());
        comment!(self.out, "{:indent$}{{", "");
        comment!(self.out);
        match module.annotations.structs.get(&ty).filter(|annotation| !annotation.fields.is_empty()) {
            Some(annotation) => {
                let natural_offsets = if self.is_natural { module.field_offsets(ty) } else { Vec::new() };
                for (index, (&ty, field)) in module.llvm.types.fields(ty).iter().zip(&annotation.fields).enumerate() {
                    let offset = natural_offsets.get(index).copied().or(field.offset).unwrap_or(0);
                    self.field(
                        ty,
                        field,
                        &field.name,
                        Place { indent: indent + INDENT, offset: place.offset.wrapping_add(offset), size: 0 },
                    );
                }
            }
            None if place.size == 0 => comment!(self.out, "{:1$}/* empty struct */", "", indent + INDENT),
            None => self.unannotated(indent + INDENT, place.size),
        }
        comment!(self.out, "{:indent$}", "");
        self.declaration(&format!("}} {name};"), place);
        comment!(self.out);
    }

    fn field(&mut self, ty: TypeId, field: &FieldAnnotation, name: &str, place: Place) {
        let types = &self.module.llvm.types;
        let (element, mut dimensions) = (without_arrays(types, ty), types.array_lengths(ty).count());
        let mut count = types.array_lengths(ty).fold(1, u64::saturating_mul);
        let mut type_name = field.component.hlsl_name(self.module.options.native_16bit).to_owned();
        if let Some(matrix) = field.matrix {
            // In a final module, a matrix is the innermost array.
            let is_row_major = matrix.orientation == MatrixOrientation::RowMajor;
            count /= u64::from(matrix.vector_count()).max(1);
            dimensions -= dimensions.min(1);
            let orientation = if is_row_major { "row_major" } else { "column_major" };
            type_name = format!("{orientation} {type_name}{}x{}", matrix.rows, matrix.columns);
        } else if let Some(len) = types.vector_len(element) {
            type_name += &len.to_string();
        }
        let length = if dimensions > 0 && count > 0 { format!("[{count}]") } else { String::new() };
        match types.get(element) {
            Type::Struct { .. } if field.matrix.is_none() && dimensions == 0 => self.structure(element, name, place),
            Type::Struct { .. } if field.matrix.is_none() => {
                self.structure(element, &format!("{name}{length};"), Place { size: 0, ..place });
            }
            _ => self.declaration(&format!("{type_name} {name}{length};"), place),
        }
    }
}
