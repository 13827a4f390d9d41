//! Metadata: strings, wrapped values, tuples and debug nodes.
//!
//! Strings, values and the results of [`Metadata::node`] are interned. Distinct nodes are not.

use std::borrow::Cow;
use std::num::NonZeroU32;

use super::pool::{List, RowHash, RowIndex};
use crate::{DebugKind, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MdId(NonZeroU32);

impl MdId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    #[inline]
    pub const fn from_index(index: usize) -> MdId {
        MdId(NonZeroU32::MIN.saturating_add(index as u32))
    }
}

/// The name under which a node is attached to an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MdKind(pub u32);

impl MdKind {
    pub const DBG: MdKind = MdKind(0);
    pub const TBAA: MdKind = MdKind(1);
    pub const RANGE: MdKind = MdKind(4);
    pub const ALIAS_SCOPE: MdKind = MdKind(7);
    pub const NOALIAS: MdKind = MdKind(8);
}

/// The kinds that LLVM 3.7 numbers in advance.
const FIXED_KINDS: [&str; 14] = [
    "dbg",
    "tbaa",
    "prof",
    "fpmath",
    "range",
    "tbaa.struct",
    "invariant.load",
    "alias.scope",
    "noalias",
    "nontemporal",
    "llvm.mem.parallel_loop_access",
    "nonnull",
    "dereferenceable",
    "dereferenceable_or_null",
];

/// A view of one piece of metadata.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Md<'a> {
    String(&'a [u8]),
    /// A module-level value, or, as an argument of a call only, a value of the calling function.
    Value(Value),
    Node {
        operands: &'a [Option<MdId>],
        distinct: bool,
    },
    /// The fields of a debug node keep the order of its bitcode record, with references and numbers set apart.
    Debug {
        kind: DebugKind,
        operands: &'a [Option<MdId>],
        numbers: &'a [u64],
        distinct: bool,
    },
}

#[derive(Clone, Copy, Debug)]
enum Row {
    String(List),
    Value(Value),
    Node { operands: List, distinct: bool },
    Debug { kind: DebugKind, operands: List, numbers: List, distinct: bool },
}

/// A list of nodes that the module holds under a name, as in `!dx.version = !{!0}`.
#[derive(Clone, Debug)]
pub struct NamedMetadata {
    pub name: Cow<'static, str>,
    pub nodes: Vec<MdId>,
}

#[derive(Clone, Debug)]
pub struct Metadata {
    /// In the order they are written.
    pub named: Vec<NamedMetadata>,
    rows: Vec<Row>,
    operands: Vec<Option<MdId>>,
    numbers: Vec<u64>,
    text: Vec<u8>,
    index: RowIndex,
    /// By constant. These rows are not in the index.
    of_constants: Vec<Option<MdId>>,
    custom_kinds: Vec<String>,
}

const TYPICAL_COUNT: usize = 224;

fn mix(hash: u64, number: u64) -> u64 {
    const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
    (hash.rotate_left(5) ^ number).wrapping_mul(MULTIPLIER)
}

fn operands_hash(operands: &[Option<MdId>]) -> u64 {
    operands.iter().fold(1, |hash, operand| mix(hash, operand.map_or(0, |id| id.0.get().into())))
}

impl Md<'_> {
    #[inline]
    fn row_hash(self) -> RowHash {
        match self {
            Md::String(text) => RowHash::of(text),
            Md::Value(value) => RowHash::of(value),
            Md::Node { operands, .. } => RowHash::of(operands_hash(operands)),
            Md::Debug { operands, numbers, .. } => {
                RowHash::of(numbers.iter().copied().fold(operands_hash(operands), mix))
            }
        }
    }
}

impl Default for Metadata {
    fn default() -> Self {
        Metadata {
            named: Vec::with_capacity(16),
            rows: Vec::with_capacity(TYPICAL_COUNT),
            operands: Vec::with_capacity(2 * TYPICAL_COUNT),
            numbers: Vec::new(),
            text: Vec::with_capacity(2 * TYPICAL_COUNT),
            index: RowIndex::with_capacity(TYPICAL_COUNT),
            of_constants: Vec::new(),
            custom_kinds: Vec::new(),
        }
    }
}

impl Metadata {
    pub fn string(&mut self, text: &str) -> MdId {
        self.intern(Md::String(text.as_bytes()))
    }

    pub fn value(&mut self, value: impl Into<Value>) -> MdId {
        self.wrap(value.into())
    }

    /// Most operands of DXIL's metadata are the same few integers, and these take no hashing.
    fn wrap(&mut self, value: Value) -> MdId {
        let Some(constant) = value.as_constant() else { return self.intern_hashed(Md::Value(value)) };
        if let Some(&Some(known)) = self.of_constants.get(constant.index()) {
            return known;
        }
        if self.of_constants.len() <= constant.index() {
            self.of_constants.resize(2 * constant.index() + TYPICAL_COUNT, None);
        }
        self.rows.push(Row::Value(value));
        *self.of_constants[constant.index()].insert(MdId::from_index(self.rows.len() - 1))
    }

    pub fn node(&mut self, operands: &[Option<MdId>]) -> MdId {
        let hash = RowHash::of(operands_hash(operands));
        let is_equal = |row: u32| match self.rows[row as usize] {
            Row::Node { operands: known, distinct: false } => self.operands[known.range()] == *operands,
            _ => false,
        };
        let row = self.index.find(hash, is_equal).unwrap_or_else(|| {
            self.index.insert(hash, self.rows.len() as u32);
            self.rows.push(Row::Node { operands: List::append(&mut self.operands, operands), distinct: false });
            self.rows.len() as u32 - 1
        });
        MdId::from_index(row as usize)
    }

    /// A node of strings.
    pub fn strings(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> MdId {
        let operands: Vec<_> = texts.into_iter().map(|text| Some(self.string(text.as_ref()))).collect();
        self.node(&operands)
    }

    /// A distinct node whose first operand is itself, as loop and branch hints are.
    pub fn self_referential_node(&mut self, rest: &[Option<MdId>]) -> MdId {
        let id = MdId::from_index(self.rows.len());
        let mut operands = List::append(&mut self.operands, &[Some(id)]);
        operands.len += List::append(&mut self.operands, rest).len;
        self.rows.push(Row::Node { operands, distinct: true });
        id
    }

    /// Adds any metadata, reusing an equal one unless it is distinct.
    pub fn intern(&mut self, md: Md<'_>) -> MdId {
        match md {
            Md::Node { distinct: true, .. } | Md::Debug { distinct: true, .. } => self.push(md),
            Md::Node { operands, .. } => self.node(operands),
            Md::Value(value) => self.wrap(value),
            _ => self.intern_hashed(md),
        }
    }

    fn intern_hashed(&mut self, md: Md<'_>) -> MdId {
        let hash = md.row_hash();
        if let Some(row) = self.index.find(hash, |row| self.get(MdId::from_index(row as usize)) == md) {
            return MdId::from_index(row as usize);
        }
        self.index.insert(hash, self.rows.len() as u32);
        self.push(md)
    }

    /// Adds any metadata under the next id, where later interning finds it unless it repeats an earlier one.
    pub(crate) fn push_indexed(&mut self, md: Md<'_>) -> MdId {
        let next = MdId::from_index(self.rows.len());
        if self.intern(md) == next { next } else { self.push(md) }
    }

    /// The id of a node that others may refer to before [`Self::fill`] gives it contents.
    pub(crate) fn reserve(&mut self) -> MdId {
        self.push(Md::Node { operands: &[], distinct: true })
    }

    /// Gives a reserved node its contents. Later interning finds it, unless it is distinct or repeats an earlier one.
    pub(crate) fn fill(&mut self, id: MdId, node: Md<'_>) {
        self.push(node);
        self.rows.swap_remove(id.index());
        let (Md::Node { distinct: false, .. } | Md::Debug { distinct: false, .. }) = node else { return };
        let hash = node.row_hash();
        if self.index.find(hash, |row| self.get(MdId::from_index(row as usize)) == node).is_none() {
            self.index.insert(hash, id.index() as u32);
        }
    }

    /// Changes what a row that was not interned wraps.
    pub(crate) fn set_value(&mut self, id: MdId, value: Value) {
        self.rows[id.index()] = Row::Value(value);
    }

    /// Changes an operand of a node that was not interned.
    pub(crate) fn set_operand(&mut self, id: MdId, position: usize, operand: MdId) {
        if let Row::Node { operands, .. } | Row::Debug { operands, .. } = self.rows[id.index()] {
            self.operands[operands.range()][position] = Some(operand);
        }
    }

    pub(crate) fn push(&mut self, md: Md<'_>) -> MdId {
        self.rows.push(match md {
            Md::String(text) => Row::String(List::append(&mut self.text, text)),
            Md::Value(value) => Row::Value(value),
            Md::Node { operands, distinct } => {
                Row::Node { operands: List::append(&mut self.operands, operands), distinct }
            }
            Md::Debug { kind, operands, numbers, distinct } => Row::Debug {
                kind,
                operands: List::append(&mut self.operands, operands),
                numbers: List::append(&mut self.numbers, numbers),
                distinct,
            },
        });
        MdId::from_index(self.rows.len() - 1)
    }

    /// Makes room for `count` more debug nodes.
    pub fn reserve_debug_nodes(&mut self, count: usize) {
        const TYPICAL_FIELDS: usize = 3;
        self.rows.reserve(count);
        self.index.reserve(count);
        self.operands.reserve(count * TYPICAL_FIELDS);
        self.numbers.reserve(count * TYPICAL_FIELDS);
    }

    /// One more than the highest index.
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    #[inline(always)]
    pub fn get(&self, id: MdId) -> Md<'_> {
        match self.rows[id.index()] {
            Row::String(text) => Md::String(&self.text[text.range()]),
            Row::Value(value) => Md::Value(value),
            Row::Node { operands, distinct } => Md::Node { operands: &self.operands[operands.range()], distinct },
            Row::Debug { kind, operands, numbers, distinct } => Md::Debug {
                kind,
                operands: &self.operands[operands.range()],
                numbers: &self.numbers[numbers.range()],
                distinct,
            },
        }
    }

    /// What a tuple or debug node refers to; nothing for a string or value.
    #[inline]
    pub fn operands(&self, id: MdId) -> &[Option<MdId>] {
        match self.rows[id.index()] {
            Row::Node { operands, .. } | Row::Debug { operands, .. } => &self.operands[operands.range()],
            _ => &[],
        }
    }

    pub fn as_node(&self, id: MdId) -> Option<&[Option<MdId>]> {
        matches!(self.rows[id.index()], Row::Node { .. }).then(|| self.operands(id))
    }

    /// A string, if it is one and is UTF-8.
    pub fn as_str(&self, id: MdId) -> Option<&str> {
        match self.get(id) {
            Md::String(text) => str::from_utf8(text).ok(),
            _ => None,
        }
    }

    #[inline]
    pub fn as_value(&self, id: MdId) -> Option<Value> {
        match self.rows[id.index()] {
            Row::Value(value) => Some(value),
            _ => None,
        }
    }

    pub fn find_named(&self, name: &str) -> Option<&[MdId]> {
        self.named.iter().find(|named| named.name == name).map(|named| &named.nodes[..])
    }

    /// Sets the list called `name`, which keeps its place if it has one.
    pub fn set_named(&mut self, name: impl Into<Cow<'static, str>>, nodes: Vec<MdId>) {
        let name = name.into();
        match self.named.iter_mut().find(|named| named.name == name) {
            Some(named) => named.nodes = nodes,
            None => self.named.push(NamedMetadata { name, nodes }),
        }
    }

    pub fn remove_named(&mut self, name: &str) {
        self.named.retain(|named| named.name != name);
    }

    /// The attachment kind called `name`, registered if it is new.
    pub fn kind(&mut self, name: &str) -> MdKind {
        self.find_kind(name).unwrap_or_else(|| {
            self.custom_kinds.push(name.to_owned());
            MdKind((FIXED_KINDS.len() + self.custom_kinds.len() - 1) as u32)
        })
    }

    pub fn find_kind(&self, name: &str) -> Option<MdKind> {
        self.kind_names().position(|known| known == name).map(|index| MdKind(index as u32))
    }

    pub fn kind_name(&self, kind: MdKind) -> &str {
        self.kind_names().nth(kind.0 as usize).unwrap_or_default()
    }

    /// The name of every kind, in the order of their numbers.
    pub fn kind_names(&self) -> impl Iterator<Item = &str> {
        FIXED_KINDS.into_iter().chain(self.custom_kinds.iter().map(String::as_str))
    }
}
