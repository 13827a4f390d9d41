//! Passes a value on unchanged, by ways that a compiler may treat apart. What travels with it must survive each.

use super::Generator;
use super::dialect::Version;
use crate::template::either;

impl Generator {
    /// For the full spelling: adds to `statements` some that pass on `value`, of the type named `ty`, and gives it as it comes out.
    pub(super) fn relay(&mut self, ty: &str, value: &str, statements: &mut String) -> String {
        (0..self.random.usize(..=3)).fold(value.to_owned(), |value, _| self.hop(ty, &value, statements))
    }

    fn hop(&mut self, ty: &str, value: &str, statements: &mut String) -> String {
        let name = self.fresh_name("r");
        let (declaration, code, result) = match self.random.usize(..9) {
            0 => ("", "$ @;\n@ = #;\n", "@"),
            1 => ("struct @Box { uint other; $ held; };\n", "@Box @ = { 1, # };\n@Box @Copy = @;\n", "@Copy.held"),
            2 => ("", "$ @[2];\n@[0] = #;\n@[1] = @[0];\n", self.pick(&["@[0]", "@[1]"])),
            3 => ("$ @($ given) { return given; }\n", "", "@(#)"),
            4 => ("void @Copy($ given, out $ taken) { taken = given; }\n", "$ @;\n@Copy(#, @);\n", "@"),
            5 => ("struct @Box { $ held; $ get() { return held; } };\n", "@Box @;\n@.held = #;\n", "@.get()"),
            6 if self.dialect.version >= Version::V2021 => {
                ("template<typename T> T @(T given) { return given; }\n", "", "@<$ >(#)")
            }
            7 => ("", "const $ @ = #;\n", "@"),
            _ => ("", "$ @ = #;\n", "@"),
        };
        let fill = |form: &str| form.replace('@', &name).replace('$', ty).replace('#', value);
        self.hoist(&either("", &fill(declaration)));
        *statements += &fill(code);
        fill(result)
    }
}
