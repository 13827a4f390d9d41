//! Builds reflection from modules, with the quirks of DXC's own, which applications have come to rely on.

mod bindings;
mod buffers;
mod library;
mod shader;
mod types;
mod usage;

use hlslc_container::parts::runtime_data::RuntimeData;
use hlslc_container::{Container, PartKind, unwrap};
use hlslc_dxil::{Module, StageState};

pub(crate) use self::buffers::of_elements;
use self::buffers::{OwnedBuffer, Usage};
pub(crate) use self::types::{MAX_DEPTH, TooLarge, of_members, of_numbers, round_to_register};
use crate::{Error, Reflection, Resources};

/// D3D12 uses this bit for early depth testing, and containers for a feature that DXIL never needs.
pub(crate) const REQUIRES_EARLY_DEPTH_STENCIL: u64 = 2;

impl Reflection {
    /// Reflects a container, a PDB that holds one, the reflection data that `-Fre` writes, or a SPIR-V module.
    pub fn of_container(bytes: &[u8]) -> Result<Reflection, Error> {
        if hlslc_spirv_module::Binary::has_magic(bytes) {
            return crate::spirv::reflect(bytes);
        }
        let bytes = unwrap(bytes)?;
        let container = Container::parse(&bytes)?;
        let module = match container.reflection_module()? {
            Some(module) => module,
            None => container.fullest_module()?,
        };
        Self::of_loaded(&container, module)
    }

    /// Reflects the `DXIL`, `ILDB` or `STAT` part with this index. A `STAT` part is preferred to the others if the
    /// container has one, since only it is sure to have names.
    pub fn of_part(container: &Container<'_>, index: usize) -> Result<Reflection, Error> {
        let part = container.part_at(index)?;
        part.bitcode()?;
        Self::of_loaded(container, container.reflection_module()?.map_or_else(|| part.module(), Ok)?)
    }

    /// Reflects a shader that has just been compiled, without reading its container. [`Module::derive`] must have
    /// run on it.
    pub fn of_module(module: &Module) -> Result<Reflection, Error> {
        Self::build(module, None, None)
    }

    fn of_loaded(container: &Container<'_>, mut module: Module) -> Result<Reflection, Error> {
        // Before validator 1.5, metadata does not say what is used, so the code has to.
        let usage = (!module.has_validator(5)).then(|| {
            module.derive_signature_usage();
            usage::loaded_offsets(&module)
        });
        let runtime_data = container.part(PartKind::RUNTIME_DATA).map(RuntimeData::parse).transpose()?;
        Self::build(&module, usage, runtime_data.as_ref())
    }

    fn build(module: &Module, usage: Usage, runtime_data: Option<&RuntimeData<'_>>) -> Result<Reflection, Error> {
        let buffers = buffers::all(module, &usage)?;
        Ok(match module.entry() {
            Some(entry) => Reflection::Shader(shader::build(module, entry, buffers)),
            None => {
                let runtime_data = runtime_data.ok_or(hlslc_container::Error::MissingPart(PartKind::RUNTIME_DATA))?;
                Reflection::Library(library::build(module, runtime_data, buffers)?)
            }
        })
    }
}

fn creator(module: &Module) -> String {
    let metadata = &module.llvm.metadata;
    let node = metadata.find_named("llvm.ident").and_then(|nodes| nodes.first());
    node.and_then(|&node| metadata.as_str((*metadata.operands(node).first()?)?)).unwrap_or_default().to_owned()
}

/// All that `module` binds.
fn resources(module: &Module, buffers: Vec<OwnedBuffer>) -> Resources {
    Resources {
        buffers: buffers.into_iter().map(|owned| owned.buffer).collect(),
        bindings: module.resources.iter().map(|resource| bindings::build(module, resource)).collect(),
        ..Resources::default()
    }
}

fn requires_flags(features: u64, state: Option<&StageState>) -> u64 {
    let is_early = matches!(state, Some(StageState::Pixel { early_depth_stencil: true }));
    features & !REQUIRES_EARLY_DEPTH_STENCIL | if is_early { REQUIRES_EARLY_DEPTH_STENCIL } else { 0 }
}
