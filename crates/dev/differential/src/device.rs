//! Runs a container on a real driver, as a second opinion on the interpreter and on what drivers make of our code.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;

use hlslc_dxil::Module;
use hlslc_interp::{Place, Slot, Word};

use crate::compare::{Run, difference};
use crate::compilers::Tool;
use crate::inputs::Inputs;
use crate::recorder::Target;

/// More than a generated program addresses in any buffer.
const BUFFER_BYTES: usize = 16 << 10;

/// A program that reads a job from its input, runs it, and leaves the new contents of each buffer in its file.
///
/// The job has the lines `shader Compute FILE main` and `groups 1 1 1`, and for each buffer `constants b SPACE REGISTER
/// FILE` or `raw t|u SPACE REGISTER FILE`.
pub struct Device(Tool);

impl Device {
    pub fn new(command: &str) -> io::Result<Device> {
        Tool::new(command).map(Device)
    }

    /// Runs `container` on the inputs that `expected` has read. An error tells how its results differ.
    pub(crate) fn check(
        &self,
        container: &[u8],
        module: &Module,
        inputs: &Inputs,
        expected: &Run<'_>,
    ) -> Result<(), String> {
        let tool = &self.0;
        let mut job = format!("shader Compute {} main\ngroups 1 1 1\n", tool.write("shader.dxil", container)?);
        let mut files = BTreeMap::new();
        for resource in module.resources.iter() {
            let binding = resource.binding;
            for index in binding.slot..binding.slot + binding.count {
                let slot = Slot::register(resource.properties.class, binding.space, index);
                let Slot::Register { class, space, .. } = slot else { continue };
                let name = format!("{class}{index}-{space}");
                let kind = if class == 'b' { "constants" } else { "raw" };
                job += &format!(
                    "{kind} {class} {space} {index} {}\n",
                    tool.write(&name, &inputs.bytes(slot, BUFFER_BYTES))?
                );
                files.insert(slot, name);
            }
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
