//! Finds the counters and heaps that code mentions. As in DXC they take bindings even if that code is dead, and
//! counters take them in the order of their first mention.

use hlslc_hl::{ExprId, ExprKind, FunctionId, StmtKind};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::object::ObjectKind;

use super::declarations::{DeclarationId, Declarations, has_counter};

#[derive(Default)]
pub struct Mentions {
    /// With repeats.
    pub counters: Vec<DeclarationId>,
    pub has_resources: bool,
    pub has_samplers: bool,
}

/// Declares the counters. `roots` are the functions that may run, entries first.
pub fn scan(declarations: &mut Declarations<'_>, roots: [Vec<FunctionId>; 2]) -> Mentions {
    let program = declarations.program;
    let is_queued = vec![false; program.functions.len()];
    let mut scan = Scan { declarations, queue: Vec::new(), is_queued, found: Mentions::default() };
    for initializer in program.globals.iter().filter_map(|(_, global)| global.initializer) {
        scan.note_counter(initializer);
        program.code.walk_expr(initializer, &mut |id| scan.visit(id));
    }
    let (mut called, mut next) = (std::mem::take(&mut scan.queue), 0);
    called.iter().for_each(|function| scan.is_queued[function.index()] = false);
    for functions in roots {
        functions.into_iter().chain(called.drain(..)).for_each(|function| scan.enqueue(function));
        while let Some(&function) = scan.queue.get(next) {
            next += 1;
            let Some(body) = program.functions[function].body else { continue };
            program.code.walk_stmts(body, &mut |stmt| {
                if let StmtKind::Declare { initializer: Some(value), .. } | StmtKind::Return(Some(value)) = stmt.kind {
                    scan.note_counter(value);
                }
                stmt.exprs().for_each(|expr| program.code.walk_expr(expr, &mut |id| scan.visit(id)));
            });
        }
    }
    scan.found
}

struct Scan<'s, 'a> {
    declarations: &'s mut Declarations<'a>,
    queue: Vec<FunctionId>,
    is_queued: Vec<bool>,
    found: Mentions,
}

impl Scan<'_, '_> {
    fn enqueue(&mut self, function: FunctionId) {
        if !std::mem::replace(&mut self.is_queued[function.index()], true) {
            self.queue.push(function);
        }
    }

    fn visit(&mut self, id: ExprId) {
        let program = self.declarations.program;
        match program.code[id].kind {
            ExprKind::Assign { value, .. } => self.note_counter(value),
            ExprKind::Call { function, arguments } => {
                self.enqueue(function);
                program.code.operands[arguments].iter().for_each(|&argument| self.note_counter(argument));
            }
            ExprKind::Intrinsic { intrinsic: Intrinsic::IncrementCounter | Intrinsic::DecrementCounter, arguments } => {
                self.note_counter(program.code.operands[arguments][0]);
            }
            ExprKind::Intrinsic { intrinsic: Intrinsic::CreateResourceFromHeap, .. } => {
                match program.types.object(program.code[id].ty).map(|heap| heap.kind) {
                    Some(ObjectKind::HeapSampler) => self.found.has_samplers = true,
                    _ => self.found.has_resources = true,
                }
            }
            _ => {}
        }
    }

    /// `value` is copied, or asked for its counter.
    fn note_counter(&mut self, value: ExprId) {
        let (code, types) = (&self.declarations.program.code, &self.declarations.program.types);
        if !types.object(types.innermost(code[value].ty)).is_some_and(|object| has_counter(object.kind)) {
            return;
        }
        match code[code.root(value)].kind {
            ExprKind::Convert(inner) | ExprKind::Reference(inner) | ExprKind::InOut(inner) => self.note_counter(inner),
            ExprKind::Global(global) => {
                if let Some(buffers) = self.declarations.uniforms[global.index()].own {
                    self.found.counters.push(self.declarations.counter_of(buffers));
                }
            }
            _ => {}
        }
    }
}
