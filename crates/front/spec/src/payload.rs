//! The access qualifiers of ray payloads.

bitflags::bitflags! {
    /// The stages that may read and write a field of a ray payload.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct PayloadAccess: u32 {
        /// `read(caller)`
        const CALLER_READ = 0x1;
        /// `write(caller)`
        const CALLER_WRITE = 0x2;
        /// `read(closesthit)`
        const CLOSEST_HIT_READ = 0x10;
        /// `write(closesthit)`
        const CLOSEST_HIT_WRITE = 0x20;
        /// `read(miss)`
        const MISS_READ = 0x100;
        /// `write(miss)`
        const MISS_WRITE = 0x200;
        /// `read(anyhit)`
        const ANY_HIT_READ = 0x1000;
        /// `write(anyhit)`
        const ANY_HIT_WRITE = 0x2000;
    }
}

impl PayloadAccess {
    /// The writes that can come before a closest-hit or miss shader.
    pub const EARLY_WRITES: Self = Self::CALLER_WRITE.union(Self::ANY_HIT_WRITE);
    const LATE_WRITES: Self = Self::CLOSEST_HIT_WRITE.union(Self::MISS_WRITE);
    const SHADER_READS: Self = Self::ANY_HIT_READ.union(Self::CLOSEST_HIT_READ).union(Self::MISS_READ);

    /// The flags for reading and for writing in the stage that a qualifier calls `name`.
    pub fn of_stage(name: &str) -> Option<[Self; 2]> {
        match name {
            "caller" => Some([Self::CALLER_READ, Self::CALLER_WRITE]),
            "anyhit" => Some([Self::ANY_HIT_READ, Self::ANY_HIT_WRITE]),
            "closesthit" => Some([Self::CLOSEST_HIT_READ, Self::CLOSEST_HIT_WRITE]),
            "miss" => Some([Self::MISS_READ, Self::MISS_WRITE]),
            _ => None,
        }
    }

    /// For one read, the writes that it can see. For one write, the reads that can see it.
    pub fn counterparts(self) -> Self {
        match self {
            Self::CALLER_READ => Self::EARLY_WRITES | Self::LATE_WRITES,
            _ if Self::SHADER_READS.contains(self) => Self::EARLY_WRITES,
            _ if Self::EARLY_WRITES.contains(self) => Self::SHADER_READS | Self::CALLER_READ,
            _ => Self::CALLER_READ,
        }
    }
}
