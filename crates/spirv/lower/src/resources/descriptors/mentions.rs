//! Finds the counters and heaps that [written code](crate::written) mentions. As in DXC they take bindings, and
//! counters take them in the order of their first mention.

use hlslc_hl::{ExprId, ExprKind, FunctionId};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::object::ObjectKind;

use super::declarations::{DeclarationId, Declarations, has_counter};
use crate::written::{self, Mention};

#[derive(Default)]
pub struct Mentions {
    /// With repeats.
    pub counters: Vec<DeclarationId>,
    pub has_resources: bool,
    pub has_samplers: bool,
}

/// Declares the counters that `roots` and their callees mention.
pub fn scan(declarations: &mut Declarations<'_>, roots: impl IntoIterator<Item = FunctionId>) -> Mentions {
    let program = declarations.program;
    let mut scan = Scan { declarations, found: Mentions::default() };
    written::visit(program, roots, &mut |mention| match mention {
        Mention::Expr(id) => scan.visit(id),
        Mention::Copied(value) => scan.note_counter(value),
    });
    scan.found
}

struct Scan<'s, 'a> {
    declarations: &'s mut Declarations<'a>,
    found: Mentions,
}

impl Scan<'_, '_> {
    fn visit(&mut self, id: ExprId) {
        let program = self.declarations.program;
        match program.code[id].kind {
            ExprKind::Assign { value, .. } => self.note_counter(value),
            ExprKind::Call { arguments, .. } => {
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
