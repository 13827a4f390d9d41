//! The numbers that DWARF and LLVM 3.7 give to the contents of debug nodes.

pub const TAG_ARRAY: u64 = 0x01;
pub const TAG_CLASS: u64 = 0x02;
pub const TAG_ENUMERATION: u64 = 0x04;
pub const TAG_MEMBER: u64 = 0x0D;
pub const TAG_REFERENCE: u64 = 0x10;
pub const TAG_STRUCTURE: u64 = 0x13;
pub const TAG_TYPEDEF: u64 = 0x16;
pub const TAG_INHERITANCE: u64 = 0x1C;
pub const TAG_BASE_TYPE: u64 = 0x24;
pub const TAG_CONST: u64 = 0x26;
pub const TAG_TEMPLATE_VALUE: u64 = 0x30;
pub const TAG_AUTO_VARIABLE: u64 = 0x100;
pub const TAG_ARGUMENT: u64 = 0x101;

pub const ENCODING_BOOLEAN: u64 = 2;
pub const ENCODING_FLOAT: u64 = 4;
pub const ENCODING_SIGNED: u64 = 5;
pub const ENCODING_UNSIGNED: u64 = 7;

pub const FLAG_PUBLIC: u64 = 3;
pub const FLAG_ARTIFICIAL: u64 = 1 << 6;
pub const FLAG_PROTOTYPED: u64 = 1 << 8;

pub const OP_BIT_PIECE: u64 = 0x9D;
pub const LANGUAGE_C_PLUS_PLUS: u64 = 4;
pub const FULL_EMISSION: u64 = 1;

/// The count of an unbounded array.
pub const UNKNOWN_COUNT: u64 = u64::MAX;

/// A signed number with its sign in the lowest bit.
pub fn rotate_sign(number: i64) -> u64 {
    let doubled = (number as u64) << 1;
    if number < 0 { !doubled } else { doubled }
}
