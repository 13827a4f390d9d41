//! One build from start to end.

use std::collections::BTreeSet;
use std::io;
use std::num::NonZeroUsize;
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Instant;

use hlslc::Session;
use hlslc_driver::{Failure, Style, files};
use indicatif::{ProgressBar, ProgressStyle};
use wildmatch::WildMatch;

use crate::cache::ledger::Ledger;
use crate::cache::store::Store;
use crate::cache::{Compiler, Layout, Lock};
use crate::digest::Digest;
use crate::manifest::{Job, Manifest, Target};
use crate::report::{Report, Status};
use crate::snapshot::Snapshot;
use crate::workers::Workers;
use crate::{Depfile, HostFiles, conflicts};

const PROGRESS_TEMPLATE: &str = "{wide_bar} {pos}/{len} shaders, {eta} left";

/// A manifest, whose paths must start from the current folder, and how to build it.
pub struct Batch {
    manifest: String,
    /// These follow the arguments of every job.
    pub arguments: Vec<String>,
    /// Further files that no job may replace.
    pub other_inputs: Vec<String>,
    /// If there are any, a job is built only if one is found in its description or its output.
    pub patterns: Vec<String>,
    /// Whether the report says why each job was out of date.
    pub gives_reasons: bool,
    /// These count before those of the manifest.
    pub host_files: HostFiles,
    pub depfile: Option<Depfile>,
    pub threads: NonZeroUsize,
    pub style: Style,
    pub(crate) compiler: Compiler,
    /// Lasts from one build to the next.
    pub(crate) session: Session,
}

/// A manifest as one build reads it.
pub(crate) struct Plan {
    pub manifest: Manifest,
    pub layout: Layout,
    pub host_files: HostFiles,
    /// Whose layouts and registers they have: DXIL's, unless no job has that target.
    pub host_target: Target,
}

/// The jobs to build, and those that no pattern matches.
type Selection<'a> = (Vec<Job<'a>>, Vec<Job<'a>>);

impl Batch {
    pub fn new(manifest: &str) -> Batch {
        Batch {
            manifest: manifest.to_owned(),
            arguments: Vec::new(),
            other_inputs: Vec::new(),
            patterns: Vec::new(),
            gives_reasons: false,
            host_files: HostFiles::default(),
            depfile: None,
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            style: Style::Plain,
            compiler: Compiler::running(),
            session: Session::new(),
        }
    }

    /// Fails only if the manifest cannot be used. Jobs that fail are in the report.
    pub fn build(&self) -> Result<Report, Failure> {
        self.build_from(&mut Snapshot::default())
    }

    /// A line for each job, with its output and its state. Nothing is written.
    pub fn list(&self) -> Result<String, Failure> {
        let snapshot = Snapshot::default();
        let plan = self.plan(&snapshot)?;
        let ledger = Ledger::load(&plan.layout.ledger, self.compiler.stamp, self.style);
        let line = |&job: &Job<'_>| {
            let reason = ledger.reason(self.key(&plan, job), &job.output(), &snapshot);
            format!("{job}\t{}\t{}\n", job.output(), reason.as_deref().unwrap_or("up to date"))
        };
        Ok(self.select(&plan)?.0.iter().map(line).collect())
    }

    pub(crate) fn build_from(&self, snapshot: &mut Snapshot) -> Result<Report, Failure> {
        let start = Instant::now();
        let (plan, lock) = self.take_turn(snapshot)?;
        let selection = self.select(&plan)?;
        let (read_for_plan, cache_error) = (snapshot.files(), OnceLock::new());
        let note = |error| _ = cache_error.get_or_init(|| error);
        let lock = lock.and_then(Lock::begin).map_err(note);
        let mut report = self.run(&plan, selection, snapshot, lock.as_ref().ok(), &cache_error);
        report.inputs.extend(read_for_plan);
        if report.is_success()
            && let Err(failure) = self.write_common_files(&plan, snapshot, &mut report)
        {
            report.messages += &failure.into_text();
            report.has_other_failure = true;
        }
        lock.map_or(Ok(()), Lock::finish).unwrap_or_else(note);
        if let Some(error) = cache_error.get() {
            let cache = &plan.manifest.cache;
            report.messages += &format!("hlslc: warning: cannot write to the cache '{cache}': {error}\n");
        }
        report.time = start.elapsed();
        Ok(report)
    }

    fn plan(&self, snapshot: &Snapshot) -> Result<Plan, Failure> {
        let manifest = Manifest::load(&self.manifest, &snapshot.reader(), &self.arguments)?;
        let layout = Layout::new(&manifest.cache, &self.manifest);
        let has_dxil = manifest.shaders.iter().any(|shader| shader.target == Target::Dxil);
        let host_target = if has_dxil { Target::Dxil } else { Target::Spirv };
        Ok(Plan { host_files: self.host_files.or(&manifest.host_files), host_target, manifest, layout })
    }

    fn select<'a>(&self, plan: &'a Plan) -> Result<Selection<'a>, Failure> {
        let jobs: Vec<_> = plan.manifest.jobs().collect();
        if let Some((job, problem)) = conflicts::in_manifest(&jobs, &self.manifest) {
            return Err(job.shader.locate(problem.into()));
        }
        let texts = Vec::from_iter(self.patterns.iter().map(|text| text.replace('\\', "/")));
        let patterns = Vec::from_iter(texts.iter().map(|text| WildMatch::new(&format!("*{text}*"))));
        let matches =
            |pattern: &WildMatch, job: &Job<'_>| pattern.matches(&job.to_string()) || pattern.matches(&job.output());
        if let Some(idle) = patterns.iter().position(|pattern| !jobs.iter().any(|job| matches(pattern, job))) {
            return Err(format!("no job matches '{}'; --list shows them all", self.patterns[idle]).into());
        }
        Ok(jobs.into_iter().partition(|job| patterns.is_empty() || patterns.iter().any(|it| matches(it, job))))
    }

    /// What the ledger knows a job by.
    pub(crate) fn key(&self, plan: &Plan, job: Job<'_>) -> Digest {
        Digest::of_value((job.arguments(&self.arguments), plan.reflection_of(job)))
    }

    /// Reads the manifest, once no other process is building it. A build can go on without the lock.
    fn take_turn(&self, snapshot: &mut Snapshot) -> Result<(Plan, io::Result<Lock>), Failure> {
        loop {
            let plan = self.plan(snapshot)?;
            let lock = plan.layout.create().and_then(|()| Lock::open(&plan.layout.lock));
            match lock.and_then(|lock| Ok((lock.try_take()?, lock))) {
                Ok((false, lock)) => {
                    files::complain(&format!("hlslc: waiting for another build of '{}'\n", self.manifest));
                    lock.wait()?;
                    *snapshot = Snapshot::default();
                }
                taken => return Ok((plan, taken.map(|taken| taken.1))),
            }
        }
    }

    fn run(
        &self,
        plan: &Plan,
        (jobs, left_out): Selection<'_>,
        snapshot: &Snapshot,
        turn: Option<&Lock>,
        cache_error: &OnceLock<io::Error>,
    ) -> Report {
        let (jobs, left_out, ledger) =
            (&jobs, &left_out, &Ledger::load(&plan.layout.ledger, self.compiler.stamp, self.style));
        let reason = |&job: &Job<'_>| {
            ledger.reason(self.key(plan, job), &job.output(), snapshot).map(|reason| format!("{job}: {reason}\n"))
        };
        let reasons = if self.gives_reasons { jobs.iter().filter_map(reason).collect() } else { String::new() };
        let store = Store { root: &plan.layout.store, style: self.style };
        // It hides itself unless standard error is a terminal.
        let look = ProgressStyle::with_template(PROGRESS_TEMPLATE).expect("the template is valid");
        let progress = &ProgressBar::new(jobs.len() as u64).with_style(look);
        let claims = Mutex::default();
        let outcomes =
            Workers { batch: self, plan, jobs, left_out, snapshot, ledger, store, turn, progress, cache_error, claims }
                .run();
        progress.finish_and_clear();
        if outcomes.iter().any(|outcome| outcome.status != Status::UpToDate) {
            let done = outcomes.iter().filter(|outcome| outcome.status != Status::Failed).map(|it| &it.record);
            let kept = left_out.iter().filter_map(|&job| ledger.previous(self.key(plan, job)));
            if let Err(error) = ledger.save(&Vec::from_iter(done.chain(kept))) {
                cache_error.get_or_init(|| error);
            }
        }
        let mut report = Report::new(jobs, &outcomes, self.style);
        report.reasons = reasons;
        if self.depfile.is_some() {
            let files = BTreeSet::from_iter(outcomes.iter().flat_map(|outcome| outcome.record.basis.files()));
            report.inputs.extend(files.into_iter().cloned());
        }
        report
    }

    /// The files that are about all jobs together.
    fn write_common_files(&self, plan: &Plan, snapshot: &Snapshot, report: &mut Report) -> Result<(), Failure> {
        let others = |report: &Report| {
            let mut others = [&snapshot.files()[..], &self.other_inputs, &report.outputs].concat();
            others.extend(plan.manifest.shaders.iter().map(|shader| shader.source.clone()));
            others.extend(plan.manifest.jobs().map(|job| job.output()));
            others
        };
        if plan.host_files.are_wanted() {
            match plan.write_host_structs(&others(report))? {
                Some(paths) => report.outputs.extend(paths),
                None => report.messages += "hlslc: warning: the host structs wait until every job has been built\n",
            }
        }
        self.depfile.iter().try_for_each(|depfile| depfile.write(&self.manifest, report, &others(report)))
    }
}
