//! All that differs between `dxcompiler.dll` and `libdxcompiler.so`. The calling convention is `extern "system"`.

pub use current::{Bool, NOT_FOUND, UNTRANSLATABLE, allocate_for_caller, counted_string};
pub use widestring::WideChar;

use crate::status::Failure;

#[cfg(windows)]
mod current {
    use super::{Failure, WideChar};

    pub type Bool = i32;
    pub const NOT_FOUND: Failure = Failure::of_system_error(1168);
    pub const UNTRANSLATABLE: Failure = Failure::of_system_error(1113);

    #[link(name = "ole32")]
    unsafe extern "system" {
        /// Memory that the caller frees with `CoTaskMemFree`.
        #[link_name = "CoTaskMemAlloc"]
        pub safe fn allocate_for_caller(size: usize) -> *mut u8;
    }

    #[link(name = "oleaut32")]
    unsafe extern "system" {
        fn SysAllocStringLen(units: *const WideChar, length: u32) -> *mut WideChar;
    }

    /// A `BSTR` that the caller frees with `SysFreeString`, or null.
    pub fn counted_string(units: &[WideChar]) -> *mut WideChar {
        // SAFETY: there are so many units.
        unsafe { SysAllocStringLen(units.as_ptr(), units.len() as u32) }
    }
}

#[cfg(not(windows))]
mod current {
    use super::{Failure, WideChar};

    /// DXC's headers define `BOOL` as `bool`.
    pub type Bool = u8;
    /// DXC's headers define `ERROR_NOT_FOUND` as `ENOTSUP`.
    pub const NOT_FOUND: Failure = Failure::of_system_error(if cfg!(target_os = "linux") { 95 } else { 45 });
    /// `EILSEQ`
    pub const UNTRANSLATABLE: Failure = Failure::of_system_error(if cfg!(target_os = "linux") { 84 } else { 92 });

    unsafe extern "C" {
        /// Memory that the caller frees with `CoTaskMemFree`, which DXC's headers define as `free`.
        #[link_name = "malloc"]
        pub safe fn allocate_for_caller(size: usize) -> *mut u8;
    }

    /// A `BSTR`, or null. The caller's `SysFreeString` gives `free` the word before it, which holds its size.
    pub fn counted_string(units: &[WideChar]) -> *mut WideChar {
        let words = [&[size_of_val(units) as u32], units, &[0]].concat();
        crate::com::task_copy(&words).map_or(std::ptr::null_mut(), |start| start.wrapping_add(1))
    }
}
