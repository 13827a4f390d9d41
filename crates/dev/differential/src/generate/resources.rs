//! Resources as values. The plain spelling uses the global one directly.

use super::types::Numeric;
use super::{Feature, Generator};
use crate::template::{either, removable};

const LENGTH: u32 = 3;

/// Each type, with ways to use a thread's own words of `@`. `#` is a `uint`, and `L` any integer.
const KINDS: &[(&str, &[&str])] = &[
    (
        "RWStructuredBuffer<uint>",
        &["note(@[thread]);\n", "@[thread] = #;\n", "@[thread + zero] ^= #;\n", "InterlockedMax(@[thread], L);\n"],
    ),
    (
        "RWByteAddressBuffer",
        &[
            "note(@.Load(thread * 8));\n",
            "note(@.Load2(thread * 8).y);\n",
            "@.Store(thread * 8 + 4, L);\n",
            "@.Store2(thread * 8, uint2(#, 7));\n",
            "@.InterlockedAdd(thread * 8, L);\n",
            "@.InterlockedMin(thread * 8 + 4, L);\n",
            "@.InterlockedMax(thread * 8, L);\n",
        ],
    ),
    ("StructuredBuffer<uint2>", &["note(@[thread].y);\n", "note(@.Load(# % 8).x);\n"]),
    ("ByteAddressBuffer", &["note(@.Load(# % 8 * 4));\n", "note(@.Load3(thread * 4).z);\n"]),
];

impl Generator {
    /// Declares an array of resources, chooses among them, and uses them by several names.
    pub(super) fn resource_statement(&mut self) -> Option<String> {
        if self.is_early {
            return None;
        }
        let ((ty, uses), array) = (self.pick(KINDS), self.fresh_name("g"));
        let class = if ty.starts_with("RW") { 'u' } else { 't' };
        self.hoist(&format!("{ty} {array}[{LENGTH}] : register({class}0, space{});\n", self.name_count));
        let mut text = String::new();
        let names = self.several(1..=2, |this| this.local_resource(ty, &array, &mut text));
        let used = self.repeat(1..=4, |this| {
            let (form, name) = (this.pick(uses), this.pick(&names));
            let operand = form.contains('L').then(|| this.integer_operand());
            let value = format!("uint value = {};\n", this.value(Numeric::UINT));
            let access = form.replace(", L)", &format!(", {})", operand.unwrap_or_default()));
            removable(&format!("{{\n{value}{}}}\n", access.replace('#', "value").replace('@', &name)))
        });
        let first = uses[0].replace('@', &format!("{array}[0]")).replace('#', "thread");
        Some(format!("{{\n{text}{used}{}}}\n", removable(&first)))
    }

    fn integer_operand(&mut self) -> String {
        if self.has(Feature::Literals) && self.one_in(2) { self.literal_choice() } else { "value".to_owned() }
    }

    /// Adds to `statements` some that choose an element of `array`, and gives it.
    fn local_resource(&mut self, ty: &str, array: &str, statements: &mut String) -> String {
        let name = self.fresh_name("r");
        let [first, second] = [(); 2].map(|()| self.random.u32(..LENGTH));
        // Without `NonUniformResourceIndex`, all lanes must choose alike.
        let test = format!("zero {} 0", self.pick(&["==", "!="]));
        let varying = format!("NonUniformResourceIndex((thread + {first}) % {LENGTH})");
        let (index, mut full) = match self.random.usize(..5) {
            0 => (first.to_string(), format!("{ty} {name} = {array}[{first}];\n")),
            1 => (varying.clone(), format!("{ty} {name} = {array}[{varying}];\n")),
            2 => (
                format!("{test} ? {first} : {second}"),
                format!("{ty} {name} = {array}[{second}];\nif ({test}) {name} = {array}[{first}];\n"),
            ),
            3 => (
                format!("({first} + zero) % {LENGTH}"),
                format!("{ty} {name}All[{LENGTH}] = {array};\n{ty} {name} = {name}All[({first} + zero) % {LENGTH}];\n"),
            ),
            _ => (
                first.to_string(),
                format!(
                    "{ty} {name} = {array}[0];\nfor (uint {name}At = 1; {name}At <= {first} + zero; {name}At++) {name} = {array}[{name}At];\n"
                ),
            ),
        };
        let value = self.relay(ty, &name, &mut full);
        *statements += &either("", &full);
        either(&format!("{array}[{index}]"), &value)
    }
}
