//! The shapes of numeric types.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
pub enum Shape {
    #[display("")]
    Scalar,
    #[display("{_0}")]
    Vector(u16),
    #[display("{rows}x{columns}")]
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
