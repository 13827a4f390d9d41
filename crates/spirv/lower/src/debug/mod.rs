//! Debug information: sources and lines, and in the rich kinds functions, scopes, types and variables.
//!
//! It comes from the [trace](hlslc_walk::trace) of the walk and the optimised code, and changes no computation.

mod scopes;
mod sources;
mod types;
mod variables;

use hlslc_hl::outline::Nesting;
use hlslc_hl::{self as hl, Program};
use hlslc_llvm::{History, Point};
use hlslc_source::SourceMap;
use hlslc_spec::vulkan::DebugInformation;
use hlslc_spirv_module::{Id, Module, Operand};
use hlslc_walk::trace::{FrameId, FunctionTrace, frames};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv::{NonsemanticShaderDebuginfo100Op as Node, Op};

use crate::emit::{Location, Locations};
use crate::template::{Code, Instruction};
use sources::File;
pub(crate) use sources::add_plain_source;
use types::Described;

/// What a module is compiled from.
pub struct Origin<'a> {
    pub files: &'a SourceMap,
    /// The scopes around a source offset.
    pub nesting: &'a dyn Fn(u32) -> Nesting,
    /// The command line, without the input file.
    pub arguments: String,
}

/// An operand of a node.
#[derive(Clone, Copy)]
enum Field<'a> {
    Id(Id),
    /// A constant in `NonSemantic.Shader.DebugInfo.100`, and a literal in `OpenCL.DebugInfo.100`.
    Number(u32),
    Constant(u32),
    Text(&'a str),
}

pub(crate) struct Describer<'a> {
    origin: &'a Origin<'a>,
    program: &'a Program,
    wanted: DebugInformation,
    /// The set of instructions, if the information is rich. The two number theirs alike.
    set: Option<Id>,
    /// The main one comes first.
    files: Vec<File<'a>>,
    unit: Option<Id>,
    types: FxHashMap<hl::TypeId, Described>,
    functions: FxHashMap<hl::FunctionId, Id>,
    /// By outer scope and offset.
    blocks: FxHashMap<(Id, u32), Id>,
}

/// The description of one entry point.
struct Body<'a> {
    trace: &'a FunctionTrace,
    /// The node of the outermost frame.
    own: Option<Id>,
    /// Where each inlined frame is called.
    calls: FxHashMap<FrameId, Id>,
    locations: Vec<Location>,
}

impl Body<'_> {
    /// Gives the position that stands for `location`.
    fn add(&mut self, location: Location) -> u32 {
        self.locations.push(location);
        self.locations.len() as u32
    }
}

impl<'a> Describer<'a> {
    pub fn new(spirv: &mut Module, source: &'a hl::Module, wanted: DebugInformation, origin: &'a Origin<'a>) -> Self {
        let name = if wanted.non_semantic { "NonSemantic.Shader.DebugInfo.100" } else { "OpenCL.DebugInfo.100" };
        let (set, program) = (wanted.rich.then(|| spirv.import(name)), &source.program);
        let (files, unit, types, functions, blocks) = Default::default();
        let mut describer = Describer { origin, program, wanted, set, files, unit, types, functions, blocks };
        describer.add_sources(spirv, source);
        describer
    }

    /// Adds notes of variables to the builder's body, which is that of `function`, and makes each of its positions the
    /// number of a location.
    pub fn describe(&mut self, code: &mut Code<'_>, function: Id, trace: &FunctionTrace) -> Locations {
        let source = trace.frames[FrameId::OUTERMOST].function;
        let own = self.set.map(|_| self.entry_function(code.spirv, source, function));
        let mut body = Body { trace, own, calls: FxHashMap::default(), locations: Vec::new() };
        let mut history = History::new(&code.ir.body, trace.end);
        let frames = frames(&code.ir.body, Some(trace), &history);
        let notes = if self.set.is_some() { self.notes(code.ir, trace, &mut history) } else { Vec::new() };
        let mut positions = FxHashMap::default();
        for (inst, frame) in frames {
            let offset = code.ir.body[inst].position;
            code.ir.body[inst].position = *positions.entry((frame, offset)).or_insert_with(|| {
                let location = self.location(code.spirv, &mut body, frame, offset);
                body.add(location)
            });
        }
        let mut insertions = Vec::new();
        if let Some((set, own)) = self.set.zip(own).filter(|_| self.wanted.non_semantic) {
            let start = self.program.functions[source].result.span.start;
            let location = self.location(code.spirv, &mut body, FrameId::OUTERMOST, start);
            code.ir.position = body.add(location);
            let definition = Instruction::extended(set, Node::DebugFunctionDefinition as u32).id(own).id(function);
            let point = Point { block: code.ir.body.order[0], index: 0 };
            insertions.push((point, definition.result(code.spirv.void()).unplaced(code)));
        }
        self.note_variables(code, &mut body, &notes, &mut insertions);
        insertions.sort_by_key(|insertion| insertion.0);
        code.ir.body.insert(&insertions);
        Locations { list: body.locations, set: self.set, has_debug_lines: self.wanted.non_semantic }
    }

    /// A node that equal ones share.
    fn node(&self, spirv: &mut Module, node: Node, fields: &[Field<'_>]) -> Id {
        let (operands, void) = (self.operands(spirv, node, fields), spirv.void());
        spirv.intern(Op::ExtInst as u16, Some(void), &operands)
    }

    fn distinct_node(&self, spirv: &mut Module, node: Node, fields: &[Field<'_>]) -> Id {
        let id = spirv.new_id();
        self.define_node(spirv, id, node, fields);
        id
    }

    fn define_node(&self, spirv: &mut Module, id: Id, node: Node, fields: &[Field<'_>]) {
        let (operands, void) = (self.operands(spirv, node, fields), spirv.void());
        spirv.declare_as(id, Op::ExtInst as u16, Some(void), &operands);
    }

    fn operands(&self, spirv: &mut Module, node: Node, fields: &[Field<'_>]) -> SmallVec<[Operand; 16]> {
        let operand = |&field: &Field<'_>| match field {
            Field::Id(id) => id.into(),
            Field::Number(number) if !self.wanted.non_semantic => Operand::Literal(number),
            Field::Number(number) | Field::Constant(number) => spirv.constant_u32(number).into(),
            Field::Text(text) => spirv.string(text).into(),
        };
        let start = self.set.map(Operand::Id).into_iter().chain([Operand::Literal(node as u32)]);
        start.chain(fields.iter().map(operand)).collect()
    }

    fn none(&self, spirv: &mut Module) -> Id {
        self.node(spirv, Node::DebugInfoNone, &[])
    }

    /// The field for the compilation unit.
    fn unit(&self) -> Field<'static> {
        self.unit.map_or(Field::Number(0), Field::Id)
    }
}
