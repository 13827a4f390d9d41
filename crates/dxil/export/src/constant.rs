//! Constants, and the initial values of globals. Those are in memory form: `bool` widened, matrices in storage order.

use hlslc_hl::layout::{stored_position, stored_vectors};
use hlslc_hl::{ExprId, ExprKind, Number, Numeric, Program, Scalar, Shape, Type, TypeId, Variable};
use hlslc_llvm::{self as llvm, Value};
use hlslc_spec::Orientation;
use hlslc_walk::scalar_type;
use smallvec::SmallVec;

use crate::exporter::Exporter;

/// The most leaves that are written out one by one, for a constant or as code.
pub(crate) const MAX_LEAVES: u32 = 1 << 20;

/// How many elements of a matrix are stored before `leaf`.
pub(crate) fn storage_index(shape: Shape, orientation: Orientation, leaf: u32) -> u32 {
    let (vector, component) = stored_position(shape, orientation, leaf);
    vector * stored_vectors(shape, orientation).1 + component
}

/// Appends the leaves of `expr`, or fails if it is not made of constants alone.
fn push_numbers(program: &Program, expr: ExprId, numbers: &mut Vec<Number>) -> Option<()> {
    let (types, ty) = (&program.types, program.code[expr].ty);
    let start = numbers.len();
    match program.code[expr].kind {
        _ if types.has_object(ty) => return None,
        ExprKind::Constant(bits) => numbers.push(Number { scalar: types.numeric(ty)?.scalar, bits }),
        ExprKind::Construct(operands) => {
            program.code.operands[operands].iter().try_for_each(|&operand| push_numbers(program, operand, numbers))?;
        }
        ExprKind::Convert(operand) => {
            push_numbers(program, operand, numbers)?;
            let (source, reshape) = (numbers.split_off(start), types.reshape(program.code[operand].ty, ty));
            let count = Some(types.leaf_count(ty)).filter(|&count| count <= MAX_LEAVES)? as usize;
            numbers.extend((0..count).map(|leaf| source[reshape.source(leaf)]));
        }
        _ => return None,
    }
    let mut unconverted = numbers[start..].iter_mut();
    types.for_each_leaf(ty, &mut |leaf| {
        if let (Some(number), Some(numeric)) = (unconverted.next(), types.numeric(leaf)) {
            *number = number.convert(numeric.scalar);
        }
    });
    Some(())
}

impl Exporter<'_> {
    /// A scalar as a value.
    pub fn scalar_constant(&mut self, scalar: Scalar, bits: u64) -> Value {
        let constants = &mut self.module.llvm.constants;
        if scalar.is_float() {
            constants.float_bits(scalar_type(scalar), bits)
        } else {
            constants.int(scalar_type(scalar), bits)
        }
    }

    /// What `initializer` leaves in `variable`, if that is known without running code.
    pub fn initial_value(&mut self, variable: &Variable, initializer: ExprId) -> Option<Value> {
        if self.is_clearing(initializer) {
            return Some(self.zero(variable.ty));
        }
        let mut numbers = Vec::new();
        push_numbers(self.program, initializer, &mut numbers)?;
        Some(self.stored_constant(variable.ty, variable.storing.orientation, &numbers))
    }

    /// Whether [`Self::initial_value`] would give one.
    pub fn is_initial_value(&self, initializer: ExprId) -> bool {
        self.is_clearing(initializer) || push_numbers(self.program, initializer, &mut Vec::new()).is_some()
    }

    /// Clearing a variable must not cost its size.
    fn is_clearing(&self, initializer: ExprId) -> bool {
        let code = &self.program.code;
        matches!(code[initializer].kind, ExprKind::Convert(only) if matches!(code[only].kind, ExprKind::Constant(0)))
    }

    pub fn zero(&mut self, ty: TypeId) -> Value {
        let ty = self.memory_type(ty);
        let llvm::Module { types, constants, .. } = &mut self.module.llvm;
        constants.zero(types, ty)
    }

    fn stored_constant(&mut self, ty: TypeId, orientation: Orientation, numbers: &[Number]) -> Value {
        let types = &self.program.types;
        if numbers.iter().all(|number| number.bits == 0) {
            return self.zero(ty);
        }
        let members: Vec<Value> = match (types.get(ty), types.numeric(ty)) {
            (_, Some(numeric)) => return self.stored_numeric(ty, numeric, orientation, numbers),
            (Type::Struct(id), _) => {
                let mut members = Vec::with_capacity(types[id].fields.len());
                for (index, (field, leaves)) in (0..).zip(types[id].field_leaves()) {
                    if self.declarer.field_index(id, index).is_some() {
                        members.push(self.stored_constant(field.ty, field.storing.orientation, &numbers[leaves]));
                    }
                }
                members
            }
            _ => {
                let (element, count) = types.element(ty).expect("only an array has leaves too");
                let elements = numbers.chunks(numbers.len() / count as usize);
                elements.map(|leaves| self.stored_constant(element, orientation, leaves)).collect()
            }
        };
        let ty = self.memory_type(ty);
        self.module.llvm.constants.aggregate(ty, &members)
    }

    fn stored_numeric(&mut self, ty: TypeId, numeric: Numeric, orientation: Orientation, numbers: &[Number]) -> Value {
        let (is_widened, ty) =
            (numeric.scalar == Scalar::Bool && !self.program.types.is_matrix(ty), self.memory_type(ty));
        let scalar = if is_widened { Scalar::Uint32 } else { numeric.scalar };
        let leaves: SmallVec<[Value; 16]> =
            numbers.iter().map(|number| self.scalar_constant(scalar, number.bits)).collect();
        let llvm::Module { types, constants, .. } = &mut self.module.llvm;
        match numeric.shape {
            Shape::Scalar => leaves[0],
            Shape::Vector(_) => constants.aggregate(ty, &leaves),
            Shape::Matrix { rows, columns } => {
                let mut stored = leaves.clone();
                for (index, leaf) in (0..).zip(leaves) {
                    stored[storage_index(numeric.shape, orientation, index) as usize] = leaf;
                }
                let vector = types.vector(scalar_type(scalar), columns.into());
                let vectors: SmallVec<[Value; 4]> =
                    stored.chunks(columns.into()).map(|chunk| constants.aggregate(vector, chunk)).collect();
                let array = constants.aggregate(types.array(vector, rows.into()), &vectors);
                constants.aggregate(ty, &[array])
            }
        }
    }
}
