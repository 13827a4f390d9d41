//! The rules that Direct3D 12 holds a root signature to, whatever the shader.

use std::ops::RangeInclusive;

use hlslc_dxil::{Numbered, ResourceClass, register_letter};

use super::keywords::{self, DATA_STATIC, DESCRIPTORS_VOLATILE, Keywords};
use super::{
    APPEND, Binding, DescriptorRange, Error, ParameterKind, RootSignature, StaticSampler, UNBOUNDED, Visibility,
};

const RESERVED_SPACES: RangeInclusive<u32> = 0xFFFF_FFF0..=u32::MAX;
const MIP_LOD_BIASES: RangeInclusive<f32> = -16.0..=15.99;
/// A flag that only the runtime sets.
const LOW_TIER_CONSTANT_BUFFER_LIMIT: u32 = 0x8000_0000;

fn require(condition: bool, message: &str) -> Result<(), String> {
    if condition { Ok(()) } else { Err(message.to_owned()) }
}

impl RootSignature {
    pub fn verify(&self) -> Result<(), Error> {
        if self.flags & !(keywords::mask(keywords::ROOT_FLAGS) | LOW_TIER_CONSTANT_BUFFER_LIMIT) != 0 {
            return Err(Error(format!("unsupported root signature flags {:#x}", self.flags)));
        }
        for (index, parameter) in self.parameters.iter().enumerate() {
            let outcome = match parameter.kind {
                ParameterKind::Table(ref ranges) => verify_table(ranges),
                ParameterKind::Descriptor { flags, .. } => verify_flags(flags, keywords::DATA_FLAGS),
                ParameterKind::Constants { .. } => Ok(()),
            };
            outcome.map_err(|problem| Error(format!("root parameter {index}: {problem}")))?;
        }
        for (index, sampler) in self.static_samplers.iter().enumerate() {
            sampler.verify().map_err(|problem| Error(format!("static sampler {index}: {problem}")))?;
        }
        verify_bindings(self.bindings())
    }
}

fn verify_flags(flags: u32, allowed: Keywords) -> Result<(), String> {
    const CONTRADICTION: u32 = DESCRIPTORS_VOLATILE | DATA_STATIC;
    require(flags & !keywords::mask(allowed) == 0, "unsupported descriptor flags")?;
    require((flags & keywords::mask(keywords::DATA_FLAGS)).count_ones() <= 1, "only one DATA_ flag can be given")?;
    require(flags & CONTRADICTION != CONTRADICTION, "DESCRIPTORS_VOLATILE cannot be combined with DATA_STATIC")
}

fn verify_table(ranges: &[DescriptorRange]) -> Result<(), String> {
    require(!ranges.is_empty(), "a table needs at least one range")?;
    let samplers = ranges.iter().filter(|range| range.kind == ResourceClass::Sampler).count();
    require(samplers == 0 || samplers == ranges.len(), "samplers cannot share a table with other descriptors")?;
    // `None` follows an unbounded range.
    let mut next_offset = Some(0);
    for range in ranges {
        verify_flags(range.flags, keywords::RANGE_FLAGS)?;
        require(
            samplers == 0 || range.flags & keywords::mask(keywords::DATA_FLAGS) == 0,
            "samplers take no DATA_ flags",
        )?;
        require(range.count != 0, "numDescriptors cannot be 0")?;
        let offset = if range.offset == APPEND { next_offset } else { Some(u64::from(range.offset)) };
        let offset = offset.ok_or("a range cannot be appended after an unbounded one")?;
        next_offset = (range.count != UNBOUNDED).then(|| offset + u64::from(range.count));
        if let Some(end) = next_offset {
            require(range.register.checked_add(range.count - 1).is_some(), "a range runs past the last register")?;
            require(end <= 1 << u32::BITS, "a range runs past the last offset")?;
        }
    }
    Ok(())
}

impl StaticSampler {
    pub(crate) const MAX_ANISOTROPY: u32 = 16;

    fn verify(&self) -> Result<(), String> {
        let is_one_of = |keywords: Keywords, value: u32| keywords.iter().any(|row| row.1 == value);
        let filter = self.filter & !keywords::mask(keywords::FILTER_REDUCTIONS);
        require(is_one_of(keywords::FILTERS, filter), "unknown filter")?;
        require(
            self.address_modes.iter().all(|&mode| is_one_of(keywords::ADDRESS_MODES, mode)),
            "unknown address mode",
        )?;
        require(self.comparison == 0 || is_one_of(keywords::COMPARISONS, self.comparison), "unknown comparison")?;
        require(MIP_LOD_BIASES.contains(&self.mip_lod_bias), "mipLODBias must be from -16 to 15.99")?;
        require(self.max_anisotropy <= Self::MAX_ANISOTROPY, "maxAnisotropy must be from 0 to 16")?;
        require(!self.min_lod.is_nan() && !self.max_lod.is_nan(), "minLOD and maxLOD must be numbers")
    }
}

fn verify_bindings(mut bindings: Vec<Binding>) -> Result<(), Error> {
    if let Some(reserved) = bindings.iter().find(|binding| RESERVED_SPACES.contains(&binding.space)) {
        return Err(Error(format!("register space {:#x} is reserved for the system", reserved.space)));
    }
    bindings.sort_by_key(|binding| (binding.kind, binding.space, binding.first));
    for run in bindings.chunk_by(|first, second| (first.kind, first.space) == (second.kind, second.space)) {
        let mut last_bound = [None; Visibility::ALL.len()];
        for binding in run {
            let visibility = binding.visibility;
            let mut rivals = Visibility::ALL
                .iter()
                .copied()
                .filter(|&other| other == visibility || other.min(visibility) == Visibility::All);
            if rivals.any(|rival| last_bound[rival as usize] >= Some(binding.first)) {
                let (letter, register, space) = (register_letter(binding.kind), binding.first, binding.space);
                return Err(Error(format!(
                    "register {letter}{register} of space {space} is bound twice for one stage"
                )));
            }
            last_bound[visibility as usize] = Some(binding.last);
        }
    }
    Ok(())
}
