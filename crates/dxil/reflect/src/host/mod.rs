//! Structs for the CPU that match each buffer byte for byte, and constants for each binding.
//!
//! [`layout`] decides every member and every byte of padding once. The two printers only spell the result.

mod c;
mod layout;
mod names;
mod rust;

use self::layout::Declarations;
use crate::Reflection;

impl Reflection {
    /// A header for C11 and C++11, whose static assertions check every offset and size.
    pub fn to_c_header(&self) -> String {
        c::print(&Declarations::of(self.resources()))
    }

    /// Rust items to `include!` or to use as a module, whose constant assertions check every offset and size.
    pub fn to_rust(&self) -> String {
        rust::print(&Declarations::of(self.resources()))
    }
}
