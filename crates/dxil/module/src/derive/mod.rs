//! Everything that follows from a final module's code.
//!
//! One walk over the instructions gathers flags, counters, signature masks and used declarations. Graphics shaders
//! take a second for the dependencies of their outputs.

mod barrier;
mod counting;
mod dependencies;
mod module_flags;
mod op_flags;
mod requirements;
mod scan;

use hlslc_llvm::{Flags, FunctionId, InstId, Op, TypeId};

pub use self::requirements::Requirements;
use self::scan::Scan;
use crate::{
    Counters, EntryPoint, FunctionAnnotation, Mark, Module, OP_PREFIX, ResourceClass, ShaderFlags, Signatures,
    StageState,
};
pub use barrier::ScopedBarrier;

/// The address space of groupshared memory.
pub const GROUPSHARED_ADDRESS_SPACE: u32 = 3;
/// The least that an amplification shader declares. Microsoft's validator measures the address of its payload.
pub const LEAST_PAYLOAD_SIZE: u32 = 4;

impl Module {
    /// The last step of compiling or linking: fits optimised code to the rules of DXIL, and [derives](Self::derive).
    pub fn finish(&mut self) {
        self.emulate_helper_lanes();
        self.confine_guarded_indices();
        self.set_producer();
        self.derive();
    }

    /// Brings up to date all that follows from the code of a final module: shader flags, signature masks, ViewID
    /// state, counters, 64-bit atomic use and the size of an amplification shader's payload.
    ///
    /// It also removes unused declarations and variables, annotates entry functions, and gives instructions flagged
    /// [`Flags::PRECISE`] their DXIL form. It emits no metadata.
    pub fn derive(&mut self) {
        self.remove_unused_globals();
        let scan = Scan::of_module(self);
        self.flags = module_flags::complete(self, scan.needs.flags);
        self.counters = scan.counters;
        self.apply_usage(&scan);
        self.apply_precise(&scan.precise);
        self.remove_uncalled_declarations(&scan.called);
        self.annotate_entry_functions();

        self.view_id_state = dependencies::compute(self);
    }

    /// The flags that the code and declarations call for, whatever [`Self::flags`] says.
    pub fn compute_flags(&self) -> ShaderFlags {
        module_flags::complete(self, Scan::of_module(self).needs.flags)
    }

    /// Whether the flags would say that resources do not alias, if the options did not let them.
    pub fn flags_tell_aliasing(&self) -> bool {
        module_flags::tells_aliasing(self, Scan::of_module(self).needs.flags)
    }

    /// The statistics of the code, whatever [`Self::counters`] says.
    pub fn compute_counters(&self) -> Counters {
        Scan::of_module(self).counters
    }

    /// Sets only the usage and dynamic-index masks of signatures, which metadata before validator 1.5 lacks.
    pub fn derive_signature_usage(&mut self) {
        let scan = Scan::of_module(self);
        self.apply_signature_masks(&scan);
    }

    fn apply_usage(&mut self, scan: &Scan) {
        self.apply_signature_masks(scan);
        for resource in &mut self.resources[ResourceClass::Uav] {
            resource.has_atomic64 = scan.atomic64_uavs.contains(&resource.id);
        }
        for &(function, size) in &scan.dispatched_payloads {
            let entry = self.entries.iter_mut().find(|entry| entry.function == function);
            if let Some(StageState::Amplification { payload_size, .. }) = entry.map(|entry| &mut entry.state) {
                *payload_size = size.max(LEAST_PAYLOAD_SIZE);
            }
        }
    }

    /// A library's entries get their masks only when they are linked.
    fn apply_signature_masks(&mut self, scan: &Scan) {
        let Some(EntryPoint { signatures, .. }) = self.entry_mut() else { return };
        for kind in Signatures::KINDS {
            for element in &mut signatures[kind].elements {
                (element.usage_mask, element.dynamic_mask) = (0, 0);
            }
        }
        for access in &scan.signature_accesses {
            if let Some(element) = signatures[access.kind].elements.get_mut(access.element) {
                element.usage_mask |= 1 << access.column;
                element.dynamic_mask |= u8::from(access.row.is_none()) << access.column;
            }
        }
    }

    fn apply_precise(&mut self, precise: &[(FunctionId, InstId)]) {
        for run in precise.chunk_by(|a, b| a.0 == b.0) {
            let mut body = std::mem::take(&mut self.llvm[run[0].0].body);
            for &(_, inst) in run {
                body[inst].flags = body[inst].flags.difference(Flags::FAST | Flags::PRECISE);
                // A store computes nothing, so it can do without a mark that it may not have.
                let is_excused = body[inst].ty == TypeId::VOID && self.reads_minimum_precision(&body, inst);
                if body[inst].op == Op::Call && !is_excused {
                    Mark::Precise.set(&mut self.llvm, &mut body, inst);
                }
            }
            self.llvm[run[0].0].body = body;
        }
    }

    fn remove_uncalled_declarations(&mut self, called: &[bool]) {
        // No other profile is valid with one.
        let keeps_own = self.profile().is_offline();
        for (function, _) in self.llvm.functions.iter_mut().zip(called).filter(|(_, called)| !**called) {
            function.removed |= function.is_declaration() && (!keeps_own || function.name.starts_with(OP_PREFIX));
        }
    }

    fn annotate_entry_functions(&mut self) {
        for entry in &self.entries {
            for function in entry.functions().rev() {
                let parameters = || vec![Default::default(); self.llvm[function].body.params.len()];
                let blank = || FunctionAnnotation { parameters: parameters(), ..Default::default() };
                self.annotations.functions.entry(function).or_insert_with(blank);
            }
        }
    }
}
