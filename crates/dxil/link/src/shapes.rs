//! Types and constants as lists of leaves: the scalars and handles in them, in the order of memory.

use hlslc_dxil::is_leaf_type;
use hlslc_llvm::{Module, Type, TypeId, Types, Value};

/// More leaves than this are taken apart only if the input is damaged.
pub const MOST_LEAVES: u64 = 1 << 22;

/// How many leaves each type has. In the merged module a type's id is higher than those of its parts.
#[derive(Default)]
pub struct LeafCounts(Vec<u64>);

impl LeafCounts {
    /// It saturates.
    pub fn of(&mut self, types: &Types, ty: TypeId) -> u64 {
        for next in (self.0.len()..=ty.index()).map(|index| TypeId(index as u32)) {
            let count = match types.get(next) {
                _ if is_leaf_type(types, next) => 1,
                Type::Array { element, len } => self.0[element.index()].saturating_mul(len),
                Type::Vector { len, .. } => len.into(),
                _ => types.fields(next).iter().map(|field| self.0[field.index()]).fold(0, u64::saturating_add),
            };
            self.0.push(count);
        }
        self.0[ty.index()]
    }

    /// How many leaves of an aggregate come before its member `index`.
    pub fn before(&mut self, types: &Types, ty: TypeId, index: u64) -> u64 {
        match types.get(ty) {
            Type::Array { element, .. } | Type::Vector { element, .. } => self.of(types, element).wrapping_mul(index),
            _ => {
                let earlier = types.fields(ty).iter().take(index as usize);
                earlier.map(|&field| self.of(types, field)).fold(0, u64::saturating_add)
            }
        }
    }
}

/// The type of each leaf. There must be at most [`MOST_LEAVES`].
pub fn leaf_types(types: &Types, ty: TypeId) -> Vec<TypeId> {
    match types.get(ty) {
        _ if is_leaf_type(types, ty) => vec![ty],
        Type::Array { len: 0, .. } => Vec::new(),
        Type::Array { element, len } => leaf_types(types, element).repeat(len as usize),
        Type::Vector { element, len } => vec![element; len as usize],
        _ => types.fields(ty).iter().flat_map(|&field| leaf_types(types, field)).collect(),
    }
}

/// Appends the leaves of a constant. Of each struct on the way it takes only the next of `fields`, while they last.
pub fn constant_leaves(
    module: &mut Module,
    value: Value,
    fields: &[u32],
    leaves: &mut impl Extend<Value>,
) -> Option<()> {
    let ty = module.type_of_constant(value);
    let (members, fields) = match (module.types.get(ty), fields) {
        _ if is_leaf_type(&module.types, ty) => {
            leaves.extend([value]);
            return Some(());
        }
        (Type::Struct { .. }, &[field, ref rest @ ..]) => (u64::from(field)..u64::from(field) + 1, rest),
        _ => (0..module.types.member_count(ty).filter(|&count| count <= MOST_LEAVES)?, fields),
    };
    members.into_iter().try_for_each(|index| {
        let member = module.constants.member(&module.types, value, index)?;
        constant_leaves(module, member, fields, leaves)
    })
}

/// Whether a shader may have a variable of this type: a leaf, or an array of them.
pub fn is_flat(types: &Types, ty: TypeId) -> bool {
    is_leaf_type(types, if let Type::Array { element, .. } = types.get(ty) { element } else { ty })
}

/// Whether memory of the two types holds the same leaves.
pub fn have_same_leaves(types: &Types, counts: &mut LeafCounts, first: TypeId, second: TypeId) -> bool {
    let count = counts.of(types, first);
    first == second
        || count == counts.of(types, second)
            && count <= MOST_LEAVES
            && leaf_types(types, first) == leaf_types(types, second)
}
