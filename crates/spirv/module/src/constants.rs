//! Constants, which are shared, and specialisation constants, which are not.

use smallvec::SmallVec;
use spirv::Op;

use crate::{Id, Module, Operand, Type};

impl Module {
    /// The boolean, integer or float of type `ty` with these `bits`, which are cut to its width.
    pub fn constant(&mut self, ty: Id, bits: u64) -> Id {
        let is_small = self.word == Some(ty) && bits < self.small_words.len() as u64;
        if is_small && let Some(known) = self.small_words[bits as usize] {
            return known;
        }
        let (op, words) = self.encode(ty, bits, [Op::ConstantFalse, Op::ConstantTrue, Op::Constant]);
        let id = self.intern(op as u16, Some(ty), &words);
        if is_small { *self.small_words[bits as usize].insert(id) } else { id }
    }

    pub fn constant_u32(&mut self, value: u32) -> Id {
        let ty = self.int(32, false);
        self.constant(ty, value.into())
    }

    pub fn constant_i32(&mut self, value: i32) -> Id {
        let ty = self.int(32, true);
        self.constant(ty, value as u64)
    }

    pub fn constant_bool(&mut self, value: bool) -> Id {
        let ty = self.bool();
        self.constant(ty, value.into())
    }

    pub fn constant_composite(&mut self, ty: Id, members: &[Id]) -> Id {
        let operands: SmallVec<[Operand; 4]> = members.iter().map(|&member| member.into()).collect();
        self.intern(Op::ConstantComposite as u16, Some(ty), &operands)
    }

    pub fn null(&mut self, ty: Id) -> Id {
        self.intern(Op::ConstantNull as u16, Some(ty), &[])
    }

    pub fn undef(&mut self, ty: Id) -> Id {
        self.intern(Op::Undef as u16, Some(ty), &[])
    }

    /// A new scalar specialisation constant, not yet decorated.
    pub fn spec_constant(&mut self, ty: Id, default_bits: u64) -> Id {
        let (op, words) =
            self.encode(ty, default_bits, [Op::SpecConstantFalse, Op::SpecConstantTrue, Op::SpecConstant]);
        self.declare(op as u16, Some(ty), &words)
    }

    /// The words of an `OpConstant`, as one number.
    pub fn constant_bits(&self, id: Id) -> Option<u64> {
        let constant = self.declaration(id).filter(|it| it.is(Op::Constant))?;
        Some(u64::from(constant.literal(0)?) | u64::from(constant.literal(1).unwrap_or(0)) << 32)
    }

    /// The words that spell the number of type `ty` with these `bits`, as in the label of a case.
    pub fn literal(&self, ty: Id, bits: u64) -> SmallVec<[Operand; 2]> {
        self.encode(ty, bits, [Op::Constant; 3]).1
    }

    fn encode(&self, ty: Id, bits: u64, [no, yes, number]: [Op; 3]) -> (Op, SmallVec<[Operand; 2]>) {
        let (width, signed) = match self.get(ty) {
            Type::Int { bits, signed } => (bits, signed),
            Type::Float { bits } => (bits, false),
            _ => return (if bits == 0 { no } else { yes }, SmallVec::new()),
        };
        let spare = u64::BITS.saturating_sub(width).min(u64::BITS - 1);
        let bits = if signed { ((bits << spare) as i64 >> spare) as u64 } else { bits << spare >> spare };
        let words = [bits as u32, (bits >> 32) as u32].map(Operand::Literal);
        (number, SmallVec::from_slice(&words[..if width > 32 { 2 } else { 1 }]))
    }
}
