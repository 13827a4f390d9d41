//! Turns a final module into a container.
//!
//! The module is never copied: its metadata is emitted once for the `STAT` part, which takes no code, and once more
//! for the `DXIL` part.

use hlslc_dxil::{Module, View};
use hlslc_llvm::bitcode;

use crate::container::put_part;
use crate::parts::{derived_parts, library_parts, program};
use crate::{PartKind, assemble, digest};

/// What to leave out of a container or put into it, when compiling or rewriting.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ContainerOptions {
    /// `-Qstrip_reflect`
    pub strip_reflection: bool,
    /// `-Qkeep_reflect_in_dxil`
    pub keep_reflection_in_program: bool,
    /// The contents of the file that `-setprivate` names.
    pub private_data: Option<Vec<u8>>,
    /// `-Qstrip_debug`
    pub strip_debug: bool,
    /// `-Qstrip_rootsignature`
    pub strip_root_signature: bool,
    /// `-Qstrip_priv`
    pub strip_private_data: bool,
    /// `--rename-resources`: a prefix for the name of every resource.
    pub resource_prefix: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct WriteOptions<'a> {
    pub contents: &'a ContainerOptions,
    /// Whether to write the digest, which tells the runtime that the module has been validated.
    pub sign: bool,
    /// Further parts. An `RDAT` among them takes the place of the parts that would be derived for a library.
    pub extra_parts: &'a [(PartKind, &'a [u8])],
}

/// A container, and the pieces of it that a compile can also write on their own.
#[derive(Clone, Debug)]
pub struct Written {
    pub container: Vec<u8>,
    /// The `STAT` part with its header, as `-Fre` writes it, even if the container omits it.
    pub reflection: Vec<u8>,
    /// The contents of the `HASH` part: a word of flags, then the MD5 of the bitcode.
    pub hash: [u8; 20],
}

/// Writes a module on which [`Module::derive`] has run. Its metadata is left as the `DXIL` part has it.
pub fn write(module: &mut Module, options: &WriteOptions<'_>) -> Written {
    let reflection = reflection_part(module);
    if options.contents.keep_reflection_in_program {
        module.emit_view(View::Program);
    } else {
        module.strip_local_names();
        module.emit_view(View::Stripped);
    }
    let code = bitcode::write(&module.llvm, &bitcode::WriteOptions::default());
    package(module, &code, &reflection, options)
}

/// The contents of the `STAT` part, whose metadata the module is left with.
pub(crate) fn reflection_part(module: &mut Module) -> Vec<u8> {
    module.emit_view(View::Reflection);
    let declarations = bitcode::write(&module.llvm, &bitcode::WriteOptions { bodies: false, ..Default::default() });
    program::write(module.profile(), &declarations)
}

/// The container of `code`, which is the bitcode of `module`.
pub(crate) fn package(module: &Module, code: &[u8], reflection: &[u8], options: &WriteOptions<'_>) -> Written {
    let mut hash = [0; 20];
    hash[4..].copy_from_slice(&digest::md5(code));
    let program = program::write(module.profile(), code);

    let mut derived = derived_parts(module);
    let has_runtime_data = options.extra_parts.iter().any(|part| part.0 == PartKind::RUNTIME_DATA);
    if module.is_library() && !has_runtime_data {
        derived.extend(library_parts(module));
    }
    let mut parts: Vec<(PartKind, &[u8])> = Vec::with_capacity(derived.len() + 5);
    parts.extend(derived.iter().map(|(kind, data)| (*kind, &data[..])));
    parts.extend(
        module
            .root_signature
            .as_deref()
            .filter(|_| !options.contents.strip_root_signature)
            .map(|data| (PartKind::ROOT_SIGNATURE, data)),
    );
    parts.extend(options.extra_parts);
    parts.extend((!options.contents.strip_reflection).then_some((PartKind::REFLECTION, reflection)));
    parts.extend(module.has_validator(5).then_some((PartKind::HASH, &hash[..])));
    parts.push((PartKind::PROGRAM, &program));
    // Private data may have any length, so it comes last, where it misaligns nothing.
    parts.extend(options.contents.private_data.as_deref().map(|data| (PartKind::PRIVATE, data)));
    let mut written = Written { container: assemble(parts.into_iter(), options.sign), reflection: Vec::new(), hash };
    put_part(&mut written.reflection, PartKind::REFLECTION, reflection);
    written
}
