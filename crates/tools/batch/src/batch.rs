//! One build from start to end, and the loop of `--watch`.

use std::io;
use std::num::NonZeroUsize;
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use hlslc::FileProvider;
use hlslc_driver::{Failure, Style, files};
use indicatif::{ProgressBar, ProgressStyle};

use crate::cache::ledger::Ledger;
use crate::cache::store::Store;
use crate::cache::{Compiler, Layout, Lock};
use crate::conflicts;
use crate::manifest::{Job, Manifest};
use crate::report::{Outcome, Report, Status};
use crate::snapshot::Snapshot;
use crate::workers::Workers;

const PROGRESS_TEMPLATE: &str = "{wide_bar} {pos}/{len} shaders, {eta} left";
const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
/// Watching takes at most one part in so many of a core, however many files there are.
const PAUSE_PER_SCAN: u32 = 50;

/// A manifest, which must be in the current folder, and how to build it.
pub struct Batch {
    manifest: String,
    /// These follow the arguments of every job.
    pub arguments: Vec<String>,
    /// Further files that no job may replace.
    pub other_inputs: Vec<String>,
    pub threads: NonZeroUsize,
    pub style: Style,
    pub(crate) compiler: Compiler,
}

impl Batch {
    pub fn new(manifest: &str) -> Batch {
        Batch {
            manifest: manifest.to_owned(),
            arguments: Vec::new(),
            other_inputs: Vec::new(),
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            style: Style::Plain,
            compiler: Compiler::running(),
        }
    }

    /// Fails only if the manifest cannot be used. Jobs that fail are in the report.
    pub fn build(&self) -> Result<Report, Failure> {
        self.build_from(&mut Snapshot::default())
    }

    /// Builds, and again whenever anything that the last build looked at has changed, until `show` fails.
    ///
    /// Polling works on network drives and in virtual machines, where change notifications do not.
    pub fn watch(&self, mut show: impl FnMut(Result<Report, Failure>) -> Result<(), Failure>) -> Result<(), Failure> {
        loop {
            let mut snapshot = Snapshot::default();
            show(self.build_from(&mut snapshot))?;
            let mut scan_start = Instant::now();
            while !snapshot.is_outdated() {
                thread::sleep(SHORTEST_PAUSE.max(scan_start.elapsed() * PAUSE_PER_SCAN));
                scan_start = Instant::now();
            }
        }
    }

    fn build_from(&self, snapshot: &mut Snapshot) -> Result<Report, Failure> {
        let start = Instant::now();
        let (manifest, layout, lock) = self.take_turn(snapshot)?;
        let jobs: Vec<_> = manifest.jobs().collect();
        if let Some((job, problem)) = conflicts::in_manifest(&jobs, &self.manifest) {
            return Err(self.locate(job.shader.line, problem.into()));
        }
        let cache_error = OnceLock::new();
        let note = |error| _ = cache_error.get_or_init(|| error);
        let lock = lock.and_then(Lock::begin).map_err(note);
        let outcomes = self.run(&jobs, snapshot, &layout, lock.as_ref().ok(), &cache_error);
        lock.map_or(Ok(()), Lock::finish).unwrap_or_else(note);
        let mut report = Report::new(&jobs, &outcomes, self.style);
        if let Some(error) = cache_error.get() {
            report.messages += &format!("hlslc: warning: cannot write to the cache '{}': {error}\n", manifest.cache);
        }
        report.time = start.elapsed();
        Ok(report)
    }

    /// Reads the manifest, once no other process is building it. A build can go on without the lock.
    fn take_turn(&self, snapshot: &mut Snapshot) -> Result<(Manifest, Layout, io::Result<Lock>), Failure> {
        loop {
            let path = &self.manifest;
            let bytes = snapshot.reader().read(path).map_err(|error| files::unreadable(path, &error))?;
            let manifest = Manifest::parse(&hlslc::decode(bytes))
                .map_err(|error| self.locate(error.line, error.message.into()))?;
            let layout = Layout::new(&manifest.cache, path);
            let lock = layout.create().and_then(|()| Lock::open(&layout.lock));
            match lock.and_then(|lock| Ok((lock.try_take()?, lock))) {
                Ok((false, lock)) => {
                    files::complain(&format!("hlslc: waiting for another build of '{path}'\n"));
                    lock.wait()?;
                    *snapshot = Snapshot::default();
                }
                taken => return Ok((manifest, layout, taken.map(|taken| taken.1))),
            }
        }
    }

    fn run(
        &self,
        jobs: &[Job<'_>],
        snapshot: &Snapshot,
        layout: &Layout,
        turn: Option<&Lock>,
        cache_error: &OnceLock<io::Error>,
    ) -> Vec<Outcome> {
        let ledger = &Ledger::load(&layout.ledger, self.compiler.stamp(), self.style);
        let store = Store { root: &layout.store, style: self.style };
        // It hides itself unless standard error is a terminal.
        let look = ProgressStyle::with_template(PROGRESS_TEMPLATE).expect("the template is valid");
        let progress = &ProgressBar::new(jobs.len() as u64).with_style(look);
        let claims = Mutex::default();
        let outcomes =
            Workers { batch: self, jobs, snapshot, ledger, store, turn, progress, cache_error, claims }.run();
        progress.finish_and_clear();
        if outcomes.iter().any(|outcome| outcome.status != Status::UpToDate) {
            let done = outcomes.iter().filter(|outcome| outcome.status != Status::Failed);
            if let Err(error) = ledger.save(&done.map(|outcome| &outcome.record).collect::<Vec<_>>()) {
                cache_error.get_or_init(|| error);
            }
        }
        outcomes
    }

    /// Puts a failure that has no place of its own on a line of the manifest.
    pub(crate) fn locate(&self, line: usize, failure: Failure) -> Failure {
        match failure {
            Failure::Message(message) => Failure::Located(format!("{}:{line}: error: {message}\n", self.manifest)),
            located => located,
        }
    }
}
