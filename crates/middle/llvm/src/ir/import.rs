//! Copies metadata from another module.

use rustc_hash::FxHashMap;

use crate::{Md, MdId, Metadata, Value};

/// What each piece of one module's metadata has become in another. `None` stands for null.
pub type Imported = FxHashMap<MdId, Option<MdId>>;

impl Metadata {
    /// Copies `root` of `source` with all that it refers to, cycles included, as far as that is not yet `imported`.
    ///
    /// `translate` gives the value of this module for one of the other, if there is any.
    pub fn import(
        &mut self,
        source: &Metadata,
        root: MdId,
        imported: &mut Imported,
        mut translate: impl FnMut(Value) -> Option<Value>,
    ) -> Option<MdId> {
        let mut unfilled = Vec::new();
        let mut copy_of = |target: &mut Metadata, id: MdId, unfilled: &mut Vec<(MdId, MdId)>| {
            *imported.entry(id).or_insert_with(|| match source.get(id) {
                text @ Md::String(_) => Some(target.intern(text)),
                Md::Value(value) => translate(value).map(|value| target.value(value)),
                Md::Node { .. } | Md::Debug { .. } => Some(target.reserve()).inspect(|&copy| unfilled.push((id, copy))),
            })
        };
        let result = copy_of(self, root, &mut unfilled);
        while let Some((id, copy)) = unfilled.pop() {
            let operands = source.operands(id).iter().map(|&operand| copy_of(self, operand?, &mut unfilled));
            let operands = &Vec::from_iter(operands);
            match source.get(id) {
                Md::Debug { kind, numbers, distinct, .. } => {
                    self.fill(copy, Md::Debug { kind, operands, numbers, distinct })
                }
                node => {
                    self.fill(copy, Md::Node { operands, distinct: matches!(node, Md::Node { distinct: true, .. }) })
                }
            }
        }
        result
    }
}
