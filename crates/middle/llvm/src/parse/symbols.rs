//! Parses global variables and the headings of functions.

use super::cursor::Cursor;
use super::function::FunctionParser;
use super::lexer::Kind;
use super::{Parser, Result};
use crate::text::FAST_CALLING_CONVENTION;
use crate::{Attributes, FunctionId, GlobalId, Linkage, TypeId};

/// LLVM keeps a calling convention in 10 bits.
const CALLING_CONVENTIONS: u32 = 1 << 10;

pub(super) struct GlobalHeading {
    id: GlobalId,
    has_initializer: bool,
}

pub(super) struct FunctionHeading<'a> {
    id: FunctionId,
    /// Of a definition: the name of each parameter that has one.
    param_names: Option<Vec<Option<Cursor<'a>>>>,
}

impl<'a> Parser<'a> {
    /// A symbol holds only whether it has a comdat, which is of this one kind.
    pub(super) fn comdat(&mut self) -> Result<()> {
        self.cursor.advance();
        ["=", "comdat", "any"].into_iter().try_for_each(|word| self.cursor.expect(word))
    }

    pub(super) fn global_heading(&mut self) -> Result<GlobalHeading> {
        let name = self.cursor.advance();
        self.cursor.expect("=")?;
        let linkage = self.cursor.eat_with(Linkage::from_keyword);
        let unnamed_addr = self.cursor.eat("unnamed_addr");
        let address_space = self.address_space()?;
        let is_constant = self.cursor.eat("constant");
        if !is_constant && !self.cursor.eat("global") {
            return Err(self.cursor.unexpected("'global' or 'constant'"));
        }
        let ty = self.data_type()?;
        let id = self.module.add_global(name.name().text(), ty, address_space);
        let global = &mut self.module[id];
        (global.is_constant, global.unnamed_addr) = (is_constant, unnamed_addr);
        global.linkage = linkage.unwrap_or(Linkage::External);
        name.define(&mut self.names.symbols, id.value())?;
        Ok(GlobalHeading { id, has_initializer: !matches!(linkage, Some(Linkage::External | Linkage::ExternWeak)) })
    }

    pub(super) fn global_contents(&mut self, GlobalHeading { id, has_initializer }: GlobalHeading) -> Result<()> {
        self.module[id].initializer = has_initializer.then(|| self.constant(self.module[id].ty)).transpose()?;
        self.module[id].section = self.cursor.eat_clause("section").then(|| self.cursor.text()).transpose()?;
        self.module[id].has_comdat = self.cursor.eat_clause("comdat");
        self.module[id].align = self.cursor.alignment_clause()?;
        Ok(())
    }

    pub(super) fn function_heading(&mut self) -> Result<FunctionHeading<'a>> {
        let start = self.cursor.advance();
        let linkage = self.cursor.eat_with(Linkage::from_keyword).unwrap_or(Linkage::External);
        let calling_convention = self.calling_convention()?;
        let mut attributes = Attributes { result: self.attributes()?, ..Attributes::default() };
        let result = self.ty()?;
        let name = self.cursor.take(Kind::Global, "the name of a function")?;
        self.cursor.expect("(")?;
        let (params, variadic) = self.params(|parser| {
            let (ty, attributes) = (parser.param_type()?, parser.attributes()?);
            Ok((ty, attributes, (parser.cursor.token.kind == Kind::Local).then(|| parser.cursor.advance())))
        })?;
        let param_types: Vec<TypeId> = params.iter().map(|param| param.0).collect();
        let param_names = start.is("define").then(|| params.iter().map(|param| param.2).collect());
        attributes.set_params(params.into_iter().map(|param| param.1));
        let unnamed_addr = self.cursor.eat("unnamed_addr");
        attributes.function = self.function_attributes()?;

        let ty = self.function_type(&name, result, &param_types, variadic)?;
        let id = self.module.add_function(name.name().text(), ty, attributes);
        let function = &mut self.module[id];
        (function.linkage, function.calling_convention) = (linkage, calling_convention);
        (function.unnamed_addr, function.position) = (unnamed_addr, name.position());
        function.has_comdat = self.cursor.eat("comdat");
        function.align = if self.cursor.eat("align") { self.cursor.alignment()? } else { 0 };
        name.define(&mut self.names.symbols, id.value())?;
        Ok(FunctionHeading { id, param_names })
    }

    pub(super) fn function_contents(&mut self, FunctionHeading { id, param_names }: FunctionHeading<'a>) -> Result<()> {
        let Some(param_names) = param_names else { return Ok(()) };
        while self.cursor.token.kind == Kind::Metadata {
            let attachment = self.attachment(false)?;
            self.module[id].attachments.push(attachment);
        }
        let body = std::mem::take(&mut self.module[id].body);
        self.module[id].body = FunctionParser::new(self, body).body(&param_names)?;
        Ok(())
    }

    pub(super) fn calling_convention(&mut self) -> Result<u32> {
        let is_allowed = |&number: &u32| number < CALLING_CONVENTIONS;
        if self.cursor.eat("cc") {
            return self.cursor.expect_with("a calling convention", |word| word.parse().ok().filter(is_allowed));
        }
        let number = self.cursor.eat_with(|word| match word {
            "ccc" => Some(0),
            "fastcc" => Some(FAST_CALLING_CONVENTION),
            _ => word.strip_prefix("cc")?.parse().ok().filter(is_allowed),
        });
        Ok(number.unwrap_or(0))
    }
}
