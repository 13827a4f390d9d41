//! Modifier keywords.

use crate::pipeline::Interpolation;

macro_rules! define_modifiers {
    ($($(#[doc = $doc:literal])* $bit:literal $name:ident $spelling:literal,)*) => {
        bitflags::bitflags! {
            /// The modifier keywords on a declaration, and what analysis adds to them.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct Modifiers: u64 {
                const NONE = 0;
                $($(#[doc = $doc])* const $name = 1 << $bit;)*
                /// No keyword: on a parameter that is `const` in the function's first declaration, which gives it its name.
                const DECLARED_CONST = 1 << 34;
                /// No keyword: on an `in` parameter that only a typedef gives its `Storing`. DXC's signatures miss that.
                const STORED_BY_TYPEDEF = 1 << 35;
                /// No keyword: on `this`, and on an `in` struct or array, which DXC does not take for the function's own.
                const BORROWED = 1 << 36;
                /// No keyword: its numbers were written with minimum precision, and now have 32 bits.
                const RELAXED = 1 << 37;
                /// On a parameter with `[[maybe_unused]]`.
                const MAYBE_UNUSED = 1 << 38;
                /// On the static that stands for a bound resource which is stored to. It must keep its handle.
                const BOUND = 1 << 39;
            }
        }

        impl Modifiers {
            /// What a keyword stands for.
            pub fn named(keyword: &str) -> Option<Self> {
                match keyword {
                    $($spelling => Some(Self::$name),)*
                    "__inline" => Some(Self::INLINE),
                    "inout" => Some(Self::IN | Self::OUT),
                    _ => None,
                }
            }

            /// The keywords in the set.
            pub fn spellings(self) -> impl Iterator<Item = &'static str> {
                const SPELLINGS: &[(Modifiers, &str)] = &[$((Modifiers::$name, $spelling),)*];
                SPELLINGS.iter().filter(move |row| self.contains(row.0)).map(|row| row.1)
            }
        }
    };
}

// `UNSIGNED` remains only on a base that is not a built-in numeric type.
define_modifiers! {
    0 CONST "const",
    /// Matters on a `groupshared` variable, which other libraries then cannot see.
    1 STATIC "static",
    2 EXTERN "extern",
    3 INLINE "inline",
    4 EXPORT "export",
    5 UNIFORM "uniform",
    6 SHARED "shared",
    /// On a parameter, which is then passed as a reference.
    7 GROUPSHARED "groupshared",
    8 VOLATILE "volatile",
    9 PRECISE "precise",
    10 IN "in",
    11 OUT "out",
    12 ROW_MAJOR "row_major",
    13 COLUMN_MAJOR "column_major",
    14 SNORM "snorm",
    15 UNORM "unorm",
    16 GLOBALLY_COHERENT "globallycoherent",
    17 REORDER_COHERENT "reordercoherent",
    18 LINEAR "linear",
    19 CENTROID "centroid",
    20 NO_INTERPOLATION "nointerpolation",
    21 NO_PERSPECTIVE "noperspective",
    22 SAMPLE "sample",
    23 CENTER "center",
    24 POINT "point",
    25 LINE "line",
    26 TRIANGLE "triangle",
    27 LINE_ADJACENCY "lineadj",
    28 TRIANGLE_ADJACENCY "triangleadj",
    29 INDICES "indices",
    30 VERTICES "vertices",
    31 PRIMITIVES "primitives",
    32 PAYLOAD "payload",
    33 UNSIGNED "unsigned",
}

/// Which other threads see the writes to a UAV. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Coherence {
    #[default]
    None,
    /// `reordercoherent`
    Reorder,
    /// `globallycoherent`
    Global,
}

impl Modifiers {
    /// The interpolation mode that the keywords ask for; `Undefined` if there are none.
    pub fn interpolation(self) -> Interpolation {
        use Interpolation::*;
        let linear = Self::LINEAR | Self::CENTER | Self::CENTROID | Self::NO_PERSPECTIVE | Self::SAMPLE;
        let by_perspective = |with, without| if self.contains(Self::NO_PERSPECTIVE) { without } else { with };
        match (self.contains(Self::NO_INTERPOLATION), self.intersects(linear)) {
            (true, true) => Invalid,
            (true, false) => Constant,
            (false, false) => Undefined,
            _ if self.contains(Self::SAMPLE) => by_perspective(LinearSample, LinearNoperspectiveSample),
            _ if self.contains(Self::CENTROID) => by_perspective(LinearCentroid, LinearNoperspectiveCentroid),
            _ => by_perspective(Linear, LinearNoperspective),
        }
    }

    #[inline]
    pub fn coherence(self) -> Coherence {
        match self {
            _ if self.contains(Self::GLOBALLY_COHERENT) => Coherence::Global,
            _ if self.contains(Self::REORDER_COHERENT) => Coherence::Reorder,
            _ => Coherence::None,
        }
    }
}
