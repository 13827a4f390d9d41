//! Literals.

use std::cmp::Ordering;

use hlslc_preprocess::{TokenKind, literal};
use hlslc_source::{Code, Symbol};
use hlslc_spec::HlslVersion;

use super::{Parsed, Parser};
use crate::ast::{ExprKind, FloatSuffix};

fn integer(spelling: &str) -> Result<ExprKind, String> {
    let literal::Integer { value, is_unsigned, longs, is_decimal } = literal::integer(spelling)?;
    Ok(ExprKind::Integer { value, is_unsigned, longs, is_decimal })
}

/// A double that rounds to the same half and the same float as `digits`. The nearest one may be a tie between two.
fn narrowable_float(digits: &str) -> Option<f64> {
    /// A tie between floats has these bits clear, and at most so many decimal digits.
    const LOW_BITS: u64 = (1 << 28) - 1;
    const TIE_DIGITS: usize = 120;
    let double: f64 = digits.parse().ok()?;
    if double.to_bits() & LOW_BITS != 0 {
        return Some(double);
    }
    let significand = |text: &str| {
        let mantissa = text.split(['e', 'E']).next().unwrap_or(text);
        mantissa.replace('.', "").trim_matches('0').to_owned()
    };
    Some(match significand(digits).cmp(&significand(&format!("{double:.TIE_DIGITS$e}"))) {
        Ordering::Less if double.is_finite() => double.next_down(),
        Ordering::Greater => double.next_up(),
        _ => double,
    })
}

/// What follows `0x` in `0x1.8p3`.
fn hexadecimal_float(text: &str) -> Option<f64> {
    const BITS_PER_DIGIT: i32 = 4;
    let (mantissa, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mantissa = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()? as f64;
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - BITS_PER_DIGIT * fraction.len() as i32;
    // In two steps, since the power alone may be out of range.
    Some(mantissa * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2))
}

/// `is_single` tells that a number without a suffix has 32 bits.
fn float(spelling: &str, is_single: bool) -> Result<ExprKind, String> {
    let suffix = match spelling.as_bytes() {
        [.., b'#', b'I', b'N', b'F'] => FloatSuffix::None,
        [.., b'f' | b'F', b'1', b'6'] => FloatSuffix::Half,
        [.., b'f' | b'F', b'3', b'2'] | [.., b'f' | b'F'] => FloatSuffix::Float,
        [.., b'f' | b'F', b'6', b'4'] => FloatSuffix::Double,
        [.., b'h' | b'H'] => FloatSuffix::Half,
        [.., b'l' | b'L'] => FloatSuffix::Double,
        _ => FloatSuffix::None,
    };
    let (suffix_length, is_sized) = match suffix {
        FloatSuffix::None => (0, false),
        _ if spelling.ends_with(|last: char| last.is_ascii_digit()) => ("f32".len(), true),
        _ => ("f".len(), false),
    };
    let digits = &spelling[..spelling.len() - suffix_length];
    let value = match suffix {
        _ if digits == "1.#INF" => Some(f64::INFINITY),
        _ if literal::is_hexadecimal(digits) => hexadecimal_float(&digits[2..]),
        FloatSuffix::Double => digits.parse().ok(),
        FloatSuffix::None if !is_single => digits.parse().ok(),
        FloatSuffix::Half => narrowable_float(digits),
        FloatSuffix::None | FloatSuffix::Float => digits.parse::<f32>().ok().map(f64::from),
    };
    let value = value.map(|value| if suffix == FloatSuffix::Float { f64::from(value as f32) } else { value });
    value
        .map(|value| ExprKind::Float { value, suffix, is_sized })
        .ok_or_else(|| format!("invalid floating constant '{spelling}'"))
}

impl Parser<'_> {
    pub(super) fn number(&mut self) -> Parsed<ExprKind> {
        let spelling = self.token().text(self.names);
        let number = if literal::is_float(spelling) {
            float(spelling, self.version >= HlslVersion::V202x)
        } else {
            integer(spelling)
        };
        let number = number.map_err(|message| self.error_here(Code::InvalidLiteral, message))?;
        if matches!(number, ExprKind::Float { value, .. } if value.is_infinite() && !self.token().text(self.names).contains('#'))
        {
            self.diagnostics.warning(Code::LiteralRange, self.token().span(), "this number is too large for its type");
        }
        self.advance();
        Ok(number)
    }

    pub(super) fn character(&mut self) -> Parsed<ExprKind> {
        let value = literal::character(self.token().text(self.names));
        let value =
            value.ok_or_else(|| self.error_here(Code::InvalidLiteral, "a character literal holds one character"))?;
        self.advance();
        Ok(ExprKind::Character(value.cast_unsigned()))
    }

    /// One or more string literals, joined.
    pub(super) fn string(&mut self) -> Parsed<Symbol> {
        if !self.at(TokenKind::String) {
            return Err(self.expected("a string"));
        }
        let mut text = String::new();
        while self.at(TokenKind::String) {
            text += &literal::unescape(self.advance().text(self.names));
        }
        Ok(self.names.intern(&text))
    }
}
