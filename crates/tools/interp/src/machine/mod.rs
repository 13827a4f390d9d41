//! Runs thread groups. Each wave of a group runs until it ends or meets a barrier, then the next one does.

mod control;
mod lanes;
mod resources;
mod step;
mod wave;

use hlslc_llvm::FunctionId;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use self::wave::Wave;
use crate::program::Storage;
use crate::{Descriptor, Finding, Host, Problem, Program, Rounding, Site, Word};

const MAX_THREADS: u32 = 1024;
/// The most registers and private memory that the threads of a group may have between them.
const MAX_GROUP_SCALARS: usize = 1 << 28;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Lanes in a wave: a power of two up to [`Settings::MAX_WAVE_SIZE`].
    pub wave_size: u32,
    /// The most instructions that the threads of one group may run between them.
    pub step_limit: u64,
    pub rounding: Rounding,
}

impl Settings {
    pub const MAX_WAVE_SIZE: u32 = 128;
}

impl Default for Settings {
    fn default() -> Self {
        Settings { wave_size: 32, step_limit: 100_000_000, rounding: Rounding::Nearest }
    }
}

/// The result of a run, whose error is the finding that ended it.
type Outcome<T = ()> = Result<T, Finding>;

pub struct Machine<'a> {
    program: &'a Program<'a>,
    host: &'a mut dyn Host,
    settings: Settings,
    /// A handle's bits are its position here.
    descriptors: IndexSet<Descriptor, FxBuildHasher>,
    findings: Vec<Finding>,
    group: [u32; 3],
    group_memory: Vec<Word>,
    steps_taken: u64,
    /// The instruction and thread being run, for findings.
    site: Site,
    thread: u32,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program<'a>, host: &'a mut dyn Host, settings: Settings) -> Self {
        let (descriptors, findings, group, group_memory, steps_taken, thread) = Default::default();
        let site = Site::NOWHERE;
        Machine { program, host, settings, descriptors, findings, group, group_memory, steps_taken, site, thread }
    }

    /// The problems that did not end a run, one of each kind for each instruction.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Runs the entry point's thread groups, in order of x, then y, then z.
    pub fn dispatch(&mut self, [width, height, depth]: [u32; 3]) -> Outcome {
        let entry = self.program.module().entry().ok_or_else(|| self.unavailable("a library cannot be dispatched"))?;
        let threads = entry.state.threads().into_iter().fold(1, u32::saturating_mul);
        let mut groups = (0..depth).flat_map(|z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])));
        groups.try_for_each(|group| self.run_group(entry.function, group, threads))
    }

    /// Runs `threads` invocations of a function of any stage together. Each four in a row are a quad.
    pub fn run_group(&mut self, function: FunctionId, group: [u32; 3], threads: u32) -> Outcome {
        self.run_with_helpers(function, group, threads, &|_| false)
    }

    /// The same, with some threads that run only for the derivatives of their quad.
    pub fn run_with_helpers(
        &mut self,
        function: FunctionId,
        group: [u32; 3],
        threads: u32,
        is_helper: &dyn Fn(u32) -> bool,
    ) -> Outcome {
        (self.group, self.steps_taken) = (group, 0);
        self.group_memory.clone_from(&self.program.memory[Storage::Group as usize]);
        let start = self.program.starts[function.index()].ok_or_else(|| self.unavailable("the shader has no code"))?;
        let scalars = self.program.register_count as usize + self.program.memory[Storage::Thread as usize].len();
        if threads > MAX_THREADS || scalars.saturating_mul(threads as usize) > MAX_GROUP_SCALARS {
            return Err(self.unavailable(format!("{threads} threads of {scalars} values each are too large a group")));
        }
        let size = self.settings.wave_size;
        let new_wave = |first| Wave::new(self.program, start, first, size.min(threads - first));
        let mut waves: Vec<_> = (0..threads).step_by(size as usize).map(new_wave).collect();
        for wave in &mut waves {
            wave.helpers = (0..wave.width).filter(|&lane| is_helper(wave.first_thread + lane as u32)).collect();
        }
        loop {
            let barriers = waves.iter_mut().map(|wave| self.resume(wave)).collect::<Outcome<Vec<_>>>()?;
            let Some(&barrier) = barriers.iter().flatten().next() else { return Ok(()) };
            if let Some(stray) = barriers.iter().position(|&other| other != Some(barrier)) {
                (self.site, self.thread) = (barrier, waves[stray].first_thread);
                return Err(self.finding(Problem::DivergentBarrier));
            }
        }
    }

    fn finding(&self, problem: Problem) -> Finding {
        Finding { problem, site: self.site, origin: None, group: self.group, thread: self.thread }
    }

    fn unavailable(&self, message: impl Into<String>) -> Finding {
        self.finding(Problem::Unavailable(message.into()))
    }

    fn report(&mut self, problem: Problem, origin: Option<Site>) {
        if !self.findings.iter().any(|known| known.site == self.site && known.problem.code() == problem.code()) {
            let origin = origin.filter(|&origin| origin != Site::NOWHERE && origin != self.site);
            self.findings.push(Finding { origin, ..self.finding(problem) });
        }
    }

    /// The bits of a value that decides where control or data goes.
    fn choice(&mut self, word: Word) -> u64 {
        if word.undefined.is_some() {
            self.report(Problem::UndefinedChoice, word.undefined);
        }
        word.bits
    }
}
