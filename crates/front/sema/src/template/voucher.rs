//! Spares the compilations that share a header from checking the bodies of its templates again and again.
//!
//! Those bodies are checked after the whole file. A shared beginning checks them once, in a copy of itself, and vouches
//! for those that leave no trace but their code. A compilation then checks only the ones that it reaches, unless a
//! later declaration could change what they mean.

use std::sync::Arc;

use hlslc_hl::{Function, FunctionId, Program, Scope};
use hlslc_source::{Id, Symbol};
use hlslc_spec::Stage;
use hlslc_syntax::ast::{self, DeclKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Request, Templates};
use crate::Checker;
use crate::names::{ScopeId, Wanted};

/// A long chain of instances lets a later one, which ends in it, stay within the limit on depth.
const DEEPEST_REQUEST: u32 = 4;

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
            if self.traces() != traces
                || added.map(|id| &self.program.functions[id]).any(is_seen_from_outside)
                || request.depth > DEEPEST_REQUEST
                // Any call may define one of these anew.
                || !self.program.vulkan.inline_types.is_empty()
            {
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
    fn traces(&self) -> [usize; 10] {
        // There is no `..`, so that whoever adds a field decides on it.
        let Program {
            types,
            namespaces,
            globals,
            computed_statics,
            constant_blocks,
            subobjects,
            // These only describe code, or tell what is worth searching for.
            names: _,
            functions: _,
            function_names: _,
            parameter_attributes: _,
            cast_orientations: _,
            written_modifiers: _,
            vulkan: _,
            code: _,
            order: _,
        } = &self.program;
        [
            self.diagnostics.as_slice().len(),
            types.structs.len(),
            types.enums.len(),
            namespaces.len(),
            globals.len(),
            computed_statics.len(),
            constant_blocks.len(),
            subobjects.len(),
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
            DeclKind::Namespace(_) => false,
            // Earlier code, too, sees the members of one in a namespace.
            DeclKind::Buffer { .. } => self.scope() != ScopeId::FILE,
            _ => voucher.callees.contains(&name) || scopes.declared(self.scope(), name, Wanted::Anything).is_some(),
        };
        if matters {
            self.declared.templates.voucher = None;
        }
    }

    /// Checks the requested bodies, but for those that have been vouched for and cannot run.
    pub fn check_needed_bodies(&mut self) {
        let Some(voucher) = self.declared.templates.voucher.take().filter(|voucher| self.can_rely_on(voucher)) else {
            return self.check_requested_bodies();
        };
        self.declared.templates.set_aside(&voucher);
        self.check_requested_bodies();
        self.reached_from(self.roots(), |checker, function| {
            checker.declared.templates.requests.extend(voucher.bodies.get(&function));
            checker.check_requested_bodies();
        });
    }

    /// Functions that are sought by name, or suggested in place of a missing one, must all exist.
    fn can_rely_on(&self, voucher: &Voucher) -> bool {
        let is_plain_entry = |(_, entry): (_, &Function)| {
            entry.body.is_some() && entry.scope == Scope::File && !voucher.callees.contains(&entry.result.name)
        };
        !matches!(self.options.profile.stage, Stage::Library | Stage::Hull)
            && self.program.functions_named(&self.options.entry).any(is_plain_entry)
    }
}
