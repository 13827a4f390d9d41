//! What the walk must know of a function or a loop before it starts on it, found by reading its code once.

use std::rc::Rc;

use hlslc_hl::effects::{Analysis, Effects};
use hlslc_hl::{self as hl, ExprId, ExprKind, FunctionId, GlobalId, LocalId, Modifiers, Stmt, StmtKind, Storage};
use hlslc_source::{List, Span};
use hlslc_spec::intrinsic::Effect;
use rustc_hash::FxHashMap;

use crate::cost;

/// How often a loop inside another is taken to be unrolled.
const INNER_LOOP_TRIPS: u32 = 3;

/// How many scalars one value or variable may have.
const LEAF_LIMIT: u32 = 1 << 20;

/// A larger local that a loop declares without a value keeps one for the next iteration only if it is an array, in memory.
pub const MOST_UNSET_LEAVES: u32 = 64;

/// Covers everything that the code calls, too.
pub struct Summary {
    pub effects: Rc<Effects>,
    /// Roughly how large the code is, in the units of [`cost`].
    pub cost: u32,
    /// Whether a variable index selects from a local or static array of resources.
    pub indexes_own_resources: bool,
    /// The locals that a variable index selects from, sorted.
    pub indexed_locals: Vec<LocalId>,
    /// The small locals and the arrays without objects that are declared without a value and set later, sorted.
    pub unset_locals: Vec<LocalId>,
    /// Whether a variable index selects from a static that is not constant.
    pub indexes_statics: bool,
    /// Whether it has a loop without `[unroll]`.
    pub has_plain_loop: bool,
    /// Whether there is a `return` other than the last statement. Not inherited from callees.
    pub returns_early: bool,
}

pub struct Summaries<'a> {
    program: &'a hl::Program,
    effects: &'a Analysis<'a>,
    functions: Vec<Option<Rc<Summary>>>,
    /// By the address of the loop; only ever looked up.
    loops: FxHashMap<*const hl::Loop, Rc<Summary>>,
    /// Something in the summarised code that is too large to hold.
    pub oversized: Option<Span>,
}

impl<'a> Summaries<'a> {
    pub fn new(program: &'a hl::Program, effects: &'a Analysis<'a>) -> Self {
        Summaries {
            program,
            effects,
            functions: vec![None; program.functions.len()],
            loops: FxHashMap::default(),
            oversized: None,
        }
    }

    pub fn of(&mut self, id: FunctionId) -> Rc<Summary> {
        if let Some(summary) = &self.functions[id.index()] {
            return summary.clone();
        }
        let function = &self.program.functions[id];
        let mut summary = Summary::new(self.effects.of_function(id));
        if let Some(body) = function.body {
            let ends_in_return =
                matches!(self.program.code.stmts[body].last(), Some(Stmt { kind: StmtKind::Return(_), .. }));
            summary.returns_early = self.scan_body(body, &mut summary) > usize::from(ends_in_return);
        }
        self.check_size(function.result.ty, function.result.span);
        for parameter in &function.parameters {
            let variable = &self.program.code.locals[parameter.local];
            self.check_size(variable.ty, variable.span);
        }
        self.functions[id.index()].insert(summary.finished()).clone()
    }

    /// The body of a loop, without its condition and step.
    pub fn of_loop_body(&mut self, repetition: &hl::Loop) -> Rc<Summary> {
        let key = std::ptr::from_ref(repetition);
        if let Some(summary) = self.loops.get(&key) {
            return summary.clone();
        }
        let mut summary = Summary::new(self.effects.of_stmts(&self.program.code.stmts[repetition.body]).into());
        self.scan_body(repetition.body, &mut summary);
        self.loops.entry(key).or_insert(summary.finished()).clone()
    }

    pub fn of_exprs(&mut self, exprs: impl IntoIterator<Item = ExprId> + Clone) -> Rc<Summary> {
        let mut summary = Summary::new(self.effects.of_exprs(exprs.clone()).into());
        exprs.into_iter().for_each(|expr| self.scan_expr(expr, &mut summary));
        summary.finished()
    }

    /// Whether walking `expr` once more, or not at all, changes nothing.
    pub fn is_pure(&self, expr: ExprId) -> bool {
        !self.program.code.any_expr(expr, &|id| self.program.written_root(id).is_some() || self.may_call_effects(id))
    }

    /// Whether the node `id` is a call that may do more than give a value.
    fn may_call_effects(&self, id: ExprId) -> bool {
        match self.program.code[id].kind {
            ExprKind::Call { .. } => true,
            ExprKind::Intrinsic { intrinsic, .. } => !matches!(intrinsic.effect(), Effect::Pure | Effect::Reads),
            _ => false,
        }
    }

    /// Gives the number of `return` statements.
    fn scan_body(&mut self, body: List<Stmt>, summary: &mut Summary) -> usize {
        let mut returns = 0;
        self.program.code.walk_stmts(body, &mut |stmt| {
            match stmt.kind {
                StmtKind::Declare { local, initializer } => {
                    let (types, ty) = (&self.program.types, self.program.code.locals[local].ty);
                    self.check_size(ty, stmt.span);
                    let is_unset = initializer.is_none() && self.effects.is_written(local);
                    if is_unset
                        && (types.leaf_count(ty) <= MOST_UNSET_LEAVES || types.is_array(ty))
                        && !types.has_object(ty)
                    {
                        summary.unset_locals.push(local);
                    }
                }
                StmtKind::Return(_) => returns += 1,
                StmtKind::If { .. } => summary.add_cost(cost::BRANCH),
                StmtKind::Switch { cases, .. } => summary.add_cost(cost::BRANCH * cases.len() as u32),
                StmtKind::Loop(ref inner) => {
                    summary.has_plain_loop |= !matches!(inner.hint, Some(hl::LoopHint::Unroll(_)));
                    let once = self.of_loop_body(inner).cost.saturating_add(cost::BRANCH);
                    summary.add_cost(once.saturating_mul(INNER_LOOP_TRIPS - 1));
                }
                _ => {}
            }
            stmt.exprs().for_each(|expr| self.scan_expr(expr, summary));
        });
        returns
    }

    fn scan_expr(&mut self, id: ExprId, summary: &mut Summary) {
        let (program, code) = (self.program, &self.program.code);
        summary.add_cost(cost::of_node(program, id));
        let is_external = |global: GlobalId| program.globals[global].storage != Storage::Static;
        match code[code.root(id)].kind {
            ExprKind::Global(global) if is_external(global) => {}
            ExprKind::ViewContents(_) | ExprKind::ResourceElement { .. } => {}
            _ => self.check_size(code[id].ty, code[id].span),
        }
        // A cast reads all of its operand, wherever that lies and however little it keeps.
        if let ExprKind::Convert(operand) = code[id].kind {
            self.check_size(code[operand].ty, code[id].span);
        }
        match code[id].kind {
            ExprKind::Index { base, index } if program.types.has_object(code[id].ty) => {
                let is_own = match code[code.root(base)].kind {
                    ExprKind::Global(global) => !is_external(global),
                    _ => program.types.flat_length(code[base].ty).is_some(),
                };
                summary.indexes_own_resources |= is_own && !matches!(code[index].kind, ExprKind::Constant(_));
            }
            ExprKind::Index { base, index } if !matches!(code[index].kind, ExprKind::Constant(_)) => {
                match code[code.root(base)].kind {
                    ExprKind::Local(local) => summary.indexed_locals.push(local),
                    ExprKind::Global(global) if !is_external(global) => {
                        summary.indexes_statics |=
                            !program.globals[global].variable.modifiers.contains(Modifiers::CONST);
                    }
                    _ => {}
                }
            }
            ExprKind::Call { function, .. } => self.scan_call(function, summary),
            _ => {}
        }
        code.for_each_operand(id, |operand| self.scan_expr(operand, summary));
    }

    fn check_size(&mut self, ty: hl::TypeId, span: Span) {
        if self.program.types.leaf_count(ty) > LEAF_LIMIT {
            self.oversized.get_or_insert(span);
        }
    }

    fn scan_call(&mut self, id: FunctionId, summary: &mut Summary) {
        let callee = self.of(id);
        summary.indexes_own_resources |= callee.indexes_own_resources;
        summary.indexed_locals.extend(&callee.indexed_locals);
        summary.unset_locals.extend(&callee.unset_locals);
        summary.indexes_statics |= callee.indexes_statics;
        summary.has_plain_loop |= callee.has_plain_loop;
        summary.add_cost(callee.cost);
    }
}

impl Summary {
    fn new(effects: Rc<Effects>) -> Self {
        Summary {
            effects,
            cost: 0,
            indexes_own_resources: false,
            indexed_locals: Vec::new(),
            unset_locals: Vec::new(),
            indexes_statics: false,
            has_plain_loop: false,
            returns_early: false,
        }
    }

    fn add_cost(&mut self, cost: u32) {
        self.cost = self.cost.saturating_add(cost);
    }

    fn finished(mut self) -> Rc<Summary> {
        for locals in [&mut self.indexed_locals, &mut self.unset_locals] {
            locals.sort_unstable();
            locals.dedup();
        }
        Rc::new(self)
    }
}
