//! Warnings about implicit conversions that lose something.

use hlslc_hl::{ExprId, Number, Scalar, Shape, TypeId};
use hlslc_source::{Code, Span};

use crate::Checker;

impl Checker<'_> {
    pub(super) fn warn_of_loss(&mut self, value: ExprId, to: TypeId, span: Span) {
        let from = self.ty(value);
        let (Some(source), Some(target)) = (self.numeric(from), self.numeric(to)) else { return };
        if target.shape.count() < source.shape.count() {
            self.warning(Code::Conversion, span, "implicit truncation of vector type");
        }
        if let Some(number) = self.as_number(value) {
            // A float is warned of only as it was written, perhaps with a sign.
            let (Span { start, end }, literal) = (self.span(value), self.declared.literals.last_float);
            let is_as_written = end == literal.end && start + 1 >= literal.start;
            if target.shape == Shape::Scalar && (is_as_written || !number.scalar.is_float()) {
                self.warn_of_changed_value(number, target.scalar, span);
            }
            return;
        }
        if self.diagnostics.wants_extra_warnings {
            self.lint_conversion(value, source.scalar, target.scalar, span);
        }
        if is_narrowing(source.scalar, target.scalar) && !self.is_enum(from) && self.evaluate(value).is_none() {
            let (from, to) = (self.type_name(from), self.type_name(to));
            let message = format!("conversion from larger type '{from}' to smaller type '{to}', possible loss of data");
            self.warning(Code::Conversion, span, message);
        }
    }

    fn warn_of_changed_value(&mut self, number: Number, target: Scalar, span: Span) {
        if !target.is_integer() || target.is_literal() {
            return;
        }
        let converted = number.convert(target).to_i128();
        // An integer is kept if it fits as either signed or unsigned.
        let range = -(1i128 << (target.bits() - 1))..1i128 << target.bits();
        let (code, before) = match number.scalar.is_float() {
            true if number.to_f64().fract() != 0.0 => (Code::LiteralConversion, number.to_f64().to_string()),
            false if !range.contains(&number.to_i128()) => (Code::ConstantConversion, number.to_i128().to_string()),
            _ => return,
        };
        let (from, to) = (number.scalar.name(), target.name());
        self.warning(
            code,
            span,
            format!("implicit conversion from '{from}' to '{to}' changes value from {before} to {converted}"),
        );
    }
}

fn is_narrowing(from: Scalar, to: Scalar) -> bool {
    let is_sized = |scalar: Scalar| scalar != Scalar::Bool && !scalar.is_literal();
    to.bits() < from.bits() && is_sized(from) && is_sized(to)
}
