//! Handles, which name a descriptor by its id. One of a heap has the id in its properties.
//!
//! Where each element of an array is a variable of its own, a variable index gives the handle of a *family*. Whatever
//! uses that is repeated for each member, under a branch.

use hlslc_hl::effects::Selector;
use hlslc_hl::{Coherence, Object, TypeId};
use hlslc_llvm::{IntPredicate, Value};
use hlslc_opt::{Builder, HandleKind};
use hlslc_source::Code;
use hlslc_spec::object::ResourceClass;
use hlslc_walk::{Call, Element, Leaves, Place, Root, Step};

use super::descriptors::{Descriptor, DescriptorId, Descriptors, Path};
use crate::emit::{Host, Located};
use crate::lowerer::Lowerer;
use crate::types::Types;
use hlslc_spirv_module::{Id, Module};

/// The low bits of a handle's properties hold its class.
const CLASS_BITS: u32 = 2;

/// The work that is charged for each member of a family, so that a huge one is refused at once.
const MEMBER_COST: u32 = 256;

pub fn class_of_properties(properties: u64) -> ResourceClass {
    use ResourceClass::{CBuffer, Sampler, Srv, Uav};
    [Srv, Uav, CBuffer, Sampler][properties as usize % (1 << CLASS_BITS)]
}

/// The descriptor, the index and the non-uniform flag of `handle`, unless it is a choice among handles.
pub(super) fn descriptor_of(builder: &Builder, handle: Value) -> Option<(DescriptorId, Value, bool)> {
    let (id, index, is_non_uniform) = match builder.as_handle(handle)? {
        (HandleKind::Bound, &[_, id, index, is_non_uniform]) => (builder.as_int(id)?, index, is_non_uniform),
        (HandleKind::Typed, &[heap, properties]) => {
            let (HandleKind::Heap, &[index, _, is_non_uniform]) = builder.as_handle(heap)? else { return None };
            (builder.as_int(properties)? >> CLASS_BITS, index, is_non_uniform)
        }
        _ => return None,
    };
    Some((DescriptorId::new(id as usize), index, is_non_uniform == Value::TRUE))
}

/// Gives the emitter the variables of handles.
pub struct Locator<'l, 'a> {
    pub descriptors: &'l mut Descriptors<'a>,
    pub types: &'l mut Types<'a>,
}

impl Host for Locator<'_, '_> {
    fn locate(&mut self, ir: &Builder, spirv: &mut Module, handle: Value, is_counter: bool) -> Result<Located, String> {
        let (id, index, is_non_uniform) = descriptor_of(ir, handle).ok_or("it is not known which resource this is")?;
        if self.descriptors[id].is_family() {
            return Err(
                "an element of a flattened array that a variable index picks cannot be kept across a branch".to_owned()
            );
        }
        let id = if is_counter { self.descriptors.counter_of(id) } else { id };
        let variable = self.descriptors.variable(spirv, self.types, id);
        Ok(Located { variable, index: self.descriptors[id].length.map(|_| index), is_non_uniform })
    }

    fn inline_type(&mut self, spirv: &mut Module, number: usize) -> Id {
        self.types.numbered_inline_type(spirv, number)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Family {
    id: DescriptorId,
    /// Counts the elements of all the members.
    index: Value,
}

impl Lowerer<'_> {
    pub fn heap_properties(&mut self, object: Object, coherence: Coherence) -> Option<Value> {
        let class = object.kind.class()?;
        let id = self.target.descriptors.of_heap(object, coherence);
        Some(self.builder.i32((id.index() as u32) << CLASS_BITS | class as u32))
    }

    pub(super) fn descriptor_handle(&mut self, id: DescriptorId, index: Value) -> Value {
        let class = self.target.descriptors[id].class;
        let arguments = [self.builder.i8(class as u8), self.builder.i32(id.index() as u32), index, Value::FALSE];
        self.builder.make_handle(HandleKind::Bound, &arguments)
    }

    /// What `handle` is of. All the arms of a choice are of one descriptor, or else that is reported later.
    pub(super) fn descriptor_id(&self, handle: Value) -> Option<DescriptorId> {
        let known = |handle| descriptor_of(&self.builder, handle).map(|(id, ..)| id);
        known(handle).or_else(|| hlslc_llvm::choices(&self.builder.body, handle).into_iter().find_map(known))
    }

    pub(super) fn descriptor(&self, handle: Value) -> Option<&Descriptor> {
        self.descriptor_id(handle).map(|id| &self.target.descriptors[id])
    }

    /// Whether accesses through `handle` must say that they are coherent.
    pub(super) fn states_coherence(&self, handle: Value) -> bool {
        self.target.descriptors.options().vulkan_memory_model
            && self.descriptor(handle).is_some_and(|it| it.is_coherent)
    }

    /// Appends the leaves of a uniform that is or holds objects.
    pub(super) fn load_objects(&mut self, place: &Place, leaves: &mut Leaves) {
        self.walk.for_each_part(place, &mut |walk, part| {
            let this = Self::of(walk);
            if this.types.object(part.ty).is_none_or(|object| object.kind.is_inline()) {
                return this.load_numbers(part, leaves);
            }
            leaves.push(this.object_handle(part).unwrap_or_else(|| {
                this.error(Code::UnboundObject, "this object is not a resource that can be bound");
                this.undefined(part.ty)[0]
            }));
        });
    }

    fn object_handle(&mut self, place: &Place) -> Option<Value> {
        let (Root::Uniform(global), types) = (place.root, self.types) else { return None };
        types.object(place.ty)?.kind.class()?;
        let length = |array| types.element(array).map_or(0, |(_, length)| length);
        let selector = |(outer, step)| match step {
            Step::Field(field) => Selector::Field(field),
            Step::Index(index) => {
                let element = self.builder.as_int(index).map(|index| index as u32 % length(outer).max(1));
                element.map_or(Selector::AnyElement, Selector::Element)
            }
        };
        let mut path: Path = place.steps(types).map(selector).collect();
        path.truncate(self.target.descriptors.picking_steps(global, &path));
        let mut index = Value::I32_ZERO;
        for (position, (outer, step)) in place.steps(types).enumerate() {
            if let (Step::Index(inner), None | Some(Selector::AnyElement)) = (step, path.get(position)) {
                index = self.builder.scale_and_add(index, length(outer), inner);
            }
        }
        let id = self.target.descriptors.of_global(global, path)?;
        Some(self.descriptor_handle(id, index))
    }

    fn family_of(&self, handle: Value) -> Option<Family> {
        let (id, index, _) = descriptor_of(&self.builder, handle)?;
        self.target.descriptors[id].is_family().then_some(Family { id, index })
    }

    pub(super) fn family_at(&self, place: &Place) -> Option<Family> {
        match place.root {
            Root::View { handle, .. } => self.family_of(handle),
            Root::Element(element) => self.family_of(self.elements[element].handle),
            _ => None,
        }
    }

    /// The same place in another resource.
    pub(super) fn with_handle(&mut self, place: &Place, handle: Value) -> Place {
        let mut place = place.clone();
        place.root = match place.root {
            Root::View { object, .. } => Root::View { handle, object },
            Root::Element(element) => {
                let element = Element { handle, ..self.elements[element].clone() };
                Root::Element(self.elements.push(element))
            }
            other => other,
        };
        place
    }

    /// Calls `method` with no family among the arguments.
    pub(super) fn call_on_members(&mut self, call: &Call, method: fn(&mut Self, &Call) -> Leaves) -> Leaves {
        let mut inputs = call.inputs.iter().enumerate();
        let input = inputs.find_map(|(position, input)| Some((self.family_of(*input.first()?)?, Some(position))));
        let destination = || Some((self.family_at(call.destination.as_ref()?)?, None));
        let Some((family, position)) = input.or_else(destination) else { return method(self, call) };
        self.for_each_member(family, call.result, &mut |this, handle| {
            let mut call = call.clone();
            match position {
                Some(position) => call.inputs[position][0] = handle,
                None => call.destination = call.destination.map(|place| this.with_handle(&place, handle)),
            }
            this.call_on_members(&call, method)
        })
    }

    /// What `action` gives, a `ty`, for the handle of the member that the index of `family` picks.
    pub(super) fn for_each_member(
        &mut self,
        family: Family,
        ty: TypeId,
        action: &mut dyn FnMut(&mut Self, Value) -> Leaves,
    ) -> Leaves {
        let undefined = self.undefined(ty);
        let result = self.temporary(ty, &undefined);
        let count = self.target.descriptors.member_count(family.id);
        self.spend(count.saturating_mul(MEMBER_COST));
        self.pick_member(family, 0..count, &mut |this, handle| {
            let leaves = action(this, handle);
            this.store(&result, &leaves);
        });
        self.load(&result)
    }

    fn pick_member(&mut self, family: Family, members: std::ops::Range<u32>, action: &mut dyn FnMut(&mut Self, Value)) {
        let length = self.target.descriptors[family.id].length;
        let first_index = |member: u32| member.saturating_mul(length.unwrap_or(1));
        if !self.spend(1) {
            return;
        }
        if members.len() <= 1 {
            let start = self.builder.i32(first_index(members.start));
            let index = if length.is_some() { self.builder.sub(family.index, start) } else { Value::I32_ZERO };
            let member = self.target.descriptors.member(family.id, members.start);
            let handle = self.descriptor_handle(member, index);
            return action(self, handle);
        }
        let middle = members.start.midpoint(members.end);
        let bound = self.builder.i32(first_index(middle));
        let is_below = self.builder.icmp(IntPredicate::Ult, family.index, bound);
        self.walk.branch(is_below, None, |walk, is_below| {
            Self::of(walk).pick_member(
                family,
                if is_below { members.start..middle } else { middle..members.end },
                action,
            )
        });
    }
}
