//! Turns variables in memory into SSA values, for code that was not lowered from source.
//!
//! A variable is promoted if it is a scalar or a flat array, and all that the function does with it is to load and
//! store it at constant indices. Phis go on the iterated dominance frontier of the stores, as in Cytron et al.

use hlslc_llvm::{BlockId, Cfg, Constant, Dominators, Flags, GlobalId, InstId, Op, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Aliases, remove_unreachable};
use crate::Builder;

/// One scalar of a variable.
struct Cell {
    /// Its value at the point that renaming has reached.
    value: Value,
    stores: Vec<BlockId>,
    /// Whether some block reads it before writing it.
    crosses_blocks: bool,
}

struct Promoter<'a> {
    builder: &'a mut Builder,
    cells: Vec<Cell>,
    /// The cell of each load, store and new phi.
    accesses: FxHashMap<InstId, usize>,
    aliases: Aliases,
}

/// Promotes the function's allocations, and the globals that `is_private` says it alone uses, starting from their
/// initial values. Tells whether there were any.
pub fn promote(builder: &mut Builder, is_private: impl Fn(GlobalId) -> bool) -> bool {
    let cfg = remove_unreachable(&mut builder.body);
    let pinned = pinned_variables(builder);
    let mut promoter =
        Promoter { builder, cells: Vec::new(), accesses: FxHashMap::default(), aliases: Aliases::default() };
    promoter.find_cells(|variable| !pinned.contains(&variable) && variable.as_global().is_none_or(&is_private));
    if promoter.cells.is_empty() {
        return false;
    }
    let dominators = Dominators::new(&cfg);
    promoter.place_phis(&frontiers(&cfg, &dominators));
    promoter.rename(&cfg, &dominators);
    promoter.aliases.commit(&mut promoter.builder.body);
    true
}

/// The variable and the element that `pointer` is the address of, if both are known.
fn element_of(builder: &Builder, pointer: Value) -> Option<(Value, Option<u64>)> {
    let types = &builder.module.types;
    let expression = match builder.module.constants.lookup(pointer) {
        Some(Constant::Expression { op, operands, .. }) => Some((op, operands)),
        _ => builder.definition(pointer),
    };
    let (variable, index) = match expression {
        Some((Op::GetElementPtr, &[base, Value::I32_ZERO, index])) => (base, Some(builder.as_int(index)?)),
        _ => (pointer, None),
    };
    let is_variable =
        variable.as_global().is_some() || matches!(builder.definition(variable), Some((Op::Alloca { .. }, _)));
    let is_element = match (types.get(types.pointee(builder.type_of(variable))?), index) {
        (Type::Array { len, .. }, Some(index)) => index < len,
        (_, index) => index.is_none(),
    };
    let is_scalar = builder.dialect.is_leaf_type(types, types.pointee(builder.type_of(pointer))?);
    (is_variable && is_element && is_scalar).then_some((variable, index))
}

/// The variables that must stay in memory.
fn pinned_variables(builder: &Builder) -> FxHashSet<Value> {
    let (body, mut pinned) = (&builder.body, FxHashSet::default());
    for inst in body.placed().filter(|&inst| body[inst].op != Op::GetElementPtr) {
        let is_access = matches!(body[inst].op, Op::Load { .. } | Op::Store { .. });
        for (position, &operand) in body.operands(inst).iter().enumerate() {
            let is_pointer = builder.module.types.pointee(builder.type_of(operand)).is_some();
            if is_pointer && !(is_access && position == 0 && element_of(builder, operand).is_some()) {
                pinned.insert(hlslc_llvm::pointer_root(&builder.module, body, operand));
            }
        }
    }
    pinned
}

fn frontiers(cfg: &Cfg, dominators: &Dominators) -> Vec<Vec<BlockId>> {
    let mut frontiers = vec![Vec::new(); cfg.block_count()];
    for &join in cfg.reverse_postorder() {
        for &predecessor in cfg.predecessors(join) {
            let above = std::iter::successors(Some(predecessor), |&block| dominators.parent(block));
            for block in above.take_while(|&block| Some(block) != dominators.parent(join)) {
                if frontiers[block.index()].last() == Some(&join) {
                    break;
                }
                frontiers[block.index()].push(join);
            }
        }
    }
    frontiers
}

impl Promoter<'_> {
    fn find_cells(&mut self, can_promote: impl Fn(Value) -> bool) {
        let mut positions = FxHashMap::default();
        for block in self.builder.body.order.clone() {
            for position in 0..self.builder.body[block].len() {
                let inst = self.builder.body[block][position];
                let Some((op @ (Op::Load { .. } | Op::Store { .. }), &[pointer, ..])) =
                    self.builder.definition(inst.value())
                else {
                    continue;
                };
                let Some(element) = element_of(self.builder, pointer).filter(|element| can_promote(element.0)) else {
                    continue;
                };
                let index = *positions.entry(element).or_insert_with(|| {
                    let value = first_value(self.builder, pointer, element);
                    self.cells.push(Cell { value, stores: Vec::new(), crosses_blocks: false });
                    self.cells.len() - 1
                });
                self.accesses.insert(inst, index);
                let cell = &mut self.cells[index];
                match op {
                    _ if cell.stores.last() == Some(&block) => {}
                    Op::Store { .. } => cell.stores.push(block),
                    _ => cell.crosses_blocks = true,
                }
            }
        }
    }

    fn place_phis(&mut self, frontiers: &[Vec<BlockId>]) {
        let mut phis = vec![Vec::new(); frontiers.len()];
        let mut last_cells = vec![None; frontiers.len()];
        for (index, cell) in self.cells.iter_mut().enumerate().filter(|(_, cell)| cell.crosses_blocks) {
            let ty = self.builder.type_of(cell.value);
            while let Some(block) = cell.stores.pop() {
                for &join in &frontiers[block.index()] {
                    if last_cells[join.index()].replace(index) != Some(index) {
                        let phi = self.builder.body.create(Op::Phi, Flags::NONE, ty, &[], 0);
                        self.accesses.insert(phi, index);
                        phis[join.index()].push(phi);
                        cell.stores.push(join);
                    }
                }
            }
        }
        for (insts, phis) in self.builder.body.blocks.iter_mut().zip(phis) {
            insts.splice(..0, phis);
        }
    }

    /// Walks the dominator tree. A trail of the values that each block replaced restores them for its siblings.
    fn rename(&mut self, cfg: &Cfg, dominators: &Dominators) {
        let mut trail: Vec<(usize, Value)> = Vec::new();
        let mut incoming = FxHashMap::<InstId, Vec<Value>>::default();
        let mut pending = vec![(cfg.reverse_postorder()[0], 0)];
        while let Some((block, depth)) = pending.pop() {
            for (cell, value) in trail.drain(depth..).rev() {
                self.cells[cell].value = value;
            }
            self.rename_block(block, &mut trail);
            for phi in cfg.successors(block).iter().flat_map(|&successor| self.builder.body.phis(successor)) {
                if let Some(&cell) = self.accesses.get(&phi) {
                    incoming.entry(phi).or_default().extend([self.cells[cell].value, block.value()]);
                }
            }
            pending.extend(dominators.children(block).iter().map(|&child| (child, trail.len())));
        }
        incoming.into_iter().for_each(|(phi, operands)| self.builder.body.set_operands(phi, &operands));
    }

    fn rename_block(&mut self, block: BlockId, trail: &mut Vec<(usize, Value)>) {
        let body = &mut self.builder.body;
        for inst in std::mem::take(&mut body[block]) {
            let cell = self.accesses.get(&inst).copied();
            if cell.is_none() || body[inst].op == Op::Phi {
                body.place(block, inst);
            }
            let Some(cell) = cell else { continue };
            let current = &mut self.cells[cell].value;
            match body[inst].op {
                Op::Load { .. } => self.aliases.set(inst, *current),
                Op::Phi => trail.push((cell, std::mem::replace(current, inst.value()))),
                _ => trail.push((cell, std::mem::replace(current, body.operands(inst)[1]))),
            }
        }
    }
}

/// What the element at `pointer` holds when the function starts.
fn first_value(builder: &mut Builder, pointer: Value, (variable, index): (Value, Option<u64>)) -> Value {
    let ty = builder.module.types.pointee(builder.type_of(pointer)).expect("an element is reached through a pointer");
    let module = &mut builder.module;
    let initializer = variable.as_global().and_then(|global| module[global].initializer);
    let value = index.map_or(initializer, |index| module.constants.member(&module.types, initializer?, index));
    value.unwrap_or_else(|| builder.undef(ty))
}
