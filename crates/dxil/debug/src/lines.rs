//! Turns the source offsets of instructions into `!dbg` locations, each with the chain of calls that it is inlined in.

use hlslc_llvm::{FunctionId, History, MdId, MdKind, Sharing};
use hlslc_walk::trace::{FrameId, FunctionTrace, frames};
use rustc_hash::FxHashMap;

use crate::describer::Describer;
use crate::nodes;

/// Makes the locations of one function.
pub(crate) struct Locator<'t> {
    pub trace: Option<&'t FunctionTrace>,
    own: MdId,
    /// The location of the call of each inlined frame.
    calls: FxHashMap<FrameId, MdId>,
    locations: FxHashMap<(FrameId, u32), MdId>,
}

impl Describer<'_> {
    pub fn describe_body(&mut self, id: FunctionId, trace: Option<&FunctionTrace>, own: MdId) {
        let mut locator = Locator { trace, own, calls: FxHashMap::default(), locations: FxHashMap::default() };
        let mut body = std::mem::take(&mut self.llvm[id].body);
        let mut history = History::new(&body, trace.map_or(0, |trace| trace.end));
        let frames = frames(&body, trace, &history);
        let notes = trace.map(|trace| self.notes(&body, trace, &mut history)).unwrap_or_default();
        body.attachments.reserve(frames.len() + notes.len());
        locator.locations.reserve(frames.len() / 2);
        for (inst, frame) in frames {
            if nodes::has_location(&body, inst) {
                body.attach(inst, MdKind::DBG, self.location(&mut locator, frame, body[inst].position));
            }
        }
        self.insert_notes(&mut body, &mut locator, &notes);
        self.llvm[id].body = body;
    }

    fn subprogram_of(&mut self, locator: &Locator<'_>, frame: FrameId) -> MdId {
        match locator.trace {
            Some(trace) if frame != FrameId::OUTERMOST => self.subprogram(trace.frames[frame].function),
            _ => locator.own,
        }
    }

    /// The innermost scope at `offset`, and the frame that it belongs to.
    pub fn scope_at(&mut self, locator: &Locator<'_>, frame: FrameId, offset: u32) -> (MdId, FrameId) {
        let nesting = self.code.outline.nesting(offset, self.origin.files);
        let (frame, blocks) = locator.trace.map_or((frame, &[][..]), |it| it.scope_in(self.program, frame, &nesting));
        let subprogram = self.subprogram_of(locator, frame);
        (self.block(subprogram, blocks), frame)
    }

    fn location(&mut self, locator: &mut Locator<'_>, frame: FrameId, offset: u32) -> MdId {
        locator.locations.get(&(frame, offset)).copied().unwrap_or_else(|| {
            let scope = self.scope_at(locator, frame, offset);
            let location = self.new_location(locator, scope, offset, Sharing::Interned);
            locator.locations.insert((frame, offset), location);
            location
        })
    }

    pub fn new_location(
        &mut self,
        locator: &mut Locator<'_>,
        (scope, frame): (MdId, FrameId),
        offset: u32,
        sharing: Sharing,
    ) -> MdId {
        let site = self.site(offset);
        let (scope, call) = (self.in_file_of(scope, site), self.call_location(locator, frame));
        self.llvm.metadata.new_location([site.line, site.column], scope, call, sharing)
    }

    /// It is distinct, so that two calls from one place are told apart.
    fn call_location(&mut self, locator: &mut Locator<'_>, frame: FrameId) -> Option<MdId> {
        let (caller, offset) = locator.trace?.frames[frame].caller?;
        Some(locator.calls.get(&frame).copied().unwrap_or_else(|| {
            let scope = self.scope_at(locator, caller, offset);
            let call = self.new_location(locator, scope, offset, Sharing::Distinct);
            locator.calls.insert(frame, call);
            call
        }))
    }
}
