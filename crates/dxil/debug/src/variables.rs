//! Locals, parameters and statics, as calls of `llvm.dbg.value` for each scalar and `llvm.dbg.declare` for memory.

use hlslc_dxil::VariableLayout;
use hlslc_llvm::{Body, DebugKind, History, InstId, MdId, Sharing, Value};
use hlslc_walk::memory_scalar_type;
use hlslc_walk::trace::{Declaration, Fact, FunctionTrace, Note, Subject, notes};
use rustc_hash::FxHashMap;

use crate::calls::{Calls, Target};
use crate::describer::Describer;
use crate::dwarf;
use crate::lines::Locator;

/// Debuggers know a static as a variable of the outermost function whose name starts with this.
const STATIC_PREFIX: &str = "global.";

/// A variable in one frame.
#[derive(Clone, Copy)]
struct Described {
    node: MdId,
    location: MdId,
    ty: hlslc_hl::TypeId,
}

impl Describer<'_> {
    pub fn notes(&mut self, body: &Body, trace: &FunctionTrace, history: &mut History<'_>) -> Vec<Note> {
        let (program, layouts) = (self.program, &mut self.layouts);
        notes(self.llvm, body, trace, history, |subject, leaf| {
            let leaf = layouts.leaf(subject.variable(program).ty, leaf)?;
            program.types.numeric(leaf.owner).map(|_| leaf.column)
        })
    }

    pub fn insert_notes(&mut self, body: &mut Body, locator: &mut Locator<'_>, notes: &[Note]) {
        let (mut variables, mut callees) = (FxHashMap::default(), Calls::default());
        let call = |note: &Note| {
            let variable = *variables.entry(note.subject).or_insert_with(|| self.variable(locator, note.subject));
            Some((note.point, self.note_call(body, &mut callees, variable?, note.fact)?))
        };
        let calls: Vec<_> = notes.iter().filter_map(call).collect();
        body.insert(&calls);
    }

    fn variable(&mut self, locator: &mut Locator<'_>, subject: Subject) -> Option<Described> {
        let declared =
            Some(subject.variable(self.program)).filter(|declared| self.program.is_written_name(declared.name))?;
        let (name, frame) = (self.program.text(declared.name), subject.frame());
        let Declaration { offset, inside, argument } = locator.trace?.declaration(self.program, subject);
        let (name, argument) = match subject {
            Subject::Static(_) => (self.text(&[STATIC_PREFIX, name].concat()), Some(0)),
            Subject::Local(..) => (self.text(name), argument.map(u64::from)),
        };
        let (scope, site) = (self.scope_at(locator, frame, inside), self.site(offset));
        let operands =
            [("name", name), ("scope", scope.0), ("file", site.file), ("type", self.declared_type(declared)?)];
        let tag = if argument.is_some() { dwarf::TAG_ARGUMENT } else { dwarf::TAG_AUTO_VARIABLE };
        let numbers = [("tag", tag), ("line", site.line), ("arg", argument.unwrap_or(0))];
        let node = self.node(DebugKind::LocalVariable, &operands, &numbers);
        Some(Described {
            node,
            location: self.new_location(locator, scope, offset, Sharing::Interned),
            ty: declared.ty,
        })
    }

    fn note_call(&mut self, body: &mut Body, calls: &mut Calls, variable: Described, fact: Fact) -> Option<InstId> {
        Some(match fact {
            Fact::Assigned { leaf, value } | Fact::Merged { leaf, value } => {
                let (value, target) = self.leaf_value(variable, leaf, value)?;
                calls.value(self.llvm, body, target, value)
            }
            Fact::Stored { column, address } => {
                let (target, layout) = self.stored_piece(variable, column)?;
                calls.declare(self.llvm, body, target, (address, layout.as_ref()))
            }
        })
    }

    /// The operand that stands for `value`, and where in the variable it goes.
    fn leaf_value(&mut self, variable: Described, leaf: u32, value: Option<Value>) -> Option<(Value, Target)> {
        let leaf = self.layouts.leaf(variable.ty, leaf)?;
        let scalar = self.program.types.numeric(leaf.owner)?.scalar;
        let value = match value {
            None => self.llvm.constants.undef(memory_scalar_type(scalar)),
            Some(Value::TRUE) => Value::I32_ONE,
            Some(Value::FALSE) => Value::I32_ZERO,
            Some(value) => value,
        };
        Some((value, self.piece(variable, leaf.offset, leaf.extent.size)))
    }

    /// The part of the variable that the memory of `column` holds, and where its further elements go unless they simply follow.
    fn stored_piece(&mut self, variable: Described, column: Option<u32>) -> Option<(Target, Option<VariableLayout>)> {
        let whole = self.layouts.extent(variable.ty).size;
        let Some(column) = column else { return Some((self.piece(variable, 0, whole), None)) };
        let leaf = self.layouts.leaf(variable.ty, column)?;
        if leaf.arrays.iter().fold(leaf.extent, |extent, array| extent.repeated(array.1.into())).size == whole {
            return Some((self.piece(variable, 0, whole), None));
        }
        let dimensions = leaf.arrays.iter().rev().map(|&(stride, length)| [stride as u32, length]).collect();
        let layout = VariableLayout { start: leaf.offset as u32, dimensions };
        Some((self.piece(variable, leaf.offset, leaf.extent.size), Some(layout)))
    }

    /// LLVM forbids a piece that is the whole variable.
    fn piece(&mut self, variable: Described, offset: u64, size: u64) -> Target {
        let piece = (size != self.layouts.extent(variable.ty).size).then_some([offset, size]);
        Target { variable: variable.node, piece, location: variable.location }
    }
}
