//! Writing to places: assignments, increments and `out` arguments.

use hlslc_hl::{BinaryOp, Direction, ExprId, ExprKind, GlobalId, Modifiers, Scalar, Storage, Type, TypeId, Variable};
use hlslc_source::Span;
use hlslc_syntax::ast;

use super::operator::binary_op;
use crate::convert::promoted;
use crate::{Checked, Checker};

impl Checker<'_> {
    pub(super) fn check_assignment(
        &mut self,
        op: Option<ast::BinaryOp>,
        target: ast::ExprId,
        value: ast::ExprId,
        at: u32,
        span: Span,
    ) -> Checked<ExprId> {
        let (target, value) = self.check_pair(target, value)?;
        let (ty, at) = (self.ty(target), Span::at(at));
        self.require_writable_at(target, at)?;
        let Some(op) = op else {
            let value = self.convert_at(value, ty, at)?;
            return Ok(self.add(ExprKind::Assign { target, value }, ty, span));
        };
        let scalar = self.operation_type(op, target, value, at)?.scalar;
        let shape = self.updated_type(target, op.spelling(), at)?.shape;
        let working = self.numeric_type(scalar, shape);
        let value = self.convert_operand(value, working, at)?;
        Ok(self.add(ExprKind::Update { op: binary_op(op), target, value, yields_old: false }, ty, span))
    }

    pub(super) fn check_increment(&mut self, written: ast::UnaryOp, target: ExprId, span: Span) -> Checked<ExprId> {
        use ast::UnaryOp::{PostDecrement, PostIncrement, PreIncrement};
        let numeric = self.updated_type(target, written.spelling(), span)?;
        if numeric.scalar == Scalar::Bool {
            return self.fail("operand-type", span, format!("'{}' cannot be applied to a bool", written.spelling()));
        }
        self.require_writable_at(target, span)?;
        let op = if matches!(written, PreIncrement | PostIncrement) { BinaryOp::Add } else { BinaryOp::Subtract };
        let working = self.numeric_type(promoted(numeric.scalar), numeric.shape);
        let value = self.integer(1, working, span);
        let yields_old = matches!(written, PostIncrement | PostDecrement);
        Ok(self.add(ExprKind::Update { op, target, value, yields_old }, self.ty(target), span))
    }

    fn updated_type(&mut self, target: ExprId, operator: &str, at: Span) -> Checked<hlslc_hl::Numeric> {
        if let Type::Enum(_) = self.program.types.get(self.ty(target)) {
            return self.fail("operand-type", at, format!("'{operator}' cannot update an enum"));
        }
        self.operand_type(target, operator, at)
    }

    /// The argument that passes `value` to a parameter.
    pub fn pass_argument(&mut self, value: ExprId, ty: TypeId, direction: Direction) -> Checked<ExprId> {
        if direction == Direction::In {
            return self.convert(value, ty);
        }
        self.require_writable(value)?;
        let span = self.span(value);
        // Converting the place gives the warnings, and narrows it to a base or to the components that are written.
        let converted = self.convert(value, ty)?;
        let place = if let ExprKind::Member { .. } = self.kind(converted) { converted } else { value };
        let place = self.written_part(place, ty, span)?;
        let kind = if direction == Direction::Out { ExprKind::Out(place) } else { ExprKind::InOut(place) };
        Ok(self.add(kind, ty, span))
    }

    fn written_part(&mut self, place: ExprId, parameter: TypeId, span: Span) -> Checked<ExprId> {
        let ty = self.ty(place);
        let is_reversible = self.conversion_cost(parameter, ty).is_some() || self.numeric(ty).is_none();
        if is_reversible && (ty == parameter || !self.has_bit_fields(ty) && !self.has_bit_fields(parameter)) {
            return Ok(place);
        }
        let message = format!("cannot convert from '{}' back to '{}'", self.type_name(parameter), self.type_name(ty));
        self.fail("no-conversion", span, message)
    }

    pub fn require_writable(&mut self, place: ExprId) -> Checked<()> {
        self.require_writable_at(place, self.span(place))
    }

    fn require_writable_at(&mut self, place: ExprId, at: Span) -> Checked<()> {
        self.writability(place).or_else(|problem| self.fail("not-writable", at, format!("cannot write to {problem}")))
    }

    /// Fails with a description of `place` if it cannot be written.
    fn writability(&mut self, place: ExprId) -> Result<(), String> {
        let types = &self.program.types;
        match self.kind(place) {
            ExprKind::Local(local) => self.variable_writability(&self.program.code.locals[local]),
            ExprKind::Global(global) => self.global_writability(global),
            ExprKind::Member { base, field } => {
                if let Some(record) = types.as_struct(self.ty(base)) {
                    self.variable_writability(&record.fields[field as usize].variable)?;
                }
                self.writability(base)
            }
            ExprKind::Index { base, .. } if types.object(self.ty(base)).is_some() => Err("a patch".to_owned()),
            ExprKind::Swizzle { components, .. } if has_repeats(components.components()) => {
                Err("a swizzle that repeats a component".to_owned())
            }
            ExprKind::Index { base, .. } | ExprKind::Swizzle { base, .. } | ExprKind::BitField { unit: base, .. } => {
                self.writability(base)
            }
            ExprKind::ResourceElement { resource, .. } | ExprKind::ViewContents(resource) => {
                match types.object(self.ty(resource)) {
                    Some(object) if object.kind.is_uav() => Ok(()),
                    _ => Err(format!("'{}', which is read-only", self.type_name(self.ty(resource)))),
                }
            }
            _ => Err("a value that is not stored anywhere".to_owned()),
        }
    }

    fn variable_writability(&self, variable: &Variable) -> Result<(), String> {
        match variable.modifiers.contains(Modifiers::CONST) {
            true => Err(format!("'{}', which is const", self.text(variable.name))),
            false => Ok(()),
        }
    }

    fn global_writability(&mut self, id: GlobalId) -> Result<(), String> {
        let global = &self.program.globals[id];
        self.variable_writability(&global.variable)?;
        match global.storage {
            Storage::Static | Storage::Groupshared => {}
            Storage::Uniform(_)
                if self.uniforms_are_writable() && !self.program.types.has_object(global.variable.ty) =>
            {
                self.written_uniforms.push(id);
            }
            Storage::Uniform(_) => {
                return Err(format!("'{}': a global that is not static is read-only", self.text(global.variable.name)));
            }
        }
        Ok(())
    }
}

fn has_repeats(components: &[u8]) -> bool {
    components.iter().enumerate().any(|(index, component)| components[..index].contains(component))
}
