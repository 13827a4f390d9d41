//! Byte-address buffers, which are arrays of words. As in DXC, the fields of a struct lie as in a structured buffer, but
//! vectors and matrices have no padding, even in arrays. Matrices lie by column whatever their declarations say, or by row
//! with `-fspv-use-legacy-buffer-matrix-order`.

use hlslc_hl::layout::Rules;
use hlslc_hl::{Scalar, Type, TypeId};
use hlslc_llvm::{self as llvm, BinaryOp, CastOp, Value};
use hlslc_spec::Orientation;
use hlslc_walk::{Call, Leaves};
use smallvec::SmallVec;
use spirv::Op;

use crate::lowerer::Lowerer;
use crate::template::{Instruction, Opcode};
use crate::types::{Memory, Pointer, Rule, scalar_type};

pub(super) const WORD_BYTES: u32 = 4;
const HALF_BYTES: u32 = 2;

/// The type and offset of each leaf.
type Parts = SmallVec<[(Scalar, u32); 16]>;

#[derive(Clone, Copy)]
pub(super) struct Address {
    handle: Value,
    memory: Memory,
    bytes: Value,
}

impl Lowerer<'_> {
    /// The address that a method of a byte-address buffer is given.
    pub(super) fn raw_address(&self, call: &Call) -> Address {
        let (handle, object, _) = self.receiver(call);
        let class = object.kind.class().expect("the object is a resource");
        Address { handle, memory: self.memory(handle, class, Rule::Scalar), bytes: call.inputs[1][0] }
    }

    pub(super) fn load_raw(&mut self, call: &Call) -> Leaves {
        if !self.walk.spend(self.walk.types.leaf_count(call.result)) {
            return self.undefined(call.result);
        }
        let (address, parts) = (self.raw_address(call), self.raw_parts(call.result));
        let is_aligned = is_aligned(&parts);
        parts.into_iter().map(|(scalar, offset)| self.load_raw_scalar(address, scalar, offset, is_aligned)).collect()
    }

    fn load_raw_scalar(&mut self, address: Address, scalar: Scalar, offset: u32, is_aligned: bool) -> Value {
        let ty = self.leaf_type(TypeId::scalar(scalar));
        let bits = match scalar.buffer_bytes() {
            HALF_BYTES => {
                let (address, offset, shift) = self.locate_half(address, offset, is_aligned);
                let word = self.load_word(address, offset);
                let shifted = self.builder.binary(BinaryOp::LShr, word, shift);
                self.builder.cast(CastOp::Trunc, shifted, llvm::TypeId::I16)
            }
            WORD_BYTES => self.load_word(address, offset),
            _ => {
                let words = [self.load_word(address, offset), self.load_word(address, offset + WORD_BYTES)];
                let code = &mut self.emitter();
                let cast = Instruction::new(Op::Bitcast).value(code.vector(&words));
                return cast.result(scalar_type(code.spirv, scalar)).pure(code);
            }
        };
        if scalar == Scalar::Bool {
            self.builder.is_nonzero(bits)
        } else {
            self.builder.cast(CastOp::BitCast, bits, ty)
        }
    }

    pub(super) fn store_raw(&mut self, call: &Call) -> Leaves {
        let (address, parts) = (self.raw_address(call), self.raw_parts(self.code[call.arguments[2]].ty));
        let mut halves = SmallVec::<[(u32, Value); 8]>::new();
        self.spend(parts.len() as u32);
        for (&(scalar, offset), &leaf) in parts.iter().zip(&call.inputs[2]) {
            let words = match scalar.buffer_bytes() {
                HALF_BYTES => {
                    let bits = self.builder.cast(CastOp::BitCast, leaf, llvm::TypeId::I16);
                    halves.push((offset, self.builder.cast(CastOp::ZExt, bits, llvm::TypeId::I32)));
                    continue;
                }
                WORD_BYTES => {
                    let bits = self.widen_bool(leaf);
                    SmallVec::from_slice(&[self.builder.cast(CastOp::BitCast, bits, llvm::TypeId::I32)])
                }
                _ => self.words_of(leaf),
            };
            (0..).zip(words).for_each(|(index, word)| self.store_word(address, offset + index * WORD_BYTES, word));
        }
        halves.sort_unstable_by_key(|&(offset, _)| offset);
        match halves[..] {
            _ if is_aligned(&parts) => self.store_halves(address, &halves, 0),
            [] => {}
            [(offset, only)] => self.store_half(address, offset, only, false),
            _ => {
                let phase = self.apply_constant(BinaryOp::And, address.bytes, HALF_BYTES.into());
                let is_odd = self.builder.is_nonzero(phase);
                self.walk.branch(is_odd, None, |walk, is_odd| {
                    Self::of(walk).store_halves(address, &halves, if is_odd { HALF_BYTES } else { 0 })
                });
            }
        }
        Leaves::new()
    }

    /// The two words of a number of 64 bits. One that is only copied then needs no capability.
    fn words_of(&mut self, number: Value) -> SmallVec<[Value; 4]> {
        let code = &mut self.emitter();
        let word = scalar_type(code.spirv, Scalar::Uint32);
        let pair = code.spirv.vector(word, 2);
        let ir_pair = code.ir_type(pair);
        let words = match code.templates.of_value(code.ir, number) {
            Some((cast, &[words]))
                if cast.opcode == Opcode::Core(Op::Bitcast as u16) && code.ir.type_of(words) == ir_pair =>
            {
                words
            }
            _ => Instruction::new(Op::Bitcast).value(number).result(pair).pure(code),
        };
        code.split(words)
    }

    /// Stores numbers of 16 bits, in pairs where they share a word. `address` lies `phase` bytes into its word.
    fn store_halves(&mut self, address: Address, halves: &[(u32, Value)], phase: u32) {
        for word in halves.chunk_by(|low, high| (low.0 + phase) / WORD_BYTES == (high.0 + phase) / WORD_BYTES) {
            if let &[(offset, low), (_, high)] = word {
                let high = self.apply_constant(BinaryOp::Shl, high, u16::BITS.into());
                let both = self.builder.or(low, high);
                self.store_word(address, offset + phase, both);
            } else {
                self.store_half(address, word[0].0 + phase, word[0].1, true);
            }
        }
    }

    /// Another thread may be writing the other half of the word, so this takes atomics.
    fn store_half(&mut self, address: Address, offset: u32, bits: Value, is_aligned: bool) {
        let (address, offset, shift) = self.locate_half(address, offset, is_aligned);
        let pointer = self.word_pointer(address, offset).value(&mut self.emitter());
        let mask = self.builder.i32(u16::MAX.into());
        let [own, bits] = [mask, bits].map(|value| self.builder.binary(BinaryOp::Shl, value, shift));
        let others = self.builder.not(own);
        self.atomic_instruction(Op::AtomicAnd, pointer, &[others]);
        self.atomic_instruction(Op::AtomicOr, pointer, &[bits]);
    }

    /// The word that holds a number of 16 bits, and how many bits of it come first.
    fn locate_half(&mut self, address: Address, offset: u32, is_aligned: bool) -> (Address, u32, Value) {
        if is_aligned {
            return (address, offset, self.builder.i32(offset % WORD_BYTES * u8::BITS));
        }
        let bytes = self.apply_constant(BinaryOp::Add, address.bytes, (offset % WORD_BYTES).into());
        let phase = self.apply_constant(BinaryOp::And, bytes, HALF_BYTES.into());
        (Address { bytes, ..address }, offset, self.apply_constant(BinaryOp::Mul, phase, u8::BITS.into()))
    }

    /// Both `address` and `offset` are rounded down to words.
    pub(super) fn word_pointer(&mut self, address: Address, offset: u32) -> Pointer {
        let first = self.apply_constant(BinaryOp::LShr, address.bytes, WORD_BYTES.ilog2().into());
        let index = self.apply_constant(BinaryOp::Add, first, (offset / WORD_BYTES).into());
        Pointer::new(address.handle, &[Value::I32_ZERO, index], TypeId::UINT, Orientation::default(), address.memory)
    }

    fn load_word(&mut self, address: Address, offset: u32) -> Value {
        let (pointer, mut word) = (self.word_pointer(address, offset), Leaves::new());
        let (mut code, types) = self.typed();
        pointer.load(&mut code, types, None, &mut word);
        word[0]
    }

    fn store_word(&mut self, address: Address, offset: u32, word: Value) {
        let pointer = self.word_pointer(address, offset);
        let (mut code, types) = self.typed();
        pointer.store(&mut code, types, None, &[word]);
    }

    fn raw_parts(&mut self, ty: TypeId) -> Parts {
        let is_by_rows = self.target.descriptors.options().legacy_buffer_matrix_order;
        let mut parts = Parts::new();
        self.add_raw_parts(
            ty,
            if is_by_rows { Orientation::RowMajor } else { Orientation::ColumnMajor },
            0,
            &mut parts,
        );
        parts
    }

    /// Gives the distance to the next element, if `ty` is that of an array.
    fn add_raw_parts(&mut self, ty: TypeId, orientation: Orientation, start: u32, parts: &mut Parts) -> u32 {
        let (types, rule) = (self.walk.types, self.target.types.storage_rule);
        match types.get(ty) {
            _ if types.leaf_count(ty) == 0 => 0,
            Type::Struct(id) => {
                let layout = self.target.types.struct_layout(id, rule);
                for (field, &offset) in types[id].fields.iter().zip(&layout.offsets) {
                    self.add_raw_parts(field.variable.ty, orientation, start.wrapping_add(offset), parts);
                }
                layout.extent.size
            }
            Type::Array { element, length } => (0..length.unwrap_or(0)).fold(0, |size: u32, _| {
                size.wrapping_add(self.add_raw_parts(element, orientation, start.wrapping_add(size), parts))
            }),
            _ => {
                let layout = self.module.layout(Rules::Buffer);
                layout.for_each_leaf(ty, orientation, 0, &mut |leaf, offset| {
                    parts.push((self.numeric(leaf).scalar, start.wrapping_add(offset)))
                });
                layout.array_stride(ty, orientation)
            }
        }
    }
}

/// Whether a value with these parts must start a word.
fn is_aligned(parts: &Parts) -> bool {
    parts.iter().any(|(scalar, _)| scalar.buffer_bytes() >= WORD_BYTES)
}
