//! Instructions whose operands say which of them are ids, so that no grammar is needed to follow or renumber them.

use std::num::NonZeroU32;

use spirv::Op;

/// An id of a module being built. Writing gives it another number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub(crate) NonZeroU32);

impl Id {
    /// A small number, for tables on the side.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Id(Id),
    Literal(u32),
}

impl Operand {
    #[inline]
    pub fn as_id(self) -> Option<Id> {
        if let Operand::Id(id) = self { Some(id) } else { None }
    }

    #[inline]
    pub fn as_literal(self) -> Option<u32> {
        if let Operand::Literal(word) = self { Some(word) } else { None }
    }
}

impl From<Id> for Operand {
    #[inline]
    fn from(id: Id) -> Operand {
        Operand::Id(id)
    }
}

impl From<u32> for Operand {
    #[inline]
    fn from(word: u32) -> Operand {
        Operand::Literal(word)
    }
}

/// The instruction with this number. `Op::from_u32` alone would try dozens of ranges.
#[inline]
pub fn op_of(opcode: u16) -> Option<Op> {
    static CORE: &[Option<Op>] = &include!(concat!(env!("OUT_DIR"), "/core_opcodes.rs"));
    CORE.get(usize::from(opcode)).copied().unwrap_or_else(|| Op::from_u32(opcode.into()))
}

/// The words of a literal string, with its terminator.
pub(crate) fn string_words(text: &str) -> impl Iterator<Item = u32> + '_ {
    let (whole, rest) = text.as_bytes().as_chunks();
    let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    whole.iter().map(|&bytes| u32::from_le_bytes(bytes)).chain([last])
}

pub fn string_operands(text: &str) -> impl Iterator<Item = Operand> + '_ {
    string_words(text).map(Operand::Literal)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction<'a> {
    /// A number, since inline SPIR-V may use opcodes that [`Op`] lacks.
    pub opcode: u16,
    pub ty: Option<Id>,
    pub result: Option<Id>,
    pub operands: &'a [Operand],
}

impl<'a> Instruction<'a> {
    /// One with neither type nor result.
    #[inline]
    pub fn new(op: Op, operands: &'a [Operand]) -> Self {
        Instruction { opcode: op as u16, ty: None, result: None, operands }
    }

    #[inline]
    pub fn op(&self) -> Option<Op> {
        op_of(self.opcode)
    }

    #[inline]
    pub fn is(&self, op: Op) -> bool {
        self.opcode == op as u16
    }

    #[inline]
    pub fn id(&self, position: usize) -> Option<Id> {
        self.operands.get(position)?.as_id()
    }

    #[inline]
    pub fn literal(&self, position: usize) -> Option<u32> {
        self.operands.get(position)?.as_literal()
    }
}

#[derive(Clone, Copy, Debug)]
struct Row {
    opcode: u16,
    ty: Option<Id>,
    result: Option<Id>,
    start: u32,
    end: u32,
}

/// A list of instructions.
#[derive(Clone, Debug, Default)]
pub struct Instructions {
    rows: Vec<Row>,
    operands: Vec<Operand>,
}

impl Instructions {
    pub fn with_capacity(count: usize) -> Self {
        const TYPICAL_OPERANDS: usize = 3;
        Instructions { rows: Vec::with_capacity(count), operands: Vec::with_capacity(count * TYPICAL_OPERANDS) }
    }

    /// Returns its position.
    #[inline]
    pub fn push(&mut self, Instruction { opcode, ty, result, operands }: Instruction<'_>) -> usize {
        let start = self.operands.len() as u32;
        self.operands.extend_from_slice(operands);
        self.rows.push(Row { opcode, ty, result, start, end: self.operands.len() as u32 });
        self.rows.len() - 1
    }

    /// Adds an instruction about `target`, or its `member`, that has no result.
    #[inline]
    pub(crate) fn push_about(&mut self, op: Op, target: Id, member: Option<u32>, rest: impl Iterator<Item = Operand>) {
        let start = self.operands.len() as u32;
        self.operands.push(target.into());
        self.operands.extend(member.map(Operand::Literal));
        self.operands.extend(rest);
        self.rows.push(Row { opcode: op as u16, ty: None, result: None, start, end: self.operands.len() as u32 });
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    #[inline]
    pub fn get(&self, position: usize) -> Instruction<'_> {
        let Row { opcode, ty, result, start, end } = self.rows[position];
        Instruction { opcode, ty, result, operands: &self.operands[start as usize..end as usize] }
    }

    pub fn operands_mut(&mut self, position: usize) -> &mut [Operand] {
        let Row { start, end, .. } = self.rows[position];
        &mut self.operands[start as usize..end as usize]
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Instruction<'_>> {
        (0..self.len()).map(|position| self.get(position))
    }
}
