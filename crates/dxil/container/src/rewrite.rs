//! Makes a new container from an old one: by rebuilding every part from the module, or by changing single parts.

use hlslc_dxil::Module;

use crate::parts::program;
use crate::{Container, ContainerOptions, DigestState, Error, PartKind, WriteOptions, assemble, write};

/// The parts that [`rewrite`] makes anew, besides the derived ones. Any others are copied.
const REBUILT: [PartKind; 6] = [
    PartKind::ROOT_SIGNATURE,
    PartKind::REFLECTION,
    PartKind::HASH,
    PartKind::PROGRAM,
    PartKind::DEBUG_PROGRAM,
    PartKind::PRIVATE,
];

impl ContainerOptions {
    fn keeps(&self, kind: PartKind) -> bool {
        !match kind {
            PartKind::REFLECTION => self.strip_reflection,
            PartKind::DEBUG_PROGRAM | PartKind::DEBUG_NAME | PartKind::SOURCES => self.strip_debug,
            PartKind::ROOT_SIGNATURE => self.strip_root_signature,
            PartKind::PRIVATE => self.strip_private_data || self.private_data.is_some(),
            _ => false,
        }
    }

    fn kept_parts<'a>(&self, container: &Container<'a>) -> impl Iterator<Item = (PartKind, &'a [u8])> {
        container.parts().iter().filter(|part| self.keeps(part.kind)).map(|part| (part.kind, part.data))
    }

    fn private_part(&self) -> Option<(PartKind, &[u8])> {
        self.private_data.as_deref().map(|data| (PartKind::PRIVATE, data))
    }
}

/// Loads the module and its reflection, emits their metadata again, rebuilds every part from them.
///
/// A library's runtime data is copied, so its resources cannot be renamed.
pub fn rewrite(container: &Container<'_>, changes: &ContainerOptions, sign: bool) -> Result<Vec<u8>, Error> {
    let mut module = container.module()?;
    let has_names =
        !module.annotations.structs.is_empty() || module.resources.iter().any(|resource| !resource.name.is_empty());
    let keep_reflection_in_program = has_names && !module.is_library() && !changes.strip_reflection;
    let reflection = container.reflection_module()?;
    match &reflection {
        Some(reflection) => module.restore_reflection(reflection),
        None => module.derive_signature_usage(),
    }
    module.counters = module.compute_counters();
    change(&mut module, changes)?;
    let debug_part = container.part(PartKind::DEBUG_PROGRAM).filter(|_| !changes.strip_debug);
    let mut debug_module = debug_part.map(|part| part.module()).transpose()?;
    debug_module.iter_mut().try_for_each(|module| change(module, changes))?;
    let debug_program = debug_module.as_mut().map(program::write_debug);

    let is_copied = |kind| !PartKind::DERIVED.contains(&kind) && !REBUILT.contains(&kind);
    let mut extra_parts: Vec<_> = changes.kept_parts(container).filter(|part| is_copied(part.0)).collect();
    let private_part =
        changes.kept_parts(container).chain(changes.private_part()).find(|part| part.0 == PartKind::PRIVATE);
    extra_parts.extend(debug_program.as_deref().map(|data| (PartKind::DEBUG_PROGRAM, data)));
    let contents = ContainerOptions {
        strip_reflection: changes.strip_reflection || reflection.is_none(),
        keep_reflection_in_program,
        private_data: private_part.map(|part| part.1.to_vec()),
        ..changes.clone()
    };
    Ok(write(&mut module, &WriteOptions { contents: &contents, sign, extra_parts: &extra_parts }).container)
}

fn change(module: &mut Module, changes: &ContainerOptions) -> Result<(), Error> {
    if module.has_unknown_metadata {
        return Err(Error::CannotRewrite("its metadata has tags that this version does not know"));
    }
    if changes.strip_debug {
        module.strip_debug();
    }
    match &changes.resource_prefix {
        Some(_) if module.is_library() => {
            return Err(Error::CannotRewrite("renaming the resources of a library is not supported yet"));
        }
        Some(prefix) => module.prefix_resource_names(prefix),
        None => {}
    }
    Ok(())
}

/// A copy without the parts that `changes` strips, and with its private data. It is signed if the original is.
pub fn edit_parts(container: &Container<'_>, changes: &ContainerOptions) -> Vec<u8> {
    container.reassemble(changes.kept_parts(container).chain(changes.private_part()).collect())
}

impl Container<'_> {
    /// A copy in which the part of this kind has new contents. It is signed if this one is.
    pub fn with_part(&self, kind: PartKind, data: &[u8]) -> Vec<u8> {
        let others = self.parts().iter().filter(|part| part.kind != kind).map(|part| (part.kind, part.data));
        self.reassemble(others.chain([(kind, data)]).collect())
    }

    fn reassemble(&self, mut parts: Vec<(PartKind, &[u8])>) -> Vec<u8> {
        parts.sort_by_key(|part| part.0 == PartKind::PRIVATE);
        assemble(parts.into_iter(), self.digest_state() == DigestState::Valid)
    }
}
