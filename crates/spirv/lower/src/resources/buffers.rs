//! The contents of blocks, views and structured buffers, and specialisation constants.

use hlslc_llvm::Value;
use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_spec::object::ResourceClass;
use hlslc_walk::{Call, Leaves, Place, Root, pick};
use smallvec::{SmallVec, smallvec};
use spirv::Op;

use super::descriptors::block_rule;
use crate::lowerer::Lowerer;
use crate::template::{Effect, Instruction};
use crate::types::{Memory, Pointer, Rule};

impl Lowerer<'_> {
    pub(super) fn load_numbers(&mut self, place: &Place, leaves: &mut Leaves) {
        if let Root::Uniform(global) = place.root
            && let target = &mut self.target
            && let Some(constant) = target.descriptors.constant_of(&mut target.spirv, global)
        {
            let value: Leaves = smallvec![self.emitter().reference(constant)];
            return leaves.extend(place.swizzle.map(|swizzle| pick(&value, swizzle)).unwrap_or(value));
        }
        let Some(pointer) = self.buffer_pointer(place) else { return leaves.extend(self.undefined_place(place)) };
        let (mut code, types) = self.typed();
        pointer.load(&mut code, types, place.swizzle, leaves);
    }

    pub(super) fn store_numbers(&mut self, place: &Place, leaves: &[Value]) {
        let Some(pointer) = self.buffer_pointer(place) else { return };
        let (mut code, types) = self.typed();
        pointer.store(&mut code, types, place.swizzle, leaves);
    }

    /// The pointer to a place in a block, a view or a structured buffer, or behind a pointer, without its swizzle.
    pub fn buffer_pointer(&mut self, place: &Place) -> Option<Pointer> {
        let mut pointer = match place.root {
            Root::Element(element) if self.elements[element].object.kind.is_pointer() => {
                let element = self.elements[element].clone();
                self.pointer_to_element(&element)
            }
            _ => self.root_pointer(place)?,
        };
        let (mut code, types) = self.typed();
        pointer.follow(&mut code, types, &place.path);
        Some(pointer)
    }

    fn root_pointer(&mut self, place: &Place) -> Option<Pointer> {
        let (handle, indices, class, orientation): (_, SmallVec<[Value; 2]>, _, _) = match place.root {
            Root::Uniform(global) => {
                let (block, member) = self.target.descriptors.block_of(global)?;
                let member = member.map(|member| self.builder.i32(member)).into_iter().collect();
                let orientation = self.program.globals[global].variable.storing.orientation;
                (
                    self.descriptor_handle(block, Value::I32_ZERO),
                    member,
                    self.target.descriptors[block].class,
                    orientation,
                )
            }
            Root::View { handle, object } => {
                (handle, smallvec![], self.types.object(object)?.kind.class()?, Default::default())
            }
            Root::Element(element) => {
                let element = &self.elements[element];
                let (class, orientation) = (element.object.kind.class()?, element.object.storing.orientation);
                (element.handle, smallvec![Value::I32_ZERO, element.coordinate[0]], class, orientation)
            }
            _ => return None,
        };
        let is_unbound = || self.descriptor_id(handle).is_some_and(|id| self.target.descriptors.is_unbound(id));
        let rule = match place.root {
            Root::Element(_) => self.target.types.storage_rule,
            _ => block_rule(&self.target.types, class, is_unbound()),
        };
        Some(Pointer::new(handle, &indices, place.root_ty, orientation, self.memory(handle, class, rule)))
    }

    pub(super) fn memory(&self, handle: Value, class: ResourceClass, rule: Rule) -> Memory {
        Memory { is_coherent: self.states_coherence(handle), ..Memory::new(rule, self.read_effect(class)) }
    }

    pub(super) fn read_effect(&self, class: ResourceClass) -> Effect {
        if self.builder.is_read_only(class) { Effect::Stable } else { Effect::Reads }
    }

    pub(super) fn counter_method(&mut self, call: &Call) -> Leaves {
        let recipe = call.intrinsic.recipe();
        let counts_up = matches!(recipe, Recipe::Append | Recipe::Counter(1..));
        let block = Instruction::new(Op::AccessChain).counter_pointer(call.inputs[0][0]);
        let counter = block.constant(0).inferred_opaque().pure(&mut self.emitter());
        let step = if counts_up { Value::I32_ONE } else { self.builder.i32(u32::MAX) };
        let before = self.atomic_instruction(Op::AtomicIAdd, counter, &[step]);
        let index = if counts_up { before } else { self.builder.add(before, step) };
        if let Recipe::Counter(_) = recipe {
            return smallvec![index];
        }
        let place = self.structured_element(call, index);
        if recipe == Recipe::Consume {
            return self.load(&place);
        }
        self.store(&place, &call.inputs[1]);
        Leaves::new()
    }
}
