//! What an expression denotes, found without reading it.

use hlslc_hl::{BitRange, Coherence, ExprId, ExprKind, GlobalId, LocalId, Shape, Swizzle, Type, TypeId, Variable};
use hlslc_llvm::Value;
use hlslc_spec::Orientation;
use smallvec::SmallVec;

use super::handle::Views;
use super::{Emitter, Values};
use crate::globals::Home;

/// A pointer, with what the declaration behind it says of the contents.
#[derive(Clone, Copy, Debug)]
pub(super) struct Address {
    pub pointer: Value,
    pub ty: TypeId,
    pub orientation: Orientation,
    pub coherence: Coherence,
}

impl Address {
    /// Memory that no declaration describes. Its matrices lie as values do.
    pub fn plain(pointer: Value, ty: TypeId) -> Address {
        Address { pointer, ty, orientation: Orientation::RowMajor, coherence: Coherence::None }
    }

    pub fn of_variable(pointer: Value, variable: &Variable) -> Address {
        let coherence = variable.modifiers.coherence();
        Address { pointer, ty: variable.ty, orientation: variable.storing.orientation, coherence }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Memory(Address),
    /// Some components of a vector, as a value of type `ty`.
    Components {
        vector: Address,
        components: Swizzle,
        ty: TypeId,
    },
    Bits {
        unit: Address,
        bits: BitRange,
        ty: TypeId,
    },
    Views(Views),
    /// Not a place at all, but something computed.
    Value(Value, TypeId),
}

impl Place {
    pub fn ty(self) -> TypeId {
        match self {
            Place::Memory(Address { ty, .. }) | Place::Views(Views { ty, .. }) | Place::Value(_, ty) => ty,
            Place::Components { ty, .. } | Place::Bits { ty, .. } => ty,
        }
    }
}

impl Emitter<'_, '_> {
    pub(super) fn place(&mut self, expr: ExprId) -> Place {
        let ty = self.type_of(expr);
        match self.program.code[expr].kind {
            ExprKind::Local(local) => Place::Memory(self.local(local)),
            ExprKind::Global(global) => self.global(global),
            ExprKind::Member { base, field } => {
                let base = self.address(base);
                Place::Memory(self.field(base, field))
            }
            ExprKind::BitField { unit, bits } => Place::Bits { unit: self.address(unit), bits, ty },
            ExprKind::Index { base, index } => {
                let early_index = self.program.has_index_first(base).then(|| self.value(index));
                let (base, index) = (self.place(base), early_index.unwrap_or_else(|| self.value(index)));
                self.element(base, index)
            }
            ExprKind::Swizzle { base, components } => {
                let base = self.place(base);
                self.swizzle(base, components, ty)
            }
            ExprKind::ViewContents(view) => {
                let view = self.place(view);
                Place::Memory(self.view_contents(view))
            }
            ExprKind::ResourceElement { resource, coordinate, .. } if self.is_node_object(self.type_of(resource)) => {
                self.node_element(resource, coordinate, ty)
            }
            ExprKind::ResourceElement { resource, coordinate, level } => {
                Place::Memory(self.resource_element(resource, coordinate, level, ty))
            }
            ExprKind::Sequence(first, second) => {
                self.evaluate(first);
                self.place(second)
            }
            _ if self.exporter.is_aggregate(ty) => {
                let temporary = self.temporary(ty);
                self.compute_aggregate(temporary, expr);
                Place::Memory(temporary)
            }
            _ => Place::Value(self.value(expr), ty),
        }
    }

    /// Memory that holds `expr`, which is a temporary unless `expr` is a whole object in memory.
    pub(super) fn address(&mut self, expr: ExprId) -> Address {
        let place = self.place(expr);
        self.in_memory(place)
    }

    pub(super) fn in_memory(&mut self, place: Place) -> Address {
        if let Place::Memory(address) = place {
            return address;
        }
        self.copy_of(place, Orientation::RowMajor)
    }

    /// New memory with the value of `place`.
    pub(super) fn copy_of(&mut self, place: Place, orientation: Orientation) -> Address {
        let copy = Address { orientation, ..self.temporary(place.ty()) };
        self.assign(Place::Memory(copy), place);
        copy
    }

    pub(super) fn local(&mut self, local: LocalId) -> Address {
        if let Some(&address) = self.locals.get(&local) {
            return address;
        }
        let address = self.allocate(&self.program.code.locals[local]);
        self.locals.insert(local, address);
        address
    }

    pub(super) fn global(&mut self, global: GlobalId) -> Place {
        let variable = &self.program.globals[global].variable;
        let pointer = match self.exporter.home(global) {
            Home::Variable(variable) => variable.value(),
            Home::Constant(value) => return Place::Value(self.loaded(value, variable.ty), variable.ty),
            Home::View(buffer) => return Place::Views(Views::whole(buffer, variable.ty)),
            Home::Member { buffer, index } => {
                let (contents, index) = (self.constant_buffer(buffer), self.i32(index));
                self.member_pointer(contents, index)
            }
        };
        Place::Memory(Address::of_variable(pointer, variable))
    }

    pub(super) fn field(&mut self, base: Address, field: u32) -> Address {
        let Type::Struct(id) = self.program.types.get(base.ty) else { unreachable!("only a struct has fields") };
        let variable = &self.program.types[id].fields[field as usize].variable;
        // An empty base takes no room, and nothing is ever read from it.
        let Some(index) = self.exporter.declarer.field_index(id, field) else { return self.temporary(variable.ty) };
        let index = self.i32(index);
        Address::of_variable(self.member_pointer(base.pointer, index), variable)
    }

    pub(super) fn element(&mut self, base: Place, index: Value) -> Place {
        let (ty, count) = self.program.types.element(base.ty()).expect("semantic analysis has checked the subscript");
        let shape = self.program.types.numeric(base.ty()).map(|numeric| numeric.shape);
        let known_index = self.llvm().constants.as_int(index).filter(|&index| index < u64::from(count.min(4)));
        match (base, shape, known_index) {
            (Place::Views(views), ..) => Place::Views(self.view_element(views, index, ty)),
            (_, Some(Shape::Vector(_)), Some(index)) => self.swizzle(base, Swizzle::new(&[index as u8]), ty),
            (Place::Components { vector, components, .. }, ..) => {
                let choices: Values = components.components().iter().map(|&choice| self.i32(choice.into())).collect();
                let choices = self.build_vector(&choices);
                let choices = Place::Value(choices, TypeId::vector(hlslc_hl::Scalar::Uint32, count));
                let chosen = self.element(choices, index);
                let index = self.load(chosen);
                self.element(Place::Memory(vector), index)
            }
            (_, Some(Shape::Matrix { .. }), _) => {
                let matrix = self.in_memory(base);
                Place::Memory(self.matrix_row(matrix, index, ty))
            }
            _ => {
                let mut base = self.in_memory(base);
                if let Some(patch) = self.program.types.object(base.ty) {
                    base.orientation = patch.storing.orientation;
                }
                Place::Memory(Address { pointer: self.member_pointer(base.pointer, index), ty, ..base })
            }
        }
    }

    fn swizzle(&mut self, base: Place, components: Swizzle, ty: TypeId) -> Place {
        match (base, self.numeric(base.ty()).shape) {
            (Place::Components { vector, components: inner, .. }, _) => {
                Place::Components { vector, components: inner.then(components), ty }
            }
            (Place::Memory(matrix), Shape::Matrix { .. }) => {
                Place::Memory(self.matrix_elements(matrix, components, ty))
            }
            (Place::Memory(vector), Shape::Vector(_)) => Place::Components { vector, components, ty },
            (_, Shape::Scalar) if self.numeric(ty).shape == Shape::Scalar => base,
            _ => {
                let whole = self.load(base);
                Place::Value(self.pick(whole, base.ty(), components, ty), ty)
            }
        }
    }

    /// The chosen leaves of a scalar, vector or matrix.
    pub(super) fn pick(&mut self, whole: Value, whole_ty: TypeId, components: Swizzle, ty: TypeId) -> Value {
        let (from, to) = (self.numeric(whole_ty), self.numeric(ty));
        let lanes: SmallVec<[u32; 4]> = components.components().iter().map(|&lane| lane.into()).collect();
        match (from.shape, to.shape) {
            (Shape::Vector(_), Shape::Scalar) => self.extract(whole, lanes[0]),
            (Shape::Vector(_), _) if !whole.is_constant() => self.shuffle(whole, &lanes),
            _ => {
                let scalars = self.scalars(whole, from);
                let chosen: Values = lanes.iter().map(|&lane| scalars[lane as usize]).collect();
                self.compose(to, &chosen)
            }
        }
    }
}
