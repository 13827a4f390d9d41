//! Which expressions can be written to.

use hlslc_hl::{ExprId, ExprKind, GlobalId, Modifiers, Storage, Variable};
use hlslc_source::Span;

use crate::{Checked, Checker};

impl Checker<'_> {
    pub fn require_writable(&mut self, place: ExprId) -> Checked<()> {
        self.require_writable_at(place, self.span(place))
    }

    /// Whether evaluating `expr` twice could be told from evaluating it once.
    pub fn has_effects(&self, expr: ExprId) -> bool {
        use ExprKind::{Assign, Call, Intrinsic, Update};
        let mut found = matches!(self.kind(expr), Assign { .. } | Update { .. } | Call { .. } | Intrinsic { .. });
        self.program.code.for_each_operand(expr, |operand| found = found || self.has_effects(operand));
        found
    }

    /// The place that an assignment or a prefix increment denotes, as in C++, once it has been evaluated.
    pub(super) fn denoted_place(&self, expr: ExprId) -> Option<ExprId> {
        match self.kind(expr) {
            ExprKind::Sequence(_, last) => self.denoted_place(last),
            ExprKind::Assign { target, .. } | ExprKind::Update { target, yields_old: false, .. } => {
                Some(target).filter(|&target| !self.has_effects(target))
            }
            _ => None,
        }
    }

    pub(super) fn require_writable_at(&mut self, place: ExprId, at: Span) -> Checked<()> {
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
                    Some(object) if object.kind.has_writable_elements() => Ok(()),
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
            Storage::Uniform(_) if self.is_writable_uniform(global.variable.ty) => {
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
