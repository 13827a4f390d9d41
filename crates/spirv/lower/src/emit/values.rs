//! The types, constants and vectors that IR values become, with the sign that is asked for.

use hlslc_llvm::{Constant, InstId, Op as Ir, Type as IrType, TypeId, Value};
use hlslc_spirv_module::{Id, Operand, Type};
use smallvec::SmallVec;
use spirv::Op;

use super::structure::Kind;
use super::{Form, Function, Typed};

const LONGEST_VECTOR: usize = 4;

impl Function<'_> {
    /// The SPIR-V type for `ty`, in which integers are unsigned.
    pub(super) fn unsigned(&mut self, ty: TypeId) -> Id {
        if let Some(&Some(known)) = self.shared.types.get(ty.index()) {
            return known;
        }
        let id = match self.ir.module.types.get(ty) {
            IrType::Void => self.spirv.void(),
            IrType::Int(1) => self.spirv.bool(),
            IrType::Int(bits @ (8 | 16 | 32 | 64)) => self.spirv.int(bits, false),
            IrType::Half | IrType::Float | IrType::Double => self.spirv.float(self.ir.bits(ty)),
            IrType::Vector { element, len } if len as usize <= LONGEST_VECTOR => {
                let element = self.unsigned(element);
                self.spirv.vector(element, len)
            }
            IrType::Array { element, len } => {
                let element = self.unsigned(element);
                self.spirv.array(element, (len as u32).max(1), None)
            }
            IrType::Struct { fields, .. } if !self.templates.is_opaque(ty) && ty != self.ir.handle_type => {
                let members: Vec<_> = fields.iter().map(|&field| self.unsigned(field)).collect();
                self.spirv.tuple(&members)
            }
            IrType::Vector { .. } => return self.fail("SPIR-V has no vectors of more than four elements").ty,
            _ => match self.templates.inline_number(ty) {
                Some(number) => self.host.inline_type(self.spirv, number),
                None => {
                    return self.fail("an object that is unassigned, stored or chosen here has no form in SPIR-V").ty;
                }
            },
        };
        let types = &mut self.shared.types;
        types.resize(types.len().max(ty.index() + 1), None);
        types[ty.index()] = Some(id);
        id
    }

    /// `value`, with whichever sign it has.
    #[inline]
    pub(super) fn value(&mut self, value: Value) -> Typed {
        match value.as_inst().and_then(|inst| self.results[inst.index()]) {
            Some(result) => result,
            None => self.make(value),
        }
    }

    fn make(&mut self, value: Value) -> Typed {
        let ty = self.ir.type_of(value);
        if value.is_constant() && matches!(ty, TypeId::I32 | TypeId::FLOAT) {
            let ty = self.unsigned(ty);
            return Typed::new(self.constant(value, ty), ty);
        }
        match (value.as_inst(), self.ir.definition(value)) {
            _ if self.is_address(value) => self.pointer(value),
            _ if ty == self.ir.handle_type => self.descriptor(value),
            (Some(inst), Some((Ir::Call, _))) if self.kinds[inst.index()] == Kind::Remade => {
                let make = |this: &mut Self| this.call(inst).unwrap_or_else(|| this.fail("a value is missing"));
                self.in_this_block(value, Form::Plain, make)
            }
            _ => {
                // A vector is built with the sign of its last element.
                let last = self.as_insertion(value).and_then(|it| self.results[it.1.as_inst()?.index()]);
                let ty = match (last, self.ir.vector_len(ty)) {
                    (Some(element), Some(len @ ..=4)) => self.spirv.vector(element.ty, len),
                    _ => self.unsigned(ty),
                };
                self.value_as(value, ty)
            }
        }
    }

    /// `value` with the bits that it has, as a `ty`. Only numbers can change their type.
    pub(super) fn value_as(&mut self, value: Value, ty: Id) -> Typed {
        match value.as_inst().and_then(|inst| self.results[inst.index()]) {
            Some(result) if result.ty == ty => result,
            Some(result) => self.reusing(value, ty, |this| this.reinterpret(result, ty)),
            None if self.is_address(value) && !self.ir.is_undef(value) => self.pointer(value),
            None if value.is_constant() => Typed::new(self.constant(value, ty), ty),
            None if self.as_insertion(value).is_some() => self.reusing(value, ty, |this| this.build_vector(value, ty)),
            None if value.as_inst().is_some_and(|inst| self.kinds[inst.index()] == Kind::Remade) => {
                let made = self.make(value);
                if made.ty == ty { made } else { self.reusing(value, ty, |this| this.reinterpret(made, ty)) }
            }
            None => self.fail("this value cannot be expressed in SPIR-V"),
        }
    }

    /// As [`Self::value_as`], for a scalar or a vector with elements like those of `model`.
    pub(super) fn value_like(&mut self, value: Value, model: Id) -> Typed {
        let (element, _) = self.spirv.components(model);
        let ty = self.spirv.vector(element, self.ir.vector_len(self.ir.type_of(value)).unwrap_or(1));
        self.value_as(value, ty)
    }

    pub(super) fn reinterpret(&mut self, value: Typed, ty: Id) -> Typed {
        let is_number =
            |ty| matches!(self.spirv.get(self.spirv.components(ty).0), Type::Int { .. } | Type::Float { .. });
        if value.ty != ty && is_number(value.ty) && is_number(ty) {
            self.compute(Op::Bitcast, ty, &[value.into()])
        } else {
            value
        }
    }

    fn reusing(&mut self, value: Value, ty: Id, make: impl FnOnce(&mut Self) -> Typed) -> Typed {
        match self.made.get(&(value, Form::As(ty))) {
            Some(&(made, block)) if self.structure.dominators.dominates(block, self.block) => made,
            _ => self.remember(value, Form::As(ty), make),
        }
    }

    /// Drivers want a descriptor made in the block that uses it, as SPIR-V does a sampled image.
    pub(super) fn in_this_block(&mut self, value: Value, form: Form, make: impl FnOnce(&mut Self) -> Typed) -> Typed {
        match self.made.get(&(value, form)) {
            Some(&(made, block)) if block == self.block => made,
            _ => self.remember(value, form, make),
        }
    }

    fn remember(&mut self, value: Value, form: Form, make: impl FnOnce(&mut Self) -> Typed) -> Typed {
        let made = make(self);
        self.made.insert((value, form), (made, self.block));
        made
    }

    pub(super) fn constant(&mut self, value: Value, ty: Id) -> Id {
        match self.ir.module.constants.lookup(value) {
            Some(Constant::Undef) => self.spirv.undef(ty),
            Some(Constant::Int(bits) | Constant::Float(bits)) => self.spirv.constant(ty, bits),
            Some(Constant::Null) if matches!(self.spirv.get(ty), Type::Vector { .. }) => self.splat(ty, 0).id,
            Some(Constant::Null) => self.spirv.null(ty),
            Some(Constant::Aggregate(members)) => {
                let member = |(index, &member): (u32, &Value)| {
                    let ty = self.spirv.member(ty, index).unwrap_or(ty);
                    // Some drivers and translators take no undefined part of a constant.
                    if self.ir.is_undef(member) { self.spirv.null(ty) } else { self.constant(member, ty) }
                };
                let members: SmallVec<[_; 4]> = (0..).zip(members).map(member).collect();
                self.spirv.constant_composite(ty, &members)
            }
            _ => self.fail("this constant cannot be expressed in SPIR-V").id,
        }
    }

    /// The scalar or vector constant of type `ty` with `bits` in every element.
    pub(super) fn splat(&mut self, ty: Id, bits: u64) -> Typed {
        let (element, len) = self.spirv.components(ty);
        let scalar = self.spirv.constant(element, bits);
        Typed::new(if len == 1 { scalar } else { self.spirv.constant_composite(ty, &vec![scalar; len as usize]) }, ty)
    }

    /// The vector, the element and its constant position.
    fn as_insertion(&self, value: Value) -> Option<(Value, Value, usize)> {
        let (Ir::InsertElement, &[vector, element, index]) = self.ir.definition(value)? else { return None };
        Some((vector, element, self.ir.as_int(index)? as usize))
    }

    /// A chain of insertions is one construction.
    fn build_vector(&mut self, mut vector: Value, ty: Id) -> Typed {
        let (element_type, len) = self.spirv.components(ty);
        let mut inserted: SmallVec<[_; LONGEST_VECTOR]> = SmallVec::from_elem(None, len as usize);
        while let Some((rest, element, position)) = self.as_insertion(vector).filter(|_| inserted.contains(&None)) {
            inserted.get_mut(position).into_iter().for_each(|slot| _ = slot.get_or_insert(element));
            vector = rest;
        }
        let element = |(position, inserted): (u32, Option<Value>)| -> Operand {
            match (inserted, self.ir.module.constants.lookup(vector)) {
                (Some(element), _) => self.value_as(element, element_type).into(),
                (_, Some(Constant::Aggregate(members))) => {
                    self.constant(members[position as usize], element_type).into()
                }
                (_, Some(_)) => self.constant(vector, element_type).into(),
                (_, None) => {
                    let rest = self.value_as(vector, ty);
                    self.compute(Op::CompositeExtract, element_type, &[rest.into(), position.into()]).into()
                }
            }
        };
        let elements: SmallVec<[_; LONGEST_VECTOR]> = (0..).zip(inserted).map(element).collect();
        match elements[..] {
            [Operand::Id(only)] => Typed::new(only, ty),
            _ => self.compute(Op::CompositeConstruct, ty, &elements),
        }
    }

    pub(super) fn extract_element(&mut self, vector: Value, index: Value) -> Typed {
        let vector = self.value(vector);
        match (self.spirv.components(vector.ty), self.ir.as_int(index)) {
            // Only this element was loaded.
            ((_, 1), _) => vector,
            ((element, len), Some(index)) if index < len.into() => {
                self.compute(Op::CompositeExtract, element, &[vector.into(), (index as u32).into()])
            }
            ((element, _), _) => {
                let index = self.value(index);
                self.compute(Op::VectorExtractDynamic, element, &[vector.into(), index.into()])
            }
        }
    }

    pub(super) fn insert_element(&mut self, vector: Value, element: Value, index: Value) -> Typed {
        let vector = self.value(vector);
        let operands = [vector, self.value_like(element, vector.ty), self.value(index)].map(Operand::from);
        self.compute(Op::VectorInsertDynamic, vector.ty, &operands)
    }

    pub(super) fn shuffle(&mut self, inst: InstId, first: Value, second: Value, mask: Value) -> Typed {
        let len = self.ir.vector_len(self.ir.body[inst].ty).unwrap_or(1);
        let first = self.value(first);
        let second = if self.ir.is_undef(second) { first } else { self.value_as(second, first.ty) };
        let lane = |position: u32| match self.ir.module.constants.lookup(mask) {
            Some(Constant::Aggregate(lanes)) => self.ir.as_int(lanes[position as usize]).unwrap_or(0) as u32,
            _ => 0,
        };
        let lanes = (0..len).map(lane).map(Operand::Literal);
        let operands: SmallVec<[_; 6]> = [first.into(), second.into()].into_iter().chain(lanes).collect();
        let ty = self.spirv.vector(self.spirv.components(first.ty).0, len);
        self.compute(Op::VectorShuffle, ty, &operands)
    }

    pub(super) fn extract_value(&mut self, inst: InstId, aggregate: Value, index: u32) -> Typed {
        let (whole, ty) = (self.value(aggregate), self.unsigned(self.ir.body[inst].ty));
        match self.ir.definition(aggregate) {
            Some((Ir::CmpXchg { .. }, _)) if index == 0 => whole,
            Some((Ir::CmpXchg { .. }, operands)) => {
                let expected = self.value(operands[1]);
                self.compute(Op::IEqual, ty, &[whole.into(), expected.into()])
            }
            _ => {
                let ty = self.spirv.member(whole.ty, index).unwrap_or(ty);
                self.compute(Op::CompositeExtract, ty, &[whole.into(), index.into()])
            }
        }
    }
}
