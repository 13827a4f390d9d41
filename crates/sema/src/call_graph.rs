//! Rejecting recursion in the functions that the entry point reaches.

use hlslc_hl::{AttributeArgument, AttributeKind, FunctionId};
use hlslc_source::{Span, Symbol};

use crate::Checker;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    New,
    Open,
    Done,
}

impl Checker<'_> {
    /// Records a call from the code being checked, and asks for the callee's body if it is a template's.
    pub fn note_call(&mut self, callee: FunctionId, span: Span) {
        match self.frame.function {
            Some(caller) => self.functions[caller].calls.push((callee, span)),
            None => self.functions[callee].is_called_at_file_scope = true,
        }
        self.request_body(callee, span);
    }

    pub fn reject_recursion(&mut self) {
        let entry = self.program.names.find(&self.options.entry);
        let functions = &self.program.functions;
        let entries = functions.iter().filter(|(_, function)| Some(function.result.name) == entry);
        let attributes = entries.flat_map(|(_, function)| &function.attributes);
        let mut names: Vec<Symbol> = attributes
            .filter_map(|attribute| match (attribute.kind, attribute.arguments.first()) {
                (AttributeKind::PatchConstantFunc, Some(&AttributeArgument::String(name))) => Some(name),
                _ => None,
            })
            .collect();
        names.extend(entry);

        let mut visits = vec![Visit::New; functions.len()];
        for root in self.program.functions.ids() {
            let is_root = names.contains(&self.program.functions[root].result.name)
                || self.functions[root].is_called_at_file_scope;
            if is_root && let Some((callee, span)) = self.find_cycle(root, &mut visits) {
                let name = self.text(self.program.functions[callee].result.name);
                let message = format!("recursive functions are not allowed: '{name}' calls itself");
                let diagnostic =
                    hlslc_source::Diagnostic::error("recursion", self.program.functions[callee].result.span, message);
                self.diagnostics.report(diagnostic.with_label(span, "through this call"));
                return;
            }
        }
    }

    /// A call that closes a cycle.
    fn find_cycle(&self, root: FunctionId, visits: &mut [Visit]) -> Option<(FunctionId, Span)> {
        visits[root.index()] = Visit::Open;
        let mut path = vec![(root, self.functions[root].calls.iter())];
        while let Some((function, calls)) = path.last_mut() {
            let Some(&(callee, span)) = calls.next() else {
                visits[function.index()] = Visit::Done;
                path.pop();
                continue;
            };
            match visits[callee.index()] {
                Visit::Open => return Some((callee, span)),
                Visit::Done => {}
                Visit::New => {
                    visits[callee.index()] = Visit::Open;
                    path.push((callee, self.functions[callee].calls.iter()));
                }
            }
        }
        None
    }
}
