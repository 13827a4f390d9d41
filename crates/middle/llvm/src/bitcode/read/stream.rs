//! The bitstream: blocks, abbreviations and records.
//!
//! Abbreviations let a few bits stand for many operands, so everything read is charged to a budget in proportion to
//! the size of the file.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Result;
use crate::bitcode::codes::stream::*;
use crate::bitcode::codes::{MAGIC, block};

const WORD_BITS: usize = 32;
const CHAR6_ALPHABET: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
const TRUNCATED: &str = "the bitcode ends early";

#[derive(Clone, Copy)]
enum Part {
    Literal(u64),
    Fixed(u32),
    Vbr(u32),
    Char6,
    Array,
    Blob,
}

type Abbreviation = Rc<[Part]>;

/// The state of a block being read.
pub struct Block {
    pub id: u64,
    id_width: u32,
    end: usize,
    abbreviations: Vec<Abbreviation>,
}

pub enum Entry {
    Block(Block),
    /// The code of a record, whose operands are in the buffer that was passed.
    Record(u64),
}

pub struct Stream<'a> {
    bytes: &'a [u8],
    /// In bits.
    pub position: usize,
    budget: usize,
    /// The abbreviations that the info block gives to each kind of block.
    shared: FxHashMap<u64, Vec<Abbreviation>>,
}

impl<'a> Stream<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        const BUDGET_PER_BYTE: usize = 16;
        Stream { bytes, position: 0, budget: bytes.len().saturating_mul(BUDGET_PER_BYTE), shared: FxHashMap::default() }
    }

    pub fn bit_count(&self) -> usize {
        self.bytes.len() * 8
    }

    /// Accounts for `count` items of memory or work.
    pub fn charge(&mut self, count: usize) -> Result<()> {
        self.budget = self.budget.checked_sub(count).ok_or("the module is too large for the size of its bitcode")?;
        Ok(())
    }

    /// Reads the magic number and the header of the first block.
    pub fn open(&mut self) -> Result<Block> {
        if !self.bytes.starts_with(&MAGIC) {
            return Err("this is not LLVM bitcode");
        }
        self.position = MAGIC.len() * 8;
        match self.fixed(OUTER_ID_WIDTH)? {
            ENTER_BLOCK => self.enter(),
            _ => Err("the bitcode does not start with a block"),
        }
    }

    /// The next record or inner block of `block`, or nothing at its end. An inner block must be read or skipped.
    pub fn next(&mut self, block: &mut Block, operands: &mut Vec<u64>) -> Result<Option<Entry>> {
        loop {
            match self.fixed(block.id_width)? {
                END_BLOCK => return self.leave(block).map(|()| None),
                ENTER_BLOCK => return self.enter().map(|inner| Some(Entry::Block(inner))),
                DEFINE_ABBREVIATION => block.abbreviations.push(self.abbreviation()?),
                id => return self.record(block, id, operands).map(|code| Some(Entry::Record(code))),
            }
        }
    }

    /// The next record of a block that has no use for inner blocks.
    pub fn next_record(&mut self, block: &mut Block, operands: &mut Vec<u64>) -> Result<Option<u64>> {
        loop {
            match self.next(block, operands)? {
                Some(Entry::Block(inner)) => self.skip(&inner),
                Some(Entry::Record(code)) => return Ok(Some(code)),
                None => return Ok(None),
            }
        }
    }

    pub fn skip(&mut self, block: &Block) {
        self.position = block.end;
    }

    /// Reads the block that defines abbreviations for other blocks.
    pub fn read_info(&mut self, info: &Block) -> Result<()> {
        let (mut target, mut operands) = (None, Vec::new());
        loop {
            match self.fixed(info.id_width)? {
                END_BLOCK => return self.leave(info),
                DEFINE_ABBREVIATION => {
                    let abbreviation = self.abbreviation()?;
                    self.shared.entry(target.ok_or("an abbreviation is for no block")?).or_default().push(abbreviation);
                }
                id => {
                    if self.record(info, id, &mut operands)? == block::SET_TARGET {
                        target = operands.first().copied();
                    }
                }
            }
        }
    }

    /// Reads at most 32 bits.
    #[inline]
    fn fixed(&mut self, width: u32) -> Result<u64> {
        if self.position + width as usize > self.bit_count() {
            return Err(TRUNCATED);
        }
        let rest = &self.bytes[self.position / 8..];
        let word = match rest.first_chunk() {
            Some(&word) => u64::from_le_bytes(word),
            None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        let value = word >> (self.position % 8) & ((1 << width) - 1);
        self.position += width as usize;
        Ok(value)
    }

    #[inline]
    fn vbr(&mut self, width: u32) -> Result<u64> {
        let more = 1 << (width - 1);
        let (mut value, mut shift) = (0, 0);
        while shift < u64::BITS {
            let chunk = self.fixed(width)?;
            value |= (chunk & (more - 1)) << shift;
            if chunk & more == 0 {
                return Ok(value);
            }
            shift += width - 1;
        }
        Err("a number is wider than 64 bits")
    }

    /// Reads how many items follow, and charges for them.
    fn count(&mut self, width: u32) -> Result<usize> {
        let count = usize::try_from(self.vbr(width)?).map_err(|_| TRUNCATED)?;
        if count > self.bit_count() - self.position {
            return Err(TRUNCATED);
        }
        self.charge(count).map(|()| count)
    }

    fn align(&mut self) {
        self.position = self.position.next_multiple_of(WORD_BITS);
    }

    fn enter(&mut self) -> Result<Block> {
        let id = self.vbr(BLOCK_ID_WIDTH)?;
        let id_width = self.width(ID_WIDTH_WIDTH)?;
        if id_width < OUTER_ID_WIDTH {
            return Err("a block's abbreviation ids are too narrow");
        }
        self.align();
        let end = self.fixed(u32::BITS)? * WORD_BITS as u64 + self.position as u64;
        if end > self.bit_count() as u64 {
            return Err(TRUNCATED);
        }
        let abbreviations = self.shared.get(&id).cloned().unwrap_or_default();
        self.charge(abbreviations.len())?;
        Ok(Block { id, id_width, end: end as usize, abbreviations })
    }

    fn leave(&mut self, block: &Block) -> Result<()> {
        self.align();
        if self.position == block.end { Ok(()) } else { Err("a block does not have the length it states") }
    }

    fn width(&mut self, width_width: u32) -> Result<u32> {
        u32::try_from(self.vbr(width_width)?).ok().filter(|&width| width <= u32::BITS).ok_or("a field is too wide")
    }

    fn abbreviation(&mut self) -> Result<Abbreviation> {
        (0..self.count(PART_COUNT_WIDTH)?).map(|_| self.part()).collect()
    }

    fn part(&mut self) -> Result<Part> {
        if self.fixed(1)? == 1 {
            return self.vbr(LITERAL_WIDTH).map(Part::Literal);
        }
        match self.fixed(ENCODING_WIDTH)? {
            FIXED => self.width(PART_WIDTH_WIDTH).map(Part::Fixed),
            VBR => {
                self.width(PART_WIDTH_WIDTH).map(|width| if width == 0 { Part::Literal(0) } else { Part::Vbr(width) })
            }
            ARRAY => Ok(Part::Array),
            CHAR6 => Ok(Part::Char6),
            BLOB => Ok(Part::Blob),
            _ => Err("an abbreviation has an unknown encoding"),
        }
    }

    fn record(&mut self, block: &Block, id: u64, operands: &mut Vec<u64>) -> Result<u64> {
        operands.clear();
        if id == UNABBREVIATED {
            let code = self.vbr(OPERAND_WIDTH)?;
            self.array(Part::Vbr(OPERAND_WIDTH), operands)?;
            return Ok(code);
        }
        let abbreviation = block.abbreviations.get(id.wrapping_sub(FIRST_ABBREVIATION) as usize);
        let (&code, mut parts) =
            abbreviation.and_then(|parts| parts.split_first()).ok_or("a record has an unknown abbreviation")?;
        let code = self.scalar(code)?;
        self.charge(parts.len())?;
        while let Some((&part, rest)) = parts.split_first() {
            match (part, rest) {
                (Part::Array, &[element]) => return self.array(element, operands).map(|()| code),
                (Part::Blob, _) => self.blob(operands)?,
                _ => operands.push(self.scalar(part)?),
            }
            parts = rest;
        }
        Ok(code)
    }

    #[inline]
    fn scalar(&mut self, part: Part) -> Result<u64> {
        match part {
            Part::Literal(value) => Ok(value),
            Part::Fixed(width) => self.fixed(width),
            Part::Vbr(width) => self.vbr(width),
            Part::Char6 => Ok(CHAR6_ALPHABET[self.fixed(CHAR6_ALPHABET.len().ilog2())? as usize].into()),
            Part::Array | Part::Blob => Err("an abbreviation has a list out of place"),
        }
    }

    #[inline]
    fn array(&mut self, element: Part, operands: &mut Vec<u64>) -> Result<()> {
        for _ in 0..self.count(OPERAND_WIDTH)? {
            operands.push(self.scalar(element)?);
        }
        Ok(())
    }

    fn blob(&mut self, operands: &mut Vec<u64>) -> Result<()> {
        let count = self.count(OPERAND_WIDTH)?;
        self.align();
        for _ in 0..count {
            operands.push(self.fixed(u8::BITS)?);
        }
        self.align();
        Ok(())
    }
}

/// The operands of a record that are still to be read.
pub struct Fields<'a>(pub &'a [u64]);

impl Fields<'_> {
    #[inline]
    pub fn take(&mut self) -> Result<u64> {
        self.optional().ok_or("a record is too short")
    }

    #[inline]
    pub fn optional(&mut self) -> Option<u64> {
        self.0.split_off_first().copied()
    }

    pub fn take_u32(&mut self) -> Result<u32> {
        self.take()?.try_into().map_err(|_| "a field of a record is out of range")
    }

    pub fn take_bool(&mut self) -> Result<bool> {
        Ok(self.take()? != 0)
    }

    /// Takes an index, and gives that row of `table`.
    #[inline]
    pub fn take_from<T: Copy>(&mut self, table: &[T], missing: &'static str) -> Result<T> {
        row(table, self.take()?).copied().ok_or(missing)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All that is left, as bytes.
    pub fn bytes(&self) -> Vec<u8> {
        self.0.iter().map(|&byte| byte as u8).collect()
    }

    /// All that is left, as text.
    pub fn text(&self) -> String {
        String::from_utf8(self.bytes()).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }
}

/// The row of `table` at an index from the file.
#[inline]
pub fn row<T>(table: &[T], index: u64) -> Option<&T> {
    table.get(usize::try_from(index).ok()?)
}
