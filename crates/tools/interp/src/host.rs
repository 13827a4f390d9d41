//! The world outside a shader.

use std::fmt;

use hlslc_dxil::{DxilOp, ResourceClass, ResourceProperties};

use crate::{Scalar, Word};

/// Where a resource is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    /// `class` is the letter of the register: `t`, `u`, `b` or `s`.
    Register {
        class: char,
        space: u32,
        index: u32,
    },
    ResourceHeap(u32),
    SamplerHeap(u32),
}

impl Slot {
    pub fn register(class: ResourceClass, space: u32, index: u32) -> Slot {
        Slot::Register { class: hlslc_dxil::register_letter(class), space, index }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Slot::Register { class, space: 0, index } => write!(out, "{class}{index}"),
            Slot::Register { class, space, index } => write!(out, "{class}{index}, space{space}"),
            Slot::ResourceHeap(index) => write!(out, "ResourceDescriptorHeap[{index}]"),
            Slot::SamplerHeap(index) => write!(out, "SamplerDescriptorHeap[{index}]"),
        }
    }
}

/// What a handle names, and how the shader sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Descriptor {
    pub slot: Slot,
    pub properties: ResourceProperties,
}

/// An element of a typed buffer or a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Texel {
    /// The array slice follows the coordinates within it. Unused ones are 0.
    pub coordinates: [u32; 3],
    /// The mip level, or the sample of a multisampled texture.
    pub level: u32,
}

/// One scalar of a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    /// A byte offset in a constant, raw or structured buffer.
    Byte(u64),
    Channel(Texel, u8),
    /// The hidden counter of a structured buffer.
    Counter,
}

/// Why a host does not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The run goes on: a read gives zero and a write is dropped.
    OutOfRange(String),
    /// The run ends.
    Unavailable(String),
}

/// A DXIL operation that the machine leaves to its host, as one thread calls it.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub op: DxilOp,
    pub group: [u32; 3],
    /// The thread's number within its group.
    pub thread: u32,
    /// The handles among the arguments.
    pub resources: &'a [Descriptor],
    /// The other arguments after the opcode. A pointer gives the scalars that it points to.
    pub arguments: &'a [Word],
    pub argument_types: &'a [Scalar],
    pub result_types: &'a [Scalar],
    /// For an operation that picks its own mip level: how the first three arguments change along x and y.
    pub gradients: [[f64; 3]; 2],
}

impl Call<'_> {
    /// The argument at `position` as a number; 0 if it is unused.
    pub fn number(&self, position: usize) -> f64 {
        self.arguments.get(position).map_or(0.0, |word| self.argument_types[position].number(word.bits))
    }
}

pub trait Host {
    fn read(&mut self, resource: &Descriptor, place: Place, ty: Scalar) -> Result<Word, Refusal>;

    fn write(&mut self, resource: &Descriptor, place: Place, ty: Scalar, value: Word) -> Result<(), Refusal>;

    /// Samples a texture, reads a stage input, writes an output and so on. `results` start as zeros.
    fn call(&mut self, call: &Call<'_>, results: &mut [Word]) -> Result<(), Refusal>;
}
