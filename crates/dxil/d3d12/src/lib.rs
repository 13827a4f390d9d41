//! What D3D12 sees of a shader: signatures, stage state, root signatures, subobjects and the names that a library exports,
//! and its types and resources as DXIL declares them.
//!
//! It adds these to the neutral interface, and reports the errors that only DXIL has. Knows no function bodies.
//!
//! Internal to hlslc: this crate has no stable interface.

pub mod declare;
mod entry;
mod interface;
mod library;
mod registers;
mod subobjects;

pub use interface::{ClipPlane, Entry, Interface, Port, Slot, StageFunction};

use hlslc_hl::Module;
use hlslc_interface::Shader;
use hlslc_source::{Code, Diagnostics, Reported};
use hlslc_spec::Stage;

/// Makes the checks that do not depend on an entry point.
pub fn check_globals(module: &Module, diagnostics: &mut Diagnostics) {
    registers::check(module, diagnostics);
    entry::nodes::check_declared(&module.program, diagnostics);
}

/// Adds the entries and exports to `module`, which has its globals, reporting as many independent errors as it can.
pub fn describe(module: &mut Module, diagnostics: &mut Diagnostics) -> Result<Interface, Reported> {
    check_globals(module, diagnostics);
    let interface = if module.options.profile.stage == Stage::Library {
        Interface {
            subobjects: subobjects::describe(module, diagnostics),
            entries: library::describe(module, diagnostics)?,
        }
    } else {
        let shader = Shader::named_by(module, diagnostics)?;
        let function = &module.program.functions[shader.function];
        if function.is_static || function.is_inline {
            let message = "an entry point cannot be 'static' or 'inline'";
            return Err(diagnostics.error(Code::MisplacedModifier, function.result.span, message));
        }
        let entry = entry::describe(module, shader, diagnostics)?;
        Interface { entries: vec![entry], subobjects: Vec::new() }
    };
    hlslc_interface::complete(module, diagnostics)?;
    Ok(interface)
}
