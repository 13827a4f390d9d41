//! The sets of overload types that an operation allows.

use hlslc_llvm::TypeId;
use hlslc_spec::table;

table! {
    /// The kind of type that an operation is overloaded on, or the element of a vector overload.
    ///
    /// A row has its letter, its suffix and its type, if it is one type. These come first, in the order of their ids.
    Overload: (u8, &'static str, Option<TypeId>) {
        /// The operation has only one form.
        Void => (b'v', "", Some(TypeId::VOID)),
        I1 => (b'1', "i1", Some(TypeId::I1)),
        I8 => (b'8', "i8", Some(TypeId::I8)),
        I16 => (b'w', "i16", Some(TypeId::I16)),
        I32 => (b'i', "i32", Some(TypeId::I32)),
        I64 => (b'l', "i64", Some(TypeId::I64)),
        F16 => (b'h', "f16", Some(TypeId::HALF)),
        F32 => (b'f', "f32", Some(TypeId::FLOAT)),
        F64 => (b'd', "f64", Some(TypeId::DOUBLE)),
        /// A pointer to a user's struct.
        UserType => (b'u', "", None),
        /// A resource's struct.
        Object => (b'o', "", None),
    }
}

impl Overload {
    pub const COUNT: usize = Overload::Object as usize + 1;

    /// The `f32` of `dx.op.unary.f32`. Empty for the kinds that are not scalars.
    pub fn suffix(self) -> &'static str {
        self.row().1
    }

    pub(crate) fn scalar_type(self) -> Option<TypeId> {
        self.row().2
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
        let mut letters = if letters.is_empty() { b"v" } else { letters.as_bytes() };
        let (mut sets, mut set) = ([0; 2], 0);
        while let [letter, rest @ ..] = letters {
            if *letter == b'<' {
                set = 1;
            } else {
                let mut bit = 0;
                while Overload::ALL[bit].row().0 != *letter {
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
        self.scalars.is_power_of_two().then(|| Overload::ALL[self.scalars.trailing_zeros() as usize])
    }
}
