//! Names and decorations. Each is written only if its target is, and keeps the ids among its operands.

use spirv::{Decoration, Op};

use crate::{Id, Instruction, Instructions, Module, Operand, string_operands};

/// The first operand of each instruction is its target.
pub(crate) struct Annotations {
    pub names: Instructions,
    pub decorations: Instructions,
}

impl Annotations {
    pub fn with_capacity(count: usize) -> Self {
        Annotations { names: Instructions::with_capacity(count), decorations: Instructions::with_capacity(count) }
    }
}

impl Module {
    pub fn name(&mut self, id: Id, name: &str) {
        self.annotations.names.push_about(Op::Name, id, None, string_operands(name));
    }

    pub fn name_member(&mut self, structure: Id, member: u32, name: &str) {
        self.annotations.names.push_about(Op::MemberName, structure, Some(member), string_operands(name));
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
        self.annotations.decorations.push_about(op, id, member, std::iter::once(decoration.into()).chain(operands));
    }

    /// Whether [`Self::annotate`] has been given just this. A linear search.
    pub fn is_annotated(&self, id: Id, member: Option<u32>, decoration: u32, operands: &[Operand]) -> bool {
        let literals = member.into_iter().chain([decoration]).map(Operand::Literal);
        let wanted: Vec<_> = [id.into()].into_iter().chain(literals).chain(operands.iter().copied()).collect();
        let is_of_member = |it: &Instruction<'_>| it.is(Op::MemberDecorate) || it.is(Op::MemberDecorateString);
        self.annotations.decorations.iter().any(|it| it.operands == wanted && is_of_member(&it) == member.is_some())
    }

    /// The operands of a decoration of `id` itself. A linear search.
    pub fn decoration(&self, id: Id, decoration: Decoration) -> Option<&[Operand]> {
        let start = [id.into(), Operand::Literal(decoration as u32)];
        let decorations = self.annotations.decorations.iter();
        decorations.filter(|it| it.is(Op::Decorate)).find_map(|it| it.operands.strip_prefix(&start))
    }
}
