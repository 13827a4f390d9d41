//! Adds the debug parts to a finished container, and makes its PDB. The `DXIL` part is copied untouched.

use hlslc_container::parts::source_info::SourceInfo;
use hlslc_container::parts::{compiler_version, program};
use hlslc_container::{Container, PartKind, Written, assemble, default_pdb_name, md5, pdb_name_part, write_pdb};
use hlslc_dxil::{Module, Sources};

use crate::{Level, Options, Origin};

const HASH_COVERS_SOURCES: u32 = 1;
const HASH_FLAGS_SIZE: usize = 4;
const PART_HEADER_SIZE: usize = 8;

type Parts<'a> = Vec<(PartKind, &'a [u8])>;

#[derive(Default)]
pub struct Pdb {
    /// The name that the container records.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// `module` is a copy of the module that `written` was made of, from before it was written. Only the container that
/// results is worth signing.
pub fn package(written: &mut Written, mut module: Module, origin: &dyn Origin, sign: bool) -> Option<Pdb> {
    let options = origin.options();
    let container = Container::parse(&written.container).expect("a container just written is well formed");
    let recorded = (options.level != Level::None).then(|| origin.sources());
    let in_module = recorded.as_ref().filter(|_| options.embed || options.sources_in_module);
    origin.describe(&mut module, in_module.unwrap_or(&Sources::dummy()));
    let sources = recorded.map_or(Vec::new(), |recorded| source_info(recorded, options).write());
    if options.hash_sources {
        let digest = md5(&[&written.hash[..], &sources].concat());
        written.hash[..HASH_FLAGS_SIZE].copy_from_slice(&HASH_COVERS_SOURCES.to_le_bytes());
        written.hash[HASH_FLAGS_SIZE..].copy_from_slice(&digest);
    }
    let digest = &written.hash[HASH_FLAGS_SIZE..];
    let name = match options.pdb_location() {
        (_, "") => default_pdb_name(digest),
        (_, file) => file.to_owned(),
    };
    let name_part = pdb_name_part(&name);
    let embedded = options.embed.then(|| program::write_debug(&mut module));

    let pdb = (options.level != Level::None).then(|| {
        let mut parts = vec![(PartKind::DEBUG_NAME, &name_part[..]), (PartKind::HASH, &written.hash)];
        if !options.sources_in_module {
            parts.push((PartKind::SOURCES, &sources));
        }
        parts.push((PartKind::REFLECTION, reflection_part(&written.reflection)));
        parts.extend(container.part(PartKind::RUNTIME_DATA).map(|part| (part.kind, part.data)));
        let version = compiler_version::write();
        parts.push((PartKind::COMPILER_VERSION, &version));
        // An embedded module serves here too, sources and all, rather than being written again without them.
        let has_program = options.level == Level::Lines;
        let own = (has_program && embedded.is_none()).then(|| program::write_debug(&mut module));
        let program = own.as_deref().or(embedded.as_deref()).filter(|_| has_program);
        parts.extend(program.map(|data| (PartKind::DEBUG_PROGRAM, data)));
        Pdb { name, bytes: write_pdb(&assemble(parts.into_iter(), false), digest) }
    });

    let mut parts: Parts<'_> = container.parts().iter().map(|part| (part.kind, part.data)).collect();
    parts.iter_mut().filter(|part| part.0 == PartKind::HASH).for_each(|part| part.1 = &written.hash);
    if module.has_validator(1) {
        insert_before(&mut parts, PartKind::HASH, (PartKind::DEBUG_NAME, &name_part));
    }
    if let Some(data) = &embedded {
        insert_before(&mut parts, PartKind::REFLECTION, (PartKind::DEBUG_PROGRAM, data));
    }
    parts.extend(pdb.as_ref().filter(|_| options.pdb_in_private_data).map(|pdb| (PartKind::PRIVATE, &pdb.bytes[..])));
    written.container = assemble(parts.into_iter(), sign);
    pdb
}

fn source_info(sources: Sources, options: &Options) -> SourceInfo {
    let arguments = options.arguments.iter().map(|argument| (argument.name.clone(), argument.value.clone()));
    SourceInfo { files: sources.files, arguments: arguments.collect() }
}

/// The contents of the first part in what `-Fre` writes, which is there even if the container's is stripped.
fn reflection_part(reflection: &[u8]) -> &[u8] {
    let (&[.., a, b, c, d], rest) =
        reflection.split_first_chunk::<PART_HEADER_SIZE>().expect("reflection data starts with a part");
    &rest[..u32::from_le_bytes([a, b, c, d]) as usize]
}

/// Puts `part` where DXC does: before `successor`, or before the program if that is missing.
fn insert_before<'a>(parts: &mut Parts<'a>, successor: PartKind, part: (PartKind, &'a [u8])) {
    let index = parts.iter().position(|part| [successor, PartKind::PROGRAM].contains(&part.0));
    parts.insert(index.unwrap_or(parts.len()), part);
}
