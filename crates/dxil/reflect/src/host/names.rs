//! Identifiers that are valid in C, C++ and Rust alike.

use std::collections::HashSet;

use crate::BaseType;

/// The reserved words of the three languages, and the type names that the printers use, less those HLSL reserves too.
const RESERVED: &str = "Self _ abstract alignas alignof and and_eq as async auto await become bitand bitor box char \
    compl concept consteval constexpr constinit core crate decltype dyn f32 f64 final fn gen i16 i32 i64 impl let long \
    loop macro match mod move mut new noexcept not not_eq nullptr offsetof or or_eq override priv pub ref requires \
    restrict self short signed size_t static_assert super thread_local trait try type typeid typeof u16 u32 u64 u8 \
    uint8_t unsafe unsized use wchar_t where xor xor_eq yield";

/// The names taken in one scope.
#[derive(Default)]
pub(super) struct Scope(HashSet<String>);

impl Scope {
    /// A new identifier, as close to `wanted` as is allowed.
    pub fn claim(&mut self, wanted: &str) -> String {
        let words = wanted.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let mut name = words.collect::<Vec<_>>().join("_");
        if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
            name.insert_str(0, "unnamed");
        }
        if RESERVED.split_whitespace().any(|word| word == name) {
            name.push('_');
        }
        let mut candidate = name.clone();
        for number in 2.. {
            if self.0.insert(candidate.clone()) {
                break;
            }
            candidate = format!("{name}_{number}");
        }
        candidate
    }
}

/// The type in C and in Rust. A half is its bits, and a bool four bytes.
pub(super) fn scalar_names(base: BaseType) -> (&'static str, &'static str) {
    match base {
        BaseType::Float | BaseType::Min16Float => ("float", "f32"),
        BaseType::Double => ("double", "f64"),
        BaseType::Int | BaseType::Min16Int => ("int32_t", "i32"),
        BaseType::Int16 => ("int16_t", "i16"),
        BaseType::Uint16 | BaseType::Float16 => ("uint16_t", "u16"),
        BaseType::Int64 => ("int64_t", "i64"),
        BaseType::Uint64 => ("uint64_t", "u64"),
        _ => ("uint32_t", "u32"),
    }
}
