//! The command line of the fuzzers.
//!
//! Inputs are tried in a second process, which says which seed it starts. So a hang, a stack overflow or a lack of
//! memory loses only that process, and the seed is known.

use std::alloc::System;
use std::collections::BTreeSet;
use std::error::Error;
use std::io::{BufRead, BufReader};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use hlslc_fuzz::{Corpus, Input, Target, on_small_stack};

const USAGE: &str = "\
usage: fuzz preprocessor|parser|compile|root-signature|container SECONDS FIRST_SEED FOLDER...

Mutates the lit tests in the folders. An input that fails is saved in the current folder as TARGET-SEED.finding.";

/// In place of the seconds, makes this the process that tries inputs.
const WORKER: &str = "worker";
const MOST_BYTES: usize = 2 << 30;
const PATIENCE: Duration = Duration::from_secs(if cfg!(debug_assertions) { 30 } else { 5 });

#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, MOST_BYTES);

struct Round<'a> {
    name: &'a str,
    target: Target,
    folders: &'a [String],
    corpus: Corpus,
}

#[derive(Default)]
struct Tally {
    tried: u64,
    accepted: u64,
    faults: u64,
}

fn main() -> ExitCode {
    match run(&env::args().skip(1).collect::<Vec<_>>()) {
        Ok(faults) => ExitCode::from(u8::from(faults > 0)),
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &[String]) -> Result<u64, Box<dyn Error>> {
    let [name, seconds, seed, folders @ ..] = arguments else { return Err(USAGE.into()) };
    let &(name, target) = Target::ALL.iter().find(|row| row.0 == name).ok_or(USAGE)?;
    let (round, mut seed) = (Round { name, target, folders, corpus: Corpus::load(folders)? }, seed.parse()?);
    if seconds == WORKER {
        std::panic::set_hook(Box::new(|_| {}));
        on_small_stack(|| round.work(seed));
        return Ok(0);
    }
    let (end, mut tally) = (Instant::now() + Duration::from_secs(seconds.parse()?), Tally::default());
    while Instant::now() < end {
        seed = round.supervise(seed, end, &mut tally)? + 1;
    }
    println!("{name}: {} inputs, {} accepted, {} faults", tally.tried, tally.accepted, tally.faults);
    Ok(tally.faults)
}

impl Round<'_> {
    /// Tries seeds until stopped. The first input to show each fault is saved.
    fn work(&self, first_seed: u64) {
        let mut known = BTreeSet::new();
        for seed in first_seed.. {
            println!("seed {seed}");
            let input = self.target.input(&self.corpus, seed);
            match input.try_out(&self.corpus) {
                Ok(true) => println!("accepted"),
                Err(fault) if known.insert(fault.clone()) => {
                    println!("{}", self.save(seed, &input.shrunk(&fault, &self.corpus), &fault));
                }
                _ => {}
            }
        }
    }

    /// Runs one worker until the time is up or it is lost, and returns the last seed that it started.
    fn supervise(&self, mut seed: u64, end: Instant, tally: &mut Tally) -> Result<u64, Box<dyn Error>> {
        let mut command = Command::new(env::current_exe()?);
        let command = command.args([self.name, WORKER, &seed.to_string()]).args(self.folders);
        let mut worker = command.stdout(Stdio::piped()).spawn()?;
        let (output, (sender, lines)) = (worker.stdout.take().ok_or("the worker has no output")?, mpsc::channel());
        thread::spawn(move || BufReader::new(output).lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));
        let mut loss = None;
        while loss.is_none() && Instant::now() < end {
            match lines.recv_timeout(PATIENCE).as_deref().map(|line| (line, line.strip_prefix("seed "))) {
                Ok((_, Some(started))) => (seed, tally.tried) = (started.parse()?, tally.tried + 1),
                Ok(("accepted", _)) => tally.accepted += 1,
                Ok((finding, _)) => tally.note(finding),
                Err(RecvTimeoutError::Timeout) => loss = Some("takes too long"),
                Err(RecvTimeoutError::Disconnected) => loss = Some("ends the process"),
            }
        }
        worker.kill().and_then(|()| worker.wait())?;
        if let Some(fault) = loss {
            tally.note(&self.save(seed, &self.target.input(&self.corpus, seed), fault));
        }
        Ok(seed)
    }

    /// Returns a line that describes the finding.
    fn save(&self, seed: u64, input: &Input, fault: &str) -> String {
        let path = format!("{}-{seed}.finding", self.name);
        let problem = fs::write(&path, &input.bytes).err().map(|error| format!(" (not saved: {error})"));
        format!("{path} {}: {fault}{}", input.arguments().join(" "), problem.unwrap_or_default())
    }
}

impl Tally {
    fn note(&mut self, finding: &str) {
        println!("{finding}");
        self.faults += 1;
    }
}
