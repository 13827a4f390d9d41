//! The numbers of the format: blocks, records, and the encodings of fields that the reader and writer share.

use crate::{Flags, Op};

pub const MAGIC: [u8; 4] = *b"BC\xC0\xDE";

/// The framing of the bitstream.
pub mod stream {
    pub const END_BLOCK: u64 = 0;
    pub const ENTER_BLOCK: u64 = 1;
    pub const DEFINE_ABBREVIATION: u64 = 2;
    pub const UNABBREVIATED: u64 = 3;
    pub const FIRST_ABBREVIATION: u64 = 4;

    pub const OUTER_ID_WIDTH: u32 = 2;
    pub const BLOCK_ID_WIDTH: u32 = 8;
    pub const ID_WIDTH_WIDTH: u32 = 4;
    pub const OPERAND_WIDTH: u32 = 6;
    pub const PART_COUNT_WIDTH: u32 = 5;
    pub const LITERAL_WIDTH: u32 = 8;
    pub const ENCODING_WIDTH: u32 = 3;
    pub const PART_WIDTH_WIDTH: u32 = 5;

    pub const FIXED: u64 = 1;
    pub const VBR: u64 = 2;
    pub const ARRAY: u64 = 3;
    pub const CHAR6: u64 = 4;
    pub const BLOB: u64 = 5;
}

pub mod block {
    pub const INFO: u64 = 0;
    pub const MODULE: u64 = 8;
    pub const ATTRIBUTE_LISTS: u64 = 9;
    pub const ATTRIBUTE_GROUPS: u64 = 10;
    pub const CONSTANTS: u64 = 11;
    pub const FUNCTION: u64 = 12;
    pub const SYMBOLS: u64 = 14;
    pub const METADATA: u64 = 15;
    pub const ATTACHMENTS: u64 = 16;
    pub const TYPES: u64 = 17;
    pub const USE_LISTS: u64 = 18;

    /// The record of the info block that says which block the following abbreviations are for.
    pub const SET_TARGET: u64 = 1;
}

pub mod module {
    pub const VERSION: u64 = 1;
    pub const TRIPLE: u64 = 2;
    pub const DATA_LAYOUT: u64 = 3;
    pub const SECTION_NAME: u64 = 5;
    pub const GLOBAL: u64 = 7;
    pub const FUNCTION: u64 = 8;
    pub const COMDAT: u64 = 12;

    /// The version in which operands are relative to the instruction.
    pub const RELATIVE_IDS: u64 = 1;
    pub const COMDAT_ANY: u64 = 1;
    pub const GLOBAL_EXPLICIT_TYPE: u64 = 2;
    pub const GLOBAL_ADDRESS_SPACE_SHIFT: u32 = 2;
}

pub mod attribute {
    pub const LIST: u64 = 2;
    pub const GROUP: u64 = 3;

    pub const FUNCTION_SLOT: u64 = u32::MAX as u64;
    pub const RESULT_SLOT: u64 = 0;

    pub const FLAG: u64 = 0;
    pub const INTEGER: u64 = 1;
    pub const KEY: u64 = 3;
    pub const KEY_AND_VALUE: u64 = 4;

    pub const ALIGN: u64 = 1;
    pub const DEREFERENCEABLE: u64 = 41;
}

pub mod ty {
    pub const COUNT: u64 = 1;
    pub const VOID: u64 = 2;
    pub const FLOAT: u64 = 3;
    pub const DOUBLE: u64 = 4;
    pub const LABEL: u64 = 5;
    pub const OPAQUE: u64 = 6;
    pub const INTEGER: u64 = 7;
    pub const POINTER: u64 = 8;
    pub const HALF: u64 = 10;
    pub const ARRAY: u64 = 11;
    pub const VECTOR: u64 = 12;
    pub const METADATA: u64 = 16;
    pub const LITERAL_STRUCT: u64 = 18;
    pub const STRUCT_NAME: u64 = 19;
    pub const NAMED_STRUCT: u64 = 20;
    pub const FUNCTION: u64 = 21;
}

pub mod use_list {
    pub const BLOCK: u64 = 2;
}

pub mod symbol {
    pub const VALUE: u64 = 1;
    pub const BLOCK: u64 = 2;
}

/// Debug nodes take the codes of [`DebugKind`](crate::DebugKind).
pub mod metadata {
    pub const STRING: u64 = 1;
    pub const VALUE: u64 = 2;
    pub const NODE: u64 = 3;
    pub const NAME: u64 = 4;
    pub const DISTINCT_NODE: u64 = 5;
    pub const KIND: u64 = 6;
    pub const NAMED_NODE: u64 = 10;
    pub const ATTACHMENT: u64 = 11;
}

pub mod constant {
    pub const SET_TYPE: u64 = 1;
    pub const NULL: u64 = 2;
    pub const UNDEF: u64 = 3;
    pub const INTEGER: u64 = 4;
    pub const WIDE_INTEGER: u64 = 5;
    pub const FLOAT: u64 = 6;
    pub const AGGREGATE: u64 = 7;
    pub const STRING: u64 = 8;
    pub const C_STRING: u64 = 9;
    pub const BINARY: u64 = 10;
    pub const CAST: u64 = 11;
    pub const GEP: u64 = 12;
    pub const SELECT: u64 = 13;
    pub const COMPARE: u64 = 17;
    pub const INBOUNDS_GEP: u64 = 20;
    pub const DATA: u64 = 22;
}

pub mod inst {
    pub const DECLARE_BLOCKS: u64 = 1;
    pub const BINARY: u64 = 2;
    pub const CAST: u64 = 3;
    pub const EXTRACT_ELEMENT: u64 = 6;
    pub const INSERT_ELEMENT: u64 = 7;
    pub const SHUFFLE_VECTOR: u64 = 8;
    pub const RET: u64 = 10;
    pub const BR: u64 = 11;
    pub const SWITCH: u64 = 12;
    pub const UNREACHABLE: u64 = 15;
    pub const PHI: u64 = 16;
    pub const ALLOCA: u64 = 19;
    pub const LOAD: u64 = 20;
    pub const EXTRACT_VALUE: u64 = 26;
    pub const INSERT_VALUE: u64 = 27;
    pub const COMPARE: u64 = 28;
    pub const SELECT: u64 = 29;
    pub const SAME_LOCATION: u64 = 33;
    pub const CALL: u64 = 34;
    pub const LOCATION: u64 = 35;
    pub const FENCE: u64 = 36;
    pub const ATOMIC_RMW: u64 = 38;
    pub const GEP: u64 = 43;
    pub const STORE: u64 = 44;
    pub const CMPXCHG: u64 = 46;

    pub const CALL_EXPLICIT_TYPE: u64 = 1 << 15;
    pub const ALLOCA_EXPLICIT_TYPE: u64 = 1 << 6;
    pub const ALLOCA_ALIGN_MASK: u64 = 0x1F;
}

/// Moves the sign to the lowest bit.
pub fn encode_signed(value: i64) -> u64 {
    value.unsigned_abs() << 1 | u64::from(value < 0)
}

/// One more than the logarithm, or 0 for none.
pub fn encode_align(bytes: u32) -> u64 {
    bytes.checked_ilog2().map_or(0, |log| u64::from(log) + 1)
}

/// The optional last field of an arithmetic operation: its own flags, shifted down to the lowest bit.
pub fn encode_flags(op: Op, flags: Flags) -> Option<u64> {
    let meaningful = op.arithmetic_flags();
    let set = flags & meaningful;
    (set != Flags::NONE).then(|| u64::from(set.bits() >> meaningful.bits().trailing_zeros()))
}

pub fn decode_signed(field: u64) -> i64 {
    match (field >> 1) as i64 {
        magnitude if field & 1 == 0 => magnitude,
        0 => i64::MIN,
        magnitude => -magnitude,
    }
}

pub fn decode_align(field: u64) -> Option<u32> {
    field.checked_sub(1).map_or(Some(0), |log| 1u32.checked_shl(log.try_into().ok()?))
}

pub fn decode_flags(op: Op, field: u64) -> Flags {
    let meaningful = op.arithmetic_flags();
    let bits = (field as u16).checked_shl(meaningful.bits().trailing_zeros()).unwrap_or(0) & meaningful.bits();
    // The lowest bit of the fast-math flags implies the others.
    if bits & 1 == 0 { Flags::from_bits_retain(bits) } else { Flags::FAST }
}
