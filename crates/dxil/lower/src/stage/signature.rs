//! Reads and writes signature elements and system values.
//!
//! An index that is not constant moves the row of an element, or else chooses among columns or elements.

use hlslc_bind::Operations;
use hlslc_d3d12::{Port, Slot};
use hlslc_dxil::{DxilOp, SignatureKind, Stage, SystemValue};
use hlslc_hl::TypeId;
use hlslc_hl::interface::Role;
use hlslc_llvm::{self as llvm, Value};
use hlslc_source::Code;
use hlslc_walk::{Leaves, Place, Step, memory_type};
use smallvec::SmallVec;

use crate::lowerer::Lowerer;

/// Each system value that has an operation of its own, and how many components the operation can give.
const SYSTEM_OPS: [(SystemValue, DxilOp, u8); 14] = [
    (SystemValue::DispatchThreadId, DxilOp::ThreadId, 3),
    (SystemValue::GroupId, DxilOp::GroupId, 3),
    (SystemValue::GroupThreadId, DxilOp::ThreadIdInGroup, 3),
    (SystemValue::GroupIndex, DxilOp::FlattenedThreadIdInGroup, 1),
    (SystemValue::DomainLocation, DxilOp::DomainLocation, 3),
    (SystemValue::OutputControlPointId, DxilOp::OutputControlPointID, 1),
    (SystemValue::PrimitiveId, DxilOp::PrimitiveID, 1),
    (SystemValue::GsInstanceId, DxilOp::GSInstanceID, 1),
    (SystemValue::SampleIndex, DxilOp::SampleIndex, 1),
    (SystemValue::Coverage, DxilOp::Coverage, 1),
    (SystemValue::InnerCoverage, DxilOp::InnerCoverage, 1),
    (SystemValue::ViewId, DxilOp::ViewID, 1),
    (SystemValue::StartVertexLocation, DxilOp::StartVertexLocation, 1),
    (SystemValue::StartInstanceLocation, DxilOp::StartInstanceLocation, 1),
];

/// An index that is not constant.
#[derive(Clone, Copy)]
struct Subscript {
    index: Value,
    /// In leaves.
    stride: usize,
    length: usize,
}

/// A place within one vertex or primitive.
struct Address {
    /// The vertex or primitive, if the port has several and the place is in one.
    vertex: Option<Value>,
    /// The first leaf when every subscript is zero.
    first: usize,
    subscripts: SmallVec<[Subscript; 2]>,
}

/// One of a port's two lists of slots, in one vertex or primitive.
#[derive(Clone, Copy)]
struct Side<'a> {
    slots: &'a [Slot],
    vertex: Option<Value>,
}

impl Side<'_> {
    /// How many rows one step of `subscript` moves `leaf`, if it stays in its element and column.
    fn row_step(self, leaf: usize, subscript: Subscript) -> Option<u32> {
        let (
            Slot::Element { id, row, column, .. },
            Slot::Element { id: next_id, row: next_row, column: next_column, .. },
        ) = (self.slots[leaf], self.slots[leaf + subscript.stride])
        else {
            return None;
        };
        (id == next_id && column == next_column).then(|| next_row - row)
    }
}

/// The indices of `slots` by element, row and column, which differs from the order of leaves in a column-major matrix.
pub(super) fn in_register_order(slots: &[Slot]) -> SmallVec<[usize; 32]> {
    let mut order: SmallVec<[usize; 32]> = (0..slots.len()).collect();
    order.sort_by_key(|&leaf| match slots[leaf] {
        Slot::Element { id, row, column, .. } => Some((id, row, column)),
        _ => None,
    });
    order
}

impl Lowerer<'_> {
    /// Reads the whole of a plain parameter.
    pub(super) fn load_inputs(&mut self, port: &Port, ty: TypeId) -> Leaves {
        let types = self.leaf_types(ty);
        let mut leaves = Leaves::from_elem(Value::I32_ZERO, types.len());
        for leaf in in_register_order(&port.inputs) {
            leaves[leaf] = self.load_slot(port.inputs[leaf], Value::I32_ZERO, None, types[leaf]);
        }
        leaves
    }

    pub fn load_stage(&mut self, id: u32, place: &Place) -> Leaves {
        let Some(port) = self.known_port(id) else { return self.undefined(place.ty) };
        match port.role {
            Role::Payload => return self.load_mesh_payload(place),
            Role::Indices | Role::Vertices | Role::Primitives => {
                self.error(Code::ReadOfMeshOutput, "the outputs of a mesh shader cannot be read");
                return self.undefined(place.ty);
            }
            Role::InputPatch | Role::OutputPatch if place.path.is_empty() => {
                return Leaves::from_slice(&[self.builder.i32(id)]);
            }
            _ => {}
        }
        let mut leaves = Leaves::new();
        self.for_each_vertex(port, place, &mut |this, place| {
            let Some(address) = this.port_address(port, place) else { return leaves.extend(this.undefined(place.ty)) };
            let side = Side { slots: &port.inputs, vertex: address.vertex };
            let mut leaf = address.first;
            this.types.for_each_leaf(place.ty, &mut |ty| {
                leaves.push(this.load_leaf(side, leaf, &address.subscripts, Value::I32_ZERO, ty));
                leaf += 1;
            });
        });
        leaves
    }

    pub fn store_stage(&mut self, id: u32, place: &Place, mut leaves: &[Value]) {
        let port = self.port(id);
        // A copy of the whole array must not wipe what other threads have written.
        let is_whole_array = place.path.is_empty();
        self.for_each_vertex(port, place, &mut |this, place| {
            let values;
            (values, leaves) = leaves.split_at(this.types.leaf_count(place.ty) as usize);
            let Some(address) = this.port_address(port, place) else { return };
            if port.role == Role::Indices {
                return this.emit_indices(place, address.vertex, values);
            }
            let side = Side { slots: &port.outputs, vertex: address.vertex };
            for (leaf, &value) in (address.first..).zip(values) {
                if !(is_whole_array && this.builder.is_undef(value)) {
                    this.store_leaf(side, leaf, &address.subscripts, Value::I32_ZERO, value);
                }
            }
        });
    }

    /// Visits `place`, or each of its vertices if it is the whole of a port that has several.
    fn for_each_vertex(&mut self, port: &Port, place: &Place, visit: &mut impl FnMut(&mut Self, &Place)) {
        let vertices = self.types.element(place.ty).filter(|_| port.role != Role::Plain && place.path.is_empty());
        let Some((_, count)) = vertices else { return visit(self, place) };
        for index in 0..count {
            let mut vertex = place.clone();
            vertex.select_element(self.types, self.builder.i32(index));
            visit(self, &vertex);
        }
    }

    /// `None` if an index is sure to be out of range.
    fn port_address(&self, port: &Port, place: &Place) -> Option<Address> {
        let mut address = Address { vertex: None, first: 0, subscripts: SmallVec::new() };
        for (position, (outer, step)) in place.steps(self.types).enumerate() {
            match step {
                Step::Index(index) if position == 0 && port.role != Role::Plain => address.vertex = Some(index),
                Step::Field(field) => address.first += self.types.as_struct(outer)?.leaf_offset(field) as usize,
                Step::Index(index) => {
                    let (element, length) = self.types.element(outer)?;
                    let (stride, length) = (self.types.leaf_count(element) as usize, length as usize);
                    match self.builder.as_int(index) {
                        Some(constant) if constant < length as u64 => address.first += constant as usize * stride,
                        Some(_) => return None,
                        None if length == 0 => return None,
                        None if length > 1 => address.subscripts.push(Subscript { index, stride, length }),
                        None => {}
                    }
                }
            }
        }
        Some(address)
    }

    fn load_leaf(&mut self, side: Side, leaf: usize, subscripts: &[Subscript], extra_rows: Value, ty: TypeId) -> Value {
        let Some((&subscript, rest)) = subscripts.split_first() else {
            return self.load_slot(side.slots[leaf], extra_rows, side.vertex, ty);
        };
        if let Some(step) = side.row_step(leaf, subscript) {
            let extra_rows = self.builder.scale_and_add(subscript.index, step, extra_rows);
            return self.load_leaf(side, leaf, rest, extra_rows, ty);
        }
        let candidates = (0..subscript.length).map(|position| leaf + position * subscript.stride);
        let choices: Leaves = candidates.map(|leaf| self.load_leaf(side, leaf, rest, extra_rows, ty)).collect();
        self.choose(subscript.index, &choices)
    }

    fn store_leaf(&mut self, side: Side, leaf: usize, subscripts: &[Subscript], extra_rows: Value, value: Value) {
        let Some((&subscript, rest)) = subscripts.split_first() else {
            return self.store_slot(side.slots[leaf], extra_rows, side.vertex, value);
        };
        if let Some(step) = side.row_step(leaf, subscript) {
            let extra_rows = self.builder.scale_and_add(subscript.index, step, extra_rows);
            return self.store_leaf(side, leaf, rest, extra_rows, value);
        }
        // An output cannot be read back, so each candidate is stored under a branch of its own.
        for position in 0..subscript.length {
            let is_chosen = self.builder.equals(subscript.index, position as u64);
            self.branch(is_chosen, None, |walk, holds| {
                if holds {
                    Self::of(walk).store_leaf(side, leaf + position * subscript.stride, rest, extra_rows, value);
                }
            });
        }
    }

    fn load_slot(&mut self, slot: Slot, extra_rows: Value, vertex: Option<Value>, ty: TypeId) -> Value {
        let register = self.leaf_type(ty);
        let (signature, id, row, column) = match slot {
            Slot::Element { signature, id, row, column, .. } => (signature, id, row, column),
            Slot::System { value, component } => return self.load_system_value(value, component, ty),
            Slot::None => return self.builder.undef(register),
        };
        let [id, row, column] = self.cell_operands(id, row, extra_rows, column);
        let vertex = vertex.unwrap_or_else(|| self.builder.undef(llvm::TypeId::I32));
        let (op, arguments) = match signature {
            SignatureKind::Input => (DxilOp::LoadInput, &[id, row, column, vertex][..]),
            SignatureKind::Output => (DxilOp::LoadOutputControlPoint, &[id, row, column, vertex][..]),
            SignatureKind::PatchOrPrimitive => (DxilOp::LoadPatchConstant, &[id, row, column][..]),
        };
        let loaded = self.builder.op(op, memory_type(register), arguments);
        self.narrow_bool(loaded, register)
    }

    pub(super) fn store_slot(&mut self, slot: Slot, extra_rows: Value, vertex: Option<Value>, value: Value) {
        let Slot::Element { signature, id, row, column, precise } = slot else { return };

        if precise {
            self.note_precise([value, extra_rows].into_iter().chain(vertex));
        }
        let is_output = signature == SignatureKind::Output;
        let op = match self.stage_entry().state.stage() {
            Stage::Mesh if is_output => DxilOp::StoreVertexOutput,
            Stage::Mesh => DxilOp::StorePrimitiveOutput,
            _ if is_output => DxilOp::StoreOutput,
            _ => DxilOp::StorePatchConstant,
        };
        let value = self.widen_bool(value);
        let mut arguments = Leaves::from_slice(&self.cell_operands(id, row, extra_rows, column));
        arguments.push(value);
        arguments.extend(vertex);
        self.walk.builder.op(op, self.walk.builder.type_of(value), &arguments);
    }

    /// The operands that name one scalar of an element.
    fn cell_operands(&mut self, id: u32, row: u32, extra_rows: Value, column: u8) -> [Value; 3] {
        let row = self.builder.i32(row);
        let row = if extra_rows == Value::I32_ZERO { row } else { self.builder.add(extra_rows, row) };
        [self.builder.i32(id), row, self.builder.i8(column)]
    }

    fn load_system_value(&mut self, value: SystemValue, component: u8, ty: TypeId) -> Value {
        let found = SYSTEM_OPS.iter().find(|row| row.0 == value && (component < row.2 || row.2 == 1));
        let Some(&(_, op, components)) = found else { return self.walk.builder.zero(self.walk.leaf_type(ty)) };
        let (source, selector) = match op {
            DxilOp::DomainLocation => (TypeId::FLOAT, self.builder.i8(component)),
            _ => (TypeId::UINT, self.builder.i32(component.into())),
        };
        let loaded = self.walk.builder.op(op, self.walk.leaf_type(source), &[selector][..usize::from(components > 1)]);
        self.convert(&[loaded], source, ty)[0]
    }

    fn emit_indices(&mut self, place: &Place, primitive: Option<Value>, corners: &[Value]) {
        let (Some(primitive), [_]) = (primitive, &place.path[..]) else {
            return self.error(Code::PartialIndices, "the indices of a primitive must be written all at once");
        };
        if corners.iter().all(|&corner| self.builder.is_undef(corner)) {
            return;
        }
        let third = corners.get(2).copied().unwrap_or(Value::I32_ZERO);
        self.builder.op(DxilOp::EmitIndices, llvm::TypeId::VOID, &[primitive, corners[0], corners[1], third]);
    }
}
