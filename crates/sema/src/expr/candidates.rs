//! Narrows a large set of overloads to the few that are worth comparing.

use hlslc_hl::{Type, TypeId};
use hlslc_source::Symbol;
use rustc_hash::FxHashMap;

use crate::Checker;
use crate::names::{Callable, OverloadSetId, Overloads};

/// A set of at most this many is simply searched.
const SMALL_SET: usize = 16;

/// Positions in one set.
#[derive(Default)]
struct SetIndex {
    /// The functions that have a type at a position among their parameters.
    by_parameter: FxHashMap<(usize, TypeId), Vec<u32>>,
    /// Templates, and the functions that take an open array or a struct without a name, which many types fit.
    irregular: Vec<u32>,
    count: usize,
}

#[derive(Default)]
pub(crate) struct OverloadIndex(FxHashMap<OverloadSetId, SetIndex>);

impl Checker<'_> {
    pub(super) fn is_indexed(&self, overloads: Overloads) -> bool {
        self.scopes.overloads[overloads].len() > SMALL_SET
    }

    /// Some of `overloads` in order, with all that have these `(position, type)` pairs among their parameters.
    /// `None` if that does not narrow the search.
    pub fn overloads_taking(
        &mut self,
        overloads: Overloads,
        types: impl Iterator<Item = (usize, TypeId)>,
    ) -> Option<Vec<Callable>> {
        if !self.is_indexed(overloads) {
            return None;
        }
        self.extend_index(overloads);
        let (index, all) = (&self.overload_index.0[&overloads.set], &self.scopes.overloads[overloads]);
        let lists = types.map(|key| index.by_parameter.get(&key).map_or(&[][..], Vec::as_slice));
        let mut positions = [lists.min_by_key(|list| list.len())?, &index.irregular].concat();
        positions.sort_unstable();
        Some(positions.into_iter().filter_map(|position| all.get(position as usize).copied()).collect())
    }

    fn extend_index(&mut self, overloads: Overloads) {
        let mut index = self.overload_index.0.remove(&overloads.set).unwrap_or_default();
        for (position, &callable) in (0..).zip(&self.scopes.overloads[overloads]).skip(index.count) {
            index.count += 1;
            let Callable::Function(function) = callable else {
                index.irregular.push(position);
                continue;
            };
            let types = self.explicit_parameters(function).iter().map(|it| self.program.code.locals[it.local].ty);
            let is_loose = |ty| match self.program.types.get(ty) {
                Type::Struct(id) => self.program.types[id].name == Symbol::EMPTY,
                other => matches!(other, Type::Array { length: None, .. }),
            };
            if types.clone().any(is_loose) {
                index.irregular.push(position);
                continue;
            }
            types.enumerate().for_each(|key| index.by_parameter.entry(key).or_default().push(position));
        }
        self.overload_index.0.insert(overloads.set, index);
    }
}
