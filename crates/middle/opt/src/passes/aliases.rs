//! Replacements of instructions by other values, which stand in for use lists.

use hlslc_llvm::{Body, InstId, Value};

#[derive(Default)]
pub(super) struct Aliases(Vec<Option<Value>>);

impl Aliases {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn set(&mut self, inst: InstId, value: Value) {
        if self.0.len() <= inst.index() {
            self.0.resize(inst.index() + 1, None);
        }
        self.0[inst.index()] = Some(value);
    }

    #[inline]
    fn get(&self, value: Value) -> Option<Value> {
        *self.0.get(value.as_inst()?.index())?
    }

    pub fn is_replaced(&self, inst: InstId) -> bool {
        self.get(inst.value()).is_some()
    }

    #[inline]
    pub fn resolve(&mut self, value: Value) -> Value {
        if self.get(value).is_some() { self.follow(value) } else { value }
    }

    #[inline(never)]
    fn follow(&mut self, value: Value) -> Value {
        let mut end = value;
        while let Some(next) = self.get(end) {
            end = next;
        }
        // Shortens the chain for later askers.
        let mut link = value;
        while let Some((inst, next)) = link.as_inst().zip(self.get(link)) {
            (self.0[inst.index()], link) = (Some(end), next);
        }
        end
    }

    /// Tells whether an operand changed.
    #[inline]
    pub fn apply(&mut self, body: &mut Body, inst: InstId) -> bool {
        let mut has_changed = false;
        for operand in body.operands_mut(inst) {
            let resolved = self.resolve(*operand);
            has_changed |= std::mem::replace(operand, resolved) != resolved;
        }
        has_changed
    }

    /// Adds the replacements to the body's [`Rewrites`](hlslc_llvm::Rewrites), if it keeps them.
    pub fn log(&self, body: &mut Body) {
        if let Some(rewrites) = &mut body.rewrites {
            rewrites.values.extend((0..).zip(&self.0).filter_map(|(inst, &value)| Some((InstId(inst), value?))));
        }
    }

    pub fn apply_to_all(&mut self, body: &mut Body) {
        for position in 0..body.order.len() {
            let block = body.order[position];
            for index in 0..body[block].len() {
                self.apply(body, body[block][index]);
            }
        }
    }

    /// Makes the replacements throughout, and logs them.
    pub fn commit(&mut self, body: &mut Body) {
        if !self.is_empty() {
            self.apply_to_all(body);
            self.log(body);
        }
    }
}
