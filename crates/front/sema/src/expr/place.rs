//! Which expressions can be written to.

use hlslc_hl::{ExprId, ExprKind, GlobalId, Modifiers, Storage, TypeId, Variable};
use hlslc_source::{Code, Span, Symbol};
use hlslc_spec::intrinsic::Effect;
use hlslc_syntax::ast;
use smallvec::SmallVec;

use super::Arguments;
use crate::types::Qualified;
use crate::{Checked, Checker};

impl Checker<'_> {
    pub fn require_writable(&mut self, place: ExprId) -> Checked<()> {
        self.require_writable_at(place, self.span(place))
    }

    /// Whether evaluating `expr` twice could be told from evaluating it once.
    pub fn has_effects(&self, expr: ExprId) -> bool {
        self.program.code.any_expr(expr, &|part| match self.kind(part) {
            ExprKind::Assign { .. } | ExprKind::Update { .. } | ExprKind::Call { .. } => true,
            ExprKind::Intrinsic { intrinsic, .. } => intrinsic.effect() != Effect::Pure,
            _ => false,
        })
    }

    /// As in C++, a comma, an assignment and a prefix increment denote places, and so do selections from them. In the
    /// high-level module they are values, so this adds their work to `steps` and gives the place that remains.
    pub(super) fn separate_place(&mut self, expr: ExprId, steps: &mut Arguments) -> ExprId {
        let mut kind = self.kind(expr);
        match &mut kind {
            ExprKind::Sequence(first, last) => {
                steps.push(*first);
                self.separate_place(*last, steps)
            }
            ExprKind::Assign { target, .. } | ExprKind::Update { target, yields_old: false, .. } => {
                let place;
                (*target, place) = self.pin(*target);
                steps.push(self.rebuilt(expr, kind));
                place
            }
            ExprKind::Member { base, .. }
            | ExprKind::Index { base, .. }
            | ExprKind::Swizzle { base, .. }
            | ExprKind::BitField { unit: base, .. } => {
                let whole = *base;
                *base = self.separate_place(whole, steps);
                if *base == whole { expr } else { self.rebuilt(expr, kind) }
            }
            _ => expr,
        }
    }

    /// `expr` as the result of an operation that changes nothing, such as `+x` or `(float)x`. A scalar is then no longer
    /// a place, so no overload can write to it, nor a choice of which an `if` skips one arm.
    pub(super) fn as_value(&mut self, expr: ExprId) -> ExprId {
        let is_scalar = self.program.types.is_scalar(self.ty(expr));
        let is_test =
            self.ty(expr) == TypeId::BOOL && matches!(self.kind(expr), ExprKind::Select { .. } | ExprKind::Unary(..));
        if is_test || is_scalar && self.is_lvalue(expr) { self.rebuilt(expr, ExprKind::Convert(expr)) } else { expr }
    }

    /// `place` with a swizzle of a swizzle made one, which may no longer repeat a component: `v.xx.y`.
    pub(super) fn merged_swizzle(&mut self, place: ExprId) -> ExprId {
        let ExprKind::Swizzle { base, components: outer } = self.kind(place) else { return place };
        let ExprKind::Swizzle { base, components: inner } = self.kind(base) else { return place };
        let merged = self.rebuilt(place, ExprKind::Swizzle { base, components: inner.then(outer) });
        self.merged_swizzle(merged)
    }

    /// The selections of `place`, from `root` instead.
    pub(super) fn with_root(&mut self, place: ExprId, root: ExprId) -> ExprId {
        let mut kind = self.kind(place);
        let Some(base) = parts_of(&mut kind).next() else { return root };
        *base = self.with_root(*base, root);
        self.rebuilt(place, kind)
    }

    /// Two expressions for `place`: one that saves its subscripts as it evaluates them, and one that reads what was saved.
    fn pin(&mut self, place: ExprId) -> (ExprId, ExprId) {
        let (mut first, mut later) = (self.kind(place), self.kind(place));
        for (position, (first, later)) in parts_of(&mut first).zip(parts_of(&mut later)).enumerate() {
            (*first, *later) = match self.kind(*first) {
                ExprKind::Constant(_) => continue,
                _ if position == 0 && self.is_stored(*first) => self.pin(*first),
                _ => self.save(*first),
            };
        }
        (self.rebuilt(place, first), self.rebuilt(place, later))
    }

    /// `place` as it is once `steps` have run, whatever happens later to what its subscripts read. It may be in a cast
    /// or a choice. A value is saved.
    pub(super) fn fixed_place(&mut self, place: ExprId, steps: &mut Arguments) -> ExprId {
        let mut kind = self.kind(place);
        match &mut kind {
            ExprKind::Convert(whole) if self.partly_cast_place(place).is_some() => {
                *whole = self.fixed_place(*whole, steps);
            }
            ExprKind::Conditional { condition, accept, reject } if self.is_chosen_variable(place) => {
                *condition = self.saved(*condition, steps);
                (*accept, *reject) = (self.fixed_place(*accept, steps), self.fixed_place(*reject, steps));
            }
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::ViewContents(_) => return place,
            selection => {
                let has_index_first =
                    matches!(*selection, ExprKind::Index { base, .. } if self.program.has_index_first(base));
                let mut parts: SmallVec<[_; 3]> = parts_of(selection).enumerate().collect();
                if parts.is_empty() {
                    return self.saved(place, steps);
                }
                if has_index_first {
                    parts.reverse();
                }
                for (position, part) in parts {
                    *part = if position == 0 { self.fixed_place(*part, steps) } else { self.saved(*part, steps) };
                }
            }
        }
        self.rebuilt(place, kind)
    }

    /// The place that `expr` selects from or is, past any comma, assignment or prefix increment.
    pub(super) fn denoted_place(&self, expr: ExprId) -> ExprId {
        match self.kind(self.program.code.root(expr)) {
            ExprKind::Sequence(_, place)
            | ExprKind::Assign { target: place, .. }
            | ExprKind::Update { target: place, yields_old: false, .. } => self.denoted_place(place),
            _ => expr,
        }
    }

    /// Whether `expr` is stored somewhere, but cannot be written.
    pub fn is_read_only(&self, expr: ExprId) -> bool {
        let place = self.denoted_place(expr);
        self.is_const_place(place) || (self.is_stored(place) && self.writability(place).is_err())
    }

    fn is_stored(&self, expr: ExprId) -> bool {
        let root = self.kind(self.program.code.root(expr));
        matches!(root, ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::ResourceElement { .. })
    }

    /// An assignment of `value` to a new temporary, and that temporary.
    pub fn save(&mut self, value: ExprId) -> (ExprId, ExprId) {
        let (ty, span) = (self.ty(value), self.span(value));
        let temporary = self.program.code.locals.push(Variable::new(Symbol::EMPTY, ty, span));
        let target = self.add(ExprKind::Local(temporary), ty, span);
        (self.add(ExprKind::Assign { target, value }, ty, span), target)
    }

    /// `value`, read from a temporary that has the keywords of `spelled`.
    pub fn held_as(&mut self, value: ExprId, spelled: Qualified) -> ExprId {
        let (span, (assignment, temporary)) = (self.span(value), self.save(value));
        if let ExprKind::Local(local) = self.kind(temporary) {
            let name = ast::Name { symbol: Symbol::EMPTY, span };
            self.program.code.locals[local] =
                self.new_variable(name, Qualified { is_const: false, ..spelled }, ast::Modifiers::NONE);
        }
        self.sequence(&[assignment, temporary], span)
    }

    /// A node of `kind` in the place of `expr`.
    fn rebuilt(&mut self, expr: ExprId, kind: ExprKind) -> ExprId {
        self.add(kind, self.ty(expr), self.span(expr))
    }

    pub(super) fn require_writable_at(&mut self, place: ExprId, at: Span) -> Checked<()> {
        if let Err(problem) = self.writability(place) {
            return self.fail(Code::NotWritable, at, format!("cannot write to {problem}"));
        }
        self.note_write(place);
        Ok(())
    }

    /// Fails with a description of `place` if it cannot be written.
    fn writability(&self, place: ExprId) -> Result<(), String> {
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
            ExprKind::Swizzle { components, .. } if components.has_repeats() => {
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

    fn global_writability(&self, id: GlobalId) -> Result<(), String> {
        let global = &self.program.globals[id];
        self.variable_writability(&global.variable)?;
        match global.storage {
            Storage::Static | Storage::Groupshared => {}
            Storage::Uniform(_) if self.is_writable_uniform(global.variable.ty) => {}
            Storage::Uniform(_) => {
                return Err(format!("'{}': a global that is not static is read-only", self.text(global.variable.name)));
            }
        }
        Ok(())
    }
}

/// What a place selects from, and then its subscripts.
fn parts_of(place: &mut ExprKind) -> impl Iterator<Item = &mut ExprId> {
    let parts = match place {
        ExprKind::Member { base, .. } | ExprKind::Swizzle { base, .. } | ExprKind::BitField { unit: base, .. } => {
            [Some(base), None, None]
        }
        ExprKind::Index { base, index } => [Some(base), Some(index), None],
        ExprKind::ResourceElement { resource, coordinate, level } => [Some(resource), level.as_mut(), Some(coordinate)],
        _ => [None, None, None],
    };
    parts.into_iter().flatten()
}
