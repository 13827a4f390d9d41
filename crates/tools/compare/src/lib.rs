//! Tells whether two containers are the same shader: to the application that binds them, and in what they compute on
//! the same inputs. `docs/switching.md` describes the method.
//!
//! Internal to hlslc: this crate has no stable interface.

mod inputs;
mod interface;
mod recorder;
mod values;

pub use inputs::Inputs;
pub use recorder::Target;
pub use values::{Run, Verdict, compare, difference, exact_difference, load, run_exactly};

/// Compares interfaces, and if those agree, values. The error has the position of a container that cannot be read.
pub fn compare_containers(containers: [&[u8]; 2]) -> Result<Verdict, (usize, String)> {
    let read = |side: usize| {
        let read = load(containers[side]).and_then(|module| Ok((interface::of(containers[side], &module)?, module)));
        read.map_err(|error| (side, error))
    };
    let (reference, subject) = (read(0)?, read(1)?);
    Ok(match interface::differences(&reference.0, &subject.0) {
        Some(differences) => Verdict::Different(differences),
        None => match compare(&reference.1, &subject.1) {
            Verdict::Same { values: 0, .. } => {
                Verdict::Inconclusive("it stores nothing defined on these inputs".into())
            }
            verdict => verdict,
        },
    })
}
