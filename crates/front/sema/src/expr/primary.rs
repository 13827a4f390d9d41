//! Literals, names, and `this`.

use hlslc_hl::{self as hl, ExprId, ExprKind, GlobalId, LocalId, Number, Scalar};
use hlslc_source::{Code, Span};
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast::{self, FloatSuffix};

use crate::names::{Entity, Resolved, Wanted};
use crate::{Checked, Checker};

impl Checker<'_> {
    /// `suffix` tells whether it has a `u`, and how many `l`.
    pub(super) fn integer_literal(&mut self, value: u64, suffix: (bool, u8), is_decimal: bool, span: Span) -> ExprId {
        use Scalar::{Int32, Int64, Uint32, Uint64};
        let follows_c = self.since(HlslVersion::V202x);
        // A lone zero is octal.
        let candidates: &[Scalar] = match (suffix, follows_c, is_decimal && value != 0) {
            ((false, 0), false, _) => return self.plain_literal(value, span),
            ((false, 1), false, true) => &[Int32],
            ((_, 0..=1), false, _) => &[Uint32],
            ((false, _), false, _) => &[Int64],
            ((false, 0), true, true) => &[Int32, Int64, Uint64],
            ((false, 0), true, false) => &[Int32, Uint32, Int64, Uint64],
            ((true, 0), true, _) => &[Uint32, Uint64],
            ((false, _), true, _) => &[Int64, Uint64],
            ((true, _), ..) => &[Uint64],
        };
        let mut numbers = candidates.iter().map(|&scalar| Number::wrapping(scalar, value));
        let number = numbers.find(|number| number.to_i128() == value.into());
        self.constant(number.unwrap_or(Number::wrapping(candidates[0], value)), span)
    }

    pub(super) fn float_literal(
        &mut self,
        value: f64,
        suffix: FloatSuffix,
        is_sized: bool,
        span: Span,
    ) -> Checked<ExprId> {
        if is_sized && !self.since(HlslVersion::V202x) {
            self.warning(Code::Hlsl202xExtensions, span, "a suffix with a size belongs to HLSL 202x");
        }
        if is_sized && suffix == FloatSuffix::Half && !self.options.native_16bit {
            return self.fail(Code::InvalidLiteral, span, "the suffix 'f16' needs -enable-16bit-types");
        }
        let scalar = match suffix {
            FloatSuffix::None if !self.since(HlslVersion::V202x) => Scalar::LiteralFloat,
            FloatSuffix::Half if self.options.native_16bit || self.since(HlslVersion::V202x) => self.half_scalar(),
            FloatSuffix::None | FloatSuffix::Half | FloatSuffix::Float => Scalar::Float32,
            FloatSuffix::Double => Scalar::Float64,
        };
        self.declared.literals.note_float(span);
        Ok(self.constant(Number::float(scalar, value), span))
    }

    pub fn named_value(&mut self, Resolved { entity, name, .. }: Resolved) -> Checked<ExprId> {
        let span = name.span;
        let (code, problem) = match entity {
            Some(Entity::Local(local)) if self.owns_local(local) => return Ok(self.local(local, span)),
            Some(Entity::Local(local)) => {
                let outer = self.local(local, span);
                match self.folded(outer) {
                    Some(constant) => return Ok(constant),
                    None => (Code::EnclosingLocal, "is a local variable of an enclosing function"),
                }
            }
            Some(Entity::Global(global)) => {
                return Ok(self.as_inline_variable(global, span).unwrap_or_else(|| self.global(global, span)));
            }
            Some(Entity::Constant { bits, ty }) => return Ok(self.add(ExprKind::Constant(bits), ty, span)),
            Some(Entity::Field(field)) => match self.this_as(field.owner, span) {
                Some(this) => return Ok(self.select_field(this, field, span)),
                None => (Code::NeedsObject, "is a member, and there is no object here"),
            },
            Some(Entity::Functions(_) | Entity::Intrinsic(_)) => (Code::NotAValue, "is a function, and must be called"),
            Some(_) => (Code::NotAValue, "is not a value"),
            None => match self.builtin_value(name) {
                Some(value) => return Ok(value),
                None => return self.undeclared(name),
            },
        };
        self.fail(code, span, format!("'{}' {problem}", self.text(name.symbol)))
    }

    pub(super) fn undeclared<T>(&mut self, name: ast::Name) -> Checked<T> {
        self.refuse_preview(name)?;
        let hint = self.similar_name(name.symbol, Wanted::Anything);
        self.fail(
            Code::Undeclared,
            name.span,
            format!("use of undeclared identifier '{}'{hint}", self.text(name.symbol)),
        )
    }

    pub fn local(&mut self, local: LocalId, span: Span) -> ExprId {
        self.add(ExprKind::Local(local), self.program.code.locals[local].ty, span)
    }

    pub fn global(&mut self, global: GlobalId, span: Span) -> ExprId {
        self.add(ExprKind::Global(global), self.program.globals[global].variable.ty, span)
    }

    pub(super) fn this(&mut self, span: Span) -> Checked<ExprId> {
        match self.frame.this() {
            Some(this) => Ok(self.local(this, span)),
            None => self.fail(Code::NeedsObject, span, "'this' can only be used in a method that is not static"),
        }
    }

    /// The part of `this` that is an `owner`.
    pub(super) fn this_as(&mut self, owner: hl::StructId, span: Span) -> Option<ExprId> {
        let this = self.local(self.frame.this()?, span);
        self.part_that_is(this, owner)
    }
}
