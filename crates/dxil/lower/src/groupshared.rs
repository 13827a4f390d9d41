//! Group-shared memory. A variable becomes one flat array for each of its scalar, vector or matrix fields.
//!
//! A static that several functions share is kept in the same way.

use hlslc_hl::trace::GlobalColumn;
use hlslc_hl::{GlobalId, Modifiers, Shape, Storage, Type, TypeId, Types};
use hlslc_llvm::{self as llvm, Linkage, Value};
use hlslc_spec::Orientation;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::lowerer::{Leaves, Lowerer};
use crate::place::{Place, Root, Step};

pub const GROUPSHARED_SPACE: u32 = 3;

#[derive(Default)]
pub struct Groupshared {
    /// By variable and by the field's first leaf.
    columns: FxHashMap<(GlobalId, u32), Value>,
    /// Variables, each with a type of struct that keeps its layout wherever it lies in them, as a mesh payload must.
    whole_parts: Vec<(GlobalId, TypeId)>,
    /// As `columns`, for those structs.
    whole_columns: FxHashMap<(GlobalId, u32), Value>,
}

impl Groupshared {
    /// How many steps of `place` lead to a struct that keeps its layout, and its type.
    pub fn whole_part(&self, types: &Types, place: &Place) -> Option<(usize, TypeId)> {
        let Root::Groupshared(global) = place.root else { return None };
        let mut parts = place.steps(types).map(|(outer, _)| outer).chain([place.ty]).enumerate();
        parts.find(|&(_, ty)| self.whole_parts.contains(&(global, ty)))
    }

    pub fn column(&self, global: GlobalId, first_leaf: u32) -> Option<Value> {
        self.columns.get(&(global, first_leaf)).copied()
    }

    /// In the order of the source.
    pub fn columns(&self) -> Vec<GlobalColumn> {
        let described = |(&(global, column), address): (_, &Value)| {
            Some(GlobalColumn { global, column, variable: address.as_global()? })
        };
        let mut columns: Vec<_> = self.columns.iter().filter_map(described).collect();
        columns.sort_unstable();
        columns
    }
}

impl Lowerer<'_> {
    pub fn load_groupshared(&mut self, place: &Place, leaves: &mut Leaves) {
        self.load_scalars(place, leaves, Self::groupshared_pointer);
    }

    pub fn store_groupshared(&mut self, place: &Place, leaves: &[Value]) {
        self.store_scalars(place, leaves, Self::groupshared_pointer);
    }

    /// Makes each `ty` in `global` keep the layout of a payload. Call it before any code is walked.
    pub fn keep_groupshared_whole(&mut self, global: GlobalId, ty: TypeId) {
        // Linking can find the columns of other libraries only in a struct that is the whole variable.
        let outermost = self.types.innermost(self.program.globals[global].variable.ty);
        self.groupshared.whole_parts.push((global, if self.is_seen_by_libraries(global) { outermost } else { ty }));
    }

    /// The address of a scalar or long vector in group-shared memory, or of any part of a struct that is kept whole.
    pub fn groupshared_pointer(&mut self, place: &Place) -> Value {
        let (Root::Groupshared(global) | Root::Static(global)) = place.root else { unreachable!("it is in columns") };
        if let Some(swizzle) = place.swizzle {
            let component = self.component_place(place, swizzle.components()[0].into());
            return self.groupshared_pointer(&component);
        }
        if let Some((depth, ty)) = self.groupshared.whole_part(self.types, place) {
            return self.whole_part_pointer(global, place, depth, ty);
        }
        if let Some((vector, index)) = self.split_element(place) {
            let vector = self.groupshared_pointer(&vector);
            return self.builder.member_pointer(vector, &[index]);
        }
        // A vector of one component is a scalar to an atomic.
        let place = &if self.types.is_long_vector(place.ty) { place.clone() } else { self.component_place(place, 0) };
        let (column, mut subscripts) = self.column_and_subscripts(place, place.path.len());
        if self.is_seen_by_libraries(global)
            && place.storing.orientation == Orientation::ColumnMajor
            && place.steps(self.types).any(|(outer, _)| self.is_matrix(outer))
            && let [.., row, column] = &mut subscripts[..]
        {
            std::mem::swap(row, column);
        }
        let (index, length) = self.flat_subscript(&subscripts);
        let known = self.groupshared.column(global, column);
        let base = known.unwrap_or_else(|| {
            let base = self.add_column(global, place, length);
            self.groupshared.columns.insert((global, column), base);
            base
        });
        if length.is_some() { self.builder.member_pointer(base, &[index]) } else { base }
    }

    /// The address of `place`, whose first `depth` steps lead to a `ty` that is kept whole.
    fn whole_part_pointer(&mut self, global: GlobalId, place: &Place, depth: usize, ty: TypeId) -> Value {
        let (column, subscripts) = self.column_and_subscripts(place, depth);
        let (index, length) = self.flat_subscript(&subscripts);
        let known = self.groupshared.whole_columns.get(&(global, column)).copied();
        let base = known.unwrap_or_else(|| {
            let (name, part) = (self.column_name(global, &place.path[..depth]), self.payload_type(ty));
            let whole = length.map_or(part, |length| self.builder.module.types.array(part, length.into()));
            let base = self.add_variable(global, name, whole, self.payload_alignment(ty));
            if let (false, Some(variable)) = (self.target.is_library(), base.as_global()) {
                // As in DXC, which tools are written for.
                self.builder.module[variable].initializer = Some(self.builder.module.constants.undef(whole));
            }
            self.groupshared.whole_columns.insert((global, column), base);
            base
        });
        self.payload_pointer_from(base, length.map(|_| index), place, depth)
    }

    /// The first leaf of the field that `depth` steps of `place` lead to, and each index on the way with its range.
    fn column_and_subscripts(&self, place: &Place, depth: usize) -> (u32, SmallVec<[(Value, u32); 4]>) {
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
    fn flat_subscript(&mut self, subscripts: &[(Value, u32)]) -> (Value, Option<u32>) {
        let step = |outer, &(inner, count): &(Value, u32)| self.builder.scale_and_add(outer, count, inner);
        (subscripts.iter().fold(Value::I32_ZERO, step), subscripts.iter().map(|it| it.1).reduce(u32::saturating_mul))
    }

    fn column_name(&self, global: GlobalId, path: &[Step]) -> String {
        let mut name = self.module.global_name(global);
        for step in path {
            if let Step::Field(field) = step {
                name += &format!(".{field}");
            }
        }
        name
    }

    fn add_column(&mut self, global: GlobalId, place: &Place, length: Option<u32>) -> Value {
        let mut name = self.column_name(global, &place.path);
        if self.is_seen_by_libraries(global) {
            name += &self.flattening_suffix(place);
        }
        let scalar = self.widened(place.ty, Self::memory_type(self.leaf_type(place.ty)));
        let ty = length.map_or(scalar, |length| self.builder.module.types.array(scalar, length.into()));
        self.add_variable(global, name, ty, self.builder.bits(scalar) / 8)
    }

    fn is_matrix(&self, ty: TypeId) -> bool {
        self.types.numeric(ty).is_some_and(|numeric| matches!(numeric.shape, Shape::Matrix { .. }))
    }

    /// Linking joins the variables of one name, so these have DXC's names and its order of elements.
    fn is_seen_by_libraries(&self, global: GlobalId) -> bool {
        let global = &self.program.globals[global];
        self.target.is_library()
            && global.storage == Storage::Groupshared
            && !global.variable.modifiers.contains(Modifiers::STATIC)
    }

    /// What DXC adds to a name as it turns the matrices, vectors and arrays on the way to `scalar` into one array.
    fn flattening_suffix(&self, scalar: &Place) -> String {
        let outers = || scalar.steps(self.types).map(|(outer, _)| outer);
        let vectors = outers().filter(|&outer| self.types.numeric(outer).is_some()).count();
        let dimensions = outers().filter(|&outer| self.types.is_array(outer)).count() + vectors.min(1);
        ".v".repeat(vectors) + if dimensions > 1 { ".1dim" } else { "" }
    }

    fn add_variable(&mut self, global: GlobalId, mut name: String, ty: llvm::TypeId, align: u32) -> Value {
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
