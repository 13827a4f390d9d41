//! Minimum-precision types under `-enable-16bit-types`.
//!
//! They mean the 16-bit types then, but stay distinct from them for overloading. So they are kept while the program is
//! checked, and replaced throughout at the end.

use hlslc_hl::{self as hl, Numeric, Object, Scalar, Type, TypeId, Types};

use hlslc_syntax::ast;

use crate::Checker;

pub(super) fn native_scalar(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::Min10Float | Scalar::Min16Float => Scalar::Float16,
        Scalar::Min12Int | Scalar::Min16Int => Scalar::Int16,
        Scalar::Min16Uint => Scalar::Uint16,
        _ => scalar,
    }
}

fn replace(types: &mut Types, ty: TypeId) -> TypeId {
    let replaced = match types.get(ty) {
        Type::Numeric(Numeric { scalar, shape }) => Type::Numeric(Numeric { scalar: native_scalar(scalar), shape }),
        Type::Array { element, length } => Type::Array { element: replace(types, element), length },
        Type::Object(object) => Type::Object(Object { element: replace(types, object.element), ..object }),
        _ => return ty,
    };
    types.intern(replaced)
}

fn replace_in_structs(types: &mut Types) {
    for id in types.structs.ids() {
        let mut fields = std::mem::take(&mut types[id].fields);
        for (index, field) in (0..).zip(&mut fields) {
            if types.numeric(field.variable.ty).is_some_and(|numeric| numeric.scalar.is_min_precision()) {
                types[id].narrowed_fields.push(index);
            }
            field.variable.ty = replace(types, field.variable.ty);
            field.bit_fields.iter_mut().for_each(|bit_field| bit_field.ty = replace(types, bit_field.ty));
        }
        types[id].fields = fields;
    }
    for id in types.enums.ids() {
        types.enums[id].underlying = native_scalar(types.enums[id].underlying);
    }
}

impl Checker<'_> {
    /// Warns of a declaration whose minimum-precision type is compiled as another type.
    pub(super) fn warn_of_promotion(&mut self, written: &ast::Type) {
        let ast::BaseType::Numeric(scalar, _) = written.base else { return };
        let scalar = self.written_scalar(scalar);
        let promoted = match scalar {
            _ if self.options.native_16bit => native_scalar(scalar),
            Scalar::Min10Float => Scalar::Min16Float,
            Scalar::Min12Int => Scalar::Min16Int,
            _ => scalar,
        };
        if promoted != scalar {
            self.warning(
                "conversion",
                written.span,
                format!("'{}' is promoted to '{}'", scalar.name(), promoted.name()),
            );
        }
    }

    pub fn replace_minimum_precision(&mut self) {
        if !self.declared.has_stand_in_types {
            return;
        }
        let hl::Program { types, globals, functions, code, .. } = &mut self.program;
        replace_in_structs(types);
        let mut update = |ty: &mut TypeId| *ty = replace(types, *ty);
        globals.ids().for_each(|id| update(&mut globals[id].variable.ty));
        functions.ids().for_each(|id| update(&mut functions[id].result.ty));
        code.locals.ids().for_each(|id| update(&mut code.locals[id].ty));
        code.exprs.ids().for_each(|id| update(&mut code.exprs[id].ty));
    }
}
