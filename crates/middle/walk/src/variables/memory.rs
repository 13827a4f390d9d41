//! Memory for the arrays that are indexed by a variable.
//!
//! Which arrays those are is known only when the walk ends, so every write to an array leaves a store with no address.
//! The stores that turn out to be needed get one, and the rest are dropped. Memory is thus never behind the slots.
//!
//! Memory is split into *columns*: one flat array for each leaf of the element type, so that unused ones cost nothing.

use hlslc_hl::{Type, TypeId};
use hlslc_llvm::{self as llvm, BlockId, Flags, InstId, Linkage, Op, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::indexing::Dimension;
use super::{IN_MEMORY, VariableId};
use crate::{Target, Walk, memory_type};

#[derive(Default)]
pub struct Memory {
    /// The allocation for each variable and [`Cell::column`].
    columns: FxHashMap<(VariableId, u32), Value>,
    pending: Vec<PendingStore>,
    /// How many loads there have been.
    loads: u32,
    /// The global for each array constant.
    tables: FxHashMap<Value, Value>,
    /// The tables that immutable variables have been read from, so that another read does not cost their length.
    pub(super) known_tables: FxHashMap<TableKey, Table>,
}

/// A variable, a leaf, and the stride and length of each dimension.
pub(super) type TableKey = (VariableId, u32, SmallVec<[(u32, u32); 2]>);

/// Constants to choose among.
#[derive(Clone, Copy)]
pub(super) enum Table {
    AllEqual(Value),
    /// With the type of a register that holds one.
    Global(Value, llvm::TypeId),
}

impl Memory {
    /// Each allocation with its variable and column, in order.
    pub fn columns(&self) -> Vec<(VariableId, u32, Value)> {
        let mut columns: Vec<_> = self.columns.iter().map(|(&(id, column), &address)| (id, column, address)).collect();
        columns.sort_unstable();
        columns
    }
}

/// A store that has no address.
struct PendingStore {
    store: InstId,
    variable: VariableId,
    leaf: u32,
    /// Its block, and the number of loads before it. Nothing reads between two stores that share these.
    stretch: (BlockId, u32),
}

/// Where a leaf lies in memory.
struct Cell {
    /// The leaf that is in row 0 of the same column.
    column: u32,
    row: u32,
    rows: u32,
    ty: TypeId,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    fn cell(&self, id: VariableId, mut leaf: u32) -> Cell {
        let mut cell = Cell { column: 0, row: 0, rows: 1, ty: self.variables[id].ty };
        loop {
            match self.types.get(cell.ty) {
                Type::Array { element, length } => {
                    let (stride, length) = (self.types.leaf_count(element), length.unwrap_or(1));
                    cell =
                        Cell { row: cell.row * length + leaf / stride, rows: cell.rows * length, ty: element, ..cell };
                    leaf %= stride;
                }
                Type::Struct(id) => {
                    let record = &self.types[id];
                    let field = record.field_of_leaf(leaf);
                    cell.column += record.leaf_offset(field);
                    leaf -= record.leaf_offset(field);
                    cell.ty = record.fields[field as usize].variable.ty;
                }
                _ => return Cell { column: cell.column + leaf, ..cell },
            }
        }
    }

    /// The address of `leaf` moved along `dimensions`, and the type of its register.
    fn address(&mut self, id: VariableId, leaf: u32, dimensions: &[Dimension]) -> (Value, llvm::TypeId) {
        let cell = self.cell(id, leaf);
        let ty = self.leaf_type(cell.ty);
        let column = self.variables.memory.columns.get(&(id, cell.column)).copied().unwrap_or_else(|| {
            let element = self.widened(cell.ty, memory_type(ty));
            let array = self.builder.module.types.array(element, cell.rows.into());
            let column = self.builder.alloca(array, self.builder.bits(element) / 8);
            self.variables.memory.columns.insert((id, cell.column), column);
            self.variables.list[id].is_in_memory = true;
            column
        });
        let mut row = self.builder.i32(cell.row);
        for dimension in dimensions {
            let rows_per_step = self.cell(id, leaf + dimension.stride).row - cell.row;
            row = self.builder.scale_and_add(dimension.index, rows_per_step, row);
        }
        (self.builder.member_pointer(column, &[row]), ty)
    }

    pub(super) fn read_memory(&mut self, id: VariableId, leaf: u32, dimensions: &[Dimension]) -> Value {
        let (address, ty) = self.address(id, leaf, dimensions);
        let loaded = self.builder.load(address);
        self.variables.memory.loads += 1;
        self.narrow_bool(loaded, ty)
    }

    pub(super) fn write_memory(&mut self, id: VariableId, leaf: u32, dimensions: &[Dimension], value: Value) {
        if !self.builder.is_undef(value) {
            let ((address, _), value) = (self.address(id, leaf, dimensions), self.widen_bool(value));
            self.builder.store(address, value);
        }
    }

    /// Keeps memory up to date with a slot, in case it is needed.
    pub(super) fn write_through(&mut self, id: VariableId, leaf: u32, value: Value) {
        if self.builder.is_undef(value) || self.is_handle(value) {
            return;
        }
        let value = self.widen_bool(value);
        let op = Op::Store { align: self.builder.bits(self.builder.type_of(value)) / 8 };
        let store = self.builder.append(self.builder.block(), op, llvm::TypeId::VOID, &[IN_MEMORY, value]);
        let stretch = (self.builder.block(), self.variables.memory.loads);
        self.variables.memory.pending.push(PendingStore { store, variable: id, leaf, stretch });
        if self.variables[id].is_in_memory {
            self.builder.forget_memory();
        }
    }

    /// Gives each pending store its address, or drops it if its array is not in memory or it is overwritten unread.
    pub fn settle_stores(&mut self) {
        let pending = std::mem::take(&mut self.variables.memory.pending);
        if pending.is_empty() {
            return;
        }
        let mut addresses = FxHashMap::default();
        let mut next_stretches = FxHashMap::default();
        for PendingStore { store, variable: id, leaf, stretch } in pending.into_iter().rev() {
            if !self.variables[id].is_in_memory || next_stretches.insert((id, leaf), stretch) == Some(stretch) {
                continue;
            }
            let cell = self.cell(id, leaf);
            let Some(&column) = self.variables.memory.columns.get(&(id, cell.column)) else { continue };
            let operands = [column, Value::I32_ZERO, self.builder.i32(cell.row)];
            let ty = self.builder.module.gep_type(self.builder.type_of(column), &operands[1..]);
            let body = &mut self.builder.body;
            let ty = ty.expect("a column is an array");
            let address = body.create(Op::GetElementPtr, Flags::INBOUNDS, ty, &operands, body[store].position);
            body.operands_mut(store)[0] = address.value();
            addresses.insert(store, address);
        }
        let body = &mut self.builder.body;
        for block in 0..body.blocks.len() {
            let insts = std::mem::take(&mut body.blocks[block]).into_iter();
            let settled = insts.flat_map(|inst| match body[inst].op {
                Op::Store { .. } if body.operands(inst)[0] == IN_MEMORY => [None, None],
                Op::Store { .. } => [addresses.get(&inst).copied(), Some(inst)],
                _ => [None, Some(inst)],
            });
            body.blocks[block] = settled.flatten().collect();
        }
    }

    pub(super) fn table_of(&mut self, constants: &[Value]) -> Table {
        if constants.iter().all(|&constant| constant == constants[0]) {
            return Table::AllEqual(constants[0]);
        }
        let whole = self.builder.type_of(constants[0]);
        let ty = self.builder.element_type(whole);
        let stored = self.builder.shaped_like(whole, memory_type(ty));
        Table::Global(self.table(constants, stored), ty)
    }

    /// Reads the constant that `dimensions` select.
    pub(super) fn read_table(&mut self, table: Table, dimensions: &[Dimension]) -> Value {
        let (table, ty) = match table {
            Table::Global(global, ty) => (global, ty),
            // In a loop or under `-Od`, DXC reads an unset array from memory, and so does not refuse it.
            Table::AllEqual(value)
                if self.builder.is_undef(value) && (self.flow.is_in_real_loop() || self.is_stepping()) =>
            {
                return self.builder.zero(self.builder.type_of(value));
            }
            Table::AllEqual(value) => return value,
        };
        let row = dimensions.iter().fold(Value::I32_ZERO, |outer, dimension| {
            self.builder.scale_and_add(outer, dimension.length, dimension.index)
        });
        let address = self.builder.member_pointer(table, &[row]);
        let loaded = self.builder.load(address);
        self.narrow_bool(loaded, ty)
    }

    fn table(&mut self, constants: &[Value], element: llvm::TypeId) -> Value {
        let zero = self.builder.zero(element);
        let defined = |constant| if self.builder.is_undef(constant) { zero } else { self.widen_bool(constant) };
        let members: Vec<Value> = constants.iter().copied().map(defined).collect();
        let align = self.builder.bits(element) / 8;
        let (module, tables) = (&mut self.builder.module, &mut self.variables.memory.tables);
        let ty = module.types.array(element, members.len() as u64);
        let contents = module.constants.aggregate(ty, &members);
        let number = tables.len();
        *tables.entry(contents).or_insert_with(|| {
            let id = module.add_global(format!("table.{number}"), ty, 0);
            let global = &mut module[id];
            (global.initializer, global.linkage, global.align) = (Some(contents), Linkage::Internal, align);
            (global.is_constant, global.unnamed_addr) = (true, true);
            id.value()
        })
    }
}
