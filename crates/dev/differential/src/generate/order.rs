//! Calls whose arguments change what the others read, so that the result tells when each was evaluated.
//!
//! Both spellings are the same, so only a reference checks the order itself.

use super::Generator;
use super::notes::note;
use crate::template::replaceable;

/// Each with the arguments that it may get. A `#` stands for a number that tells the call's names from those of others,
/// `$` for the parameter's position, and `@` for an operand with an effect.
const PARAMETERS: &[(&str, &[&str])] = &[
    ("uint p$", &["@", "seed#", "state#.value", "cells#[@ % 2]"]),
    ("uint2 p$", &["uint2(@, @)", "seed#"]),
    ("State# p$", &["state#", "make#(@)", "(State#)@", "wrap#(@).inner"]),
    ("uint p$[2]", &["cells#", "wrap#(@).pair"]),
    ("inout uint p$", &["seed#", "state#.value", "cells#[seed# % 2]", "own#$[@ % 2]"]),
    ("out uint p$", &["seed#", "cells#[seed# % 2]", "own#$[@ % 2]"]),
    ("inout bool p$", &["flag#"]),
    ("inout uint1 p$", &["grid#[@ % 2]"]),
    ("inout State# p$", &["state#"]),
    ("inout uint p$[2]", &["cells#"]),
];

const EFFECTS: &[&str] =
    &["next#(seed#)", "seed#++", "state#.next()", "next#(cells#[0])", "++cells#[1]", "flag# = !flag#", "++grid#._21"];

const HELPERS: &str = "struct State# {\nuint value;\nuint next() {\nreturn value = value * 5 + 1;\n}\n};\n\
    struct Wrapper# {\nState# inner;\nuint pair[2];\n};\n\
    uint next#(inout uint value) {\nreturn value = value * 3 + 2;\n}\n\
    State# make#(uint value) {\nState# made = { value };\nreturn made;\n}\n\
    Wrapper# wrap#(uint value) {\nWrapper# made = { value, value + 1, value + 2 };\nreturn made;\n}\n";

impl Generator {
    pub(super) fn ordered_call(&mut self) -> String {
        let (mut parameters, mut arguments, mut body) = (Vec::new(), Vec::new(), String::new());
        let mut variables = Vec::from(
            ["uint seed#", "State# state#", "uint cells#[2]", "bool flag#", "uint2x1 grid#"]
                .map(|variable| variable.to_owned()),
        );
        let mut written = Vec::new();
        for position in 0..self.random.usize(2..=4) {
            let (parameter, forms) = self.pick(PARAMETERS);
            let (form, is_written) = (self.pick(forms), parameter.contains("out "));
            // DXC lets outputs that overlap alias each other.
            let root = form.split(['.', '[']).next().filter(|root| is_written && !root.contains('$'));
            if root.is_some() && written.contains(&root) {
                continue;
            }
            written.push(root);
            let place = |text: &str| text.replace('$', &position.to_string());
            let (parameter, form) = (place(parameter), place(form));
            if form.starts_with("own") {
                variables.push(place("uint own#$[2]"));
            }
            for scalar in scalars(&parameter) {
                if !parameter.starts_with("out") {
                    body += &note(&scalar);
                }
                if is_written {
                    body += &format!("{scalar} = {};\n", self.random.u8(..));
                }
            }
            let effect = |this: &mut Self| replaceable(&format!("uint({})", this.pick(EFFECTS)), "1u");
            arguments.push(self.expand(&form, |this, letter| (letter == '@').then(|| effect(this))));
            parameters.push(parameter);
        }
        let mut globals = format!("{HELPERS}void call#({}) {{\n{body}}}\n", parameters.join(", "));
        let (mut before, mut after) = (String::new(), String::new());
        for variable in &variables {
            // In a local, DXC evaluates the index of an output twice.
            match variable.contains("own") || self.one_in(3) {
                true => globals += &format!("static {variable};\n"),
                false => before += &format!("{variable};\n"),
            }
            for scalar in scalars(variable) {
                before += &format!("{scalar} = zero + {};\n", self.random.u8(..));
                after += &note(&scalar);
            }
        }
        let number = self.fresh_name("");
        self.hoist(&globals.replace('#', &number));
        format!("{{\n{before}call#({});\n{after}}}\n", arguments.join(", ")).replace('#', &number)
    }
}

/// The scalars of the variable that `declaration` declares.
fn scalars(declaration: &str) -> Vec<String> {
    let name = declaration.rsplit(' ').next().unwrap_or_default();
    match name.strip_suffix("[2]") {
        Some(array) => vec![format!("{array}[0]"), format!("{array}[1]")],
        None if declaration.contains("State") => vec![format!("{name}.value")],
        None if declaration.contains("uint2x1") => vec![format!("{name}._11"), format!("{name}._21")],
        None if declaration.contains("uint2") => vec![format!("{name}.x"), format!("{name}.y")],
        None => vec![name.to_owned()],
    }
}
