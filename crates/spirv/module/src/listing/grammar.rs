//! The names and operands of instructions and enumerants, from the text that the build script writes.

use rustc_hash::FxHashMap;

const TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/grammar.txt"));

pub(super) struct Grammar(FxHashMap<(&'static str, u32), &'static str>);

pub(super) struct Row {
    pub name: &'static str,
    /// Separated by spaces.
    pub kinds: &'static str,
}

impl Grammar {
    pub fn load() -> Grammar {
        let row = |line: &'static str| {
            let (table, line) = line.split_once(' ')?;
            let (number, row) = line.split_once(' ')?;
            Some(((table, number.parse().ok()?), row))
        };
        Grammar(TEXT.lines().filter_map(row).collect())
    }

    /// `table` is `Op`, an extended set, an enumeration, or a set of flags followed by `|`.
    pub fn row(&self, table: &str, number: u32) -> Option<Row> {
        let rows: &FxHashMap<(&str, u32), &'static str> = &self.0;
        let row = *rows.get(&(table, number))?;
        let (name, kinds) = row.split_once(' ').unwrap_or((row, ""));
        Some(Row { name, kinds })
    }
}
