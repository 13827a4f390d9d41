//! Reads and writes stage variables, a whole vector at a time where the variable has one.

use hlslc_hl::interface::Role;
use hlslc_hl::{BinaryOp, Scalar};
use hlslc_llvm::{self as llvm, Value};
use hlslc_source::Code;
use hlslc_spirv_module::Id;
use hlslc_walk::{Leaves, Place, pick};
use smallvec::SmallVec;
use spirv::{GlslStd450Op, Op};

use super::interface::{Adjustment, Field, Home};
use super::{TRIANGLE_VERTICES, rows_and_width};
use crate::lowerer::Lowerer;
use crate::template::{Effect, Instruction};
use crate::types::{Rule, vector_type};

/// A part of a field: each index with its range. Within a vector or matrix, a range of one has no index.
pub(super) type Subscripts = SmallVec<[(Value, u32); 4]>;

#[derive(Clone, Copy)]
pub(super) enum Reading {
    Load,
    /// With the sample or the offset, if it takes one.
    Interpolate(GlslStd450Op, Option<Value>),
}

/// A scalar or vector in a variable.
struct Cell {
    /// One, unless `choice` chooses among them.
    variables: SmallVec<[Id; 4]>,
    choice: Value,
    indices: Leaves,
    width: u32,
}

impl Lowerer<'_> {
    /// Appends the leaves of `place`, which is in the port `id`.
    pub fn load_stage(&mut self, id: u32, place: &Place, leaves: &mut Leaves) {
        if let Some(pointer) = self.payload_pointer(id, place) {
            return self.load_payload(pointer, place, leaves);
        }
        let interface = self.target.stages.interface.clone();
        let Some(port) = interface.ports.get(id as usize) else { return leaves.extend(self.undefined_place(place)) };
        match port.role {
            Role::Payload if self.types.leaf_count(place.ty) != 0 => self.load_scattered_payload(id, place, leaves),
            Role::Indices | Role::Vertices | Role::Primitives if !self.has_nv_meshes() => {
                self.error(Code::ReadOfMeshOutput, "the outputs of a mesh shader cannot be read");
                leaves.extend(self.undefined_place(place));
            }
            Role::InputPatch | Role::OutputPatch if place.path.is_empty() => leaves.push(self.builder.i32(id)),
            role => self.for_each_part(place, &mut |walk, part| {
                let lowerer = Lowerer::of(walk);
                let vertex = (role == Role::Plain).then_some(Value::I32_ZERO);
                let fields = if port.outputs.is_empty() || role == Role::Plain { &port.inputs } else { &port.outputs };
                let Some((field, subscripts)) = lowerer.address(fields, part, vertex) else {
                    return leaves.extend(lowerer.undefined_place(part));
                };
                let (field, count) = (&fields[field], lowerer.types.leaf_count(part.ty));
                if role != Role::Plain && !subscripts[0].0.is_constant() {
                    lowerer.keep_port(id, fields);
                }
                let values = lowerer.read_field(field, &subscripts, count, Reading::Load);
                lowerer.note_inputs(id, field, subscripts, &values);
                leaves.extend(part.swizzle.map_or_else(|| values.clone(), |swizzle| pick(&values, swizzle)));
            }),
        }
    }

    /// Sets `place`, which is in the port `id`. What is undefined is left alone, as other threads may have written it.
    pub fn store_stage(&mut self, id: u32, place: &Place, mut leaves: &[Value]) {
        if let Some(pointer) = self.payload_pointer(id, place) {
            let (mut code, types) = self.typed();
            return pointer.store(&mut code, types, place.swizzle, leaves);
        }
        if place
            .swizzle
            .is_some_and(|swizzle| !swizzle.components().iter().copied().eq(0..self.types.leaf_count(place.ty) as u8))
        {
            return self
                .swizzled_places(place)
                .iter()
                .zip(leaves)
                .for_each(|(part, &leaf)| self.store_stage(id, part, &[leaf]));
        }
        let (interface, vertex) = (self.target.stages.interface.clone(), self.target.stages.control_point);
        let port = &interface.ports[id as usize];
        self.for_each_part(place, &mut |walk, part| {
            let values = leaves.split_off(..walk.types.leaf_count(part.ty) as usize).expect("there is a leaf for each");
            let lowerer = Lowerer::of(walk);
            if let Some((field, subscripts)) = lowerer.address(&port.outputs, part, vertex) {
                lowerer.write_field(&port.outputs[field], &subscripts, values);
            }
        });
    }

    /// DXC copies all of the vertices to index them by a variable, so reflection shows every field.
    fn keep_port(&mut self, id: u32, fields: &[Field]) {
        let target = &mut self.walk.target;
        if !target.stages.kept_ports.contains(&id) {
            target.stages.kept_ports.push(id);
            let variables = fields.iter().flat_map(|field| field.home.variables());
            variables.for_each(|&variable| target.spirv.keep_in_interface(target.function, variable));
        }
    }

    /// Which of `fields` holds `part`, a scalar, vector or matrix. `vertex` is given if the path does not begin with one.
    fn address(&mut self, fields: &[Field], part: &Place, vertex: Option<Value>) -> Option<(usize, Subscripts)> {
        let (column, mut subscripts) = self.column_and_subscripts(part, part.path.len());
        let position = fields.binary_search_by_key(&column, |field| field.column).ok()?;
        let field = &fields[position];
        subscripts.insert_many(0, vertex.filter(|_| field.is_arrayed).map(|vertex| (vertex, TRIANGLE_VERTICES)));
        // A constant past the end of a vector or matrix would make the module invalid.
        let is_past_end = |&(index, length): &(Value, u32)| self.builder.as_int(index) >= Some(length.into());
        if subscripts.iter().any(is_past_end) {
            return None;
        }
        let inner: Subscripts = subscripts.drain(field.depth..).filter(|&(_, length)| length > 1).collect();
        subscripts.extend(inner);
        Some((position, subscripts))
    }

    /// Where the `count` scalars at `subscripts` lie, in order. The last cell may have more.
    fn cells(&mut self, field: &Field, subscripts: &[(Value, u32)], count: u32) -> SmallVec<[Cell; 4]> {
        let (rows, _) = rows_and_width(field.declared);
        if rows > 1 && subscripts.len() == field.depth {
            let cells = (0..rows).flat_map(|row| {
                let row = [subscripts, &[(self.builder.i32(row), rows)]].concat();
                self.cells(field, &row, count / rows)
            });
            return cells.collect();
        }
        let (vertex, rest) = subscripts.split_at(field.is_arrayed.into());
        let (row, component) = subscripts.split_at(field.depth + usize::from(rows > 1));
        let cell = |variables: &[Id], choice, inner: &[(Value, u32)], width| Cell {
            variables: variables.into(),
            choice,
            indices: vertex.iter().chain(inner).map(|&(index, _)| index).collect(),
            width: if component.is_empty() { width } else { 1 },
        };
        let mut cells = SmallVec::new();
        match field.home {
            Home::Whole { variable, width } => cells.push(cell(&[variable], Value::I32_ZERO, rest, width)),
            Home::Rows { ref variables, width } => {
                let (choice, _) = self.flat_subscript(&row[vertex.len()..]);
                let chosen = self.builder.as_int(choice).and_then(|row| variables.get(row as usize..=row as usize));
                cells.push(cell(chosen.unwrap_or(variables), choice, component, width));
            }
            Home::Scalars { variable, offset } => {
                let (element, _) = self.flat_subscript(rest);
                for position in 0..count {
                    let position = self.builder.i32(offset + position);
                    let index = self.builder.scale_and_add(element, count, position);
                    cells.push(cell(&[variable], Value::I32_ZERO, &[(index, 0)], 1));
                }
            }
            Home::HelperLane | Home::Absent => {}
        }
        cells
    }

    fn cell_pointer(&mut self, variable: Id, cell: &Cell) -> Value {
        let mut code = self.emitter();
        let base = code.reference(variable);
        code.access_chain(base, &cell.indices)
    }

    /// The `count` scalars at `subscripts`, as the shader sees them.
    pub(super) fn read_field(
        &mut self,
        field: &Field,
        subscripts: &[(Value, u32)],
        count: u32,
        reading: Reading,
    ) -> Leaves {
        if let (Adjustment::SumOfOne, &[(index, length)]) = (field.adjustment, subscripts) {
            let weights = self.read_field(field, &[], length, reading);
            return Leaves::from_slice(&[self.choose(index, &weights)]);
        }
        let mut leaves = Leaves::new();
        match field.home {
            Home::HelperLane => {
                let ty = self.target.spirv.bool();
                leaves.push(
                    Instruction::new(Op::IsHelperInvocationEXT)
                        .result(ty)
                        .emit(Effect::Convergent, &mut self.emitter()),
                );
            }
            Home::Absent => leaves.resize(count as usize, self.builder.zero(hlslc_walk::scalar_type(field.scalar))),
            _ => {}
        }
        for cell in self.cells(field, subscripts, count) {
            let values: Leaves =
                cell.variables.iter().map(|&variable| self.read_cell(field, variable, &cell, reading)).collect();
            if let [only] = values[..] {
                leaves.extend_from_slice(&self.emitter().split(only));
                continue;
            }
            let rows: SmallVec<[_; 4]> = values.iter().map(|&value| self.emitter().split(value)).collect();
            for position in 0..cell.width as usize {
                let choices: Leaves = rows.iter().map(|row| row[position]).collect();
                leaves.push(self.choose(cell.choice, &choices));
            }
        }
        leaves.truncate(count as usize);
        self.adjust(field, subscripts, &mut leaves);
        leaves.iter().map(|&leaf| self.convert_scalar(leaf, field.scalar, field.declared.scalar)).collect()
    }

    fn read_cell(&mut self, field: &Field, variable: Id, cell: &Cell, reading: Reading) -> Value {
        let pointer = self.cell_pointer(variable, cell);
        let mut code = self.emitter();
        let ty = vector_type(code.spirv, field.scalar, cell.width, Rule::Plain);
        match reading {
            Reading::Load => code.load(pointer, ty, if field.is_output { Effect::Reads } else { Effect::Stable }),
            Reading::Interpolate(op, position) => Instruction::glsl(op)
                .value(pointer)
                .values(position.as_slice())
                .result(ty)
                .emit(Effect::Stable, &mut code),
        }
    }

    fn write_field(&mut self, field: &Field, subscripts: &[(Value, u32)], leaves: &[Value]) {
        let mut stored = Leaves::new();
        for &leaf in leaves {
            stored.push(match self.builder.is_undef(leaf) {
                true => self.builder.undef(hlslc_walk::scalar_type(field.scalar)),
                false => self.convert_scalar(leaf, field.declared.scalar, field.scalar),
            });
        }
        self.adjust(field, subscripts, &mut stored);
        let mut rest = &stored[..];
        for cell in self.cells(field, subscripts, leaves.len() as u32) {
            let values = rest.split_off(..cell.width as usize).expect("an output is as wide as its variable");
            if values.iter().all(|&value| self.builder.is_undef(value)) {
                continue;
            }
            let value = self.emitter().vector(values);
            for (position, &variable) in (0..).zip(&cell.variables) {
                let is_chosen =
                    if cell.variables.len() > 1 { self.builder.equals(cell.choice, position) } else { Value::TRUE };
                self.when(is_chosen, |lowerer| {
                    let pointer = lowerer.cell_pointer(variable, &cell);
                    lowerer.emitter().store(pointer, value);
                });
            }
        }
    }

    /// Turns the components at `subscripts` from Vulkan's values to the shader's, or back.
    fn adjust(&mut self, field: &Field, subscripts: &[(Value, u32)], leaves: &mut [Value]) {
        let component = match field.adjustment {
            Adjustment::None => return,
            Adjustment::Based(base) => {
                let uint = vector_type(&mut self.target.spirv, Scalar::Uint32, 1, Rule::Plain);
                let base = self.read_built_in(base, uint);
                return leaves[0] = self.binary(BinaryOp::Subtract, Scalar::Uint32, leaves[0], base);
            }
            Adjustment::SumOfOne => {
                let [x, y, z] = leaves else { return };
                let sum = self.binary(BinaryOp::Add, Scalar::Float32, *x, *y);
                let one = self.builder.float(llvm::TypeId::FLOAT, 1.0);
                return *z = self.binary(BinaryOp::Subtract, Scalar::Float32, one, sum);
            }
            Adjustment::NegatedY => 1,
            Adjustment::ReciprocalW => 3,
        };
        for (position, leaf) in (0..).zip(leaves) {
            let index = subscripts.get(field.depth).map_or_else(|| self.builder.i32(position), |&(index, _)| index);
            let is_adjusted = self.builder.equals(index, component);
            if is_adjusted == Value::FALSE || self.builder.is_undef(*leaf) {
                continue;
            }
            let adjusted = if field.adjustment == Adjustment::NegatedY {
                self.builder.negate(*leaf)
            } else {
                let one = self.builder.float(llvm::TypeId::FLOAT, 1.0);
                self.binary(BinaryOp::Divide, Scalar::Float32, one, *leaf)
            };
            *leaf = self.builder.select(is_adjusted, adjusted, *leaf);
        }
    }
}
