//! The host that serves a job's resources to its shader.

use hlslc_dxil::{DxilOp, ResourceKind, Resources};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::format::Format;
use super::sampler::{self, Sampler};
use super::storage::Storage;
use super::{JobError, Report, Target};
use crate::{Call, Descriptor, Host, Place, Refusal, Scalar, Slot, Word};

const ALPHA: u8 = 3;

type Bound<T> = IndexMap<Slot, (Target, T), FxBuildHasher>;

/// A job's resources and samplers, each at its register.
pub struct Bindings<'a> {
    resources: Bound<Storage>,
    samplers: Bound<Sampler>,
    declared: &'a Resources,
}

fn bind<T>(items: Vec<(Target, T)>, declared: &Resources) -> Result<Bound<T>, JobError> {
    let mut bound = Bound::default();
    for (target, item) in items {
        let slot = target.resolve(declared)?;
        if let Some((earlier, _)) = bound.insert(slot, (target.clone(), item)) {
            return Err(target.error(format!("{slot} is already bound on line {}", earlier.line)));
        }
    }
    Ok(bound)
}

pub(super) fn convert(bits: u64, from: Scalar, to: Scalar, format: Format) -> u64 {
    match format {
        _ if from == to => bits,
        Format::Float(_) => to.encode(from.number(bits)),
        Format::Signed(_) => to.wrap(from.signed(bits) as u64),
        Format::Unsigned(_) | Format::Mixed => to.wrap(bits),
    }
}

impl<'a> Bindings<'a> {
    pub(super) fn new(
        resources: Vec<(Target, Storage)>,
        samplers: Vec<(Target, Sampler)>,
        declared: &'a Resources,
    ) -> Result<Self, JobError> {
        Ok(Bindings { resources: bind(resources, declared)?, samplers: bind(samplers, declared)?, declared })
    }

    /// The size of the first texture.
    pub(super) fn first_size(&self) -> Option<[u32; 3]> {
        self.resources.values().find_map(|(_, storage)| storage.image).map(|image| [image.size[0], image.size[1], 1])
    }

    pub(super) fn warnings(&self) -> Vec<JobError> {
        self.resources.values().filter_map(|(_, storage)| storage.warning.clone()).collect()
    }

    pub(super) fn report(self, report: &mut Report) {
        for (slot, (target, storage)) in self.resources {
            storage.report(&target, matches!(slot, Slot::Register { class: 'u', .. } | Slot::ResourceHeap(_)), report);
        }
    }

    /// `table` is the kind of table that the job lacks.
    fn unbound(&self, slot: Slot, table: &str) -> Refusal {
        let at_slot = self.declared.iter().find(|resource| {
            Slot::register(resource.properties.class, resource.binding.space, resource.binding.slot) == slot
        });
        let name = at_slot.map_or(slot.to_string(), |resource| format!("`{}` ({slot})", resource.name));
        Refusal::Unavailable(format!("the job has no [[{table}]] for {name}"))
    }

    /// The position of a resource, if it is the kind that the shader takes it for.
    fn find(&self, resource: &Descriptor) -> Result<usize, Refusal> {
        let kind = resource.properties.kind;
        let found = self.resources.get_full(&resource.slot);
        let found = found.filter(|(.., (_, storage))| storage.image.is_some() == kind.is_texture());
        let table = if kind.is_texture() { "texture" } else { "buffer" };
        let (position, _, (target, storage)) = found.ok_or_else(|| self.unbound(resource.slot, table))?;
        if kind.is_cube() || kind.is_multisampled() {
            return Err(Refusal::Unavailable(format!("{target}: jobs have no cube or multisampled textures")));
        }
        if kind.is_typed() && storage.channels.is_none() {
            return Err(Refusal::Unavailable(format!("{target} is a typed buffer, so it needs `channels`")));
        }
        Ok(position)
    }

    /// The offset and type of the value at `place`; `None` for a channel that the format lacks.
    fn locate(
        (target, storage): &(Target, Storage),
        kind: ResourceKind,
        place: Place,
        ty: Scalar,
    ) -> Result<Option<(usize, Scalar)>, Refusal> {
        let (texel, channel) = match place {
            Place::Channel(texel, channel) => (texel, usize::from(channel)),
            Place::Byte(offset) if offset + ty.bytes() as u64 > storage.bytes.len() as u64 => {
                let size = storage.bytes.len();
                return Err(Refusal::OutOfRange(format!("byte {offset} is outside {target}, which has {size} bytes")));
            }
            Place::Byte(offset) => return Ok(Some((offset as usize, ty))),
            Place::Counter => return Ok(None),
        };
        let start = storage.texel_offset(kind, texel).ok_or_else(|| {
            let used = &texel.coordinates.map(|at| at as i32)[..kind.coordinate_count().into()];
            let level = if texel.level == 0 { String::new() } else { format!(" of mip level {}", texel.level) };
            Refusal::OutOfRange(format!("element {used:?}{level} is outside {target}"))
        })?;
        // Shaders reach a 64-bit value as two integers.
        let held = storage.format.scalar();
        let stored = if held.bits() == u64::BITS && ty == Scalar::I32 { ty } else { held };
        Storage::require_kind_of(ty, stored, target)?;
        let within = channel * stored.bytes();
        Ok((within < storage.texel_bytes()).then_some((start + within, stored)))
    }

    fn dimensions(&self, resource: &Descriptor, level: u32) -> Result<[u32; 4], Refusal> {
        let (storage, kind) = (&self.resources[self.find(resource)?].1, resource.properties.kind);
        let Some(image) = storage.image else {
            let stride = match kind {
                ResourceKind::StructuredBuffer => resource.properties.size.max(1) as usize,
                ResourceKind::TypedBuffer => storage.texel_bytes(),
                _ => 1,
            };
            return Ok([(storage.bytes.len() / stride) as u32, 0, 0, 0]);
        };
        let mut size = image.size_at(level);
        if kind.is_array() {
            size[usize::from(kind.dimension_count())] = image.layers;
        }
        let [width, height, depth] = if level < image.mips { size } else { [0; 3] };
        Ok([width, height, depth, image.mips])
    }
}

impl Host for Bindings<'_> {
    fn read(&mut self, resource: &Descriptor, place: Place, ty: Scalar) -> Result<Word, Refusal> {
        let bound @ (_, storage) = &self.resources[self.find(resource)?];
        let value = |(offset, stored)| {
            let bits = convert(storage.get(offset, stored)?, stored, ty, storage.format);
            Some(Word { is_integer: ty == Scalar::I32 && storage.is_untyped(offset), ..Word::new(bits) })
        };
        let absent = Word::new(match place {
            Place::Counter => storage.counter.unwrap_or(0).into(),
            Place::Channel(_, ALPHA) => ty.encode(1.0),
            _ => 0,
        });
        Ok(Self::locate(bound, resource.properties.kind, place, ty)?.and_then(value).unwrap_or(absent))
    }

    fn write(&mut self, resource: &Descriptor, place: Place, ty: Scalar, value: Word) -> Result<(), Refusal> {
        let position = self.find(resource)?;
        let location = Self::locate(&self.resources[position], resource.properties.kind, place, ty)?;
        let storage = &mut self.resources[position].1;
        if let Some((offset, stored)) = location {
            storage.set(offset, stored, convert(value.bits, ty, stored, storage.format));
        } else if place == Place::Counter {
            storage.counter = Some(value.bits as u32);
        }
        Ok(())
    }

    fn call(&mut self, call: &Call<'_>, results: &mut [Word]) -> Result<(), Refusal> {
        let unsupported = || Refusal::Unavailable(format!("jobs do not support {}", call.op.name()));
        match *call.resources {
            [resource] if call.op == DxilOp::GetDimensions => {
                let dimensions = self.dimensions(&resource, call.arguments[0].bits as u32)?;
                results.iter_mut().zip(dimensions).for_each(|(result, size)| result.bits = size.into());
            }
            [texture, state] => {
                let request = sampler::Request::of(call).ok_or_else(unsupported)?;
                let (target, sampler) =
                    self.samplers.get(&state.slot).ok_or_else(|| self.unbound(state.slot, "sampler"))?;
                if request.reference.is_some() && sampler.comparison.is_none() {
                    return Err(Refusal::Unavailable(format!("{target} is used to compare, so it needs `compare`")));
                }
                let values = sampler.sample(&self.resources[self.find(&texture)?].1, texture.properties.kind, &request);
                // A fifth result is the status, which is true: everything is mapped.
                for ((result, ty), value) in
                    results.iter_mut().zip(call.result_types).zip(values.into_iter().chain([1.0]))
                {
                    result.bits = ty.encode(value);
                }
            }
            _ => return Err(unsupported()),
        }
        Ok(())
    }
}
