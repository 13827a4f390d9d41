//! Signatures: the values that enter and leave an entry point, and their registers.

mod grid;
mod packing;

pub use packing::PackError;

use std::ops::{Index, IndexMut};

use hlslc_spec::semantic::{SignatureKind, SystemValue};
use smallvec::SmallVec;

use crate::{ComponentType, Interpolation};

/// The first register and component of an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The register.
    pub row: u32,
    /// The component, 0 to 3.
    pub column: u8,
}

/// A rectangle of components under one semantic. Its id is its position in the signature.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SignatureElement {
    /// The semantic without its index. A system value has its usual spelling.
    pub name: String,
    /// What the element means here: `Arbitrary` where the signature point gives the name no special meaning.
    pub system_value: SystemValue,
    /// The semantic index of each row.
    pub indices: SmallVec<[u32; 4]>,
    /// The type of each component.
    pub component: ComponentType,
    /// `Undefined` at points that do not interpolate.
    pub interpolation: Interpolation,
    /// Components per row, 1 to 4.
    pub columns: u8,
    /// `None` before packing, and for elements that get no register.
    pub location: Option<Location>,
    /// The output stream of a geometry shader.
    pub stream: u8,
    /// The columns accessed with a row that is not constant. Derived from the code.
    pub dynamic_mask: u8,
    /// The columns that are read from an input or written to an output. Derived from the code.
    pub usage_mask: u8,
}

impl SignatureElement {
    /// The number of registers.
    pub fn rows(&self) -> u32 {
        self.indices.len() as u32
    }

    /// The first component, or 0 if the element has no register.
    pub fn first_column(&self) -> u8 {
        self.location.map_or(0, |location| location.column)
    }

    /// The components of a register that the element covers.
    pub fn mask(&self) -> u8 {
        self.to_register_mask((1 << self.columns.min(4)) - 1)
    }

    /// Turns a mask of the element's own columns into a mask of its register's components.
    pub fn to_register_mask(&self, columns: u8) -> u8 {
        columns << self.first_column().min(4) & 0xF
    }
}

/// The elements of one signature.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    /// In order of declaration, which gives the ids that loads and stores use.
    pub elements: Vec<SignatureElement>,
}

impl Signature {
    /// Appends an element and returns its id.
    pub fn add(&mut self, element: SignatureElement) -> u32 {
        self.elements.push(element);
        self.elements.len() as u32 - 1
    }

    /// One more than the last register that `stream` uses.
    pub fn register_count(&self, stream: u8) -> u32 {
        let in_stream = self.elements.iter().filter(|element| element.stream == stream);
        in_stream.filter_map(|element| Some(element.location?.row.saturating_add(element.rows()))).max().unwrap_or(0)
    }

    /// Whether some element is `value`.
    pub fn contains(&self, value: SystemValue) -> bool {
        self.elements.iter().any(|element| element.system_value == value)
    }

    /// Whether these inputs make a pixel shader run once for each sample.
    pub fn is_per_sample(&self) -> bool {
        self.contains(SystemValue::SampleIndex) || self.elements.iter().any(|it| it.interpolation.is_per_sample())
    }

    /// How many elements are depths.
    pub fn depth_count(&self) -> usize {
        self.elements.iter().filter(|element| element.system_value.is_depth()).count()
    }
}

/// The signatures of an entry point, also indexed by [`SignatureKind`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signatures {
    /// Vertices, control points or pixel attributes that come in.
    pub input: Signature,
    /// Vertices, control points or render targets that go out.
    pub output: Signature,
    /// Patch constants, or a mesh shader's primitive attributes.
    pub patch_or_primitive: Signature,
}

impl Signatures {
    /// The kinds, in the order that metadata and containers list them.
    pub const KINDS: [SignatureKind; 3] =
        [SignatureKind::Input, SignatureKind::Output, SignatureKind::PatchOrPrimitive];

    /// Whether all three are empty.
    pub fn is_empty(&self) -> bool {
        Self::KINDS.iter().all(|&kind| self[kind].elements.is_empty())
    }
}

impl Index<SignatureKind> for Signatures {
    type Output = Signature;

    fn index(&self, kind: SignatureKind) -> &Signature {
        [&self.input, &self.output, &self.patch_or_primitive][kind as usize]
    }
}

impl IndexMut<SignatureKind> for Signatures {
    fn index_mut(&mut self, kind: SignatureKind) -> &mut Signature {
        match kind {
            SignatureKind::Input => &mut self.input,
            SignatureKind::Output => &mut self.output,
            SignatureKind::PatchOrPrimitive => &mut self.patch_or_primitive,
        }
    }
}
