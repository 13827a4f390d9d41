//! A library's functions, each with the resources that its runtime data says it uses.

use hlslc_container::parts::program::version_word;
use hlslc_container::parts::runtime_data::{self, RuntimeData};
use hlslc_dxil::{Module, Profile, Stage};

use super::buffers::OwnedBuffer;
use super::{bindings, creator, requires_flags};
use crate::{Error, Function, Library, Resources};

/// Each function has its own copy of the buffers that it uses. This many members in all is far beyond any real library.
const MAX_COPIED_MEMBERS: usize = 1 << 22;

/// This bit is for the linker. DXC hides it, though not the next one, which tells of thread groups.
const USES_DERIVATIVES: u64 = 1 << 40;

pub(super) fn build(
    module: &Module,
    runtime_data: &RuntimeData<'_>,
    buffers: Vec<OwnedBuffer>,
) -> Result<Library, Error> {
    if runtime_data.resource_count() != module.resources.len() {
        return Err(Error::ResourcesDisagree);
    }
    let mut described = runtime_data.functions()?;
    described.sort_by_key(|function| function.name);
    let mut allowance = MAX_COPIED_MEMBERS;
    let functions = described.iter().map(|described| function(module, described, &buffers, &mut allowance));
    Ok(Library {
        profile: module.profile().to_string(),
        creator: creator(module),
        functions: functions.collect::<Result<_, _>>()?,
        resources: super::resources(module, buffers),
    })
}

fn function(
    module: &Module,
    described: &runtime_data::Function<'_>,
    buffers: &[OwnedBuffer],
    allowance: &mut usize,
) -> Result<Function, Error> {
    let mut resources = Resources::default();
    for &(class, id) in &described.resources {
        let resource = module.resources.get(class, id).ok_or(Error::ResourcesDisagree)?;
        // DXC finds a buffer by its name, and so misses those of arrays, whose names end in `[0]`.
        let owned = buffers.iter().find(|owned| owned.owner == (class, id) && owned.buffer.name == resource.name);
        let cost = 1 + owned.map_or(0, |owned| owned.member_count);
        *allowance = allowance.checked_sub(cost).ok_or_else(|| Error::TypeTooLarge(resource.name.clone()))?;
        resources.bindings.push(bindings::build(module, resource));
        resources.buffers.extend(owned.map(|owned| owned.buffer.clone()));
    }
    let entry = module.entries.iter().find(|entry| module.llvm[entry.function].name == described.name);
    let stage = Stage::from_number(described.stage).unwrap_or(Stage::Library);
    Ok(Function {
        name: described.name.to_owned(),
        unmangled_name: described.unmangled_name.to_owned(),
        version: version_word(Profile { stage, ..module.profile() }),
        required_feature_flags: requires_flags(described.features & !USES_DERIVATIVES, entry.map(|entry| &entry.state)),
        resources,
    })
}
