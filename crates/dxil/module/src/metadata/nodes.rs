//! The state of node shaders: tagged in a final module, and flat in `dx.fnprops`.

use hlslc_llvm::MdId;

use super::layouts::{Flat, Tagged, records, tagged};
use super::reader::{Load, Operand, Result, load_as};
use super::writer::{Emit, Operands, Writer, emit_as};
use crate::{ComponentType, DispatchGridField, NodeId, NodePort, NodeRecord, NodeState};

/// The tag of the launch type. The wave size comes between it and the others.
pub(super) const LAUNCH: u32 = 13;

/// An index that has all bits set if there is none.
struct Index(Option<u32>);

emit_as! {
    Index: |index, writer| index.0.unwrap_or(u32::MAX).emit(writer);
    NodeRecord: |record, writer| record.emit_node(writer);
    NodePort: |port, writer| port.emit_node(writer);
}

load_as! {
    Index: |operand| Ok(Index(Some(operand.load()?).filter(|&index| index != u32::MAX)));
    NodeRecord: |operand| Self::load_node(operand);
    NodePort: |operand| Self::load_node(operand);
}

records! {
    NodeId { name, index }
    DispatchGridField { offset, component, count }
}

tagged! {
    NodeState: |node, writer|
    14 is_program_entry if node.is_program_entry;
    15 id;
    16 local_root_arguments_index as Index;
    17 shares_input_of if node.shares_input_of.is_some();
    18 dispatch_grid if node.dispatch_grid != [0; 3];
    22 max_dispatch_grid if node.max_dispatch_grid != [0; 3];
    19 max_recursion_depth if node.max_recursion_depth != 0;
    20 inputs if !node.inputs.is_empty();
    21 outputs if !node.outputs.is_empty();
}

tagged! {
    NodeRecord: |record, writer|
    0 size;
    1 dispatch_grid if record.dispatch_grid.is_some();
    2 alignment if record.alignment != 0;
}

tagged! {
    NodePort: |port, writer|
    1 flags;
    2 record if port.record.is_some();
    3 max_records if !port.is_input() || port.max_records != 0;
    5 array_size if port.array_size != 0;
    4 shares_budget_with as Index if port.shares_budget_with.is_some();
    6 allows_sparse_nodes if port.allows_sparse_nodes;
    0 target if port.target.is_some();
}

/// What follows the stage in `dx.fnprops`.
pub(super) fn flat_node<'r, 'a, 'b>(
    node: &mut NodeState,
    record: &'r mut Flat<'a, 'b>,
) -> Result<&'r mut Flat<'a, 'b>> {
    record.fields(&mut node.threads)?.field(&mut node.launch)?.field(&mut node.is_program_entry)?;
    record.field(&mut node.id.name)?.field(&mut node.id.index)?;
    flat_id(&mut node.shares_input_of, record)?;
    flat_index(&mut node.local_root_arguments_index, record)?;
    record.fields(&mut node.dispatch_grid)?.fields(&mut node.max_dispatch_grid)?;
    record.field(&mut node.max_recursion_depth)?;
    node.inputs.iter_mut().chain(&mut node.outputs).try_for_each(|port| flat_port(port, record))?;
    while matches!(record, Flat::Loading(rest) if !rest.is_done()) {
        let mut port = NodePort::default();
        flat_port(&mut port, record)?;
        if port.is_input() { &mut node.inputs } else { &mut node.outputs }.push(port);
    }
    Ok(record)
}

fn flat_port(port: &mut NodePort, record: &mut Flat<'_, '_>) -> Result<()> {
    let NodeRecord { mut size, mut alignment, dispatch_grid } = port.record.unwrap_or_default();
    let mut grid = dispatch_grid.unwrap_or_default();
    record.field(&mut port.flags)?.fields(port.is_input().then_some(&mut port.max_records))?;
    record.field(&mut size)?.field(&mut grid.offset)?.field(&mut grid.component)?.field(&mut grid.count)?;
    if !port.is_input() {
        flat_id(&mut port.target, record)?;
        flat_index(&mut port.shares_budget_with, record.field(&mut port.max_records)?)?;
        record.field(&mut port.array_size)?.field(&mut port.allows_sparse_nodes)?;
    }
    record.field(&mut alignment)?;
    let dispatch_grid = (grid.component != ComponentType::Invalid).then_some(grid);
    port.record = (size != 0).then_some(NodeRecord { size, alignment, dispatch_grid });
    Ok(())
}

/// An id that is absent has no name.
fn flat_id(id: &mut Option<NodeId>, record: &mut Flat<'_, '_>) -> Result<()> {
    let NodeId { mut name, mut index } = id.take().unwrap_or_default();
    record.field(&mut name)?.field(&mut index)?;
    *id = (!name.is_empty()).then_some(NodeId { name, index });
    Ok(())
}

fn flat_index(index: &mut Option<u32>, record: &mut Flat<'_, '_>) -> Result<()> {
    let mut encoded = Index(*index);
    record.field(&mut encoded).map(|_| *index = encoded.0)
}
