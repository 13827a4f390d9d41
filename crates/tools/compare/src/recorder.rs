//! A host whose resources are endless and pseudo-random, and which records everything that a shader does.
//!
//! Nothing is keyed by a number that a compiler is free to choose: resources go by register and stage values by
//! semantic.

use std::collections::BTreeMap;
use std::fmt;

use hlslc_dxil::op::Memory;
use hlslc_dxil::{DxilOp, ResourceKind, SignatureKind, Signatures, Stage};
use hlslc_interp::{Call, Descriptor, Host, Place, Refusal, Scalar, Slot, Word};
use rustc_hash::FxHashMap;

use crate::inputs::{Inputs, UNIT_BITS, UNIT_BYTES};

const MAX_DIMENSION: u64 = 4096;

/// Something that a shader can be seen to set.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Memory(Slot, Place),
    /// Whether the stores to a resource from a heap are `globallycoherent`, which only the code tells.
    Coherence(Slot),
    /// `vertex` counts a geometry shader's emitted vertices, or is a mesh shader's index.
    Output {
        thread: u32,
        vertex: u64,
        semantic: String,
        column: u64,
    },
    /// An argument of any other operation with an effect, which is the thread's `ordinal`th.
    Effect {
        thread: u32,
        ordinal: u64,
        op: DxilOp,
        argument: usize,
    },
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Target::Memory(slot, Place::Byte(offset)) => write!(out, "{slot} at byte {offset}"),
            Target::Memory(slot, Place::Channel(texel, channel)) => {
                write!(out, "{slot}{:?}.{channel}", texel.coordinates)
            }
            Target::Memory(slot, Place::Counter) => write!(out, "the counter of {slot}"),
            Target::Coherence(slot) => write!(out, "globallycoherent of {slot}"),
            Target::Output { thread, vertex, semantic, column } => {
                write!(out, "{semantic}.{column} of thread {thread}, vertex {vertex}")
            }
            Target::Effect { thread, ordinal, op, argument } => {
                write!(out, "argument {argument} of {}, effect {ordinal} of thread {thread}", op.name())
            }
        }
    }
}

pub struct Recorder<'a> {
    inputs: &'a Inputs,
    signatures: &'a Signatures,
    stage: Stage,
    /// The last value of each target, with its type. `units` has the truth about buffers of bytes.
    pub written: BTreeMap<Target, (Word, Scalar)>,
    units: FxHashMap<(Slot, u64), Word>,
    effect_counts: FxHashMap<u32, u64>,
}

impl<'a> Recorder<'a> {
    pub fn new(inputs: &'a Inputs, signatures: &'a Signatures, stage: Stage) -> Self {
        let (written, units, effect_counts) = Default::default();
        Recorder { inputs, signatures, stage, written, units, effect_counts }
    }

    /// What `target` holds at the end, as a `ty`. `None` for an output or effect that was never set.
    pub fn observe(&self, target: &Target, ty: Scalar) -> Option<Word> {
        match *target {
            Target::Memory(slot, place) => Some(self.contents(slot, place, ty, false)),
            Target::Output { thread, vertex, .. } if self.is_dropped(thread, vertex) => None,
            _ => self.last_written(target, ty),
        }
    }

    /// Whether an output belongs to a discarded pixel, or to a vertex that was never emitted.
    fn is_dropped(&self, thread: u32, vertex: u64) -> bool {
        let discard = Target::Effect { thread, ordinal: 0, op: DxilOp::Discard, argument: 0 };
        self.written.contains_key(&discard) || self.stage == Stage::Geometry && vertex == self.effect_count(thread)
    }

    fn last_written(&self, target: &Target, ty: Scalar) -> Option<Word> {
        let &(word, stored) = self.written.get(target)?;
        Some(if stored == ty { word } else { Word { bits: ty.encode(stored.number(word.bits)), ..word } })
    }

    fn contents(&self, slot: Slot, place: Place, ty: Scalar, is_raw: bool) -> Word {
        let Place::Byte(offset) = place else {
            let written = self.last_written(&Target::Memory(slot, place), ty);
            return written.unwrap_or_else(|| Word::new(self.inputs.value((slot, place), ty)));
        };
        (0..ty.bytes().div_ceil(UNIT_BYTES)).fold(Word::new(0), |whole, index| {
            let written = self.units.get(&(slot, offset + (index * UNIT_BYTES) as u64)).copied();
            let unit = written.unwrap_or_else(|| Word::new(self.inputs.unit(slot, offset, index, ty, is_raw).into()));
            Word::derived(whole.bits | unit.bits << (index * UNIT_BITS), &[whole, unit])
        })
    }

    fn effect_count(&self, thread: u32) -> u64 {
        self.effect_counts.get(&thread).copied().unwrap_or(0)
    }

    /// The semantic that a call's first two arguments name.
    fn semantic(&self, kind: SignatureKind, call: &Call<'_>) -> Result<String, Refusal> {
        let element = self.signatures[kind].elements.get(call.arguments[0].bits as usize);
        let row = element.and_then(|element| Some((element, element.indices.get(call.arguments[1].bits as usize)?)));
        let (element, index) = row.ok_or_else(|| Refusal::OutOfRange("no such row in the signature".into()))?;
        Ok(format!("{}{index}@{}", element.name.to_uppercase(), element.stream))
    }

    fn load_input(&self, kind: SignatureKind, call: &Call<'_>, results: &mut [Word]) -> Result<(), Refusal> {
        let selectors: Vec<_> = call.arguments[2..].iter().map(|word| word.bits).collect();
        let key = (call.op, call.thread, self.semantic(kind, call)?, selectors);
        results[0] = Word::new(self.inputs.value(key, call.result_types[0]));
        Ok(())
    }

    fn store_output(&mut self, kind: SignatureKind, call: &Call<'_>) -> Result<(), Refusal> {
        let (thread, vertex) = match call.arguments.get(4) {
            Some(mesh_index) => (0, mesh_index.bits),
            None if self.stage == Stage::Geometry => (call.thread, self.effect_count(call.thread)),
            None => (call.thread, 0),
        };
        let target =
            Target::Output { thread, vertex, semantic: self.semantic(kind, call)?, column: call.arguments[2].bits };
        self.written.insert(target, (call.arguments[3], call.argument_types[3]));
        Ok(())
    }

    fn record_effect(&mut self, call: &Call<'_>) {
        let (thread, ordinal, op) = (call.thread, self.effect_count(call.thread), call.op);
        let arguments = call.arguments.iter().copied().zip(call.argument_types.iter().copied());
        let slots = call
            .resources
            .iter()
            .map(|resource| (Word::new(self.inputs.random(resource.slot).u64(..)), Scalar::Int(64)));
        for (argument, value) in arguments.chain(slots).enumerate() {
            self.written.insert(Target::Effect { thread, ordinal, op, argument }, value);
        }
        self.effect_counts.insert(thread, ordinal + 1);
    }

    /// Results that are some fixed function of the call, smooth in its float arguments.
    fn invent(&self, call: &Call<'_>, results: &mut [Word]) {
        let (floats, integers): (Vec<_>, Vec<_>) =
            (0..call.arguments.len()).partition(|&position| call.argument_types[position].is_float());
        let integers: Vec<_> = integers.into_iter().map(|position| call.arguments[position].bits).collect();
        let slots: Vec<_> = call.resources.iter().map(|resource| resource.slot).collect();
        // Ray queries answer differently as they proceed.
        let has_state = slots.is_empty() && call.op.memory() != Memory::Pure;
        let history = (slots.is_empty().then_some(call.thread), has_state.then(|| self.effect_count(call.thread)));
        let undefined = call.arguments.iter().filter(|&&word| word != Word::UNDEFINED).find_map(|word| word.undefined);
        for (index, (result, &ty)) in results.iter_mut().zip(call.result_types).enumerate() {
            let key = (call.op, &slots, &integers, history, index);
            let bits = match ty {
                Scalar::Int(_) => self.inputs.value(key, ty),
                _ => ty.encode(self.inputs.smooth(key, floats.iter().map(|&position| call.number(position)))),
            };
            *result = Word { undefined, ..Word::new(bits) };
        }
    }
}

impl Host for Recorder<'_> {
    fn read(&mut self, resource: &Descriptor, place: Place, ty: Scalar) -> Result<Word, Refusal> {
        Ok(self.contents(resource.slot, place, ty, resource.properties.kind == ResourceKind::RawBuffer))
    }

    fn write(&mut self, resource: &Descriptor, place: Place, ty: Scalar, value: Word) -> Result<(), Refusal> {
        if let Place::Byte(offset) = place {
            for index in 0..ty.bytes().div_ceil(UNIT_BYTES) {
                let unit = Word { bits: u64::from((value.bits >> (index * UNIT_BITS)) as u16), ..value };
                self.units.insert((resource.slot, offset + (index * UNIT_BYTES) as u64), unit);
            }
        }
        if let Slot::ResourceHeap(_) = resource.slot {
            let is_coherent = Word::new(resource.properties.globally_coherent.into());
            self.written.insert(Target::Coherence(resource.slot), (is_coherent, Scalar::I32));
        }
        self.written.insert(Target::Memory(resource.slot, place), (value, ty));
        Ok(())
    }

    fn call(&mut self, call: &Call<'_>, results: &mut [Word]) -> Result<(), Refusal> {
        use DxilOp::*;
        match call.op {
            LoadInput | EvalCentroid | EvalSampleIndex | EvalSnapped | AttributeAtVertex => {
                return self.load_input(SignatureKind::Input, call, results);
            }
            LoadOutputControlPoint => return self.load_input(SignatureKind::Output, call, results),
            LoadPatchConstant => return self.load_input(SignatureKind::PatchOrPrimitive, call, results),
            StoreOutput | StoreVertexOutput => return self.store_output(SignatureKind::Output, call),
            StorePatchConstant | StorePrimitiveOutput => {
                return self.store_output(SignatureKind::PatchOrPrimitive, call);
            }
            OutputControlPointID => results[0] = Word::new(call.thread.into()),
            AllocateRayQuery => {}
            GetDimensions => {
                self.invent(call, results);
                results.iter_mut().for_each(|size| size.bits = 1 + size.bits % MAX_DIMENSION);
            }
            _ => {
                self.invent(call, results);
                if call.op.has_side_effects() {
                    self.record_effect(call);
                }
            }
        }
        Ok(())
    }
}
