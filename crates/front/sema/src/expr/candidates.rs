//! Narrows a large set of overloads to the few that are worth comparing.

use hlslc_hl::{Type, TypeId};
use hlslc_source::Symbol;
use hlslc_spec::HlslVersion;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::Checker;
use crate::names::{Callable, OverloadSetId, Overloads};

/// A set of at most this many is simply searched.
const SMALL_SET: usize = 16;

/// What a parameter is filed under: its type, and a wider class if other types convert to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Exact(TypeId),
    Numeric,
    /// An aggregate that converts leaf by leaf.
    Leaves(u32),
    /// What a template deduces, or an aggregate of unknown size. Every search includes these.
    Any,
}

type Keys = SmallVec<[Key; 2]>;

/// Positions in one set.
#[derive(Clone, Default)]
struct SetIndex {
    /// By the position and a key of each parameter.
    functions: FxHashMap<(usize, Key), Vec<u32>>,
    count: usize,
}

#[derive(Clone, Default)]
pub(crate) struct OverloadIndex(FxHashMap<OverloadSetId, SetIndex>);

impl Checker<'_> {
    #[inline]
    pub fn is_large(&self, overloads: Overloads) -> bool {
        self.declared.scopes.overloads[overloads].len() > SMALL_SET
    }

    /// Some of `overloads` in order, with all whose first parameters have just these types.
    pub fn overloads_taking(&mut self, overloads: Overloads, types: &[TypeId]) -> Vec<Callable> {
        self.narrowed(overloads, types.iter().map(|&ty| Some(smallvec![Key::Exact(ty)])).collect())
    }

    /// Likewise with all whose first parameters these types convert to.
    pub(super) fn overloads_accepting(&mut self, overloads: Overloads, types: &[TypeId]) -> Vec<Callable> {
        self.narrowed(overloads, types.iter().map(|&ty| self.argument_keys(ty)).collect())
    }

    /// Goes by the one position that leaves the fewest.
    fn narrowed(&mut self, overloads: Overloads, keys: Vec<Option<Keys>>) -> Vec<Callable> {
        self.extend_index(overloads);
        let (index, all) =
            (&self.declared.overload_index.0[&overloads.set], &self.declared.scopes.overloads[overloads]);
        let lists = keys.into_iter().enumerate().filter_map(|(position, keys)| {
            Some(
                keys?
                    .into_iter()
                    .chain([Key::Any])
                    .filter_map(|key| index.functions.get(&(position, key)))
                    .collect::<Vec<_>>(),
            )
        });
        let Some(lists) = lists.min_by_key(|lists| lists.iter().map(|list| list.len()).sum::<usize>()) else {
            return all.to_vec();
        };
        let mut positions: Vec<u32> = lists.into_iter().flatten().copied().collect();
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().filter_map(|position| all.get(position as usize).copied()).collect()
    }

    /// The keys of all that an argument of type `ty` converts to, if they are known.
    fn argument_keys(&self, ty: TypeId) -> Option<Keys> {
        let types = &self.program.types;
        match types.get(ty) {
            Type::Numeric(_) | Type::Enum(_) => Some(smallvec![Key::Exact(ty), Key::Numeric]),
            Type::Array { length: Some(_), .. } => Some(smallvec![Key::Leaves(types.leaf_count(ty))]),
            Type::Struct(id) => {
                let mut keys: Keys = smallvec![Key::Exact(ty), Key::Leaves(types.leaf_count(ty))];
                for base in types[id].fields.iter().take_while(|field| field.is_base) {
                    keys.extend(self.argument_keys(base.variable.ty)?);
                }
                Some(keys)
            }
            _ => None,
        }
    }

    /// `None` if arguments of too many types fit the parameter, or if that is not yet known.
    fn parameter_keys(&self, ty: TypeId) -> Option<Keys> {
        let types = &self.program.types;
        let class = match types.get(ty) {
            Type::Numeric(_) => Some(Key::Numeric),
            Type::Struct(id) if types[id].name != Symbol::EMPTY && self.since(HlslVersion::V2021) => None,
            Type::Array { .. } | Type::Struct(_) => {
                Some(Key::Leaves(Some(types.leaf_count(ty)).filter(|&count| count > 0)?))
            }
            _ => None,
        };
        Some([Key::Exact(ty)].into_iter().chain(class).collect())
    }

    fn extend_index(&mut self, overloads: Overloads) {
        let indexed = self.declared.overload_index.0.entry(overloads.set).or_default().count;
        for place in indexed..self.declared.scopes.overloads[overloads].len() {
            let types: Vec<_> = match self.declared.scopes.overloads[overloads][place] {
                Callable::Function(id) => {
                    self.explicit_parameters(id).iter().map(|it| Some(self.program.code.locals[it.local].ty)).collect()
                }
                Callable::Template(template) => self.fixed_parameter_types(template),
            };
            let keys = |ty: Option<TypeId>| ty.and_then(|ty| self.parameter_keys(ty)).unwrap_or(smallvec![Key::Any]);
            let keys: Vec<Keys> = types.into_iter().map(keys).collect();
            let index = self.declared.overload_index.0.entry(overloads.set).or_default();
            index.count = index.count.max(place + 1);
            for (position, keys) in keys.into_iter().enumerate() {
                keys.into_iter().for_each(|key| index.functions.entry((position, key)).or_default().push(place as u32));
            }
        }
    }
}
