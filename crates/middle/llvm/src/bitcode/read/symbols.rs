//! Reads global variables, function prototypes and their names.

use super::stream::{Fields, row};
use super::{Reader, Result, take_align};
use crate::bitcode::codes::{module, symbol};
use crate::{Linkage, ValueKind};

/// Positions in the records of fields that come after some that DXIL has no use for.
const GLOBAL_UNNAMED_ADDR: usize = 8;
const GLOBAL_COMDAT: usize = 11;
const FUNCTION_UNNAMED_ADDR: usize = 9;
const FUNCTION_COMDAT: usize = 12;

impl Reader<'_> {
    pub(super) fn read_global(&mut self, mut fields: Fields<'_>) -> Result<()> {
        let (unnamed_addr, has_comdat) = (is_set(&fields, GLOBAL_UNNAMED_ADDR), is_set(&fields, GLOBAL_COMDAT));
        let (stated_ty, bits) = (self.member_type(&mut fields)?, fields.take()?);
        let types = &self.module.types;
        let (ty, address_space) = match bits & module::GLOBAL_EXPLICIT_TYPE {
            0 => types.pointee(stated_ty).zip(types.address_space(stated_ty)).ok_or("a global is not a pointer")?,
            _ => (stated_ty, (bits >> module::GLOBAL_ADDRESS_SPACE_SHIFT) as u32),
        };
        let id = self.module.add_global("", ty, address_space);
        self.tables.values.push(id.value());
        self.tables.initializers.extend(fields.take()?.checked_sub(1).map(|number| (id, number)));
        let global = &mut self.module[id];
        global.is_constant = bits & 1 != 0;
        global.unnamed_addr = unnamed_addr;
        global.has_comdat = has_comdat;
        global.linkage = take_linkage(&mut fields)?;
        global.align = take_align(&mut fields)?;
        if let Some(index) = fields.take()?.checked_sub(1) {
            let section = row(&self.tables.sections, index).ok_or("a section is not defined")?;
            self.stream.charge(section.len())?;
            global.section = Some(section.clone());
        }
        Ok(())
    }

    pub(super) fn read_prototype(&mut self, mut fields: Fields<'_>) -> Result<()> {
        let (unnamed_addr, has_comdat) = (is_set(&fields, FUNCTION_UNNAMED_ADDR), is_set(&fields, FUNCTION_COMDAT));
        let stated_ty = self.tables.ty(&mut fields)?;
        let ty = self.module.types.pointee(stated_ty).unwrap_or(stated_ty);
        let (_, params) = self.module.types.signature(ty).ok_or("a function does not have a function type")?;
        self.stream.charge(params.len())?;
        let (calling_convention, is_declaration) = (fields.take_u32()?, fields.take_bool()?);
        let linkage = take_linkage(&mut fields)?;
        let attributes = self.attribute_list(fields.take()?)?;
        let id = self.module.add_function("", ty, attributes);
        self.tables.values.push(id.value());
        self.tables.awaiting_body.extend((!is_declaration).then_some(id));
        let function = &mut self.module[id];
        function.calling_convention = calling_convention;
        function.linkage = linkage;
        function.align = take_align(&mut fields)?;
        function.unnamed_addr = unnamed_addr;
        function.has_comdat = has_comdat;
        Ok(())
    }

    pub(super) fn read_symbol(&mut self, code: u64, mut fields: Fields<'_>) -> Result<()> {
        if code == symbol::VALUE {
            match self.tables.value(&mut fields)?.kind() {
                ValueKind::Global(global) => self.module[global].name = fields.text(),
                ValueKind::Function(function) => self.module[function].name = fields.text(),
                _ => return Err("a constant has a name"),
            }
        }
        Ok(())
    }
}

fn is_set(fields: &Fields<'_>, position: usize) -> bool {
    fields.0.get(position).is_some_and(|&field| field != 0)
}

fn take_linkage(fields: &mut Fields<'_>) -> Result<Linkage> {
    Linkage::from_code(fields.take()?).ok_or("a linkage is unknown")
}
