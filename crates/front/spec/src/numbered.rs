//! Enums whose variants are listed once: with the numbers that DXIL gives them, their spellings or a row of facts.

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

/// Declares a [`Numbered`] enum whose default is its first variant. Variants without a comment get their name as one.
#[macro_export]
macro_rules! numbered {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident $(= $number:literal)?),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum $name {
            $(#[doc = concat!("`", stringify!($variant), "`.")] $(#[$variant_doc])* $variant $(= $number)?),*
        }

        impl $crate::Numbered for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            fn number(self) -> u32 {
                self as u32
            }
        }

        impl Default for $name {
            fn default() -> Self {
                <Self as $crate::Numbered>::ALL[0]
            }
        }
    };
}

/// Declares an enum that counts from 0, with a row of facts for each variant.
#[macro_export]
macro_rules! table {
    ($(#[$meta:meta])* $name:ident: $row:ty { $($(#[$variant_meta:meta])* $variant:ident => $facts:expr,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum $name {
            $(#[doc = concat!("`", stringify!($variant), "`.")] $(#[$variant_meta])* $variant,)*
        }

        impl $name {
            /// Every variant, in order.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The variant with this number, if there is one.
            pub fn from_number(number: u32) -> Option<Self> {
                Self::ALL.get(number as usize).copied()
            }

            #[inline]
            const fn row(self) -> &'static $row {
                const ROWS: &[$row] = &[$($facts,)*];
                &ROWS[self as usize]
            }
        }
    };
}

/// Declares an enum whose variants have spellings. Of several, the first is the variant's name.
#[macro_export]
macro_rules! named {
    ($(#[$meta:meta])* $visibility:vis $type:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal $(| $other_name:literal)*),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $type { $($(#[$variant_meta])* $variant),* }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            pub const NAMES: &[&str] = &[$($name),*];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name $(| $other_name)* => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}
