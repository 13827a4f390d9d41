//! Checks that listing, assembling and listing again gives the same code, for each shader of a list.

use std::io::{BufRead, BufReader, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{fs, iter};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

const FURTHER_MODES: [&[&str]; 2] = [&["-Zi", "-Qembed_debug"], &["-fcgl"]];

#[derive(clap::Args)]
pub struct Cases {
    /// The hlslc program
    #[arg(value_parser = crate::existing)]
    program: PathBuf,
    /// Lines of JSON with `id`, `cwd`, `file` and `flags`
    #[arg(value_parser = crate::existing)]
    list: PathBuf,
    /// Try -Zi and -fcgl only on one case in so many
    #[arg(long, default_value = "1")]
    modes_every: NonZeroUsize,
    /// A command that serves DXC. Its listings are then checked too, and its validator must accept what is assembled
    #[arg(last = true)]
    host: Vec<String>,
}

pub fn run(shell: &Shell, cases: &Cases) -> Result<()> {
    let (program, scratch) = (&cases.program, shell.create_temp_dir()?);
    let [original, assembled] = &["original", "assembled"].map(|name| scratch.path().join(name));
    let mut host = (!cases.host.is_empty()).then_some(Host { command: &cases.host, process: None });
    let (mut checked, mut failed) = (0, 0);
    for (index, line) in shell.read_file(&cases.list)?.lines().enumerate() {
        let case: Value = serde_json::from_str(line)?;
        let text = |key: &str| case[key].as_str().with_context(|| format!("a case has no '{key}'"));
        let (folder, file) = (cases.list.with_file_name("").join(text("cwd")?), text("file")?);
        shell.change_dir(&folder);
        let further = FURTHER_MODES.into_iter().filter(|_| index % cases.modes_every == 0);
        for mode in iter::once(&[][..]).chain(further) {
            let flags = case["flags"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let flags = &Vec::from_iter(flags.chain(mode.iter().copied()));
            let mut judge = |compiler: &str, listing: Option<String>, host: Option<&mut Host>| {
                let Some(listing) = listing.filter(|listing| listing.contains("target triple")) else { return };
                checked += 1;
                if let Err(fault) = check(shell, program, &listing, [original, assembled], host) {
                    failed += 1;
                    println!("{} {mode:?} from {compiler}: {fault:#}", case["id"]);
                }
            };
            let ours = output(cmd!(shell, "{program} {file} {flags...} -Fo {original}"));
            let listing = ours.and_then(|_| output(cmd!(shell, "{program} -dumpbin {original}")));
            judge("hlslc", listing.ok(), host.as_mut());
            let listing = host.as_mut().and_then(|host| host.compile(&folder, file, flags, original).ok());
            judge("DXC", listing, host.as_mut());
        }
    }
    println!("{} of {checked} listings come back the same", checked - failed);
    ensure!(failed == 0 && checked > 0, "the round trip does not hold");
    Ok(())
}

/// What a command prints. The error has its messages.
fn output(command: xshell::Cmd<'_>) -> Result<String> {
    let done = command.quiet().ignore_status().output()?;
    ensure!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr).trim_end());
    Ok(String::from_utf8_lossy(&done.stdout).into_owned())
}

fn check(shell: &Shell, program: &Path, listing: &str, files: [&Path; 2], host: Option<&mut Host>) -> Result<()> {
    let [original, assembled] = files;
    let source = original.with_extension("ll");
    fs::write(&source, listing)?;
    let is_valid = output(cmd!(shell, "{program} --validate {original}")).is_ok();
    let unvalidated = (!is_valid).then_some("-Vd");
    output(cmd!(shell, "{program} --assemble {source} {unvalidated...} -Fo {assembled}"))?;
    let (before, after) = (code(listing), code(&output(cmd!(shell, "{program} -dumpbin {assembled}"))?));
    let difference = before.iter().zip(&after).find(|(before, after)| before != after);
    ensure!(before == after, "the listings differ: {difference:?}");
    let Some(host) = host.filter(|_| is_valid) else { return Ok(()) };
    match host.on_file("validate", assembled) {
        Err(refusal) if host.on_file("validate", original).is_ok() => Err(refusal),
        _ => Ok(()),
    }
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
}

impl Host<'_> {
    /// Saves the container as `object`, and returns its listing.
    fn compile(&mut self, folder: &Path, file: &str, flags: &[&str], object: &Path) -> Result<String> {
        let [.., bytes] = self.request(folder, &[&["compile", file], flags].concat())?;
        fs::write(object, bytes)?;
        self.on_file("disasm", object)
    }

    fn on_file(&mut self, verb: &str, file: &Path) -> Result<String> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let [text, ..] = self.request(&file.with_file_name(""), &[verb, &name])?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    fn request(&mut self, folder: &Path, fields: &[&str]) -> Result<[Vec<u8>; 3]> {
        let (mut child, mut replies) = self.process.take().map_or_else(|| self.start(), Ok)?;
        writeln!(child.stdin.as_mut().context("no pipe")?, "{}\t{}", folder.display(), fields.join("\t"))?;
        let mut header = String::new();
        replies.read_line(&mut header)?;
        let numbers: Vec<i64> = header.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let &[status, text, errors, object, ..] = &numbers[..] else { bail!("DXC has crashed") };
        let mut parts = [text, errors, object].map(|length| vec![0; length as usize]);
        parts.iter_mut().try_for_each(|part| replies.read_exact(part))?;
        self.process = Some((child, replies));
        ensure!(status == 0, "DXC says {}", String::from_utf8_lossy(&parts[1]));
        Ok(parts)
    }

    fn start(&self) -> Result<(Child, BufReader<ChildStdout>)> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let replies = BufReader::new(child.stdout.take().context("no pipe")?);
        Ok((child, replies))
    }
}
