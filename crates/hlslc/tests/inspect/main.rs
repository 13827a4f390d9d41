//! Containers as tools use them: reflected, turned into host structs, rewritten and damaged.

mod containers;
mod damage;
mod host_structs;
mod reflection;

use hlslc::{FileSystem, Options, Output};

const MATERIAL: &str = include_str!("material.hlsl");

fn options(flags: &str) -> Options {
    Options::from_arguments(flags.split_whitespace()).unwrap()
}

fn compile(source: &str, flags: &str) -> Output {
    let compilation = hlslc::compile("test.hlsl", source.into(), &options(flags), &FileSystem);
    compilation.output.unwrap_or_else(|| panic!("{:?}", compilation.diagnostics))
}
