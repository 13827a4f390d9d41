//! Group-shared memory. A variable becomes one flat array for each of its scalar, vector or matrix fields.
//!
//! A static that several functions share is kept in the same way.

use hlslc_hl::trace::GlobalColumn;
use hlslc_hl::{GlobalId, Modifiers, Shape, Storage, Type, TypeId};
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
    /// The variables that keep their struct layout, as mesh payloads must.
    whole: FxHashMap<GlobalId, Value>,
}

impl Groupshared {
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

    /// Makes `global` keep the layout of a payload. Call it before any code that uses the variable is walked.
    pub fn keep_groupshared_whole(&mut self, global: GlobalId) {
        let variable = &self.program.globals[global].variable;
        if !self.groupshared.whole.contains_key(&global) {
            let ty = self.payload_type(variable.ty);
            let pointer =
                self.add_variable(global, self.module.global_name(global), ty, self.payload_alignment(variable.ty));
            self.groupshared.whole.insert(global, pointer);
        }
    }

    /// The address of a scalar or long vector in group-shared memory, or of any part of a variable that is kept whole.
    pub fn groupshared_pointer(&mut self, place: &Place) -> Value {
        let (Root::Groupshared(global) | Root::Static(global)) = place.root else { unreachable!("it is in columns") };
        if let Some(swizzle) = place.swizzle {
            let component = self.component_place(place, swizzle.components()[0].into());
            return self.groupshared_pointer(&component);
        }
        if let Some(&whole) = self.groupshared.whole.get(&global) {
            return self.payload_pointer(whole, place);
        }
        if let Some((vector, index)) = self.split_element(place) {
            let vector = self.groupshared_pointer(&vector);
            return self.builder.member_pointer(vector, &[index]);
        }
        // A vector of one component is a scalar to an atomic.
        let place = &if self.types.is_long_vector(place.ty) { place.clone() } else { self.component_place(place, 0) };
        let (mut column, mut subscripts) = (0, SmallVec::<[(Value, u32); 4]>::new());
        for (outer, step) in place.steps(self.types) {
            match (self.types.get(outer), step) {
                (Type::Struct(id), Step::Field(field)) => column += self.types[id].leaf_offset(field),
                (_, Step::Index(index)) => subscripts.push((index, self.types.element(outer).map_or(1, |it| it.1))),
                (_, Step::Field(_)) => unreachable!("a field is of a struct"),
            }
        }
        if self.is_seen_by_libraries(global)
            && place.storing.orientation == Orientation::ColumnMajor
            && place.steps(self.types).any(|(outer, _)| self.is_matrix(outer))
            && let [.., row, column] = &mut subscripts[..]
        {
            std::mem::swap(row, column);
        }
        let length = subscripts.iter().map(|&(_, count)| count).reduce(u32::saturating_mul);
        let index = (subscripts.into_iter())
            .fold(Value::I32_ZERO, |outer, (inner, count)| self.builder.scale_and_add(outer, count, inner));
        let known = self.groupshared.column(global, column);
        let base = known.unwrap_or_else(|| {
            let base = self.add_column(global, place, length);
            self.groupshared.columns.insert((global, column), base);
            base
        });
        if length.is_some() { self.builder.member_pointer(base, &[index]) } else { base }
    }

    fn add_column(&mut self, global: GlobalId, place: &Place, length: Option<u32>) -> Value {
        let mut name = self.module.global_name(global);
        for step in &place.path {
            if let Step::Field(field) = step {
                name += &format!(".{field}");
            }
        }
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
