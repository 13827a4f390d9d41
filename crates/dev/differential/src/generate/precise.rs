//! Arithmetic that rounds, and has one right result only because it ends in something `precise`.
//!
//! The plain spelling assigns it straight to a precise scalar.

use super::Generator;
use super::notes::note_float;
use super::types::Base;
use crate::template::either;

/// What a compiler may reorder or fuse unless it is precise. Each `K` is a constant.
const FORMS: &[&str] =
    &["a / K", "a / K", "a * K * K", "a / K + b / K", "a * K + b", "(a * K + b) - b", "a * K - b * K", "K * (a / K)"];
const CONSTANTS: &[&str] = &["3.0f", "7.0f", "41.0f", "0.1f", "1.7f", "49.0f", "1000.3f"];

/// Ways to declare `held`, of type `$`, precise with the value `#`. The first part is a global declaration.
const HOLDERS: &[(&str, &str)] = &[
    ("", "precise $ held = #;\n"),
    ("", "precise $ held;\nheld = #;\n"),
    ("precise $ @($ given) { return given; }\n", "$ held = @(#);\n"),
    ("void @($ given, precise out $ taken) { taken = given; }\n", "$ held;\n@(#, held);\n"),
];

/// Ways for the condition `#` to choose the value of `chosen`.
const CHOICES: &[&str] = &[
    "if (#) chosen = b;\n",
    "chosen = # ? b : chosen;\n",
    "switch (uint(#)) {\ncase 1: chosen = b; break;\ndefault: break;\n}\n",
    "for (uint turn = 0; turn < uint(#); turn++) chosen = b;\n",
];

impl Generator {
    /// A type that holds a float, a list that puts `value` there, and the way back to it.
    fn float_holder(&mut self, value: &str) -> (String, String, &'static str) {
        let name = self.fresh_name("P");
        let (ty, list, path) = match self.random.usize(..5) {
            0 => ("float2", "{ b, # }", ".y"),
            1 => ("float2x2", "{ a, b, #, 0 }", "._m10"),
            2 | 3 => {
                let (members, path) = self.pick(&[("float first, second;", ".second"), ("float both[2];", ".both[1]")]);
                self.hoist(&format!("struct {name} {{ {members} }};\n"));
                (name.as_str(), "{ 0, # }", path)
            }
            _ => ("float", "#", ""),
        };
        (ty.to_owned(), list.replace('#', value), path)
    }

    pub(super) fn precise_statement(&mut self) -> String {
        let [a, b] = [(); 2].map(|()| {
            format!("{} + float(thread * {} + 1)", self.expression(Base::Float.scalar(), 0), self.random.u8(1..60))
        });
        let form = self.pick(FORMS);
        let rounded = self.expand(form, |this, letter| (letter == 'K').then(|| this.pick(CONSTANTS).to_owned()));
        let (ty, list, path) = self.float_holder(&rounded);
        let (mut full, name) = (format!("{ty} made = {list};\n"), self.fresh_name("f"));
        let mut value = "made".to_owned();
        if self.one_in(2) {
            self.hoist(&format!(
                "{ty} {name}Make(float a, float b) {{\n{}return made;\n}}\n",
                std::mem::take(&mut full)
            ));
            value = format!("{name}Make(a, b)");
        }
        let value = self.relay(&ty, &value, &mut full);
        let exact = format!("precise float exact = {rounded};\n");
        let (plain, result) = if self.one_in(3) {
            let choice = self.pick(CHOICES).replace('#', &format!("(asuint({value}{path}) & 1) != 0"));
            full += &format!("precise float chosen = a;\n{choice}");
            (exact + "float chosen = (asuint(exact) & 1) != 0 ? b : a;\n", "chosen")
        } else {
            let (declaration, code) = self.pick(HOLDERS);
            let fill = |form: &str| form.replace('@', &name).replace('$', &ty).replace('#', &value);
            self.hoist(&either("", &fill(declaration)));
            full += &format!("{}float exact = held{path};\n", fill(code));
            (exact, "exact")
        };
        format!("{{\nfloat a = {a};\nfloat b = {b};\n{}{}}}\n", either(&plain, &full), note_float(result, "float"))
    }
}
