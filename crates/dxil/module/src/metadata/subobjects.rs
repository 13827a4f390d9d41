//! The nodes of `dx.subobjects`: a name, a kind, then the kind's values.

use hlslc_llvm::MdId;

use super::reader::{Cursor, Integers, Load, Operand, Result};
use super::writer::{self, Emit, Operands, Writer};
use crate::{Numbered, Subobject, SubobjectKind, SubobjectValue};

impl Emit for Subobject {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        let mut record = Operands::default();
        record.extend(writer, &[&self.name, &self.value.kind().number()]);
        match &self.value {
            SubobjectValue::StateObjectConfig { flags } => record.push(writer, flags),
            SubobjectValue::RootSignature { bytes, text, .. } => record.extend(writer, &[&writer::bytes(bytes), text]),
            SubobjectValue::Association { subobject, exports } => record.extend(writer, &[subobject, exports]),
            SubobjectValue::ShaderConfig { max_payload_size, max_attribute_size } => {
                record.extend(writer, &[max_payload_size, max_attribute_size]);
            }
            SubobjectValue::PipelineConfig { max_recursion_depth, flags } => {
                [max_recursion_depth].into_iter().chain(flags).for_each(|value| record.push(writer, value));
            }
            SubobjectValue::HitGroup { kind, any_hit, closest_hit, intersection } => {
                record.extend(writer, &[&kind.number(), intersection, any_hit, closest_hit]);
            }
        }
        record.finish(writer)
    }
}

impl Load for Subobject {
    fn load(operand: Operand<'_>) -> Result<Self> {
        let mut record = operand.operands()?;
        let subobject = Subobject { name: record.next()?, value: load_value(&mut record)? };
        record.expect_end().map(|()| subobject)
    }
}

fn load_value(record: &mut Cursor<'_>) -> Result<SubobjectValue> {
    let flags_within = |record: &mut Cursor<'_>, valid: u32| {
        record.with(|flags| flags.number("set of flags", |flags| (flags & !valid == 0).then_some(flags)))
    };
    Ok(match record.next()? {
        SubobjectKind::StateObjectConfig => {
            SubobjectValue::StateObjectConfig { flags: flags_within(record, SubobjectValue::STATE_OBJECT_FLAGS)? }
        }
        kind @ (SubobjectKind::GlobalRootSignature | SubobjectKind::LocalRootSignature) => {
            SubobjectValue::RootSignature {
                local: kind == SubobjectKind::LocalRootSignature,
                bytes: record.next::<Integers>()?.into_bytes(),
                text: record.next()?,
            }
        }
        SubobjectKind::SubobjectToExportsAssociation => {
            SubobjectValue::Association { subobject: record.next()?, exports: record.next()? }
        }
        SubobjectKind::RaytracingShaderConfig => {
            SubobjectValue::ShaderConfig { max_payload_size: record.next()?, max_attribute_size: record.next()? }
        }
        SubobjectKind::RaytracingPipelineConfig => {
            SubobjectValue::PipelineConfig { max_recursion_depth: record.next()?, flags: None }
        }
        SubobjectKind::RaytracingPipelineConfig1 => SubobjectValue::PipelineConfig {
            max_recursion_depth: record.next()?,
            flags: Some(flags_within(record, SubobjectValue::PIPELINE_FLAGS)?),
        },
        SubobjectKind::HitGroup => SubobjectValue::HitGroup {
            kind: record.next()?,
            intersection: record.next()?,
            any_hit: record.next()?,
            closest_hit: record.next()?,
        },
    })
}
