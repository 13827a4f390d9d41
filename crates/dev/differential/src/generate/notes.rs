//! Folds values into the hash, which is all that most of a program leaves behind.

use super::expression::convert;
use super::place::Place;
use super::types::{Base, Numeric, Shape, Type};
use super::{Generator, THREADS};
use crate::template::removable;

/// A longer array is noted by a loop.
const MAX_WRITTEN_OUT: usize = 8;

pub(super) fn note(value: &str) -> String {
    format!("note({value});\n")
}

/// Notes all the bits of an integer, and by extending them whether it is signed.
pub(super) fn note_integer(value: &str) -> String {
    format!("{{\nuint64_t wide = {value};\nnote(uint(wide));\nnote(uint(wide >> 32));\n}}\n")
}

/// Notes the bits of the variable `name`, of a float type, but not the sign of a zero.
pub(super) fn note_float(name: &str, ty: &str) -> String {
    let notes = match ty {
        "half" => note(&format!("asuint16({name})")),
        "float" => note(&format!("asuint({name})")),
        _ => format!("uint low, high;\nasuint({name}, low, high);\nnote(low);\nnote(high);\n"),
    };
    format!("if ({name} != 0) {{\n{notes}}}\n")
}

/// A `uint` that depends on every scalar of a value.
pub(super) fn digest(name: &str, ty: &Type) -> String {
    let scalars = ty.parts(name).into_iter().flat_map(|(name, part)| {
        (0..part.shape.count()).map(move |at| match part.shape {
            Shape::Scalar => (name.clone(), part.base),
            Shape::Vector(_) => (format!("{name}[{at}]"), part.base),
            Shape::Matrix(_, columns) => (format!("{name}._m{}{}", at / columns, at % columns), part.base),
        })
    });
    let term = |((scalar, base), position): ((String, Base), u32)| {
        let word = match base {
            Base::Uint64 => format!("uint({scalar} ^ {scalar} >> 32)"),
            _ => convert(&scalar, base, Numeric::UINT),
        };
        removable(&if position == 0 { format!(" + {word}") } else { format!(" + {word} * {}u", 62 * position + 1) })
    };
    format!("(0u{})", scalars.zip(0..).map(term).collect::<String>())
}

impl Generator {
    /// Notes a `uint`, or stores it as it is in one of the thread's own words after the hashes.
    pub(super) fn store_or_note(&mut self, value: &str) -> String {
        if self.is_early || self.one_in(2) {
            return note(value);
        }
        format!("hashes[thread + {}] = {value};\n", THREADS * self.random.usize(1..=3))
    }

    pub(super) fn note_variable(&mut self, variable: &Place) -> String {
        removable(&match &variable.ty {
            Type::Array(element, length) if *length > 1 && variable.ty.scalar_count() > MAX_WRITTEN_OUT => {
                let counter = self.fresh_name("i");
                let body = self.note_variable(&variable.select(&format!("[{counter}]"), Type::clone(element)));
                format!("for (uint {counter} = 0; {counter} < {length}; {counter}++) {{\n{body}}}\n")
            }
            ty => note(&digest(&variable.text, ty)),
        })
    }

    /// Notes the writable variables from `first` on, each under one of its names.
    pub(super) fn notes(&mut self, first: usize) -> String {
        let mut variables: Vec<_> = self.variables[first..].iter().filter(|it| it.is_writable()).cloned().collect();
        variables.dedup_by(|one, other| one.root == other.root);
        variables.iter().map(|variable| self.note_variable(variable)).collect()
    }
}
