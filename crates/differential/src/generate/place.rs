//! Parts of variables, to read and to assign.

use super::types::{Base, Numeric, Shape, Type};
use super::{Generator, Variable};
use crate::template::replaceable;

const COMPONENTS: [char; 4] = ['x', 'y', 'z', 'w'];
const MAX_STEPS: usize = 3;
const SEARCH_ATTEMPTS: usize = 12;

/// Whether a place ends in a swizzle, and so has no address.
pub(super) fn is_swizzled(place: &str) -> bool {
    let last = place.rsplit_once('.').map_or("", |(_, last)| last);
    last.starts_with(['x', 'y', 'z', 'w', '_']) && !last.contains(']')
}

impl Generator {
    /// Any variable that `accepts`, if there is one.
    pub(super) fn variable(&mut self, accepts: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let candidates: Vec<_> = self.variables.iter().filter(|variable| accepts(variable)).cloned().collect();
        (!candidates.is_empty()).then(|| self.pick(&candidates))
    }

    /// At depth 0, an index that no statement can change.
    fn index(&mut self, length: usize, depth: usize) -> String {
        let constant = self.random.usize(..length).to_string();
        let number = match depth {
            _ if self.one_in(2) => return constant,
            0 => format!("({} + {constant})", self.pick(&["thread", "zero"])),
            _ => self.expression(Numeric::UINT, depth - 1),
        };
        replaceable(&format!("{number} % {length}u"), &constant)
    }

    /// `count` different numbers below `limit`.
    fn distinct(&mut self, limit: usize, count: usize) -> Vec<usize> {
        let mut numbers: Vec<_> = (0..limit).collect();
        self.random.shuffle(&mut numbers);
        numbers.truncate(count);
        numbers
    }

    /// One step down from a place: a field, an element, a row or a swizzle. It can be assigned if the place can.
    fn member(&mut self, name: &str, ty: &Type, depth: usize) -> Option<(String, Type)> {
        let numeric = match ty {
            Type::Array(element, length) => {
                return Some((format!("{name}[{}]", self.index(*length, depth)), Type::clone(element)));
            }
            Type::Struct(definition) => {
                let (field, ty) = self.pick(&definition.fields);
                return Some((format!("{name}.{field}"), ty));
            }
            Type::Numeric(numeric) => *numeric,
        };
        let count = self.random.usize(1..=numeric.shape.count().min(COMPONENTS.len()));
        let chosen = self.distinct(numeric.shape.count(), count).into_iter();
        let (suffix, shape) = match (numeric.shape, self.random.bool() && !is_swizzled(name)) {
            (Shape::Scalar, _) => return None,
            (Shape::Vector(length), true) => (format!("[{}]", self.index(length, depth)), Shape::Scalar),
            (Shape::Vector(_), false) => {
                (format!(".{}", chosen.map(|at| COMPONENTS[at]).collect::<String>()), Shape::of_length(count))
            }
            (Shape::Matrix(rows, columns), true) => (format!("[{}]", self.index(rows, depth)), Shape::Vector(columns)),
            (Shape::Matrix(_, columns), false) => {
                let elements: String = chosen.map(|at| format!("_m{}{}", at / columns, at % columns)).collect();
                (format!(".{elements}"), Shape::of_length(count))
            }
        };
        Some((format!("{name}{suffix}"), Type::Numeric(numeric.with_shape(shape))))
    }

    /// A part of `variable` whose type `accepts`, reached by random steps.
    pub(super) fn part(
        &mut self,
        variable: &Variable,
        depth: usize,
        accepts: impl Fn(&Type) -> bool,
    ) -> Option<(String, Type)> {
        let mut place = (variable.name.clone(), variable.ty.clone());
        let mut found = None;
        for steps in 0..=2 * MAX_STEPS {
            if accepts(&place.1) {
                found = Some(place.clone());
                if self.one_in(2) || steps > MAX_STEPS {
                    return found;
                }
            }
            let Some(member) = self.member(&place.0, &place.1, depth) else { return found };
            place = member;
        }
        found
    }

    /// A place whose type `accepts`, in a variable that `may_use`.
    pub(super) fn find_place(
        &mut self,
        depth: usize,
        may_use: impl Fn(&Variable) -> bool,
        accepts: impl Fn(&Type) -> bool,
    ) -> Option<(String, Type)> {
        (0..SEARCH_ATTEMPTS).find_map(|_| {
            let variable = self.variable(&may_use)?;
            self.part(&variable, depth, &accepts)
        })
    }

    pub(super) fn writable_place(&mut self, accepts: impl Fn(&Type) -> bool) -> Option<(String, Type)> {
        self.find_place(2, |variable| variable.is_writable, accepts)
    }

    /// Reads something of this shape, and gives its base.
    pub(super) fn read(&mut self, shape: Shape, depth: usize) -> Option<(String, Base)> {
        match self.find_place(depth, |_| true, |ty| matches!(ty, Type::Numeric(found) if found.shape == shape))? {
            (place, Type::Numeric(found)) => Some((place, found.base)),
            _ => None,
        }
    }
}
