//! Selecting from a value: fields, swizzles, matrix members and subscripts.

use hlslc_hl::{BitField, ExprId, ExprKind, Number, Numeric, Scalar, Shape, StructId, Swizzle, Type, TypeId};
use hlslc_source::{Code, Diagnostic, Span, Symbol};
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast;
use smallvec::SmallVec;

use crate::inquiry::Sighting;
use crate::names::{Entity, FieldRef, Resolved, Wanted};
use crate::{Checked, Checker};

const MAX_SWIZZLE_LENGTH: usize = 4;

type Components = SmallVec<[u8; MAX_SWIZZLE_LENGTH]>;

impl Checker<'_> {
    pub fn select_member(&mut self, base: ExprId, name: ast::Name, span: Span) -> Checked<ExprId> {
        self.observe(name.span, Sighting::After(base));
        self.excuse_bounds(base);
        let base = self.view_contents(base);
        let ty = self.ty(base);
        match self.program.types.get(ty) {
            Type::Numeric(numeric) => self.swizzle(base, numeric, name, span),
            Type::Struct(_) => {
                let resolved = self.resolve_member(base, name)?;
                self.member_value(base, resolved, span)
            }
            Type::Array { length: Some(length), .. }
                if self.text(name.symbol) == "Length" && !self.since(HlslVersion::V2017) =>
            {
                self.warning(Code::DeprecatedDeclarations, name.span, "Length is deprecated");
                let length = self.integer(length.into(), TypeId::UINT, span);
                Ok(self.after_object(base, length, span))
            }
            Type::Object(object) if object.kind.is_patch() && self.text(name.symbol) == "Length" => {
                let length = self.integer(object.count.into(), TypeId::INT, span);
                Ok(self.after_object(base, length, span))
            }
            _ => self.no_member(ty, name),
        }
    }

    pub(super) fn check_member_path(&mut self, base: ast::ExprId, path: ast::PathId, span: Span) -> Checked<ExprId> {
        let base = self.check_expr(base)?;
        let base = self.view_contents(base);
        let resolved = self.resolve_member_path(base, path)?;
        self.member_value(base, resolved, span)
    }

    pub(super) fn resolve_member(&mut self, base: ExprId, name: ast::Name) -> Checked<Resolved> {
        let Type::Struct(id) = self.program.types.get(self.ty(base)) else {
            return self.no_member(self.ty(base), name);
        };
        let scope = self.member_scope(id, name.span)?;
        let found = self.declared.scopes.member(scope, name.symbol, Wanted::Anything);
        match self.usable(found, name)? {
            None => self.no_member(self.ty(base), name),
            entity => Ok(Resolved::simple(entity, name)),
        }
    }

    pub(super) fn resolve_member_path(&mut self, base: ExprId, path: ast::PathId) -> Checked<Resolved> {
        let scope = self.scope_of_type(self.ty(base), self.ast[path].span)?;
        self.resolve_path_from(Some(scope), path, Wanted::Anything)
    }

    pub(super) fn member_value(&mut self, base: ExprId, resolved: Resolved, span: Span) -> Checked<ExprId> {
        let Some(Entity::Field(field)) = resolved.entity else {
            let value = self.named_value(resolved)?;
            return Ok(self.after_object(base, value, span));
        };
        let Some(owner) = self.part_that_is(base, field.owner) else {
            return self.no_member(self.ty(base), resolved.name);
        };
        Ok(self.select_field(owner, field, span))
    }

    /// `member`, which does not depend on its `object`. That is evaluated all the same.
    fn after_object(&mut self, object: ExprId, member: ExprId, span: Span) -> ExprId {
        if self.has_effects(object) { self.sequence(&[object, member], span) } else { member }
    }

    pub fn no_member<T>(&mut self, ty: TypeId, name: ast::Name) -> Checked<T> {
        let hint = self.similar_member(ty, name.symbol);
        let message = format!("no member named '{}' in '{}'{hint}", self.text(name.symbol), self.type_name(ty));
        self.fail(Code::UnknownMember, name.span, message)
    }

    /// `whole` itself, or the base or anonymous member at any depth, that is an `owner`.
    pub fn part_that_is(&mut self, whole: ExprId, owner: StructId) -> Option<ExprId> {
        let Type::Struct(id) = self.program.types.get(self.ty(whole)) else { return None };
        let path = self.path_to_part(id, owner, |field| field.variable.name == Symbol::EMPTY)?;
        Some(path.into_iter().fold(whole, |outer, field| self.field_of(outer, field, self.span(outer))))
    }

    /// `base` has the type of the field's owner.
    pub(super) fn select_field(&mut self, base: ExprId, field: FieldRef, span: Span) -> ExprId {
        let unit = self.field_of(base, field.index, span);
        let Some(which) = field.bit_field else { return unit };
        let BitField { ty, bits, .. } =
            self.program.types[field.owner].fields[field.index as usize].bit_fields[usize::from(which)];
        self.add(ExprKind::BitField { unit, bits }, ty, span)
    }

    pub fn field_of(&mut self, base: ExprId, field: u32, span: Span) -> ExprId {
        let record = self.program.types.as_struct(self.ty(base));
        let ty = record.map_or(TypeId::VOID, |record| record.fields[field as usize].variable.ty);
        self.add(ExprKind::Member { base, field }, ty, span)
    }

    fn swizzle(&mut self, base: ExprId, numeric: Numeric, name: ast::Name, span: Span) -> Checked<ExprId> {
        let text = self.text(name.symbol);
        let components = match numeric.shape {
            Shape::Matrix { rows, columns } => matrix_components(text, rows, columns),
            shape if shape.is_long_vector() => Err("a vector of over four elements takes only subscripts"),
            shape => vector_components(text, shape.count()),
        };
        let mut components = match components {
            Ok(components) if components.len() <= MAX_SWIZZLE_LENGTH => components,
            outcome => {
                let problem = outcome.err().unwrap_or("it has more than four components");
                let message = format!("invalid swizzle '{text}' of '{}': {problem}", self.type_name(self.ty(base)));
                return self.fail(Code::InvalidSwizzle, name.span, message);
            }
        };
        let ty = match components.len() {
            1 => TypeId::scalar(numeric.scalar),
            length => TypeId::vector(numeric.scalar, length as u32),
        };
        if let ExprKind::BitField { .. } = self.kind(base) {
            return Ok(self.cast(base, ty));
        }
        let whole = self.uncast_matrix(base);
        let reshape = self.program.types.reshape(self.ty(whole), self.ty(base));
        components.iter_mut().for_each(|component| *component = reshape.source(usize::from(*component)) as u8);
        Ok(self.add(ExprKind::Swizzle { base: whole, components: Swizzle::new(&components) }, ty, span))
    }

    pub(super) fn check_subscript(&mut self, base: ast::ExprId, index: ast::ExprId, span: Span) -> Checked<ExprId> {
        let written = self.without_parentheses(base);
        let base = match written.kind {
            ast::ExprKind::Name(symbol)
                if self.declared.scopes.visible(self.scope(), symbol, Wanted::Anything).is_none() =>
            {
                let heap = ast::Name { symbol, span: written.span };
                let index = self.check_expr(index)?;
                return self.heap_subscript(heap, index, span).unwrap_or_else(|| self.undeclared(heap));
            }
            ast::ExprKind::Index { base: inner, index: level } => match self.without_parentheses(inner) {
                ast::Expr { kind: ast::ExprKind::Member { base: object, name }, span: member_span } => {
                    let (object, level) = self.check_pair(object, level)?;
                    if self.is_plain_object(object) {
                        let coordinate = self.check_expr(index)?;
                        return self.level_subscript(object, name, level, coordinate, span);
                    }
                    let member = self.select_member(object, name, member_span)?;
                    self.subscript(member, level, written.span)
                }
                _ => self.check_expr(base),
            },
            _ => self.check_expr(base),
        };
        let index = self.check_expr(index);
        self.subscript(base?, index?, span)
    }

    /// Whether `value` is an object whose members are built in, unlike those of a `ConstantBuffer<T>`.
    pub(super) fn is_plain_object(&self, value: ExprId) -> bool {
        self.program.types.object(self.ty(value)).is_some_and(|object| !object.kind.is_buffer_view())
    }

    fn subscript(&mut self, base: ExprId, index: ExprId, span: Span) -> Checked<ExprId> {
        if self.is_plain_object(base) {
            return self.object_subscript(base, index, span);
        }
        let base = self.as_characters(base);
        let Some((element, length)) = self.program.types.element(self.ty(base)) else {
            return self.overloaded_operator("[]", &[base, index], span).unwrap_or_else(|| {
                self.fail(
                    Code::InvalidSubscript,
                    span,
                    format!("'{}' cannot be subscripted", self.type_name(self.ty(base))),
                )
            });
        };
        let index = self.as_index(index)?;
        let whole = self.uncast_matrix(base);
        let row = self.program.types.element(self.ty(whole)).map_or(element, |(row, _)| row);
        let selected = self.add(ExprKind::Index { base: whole, index }, row, span);
        if self.constant_integer(index).is_some_and(|position| length > 0 && !(0..length.into()).contains(&position))
            && !self.is_bound_resource(selected)
        {
            self.out_of_bounds(base, index, selected)?;
        }
        self.convert_explicitly(selected, element, span)
    }

    /// Whether `element` is a resource of a global array, whose index DXC lets wrap around.
    fn is_bound_resource(&self, element: ExprId) -> bool {
        let ExprKind::Global(global) = self.kind(self.program.code.root(element)) else { return false };
        self.program.types.object(self.ty(element)).is_some()
            && matches!(self.program.globals[global].storage, hlslc_hl::Storage::Uniform(_))
    }

    /// The matrix under a cast that only drops rows and columns. Selecting from it instead keeps a place a place.
    fn uncast_matrix(&self, value: ExprId) -> ExprId {
        let ExprKind::Convert(whole) = self.kind(value) else { return value };
        match (self.numeric(self.ty(whole)), self.numeric(self.ty(value))) {
            (
                Some(Numeric { scalar, shape: Shape::Matrix { rows, columns } }),
                Some(Numeric { scalar: kept, shape: Shape::Matrix { .. } }),
            ) if scalar == kept && rows * columns > 1 => whole,
            _ => value,
        }
    }

    fn out_of_bounds(&mut self, base: ExprId, index: ExprId, selected: ExprId) -> Checked<()> {
        let position = self.constant_integer(index).unwrap_or_default();
        let (ty, span) = (self.ty(base), self.span(index));
        let message = format!("index {position} is out of bounds for '{}'", self.type_name(ty));
        if self.numeric(ty).is_some() {
            return self.fail(Code::IndexRange, span, message);
        }
        let diagnostic = match self.since(HlslVersion::V2017) && self.options.vulkan.is_none() {
            true => Diagnostic::error(Code::IndexRange, span, message),
            false => Diagnostic::warning(Code::ArrayBounds, span, message),
        };
        self.report_if_reached(selected, diagnostic);
        Ok(())
    }

    fn as_index(&mut self, index: ExprId) -> Checked<ExprId> {
        let ty = self.ty(index);
        let is_too_wide = |number: Number| !number.scalar.is_float() && number.to_i128().abs() > u32::MAX.into();
        if let Some(number) = self.as_number(index).filter(|&number| is_too_wide(number)) {
            return self.fail(
                Code::IndexRange,
                self.span(index),
                format!("index {} is out of bounds", number.to_i128()),
            );
        }
        match self.numeric(ty) {
            Some(Numeric { scalar, shape }) if shape.count() == 1 && !self.is_scoped_enum(ty) => {
                let is_signed = scalar.is_signed() && scalar != Scalar::Int64;
                Ok(self.cast(index, if is_signed { TypeId::INT } else { TypeId::UINT }))
            }
            _ => self.fail(
                Code::IndexType,
                self.span(index),
                format!("an index must be a scalar, not '{}'", self.type_name(ty)),
            ),
        }
    }
}

fn vector_components(text: &str, length: u32) -> Result<Components, &'static str> {
    let set = if text.starts_with(['r', 'g', 'b', 'a']) { b"rgba" } else { b"xyzw" };
    let component = |letter| match set.iter().position(|&known| known == letter) {
        None => Err("it must use only the letters xyzw or only rgba"),
        Some(index) if index as u32 >= length => Err("a component is out of bounds"),
        Some(index) => Ok(index as u8),
    };
    text.bytes().map(component).collect()
}

/// Parses `_m00_m11`, which counts from zero, or `_11_22`, which counts from one.
fn matrix_components(text: &str, rows: u8, columns: u8) -> Result<Components, &'static str> {
    const MALFORMED: &str = "it must look like _m00_m01 or like _11_12";
    let (prefix, first) = if text.starts_with("_m") { ("_m", b'0') } else { ("_", b'1') };
    let component = |digits: &str| match *digits.as_bytes() {
        [row @ b'0'..=b'9', column @ b'0'..=b'9'] => match (row.wrapping_sub(first), column.wrapping_sub(first)) {
            (row, column) if row < rows && column < columns => Ok(row * columns + column),
            _ => Err("a component is out of bounds"),
        },
        _ => Err(MALFORMED),
    };
    text.strip_prefix(prefix).ok_or(MALFORMED)?.split(prefix).map(component).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_swizzles_use_one_set_of_letters() {
        assert_eq!(vector_components("zyx", 3).as_deref(), Ok(&[2, 1, 0][..]));
        assert_eq!(vector_components("aar", 4).as_deref(), Ok(&[3, 3, 0][..]));
        assert!(vector_components("xg", 4).is_err());
        assert!(vector_components("z", 2).is_err());
    }

    #[test]
    fn matrix_members_count_from_zero_or_one_but_not_both() {
        assert_eq!(matrix_components("_m12_m00", 2, 3).as_deref(), Ok(&[5, 0][..]));
        assert_eq!(matrix_components("_23_11", 2, 3).as_deref(), Ok(&[5, 0][..]));
        for invalid in ["_m00_11", "_11_m00", "_00", "_m20", "_1", "_", "x"] {
            assert!(matrix_components(invalid, 2, 3).is_err(), "{invalid}");
        }
    }
}
