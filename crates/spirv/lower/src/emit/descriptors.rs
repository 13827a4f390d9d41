//! Handles as descriptors, and the mark of those that differ between lanes.

use hlslc_llvm::Value;
use hlslc_spirv_module::{Id, Type};
use spirv::{Capability, Decoration, Dim, Op, StorageClass};

use super::memory::Chain;
use super::{Form, Function, Located, Typed};

impl Function<'_> {
    pub(super) fn locate(&mut self, handle: Value, is_counter: bool) -> Chain {
        let Located { variable, index, is_non_uniform } =
            match self.host.locate(self.ir, self.spirv, handle, is_counter) {
                Ok(located) => located,
                Err(message) => return self.fail(message).into(),
            };
        let mut chain = Chain::from(self.declared(variable));
        match index {
            Some(index) if is_non_uniform && !index.is_constant() => {
                chain.base.is_non_uniform = true;
                self.non_uniform_indexing(chain.base.ty).into_iter().for_each(|it| self.require(&it.into()));
                // Some drivers look for the mark on the index, and other uses of that must not have it.
                let copy = self.in_this_block(index, Form::Descriptor, |this| {
                    let index = this.value(index);
                    let copy = this.compute(Op::CopyObject, index.ty, &[index.into()]);
                    this.derived(copy, true)
                });
                chain.indices.push(copy.id);
            }
            Some(index) => chain.indices.push(self.value(index).id),
            None => {}
        }
        chain
    }

    fn non_uniform_indexing(&self, pointer: Id) -> Option<Capability> {
        let Type::Pointer { class, pointee } = self.spirv.get(pointer) else { return None };
        let element = match self.spirv.get(self.spirv.innermost(pointee)) {
            Type::SampledImage { image } => self.spirv.get(image),
            element => element,
        };
        Some(match element {
            Type::Image(image) => match (image.dim, image.is_storage) {
                (Dim::DimSubpassData, _) => Capability::InputAttachmentArrayNonUniformIndexing,
                (Dim::DimBuffer, false) => Capability::UniformTexelBufferArrayNonUniformIndexing,
                (Dim::DimBuffer, true) => Capability::StorageTexelBufferArrayNonUniformIndexing,
                (_, false) => Capability::SampledImageArrayNonUniformIndexing,
                (_, true) => Capability::StorageImageArrayNonUniformIndexing,
            },
            Type::Sampler => Capability::SampledImageArrayNonUniformIndexing,
            _ if self.spirv.is_storage_buffer(class, pointee) => Capability::StorageBufferArrayNonUniformIndexing,
            _ if class == StorageClass::Uniform => Capability::UniformBufferArrayNonUniformIndexing,
            _ => return None,
        })
    }

    /// Marks `result` if it comes from a descriptor that `is_non_uniform`.
    pub(super) fn derived(&mut self, result: Typed, is_non_uniform: bool) -> Typed {
        if is_non_uniform {
            self.spirv.decorate(result.id, Decoration::NonUniform, &[]);
        }
        Typed { is_non_uniform, ..result }
    }

    /// The loaded descriptor. That of a texture with a combined sampler is a sampled image.
    pub(super) fn descriptor(&mut self, handle: Value) -> Typed {
        // Inline SPIR-V can make one, as of an address.
        if let Some(made) = handle.as_inst().and_then(|inst| self.results[inst.index()]) {
            return made;
        }
        self.in_this_block(handle, Form::Descriptor, |this| {
            let pointer = this.pointer(handle);
            let ty = this.spirv.pointee(pointer.ty).unwrap_or(pointer.ty);
            let loaded = this.compute(Op::Load, ty, &[pointer.into()]);
            this.derived(loaded, pointer.is_non_uniform)
        })
    }

    /// As [`Self::descriptor`], without any combined sampler.
    pub(super) fn lone_descriptor(&mut self, handle: Value) -> Typed {
        let loaded = self.descriptor(handle);
        let Type::SampledImage { image } = self.spirv.get(loaded.ty) else { return loaded };
        let image = self.compute(Op::Image, image, &[loaded.into()]);
        self.derived(image, loaded.is_non_uniform)
    }

    /// The descriptor of `texture`, if `sampler` is combined with a texture, and so has no descriptor of its own.
    pub(super) fn combined(&mut self, texture: Value, sampler: Value) -> Option<Typed> {
        let variable = self.host.locate(self.ir, self.spirv, sampler, false).ok()?.variable;
        let held = self.spirv.innermost(self.spirv.pointee(self.spirv.type_of(variable)?)?);
        let is_combined = |this: &Self, ty| matches!(this.spirv.get(ty), Type::SampledImage { .. });
        is_combined(self, held).then(|| match self.descriptor(texture) {
            loaded if is_combined(self, loaded.ty) => loaded,
            _ => self.fail("a combined sampler can sample only the texture that it is combined with"),
        })
    }
}
