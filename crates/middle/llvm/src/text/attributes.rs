//! Prints attributes.

use super::Printer;
use super::literal::Text;
use crate::Attribute::{self};
use crate::AttributeSet;

impl Printer<'_> {
    /// Prints the attributes that are keywords, each after a space.
    pub(super) fn keyword_attributes(&mut self, set: &AttributeSet) {
        for attribute in Attribute::ALL.iter().filter(|&&attribute| set.has(attribute)) {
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
