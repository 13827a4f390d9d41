//! Prints attributes.

use super::Printer;
use super::literal::Text;
use crate::Attribute::{self, *};
use crate::AttributeSet;

/// The order of LLVM's own enumeration, which is the order of text.
#[rustfmt::skip]
const PRINT_ORDER: [Attribute; 41] = [
    AlwaysInline, Builtin, ByVal, InAlloca, Cold, Convergent, InlineHint, InReg, JumpTable, MinSize, Naked, Nest,
    NoAlias, NoBuiltin, NoCapture, NoDuplicate, NoImplicitFloat, NoInline, NonLazyBind, NonNull, NoRedZone, NoReturn,
    NoUnwind, OptSize, OptNone, ReadNone, ReadOnly, ArgMemOnly, Returned, ReturnsTwice, SignExt, Ssp, SspReq, SspStrong,
    SafeStack, StructRet, SanitizeAddress, SanitizeThread, SanitizeMemory, UwTable, ZeroExt,
];

impl Printer<'_> {
    /// Prints the attributes that are keywords, each after a space.
    pub(super) fn keyword_attributes(&mut self, set: &AttributeSet) {
        for attribute in PRINT_ORDER.into_iter().filter(|&attribute| set.has(attribute)) {
            self.out.extend([" ", attribute.keyword()]);
        }
    }

    /// Prints every attribute, each after a space.
    pub(super) fn attributes(&mut self, set: &AttributeSet) {
        if set.is_empty() {
            return;
        }
        self.keyword_attributes(set);
        if set.align != 0 {
            self.out.push_number(" align ", set.align);
        }
        if set.dereferenceable != 0 {
            self.out.push_number(" dereferenceable(", set.dereferenceable);
            self.put(")");
        }
        for (key, value) in set.strings() {
            self.out.push_quoted(" ", key.as_bytes());
            if !value.is_empty() {
                self.out.push_quoted("=", value.as_bytes());
            }
        }
    }

    pub(super) fn attribute_group(&mut self, number: usize, set: &AttributeSet) {
        self.out.push_number("attributes #", number as u64);
        self.put(" = {");
        self.attributes(set);
        self.put(" }");
    }

    pub(super) fn attribute_group_reference(&mut self, set: &AttributeSet) {
        if let Some(number) = self.numbering.of_group(set) {
            self.out.push_number(" #", number);
        }
    }
}
