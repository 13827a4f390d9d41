//! Statements. Each ends with a line break.

use super::expression::convert;
use super::place::is_swizzled;
use super::types::{Base, Numeric, Shape, Type};
use super::{Context, Function, Generator, OWN_ELEMENT, Variable};
use crate::template::{removable, unmarked};

const MAX_DEPTH: usize = 4;
const EXPRESSION_DEPTH: usize = 2;

const WAVE_FORMS: &[&str] = &[
    "WaveActiveSum(#)",
    "WavePrefixSum(#)",
    "WaveActiveMax(#)",
    "WaveActiveBitXor(#)",
    "WaveReadLaneFirst(#)",
    "WaveActiveBallot(# % 2).x",
    "WaveActiveCountBits(# % 2)",
    "WaveActiveBallot(true).x",
    "WaveIsFirstLane()",
];

impl Generator {
    fn value(&mut self, ty: Numeric) -> String {
        let depth = self.random.usize(..=EXPRESSION_DEPTH);
        self.expression(ty, depth)
    }

    pub(super) fn statement(&mut self, context: Context) -> String {
        self.budget = self.budget.saturating_sub(1);
        let may_nest = context.depth < MAX_DEPTH && self.budget != 0;
        let text = match self.random.usize(..22) {
            0..3 if may_nest => Some(self.branch(context)),
            3..6 if may_nest => Some(self.repetition(context)),
            6 if may_nest => Some(self.switch(context)),
            7 | 8 => return self.declaration(),
            9..12 => self.call(),
            12 => self.copy(),
            13 | 14 if context.depth != 0 => Some(format!("if ({}) {}", self.condition(), self.jump(context))),
            15..18 if self.uses_waves => Some(self.wave_operation()),
            18 => self.conditional_effect(),
            19 => self.atomic(),
            _ => self.assignment(),
        };
        removable(
            &text.or_else(|| self.assignment()).unwrap_or_else(|| format!("note({});\n", self.value(Numeric::UINT))),
        )
    }

    /// Folds the writable variables from `first` on into the hash.
    pub(super) fn notes(&mut self, first: usize) -> String {
        let note = |(name, ty): (String, Numeric)| {
            let scalars: Vec<_> = match ty.shape {
                Shape::Scalar => vec![name],
                Shape::Vector(length) => (0..length).map(|at| format!("{name}[{at}]")).collect(),
                Shape::Matrix(_, columns) => {
                    (0..ty.shape.count()).map(|at| format!("{name}._m{}{}", at / columns, at % columns)).collect()
                }
            };
            let note_scalar = |scalar: &String| match ty.base {
                Base::Uint64 => format!("note(uint({scalar} ^ {scalar} >> 32));\n"),
                base => format!("note({});\n", convert(scalar, base, Numeric::UINT)),
            };
            scalars.iter().map(note_scalar).map(|note| removable(&note)).collect::<String>()
        };
        let writable = self.variables[first..].iter().filter(|variable| variable.is_writable);
        writable
            .map(|variable| removable(&variable.ty.parts(&variable.name).into_iter().map(note).collect::<String>()))
            .collect()
    }

    fn block(&mut self, context: Context) -> String {
        let (context, first) = (Context { depth: context.depth + 1, ..context }, self.variables.len());
        let mut body = self.repeat(0..=3, |this| this.statement(context)) + &self.notes(first);
        if self.one_in(6) {
            body += &removable(&self.jump(context));
        }
        self.variables.truncate(first);
        format!("{{\n{body}}}\n")
    }

    pub(super) fn exit(&mut self) -> String {
        match self.result.clone() {
            None => "return;\n".to_owned(),
            Some(Type::Numeric(result)) => format!("return {};\n", self.value(result)),
            Some(result) => format!("{{\n{}return result;\n}}\n", self.initialise("result", &result)),
        }
    }

    /// HLSL does not say which lanes are active on the way to a `return` out of a loop.
    fn jump(&mut self, context: Context) -> String {
        match self.random.usize(..5) {
            0 | 1 if context.in_loop && !self.uses_waves => "continue;\n".to_owned(),
            0 | 1 if context.in_loop => format!("{{\n{}break;\n}}\n", self.wave_operation()),
            0..4 if context.can_break => "break;\n".to_owned(),
            _ if self.uses_waves => "note(7);\n".to_owned(),
            _ => self.exit(),
        }
    }

    /// A `uint` expression with one side effect.
    fn effect(&mut self) -> Option<String> {
        let is_simple = |function: &&Function| {
            let gives_scalar = matches!(function.result, Some(Type::Numeric(Numeric { shape: Shape::Scalar, .. })));
            gives_scalar && function.owner.is_none() && function.parameters.is_empty()
        };
        if let Some(name) = self.functions.iter().rfind(is_simple).map(|function| function.name.clone())
            && self.one_in(2)
        {
            return Some(format!("uint(int({name}()))"));
        }
        let (counter, _) = self.writable_place(|ty| *ty == Type::Numeric(Numeric::UINT))?;
        Some(self.pick(&["#++", "--#", "(# += 3)", "(# = thread)", "(#++, zero)"]).replace('#', &counter))
    }

    /// A condition, whose last part may have a side effect.
    fn condition(&mut self) -> String {
        let condition = self.expression(Numeric::BOOL, EXPRESSION_DEPTH);
        let Some(effect) = self.one_in(4).then(|| self.effect()).flatten() else { return condition };
        condition + &removable(&format!(" {} {effect} % 3 == 1", self.pick(&["&&", "||"])))
    }

    fn conditional_effect(&mut self) -> Option<String> {
        let (condition, first, second) = (self.condition(), self.effect()?, self.effect()?);
        Some(format!("{{\nuint chosen = {condition} ? {first} : {second};\nnote(chosen);\n}}\n"))
    }

    fn atomic(&mut self) -> Option<String> {
        let is_shared = |variable: &Variable| variable.is_writable && variable.name.contains(OWN_ELEMENT);
        let (place, _) = self.find_place(0, is_shared, |ty| *ty == Type::Numeric(Numeric::UINT))?;
        let (operation, value) = (self.pick(&["Add", "Xor", "Max", "Exchange"]), self.value(Numeric::UINT));
        let text = format!("{{\nuint old;\nInterlocked{operation}({place}, {value}, old);\nnote(old);\n}}\n");
        (!is_swizzled(&unmarked(&place))).then_some(text)
    }

    fn branch(&mut self, context: Context) -> String {
        let hint = self.pick(&["", "", "", "OPTIONAL([branch]) ", "OPTIONAL([flatten]) "]);
        let text = format!("{hint}if ({}) {}", self.condition(), self.block(context));
        if self.one_in(2) { text } else { text + &removable(&format!("else {}", self.block(context))) }
    }

    fn repetition(&mut self, context: Context) -> String {
        let (counter, count, form) = (self.fresh_name("i"), self.random.usize(1..=4), self.random.usize(..9));
        let limit = if form < 3 { count.to_string() } else { format!("{} % 5", self.value(Numeric::UINT)) };
        let extra = if form == 7 { self.condition() } else { String::new() };
        self.add_read_only(&counter, Type::Numeric(Numeric::UINT));
        let body = self.block(Context { in_loop: true, can_break: true, ..context });
        self.variables.pop();
        let hint = if form < 2 && context.depth < 3 {
            "OPTIONAL([unroll]) "
        } else {
            self.pick(&["", "", "OPTIONAL([loop]) "])
        };
        match form {
            1 => format!("{hint}for (uint {counter} = {count}; {counter} != 0; --{counter}) {body}"),
            4 => format!("uint {counter} = 0;\n{hint}while ({counter}++ < {limit}) {body}"),
            6 => format!("uint {counter} = 0;\n{hint}for (;;) {{\nif ({counter}++ >= {limit}) break;\n{body}}}\n"),
            7 => format!("{hint}for (uint {counter} = 0; {counter} < {count} && ({extra}); {counter}++) {body}"),
            8 => format!("{hint}for (uint {counter} = 1; {counter} <= 6; {counter} += {limit} + 1) {body}"),
            5 => format!("uint {counter} = 0;\n{hint}do {body}while (++{counter} < {limit});\n"),
            _ => format!("{hint}for (uint {counter} = 0; {counter} < {limit}; {counter}++) {body}"),
        }
    }

    /// Whether lanes reconverge where one case falls into the next is not defined, so with waves none does.
    fn switch(&mut self, context: Context) -> String {
        let mut labels = ["case 0:", "case 1:", "case 2:", "case 4:", "default:"];
        self.random.shuffle(&mut labels);
        let selector = self.value(Numeric::UINT);
        let case = |label: &&str| {
            let body = self.block(Context { can_break: true, ..context });
            let end = if !self.uses_waves && self.one_in(4) { "" } else { "break;\n" };
            removable(&format!("{label} {body}{end}"))
        };
        let cases: String = labels[..3].iter().map(case).collect();
        format!("switch ({selector} % 5) {{\n{cases}}}\n")
    }

    pub(super) fn declaration(&mut self) -> String {
        let (name, ty) = (self.fresh_name("v"), self.any_type());
        let text = match self.random.usize(..10) {
            0 => format!("static {} = {};\n", ty.declare(&name), self.constant(&ty)),
            _ => self.initialise(&name, &ty),
        };
        self.add_variable(&name, ty);
        removable(&text)
    }

    fn initialise(&mut self, name: &str, ty: &Type) -> String {
        let same = self.one_in(2).then(|| self.find_place(1, |_| true, |found| found == ty)).flatten();
        let value = match (ty, same) {
            (_, Some((place, _))) => place,
            (Type::Numeric(numeric), _) => self.value(*numeric),
            (Type::Struct(definition), _) if self.one_in(4) => format!("({}){}", definition.name, self.random.u8(..3)),
            _ if self.one_in(3) => self.constant(ty),
            _ => {
                let parts: Vec<_> = ty.parts("").into_iter().map(|(_, part)| self.expression(part, 0)).collect();
                format!("{{ {} }}", parts.join(", "))
            }
        };
        format!("{} = {value};\n", self.declare(ty, name))
    }

    fn assignment(&mut self) -> Option<String> {
        let (place, Type::Numeric(ty)) = self.writable_place(|ty| matches!(ty, Type::Numeric(_)))? else { return None };
        let forms: &[_] = match ty.base {
            _ if self.one_in(2) => &["@ = #"],
            Base::Bool => &["@ = #"],
            Base::Int => &["@ += # % 7", "@ -= # % 7", "@ ^= #", "@ /= # | 1", "@++", "--@"],
            Base::Float => &["@ += saturate(#)", "@ -= step(#, 0.0f)", "@ *= saturate(#)", "++@", "@--"],
            Base::Uint16 | Base::Uint | Base::Uint64 => {
                &["@ += #", "@ -= #", "@ *= #", "@ ^= #", "@ >>= # & 31", "@ <<= # & 31", "@++", "--@"]
            }
        };
        let form = self.pick(forms);
        Some(format!("{};\n", form.replace('#', &self.value(ty)).replace('@', &place)))
    }

    /// Assigns a whole array or struct.
    fn copy(&mut self) -> Option<String> {
        let (target, ty) = self.writable_place(|ty| !matches!(ty, Type::Numeric(_)))?;
        let (source, _) = self.find_place(1, |_| true, |found| *found == ty)?;
        Some(format!("{target} = {source};\n"))
    }

    fn wave_operation(&mut self) -> String {
        let form = self.pick(WAVE_FORMS);
        format!("note({});\n", form.replace('#', &self.value(Numeric::UINT)))
    }

    /// A place to pass, which may overlap anything. Without one that fits, `setup` declares a variable.
    fn argument(&mut self, ty: &Type, is_written: bool, setup: &mut String) -> String {
        let found = self.find_place(0, |variable| variable.is_writable || !is_written, |found| found == ty);
        found.map(|(place, _)| place).unwrap_or_else(|| {
            let name = self.fresh_name("v");
            *setup += &self.initialise(&name, ty);
            self.add_variable(&name, ty.clone());
            name
        })
    }

    /// The plain form of a call spells out the copies that the language makes of its arguments.
    fn call(&mut self) -> Option<String> {
        let function = self.random.choice(&self.functions)?.clone();
        let (mut setup, mut copies_in, mut copies_out) = (String::new(), String::new(), String::new());
        let object = function.owner.map(|owner| self.argument(&owner, true, &mut setup) + ".").unwrap_or_default();
        let (mut arguments, mut copies) = (Vec::new(), Vec::new());
        for (direction, ty) in &function.parameters {
            let (copy, is_written) = (self.fresh_name("a"), *direction != "in");
            // Shrinking must not change one form and leave the other.
            let argument = match ty {
                Type::Numeric(numeric) if !is_written => unmarked(&self.expression(*numeric, 1)),
                _ => unmarked(&self.argument(ty, is_written, &mut setup)),
            };
            copies_in += &format!("{} = {argument};\n", ty.declare(&copy));
            if is_written {
                copies_out += &format!("{argument} = {copy};\n");
            }
            arguments.push(argument);
            copies.push(copy);
        }
        let result = function.result.map_or(String::new(), |result| {
            let name = self.fresh_name("v");
            self.add_variable(&name, result.clone());
            format!("{} = ", result.declare(&name))
        });
        let call = |arguments: Vec<String>| {
            format!("{result}{}{}({});\n", unmarked(&object), function.name, arguments.join(", "))
        };
        Some(format!("{setup}#ifdef PLAIN\n{copies_in}{}{copies_out}#else\n{}#endif\n", call(copies), call(arguments)))
    }
}
