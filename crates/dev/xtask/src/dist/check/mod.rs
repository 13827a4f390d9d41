//! Installs each package as a user would, in an empty folder outside the project, and tests it there.

mod archive;
mod npm;
mod trial;
mod wheel;

use std::path::PathBuf;

use anyhow::Result;
use xshell::Shell;

use self::trial::Trial;
use super::{Kind, Selection};
use crate::existing;

const RELEASE_PROGRAM: &str = if cfg!(windows) { "target/release/hlslc.exe" } else { "target/release/hlslc" };

#[derive(clap::Args)]
pub struct Choice {
    #[command(flatten)]
    selection: Selection,
    /// The program whose bytes are expected
    #[arg(long, value_parser = existing, default_value = RELEASE_PROGRAM)]
    program: PathBuf,
}

pub fn run(shell: &Shell, Choice { selection, program }: &Choice) -> Result<()> {
    for platform in selection.platforms()? {
        if selection.has(Kind::Archives) {
            archive::check(&Trial::new(shell, program)?, platform)?;
        }
        if selection.has(Kind::Wheel) && platform.is_host() {
            wheel::check(&Trial::new(shell, program)?, platform)?;
        } else if selection.has(Kind::Wheel) {
            println!("the wheel for {} cannot be installed here", platform.triple);
        }
    }
    if selection.has(Kind::Npm) {
        npm::check(&Trial::new(shell, program)?)?;
    }
    if selection.has(Kind::Vscode) {
        println!("the extension is tested by `.ci/integrations --editor`");
    }
    Ok(())
}
