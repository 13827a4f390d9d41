//! Moves the lanes of a wave through branches, calls and barriers.

use smallvec::SmallVec;

use super::wave::{Lanes, Path, Wave};
use super::{Machine, Outcome};
use crate::program::{Action, Edge, Step};
use crate::{Problem, Site, Word};

impl Machine<'_> {
    /// Runs `wave` to its end, or to the barrier that it returns.
    pub(super) fn resume(&mut self, wave: &mut Wave) -> Outcome<Option<Site>> {
        while let Some(paths) = wave.frames.last_mut() {
            let Some(earliest) = (0..paths.len()).min_by_key(|&index| paths[index].turn) else {
                wave.frames.pop();
                continue;
            };
            let path = paths.swap_remove(earliest);
            if let Some(barrier) = self.follow(wave, path)? {
                return Ok(Some(barrier));
            }
        }
        Ok(None)
    }

    /// Runs a path to the end of its block, a call or a barrier.
    fn follow(&mut self, wave: &mut Wave, mut path: Path) -> Outcome<Option<Site>> {
        let (program, lanes) = (self.program, path.lanes);
        let lane_count = u64::from(lanes.0.count_ones());
        self.thread = wave.first_thread + lanes.0.trailing_zeros();
        loop {
            let step = &program.steps[path.step];
            path.step += 1;
            self.site = step.site;
            self.steps_taken += lane_count;
            match &step.action {
                Action::Branch(edges) => return self.branch(wave, lanes, step, edges).map(|()| None),
                Action::Return => return Ok(None),
                Action::Call(callee) => {
                    let start = program.starts[callee.index()].filter(|_| wave.frames.len() < program.starts.len());
                    let step = start.ok_or_else(|| self.unavailable("a function calls itself"))?;
                    wait(wave, path);
                    wave.frames.push(vec![Path { step, turn: (0, 0), lanes }]);
                    return Ok(None);
                }
                Action::Operation { op, .. } if op.is_barrier() => {
                    if !synchronises(step, wave) {
                        continue;
                    }
                    if let Some(missing) = Lanes::below(wave.width).find(|&lane| !lanes.contains(lane)) {
                        self.thread = wave.first_thread + missing as u32;
                        return Err(self.finding(Problem::DivergentBarrier));
                    }
                    wait(wave, path);
                    return Ok(Some(step.site));
                }
                _ => self.execute(wave, lanes, step)?,
            }
        }
    }

    fn branch(&mut self, wave: &mut Wave, lanes: Lanes, step: &Step, edges: &[Edge]) -> Outcome {
        for lane in lanes {
            self.thread = wave.first_thread + lane as u32;
            let selector = step.operands.first().map(|&operand| self.choice(wave.get(operand, lane)));
            let Some(edge) = edges.iter().find(|edge| edge.case.is_none() || edge.case == selector) else { continue };
            let goes_round = edge.turn.1 != 0;
            if goes_round && self.steps_taken > self.settings.step_limit {
                return Err(self.finding(Problem::Runaway(self.settings.step_limit)));
            }
            // One phi may read another's old value.
            let words: SmallVec<[Word; 16]> = edge.moves.iter().map(|&(_, value)| wave.get(value, lane)).collect();
            for (&(register, _), word) in edge.moves.iter().zip(words) {
                wave.set(register, lane, word);
            }
            wait(wave, Path { step: edge.target, turn: edge.turn, lanes: Lanes(1 << lane) });
        }
        Ok(())
    }
}

/// Queues `path` in the running function, joined to any that waits at the same place.
fn wait(wave: &mut Wave, path: Path) {
    let Some(paths) = wave.frames.last_mut() else { return };
    match paths.iter_mut().find(|other| other.step == path.step && other.turn == path.turn) {
        Some(other) => other.lanes.0 |= path.lanes.0,
        None => paths.push(path),
    }
}

/// Whether a barrier waits for the group. Memory is always coherent here, so any other does nothing.
fn synchronises(step: &Step, wave: &Wave) -> bool {
    const GROUP_SYNC: u64 = 1;
    step.operands.last().is_some_and(|&flags| wave.get(flags, 0).bits & GROUP_SYNC != 0)
}
