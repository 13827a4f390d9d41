//! Patches and streams. As a value, one is the position of its parameter in the entry point.

use hlslc_hl::{Storing, TypeId};
use hlslc_llvm::Value;
use hlslc_source::{Code, Span};

use crate::{Place, Root, Target, Walk};

#[derive(Default)]
pub struct Ports {
    count: usize,
    /// Those that were used while a loop that carries them was unfinished.
    carried: Vec<(Value, Span)>,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Says how many parameters of the entry point there are for the code that is walked next.
    pub fn set_port_count(&mut self, count: usize) {
        self.ports.count = count;
    }

    /// The control points of `patch`, a value of type `ty`. If it is refused, the id of the root is of no parameter.
    pub fn port_place(&mut self, patch: Value, ty: TypeId) -> Place {
        let root = Root::Stage { id: self.port_of(patch).unwrap_or(u32::MAX), is_writable: false };
        Place::new(root, ty, self.types.object(ty).map_or(Storing::default(), |patch| patch.storing))
    }

    /// The parameter that a patch or stream stands for.
    pub fn port_of(&mut self, object: Value) -> Option<u32> {
        let id = match hlslc_llvm::choices(&self.builder.body, object)[..] {
            [only] => self.builder.as_int(only).map(|id| id as u32).filter(|&id| (id as usize) < self.ports.count),
            _ => None,
        };
        if !object.is_constant() {
            self.ports.carried.push((object, self.span()));
        }
        if id.is_none() {
            self.error(
                Code::UnresolvedParameter,
                "a patch or stream must always be the same parameter of the entry point",
            );
        }
        id
    }

    /// Now that every loop has its back edge, reports the uses whose patch or stream turned out to change.
    pub(crate) fn check_carried_ports(&mut self) {
        for (object, span) in std::mem::take(&mut self.ports.carried) {
            self.set_span(span);
            self.port_of(object);
        }
        self.ports.carried.clear();
    }
}
