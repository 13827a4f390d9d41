//! `sizeof`.

use hlslc_hl::layout::Extent;
use hlslc_hl::{ExprId, ExprKind, Numeric, Type, TypeId};
use hlslc_source::{Code, Span};
use hlslc_syntax::ast;

use super::native::native_scalar;
use crate::{Checked, Checker};

impl Checker<'_> {
    pub fn size_of_value(&mut self, value: ast::ExprId, span: Span) -> Checked<ExprId> {
        let value = self.unevaluated(|checker| checker.check_expr(value))?;
        if let ExprKind::BitField { .. } = self.kind(value) {
            return self.fail(Code::NoSize, span, "a bit field has no size");
        }
        self.size_of(self.ty(value), span)
    }

    pub fn size_of(&mut self, ty: TypeId, span: Span) -> Checked<ExprId> {
        match self.extent(ty) {
            Some(extent) => Ok(self.integer(extent.size as i64, TypeId::UINT, span)),
            None => self.fail(Code::NoSize, span, format!("'{}' has no size", self.type_name(ty))),
        }
    }

    fn extent(&mut self, ty: TypeId) -> Option<Extent> {
        match self.program.types.get(ty) {
            Type::Array { element, length } => Some(self.extent(element)?.repeated(length?.into())),
            Type::Struct(id) => {
                if self.record(id).extent.is_none() {
                    let fields: Vec<_> = self.program.types[id].fields.iter().map(|field| field.variable.ty).collect();
                    self.record(id).extent = self.joined_extent(&fields);
                }
                self.record(id).extent
            }
            Type::Object(_) => {
                let (size, alignment) = self.program.inline_type(ty)?.extent?;
                Some(Extent { size: size.into(), align: alignment.max(1).into() })
            }
            _ => {
                let numeric = self.numeric(ty).filter(|numeric| !numeric.scalar.is_literal())?;
                let scalar = if self.options.native_16bit { native_scalar(numeric.scalar) } else { numeric.scalar };
                Some(Extent::of_numeric(Numeric { scalar, ..numeric }))
            }
        }
    }

    fn joined_extent(&mut self, fields: &[TypeId]) -> Option<Extent> {
        let mut whole = Extent::EMPTY;
        for &field in fields {
            whole.append(self.extent(field)?);
        }
        Some(whole.repeated(1))
    }
}
