//! The sets of overload types that an operation allows.

/// The kind of type that an operation is overloaded on, or the element of a vector overload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Overload {
    /// The operation has only one form.
    Void,
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    /// A pointer to a user's struct.
    UserType,
    /// A resource's struct.
    Object,
}

impl Overload {
    pub const COUNT: usize = Overload::Object as usize + 1;

    /// The `f32` of `dx.op.unary.f32`. Empty for the kinds that are not scalars.
    pub fn suffix(self) -> &'static str {
        ["", "f16", "f32", "f64", "i1", "i8", "i16", "i32", "i64", "", ""][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overloads {
    scalars: u16,
    vector_elements: u16,
}

impl Overloads {
    /// Reads a letter per type: `h`alf, `f`loat, `d`ouble, i`1`, i`8`, `w`ord, `i`nt, `l`ong, `u`ser type, `o`bject.
    /// Those after `<` are the elements of vector overloads. No letters means the void overload.
    pub(super) const fn parse(letters: &str) -> Overloads {
        const LETTERS: &[u8; Overload::COUNT] = b"vhfd18wiluo";
        let mut letters = if letters.is_empty() { b"v" } else { letters.as_bytes() };
        let (mut sets, mut set) = ([0; 2], 0);
        while let [letter, rest @ ..] = letters {
            if *letter == b'<' {
                set = 1;
            } else {
                let mut bit = 0;
                while LETTERS[bit] != *letter {
                    bit += 1;
                }
                sets[set] |= 1 << bit;
            }
            letters = rest;
        }
        Overloads { scalars: sets[0], vector_elements: sets[1] }
    }

    pub const fn contains(self, overload: Overload) -> bool {
        self.scalars & 1 << overload as u16 != 0
    }

    /// Whether shader model 6.9 allows a vector of `element`.
    pub const fn contains_vector_of(self, element: Overload) -> bool {
        self.vector_elements & 1 << element as u16 != 0
    }

    /// The overload of an operation that allows only one.
    pub fn only(self) -> Option<Overload> {
        use Overload::*;
        let all = [Void, F16, F32, F64, I1, I8, I16, I32, I64, UserType, Object];
        self.scalars.is_power_of_two().then(|| all[self.scalars.trailing_zeros() as usize])
    }
}
