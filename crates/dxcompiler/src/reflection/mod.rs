//! The interfaces of `d3d12shader.h`.
//!
//! All sub-objects and strings are made with the outer object and never change, so their addresses last as long as
//! it does, and any thread may read them.

mod descriptions;
mod library;
mod resources;
mod shader;
mod types;

use std::ffi::CString;
use std::mem::offset_of;

use hlslc::reflect::Reflection;

use self::descriptions::{BindingDescription, ParameterDescription};
use crate::com::{Com, Guid};

/// The interfaces of a shader's reflection. They have one vtable, but the structs of D3D11 end sooner.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Api {
    D3d12,
    D3d11,
    /// That of `d3dcompiler_43.dll`.
    EarlyD3d11,
}

impl Api {
    const fn id(self) -> Guid {
        Guid::parse(match self {
            Api::D3d12 => "5a58797d-a72c-478d-8ba2-efc6b0efe88e",
            Api::D3d11 => "8d536ca1-0cca-4956-a837-786963755584",
            Api::EarlyD3d11 => "0a233719-3960-4578-9d7c-203b8b1d9cc1",
        })
    }

    fn of(interface: Option<&Guid>) -> Api {
        [Api::D3d11, Api::EarlyD3d11].into_iter().find(|api| interface == Some(&api.id())).unwrap_or(Api::D3d12)
    }

    /// How much of a binding's description the caller has room for.
    fn binding_size(self) -> usize {
        match self {
            Api::D3d12 => size_of::<BindingDescription>(),
            _ => offset_of!(BindingDescription, space).next_multiple_of(align_of::<BindingDescription>()),
        }
    }

    /// Likewise for a parameter of a signature.
    fn parameter_size(self) -> usize {
        match self {
            Api::EarlyD3d11 => offset_of!(ParameterDescription, min_precision),
            _ => size_of::<ParameterDescription>(),
        }
    }
}

/// The reflection of a shader or of a library. As in DXC, a shader's keeps to the API of the `interface` first asked for.
pub fn new(reflection: Reflection, interface: Option<&Guid>) -> Com {
    hlslc_allocator::Recycler::enable_for_thread();
    match reflection {
        Reflection::Shader(shader) => Com::new(shader::ShaderReflection::new(shader, Api::of(interface))),
        Reflection::Library(library) => Com::new(library::LibraryReflection::new(library)),
    }
}

/// The text up to any NUL, which is all that C would see.
fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}
