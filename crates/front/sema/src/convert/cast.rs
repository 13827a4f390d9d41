//! The expressions that convert a value.

use hlslc_hl::{ExprId, ExprKind, Shape, StructId, Swizzle, Type, TypeId};
use hlslc_source::{Code, Span};
use smallvec::SmallVec;

use super::classify::Conversion;
use crate::{Checked, Checker};

impl Checker<'_> {
    /// Converts implicitly.
    #[inline]
    pub fn convert(&mut self, value: ExprId, to: TypeId) -> Checked<ExprId> {
        if self.ty(value) == to { Ok(value) } else { self.convert_at(value, to, self.span(value)) }
    }

    /// Converts implicitly, reporting at `span`.
    pub fn convert_at(&mut self, value: ExprId, to: TypeId, span: Span) -> Checked<ExprId> {
        let from = self.ty(value);
        let Some(conversion) = self.implicit_conversion(from, to) else {
            let hint = if self.explicit_conversion(from, to).is_some() { " without a cast" } else { "" };
            return self.no_conversion(from, to, hint, span);
        };
        if conversion == Conversion::Numeric {
            self.warn_of_loss(value, to, span);
        }
        self.apply(conversion, value, to)
    }

    /// Converts as `(to)value` does.
    pub fn convert_explicitly(&mut self, value: ExprId, to: TypeId, span: Span) -> Checked<ExprId> {
        let from = self.ty(value);
        match self.explicit_conversion(from, to) {
            Some(Conversion::Numeric) => Ok(self.truncated_place(value, to).unwrap_or_else(|| self.cast(value, to))),
            Some(conversion) => self.apply(conversion, value, to),
            None => self.no_conversion(from, to, "", span),
        }
    }

    #[cold]
    pub(super) fn no_conversion<T>(&mut self, from: TypeId, to: TypeId, hint: &str, span: Span) -> Checked<T> {
        let message = format!("cannot convert from '{}' to '{}'{hint}", self.type_name(from), self.type_name(to));
        self.fail(Code::NoConversion, span, message)
    }

    fn apply(&mut self, conversion: Conversion, value: ExprId, to: TypeId) -> Checked<ExprId> {
        let span = self.span(value);
        match conversion {
            Conversion::Unbounded if !self.program.types.is_open_array(to) => Ok(self.cast(value, to)),
            Conversion::Identity | Conversion::Unbounded => Ok(value),
            Conversion::Numeric | Conversion::Object => Ok(self.cast(value, to)),
            Conversion::ToBase(base) => Ok(self.as_base(value, base)),
            Conversion::ThroughView => {
                let contents = self.view_contents(value);
                self.convert_explicitly(contents, to, span)
            }
            Conversion::Flat => self.flat_cast(value, to),
        }
    }

    /// Converts between types that are known to allow it, without warnings.
    #[inline]
    pub fn cast(&mut self, value: ExprId, to: TypeId) -> ExprId {
        if self.ty(value) == to { value } else { self.cast_to_other(value, to) }
    }

    #[inline(never)]
    fn cast_to_other(&mut self, mut value: ExprId, to: TypeId) -> ExprId {
        let span = self.span(value);
        if let Some(target) = self.numeric(to) {
            if target.scalar.is_float() || target.scalar.bits() > i32::BITS {
                value = self.as_signed_for_vulkan(value);
            }
            if let Some(number) = self.as_number(value) {
                let ty = if target.shape == Shape::Scalar { to } else { TypeId::scalar(target.scalar) };
                value = self.add(ExprKind::Constant(number.convert(target.scalar).bits), ty, span);
            } else if !target.scalar.is_literal() {
                value = self.settle_as(value, target.scalar);
            }
        }
        if self.ty(value) == to { value } else { self.add(ExprKind::Convert(value), to, span) }
    }

    /// A cast that only drops components selects them, so it can still be assigned to. A long vector has no
    /// swizzles to do that with.
    fn truncated_place(&mut self, value: ExprId, to: TypeId) -> Option<ExprId> {
        let types = &self.program.types;
        let (Type::Numeric(source), Type::Numeric(target)) = (types.get(self.ty(value)), types.get(to)) else {
            return None;
        };
        let is_selection = source.scalar == target.scalar
            && !matches!(self.kind(value), ExprKind::BitField { .. })
            && target.shape.count() <= source.shape.count()
            && !source.shape.is_long_vector()
            && !target.shape.is_long_vector()
            && !matches!(target.shape, Shape::Matrix { .. });
        is_selection.then(|| {
            let leading: SmallVec<[u8; 4]> = (0..target.shape.count() as u8).collect();
            self.add(ExprKind::Swizzle { base: value, components: Swizzle::new(&leading) }, to, self.span(value))
        })
    }

    /// The part of a struct that is its `base`, which may be the struct itself.
    pub fn as_base(&mut self, mut value: ExprId, base: StructId) -> ExprId {
        let Type::Struct(derived) = self.program.types.get(self.ty(value)) else { return value };
        for field in self.base_path(derived, base).unwrap_or_default() {
            value = self.field_of(value, field, self.span(value));
        }
        value
    }

    /// The `T` of a `ConstantBuffer<T>` or `TextureBuffer<T>`. Anything else is unchanged.
    pub fn view_contents(&mut self, value: ExprId) -> ExprId {
        match self.program.types.object(self.ty(value)) {
            Some(view) if view.kind.is_buffer_view() => {
                self.add(ExprKind::ViewContents(value), view.element, self.span(value))
            }
            _ => value,
        }
    }
}
