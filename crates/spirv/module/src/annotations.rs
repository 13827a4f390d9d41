//! Names and decorations. Each is written only if its target is, and keeps the ids among its operands.

use smallvec::SmallVec;
use spirv::{Decoration, Op};

use crate::{Id, Instruction, Instructions, Module, Operand, string_operands};

type Operands = SmallVec<[Operand; 16]>;

/// The first operand of each instruction is its target.
#[derive(Default)]
pub(crate) struct Annotations {
    pub names: Instructions,
    pub decorations: Instructions,
}

impl Module {
    pub fn name(&mut self, id: Id, name: &str) {
        let operands: Operands = [id.into()].into_iter().chain(string_operands(name)).collect();
        self.annotations.names.push(Instruction::new(Op::Name, &operands));
    }

    pub fn name_member(&mut self, structure: Id, member: u32, name: &str) {
        let operands: Operands = [structure.into(), member.into()].into_iter().chain(string_operands(name)).collect();
        self.annotations.names.push(Instruction::new(Op::MemberName, &operands));
    }

    pub fn decorate(&mut self, id: Id, decoration: Decoration, literals: &[u32]) {
        self.annotate(Op::Decorate, id, None, decoration as u32, literals.iter().map(|&word| word.into()));
    }

    pub fn decorate_member(&mut self, structure: Id, member: u32, decoration: Decoration, literals: &[u32]) {
        let literals = literals.iter().map(|&word| word.into());
        self.annotate(Op::MemberDecorate, structure, Some(member), decoration as u32, literals);
    }

    pub fn decorate_with_ids(&mut self, id: Id, decoration: Decoration, ids: &[Id]) {
        self.annotate(Op::DecorateId, id, None, decoration as u32, ids.iter().map(|&id| id.into()));
    }

    /// Decorates `id`, or its `member`.
    pub fn decorate_with_string(&mut self, id: Id, member: Option<u32>, decoration: Decoration, text: &str) {
        let op = if member.is_some() { Op::MemberDecorateString } else { Op::DecorateString };
        self.annotate(op, id, member, decoration as u32, string_operands(text));
    }

    /// Adds any decoration with the instruction `op`.
    pub fn annotate(
        &mut self,
        op: Op,
        id: Id,
        member: Option<u32>,
        decoration: u32,
        operands: impl IntoIterator<Item = Operand>,
    ) {
        let mut all = Operands::from_slice(&[id.into()]);
        all.extend(member.map(Operand::Literal));
        all.push(decoration.into());
        all.extend(operands);
        self.annotations.decorations.push(Instruction::new(op, &all));
    }

    /// The operands of a decoration of `id` itself. A linear search.
    pub fn decoration(&self, id: Id, decoration: Decoration) -> Option<&[Operand]> {
        let start = [id.into(), Operand::Literal(decoration as u32)];
        let decorations = self.annotations.decorations.iter();
        decorations.filter(|it| it.is(Op::Decorate)).find_map(|it| it.operands.strip_prefix(&start))
    }
}
