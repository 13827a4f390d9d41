//! Names that have many declarations, each with a value of its own, of which the rules of C++ pick one.
//!
//! The plain spelling is the value that the generator expects or, for a second compiler to judge, the same use.

use super::Generator;
use super::dialect::Version;
use super::notes::note;
use crate::template::either;

/// What a name may be: the declaration of `@` with the value `#`, and its use.
const ENTITIES: &[(&str, &str)] = &[
    ("static const uint @ = #;\n", "@"),
    ("static uint @() { return #; }\n", "@()"),
    ("uint @() { return #; }\n", "@()"),
    ("struct @ { static const uint value = #; };\n", "@::value"),
];

/// Patterns of which at most one matches a type: the template's parameters, the pattern, and a type that it matches.
const PATTERNS: &[(&str, &str, &str)] = &[
    ("", "uint", "uint"),
    ("", "float", "float"),
    ("typename U, int L", "vector<U, L>", "int3"),
    ("typename U, int R, int C", "matrix<U, R, C>", "float2x3"),
    ("typename U, int L", "U[L]", "uint[4]"),
    ("typename U", "@Box<U>", "@Box<bool>"),
];

/// A declaration that may be there, with its value.
#[derive(Default)]
struct Candidate {
    text: String,
    value: Option<u32>,
}

impl Generator {
    pub(super) fn lookup_statement(&mut self) -> String {
        let has_templates = self.dialect.version >= Version::V2021;
        let name = self.fresh_name("name");
        let (declarations, expected) = match self.random.usize(..6) {
            0 | 1 if has_templates => self.overloaded(),
            2 if has_templates => self.specialised(),
            _ => self.shadowed(has_templates),
        };
        let (declarations, call) = (declarations.replace('@', &name), format!("{name}Use()"));
        if self.one_in(3) {
            self.hoist(&declarations);
            return note(&call);
        }
        self.hoist(&either("", &declarations));
        note(&either(&expected.to_string(), &call))
    }

    /// One time in `odds`, `form` with a value for `#`.
    fn candidate(&mut self, form: &str, odds: usize) -> Candidate {
        self.name_count += 1;
        let value = self.name_count as u32;
        let candidate = Candidate { text: form.replace('#', &value.to_string()), value: Some(value) };
        if self.one_in(odds) { candidate } else { Candidate::default() }
    }

    /// A declaration for one scope, as the parts before and after the use, and its value if it is before.
    fn around(&mut self, form: &str) -> (String, String, Option<u32>) {
        let Candidate { text, value } = self.candidate(form, 3);
        if self.one_in(2) { (text, String::new(), value) } else { (String::new(), text, None) }
    }

    /// A use in a method, within two namespaces. Any scope may declare the name, before or after the use.
    fn shadowed(&mut self, has_templates: bool) -> (String, u32) {
        let (form, used) = self.pick(ENTITIES);
        let (global, base, member) = (self.candidate(form, 1), self.candidate(form, 2), self.candidate(form, 5));
        let ((outer_before, outer_after, outer), (inner_before, inner_after, inner)) =
            (self.around(form), self.around(form));
        let is_template = has_templates && !self.one_in(4);
        let base_name = if is_template { self.pick(&["@Base", "T", "@Middle<T>"]) } else { "@Base" };
        let inherited = base.value.filter(|_| base_name == "@Base");
        let is_value = !used.contains("::");
        let (prefix, expected) = match self.random.usize(..8) {
            0 => ("::".to_owned(), global.value),
            1 if outer.is_some() => ("@Outer::".to_owned(), outer),
            2 if base.value.is_some() => (format!("{base_name}::"), base.value),
            3 if is_value && base.value.is_some() => ("this.".to_owned(), member.value.or(base.value)),
            _ => (String::new(), member.value.or(inherited).or(inner).or(outer).or(global.value)),
        };
        let (head, arguments) = if is_template { ("template<typename T> ", "<@Base>") } else { ("", "") };
        let middle = if is_template { "template<typename T> struct @Middle : T {};\n" } else { "" };
        let method = format!("uint get() {{ return {prefix}{used}; }}\n");
        let members = if self.one_in(2) { member.text + &method } else { method + &member.text };
        let text = format!(
            "{}struct @Base {{\nuint field;\n{}}};\n{middle}namespace @Outer {{\n{outer_before}namespace @Inner {{\n\
             {inner_before}{head}struct User : {base_name} {{\n{members}}};\n{inner_after}}}\n{outer_after}}}\n\
             uint @Use() {{\n@Outer::@Inner::User{arguments} user;\nuser.field = 0;\nreturn user.get();\n}}\n",
            global.text, base.text
        );
        (text, expected.unwrap_or_default())
    }

    /// A call in a template. A better overload is found if it is in view there or, for a dependent call, if it is in a
    /// namespace that the argument's type brings in.
    fn overloaded(&mut self) -> (String, u32) {
        // Each type, and whether it brings in the global namespace and `@Types`.
        let (ty, brings_global, brings_types) = self.pick(&[
            ("uint", false, false),
            ("float3", true, false),
            ("int2x2", true, false),
            ("@Types::Item", false, true),
            ("@Types::Item::Part", false, true),
            ("@Derived", true, true),
            ("@Box<@Types::Item>", true, true),
            ("@Box<uint>", true, false),
        ]);
        let fallback = self.candidate("template<typename T> uint @(T given, float worse) { return #; }\n", 1);
        let better = self.candidate(&format!("uint @({ty} given, uint better) {{ return #; }}\n"), 1);
        let (namespace, is_brought) = self.pick(&[("", brings_global), ("@Types", brings_types), ("@Other", false)]);
        let (is_before, is_dependent) = (self.one_in(3), !self.one_in(4));
        let is_found = is_brought && (is_before || is_dependent) || is_before && namespace.is_empty();
        let overload =
            if namespace.is_empty() { better.text } else { format!("namespace {namespace} {{\n{}}}\n", better.text) };
        let argument = if is_dependent { "T" } else { ty };
        let user = format!(
            "template<typename T> uint @User() {{\n{argument} given = ({argument})0;\nreturn @(given, 1u);\n}}\n"
        );
        let text = format!(
            "namespace @Types {{\nstruct Item {{ struct Part {{ uint field; }}; uint field; }};\n}}\n\
             struct @Derived : @Types::Item {{}};\ntemplate<typename T> struct @Box {{ T held; }};\n\
             {}{}uint @Use() {{ return @User<{ty} >(); }}\n",
            fallback.text,
            if is_before { overload + &user } else { user + &overload }
        );
        (text, if is_found { better.value } else { fallback.value }.unwrap_or_default())
    }

    /// A struct template with some specialisations, which another template uses, perhaps before they are declared.
    fn specialised(&mut self) -> (String, u32) {
        let primary = self.candidate("template<typename T> struct @ { static const uint value = #; };\n", 1);
        let (asked, mut expected) = (self.pick(PATTERNS).2, primary.value);
        let mut declarations = vec!["template<typename T> uint @User() { return @<T>::value; }\n".to_owned()];
        for &(parameters, pattern, matched) in PATTERNS {
            let form = format!("template<{parameters}> struct @<{pattern} > {{ static const uint value = #; }};\n");
            let specialisation = self.candidate(&form, 2);
            expected = specialisation.value.filter(|_| matched == asked).or(expected);
            declarations.push(specialisation.text);
        }
        self.random.shuffle(&mut declarations);
        let text = format!(
            "template<typename T> struct @Box {{ T held; }};\n{}{}uint @Use() {{ return @User<{asked} >(); }}\n",
            primary.text,
            declarations.concat()
        );
        (text, expected.unwrap_or_default())
    }
}
