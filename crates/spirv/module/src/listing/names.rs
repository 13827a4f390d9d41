//! Readable names for ids, and the text of numbers.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, Op};

use super::grammar::Grammar;
use crate::{Binary, read_string};

/// A name is repeated at each use, and in the names of the types made of it.
const LONGEST_NAME: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Number {
    Int { bits: u32, signed: bool },
    Float { bits: u32 },
}

#[derive(Default)]
pub(super) struct Names {
    names: FxHashMap<u32, String>,
    taken: FxHashSet<String>,
    /// The last suffix that each name was given.
    suffixes: FxHashMap<String, u32>,
    /// By type.
    pub numbers: FxHashMap<u32, Number>,
}

impl Names {
    pub fn of(binary: &Binary, grammar: &Grammar) -> Names {
        let mut names = Names::default();
        for it in binary.instructions() {
            if let Some((id, name)) = it.op().and_then(|op| names.suggest(op, it.words, grammar)) {
                names.give(id, &name);
            }
        }
        names
    }

    pub fn get(&self, id: u32) -> String {
        self.names.get(&id).cloned().unwrap_or_else(|| id.to_string())
    }

    fn give(&mut self, id: u32, name: &str) {
        if self.names.contains_key(&id) {
            return;
        }
        let mut base: String =
            name.chars().take(LONGEST_NAME).map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect();
        // A name of digits alone could be the number of another id.
        if base.bytes().all(|byte| byte.is_ascii_digit()) {
            base.insert(0, '_');
        }
        let mut name = base.clone();
        while !self.taken.insert(name.clone()) {
            let suffix = self.suffixes.entry(base.clone()).and_modify(|suffix| *suffix += 1).or_insert(0);
            name = format!("{base}_{suffix}");
        }
        self.names.insert(id, name);
    }

    fn suggest(&mut self, op: Op, words: &[u32], grammar: &Grammar) -> Option<(u32, String)> {
        let part = |id| self.get(id);
        Some(match (op, words) {
            (Op::Name, &[id, ref name @ ..]) => (id, read_string(name).0),
            (Op::Decorate, &[id, decoration, built_in]) if decoration == Decoration::BuiltIn as u32 => {
                (id, built_in_name(grammar.row("BuiltIn", built_in)?.name))
            }
            (Op::TypeVoid, &[id]) => (id, "void".into()),
            (Op::TypeBool, &[id]) => (id, "bool".into()),
            (Op::TypeInt, &[id, bits, signed]) => {
                self.numbers.insert(id, Number::Int { bits, signed: signed != 0 });
                let name = [(8, "char"), (16, "short"), (32, "int"), (64, "long")].iter().find(|it| it.0 == bits)?.1;
                (id, format!("{}{name}", if signed == 0 { "u" } else { "" }))
            }
            (Op::TypeFloat, &[id, bits]) => {
                self.numbers.insert(id, Number::Float { bits });
                (id, [(16, "half"), (32, "float"), (64, "double")].iter().find(|it| it.0 == bits)?.1.into())
            }
            (Op::TypeVector, &[id, element, len]) => (id, format!("v{len}{}", part(element))),
            (Op::TypeMatrix, &[id, column, len]) => (id, format!("mat{len}{}", part(column))),
            (Op::TypeArray, &[id, element, len]) => (id, format!("_arr_{}_{}", part(element), part(len))),
            (Op::TypeRuntimeArray, &[id, element]) => (id, format!("_runtimearr_{}", part(element))),
            (Op::TypeStruct, &[id, ..]) => (id, format!("_struct_{id}")),
            (Op::TypePointer, &[id, class, pointee]) => {
                (id, format!("_ptr_{}_{}", grammar.row("StorageClass", class)?.name, part(pointee)))
            }
            (Op::ConstantTrue, &[_, id]) => (id, "true".into()),
            (Op::ConstantFalse, &[_, id]) => (id, "false".into()),
            (Op::Constant, &[ty, id, ref value @ ..]) => {
                (id, format!("{}_{}", part(ty), self.numbers.get(&ty)?.text(value).replace('-', "n")))
            }
            _ => return None,
        })
    }
}

fn built_in_name(name: &str) -> String {
    let name = name.replace("Workgroup", "WorkGroup");
    name.strip_suffix("Id").map_or_else(|| format!("gl_{name}"), |start| format!("gl_{start}ID"))
}

impl Number {
    pub fn word_count(self) -> usize {
        let (Number::Int { bits, .. } | Number::Float { bits }) = self;
        if bits > 32 { 2 } else { 1 }
    }

    /// Text that an assembler reads as the same bits.
    pub fn text(self, words: &[u32]) -> String {
        let value = words.iter().rev().fold(0u64, |value, &word| value << 32 | u64::from(word));
        match self {
            Number::Int { signed: false, .. } => value.to_string(),
            Number::Int { bits: 33.., .. } => (value as i64).to_string(),
            Number::Int { .. } => (value as i32).to_string(),
            Number::Float { bits: 16 } => hexadecimal(value, 5, 10),
            Number::Float { bits: 32 } => match f32::from_bits(value as u32) {
                float if float.is_normal() || float == 0.0 => decimal(format!("{float:?}")),
                _ => hexadecimal(value, 8, 23),
            },
            Number::Float { .. } => match f64::from_bits(value) {
                float if float.is_normal() || float == 0.0 => decimal(format!("{float:?}")),
                _ => hexadecimal(value, 11, 52),
            },
        }
    }
}

fn decimal(shortest: String) -> String {
    shortest.strip_suffix(".0").map(str::to_owned).unwrap_or(shortest)
}

/// As C's `%a`. Infinities and NaNs have the exponent after the last.
fn hexadecimal(bits: u64, exponent_bits: u32, fraction_bits: u32) -> String {
    let sign = if bits >> (exponent_bits + fraction_bits) & 1 != 0 { "-" } else { "" };
    let (mask, bias) = ((1 << fraction_bits) - 1, (1 << (exponent_bits - 1)) - 1);
    let (fraction, exponent) = match (bits & mask, (bits >> fraction_bits & ((1 << exponent_bits) - 1)) as i32) {
        (0, 0) => return format!("{sign}0x0p+0"),
        (fraction, 0) => {
            let shift = fraction_bits - fraction.ilog2();
            (fraction << shift & mask, 1 - shift as i32)
        }
        normal => normal,
    };
    let width = fraction_bits.div_ceil(4);
    let digits = format!(".{:01$x}", fraction << (4 * width - fraction_bits), width as usize);
    format!("{sign}0x1{}p{:+}", digits.trim_end_matches('0').trim_end_matches('.'), exponent - bias)
}
