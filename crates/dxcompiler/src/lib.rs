//! `libdxcompiler`: hlslc behind the COM interfaces of DXC's library, for programs that were written to load that.
//!
//! [`com`] holds the `unsafe` code of those interfaces, and [`c_api`] adds a plain C API. Every other module implements
//! a class with ordinary methods, whose parameters are those of `dxcapi.h` or `d3d12shader.h`, and lists them in the
//! order of the vtable.

#![expect(clippy::too_many_arguments, reason = "the interfaces fix the parameters")]

#[macro_use]
mod com;

mod arguments;
mod assembler;
mod blob;
mod builder;
mod c_api;
mod compiler;
mod files;
mod library;
mod linker;
mod outputs;
mod parts;
mod pdb;
mod reflection;
mod result;
mod session;
mod status;
mod stream;
#[cfg(test)]
mod tests;
mod text;
mod validator;
mod version;

use com::{Com, Guid};
use hlslc_allocator::Recycler;
use status::{Failure, Fallible};

#[global_allocator]
static ALLOCATOR: Recycler = Recycler;

const ASSEMBLER: Guid = Guid::parse("d728db68-f903-4f80-94cd-dccf76ec7151");
const COMPILER: Guid = Guid::parse("73e22d93-e6ce-47f3-b5bf-f0664f39c1b0");
const COMPILER_ARGUMENTS: Guid = Guid::parse("3e56ae82-224d-470f-a1a1-fe3016ee9f9d");
/// `CLSID_DxcLibrary` and `CLSID_DxcUtils` are the same.
const LIBRARY: Guid = Guid::parse("6245d6af-66e0-48fd-80b4-4d271796748c");
const LINKER: Guid = Guid::parse("ef6a8087-b0ea-4d56-9e45-d07e1a8b7806");
const VALIDATOR: Guid = Guid::parse("8ca3e215-f728-4cf3-8cdd-88af917587a1");
const CONTAINER_REFLECTION: Guid = Guid::parse("b9f54489-55b8-400c-ba3a-1675e4728b91");
const CONTAINER_BUILDER: Guid = Guid::parse("94134294-411f-4574-b4d0-8741e25240d2");
const PDB_UTILS: Guid = Guid::parse("54621dfb-f2ce-457e-ae8c-ec355faeec7c");

fn create(class: Guid) -> Fallible<Com> {
    Ok(match class {
        ASSEMBLER => Com::new(assembler::Assembler),
        COMPILER => Com::new(compiler::Compiler),
        COMPILER_ARGUMENTS => Com::new(arguments::CompilerArguments::default()),
        LIBRARY => Com::new(library::Library),
        LINKER => Com::new(linker::Linker::default()),
        VALIDATOR => Com::new(validator::Validator),
        CONTAINER_REFLECTION => Com::new(parts::ContainerReflection::default()),
        CONTAINER_BUILDER => Com::new(builder::ContainerBuilder::default()),
        PDB_UTILS => Com::new(pdb::PdbUtils::default()),
        _ => return Err(Failure::CLASS_NOT_REGISTERED),
    })
}
