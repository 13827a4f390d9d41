//! The errors that count only in functions that the entry point reaches: recursion, and those that were withheld.

use hlslc_hl::{AttributeKind, ExprId, ExprKind, Function, FunctionId, Scope};
use hlslc_source::{Code, Diagnostic, Reported, Span};
use hlslc_spec::Stage;
use rustc_hash::FxHashSet;

use crate::Checker;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    New,
    Open,
    Done,
}

/// What one function calls, or the code outside all functions.
#[derive(Clone, Default)]
pub(crate) struct Calls {
    callees: Vec<(FunctionId, Span)>,
    /// An error in the body that counts only if the entry point reaches it.
    withheld_error: Option<Box<Diagnostic>>,
}

impl Calls {
    pub fn callees(&self) -> impl ExactSizeIterator<Item = FunctionId> {
        self.callees.iter().map(|call| call.0)
    }

    pub fn has_withheld_error(&self) -> bool {
        self.withheld_error.is_some()
    }
}

impl Checker<'_> {
    /// Records a call from the code being checked, and asks for the callee's body if it is a template's.
    pub fn note_call(&mut self, callee: FunctionId, span: Span) {
        self.declared.templates.note_callee(self.program.function_names[callee.index()]);
        if self.is_unevaluated() {
            return;
        }
        let calls =
            self.frame.function().map_or(&mut self.declared.file_calls, |id| &mut self.declared.functions[id].calls);
        calls.callees.push((callee, span));
        self.request_body(callee, span);
    }

    /// Records the calls in an expression that was checked elsewhere.
    pub fn note_calls_in(&mut self, expr: ExprId) {
        let mut waiting = vec![expr];
        while let Some(expr) = waiting.pop() {
            self.program.code.for_each_operand(expr, |operand| waiting.push(operand));
            if let ExprKind::Call { function, .. } = self.kind(expr) {
                self.note_call(function, self.span(expr));
            }
        }
    }

    /// Reports an error unless it is in a function that turns out to be unused, which is then left without a body.
    pub fn report_if_called(&mut self, diagnostic: Diagnostic) -> Reported {
        let Some(function) = self.frame.function() else { return self.diagnostics.report(diagnostic) };
        self.declared.functions[function].calls.withheld_error.get_or_insert(Box::new(diagnostic));
        Reported
    }

    pub fn has_withheld_error(&self) -> bool {
        self.frame.function().is_some_and(|function| self.declared.functions[function].calls.has_withheld_error())
    }

    pub fn check_call_graph(&mut self, roots: &[FunctionId]) {
        let mut visits = vec![Visit::New; self.declared.functions.len()];
        if let Some((callee, call)) = roots.iter().find_map(|&root| self.find_cycle(root, &mut visits)) {
            let function = self.program.functions[callee].result;
            let message = format!("recursive functions are not allowed: '{}' calls itself", self.text(function.name));
            self.diagnostics.report(
                Diagnostic::error(Code::Recursion, function.span, message).with_label(call, "through this call"),
            );
        }
        let reached = self.declared.functions.ids().filter(|function| visits[function.index()] != Visit::New);
        let mut withheld =
            Vec::from_iter(reached.filter_map(|id| self.declared.functions[id].calls.withheld_error.as_deref()));
        // The order of instances depends on code that cannot run.
        withheld.sort_by_key(|&error| (error.span.start, &error.message));
        withheld.into_iter().for_each(|error| _ = self.diagnostics.report(error.clone()));
    }

    /// The functions that may be run from outside, or by the initialisers of globals.
    pub fn roots(&self) -> Vec<FunctionId> {
        let functions = &self.program.functions;
        let mut roots = Vec::from_iter(self.declared.file_calls.callees());
        if self.options.profile.stage == Stage::Library {
            let is_offered = |function: &Function| {
                function.is_exported(&self.options.library)
                    || function.attributes.iter().any(|attribute| attribute.kind != AttributeKind::NoInline)
            };
            roots.extend(functions.ids().filter(|&id| is_offered(&functions[id])));
            roots.extend(self.patch_functions(functions.ids()));
        } else {
            let entries = || self.program.functions_named(&self.options.entry);
            roots.extend(entries().filter(|(_, entry)| !matches!(entry.scope, Scope::Struct(_))).map(|(id, _)| id));
            roots.extend(self.patch_functions(entries().map(|(id, _)| id)));
            if self.options.has_vulkan_exports() {
                roots.extend(functions.ids().filter(|&id| functions[id].is_export));
            }
        }
        roots.sort_unstable_by_key(|id| id.index());
        roots.dedup();
        roots
    }

    /// The functions that `entries` may name as their patch constant functions.
    pub fn patch_functions(&self, entries: impl Iterator<Item = FunctionId>) -> Vec<FunctionId> {
        let names = entries.flat_map(|entry| self.program.attribute_texts(entry, AttributeKind::PatchConstantFunc));
        names.flat_map(|name| self.program.patch_constant_candidates(name)).collect()
    }

    /// `waiting` and all that they call. Each function is given to `prepare` before its calls are read.
    pub fn reached_from(
        &mut self,
        mut waiting: Vec<FunctionId>,
        prepare: impl Fn(&mut Self, FunctionId),
    ) -> FxHashSet<FunctionId> {
        let mut reached = FxHashSet::default();
        while let Some(function) = waiting.pop() {
            if reached.insert(function) {
                prepare(self, function);
                waiting.extend(self.declared.functions[function].calls.callees());
            }
        }
        reached
    }

    /// A call that closes a cycle.
    fn find_cycle(&self, root: FunctionId, visits: &mut [Visit]) -> Option<(FunctionId, Span)> {
        visits[root.index()] = Visit::Open;
        let mut path = vec![(root, self.declared.functions[root].calls.callees.iter())];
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
                    path.push((callee, self.declared.functions[callee].calls.callees.iter()));
                }
            }
        }
        None
    }
}
