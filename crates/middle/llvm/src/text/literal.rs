//! Spells numbers, names and strings.

use std::fmt::{Arguments, Write};

use crate::TypeId;

/// Appending to the listing. A `prefix` is written first, as it is.
pub(super) trait Text {
    fn push_format(&mut self, arguments: Arguments<'_>);
    fn push_number(&mut self, prefix: &str, number: impl Into<u64>);
    fn push_signed(&mut self, number: i64);
    fn push_float(&mut self, ty: TypeId, bits: u64);
    /// Bytes, with those that `is_plain` refuses as `\XX`.
    fn push_escaped(&mut self, bytes: &[u8], is_plain: impl Fn(u8) -> bool);
    fn push_quoted(&mut self, prefix: &str, bytes: &[u8]);
    /// An identifier, in quotes if it needs them.
    fn push_name(&mut self, prefix: &str, name: &str);
}

impl Text for String {
    fn push_format(&mut self, arguments: Arguments<'_>) {
        self.write_fmt(arguments).expect("a string accepts any text");
    }

    #[inline(always)]
    fn push_number(&mut self, prefix: &str, number: impl Into<u64>) {
        self.push_str(prefix);
        push_digits(self, number.into());
    }

    fn push_signed(&mut self, number: i64) {
        if number < 0 {
            self.push('-');
        }
        push_digits(self, number.unsigned_abs());
    }

    /// Decimal where six places give the value exactly, and otherwise the bits of the equal `double`.
    fn push_float(&mut self, ty: TypeId, bits: u64) {
        let value = match ty {
            TypeId::HALF => return self.push_format(format_args!("0xH{bits:04X}")),
            TypeId::FLOAT => widen(f32::from_bits(bits as u32)),
            _ => f64::from_bits(bits),
        };
        let decimal = format!("{value:.6e}");
        match decimal.split_once('e').map(|(digits, exponent)| (digits, exponent.parse::<i32>())) {
            Some((digits, Ok(exponent))) if decimal.parse() == Ok(value) => {
                self.push_format(format_args!("{digits}e{exponent:+03}"));
            }
            _ => self.push_format(format_args!("0x{:X}", value.to_bits())),
        }
    }

    fn push_escaped(&mut self, bytes: &[u8], is_plain: impl Fn(u8) -> bool) {
        for &byte in bytes {
            if is_plain(byte) {
                self.push(char::from(byte));
            } else {
                self.push_format(format_args!("\\{byte:02X}"));
            }
        }
    }

    fn push_quoted(&mut self, prefix: &str, bytes: &[u8]) {
        self.push_str(prefix);
        self.push('"');
        self.push_escaped(bytes, |byte| matches!(byte, b' '..=b'~') && byte != b'\\' && byte != b'"');
        self.push('"');
    }

    fn push_name(&mut self, prefix: &str, name: &str) {
        if name.bytes().all(is_name_byte) && !name.starts_with(|first: char| first.is_ascii_digit()) {
            self.push_str(prefix);
            self.push_str(name);
        } else {
            self.push_quoted(prefix, name.as_bytes());
        }
    }
}

fn push_digits(text: &mut String, number: u64) {
    let digit = |number: u64| char::from(b'0' + (number % 10) as u8);
    if number >= 100 {
        push_digits(text, number / 100);
    }
    if number >= 10 {
        text.push(digit(number / 10));
    }
    text.push(digit(number));
}

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_')
}

/// Converts exactly. The processor's conversion would be free to change a NaN.
fn widen(value: f32) -> f64 {
    const EXTRA_MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    if !value.is_nan() {
        return value.into();
    }
    let payload = u64::from(value.abs().to_bits() & !f32::INFINITY.to_bits()) << EXTRA_MANTISSA_BITS;
    let infinity = if value.is_sign_negative() { f64::NEG_INFINITY } else { f64::INFINITY };
    f64::from_bits(infinity.to_bits() | payload)
}
