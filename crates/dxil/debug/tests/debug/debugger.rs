//! A small source-level debugger. It runs a debug module, and keeps each variable as its notes say.
//!
//! `SHOW(a.b[1])` in a shader stores that value. There the debugger looks the expression up through the scopes and types
//! of the debug information, as a watch window would, so that the two can be compared.

use std::collections::HashMap;

use hlslc_dxil::{DxilOp, Module, OpCall, VariableLayout};
use hlslc_interp::{Call, Descriptor, Host, Machine, Place, Program, Refusal, Scalar, Settings, Word};
use hlslc_llvm::{Body, CastOp, DebugKind, Flags, InstId, Md, MdId, MdKind, Metadata, Op, TypeId, Value};

pub const PRELUDE: &str = "RWByteAddressBuffer Out;\n#define SHOW(x) Out.Store(0, asuint(x))\n";

const TAG_INHERITANCE: u64 = 0x1C;

/// A variable's node, and the call that it is inlined in.
type Variable = (MdId, Option<MdId>);

enum Event {
    Assign { variable: Variable, offset: u64, is_known: bool },
    Declare { variable: Variable, memory: Value, layout: Option<VariableLayout> },
    Store { memory: Value },
    Show { location: MdId },
}

/// What one `SHOW` stored, and what the debugger had for it.
#[derive(Debug)]
pub struct Shown {
    pub expression: String,
    pub stored: u64,
    pub watched: Option<u64>,
}

/// Runs the one thread of each of `groups` groups.
pub fn run(mut module: Module, source: &str, groups: u32) -> Vec<Shown> {
    let entry = module.entry().unwrap().function;
    let body = std::mem::take(&mut module.llvm[entry].body);
    let mut instrumenter = Instrumenter { module, body, events: Vec::new() };
    instrumenter.instrument();
    let Instrumenter { mut module, body, events } = instrumenter;
    module.llvm[entry].body = body;
    let (program, mut shown) = (Program::new(&module), Vec::new());
    for group in 0..groups {
        let (pieces, homes, memory) = Default::default();
        let metadata = &module.llvm.metadata;
        let mut debugger = Debugger { metadata, source, events: &events, pieces, homes, memory, shown: &mut shown };
        Machine::new(&program, &mut debugger, Settings::default()).run_group(entry, [group, 0, 0], 1).unwrap();
    }
    shown
}

/// Reports each event to the host as a `storeOutput` of its number, an index and a value.
struct Instrumenter {
    module: Module,
    body: Body,
    events: Vec<Event>,
}

impl Instrumenter {
    fn instrument(&mut self) {
        for block in self.body.order.clone() {
            for inst in std::mem::take(&mut self.body[block]) {
                let found = self.event(inst);
                if !matches!(found, Some((Event::Assign { .. } | Event::Declare { .. } | Event::Show { .. }, ..))) {
                    self.body.place(block, inst);
                }
                let Some((event, index, mut value)) = found else { continue };
                if self.module.llvm.type_of(&self.body, value) == TypeId::I1 {
                    let widened = self.body.create(Op::Cast(CastOp::ZExt), Flags::NONE, TypeId::I32, &[value], 0);
                    self.body.place(block, widened);
                    value = widened.value();
                }
                let callee = self.module.op_function(DxilOp::StoreOutput, self.module.llvm.type_of(&self.body, value));
                let constants = &mut self.module.llvm.constants;
                let [opcode, number] =
                    [DxilOp::StoreOutput.opcode(), self.events.len() as u32].map(|number| constants.i32(number));
                let operands = [callee.value(), opcode, number, index, constants.i8(0), value];
                let report = self.body.create(Op::Call, Flags::NONE, TypeId::VOID, &operands, 0);
                self.body.place(block, report);
                self.events.push(event);
            }
        }
    }

    fn event(&self, inst: InstId) -> Option<(Event, Value, Value)> {
        let (llvm, body, zero) = (&self.module.llvm, &self.body, Value::I32_ZERO);
        if let (Op::Store { .. }, &[address, value]) = (body[inst].op, body.operands(inst)) {
            let &[memory, _, index] = body.operands(address.as_inst()?) else { return None };
            return Some((Event::Store { memory }, index, value));
        }
        let location = body.attachment(inst, MdKind::DBG)?;
        if let Some(OpCall { op: DxilOp::RawBufferStore, arguments }) = OpCall::of(llvm, body, inst) {
            return Some((Event::Show { location }, zero, arguments[3]));
        }
        let (callee, &[value, .., variable, piece]) = body.as_call(inst)? else { return None };
        let value = llvm.metadata.as_value(value.as_metadata()?)?;
        let variable = (variable.as_metadata()?, llvm.metadata.debug_operand(location, "inlinedAt"));
        if llvm[callee].name == "llvm.dbg.declare" {
            return Some((
                Event::Declare { variable, memory: value, layout: VariableLayout::of(llvm, body, inst) },
                zero,
                zero,
            ));
        }
        let Md::Debug { numbers, .. } = llvm.metadata.get(piece.as_metadata()?) else { return None };
        let (offset, is_known) = (numbers.get(1).copied().unwrap_or(0), !llvm.constants.is_undef(value));
        Some((Event::Assign { variable, offset, is_known }, zero, value))
    }
}

struct Debugger<'a> {
    metadata: &'a Metadata,
    source: &'a str,
    events: &'a [Event],
    /// By offset in bits.
    pieces: HashMap<Variable, HashMap<u64, Option<u64>>>,
    /// The memory that each variable was declared to be in.
    homes: HashMap<Variable, Vec<(Value, Option<&'a VariableLayout>)>>,
    memory: HashMap<Value, HashMap<u64, u64>>,
    shown: &'a mut Vec<Shown>,
}

impl Debugger<'_> {
    fn field(&self, node: MdId, name: &str) -> Option<MdId> {
        self.metadata.debug_operand(node, name)
    }

    fn number(&self, node: MdId, name: &str) -> u64 {
        self.metadata.debug_number(node, name).unwrap()
    }

    fn is_named(&self, node: MdId, name: &str) -> bool {
        self.field(node, "name").and_then(|text| self.metadata.as_str(text)) == Some(name)
    }

    fn elements(&self, node: MdId) -> impl Iterator<Item = MdId> {
        self.metadata.operands(self.field(node, "elements").unwrap()).iter().flatten().copied()
    }

    /// Looks through typedefs, `const` and members.
    fn underlying(&self, ty: MdId) -> MdId {
        let is_derived = self.metadata.debug_kind(ty) == Some(DebugKind::DerivedType);
        if is_derived { self.underlying(self.field(ty, "baseType").unwrap()) } else { ty }
    }

    fn find_variable(&self, name: &str, location: MdId) -> Option<Variable> {
        let (call, variables) = (self.field(location, "inlinedAt"), self.pieces.keys().copied());
        let mut scopes = std::iter::successors(self.field(location, "scope"), |&scope| self.field(scope, "scope"));
        let is_in = |(node, frame): Variable, scope| frame == call && self.field(node, "scope") == Some(scope);
        let local = scopes
            .find_map(|scope| variables.clone().find(|&found| is_in(found, scope) && self.is_named(found.0, name)));
        local.or_else(|| variables.clone().find(|found| self.is_named(found.0, &format!("global.{name}"))))
    }

    /// The type and offset of a member of `ty` or of its bases.
    fn member(&self, ty: MdId, name: &str) -> Option<(MdId, u64)> {
        self.elements(ty).find_map(|member| {
            let (inner, offset) = (self.underlying(member), self.number(member, "offset"));
            match self.number(member, "tag") {
                TAG_INHERITANCE => self.member(inner, name).map(|found| (found.0, offset + found.1)),
                _ => self.is_named(member, name).then_some((inner, offset)),
            }
        })
    }

    fn watch(&self, expression: &str, location: MdId) -> Option<u64> {
        let mut steps = expression.split(['.', '[', ']']).filter(|step| !step.is_empty()).peekable();
        let variable = self.find_variable(steps.next()?, location)?;
        let (mut ty, mut offset) = (self.underlying(self.field(variable.0, "type")?), 0);
        while let Some(step) = steps.peek() {
            if let Some(member) = step.parse::<u64>().is_err().then(|| self.member(ty, step).unwrap()) {
                (ty, offset) = (member.0, offset + member.1);
                steps.next();
                continue;
            }
            let mut stride = self.number(ty, "size");
            for range in self.elements(ty) {
                stride /= self.number(range, "count");
                offset += stride * steps.next()?.parse::<u64>().unwrap();
            }
            ty = self.underlying(self.field(ty, "baseType")?);
        }
        self.read(variable, offset, self.number(ty, "size"))
    }

    fn read(&self, variable: Variable, offset: u64, size: u64) -> Option<u64> {
        let homes = self.homes.get(&variable).into_iter().flatten().rev();
        let mut stored = homes.flat_map(|(memory, layout)| {
            let cells = self.memory.get(memory).into_iter().flatten();
            cells.map(move |(&index, &bits)| (layout.map_or(index * size, |layout| cell_offset(layout, index)), bits))
        });
        stored.find(|cell| cell.0 == offset).map(|cell| cell.1).or_else(|| *self.pieces[&variable].get(&offset)?)
    }

    fn show(&mut self, location: MdId, stored: u64) {
        let [line, column] = ["line", "column"].map(|name| self.number(location, name) as usize - 1);
        let text = self.source.lines().nth(line).unwrap()[column..].strip_prefix("SHOW(").unwrap();
        let expression = &text[..text.find(')').unwrap()];
        let watched = self.watch(expression, location);
        self.shown.push(Shown { expression: format!("{expression} on line {}", line + 1), stored, watched });
    }
}

fn cell_offset(layout: &VariableLayout, mut index: u64) -> u64 {
    layout.dimensions.iter().fold(layout.start.into(), |offset, &[stride, length]| {
        let within = index % u64::from(length);
        index /= u64::from(length);
        offset + within * u64::from(stride)
    })
}

impl Host for Debugger<'_> {
    /// Each word of each buffer holds its own offset.
    fn read(&mut self, _: &Descriptor, place: Place, _: Scalar) -> Result<Word, Refusal> {
        let Place::Byte(bits) = place else { return Err(Refusal::Unavailable("only buffers are bound".to_owned())) };
        Ok(Word::new(bits))
    }

    fn write(&mut self, _: &Descriptor, _: Place, _: Scalar, _: Word) -> Result<(), Refusal> {
        Err(Refusal::Unavailable("only SHOW may write".to_owned()))
    }

    fn call(&mut self, call: &Call<'_>, _: &mut [Word]) -> Result<(), Refusal> {
        let [number, index, _, bits] = [0, 1, 2, 3].map(|position| call.arguments[position].bits);
        match &self.events[number as usize] {
            &Event::Assign { variable, offset, is_known } => {
                self.pieces.entry(variable).or_default().insert(offset, is_known.then_some(bits));
            }
            Event::Declare { variable, memory, layout } => {
                self.pieces.entry(*variable).or_default();
                self.homes.entry(*variable).or_default().push((*memory, layout.as_ref()));
            }
            &Event::Store { memory } => _ = self.memory.entry(memory).or_default().insert(index, bits),
            &Event::Show { location } => self.show(location, bits),
        }
        Ok(())
    }
}
