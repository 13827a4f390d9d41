//! Tells whether two containers are the same shader: to the application that binds them, and in what they compute on
//! the same inputs. `docs/switching.md` describes the method.
//!
//! Internal to hlslc: this crate has no stable interface.

mod inputs;
mod interface;
mod recorder;
mod values;

use hlslc_container::{Container, PartKind};
use hlslc_dxil::Module;

pub use inputs::Inputs;
pub use recorder::Target;
pub use values::{Run, Verdict, compare, difference, exact_difference, load, run_exactly};

/// Compares interfaces, and if those agree, values. The error has the position of a container that cannot be read.
pub fn compare_containers(containers: [&[u8]; 2]) -> Result<Verdict, (usize, String)> {
    let read = |side: usize| read(containers[side]).map_err(|error| (side, error));
    let (reference, subject) = match (read(0), read(1)) {
        // A build may leave containers of other compilers beside its own.
        (Err(_), _) if containers[0] == containers[1] && Container::parse(containers[0]).is_ok() => {
            return Ok(Verdict::Inconclusive("the files are equal, and hold no DXIL that can be read".into()));
        }
        (reference, subject) => (reference?, subject?),
    };
    if let Some(differences) = interface::differences(&reference.0, &subject.0) {
        return Ok(Verdict::Different(differences));
    }
    Ok(match reference.1.zip(subject.1).map(|(reference, subject)| compare(&reference, &subject)) {
        None => Verdict::Inconclusive("there is no code to run".into()),
        Some(Verdict::Same { values: 0, .. }) => {
            Verdict::Inconclusive("it stores nothing defined on these inputs".into())
        }
        Some(verdict) => verdict,
    })
}

/// The interface of a container, and its code if it has any.
fn read(bytes: &[u8]) -> Result<(serde_json::Value, Option<Module>), String> {
    let container = Container::parse(bytes).map_err(|error| error.to_string())?;
    let module = container.part(PartKind::PROGRAM).map(|_| load(bytes)).transpose()?;
    Ok((interface::of(bytes, &container, module.as_ref())?, module))
}
