//! D3D12 reflection of DXIL containers, as plain owned values, on any platform.
//!
//! [`Reflection::of_container`] reads what `ID3D12ShaderReflection` and `ID3D12LibraryReflection` would report, from
//! a container of any DXC version. The result can be serialised with the keys and numbers of D3D12, printed as tables,
//! or turned into C and Rust structs that match each buffer byte for byte. A SPIR-V module is read in the same terms.
//!
//! ```no_run
//! let bytes = std::fs::read("shader.dxil")?;
//! let reflection = hlslc_reflect::Reflection::of_container(&bytes)?;
//! for binding in &reflection.resources().bindings {
//!     println!("{} is in space {} at {}", binding.name, binding.space, binding.bind_point);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod build;
mod byte_map;
mod enums;
mod error;
mod host;
mod resources;
mod shader;
mod spirv;
mod text;

pub use enums::{BaseType, BindingKind, BufferKind, Dimension, RegisterType, ReturnType, TypeClass};
pub use error::Error;
pub use host::HostStructs;
pub use resources::{
    Binding, Buffer, Member, REGISTER_SIZE, Resources, SpecializationConstant, Type, Variable, Vectors,
};
pub use shader::{Function, Library, Parameter, Reflection, Shader};
