//! Turns the source offsets of instructions into `!dbg` locations, with their files, subprograms and compile unit.
//!
//! An instruction's scope is the source function that contains its offset. LLVM requires every location to lead back
//! to the function that holds the instruction, so code from any other counts as inlined there. Offsets do not tell
//! which call it came through, so the call is on line 0, which means unknown.

use hlslc_llvm::{Body, DebugKind, FunctionId, MdId, MdKind, Metadata, Module, Op};
use hlslc_source::Position;
use rustc_hash::FxHashMap;

use crate::Origin;
use crate::definitions::Definition;

const LANGUAGE_C_PLUS_PLUS: u64 = 4;
const FULL_EMISSION: u64 = 1;
const FLAG_PROTOTYPED: u64 = 1 << 8;
/// LLVM keeps a column in 16 bits, and takes 0 for an unknown one.
const MAX_COLUMN: u32 = u16::MAX as u32;

/// Attaches a location to every instruction that has an offset, and returns the compile unit.
pub(crate) fn add(module: &mut Module, origin: &Origin<'_>) -> MdId {
    let mut table =
        LineTable { origin, metadata: &mut module.metadata, subprograms: Vec::new(), inlined: FxHashMap::default() };
    for (id, function) in (0..).map(FunctionId).zip(&mut module.functions) {
        if !function.removed && !function.is_declaration() {
            let definition = origin.definitions.named_at(function.position, &function.name);
            let subprogram = table.subprogram(definition, Some((id, &function.name)));
            table.locate(&mut function.body, function.position, subprogram);
        }
    }
    table.compile_unit()
}

#[derive(Clone, Copy)]
struct Subprogram {
    node: MdId,
    file: MdId,
}

struct LineTable<'a> {
    origin: &'a Origin<'a>,
    metadata: &'a mut Metadata,
    subprograms: Vec<Option<MdId>>,
    /// The subprograms of inlined functions, by the offset of their names.
    inlined: FxHashMap<u32, Subprogram>,
}

impl LineTable<'_> {
    /// `start` is the offset of the name of the function whose code `body` is.
    fn locate(&mut self, body: &mut Body, start: u32, own: Subprogram) {
        let mut locations = FxHashMap::default();
        let executed: Vec<_> = body.placed().filter(|&inst| !matches!(body[inst].op, Op::Alloca { .. })).collect();
        for inst in executed {
            let offset = body[inst].position;
            if let Some(location) = *locations.entry(offset).or_insert_with(|| self.location(offset, start, own)) {
                body.attach(inst, MdKind::DBG, location);
            }
        }
    }

    fn location(&mut self, offset: u32, start: u32, own: Subprogram) -> Option<MdId> {
        let Position { file, line, column } = self.origin.files.physical_position(offset)?;
        let definition = self.origin.definitions.containing(offset, self.origin.files);
        let (subprogram, call) = match definition.filter(|definition| definition.span.start != start) {
            Some(callee) => (self.inlined(callee), Some(self.metadata.location(0, 0, own.node, None))),
            None => (own, None),
        };
        let file = self.file(file);
        let scope = if file == subprogram.file {
            subprogram.node
        } else {
            self.metadata.debug_node(DebugKind::LexicalBlockFile, &[("scope", subprogram.node), ("file", file)], &[])
        };
        let column = if column > MAX_COLUMN { 0 } else { column };
        Some(self.metadata.location(line.into(), column.into(), scope, call))
    }

    fn inlined(&mut self, callee: &Definition) -> Subprogram {
        self.inlined.get(&callee.span.start).copied().unwrap_or_else(|| {
            let subprogram = self.subprogram(Some(callee), None);
            self.inlined.insert(callee.span.start, subprogram);
            subprogram
        })
    }

    /// Describes a source function, a function of the module with its symbol, or one that is both.
    fn subprogram(&mut self, definition: Option<&Definition>, function: Option<(FunctionId, &str)>) -> Subprogram {
        let files = self.origin.files;
        let head = definition.and_then(|definition| files.physical_position(definition.span.start));
        let brace = definition.and_then(|definition| files.physical_position(definition.body));
        let [line, scope_line] = [head, brace].map(|position| position.map_or(0, |position| position.line.into()));
        let file = self.file(head.map_or(self.origin.main_file(), |head| head.file));

        let metadata = &mut *self.metadata;
        let symbol = function.map(|function| function.1);
        let name = definition.map(|definition| definition.name.as_str()).or(symbol).unwrap_or_default();
        // Types are not described, so every function has the type `void()`.
        let types = metadata.node(&[None]);
        let ty = metadata.debug_node(DebugKind::SubroutineType, &[("types", types)], &[]);
        let mut operands = vec![("name", metadata.string(name)), ("scope", file), ("file", file), ("type", ty)];
        operands.extend(symbol.filter(|&symbol| symbol != name).map(|symbol| ("linkageName", metadata.string(symbol))));
        operands.extend(function.map(|function| ("function", metadata.value(function.0))));
        let numbers = [("line", line), ("scopeLine", scope_line), ("isDefinition", 1), ("flags", FLAG_PROTOTYPED)];
        let node = metadata.debug_node(DebugKind::Subprogram, &operands, &numbers);
        self.subprograms.push(Some(node));
        Subprogram { node, file }
    }

    fn file(&mut self, name: &str) -> MdId {
        let name = self.metadata.string(name);
        self.metadata.debug_node(DebugKind::File, &[("filename", name)], &[])
    }

    fn compile_unit(mut self) -> MdId {
        let file = self.file(self.origin.main_file());
        let metadata = self.metadata;
        let mut operands =
            vec![("file", file), ("enums", metadata.node(&[])), ("subprograms", metadata.node(&self.subprograms))];
        let identity = metadata.find_named("llvm.ident").and_then(<[_]>::first);
        operands.extend(identity.and_then(|&node| Some(("producer", (*metadata.operands(node).first()?)?))));
        let numbers = [("language", LANGUAGE_C_PLUS_PLUS), ("emissionKind", FULL_EMISSION)];
        metadata.debug_node(DebugKind::CompileUnit, &operands, &numbers)
    }
}
