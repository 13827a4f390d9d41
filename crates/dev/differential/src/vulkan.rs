//! Binds a generated program's buffers for Vulkan, and has its SPIR-V checked.

use std::io;

use hlslc_interp::Slot;

use crate::compilers::Tool;
use crate::device::Descriptor;

/// A declaration with a `register`. Each has the next binding of set 0.
struct Declared {
    class: char,
    space: u32,
    register: u32,
    len: u32,
}

/// Unused ones count too, since one form may keep what another drops.
fn declared(source: &str) -> impl Iterator<Item = Declared> {
    source.lines().filter_map(|line| {
        let (declarator, register) = line.split_once(" : register(")?;
        let (register, _) = register.split_once(')')?;
        let (register, space) = register.split_once(", space").unwrap_or((register, "0"));
        let len = declarator.strip_suffix(']').and_then(|it| it.rsplit_once('[')).map_or("1", |it| it.1);
        let (class, register) = (register.chars().next()?, register[1..].parse().ok()?);
        Some(Declared { class, space: space.parse().ok()?, register, len: len.parse().ok()? })
    })
}

/// The arguments that give `source` the layouts of DXIL, and the bindings of [`descriptors`].
pub(crate) fn arguments(source: &str) -> Vec<String> {
    let bindings = declared(source).enumerate().map(|(binding, Declared { class, space, register, .. })| {
        format!(" -fvk-bind-register {class}{register} {space} {binding} 0")
    });
    let line = String::from("-spirv -fspv-target-env=vulkan1.3 -fvk-use-dx-layout") + &bindings.collect::<String>();
    line.split(' ').map(str::to_owned).collect()
}

pub(crate) fn descriptors(source: &str) -> Vec<Descriptor> {
    let elements = |(binding, Declared { class, space, register, len })| {
        let slots = (register..register + len).map(move |index| Slot::Register { class, space, index });
        slots.map(move |slot| Descriptor { slot, space: 0, register: binding })
    };
    (0..).zip(declared(source)).flat_map(elements).collect()
}

/// `spirv-val`, or a program that is called like it.
pub struct Validator(Tool);

impl Validator {
    pub fn new(command: &str) -> io::Result<Validator> {
        Tool::new(command).map(Validator)
    }

    pub(crate) fn check(&self, module: &[u8]) -> Result<(), String> {
        let path = self.0.write("module.spv", module)?;
        self.0.finish(self.0.command().args(["--target-env", "vulkan1.3", "--scalar-block-layout", &path]))
    }
}
