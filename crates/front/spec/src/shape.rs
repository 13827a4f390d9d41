//! The shapes of numeric types.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar,
    Vector(u16),
    Matrix { rows: u8, columns: u8 },
}

impl Shape {
    /// The most components of a vector before shader model 6.9, and the most rows or columns of a matrix.
    pub const MOST_SHORT_COMPONENTS: u16 = 4;

    pub fn is_long_vector(self) -> bool {
        matches!(self, Shape::Vector(length) if length > Self::MOST_SHORT_COMPONENTS)
    }

    pub const fn count(self) -> u32 {
        match self {
            Shape::Scalar => 1,
            Shape::Vector(length) => length as u32,
            Shape::Matrix { rows, columns } => (rows * columns) as u32,
        }
    }
}

/// What follows the scalar in a name such as `float3x4`.
impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shape::Scalar => Ok(()),
            Shape::Vector(length) => write!(out, "{length}"),
            Shape::Matrix { rows, columns } => write!(out, "{rows}x{columns}"),
        }
    }
}
