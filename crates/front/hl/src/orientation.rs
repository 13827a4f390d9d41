//! The orientation that a matrix value keeps from its declaration, which is how a raw buffer's `Store` writes it.

use hlslc_spec::Orientation;

use crate::{ExprId, ExprKind, Program};

impl Program {
    /// As in DXC, where it is part of the type: an operator passes on that of its first operand with the result's
    /// shape, unless it converts that; a cast or a `Load<T>` replaces it, and choices and other intrinsics lose it.
    pub fn declared_orientation(&self, value: ExprId) -> Option<Orientation> {
        if let Some(&spelled) = self.cast_orientations.get(&value) {
            return spelled;
        }
        let code = &self.code;
        let storing = match code[value].kind {
            ExprKind::Local(local) => code.locals[local].storing,
            ExprKind::Global(global) => self.globals[global].variable.storing,
            ExprKind::Call { function, .. } => self.functions[function].result.storing,
            ExprKind::ResourceElement { resource, .. } => self.types.object(code[resource].ty)?.storing,
            ExprKind::Member { base, field } => {
                self.types.as_struct(code[base].ty)?.fields[field as usize].variable.storing
            }
            ExprKind::Index { base: operand, .. }
            | ExprKind::Sequence(_, operand)
            | ExprKind::Unary(_, operand)
            | ExprKind::Assign { target: operand, .. }
            | ExprKind::Update { target: operand, .. } => return self.declared_orientation(operand),
            ExprKind::Binary(_, left, right) if code[left].ty == code[value].ty => {
                let shape = |id: ExprId| self.types.numeric(code[id].ty).map(|numeric| numeric.shape);
                let is_reshaped = matches!(code[left].kind, ExprKind::Convert(operand) if shape(operand) != shape(left))
                    && self.cast_orientations.get(&left).is_none();
                return self.declared_orientation(if is_reshaped { right } else { left });
            }
            _ => return None,
        };
        Some(storing.orientation)
    }
}
