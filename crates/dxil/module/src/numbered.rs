//! Enums whose discriminants are fixed by the DXIL format.

use crate::{Interpolation, MeshTopology, Partitioning, TessellatorDomain, TessellatorOutput, Topology};

/// An enum that metadata stores as a number.
pub trait Numbered: Copy + 'static {
    /// Every variant.
    const ALL: &'static [Self];

    /// The number that DXIL gives this variant.
    fn number(self) -> u32;

    /// The variant with this number, if there is one.
    fn from_number(number: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.number() == number)
    }
}

/// Makes enums with these variants [`Numbered`].
macro_rules! number_variants {
    ($($name:ident { $($variant:ident),* })*) => {$(
        impl $crate::Numbered for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            fn number(self) -> u32 {
                self as u32
            }
        }
    )*};
}

number_variants! {
    Topology { Undefined, PointList, LineList, LineStrip, TriangleList, TriangleStrip }
    TessellatorDomain { Undefined, Isoline, Triangle, Quad }
    Partitioning { Undefined, Integer, Pow2, FractionalOdd, FractionalEven }
    TessellatorOutput { Undefined, Point, Line, TriangleCw, TriangleCcw }
    MeshTopology { Undefined, Line, Triangle }
    Interpolation {
        Undefined, Constant, Linear, LinearCentroid, LinearNoperspective, LinearNoperspectiveCentroid,
        LinearSample, LinearNoperspectiveSample, Invalid
    }
}

/// Declares a [`Numbered`] enum whose default is its first variant. Variants without a comment get their name as one.
macro_rules! numbered {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident $(= $number:literal)?),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum $name {
            $(#[doc = concat!("`", stringify!($variant), "`.")] $(#[$variant_doc])* $variant $(= $number)?),*
        }

        $crate::numbered::number_variants!($name { $($variant),* });

        impl Default for $name {
            fn default() -> Self {
                <Self as $crate::Numbered>::ALL[0]
            }
        }
    };
}

pub(crate) use {number_variants, numbered};
