//! Times a batch of 1,000 permutations of a sample: `cargo run --release --example permutations`.
//!
//! Every permutation is a different program, so a cold build compiles them all. Files go to the temporary folder.

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use hlslc_allocator::Recycler;
use hlslc_batch::{Batch, Status, manifest};

#[global_allocator]
static ALLOCATOR: Recycler = Recycler;

/// The fastest run is reported, as noise only ever adds time.
const RUNS: usize = if cfg!(debug_assertions) { 1 } else { 7 };
const JOBS: usize = 1000;
const PERMUTATIONS: &str = "
[shader.permutations]
NO_ALPHA_TEST = [false, true]
NO_NORMAL_MAP = [false, true]
SHADOW_RADIUS = [1, 2]
SHADOW_BIAS = [0.0005, 0.001, 0.002, 0.004, 0.008]
MAX_LIGHTS = [8, 16, 32, 64, 128]
MIN_ROUGHNESS = [0.015, 0.03, 0.045, 0.06, 0.09]
";

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../hlsl-samples/pbr.hlsl");
    let shader = format!("source = '{}'\nprofile = 'ps_6_6'\noutput = 'out/{{index}}.dxil'", source.display());
    let text = format!("version = 1\n[[shader]]\n{shader}{PERMUTATIONS}");
    // Nothing is deleted until the end, which would keep the file system busy during the next run.
    let root = tempfile::tempdir()?;
    let mut best = [Duration::MAX; 3];
    for run in 0..RUNS {
        let cold = |threads: usize| {
            let folder = root.path().join(format!("{run}-{threads}"));
            fs::create_dir(&folder).and_then(|()| env::set_current_dir(&folder))?;
            fs::write(manifest::FILE_NAME, &text)?;
            timed_build(threads, Status::Compiled)
        };
        let times = [cold(1)?, cold(2)?, timed_build(2, Status::UpToDate)?];
        best = std::array::from_fn(|index| best[index].min(times[index]));
    }
    env::set_current_dir(env::temp_dir())?;
    let [one, two, unchanged] = best.map(|time| time.as_secs_f64() * 1e3);
    println!("cold, one thread:  {one:8.1} ms");
    println!("cold, two threads: {two:8.1} ms, {:.2} times the throughput", one / two);
    println!("nothing changed:   {unchanged:8.1} ms, {:.1}% of the cold time on two threads", unchanged / two * 1e2);
    Ok(())
}

fn timed_build(threads: usize, expected: Status) -> Fallible<Duration> {
    let start = Instant::now();
    let mut batch = Batch::new(manifest::FILE_NAME);
    batch.threads = NonZeroUsize::try_from(threads)?;
    let report = batch.build().map_err(|failure| failure.into_text())?;
    if report.count(expected) == JOBS { Ok(start.elapsed()) } else { Err((report.summary() + &report.messages).into()) }
}
