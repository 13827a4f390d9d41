//! `sizeof`.

use hlslc_hl::layout::Extent;
use hlslc_hl::{ExprId, ExprKind, Numeric, Type, TypeId};
use hlslc_source::{Code, Span};
use hlslc_syntax::ast;

use super::native::real_scalar;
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
                if let Some(&known) = self.declared.types.extents.get(&id) {
                    return Some(known);
                }
                let mut whole = Extent::EMPTY;
                for index in 0..self.program.types[id].fields.len() {
                    whole.append(self.extent(self.program.types[id].fields[index].variable.ty)?);
                }
                Some(*self.declared.types.extents.entry(id).or_insert(whole.repeated(1)))
            }
            Type::Object(_) => {
                let (size, alignment) = self.program.inline_type(ty)?.extent?;
                Some(Extent { size: size.into(), align: alignment.max(1).into() })
            }
            _ => {
                let numeric = self.numeric(ty).filter(|numeric| !numeric.scalar.is_literal())?;
                let scalar = if self.options.native_16bit { real_scalar(numeric.scalar, true) } else { numeric.scalar };
                Some(Extent::of_numeric(Numeric { scalar, ..numeric }))
            }
        }
    }
}
