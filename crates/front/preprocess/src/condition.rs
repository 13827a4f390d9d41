//! Evaluates the expression of `#if` and `#elif`, in 64-bit integers.

use hlslc_source::{Code, Interner, Reported};

use crate::literal;
use crate::preprocessor::Preprocessor;
use crate::token::{Token, TokenKind};

const MAX_DEPTH: u32 = 128;

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    is_unsigned: bool,
}

impl Value {
    fn signed(bits: impl Into<u64>) -> Value {
        Value { bits: bits.into(), is_unsigned: false }
    }

    /// The number that the bits mean when converted to the given signedness.
    fn widen(self, is_unsigned: bool) -> i128 {
        if is_unsigned { self.bits.into() } else { self.bits.cast_signed().into() }
    }
}

struct Evaluator<'a> {
    /// Expanded, and never empty: the last is `End`.
    tokens: &'a [Token],
    names: &'a Interner,
    depth: u32,
}

type Evaluated = Result<Value, (Token, String)>;

impl Preprocessor<'_> {
    /// A malformed condition is reported and counts as false.
    pub(crate) fn evaluate_condition(&mut self, directive: Token, tokens: &[Token]) -> Result<bool, Reported> {
        self.macros.in_condition = true;
        let mut expanded = self.expand_all(tokens)?;
        self.macros.in_condition = false;
        expanded.push(Token { kind: TokenKind::End, ..*tokens.last().unwrap_or(&directive) });
        let outcome = Evaluator { tokens: &expanded, names: self.names, depth: 0 }.whole();
        Ok(outcome
            .map_err(|(token, message)| self.error(Code::InvalidCondition, token, message))
            .is_ok_and(|v| v.bits != 0))
    }
}

fn precedence(operator: TokenKind) -> Option<u8> {
    use TokenKind::*;
    Some(match operator {
        Comma => 0,
        Question => 1,
        PipePipe => 2,
        AmpersandAmpersand => 3,
        Pipe => 4,
        Caret => 5,
        Ampersand => 6,
        EqualEqual | BangEqual => 7,
        Less | Greater | LessEqual | GreaterEqual => 8,
        LessLess | GreaterGreater => 9,
        Plus | Minus => 10,
        Star | Slash | Percent => 11,
        _ => return None,
    })
}

/// `None` is a division by zero.
fn apply(operator: TokenKind, left: Value, right: Value) -> Option<Value> {
    use TokenKind::*;
    let is_unsigned = left.is_unsigned || right.is_unsigned;
    let (a, b) = (left.widen(is_unsigned), right.widen(is_unsigned));
    let shift = right.bits.min(u64::BITS.into());
    let number = |number: i128| Value { bits: number as u64, is_unsigned };
    Some(match operator {
        PipePipe => Value::signed(a != 0 || b != 0),
        AmpersandAmpersand => Value::signed(a != 0 && b != 0),
        EqualEqual => Value::signed(a == b),
        BangEqual => Value::signed(a != b),
        Less => Value::signed(a < b),
        Greater => Value::signed(a > b),
        LessEqual => Value::signed(a <= b),
        GreaterEqual => Value::signed(a >= b),
        LessLess => Value { bits: (a << shift) as u64, ..left },
        GreaterGreater => Value { bits: (left.widen(left.is_unsigned) >> shift) as u64, ..left },
        Pipe => number(a | b),
        Caret => number(a ^ b),
        Ampersand => number(a & b),
        Plus => number(a + b),
        Minus => number(a - b),
        Star => number(a.wrapping_mul(b)),
        Slash => number(a.checked_div(b)?),
        Percent => number(a.checked_rem(b)?),
        _ => right,
    })
}

impl Evaluator<'_> {
    fn whole(mut self) -> Evaluated {
        let value = self.binary(0, true)?;
        self.expect(TokenKind::End, "token is not a valid binary operator in a preprocessor expression")?;
        Ok(value)
    }

    fn advance(&mut self) -> Token {
        let token = self.tokens[0];
        self.tokens = &self.tokens[usize::from(token.kind != TokenKind::End)..];
        token
    }

    fn expect(&mut self, kind: TokenKind, message: &str) -> Result<(), (Token, String)> {
        let token = self.advance();
        if token.kind == kind { Ok(()) } else { Err((token, message.to_owned())) }
    }

    fn nested(&mut self, evaluate: impl FnOnce(&mut Self) -> Evaluated) -> Evaluated {
        if self.depth == MAX_DEPTH {
            return Err((self.tokens[0], format!("the condition nests more than {MAX_DEPTH} levels deep")));
        }
        self.depth += 1;
        let value = evaluate(self);
        self.depth -= 1;
        value
    }

    /// Operands that are not `is_live` may divide by zero.
    fn binary(&mut self, lowest: u8, is_live: bool) -> Evaluated {
        let mut left = self.unary(is_live)?;
        while let Some(level) = precedence(self.tokens[0].kind).filter(|&level| level >= lowest) {
            let (operator, is_true) = (self.advance(), left.bits != 0);
            if operator.kind == TokenKind::Question {
                let if_true = self.nested(|this| this.binary(0, is_live && is_true))?;
                self.expect(TokenKind::Colon, "expected ':' in preprocessor expression")?;
                let if_false = self.nested(|this| this.binary(level, is_live && !is_true))?;
                let bits = if is_true { if_true.bits } else { if_false.bits };
                left = Value { bits, is_unsigned: if_true.is_unsigned || if_false.is_unsigned };
                continue;
            }
            let deciding = if is_true { TokenKind::PipePipe } else { TokenKind::AmpersandAmpersand };
            let right = self.binary(level + 1, is_live && operator.kind != deciding)?;
            left = match apply(operator.kind, left, right) {
                None if is_live => return Err((operator, "division by zero in preprocessor expression".to_owned())),
                value => value.unwrap_or(right),
            };
        }
        Ok(left)
    }

    fn unary(&mut self, is_live: bool) -> Evaluated {
        let token = self.advance();
        let text = token.text(self.names);
        match token.kind {
            TokenKind::Identifier => Ok(Value::signed(text == "true")),
            TokenKind::Character => Ok(Value::signed(literal::character(text).unwrap_or(0) as u64)),
            TokenKind::Number if literal::is_float(text) => {
                Err((token, "floating point literal in preprocessor expression".to_owned()))
            }
            TokenKind::Number => {
                let integer = literal::integer(text).map_err(|message| (token, message))?;
                Ok(Value { bits: integer.value, is_unsigned: integer.is_unsigned || integer.value.cast_signed() < 0 })
            }
            TokenKind::OpenParen => {
                let value = self.nested(|this| this.binary(0, is_live))?;
                self.expect(TokenKind::CloseParen, "expected ')' in preprocessor expression")?;
                Ok(value)
            }
            TokenKind::Plus | TokenKind::Minus | TokenKind::Tilde | TokenKind::Bang => {
                let operand = self.nested(|this| this.unary(is_live))?;
                Ok(match token.kind {
                    TokenKind::Minus => Value { bits: operand.bits.wrapping_neg(), ..operand },
                    TokenKind::Tilde => Value { bits: !operand.bits, ..operand },
                    TokenKind::Bang => Value::signed(operand.bits == 0),
                    _ => operand,
                })
            }
            _ => Err((token, "expected value in preprocessor expression".to_owned())),
        }
    }
}
