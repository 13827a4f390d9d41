//! Checks that listing, assembling and listing again gives the same code, for each shader of a list.
//!
//!     cargo run --release --example round_trip -- CASES.jsonl [HOST...]
//!
//! A case is a line of JSON with `id`, `cwd`, `file` and `flags`. `HOST...` is a command that serves DXC's library (see
//! [`Host`]). With it, DXC's listings are checked too, and its validator must accept what is assembled.

use std::error::Error;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, fs};

use hlslc::{FileSystem, Options, inspect};
use serde_json::Value;

type Fallible<T> = Result<T, Box<dyn Error>>;

const MODES: [&[&str]; 3] = [&[], &["-Zi", "-Qembed_debug"], &["-fcgl"]];

fn main() -> Fallible<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (list, host_command) = arguments.split_first().ok_or("usage: round_trip CASES.jsonl [HOST...]")?;
    let list = fs::canonicalize(list)?;
    let mut host = (!host_command.is_empty()).then(|| Host::new(host_command));
    let (mut checked, mut failed) = (0, 0);
    for line in fs::read_to_string(&list)?.lines() {
        let case: Value = serde_json::from_str(line)?;
        let text = |key: &str| case[key].as_str().ok_or(format!("a case has no '{key}'"));
        env::set_current_dir(list.with_file_name("").join(text("cwd")?))?;
        for mode in MODES {
            let flags = case["flags"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let flags: Vec<_> = flags.chain(mode.iter().copied()).collect();
            let theirs = host.as_mut().and_then(|host| host.compile(text("file").ok()?, &flags));
            for (compiler, compiled) in [("hlslc", compile(text("file")?, &flags)), ("DXC", theirs)] {
                let Some(compiled) = compiled else { continue };
                checked += 1;
                if let Err(fault) = check(&compiled, host.as_mut()) {
                    failed += 1;
                    println!("{} {mode:?} from {compiler}: {fault}", text("id")?);
                }
            }
        }
    }
    println!("{} of {checked} listings come back the same", checked - failed);
    if failed == 0 && checked > 0 { Ok(()) } else { Err("the round trip does not hold".into()) }
}

struct Compiled {
    object: Vec<u8>,
    listing: String,
}

fn compile(file: &str, flags: &[&str]) -> Option<Compiled> {
    let object = hlslc::compile_file(file, &Options::from_arguments(flags).ok()?, &FileSystem).output?.object;
    Some(Compiled { listing: inspect::disassemble(&object).ok()?, object })
}

fn check(original: &Compiled, host: Option<&mut Host>) -> Fallible<()> {
    let is_valid = inspect::validate(&original.object).is_ok();
    let options = Options::from_arguments(["--assemble"].into_iter().chain((!is_valid).then_some("-Vd")))?;
    let assembled = hlslc::assemble("listing", original.listing.clone().into(), &options).into_result()?.object;
    let (before, after) = (code(&original.listing), code(&inspect::disassemble(&assembled)?));
    if before != after {
        let difference = before.iter().zip(&after).find(|(before, after)| before != after);
        return Err(format!("the listings differ: {difference:?}").into());
    }
    if let Some(host) = host
        && is_valid
        && host.on_bytes("validate", &original.object).is_ok()
    {
        host.on_bytes("validate", &assembled)?;
    }
    Ok(())
}

/// The lines of a listing, without the tables before the code, which tell of other parts of the container.
/// The predecessors of a block are sorted: their order is in DXC's bitcode, but in its listing only as a comment.
fn code(listing: &str) -> Vec<String> {
    let sorted = |line: &str| {
        let (label, predecessors) = line.split_once("; preds = ")?;
        let mut predecessors: Vec<_> = predecessors.split(", ").collect();
        predecessors.sort_unstable();
        Some(format!("{label}{predecessors:?}"))
    };
    let lines = listing.trim_end_matches(['\0', '\n']).lines().skip_while(|line| !line.starts_with("target "));
    lines.map(|line| sorted(line).unwrap_or_else(|| line.to_owned())).collect()
}

/// A program that reads requests as lines of tab-separated fields: a folder, `compile`, `disasm` or `validate`, a file
/// and flags. It answers each with a line of numbers (a status and three lengths), and then text, errors and an object.
struct Host<'a> {
    command: &'a [String],
    /// Started again whenever DXC has crashed.
    process: Option<(Child, BufReader<ChildStdout>)>,
    scratch: PathBuf,
}

impl<'a> Host<'a> {
    fn new(command: &'a [String]) -> Self {
        let scratch = env::temp_dir().join(format!("hlslc-round-trip-{}", std::process::id()));
        Host { command, process: None, scratch }
    }

    fn compile(&mut self, file: &str, flags: &[&str]) -> Option<Compiled> {
        let [.., object] = self.request(&env::current_dir().ok()?, &[&["compile", file], flags].concat()).ok()?;
        let listing = String::from_utf8_lossy(&self.on_bytes("disasm", &object).ok()?).into_owned();
        Some(Compiled { object, listing }).filter(|compiled| compiled.listing.contains("target triple"))
    }

    fn on_bytes(&mut self, verb: &str, bytes: &[u8]) -> Fallible<Vec<u8>> {
        fs::write(&self.scratch, bytes)?;
        let name = self.scratch.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let reply = self.request(&env::temp_dir(), &[verb, &name]);
        fs::remove_file(&self.scratch)?;
        reply.map(|[text, ..]| text)
    }

    fn request(&mut self, folder: &Path, fields: &[&str]) -> Fallible<[Vec<u8>; 3]> {
        let (mut child, mut replies) = self.process.take().map_or_else(|| self.start(), Ok)?;
        writeln!(child.stdin.as_mut().ok_or("no pipe")?, "{}\t{}", folder.display(), fields.join("\t"))?;
        let mut header = String::new();
        replies.read_line(&mut header)?;
        let numbers: Vec<i64> = header.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let &[status, text, errors, object, ..] = &numbers[..] else { return Err("DXC has crashed".into()) };
        let mut parts = [text, errors, object].map(|length| vec![0; length as usize]);
        parts.iter_mut().try_for_each(|part| replies.read_exact(part))?;
        self.process = Some((child, replies));
        if status == 0 { Ok(parts) } else { Err(format!("DXC says {}", String::from_utf8_lossy(&parts[1])).into()) }
    }

    fn start(&self) -> Fallible<(Child, BufReader<ChildStdout>)> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let replies = BufReader::new(child.stdout.take().ok_or("no pipe")?);
        Ok((child, replies))
    }
}
