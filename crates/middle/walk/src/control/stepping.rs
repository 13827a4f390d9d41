//! What `-Od` adds for a debugger, whether or not there is debug information: an instruction to stop at in each
//! statement, and `bool` variables at the width that they have in memory.
//!
//! A *stop* is a load from a constant, as in DXC. It is made during the walk, which gives it a moment, but placed only
//! after clean-up, so that it keeps nothing alive.

use hlslc_hl::{ExprKind, Scalar, Stmt, StmtKind};
use hlslc_llvm::{BlockId, Flags, History, InstId, Op, Point, TypeId};
use hlslc_opt::Builder;
use hlslc_source::Span;

use crate::{Target, Walk};

const STOP_ALIGNMENT: u32 = 4;

pub struct Stop {
    load: InstId,
    block: BlockId,
    statement: Span,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    #[inline]
    pub fn is_stepping(&self) -> bool {
        self.options.optimization_level == 0
    }

    /// Makes a stop for `stmt`, unless it does nothing or steers control, and so has a branch.
    #[cold]
    pub fn add_stop(&mut self, stmt: &Stmt) {
        if let StmtKind::Expr(_) | StmtKind::Declare { initializer: Some(_), .. } | StmtKind::Return(Some(_)) =
            stmt.kind
            && self.conventions.pads_statements
        {
            let (block, body) = (self.builder.block(), &mut self.builder.body);
            let load = body.create(Op::Load { align: STOP_ALIGNMENT }, Flags::NONE, TypeId::I32, &[], stmt.span.start);
            body.rewrites.get_or_insert_default();
            self.flow.stops.push(Stop { load, block, statement: stmt.span });
        }
    }

    /// If `stmt` has just set a local of `bool`s, computes each as an `i32`, which is all that PIX can show.
    #[cold]
    pub(super) fn widen_assigned_bools(&mut self, stmt: &Stmt) {
        let local = match stmt.kind {
            StmtKind::Declare { local, .. } => local,
            StmtKind::Expr(expr) => match self.program.written_root(expr) {
                Some(ExprKind::Local(local)) => local,
                _ => return,
            },
            _ => return,
        };
        let is_bool = self.types.numeric(self.code.locals[local].ty).is_some_and(|ty| ty.scalar == Scalar::Bool);
        if is_bool && self.is_in_registers(local) {
            self.set_span(stmt.span);
            self.load_local(local).into_iter().for_each(|leaf| _ = self.widen_bool(leaf));
        }
    }

    /// Places the stops of the statements that still run and do not start with an instruction of their own. `end` is
    /// the first moment after the walk, and `complete` gives them their operands.
    pub fn place_stops(&mut self, end: u32, complete: impl FnOnce(&mut Builder, &[InstId])) {
        let stops = std::mem::take(&mut self.flow.stops);
        if stops.is_empty() {
            return;
        }
        let body = &self.builder.body;
        let history = History::new(body, end);
        let needed = |Stop { load, block, statement }: Stop| {
            let (point, _) = history.point(block, load.0)?;
            let next = body[body[point.block][point.index]];
            let has_own = !next.op.is_terminator() && (statement.start..statement.end).contains(&next.position);
            (!has_own).then_some((point, load))
        };
        let mut loads: Vec<(Point, InstId)> = stops.into_iter().filter_map(needed).collect();
        loads.sort_by_key(|&(point, _)| point);
        if !loads.is_empty() {
            complete(&mut self.builder, &loads.iter().map(|&(_, load)| load).collect::<Vec<_>>());
            self.builder.body.insert(&loads);
        }
    }
}
