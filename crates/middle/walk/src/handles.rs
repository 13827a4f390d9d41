//! Resource handles.
//!
//! A bound one names its resource by the index of a [`ResourceId`]. During the walk they flow
//! through phis and selects like any value. Their non-uniform flags are set when the walk has ended.

use hlslc_hl::interface::ResourceId;
use hlslc_hl::{Coherence, TypeId};
use hlslc_llvm::Value;
use hlslc_opt::HandleKind;
use hlslc_source::Code;
use smallvec::SmallVec;

use crate::place::{Place, Root, Step};
use crate::{Target, Walk};

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub fn resource_handle(&mut self, id: ResourceId, index: Value) -> Value {
        let class = self.builder.i8(self.module.interface.resources[id].class as u8);
        let arguments = [class, self.builder.i32(id.index() as u32), index, Value::FALSE];
        self.builder.make_handle(HandleKind::Bound, &arguments)
    }

    /// The resource that `handle` is known to be of, and the index into its range.
    pub fn bound_resource(&self, handle: Value) -> Option<(ResourceId, Value)> {
        let (HandleKind::Bound, &[_, id, index, _]) = self.builder.as_handle(handle)? else { return None };
        Some((ResourceId::new(self.builder.as_int(id)? as usize), index))
    }

    /// The handle of the object at `place`, which the application supplies.
    pub fn uniform_handle(&mut self, place: &Place) -> Value {
        let (mut fields, mut index) = (SmallVec::<[u32; 4]>::new(), Value::I32_ZERO);
        for (outer, step) in place.steps(self.types) {
            match step {
                Step::Field(field) => fields.push(field),
                Step::Index(inner) => {
                    let length = self.types.element(outer).map_or(0, |(_, length)| length);
                    index = self.builder.scale_and_add(index, length, inner);
                }
            }
        }
        let global = match place.root {
            Root::Uniform(global) => Some(global),
            Root::View { handle, .. } => {
                self.bound_resource(handle).and_then(|(view, _)| self.module.interface.resources[view].origin.global())
            }
            _ => None,
        };
        match global.and_then(|global| self.module.interface.resource_at(global, &fields)) {
            Some(resource) => {
                // As in DXC, a constant past the end wraps, so that the handle is at least of this array.
                let count = u64::from(self.module.interface.resources[resource].binding.count);
                let wrapped = self.builder.as_int(index).and_then(|index| index.checked_rem(count));
                let index = wrapped.map_or(index, |wrapped| self.builder.i32(wrapped as u32));
                self.resource_handle(resource, index)
            }
            None => {
                self.error(Code::UnboundObject, "this object is not a resource that can be bound");
                self.builder.undef(self.leaf_type(place.ty))
            }
        }
    }

    /// `ResourceDescriptorHeap[index]` or `SamplerDescriptorHeap[index]`, which a conversion then gives a type.
    pub fn heap_handle(&mut self, index: Value, is_sampler: bool) -> Value {
        let arguments = [index, Value::bool(is_sampler), Value::FALSE];
        self.builder.make_handle(HandleKind::Heap, &arguments)
    }

    /// A descriptor from a heap as an object of type `ty`. A bound resource keeps the properties it was declared with,
    /// and no descriptor becomes less coherent than it is.
    pub fn retype_handle(&mut self, handle: Value, ty: TypeId, coherence: Coherence) -> Value {
        let descriptor = match self.builder.as_handle(handle) {
            Some((HandleKind::Typed, arguments)) => arguments[0],
            Some((HandleKind::Bound, _)) => return handle,
            None if self.is_choice_of_bound(handle) => return handle,
            _ if coherence != Coherence::None && !self.may_be_annotated(handle) => return handle,
            _ => handle,
        };
        let coherence = coherence.max(self.coherence_of(handle));
        let properties = self.types.object(ty).and_then(|object| T::properties(self, object, coherence));
        let Some(properties) = properties else { return handle };
        if coherence != Coherence::None {
            self.qualifiers.coherent_properties.insert(properties, coherence);
        }
        self.builder.make_handle(HandleKind::Typed, &[descriptor, properties])
    }

    /// The greatest that [`Self::retype_handle`] has given any handle that `choice` may be.
    fn coherence_of(&self, choice: Value) -> Coherence {
        let known = &self.qualifiers.coherent_properties;
        if known.is_empty() {
            return Coherence::None;
        }
        let of_handle = |&handle: &Value| match self.builder.as_handle(handle)? {
            (HandleKind::Typed, &[_, properties]) => known.get(&properties).copied(),
            _ => None,
        };
        hlslc_llvm::choices(&self.builder.body, choice).iter().filter_map(of_handle).max().unwrap_or_default()
    }

    fn is_choice_of_bound(&self, choice: Value) -> bool {
        let choices = hlslc_llvm::choices(&self.builder.body, choice);
        let mut kinds = choices.iter().filter_map(|&handle| Some(self.builder.as_handle(handle)?.0)).peekable();
        kinds.peek().is_some() && kinds.all(|kind| kind == HandleKind::Bound)
    }

    fn may_be_annotated(&self, choice: Value) -> bool {
        let is_annotated = |&handle: &Value| matches!(self.builder.as_handle(handle), Some((HandleKind::Typed, _)));
        hlslc_llvm::choices(&self.builder.body, choice).iter().any(is_annotated)
    }

    /// Moves one layer of handle-making calls after the choices among them, and tells whether that changed anything.
    pub fn resolve_handles(&mut self) -> bool {
        let is_single = |id| self.target.is_single_resource(self.module, id);
        let strictness = hlslc_opt::Strictness {
            is_optimizing: self.options.optimization_level > 0,
            refuses_partly_set: self.conventions.refuses_partly_set_handles,
        };
        hlslc_opt::resolve_choices(&mut self.builder, &is_single, strictness).unwrap_or_else(|error| {
            if !self.conventions.defers_choices || error.code != Code::AmbiguousResource {
                self.want_resources_told_apart();
                self.diagnostics.report(error);
            }
            false
        })
    }
}
