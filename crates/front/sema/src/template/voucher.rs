//! Spares the compilations that share a header from checking the bodies of its templates again and again.
//!
//! Those bodies are checked after the whole file. A shared beginning checks them once, in a copy of itself, and vouches
//! for those that leave no trace but their code. A compilation then checks only the ones that it reaches, unless a
//! later declaration could change what they mean.

use std::sync::Arc;

use hlslc_hl::{Function, FunctionId};
use hlslc_source::{Id, Symbol};
use hlslc_spec::Stage;
use hlslc_syntax::ast::{self, DeclKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Request, Templates};
use crate::Checker;
use crate::names::Wanted;

#[derive(Clone, Default)]
pub(crate) struct Voucher {
    bodies: FxHashMap<FunctionId, Request>,
    /// The names by which they, and the bodies that they ask for, have sought functions.
    callees: FxHashSet<Symbol>,
    /// How many requests had been made.
    requests: usize,
    /// What checking them takes of the limit on instances.
    instances: u32,
}

impl Templates {
    /// Whether there are requests that no voucher has considered.
    pub fn has_new_requests(&self) -> bool {
        self.requests.len() > self.voucher.as_ref().map_or(0, |voucher| voucher.requests)
    }

    #[inline]
    pub fn note_callee(&mut self, name: Symbol) {
        if let Some(callees) = &mut self.callees {
            callees.insert(name);
        }
    }

    pub fn accept(&mut self, voucher: Voucher) {
        self.voucher = Some(Arc::new(voucher));
    }

    fn set_aside(&mut self, voucher: &Voucher) {
        self.requests.retain(|request| !voucher.bodies.contains_key(&request.function));
        self.instance_count += voucher.instances;
    }
}

impl Checker<'_> {
    /// Checks the requested bodies as the end of the file would, only to learn which of them can be left out.
    pub fn vouch(mut self) -> Voucher {
        let templates = &mut self.declared.templates;
        let mut voucher = templates.voucher.take().map(Arc::unwrap_or_clone).unwrap_or_default();
        voucher.requests = templates.requests.len();
        templates.set_aside(&voucher);
        templates.callees = Some(voucher.callees);
        let (direct, earlier_instances) = (templates.requests.clone(), templates.instance_count);
        let (mut callers, mut felt) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        while let Some(request @ Request { function, .. }) = self.declared.templates.requests.pop_front() {
            let (traces, functions) = (self.traces(), self.program.functions.len());
            self.check_request(request);
            let added = (functions..self.program.functions.len()).map(FunctionId::from_index);
            let is_seen_from_outside = |function: &Function| function.is_export || !function.attributes.is_empty();
            if self.traces() != traces || added.map(|id| &self.program.functions[id]).any(is_seen_from_outside) {
                felt.push(function);
            }
            self.declared.templates.note_callee(self.program.functions[function].result.name);
            for callee in self.declared.functions[function].calls.callees() {
                callers.entry(callee).or_default().push(function);
            }
        }
        // What leads to a diagnostic is named in it, and decides its place among the others.
        let mut needed = FxHashSet::default();
        while let Some(function) = felt.pop() {
            needed.insert(function);
            felt.extend(callers.remove(&function).unwrap_or_default());
        }
        let sound = direct.into_iter().filter(|request| !needed.contains(&request.function));
        voucher.bodies.extend(sound.map(|request| (request.function, request)));
        let templates = &mut self.declared.templates;
        let instances = voucher.instances + (templates.instance_count - earlier_instances);
        Voucher { callees: templates.callees.take().unwrap_or_default(), instances, ..voucher }
    }

    /// Counts of all that a body can add which matters even if nothing calls it.
    fn traces(&self) -> [usize; 6] {
        [
            self.diagnostics.as_slice().len(),
            self.program.globals.len(),
            self.program.types.structs.len(),
            self.program.types.enums.len(),
            self.declared.uniforms.writes(),
            self.declared.file_calls.callees().len(),
        ]
    }

    /// Drops the voucher if a declaration could change what a body means that is checked after it.
    pub fn reconsider_voucher(&mut self, id: ast::DeclId) {
        let (Some(voucher), scopes) = (&self.declared.templates.voucher, &self.declared.scopes) else { return };
        let mut decl = &self.ast[id];
        while let DeclKind::Template { declaration, .. } | DeclKind::Instantiation(declaration) = decl.kind {
            decl = &self.ast[declaration];
        }
        let (name, is_in_namespace) = (decl.name.symbol, scopes.is_namespace(self.scope()));
        let matters = match decl.kind {
            _ if decl.qualifier.is_some() || decl.specialization.is_some() => true,
            // One that a block declares belongs to the namespace around.
            DeclKind::Function(function) => {
                (is_in_namespace || function.body.is_none()) && voucher.callees.contains(&name)
            }
            _ if !is_in_namespace => false,
            DeclKind::Using(_) => true,
            DeclKind::Namespace(_) | DeclKind::Buffer { .. } => false,
            _ => voucher.callees.contains(&name) || scopes.declared(self.scope(), name, Wanted::Anything).is_some(),
        };
        if matters {
            self.declared.templates.voucher = None;
        }
    }

    /// Checks the requested bodies, but for those that have been vouched for and cannot run.
    pub fn check_needed_bodies(&mut self) {
        let entry =
            self.program.names.find(&self.options.entry).filter(|_| self.options.profile.stage != Stage::Library);
        let roots = self.declared.templates.voucher.as_ref().map(|_| self.roots()).unwrap_or_default();
        // Whatever else may be taken for the entry point, or be suggested in its place, must exist.
        let has_entry = roots.iter().any(|&root| Some(self.program.functions[root].result.name) == entry);
        let applies = |voucher: &Arc<Voucher>| has_entry && entry.is_some_and(|it| !voucher.callees.contains(&it));
        let Some(voucher) = self.declared.templates.voucher.take().filter(applies) else {
            return self.check_requested_bodies();
        };
        self.declared.templates.set_aside(&voucher);
        self.check_requested_bodies();
        // The initialiser of an instance's static may have become a root.
        let mut waiting = Vec::from_iter(roots.into_iter().chain(self.declared.file_calls.callees()));
        let mut reached = FxHashSet::default();
        while let Some(function) = waiting.pop() {
            if !reached.insert(function) {
                continue;
            }
            self.declared.templates.requests.extend(voucher.bodies.get(&function));
            self.check_requested_bodies();
            waiting.extend(self.declared.functions[function].calls.callees());
        }
    }
}
