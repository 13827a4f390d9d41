//! Keeps the jobs of a build from replacing each other's inputs and outputs.
//!
//! What a job reads is known only once it has run. So it replaces at once only what the last build wrote, and any other
//! file waits here until every job is done.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use hlslc_driver::{Clash, clashes, describe_lost_input};

use crate::manifest::Job;
use crate::report::Outcome;

/// The first job whose container is spelled like a source or like that of another job, and why it cannot be built.
///
/// Letter case is ignored, so that a manifest which works here works on Windows and macOS.
pub fn in_manifest<'j>(jobs: &[Job<'j>], manifest: &str) -> Option<(Job<'j>, String)> {
    let sources: HashSet<_> =
        jobs.iter().flat_map(|job| [job.shader.source.as_str(), &job.shader.file]).chain([manifest]).collect();
    let sources: HashMap<_, _> = sources.into_iter().map(|source| (spelling(source), source)).collect();
    let mut writers = HashMap::with_capacity(jobs.len());
    jobs.iter().find_map(|&job| {
        let path = job.output();
        let spelled = spelling(&path);
        let problem = match sources.get(&spelled) {
            Some(source) => describe_lost_input(&path, source),
            None => collision(&path, writers.insert(spelled, job)?, job),
        };
        Some((job, problem))
    })
}

/// By position, each job with an output that is one of `inputs`, or that another job gives other contents, and why.
pub fn among_files(jobs: &[Job<'_>], outcomes: &[Outcome], inputs: &[String]) -> BTreeMap<usize, String> {
    let outputs = outcomes.iter().enumerate().flat_map(|(position, outcome)| {
        outcome.record.outputs.iter().map(move |(path, digest)| (position, path.as_str(), digest))
    });
    let (outputs, mut problems) = (Vec::from_iter(outputs), BTreeMap::new());
    let paths = outputs.iter().map(|output| Path::new(output.1));
    for (index, clash) in clashes(inputs.iter().map(String::as_str), paths) {
        let (position, path, digest) = outputs[index];
        match clash {
            Clash::Input(input) => _ = problems.entry(position).or_insert_with(|| describe_lost_input(path, input)),
            Clash::Output(first) => {
                let (first, _, first_digest) = outputs[first];
                if first_digest != digest {
                    let problem = collision(path, jobs[first], jobs[position]);
                    problems.entry(first).or_insert_with(|| problem.clone());
                    problems.entry(position).or_insert(problem);
                }
            }
        }
    }
    problems
}

fn spelling(path: &str) -> PathBuf {
    Path::new(&path.to_lowercase()).components().filter(|part| *part != Component::CurDir).collect()
}

fn collision(path: &str, first: Job<'_>, second: Job<'_>) -> String {
    let advice = match first.shader.command {
        Some(_) => "",
        None if first.shader.target == second.shader.target => "; add a placeholder such as {entry} or {index}",
        None => "; add a placeholder such as {target}",
    };
    format!("'{path}' would be written for both ({first}) and ({second}){advice}")
}
