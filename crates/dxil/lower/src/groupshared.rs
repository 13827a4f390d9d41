//! What DXIL adds to the columns of group-shared memory: names for linking, and payloads that keep their layout.

use hlslc_d3d12::declare;
use hlslc_hl::{GlobalId, Modifiers, Storage, TypeId, Types};
use hlslc_llvm::Value;
use hlslc_walk::{Place, Root, Step};
use ref_cast::RefCast;
use rustc_hash::FxHashMap;

use crate::lowerer::Lowerer;

#[derive(Default)]
pub struct Groupshared {
    /// Variables, each with a type of struct that keeps its layout wherever it lies in them, as a mesh payload must.
    whole_parts: Vec<(GlobalId, TypeId)>,
    /// The addresses of those structs, by variable and by first leaf.
    whole_columns: FxHashMap<(GlobalId, u32), Value>,
}

impl Groupshared {
    /// How many steps of `place` lead to a struct that keeps its layout, and its type.
    pub fn whole_part(&self, types: &Types, place: &Place) -> Option<(usize, TypeId)> {
        let Root::Groupshared(global) = place.root else { return None };
        let mut parts = place.steps(types).map(|(outer, _)| outer).chain([place.ty]).enumerate();
        parts.find(|&(_, ty)| self.whole_parts.contains(&(global, ty)))
    }
}

impl Lowerer<'_> {
    /// The address of a scalar or long vector in group-shared memory, or of any part of a struct that is kept whole.
    pub fn groupshared_pointer(&mut self, place: &Place) -> Value {
        let (Root::Groupshared(global) | Root::Static(global)) = place.root else { unreachable!("it is in columns") };
        if let Some(swizzle) = place.swizzle {
            let component = self.component_place(place, swizzle.components()[0].into());
            return self.groupshared_pointer(&component);
        }
        if let Some((depth, ty)) = self.target.groupshared.whole_part(self.types, place) {
            return self.whole_part_pointer(global, place, depth, ty);
        }
        let is_linked = self.is_seen_by_libraries(global);
        let pointer = self.column_pointer(place, is_linked, |walk, scalar| {
            let lowerer = Self::ref_cast(walk);
            let name = lowerer.column_name(global, &scalar.path);
            if is_linked { name + &lowerer.flattening_suffix(scalar) } else { name }
        });
        if self.drops_unread_stores(global, place) {
            let column = self.builder.pointer_base(pointer).as_global();
            self.builder.unshared_globals.extend(column.map(|column| (column, column.index())));
        }
        pointer
    }

    /// Whether DXC drops the stores to the column of `place` if nothing reads it. Unless the variable is `static`, that
    /// is only outside arrays, and a read counts even where it is dead.
    fn drops_unread_stores(&self, global: GlobalId, place: &Place) -> bool {
        let declared = &self.program.globals[global];
        let is_static = declared.storage == Storage::Static || declared.variable.modifiers.contains(Modifiers::STATIC);
        let is_in_array = || place.steps(self.types).any(|(outer, _)| self.types.is_array(outer));
        !self.target.output.is_library()
            && !self.keeps_calls()
            && (is_static || self.module.interface.reads[global.index()] == 0 && !is_in_array())
    }

    /// Makes each `ty` in `global` keep the layout of a payload. Call it before any code is walked.
    pub fn keep_groupshared_whole(&mut self, global: GlobalId, ty: TypeId) {
        // Linking can find the columns of other libraries only in a struct that is the whole variable.
        let outermost = self.types.innermost(self.program.globals[global].variable.ty);
        self.walk
            .target
            .groupshared
            .whole_parts
            .push((global, if self.is_seen_by_libraries(global) { outermost } else { ty }));
    }

    /// The address of `place`, whose first `depth` steps lead to a `ty` that is kept whole.
    fn whole_part_pointer(&mut self, global: GlobalId, place: &Place, depth: usize, ty: TypeId) -> Value {
        let (column, subscripts) = self.column_and_subscripts(place, depth);
        let (index, length) = self.flat_subscript(&subscripts);
        let known = self.target.groupshared.whole_columns.get(&(global, column)).copied();
        let base = known.unwrap_or_else(|| {
            let (name, part) = (self.column_name(global, &place.path[..depth]), self.payload_type(ty));
            let whole = length.map_or(part, |length| self.builder.module.types.array(part, length.into()));
            let base = self.walk.add_variable(global, name, whole, self.payload_alignment(ty));
            if let (false, Some(variable)) = (self.target.output.is_library(), base.as_global()) {
                // As in DXC, which tools are written for.
                self.builder.module[variable].initializer = Some(self.builder.module.constants.undef(whole));
            }
            self.target.groupshared.whole_columns.insert((global, column), base);
            base
        });
        self.payload_pointer_from(base, length.map(|_| index), place, depth)
    }

    fn column_name(&self, global: GlobalId, path: &[Step]) -> String {
        let mut name = declare::global_name(self.module, global);
        for step in path {
            if let Step::Field(field) = step {
                name += &format!(".{field}");
            }
        }
        name
    }

    /// Linking joins the variables of one name, so these have DXC's names and its order of elements.
    fn is_seen_by_libraries(&self, global: GlobalId) -> bool {
        let global = &self.program.globals[global];
        self.target.output.is_library()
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
}
