//! The types of generated programs.

use std::fmt;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Base {
    Bool,
    Int,
    Uint16,
    Uint,
    Uint64,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Scalar,
    Vector(usize),
    Matrix(usize, usize),
}

impl Shape {
    pub fn count(self) -> usize {
        match self {
            Shape::Scalar => 1,
            Shape::Vector(length) => length,
            Shape::Matrix(rows, columns) => rows * columns,
        }
    }

    /// A scalar for one component.
    pub fn of_length(length: usize) -> Shape {
        if length == 1 { Shape::Scalar } else { Shape::Vector(length) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numeric {
    pub base: Base,
    pub shape: Shape,
}

impl Numeric {
    pub const BOOL: Numeric = Numeric { base: Base::Bool, shape: Shape::Scalar };
    pub const UINT: Numeric = Numeric { base: Base::Uint, shape: Shape::Scalar };

    pub fn with_base(self, base: Base) -> Numeric {
        Numeric { base, ..self }
    }

    pub fn with_shape(self, shape: Shape) -> Numeric {
        Numeric { shape, ..self }
    }
}

impl fmt::Display for Numeric {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let base = ["bool", "int", "uint16_t", "uint", "uint64_t", "float"][self.base as usize];
        match self.shape {
            Shape::Scalar => write!(out, "{base}"),
            Shape::Vector(length) => write!(out, "{base}{length}"),
            Shape::Matrix(rows, columns) => write!(out, "{base}{rows}x{columns}"),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Struct {
    pub name: String,
    /// Inherited fields come first.
    pub fields: Vec<(String, Type)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Numeric(Numeric),
    Array(Rc<Type>, usize),
    Struct(Rc<Struct>),
}

impl Type {
    /// `T name[2][3]`
    pub fn declare(&self, name: &str) -> String {
        match self {
            Type::Numeric(numeric) => format!("{numeric} {name}"),
            Type::Array(element, length) => element.declare(&format!("{name}[{length}]")),
            Type::Struct(definition) => format!("{} {name}", definition.name),
        }
    }

    /// The numeric parts of the value that `name` names, in order.
    pub fn parts(&self, name: &str) -> Vec<(String, Numeric)> {
        match self {
            Type::Numeric(numeric) => vec![(name.to_owned(), *numeric)],
            Type::Array(element, length) => {
                (0..*length).flat_map(|at| element.parts(&format!("{name}[{at}]"))).collect()
            }
            Type::Struct(definition) => {
                definition.fields.iter().flat_map(|(field, ty)| ty.parts(&format!("{name}.{field}"))).collect()
            }
        }
    }

    pub fn scalar_count(&self) -> usize {
        self.parts("").iter().map(|(_, numeric)| numeric.shape.count()).sum()
    }

    /// Whether every variant and DXC agree on it in a buffer. A struct's matrices have optional orientations, and DXC
    /// does not always make a stored bool 0 or 1, or find the elements of a 16-bit or one-row matrix.
    pub fn suits_buffers(&self) -> bool {
        self.parts("").iter().all(|(_, part)| match (part.base, part.shape) {
            (Base::Bool, _) | (Base::Uint16, Shape::Matrix(..)) | (_, Shape::Matrix(1, _)) => false,
            (_, Shape::Matrix(..)) => self.holds_matrices(),
            _ => true,
        })
    }

    /// Whether it is a matrix or an array of them.
    pub fn holds_matrices(&self) -> bool {
        match self {
            Type::Numeric(numeric) => matches!(numeric.shape, Shape::Matrix(..)),
            Type::Array(element, _) => element.holds_matrices(),
            Type::Struct(_) => false,
        }
    }
}
