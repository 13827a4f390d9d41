//! The `hlslc` program. It reads and writes files; the `hlslc` library does the rest.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

mod batch;
mod compare;
mod dxv;
mod run;
#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
mod start;
mod worker;

use hlslc::Action;
use hlslc_allocator::Recycler;
use hlslc_driver::files::{self, Inputs};
use hlslc_driver::{Failure, command};

#[global_allocator]
static ALLOCATOR: Recycler = Recycler;

#[cfg(not(all(target_os = "linux", target_env = "gnu", not(test))))]
fn main() -> std::process::ExitCode {
    status().into()
}

fn status() -> u8 {
    Recycler::enable_for_main_thread();
    let Err(failure) = run() else { return 0 };
    files::complain(&failure.into_text());
    1
}

#[cfg(feature = "lsp")]
fn serve_editor() -> Result<(), Failure> {
    Recycler::leave_region();
    let was_shut_down = hlslc_lsp::serve(std::io::stdin(), std::io::stdout().lock())?;
    if was_shut_down { Ok(()) } else { Err("the editor left without asking for a shutdown".into()) }
}

#[cfg(not(feature = "lsp"))]
fn serve_editor() -> Result<(), Failure> {
    Err("this hlslc was built without the feature 'lsp'".into())
}

fn run() -> Result<(), Failure> {
    let inputs = &Inputs::default();
    let mut words = std::env::args_os();
    let program = words.next().unwrap_or_default();
    let words: Result<Vec<_>, _> = words.map(|word| word.into_string()).collect();
    let words = words.map_err(|word| format!("the argument {word:?} is not valid Unicode"))?;
    if dxv::is_called(program.as_ref()) {
        return dxv::run(&words, inputs);
    }
    let (arguments, words) = command::parse(words, inputs)?;
    match arguments.action {
        Action::LanguageServer => serve_editor(),
        Action::Worker => worker::serve(&words, inputs),
        Action::Batch => batch::run(&arguments, &words, inputs),
        Action::Compare => compare::run(&arguments, inputs),
        Action::Run => run::run(&arguments, &words, inputs),
        _ => command::run(arguments, &words, inputs),
    }
}
