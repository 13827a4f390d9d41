//! Descriptors, and all that reads or writes what the application supplies.

mod atomics;
mod buffers;
mod descriptors;
mod dimensions;
mod finish;
mod handles;
mod raw;
mod sampling;
mod texels;

use hlslc_llvm::Value;
use hlslc_source::Code;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_spec::object::ResourceKind;
use hlslc_walk::{Call, Leaves, Place, Root, pick};
use smallvec::smallvec;

use crate::lowerer::Lowerer;
pub use descriptors::{DescriptorId, Descriptors, image_type};
pub use handles::{Locator, class_of_properties};

impl Lowerer<'_> {
    /// Appends the leaves of a place in a uniform, a view or an element of a resource.
    pub fn load_resource(&mut self, place: &Place, leaves: &mut Leaves) {
        let Some(family) = self.family_at(place) else { return self.load_member(place, leaves) };
        let mut whole = place.clone();
        whole.swizzle = None;
        let loaded = self.for_each_member(family, place.ty, &mut |this, handle| {
            let place = this.with_handle(&whole, handle);
            this.load(&place)
        });
        leaves.extend(place.swizzle.map(|swizzle| pick(&loaded, swizzle)).unwrap_or(loaded));
    }

    fn load_member(&mut self, place: &Place, leaves: &mut Leaves) {
        match place.root {
            Root::Element(element) if self.elements[element].object.kind.has_texels() => {
                let element = self.elements[element].clone();
                let texel = self.load_texel(&element, &[], None);
                leaves.extend(self.texel_part(place, texel));
            }
            Root::Uniform(_) | Root::View { .. } if self.types.has_object(place.ty) => self.load_objects(place, leaves),
            _ => self.load_numbers(place, leaves),
        }
    }

    pub fn store_element(&mut self, place: &Place, leaves: &[Value]) {
        if let Some(family) = self.family_at(place) {
            self.for_each_member(family, hlslc_hl::TypeId::VOID, &mut |this, handle| {
                let place = this.with_handle(place, handle);
                this.store_element(&place, leaves);
                Leaves::new()
            });
            return;
        }
        let Root::Element(element) = place.root else { unreachable!("only elements are written") };
        let element = self.elements[element].clone();
        if !element.object.kind.has_texels() {
            return self.store_numbers(place, leaves);
        }
        let texel = self.updated_texel(place, leaves, |walk| Self::of(walk).load_texel(&element, &[], None));
        self.store_texel(&element, &texel);
    }

    /// The result of `call`, if it is a method of a resource or an atomic.
    pub fn resource_method(&mut self, call: &Call) -> Option<Leaves> {
        use Recipe::*;
        let method: fn(&mut Self, &Call) -> Leaves = match (call.intrinsic.recipe(), call.intrinsic) {
            (Sample, _) => Self::sample,
            (Gather(_), _) => Self::gather,
            (LevelOfDetail { .. }, _) => Self::level_of_detail,
            (Feedback, _) => |this, call| this.unsupported_method(call, "sampler feedback"),
            (Dimensions, _) => Self::dimensions,
            (Load, _) => Self::load_method,
            (Store, _) => Self::store_raw,
            (Counter(_) | Append | Consume, _) => Self::counter_method,
            (Atomic(_) | CompareExchange, _) => Self::atomic,
            (_, Intrinsic::GetSamplePosition) => Self::sample_position,
            (_, Intrinsic::SubpassLoad) => Self::load_subpass,
            (_, Intrinsic::CheckAccessFullyMapped) => |this, call| smallvec![this.is_resident(call.inputs[0][0])],
            _ => return None,
        };
        Some(self.call_on_members(call, method))
    }

    fn load_method(&mut self, call: &Call) -> Leaves {
        match self.receiver(call).2 {
            kind if kind.is_typed() => {
                let (element, offset) = self.loaded_texel(call);
                self.load_texel(&element, offset, Some(call))
            }
            _ if !call.outputs.is_empty() => self.unsupported_method(call, "status of a load from such a buffer"),
            ResourceKind::RawBuffer => self.load_raw(call),
            _ => {
                let place = self.structured_element(call, call.inputs[1][0]);
                self.load(&place)
            }
        }
    }

    fn unsupported_method(&mut self, call: &Call, what: &str) -> Leaves {
        self.error(Code::Unsupported, format!("Vulkan has no {what}"));
        self.undefined(call.result)
    }
}
