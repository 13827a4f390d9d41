//! Runs a shader on a real driver, as a second opinion on the interpreter and on what drivers make of our code.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;

use hlslc_compare::{Inputs, Run, Target, difference};
use hlslc_dxil::Module;
use hlslc_interp::{Place, Slot, Word};

use crate::compilers::Tool;

/// More than a generated program addresses in any buffer.
const BUFFER_BYTES: usize = 16 << 10;

/// A program that reads a job from its input, runs it, and leaves the new contents of each buffer in its file.
///
/// The job has the lines `shader Compute FILE main` and `groups 1 1 1`, and for each buffer `constants b SPACE REGISTER
/// FILE` or `raw t|u SPACE REGISTER FILE`. For SPIR-V those are the set and the binding, and lines that share both make
/// an array.
pub struct Device(Tool);

/// Where the device binds the buffer that the interpreter has in `slot`.
pub(crate) struct Descriptor {
    pub slot: Slot,
    pub space: u32,
    pub register: u32,
}

impl Descriptor {
    pub fn all_of(module: &Module) -> Vec<Descriptor> {
        let mut descriptors = Vec::new();
        for resource in module.resources.iter() {
            let (class, space, first) = (resource.properties.class, resource.binding.space, resource.binding.slot);
            let at = |register| Descriptor { slot: Slot::register(class, space, register), space, register };
            descriptors.extend((first..first + resource.binding.count).map(at));
        }
        descriptors
    }
}

impl Device {
    pub fn new(command: &str) -> io::Result<Device> {
        Tool::new(command).map(Device)
    }

    /// Runs a container or a SPIR-V module on the inputs that `expected` has read. An error tells how its results differ.
    pub(crate) fn check(
        &self,
        shader: &[u8],
        descriptors: &[Descriptor],
        inputs: &Inputs,
        expected: &Run<'_>,
    ) -> Result<(), String> {
        let tool = &self.0;
        let mut job = format!("shader Compute {} main\ngroups 1 1 1\n", tool.write("shader", shader)?);
        let mut files = BTreeMap::new();
        for &Descriptor { slot, space, register } in descriptors {
            let Slot::Register { class, .. } = slot else { continue };
            let (name, kind) = (format!("buffer{}", files.len()), if class == 'b' { "constants" } else { "raw" });
            job += &format!(
                "{kind} {class} {space} {register} {}\n",
                tool.write(&name, &inputs.bytes(slot, BUFFER_BYTES))?
            );
            files.insert(slot, name);
        }
        let job = File::open(tool.write("job", job.as_bytes())?).map_err(|error| tool.describe(error))?;
        tool.finish(tool.command().stdin(job))?;
        let read = |(slot, name): (Slot, String)| Ok((slot, tool.read(&name)?));
        let buffers: BTreeMap<_, _> = files.into_iter().map(read).collect::<Result<_, String>>()?;
        let found = expected.recorder.written.iter().find_map(|(target, &(_, ty))| {
            let Target::Memory(slot, Place::Byte(offset)) = *target else { return None };
            let bytes = buffers.get(&slot)?.iter().skip(offset as usize).take(ty.bytes());
            let actual = Word::new(bytes.rfold(0, |bits, &byte| bits << 8 | u64::from(byte)));
            difference(target, ty, expected.recorder.observe(target, ty), Some(actual))
        });
        found.map_or(Ok(()), Err)
    }
}
