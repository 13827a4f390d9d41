//! Handles, and the operations that reach the host.
//!
//! Loads, stores and atomics of every form become reads and writes of single scalars, so that a host sees the same
//! thing whichever form a compiler chose.

use std::array;

use hlslc_dxil::{Binding, DxilOp, ResourceClass, ResourceKind, ResourceProperties};
use hlslc_llvm::{AtomicOp, CastOp};
use smallvec::{SmallVec, smallvec};

use super::lanes::gradients;
use super::step::{combine, exchange};
use super::wave::Wave;
use super::{Machine, Outcome};
use crate::arithmetic::cast;
use crate::program::Step;
use crate::{Call, Descriptor, Place, Problem, Refusal, Scalar, Slot, Texel, Word};

const ROW_BYTES: u64 = 16;
const CHANNELS: usize = 4;
const FULLY_MAPPED: Word = Word::new(1);

/// In the order of DXIL's numbers.
const ATOMICS: [AtomicOp; 9] = {
    use AtomicOp::*;
    [Add, And, Or, Xor, Min, Max, UMin, UMax, Xchg]
};

type Results = SmallVec<[Word; 8]>;

/// The scalars that one load or store covers.
#[derive(Clone, Copy)]
struct Access {
    resource: Descriptor,
    first: Place,
    /// The type in registers.
    ty: Scalar,
    /// The type in the resource, which is wider for a minimum-precision value in a buffer of bytes.
    stored: Scalar,
}

impl Access {
    fn place(&self, index: usize) -> Place {
        match self.first {
            Place::Byte(offset) => Place::Byte(offset + (index * self.stored.bytes()) as u64),
            Place::Channel(texel, _) => Place::Channel(texel, index as u8),
            Place::Counter => Place::Counter,
        }
    }
}

fn resize(word: Word, from: Scalar, to: Scalar) -> Word {
    let op = if from.is_float() { CastOp::FpExt } else { CastOp::SExt };
    if from == to { word } else { Word { bits: cast(op, from, to, word.bits), ..word } }
}

impl Machine<'_> {
    /// Without properties, the handle stands for a plain buffer until it is annotated.
    fn handle(&mut self, slot: Slot, properties: Option<ResourceProperties>) -> u64 {
        let properties = properties.unwrap_or(ResourceProperties::new(ResourceClass::Srv, ResourceKind::RawBuffer));
        self.descriptors.insert_full(Descriptor { slot, properties }).0 as u64
    }

    pub(super) fn bound_handle(
        &mut self,
        class: ResourceClass,
        binding: Binding,
        properties: Option<ResourceProperties>,
        register: Word,
    ) -> u64 {
        let register = self.choice(register) as u32;
        if !(binding.slot..=binding.last_slot()).contains(&register) {
            let index = i64::from(register.wrapping_sub(binding.slot) as i32);
            self.report(Problem::ArrayOutOfRange { index, length: binding.count as usize }, None);
        }
        self.handle(Slot::register(class, binding.space, register), properties)
    }

    pub(super) fn heap_handle(&mut self, index: Word, is_sampler: bool) -> u64 {
        let index = self.choice(index) as u32;
        self.handle(if is_sampler { Slot::SamplerHeap(index) } else { Slot::ResourceHeap(index) }, None)
    }

    pub(super) fn annotate(&mut self, handle: Word, properties: ResourceProperties) -> Outcome<u64> {
        let slot = self.descriptor(handle)?.slot;
        Ok(self.handle(slot, Some(properties)))
    }

    fn descriptor(&mut self, handle: Word) -> Outcome<Descriptor> {
        let index = self.choice(handle) as usize;
        self.descriptors.get_index(index).copied().ok_or_else(|| self.unavailable("a handle names no resource"))
    }

    pub(super) fn reach_out(
        &mut self,
        wave: &mut Wave,
        lane: usize,
        op: DxilOp,
        handles: usize,
        step: &Step,
        words: &[Word],
    ) -> Outcome {
        if op.has_side_effects() && wave.helpers.contains(lane) && (handles != 0 || step.result_types.is_empty()) {
            (0..step.result_types.len()).for_each(|index| wave.set_result(step, index, lane, Word::UNDEFINED));
            return Ok(());
        }
        let (handle_words, arguments) = words.split_at(handles);
        let resources: SmallVec<[_; 2]> =
            handle_words.iter().map(|&handle| self.descriptor(handle)).collect::<Outcome<_>>()?;
        let call = Call {
            op,
            group: self.group,
            thread: self.thread,
            resources: &resources,
            arguments,
            argument_types: &step.operand_types[handles..],
            result_types: &step.result_types,
            gradients: if op.is_gradient() { gradients(wave, lane, &step.operands[handles..]) } else { [[0.0; 3]; 2] },
        };
        for (index, word) in self.perform(&call, step)?.into_iter().enumerate() {
            wave.set_result(step, index, lane, word.read_at(step.site));
        }
        Ok(())
    }

    fn perform(&mut self, call: &Call<'_>, step: &Step) -> Outcome<Results> {
        let arguments = call.arguments;
        match call.op {
            DxilOp::CBufferLoadLegacy => self.load_row(call, step),
            DxilOp::BufferLoad | DxilOp::CBufferLoad => self.load(call, step, arguments, 0, None),
            DxilOp::RawBufferLoad => self.load(call, step, arguments, 0, Some(arguments[2].bits)),
            DxilOp::RawBufferVectorLoad => self.load_vector(call),
            DxilOp::RawBufferVectorStore => self.store_vector(call),
            DxilOp::TextureLoad => {
                let moved = |axis: usize| arguments[1 + axis].bits.wrapping_add(arguments[4 + axis].bits);
                let coordinates: [_; 3] = array::from_fn(|axis| Word { bits: moved(axis), ..arguments[1 + axis] });
                self.load(call, step, &coordinates, arguments[0].bits, None)
            }
            DxilOp::BufferStore | DxilOp::RawBufferStore => self.store(call, 2, 0),
            DxilOp::TextureStore => self.store(call, 3, 0),
            DxilOp::TextureStoreSample => self.store(call, 3, arguments[8].bits),
            DxilOp::AtomicBinOp => {
                let op = *ATOMICS.get(arguments[0].bits as usize).ok_or_else(|| self.unavailable("unknown atomic"))?;
                let access = self.locate(call, &arguments[1..], 0, call.result_types[0]);
                self.modify(&access, |old| combine(op, access.ty, old, arguments[4]))
            }
            DxilOp::AtomicCompareExchange => {
                let access = self.locate(call, arguments, 0, call.result_types[0]);
                self.modify(&access, |old| exchange(old, arguments[3], arguments[4]))
            }
            DxilOp::BufferUpdateCounter => self.update_counter(call),
            _ => {
                let mut results = smallvec![Word::new(0); call.result_types.len()];
                let answer = self.host.call(call, &mut results);
                self.accept(answer).map(|()| results)
            }
        }
    }

    fn accept<T: Default>(&mut self, answer: Result<T, Refusal>) -> Outcome<T> {
        match answer {
            Ok(value) => return Ok(value),
            Err(Refusal::Unavailable(message)) => return Err(self.unavailable(message)),
            Err(Refusal::OutOfRange(message)) => self.report(Problem::ResourceOutOfRange(message), None),
        }
        Ok(T::default())
    }

    fn access(&self, resource: Descriptor, first: Place, ty: Scalar) -> Access {
        let is_padded = matches!(first, Place::Byte(_)) && !self.program.module().options.native_16bit;
        let stored = match ty {
            Scalar::Half if is_padded => Scalar::Float,
            Scalar::Int(16) if is_padded => Scalar::I32,
            _ => ty,
        };
        Access { resource, first, ty, stored }
    }

    fn locate(&mut self, call: &Call<'_>, coordinates: &[Word], level: u64, ty: Scalar) -> Access {
        let resource = call.resources[0];
        let kind = resource.properties.kind;
        let mut coordinate = |axis: usize| coordinates.get(axis).map_or(0, |&word| self.choice(word) as u32);
        let first = match kind {
            ResourceKind::StructuredBuffer => {
                Place::Byte(u64::from(coordinate(0)) * u64::from(resource.properties.size) + u64::from(coordinate(1)))
            }
            ResourceKind::TBuffer => Place::Byte(u64::from(coordinate(0)) * ROW_BYTES),
            _ if kind.is_typed() => {
                let used = usize::from(kind.coordinate_count());
                let coordinates = array::from_fn(|axis| if axis < used { coordinate(axis) } else { 0 });
                Place::Channel(Texel { coordinates, level: level as u32 }, 0)
            }
            _ => Place::Byte(coordinate(0).into()),
        };
        self.access(resource, first, ty)
    }

    fn read(&mut self, access: &Access, index: usize, is_needed: bool) -> Outcome<Word> {
        match self.host.read(&access.resource, access.place(index), access.stored) {
            Err(Refusal::OutOfRange(_)) if !is_needed => Ok(Word::new(0)),
            answer => Ok(resize(self.accept(answer)?, access.stored, access.ty)),
        }
    }

    fn write(&mut self, access: &Access, index: usize, word: Word) -> Outcome {
        if word.undefined.is_some() {
            self.report(Problem::UndefinedStore, word.undefined);
        }
        let word = resize(word, access.ty, access.stored);
        let answer = self.host.write(&access.resource, access.place(index), access.stored, word);
        self.accept(answer)
    }

    /// A load without a mask fetches all it can, whatever the shader asked for. So only its start must be in range, and
    /// the host is not asked for the values of other types that may follow.
    fn load(&mut self, call: &Call<'_>, step: &Step, at: &[Word], level: u64, mask: Option<u64>) -> Outcome<Results> {
        let access = self.locate(call, at, level, call.result_types[0]);
        let is_read = &self.program.is_read[step.result as usize..][..call.result_types.len()];
        let read = |index: usize| match mask {
            Some(mask) if mask >> index & 1 == 0 => Ok(Word::UNDEFINED),
            None if index > 0 && is_read.get(index) != Some(&true) => Ok(Word::new(0)),
            _ => self.read(&access, index, index == 0 || mask.is_some()),
        };
        (0..CHANNELS).map(read).chain([Ok(FULLY_MAPPED)]).collect()
    }

    /// The results are the elements and a status.
    fn load_vector(&mut self, call: &Call<'_>) -> Outcome<Results> {
        let access = self.locate(call, call.arguments, 0, call.result_types[0]);
        let elements = (0..call.result_types.len() - 1).map(|index| self.read(&access, index, true));
        elements.chain([Ok(FULLY_MAPPED)]).collect()
    }

    /// The arguments are two coordinates, the elements and an alignment.
    fn store_vector(&mut self, call: &Call<'_>) -> Outcome<Results> {
        if let ([_, _, elements @ .., _], &[_, _, ty, ..]) = (call.arguments, call.argument_types) {
            let access = self.locate(call, call.arguments, 0, ty);
            elements.iter().enumerate().try_for_each(|(index, &element)| self.write(&access, index, element))?;
        }
        Ok(Results::new())
    }

    /// A row may mix types, so the host is asked only for the values that the shader takes as this load's type.
    fn load_row(&mut self, call: &Call<'_>, step: &Step) -> Outcome<Results> {
        let first = Place::Byte(self.choice(call.arguments[0]) * ROW_BYTES);
        let access = self.access(call.resources[0], first, call.result_types[0]);
        let is_read = &self.program.is_read[step.result as usize..][..call.result_types.len()];
        let read = |(index, &is_read): (usize, &bool)| {
            match is_read.then(|| self.host.read(&access.resource, access.place(index), access.stored)) {
                None => Ok(Word::new(0)),
                // Only the start of the row must be in range.
                Some(Err(Refusal::OutOfRange(_))) => self.read(&access, 0, true).map(|_| Word::new(0)),
                Some(answer) => Ok(resize(self.accept(answer)?, access.stored, access.ty)),
            }
        };
        is_read.iter().enumerate().map(read).collect()
    }

    /// The arguments are `dimensions` coordinates, four values and a mask.
    fn store(&mut self, call: &Call<'_>, dimensions: usize, level: u64) -> Outcome<Results> {
        let (coordinates, values) = call.arguments.split_at(dimensions);
        let access = self.locate(call, coordinates, level, call.argument_types[dimensions]);
        for index in (0..CHANNELS).filter(|index| values[CHANNELS].bits >> index & 1 != 0) {
            self.write(&access, index, values[index])?;
        }
        Ok(Results::new())
    }

    fn modify(&mut self, access: &Access, change: impl Fn(Word) -> Word) -> Outcome<Results> {
        let old = self.read(access, 0, true)?;
        self.write(access, 0, change(old))?;
        Ok(smallvec![old])
    }

    /// An increment gives the old count, and a decrement the new one.
    fn update_counter(&mut self, call: &Call<'_>) -> Outcome<Results> {
        let change = call.number(0) as i64;
        let add = |old: Word| Word::new(Scalar::I32.wrap(old.bits.wrapping_add_signed(change)));
        let old = self.modify(&self.access(call.resources[0], Place::Counter, Scalar::I32), add)?;
        Ok(if change < 0 { smallvec![add(old[0])] } else { old })
    }
}
