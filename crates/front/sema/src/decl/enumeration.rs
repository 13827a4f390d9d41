//! Enums.

use hlslc_hl::{self as hl, EnumId, ExprId, Number, Scalar, Shape, Type, TypeId};
use hlslc_number::NumberType;
use hlslc_source::{Code, List};
use hlslc_syntax::ast;

use crate::names::{Entity, ScopeId};
use crate::{Checked, Checker};

#[derive(Clone)]
pub(super) struct EnumInfo {
    scope: ScopeId,
    is_scoped: bool,
}

impl Checker<'_> {
    pub fn is_enum(&self, ty: TypeId) -> bool {
        matches!(self.program.types.get(ty), Type::Enum(_))
    }

    /// Whether `ty` is an enum that counts as an `int` among other types. In DXC all do, which cuts those of 64 bits.
    pub fn acts_as_int(&self, ty: TypeId) -> bool {
        matches!(self.program.types.get(ty), Type::Enum(id) if self.program.types.enums[id].underlying.bits() <= i32::BITS)
    }

    /// Whether `ty` is an enum with a value whose bits would be negative as an `int`.
    pub fn has_top_bit_enumerator(&self, ty: TypeId) -> bool {
        let Type::Enum(id) = self.program.types.get(ty) else { return false };
        self.program.types.enums[id].enumerators.iter().any(|&(_, bits)| i32::try_from(bits).is_err())
    }

    /// `value` as an `int`, if it is of an enum that `int` holds and the target is SPIR-V. There `a - b` can be negative.
    pub fn as_signed_for_vulkan(&mut self, value: ExprId) -> ExprId {
        let ty = self.ty(value);
        let is_signed = self.is_for_vulkan() && self.acts_as_int(ty) && !self.has_top_bit_enumerator(ty);
        if is_signed { self.cast(value, TypeId::INT) } else { value }
    }

    pub fn is_scoped_enum(&self, ty: TypeId) -> bool {
        matches!(self.program.types.get(ty), Type::Enum(id) if self.declared.records.enums[id].is_scoped)
    }

    pub fn enum_scope(&self, id: EnumId) -> ScopeId {
        self.declared.records.enums[id].scope
    }

    pub(super) fn declare_enum(&mut self, decl: ast::DeclId, written: ast::Enum) -> Checked<()> {
        let name = self.ast[decl].name;
        let Some(enumerators) = written.enumerators else {
            return self.fail(Code::EnumType, name.span, "an enum cannot be declared without its enumerators");
        };
        let written_scalar = written.underlying.map(|ty| self.underlying_scalar(ty)).transpose()?;
        let fixed = written_scalar.or(written.is_scoped.then_some(Scalar::Int32));
        let scope = self.declared.scopes.add_block(self.scope());
        self.declared.records.enums.push(EnumInfo { scope, is_scoped: written.is_scoped });
        let underlying = fixed.unwrap_or(Scalar::Int32);
        let (scope, span) = (self.declared.scopes.owner(scope), name.span);
        let declared = hl::Enum { name: name.symbol, scope, span, underlying, enumerators: Vec::new() };
        let id = self.program.types.enums.push(declared);
        let ty = self.program.types.intern(Type::Enum(id));
        self.declared.records.defined_types.insert((decl, self.owner()), ty);
        self.declare(name, Entity::Tag(ty))?;
        self.define_enum(id, ty, enumerators, fixed);
        Ok(())
    }

    fn underlying_scalar(&mut self, written: ast::TypeId) -> Checked<Scalar> {
        let ty = self.resolve_type(written)?.ty;
        match self.program.types.get(ty) {
            Type::Numeric(hl::Numeric { scalar, shape: Shape::Scalar }) if !scalar.is_float() => Ok(scalar),
            _ => self.fail(
                Code::EnumType,
                self.ast[written].span,
                format!("an enum cannot be based on '{}'", self.type_name(ty)),
            ),
        }
    }

    fn define_enum(&mut self, id: EnumId, ty: TypeId, enumerators: List<ast::Enumerator>, fixed: Option<Scalar>) {
        let scope = self.declared.records.enums[id].scope;
        let values = self.in_scope(scope, |checker| checker.enumerator_values(enumerators, fixed));
        let holds_all = |scalar: &Scalar| values.iter().all(|&value| scalar.format().range().contains(&value));
        let smallest = [Scalar::Uint32, Scalar::Int32, Scalar::Uint64].into_iter().find(holds_all);
        let underlying = fixed.or(smallest).unwrap_or(Scalar::Int64);
        self.program.types.enums[id].underlying = underlying;

        for (enumerator, &value) in self.ast[enumerators].iter().zip(&values) {
            let bits = Number::literal(value as i64).convert(underlying).bits;
            self.program.types.enums[id].enumerators.push((enumerator.name.symbol, bits));
            self.declared.scopes.bind(scope, enumerator.name.symbol, Entity::Constant { bits, ty });
            if !self.declared.records.enums[id].is_scoped {
                _ = self.declare(enumerator.name, Entity::Constant { bits, ty });
            }
        }
    }

    /// Until the closing brace, an enumerator has the type of its initialiser, or of the enumerator before it.
    fn enumerator_values(&mut self, enumerators: List<ast::Enumerator>, fixed: Option<Scalar>) -> Vec<i128> {
        let mut values: Vec<i128> = Vec::with_capacity(enumerators.len());
        let mut preferred = Scalar::Int32;
        for &ast::Enumerator { name, value } in &self.ast[enumerators] {
            let written = value.map(|value| self.written_enumerator(value));
            let next = values.last().map_or(0, |last| last + 1);
            let value;
            (value, preferred) = written.and_then(|it| self.recover(it, name.span)).unwrap_or((next, preferred));
            let smallest = [preferred, Scalar::Uint32, Scalar::Int64, Scalar::Uint64]
                .into_iter()
                .find(|&scalar| scalar.format().range().contains(&value));
            let Number { scalar, bits } =
                Number::literal(value as i64).convert(fixed.or(smallest).unwrap_or(Scalar::Int64));
            _ = self.declare(name, Entity::Constant { bits, ty: TypeId::scalar(scalar) });
            values.push(value);
        }
        values
    }

    fn written_enumerator(&mut self, written: ast::ExprId) -> Checked<(i128, Scalar)> {
        let value = self.check_expr(written)?;
        let scalar =
            self.numeric(self.ty(value)).map(|numeric| numeric.scalar).filter(|_| !self.is_enum(self.ty(value)));
        let scalar = scalar.filter(|scalar| matches!(scalar, Scalar::Uint32 | Scalar::Int64 | Scalar::Uint64));
        let wrapped = self.required_integer(value, "an enumerator")?;
        Ok((self.constant_number(value).map_or(wrapped.into(), Number::to_i128), scalar.unwrap_or(Scalar::Int32)))
    }
}
