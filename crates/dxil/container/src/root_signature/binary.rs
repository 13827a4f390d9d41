//! The serialised form, which is the RTS0 part of a container: little-endian words that point at each other by byte
//! offset. After the header come the parameters, then the payload of each in turn, then the static samplers.

use hlslc_dxil::{Numbered, ResourceClass, Resources};

use super::{DescriptorRange, Error, Parameter, ParameterKind, RootSignature, StaticSampler, Version, Visibility};

const WORD: usize = size_of::<u32>();
const HEADER_WORDS: usize = 6;
const PARAMETER_WORDS: usize = 3;

const TABLE: u32 = 0;
const CONSTANTS: u32 = 1;
/// The parameter types of root descriptors.
const DESCRIPTORS: [(u32, ResourceClass); 3] =
    [(2, ResourceClass::CBuffer), (3, ResourceClass::Srv), (4, ResourceClass::Uav)];

impl RootSignature {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut words = vec![0; HEADER_WORDS + PARAMETER_WORDS * self.parameters.len()];
        for (index, parameter) in self.parameters.iter().enumerate() {
            let offset = end_offset(&words);
            let record = [self.write_payload(&parameter.kind, &mut words), parameter.visibility as u32, offset];
            words[HEADER_WORDS + PARAMETER_WORDS * index..][..PARAMETER_WORDS].copy_from_slice(&record);
        }
        let parameters = [self.parameters.len() as u32, (HEADER_WORDS * WORD) as u32];
        let samplers = [self.static_samplers.len() as u32, end_offset(&words)];
        let header = [self.version as u32, parameters[0], parameters[1], samplers[0], samplers[1], self.flags];
        words[..HEADER_WORDS].copy_from_slice(&header);
        for sampler in &self.static_samplers {
            words.push(sampler.filter);
            words.extend(sampler.address_modes);
            words.extend([
                sampler.mip_lod_bias.to_bits(),
                sampler.max_anisotropy,
                sampler.comparison,
                sampler.border_color,
            ]);
            words.extend([sampler.min_lod.to_bits(), sampler.max_lod.to_bits()]);
            words.extend([sampler.register, sampler.space, sampler.visibility as u32]);
        }
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    /// Appends the payload of a parameter, and gives its type.
    fn write_payload(&self, parameter: &ParameterKind, words: &mut Vec<u32>) -> u32 {
        let versioned = |flags: u32| (self.version == Version::V1_1).then_some(flags);
        match *parameter {
            ParameterKind::Table(ref ranges) => {
                words.push(ranges.len() as u32);
                words.push(end_offset(words) + WORD as u32);
                for range in ranges {
                    words.extend([range.kind as u32, range.count, range.register, range.space]);
                    words.extend(versioned(range.flags).into_iter().chain([range.offset]));
                }
                TABLE
            }
            ParameterKind::Constants { register, space, count } => {
                words.extend([register, space, count]);
                CONSTANTS
            }
            ParameterKind::Descriptor { kind, register, space, flags } => {
                words.extend([register, space].into_iter().chain(versioned(flags)));
                DESCRIPTORS.iter().find(|row| row.1 == kind).map_or(u32::MAX, |row| row.0)
            }
        }
    }

    /// Reads the serialised form, without [verifying](Self::verify) it.
    pub fn from_bytes(bytes: &[u8]) -> Result<RootSignature, Error> {
        let mut reader = Reader { bytes, offset: 0, version: Version::V1_1, budget: bytes.len() };
        let [version, parameter_count, parameters, sampler_count, samplers, flags] = reader.words()?;
        reader.version = [Version::V1_0, Version::V1_1]
            .into_iter()
            .find(|&known| known as u32 == version)
            .ok_or_else(|| Error(format!("unsupported root signature version {version}")))?;
        let parameters = reader.list(parameters, parameter_count, Reader::parameter)?;
        let static_samplers = reader.list(samplers, sampler_count, Reader::static_sampler)?;
        Ok(RootSignature { version: reader.version, flags, parameters, static_samplers })
    }
}

fn end_offset(words: &[u32]) -> u32 {
    size_of_val(words) as u32
}

struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
    version: Version,
    /// How many more words may be read. Offsets can share payloads, so the size alone would not bound the work.
    budget: usize,
}

impl Reader<'_> {
    fn words<const N: usize>(&mut self) -> Result<[u32; N], Error> {
        let chunks = self.bytes.get(self.offset..).and_then(|rest| rest.as_chunks::<WORD>().0.first_chunk::<N>());
        let Some(chunks) = chunks.filter(|_| self.budget >= N) else {
            return Err(Error(format!("the root signature is cut short at byte {}", self.offset)));
        };
        (self.offset, self.budget) = (self.offset + N * WORD, self.budget - N);
        Ok(chunks.map(u32::from_le_bytes))
    }

    fn flags(&mut self) -> Result<u32, Error> {
        if self.version == Version::V1_1 { self.words().map(|[flags]| flags) } else { Ok(0) }
    }

    fn enumerated<T: Copy>(&mut self, values: &[T], what: &str) -> Result<T, Error> {
        let [number] = self.words()?;
        values
            .get(number as usize)
            .copied()
            .ok_or_else(|| Error(format!("unknown {what} {number} in the root signature")))
    }

    fn list<T>(&mut self, offset: u32, count: u32, item: fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        self.offset = offset as usize;
        (0..count).map(|_| item(self)).collect()
    }

    fn parameter(&mut self) -> Result<Parameter, Error> {
        let [parameter_type] = self.words()?;
        let visibility = self.enumerated(Visibility::ALL, "visibility")?;
        let [payload] = self.words()?;
        let next = std::mem::replace(&mut self.offset, payload as usize);
        let kind = match parameter_type {
            TABLE => {
                let [count, ranges] = self.words()?;
                ParameterKind::Table(self.list(ranges, count, Self::range)?)
            }
            CONSTANTS => {
                self.words().map(|[register, space, count]| ParameterKind::Constants { register, space, count })?
            }
            _ => {
                let Some(&(_, kind)) = DESCRIPTORS.iter().find(|row| row.0 == parameter_type) else {
                    return Err(Error(format!("unknown parameter type {parameter_type} in the root signature")));
                };
                let [register, space] = self.words()?;
                ParameterKind::Descriptor { kind, register, space, flags: self.flags()? }
            }
        };
        self.offset = next;
        Ok(Parameter { kind, visibility })
    }

    fn range(&mut self) -> Result<DescriptorRange, Error> {
        let kind = self.enumerated(&Resources::CLASSES, "range type")?;
        let ([count, register, space], flags, [offset]) = (self.words()?, self.flags()?, self.words()?);
        Ok(DescriptorRange { kind, count, register, space, flags, offset })
    }

    fn static_sampler(&mut self) -> Result<StaticSampler, Error> {
        let ([filter], address_modes) = (self.words()?, self.words()?);
        let [mip_lod_bias, max_anisotropy, comparison, border_color, min_lod, max_lod, register, space] =
            self.words()?;
        Ok(StaticSampler {
            filter,
            address_modes,
            mip_lod_bias: f32::from_bits(mip_lod_bias),
            max_anisotropy,
            comparison,
            border_color,
            min_lod: f32::from_bits(min_lod),
            max_lod: f32::from_bits(max_lod),
            register,
            space,
            visibility: self.enumerated(Visibility::ALL, "visibility")?,
        })
    }
}
