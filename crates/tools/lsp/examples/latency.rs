//! Times how long `hlslc --lsp` takes from a keystroke to fresh diagnostics, for a shader with 150 kB of headers.
//!
//! `latency HLSLC [DXC...]` also times the command `DXC...` compiling the same shader, and then fails unless that
//! takes at least ten times as long.

#[path = "../tests/server/connection.rs"]
mod connection;

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use serde_json::{Value, json};

use self::connection::Connection;

const HEADER_BYTES: usize = 150_000;
const HEADER_COUNT: usize = 10;
const ROUNDS: u32 = 15;
const KEYSTROKES_PER_ROUND: u32 = 10;
const REQUIRED_ADVANTAGE: f64 = 10.0;

/// Repeated with a number for each `@`. As in an engine, a shader uses little of what its headers declare.
const FEATURE: &str = include_str!("latency.hlsli");

/// Returns the text of the shader.
fn write_shader(folder: &Path) -> io::Result<String> {
    fs::create_dir_all(folder)?;
    let (mut shader, mut features) = (String::new(), 0);
    for index in 0..HEADER_COUNT {
        let mut header = String::from("#pragma once\n");
        _ = writeln!(shader, "#include \"header{index}.hlsli\"");
        while header.len() < HEADER_BYTES / HEADER_COUNT {
            header += &FEATURE.replace('@', &features.to_string());
            features += 1;
        }
        fs::write(folder.join(format!("header{index}.hlsli")), header)?;
    }
    shader += "float4 main(float3 position : POSITION, float3 normal : NORMAL) : SV_Target {\n";
    shader += "    float3 color = Shade0(position, normal, position.xy);\n    return float4(color, 1);\n}\n";
    fs::write(folder.join("main.hlsl"), &shader)?;
    Ok(shader)
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn median_milliseconds(mut times: Vec<Duration>) -> Option<f64> {
    times.sort();
    times.get(times.len() / 2).map(|time| time.as_secs_f64() * 1e3)
}

fn main() -> io::Result<ExitCode> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let (hlslc, dxc) = arguments.split_first().expect("usage: latency HLSLC [DXC...]");
    let folder = env::temp_dir().join(format!("hlslc-latency-{}", std::process::id()));
    let (shader, source) = (write_shader(&folder)?, folder.join("main.hlsl"));
    let mut process = Command::new(hlslc).arg("--lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut server = Connection::new(process.stdout.take().expect("piped"), process.stdin.take().expect("piped"));
    server.request("initialize", json!({ "capabilities": {}, "initializationOptions": { "profile": "ps_6_6" } }));
    let uri = connection::uri(&source);
    server.open(&uri, &shader);
    assert!(server.diagnostics(&uri).is_empty());

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        // Every other keystroke makes an error in the last statement, which only a whole check finds.
        for version in round * KEYSTROKES_PER_ROUND + 1..=(round + 1) * KEYSTROKES_PER_ROUND {
            let errors = version as usize % 2;
            let text = shader.replace("float4(color", ["float4(color", "float4(colour"][errors]);
            ours.push(timed(|| {
                server.change(&uri, version, json!({ "text": text }));
                assert_eq!(server.diagnostics(&uri).len(), errors);
            }));
        }
        if let [program, leading @ ..] = dxc {
            let mut command = Command::new(program);
            command.args(leading).arg(&source).args(["-T", "ps_6_6", "-Fo"]).arg(folder.join("main.dxil"));
            theirs.push(timed(|| assert!(command.status().is_ok_and(|status| status.success()), "DXC failed")));
        }
    }
    server.request("shutdown", Value::Null);
    server.notify("exit", Value::Null);
    process.wait()?;
    fs::remove_dir_all(folder)?;

    let ours = median_milliseconds(ours).unwrap_or_default();
    println!("keystroke to diagnostics: {ours:.2} ms");
    let Some(theirs) = median_milliseconds(theirs) else { return Ok(ExitCode::SUCCESS) };
    println!("DXC: {theirs:.2} ms, {:.1} times as long", theirs / ours);
    Ok(if theirs >= ours * REQUIRED_ADVANTAGE { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
