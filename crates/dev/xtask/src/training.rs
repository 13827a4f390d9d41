//! The compilations that stand for real use.

use std::path::PathBuf;

use anyhow::Result;

/// The samples are more like real shaders than the tests are, and count this many times.
const SAMPLE_WEIGHT: u32 = 20;

/// The ways to compile a sample. Work graphs have no SPIR-V.
pub const VARIANTS: [&[&str]; 3] = [&[], &["-spirv", "-fspv-target-env=vulkan1.3"], &["-Zi", "-Qembed_debug"]];

pub struct Job {
    pub source: PathBuf,
    pub options: Vec<String>,
    pub weight: u32,
}

pub fn samples() -> Result<Vec<Job>> {
    jobs("hlsl-samples/*.hlsl", SAMPLE_WEIGHT)
}

pub fn samples_and_tests() -> Result<Vec<Job>> {
    Ok(samples()?.into_iter().chain(jobs("tests/*/*.hlsl", 1)?).collect())
}

fn jobs(pattern: &str, weight: u32) -> Result<Vec<Job>> {
    let mut jobs = Vec::new();
    for source in crate::files(pattern)? {
        let bytes = std::fs::read(&source)?;
        let job = |options| Job { source: source.clone(), options, weight };
        jobs.extend(String::from_utf8_lossy(&bytes).lines().filter_map(options_of).map(job));
    }
    Ok(jobs)
}

/// The options of a `RUN` line that expects its source to compile, and names no other file before it.
fn options_of(line: &str) -> Option<Vec<String>> {
    let (options, _) = line.strip_prefix("// RUN: %hlslc ")?.split_once(" %s")?;
    // `-P` would write a file beside the source.
    (!options.contains(['%', '|']) && !options.split_whitespace().any(|word| word == "-P"))
        .then(|| options.split_whitespace().map(str::to_owned).collect())
}

#[test]
fn only_plain_compilations_are_jobs() {
    assert_eq!(options_of("// RUN: %hlslc -T ps_6_6 %s | FileCheck %s").unwrap(), ["-T", "ps_6_6"]);
    assert_eq!(options_of("// RUN: %hlslc -P %s"), None);
    assert_eq!(options_of("// RUN: not %hlslc -T ps_6_6 %s"), None);
    assert_eq!(options_of("// RUN: %hlslc -dumpbin %t | FileCheck %s"), None);
}
