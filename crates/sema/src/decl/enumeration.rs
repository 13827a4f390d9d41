//! Enums.

use hlslc_hl::{self as hl, EnumId, Number, Scalar, Shape, Type, TypeId};
use hlslc_source::List;
use hlslc_syntax::ast;

use crate::names::{Entity, ScopeId, Wanted};
use crate::{Checked, Checker};

pub(crate) struct EnumInfo {
    pub scope: ScopeId,
    /// The bits of each enumerator.
    pub values: Vec<u64>,
    is_scoped: bool,
    is_defined: bool,
}

impl Checker<'_> {
    pub fn is_enum(&self, ty: TypeId) -> bool {
        matches!(self.program.types.get(ty), Type::Enum(_))
    }

    pub fn is_scoped_enum(&self, ty: TypeId) -> bool {
        matches!(self.program.types.get(ty), Type::Enum(id) if self.enums[id].is_scoped)
    }

    pub(super) fn declare_enum(&mut self, decl: ast::DeclId, written: ast::Enum) -> Checked<()> {
        let name = self.ast[decl].name;
        if written.enumerators.is_none() && written.underlying.is_none() && !written.is_scoped {
            return self.fail("enum-type", name.span, "an enum that is only declared needs an underlying type");
        }
        let underlying = written.underlying.map_or(Ok(Scalar::Int32), |ty| self.underlying_scalar(ty))?;
        let earlier = self.scopes.declared(self.scope, name.symbol, Wanted::Type).and_then(Entity::as_type);
        let id = match earlier.map(|earlier| self.program.types.get(earlier.ty)) {
            Some(Type::Enum(id)) if !self.enums[id].is_defined || written.enumerators.is_none() => id,
            _ => {
                let scope = self.scopes.add_block(self.scope);
                self.enums.push(EnumInfo {
                    scope,
                    values: Vec::new(),
                    is_scoped: written.is_scoped,
                    is_defined: false,
                });
                self.program.types.enums.push(hl::Enum {
                    name: name.symbol,
                    scope: self.scopes.owner(scope),
                    underlying,
                })
            }
        };
        let ty = self.program.types.intern(Type::Enum(id));
        self.defined_types.insert(decl, ty);
        self.declare(name, Entity::Tag(ty))?;
        if let Some(enumerators) = written.enumerators {
            self.define_enum(id, ty, enumerators);
        }
        Ok(())
    }

    fn underlying_scalar(&mut self, written: ast::TypeId) -> Checked<Scalar> {
        let ty = self.resolve_type(written)?.ty;
        match self.program.types.get(ty) {
            Type::Numeric(hl::Numeric { scalar, shape: Shape::Scalar }) if !scalar.is_float() => Ok(scalar),
            _ => self.fail(
                "enum-type",
                self.ast[written].span,
                format!("an enum cannot be based on '{}'", self.type_name(ty)),
            ),
        }
    }

    fn define_enum(&mut self, id: EnumId, ty: TypeId, enumerators: List<ast::Enumerator>) {
        let (scope, underlying) = (self.enums[id].scope, self.program.types.enums[id].underlying);
        let mut next = 0i64;
        for &ast::Enumerator { name, value } in &self.ast[enumerators] {
            let written =
                value.map(|value| self.in_scope(scope, |checker| checker.integer_value(value, "an enumerator")));
            let value = written.and_then(|written| self.recover(written, name.span)).unwrap_or(next);
            next = value.wrapping_add(1);
            let bits = Number::literal(value).convert(underlying).bits;
            self.enums[id].values.push(bits);
            // Until the closing brace, enumerators are plain integers.
            let entity = Entity::Constant { bits, ty: TypeId::scalar(underlying) };
            _ = self.in_scope(scope, |checker| checker.declare(name, entity));
        }
        for (index, enumerator) in self.ast[enumerators].iter().enumerate() {
            let entity = Entity::Constant { bits: self.enums[id].values[index], ty };
            self.scopes.bind(scope, enumerator.name.symbol, entity);
            if !self.enums[id].is_scoped {
                _ = self.declare(enumerator.name, entity);
            }
        }
        self.enums[id].is_defined = true;
    }
}
