//! Reads the type table. A type may be made only of those before it.

use super::stream::{Block, Fields};
use super::{Reader, Result};
use crate::TypeId;
use crate::bitcode::codes::ty;
use crate::limits::WIDEST_INTEGER;

const MALFORMED: &str = "a type is malformed";

impl Reader<'_> {
    pub(super) fn read_types(&mut self, block: Block) -> Result<()> {
        let mut name = String::new();
        self.for_each_record(block, |reader, code, fields| match code {
            ty::COUNT => Ok(()),
            ty::STRUCT_NAME => {
                name = fields.text();
                Ok(())
            }
            _ => reader.read_type(code, fields, &mut name).and_then(|id| reader.add_type(id)),
        })
    }

    fn add_type(&mut self, id: TypeId) -> Result<()> {
        let types = &self.module.types;
        let parts = types.children(id).map(TypeId::index);
        self.tables.types.push(id);
        self.tables.type_extents.add(id.index(), parts, types.struct_name(id).is_some(), self.stream.bit_count())
    }

    fn read_type(&mut self, code: u64, mut fields: Fields<'_>, name: &mut String) -> Result<TypeId> {
        Ok(match code {
            ty::VOID => TypeId::VOID,
            ty::HALF => TypeId::HALF,
            ty::FLOAT => TypeId::FLOAT,
            ty::DOUBLE => TypeId::DOUBLE,
            ty::LABEL => TypeId::LABEL,
            ty::METADATA => TypeId::METADATA,
            ty::INTEGER => match fields.take_u32()? {
                bits @ 1..=WIDEST_INTEGER => self.module.types.int(bits),
                _ => return Err("an integer type has a width that DXIL does not allow"),
            },
            ty::POINTER => {
                let pointee = self.tables.ty(&mut fields)?;
                self.module.types.pointer(pointee, fields.take_u32().unwrap_or(0))
            }
            ty::ARRAY => {
                let (len, element) = (fields.take()?, self.member_type(&mut fields)?);
                self.module.types.array(element, len)
            }
            ty::VECTOR => {
                let (len, element) = (fields.take_u32()?, self.tables.ty(&mut fields)?);
                self.module.types.scalar_bits(element).filter(|_| len > 0).ok_or(MALFORMED)?;
                self.module.types.vector(element, len)
            }
            ty::OPAQUE => self.module.types.new_opaque(&std::mem::take(name)),
            ty::LITERAL_STRUCT | ty::NAMED_STRUCT => {
                let packed = fields.take_bool()?;
                let members = self.type_list(fields, Self::member_type)?;
                if code == ty::LITERAL_STRUCT {
                    return Ok(self.module.types.literal_struct(&members, packed));
                }
                let id = self.module.types.new_opaque(&std::mem::take(name));
                self.module.types.set_fields(id, &members, packed);
                id
            }
            ty::FUNCTION => {
                let (variadic, result) = (fields.take_bool()?, self.tables.ty(&mut fields)?);
                let params = self.type_list(fields, Self::param_type)?;
                self.module.types.function_with(result, &params, variadic)
            }
            _ => return Err("the module has a type that DXIL does not allow"),
        })
    }

    fn type_list(
        &self,
        mut fields: Fields<'_>,
        take: impl Fn(&Self, &mut Fields<'_>) -> Result<TypeId>,
    ) -> Result<Vec<TypeId>> {
        (0..fields.0.len()).map(|_| take(self, &mut fields)).collect()
    }

    fn param_type(&self, fields: &mut Fields<'_>) -> Result<TypeId> {
        let id = self.tables.ty(fields)?;
        if id == TypeId::METADATA || self.module.types.is_data(id) { Ok(id) } else { Err(MALFORMED) }
    }

    /// Takes a type that data can have.
    pub(super) fn member_type(&self, fields: &mut Fields<'_>) -> Result<TypeId> {
        self.param_type(fields).and_then(|id| if id == TypeId::METADATA { Err(MALFORMED) } else { Ok(id) })
    }
}
