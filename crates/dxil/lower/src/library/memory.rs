//! Memory that another function sees. It keeps its vectors, and a matrix is accessed as one vector in stored order.

use hlslc_hl::{Shape, Storing, Type, TypeId, Variable};
use hlslc_llvm::{self as llvm, CastOp, Flags, Op, Value};
use hlslc_spec::Orientation;
use hlslc_walk::{Leaves, Place, Root, Step, memory_type};
use smallvec::SmallVec;

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// New memory for a `ty`: its address, and the same as a place.
    pub fn allocate(&mut self, ty: TypeId, storing: Storing) -> (Value, Place) {
        let declared = self.with_target(|declarer, target| declarer.passed_type(target, ty));
        let pointer = self.walk.builder.alloca(declared, self.payload_alignment(ty));
        (pointer, Place::new(Root::Memory(pointer), ty, storing))
    }

    pub fn load_memory(&mut self, root: Value, place: &Place, leaves: &mut Leaves) {
        self.for_each_part(place, &mut |lowerer, part| {
            if let Some(object) = lowerer.types.object(part.ty) {
                let pointer = lowerer.memory_pointer(root, part);
                return leaves.push(lowerer.load_object(pointer, part, object));
            }
            let Some(positions) = lowerer.stored_positions(part) else {
                return lowerer.load_scalars(part, leaves, |lowerer, scalar| lowerer.memory_pointer(root, scalar));
            };
            let pointer = lowerer.memory_pointer(root, part);
            let vector = lowerer.load_whole(pointer, part.ty);
            for position in positions {
                let element = lowerer.builder.element(vector, position);
                leaves.push(lowerer.walk.narrow_bool(element, lowerer.walk.leaf_type(part.ty)));
            }
        });
    }

    pub fn store_memory(&mut self, root: Value, place: &Place, mut leaves: &[Value]) {
        self.for_each_part(place, &mut |lowerer, part| {
            let own;
            (own, leaves) = leaves.split_at(lowerer.types.leaf_count(part.ty) as usize);
            if let Some(object) = lowerer.types.object(part.ty) {
                let pointer = lowerer.memory_pointer(root, part);
                return lowerer.store_object(pointer, part, object, own[0]);
            }
            let is_defined = own.iter().all(|&leaf| !lowerer.builder.is_undef(leaf));
            let Some(positions) = lowerer.stored_positions(part).filter(|_| is_defined) else {
                return lowerer.store_scalars(part, own, |lowerer, scalar| lowerer.memory_pointer(root, scalar));
            };
            let mut elements = Leaves::from_slice(own);
            for (position, &leaf) in positions.into_iter().zip(own) {
                elements[position as usize] = lowerer.widen_bool(leaf);
            }
            let (pointer, vector) = (lowerer.memory_pointer(root, part), lowerer.builder.build_vector(&elements));
            lowerer.store_whole(pointer, part.ty, vector);
        });
    }

    /// The address of `place`, if it lies in memory just as `variable` would.
    pub(super) fn address_as(&mut self, place: &Place, variable: &Variable) -> Option<Value> {
        let Root::Memory(root) = place.root else { return None };
        let is_component = place.is_in_numeric(self.types);
        let lies_alike = place.is_whole() && !is_component && place.storing.orientation == variable.storing.orientation;
        let has_data = self.types.leaf_count(place.ty) != 0 || place.path.is_empty();
        (lies_alike && has_data).then(|| self.part_pointer(root, place))
    }

    /// Loads all that `pointer` points to, which holds the numbers of a `ty`.
    pub(super) fn load_whole(&mut self, pointer: Value, ty: TypeId) -> Value {
        let loaded = self.builder.module.types.pointee(self.builder.type_of(pointer)).expect("a load takes a pointer");
        self.walk.builder.emit(Op::Load { align: self.payload_alignment(ty) }, Flags::NONE, loaded, &[pointer])
    }

    pub(super) fn store_whole(&mut self, pointer: Value, ty: TypeId, value: Value) {
        let op = Op::Store { align: self.payload_alignment(ty) };
        self.builder.emit(op, Flags::NONE, llvm::TypeId::VOID, &[pointer, value]);
    }

    /// Where each leaf of `part` lies in its LLVM vector. A scalar, a long vector and a row of a matrix have none.
    fn stored_positions(&self, part: &Place) -> Option<SmallVec<[u32; 16]>> {
        match self.types.numeric(part.ty).filter(|_| !part.is_in_numeric(self.types))?.shape {
            Shape::Scalar => None,
            shape if shape.is_long_vector() => None,
            shape @ Shape::Matrix { rows, columns } if part.storing.orientation == Orientation::ColumnMajor => {
                let (rows, columns) = (u32::from(rows), u32::from(columns));
                Some((0..shape.count()).map(|leaf| leaf % columns * rows + leaf / columns).collect())
            }
            shape => Some((0..shape.count()).collect()),
        }
    }

    /// The address of `place`, or of the vector or matrix that it is in.
    fn part_pointer(&mut self, root: Value, place: &Place) -> Value {
        let mut path = SmallVec::<[Value; 6]>::new();
        for (outer, step) in place.steps(self.types) {
            match (self.types.get(outer), step) {
                (Type::Numeric(_), _) => break,
                (Type::Struct(id), Step::Field(field)) => {
                    let index = self.target.declarer.field_index(id, field).expect("an empty base has no leaves");
                    path.push(self.builder.i32(index));
                }
                (_, Step::Index(index)) => path.push(index),
                (_, Step::Field(_)) => unreachable!("a field is of a struct"),
            }
        }
        if path.is_empty() { root } else { self.builder.offset_pointer(root, &path, Flags::INBOUNDS) }
    }

    /// The address of a scalar or an object, or of a whole vector or matrix as an LLVM vector.
    fn memory_pointer(&mut self, root: Value, place: &Place) -> Value {
        let (mut within, mut ty) = (SmallVec::<[Value; 2]>::new(), place.ty);
        for (outer, step) in place.steps(self.types) {
            if let (Type::Numeric(_), Step::Index(index)) = (self.types.get(outer), step) {
                ty = if within.is_empty() { outer } else { ty };
                within.push(index);
            }
        }
        let mut pointer = self.part_pointer(root, place);
        let shape = self.types.numeric(ty).map_or(Shape::Scalar, |numeric| numeric.shape);
        if let Shape::Matrix { .. } = shape {
            let element = memory_type(self.leaf_type(ty));
            let types = &mut self.builder.module.types;
            let vector = types.vector(element, shape.count());
            let as_vector = types.pointer(vector, 0);
            pointer = self.builder.emit(Op::Cast(CastOp::BitCast), Flags::NONE, as_vector, &[pointer]);
        }
        let element = match within[..] {
            [row, column] => self.stored_index(shape, place.storing.orientation, row, column),
            [index] => index,
            _ => return pointer,
        };
        self.builder.offset_pointer(pointer, &[element], Flags::INBOUNDS)
    }
}
