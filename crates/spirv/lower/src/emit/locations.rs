//! Says where in the source the instructions come from.

use hlslc_spirv_module::{Id, Operand};
use smallvec::SmallVec;
use spirv::{NonsemanticShaderDebuginfo100Op as Node, Op};

use super::Function;

/// What the positions of a body stand for, counting from 1, when they are not source offsets.
pub struct Locations {
    pub list: Vec<Location>,
    /// The set of debug instructions, if there are scopes.
    pub set: Option<Id>,
    /// Whether lines are instructions of that set too.
    pub has_debug_lines: bool,
}

/// Where a part is missing, that of the code before still holds.
#[derive(Clone, Copy, Default)]
pub struct Location {
    pub offset: u32,
    pub line: Option<Line>,
    pub scope: Option<Scope>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Line {
    pub file: Id,
    pub number: u32,
    pub column: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scope {
    pub node: Id,
    pub inlined_at: Option<Id>,
}

impl Function<'_> {
    /// Moves to the `position` of an IR instruction that is no phi.
    #[inline]
    pub(super) fn move_to(&mut self, position: u32) {
        match self.locations {
            None => self.location.offset = position,
            Some(locations) => self.mark(locations, position),
        }
    }

    fn mark(&mut self, locations: &Locations, position: u32) {
        let Some(&Location { offset, line, scope }) = locations.list.get((position as usize).wrapping_sub(1)) else {
            return;
        };
        self.location.offset = offset;
        if let Some(scope) = scope.filter(|&scope| self.location.scope.replace(scope) != Some(scope)) {
            self.debug_instruction(locations, Node::DebugScope, [scope.node].into_iter().chain(scope.inlined_at));
        }
        match line.filter(|&line| self.location.line.replace(line) != Some(line)) {
            Some(Line { file, number, column }) if locations.has_debug_lines => {
                let [number, column] = [number, column].map(|it| self.spirv.constant_u32(it));
                self.debug_instruction(locations, Node::DebugLine, [file, number, number, column, column]);
            }
            Some(Line { file, number, column }) => {
                self.statement(Op::Line, &[file.into(), number.into(), column.into()])
            }
            None => {}
        }
    }

    fn debug_instruction(&mut self, locations: &Locations, node: Node, ids: impl IntoIterator<Item = Id>) {
        let start = locations.set.map(Operand::Id).into_iter().chain([Operand::Literal(node as u32)]);
        let (operands, void): (SmallVec<[_; 8]>, _) =
            (start.chain(ids.into_iter().map(Operand::Id)).collect(), self.spirv.void());
        self.compute(Op::ExtInst, void, &operands);
    }
}
