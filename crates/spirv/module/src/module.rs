//! The module being built: its ids, declarations, functions and entry points.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use spirv::{ExecutionMode, ExecutionModel, Op, StorageClass};

use crate::annotations::Annotations;
use crate::{Environment, Id, Instruction, Instructions, Operand, Requirement, string_operands};

/// In place of a position among the declarations.
const UNDECLARED: u32 = u32::MAX;

pub(crate) struct Entry {
    pub model: ExecutionModel,
    pub function: Id,
    pub name: String,
}

pub struct Module {
    pub environment: Environment,
    /// For each id, where it is in `declarations`.
    positions: Vec<u32>,
    /// All that has a result and is not code, each after what it refers to.
    pub(crate) declarations: Instructions,
    /// Shared declarations, with the hash of each and what tells it from others with the same operands.
    interned: HashTable<(u64, Id, u32)>,
    /// `uint`, `float` and the smallest constants of `uint`, which are asked for all the time.
    pub(crate) word: Option<Id>,
    pub(crate) single: Option<Id>,
    pub(crate) small_words: [Option<Id>; 16],
    pub(crate) annotations: Annotations,
    /// From `OpFunction` to `OpFunctionEnd`, without variables.
    pub(crate) functions: Vec<Instructions>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) execution_modes: Instructions,
    /// `OpSource`, its continuations and `OpModuleProcessed`.
    pub(crate) sources: Instructions,
    /// What stays though unused, each with the function of the entry point that lists it.
    pub(crate) kept: Vec<(Id, Option<Id>)>,
    /// Each holds if its id is written, or always if it has none.
    pub(crate) requirements: Vec<(Option<Id>, Requirement)>,
}

impl Module {
    pub fn new(environment: Environment) -> Module {
        const TYPICAL_DECLARATIONS: usize = 96;
        let mut positions = Vec::with_capacity(4 * TYPICAL_DECLARATIONS);
        positions.push(UNDECLARED);
        Module {
            environment,
            positions,
            declarations: Instructions::with_capacity(TYPICAL_DECLARATIONS),
            interned: HashTable::with_capacity(TYPICAL_DECLARATIONS),
            word: None,
            single: None,
            small_words: Default::default(),
            annotations: Annotations::with_capacity(TYPICAL_DECLARATIONS),
            functions: Vec::new(),
            entries: Vec::new(),
            execution_modes: Instructions::default(),
            sources: Instructions::default(),
            kept: Vec::new(),
            requirements: Vec::new(),
        }
    }

    /// An id for a function, or for something in one.
    #[inline]
    pub fn new_id(&mut self) -> Id {
        self.positions.push(UNDECLARED);
        Id(NonZeroU32::new(self.positions.len() as u32 - 1).expect("position 0 is taken"))
    }

    /// More than the [index](Id::index) of any id.
    pub fn id_bound(&self) -> usize {
        self.positions.len()
    }

    /// Orders ids as they were declared.
    pub(crate) fn position(&self, id: Id) -> u32 {
        self.positions[id.index()]
    }

    /// The instruction that declares `id`, unless that is in a function.
    #[inline]
    pub fn declaration(&self, id: Id) -> Option<Instruction<'_>> {
        let position = self.positions[id.index()];
        (position != UNDECLARED).then(|| self.declarations.get(position as usize))
    }

    /// The type of a constant or a variable. That of a variable is a pointer.
    #[inline]
    pub fn type_of(&self, id: Id) -> Option<Id> {
        self.declaration(id)?.ty
    }

    /// Adds any declaration, even if there is an equal one.
    pub fn declare(&mut self, opcode: u16, ty: Option<Id>, operands: &[Operand]) -> Id {
        let id = self.new_id();
        self.declare_as(id, opcode, ty, operands);
        id
    }

    /// As [`Self::declare`], for an id from [`Self::new_id`].
    pub fn declare_as(&mut self, id: Id, opcode: u16, ty: Option<Id>, operands: &[Operand]) {
        let position = self.declarations.push(Instruction { opcode, ty, result: Some(id), operands });
        self.positions[id.index()] = position as u32;
    }

    /// Adds any declaration, unless an equal one was added in this way.
    pub fn intern(&mut self, opcode: u16, ty: Option<Id>, operands: &[Operand]) -> Id {
        self.intern_variant(opcode, ty, operands, 0).0
    }

    /// As [`Self::intern`], but apart from those of another `variant`. Also returns whether it is new.
    pub(crate) fn intern_variant(
        &mut self,
        opcode: u16,
        ty: Option<Id>,
        operands: &[Operand],
        variant: u32,
    ) -> (Id, bool) {
        let hash = FxBuildHasher.hash_one((opcode, ty, operands, variant));
        let is_equal = |&(other_hash, id, other_variant): &(u64, Id, u32)| {
            (other_hash, other_variant) == (hash, variant)
                && self.declaration(id) == Some(Instruction { opcode, ty, result: Some(id), operands })
        };
        if let Some(&(_, id, _)) = self.interned.find(hash, is_equal) {
            return (id, false);
        }
        let id = self.declare(opcode, ty, operands);
        self.interned.insert_unique(hash, (hash, id, variant), |known| known.0);
        (id, true)
    }

    /// A set of extended instructions.
    pub fn import(&mut self, name: &str) -> Id {
        self.intern(Op::ExtInstImport as u16, None, &string_operands(name).collect::<SmallVec<[_; 12]>>())
    }

    /// An `OpString`.
    pub fn string(&mut self, text: &str) -> Id {
        self.intern(Op::String as u16, None, &string_operands(text).collect::<SmallVec<[_; 12]>>())
    }

    /// A new variable that holds a `pointee`. One of class `Function` is written in the one function that uses it.
    pub fn variable(&mut self, class: StorageClass, pointee: Id) -> Id {
        let ty = self.pointer(class, pointee);
        self.declare(Op::Variable as u16, Some(ty), &[Operand::Literal(class as u32)])
    }

    pub fn initialized_variable(&mut self, class: StorageClass, pointee: Id, initializer: Id) -> Id {
        let ty = self.pointer(class, pointee);
        self.declare(Op::Variable as u16, Some(ty), &[Operand::Literal(class as u32), initializer.into()])
    }

    /// `code` runs from `OpFunction` to `OpFunctionEnd`, and has no `OpVariable`.
    pub fn add_function(&mut self, code: Instructions) {
        self.functions.push(code);
    }

    /// Its interface is what `function` uses, and what [`Self::keep_in_interface`] adds.
    pub fn add_entry(&mut self, model: ExecutionModel, function: Id, name: &str) {
        self.entries.push(Entry { model, function, name: name.to_owned() });
    }

    /// Does nothing if the function has this mode already.
    pub fn execution_mode(&mut self, function: Id, mode: ExecutionMode, literals: &[u32]) {
        let operands: SmallVec<[_; 4]> = literals.iter().map(|&word| Operand::Literal(word)).collect();
        self.execution_mode_with(function, mode as u32, &operands);
    }

    /// As [`Self::execution_mode`], for any mode. With ids as operands it is an `OpExecutionModeId`.
    pub fn execution_mode_with(&mut self, function: Id, mode: u32, operands: &[Operand]) {
        let has_ids = operands.iter().any(|operand| operand.as_id().is_some());
        let operands = [&[function.into(), mode.into()], operands].concat();
        // Only a mode from an extension may come again with other operands, as for each width of float.
        let telling = if mode < ExecutionMode::SubgroupUniformControlFlowKHR as u32 { 2 } else { operands.len() };
        if !self.execution_modes.iter().any(|known| known.operands.starts_with(&operands[..telling])) {
            let op = if has_ids { Op::ExecutionModeId } else { Op::ExecutionMode };
            self.execution_modes.push(Instruction::new(op, &operands));
        }
    }

    /// Adds an `OpSource`, `OpSourceContinued` or `OpModuleProcessed`.
    pub fn add_source(&mut self, op: Op, operands: &[Operand]) {
        self.sources.push(Instruction::new(op, operands));
    }

    /// Writes `id` even if nothing uses it.
    pub fn keep(&mut self, id: Id) {
        self.kept.push((id, None));
    }

    /// Treats `variable` as used by the entry point of `function`. Those kept are listed first, in this order.
    pub fn keep_in_interface(&mut self, function: Id, variable: Id) {
        self.kept.push((variable, Some(function)));
    }

    /// Declares a capability or extension if `id` is written. What types, storage classes, decorations, built-ins,
    /// execution modes and instructions plainly need is found without this.
    pub fn require_for(&mut self, id: Id, requirement: impl Into<Requirement>) {
        self.requirements.push((Some(id), requirement.into()));
    }

    pub fn require(&mut self, requirement: impl Into<Requirement>) {
        let requirement = (None, requirement.into());
        if !self.requirements.contains(&requirement) {
            self.requirements.push(requirement);
        }
    }
}
