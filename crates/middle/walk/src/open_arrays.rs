//! Arrays without a length. A parameter has that of its argument; an unbounded range of resources has none at all.

use hlslc_hl::{ExprId, LocalId, TypeId};
use hlslc_source::Code;

use crate::place::Place;
use crate::variables::Binding;
use crate::{Leaves, Target, Walk};

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Storage for an array `parameter` that has no length of its own. `ty` is the type of its argument.
    #[cold]
    pub fn copy_with_length(&mut self, parameter: LocalId, ty: TypeId, initial: Option<Leaves>) -> Binding {
        let declared = &self.code.locals[parameter];
        if self.types.is_open_array(ty) {
            let name = self.program.text(declared.name);
            self.set_span(declared.span);
            self.give_up(Code::ArraySize, format!("'{name}' needs a copy of its argument, whose length is unknown"));
        }
        let leaves = initial.unwrap_or_else(|| self.undefined(ty));
        let qualified = self.qualify(ty, declared.modifiers, &[], &leaves);
        let copy = self.temporary(ty, qualified.as_deref().unwrap_or(&leaves));
        self.alias(parameter, copy)
    }

    /// The start of `array`, which is declared without a length, as a `ty`.
    #[cold]
    pub(crate) fn leading_elements(&mut self, array: ExprId, ty: TypeId) -> Place {
        let mut place = self.place(array);
        if self.types.is_open_array(ty) {
            return place;
        }
        let [given, wanted] = [place.ty, ty].map(|ty| self.types.element(ty).map_or(0, |(_, length)| length));
        if given < wanted && !self.types.is_open_array(place.ty) {
            self.set_span(self.code[array].span);
            self.error(Code::ArraySize, format!("this array has {given} elements, but {wanted} are needed"));
            let leaves = self.undefined(ty);
            return self.temporary(ty, &leaves);
        }
        place.ty = ty;
        place
    }
}
