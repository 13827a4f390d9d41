//! Resources inside structs. Each element is a resource of its own, named by its path as in `materials.2.albedo`.

use std::fmt::Write;

use hlslc_dxil::{Binding, ResourceClass, UNBOUNDED};
use hlslc_hl::interface::{Origin, Resource};
use hlslc_hl::{Program, Type, TypeId, Types};

/// The name and written binding of `resource`, or of one `element` of it if it is a field. The written slot of a struct
/// is that of its first resource of the class, and the others follow in the order of memory.
pub fn name_and_binding(program: &Program, resource: &Resource, element: u32) -> (String, Binding) {
    let Origin::Field { global, path } = &resource.origin else {
        return (program.text(resource.name).to_owned(), resource.binding);
    };
    let mut name = program.member_name(&program.globals[*global]);
    let types = &program.types;
    let (mut ty, mut path) = (program.globals[*global].variable.ty, path.iter());
    let (mut inner_count, mut position) = (resource.binding.count, 0u32);
    loop {
        if let Type::Array { element: inner, length } = types.get(ty) {
            let length = length.unwrap_or(UNBOUNDED).max(1);
            inner_count = (inner_count / length).max(1);
            let index = element / inner_count % length;
            _ = write!(name, ".{index}");
            position = position.saturating_add(index.saturating_mul(register_count(types, inner, resource.class)));
            ty = inner;
        } else if let Some(view) = types.object(ty).filter(|_| path.len() != 0) {
            ty = view.element;
        } else if let Some((record, &index)) = types.as_struct(ty).zip(path.next()) {
            let (earlier, field) = (&record.fields[..index as usize], &record.fields[index as usize]);
            let base = types.as_struct(field.variable.ty).filter(|_| field.is_base);
            name.extend([".", program.text(base.map_or(field.variable.name, |base| base.name))]);
            position = earlier
                .iter()
                .map(|field| register_count(types, field.variable.ty, resource.class))
                .fold(position, u32::saturating_add);
            ty = field.variable.ty;
        } else {
            // `-auto-binding-space` does not reach these.
            let space = if resource.binding.space == UNBOUNDED { 0 } else { resource.binding.space };
            return (name, Binding { space, slot: resource.binding.slot.saturating_add(position), count: 1 });
        }
    }
}

/// How many registers of `class` a `ty` takes.
fn register_count(types: &Types, ty: TypeId, class: ResourceClass) -> u32 {
    let each = match types.get(types.innermost(ty)) {
        Type::Object(object) => u32::from(object.kind.class() == Some(class)),
        Type::Struct(id) if types.has_object(ty) => types[id]
            .fields
            .iter()
            .map(|field| register_count(types, field.variable.ty, class))
            .fold(0, u32::saturating_add),
        _ => 0,
    };
    each.saturating_mul(types.flat_length(ty).unwrap_or(0))
}
