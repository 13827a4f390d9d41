//! The declarations of a SPIR-V module, by id. Nothing in the module is trusted.

use std::collections::{HashMap, HashSet};

use hlslc_spirv_module::{Binary, read_string};
use spirv::{Decoration, Op};

/// An id, or a member of the struct that has it.
pub(super) type Target = (u32, Option<u32>);

pub(super) struct Entry<'a> {
    pub model: u32,
    pub function: u32,
    pub name: String,
    pub interface: &'a [u32],
}

#[derive(Default)]
pub(super) struct Index<'a> {
    /// Types and constants, each with its words after the first.
    definitions: HashMap<u32, (Op, &'a [u32])>,
    names: HashMap<Target, String>,
    decorations: HashMap<(Target, u32), &'a [u32]>,
    /// The id and the pointer type of each global variable.
    pub variables: Vec<(u32, u32)>,
    pub specialization_constants: Vec<u32>,
    pub entries: Vec<Entry<'a>>,
    /// The function, the mode and its operands.
    pub modes: Vec<(u32, u32, &'a [u32])>,
    /// The version in `OpSource`.
    pub source_version: u32,
    pub instruction_count: u32,
    /// The variables that code uses whole, and those of whose blocks it uses a member.
    used: HashSet<Target>,
}

impl<'a> Index<'a> {
    /// `None` if the module has no code.
    pub fn new(binary: &'a Binary) -> Option<Self> {
        let (mut index, mut is_in_code) = (Index::default(), false);
        for (op, operands) in binary.instructions().filter_map(|it| Some((it.op()?, it.words))) {
            is_in_code |= op == Op::Function;
            if is_in_code { index.add_code(op, operands) } else { index.add_declaration(op, operands) }
        }
        is_in_code.then_some(index)
    }

    fn add_declaration(&mut self, op: Op, operands: &'a [u32]) {
        match (op, operands) {
            (Op::Name, [id, name @ ..]) => _ = self.names.insert((*id, None), read_string(name).0),
            (Op::MemberName, [id, member, name @ ..]) => {
                _ = self.names.insert((*id, Some(*member)), read_string(name).0)
            }
            (Op::Decorate | Op::DecorateId | Op::DecorateString, [id, decoration, rest @ ..]) => {
                self.decorations.insert(((*id, None), *decoration), rest);
            }
            (Op::MemberDecorate, [id, member, decoration, rest @ ..]) => {
                self.decorations.insert(((*id, Some(*member)), *decoration), rest);
            }
            (Op::EntryPoint, &[model, function, ref rest @ ..]) => {
                let (name, interface) = read_string(rest);
                self.entries.push(Entry { model, function, name, interface });
            }
            (Op::ExecutionMode, [function, mode, rest @ ..]) => self.modes.push((*function, *mode, rest)),
            (Op::Source, &[_, version, ..]) => self.source_version = version,
            (Op::Variable, &[ty, id, ..]) => self.variables.push((id, ty)),
            (Op::Constant | Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse, &[_, id, ..]) => {
                self.specialization_constants.extend((op != Op::Constant).then_some(id));
                self.definitions.insert(id, (op, operands));
            }
            (_, &[id, ..]) if op.is_type() && op != Op::TypeForwardPointer => {
                _ = self.definitions.insert(id, (op, operands))
            }
            _ => {}
        }
    }

    fn add_code(&mut self, op: Op, operands: &[u32]) {
        self.instruction_count += 1;
        match (op, operands) {
            (Op::AccessChain | Op::InBoundsAccessChain, &[_, _, base, first, ..]) => {
                self.used.insert((base, self.constant(first)));
            }
            (Op::Load | Op::CopyObject, &[_, _, pointer, ..]) => _ = self.used.insert((pointer, None)),
            _ => {}
        }
    }

    /// The opcode of a type or constant, and its words after the first.
    pub fn definition(&self, id: u32) -> (Op, &'a [u32]) {
        self.definitions.get(&id).copied().unwrap_or((Op::Nop, &[]))
    }

    /// The low word of a constant, or of the default of a specialisation constant.
    pub fn constant(&self, id: u32) -> Option<u32> {
        if let (Op::Constant | Op::SpecConstant, &[_, _, value, ..]) = self.definition(id) { Some(value) } else { None }
    }

    pub fn name(&self, target: Target) -> String {
        self.names.get(&target).cloned().unwrap_or_default()
    }

    pub fn decoration(&self, target: Target, decoration: Decoration) -> Option<&'a [u32]> {
        self.decorations.get(&(target, decoration as u32)).copied()
    }

    /// The first operand of a decoration.
    pub fn number(&self, target: Target, decoration: Decoration) -> Option<u32> {
        self.decoration(target, decoration)?.first().copied()
    }

    pub fn uses_member(&self, variable: u32, member: u32) -> bool {
        self.used.contains(&(variable, None)) || self.used.contains(&(variable, Some(member)))
    }

    /// The type under all array dimensions, their product, which is 0 if one is unbounded, and the innermost stride.
    pub fn innermost(&self, mut ty: u32) -> (u32, Option<u32>, u32) {
        const MOST_DIMENSIONS: usize = 256;
        let (mut count, mut stride) = (None, 0);
        for _ in 0..MOST_DIMENSIONS {
            let (element, length) = match self.definition(ty) {
                (Op::TypeArray, &[_, element, length]) => (element, self.constant(length).unwrap_or(0)),
                (Op::TypeRuntimeArray, &[_, element]) => (element, 0),
                _ => break,
            };
            stride = self.number((ty, None), Decoration::ArrayStride).unwrap_or(0);
            (ty, count) = (element, Some(length.saturating_mul(count.unwrap_or(1))));
        }
        (ty, count, stride)
    }
}
