//! Does the jobs of one build, on several threads.
//!
//! No thread waits for another. A job whose preprocessed input is being compiled already is left with the thread that
//! compiles it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::{fs, io, thread};

use hlslc::analysis::Unit;
use hlslc::{Action, Arguments, FileProvider};
use hlslc_allocator::Recycler;
use hlslc_driver::files::{self, STANDARD_STREAM};
use hlslc_driver::{Approved, Failure, Outputs, Request, depfile_beside};
use indicatif::ProgressBar;

use crate::batch::Plan;
use crate::cache::Lock;
use crate::cache::ledger::{Ledger, Record, contents_of};
use crate::cache::store::{Compiled, Store};
use crate::digest::Digest;
use crate::manifest::{Job, NOT_COMPILING, Target};
use crate::report::{Message, Outcome, Status};
use crate::snapshot::{Input, Reader, Snapshot};
use crate::{Batch, conflicts};

/// These report on a single compile.
const REFUSED_FLAGS: [&str; 7] =
    ["-Fe", "-H", "-Vi", "--time-report", "-ftime-report", "-ftime-trace", "-ftime-trace="];

/// Nothing that holds a lock here can leave its data half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What `work` gives on each of `count` threads, this one first. If the system refuses a thread, the others do its share.
pub fn on_threads<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    let work = || {
        Recycler::enable_for_thread();
        work()
    };
    thread::scope(|scope| {
        let helpers = Vec::from_iter((1..count).map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()));
        let others = helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
        [work()].into_iter().chain(others).collect()
    })
}

pub fn create_folders(outputs: &Outputs) -> Result<(), Failure> {
    let mut missing = outputs.files.iter().filter_map(|(path, _)| Path::new(path).parent()).filter(|it| !it.is_dir());
    missing.try_for_each(|folder| {
        fs::create_dir_all(folder).map_err(|error| format!("cannot create '{}': {error}", folder.display()).into())
    })
}

/// What the threads of a build share.
pub struct Workers<'a> {
    pub batch: &'a Batch,
    pub plan: &'a Plan,
    pub jobs: &'a [Job<'a>],
    /// Those that no pattern matches.
    pub left_out: &'a [Job<'a>],
    pub snapshot: &'a Snapshot,
    pub ledger: &'a Ledger<'a>,
    pub store: Store<'a>,
    /// Unless the cache cannot be written.
    pub turn: Option<&'a Lock>,
    pub progress: &'a ProgressBar,
    /// The first failure to write to the cache.
    pub cache_error: &'a OnceLock<io::Error>,
    /// By its key in the store, each input that a thread is busy with, and the jobs that wait for the result.
    pub claims: Mutex<HashMap<Digest, Vec<Preprocessed>>>,
}

/// A job that only lacks its result.
pub struct Preprocessed {
    task: Task,
    request: Request,
    inputs: Vec<Input>,
    includes: Vec<String>,
}

#[derive(Clone, Copy)]
struct Task {
    /// The job's place in the manifest.
    position: usize,
    /// Of its command line.
    key: Digest,
}

/// How a preprocessed input stands to those of other jobs.
enum Claim {
    /// The result is for this job only.
    Private,
    /// This job gets the result for all that ask meanwhile.
    Held(Digest),
    Taken(Digest),
}

type Outcomes = Vec<(usize, Outcome)>;
/// The path of each file of a job, and the digest of its contents.
type Written = Vec<(String, Digest)>;

impl Workers<'_> {
    /// The outcome of each job, in their order.
    pub fn run(&self) -> Vec<Outcome> {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut outcomes = Outcomes::new();
            let positions = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for position in positions.take_while(|&position| position < self.jobs.len()) {
                let done_before = outcomes.len();
                self.bring_up_to_date(position, &mut outcomes);
                self.progress.inc((outcomes.len() - done_before) as u64);
            }
            outcomes
        };
        let threads = self.batch.threads.get().min(self.jobs.len());
        let mut outcomes = Vec::from_iter(on_threads(threads, work).into_iter().flatten());
        outcomes.sort_by_key(|outcome| outcome.0);
        let mut outcomes: Vec<_> = outcomes.into_iter().map(|outcome| outcome.1).collect();
        let has_common_files = self.plan.host_files.are_wanted() || self.batch.depfile.is_some();
        if has_common_files || outcomes.iter().any(|outcome| outcome.held.is_some()) {
            let failed = self.jobs.iter().zip(&outcomes).filter(|(_, outcome)| outcome.status == Status::Failed);
            failed.map(|(job, _)| job).chain(self.left_out).for_each(|&job| self.read_inputs(job));
        }
        if outcomes.iter().any(|outcome| outcome.status != Status::UpToDate) {
            self.settle(&mut outcomes);
        }
        outcomes
    }

    /// Puts in the snapshot what a job would read, even after a missing file or a mistyped flag, so that no output
    /// replaces it.
    fn read_inputs(&self, job: Job<'_>) {
        let (reader, source) = (self.snapshot.reader(), &job.shader.source);
        let words = job.arguments(&self.batch.arguments).into_iter().chain(["-Qunused-arguments".to_owned()]);
        if self.ledger.current(self.batch.key(self.plan, job), self.snapshot).is_none()
            && let Ok(Arguments { paths, options, .. }) = Arguments::parse(words)
        {
            let named = [paths.set_private_data, paths.set_root_signature, paths.verify_root_signature];
            named.iter().flatten().for_each(|path| _ = reader.read(path));
            if let Ok(bytes) = reader.read(source) {
                Unit::read(source, hlslc::decode(bytes), &options, &reader, &self.batch.session);
            }
        }
    }

    fn bring_up_to_date(&self, position: usize, outcomes: &mut Outcomes) {
        let key = self.batch.key(self.plan, self.jobs[position]);
        match self.ledger.current(key, self.snapshot) {
            Some(record) => {
                outcomes.push((position, Outcome { status: Status::UpToDate, record: record.clone(), held: None }))
            }
            None => self.build(Task { position, key }, true, outcomes),
        }
    }

    fn build(&self, task: Task, may_share: bool, outcomes: &mut Outcomes) {
        let reader = self.snapshot.reader();
        let (request, source) = match self.request(task.position, &reader) {
            Ok(read) => read,
            Err(failure) => return outcomes.push((task.position, self.fail(task, &[], failure))),
        };
        let (mut claim, mut stored) = (Claim::Private, None);
        let mut is_known = |fingerprint: &[u8]| {
            let key = Digest::of_value([self.batch.compiler.digest(), reader.digest(), Digest::of(fingerprint)]);
            claim = self.claim(key);
            if let Claim::Held(_) = claim {
                stored = self.store.get(key);
            }
            stored.is_some() || matches!(claim, Claim::Taken(_))
        };
        let (session, options) = (&self.batch.session, &request.arguments.options);
        let compilation = match may_share && !request.needs_module() {
            true => session.compile_unless(&request.input, source, options, &reader, &mut is_known),
            false => session.compile(&request.input, source, options, &reader),
        };
        let job = Preprocessed { task, request, inputs: reader.inputs(), includes: compilation.includes };
        if let Claim::Taken(key) = claim {
            return self.follow(key, job, outcomes);
        }
        let status = if stored.is_some() { Status::Reused } else { Status::Compiled };
        let messages = compilation.diagnostics.iter().map(|diagnostic| Message::of(diagnostic, self.batch.style));
        let compiled = stored.unwrap_or_else(|| Compiled { output: compilation.output, messages: messages.collect() });
        outcomes.push(self.deliver(job, &compiled, status));
        if let Claim::Held(key) = claim {
            self.share(key, &compiled, status, outcomes);
        }
    }

    /// The job's command line, and its source.
    fn request(&self, position: usize, reader: &Reader<'_>) -> Result<(Request, Vec<u8>), Failure> {
        let mut arguments = Arguments::parse(self.jobs[position].arguments(&self.batch.arguments))?;
        if let Some(flag) = REFUSED_FLAGS.iter().find(|flag| arguments.has(flag)) {
            return Err(format!("{flag} cannot be used in a batch").into());
        }
        if arguments.action != Action::Compile {
            return Err(NOT_COMPILING.into());
        }
        let job = self.jobs[position];
        if job.shader.command.is_none() && arguments.paths.object != Some(job.output()) {
            return Err("-Fo cannot be used in a batch; set `output` instead".into());
        }
        // The permutations of a source cannot share a depfile.
        if arguments.has("-MD") {
            arguments.paths.dependencies.get_or_insert_with(|| depfile_beside(&job.output()));
        }
        let read = |path: &str| reader.read(path).map_err(|error| files::unreadable(path, &error));
        let request = Request::new(arguments, &read)?;
        read(&request.input).map(|source| (request, source))
    }

    fn claim(&self, key: Digest) -> Claim {
        let mut claims = lock(&self.claims);
        if claims.contains_key(&key) {
            return Claim::Taken(key);
        }
        claims.insert(key, Vec::new());
        Claim::Held(key)
    }

    /// Leaves a job with the holder of the claim. If that has just finished, the store has the result.
    fn follow(&self, key: Digest, job: Preprocessed, outcomes: &mut Outcomes) {
        let task = job.task;
        let is_left = lock(&self.claims).get_mut(&key).map(|waiting| waiting.push(job)).is_some();
        if !is_left {
            self.build(task, true, outcomes);
        }
    }

    /// Gives up a claim, once the store and the waiting jobs have the result.
    fn share(&self, key: Digest, compiled: &Compiled, status: Status, outcomes: &mut Outcomes) {
        // A message that quotes the -D options holds for one job only.
        let is_general = !compiled.messages.iter().any(|message| message.text.contains(hlslc::COMMAND_LINE));
        if is_general
            && status == Status::Compiled
            && let Err(error) = self.store.put(key, compiled)
        {
            self.cache_error.get_or_init(|| error);
        }
        let waiting = lock(&self.claims).remove(&key);
        for job in waiting.into_iter().flatten() {
            match is_general {
                true => outcomes.push(self.deliver(job, compiled, Status::Reused)),
                false => self.build(job.task, false, outcomes),
            }
        }
    }

    fn deliver(&self, job: Preprocessed, compiled: &Compiled, status: Status) -> (usize, Outcome) {
        let Task { position, key } = job.task;
        match compiled.output.as_ref().ok_or(Failure::Shown).and_then(|output| self.write_or_hold(&job, output)) {
            Ok((outputs, held)) => {
                let record = Record { key, basis: self.ledger.basis(job.inputs, &compiled.messages), outputs };
                (position, Outcome { status, record, held })
            }
            Err(failure) => (position, self.fail(job.task, &compiled.messages, failure)),
        }
    }

    fn fail(&self, Task { position, key }: Task, messages: &[Message], failure: Failure) -> Outcome {
        let reason = self.jobs[position].shader.locate(failure).into_text();
        let messages: Vec<_> =
            messages.iter().cloned().chain((!reason.is_empty()).then(|| Message::plain(reason))).collect();
        let record = Record { key, basis: self.ledger.basis(Vec::new(), &messages), outputs: Vec::new() };
        Outcome { status: Status::Failed, record, held: None }
    }

    /// A file that is right already keeps its timestamp, so that nothing which depends on it is rebuilt.
    fn write_or_hold(
        &self,
        job: &Preprocessed,
        output: &hlslc::Output,
    ) -> Result<(Written, Option<Approved>), Failure> {
        let mut outputs = job.request.outputs(output, &job.includes)?;
        outputs.files.retain(|(path, _)| path != STANDARD_STREAM);
        let reflection = self.plan.reflection_of(self.jobs[job.task.position]);
        let is_spirv = self.jobs[job.task.position].shader.target == Target::Spirv;
        outputs.add(reflection.as_deref(), if is_spirv { &output.object } else { &output.reflection });
        create_folders(&outputs)?;
        // The inputs are compared once for all jobs, in `settle`.
        let (mut outputs, mut written, mut must_wait) = (outputs.approve(&[])?, Written::new(), false);
        outputs.retain_files(|path, bytes| {
            let (old, new) = (contents_of(path), Digest::of(bytes));
            must_wait |= old.is_some_and(|old| old != new && self.ledger.generated(path) != Some(old));
            written.push((path.to_owned(), new));
            old != Some(new)
        });
        if must_wait { Ok((written, Some(outputs))) } else { self.write(outputs).map(|()| (written, None)) }
    }

    fn write(&self, outputs: Approved) -> Result<(), Failure> {
        if let Some(Err(error)) = self.turn.map(|turn| outputs.folders().try_for_each(|folder| turn.note(folder))) {
            self.cache_error.get_or_init(|| error);
        }
        outputs.write()
    }

    /// Fails the jobs whose outputs are in conflict, and writes what the others have held back.
    fn settle(&self, outcomes: &mut [Outcome]) {
        let mut inputs = self.snapshot.files();
        inputs.extend_from_slice(&self.batch.other_inputs);
        // A job with bad arguments has not read its source, nor has one that is left out.
        inputs.extend(self.plan.manifest.shaders.iter().map(|shader| shader.source.clone()));
        let mut problems = conflicts::among_files(self.jobs, outcomes, &inputs);
        for (position, outcome) in outcomes.iter_mut().enumerate() {
            let settled = match problems.remove(&position) {
                Some(problem) => Err(problem.into()),
                None => outcome.held.take().map_or(Ok(()), |outputs| self.write(outputs)),
            };
            if let Err(failure) = settled {
                let Record { key, basis, .. } = &outcome.record;
                *outcome = self.fail(Task { position, key: *key }, &basis.messages, failure);
            }
        }
    }
}
