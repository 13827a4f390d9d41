//! The names of the DWARF constants that debug nodes of a C++-like language hold.

use crate::FieldClass;

pub(super) const TAG_ARGUMENT: u64 = 0x101;

#[rustfmt::skip]
const TAGS: &[(u64, &str)] = &[
    (0x01, "array_type"), (0x02, "class_type"), (0x04, "enumeration_type"), (0x08, "imported_declaration"),
    (0x0D, "member"), (0x0F, "pointer_type"), (0x10, "reference_type"), (0x13, "structure_type"),
    (0x15, "subroutine_type"), (0x16, "typedef"), (0x17, "union_type"), (0x1C, "inheritance"),
    (0x1F, "ptr_to_member_type"), (0x24, "base_type"), (0x26, "const_type"), (0x2A, "friend"),
    (0x2F, "template_type_parameter"), (0x30, "template_value_parameter"), (0x35, "volatile_type"),
    (0x37, "restrict_type"), (0x3A, "imported_module"), (0x3B, "unspecified_type"), (0x42, "rvalue_reference_type"),
    (0x100, "auto_variable"), (TAG_ARGUMENT, "arg_variable"), (0x4106, "GNU_template_template_param"),
    (0x4107, "GNU_template_parameter_pack"),
];

#[rustfmt::skip]
const ENCODINGS: &[(u64, &str)] = &[
    (1, "address"), (2, "boolean"), (3, "complex_float"), (4, "float"), (5, "signed"), (6, "signed_char"),
    (7, "unsigned"), (8, "unsigned_char"), (0x10, "UTF"),
];

const LANGUAGES: &[(u64, &str)] = &[(1, "C89"), (2, "C"), (4, "C_plus_plus"), (0x0C, "C99")];

const VIRTUALITIES: &[(u64, &str)] = &[(1, "virtual"), (2, "pure_virtual")];

/// `Public` is both of the next two, so it is tried first.
#[rustfmt::skip]
pub(super) const FLAGS: [(u64, &str); 17] = [
    (3, "Public"), (1, "Private"), (2, "Protected"), (1 << 2, "FwdDecl"), (1 << 3, "AppleBlock"),
    (1 << 4, "BlockByrefStruct"), (1 << 5, "Virtual"), (1 << 6, "Artificial"), (1 << 7, "Explicit"),
    (1 << 8, "Prototyped"), (1 << 9, "ObjcClassComplete"), (1 << 10, "ObjectPointer"), (1 << 11, "Vector"),
    (1 << 12, "StaticMember"), (1 << 13, "LValueReference"), (1 << 14, "RValueReference"), (1 << 15, "ExternalTypeRef"),
];

/// Each operation of an expression, with how many arguments follow it.
const OPERATIONS: [(u64, &str, u32); 3] =
    [(0x06, "DW_OP_deref", 0), (0x22, "DW_OP_plus", 1), (0x9D, "DW_OP_bit_piece", 2)];

pub(super) const FLAG_PREFIX: &str = "DIFlag";

/// The names that a field of `class` can hold, and their common prefix.
fn names(class: FieldClass) -> (&'static str, &'static [(u64, &'static str)]) {
    match class {
        FieldClass::Tag(_) => ("DW_TAG_", TAGS),
        FieldClass::Encoding => ("DW_ATE_", ENCODINGS),
        FieldClass::Language => ("DW_LANG_", LANGUAGES),
        FieldClass::Virtuality => ("DW_VIRTUALITY_", VIRTUALITIES),
        FieldClass::FlagSet => (FLAG_PREFIX, &FLAGS),
        _ => ("", &[]),
    }
}

/// The prefix and the rest of the name that `number` has in a field of `class`.
pub(super) fn name(class: FieldClass, number: u64) -> Option<(&'static str, &'static str)> {
    let (prefix, table) = names(class);
    table.iter().find(|row| row.0 == number).map(|row| (prefix, row.1))
}

/// The number that `name` stands for in a field of `class`.
pub(crate) fn number(class: FieldClass, name: &str) -> Option<u64> {
    let (prefix, table) = names(class);
    table.iter().find(|row| name.strip_prefix(prefix) == Some(row.1)).map(|row| row.0)
}

/// The name of an operation of an expression, and how many arguments follow it.
pub(super) fn operation(number: u64) -> Option<(&'static str, u32)> {
    OPERATIONS.iter().find(|row| row.0 == number).map(|row| (row.1, row.2))
}

pub(crate) fn operation_number(name: &str) -> Option<u64> {
    OPERATIONS.iter().find(|row| row.1 == name).map(|row| row.0)
}
