//! Generates compute shaders that have exactly one right result.
//!
//! Every variable is initialised, every index is in range and every loop is bounded. Signed integers stay small and
//! floats hold small whole numbers, so nothing overflows or rounds. An expression has side effects only where their
//! order is defined. Each thread folds its variables into a hash as they go out of scope, and stores it.

mod expression;
mod place;
mod statement;
mod types;

use std::rc::Rc;

use fastrand::Rng;

use self::types::{Base, Numeric, Shape, Struct, Type};
use crate::template::{Template, removable};

/// `zero` is 0, which the compiler knows only with `KNOWN_INPUTS`. `PLAIN` gives a program of the same meaning that
/// asks less of a compiler: it has no hints, no orientations that cannot be seen, and no arguments that overlap.
const PRELUDE: &str = "\
#ifdef PLAIN
#define OPTIONAL(words)
#else
#define OPTIONAL(words) words
#endif
#ifdef KNOWN_INPUTS
#define ZERO 0
#else
#define ZERO (group.x >> 16)
#endif
RWStructuredBuffer<uint> hashes : register(u0);
static uint hash, thread, zero;
void note(uint value) { hash = hash * 31 + value; }
";

/// How a thread names its own part of a buffer or of groupshared memory.
const OWN_ELEMENT: &str = "[thread]";
const THREADS: usize = 8;
const MAX_SCALARS: usize = 24;

/// Anything that can be named and has a value: `shared[thread]` is one.
#[derive(Clone, Debug)]
struct Variable {
    name: String,
    ty: Type,
    is_writable: bool,
}

#[derive(Clone, Debug)]
struct Function {
    name: String,
    /// The struct whose method it is.
    owner: Option<Type>,
    /// Each with `in`, `out` or `inout`.
    parameters: Vec<(&'static str, Type)>,
    result: Option<Type>,
}

/// What surrounds the statement being generated.
#[derive(Clone, Copy, Debug, Default)]
struct Context {
    depth: usize,
    in_loop: bool,
    can_break: bool,
}

struct Generator {
    random: Rng,
    structs: Vec<Rc<Struct>>,
    functions: Vec<Function>,
    variables: Vec<Variable>,
    name_count: usize,
    /// How many more statements the function may have.
    budget: usize,
    /// What the function returns.
    result: Option<Type>,
    uses_waves: bool,
    /// Programs of scalars alone are cheap, and spend their size on control flow.
    uses_aggregates: bool,
}

/// The program of `seed`, for `cs_6_6` and 16-bit types, with the entry point `main`.
pub fn generate(seed: u64) -> Template {
    let mut random = Rng::with_seed(seed);
    let (uses_waves, uses_aggregates) = (random.u8(..5) == 0, random.u8(..3) != 0);
    let (structs, functions, variables, name_count, budget, result) = Default::default();
    Template(
        Generator { random, structs, functions, variables, name_count, budget, result, uses_waves, uses_aggregates }
            .program(),
    )
}

impl Generator {
    fn one_in(&mut self, count: usize) -> bool {
        self.random.usize(..count) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn repeat(&mut self, counts: std::ops::RangeInclusive<usize>, mut make: impl FnMut(&mut Self) -> String) -> String {
        (0..self.random.usize(counts)).map(|_| make(self)).collect()
    }

    fn fresh_name(&mut self, prefix: &str) -> String {
        self.name_count += 1;
        format!("{prefix}{}", self.name_count)
    }

    fn add_variable(&mut self, name: &str, ty: Type) {
        self.variables.push(Variable { name: name.to_owned(), ty, is_writable: true });
    }

    fn add_read_only(&mut self, name: &str, ty: Type) {
        self.variables.push(Variable { name: name.to_owned(), ty, is_writable: false });
    }

    fn base(&mut self) -> Base {
        use Base::*;
        self.pick(&[Bool, Int, Int, Int, Uint, Uint, Uint, Uint, Float, Float, Float, Uint16, Uint64])
    }

    fn numeric(&mut self) -> Numeric {
        let shape = match self.random.usize(..6) {
            _ if !self.uses_aggregates => Shape::Scalar,
            0 | 1 => Shape::Vector(self.random.usize(2..=4)),
            2 => Shape::Matrix(self.random.usize(1..=3), self.random.usize(2..=3)),
            _ => Shape::Scalar,
        };
        Numeric { base: self.base(), shape }
    }

    fn any_type(&mut self) -> Type {
        let ty = match self.random.usize(..5) {
            0 => Type::Array(Rc::new(self.any_type()), self.random.usize(1..=4)),
            1 if !self.structs.is_empty() => Type::Struct(self.pick(&self.structs.clone())),
            _ => Type::Numeric(self.numeric()),
        };
        if ty.scalar_count() > MAX_SCALARS { self.any_type() } else { ty }
    }

    /// A declaration in a buffer, where the orientation of a matrix decides what it holds. An array keeps the default,
    /// since DXC transposes the matrices of an array that it copies to one of the other orientation.
    fn declare_stored(&mut self, ty: &Type, name: &str) -> String {
        let is_matrix = matches!(ty, Type::Numeric(_)) && ty.holds_matrices();
        let orientation = if is_matrix { self.pick(&["", "row_major ", "column_major "]) } else { "" };
        format!("{orientation}{}", ty.declare(name))
    }

    fn declare(&mut self, ty: &Type, name: &str) -> String {
        let orientation = if ty.holds_matrices() && self.one_in(2) { "OPTIONAL(row_major) " } else { "" };
        format!("{orientation}{}", ty.declare(name))
    }

    fn program(&mut self) -> String {
        let structs = if self.uses_aggregates { self.repeat(0..=2, Self::structure) } else { String::new() };
        let mut setup = String::new();
        let globals = self.repeat(1..=3, |this| this.global(&mut setup));
        let functions = self.repeat(0..=3, |this| this.function(None));
        (self.budget, self.result) = (16, None);
        let globals_count = self.variables.len();
        let body =
            self.repeat(2..=3, Self::declaration) + &self.repeat(3..=6, |this| this.statement(Context::default()));
        let notes = self.notes(globals_count);
        self.variables.truncate(globals_count);
        let global_notes = self.notes(0);
        format!(
            "{PRELUDE}{structs}{globals}{functions}void run() {{\n{body}{notes}}}\n[numthreads({THREADS}, 1, 1)]\n\
             void main(uint index : SV_GroupIndex, uint3 group : SV_GroupID) {{\nthread = index;\nzero = ZERO;\n\
             {setup}run();\n{global_notes}hashes[index] = hash;\n}}\n"
        )
    }

    fn structure(&mut self) -> String {
        let name = self.fresh_name("S");
        let base = self.structs.last().cloned().filter(|_| self.one_in(3));
        let mut fields = base.as_ref().map_or(Vec::new(), |base| base.fields.clone());
        let members = self.repeat(1..=3, |this| {
            let (field, ty) = (this.fresh_name("m"), this.any_type());
            let member = format!("{};\n", this.declare(&ty, &field));
            fields.push((field, ty));
            member
        });
        let definition = Rc::new(Struct { name: name.clone(), fields });
        let methods = self.repeat(0..=1, |this| this.function(Some(&definition)));
        self.structs.push(definition);
        let inherits = base.map_or(String::new(), |base| format!(" : {}", base.name));
        removable(&format!("struct {name}{inherits} {{\n{members}{methods}}};\n"))
    }

    /// A variable in some kind of storage. What must run before it is read goes into `setup`.
    fn global(&mut self, setup: &mut String) -> String {
        let (name, ty) = (self.fresh_name("g"), self.any_type());
        let (register, own) = (self.name_count, format!("{name}{OWN_ELEMENT}"));
        let wrapper = |member: String| format!("struct {name}Element {{ {member}; }};\n");
        let (text, name, is_writable) = match self.random.usize(..7) {
            0 if ty.suits_buffers() => {
                let padding = self.pick(&["float", "float2", "float3", "float4"]);
                let members = format!("{padding} {name}Padding; {};", self.declare_stored(&ty, &name));
                (format!("cbuffer {name}Buffer : register(b{register}) {{ {members} }}"), name, false)
            }
            1 | 2 if ty.suits_buffers() => {
                let element = wrapper(self.declare_stored(&ty, "value"));
                let (access, class, is_writable) = self.pick(&[("", 't', false), ("RW", 'u', true), ("RW", 'u', true)]);
                let buffer = format!("{access}StructuredBuffer<{name}Element> {name} : register({class}{register});");
                (element + &buffer, format!("{own}.value"), is_writable)
            }
            3 => {
                let initial = format!("{} = {};", ty.declare("initial"), self.constant(&ty));
                *setup += &format!("{{\n{initial}\n{own} = initial;\n}}\n");
                (format!("groupshared {};", self.declare(&ty, &format!("{name}[{THREADS}]"))), own, true)
            }
            4 => (format!("static const {} = {};", self.declare(&ty, &name), self.constant(&ty)), name, false),
            _ => (format!("static {} = {};", self.declare(&ty, &name), self.constant(&ty)), name, true),
        };
        // The same element by another name, which a compiler must not take for a different one.
        if name.contains(OWN_ELEMENT) && self.one_in(2) {
            let alias = name.replace(OWN_ELEMENT, "[thread + zero]");
            self.variables.push(Variable { name: alias, ty: ty.clone(), is_writable });
        }
        self.variables.push(Variable { name, ty, is_writable });
        removable(&(text + "\n"))
    }

    fn function(&mut self, owner: Option<&Rc<Struct>>) -> String {
        let (name, outer_count) = (self.fresh_name("f"), self.variables.len());
        for (field, ty) in owner.iter().flat_map(|owner| &owner.fields) {
            self.add_variable(field, ty.clone());
        }
        let (mut parameters, mut declarations, mut prologue) = (Vec::new(), Vec::new(), String::new());
        for _ in 0..self.random.usize(0..=3) {
            let (parameter, direction) = (self.fresh_name("p"), self.pick(&["in", "in", "inout", "inout", "out"]));
            let reused = self.variables.last().map(|variable| variable.ty.clone()).filter(|_| self.one_in(3));
            let ty = reused.unwrap_or_else(|| self.any_type());
            if direction == "out" {
                prologue += &format!("{} = {};\n", ty.declare(&format!("{parameter}Initial")), self.constant(&ty));
                prologue += &format!("{parameter} = {parameter}Initial;\n");
            }
            declarations.push(format!("{direction} {}", self.declare(&ty, &parameter)));
            self.add_variable(&parameter, ty.clone());
            parameters.push((direction, ty));
        }
        let result = Some(self.any_type()).filter(|ty| !matches!(ty, Type::Array(..)) && !self.one_in(4));
        let context = Context { depth: 1, ..Context::default() };
        (self.budget, self.result) = (6, result.clone());
        let body = self.repeat(1..=4, |this| this.statement(context)) + &self.notes(outer_count) + &self.exit();
        self.variables.truncate(outer_count);
        let head = result.as_ref().map_or(format!("void {name}"), |result| result.declare(&name));
        let text = format!("{head}({}) {{\n{prologue}{body}}}\n", declarations.join(", "));
        self.functions.push(Function { name, owner: owner.cloned().map(Type::Struct), parameters, result });
        removable(&text)
    }
}
