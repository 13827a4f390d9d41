//! Locals, parameters and statics: a `DebugValue` for each scalar, or a `DebugDeclare` for an array in memory.

use hlslc_hl::Type;
use hlslc_llvm::{History, InstId, Op, Point, TypeId, Value};
use hlslc_opt::Builder;
use hlslc_spirv_module::{Id, Module};
use hlslc_walk::trace::{Fact, FunctionTrace, Note, Subject, notes};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::NonsemanticShaderDebuginfo100Op as Node;

use super::{Body, Describer, Field};
use crate::emit::Location;
use crate::template::{Code, Instruction};
use crate::types::scalar_type;

const IS_LOCAL: u32 = 4;

/// A variable in one frame.
#[derive(Clone, Copy)]
struct Variable {
    node: Id,
    /// That of its notes.
    position: u32,
}

impl Describer<'_> {
    pub(super) fn notes(&self, ir: &Builder, trace: &FunctionTrace, history: &mut History<'_>) -> Vec<Note> {
        let column_of = |subject: Subject, leaf| Some(self.leaf(subject.variable(self.program).ty, leaf)?.column);
        notes(&ir.module, &ir.body, trace, history, column_of)
    }

    pub(super) fn note_variables(
        &mut self,
        code: &mut Code<'_>,
        body: &mut Body<'_>,
        notes: &[Note],
        insertions: &mut Vec<(Point, InstId)>,
    ) {
        let Some(set) = self.set else { return };
        let (expression, void) = (self.node(code.spirv, Node::DebugExpression, &[]), code.spirv.void());
        // A constant of any other type would ask the device for a capability that the code does not need.
        let mut usable: FxHashSet<_> = code.ir.body.placed().map(|inst| code.ir.body[inst].ty).collect();
        usable.extend([TypeId::I1, TypeId::I32, TypeId::FLOAT]);
        let mut variables = FxHashMap::default();
        for note in notes {
            let variable =
                *variables.entry(note.subject).or_insert_with(|| self.variable(code.spirv, body, note.subject));
            let ty = note.subject.variable(self.program).ty;
            let start = |node: Node| Instruction::extended(set, node as u32).id(variable.node).result(void);
            let instruction = match note.fact {
                Fact::Assigned { leaf, value } | Fact::Merged { leaf, value } => {
                    let Some(leaf) = self.leaf(ty, leaf) else { continue };
                    let value = value.filter(|&value| usable.contains(&code.ir.type_of(value)));
                    let value = value.unwrap_or_else(|| code.ir.undef(TypeId::I32));
                    let (declared, start) = (scalar_type(code.spirv, leaf.scalar), start(Node::DebugValue));
                    let is_declared = code.ir_type(declared) == code.ir.type_of(value);
                    let start = if is_declared { start.value_as(value, declared) } else { start.value(value) };
                    leaf.indices.iter().fold(start.id(expression), |note, &index| note.constant(index))
                }
                Fact::Stored { address, .. } if self.is_whole(code.ir, ty, address) => {
                    start(Node::DebugDeclare).value(address).id(expression)
                }
                Fact::Stored { .. } => continue,
            };
            code.ir.position = variable.position;
            insertions.push((note.point, instruction.unplaced(code)));
        }
    }

    /// Whether `address` is a variable with the very shape of a `ty`. Memory holds only scalars and rows of them.
    fn is_whole(&self, ir: &Builder, ty: hlslc_hl::TypeId, address: Value) -> bool {
        let types = &self.program.types;
        let element = if let Type::Array { element, .. } = types.get(ty) { element } else { ty };
        let is_variable =
            address.as_global().is_some() || matches!(ir.definition(address), Some((Op::Alloca { .. }, _)));
        is_variable && types.is_scalar(element)
    }

    fn variable(&mut self, spirv: &mut Module, body: &mut Body<'_>, subject: Subject) -> Variable {
        let (program, frame) = (self.program, subject.frame());
        let declaration = body.trace.declaration(program, subject);
        let (declared, scope) = (subject.variable(program), self.scope_at(spirv, body, frame, declaration.inside));
        let mut fields =
            vec![Field::Text(program.text(declared.name)), Field::Id(self.described(spirv, declared.ty).node)];
        fields.extend(self.site_fields(declaration.offset));
        fields.extend([Field::Id(scope.node), Field::Number(IS_LOCAL)]);
        fields.extend(declaration.argument.map(Field::Number));
        let node = self.node(spirv, Node::DebugLocalVariable, &fields);
        spirv.keep(node);
        // Without a line, a note is no step for a debugger.
        Variable { node, position: body.add(Location { offset: declaration.offset, line: None, scope: Some(scope) }) }
    }
}
