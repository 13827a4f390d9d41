//! From the high-level module to SPIR-V: the [walk](hlslc_walk) with Vulkan as its target, and then a whole module.
//!
//! Knows nothing of syntax, semantic analysis or DXIL.
//!
//! Internal to hlslc: this crate has no stable interface.

mod debug;
mod dialect;
pub mod emit;
mod function;
mod inline;
mod intrinsics;
mod lowerer;
mod placement;
mod queries;
mod resources;
mod stage;
pub mod template;
pub mod types;
mod written;

use hlslc_hl as hl;
use hlslc_hl::effects::Analysis;
use hlslc_source::{Code, Diagnostics, Reported, Span};
use hlslc_spec::vulkan::VulkanOptions;
use hlslc_spirv_module::WriteError;
use hlslc_walk::Walk;

pub use debug::Origin;
use lowerer::{Lowerer, Vulkan};

/// The words of the optimised SPIR-V of `module`. Debug information needs an `origin`.
pub fn lower(
    module: &hl::Module,
    options: &VulkanOptions,
    origin: Option<&Origin<'_>>,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<u32>, Reported> {
    let (effects, earlier) = (Analysis::new(&module.program), diagnostics.as_slice().len());
    let set_up = || Vulkan::set_up(module, options, origin);
    let (mut walk, ()) =
        Walk::run(module, &effects, origin.is_some() && options.debug.line, diagnostics, set_up, |walk| {
            walk.share_large_statics(&Vec::from_iter(module.interface.roots()));
            module.interface.entries.iter().for_each(|entry| Lowerer::of(walk).define_entry(entry));
            module.interface.exports.iter().for_each(|export| Lowerer::of(walk).define_export(export));
        });
    walk.diagnostics.check()?;
    let Vulkan { spirv, types, descriptors, .. } = &mut walk.target;
    descriptors.finish(spirv, types, walk.diagnostics);
    Lowerer::of(&mut walk).apply_annotations();
    walk.diagnostics.check()?;
    let span = module
        .interface
        .entries
        .first()
        .map_or(Span::NONE, |entry| module.program.functions[entry.main.function].result.span);
    match walk.target.spirv.write() {
        // Inline SPIR-V has asked for it, and every access to shared memory depends on it.
        Err(WriteError::MemoryModel) => {
            walk.diagnostics.truncate(earlier);
            lower(module, &VulkanOptions { vulkan_memory_model: true, ..options.clone() }, origin, walk.diagnostics)
        }
        written => written.map_err(|error| walk.diagnostics.error(Code::Unsupported, span, error.to_string())),
    }
}
