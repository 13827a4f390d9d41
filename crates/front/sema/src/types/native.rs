//! Minimum-precision types under `-enable-16bit-types` or `-spirv`.
//!
//! They mean the 16-bit types with the former, and else the 32-bit ones, but stay distinct from them for overloading. So they are kept while the program is
//! checked, and replaced throughout at the end.

use hlslc_hl::{self as hl, BinaryOp, Number, Numeric, Object, Scalar, Type, TypeId, Types, UnaryOp};
use hlslc_source::Code;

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

fn full_scalar(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::Min10Float | Scalar::Min16Float => Scalar::Float32,
        Scalar::Min12Int | Scalar::Min16Int => Scalar::Int32,
        Scalar::Min16Uint => Scalar::Uint32,
        _ => scalar,
    }
}

type Meaning = fn(Scalar) -> Scalar;

fn replace(types: &mut Types, ty: TypeId, meaning: Meaning) -> TypeId {
    let replaced = match types.get(ty) {
        Type::Numeric(Numeric { scalar, shape }) => Type::Numeric(Numeric { scalar: meaning(scalar), shape }),
        Type::Array { element, length } => Type::Array { element: replace(types, element, meaning), length },
        Type::Object(object) => Type::Object(Object { element: replace(types, object.element, meaning), ..object }),
        _ => return ty,
    };
    types.intern(replaced)
}

fn replace_in_structs(types: &mut Types, meaning: Meaning) {
    for id in types.structs.ids() {
        let mut fields = std::mem::take(&mut types[id].fields);
        for (index, field) in (0..).zip(&mut fields) {
            if types.numeric(field.variable.ty).is_some_and(|numeric| numeric.scalar.is_min_precision()) {
                types[id].narrowed_fields.push(index);
            }
            field.variable.ty = replace(types, field.variable.ty, meaning);
            field.bit_fields.iter_mut().for_each(|bit_field| bit_field.ty = replace(types, bit_field.ty, meaning));
        }
        types[id].fields = fields;
    }
    for id in types.enums.ids() {
        types.enums[id].underlying = meaning(types.enums[id].underlying);
    }
}

fn widen_constants(types: &Types, code: &mut hl::Code) {
    for id in code.exprs.ids() {
        let expr = &mut code.exprs[id];
        if let (hl::ExprKind::Constant(bits), Some(Numeric { scalar, .. })) = (&mut expr.kind, types.numeric(expr.ty)) {
            *bits = hl::Number { scalar, bits: *bits }.convert(full_scalar(scalar)).bits;
        }
    }
}

fn is_same(narrow: Number, wide: Number) -> bool {
    narrow.convert(wide.scalar).bits == wide.bits
}

/// Notes which declarations and expressions have minimum precision, before their types stop telling.
fn note_relaxed(hl::Program { types, globals, functions, code, vulkan, .. }: &mut hl::Program) {
    let note = |types: &Types, variable: &mut hl::Variable| {
        if types.numeric(types.innermost(variable.ty)).is_some_and(|numeric| numeric.scalar.is_min_precision()) {
            variable.modifiers |= hl::Modifiers::RELAXED;
        }
    };
    for id in types.structs.ids() {
        let mut fields = std::mem::take(&mut types[id].fields);
        fields.iter_mut().for_each(|field| note(types, &mut field.variable));
        types[id].fields = fields;
    }
    globals.ids().for_each(|id| note(types, &mut globals[id].variable));
    functions.ids().for_each(|id| note(types, &mut functions[id].result));
    code.locals.ids().for_each(|id| note(types, &mut code.locals[id]));
    let is_relaxed = |ty| types.numeric(ty).is_some_and(|it| it.scalar.is_min_precision() && it.scalar.is_float());
    vulkan.relaxed.extend(code.exprs.ids().filter(|&id| is_relaxed(code.exprs[id].ty)));
}

impl Checker<'_> {
    /// A scalar as wide as `scalar` will be. It is for the constants that are no expressions, and so are not widened later.
    pub fn widened_scalar(&self, scalar: Scalar) -> Scalar {
        if self.is_for_vulkan() && !self.options.native_16bit { full_scalar(scalar) } else { scalar }
    }

    /// `None` if the result is another in the width that the operand will have.
    pub fn fold_unary(&self, op: UnaryOp, operand: Number) -> Option<Number> {
        Some(operand.unary(op))
            .filter(|&result| self.widened(operand).is_none_or(|wide| is_same(result, wide.unary(op))))
    }

    /// As [`Self::fold_unary`], and `None` too if there is no result.
    pub fn fold_binary(&self, op: BinaryOp, left: Number, right: Number) -> Option<Number> {
        let result = left.binary(op, right)?;
        let Some((left, right)) = self.widened(left).zip(self.widened(right)) else { return Some(result) };
        is_same(result, left.binary(op, right)?).then_some(result)
    }

    /// What an integer will be, if it is widened later.
    fn widened(&self, number: Number) -> Option<Number> {
        let scalar = self.widened_scalar(number.scalar);
        (scalar != number.scalar && scalar.is_integer()).then(|| number.convert(scalar))
    }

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
                Code::Conversion,
                written.span,
                format!("'{}' is promoted to '{}'", scalar.name(), promoted.name()),
            );
        }
    }

    pub fn replace_minimum_precision(&mut self) {
        if !self.declared.has_stand_in_types {
            return;
        }
        if !self.options.native_16bit {
            note_relaxed(&mut self.program);
        }
        let hl::Program { types, globals, functions, code, vulkan, .. } = &mut self.program;
        let meaning = if self.options.native_16bit { native_scalar } else { full_scalar };
        if !self.options.native_16bit {
            widen_constants(types, code);
            for (id, global) in globals.iter() {
                let texel = types.object(types.innermost(global.variable.ty)).and_then(|it| types.numeric(it.element));
                if texel.is_some_and(|texel| texel.scalar.is_min_precision()) {
                    vulkan.of_mut(hl::vulkan::Subject::Global(id)).has_narrow_texels = true;
                }
            }
        }
        replace_in_structs(types, meaning);
        let mut update = |ty: &mut TypeId| *ty = replace(types, *ty, meaning);
        globals.ids().for_each(|id| update(&mut globals[id].variable.ty));
        functions.ids().for_each(|id| update(&mut functions[id].result.ty));
        vulkan.buffer_pointers.values_mut().for_each(|pointer| update(&mut pointer.pointee));
        code.locals.ids().for_each(|id| update(&mut code.locals[id].ty));
        code.exprs.ids().for_each(|id| update(&mut code.exprs[id].ty));
    }
}
