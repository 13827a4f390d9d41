//! Enums of every underlying type: their values, conversions, comparisons and cases.

use super::Generator;
use super::dialect::Version;
use super::notes::{note, note_integer};
use super::types::Numeric;
use crate::template::{either, removable};

/// Each underlying type, with first values near its limits.
const UNDERLYING: &[(&str, &[i64])] = &[
    ("", &[0, -2, 5, 0x7fff_ff00]),
    (" : int", &[0, -3, -0x7fff_ff00]),
    (" : uint", &[0, 7, 0x7fff_fffe, 0xffff_ff00]),
    (" : int64_t", &[-1, 0xffff_fffe, -0x1_0000_0001]),
    (" : uint64_t", &[1, 0xffff_fffe]),
];

impl Generator {
    pub(super) fn enum_statement(&mut self) -> String {
        let (ty, is_scoped, (underlying, starts)) = (self.fresh_name("E"), self.one_in(3), self.pick(UNDERLYING));
        let mut value = self.pick(starts);
        let (mut names, mut members): (Vec<String>, _) = (Vec::new(), Vec::new());
        for _ in 0..self.random.usize(2..=4) {
            let (name, gap) = (self.fresh_name("e"), self.pick(&[1, 1, 2, 9]));
            members.push(match names.last() {
                None => format!("{name} = {value}"),
                Some(_) if gap == 1 => name.clone(),
                Some(_) => format!("{name} = {}", value + gap),
            });
            value += if names.is_empty() { 0 } else { gap };
            names.push(if is_scoped || self.one_in(3) { format!("{ty}::{name}") } else { name });
        }
        let class = if is_scoped { "class " } else { "" };
        self.hoist(&format!("enum {class}{ty}{underlying} {{ {} }};\n", members.join(", ")));

        let (first, second) = (self.pick(&names), self.pick(&names));
        let choice = format!("{ty} chosen = {first};\nif ({}) chosen = {second};\n", self.expression(Numeric::BOOL, 1));
        let mut relayed = String::new();
        let value = self.relay(&ty, "chosen", &mut relayed);
        let held = either(&format!("{ty} held = chosen;\n"), &format!("{relayed}{ty} held = {value};\n"));
        let is_int = !is_scoped && matches!(underlying, "" | " : int");
        let uses = self.repeat(1..=3, |this| removable(&this.enum_use(&ty, &names, is_scoped, is_int)));
        format!("{{\n{choice}{held}{uses}}}\n")
    }

    /// Uses the variable `held`. Next to another integer DXC takes any enum for an `int`, so only those meet one.
    fn enum_use(&mut self, ty: &str, names: &[String], is_scoped: bool, is_int: bool) -> String {
        let other = self.pick(names);
        match self.random.usize(..7) {
            0 => note(&format!("held {} {other}", self.pick(&["==", "!="]))),
            1 if !is_scoped => note(&format!("held {} {other}", self.pick(&["<", ">="]))),
            2 if is_int => note_integer(&format!(
                "held {} {}",
                self.pick(&["^", "/", ">", "%"]),
                self.pick(&["3", "int(-7)", "5u"])
            )),
            3 => {
                let case = |(name, number): (&String, u32)| format!("case {name}: note({number}); break;\n");
                format!(
                    "switch (held) {{\n{}default: note(9);\n}}\n",
                    names[1..].iter().zip(1..).map(case).collect::<String>()
                )
            }
            4 if self.dialect.version >= Version::V2021 => note(&format!("sizeof({ty})")),
            5 => note(&format!("({ty})(int64_t)held == {other}")),
            _ => note_integer("(int64_t)held"),
        }
    }
}
