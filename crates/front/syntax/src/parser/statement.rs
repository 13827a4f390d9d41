//! Statements.

use hlslc_preprocess::{Token, TokenKind};
use hlslc_source::{Code, List};
use hlslc_spec::HlslVersion;

use super::declaration::Place;
use super::{Items, Parsed, Parser};
use crate::ast::{Attribute, Condition, Stmt, StmtId, StmtKind};
use crate::scopes::ScopeKind;
use crate::words::Keyword;

const MAX_BRANCHES: u32 = 100_000;

impl Parser<'_> {
    fn add_statement(&mut self, first: Token, attributes: List<Attribute>, kind: StmtKind) -> StmtId {
        self.ast.stmts.push(Stmt { kind, attributes, span: self.span_from(first) })
    }

    /// `{ statements }` in the current scope.
    pub(super) fn body(&mut self) -> Parsed<StmtId> {
        let first = self.token();
        let kind = self.block()?;
        Ok(self.add_statement(first, List::EMPTY, kind))
    }

    fn block(&mut self) -> Parsed<StmtKind> {
        self.expect(TokenKind::OpenBrace)?;
        let statement =
            |this: &mut Self, into: &mut Items<StmtId>| this.statement().map(|statement| into.push(statement));
        let skipped = |this: &mut Self, decl| {
            let kind = StmtKind::Declarations(this.ast.decl_lists.add([decl]));
            this.ast.stmts.push(Stmt { kind, attributes: List::EMPTY, span: this.ast[decl].span })
        };
        let statements = self.enclosed(TokenKind::CloseBrace, |this| Ok(this.sequence(statement, skipped)))?;
        Ok(StmtKind::Block(self.ast.stmt_lists.add(statements)))
    }

    /// The statement under `if`, `else` or a loop. Labels before it are gathered with it into a block.
    fn substatement(&mut self) -> Parsed<StmtId> {
        if !matches!(self.keyword(), Some(Keyword::Case | Keyword::Default)) {
            return self.nested(Self::statement);
        }
        self.labelled_block()
    }

    fn labelled_block(&mut self) -> Parsed<StmtId> {
        let (first, mut statements) = (self.token(), Items::new());
        while matches!(self.keyword(), Some(Keyword::Case | Keyword::Default)) {
            statements.push(self.statement()?);
        }
        statements.push(self.nested(Self::statement)?);
        let kind = StmtKind::Block(self.ast.stmt_lists.add(statements));
        Ok(self.add_statement(first, List::EMPTY, kind))
    }

    fn statement(&mut self) -> Parsed<StmtId> {
        let attributes = self.attributes()?;
        let first = self.token();
        let kind = match self.keyword() {
            Some(Keyword::If) => return self.in_new_scope(ScopeKind::Block, |this| this.if_chain(attributes)),
            // Before HLSL 2021 a variable of `for` outlives the loop.
            Some(Keyword::For) if self.version < HlslVersion::V2021 => self.for_loop()?,
            Some(Keyword::For) => self.in_new_scope(ScopeKind::Block, Self::for_loop)?,
            Some(Keyword::While) => self.in_new_scope(ScopeKind::Block, Self::while_loop)?,
            Some(Keyword::Switch) => self.in_new_scope(ScopeKind::Block, Self::switch)?,
            Some(Keyword::Do) => self.do_loop()?,
            Some(keyword @ (Keyword::Case | Keyword::Default)) => self.label(keyword)?,
            Some(keyword @ (Keyword::Break | Keyword::Continue | Keyword::Discard | Keyword::Return)) => {
                self.jump(keyword)?
            }
            _ if self.at(TokenKind::OpenBrace) => self.in_new_scope(ScopeKind::Block, Self::block)?,
            _ => return self.simple_statement(attributes),
        };
        Ok(self.add_statement(first, attributes, kind))
    }

    /// A declaration, an expression or nothing, with its semicolon.
    fn simple_statement(&mut self, attributes: List<Attribute>) -> Parsed<StmtId> {
        let first = self.token();
        if self.at_declaration() {
            let mut declarations = Items::new();
            self.declaration(Place::Block, attributes, &mut declarations)?;
            let kind = StmtKind::Declarations(self.ast.decl_lists.add(declarations));
            return Ok(self.add_statement(first, List::EMPTY, kind));
        }
        let expression = self.optional_expression(TokenKind::Semicolon)?;
        self.expect(TokenKind::Semicolon)?;
        Ok(self.add_statement(first, attributes, expression.map_or(StmtKind::Empty, StmtKind::Expr)))
    }

    /// Two names in a row count as a declaration, so that sema can say that the first is no type.
    fn at_declaration(&mut self) -> bool {
        use Keyword::{Namespace, StaticAssert, Typedef, Using};
        match self.keyword() {
            Some(Namespace | StaticAssert | Typedef | Using) => true,
            Some(_) => self.is_type_at(self.position),
            None if self.modifier_at(self.position).is_some() => true,
            None => {
                let (meaning, end) = self.peek_name(self.position);
                match self.kind_at(end) {
                    TokenKind::Identifier if self.is_lenient && self.starts_statement_at(end) => false,
                    TokenKind::Identifier => end > self.position,
                    TokenKind::OpenParen => meaning.is_type() && self.is_parenthesized_declarator_at(end),
                    _ => meaning.is_type(),
                }
            }
        }
    }

    /// `(name)` and any further names before `=`, `;` or `[`, which after a type declares them.
    fn is_parenthesized_declarator_at(&self, open: usize) -> bool {
        let mut end = open + 3;
        if !self.is_name_at(open + 1) || self.kind_at(open + 2) != TokenKind::CloseParen {
            return false;
        }
        while self.kind_at(end) == TokenKind::Comma && self.is_name_at(end + 1) {
            end += 2;
        }
        matches!(self.kind_at(end), TokenKind::Equal | TokenKind::Semicolon | TokenKind::OpenBracket)
    }

    fn condition(&mut self) -> Parsed<Condition> {
        // Without an initialiser, `bool(name);` declares nothing here.
        let is_cast = |parser: &mut Self| {
            let (_, open) = parser.peek_name(parser.position);
            parser.kind_at(open) == TokenKind::OpenParen && parser.kind_at(open + 3) != TokenKind::Equal
        };
        match self.at_declaration() && !is_cast(self) {
            true => self.condition_variable().map(Condition::Variable),
            false => self.expression().map(Condition::Expr),
        }
    }

    /// A keyword and the condition in parentheses after it.
    fn header(&mut self) -> Parsed<Condition> {
        self.advance();
        self.expect(TokenKind::OpenParen)?;
        self.enclosed(TokenKind::CloseParen, Self::condition)
    }

    /// `if` with all its `else if`s, read in a loop so that long chains do not count as nesting.
    fn if_chain(&mut self, mut attributes: List<Attribute>) -> Parsed<StmtId> {
        let (mut head, mut previous) = (None, None);
        for _ in 0..MAX_BRANCHES {
            let first = self.token();
            let kind = StmtKind::If { condition: self.header()?, then_branch: self.substatement()?, else_branch: None };
            let link = self.add_statement(first, attributes, kind);
            if let Some(previous) = previous.replace(link) {
                self.set_else_branch(previous, link);
            }
            let head = *head.get_or_insert(link);
            if !self.eat_keyword(Keyword::Else) {
                return Ok(head);
            }
            let after_else = self.position;
            attributes = self.attributes()?;
            if !self.at_keyword(Keyword::If) {
                self.seek(after_else);
                let last = self.substatement()?;
                self.set_else_branch(link, last);
                return Ok(head);
            }
        }
        Err(self.limit_exceeded(format!("the 'if' has more than {MAX_BRANCHES} branches")))
    }

    fn set_else_branch(&mut self, statement: StmtId, branch: StmtId) {
        if let StmtKind::If { else_branch, .. } = &mut self.ast.stmts[statement].kind {
            *else_branch = Some(branch);
        }
    }

    fn for_loop(&mut self) -> Parsed<StmtKind> {
        self.advance();
        self.expect(TokenKind::OpenParen)?;
        let initializer = if self.eat(TokenKind::Semicolon) { None } else { Some(self.simple_statement(List::EMPTY)?) };
        let condition = if self.at(TokenKind::Semicolon) { None } else { Some(self.condition()?) };
        self.expect(TokenKind::Semicolon)?;
        let step = self.optional_expression(TokenKind::CloseParen)?;
        self.expect(TokenKind::CloseParen)?;
        Ok(StmtKind::For { initializer, condition, step, body: self.substatement()? })
    }

    fn while_loop(&mut self) -> Parsed<StmtKind> {
        Ok(StmtKind::While { condition: self.header()?, body: self.substatement()? })
    }

    fn do_loop(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let body = self.substatement()?;
        if !self.eat_keyword(Keyword::While) {
            return Err(self.expected("'while'"));
        }
        self.expect(TokenKind::OpenParen)?;
        let condition = self.enclosed(TokenKind::CloseParen, Self::expression)?;
        self.expect(TokenKind::Semicolon)?;
        Ok(StmtKind::DoWhile { body, condition })
    }

    fn switch(&mut self) -> Parsed<StmtKind> {
        let selector = self.header()?;
        let body = if self.at(TokenKind::OpenBrace) { self.body()? } else { self.labelled_block()? };
        Ok(StmtKind::Switch { selector, body })
    }

    fn label(&mut self, keyword: Keyword) -> Parsed<StmtKind> {
        self.advance();
        let kind = if keyword == Keyword::Case { StmtKind::Case(self.conditional()?) } else { StmtKind::Default };
        self.expect(TokenKind::Colon)?;
        if self.at(TokenKind::CloseBrace) {
            return Err(self.error(
                Code::UnexpectedToken,
                self.previous_span(),
                "a label must be followed by a statement",
            ));
        }
        Ok(kind)
    }

    fn jump(&mut self, keyword: Keyword) -> Parsed<StmtKind> {
        self.advance();
        let kind = match keyword {
            Keyword::Break => StmtKind::Break,
            Keyword::Continue => StmtKind::Continue,
            Keyword::Discard => StmtKind::Discard,
            _ => StmtKind::Return(self.optional_expression(TokenKind::Semicolon)?),
        };
        self.expect(TokenKind::Semicolon)?;
        Ok(kind)
    }
}
