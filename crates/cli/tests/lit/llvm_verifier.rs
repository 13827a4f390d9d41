//! With the `llvm` feature, has LLVM's own verifier check both levels of whatever a test compiles.

use hlslc::{Arguments, FileSystem};
use hlslc_llvm_bridge::inkwell::context::Context;

/// Arguments that give no module are the test's own business.
pub fn check(words: &[&str]) -> Result<(), String> {
    let final_words: Vec<String> = words.iter().filter(|&&word| word != "-fcgl").map(|&word| word.to_owned()).collect();
    let high_level_words = [&final_words[..], &["-fcgl".to_owned()]].concat();
    for (level, words) in [("final", final_words), ("high-level", high_level_words)] {
        if let Some(module) = compile(words).and_then(|output| output.module) {
            hlslc_llvm_bridge::convert(&Context::create(), &module.llvm)
                .map_err(|error| format!("LLVM refuses the {level} module: {error}"))?;
        }
    }
    Ok(())
}

fn compile(words: Vec<String>) -> Option<hlslc::Output> {
    let arguments = Arguments::parse(words).ok()?;
    let path = arguments.input.as_deref()?;
    hlslc::compile(path, std::fs::read(path).ok()?, &arguments.options, &FileSystem).output
}
