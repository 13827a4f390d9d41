//! The built library, as other programs use it.

mod built;
#[cfg(target_os = "linux")]
mod c_api;
mod hassle;
#[cfg(target_os = "linux")]
mod slang;
#[cfg(target_os = "linux")]
mod threads;
