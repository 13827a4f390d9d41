//! The high-level module as high-level DXIL, the LLVM IR that `-fcgl` prints and that DXC's passes can finish.
//!
//! A plain reader of [`hl::Module`]: it decides no rule of the language and optimises nothing. The format is described
//! in `docs/contributing/high-level-dxil.md`.
//!
//! Internal to hlslc: this crate has no stable interface.

mod assemble;
mod body;
mod constant;
mod exporter;
mod globals;
mod operation;
mod signature;

use hlslc_dxil as dxil;
use hlslc_hl as hl;
use hlslc_source::{Diagnostics, Reported};
use hlslc_walk::trace::Trace;

/// Translates the entry point of `module` and all that it reaches. The metadata of the result has been emitted.
/// If there is a `trace`, it is filled in.
pub fn export(
    module: &hl::Module,
    d3d: &hlslc_d3d12::Interface,
    trace: Option<&mut Trace>,
    diagnostics: &mut Diagnostics,
) -> Result<dxil::Module, Reported> {
    let exported = exporter::Exporter::new(module, d3d, trace, diagnostics).assemble();
    diagnostics.check()?;
    debug_assert_eq!(hlslc_llvm::verify(&exported.llvm).map_err(|error| error.to_string()), Ok(()));
    Ok(exported)
}
