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

use hlslc::reflect::Reflection;

use crate::com::Com;

/// An `ID3D12ShaderReflection` or an `ID3D12LibraryReflection`.
pub fn new(reflection: Reflection) -> Com {
    match reflection {
        Reflection::Shader(shader) => Com::new(shader::ShaderReflection::new(shader)),
        Reflection::Library(library) => Com::new(library::LibraryReflection::new(library)),
    }
}

/// The text up to any NUL, which is all that C would see.
fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}
