//! Native vectors: making them, taking them apart, and their constants.
//!
//! The builder's arithmetic takes vectors as it takes scalars. A type that it is given for a result may be the type of
//! an element.

use hlslc_llvm::{Constant, Flags, Op, TypeId, Value};

use super::Builder;

impl Builder {
    #[inline]
    pub fn vector_len(&self, ty: TypeId) -> Option<u32> {
        if ty <= TypeId::DOUBLE { None } else { self.module.types.vector_len(ty) }
    }

    /// The element of a vector; any other type is returned as it is.
    #[inline]
    pub fn element_type(&self, ty: TypeId) -> TypeId {
        if ty <= TypeId::DOUBLE { ty } else { self.module.types.scalar(ty) }
    }

    /// `ty`, or if `model` is a vector, one of as many elements of that type.
    #[inline]
    pub fn shaped_like(&mut self, model: TypeId, ty: TypeId) -> TypeId {
        self.vector_len(model).map_or(ty, |len| self.module.types.vector(self.element_type(ty), len))
    }

    /// The constant vector of type `ty` whose elements are all what `element` makes of their type.
    #[cold]
    pub(super) fn uniform_vector(&mut self, ty: TypeId, element: impl FnOnce(&mut Self, TypeId) -> Value) -> Value {
        let element = element(self, self.element_type(ty));
        self.splat(element, self.vector_len(ty).unwrap_or(1))
    }

    /// The number that every element of a constant vector is; any other value is returned as it is.
    pub fn common_element(&mut self, value: Value) -> Value {
        match self.module.constants.lookup(value) {
            Some(Constant::Aggregate([first, rest @ ..])) if rest.iter().all(|other| other == first) => *first,
            Some(Constant::Null) => self.zero(self.element_type(self.type_of(value))),
            _ => value,
        }
    }

    pub fn splat(&mut self, element: Value, len: u32) -> Value {
        let ty = self.module.types.vector(self.type_of(element), len);
        if element.is_constant() {
            return self.module.constants.aggregate(ty, &vec![element; len as usize]);
        }
        let undefined = self.undef(ty);
        let first = self.insert_element(undefined, element, Value::I32_ZERO);
        self.shuffle([first, undefined], &vec![Value::I32_ZERO; len as usize])
    }

    /// The first `len` elements of `vector`.
    pub fn truncate_vector(&mut self, vector: Value, len: u32) -> Value {
        let mask: Vec<_> = (0..len).map(|index| self.i32(index)).collect();
        let undefined = self.undef(self.type_of(vector));
        self.shuffle([vector, undefined], &mask)
    }

    fn shuffle(&mut self, [first, second]: [Value; 2], mask: &[Value]) -> Value {
        let (source, len) = (self.type_of(first), mask.len() as u32);
        let ty = self.module.types.vector(self.element_type(source), len);
        if ty == source && (0..).zip(mask).all(|(position, &index)| self.as_int(index) == Some(position)) {
            return first;
        }
        let mask = self.module.constants.aggregate(self.module.types.vector(TypeId::I32, len), mask);
        self.emit(Op::ShuffleVector, Flags::NONE, ty, &[first, second, mask])
    }

    pub fn extract_element(&mut self, vector: Value, index: Value) -> Value {
        self.emit(Op::ExtractElement, Flags::NONE, self.element_type(self.type_of(vector)), &[vector, index])
    }

    pub fn insert_element(&mut self, vector: Value, element: Value, index: Value) -> Value {
        self.emit(Op::InsertElement, Flags::NONE, self.type_of(vector), &[vector, element, index])
    }

    /// The element at `position`.
    pub fn element(&mut self, vector: Value, position: u32) -> Value {
        let index = self.i32(position);
        self.extract_element(vector, index)
    }

    pub fn build_vector(&mut self, elements: &[Value]) -> Value {
        if let Some(shuffled) = self.as_shuffle(elements) {
            return shuffled;
        }
        let element = self.type_of(elements[0]);
        let (ty, undefined) = (self.module.types.vector(element, elements.len() as u32), self.undef(element));
        let constants: Vec<_> = elements.iter().map(|&it| if it.is_constant() { it } else { undefined }).collect();
        let start = self.module.constants.aggregate(ty, &constants);
        let computed = (0..).zip(elements).filter(|(_, element)| !element.is_constant());
        computed.fold(start, |vector, (position, &element)| {
            let index = self.i32(position);
            self.insert_element(vector, element, index)
        })
    }

    /// The vector of `elements`, if they all come from one or two vectors of one type.
    fn as_shuffle(&mut self, elements: &[Value]) -> Option<Value> {
        let (first, _) = self.as_element(elements[0])?;
        let (ty, mut second) = (self.type_of(first), None);
        let len = self.vector_len(ty)?;
        let mut mask = Vec::with_capacity(elements.len());
        for &element in elements {
            let (source, position) = self.as_element(element).filter(|&(source, _)| self.type_of(source) == ty)?;
            let start = match source {
                _ if source == first => 0,
                _ if source == *second.get_or_insert(source) => len,
                _ => return None,
            };
            mask.push(self.i32(start + position));
        }
        let second = second.unwrap_or_else(|| self.undef(ty));
        Some(self.shuffle([first, second], &mask))
    }

    /// The vector that `value` is taken from, and its constant position there.
    pub(crate) fn as_element(&self, value: Value) -> Option<(Value, u32)> {
        let (Op::ExtractElement, &[vector, index]) = self.definition(value)? else { return None };
        Some((vector, self.as_int(index)? as u32))
    }

    /// The vector of what `compute` makes of the elements at each position of `arguments`, the first of which is a vector.
    #[cold]
    pub fn by_element(&mut self, arguments: &[Value], mut compute: impl FnMut(&mut Self, &[Value]) -> Value) -> Value {
        let results = (0..self.vector_len(self.type_of(arguments[0])).unwrap_or(1)).map(|position| {
            let scalars = self.elements_at(arguments, position);
            compute(self, &scalars)
        });
        let results: Vec<_> = results.collect();
        self.build_vector(&results)
    }

    /// The element at `position` of each of `values` that is a vector, and the others as they are.
    pub(crate) fn elements_at(&mut self, values: &[Value], position: u32) -> Vec<Value> {
        let element = |&value: &Value| match self.vector_len(self.type_of(value)) {
            Some(_) => self.element(value, position),
            None => value,
        };
        values.iter().map(element).collect()
    }
}
