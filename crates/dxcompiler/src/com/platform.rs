//! All that differs between `dxcompiler.dll` and `libdxcompiler.so`. The calling convention is `extern "system"`.

pub use current::*;

#[cfg(windows)]
mod current {
    use crate::status::Failure;

    pub type WideChar = u16;
    pub const NOT_FOUND: Failure = Failure::of_system_error(1168);

    #[link(name = "ole32")]
    unsafe extern "system" {
        /// Memory that the caller frees with `CoTaskMemFree`.
        #[link_name = "CoTaskMemAlloc"]
        pub safe fn allocate_for_caller(size: usize) -> *mut u8;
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

    pub type WideChar = u32;
    /// DXC's headers define `ERROR_NOT_FOUND` as `ENOTSUP`.
    pub const NOT_FOUND: Failure = Failure::of_system_error(if cfg!(target_os = "linux") { 95 } else { 45 });

    unsafe extern "C" {
        /// Memory that the caller frees with `CoTaskMemFree`, which DXC's headers define as `free`.
        #[link_name = "malloc"]
        pub safe fn allocate_for_caller(size: usize) -> *mut u8;
    }

    pub fn widen(text: &str) -> impl Iterator<Item = WideChar> {
        text.chars().map(u32::from)
    }

    pub fn narrow(units: &[WideChar]) -> String {
        units.iter().map(|&unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }
}
