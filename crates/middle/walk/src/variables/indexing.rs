//! Reads and writes parts of variables, whether or not the indices are constant.
//!
//! A variable index selects among the components of a vector or matrix, among handles, or between two elements. Into an
//! array of constants it reads a table, and into a copy of a buffer that buffer. Only into other arrays does it need
//! memory.

use hlslc_llvm::Value;
use hlslc_spec::HlslVersion;
use smallvec::SmallVec;

use super::{IN_MEMORY, VariableId};
use crate::hazards::Hazard;
use crate::place::{Place, Step};
use crate::{Leaves, Target, Walk};

/// An index that is not constant.
#[derive(Clone, Copy)]
pub struct Dimension {
    pub index: Value,
    /// In leaves.
    pub stride: u32,
    pub length: u32,
    is_array: bool,
}

type Dimensions = SmallVec<[Dimension; 2]>;

/// Calls `visit` with every leaf that `dimensions` can reach from `leaf`, last dimension fastest, while it gives true.
fn all_candidates(leaf: u32, dimensions: &[Dimension], visit: &mut impl FnMut(u32) -> bool) -> bool {
    let Some((first, rest)) = dimensions.split_first() else { return visit(leaf) };
    (0..first.length).all(|position| all_candidates(leaf + position * first.stride, rest, visit))
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// The leaves of `place` when every variable index is zero, and those indices. None if it is out of range.
    fn resolve(&self, place: &Place) -> Option<(SmallVec<[u32; 16]>, Dimensions)> {
        let (mut first, mut dimensions) = (0, Dimensions::new());
        for (outer, step) in place.steps(self.types) {
            match step {
                Step::Field(field) => first += self.types.as_struct(outer)?.leaf_offset(field),
                Step::Index(index) => {
                    let (element, length) = self.types.element(outer).filter(|&(_, length)| length != 0)?;
                    let stride = self.types.leaf_count(element);
                    let is_array = self.types.is_array(outer);
                    match self.builder.as_int(index) {
                        Some(position) if position < length.into() => first += position as u32 * stride,
                        // As in FXC, which took the first element.
                        Some(_) if self.options.hlsl_version == HlslVersion::V2016 => {}
                        Some(_) => return None,
                        None if length == 1 => {}
                        None => dimensions.push(Dimension { index, stride, length, is_array }),
                    }
                }
            }
        }
        let leaves = match &place.swizzle {
            Some(swizzle) => swizzle.components().iter().map(|&leaf| first + u32::from(leaf)).collect(),
            None => (first..first + self.types.leaf_count(place.ty)).collect(),
        };
        Some((leaves, dimensions))
    }

    /// The leaves of `place`, if all its indices are constant.
    pub(super) fn fixed_leaves(&self, place: &Place) -> Option<SmallVec<[u32; 16]>> {
        self.resolve(place).filter(|(_, dimensions)| dimensions.is_empty()).map(|(leaves, _)| leaves)
    }

    pub fn load_variable(&mut self, id: VariableId, place: &Place, values: &mut Leaves) {
        match self.types.has_long_vectors() {
            true => self.load_variable_parts(id, place, values),
            false => self.read_leaves(id, place, values),
        }
    }

    /// Appends the leaves of `place`, none of which is filler.
    pub fn read_leaves(&mut self, id: VariableId, place: &Place, values: &mut Leaves) {
        match self.resolve(place) {
            Some((leaves, dimensions)) => {
                values.extend(leaves.iter().map(|&leaf| self.read_leaf(id, leaf, &dimensions)))
            }
            None => values.extend(self.read_past_end(place)),
        }
    }

    #[cold]
    fn read_past_end(&mut self, place: &Place) -> Leaves {
        let mut leaves = self.undefined_place(place);
        if let Some(overrun) = self.overrun(place, |_| true).filter(|_| !self.types.has_object(place.ty)) {
            for leaf in &mut leaves {
                // Such a read may stay, and an undefined value could not be stored.
                let may_stay = self.flow.log.is_unrolling() && !self.is_filler(*leaf);
                let fallback = if may_stay { self.builder.zero(self.builder.type_of(*leaf)) } else { *leaf };
                *leaf = self.hazardous_value(Hazard::Read(overrun), fallback);
            }
        }
        leaves
    }

    pub fn store_variable(&mut self, id: VariableId, place: &Place, values: &[Value]) {
        match self.types.has_long_vectors() {
            true => self.store_variable_parts(id, place, values),
            false => self.write_leaves(id, place, values),
        }
    }

    /// Sets the leaves of `place`, none of which is filler.
    pub fn write_leaves(&mut self, id: VariableId, place: &Place, values: &[Value]) {
        let Some((leaves, dimensions)) = self.resolve(place) else {
            let overrun = self.overrun(place, |_| true);
            return overrun.into_iter().for_each(|overrun| self.hazardous_effect(Hazard::Write(overrun, id), &[]));
        };
        for (&leaf, &value) in leaves.iter().zip(values) {
            self.write_leaf(id, leaf, &dimensions, value);
        }
    }

    /// The variable of `place`, and every leaf that a store to it could change.
    pub fn reachable_leaves(&self, place: &Place) -> Option<(VariableId, Vec<u32>)> {
        let id = place.variable()?;
        let vector = self.split_element(place).map(|(vector, _)| vector);
        let (mut leaves, dimensions) = self.resolve(vector.as_ref().unwrap_or(place))?;
        if self.types.has_long_vectors() {
            leaves.retain(|leaf| !self.is_filler(self.slot_value(id, *leaf)));
        }
        let mut reached = Vec::with_capacity(leaves.len());
        for leaf in leaves {
            all_candidates(leaf, &dimensions, &mut |candidate| {
                reached.push(candidate);
                true
            });
        }
        Some((id, reached))
    }

    #[inline]
    pub fn read_leaf(&mut self, id: VariableId, leaf: u32, dimensions: &[Dimension]) -> Value {
        if !dimensions.is_empty() {
            return self.read_indexed(id, leaf, dimensions);
        }
        match self.slot_value(id, leaf) {
            IN_MEMORY => self.read_memory(id, leaf, &[]),
            value => value,
        }
    }

    fn read_indexed(&mut self, id: VariableId, leaf: u32, dimensions: &[Dimension]) -> Value {
        if let Some((chosen, rest)) = self.split_selected(id, leaf, dimensions) {
            let choices: Leaves =
                (0..chosen.length).map(|position| self.read_leaf(id, leaf + position * chosen.stride, &rest)).collect();
            return self.choose(chosen.index, &choices);
        }
        let is_constant = self.slot_value(id, leaf).is_constant();
        let shape = dimensions.iter().map(|dimension| (dimension.stride, dimension.length));
        let key = (is_constant && self.variables[id].is_immutable).then(|| (id, leaf, shape.collect()));
        if let Some(&table) = key.as_ref().and_then(|key| self.variables.memory.known_tables.get(key)) {
            return self.read_table(table, dimensions);
        }
        let mut values = Vec::new();
        let are_alike = all_candidates(leaf, dimensions, &mut |candidate| {
            let value = self.slot_value(id, candidate);
            values.push(value);
            if is_constant { value.is_constant() } else { self.as_buffer_read(value).is_some() }
        });
        self.spend(values.len() as u32);
        let direct = match (are_alike, is_constant) {
            (true, true) => {
                let table = self.table_of(&values);
                self.variables.memory.known_tables.extend(key.map(|key| (key, table)));
                Some(self.read_table(table, dimensions))
            }
            (true, false) => self.read_from_source(&values, dimensions),
            (false, _) => None,
        };
        direct.unwrap_or_else(|| self.read_memory(id, leaf, dimensions))
    }

    fn write_leaf(&mut self, id: VariableId, leaf: u32, dimensions: &[Dimension], value: Value) {
        let first_slot = self.variables[id].first_slot;
        if dimensions.is_empty() {
            if self.assign_slot(first_slot + leaf, value) && self.variables[id].has_array {
                self.write_through(id, leaf, value);
            }
        } else if let Some((chosen, rest)) = self.split_selected(id, leaf, dimensions) {
            self.write_chosen(id, leaf, chosen, &rest, value);
        } else {
            self.write_memory(id, leaf, dimensions, value);
            self.spend(dimensions.iter().map(|dimension| dimension.length).product::<u32>() / 16);
            all_candidates(leaf, dimensions, &mut |candidate| {
                self.assign_slot(first_slot + candidate, IN_MEMORY);
                true
            });
        }
    }

    fn write_chosen(&mut self, id: VariableId, leaf: u32, chosen: Dimension, rest: &[Dimension], value: Value) {
        for position in 0..chosen.length {
            let leaf = leaf + position * chosen.stride;
            let (is_chosen, old) = (self.builder.equals(chosen.index, position.into()), self.read_leaf(id, leaf, rest));
            let new = self.builder.select(is_chosen, value, old);
            self.write_leaf(id, leaf, rest, new);
        }
    }

    /// A dimension that memory cannot index or that one select covers, and the others.
    fn split_selected(&self, id: VariableId, leaf: u32, dimensions: &[Dimension]) -> Option<(Dimension, Dimensions)> {
        let value = self.slot_value(id, leaf);
        let is_pair = matches!(dimensions, [Dimension { length: 2, .. }])
            && self.options.optimization_level > 0
            && !self.variables[id].is_in_memory
            && self.as_buffer_read(value).is_none()
            // A select would fold, and with it might go a resource that DXC binds for the index.
            && all_candidates(leaf, dimensions, &mut |leaf| !self.builder.is_undef(self.slot_value(id, leaf)));
        let selects_all = is_pair || self.is_handle(value);
        let position = dimensions.iter().position(|dimension| selects_all || !dimension.is_array)?;
        let mut rest = Dimensions::from_slice(dimensions);
        Some((rest.remove(position), rest))
    }

    pub fn is_handle(&self, value: Value) -> bool {
        self.builder.type_of(value) == self.builder.handle_type
    }

    fn slot_value(&self, id: VariableId, leaf: u32) -> Value {
        self.variables.slots.get(self.variables[id].first_slot + leaf)
    }
}
