//! Unpacks and compiles the generated parser, so that a build needs neither Node.js nor the tree-sitter command.

use std::io::Read;
use std::path::PathBuf;
use std::{env, fs, io};

const PACKED_PARSER: &str = "parser.c.gz";
/// In the order in which `generate` copies them into the parser.
const GRAMMAR_FILES: [&str; 2] = ["base.js", "grammar.js"];

fn main() -> io::Result<()> {
    let mut parser = String::new();
    flate2::read::GzDecoder::new(fs::File::open(PACKED_PARSER)?).read_to_string(&mut parser)?;
    println!("cargo::rerun-if-changed={PACKED_PARSER}");

    let mut grammar = String::new();
    for file in GRAMMAR_FILES {
        println!("cargo::rerun-if-changed={file}");
        grammar += &fs::read_to_string(file)?;
    }
    if !parser.lines().map_while(|line| line.strip_prefix("//")).eq(grammar.lines()) {
        println!("cargo::error={PACKED_PARSER} is older than the grammar; run grammar/tree-sitter/generate");
        return Ok(());
    }

    let path = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("parser.c");
    fs::write(&path, parser)?;
    // It is nearly all tables, which optimisation only makes slower to compile.
    cc::Build::new().file(path).std("c11").opt_level(0).warnings(false).compile("tree-sitter-hlsl");
    Ok(())
}
