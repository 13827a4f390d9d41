//! The compilations that stand for real use.

use std::path::PathBuf;

use anyhow::Result;

/// The samples are more like real shaders than the tests are, and count this many times.
const SAMPLE_WEIGHT: u32 = 20;
const SPIRV_WEIGHT: u32 = 4;
const SPIRV: &[&str] = &["-spirv", "-fspv-target-env=vulkan1.3"];

/// The ways to compile a sample. Work graphs have no SPIR-V.
pub const VARIANTS: [&[&str]; 3] = [&[], SPIRV, &["-Zi", "-Qembed_debug"]];

pub struct Job {
    pub source: PathBuf,
    pub options: Vec<String>,
    pub weight: u32,
}

pub fn samples() -> Result<Vec<Job>> {
    jobs("hlsl-samples/*.hlsl", SAMPLE_WEIGHT)
}

pub fn samples_and_tests() -> Result<Vec<Job>> {
    let for_vulkan = samples()?.into_iter().map(|mut job| {
        job.options.extend(SPIRV.iter().map(|&option| option.to_owned()));
        Job { weight: SPIRV_WEIGHT, ..job }
    });
    Ok(samples()?.into_iter().chain(for_vulkan).chain(jobs("tests/*/*.hlsl", 1)?).collect())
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
