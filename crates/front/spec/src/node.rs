//! The objects of work graphs. DXIL describes each by a word of flags, from which its methods follow too.

use crate::object::ObjectKind;

/// DXIL's description of a node's input, of one of its outputs, or of records that it has allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeFlags(pub u32);

/// Who shares a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Granularity {
    Thread = 1,
    Group,
    Dispatch,
}

const GRANULARITY_SHIFT: u32 = 5;
const GRANULARITY_MASK: u32 = 3;

impl NodeFlags {
    pub const INPUT: u32 = 0x1;
    pub const OUTPUT: u32 = 0x2;
    pub const WRITABLE: u32 = 0x4;
    pub const EMPTY: u32 = 0x8;
    pub const ARRAY: u32 = 0x10;
    /// The record's struct has `[NodeTrackRWInputSharing]`.
    pub const TRACKS_SHARING: u32 = 0x100;
    pub const GLOBALLY_COHERENT: u32 = 0x200;

    /// Whether all of `bits` are set.
    pub fn has(self, bits: u32) -> bool {
        self.0 & bits == bits
    }

    /// `None` unless the object holds records with contents.
    pub fn granularity(self) -> Option<Granularity> {
        use Granularity::*;
        [None, Some(Thread), Some(Group), Some(Dispatch)][(self.0 >> GRANULARITY_SHIFT & GRANULARITY_MASK) as usize]
    }

    /// Whether the object stands for the node, or array of nodes, that an output feeds. Any other stands for records.
    pub fn is_target(self) -> bool {
        self.has(Self::OUTPUT) && self.granularity().is_none()
    }

    /// Whether the object holds several records, which an index chooses among.
    pub fn has_many_records(self) -> bool {
        self.granularity().is_some_and(|granularity| granularity == Granularity::Group || self.has(Self::OUTPUT))
    }
}

impl ObjectKind {
    /// `None` unless this is an object of work graphs.
    pub fn node_flags(self) -> Option<NodeFlags> {
        use NodeFlags as Flags;
        const THREAD: u32 = (Granularity::Thread as u32) << GRANULARITY_SHIFT;
        const GROUP: u32 = (Granularity::Group as u32) << GRANULARITY_SHIFT;
        const DISPATCH: u32 = (Granularity::Dispatch as u32) << GRANULARITY_SHIFT;
        Some(Flags(match self {
            Self::DispatchNodeInputRecord => Flags::INPUT | DISPATCH,
            Self::RWDispatchNodeInputRecord => Flags::INPUT | Flags::WRITABLE | DISPATCH,
            Self::GroupNodeInputRecords => Flags::INPUT | GROUP,
            Self::RWGroupNodeInputRecords => Flags::INPUT | Flags::WRITABLE | GROUP,
            Self::ThreadNodeInputRecord => Flags::INPUT | THREAD,
            Self::RWThreadNodeInputRecord => Flags::INPUT | Flags::WRITABLE | THREAD,
            Self::EmptyNodeInput => Flags::INPUT | Flags::EMPTY,
            Self::NodeOutput => Flags::OUTPUT | Flags::WRITABLE,
            Self::NodeOutputArray => Flags::OUTPUT | Flags::WRITABLE | Flags::ARRAY,
            Self::EmptyNodeOutput => Flags::OUTPUT | Flags::EMPTY,
            Self::EmptyNodeOutputArray => Flags::OUTPUT | Flags::EMPTY | Flags::ARRAY,
            Self::GroupNodeOutputRecords => Flags::OUTPUT | Flags::WRITABLE | GROUP,
            Self::ThreadNodeOutputRecords => Flags::OUTPUT | Flags::WRITABLE | THREAD,
            _ => return None,
        }))
    }

    pub fn is_node(self) -> bool {
        self.node_flags().is_some()
    }

    /// Who shares the records that the object holds, if it holds any with contents.
    pub fn record_granularity(self) -> Option<Granularity> {
        self.node_flags()?.granularity()
    }

    /// Whether this is a UAV, or holds records that may be written.
    pub fn has_writable_elements(self) -> bool {
        let is_writable = |flags: NodeFlags| flags.has(NodeFlags::WRITABLE) && flags.granularity().is_some();
        self.is_uav() || self == Self::Pointer || self.node_flags().is_some_and(is_writable)
    }
}
