//! What code may read, write and do. Every decision to skip a copy or to keep a value across other code asks here.
//!
//! The analysis is conservative: a function with no body writes all that it is given and all that it could reach, and a
//! place that an intrinsic is given is written.

mod access;
mod copies;
mod pins;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_spec::intrinsic::{Effect, Intrinsic};
use hlslc_spec::object::{ObjectKind, ResourceClass};
use rustc_hash::FxHashMap;

use crate::{Direction, ExprId, ExprKind, FunctionId, GlobalId, LocalId, Program, Stmt, StmtKind, Storage};
pub use access::{Access, Owner, Selector};
pub use copies::{CallSite, Privacy};
pub use pins::Pinning;

/// A function that writes more parts than this counts as writing the whole of their variables.
const MOST_PARTS: usize = 256;

bitflags::bitflags! {
    /// What code may do besides using locals and statics.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Actions: u8 {
        /// Reads what the application supplies, and the shader cannot change.
        const READS = 1 << 0;
        /// May change something.
        const WRITES = 1 << 1;
        /// Calls a function of another library, which may call back and so use any static.
        const CALLS_UNKNOWN = 1 << 2;
        /// Gets a value from other lanes of the wave or the quad.
        const CROSSES_LANES = 1 << 3;
        /// Picks a descriptor by an index, which the lanes that run it together must share.
        const PICKS_DESCRIPTOR = 1 << 4;
        /// Has an atomic operation, which may release a lock that other lanes wait for.
        const IS_ATOMIC = 1 << 5;
        /// Calls `NonUniformResourceIndex`.
        const MARKS_NON_UNIFORM = 1 << 6;
        /// Reads what may have changed by the next time: a UAV, groupshared memory or the state of a ray.
        const READS_STATE = 1 << 7;
        /// With any of these, it matters where and how often the code runs.
        const UNMOVABLE = Self::WRITES.bits() | Self::CROSSES_LANES.bits();
    }
}

/// Covers everything that the code calls, too.
#[derive(Debug, Default)]
pub struct Effects {
    pub actions: Actions,
    /// The statics that are mentioned, sorted.
    pub statics: Vec<GlobalId>,
    /// Those that may be stored to, if only with the value that they have.
    pub written_statics: Vec<GlobalId>,
    /// The groupshared variables that are mentioned, sorted.
    pub groupshared: Vec<GlobalId>,
    /// What may change in the variables that outlive the code, sorted. Those of a function are its parameters and
    /// the globals.
    pub writes: Vec<Access>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Life {
    /// A temporary, or a local of a function that has not been read.
    Unknown,
    Unwritten,
    Written,
}

/// Reads each function once, when it is first asked about.
pub struct Analysis<'a> {
    program: &'a Program,
    functions: Vec<OnceCell<Rc<Effects>>>,
    is_started: Vec<Cell<bool>>,
    locals: Vec<Cell<Life>>,
    is_read: Vec<Cell<bool>>,
    /// For each local that begins as a copy of a large place, the statements after its declaration.
    scopes: RefCell<FxHashMap<LocalId, &'a [Stmt]>>,
}

impl<'a> Analysis<'a> {
    pub fn new(program: &'a Program) -> Self {
        Analysis {
            program,
            functions: vec![OnceCell::new(); program.functions.len()],
            is_started: vec![Cell::new(false); program.functions.len()],
            locals: vec![Cell::new(Life::Unknown); program.code.locals.len()],
            is_read: vec![Cell::new(false); program.code.locals.len()],
            scopes: RefCell::default(),
        }
    }

    /// Whether `local` is a parameter or has a declaration, and so is not a temporary. Its function has been read.
    pub fn is_declared(&self, local: LocalId) -> bool {
        self.locals[local.index()].get() != Life::Unknown
    }

    /// Whether anything but its initialiser or its argument may set `local`.
    pub fn is_written(&self, local: LocalId) -> bool {
        self.locals[local.index()].get() != Life::Unwritten
    }

    /// Whether the value of `local` may be used. Its function has been read.
    pub fn is_read(&self, local: LocalId) -> bool {
        self.is_read[local.index()].get()
    }

    pub fn of_function(&self, id: FunctionId) -> Rc<Effects> {
        if let Some(known) = self.functions[id.index()].get() {
            return known.clone();
        }
        let function = &self.program.functions[id];
        let is_recursive = self.is_started[id.index()].replace(true);
        let mut scan = Scan::new(self);
        for (index, parameter) in function.parameters.iter().enumerate() {
            let is_output = parameter.direction != Direction::In && !(function.is_method && index == 0);
            let life = &self.locals[parameter.local.index()];
            if life.get() == Life::Unknown {
                life.set(if is_output { Life::Written } else { Life::Unwritten });
            }
        }
        let parameters = || function.parameters.iter().map(|parameter| parameter.local);
        match function.body.filter(|_| !is_recursive) {
            Some(body) => scan.stmts(&self.program.code.stmts[body]),
            None => {
                scan.found.actions = Actions::all() - Actions::MARKS_NON_UNIFORM;
                parameters().for_each(|local| scan.write(Access::whole(Owner::Local(local))));
            }
        }
        let mut effects = scan.finish();
        effects.writes.retain(|write| match write.owner {
            Owner::Local(local) => parameters().any(|parameter| parameter == local),
            Owner::Global(_) => true,
        });
        if effects.writes.len() > MOST_PARTS {
            effects.writes.iter_mut().for_each(|write| write.path.clear());
            effects.writes.dedup();
        }
        let effects = Rc::new(effects);
        if is_recursive { effects } else { self.functions[id.index()].get_or_init(|| effects).clone() }
    }

    pub fn of_stmts(&self, stmts: &'a [Stmt]) -> Effects {
        let mut scan = Scan::new(self);
        scan.stmts(stmts);
        scan.finish()
    }

    /// What evaluating `exprs` does. For an argument that leaves out what the callee does to it.
    pub fn of_exprs(&self, exprs: impl IntoIterator<Item = ExprId>) -> Effects {
        let mut scan = Scan::new(self);
        exprs.into_iter().for_each(|expr| scan.expr(expr));
        scan.finish()
    }

    /// Visits each part of `arguments[index]` that the call may write, or None for a part that is in no variable.
    fn for_each_written_part(&self, site: CallSite<'_>, index: usize, mut visit: impl FnMut(Option<Access>)) {
        let (code, argument) = (&self.program.code, site.arguments[index]);
        let (place, is_partial) = match code[argument].kind {
            ExprKind::Reference(place) => (place, true),
            ExprKind::InOut(place) => (place, self.program.is_passed_as_it_is(argument)),
            ExprKind::Out(place) => (place, false),
            _ => return,
        };
        let access = Access::of(code, place);
        match site.function.filter(|_| is_partial) {
            Some(callee) => {
                let parameter = Owner::Local(self.program.functions[callee].parameters[index].local);
                let writes = &self.of_function(callee).writes;
                let parts = writes.iter().filter(|write| write.owner == parameter);
                parts.for_each(|part| visit(access.clone().map(|access| access.narrowed(&part.path))));
            }
            None => visit(access),
        }
    }
}

/// One reading of some code.
struct Scan<'s, 'a> {
    analysis: &'s Analysis<'a>,
    found: Effects,
    /// The locals that the code declares.
    declared: Vec<LocalId>,
}

impl<'s, 'a> Scan<'s, 'a> {
    fn new(analysis: &'s Analysis<'a>) -> Self {
        Scan { analysis, found: Effects::default(), declared: Vec::new() }
    }

    fn finish(self) -> Effects {
        let Scan { mut found, mut declared, .. } = self;
        declared.sort_unstable();
        found.writes.retain(|write| !matches!(write.owner, Owner::Local(id) if declared.binary_search(&id).is_ok()));
        found.writes.sort_unstable();
        found.writes.dedup();
        for list in [&mut found.statics, &mut found.written_statics, &mut found.groupshared] {
            list.sort_unstable();
            list.dedup();
        }
        found
    }

    fn stmts(&mut self, stmts: &'a [Stmt]) {
        let code = &self.analysis.program.code;
        for (index, stmt) in stmts.iter().enumerate() {
            match stmt.kind {
                StmtKind::Declare { local, initializer } => self.declare(local, initializer, &stmts[index + 1..]),
                StmtKind::Discard => self.found.actions |= Actions::WRITES,
                _ => {}
            }
            stmt.exprs().for_each(|expr| self.expr(expr));
            code.for_each_body(stmt, |body| self.stmts(&code.stmts[body]));
        }
    }

    fn declare(&mut self, local: LocalId, initializer: Option<ExprId>, scope: &'a [Stmt]) {
        self.declared.push(local);
        let life = &self.analysis.locals[local.index()];
        if life.get() == Life::Unknown {
            life.set(Life::Unwritten);
            if initializer.is_some_and(|source| self.analysis.is_worth_aliasing(source)) {
                self.analysis.scopes.borrow_mut().insert(local, scope);
            }
        }
    }

    fn expr(&mut self, id: ExprId) {
        let program = self.analysis.program;
        let code = &program.code;
        match code[id].kind {
            ExprKind::Global(global) if program.globals[global].storage == Storage::Static => {
                self.found.statics.push(global);
            }
            ExprKind::Global(global) if program.globals[global].storage == Storage::Groupshared => {
                self.found.actions |= Actions::READS_STATE;
                self.found.groupshared.push(global);
            }
            ExprKind::Global(_) | ExprKind::ViewContents(_) => self.found.actions |= Actions::READS,
            ExprKind::ResourceElement { resource, .. } => self.found.actions |= self.reading(Some(resource)),
            ExprKind::Local(local) => self.analysis.is_read[local.index()].set(true),
            ExprKind::Index { .. } if program.types.has_object(code[id].ty) => {
                self.found.actions |= Actions::PICKS_DESCRIPTOR;
            }
            ExprKind::Assign { target, value } => {
                self.write_place(target, Access::of(code, target));
                self.expr(value);
                return self.target(target);
            }
            ExprKind::Out(target) => return self.target(target),
            ExprKind::Update { target, .. } => self.write_place(target, Access::of(code, target)),
            ExprKind::Call { function, arguments } => self.call(function, &code.operands[arguments]),
            ExprKind::Intrinsic { intrinsic, arguments } => self.intrinsic(intrinsic, &code.operands[arguments]),
            _ => {}
        }
        code.for_each_operand(id, |operand| self.expr(operand));
    }

    /// Reads the indices of a place that is only stored to.
    fn target(&mut self, place: ExprId) {
        let code = &self.analysis.program.code;
        match (code[place].kind, code.selection_base(place)) {
            (ExprKind::Local(_), _) => {}
            (_, None) => self.expr(place),
            (_, Some(base)) => {
                code.for_each_operand(place, |it| if it == base { self.target(base) } else { self.expr(it) });
            }
        }
    }

    fn call(&mut self, function: FunctionId, arguments: &[ExprId]) {
        let callee = self.analysis.of_function(function);
        self.found.actions |= callee.actions;
        self.found.statics.extend(&callee.statics);
        self.found.written_statics.extend(&callee.written_statics);
        self.found.groupshared.extend(&callee.groupshared);
        let of_globals = callee.writes.iter().filter(|write| matches!(write.owner, Owner::Global(_)));
        self.found.writes.extend(of_globals.cloned());
        for index in 0..arguments.len() {
            self.argument(CallSite { function: Some(function), arguments }, index);
        }
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[ExprId]) {
        self.found.actions |= match intrinsic.effect() {
            _ if intrinsic == Intrinsic::CreateResourceFromHeap => Actions::READS | Actions::PICKS_DESCRIPTOR,
            _ if matches!(intrinsic.recipe(), Recipe::Atomic(_) | Recipe::CompareExchange) => {
                Actions::WRITES | Actions::IS_ATOMIC
            }
            // It may be a wave operation or an atomic.
            _ if intrinsic == Intrinsic::InlineInstruction => Actions::WRITES | Actions::IS_ATOMIC,
            _ if intrinsic == Intrinsic::NonUniformResourceIndex => Actions::MARKS_NON_UNIFORM,
            _ if intrinsic.crosses_lanes() => Actions::CROSSES_LANES,
            _ if matches!(intrinsic.recipe(), Recipe::RayState) => Actions::READS_STATE,
            Effect::Pure => Actions::empty(),
            Effect::Reads => self.reading(arguments.first().copied()),
            Effect::Wave | Effect::Barrier | Effect::Any => Actions::WRITES,
        };
        let program = self.analysis.program;
        for (index, &argument) in arguments.iter().enumerate() {
            // The state of a ray query lies behind the number that its variable holds.
            if program.types.object(program.code[argument].ty).is_none_or(|it| it.kind != ObjectKind::RayQuery) {
                self.argument(CallSite::of_intrinsic(arguments), index);
            }
        }
    }

    fn reading(&self, source: Option<ExprId>) -> Actions {
        let program = self.analysis.program;
        let class = source.and_then(|source| program.types.object(program.code[source].ty)?.kind.class());
        if class == Some(ResourceClass::Srv) { Actions::READS } else { Actions::READS_STATE }
    }

    fn argument(&mut self, site: CallSite<'_>, index: usize) {
        let (analysis, argument) = (self.analysis, site.arguments[index]);
        let place = match analysis.program.code[argument].kind {
            ExprKind::Reference(place) => place,
            // Even a copy that comes back unchanged is stored, which others may see.
            ExprKind::Out(place) | ExprKind::InOut(place) => {
                self.note_store(place);
                place
            }
            _ => return,
        };
        analysis.for_each_written_part(site, index, |part| self.write_place(place, part));
    }

    /// `access` is the part of `place` that is written.
    fn write_place(&mut self, place: ExprId, access: Option<Access>) {
        self.note_store(place);
        access.into_iter().for_each(|access| self.write(access));
    }

    fn note_store(&mut self, place: ExprId) {
        let program = self.analysis.program;
        let is_seen_by_others = match program.code[program.code.root(place)].kind {
            ExprKind::Local(local) => {
                self.mark_written(local);
                program.is_groupshared(local)
            }
            ExprKind::Global(global) if program.globals[global].storage == Storage::Static => {
                self.found.written_statics.push(global);
                false
            }
            ExprKind::Global(global) => program.globals[global].storage == Storage::Groupshared,
            ExprKind::ViewContents(_) => false,
            _ => true,
        };
        if is_seen_by_others {
            self.found.actions |= Actions::WRITES;
        }
    }

    fn write(&mut self, access: Access) {
        if let Owner::Local(local) = access.owner {
            self.mark_written(local);
        }
        self.found.writes.push(access);
    }

    fn mark_written(&self, local: LocalId) {
        let life = &self.analysis.locals[local.index()];
        if life.get() == Life::Unwritten {
            life.set(Life::Written);
        }
    }
}
