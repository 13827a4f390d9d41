//! The bitstream: blocks and records, packed from the lowest bit of little-endian words.
//!
//! Only text is abbreviated. Abbreviating more would save a little space and cost time.

use crate::bitcode::codes::MAGIC;
use crate::bitcode::codes::stream::*;

/// The width of abbreviation ids in every block: room for four abbreviations.
const ID_WIDTH: u32 = 3;
const WORD_BYTES: usize = 4;

pub struct Stream {
    bytes: Vec<u8>,
    /// Bits not yet in `bytes`: fewer than 32 between calls.
    pending: u64,
    pending_bits: u32,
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
        let mut bytes = Vec::with_capacity(capacity);
        bytes.extend(MAGIC);
        let operands = Vec::with_capacity(64);
        Stream { bytes, pending: 0, pending_bits: 0, operands, abbreviation_count: 0, depth: 0 }
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }

    /// Appends at most 32 bits.
    #[inline(always)]
    fn fixed(&mut self, value: u64, width: u32) {
        self.pending |= value << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= u32::BITS {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= u32::BITS;
            self.pending_bits -= u32::BITS;
        }
    }

    #[inline(always)]
    fn vbr(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    fn align(&mut self) {
        self.fixed(0, (u32::BITS - self.pending_bits) % u32::BITS);
    }

    pub fn enter(&mut self, block: u64) -> OpenBlock {
        self.fixed(ENTER_BLOCK, if self.depth == 0 { OUTER_ID_WIDTH } else { ID_WIDTH });
        self.vbr(block, BLOCK_ID_WIDTH);
        self.vbr(ID_WIDTH.into(), ID_WIDTH_WIDTH);
        self.align();
        self.depth += 1;
        let length_offset = self.bytes.len();
        self.bytes.extend([0; WORD_BYTES]);
        OpenBlock { length_offset, outer_abbreviation_count: std::mem::take(&mut self.abbreviation_count) }
    }

    pub fn exit(&mut self, block: OpenBlock) {
        self.fixed(END_BLOCK, ID_WIDTH);
        self.align();
        self.depth -= 1;
        self.abbreviation_count = block.outer_abbreviation_count;
        let (length, contents) = self.bytes[block.length_offset..].split_at_mut(WORD_BYTES);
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
    pub fn emit(&mut self, code: u64) {
        let mut operands = std::mem::take(&mut self.operands);
        self.record(code, &operands);
        operands.clear();
        self.operands = operands;
    }

    pub fn record(&mut self, code: u64, operands: &[u64]) {
        self.fixed(UNABBREVIATED, ID_WIDTH);
        self.vbr(code, OPERAND_WIDTH);
        self.vbr(operands.len() as u64, OPERAND_WIDTH);
        for &operand in operands {
            self.vbr(operand, OPERAND_WIDTH);
        }
    }

    /// Defines the record `[code, number?, bytes...]` in the current block.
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

    pub fn text(&mut self, abbreviation: TextAbbreviation, number: Option<u32>, text: &[u8]) {
        self.fixed(abbreviation.0, ID_WIDTH);
        if let Some(number) = number {
            self.vbr(number.into(), OPERAND_WIDTH);
        }
        self.vbr(text.len() as u64, OPERAND_WIDTH);
        let (words, rest) = text.as_chunks();
        for &word in words {
            self.fixed(u32::from_le_bytes(word).into(), u32::BITS);
        }
        for &byte in rest {
            self.fixed(byte.into(), u8::BITS);
        }
    }
}
