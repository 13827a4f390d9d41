//! Parses metadata: numbered nodes, named lists, attachments and operands.

use rustc_hash::FxHashMap;

use super::cursor::{Cursor, Name};
use super::lexer::Kind;
use super::{Parser, Result};
use crate::{DebugKind, Md, MdId, MdKind, NamedMetadata};

/// Finding a kind by its name is a linear search.
const MOST_KINDS: u32 = 256;

impl<'a> Parser<'a> {
    pub(super) fn node_heading(&mut self) -> Result<MdId> {
        let id = self.module.metadata.reserve();
        self.cursor.advance().define(&mut self.names.nodes, id).map(|()| id)
    }

    pub(super) fn node_definition(&mut self, id: MdId) -> Result<()> {
        self.cursor.expect("=")?;
        let distinct = self.cursor.eat("distinct");
        let contents = self.node_contents()?;
        self.module.metadata.fill(id, contents.view(distinct));
        Ok(())
    }

    pub(super) fn read_named_metadata(&mut self, starts: &[Cursor<'a>]) -> Result<()> {
        let mut defined = FxHashMap::default();
        self.read_each(starts, |parser| {
            let name = parser.cursor.advance();
            name.define(&mut defined, ())?;
            ["=", "!", "{"].into_iter().try_for_each(|mark| parser.cursor.expect(mark))?;
            let nodes = parser.list("}", Self::node)?;
            parser.module.metadata.named.push(NamedMetadata { name: name.name().text().into(), nodes });
            Ok(())
        })
    }

    /// `!kind !0`
    pub(super) fn attachment(&mut self, is_of_instruction: bool) -> Result<(MdKind, MdId)> {
        let name = self.cursor.take(Kind::Metadata, "a kind of metadata, such as '!dbg'")?;
        let (kind, node) = (self.module.metadata.kind(&name.name().text()), self.node()?);
        let is_location = self.module.metadata.debug_kind(node) == Some(DebugKind::Location);
        match kind {
            MdKind::DBG if !(is_of_instruction && is_location) => Err(name.blame("gives an instruction a DILocation")),
            MdKind(MOST_KINDS..) => Err(name.error(format!("there are more than {MOST_KINDS} kinds of metadata"))),
            _ => Ok((kind, node)),
        }
    }

    /// The number of a node, or one that is spelled out.
    pub(super) fn node(&mut self) -> Result<MdId> {
        if self.cursor.token.kind == Kind::Metadata && matches!(self.cursor.name(), Name::Number(_)) {
            return self.cursor.take_defined(&self.names.nodes).copied();
        }
        let contents = self.node_contents()?;
        Ok(self.module.metadata.intern(contents.view(false)))
    }

    pub(super) fn metadata_operand(&mut self) -> Result<Option<MdId>> {
        if self.cursor.eat("null") {
            return Ok(None);
        }
        if let Some(id) = self.string_or_node()? {
            return Ok(Some(id));
        }
        let value = self.typed_constant()?;
        Ok(Some(self.module.metadata.value(value)))
    }

    /// Whatever starts with `!`, if that comes next.
    pub(super) fn string_or_node(&mut self) -> Result<Option<MdId>> {
        if self.cursor.is("!") && self.cursor.following().token.kind == Kind::String {
            self.cursor.advance();
            return Ok(Some(self.module.metadata.intern(Md::String(&self.cursor.string()?))));
        }
        self.cursor.token.text.starts_with('!').then(|| self.node()).transpose()
    }

    fn node_contents(&mut self) -> Result<Contents> {
        if self.cursor.eat("!") {
            self.cursor.expect("{")?;
            return Ok(Contents { kind: None, operands: self.list("}", Self::metadata_operand)?, numbers: Vec::new() });
        }
        let start = self.cursor;
        let kind = self.cursor.expect_with("a node", |word| DebugKind::from_keyword(word.strip_prefix('!')?))?;
        self.debug_node(&start, kind)
    }
}

/// A tuple, or a debug node of some kind.
pub(super) struct Contents {
    pub kind: Option<DebugKind>,
    pub operands: Vec<Option<MdId>>,
    pub numbers: Vec<u64>,
}

impl Contents {
    fn view(&self, distinct: bool) -> Md<'_> {
        let Contents { operands, numbers, .. } = self;
        self.kind.map_or(Md::Node { operands, distinct }, |kind| Md::Debug { kind, operands, numbers, distinct })
    }
}
