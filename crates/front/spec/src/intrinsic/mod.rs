//! Intrinsic functions and object methods: what they accept, and how they are computed.
//!
//! The stages and shader models that allow an intrinsic are those of the DXIL operations that it becomes, so only a
//! call that survives optimisation is held to them.

pub mod constants;
mod parameter_names;
pub mod pattern;
pub mod recipe;
#[macro_use]
mod signatures;
mod table;

pub use table::Intrinsic;

use pattern::{Receiver, Signature};
use recipe::Recipe;

use crate::object::ObjectKind;

/// What a high-level call may do, which names its `dx.hl.op` function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// `rn`: touches no memory.
    Pure,
    /// `ro`: only reads memory.
    Reads,
    /// `wave`: depends on which lanes are active.
    Wave,
    /// `nd`: must not be duplicated.
    Barrier,
    Any,
}

struct Row {
    name: &'static str,
    unsigned_opcode: Option<u16>,
    effect: Effect,
    signatures: &'static [Signature],
    recipe: Recipe,
}

impl Intrinsic {
    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn is_method(self) -> bool {
        self.signatures().first().is_some_and(|signature| signature.receiver != Receiver::None)
    }

    /// The high-level opcode, given whether the [deciding argument](Self::deciding_argument) is an unsigned integer.
    pub fn opcode(self, unsigned: bool) -> u32 {
        self.row().unsigned_opcode.filter(|_| unsigned).unwrap_or(self as u16).into()
    }

    /// The index of the argument whose type chooses between signed and unsigned, counting a method's object.
    pub fn deciding_argument(self) -> usize {
        const AFTER_BUFFER_AND_OFFSET: usize = 2;
        if self.is_method() { AFTER_BUFFER_AND_OFFSET } else { 0 }
    }

    /// The effect of a call that has no `out` argument. With one, it is [`Effect::Any`].
    pub fn effect(self) -> Effect {
        self.row().effect
    }

    /// Whether the result comes from other lanes of the wave or the quad.
    pub fn crosses_lanes(self) -> bool {
        self.effect() == Effect::Wave
            || matches!(self.recipe(), Recipe::Lanes | Recipe::QuadSwap(_) | Recipe::QuadVote { .. })
    }

    pub fn signatures(self) -> &'static [Signature] {
        self.row().signatures
    }

    /// Those that an object of this kind has, or with `None` those of a function.
    pub fn signatures_for(self, receiver: Option<ObjectKind>) -> impl Iterator<Item = &'static Signature> {
        self.signatures().iter().filter(move |signature| signature.receiver.accepts(receiver))
    }

    pub fn recipe(self) -> Recipe {
        self.row().recipe
    }
}

/// Whether `name` is a function that is left from older shader models, and that DXIL cannot express.
pub fn is_legacy(name: &str) -> bool {
    let variant = ["tex1D", "tex2D", "tex3D", "texCUBE"].iter().find_map(|family| name.strip_prefix(family));
    matches!(variant, Some("" | "bias" | "grad" | "lod" | "proj")) || matches!(name, "abort" | "printf" | "source_mark")
}

/// Whether `name` is a function, method or namespace of the previews of shader model 6.10.
pub fn is_preview(name: &str) -> bool {
    let of_hit = ["Candidate", "Committed", "Get"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    matches!(of_hit, "ClusterID" | "TriangleObjectPositions")
        || matches!(name, "DebugBreak" | "IsDebuggingEnabled" | "GetGroupWaveIndex" | "GetGroupWaveCount" | "linalg")
        || matches!(name.strip_prefix("__builtin_"), Some("OuterProductAccumulate" | "VectorAccumulate"))
        || ["__builtin_LinAlg", "__builtin_MatVecMul"].iter().any(|prefix| name.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::object::{ObjectKind, ResourceKind};

    #[test]
    fn functions_and_methods_of_one_name_are_apart() {
        assert_eq!(Intrinsic::function("InterlockedMin"), Some(Intrinsic::InterlockedMin));
        assert_eq!(Intrinsic::method("InterlockedMin"), Some(Intrinsic::RawInterlockedMin));
        assert_eq!(Intrinsic::function("Sample"), None);
        assert_eq!((Intrinsic::Max.opcode(false), Intrinsic::Max.opcode(true)), (163, 352));
        assert_eq!(Intrinsic::Sin.opcode(true), 186);
    }

    #[test]
    fn a_signature_follows_the_shape_of_its_texture() {
        let sample = &Intrinsic::Sample.signatures()[0];
        let counts = |kind| (0..8).filter(|&count| sample.parameters(Some(kind), count).is_some()).collect::<Vec<_>>();
        assert_eq!(counts(ResourceKind::Texture2D), [2, 3, 4, 5]);
        assert_eq!(counts(ResourceKind::TextureCube), [2, 3, 4]);
        assert!(!sample.receiver.accepts(Some(ObjectKind::RWTexture2D)));
    }
}
