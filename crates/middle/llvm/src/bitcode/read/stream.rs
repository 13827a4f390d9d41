//! The bitstream: blocks, abbreviations and records.
//!
//! Abbreviations let a few bits stand for many operands, so everything read is charged to a budget in proportion to
//! the size of the file.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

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

/// Where the parts of each abbreviation start and end in [`Stream::parts`].
type Abbreviations = SmallVec<[(usize, usize); 8]>;

/// The state of a block being read.
pub struct Block {
    pub id: u64,
    id_width: u32,
    end: usize,
    abbreviations: Abbreviations,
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
    parts: Vec<Part>,
    /// The abbreviations that the info block gives to each kind of block.
    shared: FxHashMap<u64, Abbreviations>,
}

impl<'a> Stream<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        const BUDGET_PER_BYTE: usize = 16;
        const TYPICAL_PARTS: usize = 128;
        let (budget, parts) = (bytes.len().saturating_mul(BUDGET_PER_BYTE), Vec::with_capacity(TYPICAL_PARTS));
        Stream { bytes, position: 0, budget, parts, shared: FxHashMap::default() }
    }

    pub fn bit_count(&self) -> usize {
        self.bytes.len() * 8
    }

    pub fn bits_left(&self, block: &Block) -> usize {
        block.end.saturating_sub(self.position)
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
    #[inline(always)]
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
    #[inline(always)]
    fn fixed(&mut self, width: u32) -> Result<u64> {
        let value = fixed(self.bytes, &mut self.position, width);
        self.check_end().map(|()| value)
    }

    #[inline(always)]
    fn vbr(&mut self, width: u32) -> Result<u64> {
        let value = vbr(self.bytes, &mut self.position, width)?;
        self.check_end().map(|()| value)
    }

    #[inline(always)]
    fn check_end(&self) -> Result<()> {
        if self.position > self.bit_count() { Err(TRUNCATED) } else { Ok(()) }
    }

    /// Reads how many items follow, and charges for them.
    #[inline(always)]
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

    fn abbreviation(&mut self) -> Result<(usize, usize)> {
        let start = self.parts.len();
        for _ in 0..self.count(PART_COUNT_WIDTH)? {
            let part = self.part()?;
            self.parts.push(part);
        }
        Ok((start, self.parts.len()))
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
            return self.list(operands, |bytes, position| vbr(bytes, position, OPERAND_WIDTH)).map(|()| code);
        }
        let abbreviation = block.abbreviations.get(id.wrapping_sub(FIRST_ABBREVIATION) as usize);
        let &(start, end) =
            abbreviation.filter(|(start, end)| start < end).ok_or("a record has an unknown abbreviation")?;
        let code = self.parts[start].read(self.bytes, &mut self.position)?;
        self.charge(end - start - 1)?;
        for index in start + 1..end {
            match self.parts[index] {
                Part::Array if index + 2 == end => return self.array(self.parts[index + 1], operands).map(|()| code),
                Part::Blob => self.blob(operands)?,
                part => operands.push(part.read(self.bytes, &mut self.position)?),
            }
        }
        self.check_end().map(|()| code)
    }

    /// Text is most of what is in arrays, and gets loops of its own.
    fn array(&mut self, element: Part, operands: &mut Vec<u64>) -> Result<()> {
        match element {
            Part::Fixed(width) => self.list(operands, |bytes, position| Ok(fixed(bytes, position, width))),
            Part::Char6 => self.list(operands, |bytes, position| Part::Char6.read(bytes, position)),
            _ => self.list(operands, |bytes, position| element.read(bytes, position)),
        }
    }

    /// Reads a count, and so many operands.
    #[inline(always)]
    fn list(&mut self, operands: &mut Vec<u64>, read: impl Fn(&[u8], &mut usize) -> Result<u64>) -> Result<()> {
        let count = self.count(OPERAND_WIDTH)?;
        let (bytes, mut position, mut outcome) = (self.bytes, self.position, Ok(()));
        operands
            .extend((0..count).map(|_| read(bytes, &mut position).map_err(|fault| outcome = Err(fault)).unwrap_or(0)));
        self.position = position;
        outcome.and(self.check_end())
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

impl Part {
    #[inline(always)]
    fn read(self, bytes: &[u8], position: &mut usize) -> Result<u64> {
        match self {
            Part::Literal(value) => Ok(value),
            Part::Fixed(width) => Ok(fixed(bytes, position, width)),
            Part::Vbr(width) => vbr(bytes, position, width),
            Part::Char6 => Ok(CHAR6_ALPHABET[fixed(bytes, position, CHAR6_ALPHABET.len().ilog2()) as usize].into()),
            Part::Array | Part::Blob => Err("an abbreviation has a list out of place"),
        }
    }
}

/// At least 57 bits from `position` on. Zeros follow the end, so that a record need look for it only once.
#[inline(always)]
fn peek(bytes: &[u8], position: usize) -> u64 {
    #[cold]
    fn last_word(bytes: &[u8], start: usize) -> u64 {
        bytes.iter().skip(start).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
    }
    let start = position / 8;
    let whole = bytes.get(start..start + size_of::<u64>()).and_then(<[u8]>::first_chunk);
    whole.map_or_else(|| last_word(bytes, start), |&word| u64::from_le_bytes(word)) >> (position % 8)
}

#[inline(always)]
fn fixed(bytes: &[u8], position: &mut usize, width: u32) -> u64 {
    let value = peek(bytes, *position) & ((1 << width) - 1);
    *position += width as usize;
    value
}

/// Nearly all numbers take one chunk or two, with no branch on which.
#[inline(always)]
fn vbr(bytes: &[u8], position: &mut usize, width: u32) -> Result<u64> {
    let (word, more) = (peek(bytes, *position), 1 << (width - 1));
    if width > u16::BITS || word & word >> width & more != 0 {
        let (value, end) = long_vbr(bytes, *position, width).ok_or("a number is wider than 64 bits")?;
        *position = end;
        return Ok(value);
    }
    let two_chunks = (word & (more - 1) | (word >> width & (more - 1)) << (width - 1), 2 * width);
    let (value, bits) = std::hint::select_unpredictable(word & more == 0, (word & (more - 1), width), two_chunks);
    *position += bits as usize;
    Ok(value)
}

/// The number, and where it ends.
#[inline(never)]
fn long_vbr(bytes: &[u8], mut position: usize, width: u32) -> Option<(u64, usize)> {
    let (more, mut value) = (1 << (width - 1), 0);
    for shift in (0..u64::BITS).map(|chunk| chunk * (width - 1)).take_while(|&shift| shift < u64::BITS) {
        let chunk = fixed(bytes, &mut position, width);
        value |= (chunk & (more - 1)) << shift;
        if chunk & more == 0 {
            return Some((value, position));
        }
    }
    None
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

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All that is left, as bytes.
    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        self.0.iter().map(|&byte| byte as u8)
    }

    /// All that is left, as text.
    pub fn text(&self) -> String {
        String::from_utf8(self.bytes().collect())
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }
}

/// Room for the operands of most records.
pub fn operand_buffer() -> Vec<u64> {
    Vec::with_capacity(128)
}

/// The row of `table` at an index from the file.
#[inline]
pub fn row<T>(table: &[T], index: u64) -> Option<&T> {
    table.get(usize::try_from(index).ok()?)
}
