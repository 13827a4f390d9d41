//! `--persistent-worker`, with the test in Bazel's place.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::project::{HLSLC, Project};

const COMPILE: &str = "-T ps_6_6 -I include tint.hlsl -DFOG";

struct Worker {
    process: Child,
    responses: BufReader<ChildStdout>,
}

impl Worker {
    fn start(project: &Project) -> Worker {
        let mut command = project.command(HLSLC, "--persistent_worker");
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Worker { responses: BufReader::new(process.stdout.take().unwrap()), process }
    }

    fn send(&mut self, id: usize, arguments: &str, inputs: &[&str]) {
        let inputs = Vec::from_iter(inputs.iter().map(|path| json!({ "path": path, "digest": "AA==" })));
        let request = json!({ "requestId": id, "arguments": Vec::from_iter(arguments.split(' ')), "inputs": inputs });
        write!(self.process.stdin.as_ref().unwrap(), "{request:#}").unwrap();
    }

    fn receive(&mut self) -> Value {
        let mut line = String::new();
        self.responses.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    /// Whether it succeeded, and what it showed.
    fn ask(&mut self, arguments: &str, inputs: &[&str]) -> (bool, String) {
        self.send(0, arguments, inputs);
        let response = self.receive();
        (response["exitCode"] == 0, response["output"].as_str().unwrap().to_owned())
    }

    fn ends_well(mut self) -> bool {
        self.process.wait().unwrap().success()
    }
}

#[test]
fn requests_at_once_give_what_processes_do() {
    let project = Project::new();
    project.write("out/keep", "");
    let mut worker = Worker::start(&project);
    let arguments = |id| format!("{COMPILE} -Zi -DSTEPS={id} -Fo out/{id}.dxil");
    for scale in [2, 3] {
        project.write("include/scale.hlsli", format!("static const float scale = {scale};"));
        (1..=8).for_each(|id| worker.send(id, &arguments(id), &[]));
        let mut responses = Vec::from_iter((1..=8).map(|_| worker.receive()));
        responses.sort_by_key(|response| response["requestId"].as_u64());
        assert_eq!(
            responses,
            Vec::from_iter((1..=8).map(|id| json!({ "requestId": id, "exitCode": 0, "output": "" })))
        );
        let served = project.outputs();
        assert!((1..=8).all(|id| project.run(&arguments(id)).is_success));
        assert!(served == project.outputs());
    }
    assert!(worker.ends_well());
}

#[test]
fn only_declared_inputs_can_be_read() {
    let project = Project::new();
    project.write("fog.hlsli", "#error this file is not declared");
    project.write("include/scale.hlsli", "#include \"../Include/Other.hlsli\"");
    project.write("include/other.hlsli", "static const float scale = 2;");
    let (mut worker, arguments) = (Worker::start(&project), &format!("{COMPILE} -DSTEPS=1 -Fo a.dxil"));
    let inputs = ["tint.hlsl", "include/scale.hlsli", "include/other.hlsli", "include/fog.hlsli"];
    let (has_succeeded, shown) = worker.ask(arguments, &inputs[..3]);
    assert!(!has_succeeded && shown.starts_with("tint.hlsl:3:") && shown.contains("fog.hlsli"), "{shown}");
    let (has_succeeded, shown) = worker.ask(arguments, &inputs);
    assert!(has_succeeded, "{shown}");
    assert!(worker.ends_well());
}

#[test]
fn nothing_but_responses_reaches_standard_output() {
    let project = Project::new();
    let mut worker = Worker::start(&project);
    for (arguments, succeeds, text) in [
        (format!("{COMPILE} -DSTEPS=1"), true, "define void @main"),
        (format!("{COMPILE} -DSTEPS=1 -Fo tint.hlsl"), false, "the output 'tint.hlsl'"),
        (format!("{COMPILE} -Fo a.dxil"), false, "'STEPS'"),
        ("-T ps_6_6 -".to_owned(), false, "cannot read '-'"),
        ("--help".to_owned(), false, "a worker only compiles"),
    ] {
        let (has_succeeded, shown) = worker.ask(&arguments, &[]);
        assert!(has_succeeded == succeeds && shown.contains(text), "{arguments}: {shown}");
    }
    writeln!(worker.process.stdin.as_ref().unwrap(), "not JSON").unwrap();
    assert!(!worker.ends_well());
}

#[test]
fn no_source_is_replaced_even_if_it_is_not_read() {
    let project = Project::new();
    let mut worker = Worker::start(&project);
    let header = "include/scale.hlsli";
    let before = project.read(header);
    for (arguments, inputs) in [
        (format!("-T ps_6_6 plain.hlsl -Fh {header}"), &["plain.hlsl", header][..]),
        (format!("{COMPILE} -Fe {header}"), &["tint.hlsl"]),
        (format!("plain.hlsl -P {header}"), &[]),
    ] {
        project.write("plain.hlsl", "void main() {}");
        let (has_succeeded, shown) = worker.ask(&arguments, inputs);
        assert!(
            !has_succeeded && shown.contains("the output") && project.read(header) == before,
            "{arguments}: {shown}"
        );
    }
    assert!(worker.ends_well());
}
