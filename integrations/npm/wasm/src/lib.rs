//! `hlslc.wasm`, which serves the requests of `src/compiler.ts` and `src/command.ts`.

// Elsewhere it could not be linked.
#![cfg(any(target_family = "wasm", clippy))]

mod channel;
mod files;

use std::sync::OnceLock;

use hlslc::reflect::Reflection;
use hlslc::{Session, inspect};
use hlslc_driver::files::{Inputs, complain};
use hlslc_driver::report::{Report, Source};
use hlslc_driver::{command, host};

use crate::channel::{ask, send, text};
use crate::files::Files;

static SESSION: OnceLock<Session> = OnceLock::new();

fn serve(request: &[Vec<u8>]) {
    // A panic cannot be caught here. It ends in a trap, after which JavaScript makes a new instance.
    std::panic::set_hook(Box::new(|panic| _ = ask(&[b"panic", panic.to_string().as_bytes()])));
    let number = |part| text(part).parse::<usize>().unwrap_or(usize::MAX);
    let words = |parts: &[&[u8]]| Vec::from_iter(parts.iter().map(text));
    match Vec::from_iter(request.iter().map(Vec::as_slice))[..] {
        [b"compile", memory_limit, name, contents, ref line @ ..] => {
            let session = SESSION.get_or_init(|| Session::with_memory_limit(number(memory_limit)));
            let source = Source { name: Some(&text(name)), contents: Some(contents.to_vec()) };
            send_report(&Report::compile(Some(session), &words(line), source, &Files));
        }
        [b"link", count, ref rest @ ..] => {
            let (names, rest) = rest.split_at(number(count));
            let (names, (contents, line)) = (words(names), rest.split_at(names.len()));
            let libraries = Vec::from_iter(names.iter().map(String::as_str).zip(contents.iter().copied()));
            send_report(&Report::link(&words(line), &libraries));
        }
        [b"reflect", bytes] => send_text(Reflection::of_container(bytes).map(|it| it.to_json()).map_err(Into::into)),
        [b"disassemble", bytes] => send_text(inspect::disassemble(bytes)),
        [b"validate", bytes] => send_text(inspect::validate(bytes).map(|()| String::new())),
        [b"command", ref line @ ..] => run_command(words(line)),
        _ => unreachable!("an unknown request"),
    }
}

fn send_report(report: &Report) {
    let diagnostics = Vec::from_iter(report.diagnostics.iter().map(|it| [it.to_json(), it.to_string()]));
    send(&[serde_json::json!({ "diagnostics": diagnostics, "includes": report.includes }).to_string().as_bytes()]);
    if let Some(it) = &report.output {
        let (text, pdb_name) = (it.text.as_bytes(), it.pdb_name.as_bytes());
        send(&[&it.object, text, &it.reflection, &it.root_signature, &it.hash, &it.pdb, pdb_name]);
    }
}

fn send_text(result: Result<String, inspect::Error>) {
    match result {
        Ok(text) => send(&[b"ok", text.as_bytes()]),
        Err(error) => send(&[b"error", error.to_string().as_bytes()]),
    }
}

fn run_command(line: Vec<String>) {
    host::install(&Files);
    let inputs = &Inputs::default();
    let result = command::parse(line, inputs).and_then(|(arguments, words)| command::run(arguments, &words, inputs));
    let result = result.map_err(|failure| complain(&failure.into_text()));
    send(&[if result.is_ok() { b"ok" } else { b"error" }]);
}
