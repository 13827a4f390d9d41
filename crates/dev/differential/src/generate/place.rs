//! Variables and their parts, to read and to assign.

use super::types::{Numeric, Shape, Type};
use super::{Feature, Generator};
use crate::template::replaceable;

const COMPONENTS: usize = 4;
const MAX_STEPS: usize = 6;
const SEARCH_ATTEMPTS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    /// A local or a parameter, which a function can change only if it is given it.
    Local,
    /// A field of `this`.
    Member,
    Static,
    /// A thread's own element of groupshared memory or of a writable buffer.
    Shared,
    /// Never changes.
    Constant,
}

/// Anything that can be named and has a value: `shared[thread].color.xy` is one.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub text: String,
    pub ty: Type,
    /// The name of the variable that it lies in.
    pub root: String,
    pub storage: Storage,
    /// A swizzle and a bit field have none.
    pub has_address: bool,
}

impl Place {
    pub fn new(name: &str, ty: Type, storage: Storage) -> Place {
        Place { text: name.to_owned(), ty, root: name.to_owned(), storage, has_address: true }
    }

    pub fn is_writable(&self) -> bool {
        self.storage != Storage::Constant
    }

    /// The part that `suffix` selects.
    pub fn select(&self, suffix: &str, ty: Type) -> Place {
        Place { text: format!("{}{suffix}", self.text), ty, ..self.clone() }
    }
}

impl Generator {
    pub(super) fn add_variable(&mut self, name: &str, ty: Type, storage: Storage) -> Place {
        let variable = Place::new(name, ty, storage);
        self.variables.push(variable.clone());
        variable
    }

    /// Generates with only the variables that are `visible`, and forgets those that it declares.
    pub(super) fn seeing<T>(&mut self, visible: impl Fn(&Place) -> bool, make: impl FnOnce(&mut Self) -> T) -> T {
        let seen = self.variables.iter().filter(|variable| visible(variable)).cloned().collect();
        let all = std::mem::replace(&mut self.variables, seen);
        let made = make(self);
        self.variables = all;
        made
    }

    /// Any variable that `accepts`, and more often a recent one.
    pub(super) fn variable(&mut self, accepts: impl Fn(&Place) -> bool) -> Option<Place> {
        let candidates: Vec<_> = self.variables.iter().filter(|variable| accepts(variable)).collect();
        let last = candidates.len().checked_sub(1)?;
        let first = if self.random.u8(..3) == 0 { last.saturating_sub(1) } else { 0 };
        Some(candidates[self.random.usize(first..=last)].clone())
    }

    /// At depth 0, an index that has no effect and that no statement can change.
    fn index(&mut self, length: usize, depth: usize) -> String {
        let constant = self.random.usize(..length).to_string();
        let number = match depth {
            1.. if self.sometimes(Feature::Effects, 4) => self.tick(),
            _ if self.one_in(2) => return format!("[{constant}]"),
            0 => format!("({} + {constant})", self.pick(&["thread", "zero"])),
            _ => self.expression(Numeric::UINT, depth - 1),
        };
        format!("[{}]", replaceable(&format!("{number} % {length}u"), &constant))
    }

    /// A swizzle of these components of a value of `shape`, in any of its notations.
    fn swizzle(&mut self, shape: Shape, components: &[usize]) -> String {
        let (letters, counts_from_one) = (self.pick(&["xyzw", "xyzw", "rgba"]), self.one_in(3));
        let name = |&at: &usize| match shape {
            Shape::Matrix(_, columns) if counts_from_one => format!("_{}{}", at / columns + 1, at % columns + 1),
            Shape::Matrix(_, columns) => format!("_m{}{}", at / columns, at % columns),
            _ => letters[at..=at].to_owned(),
        };
        format!(".{}", components.iter().map(name).collect::<String>())
    }

    /// A swizzle to read, which may repeat components.
    pub(super) fn any_swizzle(&mut self, shape: Shape, length: usize) -> String {
        let components = self.several(length..=length, |this| this.random.usize(..shape.count()));
        self.swizzle(shape, &components)
    }

    /// One step down from a place: a field, an element, a row or a swizzle. It can be assigned if the place can.
    fn member(&mut self, place: &Place, depth: usize) -> Option<Place> {
        match &place.ty {
            Type::Struct(definition) => {
                let field = self.pick(&definition.fields);
                Some(Place {
                    has_address: field.width.is_none(),
                    ..place.select(&format!(".{}", field.name), field.ty)
                })
            }
            Type::Numeric(ty) if ty.shape != Shape::Scalar && (!place.has_address || self.one_in(2)) => {
                let mut components: Vec<_> = (0..ty.shape.count()).collect();
                self.random.shuffle(&mut components);
                components.truncate(self.random.usize(1..=components.len().min(COMPONENTS)));
                let swizzled = Type::Numeric(ty.with_shape(Shape::of_length(components.len())));
                Some(Place { has_address: false, ..place.select(&self.swizzle(ty.shape, &components), swizzled) })
            }
            ty => ty.element().map(|(element, length)| place.select(&self.index(length, depth), element)),
        }
    }

    /// A part of `whole` whose type `accepts`, reached by random steps.
    pub(super) fn part(&mut self, whole: &Place, depth: usize, accepts: impl Fn(&Type) -> bool) -> Option<Place> {
        let (mut place, mut found) = (whole.clone(), None);
        for _ in 0..=MAX_STEPS {
            if accepts(&place.ty) {
                found = Some(place.clone());
                if self.one_in(2) {
                    break;
                }
            }
            let Some(member) = self.member(&place, depth) else { break };
            place = member;
        }
        found
    }

    /// A place whose type `accepts`, in a variable that `may_use`.
    pub(super) fn find_place(
        &mut self,
        depth: usize,
        may_use: impl Fn(&Place) -> bool,
        accepts: impl Fn(&Type) -> bool,
    ) -> Option<Place> {
        (0..SEARCH_ATTEMPTS).find_map(|_| {
            let variable = self.variable(&may_use)?;
            self.part(&variable, depth, &accepts)
        })
    }

    pub(super) fn writable_place(&mut self, accepts: impl Fn(&Type) -> bool) -> Option<Place> {
        self.find_place(2, Place::is_writable, accepts)
    }

    /// Reads something of this shape from `whole`: a part, a swizzle of one, or a static member by way of one.
    pub(super) fn read(&mut self, whole: &Place, shape: Shape, depth: usize) -> Option<(String, Numeric)> {
        let has_constants = |ty: &Type| matches!(ty, Type::Struct(definition) if !definition.constants.is_empty());
        if shape == Shape::Scalar
            && self.one_in(4)
            && let Some(Place { text, ty: Type::Struct(definition), .. }) = self.part(whole, depth, has_constants)
        {
            return Some((format!("uint({text}.{})", self.pick(&definition.constants)), Numeric::UINT));
        }
        let is_swizzled =
            !matches!(shape, Shape::Matrix(..)) && self.one_in(if shape == Shape::Scalar { 8 } else { 2 });
        let place =
            self.part(whole, depth, |ty| ty.numeric().is_some_and(|found| is_swizzled || found.shape == shape))?;
        let found =
            place.ty.numeric().filter(|found| !(is_swizzled && found.shape == Shape::Scalar && self.is_generic))?;
        let swizzle = if is_swizzled { self.any_swizzle(found.shape, shape.count()) } else { String::new() };
        Some((place.text + &swizzle, found.with_shape(shape)))
    }
}
