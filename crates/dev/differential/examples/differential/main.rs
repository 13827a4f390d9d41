//! The command line of the differential tests.

mod library;

use std::error::Error;
use std::process::ExitCode;
use std::{env, io};

use hlslc_differential::{
    Agreement, CommandCompiler, Compiler, Device, Fault, Feature, Form, Fuzzer, ServedCompiler, Spelling, Validator,
    generate,
};

const USAGE: &str = "\
usage: differential generate SEED [plain]
       differential fuzz|shrink FIRST_SEED COUNT [OPTION VALUE]...

  --compiler COMPILER    the one to test, in place of the library in this process
  --reference COMPILER   compiles the baseline
  --device COMMAND       also runs each default form, and the SPIR-V
  --validator COMMAND    checks the SPIR-V, as spirv-val does
  --forms NAME,...       only these forms
  --without NAME,...     programs without these features

A compiler is a command that is called as `COMMAND FILE ARGUMENTS... -Fo OUT`, or `serve:COMMAND` for one that stays.
Commands are split at spaces. `shrink` is `fuzz` that also prints each failing program, made as small as it can be.";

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
        ["generate", seed] | ["generate", seed, "plain"] => {
            let spelling = if arguments.len() == 2 { Spelling::Full } else { Spelling::Plain };
            print!("{}", generate(seed.parse()?, &[]).source(spelling));
            Ok(true)
        }
        [verb @ ("fuzz" | "shrink"), first, count, ref options @ ..] => {
            fuzz_with(options, first.parse()?, count.parse()?, verb == "shrink")
        }
        _ => Err(USAGE.into()),
    }
}

fn compiler(description: &str) -> io::Result<Box<dyn Compiler>> {
    Ok(match description.strip_prefix("serve:") {
        Some(command) => Box::new(ServedCompiler::new(command)?),
        None => Box::new(CommandCompiler::new(description)?),
    })
}

/// The items of `table` that `list` names, with commas between them.
fn named<T: Copy>(list: &str, table: &[(&str, T)]) -> Result<Vec<T>, String> {
    let names: Vec<_> = table.iter().map(|row| row.0).collect();
    let find = |name| match table.iter().find(|row| row.0 == name) {
        Some(row) => Ok(row.1),
        None => Err(format!("'{name}' is not one of {}", names.join(", "))),
    };
    list.split(',').map(find).collect()
}

fn fuzz_with(options: &[&str], first: u64, count: u64, shrink: bool) -> Outcome {
    let mut subject: Box<dyn Compiler> = Box::new(library::Library);
    let (mut reference, mut device, mut validator) = (None, None, None);
    let (mut forms, mut excluded) = (Form::NAMES.map(|row| row.1).to_vec(), Vec::new());
    for option in options.chunks(2) {
        match *option {
            ["--compiler", description] => subject = compiler(description)?,
            ["--reference", description] => reference = Some(compiler(description)?),
            ["--device", command] => device = Some(Device::new(command)?),
            ["--validator", command] => validator = Some(Validator::new(command)?),
            ["--forms", list] => forms = named(list, &Form::NAMES)?,
            ["--without", list] => excluded = named(list, &Feature::names().collect::<Vec<_>>())?,
            _ => return Err(USAGE.into()),
        }
    }
    let (reference, device, validator) = (reference.as_deref(), device.as_ref(), validator.as_ref());
    fuzz(
        &Fuzzer { subject: &*subject, reference, device, validator, forms: &forms, excluded: &excluded },
        first,
        count,
        shrink,
    )
}

fn fuzz(fuzzer: &Fuzzer<'_>, first: u64, count: u64, shrink: bool) -> Outcome {
    let (mut faults, mut with_reference, mut without_reference) = (0, 0, 0);
    for seed in first..first.saturating_add(count) {
        match fuzzer.check(seed) {
            Ok(Agreement::Reference) => with_reference += 1,
            Ok(Agreement::Subject(None)) => {}
            Ok(Agreement::Subject(Some(reason))) => {
                without_reference += 1;
                println!("seed {seed} has no result from the reference: {}", reason.trim_end());
            }
            Err(fault) => {
                faults += 1;
                if shrink { print_program(&fuzzer.shrink(&fault)) } else { print_fault(&fault) }
            }
        }
    }
    println!("{count} programs, {faults} faults; {with_reference} agree with the reference");
    if without_reference > with_reference + faults {
        return Err("the reference gave no result for most programs".into());
    }
    Ok(faults == 0)
}

fn print_fault(fault: &Fault) {
    println!("seed {} fails in the {} form: {}", fault.seed, fault.form.name(), fault.summary());
}

fn print_program(fault: &Fault) {
    print_fault(fault);
    let [full, plain] = [Spelling::Full, Spelling::Plain].map(|spelling| fault.shader.source(spelling));
    println!("{full}");
    if plain != full {
        println!("// The plain spelling\n{plain}");
    }
}
