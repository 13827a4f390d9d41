//! The command line of the differential tests.

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use hlslc_differential::{Compiler, Fuzzer, Verdict, compare, generate, load};

const USAGE: &str = "\
usage: differential compare REFERENCE.dxil SUBJECT.dxil
       differential generate SEED
       differential fuzz|shrink FIRST_SEED COUNT COMPILER [REFERENCE_COMPILER]

A compiler is a command, split at spaces, that is called as `COMMAND FILE ARGUMENTS... -Fo OUT`.
`shrink` is `fuzz` that also prints each failing program, made as small as it can be.";

/// Whether everything agreed.
type Outcome = Result<bool, Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(agreed) => ExitCode::from(u8::from(!agreed)),
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &[&str]) -> Outcome {
    match *arguments {
        ["compare", reference, subject] => compare_files(reference, subject),
        ["generate", seed] => {
            print!("{}", generate(seed.parse()?).render());
            Ok(true)
        }
        [verb @ ("fuzz" | "shrink"), first, count, subject, ref reference @ ..] if reference.len() <= 1 => {
            let folder = env::temp_dir().join(format!("hlslc-differential-{}", std::process::id()));
            fs::create_dir_all(&folder)?;
            let subject = compiler(subject, &folder);
            let reference = reference.first().map(|command| compiler(command, &folder));
            let fuzzer = Fuzzer { subject: &subject, reference: reference.as_ref().map(|found| found as Compiler<'_>) };
            let agreed = fuzz(&fuzzer, first.parse()?, count.parse()?, verb == "shrink");
            fs::remove_dir_all(&folder)?;
            Ok(agreed)
        }
        _ => Err(USAGE.into()),
    }
}

fn compare_files(reference: &str, subject: &str) -> Outcome {
    let read = |path| fs::read(path).map_err(|error| error.to_string()).and_then(|bytes| load(&bytes));
    let [reference, subject] = [reference, subject].map(|path| read(path).map_err(|error| format!("{path}: {error}")));
    let verdict = compare(&reference?, &subject?);
    println!("{verdict}");
    Ok(!matches!(verdict, Verdict::Different(_)))
}

fn fuzz(fuzzer: &Fuzzer<'_>, first: u64, count: u64, shrink: bool) -> bool {
    let (mut faults, mut with_reference) = (0, 0);
    for seed in first..first.saturating_add(count) {
        match fuzzer.check(seed, shrink) {
            Ok(was_compared) => with_reference += u64::from(was_compared),
            Err(fault) => {
                faults += 1;
                println!("seed {seed} {:?}: {}", fault.arguments, fault.description.trim_end());
                if shrink {
                    println!("{}", fault.source);
                }
            }
        }
    }
    println!("{count} programs, {faults} faults; {with_reference} agree with the reference");
    faults == 0
}

fn compiler(command: &str, folder: &Path) -> impl Fn(&str, &[&str]) -> Result<Vec<u8>, String> {
    let (input, output) = (folder.join("program.hlsl"), folder.join("program.dxil"));
    move |source, arguments| {
        let mut words = command.split_whitespace();
        let mut process = Command::new(words.next().unwrap_or_default());
        process.args(words).arg(&input).args(arguments).arg("-Fo").arg(&output);
        let failed = |error| format!("{command}: {error}");
        let reply = fs::write(&input, source).and_then(|()| process.output()).map_err(failed)?;
        if !reply.status.success() {
            return Err(format!("{}{}", String::from_utf8_lossy(&reply.stderr), reply.status));
        }
        fs::read(&output).map_err(failed)
    }
}
