//! The identifiers of classes and interfaces.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Guid(u32, u16, u16, [u8; 8]);

impl Guid {
    /// Reads the usual spelling, in a constant.
    pub const fn parse(text: &str) -> Guid {
        let (mut value, mut rest) = (0u128, text.as_bytes());
        while let [first, others @ ..] = rest {
            if let Some(digit) = (*first as char).to_digit(16) {
                value = value << 4 | digit as u128;
            }
            rest = others;
        }
        Guid((value >> 96) as u32, (value >> 80) as u16, (value >> 64) as u16, (value as u64).to_be_bytes())
    }
}
