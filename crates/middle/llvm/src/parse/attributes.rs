//! Parses attributes, and the groups that stand for them.

use super::lexer::Kind;
use super::{Parser, Result};
use crate::{Attribute, AttributeSet};

/// Each use of a group copies it.
const MOST_STRINGS: usize = 64;
const LONGEST_STRING: usize = 256;

impl Parser<'_> {
    pub(super) fn attribute_group(&mut self) -> Result<()> {
        self.cursor.expect("attributes")?;
        let name = self.cursor.take(Kind::Group, "the number of a group, such as '#0'")?;
        self.cursor.expect("=")?;
        self.cursor.expect("{")?;
        let set = self.attributes()?;
        self.cursor.expect("}")?;
        name.define(&mut self.names.attribute_groups, set)
    }

    /// The attributes of a parameter, of a result or in a group.
    pub(super) fn attributes(&mut self) -> Result<AttributeSet> {
        let mut set = AttributeSet::default();
        loop {
            if self.cursor.eat("align") {
                set.align = self.cursor.alignment()?;
            } else if self.cursor.eat("dereferenceable") {
                set.dereferenceable = self.cursor.number_in_parentheses()?;
            } else if !self.add_attribute(&mut set)? {
                return Ok(set);
            }
        }
    }

    /// The attributes after the parameters of a function or a call.
    pub(super) fn function_attributes(&mut self) -> Result<AttributeSet> {
        let mut set = AttributeSet::default();
        loop {
            let start = self.cursor;
            if start.token.kind == Kind::Group {
                set.merge(self.cursor.take_defined(&self.names.attribute_groups)?);
            } else if !self.add_attribute(&mut set)? {
                return Ok(set);
            }
            if set.strings().len() > MOST_STRINGS {
                return Err(start.error(too_many_strings()));
            }
        }
    }

    /// Adds a keyword or a string, if one comes next.
    fn add_attribute(&mut self, set: &mut AttributeSet) -> Result<bool> {
        let start = self.cursor;
        if start.token.kind != Kind::String {
            return Ok(self.cursor.eat_with(Attribute::from_keyword).map(|attribute| set.insert(attribute)).is_some());
        }
        let key = self.cursor.text()?;
        let value = if self.cursor.eat("=") { self.cursor.text()? } else { String::new() };
        if [&key, &value].iter().any(|text| text.len() > LONGEST_STRING || text.contains('\0')) {
            return Err(start.error(format!("an attribute has a NUL, or more than {LONGEST_STRING} bytes")));
        }
        set.set_string(&key, &value);
        if set.strings().len() > MOST_STRINGS { Err(start.error(too_many_strings())) } else { Ok(true) }
    }
}

fn too_many_strings() -> String {
    format!("more than {MOST_STRINGS} attributes are strings")
}
