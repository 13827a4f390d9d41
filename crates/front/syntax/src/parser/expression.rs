//! Expressions, by precedence climbing.

use hlslc_preprocess::{Token, TokenKind};
use hlslc_source::{Code, List, Symbol};

use super::name::Expecting;
use super::{Parsed, Parser};
use crate::ast::{BinaryOp, Expr, ExprId, ExprKind, INFIXES, Infix, Modifiers, PathRoot, Segment, TypeId, UnaryOp};
use crate::words::{Keyword, Word};

const MAX_OPERATORS: u32 = 250_000;

fn prefix_operator(kind: TokenKind) -> Option<UnaryOp> {
    Some(match kind {
        TokenKind::Plus => UnaryOp::Plus,
        TokenKind::Minus => UnaryOp::Negate,
        TokenKind::Bang => UnaryOp::LogicalNot,
        TokenKind::Tilde => UnaryOp::BitNot,
        TokenKind::PlusPlus => UnaryOp::PreIncrement,
        TokenKind::MinusMinus => UnaryOp::PreDecrement,
        _ => return None,
    })
}

impl Parser<'_> {
    #[inline]
    fn add_expression(&mut self, first: Token, kind: ExprKind) -> ExprId {
        self.ast.exprs.push(Expr { kind, span: self.span_from(first) })
    }

    /// Counts an operator that makes the tree deeper without making the parser recurse.
    #[inline]
    fn count_operator(&mut self) -> Parsed<()> {
        self.operators += 1;
        if self.operators <= MAX_OPERATORS {
            return Ok(());
        }
        Err(self.limit_exceeded(format!("the statement has more than {MAX_OPERATORS} operators")))
    }

    pub(super) fn expression(&mut self) -> Parsed<ExprId> {
        let first = self.token();
        let mut left = self.assignment()?;
        while self.eat(TokenKind::Comma) {
            self.count_operator()?;
            let right = self.assignment()?;
            left = self.add_expression(first, ExprKind::Comma { left, right });
        }
        Ok(left)
    }

    /// An expression, unless the next token is `end`.
    pub(super) fn optional_expression(&mut self, end: TokenKind) -> Parsed<Option<ExprId>> {
        if self.at(end) { Ok(None) } else { self.expression().map(Some) }
    }

    /// `= value`, if that comes next.
    pub(super) fn optional_initializer(&mut self) -> Parsed<Option<ExprId>> {
        self.eat(TokenKind::Equal).then(|| self.initializer()).transpose()
    }

    fn initializer(&mut self) -> Parsed<ExprId> {
        let first = self.token();
        if !self.eat(TokenKind::OpenBrace) {
            return self.assignment();
        }
        let items = self.comma_list(TokenKind::CloseBrace, Self::initializer)?;
        let items = self.ast.expr_lists.add(items);
        Ok(self.add_expression(first, ExprKind::InitializerList(items)))
    }

    pub(super) fn assignment(&mut self) -> Parsed<ExprId> {
        use TokenKind::{CloseBracket, CloseParen, Comma, Semicolon};
        let first = self.token();
        let operand = self.unary()?;
        // Most arguments and indices are one operand.
        if matches!(self.token().kind, Comma | CloseParen | Semicolon | CloseBracket) {
            return Ok(operand);
        }
        let target = self.rest_of_conditional(first, operand)?;
        let infix = INFIXES[self.token().kind as usize];
        let op = infix.assigns.then_some(infix.op);
        if op.is_none() && !self.at(TokenKind::Equal) {
            return Ok(target);
        }
        let at = self.advance().start;
        let value = self.nested(Self::assignment)?;
        Ok(self.add_expression(first, ExprKind::Assign { op, target, value, at }))
    }

    pub(super) fn conditional(&mut self) -> Parsed<ExprId> {
        let first = self.token();
        let operand = self.unary()?;
        self.rest_of_conditional(first, operand)
    }

    #[inline(always)]
    fn rest_of_conditional(&mut self, first: Token, operand: ExprId) -> Parsed<ExprId> {
        let condition = self.rest_of_binary(first, operand, 0)?;
        if self.eat(TokenKind::Question) { self.arms(first, condition) } else { Ok(condition) }
    }

    fn arms(&mut self, first: Token, condition: ExprId) -> Parsed<ExprId> {
        let if_true = self.enclosed(TokenKind::Colon, Self::expression)?;
        let if_false = self.nested(Self::assignment)?;
        Ok(self.add_expression(first, ExprKind::Conditional { condition, if_true, if_false }))
    }

    /// `left`, and the operands joined to it by operators of a precedence above `floor`.
    #[inline(always)]
    fn rest_of_binary(&mut self, first: Token, left: ExprId, floor: u8) -> Parsed<ExprId> {
        let binds = INFIXES[self.token().kind as usize].precedence > floor;
        if binds { self.binary_operators(first, left, floor) } else { Ok(left) }
    }

    fn binary_operators(&mut self, first: Token, mut left: ExprId, floor: u8) -> Parsed<ExprId> {
        loop {
            let Infix { op, precedence, .. } = INFIXES[self.token().kind as usize];
            if precedence <= floor || self.open_angle_brackets > 0 && self.closes_template_arguments(op) {
                return Ok(left);
            }
            self.count_operator()?;
            let at = self.advance().start;
            let (next, operand) = (self.token(), self.unary()?);
            let right = self.rest_of_binary(next, operand, precedence)?;
            left = self.add_expression(first, ExprKind::Binary { op, left, right, at });
        }
    }

    /// `>>` is a shift, as it is in DXC, unless it can close two lists.
    fn closes_template_arguments(&self, op: BinaryOp) -> bool {
        match op {
            BinaryOp::Greater => self.open_angle_brackets > 0,
            BinaryOp::ShiftRight => self.open_angle_brackets > 1 && !self.next_is(TokenKind::Number),
            _ => false,
        }
    }

    #[inline(never)]
    fn unary(&mut self) -> Parsed<ExprId> {
        let first = self.token();
        if self.is_plain_value_at(self.position) {
            self.seek(self.position + 1);
            return self.postfix(first, ExprKind::Name(first.symbol));
        }
        if first.kind == TokenKind::Number {
            let number = self.number()?;
            return self.postfix(first, number);
        }
        self.compound_unary(first)
    }

    #[inline(never)]
    fn compound_unary(&mut self, first: Token) -> Parsed<ExprId> {
        let kind = if let Some(op) = prefix_operator(first.kind) {
            self.advance();
            ExprKind::Unary { op, operand: self.nested(Self::unary)? }
        } else if let Some(ty) = self.parenthesized_type()? {
            ExprKind::Cast { ty, operand: self.nested(Self::unary)? }
        } else if self.eat_keyword(Keyword::SizeOf) {
            match self.parenthesized_type()? {
                Some(ty) => ExprKind::SizeOfType(ty),
                None => ExprKind::SizeOfValue(self.nested(Self::unary)?),
            }
        } else {
            let primary = self.primary()?;
            return self.postfix(first, primary);
        };
        Ok(self.add_expression(first, kind))
    }

    #[inline]
    fn parenthesized_type(&mut self) -> Parsed<Option<TypeId>> {
        if !self.at(TokenKind::OpenParen)
            || !(self.is_type_at(self.position + 1) || self.is_cast_to_member_at(self.position + 1))
        {
            return Ok(None);
        }
        self.advance();
        self.enclosed(TokenKind::CloseParen, Self::type_name).map(Some)
    }

    /// Whether a qualified name, `)` and an operand follow, so that the name can only be a type.
    fn is_cast_to_member_at(&mut self, index: usize) -> bool {
        matches!(self.kind_at(index + 1), TokenKind::ColonColon | TokenKind::Less)
            && self.kind_at(index) == TokenKind::Identifier
            && {
                let end = self.peek_name(index).1;
                self.kind_at(end) == TokenKind::CloseParen && self.kind_at(end + 1) == TokenKind::Number
            }
    }

    /// Adds `primary`, which has been read, with any postfix operators after it.
    #[inline(always)]
    fn postfix(&mut self, first: Token, primary: ExprKind) -> Parsed<ExprId> {
        use TokenKind::{Arrow, Dot, MinusMinus, OpenBracket, OpenParen, PlusPlus};
        let base = self.add_expression(first, primary);
        match self.token().kind {
            Arrow | Dot | MinusMinus | OpenBracket | OpenParen | PlusPlus => self.postfix_operators(first, base),
            _ => Ok(base),
        }
    }

    #[inline(never)]
    fn postfix_operators(&mut self, first: Token, mut base: ExprId) -> Parsed<ExprId> {
        loop {
            let kind = if self.eat(TokenKind::Dot) {
                self.member(base)?
            } else if self.at(TokenKind::OpenParen) {
                ExprKind::Call { callee: base, arguments: self.arguments()? }
            } else if self.eat(TokenKind::OpenBracket) {
                ExprKind::Index { base, index: self.enclosed(TokenKind::CloseBracket, Self::expression)? }
            } else if self.eat(TokenKind::PlusPlus) {
                ExprKind::Unary { op: UnaryOp::PostIncrement, operand: base }
            } else if self.eat(TokenKind::MinusMinus) {
                ExprKind::Unary { op: UnaryOp::PostDecrement, operand: base }
            } else if self.at(TokenKind::Arrow) {
                return Err(self.unsupported("pointers"));
            } else {
                return Ok(base);
            };
            self.count_operator()?;
            base = self.add_expression(first, kind);
        }
    }

    pub(super) fn arguments(&mut self) -> Parsed<List<ExprId>> {
        self.expect(TokenKind::OpenParen)?;
        let arguments = self.comma_list(TokenKind::CloseParen, Self::assignment)?;
        Ok(self.ast.expr_lists.add(arguments))
    }

    fn member(&mut self, base: ExprId) -> Parsed<ExprKind> {
        if self.is_plain_value_at(self.position) && !self.next_is(TokenKind::Less) {
            return Ok(ExprKind::Member { base, name: self.any_word()? });
        }
        if self.is_lenient && !self.at(TokenKind::Identifier) {
            return Ok(ExprKind::Parenthesized(base));
        }
        let (says_template, start) = (self.eat_keyword(Keyword::Template), self.position);
        let name = self.name_or_operator(false)?;
        let has_arguments = self.at(TokenKind::Less) && (says_template || self.at_method_arguments(name.symbol));
        let after_name = if has_arguments { self.after_angle_brackets(self.position) } else { Some(self.position) };
        let path = if after_name.is_some_and(|index| self.kind_at(index) == TokenKind::ColonColon) {
            self.seek(start);
            let name = self.qualified_name(Expecting::Anything)?;
            self.add_path(name.root, &name.segments)
        } else if has_arguments {
            let segment = Segment { name, arguments: Some(self.template_arguments()?) };
            self.add_path(PathRoot::Unqualified, &[segment])
        } else {
            return Ok(ExprKind::Member { base, name });
        };
        Ok(ExprKind::MemberPath { base, path })
    }

    /// Whether the `<` after a member opens template arguments. The object's type is unknown, so the shape decides.
    fn at_method_arguments(&mut self, member: Symbol) -> bool {
        let is_plausible = self.scopes.was_member_template(member) || self.is_type_at(self.position + 1);
        let end = is_plausible.then(|| self.after_angle_brackets(self.position)).flatten();
        end.is_some_and(|index| matches!(self.kind_at(index), TokenKind::OpenParen | TokenKind::ColonColon))
    }

    fn primary(&mut self) -> Parsed<ExprKind> {
        match self.token().kind {
            TokenKind::Identifier | TokenKind::ColonColon => self.word_expression(),
            TokenKind::String => Ok(ExprKind::String(self.string()?)),
            TokenKind::Character => self.character(),
            TokenKind::OpenParen => {
                self.advance();
                Ok(ExprKind::Parenthesized(self.enclosed(TokenKind::CloseParen, Self::expression)?))
            }
            TokenKind::Star | TokenKind::Ampersand => Err(self.unsupported("pointers")),
            _ => self.imagine_operand(),
        }
    }

    fn word_expression(&mut self) -> Parsed<ExprKind> {
        let kind = match self.word_at(self.position) {
            Word::Keyword(Keyword::True) => ExprKind::Bool(true),
            Word::Keyword(Keyword::False) => ExprKind::Bool(false),
            Word::Keyword(Keyword::This) => ExprKind::This,
            Word::Keyword(Keyword::Operator) => return self.path_expression(),
            Word::Keyword(Keyword::Decltype) if !self.peek_name(self.position).0.is_type() => {
                return self.path_expression();
            }
            Word::Keyword(Keyword::Typename | Keyword::Void | Keyword::Decltype)
            | Word::Modifier { modifiers: Modifiers::UNSIGNED, .. } => return self.construction(),
            Word::Keyword(_) | Word::Modifier { is_contextual: false, .. } => return self.imagine_operand(),
            _ => match self.peek_name(self.position) {
                (meaning, _) if meaning.is_type() => return self.construction(),
                (_, end) if end > self.position + 1 => return self.path_expression(),
                _ => ExprKind::Name(self.token().symbol),
            },
        };
        self.advance();
        Ok(kind)
    }

    fn path_expression(&mut self) -> Parsed<ExprKind> {
        let name = self.qualified_name(Expecting::Anything)?;
        Ok(match name.segments[..] {
            [Segment { name: only, arguments: None }] if name.root == PathRoot::Unqualified => {
                ExprKind::Name(only.symbol)
            }
            _ => ExprKind::Path(self.add_path(name.root, &name.segments)),
        })
    }

    fn construction(&mut self) -> Parsed<ExprKind> {
        let ty = self.specifiers(List::EMPTY)?.ty;
        if !self.at(TokenKind::OpenParen) {
            return Err(self.error(
                Code::UnexpectedToken,
                ty.span,
                "expected '(' for function-style cast or type construction",
            ));
        }
        Ok(ExprKind::Construct { ty: self.ast.types.push(ty), arguments: self.arguments()? })
    }
}
