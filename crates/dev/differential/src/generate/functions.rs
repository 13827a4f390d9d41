//! Functions, methods and operators, as templates and in namespaces too.

use std::rc::Rc;

use super::control::{Context, sequence};
use super::place::{Place, Storage};
use super::types::{Struct, Type};
use super::{Feature, Generator};
use crate::template::{either, optional, removable};

/// The most statements that one call may run.
const MAX_COST: usize = 150;
const FUNCTION_STATEMENTS: usize = 5;
const MAIN_STATEMENTS: usize = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    In,
    Out,
    InOut,
}

#[derive(Clone, Debug)]
pub(super) struct Parameter {
    pub direction: Direction,
    pub ty: Type,
    pub default: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Function {
    /// As a call names it, with its namespace and template arguments.
    name: String,
    /// The struct whose method it is.
    pub owner: Option<Rc<Struct>>,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
    /// How many statements a call may run.
    pub cost: usize,
}

impl Function {
    pub fn call(&self, object: &str, arguments: &[String]) -> String {
        let (name, arguments) = (&self.name, arguments.join(", "));
        match name.strip_prefix("operator") {
            Some("()") => format!("{object}({arguments})"),
            Some("[]") => format!("{object}[{arguments}]"),
            Some(operator) => format!("({object} {operator} {arguments})"),
            None if self.owner.is_some() => format!("{object}.{name}({arguments})"),
            None => format!("{name}({arguments})"),
        }
    }
}

/// The text of a function. A prototype lets the body come later.
pub(super) struct Definition {
    pub prototype: Option<String>,
    pub body: String,
}

impl Definition {
    pub fn text(self) -> String {
        self.prototype.unwrap_or_default() + &self.body
    }
}

/// The function being generated.
#[derive(Debug, Default)]
pub(super) struct Frame {
    pub owner: Option<Rc<Struct>>,
    pub result: Option<Type>,
    /// How many more statements it may have.
    pub budget: usize,
    /// How often the current statement may run in one call.
    pub repeats: usize,
    cost: usize,
}

impl Frame {
    fn new(owner: Option<Rc<Struct>>, result: Option<Type>, budget: usize) -> Frame {
        Frame { owner, result, budget, repeats: 1, cost: 0 }
    }

    /// Counts running `cost` statements here, unless that would be too many.
    pub fn afford(&mut self, cost: usize) -> bool {
        let total = self.cost + self.repeats * cost;
        if total <= MAX_COST {
            self.cost = total;
        }
        total <= MAX_COST
    }
}

impl Generator {
    /// A function of the library, which the shader's part of a linked program only declares.
    pub(super) fn exported(&self, head: &str, body: &str) -> String {
        if !self.is_early || !self.has(Feature::Linking) {
            return format!("{head} {{\n{body}}}\n");
        }
        format!("{}{head}\n#ifdef SHADER_PART\n;\n#else\n{{\n{body}}}\n#endif\n", either("", "export "))
    }

    /// The function that `main` calls.
    pub(super) fn run_function(&mut self) -> String {
        self.frame = Frame::new(None, None, MAIN_STATEMENTS);
        let first = self.variables.len();
        let mut statements = self.several(1..=2, Self::declaration);
        statements.extend(self.several(3..=6, |this| this.statement(Context::default())));
        statements.push(self.notes(first));
        self.variables.truncate(first);
        format!("void run() {{\n{}}}\n", self.function_body(sequence(&statements)))
    }

    fn parameter(&mut self, is_exported: bool, only_in: bool) -> Parameter {
        use Direction::*;
        let direction = if only_in { In } else { self.pick(&[In, In, InOut, InOut, Out]) };
        let reused = self.one_in(3).then(|| self.variable(|_| true)).flatten();
        let ty = reused.map_or_else(|| self.any_type(), |variable| variable.ty);
        match &ty {
            // Libraries cannot pass these.
            Type::Array(element, _) if is_exported && element.name().is_none() => self.parameter(is_exported, only_in),
            _ => Parameter { direction, ty, default: None },
        }
    }

    /// Declares the parameters as variables. Gives their declarations, and the code that assigns the `out` ones.
    fn declare_parameters(&mut self, parameters: &[Parameter], generic: Option<&Type>) -> (Vec<String>, String) {
        let (mut declarations, mut prologue) = (Vec::new(), String::new());
        for Parameter { direction, ty, .. } in parameters {
            let name = self.fresh_name("p");
            if *direction == Direction::Out {
                let initial = format!("{name}Initial");
                prologue += &format!("{} = {};\n{name} = {initial};\n", ty.declare(&initial), self.constant(ty));
            }
            let is_const = *direction == Direction::In && self.one_in(6);
            let words = if is_const { "const" } else { ["in", "out", "inout"][*direction as usize] };
            let declaration = if generic == Some(ty) { format!("T {name}") } else { self.declare(ty, &name) };
            declarations.push(format!("{words} {declaration}"));
            self.add_variable(&name, ty.clone(), if is_const { Storage::Constant } else { Storage::Local });
        }
        (declarations, prologue)
    }

    pub(super) fn function(&mut self, owner: Option<&Rc<Struct>>) -> Definition {
        let is_exported = owner.is_none() && self.is_early && self.has(Feature::Linking);
        let is_operator = owner.is_some() && self.sometimes(Feature::Templates, 3);
        let is_taken = |this: &Self, name: &str| this.functions.iter().any(|function| function.name == name);
        let operator = format!("operator{}", self.pick(&["()", "[]", "+", "*", "==", "%"]));
        let is_operator = is_operator && !is_taken(self, &operator);
        let name = if is_operator { operator } else { self.fresh_name("f") };
        // An initialiser has no variables to pass.
        let only_in = is_operator || self.is_early && self.sometimes(Feature::Statics, 2);
        let counts = if is_operator { 1..=1 } else { 0..=2 + usize::from(self.one_in(3)) };
        let mut parameters = self.several(counts, |this| this.parameter(is_exported, only_in));
        let may_be_generic = owner.is_none() && !is_exported && self.sometimes(Feature::Templates, 2);
        let generic = parameters.first().map(|first| first.ty.clone()).filter(|ty| ty.name().is_some());
        let generic = may_be_generic.then(|| generic.unwrap_or(Type::UINT));

        let first = self.variables.len();
        for field in owner.iter().flat_map(|owner| &owner.fields) {
            let text = if self.one_in(4) { format!("this.{}", field.name) } else { field.name.clone() };
            let variable = Place::new(&field.name, field.ty.clone(), Storage::Member);
            self.variables.push(Place { text, has_address: field.width.is_none(), ..variable });
        }
        let own = self.variables.len();
        let (declarations, prologue) = self.declare_parameters(&parameters, generic.as_ref());
        let result = if self.one_in(3) { Type::UINT } else { self.any_type() };
        let result = Some(result).filter(|ty| ty.name().is_some() && (is_operator || !self.one_in(5)));
        if generic.is_some() {
            self.add_variable("N", Type::UINT, Storage::Constant);
            self.is_generic = true;
        }
        self.frame = Frame::new(owner.cloned(), result.clone(), FUNCTION_STATEMENTS);
        let mut statements = self.several(1..=3, |this| this.statement(Context { depth: 1, ..Context::default() }));
        statements.extend([self.notes(own), self.exit()]);
        let body = prologue + &self.function_body(sequence(&statements));
        self.variables.truncate(first);
        self.is_generic = false;
        let cost = std::mem::replace(&mut self.frame, Frame::new(None, None, 0)).cost;

        let mut with_default = declarations.clone();
        if let (Some(last), Some(declaration)) = (parameters.last_mut(), with_default.last_mut())
            && let (Direction::In, Type::Numeric(ty), false) = (last.direction, &last.ty, is_operator)
            && self.one_in(4)
        {
            let default = format!("({ty}){}", self.literal(ty.base));
            *declaration += &format!(" = {default}");
            last.default = Some(default);
        }
        let template = if generic.is_some() { "template<typename T, uint N> " } else { "" };
        let namespace = (owner.is_none() && self.sometimes(Feature::Templates, 4)).then(|| self.fresh_name("n"));
        // DXC reads no attribute in a namespace, or after `template`.
        let may_hint = namespace.is_none() && generic.is_none();
        let hint =
            if may_hint && self.sometimes(Feature::NoInline, 2) { optional("[noinline] ") } else { String::new() };
        let named = result.as_ref().map_or(format!("void {name}"), |result| result.declare(&name));
        let head = |declarations: &[String]| format!("{named}({})", declarations.join(", "));
        let has_prototype = owner.is_none() && !is_exported && generic.is_none() && self.one_in(3);
        let (prototype, body) = match (has_prototype, is_exported) {
            (true, _) => {
                (Some(format!("{};\n", head(&with_default))), format!("{hint}{} {{\n{body}}}\n", head(&declarations)))
            }
            (_, true) => (None, hint + &self.exported(&head(&with_default), &body)),
            _ => (None, format!("{template}{hint}{} {{\n{body}}}\n", head(&with_default))),
        };
        let enclose = |text: String| match &namespace {
            Some(namespace) => removable(&format!("namespace {namespace} {{\n{text}}}\n")),
            None => removable(&text),
        };
        let definition = Definition { prototype: prototype.map(enclose), body: enclose(body) };
        let scope = namespace.map_or(String::new(), |namespace| namespace + "::");
        let arguments =
            generic.and_then(|ty| ty.name()).map_or(String::new(), |ty| format!("<{ty}, {}>", self.random.u8(..9)));
        self.functions.push(Function {
            name: scope + &name + &arguments,
            owner: owner.cloned(),
            parameters,
            result,
            cost,
        });
        definition
    }
}
