//! Builds what a release consists of. docs/contributing/releasing.md describes it.

mod archive;
pub mod check;
pub mod lint;
mod native;
mod notices;
mod npm;
mod platform;
mod tools;
mod wheel;

use std::path::PathBuf;

use anyhow::Result;
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use self::native::Builder;
use self::platform::Platform;
use crate::root;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const CHECKSUMS: &str = "SHA256SUMS";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    Archives,
    Wheel,
    Npm,
    Vscode,
}

#[derive(clap::Args)]
struct Selection {
    #[arg(default_values = ["archives", "wheel", "npm", "vscode"])]
    kinds: Vec<Kind>,
    /// The platforms of the archives and wheels [default: this machine's]
    #[arg(long, value_parser = Platform::parser())]
    target: Vec<Platform>,
}

impl Selection {
    fn has(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    fn platforms(&self) -> Result<Vec<Platform>> {
        Ok(if self.target.is_empty() { vec![Platform::host()?] } else { self.target.clone() })
    }
}

#[derive(clap::Args)]
pub struct Choice {
    #[command(flatten)]
    selection: Selection,
    /// Put unoptimised code in the archives and wheels, to try the packaging
    #[arg(long)]
    quick: bool,
    /// Optimise with the profile that an earlier run has left in target/dist, and so repeat its build
    #[arg(long, conflicts_with = "quick")]
    keep_profile: bool,
}

pub fn build(shell: &Shell, choice: &Choice) -> Result<()> {
    let selection = &choice.selection;
    shell.create_dir(folder())?;
    if shell.var_os("SOURCE_DATE_EPOCH").is_none() {
        shell.set_var("SOURCE_DATE_EPOCH", cmd!(shell, "git log -1 --format=%ct").read()?);
    }
    if selection.has(Kind::Archives) || selection.has(Kind::Wheel) {
        for platform in selection.platforms()? {
            let builder = Builder::new(shell, platform, choice)?;
            let program = builder.program()?;
            if selection.has(Kind::Archives) {
                archive::build(&builder, &program)?;
            }
            if selection.has(Kind::Wheel) {
                wheel::build(&builder, &program)?;
            }
        }
    }
    if selection.has(Kind::Npm) {
        npm::build(shell)?;
    }
    if selection.has(Kind::Vscode) {
        let (shell, vsix) = (npm::with_dependencies(shell, "vscode")?, folder().join(format!("hlslc-{VERSION}.vsix")));
        cmd!(shell, "npm run package -- --out {vsix}").run()?;
    }
    let mut sums = String::new();
    for path in crate::files("target/dist/hlslc-*")? {
        sums += &checksum_line(&name_of(&path), &shell.read_binary_file(&path)?);
        println!("{}", path.display());
    }
    Ok(shell.write_file(folder().join(CHECKSUMS), sums)?)
}

fn folder() -> PathBuf {
    root().join("target/dist")
}

fn name_of(path: &std::path::Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// As `sha256sum` writes it.
fn checksum_line(name: &str, bytes: &[u8]) -> String {
    let digest: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{digest}  {name}\n")
}
