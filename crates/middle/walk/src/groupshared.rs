//! Group-shared memory. A variable becomes one *column*, a flat array, for each of its scalar, vector or matrix fields.
//!
//! A static that several functions share is kept in the same way.

use crate::trace::GlobalColumn;
use hlslc_hl::{GlobalId, Modifiers, Storage, Type};
use hlslc_llvm::{self as llvm, Linkage, Value};
use hlslc_opt::GROUPSHARED_SPACE;
use hlslc_spec::Orientation;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::place::{Place, Root, Step};
use crate::{Target, Walk, memory_type};

#[derive(Default)]
pub struct Columns {
    /// By variable and by the field's first leaf.
    addresses: FxHashMap<(GlobalId, u32), Value>,
}

impl Columns {
    pub fn get(&self, global: GlobalId, first_leaf: u32) -> Option<Value> {
        self.addresses.get(&(global, first_leaf)).copied()
    }

    /// In the order of the source.
    pub fn all(&self) -> Vec<GlobalColumn> {
        let described = |(&(global, column), address): (_, &Value)| {
            Some(GlobalColumn { global, column, variable: address.as_global()? })
        };
        let mut columns: Vec<_> = self.addresses.iter().filter_map(described).collect();
        columns.sort_unstable();
        columns
    }
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// The address of a scalar or long vector in group-shared memory. A matrix lies by rows, unless it
    /// `follows_orientation`. A new column gets the `name` for one of its scalars.
    pub fn column_pointer(
        &mut self,
        place: &Place,
        follows_orientation: bool,
        name: impl FnOnce(&Self, &Place) -> String,
    ) -> Value {
        let (Root::Groupshared(global) | Root::Static(global)) = place.root else { unreachable!("it is in columns") };
        if let Some(swizzle) = place.swizzle {
            let component = self.component_place(place, swizzle.components()[0].into());
            return self.column_pointer(&component, follows_orientation, name);
        }
        if let Some((vector, index)) = self.split_element(place) {
            let vector = self.column_pointer(&vector, follows_orientation, name);
            return self.builder.member_pointer(vector, &[index]);
        }
        // A vector of one component is a scalar to an atomic.
        let place = &if self.types.is_long_vector(place.ty) { place.clone() } else { self.component_place(place, 0) };
        let (column, mut subscripts) = self.column_and_subscripts(place, place.path.len());
        if follows_orientation
            && place.storing.orientation == Orientation::ColumnMajor
            && place.steps(self.types).any(|(outer, _)| self.types.is_matrix(outer))
            && let [.., row, column] = &mut subscripts[..]
        {
            std::mem::swap(row, column);
        }
        let (index, length) = self.flat_subscript(&subscripts);
        let known = self.columns.get(global, column);
        let base = known.unwrap_or_else(|| {
            let base = self.add_column(global, name(self, place), place, length);
            self.columns.addresses.insert((global, column), base);
            base
        });
        if length.is_some() { self.builder.member_pointer(base, &[index]) } else { base }
    }

    /// The first leaf of the field that `depth` steps of `place` lead to, and each index on the way with its range.
    pub fn column_and_subscripts(&self, place: &Place, depth: usize) -> (u32, SmallVec<[(Value, u32); 4]>) {
        let (mut column, mut subscripts) = (0, SmallVec::new());
        for (outer, step) in place.steps(self.types).take(depth) {
            match (self.types.get(outer), step) {
                (Type::Struct(id), Step::Field(field)) => column += self.types[id].leaf_offset(field),
                (_, Step::Index(index)) => subscripts.push((index, self.types.element(outer).map_or(1, |it| it.1))),
                (_, Step::Field(_)) => unreachable!("a field is of a struct"),
            }
        }
        (column, subscripts)
    }

    /// The index into a flat array, and its length unless there are no subscripts.
    pub fn flat_subscript(&mut self, subscripts: &[(Value, u32)]) -> (Value, Option<u32>) {
        let step = |outer, &(inner, count): &(Value, u32)| self.builder.scale_and_add(outer, count, inner);
        (subscripts.iter().fold(Value::I32_ZERO, step), subscripts.iter().map(|it| it.1).reduce(u32::saturating_mul))
    }

    fn add_column(&mut self, global: GlobalId, name: String, place: &Place, length: Option<u32>) -> Value {
        let scalar = self.widened(place.ty, memory_type(self.leaf_type(place.ty)));
        let ty = length.map_or(scalar, |length| self.builder.module.types.array(scalar, length.into()));
        self.add_variable(global, name, ty, self.builder.bits(scalar) / 8)
    }

    /// A variable of the module for a part of `global`.
    pub fn add_variable(&mut self, global: GlobalId, mut name: String, ty: llvm::TypeId, align: u32) -> Value {
        let module = &mut self.builder.module;
        if module.find_global(&name).is_some() {
            name += &format!(".{}", module.globals.len());
        }
        let is_static = self.program.globals[global].storage == Storage::Static;
        let id = module.add_global(name, ty, if is_static { 0 } else { GROUPSHARED_SPACE });
        if is_static {
            (module[id].linkage, module[id].initializer) =
                (Linkage::Internal, Some(module.constants.zero(&module.types, ty)));
        }
        if !is_static && self.program.globals[global].variable.modifiers.contains(Modifiers::STATIC) {
            (module[id].linkage, module[id].initializer) = (Linkage::Internal, Some(module.constants.undef(ty)));
        }
        module[id].align = align;
        id.value()
    }
}
