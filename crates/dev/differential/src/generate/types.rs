//! The types of generated programs.

use std::fmt;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Base {
    Bool,
    Int,
    Int64,
    Uint16,
    Uint,
    Uint64,
    Float,
    Double,
}

impl Base {
    pub fn scalar(self) -> Numeric {
        Numeric { base: self, shape: Shape::Scalar }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Base::Int | Base::Int64)
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Base::Uint16 | Base::Uint | Base::Uint64)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Base::Float | Base::Double)
    }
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
        let base = ["bool", "int", "int64_t", "uint16_t", "uint", "uint64_t", "float", "double"][self.base as usize];
        match self.shape {
            Shape::Scalar => write!(out, "{base}"),
            Shape::Vector(length) => write!(out, "{base}{length}"),
            Shape::Matrix(rows, columns) => write!(out, "{base}{rows}x{columns}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Field {
    pub name: String,
    pub ty: Type,
    /// The bits of a bit field.
    pub width: Option<u32>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Struct {
    pub name: String,
    pub base: Option<Rc<Struct>>,
    /// Inherited fields come first.
    pub fields: Vec<Field>,
    /// Static members that give a `uint`, as they are used: `k` or `k()`.
    pub constants: Vec<String>,
}

impl Struct {
    /// Whether it is `other`, or derives from it.
    pub fn is_a(&self, other: &Struct) -> bool {
        self.name == other.name || self.base.as_ref().is_some_and(|base| base.is_a(other))
    }

    /// The widths of its fields, if they are unsigned bit fields of one word.
    pub fn word_layout(&self) -> Option<Vec<u32>> {
        let width = |field: &Field| field.width.filter(|_| field.ty == Type::UINT);
        let widths: Vec<_> = self.fields.iter().map(width).collect::<Option<_>>()?;
        (self.base.is_none() && widths.iter().sum::<u32>() <= u32::BITS).then_some(widths)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Numeric(Numeric),
    Array(Rc<Type>, usize),
    Struct(Rc<Struct>),
}

impl Type {
    pub const UINT: Type = Type::Numeric(Numeric::UINT);

    pub fn numeric(&self) -> Option<Numeric> {
        if let Type::Numeric(numeric) = self { Some(*numeric) } else { None }
    }

    /// The name of a type that is not an array.
    pub fn name(&self) -> Option<String> {
        match self {
            Type::Numeric(numeric) => Some(numeric.to_string()),
            Type::Array(..) => None,
            Type::Struct(definition) => Some(definition.name.clone()),
        }
    }

    /// What a subscript gives, and how many of them there are.
    pub fn element(&self) -> Option<(Type, usize)> {
        let part = |numeric: &Numeric, shape| Type::Numeric(numeric.with_shape(shape));
        match self {
            Type::Array(element, length) => Some((Type::clone(element), *length)),
            Type::Numeric(numeric) => match numeric.shape {
                Shape::Scalar => None,
                Shape::Vector(length) => Some((part(numeric, Shape::Scalar), length)),
                Shape::Matrix(rows, columns) => Some((part(numeric, Shape::Vector(columns)), rows)),
            },
            Type::Struct(_) => None,
        }
    }

    pub fn is_a(&self, other: &Struct) -> bool {
        matches!(self, Type::Struct(definition) if definition.is_a(other))
    }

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
                definition.fields.iter().flat_map(|field| field.ty.parts(&format!("{name}.{}", field.name))).collect()
            }
        }
    }

    pub fn scalar_count(&self) -> usize {
        match self {
            Type::Numeric(numeric) => numeric.shape.count(),
            Type::Array(element, length) => element.scalar_count() * length,
            Type::Struct(definition) => definition.fields.iter().map(|field| field.ty.scalar_count()).sum(),
        }
    }

    /// Whether every variant and DXC agree on it in a buffer. A struct's matrices have optional orientations, and DXC
    /// does not always make a stored bool 0 or 1, or find the elements of a 16-bit or one-row matrix. Older shader
    /// models read 64 bits as two words, which as inputs would not make a small number.
    pub fn suits_buffers(&self) -> bool {
        self.parts("").iter().all(|(_, part)| match (part.base, part.shape) {
            (Base::Bool | Base::Int64 | Base::Double, _)
            | (Base::Uint16, Shape::Matrix(..))
            | (_, Shape::Matrix(1, _)) => false,
            (_, Shape::Matrix(..)) => self.holds_matrices(),
            _ => true,
        })
    }

    pub fn holds_bit_fields(&self) -> bool {
        match self {
            Type::Numeric(_) => false,
            Type::Array(element, _) => element.holds_bit_fields(),
            Type::Struct(definition) => {
                definition.fields.iter().any(|it| it.width.is_some() || it.ty.holds_bit_fields())
            }
        }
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
