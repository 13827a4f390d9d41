//! Places: a root, and a path from it. Each kind of root reads the path in its own way.

use hlslc_hl::effects::Selector;
use hlslc_hl::layout::Layout;
use hlslc_hl::{self as hl, GlobalId, Modifiers, Object, Shape, Storing, Swizzle, TypeId};
use hlslc_llvm::{BinaryOp, Value};
use hlslc_opt::Builder;
use hlslc_source::{Code, define_id};
use hlslc_spec::object::{ObjectKind, ResourceKind};
use smallvec::SmallVec;

use crate::hazards::Hazard;
use crate::variables::{IN_MEMORY, VariableId};
use crate::{Leaves, Target, Walk};

define_id!(pub ElementId);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    /// A local, a static or a temporary.
    Variable(VariableId),
    /// A constant, a resource or an aggregate of them that the application supplies.
    Uniform(GlobalId),
    /// The contents of the `ConstantBuffer` or `TextureBuffer` with this handle.
    View {
        handle: Value,
        object: TypeId,
    },
    Groupshared(GlobalId),
    /// A static that several functions of the output share.
    Static(GlobalId),
    /// What this pointer points to: a parameter of a library's function, or an argument for one.
    Memory(Value),
    /// An element of a texture or buffer, or a record of a work graph.
    Element(ElementId),
    /// Something that the entry point's stage provides; `id` is the stage module's own.
    Stage {
        id: u32,
        is_writable: bool,
    },
}

/// A subscript of a texture or buffer. A record has no coordinate, and its address for a handle.
#[derive(Clone, Debug)]
pub struct Element {
    pub handle: Value,
    pub object: Object,
    pub coordinate: SmallVec<[Value; 4]>,
    /// The mip level or sample.
    pub level: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Field(u32),
    /// An `i32` that selects as [`hl::Types::element`] says.
    Index(Value),
}

/// A step as a move of `index` times `bytes`, where `index` is below `length` unless it is constant.
#[derive(Clone, Copy)]
pub struct Stride {
    pub index: Value,
    pub bytes: u32,
    pub length: u32,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub root: Root,
    pub root_ty: TypeId,
    pub path: SmallVec<[Step; 4]>,
    /// The type at the end of the path.
    pub ty: TypeId,
    /// That of the last declaration on the path.
    pub storing: Storing,
    /// The leaves of `ty` that the place is narrowed to.
    pub swizzle: Option<Swizzle>,
    /// Those of all the declarations on the path.
    modifiers: Modifiers,
}

impl Place {
    pub fn new(root: Root, ty: TypeId, storing: Storing) -> Place {
        let path = SmallVec::new();
        Place { root, root_ty: ty, path, ty, storing, swizzle: None, modifiers: Modifiers::empty() }
    }

    /// The whole of a declared variable.
    pub fn of(root: Root, variable: &hl::Variable) -> Place {
        Place { modifiers: variable.modifiers, ..Place::new(root, variable.ty, variable.storing) }
    }

    pub fn select_field(&mut self, types: &hl::Types, field: u32) {
        let member = &types.as_struct(self.ty).expect("a field is of a struct").fields[field as usize].variable;
        self.path.push(Step::Field(field));
        (self.ty, self.storing) = (member.ty, member.storing);
        self.add_modifiers(member.modifiers);
    }

    /// Takes on what a declaration on the path says.
    pub fn add_modifiers(&mut self, modifiers: Modifiers) {
        self.modifiers |= modifiers;
    }

    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    /// Whether the place is all of what its path leads to.
    pub fn is_whole(&self) -> bool {
        self.swizzle.is_none()
    }

    pub fn select_element(&mut self, types: &hl::Types, index: Value) {
        self.path.push(Step::Index(index));
        self.ty = types.element(self.ty).expect("an index is of something with elements").0;
    }

    pub fn select_leaves(&mut self, swizzle: Swizzle) {
        self.swizzle = Some(self.swizzle.map_or(swizzle, |earlier| earlier.then(swizzle)));
    }

    /// Narrows the place to what `path` selects, or to a place that contains that. It is for asking which leaves a
    /// store may reach: an unknown index has no value.
    pub fn select_path(&mut self, types: &hl::Types, builder: &mut Builder, path: &[Selector]) {
        for &selector in path {
            match selector {
                // The control points of a patch are no part of the variable that names it.
                _ if !self.is_whole() || types.object(self.ty).is_some() => return,
                Selector::Field(field) => self.select_field(types, field),
                Selector::Element(position) => self.select_element(types, builder.i32(position)),
                Selector::AnyElement => self.select_element(types, IN_MEMORY),
                Selector::Leaves(mask) => {
                    let leaves: SmallVec<[u8; 4]> = (0..16).filter(|leaf| mask & 1 << leaf != 0).collect();
                    self.select_leaves(Swizzle::new(&leaves));
                }
            }
        }
    }

    pub fn variable(&self) -> Option<VariableId> {
        if let Root::Variable(id) = self.root { Some(id) } else { None }
    }

    /// Whether the path goes into a vector or matrix.
    pub fn is_in_numeric(&self, types: &hl::Types) -> bool {
        self.steps(types).any(|(outer, _)| types.numeric(outer).is_some())
    }

    /// Each step, with the type that it selects from.
    pub fn steps<'a>(&'a self, types: &'a hl::Types) -> impl Iterator<Item = (TypeId, Step)> + 'a {
        self.path.iter().scan(self.root_ty, |ty, &step| {
            let outer = *ty;
            *ty = match step {
                Step::Field(field) => types.as_struct(outer)?.fields[field as usize].variable.ty,
                Step::Index(_) => types.element(outer)?.0,
            };
            Some((outer, step))
        })
    }

    /// The path as moves through memory. If it ends in a row of a matrix, also the distance between its components.
    pub fn strides(&self, types: &hl::Types, layout: Layout<'_>) -> (SmallVec<[Stride; 4]>, Option<u32>) {
        let orientation = self.storing.orientation;
        let mut spacing = None;
        let strides = self.steps(types).map(|(outer, step)| {
            let (element, length) = types.element(outer).unwrap_or((outer, 0));
            let (index, bytes) = match (types.get(outer), step) {
                (hl::Type::Struct(id), Step::Field(field)) => (Value::I32_ONE, layout.field_offset(id, field)),
                (hl::Type::Numeric(numeric), Step::Index(index)) => {
                    let (rows, columns) = layout.matrix_strides(numeric, orientation);
                    let is_matrix = matches!(numeric.shape, Shape::Matrix { .. });
                    let within_row = std::mem::replace(&mut spacing, is_matrix.then_some(columns));
                    (index, if is_matrix { rows } else { within_row.unwrap_or(columns) })
                }
                (_, Step::Index(index)) => (index, layout.array_stride(element, orientation)),
                (_, Step::Field(_)) => unreachable!("a field is of a struct"),
            };
            Stride { index, bytes, length }
        });
        (strides.collect(), spacing)
    }
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Whether nothing can change what `place` holds, so that reading it can wait.
    pub fn is_immutable(&self, place: &Place) -> bool {
        match place.root {
            Root::Variable(variable) => self.variables[variable].is_immutable,
            Root::Uniform(global) => {
                let interface = &self.module.interface;
                let buffer = interface.constant(global).map(|(buffer, _)| &interface.resources[buffer]);
                buffer.is_none_or(|buffer| buffer.kind != ResourceKind::TBuffer) || !self.options.resources_may_alias
            }
            Root::View { object, .. } => {
                self.types.object(object).is_some_and(|view| view.kind == ObjectKind::ConstantBuffer)
                    || !self.options.resources_may_alias
            }
            Root::Stage { is_writable, .. } => !is_writable,
            Root::Element(element) => {
                let kind = self.elements[element].object.kind;
                !kind.has_writable_elements() && kind.class().is_none_or(|class| self.builder.is_read_only(class))
            }
            Root::Groupshared(_) | Root::Static(_) | Root::Memory(_) => false,
        }
    }

    pub fn load(&mut self, place: &Place) -> Leaves {
        let mut leaves = Leaves::new();
        if !self.spend(self.types.leaf_count(place.ty)) {
            return self.undefined_place(place);
        }
        match place.root {
            Root::Variable(variable) => self.load_variable(variable, place, &mut leaves),
            _ => T::load(self, place, &mut leaves),
        }
        if self.tracer.is_some() {
            self.trace_access(place, &leaves, false);
        }
        leaves
    }

    pub fn undefined_place(&mut self, place: &Place) -> Leaves {
        let leaves = self.undefined(place.ty);
        place.swizzle.map_or_else(|| leaves.clone(), |swizzle| pick(&leaves, swizzle))
    }

    /// Gives what it stored, if the place's qualifiers may have made that other than `leaves`.
    pub fn store(&mut self, place: &Place, leaves: &[Value]) -> Option<Vec<Value>> {
        if !self.spend(leaves.len() as u32) {
            return None;
        }
        let qualified = self.qualify(place.ty, place.modifiers, &place.path, leaves);
        let leaves = qualified.as_deref().unwrap_or(leaves);
        if place.modifiers.contains(Modifiers::BOUND) && place.variable().is_some() {
            self.watch_rebinding(place, leaves);
        }
        match place.root {
            Root::Variable(variable) => self.store_variable(variable, place, leaves),
            Root::Uniform(_) | Root::View { .. } | Root::Stage { is_writable: false, .. } => {
                self.error(Code::WriteToConstant, "cannot write to a constant or a shader input");
            }
            _ => T::store(self, place, leaves),
        }
        if self.tracer.is_some() {
            self.trace_access(place, leaves, true);
        }
        qualified
    }

    /// `place` stands for a bound resource, and may be given only the handle that it has.
    #[cold]
    fn watch_rebinding(&mut self, place: &Place, handles: &[Value]) {
        for (old, &new) in self.load(place).into_iter().zip(handles) {
            if old != new && !self.builder.is_undef(old) {
                self.hazardous_effect(Hazard::Rebinding, &[old, new]);
            }
        }
    }

    /// A scalar place for each component of the swizzle of `place`.
    pub fn swizzled_places(&mut self, place: &Place) -> SmallVec<[Place; 4]> {
        let components = place.swizzle.as_ref().map_or(&[][..], Swizzle::components);
        components.iter().map(|&leaf| self.component_place(place, leaf.into())).collect()
    }

    /// The place of one leaf of the scalar, vector or matrix at the end of the path of `place`.
    pub fn component_place(&mut self, place: &Place, leaf: u32) -> Place {
        let mut part = Place { swizzle: None, ..place.clone() };
        match self.types.numeric(place.ty).map_or(Shape::Scalar, |numeric| numeric.shape) {
            Shape::Scalar => {}
            Shape::Vector(_) => part.select_element(self.types, self.builder.i32(leaf)),
            Shape::Matrix { columns, .. } => {
                part.select_element(self.types, self.builder.i32(leaf / u32::from(columns)));
                part.select_element(self.types, self.builder.i32(leaf % u32::from(columns)));
            }
        }
        part
    }

    /// Calls `visit` with `place` narrowed to each scalar, vector, matrix or object inside it, in the order of leaves.
    pub fn for_each_part(&mut self, place: &Place, visit: &mut impl FnMut(&mut Self, &Place)) {
        match self.types.get(place.ty) {
            _ if self.types.leaf_count(place.ty) == 0 => {}
            hl::Type::Struct(id) => {
                for field in 0..self.types[id].fields.len() as u32 {
                    let mut part = place.clone();
                    part.select_field(self.types, field);
                    self.for_each_part(&part, visit);
                }
            }
            hl::Type::Array { length, .. } => {
                for index in 0..length.unwrap_or(0) {
                    let mut part = place.clone();
                    part.select_element(self.types, self.builder.i32(index));
                    self.for_each_part(&part, visit);
                }
            }
            hl::Type::Void | hl::Type::String => {}
            hl::Type::Numeric(_) | hl::Type::Enum(_) | hl::Type::Object(_) => visit(self, place),
        }
    }

    /// Narrows `place` to an element, looking through a swizzle.
    pub fn index_place(&mut self, place: &mut Place, index: Value) {
        let index = if self.builder.is_undef(index) { Value::I32_ZERO } else { index };
        if let Root::Groupshared(_) | Root::Static(_) = place.root
            && let hl::Type::Array { element, length: Some(0) } = self.types.get(place.ty)
        {
            // It has no column, and must not reach that of the next field.
            let leaves = self.undefined(element);
            *place = self.temporary(element, &leaves);
            return;
        }
        let Some(swizzle) = place.swizzle.take() else {
            place.select_element(self.types, index);
            if index.is_constant() && self.flow.log.is_unrolling() && self.overrun(place, |_| true).is_some() {
                let is_supplied = matches!(place.root, Root::Uniform(_) | Root::View { .. });
                self.hazardous_effect(Hazard::UnrolledIndex { is_supplied }, &[]);
            }
            return;
        };
        let choices: Leaves = swizzle.components().iter().map(|&leaf| self.builder.i32(leaf.into())).collect();
        let leaf = self.choose(index, &choices);
        match self.numeric(place.ty).shape {
            Shape::Scalar => {}
            Shape::Vector(_) => place.select_element(self.types, leaf),
            Shape::Matrix { columns, .. } => {
                let columns = self.builder.i32(columns.into());
                place.select_element(self.types, self.builder.binary(BinaryOp::UDiv, leaf, columns));
                place.select_element(self.types, self.builder.binary(BinaryOp::URem, leaf, columns));
            }
        }
    }

    /// `choices[index]`, or the first if `index` is out of range.
    pub fn choose(&mut self, index: Value, choices: &[Value]) -> Value {
        (1..).zip(&choices[1..]).fold(choices[0], |earlier, (position, &choice)| {
            let is_chosen = self.builder.equals(index, position);
            self.builder.select(is_chosen, choice, earlier)
        })
    }

    /// `value op number`, on integers.
    pub fn apply_constant(&mut self, op: BinaryOp, value: Value, number: u64) -> Value {
        let number = self.builder.int(self.builder.type_of(value), number);
        self.builder.binary(op, value, number)
    }
}

pub fn pick(leaves: &[Value], swizzle: Swizzle) -> Leaves {
    swizzle.components().iter().map(|&leaf| leaves[usize::from(leaf)]).collect()
}
