//! The field of a record that says how many thread groups to launch.

use crate::declare::component_type;
use hlslc_dxil::DispatchGridField;
use hlslc_hl::layout::Layout;
use hlslc_hl::{Field, Numeric, Program, Scalar, Shape, StructId, Type, TypeId, Types, Variable};
use hlslc_source::{Code, Diagnostics};
use rustc_hash::FxHashSet;

/// DXC does not match this one semantic in any other case.
const SEMANTIC: &str = "SV_DispatchGrid";
const MOST_DIMENSIONS: u32 = 3;

/// A field with the semantic.
struct Found<'a> {
    variable: &'a Variable,
    /// The fields that lead to it, each with its struct.
    path: Vec<(StructId, u32)>,
}

/// Finds the first two such fields in bases and nested structs, but not in arrays. `barren` has the structs known to
/// have none, so that shared ones are searched once.
fn fields<'a>(program: &'a Program, record: TypeId, barren: &mut FxHashSet<StructId>) -> Vec<Found<'a>> {
    let mut found = Vec::new();
    let Type::Struct(id) = program.types.get(record) else { return found };
    for (index, Field { variable, .. }) in (0..).zip(&program.types[id].fields) {
        if found.len() > 1 || barren.contains(&id) {
            break;
        }
        let is_grid = variable.semantic.is_some_and(|semantic| program.text(semantic.name) == SEMANTIC);
        let inner =
            if is_grid { vec![Found { variable, path: Vec::new() }] } else { fields(program, variable.ty, barren) };
        found.extend(inner.into_iter().map(|it| Found { path: [it.path, vec![(id, index)]].concat(), ..it }));
    }
    barren.extend(found.is_empty().then_some(id));
    found
}

/// The type and number of the dimensions, if `ty` can hold a grid.
fn dimensions(types: &Types, ty: TypeId) -> Option<(Scalar, u32)> {
    let (scalar, count) = match types.get(ty) {
        Type::Numeric(Numeric { scalar, shape: shape @ (Shape::Scalar | Shape::Vector(_)) }) => (scalar, shape.count()),
        Type::Array { element, length } => match types.get(element) {
            Type::Numeric(Numeric { scalar, shape: Shape::Scalar }) => (scalar, length?),
            _ => return None,
        },
        _ => return None,
    };
    (matches!(scalar, Scalar::Uint32 | Scalar::Uint16) && count <= MOST_DIMENSIONS).then_some((scalar, count))
}

/// Reports a second grid in `record` and one of a wrong type, and tells whether there is any.
pub(super) fn check(program: &Program, record: TypeId, diagnostics: &mut Diagnostics) -> bool {
    let found = fields(program, record, &mut FxHashSet::default());
    if let Some(first) = found.first().filter(|first| dimensions(&program.types, first.variable.ty).is_none()) {
        let message = "SV_DispatchGrid must be a scalar, vector or array of at most three uint or uint16_t";
        diagnostics.error(Code::DispatchGrid, first.variable.span, message);
    } else if let Some(second) = found.get(1) {
        diagnostics.error(Code::DispatchGrid, second.variable.span, "the record already has an SV_DispatchGrid");
    }
    !found.is_empty()
}

pub(super) fn describe(program: &Program, layout: Layout<'_>, record: TypeId) -> Option<DispatchGridField> {
    let Found { variable, path } = fields(program, record, &mut FxHashSet::default()).into_iter().next()?;
    let (scalar, count) = dimensions(&program.types, variable.ty)?;
    let offset = path.into_iter().map(|(id, field)| layout.field_offset(id, field)).fold(0, u32::saturating_add);
    Some(DispatchGridField { offset, component: component_type(scalar, None), count })
}
