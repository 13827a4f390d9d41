//! A module as text, in the syntax that `spirv-as` reads.

mod grammar;
mod names;

use std::fmt::Write;

use rustc_hash::FxHashMap;
use spirv::Op;

use crate::{Binary, RawInstruction, read_string};
use grammar::Grammar;
use names::{Names, Number};

/// Where opcodes start.
const INDENT: usize = 15;

struct Lister<'a> {
    grammar: &'a Grammar,
    names: &'a Names,
    /// By id, the name of an imported set.
    sets: FxHashMap<u32, String>,
    /// By id, the kind of number that it is.
    numbers: FxHashMap<u32, Number>,
    text: String,
    /// Those of the current instruction that are left.
    words: &'a [u32],
    /// The last id that was listed.
    last_id: u32,
    /// What the literals of the current instruction are, if its type or its selector decides that.
    literal: Option<Number>,
}

impl Binary {
    /// What the grammar does not explain is listed as raw words.
    pub fn listing(&self) -> String {
        let grammar = &Grammar::load();
        let (names, header) = (&Names::of(self, grammar), self.header());
        let [_, major, minor, _] = header[1].to_be_bytes();
        let text = format!(
            "; SPIR-V\n; Version: {major}.{minor}\n; Generator: Khronos; {}\n; Bound: {}\n; Schema: {}\n",
            header[2], header[3], header[4]
        );
        let (sets, numbers) = Default::default();
        let mut lister = Lister { grammar, names, sets, numbers, text, words: &[], last_id: 0, literal: None };
        self.instructions().for_each(|instruction| lister.instruction(instruction));
        lister.text
    }
}

impl<'a> Lister<'a> {
    fn instruction(&mut self, it: RawInstruction<'a>) {
        self.words = it.words;
        if let Some(row) = self.grammar.row("Op", it.opcode.into()) {
            let (typed, kinds) = row.kinds.strip_prefix("IdResultType ").map_or((false, row.kinds), |it| (true, it));
            let ty = if typed { self.next() } else { None };
            let (result, kinds) = kinds.strip_prefix("IdResult").map_or((None, kinds), |kinds| (self.next(), kinds));
            let start = result.map(|id| format!("%{} = ", self.names.get(id))).unwrap_or_default();
            _ = write!(self.text, "{start:>INDENT$}Op{}", row.name);
            ty.into_iter().for_each(|ty| self.id(ty));
            self.literal = ty.and_then(|ty| self.names.numbers.get(&ty).copied());
            self.numbers.extend(result.zip(self.literal));
            match (it.op(), result, self.words) {
                (Some(Op::Switch), _, [selector, ..]) => self.literal = self.numbers.get(selector).copied(),
                (Some(Op::ExtInstImport), Some(set), name) => _ = self.sets.insert(set, read_string(name).0),
                _ => {}
            }
            self.operands(kinds);
        } else {
            _ = write!(self.text, "{:INDENT$}!{:#010x}", "", (it.words.len() as u32 + 1) << 16 | u32::from(it.opcode));
        }
        self.words.iter().for_each(|word| _ = write!(self.text, " !{word}"));
        self.text.push('\n');
    }

    fn next(&mut self) -> Option<u32> {
        self.words.split_off_first().copied()
    }

    fn id(&mut self, id: u32) {
        self.last_id = id;
        _ = write!(self.text, " %{}", self.names.get(id));
    }

    fn operands(&mut self, kinds: &str) {
        for kind in kinds.split_ascii_whitespace() {
            let repeated = kind.strip_suffix('*');
            self.operand(repeated.unwrap_or(kind));
            while let Some(kind) = repeated.filter(|_| !self.words.is_empty()) {
                self.operand(kind);
            }
        }
    }

    /// Takes at least one word, if there is one.
    fn operand(&mut self, kind: &str) {
        let start = self.words;
        let Some(word) = self.next() else { return };
        match kind {
            "IdRef" | "IdScope" | "IdMemorySemantics" => self.id(word),
            "LiteralString" => {
                let (string, rest) = read_string(start);
                _ = write!(self.text, " \"{}\"", string.replace('\\', "\\\\").replace('"', "\\\""));
                self.words = rest;
            }
            "LiteralContextDependentNumber" | "PairLiteralIntegerIdRef" => {
                let number = self.literal.unwrap_or(Number::Int { bits: 32, signed: false });
                let (value, rest) = start.split_at(number.word_count().min(start.len()));
                _ = write!(self.text, " {}", number.text(value));
                self.words = rest;
                self.operands(if kind.starts_with("Pair") { "IdRef" } else { "" });
            }
            "PairIdRefIdRef" | "PairIdRefLiteralInteger" => {
                self.id(word);
                self.operand(&kind["PairIdRef".len()..]);
            }
            "LiteralExtInstInteger" => {
                let set = self.sets.get(&self.last_id).cloned().unwrap_or_default();
                self.enumerant(&set, word);
            }
            "LiteralSpecConstantOpInteger" => {
                match self.grammar.row("Op", word).filter(|it| !it.kinds.contains(kind)) {
                    Some(row) => {
                        _ = write!(self.text, " {}", row.name);
                        self.operands(row.kinds.trim_start_matches("IdResultType IdResult"));
                    }
                    None => self.enumerant(kind, word),
                }
            }
            _ => self.enumerant(kind, word),
        }
    }

    /// A name or a set of flags, with the operands that it brings; or else a number.
    fn enumerant(&mut self, table: &str, word: u32) {
        let flags = format!("{table}|");
        let bits = (0..u32::BITS).map(|bit| 1 << bit).filter(|bit| word & bit != 0).chain((word == 0).then_some(0));
        let rows = match self.grammar.row(table, word) {
            Some(row) => Some(vec![row]),
            None => bits.map(|bit| self.grammar.row(&flags, bit)).collect(),
        };
        match rows {
            Some(rows) => {
                _ = write!(self.text, " {}", rows.iter().map(|row| row.name).collect::<Vec<_>>().join("|"));
                rows.iter().for_each(|row| self.operands(row.kinds));
            }
            // An assembler takes no plain number for an enumerant.
            None if table.starts_with("Literal") || table.starts_with("NonSemantic.") => {
                _ = write!(self.text, " {word}")
            }
            None => _ = write!(self.text, " !{word}"),
        }
    }
}
