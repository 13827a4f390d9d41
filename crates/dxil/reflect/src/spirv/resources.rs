//! The descriptors, blocks and specialisation constants of a SPIR-V module.

use spirv::{Decoration, Dim, Op, StorageClass};

use super::index::Index;
use super::types::{TypeBuilder, components, end_of};
use crate::build::{TooLarge, of_elements, round_to_register};
use crate::{
    BaseType, Binding, BindingKind, Buffer, BufferKind, Dimension, Error, Resources, ReturnType,
    SpecializationConstant, Variable,
};

pub(super) fn build(index: &Index<'_>) -> Result<Resources, Error> {
    let (mut resources, mut types) = (Resources { is_vulkan: true, ..Resources::default() }, TypeBuilder::new(index));
    for &(id, pointer) in &index.variables {
        let (Op::TypePointer, &[_, class, pointee]) = index.definition(pointer) else { continue };
        let (ty, count, _) = index.innermost(pointee);
        let global = Global { index, id, class: StorageClass::from_u32(class), ty, count };
        let binding = global.binding(resources.bindings.len() as u32);
        let buffer = global.buffer(binding.as_ref().map(|binding| binding.kind), &mut types);
        let buffer = buffer.map_err(|TooLarge| Error::TypeTooLarge(index.name((id, None))))?;
        let stride = buffer.as_ref().filter(|buffer| buffer.kind == BufferKind::Structured).map(|buffer| buffer.size);
        resources.bindings.extend(binding.map(|it| Binding { num_samples: stride.unwrap_or(it.num_samples), ..it }));
        resources.buffers.extend(buffer);
    }
    resources.bindings.sort_by_key(|binding| (binding.space, binding.bind_point));
    resources.constants.extend(index.specialization_constants.iter().filter_map(|&id| constant(index, id)));
    resources.constants.sort_by_key(|constant| constant.id);
    Ok(resources)
}

fn constant(index: &Index<'_>, id: u32) -> Option<SpecializationConstant> {
    let (op, [ty, _, words @ ..]) = index.definition(id) else { return None };
    let bits = words.iter().take(2).rfold(0, |bits, &word| bits << u32::BITS | u64::from(word));
    Some(SpecializationConstant {
        name: index.name((id, None)),
        id: index.number((id, None), Decoration::SpecId)?,
        base: components(index, *ty).0,
        default: if op == Op::SpecConstantTrue { 1 } else { bits },
    })
}

struct Global<'a> {
    index: &'a Index<'a>,
    id: u32,
    class: Option<StorageClass>,
    /// Without its array dimensions.
    ty: u32,
    count: Option<u32>,
}

impl Global<'_> {
    fn binding(&self, position: u32) -> Option<Binding> {
        let index = self.index;
        let binding = Binding {
            name: index.name((self.id, None)),
            kind: BindingKind::Sampler,
            bind_point: index.number((self.id, None), Decoration::Binding)?,
            bind_count: self.count.unwrap_or(1),
            space: index.number((self.id, None), Decoration::DescriptorSet).unwrap_or(0),
            id: position,
            ..Binding::default()
        };
        match index.definition(self.ty) {
            (Op::TypeSampler, _) => Some(binding),
            (Op::TypeAccelerationStructureKHR, _) => {
                Some(Binding { kind: BindingKind::AccelerationStructure, ..binding })
            }
            (Op::TypeSampledImage, &[_, image]) => {
                Some(Binding { kind: BindingKind::CombinedSampler, ..self.image(image, binding)? })
            }
            (Op::TypeStruct, _) => Some(match self.block_kind() {
                kind @ (BindingKind::CBuffer | BindingKind::TBuffer) => Binding { kind, ..binding },
                kind => Binding { kind, return_type: ReturnType::Mixed, dimension: Dimension::Buffer, ..binding },
            }),
            _ => self.image(self.ty, binding),
        }
    }

    fn image(&self, ty: u32, binding: Binding) -> Option<Binding> {
        const STORAGE: u32 = 2;
        let (Op::TypeImage, &[_, texel, dim, _, arrayed, multisampled, sampled, ..]) = self.index.definition(ty) else {
            return None;
        };
        let dim = Dim::from_u32(dim)?;
        let [single, array] = match dim {
            Dim::DimBuffer => [Dimension::Buffer; 2],
            Dim::Dim1D => [Dimension::Texture1D, Dimension::Texture1DArray],
            Dim::Dim3D => [Dimension::Texture3D; 2],
            Dim::DimCube => [Dimension::TextureCube, Dimension::TextureCubeArray],
            _ if multisampled != 0 => [Dimension::Texture2DMs, Dimension::Texture2DMsArray],
            _ => [Dimension::Texture2D, Dimension::Texture2DArray],
        };
        Some(Binding {
            kind: match dim {
                Dim::DimSubpassData => BindingKind::InputAttachment,
                _ if sampled == STORAGE => BindingKind::RwTyped,
                _ => BindingKind::Texture,
            },
            return_type: match components(self.index, texel).0 {
                BaseType::Int | BaseType::Int16 | BaseType::Int64 => ReturnType::Int,
                BaseType::Uint | BaseType::Uint16 | BaseType::Uint64 => ReturnType::Uint,
                _ => ReturnType::Float,
            },
            dimension: if arrayed == 0 { single } else { array },
            ..binding
        })
    }

    /// The runtime array that is all of the block.
    fn only_array(&self) -> Option<(u32, u32)> {
        let (Op::TypeStruct, &[_, array]) = self.index.definition(self.ty) else { return None };
        if let (Op::TypeRuntimeArray, &[_, element]) = self.index.definition(array) {
            Some((array, element))
        } else {
            None
        }
    }

    fn block_kind(&self) -> BindingKind {
        let has = |target, decoration| self.index.decoration(target, decoration).is_some();
        let is_read_only =
            has((self.ty, Some(0)), Decoration::NonWritable) || has((self.id, None), Decoration::NonWritable);
        let is_raw = self.index.name((self.ty, None)).ends_with("ByteAddressBuffer") && self.only_array().is_some();
        match (is_raw, is_read_only) {
            _ if self.class == Some(StorageClass::Uniform) && !has((self.ty, None), Decoration::BufferBlock) => {
                BindingKind::CBuffer
            }
            (true, true) => BindingKind::ByteAddress,
            (true, false) => BindingKind::RwByteAddress,
            (false, true) if self.only_array().is_none() => BindingKind::TBuffer,
            (false, true) => BindingKind::Structured,
            (false, false) => BindingKind::RwStructured,
        }
    }

    fn buffer(&self, binding: Option<BindingKind>, types: &mut TypeBuilder<'_>) -> Result<Option<Buffer>, TooLarge> {
        let kind = match (self.class, binding) {
            (Some(StorageClass::PushConstant), _) => BufferKind::PushConstants,
            (Some(StorageClass::ShaderRecordBufferKHR), _) => BufferKind::ShaderRecord,
            (_, Some(BindingKind::CBuffer)) => BufferKind::CBuffer,
            (_, Some(BindingKind::TBuffer)) => BufferKind::TBuffer,
            (_, Some(BindingKind::Structured | BindingKind::RwStructured)) => BufferKind::Structured,
            _ => return Ok(None),
        };
        let name = self.index.name((self.id, None));
        if kind == BufferKind::Structured {
            // A counter has no array, and nothing for the application to fill in.
            let Some((array, element)) = self.only_array() else { return Ok(None) };
            let size = self.index.number((array, None), Decoration::ArrayStride).unwrap_or(0);
            let ty = Some(types.build(element, (self.ty, Some(0)), 0)?);
            return Ok(Some(of_elements(name, size, ty)));
        }
        let members = types.members(self.ty, 0)?;
        let size = if binding.is_some() { round_to_register(end_of(&members)) } else { end_of(&members) };
        let variables = (0..).zip(members).map(|(position, mut member)| Variable {
            name: member.name,
            start_offset: std::mem::take(&mut member.ty.offset),
            size: member.ty.size(),
            flags: if self.count.is_some() || self.index.uses_member(self.id, position) { Variable::USED } else { 0 },
            ty: Some(member.ty),
        });
        Ok(Some(Buffer { name, kind, size, flags: 0, variables: variables.collect() }))
    }
}
