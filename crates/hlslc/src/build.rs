//! Compiles shaders from a Cargo build script.
//!
//! ```no_run
//! // build.rs
//! use hlslc::{Options, Stage};
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     let options = Options::builder(Stage::Compute, (6, 6)).build()?;
//!     hlslc::build::compile("shaders/blur.hlsl", &options, "blur.dxil")?;
//!     Ok(())
//! }
//! ```
//!
//! The package then takes the container with `include_bytes!(concat!(env!("OUT_DIR"), "/blur.dxil"))`.

use std::io::{self, Write};
use std::path::Path;
use std::{env, fs};

use hlslc_source::Code;

use crate::{Error, FileSystem, Options, Output, compile_file};

/// Compiles the file `source` and writes the container to `destination`, which is relative to `OUT_DIR`.
///
/// Cargo is told to run the build script again when the source or any file that it includes changes, and to show the
/// warnings.
pub fn compile(source: &str, options: &Options, destination: impl AsRef<Path>) -> Result<Output, Error> {
    let folder =
        env::var_os("OUT_DIR").ok_or_else(|| unwritable("OUT_DIR is not set; is this a build script?".into()))?;
    compile_to(source, options, &Path::new(&folder).join(destination), &mut io::stdout().lock())
}

fn compile_to(source: &str, options: &Options, destination: &Path, cargo: &mut dyn Write) -> Result<Output, Error> {
    let compilation = compile_file(source, options, &FileSystem);
    let mut instruct = |key: &str, text: &str| {
        // Line by line, so that no name or message can pose as another instruction.
        let written = text.lines().try_for_each(|line| writeln!(cargo, "cargo::{key}={line}"));
        written.map_err(|error| unwritable(format!("cannot write to Cargo: {error}")))
    };
    for path in std::iter::once(source).chain(compilation.includes.iter().map(String::as_str)) {
        instruct("rerun-if-changed", path)?;
    }
    // After a failure the error shows the warnings too.
    for warning in compilation.diagnostics.iter().filter(|_| compilation.output.is_some()) {
        instruct("warning", &warning.to_string())?;
    }
    let output = compilation.into_result()?;
    let written =
        destination.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(destination, &output.object));
    written.map_err(|error| unwritable(format!("cannot write '{}': {error}", destination.display())))?;
    Ok(output)
}

fn unwritable(message: String) -> Error {
    Error::new(Code::UnwritableFile, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cargo_hears_of_every_include_and_warning() {
        let folder = env::temp_dir().join(format!("hlslc-build-script-{}", std::process::id()));
        let path = |name: &str| format!("{}/{name}", folder.display()).replace('\\', "/");
        fs::create_dir_all(&folder).unwrap();
        fs::write(path("a.hlsl"), "#include \"b.h\"\nfloat main(float2 x : X) : SV_Target { return x; }").unwrap();
        fs::write(path("b.h"), "#include \"c.h\"").unwrap();
        fs::write(path("c.h"), "").unwrap();
        let (options, mut printed) = (Options::from_arguments(["-Tps_6_0"]).unwrap(), Vec::new());

        let output = compile_to(&path("a.hlsl"), &options, &folder.join("out/a.dxil"), &mut printed).unwrap();
        assert_eq!(fs::read(path("out/a.dxil")).unwrap(), output.object);
        let printed = String::from_utf8(printed).unwrap();
        let lines: Vec<_> = printed.lines().collect();
        assert_eq!(lines[..3], ["a.hlsl", "b.h", "c.h"].map(|name| format!("cargo::rerun-if-changed={}", path(name))));
        assert!(lines[3].contains("implicit truncation"), "{printed}");
        assert!(lines[3..].iter().all(|line| line.starts_with("cargo::warning=")), "{printed}");

        let error = compile_to(&path("none.hlsl"), &options, &folder.join("b.dxil"), &mut Vec::new()).unwrap_err();
        assert_eq!(error.diagnostics()[0].code(), "unreadable-file");
        fs::remove_dir_all(folder).unwrap();
    }
}
