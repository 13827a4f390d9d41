//! The bitstream: blocks and records, packed from the lowest bit of little-endian words.
//!
//! Only text is abbreviated. Abbreviating more would save a little space and cost time.

use crate::bitcode::codes::MAGIC;
use crate::bitcode::codes::stream::*;

/// The width of abbreviation ids in every block: room for four abbreviations.
const ID_WIDTH: u32 = 3;
const WORD_BYTES: usize = 4;

/// The end of the stream. A record works on a copy, which stays in registers.
#[derive(Clone, Copy)]
struct Tail {
    /// How many bytes are complete.
    len: usize,
    /// The bits after those: fewer than 8 between calls.
    pending: u64,
    pending_bits: u32,
}

impl Tail {
    /// Appends at most 56 bits. It always stores a whole word, as a branch on whether one is full cannot be predicted.
    #[inline(always)]
    fn put(&mut self, bytes: &mut [u8], value: u64, width: u32) {
        self.pending |= value << self.pending_bits;
        self.pending_bits += width;
        bytes[self.len..self.len + size_of::<u64>()].copy_from_slice(&self.pending.to_le_bytes());
        self.len += (self.pending_bits / u8::BITS) as usize;
        self.pending >>= self.pending_bits / u8::BITS * u8::BITS;
        self.pending_bits %= u8::BITS;
    }

    /// Appends a number in chunks of [`OPERAND_WIDTH`]. Nearly all take one or two, with no branch on which.
    #[inline(always)]
    fn put_operand(&mut self, bytes: &mut [u8], mut value: u64) {
        const PAYLOAD: u32 = OPERAND_WIDTH - 1;
        const MORE: u64 = 1 << PAYLOAD;
        const SECOND_PAYLOAD: u64 = (MORE - 1) << PAYLOAD;
        while value >= MORE * MORE {
            let (first, second) = (value & (MORE - 1), value >> PAYLOAD & (MORE - 1));
            self.put(bytes, first | MORE | (second | MORE) << OPERAND_WIDTH, 2 * OPERAND_WIDTH);
            value >>= 2 * PAYLOAD;
        }
        let two_chunks = (value + (value & SECOND_PAYLOAD) + MORE, 2 * OPERAND_WIDTH);
        let (chunks, width) = std::hint::select_unpredictable(value < MORE, (value, OPERAND_WIDTH), two_chunks);
        self.put(bytes, chunks, width);
    }
}

pub struct Stream {
    /// Longer than what has been written.
    bytes: Vec<u8>,
    tail: Tail,
    /// The operands of the record being put together.
    operands: Vec<u64>,
    abbreviation_count: u64,
    depth: u32,
}

/// An open block: where its length goes, and the state of the block around it.
#[must_use]
pub struct OpenBlock {
    length_offset: usize,
    outer_abbreviation_count: u64,
}

/// An abbreviation of the current block for a record that ends in bytes.
#[derive(Clone, Copy)]
pub struct TextAbbreviation(u64);

impl Stream {
    pub fn with_capacity(capacity: usize) -> Stream {
        let (bytes, tail) = (vec![0; capacity], Tail { len: 0, pending: 0, pending_bits: 0 });
        let mut stream = Stream { bytes, tail, operands: Vec::with_capacity(64), abbreviation_count: 0, depth: 0 };
        stream.fixed(u32::from_le_bytes(MAGIC).into(), u32::BITS);
        stream
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.truncate(self.tail.len);
        self.bytes
    }

    /// Makes room for `count` bytes, and for the few numbers that come before the contents of a record.
    #[inline(always)]
    fn reserve(&mut self, count: usize) {
        const HEADER_BYTES: usize = 48;
        let needed = self.tail.len + count + HEADER_BYTES;
        if needed > self.bytes.len() {
            self.grow(needed);
        }
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        self.bytes.resize(needed + needed / 4, 0);
    }

    /// Appends at most 32 bits.
    #[inline(never)]
    fn fixed(&mut self, value: u64, width: u32) {
        self.reserve(0);
        self.tail.put(&mut self.bytes, value, width);
    }

    #[inline(never)]
    fn vbr(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    fn align(&mut self) {
        let in_word = (self.tail.len % WORD_BYTES) as u32 * u8::BITS + self.tail.pending_bits;
        self.fixed(0, (u32::BITS - in_word) % u32::BITS);
    }

    #[inline(never)]
    pub fn enter(&mut self, block: u64) -> OpenBlock {
        self.fixed(ENTER_BLOCK, if self.depth == 0 { OUTER_ID_WIDTH } else { ID_WIDTH });
        self.vbr(block, BLOCK_ID_WIDTH);
        self.vbr(ID_WIDTH.into(), ID_WIDTH_WIDTH);
        self.align();
        self.depth += 1;
        let length_offset = self.tail.len;
        self.fixed(0, u32::BITS);
        OpenBlock { length_offset, outer_abbreviation_count: std::mem::take(&mut self.abbreviation_count) }
    }

    #[inline(never)]
    pub fn exit(&mut self, block: OpenBlock) {
        self.fixed(END_BLOCK, ID_WIDTH);
        self.align();
        self.depth -= 1;
        self.abbreviation_count = block.outer_abbreviation_count;
        let (length, contents) = self.bytes[block.length_offset..self.tail.len].split_at_mut(WORD_BYTES);
        length.copy_from_slice(&((contents.len() / WORD_BYTES) as u32).to_le_bytes());
    }

    /// Adds an operand to the record that [`Stream::emit`] will write.
    #[inline]
    pub fn push(&mut self, operand: impl Into<u64>) {
        self.operands.push(operand.into());
    }

    #[inline]
    pub fn extend(&mut self, operands: impl IntoIterator<Item = u64>) {
        self.operands.extend(operands);
    }

    pub fn push_bytes(&mut self, text: &str) {
        self.extend(text.bytes().map(u64::from));
    }

    /// Writes the operands pushed so far as a record.
    #[inline(never)]
    pub fn emit(&mut self, code: u64) {
        const MOST_OPERAND_BYTES: usize = 10;
        self.reserve(self.operands.len() * MOST_OPERAND_BYTES);
        let (mut tail, bytes, count) = (self.tail, &mut self.bytes[..], self.operands.len() as u64);
        if (code | count) >> (OPERAND_WIDTH - 1) == 0 {
            tail.put(bytes, UNABBREVIATED | (code | count << OPERAND_WIDTH) << ID_WIDTH, ID_WIDTH + 2 * OPERAND_WIDTH);
        } else {
            tail.put(bytes, UNABBREVIATED, ID_WIDTH);
            [code, count].into_iter().for_each(|number| tail.put_operand(bytes, number));
        }
        self.operands.iter().for_each(|&operand| tail.put_operand(bytes, operand));
        self.operands.clear();
        self.tail = tail;
    }

    #[inline(never)]
    pub fn record(&mut self, code: u64, operands: &[u64]) {
        self.operands.extend_from_slice(operands);
        self.emit(code);
    }

    /// Defines the record `[code, number?, bytes...]` in the current block.
    #[inline(never)]
    pub fn define_text(&mut self, code: u64, has_number: bool) -> TextAbbreviation {
        self.fixed(DEFINE_ABBREVIATION, ID_WIDTH);
        self.vbr(3 + u64::from(has_number), PART_COUNT_WIDTH);
        self.fixed(1, 1);
        self.vbr(code, LITERAL_WIDTH);
        if has_number {
            self.define_part(VBR, Some(OPERAND_WIDTH));
        }
        self.define_part(ARRAY, None);
        self.define_part(FIXED, Some(u8::BITS));
        self.abbreviation_count += 1;
        TextAbbreviation(FIRST_ABBREVIATION + self.abbreviation_count - 1)
    }

    fn define_part(&mut self, encoding: u64, width: Option<u32>) {
        self.fixed(0, 1);
        self.fixed(encoding, ENCODING_WIDTH);
        if let Some(width) = width {
            self.vbr(width.into(), PART_WIDTH_WIDTH);
        }
    }

    #[inline(never)]
    pub fn text(&mut self, abbreviation: TextAbbreviation, number: Option<u32>, text: &[u8]) {
        self.reserve(text.len());
        let (mut tail, bytes) = (self.tail, &mut self.bytes[..]);
        tail.put(bytes, abbreviation.0, ID_WIDTH);
        if let Some(number) = number {
            tail.put_operand(bytes, number.into());
        }
        tail.put_operand(bytes, text.len() as u64);
        const LONG_BYTES: usize = 7;
        let mut text = text;
        while let Some(&word) = text.first_chunk() {
            tail.put(bytes, u64::from_le_bytes(word) & u64::MAX >> u8::BITS, LONG_BYTES as u32 * u8::BITS);
            text = &text[LONG_BYTES..];
        }
        let (words, rest) = text.as_chunks();
        words.iter().for_each(|&word| tail.put(bytes, u32::from_le_bytes(word).into(), u32::BITS));
        let byte = |at: usize| u64::from(rest.get(at).copied().unwrap_or(0)) << (at as u32 * u8::BITS);
        tail.put(bytes, byte(0) | byte(1) | byte(2), rest.len() as u32 * u8::BITS);
        self.tail = tail;
    }
}
