//! Metadata operands as Rust values. Every error gathers the path to its operand on the way out.

use std::cell::Cell;

use hlslc_llvm::{self as llvm, Constant, FunctionId, Md, MdId, TypeId, Value};
use hlslc_spec::Version;

use super::writer::{Emit, Writer, emit_as};
use super::{List, MetadataError};
use crate::Numbered;

pub(super) type Result<T> = std::result::Result<T, MetadataError>;

/// A zero-filled array takes no room in a file, so its length needs a limit of its own.
const MAX_ZERO_ARRAY_LEN: u64 = 1 << 16;

pub(super) struct Reader<'a> {
    pub llvm: &'a llvm::Module,
    pub saw_unknown_tag: Cell<bool>,
}

impl Reader<'_> {
    /// Calls `each` with every node of a named list, which may be absent.
    pub fn each_named(&self, name: List, mut each: impl FnMut(Operand<'_>) -> Result<()>) -> Result<()> {
        self.llvm.metadata.find_named(name.name()).unwrap_or_default().iter().enumerate().try_for_each(
            |(position, &id)| {
                each(Operand { reader: self, id: Some(id) }).map_err(|error| error.at(position).in_list(name))
            },
        )
    }

    /// The only node of a named list, if the list is there.
    pub fn named<T: Load>(&self, name: List) -> Result<Option<T>> {
        let mut found = None;
        self.each_named(name, |node| match found.replace(node.load()?) {
            None => Ok(()),
            Some(_) => Err(expected("only one node")),
        })?;
        Ok(found)
    }
}

/// `what` may be the path of a type.
#[cold]
fn invalid(number: u32, what: &str) -> MetadataError {
    MetadataError::new(format!("{number} is not a valid {}", what.rsplit("::").next().unwrap_or(what)))
}

#[cold]
pub(super) fn expected(what: &str) -> MetadataError {
    MetadataError::new(format!("expected {what}"))
}

/// One operand, which may be null.
#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    pub reader: &'a Reader<'a>,
    pub id: Option<MdId>,
}

impl<'a> Operand<'a> {
    pub fn load<T: Load>(self) -> Result<T> {
        T::load(self)
    }

    pub fn operands(self) -> Result<Cursor<'a>> {
        let operands = self.id.and_then(|id| self.reader.llvm.metadata.as_node(id));
        Ok(Cursor { reader: self.reader, operands: operands.ok_or_else(|| expected("a node"))?, position: 0 })
    }

    pub fn exactly(self, count: usize) -> Result<Cursor<'a>> {
        let cursor = self.operands()?;
        match cursor.operands.len() {
            found if found == count => Ok(cursor),
            found => Err(MetadataError::new(format!("expected {count} operands, found {found}"))),
        }
    }

    /// Calls `each` with the tag and value of every pair in a node, which may be null. It answers whether it knows
    /// the tag.
    pub fn tags(self, mut each: impl FnMut(u32, Operand<'_>) -> Result<bool>) -> Result<()> {
        let Some(_) = self.id else { return Ok(()) };
        let mut cursor = self.operands()?;
        while !cursor.is_done() {
            let tag = cursor.next()?;
            if !cursor.with(|value| each(tag, value))? {
                self.reader.saw_unknown_tag.set(true);
            }
        }
        Ok(())
    }

    /// The value of the one tag that a node is known to have, if it is there.
    pub fn only_tag<T: Load>(self, known: u32) -> Result<Option<T>> {
        let mut found = None;
        self.tags(|tag, value| {
            if tag == known {
                found = Some(value.load()?);
            }
            Ok(tag == known)
        })?;
        Ok(found)
    }

    /// The result of `each` for every operand of a node. Null counts as an empty node.
    pub fn list<T>(self, mut each: impl FnMut(Operand<'_>) -> Result<T>) -> Result<Vec<T>> {
        let Some(_) = self.id else { return Ok(Vec::new()) };
        let mut cursor = self.operands()?;
        let mut items = Vec::with_capacity(cursor.remaining());
        while !cursor.is_done() {
            items.push(cursor.with(&mut each)?);
        }
        Ok(items)
    }

    pub fn number<T>(self, what: &str, from_number: impl FnOnce(u32) -> Option<T>) -> Result<T> {
        let number = self.load()?;
        from_number(number).ok_or_else(|| invalid(number, what))
    }

    fn value(self) -> Option<Value> {
        self.reader.llvm.metadata.as_value(self.id?)
    }
}

/// Reads the operands of a node in order.
pub(super) struct Cursor<'a> {
    reader: &'a Reader<'a>,
    operands: &'a [Option<MdId>],
    position: usize,
}

impl Cursor<'_> {
    pub fn with<T>(&mut self, read: impl FnOnce(Operand<'_>) -> Result<T>) -> Result<T> {
        let position = self.position;
        let &id = self.operands.get(position).ok_or_else(|| expected(&format!("more than {position} operands")))?;
        self.position += 1;
        read(Operand { reader: self.reader, id }).map_err(|error| error.at(position))
    }

    pub fn next<T: Load>(&mut self) -> Result<T> {
        self.with(T::load)
    }

    pub fn remaining(&self) -> usize {
        self.operands.len() - self.position
    }

    pub fn is_done(&self) -> bool {
        self.remaining() == 0
    }

    pub fn expect_end(&self) -> Result<()> {
        if self.is_done() { Ok(()) } else { Err(expected(&format!("{} fewer operands", self.remaining()))) }
    }
}

pub(super) trait Load: Sized {
    fn load(operand: Operand<'_>) -> Result<Self>;
}

/// Implements [`Load`] with an expression of the operand.
macro_rules! load_as {
    ($($ty:ty: |$operand:ident| $body:expr;)*) => {$(
        impl Load for $ty {
            fn load($operand: Operand<'_>) -> Result<Self> {
                $body
            }
        }
    )*};
}

pub(super) use load_as;

load_as! {
    Value: |operand| operand.value().filter(|value| value.is_module_level()).ok_or_else(|| expected("a constant"));
    FunctionId: |operand| operand.value().and_then(Value::as_function).ok_or_else(|| expected("a function"));
    TypeId: |operand| Ok(operand.reader.llvm.type_of_constant(operand.load()?));
    u64: |operand| operand.id.and_then(|id| operand.reader.llvm.md_as_int(id)).ok_or_else(|| expected("an integer"));
    u32: |operand| u32::try_from(operand.load::<u64>()?).map_err(|_| expected("a 32-bit integer"));
    u8: |operand| u8::try_from(operand.load::<u64>()?).map_err(|_| expected("an 8-bit integer"));
    bool: |operand| Ok(operand.load::<u64>()? != 0);
    f32: |operand| {
        let bits = operand.value().and_then(|value| operand.reader.llvm.constants.as_float_bits(value));
        bits.map(|bits| f32::from_bits(bits as u32)).ok_or_else(|| expected("a float"))
    };
    String: |operand| match operand.id.map(|id| operand.reader.llvm.metadata.get(id)) {
        Some(Md::String(text)) => Ok(String::from_utf8_lossy(text).into_owned()),
        _ => Err(expected("a string")),
    };
    [u32; 3]: |operand| operand.exactly(3).and_then(|mut record| Ok([record.next()?, record.next()?, record.next()?]));
    Version: |operand| {
        let mut parts = operand.exactly(2)?;
        Ok(Version::new(parts.next()?, parts.next()?))
    };
}

/// Implements [`Load`] and [`Emit`] for enums that are [`Numbered`].
macro_rules! as_numbers {
    ($($name:ident),*) => {
        load_as! { $(crate::$name: |operand| operand.number(std::any::type_name::<Self>(), Self::from_number);)* }
        emit_as! { $(crate::$name: |variant, writer| variant.number().emit(writer);)* }
    };
}

as_numbers!(ComponentType, Interpolation, MeshTopology, Partitioning, TessellatorDomain, TessellatorOutput, Topology);
as_numbers!(FeedbackKind, FlowHint, HitGroupKind, MatrixOrientation, NodeLaunch, ParameterQualifier, SubobjectKind);

impl<T: Load> Load for Option<T> {
    fn load(operand: Operand<'_>) -> Result<Self> {
        operand.id.map(|_| operand.load()).transpose()
    }
}

impl<T: Load> Load for Vec<T> {
    fn load(operand: Operand<'_>) -> Result<Self> {
        operand.list(T::load)
    }
}

/// A constant array of integers, alone in a node.
pub(super) struct Integers(pub Vec<u32>);

impl Integers {
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_iter().map(|value| value as u8).collect()
    }
}

impl Load for Integers {
    fn load(operand: Operand<'_>) -> Result<Self> {
        let llvm = operand.reader.llvm;
        let array: Value = operand.exactly(1)?.next()?;
        let values = match llvm.constants.lookup(array) {
            Some(Constant::Aggregate(members)) => {
                members.iter().map(|&member| llvm.constants.as_int(member).map(|value| value as u32)).collect()
            }
            Some(Constant::Null) => {
                let len = llvm.types.member_count(llvm.type_of_constant(array));
                len.filter(|&len| len <= MAX_ZERO_ARRAY_LEN).map(|len| vec![0; len as usize])
            }
            _ => None,
        };
        values.map(Integers).ok_or_else(|| expected("an array of integers").at(0))
    }
}
