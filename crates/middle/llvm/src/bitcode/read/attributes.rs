//! Reads groups of attributes, and the lists that combine them.

use super::stream::{Fields, row};
use super::{Reader, Result};
use crate::bitcode::codes::attribute;
use crate::{Attribute, AttributeSet, Attributes};

impl Reader<'_> {
    pub(super) fn read_attribute_group(&mut self, code: u64, mut fields: Fields<'_>) -> Result<()> {
        if code != attribute::GROUP {
            return Ok(());
        }
        let (number, slot) = (fields.take()?, fields.take()?);
        let mut set = AttributeSet::default();
        while let Some(form) = fields.optional() {
            match form {
                attribute::FLAG => set.insert(Attribute::from_code(fields.take()?).ok_or("an attribute is unknown")?),
                attribute::INTEGER => match fields.take()? {
                    attribute::ALIGN => set.align = fields.take_u32()?,
                    attribute::DEREFERENCEABLE => set.dereferenceable = fields.take()?,
                    _ => return Err("an attribute is unknown"),
                },
                attribute::KEY => set.set_string(&terminated_text(&mut fields), ""),
                attribute::KEY_AND_VALUE => {
                    set.set_string(&terminated_text(&mut fields), &terminated_text(&mut fields))
                }
                _ => return Err("an attribute has an unknown form"),
            }
        }
        self.tables.attribute_groups.insert(number, (slot, set));
        Ok(())
    }

    pub(super) fn read_attribute_list(&mut self, code: u64, fields: Fields<'_>) -> Result<()> {
        if code != attribute::LIST {
            return Ok(());
        }
        let (mut list, mut cost) = (Attributes::default(), 0);
        for number in fields.0 {
            let (slot, set) = self.tables.attribute_groups.get(number).ok_or("an attribute group is not defined")?;
            let text_size: usize = set.strings().iter().map(|(key, value)| 1 + key.len() + value.len()).sum();
            let position = if *slot == attribute::FUNCTION_SLOT { 0 } else { *slot as u32 as usize };
            self.stream.charge(text_size.saturating_add(position))?;
            cost += text_size + position;
            *match (*slot, position) {
                (attribute::FUNCTION_SLOT, _) => &mut list.function,
                (_, 0) => &mut list.result,
                _ => list.param_mut(position - 1),
            } = set.clone();
        }
        self.tables.attribute_lists.push((list, cost));
        Ok(())
    }

    /// A copy of the list that a function or call names: 0 for none.
    pub(super) fn attribute_list(&mut self, number: u64) -> Result<Attributes> {
        let Some(index) = number.checked_sub(1) else { return Ok(Attributes::default()) };
        let (list, cost) = row(&self.tables.attribute_lists, index).ok_or("an attribute list is not defined")?;
        self.stream.charge(*cost)?;
        Ok(list.clone())
    }
}

fn terminated_text(fields: &mut Fields<'_>) -> String {
    let (text, rest) = fields.0.split_at(fields.0.iter().position(|&byte| byte == 0).unwrap_or(fields.0.len()));
    fields.0 = rest.get(1..).unwrap_or_default();
    Fields(text).text()
}
