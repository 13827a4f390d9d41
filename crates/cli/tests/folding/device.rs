//! Runs a compute shader that reads words at `t0` and writes words at `u0`.

use std::fs;
use std::path::Path;
use std::process::Command;

const COMPILER: &str = env!("CARGO_BIN_EXE_hlslc");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Interpreter,
    Lavapipe,
}

impl Device {
    /// Gives `count` words, which start as zeros.
    pub fn run(self, source: &str, options: &str, inputs: &[u64], count: usize) -> Vec<u64> {
        let folder = tempfile::tempdir().unwrap();
        match self {
            Device::Interpreter => interpret(folder.path(), source, options, inputs, count),
            Device::Lavapipe => dispatch(folder.path(), source, options, inputs, count),
        }
    }
}

fn interpret(folder: &Path, source: &str, options: &str, inputs: &[u64], count: usize) -> Vec<u64> {
    let job = format!(
        "version = 1\nshader = 'cases.hlsl'\narguments = {:?}\n\
         [[buffer]]\nregister = 't0'\ntype = 'uint64_t'\nfile = 'inputs.bin'\n\
         [[buffer]]\nregister = 'u0'\ntype = 'uint64_t'\ncount = {count}\nsave = 'results.bin'\n",
        Vec::from_iter(options.split(' '))
    );
    fs::write(folder.join("job.toml"), job).unwrap();
    fs::write(folder.join("cases.hlsl"), source).unwrap();
    fs::write(folder.join("inputs.bin"), Vec::from_iter(inputs.iter().flat_map(|word| word.to_le_bytes()))).unwrap();
    let output = Command::new(COMPILER).args(["--run", "job.toml"]).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(folder.join("results.bin")).unwrap().as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect()
}

/// The runner only compares, so this expects zeros and reads the words from its list of those that are not.
fn dispatch(folder: &Path, source: &str, options: &str, inputs: &[u64], count: usize) -> Vec<u64> {
    let size = count * size_of::<u64>();
    let case = format!(
        "#--- source.hlsl\n{source}\n//--- pipeline.yaml\n---
Shaders: [{{ Stage: Compute, Entry: main }}]
Buffers:
  - {{ Name: In, Format: UInt64, Data: {inputs:?} }}
  - {{ Name: Out, Format: UInt64, FillSize: {size} }}
  - {{ Name: Zeros, Format: UInt64, FillSize: {size} }}
Results: [{{ Result: Words, Rule: BufferExact, Actual: Out, Expected: Zeros }}]
DescriptorSets:
  - Resources:
    - {{ Name: In, Kind: ByteAddressBuffer, DirectXBinding: {{ Register: 0, Space: 0 }} }}
    - {{ Name: Out, Kind: RWByteAddressBuffer, DirectXBinding: {{ Register: 0, Space: 0 }} }}
...\n#--- end
# RUN: split-file %s %t
# RUN: %dxc_target {options} -Fo %t.o %t/source.hlsl
# RUN: %offloader %t/pipeline.yaml %t.o\n"
    );
    fs::write(folder.join("cases.test"), case).unwrap();
    let runner = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/execution/run.py");
    let output =
        Command::new(runner).args(["-v", "--timeout=600", "--compiler", COMPILER, "--tests"]).arg(folder).output();
    let output = output.expect("the runner is in ../shared");
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("wrong result: Out["), "{report}{}", String::from_utf8_lossy(&output.stderr));
    let mut words = vec![0; count];
    for (_, line) in report.lines().filter_map(|line| line.split_once("Out[")) {
        let (index, rest) = line.split_once("] is ").unwrap();
        words[index.parse::<usize>().unwrap()] = rest.split_once(' ').unwrap().0.parse().unwrap();
    }
    words
}
