//! The ports that lie in memory of their own type: the payloads of rays and of meshes, the attributes of a hit, and the
//! parameters of an export.

use hlslc_hl::Variable;
use hlslc_spirv_module::Id;
use hlslc_walk::{Leaves, Place, Step};
use spirv::StorageClass;

use crate::lowerer::Lowerer;
use crate::template::Effect;
use crate::types::{Memory, Pointer, Rule};

/// A variable that holds a port, or one of its fields.
pub(super) struct Payload {
    pub port: u32,
    /// The fields that lead to it.
    pub path: Vec<Step>,
    pub variable: Id,
    pub declared: Variable,
    pub memory: Memory,
}

impl Lowerer<'_> {
    /// Gives the port `id`, which is `declared`, one variable. It stays though unused, as other stages must agree on it.
    pub(super) fn declare_payload(
        &mut self,
        id: u32,
        declared: &Variable,
        class: StorageClass,
        name: &str,
        effect: Effect,
    ) {
        let target = &mut self.walk.target;
        let ty = target.types.plain(&mut target.spirv, declared.ty);
        let variable = target.spirv.variable(class, ty);
        target.spirv.name(variable, name);
        if class != StorageClass::Private {
            target.spirv.keep_in_interface(target.function, variable);
        }
        let memory = Memory::new(Rule::Plain, effect);
        target.stages.payloads.push(Payload { port: id, path: Vec::new(), variable, declared: *declared, memory });
    }

    /// The pointer to `place`, if that lies in one variable of the port `id`. It does not follow a swizzle.
    pub fn payload_pointer(&mut self, id: u32, place: &Place) -> Option<Pointer> {
        let mut payloads = self.target.stages.payloads.iter();
        let payload = payloads.find(|payload| payload.port == id && place.path.starts_with(&payload.path))?;
        let (&Payload { variable, declared, memory, .. }, depth) = (payload, payload.path.len());
        let (mut code, types) = self.typed();
        let mut pointer =
            Pointer::new(code.reference(variable), &[], declared.ty, declared.storing.orientation, memory);
        pointer.follow(&mut code, types, &place.path[depth..]);
        Some(pointer)
    }

    pub(super) fn load_payload(&mut self, pointer: Pointer, place: &Place, leaves: &mut Leaves) {
        let (mut code, types) = self.typed();
        pointer.load(&mut code, types, place.swizzle, leaves);
    }

    /// Reads a struct whose fields have variables of their own.
    pub(super) fn load_scattered_payload(&mut self, id: u32, place: &Place, leaves: &mut Leaves) {
        self.for_each_part(place, &mut |walk, part| match Lowerer::of(walk).payload_pointer(id, part) {
            Some(pointer) => Lowerer::of(walk).load_payload(pointer, part, leaves),
            None => leaves.extend(walk.undefined_place(part)),
        });
    }
}
