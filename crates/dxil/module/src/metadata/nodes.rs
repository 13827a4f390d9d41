//! The state of node shaders: tagged in a final module, and flat in `dx.fnprops`.

use hlslc_llvm::MdId;

use super::reader::{Cursor, Load, Operand, Result, load_as};
use super::writer::{Emit, Operands, Writer, emit_as};
use crate::{ComponentType, DispatchGridField, NodeId, NodePort, NodeRecord, NodeState, Numbered};

pub(super) const LAUNCH: u32 = 13;
const IS_PROGRAM_ENTRY: u32 = 14;
const ID: u32 = 15;
const LOCAL_ROOT_ARGUMENTS_INDEX: u32 = 16;
const SHARES_INPUT_OF: u32 = 17;
const DISPATCH_GRID: u32 = 18;
const MAX_RECURSION_DEPTH: u32 = 19;
const INPUTS: u32 = 20;
const OUTPUTS: u32 = 21;
const MAX_DISPATCH_GRID: u32 = 22;

mod port {
    pub const TARGET: u32 = 0;
    pub const FLAGS: u32 = 1;
    pub const RECORD: u32 = 2;
    pub const MAX_RECORDS: u32 = 3;
    pub const SHARES_BUDGET_WITH: u32 = 4;
    pub const ARRAY_SIZE: u32 = 5;
    pub const ALLOWS_SPARSE_NODES: u32 = 6;
}

mod record {
    pub const SIZE: u32 = 0;
    pub const DISPATCH_GRID: u32 = 1;
    pub const ALIGNMENT: u32 = 2;
}

const NO_INDEX: u32 = u32::MAX;

fn optional_index(index: u32) -> Option<u32> {
    (index != NO_INDEX).then_some(index)
}

/// Emits the tags between the launch type and the thread counts.
pub(super) fn emit_tags(state: &NodeState, tags: &mut Operands, writer: &mut Writer<'_>) {
    tags.tag_if(state.is_program_entry, writer, IS_PROGRAM_ENTRY, true);
    tags.tag(writer, ID, &state.id);
    tags.tag(writer, LOCAL_ROOT_ARGUMENTS_INDEX, state.local_root_arguments_index.unwrap_or(NO_INDEX));
    tags.tag_if(state.shares_input_of.is_some(), writer, SHARES_INPUT_OF, &state.shares_input_of);
    tags.tag_if(state.dispatch_grid != [0; 3], writer, DISPATCH_GRID, state.dispatch_grid);
    tags.tag_if(state.max_dispatch_grid != [0; 3], writer, MAX_DISPATCH_GRID, state.max_dispatch_grid);
    tags.tag_if(state.max_recursion_depth != 0, writer, MAX_RECURSION_DEPTH, state.max_recursion_depth);
    tags.tag_if(!state.inputs.is_empty(), writer, INPUTS, &state.inputs);
    tags.tag_if(!state.outputs.is_empty(), writer, OUTPUTS, &state.outputs);
}

pub(super) fn load_tag(state: &mut NodeState, tag: u32, value: Operand<'_>) -> Result<bool> {
    match tag {
        LAUNCH => state.launch = value.load()?,
        IS_PROGRAM_ENTRY => state.is_program_entry = value.load()?,
        ID => state.id = value.load()?,
        LOCAL_ROOT_ARGUMENTS_INDEX => state.local_root_arguments_index = optional_index(value.load()?),
        SHARES_INPUT_OF => state.shares_input_of = value.load()?,
        DISPATCH_GRID => state.dispatch_grid = value.load()?,
        MAX_DISPATCH_GRID => state.max_dispatch_grid = value.load()?,
        MAX_RECURSION_DEPTH => state.max_recursion_depth = value.load()?,
        INPUTS => state.inputs = value.load()?,
        OUTPUTS => state.outputs = value.load()?,
        _ => return Ok(false),
    }
    Ok(true)
}

emit_as! {
    NodeId: |id, writer| (&id.name, id.index).emit(writer);
    DispatchGridField: |field, writer| [field.offset, field.component.number(), field.count].emit(writer);
    NodeRecord: |layout, writer| {
        let mut tags = Operands::default();
        tags.tag(writer, record::SIZE, layout.size);
        tags.tag_if(layout.dispatch_grid.is_some(), writer, record::DISPATCH_GRID, layout.dispatch_grid);
        tags.tag_if(layout.alignment != 0, writer, record::ALIGNMENT, layout.alignment);
        tags.finish(writer)
    };
    NodePort: |port, writer| {
        let mut tags = Operands::default();
        tags.tag(writer, port::FLAGS, port.flags);
        tags.tag_if(port.record.is_some(), writer, port::RECORD, port.record);
        tags.tag_if(!port.is_input() || port.max_records != 0, writer, port::MAX_RECORDS, port.max_records);
        tags.tag_if(port.array_size != 0, writer, port::ARRAY_SIZE, port.array_size);
        tags.tag_if(port.shares_budget_with.is_some(), writer, port::SHARES_BUDGET_WITH, port.shares_budget_with);
        tags.tag_if(port.allows_sparse_nodes, writer, port::ALLOWS_SPARSE_NODES, true);
        tags.tag_if(port.target.is_some(), writer, port::TARGET, &port.target);
        tags.finish(writer)
    };
}

load_as! {
    NodeId: |operand| flat_id(&mut operand.exactly(2)?);
    DispatchGridField: |operand| flat_grid_field(&mut operand.exactly(3)?);
    NodeRecord: |operand| {
        let mut layout = NodeRecord::default();
        operand.tags(|tag, value| {
            match tag {
                record::SIZE => layout.size = value.load()?,
                record::DISPATCH_GRID => layout.dispatch_grid = value.load()?,
                record::ALIGNMENT => layout.alignment = value.load()?,
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        Ok(layout)
    };
    NodePort: |operand| {
        let mut port = NodePort::default();
        operand.tags(|tag, value| {
            match tag {
                port::TARGET => port.target = value.load()?,
                port::FLAGS => port.flags = value.load()?,
                port::RECORD => port.record = value.load()?,
                port::MAX_RECORDS => port.max_records = value.load()?,
                port::SHARES_BUDGET_WITH => port.shares_budget_with = optional_index(value.load()?),
                port::ARRAY_SIZE => port.array_size = value.load()?,
                port::ALLOWS_SPARSE_NODES => port.allows_sparse_nodes = value.load()?,
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        Ok(port)
    };
}

/// Emits what follows the thread counts in `dx.fnprops`.
pub(super) fn emit_flat(state: &NodeState, record: &mut Operands, writer: &mut Writer<'_>) {
    let shared = state.shares_input_of.clone().unwrap_or_default();
    record.extend(writer, &[&state.launch.number(), &state.is_program_entry, &state.id.name, &state.id.index]);
    record.extend(writer, &[&shared.name, &shared.index, &state.local_root_arguments_index.unwrap_or(NO_INDEX)]);
    for number in state.dispatch_grid.into_iter().chain(state.max_dispatch_grid).chain([state.max_recursion_depth]) {
        record.push(writer, number);
    }
    for port in state.inputs.iter().chain(&state.outputs) {
        let layout = port.record.unwrap_or_default();
        let grid = layout.dispatch_grid.unwrap_or_default();
        record.push(writer, port.flags);
        if port.is_input() {
            record.push(writer, port.max_records);
        }
        record.extend(writer, &[&layout.size, &grid.offset, &grid.component.number(), &grid.count]);
        if !port.is_input() {
            let (target, shared) =
                (port.target.clone().unwrap_or_default(), port.shares_budget_with.unwrap_or(NO_INDEX));
            record.extend(writer, &[&target.name, &target.index, &port.max_records, &shared]);
            record.extend(writer, &[&port.array_size, &port.allows_sparse_nodes]);
        }
        record.push(writer, layout.alignment);
    }
}

pub(super) fn load_flat(record: &mut Cursor<'_>) -> Result<NodeState> {
    let mut state = NodeState {
        threads: record.triple()?,
        launch: record.next()?,
        is_program_entry: record.next()?,
        id: flat_id(record)?,
        shares_input_of: Some(flat_id(record)?).filter(|id| !id.name.is_empty()),
        local_root_arguments_index: optional_index(record.next()?),
        dispatch_grid: record.triple()?,
        max_dispatch_grid: record.triple()?,
        max_recursion_depth: record.next()?,
        ..Default::default()
    };
    while !record.is_done() {
        let port = flat_port(record)?;
        if port.is_input() { &mut state.inputs } else { &mut state.outputs }.push(port);
    }
    Ok(state)
}

fn flat_port(record: &mut Cursor<'_>) -> Result<NodePort> {
    let mut port = NodePort { flags: record.next()?, ..Default::default() };
    if port.is_input() {
        port.max_records = record.next()?;
    }
    let size = record.next()?;
    let dispatch_grid = Some(flat_grid_field(record)?).filter(|field| field.component != ComponentType::Invalid);
    if !port.is_input() {
        port.target = Some(flat_id(record)?).filter(|id| !id.name.is_empty());
        port.max_records = record.next()?;
        port.shares_budget_with = optional_index(record.next()?);
        port.array_size = record.next()?;
        port.allows_sparse_nodes = record.next()?;
    }
    port.record = Some(NodeRecord { size, dispatch_grid, alignment: record.next()? }).filter(|_| size != 0);
    Ok(port)
}

fn flat_id(record: &mut Cursor<'_>) -> Result<NodeId> {
    Ok(NodeId { name: record.next()?, index: record.next()? })
}

fn flat_grid_field(record: &mut Cursor<'_>) -> Result<DispatchGridField> {
    Ok(DispatchGridField { offset: record.next()?, component: record.next()?, count: record.next()? })
}
