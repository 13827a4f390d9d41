//! Reads the bitcode of any version of DXC.
//!
//! The input is not trusted. Memory and time stay in proportion to its size, every id of the result is in range, and
//! every operand has a type that suits its instruction. Dominance is not checked. What HLSL cannot give rise to, such
//! as recursive types, aliases and exceptions, is refused.

mod attributes;
mod constants;
mod function;
mod instruction;
mod metadata;
mod stream;
mod symbols;
mod types;

use rustc_hash::FxHashMap;

use super::codes::{self, block};
use crate::limits::MAX_DEPTH;
use crate::{AttributeSet, Attributes, FunctionId, GlobalId, MdId, MdKind, Module, TypeId, Value};
use stream::{Block, Entry, Fields, Stream, operand_buffer};

/// Why bitcode could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} (at byte {offset} of the bitcode)")]
pub struct ReadError {
    pub message: String,
    /// How many bytes into the bitcode reading stopped.
    pub offset: usize,
}

type Result<T> = std::result::Result<T, &'static str>;

pub fn read(bytes: &[u8]) -> std::result::Result<Module, ReadError> {
    const TYPICAL_COUNT: usize = 256;
    let (values, metadata) = (Vec::with_capacity(TYPICAL_COUNT), Vec::with_capacity(TYPICAL_COUNT));
    let tables = Tables { values, metadata, ..Tables::default() };
    let mut reader = Reader { stream: Stream::new(bytes), module: Module::default(), tables };
    let outcome = reader.read_module().map_err(str::to_owned);
    let outcome = outcome.and_then(|()| crate::verify::verify_types(&reader.module).map_err(|error| error.to_string()));
    match outcome {
        Ok(()) => Ok(reader.module),
        Err(message) => Err(ReadError { message, offset: bytes.len().min(reader.stream.position / 8) }),
    }
}

struct Reader<'a> {
    stream: Stream<'a>,
    module: Module,
    tables: Tables,
}

/// What the numbers of the file stand for.
#[derive(Default)]
struct Tables {
    types: Vec<TypeId>,
    /// The module's values, and then those of the function being read.
    values: Vec<Value>,
    /// Likewise for metadata.
    metadata: Vec<MdId>,
    kinds: FxHashMap<u64, MdKind>,
    attribute_groups: FxHashMap<u64, (u64, AttributeSet)>,
    /// Each with what it costs to copy.
    attribute_lists: Vec<(Attributes, usize)>,
    sections: Vec<String>,
    initializers: Vec<(GlobalId, u64)>,
    /// The functions whose bodies are still to come, in order.
    awaiting_body: std::collections::VecDeque<FunctionId>,
    /// Indexed by [`TypeId`] and [`ConstantId`](crate::ConstantId).
    type_extents: Extents,
    constant_extents: Extents,
}

impl Tables {
    fn ty(&self, fields: &mut Fields<'_>) -> Result<TypeId> {
        fields.take_from(&self.types, "a record names a type that is not defined")
    }

    fn value(&self, fields: &mut Fields<'_>) -> Result<Value> {
        fields.take_from(&self.values, "a record names a value that is not defined")
    }

    fn node(&self, fields: &mut Fields<'_>) -> Result<MdId> {
        fields.take_from(&self.metadata, "a record names metadata that is not defined")
    }
}

/// How deep each type or constant is, and how many parts it has when spelled out. Sharing could make either huge.
#[derive(Default)]
struct Extents(Vec<(u32, usize)>);

impl Extents {
    /// Records the row at `index`, made of the rows at `parts`. One that has a name is spelled by that alone.
    fn add(&mut self, index: usize, parts: impl Iterator<Item = usize>, is_named: bool, limit: usize) -> Result<()> {
        let (depth, size) = parts
            .map(|part| self.0.get(part).copied().unwrap_or((0, 1)))
            .fold((0, 1usize), |(depth, size), part| (depth.max(part.0 + 1), size.saturating_add(part.1)));
        if depth > MAX_DEPTH || size > limit {
            return Err("a type or constant is nested too deeply");
        }
        self.0.resize(self.0.len().max(index + 1), (0, 1));
        self.0[index] = (depth, if is_named { 1 } else { size });
        Ok(())
    }
}

impl Reader<'_> {
    fn read_module(&mut self) -> Result<()> {
        let mut outer = self.stream.open()?;
        if outer.id != block::MODULE {
            return Err("the first block is not a module, so this is not bitcode of LLVM 3.7");
        }
        let mut operands = operand_buffer();
        while let Some(entry) = self.stream.next(&mut outer, &mut operands)? {
            match entry {
                Entry::Block(inner) => self.read_module_block(inner)?,
                Entry::Record(code) => self.read_module_record(code, Fields(&operands))?,
            }
        }
        if !self.tables.awaiting_body.is_empty() {
            return Err("a defined function has no body");
        }
        for &(global, number) in &self.tables.initializers {
            self.module[global].initializer = Some(self.tables.value(&mut Fields(&[number]))?);
        }
        Ok(())
    }

    fn read_module_block(&mut self, inner: Block) -> Result<()> {
        match inner.id {
            block::INFO => self.stream.read_info(&inner),
            block::ATTRIBUTE_GROUPS => self.for_each_record(inner, Self::read_attribute_group),
            block::ATTRIBUTE_LISTS => self.for_each_record(inner, Self::read_attribute_list),
            block::TYPES => self.read_types(inner),
            block::CONSTANTS => self.read_constants(inner),
            block::METADATA => self.read_metadata(inner),
            block::SYMBOLS => self.for_each_record(inner, Self::read_symbol),
            block::FUNCTION => self.read_function(inner),
            block::USE_LISTS => {
                self.stream.skip(&inner);
                Ok(())
            }
            _ => Err("the module has a block that LLVM 3.7 does not define"),
        }
    }

    fn read_module_record(&mut self, code: u64, mut fields: Fields<'_>) -> Result<()> {
        match code {
            codes::module::VERSION if fields.take()? == codes::module::RELATIVE_IDS => {}
            codes::module::VERSION => return Err("this is not bitcode of LLVM 3.7"),
            codes::module::TRIPLE => self.module.triple = fields.text().into(),
            codes::module::DATA_LAYOUT => self.module.data_layout = fields.text().into(),
            codes::module::SECTION_NAME => self.tables.sections.push(fields.text()),
            codes::module::GLOBAL => self.read_global(fields)?,
            codes::module::FUNCTION => self.read_prototype(fields)?,
            codes::module::COMDAT => {}
            _ => return Err("the module has a record that DXIL does not allow"),
        }
        Ok(())
    }

    fn for_each_record(
        &mut self,
        mut block: Block,
        mut read: impl FnMut(&mut Self, u64, Fields<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut operands = operand_buffer();
        while let Some(code) = self.stream.next_record(&mut block, &mut operands)? {
            read(self, code, Fields(&operands))?;
        }
        Ok(())
    }
}

fn take_align(fields: &mut Fields<'_>) -> Result<u32> {
    codes::decode_align(fields.take()?).ok_or("an alignment is out of range")
}
