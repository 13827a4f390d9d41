//! Walks an expression for its value or for its place.

use hlslc_hl::{BinaryOp, ExprId, ExprKind, Storage, TypeId};
use hlslc_llvm::{self as llvm, Value};

use crate::place::{Element, Place, Root, pick};
use crate::variables::{Binding, VariableId};
use crate::{Leaves, Target, Walk};

/// A value that may not have been read yet, so that passing a large aggregate around does not cost its size.
pub enum Operand {
    Leaves(Leaves),
    /// A place that nothing can write.
    Immutable(Place),
    /// A variable whose life has ended, which another may take over.
    Expiring(VariableId),
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    #[inline]
    pub fn value(&mut self, id: ExprId) -> Leaves {
        if !T::RELAXES_PRECISION {
            return self.compute_value(id);
        }
        let leaves = self.compute_value(id);
        self.note_value(id, &leaves);
        leaves
    }

    fn compute_value(&mut self, id: ExprId) -> Leaves {
        let code = self.code;
        let expr = &code[id];
        self.set_span(expr.span);
        match expr.kind {
            ExprKind::Constant(bits) => Leaves::from_slice(&[self.builder.from_bits(self.leaf_type(expr.ty), bits)]),
            ExprKind::String(_) => Leaves::new(),
            ExprKind::Local(local) => self.load_local(local),
            ExprKind::Swizzle { base, components } if !self.is_worth_narrowing(base) => {
                pick(&self.value(base), components)
            }
            ExprKind::BitField { .. } => {
                let target = self.destination(id);
                self.set_span(expr.span);
                self.load_destination(&target)
            }
            ExprKind::Global(_)
            | ExprKind::Member { .. }
            | ExprKind::Index { .. }
            | ExprKind::Swizzle { .. }
            | ExprKind::ViewContents(_)
            | ExprKind::ResourceElement { .. } => {
                let place = self.place(id);
                self.set_span(expr.span);
                self.load(&place)
            }
            ExprKind::Convert(array) if self.types.is_open_array(code[array].ty) => {
                let place = self.leading_elements(array, expr.ty);
                self.load(&place)
            }
            ExprKind::Convert(operand) => {
                let leaves = self.value(operand);
                self.set_span(expr.span);
                self.convert(&leaves, code[operand].ty, expr.ty)
            }
            ExprKind::Construct(operands) => self.construct(&code.operands[operands], expr.ty),
            ExprKind::Unary(op, operand) => {
                let leaves = self.value(operand);
                self.set_span(expr.span);
                if self.is_native(expr.ty) {
                    return self.natively([&leaves], |walk, [vector]| walk.unary(op, vector));
                }
                leaves.iter().map(|&leaf| self.unary(op, leaf)).collect()
            }
            ExprKind::Binary(op, left, right) => self.operate(op, left, right),
            ExprKind::Select { condition, accept, reject } => {
                let (conditions, accept, reject) = (self.value(condition), self.value(accept), self.value(reject));
                self.set_span(expr.span);
                if conditions.len() > 1 && self.is_native(expr.ty) {
                    let vectors = [&conditions[..], &accept, &reject];
                    return self.natively(vectors, |walk, [mask, a, b]| walk.builder.select(mask, a, b));
                }
                let choices = conditions.iter().cycle().zip(accept.iter().zip(&reject));
                choices.map(|(&condition, (&accept, &reject))| self.builder.select(condition, accept, reject)).collect()
            }
            ExprKind::Conditional { condition, accept, reject } => self.conditional(condition, accept, reject),
            ExprKind::Assign { target, value } => self.assign(target, value),
            ExprKind::Update { op, target, value, yields_old } => self.update(op, target, value, yields_old),
            ExprKind::Sequence(first, second) => {
                self.evaluate(first);
                self.value(second)
            }
            ExprKind::Call { function, arguments } => {
                let result = self.call(function, &code.operands[arguments]);
                self.read(result)
            }
            ExprKind::Intrinsic { intrinsic, arguments } => {
                T::intrinsic(self, intrinsic, &code.operands[arguments], expr)
            }
            ExprKind::Reference(place) | ExprKind::Out(place) | ExprKind::InOut(place) => {
                let leaves = self.value(place);
                self.convert(&leaves, code[place].ty, expr.ty)
            }
        }
    }

    /// The value of an expression that has one leaf.
    pub fn scalar(&mut self, id: ExprId) -> Value {
        self.value(id)[0]
    }

    /// Walks an expression for its effects.
    pub fn evaluate(&mut self, id: ExprId) {
        self.operand(id);
    }

    /// Whether `base` is a place from which reading only some components saves work.
    fn is_worth_narrowing(&self, base: ExprId) -> bool {
        !matches!(self.code[base].kind, ExprKind::Local(_)) && self.is_place(base)
    }

    pub(crate) fn is_place(&self, id: ExprId) -> bool {
        matches!(
            self.code[self.code.root(id)].kind,
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::ViewContents(_) | ExprKind::ResourceElement { .. }
        )
    }

    /// The value of an expression, left unread if it is an aggregate or object that nothing can write.
    pub fn operand(&mut self, id: ExprId) -> Operand {
        let expr = &self.code[id];
        match expr.kind {
            _ if self.types.numeric(expr.ty).is_some() => Operand::Leaves(self.value(id)),
            ExprKind::Call { function, arguments } => {
                self.set_span(expr.span);
                self.call(function, &self.code.operands[arguments])
            }
            ExprKind::Convert(array) if self.types.is_open_array(self.code[array].ty) => {
                let place = self.leading_elements(array, expr.ty);
                self.deferred(place)
            }
            _ if self.is_place(id) || self.code.selection_base(id).is_some() => {
                let place = self.place(id);
                self.deferred(place)
            }
            _ => Operand::Leaves(self.value(id)),
        }
    }

    pub(crate) fn deferred(&mut self, place: Place) -> Operand {
        if self.can_defer(&place) { Operand::Immutable(place) } else { Operand::Leaves(self.load(&place)) }
    }

    /// A small buffer element is read where the source reads it: later, the read could land inside a loop.
    fn can_defer(&self, place: &Place) -> bool {
        const LARGEST_EAGER_ELEMENT: u32 = 64;
        let is_small_element =
            matches!(place.root, Root::Element(_)) && self.types.leaf_count(place.ty) <= LARGEST_EAGER_ELEMENT;
        let is_optional = self.types.leaf_count(place.ty) != 0;
        self.is_immutable(place) && !is_small_element && (self.options.takes_shortcuts || !is_optional)
    }

    pub fn read(&mut self, operand: Operand) -> Leaves {
        match operand {
            Operand::Leaves(leaves) => leaves,
            Operand::Immutable(place) => self.load(&place),
            Operand::Expiring(id) => self.load(&self.bound_place(Binding::Variable(id))),
        }
    }

    /// The place that an expression denotes, or a temporary that holds its value.
    pub fn place(&mut self, id: ExprId) -> Place {
        let expr = &self.code[id];
        match expr.kind {
            ExprKind::Local(local) => self.local_place(local),
            ExprKind::Global(id) => {
                let global = &self.program.globals[id];
                let root = match global.storage {
                    Storage::Uniform(_) => Root::Uniform(id),
                    Storage::Groupshared => Root::Groupshared(id),
                    Storage::Static => return self.static_place(id),
                };
                Place::of(root, &global.variable)
            }
            ExprKind::Member { base, field } => {
                let mut place = self.place(base);
                place.select_field(self.types, field);
                place
            }
            ExprKind::Index { base, index } => {
                let early_index = self.program.has_index_first(base).then(|| self.index(index));
                let mut place = if self.types.object(self.code[base].ty).is_some() {
                    let patch = self.scalar(base);
                    T::patch_place(self, patch, self.code[base].ty)
                } else {
                    self.place(base)
                };
                let index = early_index.unwrap_or_else(|| self.index(index));
                self.index_place(&mut place, index);
                place
            }
            ExprKind::Swizzle { base, components } => {
                let mut place = self.place(base);
                place.select_leaves(components);
                place
            }
            ExprKind::ViewContents(view) => {
                let root = Root::View { handle: self.scalar(view), object: self.code[view].ty };
                Place::new(root, expr.ty, self.object(view).storing)
            }
            ExprKind::ResourceElement { resource, coordinate, level } => {
                self.element_place(resource, coordinate, level, expr.ty)
            }
            ExprKind::Reference(place) => self.place(place),
            _ => match self.operand(id) {
                Operand::Immutable(place) => place,
                Operand::Expiring(id) => self.bound_place(Binding::Variable(id)),
                Operand::Leaves(leaves) => self.temporary(expr.ty, &leaves),
            },
        }
    }

    /// The object type of an expression that is known to have one.
    pub fn object(&self, id: ExprId) -> hlslc_hl::Object {
        self.types.object(self.code[id].ty).expect("the expression is an object")
    }

    fn index(&mut self, id: ExprId) -> Value {
        let index = self.scalar(id);
        self.builder.resize_int(index, llvm::TypeId::I32, self.numeric(self.code[id].ty).scalar.is_signed())
    }

    fn element_place(&mut self, resource: ExprId, coordinate: ExprId, level: Option<ExprId>, ty: TypeId) -> Place {
        let (handle, object) = (self.scalar(resource), self.object(resource));
        if object.kind.is_node() {
            let (span, index) = (self.span(), self.scalar(coordinate));
            self.set_span(span);
            return T::node_element(self, handle, object, index, ty);
        }
        let level = level.map(|level| self.index(level));
        let coordinate = self.value(coordinate).into_iter().collect();
        let element = self.elements.push(Element { handle, object, coordinate, level });
        Place::new(Root::Element(element), ty, object.storing)
    }

    fn assign(&mut self, target: ExprId, value: ExprId) -> Leaves {
        let span = self.span();
        let is_early = !matches!(self.code[target].kind, ExprKind::Local(_)) && self.program.has_target_first(target);
        let early_target = is_early.then(|| self.destination(target));
        let leaves = self.value(value);
        if let ExprKind::Local(local) = self.code[target].kind
            && !self.effects.is_declared(local)
        {
            self.declare(local, Some(Operand::Leaves(leaves.clone())));
            return leaves;
        }
        let target = early_target.unwrap_or_else(|| self.destination(target));
        self.set_span(span);
        self.store_destination(&target, leaves)
    }

    fn operate(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Leaves {
        let (code, span) = (self.code, self.span());
        let (mut first, mut second) = (self.value(left), self.value(right));
        self.set_span(span);
        // What a variable holds is likely to be needed again.
        let is_fresh = |id| {
            let kind = &code[id].kind;
            matches!(kind, ExprKind::Binary(..) | ExprKind::Intrinsic { .. } | ExprKind::Call { .. })
        };
        match op {
            BinaryOp::Multiply if is_fresh(left) && self.rescale(&mut first, &second) => first,
            BinaryOp::Multiply if is_fresh(right) && self.rescale(&mut second, &first) => second,
            _ => self.binary_by_component(op, code[left].ty, first, &second),
        }
    }

    fn update(&mut self, op: BinaryOp, target: ExprId, value: ExprId, yields_old: bool) -> Leaves {
        let (span, target_ty, operation_ty) = (self.span(), self.code[target].ty, self.code[value].ty);
        let early_target = self.program.has_target_first(target).then(|| self.destination(target));
        let right = self.value(value);
        let destination = early_target.unwrap_or_else(|| self.destination(target));
        self.set_span(span);
        let old = self.load_destination(&destination);
        self.note_value(target, &old);
        let left = self.convert(&old, target_ty, operation_ty);
        let result = self.binary_by_component(op, operation_ty, left, &right);
        let new = self.convert(&result, operation_ty, target_ty);
        let stored = self.store_destination(&destination, new);
        if yields_old { old } else { stored }
    }
}
