//! Jumps that are under way, and the phis that carry them through merge blocks.

use hlslc_llvm::{BlockId, InstId, Op, TypeId, Value};
use smallvec::SmallVec;

use super::layout::Layout;

/// The lanes at some point that are on their way to one block of the old code.
#[derive(Clone)]
pub(super) struct Arrival {
    pub target: BlockId,
    pub is_back: bool,
    /// Whether a lane is one of them.
    pub flag: Value,
    /// For the phis of `target`.
    pub values: SmallVec<[Value; 4]>,
}

/// Between them they account for every lane.
pub(super) type Arrivals = SmallVec<[Arrival; 1]>;

pub(super) struct Edge {
    pub from: BlockId,
    pub arrivals: Arrivals,
}

impl Arrival {
    fn key(&self) -> (BlockId, bool) {
        (self.target, self.is_back)
    }
}

/// Takes the arrival at `position` from the others, and gives its flag too.
pub(super) fn split_off(arrivals: &mut Arrivals, position: usize) -> (Value, Arrivals) {
    let chosen = arrivals.remove(position);
    if let [only] = &mut arrivals[..] {
        only.flag = Value::TRUE;
    }
    (chosen.flag, [Arrival { flag: Value::TRUE, ..chosen }].into())
}

impl Layout<'_> {
    /// Lets [`Self::jump`] search the phis, which an unrolled loop gives thousands of operands.
    pub fn sort_incoming(&mut self) {
        let mut pairs = Vec::new();
        for &block in self.cfg.reverse_postorder() {
            for position in 0..self.body.phis(block).count() {
                let phi = self.body[block][position];
                pairs.clear();
                pairs.extend(self.body.incoming(phi));
                pairs.sort_by_key(|pair| pair.1);
                for (slots, &(value, from)) in self.body.operands_mut(phi).chunks_exact_mut(2).zip(&pairs) {
                    slots.copy_from_slice(&[value, from.value()]);
                }
            }
        }
    }

    /// The start of the old edge from `source` to `target`.
    pub fn jump(&self, source: BlockId, target: BlockId) -> Arrivals {
        let incoming = |phi: InstId| {
            let (pairs, _) = self.body.operands(phi).as_chunks::<2>();
            self.current(pairs[pairs.partition_point(|pair| pair[1] < source.value())][0])
        };
        let values = self.body.phis(target).map(incoming).collect();
        [Arrival { target, is_back: self.cfg.is_back_edge(source, target), flag: Value::TRUE, values }].into()
    }

    /// Goes on in the new `block`, to which `edges` lead.
    pub fn gather(&mut self, block: BlockId, mut edges: Vec<Edge>) {
        self.open(block, Arrivals::new());
        if let [only] = &mut edges[..] {
            self.arrivals = std::mem::take(&mut only.arrivals);
            return;
        }
        let mut keys: SmallVec<[_; 8]> = edges.iter().flat_map(|edge| &edge.arrivals).map(Arrival::key).collect();
        keys.sort_unstable();
        keys.dedup();
        self.breaks_dominance |= keys.len() > 1;
        for &(target, is_back) in &keys {
            let find = |edge: &Edge| edge.arrivals.iter().position(|it| it.key() == (target, is_back));
            let found: SmallVec<[_; 8]> = edges.iter().map(|edge| Some(&edge.arrivals[find(edge)?])).collect();
            let flags = found.iter().map(|it| it.map_or(Value::FALSE, |it| it.flag));
            let flag = if keys.len() == 1 { Value::TRUE } else { self.choose(TypeId::I1, &edges, flags) };
            let values = (0..self.body.phis(target).count()).map(|position| {
                let ty = self.body[self.body[target][position]].ty;
                let undefined = self.module.constants.undef(ty);
                self.choose(ty, &edges, found.iter().map(|it| it.map_or(undefined, |it| it.values[position])))
            });
            let values = values.collect();
            self.arrivals.push(Arrival { target, is_back, flag, values });
        }
        if edges.is_empty() {
            self.end(Op::Unreachable, &[]);
        }
    }

    /// A phi, unless there is only one defined value. If that does not dominate its uses, repair sees to it.
    fn choose(&mut self, ty: TypeId, edges: &[Edge], values: impl Iterator<Item = Value>) -> Value {
        let operands: SmallVec<[_; 8]> = values.zip(edges).flat_map(|(it, edge)| [it, edge.from.value()]).collect();
        let mut defined = operands.iter().step_by(2).filter(|&&value| !self.module.constants.is_undef(value));
        let first = *defined.next().unwrap_or(&operands[0]);
        if defined.any(|&other| other != first) {
            return self.append(Op::Phi, ty, &operands).value();
        }
        self.breaks_dominance |= !first.is_constant() && operands.iter().step_by(2).any(|&other| other != first);
        first
    }
}
