//! Building one value from the elements of others: constructors, initialiser lists and flat casts.
//!
//! The *elements* of a type are its leaves, except that each bit field is one. Later phases know only leaves, so a
//! value with bit fields is taken apart and put together here.

use std::iter::repeat_n;
use std::ops::RangeInclusive;

use hlslc_hl::{BinaryOp, BitField, ExprId, ExprKind, Field, Scalar, Shape, Swizzle, Type, TypeId, Variable};
use hlslc_source::{Code, Span, Symbol};

use super::classify::MAX_LISTED_LEAVES;
use crate::expr::Arguments;
use crate::{Checked, Checker};

/// What a bit field gives or takes as an element.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Transfer {
    /// Its own value, as in a list or a constructor.
    Fields,
    /// The same, but one without a name takes a value too, and ignores it.
    PaddedFields,
    /// The whole integer that stores it, as in a cast: that is how shaders pack and unpack. Of the values that the
    /// fields of one integer take, the last stays. One without a name counts too.
    Words,
}

/// Where a bit field without a name stands: after so many fields, and so many named bit fields of the last of them.
pub(crate) type Padding = (usize, usize);

/// The elements of a struct.
#[derive(Clone, Default)]
pub(crate) struct Elements {
    count: u64,
    /// At any depth, like `unnamed_bit_fields`.
    has_bit_fields: bool,
    unnamed_bit_fields: u64,
    /// Its own, in order.
    padding: Vec<Padding>,
}

impl Checker<'_> {
    pub fn elements_of(&self, fields: &[Field], padding: Vec<Padding>) -> Elements {
        let (mut count, mut unnamed, mut has_bit_fields) = (0u64, padding.len() as u64, !padding.is_empty());
        for field in fields {
            let ty = field.variable.ty;
            let own = if self.is_word(field) { field.bit_fields.len() as u64 } else { self.element_count(ty) };
            count = count.saturating_add(own);
            unnamed = unnamed.saturating_add(self.unnamed_bit_fields(ty));
            has_bit_fields |= !field.bit_fields.is_empty() || self.has_bit_fields(ty);
        }
        Elements { count, has_bit_fields, unnamed_bit_fields: unnamed, padding }
    }

    /// Those of the struct that `ty` is, or is an array of.
    fn elements(&self, ty: TypeId) -> Option<&Elements> {
        let Type::Struct(id) = self.program.types.get(self.program.types.innermost(ty)) else { return None };
        Some(&self.declared.records.get(id)?.elements)
    }
    pub fn element_count(&self, ty: TypeId) -> u64 {
        let types = &self.program.types;
        match types.get(ty) {
            Type::Array { element, length } => self.element_count(element).saturating_mul(length.unwrap_or(0).into()),
            Type::Struct(_) if self.has_bit_fields(ty) => self.elements(ty).map_or(0, |elements| elements.count),
            _ => types.leaf_count(ty).into(),
        }
    }

    /// Whether `field` stores bit fields. If none of them has a name it lists none.
    fn is_word(&self, field: &Field) -> bool {
        field.variable.name == Symbol::EMPTY && self.numeric(field.variable.ty).is_some()
    }

    /// The elements of `ty` together with its bit fields that have no name, as DXC counts them.
    pub fn padded_count(&self, ty: TypeId) -> u64 {
        self.element_count(ty).saturating_add(self.unnamed_bit_fields(ty))
    }

    /// How many of the unnamed bit fields that the struct `ty` declares stand in `range`, and count for `transfer`.
    fn padding(&self, ty: TypeId, range: RangeInclusive<Padding>, transfer: Transfer) -> usize {
        let Some(record) = self.elements(ty).filter(|_| transfer != Transfer::Fields) else { return 0 };
        record.padding.partition_point(|it| it <= range.end()) - record.padding.partition_point(|it| it < range.start())
    }

    /// The padding after so many `fields`, up to the next one.
    fn padding_after(&self, ty: TypeId, fields: usize, transfer: Transfer) -> usize {
        self.padding(ty, (fields, 0)..=(fields, usize::MAX), transfer)
    }

    fn unnamed_bit_fields(&self, ty: TypeId) -> u64 {
        let each = self.elements(ty).map_or(0, |elements| elements.unnamed_bit_fields);
        each.saturating_mul(self.program.types.flat_length(ty).unwrap_or(0).into())
    }

    pub fn has_bit_fields(&self, ty: TypeId) -> bool {
        self.elements(ty).is_some_and(|elements| elements.has_bit_fields)
    }

    pub(super) fn flat_cast(&mut self, value: ExprId, to: TypeId) -> Checked<ExprId> {
        let span = self.span(value);
        let has_bit_fields = self.has_bit_fields(self.ty(value)) || self.has_bit_fields(to);
        let needs_rebuilding = match self.program.types.leaf_count(self.ty(value)) {
            // Only bit fields of width 0 can give the result its values.
            0 => self.unnamed_bit_fields(self.ty(value)) > 0,
            1 => false,
            _ => has_bit_fields && self.padded_count(to) > 1,
        };
        if needs_rebuilding {
            return self.rebuild(&[value], to, Transfer::Words, span);
        }
        let value = self.settle_exactly(value, to);
        Ok(self.add(ExprKind::Convert(value), to, span))
    }

    /// A value of type `ty` from `parts`, which have exactly as many elements.
    pub fn construct(&mut self, parts: &mut [ExprId], ty: TypeId, span: Span) -> Checked<ExprId> {
        if self.has_bit_fields(ty) || parts.iter().any(|&part| self.has_bit_fields(self.ty(part))) {
            let given: u64 = parts.iter().map(|&part| self.element_count(self.ty(part))).sum();
            let types = &self.program.types;
            // As in DXC, a struct of scalars ignores the last values instead.
            let is_simple =
                types.as_struct(ty).is_some_and(|it| it.fields.iter().all(|it| types.is_scalar(it.variable.ty)));
            let is_padded = given > self.element_count(ty) && !is_simple;
            return self.rebuild(parts, ty, if is_padded { Transfer::PaddedFields } else { Transfer::Fields }, span);
        }
        let has_objects = parts.iter().any(|&part| self.program.types.has_object(self.ty(part)));
        match self.numeric(self.program.types.innermost(ty)) {
            Some(numeric) if !has_objects => {
                parts.iter_mut().for_each(|part| *part = self.settle_as(*part, numeric.scalar));
            }
            _ => self.fit_to_leaves(parts, ty, span)?,
        }
        if let [only] = *parts
            && self.numeric(self.ty(only)).is_some()
            && self.program.types.is_scalar(ty)
        {
            return Ok(self.cast(only, ty));
        }
        let parts = self.list(parts);
        Ok(self.add(ExprKind::Construct(parts), ty, span))
    }

    /// Gives literals the types of the leaves that they fill, and checks that objects fill objects.
    fn fit_to_leaves(&mut self, parts: &mut [ExprId], ty: TypeId, span: Span) -> Checked<()> {
        let Some(leaves) = self.leaf_types(ty) else { return self.too_large(span) };
        let has_objects = self.program.types.has_object(ty);
        let mut rest = &leaves[..];
        for part in parts {
            let part_type = self.ty(*part);
            let filled;
            (filled, rest) = rest.split_at(self.program.types.leaf_count(part_type) as usize);
            if has_objects || self.program.types.has_object(part_type) {
                for (from, &to) in self.leaf_types(part_type).unwrap_or_default().into_iter().zip(filled) {
                    if self.implicit_conversion(from, to).is_none() {
                        return self.no_conversion(from, to, "", self.span(*part));
                    }
                }
            }
            *part = match *filled {
                [only] if self.literal_type(*part).is_some() || self.program.types.object(part_type).is_some() => {
                    self.cast(*part, only)
                }
                _ => self.settle_exactly(*part, ty),
            };
        }
        Ok(())
    }

    fn too_large<T>(&mut self, span: Span) -> Checked<T> {
        self.fail(Code::ValueTooLarge, span, format!("this value has more than {MAX_LISTED_LEAVES} elements"))
    }

    /// Builds a `ty` from the leading elements of `parts`.
    fn rebuild(&mut self, parts: &[ExprId], ty: TypeId, transfer: Transfer, span: Span) -> Checked<ExprId> {
        let mut types = parts.iter().map(|&part| self.ty(part)).chain([ty]);
        if types.any(|ty| self.padded_count(ty) > MAX_LISTED_LEAVES.into()) {
            return self.too_large(span);
        }
        let (mut saves, mut elements, mut leaves) = (Arguments::new(), Vec::new(), Vec::new());
        for &part in parts {
            let saved = self.saved(part, &mut saves);
            self.split(saved, if transfer == Transfer::Words { transfer } else { Transfer::Fields }, &mut elements);
        }
        self.assemble(ty, transfer, &mut elements.into_iter(), &mut leaves)?;
        let leaves = self.list(&leaves);
        saves.push(self.add(ExprKind::Construct(leaves), ty, span));
        Ok(self.sequence(&saves, span))
    }

    /// An expression that may be evaluated many times and gives what `value` gave once, after `saves` have run.
    pub fn saved(&mut self, value: ExprId, saves: &mut Arguments) -> ExprId {
        if let Some(constant) = self.folded(value) {
            return constant;
        }
        let value = self.settle_exactly(value, TypeId::VOID);
        let (assignment, temporary) = self.save(value);
        saves.push(assignment);
        temporary
    }

    /// The place under a cast that only regroups or drops its leaves, as in `(float[2])array = pair`.
    pub fn partly_cast_place(&self, target: ExprId) -> Option<ExprId> {
        let ExprKind::Convert(whole) = self.kind(target) else { return None };
        let (from, to) = (self.ty(whole), self.ty(target));
        let is_selection = self.numeric(to).is_none()
            && self.leaf_types(from)?.starts_with(&self.leaf_types(to)?)
            && !self.has_bit_fields(from)
            && !self.has_bit_fields(to)
            && !self.has_effects(whole);
        is_selection.then_some(whole)
    }

    /// Assigns the elements of `value` to the first elements of `whole`, and yields `value`. `whole` is evaluated for each, so it must be a fixed place.
    pub fn assign_leading(&mut self, whole: ExprId, value: ExprId, span: Span) -> ExprId {
        let (mut steps, mut targets, mut values) = (Arguments::new(), Vec::new(), Vec::new());
        let saved = self.saved(value, &mut steps);
        self.split(whole, Transfer::Words, &mut targets);
        self.split(saved, Transfer::Words, &mut values);
        for (target, value) in targets.into_iter().zip(values) {
            steps.push(self.assignment(target, value, span));
        }
        steps.push(saved);
        self.sequence(&steps, span)
    }

    /// Evaluates `steps` in order and yields the last. The tree is balanced, since there may be very many.
    pub fn sequence(&mut self, steps: &[ExprId], span: Span) -> ExprId {
        if let [only] = *steps {
            return only;
        }
        let (early, late) = steps.split_at(steps.len() / 2);
        let (early, late) = (self.sequence(early, span), self.sequence(late, span));
        self.add(ExprKind::Sequence(early, late), self.ty(late), span)
    }

    fn fields_of(&self, ty: TypeId) -> Vec<Field> {
        self.program.types.as_struct(ty).map(|record| record.fields.clone()).unwrap_or_default()
    }

    fn split(&mut self, value: ExprId, transfer: Transfer, elements: &mut Vec<ExprId>) {
        let (ty, span) = (self.ty(value), self.span(value));
        match self.program.types.get(ty) {
            Type::Numeric(numeric) if numeric.shape != Shape::Scalar && !numeric.shape.is_long_vector() => {
                for component in 0..numeric.shape.count() as u8 {
                    let kind = ExprKind::Swizzle { base: value, components: Swizzle::new(&[component]) };
                    elements.push(self.add(kind, TypeId::scalar(numeric.scalar), span));
                }
            }
            Type::Array { .. } | Type::Numeric(hlslc_hl::Numeric { shape: Shape::Vector(_), .. }) => {
                let Some((element, length)) = self.program.types.element(ty) else { return };
                for index in 0..length {
                    let index = self.integer(index.into(), TypeId::UINT, span);
                    let selected = self.add(ExprKind::Index { base: value, index }, element, span);
                    self.split(selected, transfer, elements);
                }
            }
            Type::Struct(_) => {
                let zero = self.integer(0, TypeId::UINT, span);
                elements.extend(repeat_n(zero, self.padding_after(ty, 0, transfer)));
                for (index, field) in self.fields_of(ty).iter().enumerate() {
                    let unit = self.field_of(value, index as u32, span);
                    if !self.is_word(field) {
                        self.split(unit, transfer, elements);
                    }
                    for &BitField { ty, bits, .. } in &field.bit_fields {
                        elements.push(match transfer {
                            Transfer::Words => unit,
                            _ => self.add(ExprKind::BitField { unit, bits }, ty, span),
                        });
                    }
                    let filler = if self.is_word(field) { unit } else { zero };
                    elements.extend(repeat_n(filler, self.padding_after(ty, index + 1, transfer)));
                }
            }
            _ => elements.push(value),
        }
    }

    fn assemble(
        &mut self,
        ty: TypeId,
        transfer: Transfer,
        elements: &mut impl Iterator<Item = ExprId>,
        leaves: &mut Vec<ExprId>,
    ) -> Checked<()> {
        match self.program.types.get(ty) {
            Type::Array { element, length } => {
                for _ in 0..length.unwrap_or(0) {
                    self.assemble(element, transfer, elements, leaves)?;
                }
            }
            Type::Struct(_) => {
                elements.take(self.padding_after(ty, 0, transfer)).for_each(drop);
                for (position, field) in (1..).zip(self.fields_of(ty)) {
                    let (named, unnamed) = (field.bit_fields.len(), self.padding_after(ty, position, transfer));
                    if !self.is_word(&field) {
                        self.assemble(field.variable.ty, transfer, elements, leaves)?;
                        elements.take(unnamed).for_each(drop);
                    } else if transfer == Transfer::Words {
                        elements.take((named + unnamed).saturating_sub(1)).for_each(drop);
                        self.assemble(field.variable.ty, transfer, elements, leaves)?;
                    } else {
                        let mut values = Vec::with_capacity(named);
                        for earlier in 0..=named {
                            let here = (position, earlier);
                            elements.take(self.padding(ty, here..=here, transfer)).for_each(drop);
                            values.extend(elements.take(usize::from(earlier < named)));
                        }
                        leaves.push(self.pack(&field, values)?);
                    }
                }
            }
            _ => {
                let leaf = self.numeric(ty).map_or(ty, |numeric| TypeId::scalar(numeric.scalar));
                for element in elements.take(self.program.types.leaf_count(ty) as usize) {
                    leaves.push(self.convert_explicitly(element, leaf, self.span(element))?);
                }
            }
        }
        Ok(())
    }

    /// The integer that holds a run of bit fields.
    fn pack(&mut self, field: &Field, elements: Vec<ExprId>) -> Checked<ExprId> {
        let Variable { ty, span, .. } = field.variable;
        let mut unit = self.integer(0, ty, span);
        for (bit_field, element) in field.bit_fields.iter().zip(elements) {
            let scalar = self.numeric(bit_field.ty).map_or(Scalar::Uint32, |numeric| numeric.scalar);
            let span = self.span(element);
            let value = self.convert_explicitly(element, TypeId::scalar(scalar), span)?;
            let value = self.cast(value, ty);
            let mask = self.integer((u64::MAX >> (u64::BITS - u32::from(bit_field.bits.width))) as i64, ty, span);
            let offset = self.integer(bit_field.bits.offset.into(), ty, span);
            let masked = self.add(ExprKind::Binary(BinaryOp::And, value, mask), ty, span);
            let shifted = self.add(ExprKind::Binary(BinaryOp::ShiftLeft, masked, offset), ty, span);
            unit = self.add(ExprKind::Binary(BinaryOp::Or, unit, shifted), ty, span);
        }
        Ok(unit)
    }
}
