//! Parses the text of LLVM 3.7, as far as a [`Module`] can hold it.
//!
//! The input is not trusted: the limits are those of the bitcode reader, and the result is verified. Anything may be used
//! before its definition, so the definitions are first only found, and then read kind by kind.

mod attributes;
mod constants;
mod cursor;
mod debug;
mod function;
mod instruction;
mod lexer;
mod metadata;
mod outline;
mod symbols;
mod types;

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::{AttributeSet, MdId, Module, TypeId, Value};
use cursor::{Cursor, Name};
use outline::Outline;

/// Why text is not a module.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    pub message: String,
    /// The positions of the text at fault; `0..0` if it is no one place.
    pub span: Range<u32>,
}

type Result<T> = std::result::Result<T, ParseError>;

/// Errors, instructions and functions get positions in `text`, whose first byte is at `first_position`. The last
/// position must fit in 32 bits.
pub fn parse(text: &str, first_position: u32) -> Result<Module> {
    let mut cursor = Cursor::new(text, first_position);
    let outline = Outline::of(&mut cursor)?;
    let mut parser = Parser { cursor, module: Module::default(), names: Names::default(), type_depths: Vec::new() };
    parser.read_module(&outline)?;
    match crate::verify(&parser.module) {
        Ok(()) => Ok(parser.module),
        Err(error) => Err(ParseError { message: error.message, span: error.position..error.position }),
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    module: Module,
    names: Names<'a>,
    /// By [`TypeId`], for the types that have been measured.
    type_depths: Vec<Option<u32>>,
}

/// What the names and numbers of the text stand for, outside functions.
#[derive(Default)]
struct Names<'a> {
    structs: FxHashMap<Name<'a>, TypeId>,
    symbols: FxHashMap<Name<'a>, Value>,
    attribute_groups: FxHashMap<Name<'a>, AttributeSet>,
    nodes: FxHashMap<Name<'a>, MdId>,
}

impl<'a> Parser<'a> {
    fn read_module(&mut self, outline: &Outline<'a>) -> Result<()> {
        self.read_each(&outline.targets, Self::target)?;
        self.read_each(&outline.comdats, Self::comdat)?;
        self.read_structs(&outline.structs)?;
        self.read_each(&outline.attribute_groups, Self::attribute_group)?;
        let globals = self.read_starts(&outline.globals, Self::global_heading)?;
        let functions = self.read_starts(&outline.functions, Self::function_heading)?;
        let nodes = self.read_starts(&outline.nodes, Self::node_heading)?;
        self.read_rests(globals, Self::global_contents)?;
        self.read_rests(nodes, Self::node_definition)?;
        self.read_named_metadata(&outline.named_metadata)?;
        self.read_rests(functions, Self::function_contents)
    }

    fn read_each(&mut self, starts: &[Cursor<'a>], mut read: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.read_rests(starts.iter().map(|&start| (start, ())), |parser, ()| read(parser))
    }

    /// Reads as much of each definition as others need to know, and gives the places to go on from.
    fn read_starts<T>(
        &mut self,
        starts: &[Cursor<'a>],
        read: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<(Cursor<'a>, T)>> {
        let read_start = |&start| {
            self.cursor = start;
            let heading = read(self)?;
            Ok((self.cursor, heading))
        };
        starts.iter().map(read_start).collect()
    }

    fn read_rests<T>(
        &mut self,
        rests: impl IntoIterator<Item = (Cursor<'a>, T)>,
        mut read: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        rests.into_iter().try_for_each(|(rest, heading)| {
            self.cursor = rest;
            read(self, heading)?;
            outline::expect_end_of_definition(&self.cursor)
        })
    }

    /// Reads items with commas between them, and then `close`.
    fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while self.cursor.list_goes_on(items.is_empty(), close)? {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn target(&mut self) -> Result<()> {
        self.cursor.expect("target")?;
        let field = match () {
            () if self.cursor.eat("triple") => &mut self.module.triple,
            () if self.cursor.eat("datalayout") => &mut self.module.data_layout,
            () => return Err(self.cursor.unexpected("'triple' or 'datalayout'")),
        };
        self.cursor.expect("=")?;
        let (start, text) = (self.cursor, self.cursor.text()?);
        // The printer writes it as it is.
        if text.contains(|it: char| !it.is_ascii_graphic() || matches!(it, '"' | '\\')) {
            return Err(start.error("a target has only letters, digits and punctuation"));
        }
        *field = text.into();
        Ok(())
    }
}
