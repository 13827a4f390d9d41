//! Times warm compiles of `hlsl-samples/`, phase by phase: `cargo run --release --example benchmark`.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use hlslc::{Compilation, FileSystem, Options};

/// The fastest run is reported, as noise only ever adds time.
const RUNS: usize = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../hlsl-samples");
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "hlsl"));
    paths.sort();
    for path in paths {
        let source = fs::read_to_string(&path)?;
        for arguments in source.lines().filter_map(compiler_arguments) {
            let options = Options::from_arguments(arguments.split_whitespace())?;
            let (time, compilation) = fastest_compile(&path.to_string_lossy(), &source, &options);
            if compilation.output.is_none() {
                return Err(format!("{} does not compile with {arguments}", path.display()).into());
            }
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            print!("{name:22} {arguments:32} {:5} us:", time.as_micros());
            compilation.times.iter().for_each(|(phase, time)| print!(" {phase} {}", time.as_micros()));
            println!();
        }
    }
    Ok(())
}

/// The options in a sample's `RUN` line.
fn compiler_arguments(line: &str) -> Option<&str> {
    Some(line.strip_prefix("// RUN: %hlslc ")?.split_once(" %s")?.0)
}

fn fastest_compile(name: &str, source: &str, options: &Options) -> (Duration, Compilation) {
    let timed = || {
        let start = Instant::now();
        let compilation = hlslc::compile(name, source.as_bytes().to_vec(), options, &FileSystem);
        (start.elapsed(), compilation)
    };
    (1..RUNS).map(|_| timed()).fold(timed(), |best, run| if run.0 < best.0 { run } else { best })
}
