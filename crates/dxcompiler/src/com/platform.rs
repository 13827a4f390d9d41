//! All that differs between `dxcompiler.dll` and `libdxcompiler.so`. The calling convention is `extern "system"`.

pub use current::*;

#[cfg(windows)]
mod current {
    use crate::status::Failure;

    pub type Bool = i32;
    pub type WideChar = u16;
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

    pub fn widen(text: &str) -> impl Iterator<Item = WideChar> {
        text.encode_utf16()
    }

    pub fn narrow(units: &[WideChar]) -> String {
        String::from_utf16_lossy(units)
    }
}

#[cfg(not(windows))]
mod current {
    use crate::status::Failure;

    /// DXC's headers define `BOOL` as `bool`.
    pub type Bool = u8;
    pub type WideChar = u32;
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

    pub fn widen(text: &str) -> impl Iterator<Item = WideChar> {
        text.chars().map(u32::from)
    }

    pub fn narrow(units: &[WideChar]) -> String {
        units.iter().map(|&unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }
}
