//! Parses the body of a function: its blocks, and the names of its values.
//!
//! A value or block gets its id where it is first mentioned, so a use before the definition needs no mending.

use rustc_hash::FxHashMap;

use super::cursor::{Cursor, Name};
use super::lexer::Kind;
use super::{Parser, Result};
use crate::{BlockId, Body, Flags, InstId, Op, TypeId, Value};

pub(super) struct FunctionParser<'p, 'a> {
    pub parser: &'p mut Parser<'a>,
    pub body: Body,
    locals: FxHashMap<Name<'a>, Local<'a>>,
    /// What the next value or block without a name is called.
    next_number: u32,
}

struct Local<'a> {
    value: Value,
    /// The first use, until the definition comes.
    early_use: Option<Cursor<'a>>,
}

impl<'p, 'a> FunctionParser<'p, 'a> {
    pub fn new(parser: &'p mut Parser<'a>, body: Body) -> Self {
        FunctionParser { parser, body, locals: FxHashMap::default(), next_number: 0 }
    }

    pub fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.parser.cursor
    }

    pub fn body(mut self, param_names: &[Option<Cursor<'a>>]) -> Result<Body> {
        for (position, &name) in param_names.iter().enumerate() {
            self.define(name, self.body.params[position], |_| Value::argument(position))?;
        }
        self.cursor().expect("{")?;
        while self.body.order.is_empty() || !self.cursor().eat("}") {
            self.block()?;
        }
        match self.locals.values().filter_map(|local| local.early_use).min_by_key(Cursor::position) {
            Some(undefined) => Err(undefined.blame("is not defined")),
            None => Ok(self.body),
        }
    }

    fn block(&mut self) -> Result<()> {
        let label = (self.cursor().token.kind == Kind::Label).then(|| self.cursor().advance());
        let block = self.define(label, TypeId::LABEL, |body| body.create_block().value())?;
        let block = block.as_block().expect("only a block has the type of a label");
        self.body.order.push(block);
        while self.body.terminator(block).is_none() {
            self.append_instruction(block)?;
        }
        Ok(())
    }

    fn append_instruction(&mut self, block: BlockId) -> Result<()> {
        let position = self.cursor().position();
        let name = (self.cursor().token.kind == Kind::Local).then(|| self.cursor().advance());
        if name.is_some() {
            self.cursor().expect("=")?;
        }
        let parsed = self.instruction()?;
        let inst = match (name, parsed.ty) {
            (Some(name), TypeId::VOID) => return Err(name.blame("names an instruction that has no result")),
            (None, TypeId::VOID) => placeholder(&mut self.body, TypeId::VOID),
            (_, ty) => {
                let value = self.define(name, ty, |body| placeholder(body, ty).value())?;
                value.as_inst().expect("what is used before its definition is a block or an instruction")
            }
        };
        let filled = &mut self.body[inst];
        (filled.op, filled.flags, filled.position) = (parsed.op, parsed.flags, position);
        self.body.set_operands(inst, &parsed.operands);
        self.body.call_attributes.extend(parsed.attributes.map(|attributes| (inst, attributes)));
        self.body.place(block, inst);
        while self.cursor().eat(",") {
            let (kind, node) = self.parser.attachment(true)?;
            self.body.attach(inst, kind, node);
        }
        Ok(())
    }

    /// Gives the value that earlier uses of the name have, or else a new one from `create`.
    fn define(
        &mut self,
        written: Option<Cursor<'a>>,
        ty: TypeId,
        create: impl FnOnce(&mut Body) -> Value,
    ) -> Result<Value> {
        let name = written.map_or(Name::Number(self.next_number), |written| written.name());
        let blamed = written.unwrap_or(self.parser.cursor);
        let text = name.text();
        if let Name::Number(number) = name {
            if number != self.next_number {
                return Err(blamed.blame(&format!("is out of order: the next number is {}", self.next_number)));
            }
            self.next_number += 1;
        }
        let value = match self.locals.get_mut(&name) {
            Some(Local { value, early_use }) => {
                let (value, early_use) = (*value, early_use.take().ok_or_else(|| blamed.blame("is defined twice"))?);
                self.parser.require_type(&early_use, ty, self.type_of(value)).map(|()| value)?
            }
            None => self.locals.entry(name).or_insert(Local { value: create(&mut self.body), early_use: None }).value,
        };
        if !text.is_empty() {
            self.body.set_name(value, text);
        }
        Ok(value)
    }

    pub fn type_of(&self, value: Value) -> TypeId {
        self.parser.module.type_of(&self.body, value)
    }

    /// A type of data and a value of it.
    pub fn typed(&mut self) -> Result<Value> {
        let ty = self.parser.data_type()?;
        self.value(ty)
    }

    pub fn value(&mut self, ty: TypeId) -> Result<Value> {
        if self.cursor().token.kind == Kind::Local { self.local(ty) } else { self.parser.constant(ty) }
    }

    /// `label %name`
    pub fn target(&mut self) -> Result<Value> {
        self.cursor().expect("label")?;
        self.local(TypeId::LABEL)
    }

    pub fn local(&mut self, ty: TypeId) -> Result<Value> {
        let used = self.cursor().take(Kind::Local, "a name that starts with '%'")?;
        let body = &mut self.body;
        let local = self.locals.entry(used.name()).or_insert_with(|| Local {
            value: if ty == TypeId::LABEL { body.create_block().value() } else { placeholder(body, ty).value() },
            early_use: Some(used),
        });
        let value = local.value;
        self.parser.require_type(&used, self.type_of(value), ty).map(|()| value)
    }
}

/// An instruction that has only its type so far.
fn placeholder(body: &mut Body, ty: TypeId) -> InstId {
    body.create(Op::Unreachable, Flags::NONE, ty, &[], 0)
}
