//! Notes the frames and variables of the walk, if a [`Trace`] was asked for.
//!
//! Nothing here emits an instruction, interns a constant or spends work, so tracing cannot change the code.

use crate::trace::{Fact, Frame, FrameId, FunctionTrace, Record, Subject, Trace};
use hlslc_hl::{FunctionId, LocalId};
use hlslc_llvm::{self as llvm, Cfg, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Binding, IN_MEMORY, VariableId};
use crate::place::{Place, Root};
use crate::{Target, Walk};

/// A variable with more leaves than this is described only where it is in memory.
const MOST_LEAVES: u32 = 4096;

/// A function with more records than this has none, as a part of them would show stale values.
const MOST_RECORDS: usize = 1 << 21;

#[derive(Default)]
pub struct Tracer {
    finished: Vec<FunctionTrace>,
    /// The functions being built, innermost last.
    open: Vec<OpenFunction>,
}

struct OpenFunction {
    trace: FunctionTrace,
    /// The frames being walked, innermost last.
    frames: Vec<FrameId>,
    /// For each slot, the leaves of named variables that it stands for. Passing in place gives it several.
    names: FxHashMap<u32, SmallVec<[(Subject, u32); 1]>>,
    /// The names of places that have no slots, such as constant buffers. Their values are seen when they are accessed.
    watched: Vec<(Subject, Place)>,
    /// The variables that may turn out to be in memory, each with a record of when it got its name.
    arrays: Vec<(VariableId, Record)>,
}

impl OpenFunction {
    fn is_full(&self) -> bool {
        self.trace.records.len() > MOST_RECORDS
    }

    fn frame(&self) -> FrameId {
        self.frames.last().copied().unwrap_or(FrameId::OUTERMOST)
    }
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    fn traced(&mut self) -> Option<&mut OpenFunction> {
        self.tracer.as_mut()?.open.last_mut()
    }

    fn record_of(&self, subject: Subject, fact: Fact) -> Record {
        Record { subject, block: self.builder.block(), moment: self.moment(), fact }
    }

    fn record(&mut self, subject: Subject, fact: Fact) {
        let record = self.record_of(subject, fact);
        if let Some(open) = self.traced().filter(|open| !open.is_full()) {
            open.trace.records.push(record);
        }
    }

    pub fn begin_trace(&mut self, function: llvm::FunctionId, source: FunctionId) {
        let Some(tracer) = &mut self.tracer else { return };
        let (frames, names, watched, arrays) = Default::default();
        tracer.open.push(OpenFunction { trace: FunctionTrace::new(function, source), frames, names, watched, arrays });
        self.builder.body.rewrites = Some(Box::default());
    }

    /// Call it when the walk ends, before any clean-up.
    pub fn end_trace(&mut self) {
        let end = self.moment();
        let Some(tracer) = &mut self.tracer else { return };
        let Some(open) = tracer.open.pop() else { return };
        let (is_full, OpenFunction { mut trace, mut arrays, .. }) = (open.is_full(), open);
        if is_full {
            (trace.records, arrays) = Default::default();
        }
        arrays.sort_by_key(|array| array.0);
        for (variable, column, address) in self.variables.memory.columns() {
            let from = &arrays[arrays.partition_point(|array| array.0 < variable)..];
            let named = from.iter().take_while(|array| array.0 == variable);
            let fact = Fact::Stored { column: Some(column), address };
            trace.records.extend(named.map(|array| Record { fact, ..array.1 }));
        }
        let cfg = Cfg::new(&self.builder.body);
        trace.records.retain(|record| cfg.is_reachable(record.block));
        trace.end = end;
        tracer.finished.push(trace);
    }

    /// That of the function that was built last.
    pub fn take_latest_trace(&mut self) -> Option<FunctionTrace> {
        self.tracer.as_mut()?.finished.pop()
    }

    pub fn take_trace(&mut self) -> Trace {
        let functions = self.tracer.take().map(|tracer| tracer.finished).unwrap_or_default();
        Trace { functions, columns: self.columns.all() }
    }

    /// Begins the frame of a call at the current span.
    #[inline]
    pub fn enter_frame(&mut self, function: FunctionId) {
        let (moment, call) = (self.moment(), self.span().start);
        let Some(open) = self.traced() else { return };
        let frame = if open.frames.is_empty() && open.trace.frames[FrameId::OUTERMOST].function == function {
            FrameId::OUTERMOST
        } else {
            open.trace.frames.push(Frame { function, caller: Some((open.frame(), call)) })
        };
        open.frames.push(frame);
        open.trace.transitions.push((moment, frame));
    }

    #[inline]
    pub fn leave_frame(&mut self) {
        let moment = self.moment();
        let Some(open) = self.traced() else { return };
        let left = open.frames.pop().filter(|&frame| frame != FrameId::OUTERMOST);
        open.watched.retain(|watched| Some(watched.0.frame()) != left);
        open.trace.transitions.push((moment, open.frame()));
    }

    /// Lets the name `local` stand for `binding`.
    #[inline]
    pub fn bind(&mut self, local: LocalId, binding: Binding) {
        self.variables.bind(local, binding);
        if let Some(frame) = self.traced().filter(|open| !open.is_full()).map(|open| open.frame()) {
            self.trace_binding(Subject::Local(local, frame), binding);
        }
    }

    #[cold]
    pub(super) fn trace_binding(&mut self, subject: Subject, binding: Binding) {
        let declared = subject.variable(self.program);
        if !self.program.is_written_name(declared.name)
            || self.types.object(self.types.innermost(declared.ty)).is_some()
        {
            return;
        }
        let place = self.bound_place(binding);
        let is_whole = place.path.is_empty() && place.swizzle.is_none();
        match place.root {
            Root::Memory(address) if is_whole => return self.record(subject, Fact::Stored { column: None, address }),
            Root::Variable(id) if is_whole && self.variables[id].has_array => {
                let record = self.record_of(subject, Fact::Assigned { leaf: 0, value: None });
                self.traced().into_iter().for_each(|open| open.arrays.push((id, record)));
            }
            _ => {}
        }
        if self.types.leaf_count(declared.ty) > MOST_LEAVES {
            return self.record(subject, Fact::Assigned { leaf: 0, value: None });
        }
        match place.variable().zip(self.fixed_leaves(&place)) {
            Some((id, leaves)) => self.name_slots(subject, self.variables[id].first_slot, &leaves),
            None => self.watch(subject, place),
        }
    }

    fn name_slots(&mut self, subject: Subject, first_slot: u32, leaves: &[u32]) {
        for (leaf, slot) in (0..).zip(leaves.iter().map(|&offset| first_slot + offset)) {
            let value = Some(self.variables.slots.get(slot)).filter(|&value| value != IN_MEMORY);
            self.record(subject, Fact::Assigned { leaf, value });
            let Some(open) = self.traced() else { return };
            let names = open.names.entry(slot).or_default();
            names.retain(|name| name.0 != subject && is_open(&open.frames, name.0));
            names.push((subject, leaf));
        }
    }

    fn watch(&mut self, subject: Subject, place: Place) {
        self.forget_values(subject);
        let Some(open) = self.traced() else { return };
        open.watched.retain(|watched| watched.0 != subject);
        if place.swizzle.is_none() {
            open.watched.push((subject, place));
        }
    }

    fn forget_values(&mut self, subject: Subject) {
        for leaf in 0..self.types.leaf_count(subject.variable(self.program).ty) {
            self.record(subject, Fact::Assigned { leaf, value: None });
        }
    }

    /// Assigns to a slot, and tells whether its value changed.
    #[inline]
    pub fn assign_slot(&mut self, slot: u32, value: Value) -> bool {
        let has_changed = self.variables.slots.set(slot, value);
        if self.tracer.is_some() && has_changed {
            self.trace_slot(slot, |leaf, value| Fact::Assigned { leaf, value });
        }
        has_changed
    }

    /// Gives a slot the value that it has where paths meet.
    #[inline]
    pub fn merge_slot(&mut self, slot: u32, value: Value) {
        self.variables.slots.set(slot, value);
        if self.tracer.is_some() {
            self.trace_slot(slot, |leaf, value| Fact::Merged { leaf, value });
        }
    }

    #[cold]
    fn trace_slot(&mut self, slot: u32, fact: fn(u32, Option<Value>) -> Fact) {
        let value = Some(self.variables.slots.get(slot)).filter(|&value| value != IN_MEMORY);
        let Some(open) = self.traced() else { return };
        let mut names = open.names.get(&slot).cloned().unwrap_or_default();
        names.retain(|name| is_open(&open.frames, name.0));
        names.into_iter().for_each(|(subject, leaf)| self.record(subject, fact(leaf, value)));
    }

    /// Notes that `place` holds `values`, which were just read from it or written to it.
    #[cold]
    pub fn trace_access(&mut self, place: &Place, values: &[Value], is_write: bool) {
        let Some(open) = self.traced() else { return };
        let around = open.watched.iter().filter(|(_, named)| named.root == place.root);
        let around: Vec<_> = around.filter(|(_, named)| place.path.starts_with(&named.path)).cloned().collect();
        for (subject, named) in around {
            let mut part = place.clone();
            part.root_ty = named.ty;
            part.path.drain(..named.path.len());
            match self.fixed_leaves(&part) {
                Some(leaves) => (leaves.into_iter().zip(values))
                    .for_each(|(leaf, &value)| self.record(subject, Fact::Assigned { leaf, value: Some(value) })),
                None if is_write => self.forget_values(subject),
                None => {}
            }
        }
    }
}

/// Whether the frame of `subject` is among `frames`, which are in ascending order.
fn is_open(frames: &[FrameId], subject: Subject) -> bool {
    subject.frame() == FrameId::OUTERMOST || frames.binary_search(&subject.frame()).is_ok()
}
