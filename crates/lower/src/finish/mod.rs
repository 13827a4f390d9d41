//! Turns optimised code into a whole DXIL module: keeps the resources that are used, and binds them.

use hlslc_dxil as dxil;
use hlslc_hl as hl;
use hlslc_source::{Diagnostics, Reported};

use crate::stage::LoweredEntry;

/// `used_constants` says, by the index of a global, whether the code reads it from a block or from `$Globals`.
pub fn finish(
    _module: &hl::Module,
    _target: &mut dxil::Module,
    _entries: &[LoweredEntry],
    _used_constants: &[bool],
    _diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    Ok(())
}
