//! Structs in memory that another shader sees, which must keep their layout. Vectors and matrices become arrays.

use hlslc_hl::layout::{Rules, stored_vectors};
use hlslc_hl::{Shape, StructId, Type, TypeId};
use hlslc_llvm::{self as llvm, Value};
use hlslc_spec::Orientation;
use hlslc_walk::{Place, Step, memory_type};
use smallvec::SmallVec;

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    pub fn payload_type(&mut self, ty: TypeId) -> llvm::TypeId {
        match self.types.get(ty) {
            Type::Struct(id) => self.payload_struct(id).0,
            Type::Array { element, length } => {
                let element = self.payload_type(element);
                self.builder.module.types.array(element, length.unwrap_or(0).into())
            }
            _ => {
                let scalar = memory_type(self.leaf_type(ty));
                match self.types.numeric(ty).map_or(Shape::Scalar, |numeric| numeric.shape) {
                    Shape::Scalar => scalar,
                    shape => self.builder.module.types.array(scalar, shape.count().into()),
                }
            }
        }
    }

    /// Also tells whether the struct has a vector or matrix at any depth.
    fn payload_struct(&mut self, id: StructId) -> (llvm::TypeId, bool) {
        if let Some(&known) = self.target.payload_types.get(&id) {
            return known;
        }
        let record = &self.types[id];
        let fields: Vec<_> = record.fields.iter().map(|field| self.payload_type(field.variable.ty)).collect();
        let has_vector = record.fields.iter().any(|field| self.has_vector(field.variable.ty));
        // The plain name is for the struct that still has its vectors, which reflection may need.
        let suffix = if has_vector { ".0" } else { "" };
        let name = format!("struct.{}{suffix}", self.program.qualified_name(record.scope, record.name));
        let types = &mut self.builder.module.types;
        let known = types.find_struct(&name).filter(|&known| types.fields(known) == fields);
        let declared = (known.unwrap_or_else(|| types.new_struct(&name, &fields)), has_vector);
        self.target.payload_types.insert(id, declared);
        declared
    }

    fn has_vector(&mut self, ty: TypeId) -> bool {
        match self.types.get(self.types.innermost(ty)) {
            Type::Struct(id) => self.payload_struct(id).1,
            Type::Numeric(numeric) => numeric.shape != Shape::Scalar,
            _ => false,
        }
    }

    /// Records the names of the fields of `ty`, for debuggers.
    pub fn annotate_payload(&mut self, ty: TypeId) {
        let Type::Struct(id) = self.types.get(self.types.innermost(ty)) else { return };
        let (declared, fields) = (self.payload_struct(id).0, &self.types[id].fields);
        if !self.target.output.annotations.structs.contains_key(&declared) {
            self.with_target(|declarer, target| declarer.annotate_struct(target, declared, id, 0..fields.len() as u32));
            fields.iter().for_each(|field| self.annotate_payload(field.variable.ty));
        }
    }

    pub fn payload_alignment(&self, ty: TypeId) -> u32 {
        self.module.layout(Rules::Buffer).alignment(ty)
    }

    /// Where an element of a matrix lies among all, in the order of memory.
    pub fn stored_index(&mut self, shape: Shape, orientation: Orientation, row: Value, column: Value) -> Value {
        let (vector, component) = if orientation == Orientation::RowMajor { (row, column) } else { (column, row) };
        self.builder.scale_and_add(vector, stored_vectors(shape, orientation).1, component)
    }

    /// The address of `place`, given that of its root. The place is not a row of a matrix.
    pub fn payload_pointer(&mut self, root: Value, place: &Place) -> Value {
        self.payload_pointer_from(root, None, place, 0)
    }

    /// The address of `place`, given that of what its first `depth` steps lead to: `root`, or its `element`.
    pub fn payload_pointer_from(&mut self, root: Value, element: Option<Value>, place: &Place, depth: usize) -> Value {
        let mut path = SmallVec::<[Value; 6]>::from_iter(element);
        let mut steps = place.steps(self.types).skip(depth);
        while let Some((outer, step)) = steps.next() {
            let shape = self.types.numeric(outer).map(|numeric| numeric.shape);
            path.push(match (step, shape) {
                (Step::Field(field), _) => self.builder.i32(field),
                (Step::Index(row), Some(shape @ Shape::Matrix { .. })) => {
                    let column =
                        if let Some((_, Step::Index(column))) = steps.next() { column } else { Value::I32_ZERO };
                    self.stored_index(shape, place.storing.orientation, row, column)
                }
                (Step::Index(index), _) => index,
            });
        }
        if path.is_empty() { root } else { self.builder.member_pointer(root, &path) }
    }
}
