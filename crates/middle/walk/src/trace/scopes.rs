//! Finds the frames and scopes that instructions and variables belong to.

use std::cell::LazyCell;

use hlslc_hl::Program;
use hlslc_hl::outline::Nesting;
use hlslc_llvm::{Body, History, InstId};
use rustc_hash::FxHashMap;

use super::{FrameId, FunctionTrace, Subject};

/// Where a variable is declared.
pub struct Declaration {
    pub offset: u32,
    /// An offset in its scope.
    pub inside: u32,
    /// For a parameter, its number from 1.
    pub argument: Option<u32>,
}

impl FunctionTrace {
    /// The frame that code with this `nesting` belongs to, and the blocks around it there: `frame`, or a caller whose
    /// code has run on into it. Code from outside any function, such as a default argument, counts as part of `frame`.
    pub fn scope_in<'n>(&self, program: &Program, frame: FrameId, nesting: &'n Nesting) -> (FrameId, &'n [u32]) {
        let start = |frame: FrameId| program.functions[self.frames[frame].function].result.span.start;
        let mut callers = std::iter::successors(Some(frame), |&frame| Some(self.frames[frame].caller?.0));
        callers.find(|&it| nesting.function == Some(start(it))).map_or((frame, &[]), |frame| (frame, &nesting.blocks))
    }

    /// A static counts as a variable of the outermost function.
    pub fn declaration(&self, program: &Program, subject: Subject) -> Declaration {
        let function = &program.functions[self.frames[subject.frame()].function];
        let is_subject = |local| matches!(subject, Subject::Local(own, _) if own == local);
        let argument = function.parameters.iter().position(|it| is_subject(it.local)).map(|it| it as u32 + 1);
        let start = function.result.span.start;
        // `this` has the place of the method's first declaration.
        let is_this = function.is_method && argument == Some(1);
        let offset = if is_this { start } else { subject.variable(program).span.start };
        let is_in_block = argument.is_none() && matches!(subject, Subject::Local(..));
        Declaration { offset, inside: if is_in_block { offset } else { start }, argument }
    }
}

/// The frame of each instruction. One that the optimiser has made goes with the next from the same source offset, or
/// else with the first that ever came from there.
pub fn frames(body: &Body, trace: Option<&FunctionTrace>, history: &History<'_>) -> Vec<(InstId, FrameId)> {
    let Some(trace) = trace else { return body.placed().map(|inst| (inst, FrameId::OUTERMOST)).collect() };
    let walked = (0..trace.end).rev().map(|moment| (body[InstId(moment)].position, moment));
    let first_moments = LazyCell::new(|| walked.collect::<FxHashMap<u32, u32>>());
    let mut next = None;
    let frame = |inst: InstId| {
        let offset = body[inst].position;
        let alike = next.filter(|&(other, _)| other == offset).map(|(_, moment)| moment);
        let moment = history.moment(inst).or(alike).or_else(|| first_moments.get(&offset).copied());
        next = moment.map(|moment| (offset, moment));
        (inst, moment.map_or(FrameId::OUTERMOST, |moment| trace.frame_at(moment)))
    };
    body.placed().rev().map(frame).collect()
}
