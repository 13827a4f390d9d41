//! Writes what the entry points reach, with ids numbered in the order in which they appear.

mod liveness;
mod needs;
mod tables;

use spirv::{AddressingModel, Capability, MemoryModel, Op, StorageClass};

use crate::instruction::string_words;
use crate::{Id, Instruction, Instructions, Module, Operand, Version};
use liveness::Liveness;
use needs::Needs;

const BOUND_POSITION: usize = 3;
/// Vulkan's least limit.
const MOST_IDS: u32 = 0x3f_ffff;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    /// The module needs this extension, which the environment does not allow.
    #[error("the SPIR-V extension '{0}' is needed, but no -fspv-extension names it")]
    Extension(&'static str),
    /// The module needs a later version for this capability.
    #[error("the capability '{:?}' needs SPIR-V 1.{} or later; choose that with -fspv-target-env", .0, *.1 as u32)]
    Version(Capability, Version),
    /// Something live declares the capability, and the code was made for the other model.
    #[error("the Vulkan memory model is needed; choose it with -fspv-use-vulkan-memory-model")]
    MemoryModel,
    #[error("a SPIR-V instruction would exceed 65,535 words")]
    InstructionTooLong,
    #[error("the SPIR-V module would need more ids than -fspv-max-id allows")]
    TooManyIds,
}

struct Writer<'a> {
    module: &'a Module,
    live: &'a Liveness,
    words: Vec<u32>,
    numbering: Numbering,
    has_long_instruction: bool,
}

struct Numbering {
    /// By id, its number in the output, or 0 until it has one.
    numbers: Vec<u32>,
    last: u32,
}

impl Module {
    pub fn write(&self) -> Result<Vec<u32>, WriteError> {
        const TYPICAL_WORDS: usize = 8;
        let live = &Liveness::of(self);
        let needs = Needs::of(self, live)?;
        if needs.has(Capability::VulkanMemoryModel) && !self.environment.has_vulkan_memory_model {
            return Err(WriteError::MemoryModel);
        }
        let mut words = Vec::with_capacity(self.id_bound() * TYPICAL_WORDS);
        words.extend([spirv::MAGIC_NUMBER, 1 << 16 | (self.environment.version as u32) << 8, 0, 0, 0]);
        let numbering = Numbering { numbers: vec![0; self.id_bound()], last: 0 };
        let mut writer = Writer { module: self, live, words, numbering, has_long_instruction: false };
        writer.preamble(&needs);
        writer.entries();
        writer.declarations();
        for (code, uses) in self.functions.iter().zip(&live.functions) {
            writer.function(code, &uses.variables);
        }
        writer.words[BOUND_POSITION] = writer.numbering.last + 1;
        match writer {
            Writer { has_long_instruction: true, .. } => Err(WriteError::InstructionTooLong),
            Writer { numbering, .. } if numbering.last >= self.environment.id_limit.unwrap_or(MOST_IDS) => {
                Err(WriteError::TooManyIds)
            }
            Writer { words, .. } => Ok(words),
        }
    }

    /// The storage class of `id`, if it is a variable.
    pub fn class_of(&self, id: Id) -> Option<StorageClass> {
        StorageClass::from_u32(self.declaration(id).filter(|it| it.is(Op::Variable))?.literal(0)?)
    }
}

impl Writer<'_> {
    fn preamble(&mut self, needs: &Needs) {
        for &capability in &needs.capabilities {
            self.framed(Op::Capability as u16, |writer| writer.words.push(capability));
        }
        for extension in &needs.extensions {
            self.framed(Op::Extension as u16, |writer| writer.words.extend(string_words(extension)));
        }
        self.declared(|it| it.is(Op::ExtInstImport));
        let has_addresses = needs.has(Capability::PhysicalStorageBufferAddresses);
        let addressing =
            if has_addresses { AddressingModel::PhysicalStorageBuffer64 } else { AddressingModel::Logical };
        let memory = if needs.has(Capability::VulkanMemoryModel) { MemoryModel::Vulkan } else { MemoryModel::GLSL450 };
        self.framed(Op::MemoryModel as u16, |writer| writer.words.extend([addressing as u32, memory as u32]));
    }

    fn entries(&mut self) {
        let (module, live) = (self.module, self.live);
        let is_listed = |&variable: &Id| match module.class_of(variable) {
            Some(StorageClass::Input | StorageClass::Output) => true,
            Some(StorageClass::Function) => false,
            _ => module.environment.version >= Version::V1_4,
        };
        for entry in &module.entries {
            self.framed(Op::EntryPoint as u16, |writer| {
                writer.words.push(entry.model as u32);
                writer.id(entry.function);
                writer.words.extend(string_words(&entry.name));
                live.variables_of(entry.function).iter().copied().filter(is_listed).for_each(|id| writer.id(id));
            });
        }
        module.execution_modes.iter().for_each(|mode| self.instruction(mode));
    }

    fn declarations(&mut self) {
        let (module, live) = (self.module, self.live);
        self.declared(|it| it.is(Op::String));
        let sources = || module.sources.iter();
        sources().filter(|it| !it.is(Op::ModuleProcessed)).for_each(|it| self.instruction(it));
        module.annotations.names.iter().filter(|it| live.has_target_of(it)).for_each(|it| self.instruction(it));
        sources().filter(|it| it.is(Op::ModuleProcessed)).for_each(|it| self.instruction(it));
        live.decorations(module).for_each(|it| self.instruction(it));
        let is_local = |it: &Instruction| it.is(Op::Variable) && it.literal(0) == Some(StorageClass::Function as u32);
        let is_global = |it: &Instruction| !it.is(Op::String) && !it.is(Op::ExtInstImport) && !is_local(it);
        let early = live.needed_before_their_targets(module);
        let is_early = |it: &Instruction| it.result.is_some_and(|id| early.contains(&id));
        if !early.is_empty() {
            self.declared(|it| is_global(it) && is_early(it));
        }
        self.declared(|it| is_global(it) && !is_early(it));
    }

    /// Writes the live declarations that are `chosen`.
    fn declared(&mut self, chosen: impl Fn(&Instruction) -> bool) {
        let (module, live) = (self.module, self.live);
        live.declarations(module).filter(chosen).for_each(|it| self.instruction(it));
    }

    fn function(&mut self, code: &Instructions, variables: &[Id]) {
        let module = self.module;
        let mut locals = variables.iter().filter(|&&id| module.class_of(id) == Some(StorageClass::Function));
        for instruction in code.iter() {
            self.instruction(instruction);
            if instruction.is(Op::Label) {
                locals.by_ref().filter_map(|&id| module.declaration(id)).for_each(|it| self.instruction(it));
            }
        }
    }

    fn instruction(&mut self, Instruction { opcode, ty, result, operands }: Instruction<'_>) {
        self.framed(opcode, |writer| {
            if let Some(ty) = ty {
                writer.id(ty);
            }
            if let Some(result) = result {
                writer.id(result);
            }
            writer.words.extend(operands.iter().map(|&operand| match operand {
                Operand::Id(id) => writer.numbering.of(id),
                Operand::Literal(word) => word,
            }));
        });
    }

    #[inline]
    fn framed(&mut self, opcode: u16, write_operands: impl FnOnce(&mut Self)) {
        let start = self.words.len();
        self.words.push(0);
        write_operands(self);
        let count = self.words.len() - start;
        self.has_long_instruction |= count > u16::MAX.into();
        self.words[start] = (count as u32) << 16 | u32::from(opcode);
    }

    #[inline]
    fn id(&mut self, id: Id) {
        self.words.push(self.numbering.of(id));
    }
}

impl Numbering {
    #[inline]
    fn of(&mut self, id: Id) -> u32 {
        let number = &mut self.numbers[id.index()];
        if *number == 0 {
            self.last += 1;
            *number = self.last;
        }
        *number
    }
}
