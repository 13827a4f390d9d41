//! Blocks, branches and jumps.
//!
//! A plain spelling may have no jumps: it sets `skip`, and tests that before whatever follows. The lanes that run each
//! wave operation are then beyond doubt. `skip` is never a constant, so a compiler cannot make jumps of it again.

use super::expression::convert;
use super::notes::note;
use super::types::{Base, Numeric, Shape, Type};
use super::{Feature, Generator};
use crate::template::{either, optional, removable};

const MAX_DEPTH: usize = 4;
const SETS_SKIP: &str = "skip = zero + ";

/// What surrounds the statement being generated.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Context {
    pub depth: usize,
    pub can_continue: bool,
    pub can_break: bool,
}

/// The values of `skip`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Jump {
    Continue = 1,
    Break,
    Return,
}

/// `text`, unless a jump is under way.
fn guarded(text: &str) -> String {
    either("if (skip == 0) {\n", "") + text + &either("}\n", "")
}

/// The statements in order, up to any jump.
pub(super) fn sequence(statements: &[String]) -> String {
    statements.iter().rfold(String::new(), |rest, statement| match statement.contains(SETS_SKIP) && !rest.is_empty() {
        true => statement.clone() + &guarded(&rest),
        false => statement.clone() + &rest,
    })
}

/// `text`, after which a jump of this kind ends.
pub(super) fn landed(jump: Jump, text: String) -> String {
    let landing = either(&format!("if (skip == {}) skip = zero;\n", jump as u8), "");
    if text.contains(SETS_SKIP) { text + &landing } else { text }
}

/// The block of a loop.
pub(super) fn loop_body(body: &str) -> String {
    let leave = if body.contains(SETS_SKIP) { either("if (skip != 0) break;\n", "") } else { String::new() };
    format!("{{\n{}{leave}}}\n", landed(Jump::Continue, body.to_owned()))
}

impl Generator {
    pub(super) fn may_nest(&self, context: Context) -> bool {
        context.depth < MAX_DEPTH && self.frame.budget != 0
    }

    /// Declares what the jumps of a function's statements need.
    pub(super) fn function_body(&self, statements: String) -> String {
        if !self.dialect.spells_out_jumps {
            return statements;
        }
        let (declaration, end) = match self.frame.result.as_ref().and_then(Type::name) {
            Some(ty) => (format!("{ty} result = ({ty})0;\n"), "return result;\n"),
            None => Default::default(),
        };
        either(&format!("uint skip = zero;\n{declaration}"), "") + &statements + &either(end, "")
    }

    /// `full`, which the plain spelling may replace by `before` and the flag.
    fn spell(&self, jump: Jump, before: &str, full: &str) -> String {
        let plain = format!("{before}{SETS_SKIP}{};\n", jump as u8);
        if self.dialect.spells_out_jumps { either(&plain, full) } else { full.to_owned() }
    }

    pub(super) fn leave(&self, jump: Jump) -> String {
        self.spell(jump, "", ["continue;\n", "break;\n", "return;\n"][jump as usize - 1])
    }

    /// Statements that return from the function.
    pub(super) fn exit(&mut self) -> String {
        let Some(result) = self.frame.result.clone() else { return self.leave(Jump::Return) };
        let odds = if self.has(Feature::LargeAggregates) { 1 } else { 8 };
        let is_scalar = result.numeric().is_some_and(|ty| ty.shape == Shape::Scalar);
        let snapshot = (is_scalar && self.one_in(odds)).then(|| self.snapshot()).flatten();
        let (setup, value) = match (result.numeric(), snapshot) {
            (Some(ty), Some((copy, value))) => (copy, convert(&value, Base::Uint, ty)),
            (Some(ty), None) => (String::new(), self.with_effect(|this| this.loose_value(ty))),
            _ => {
                let name = self.fresh_name("v");
                (self.with_effect(|this| this.initialise(&name, &result)), name)
            }
        };
        setup + &self.spell(Jump::Return, &format!("result = {value};\n"), &format!("return {value};\n"))
    }

    fn jump(&mut self, context: Context) -> String {
        let before =
            if self.sometimes(Feature::Waves, 2) { removable(&note(&self.wave_operation())) } else { String::new() };
        before
            + &match self.random.usize(..5) {
                0 | 1 if context.can_continue => self.leave(Jump::Continue),
                0..4 if context.can_break => self.leave(Jump::Break),
                _ => self.exit(),
            }
    }

    pub(super) fn conditional_jump(&mut self, context: Context) -> Option<String> {
        (context.depth != 0).then(|| format!("if ({}) {{\n{}}}\n", self.condition(), self.jump(context)))
    }

    /// The statements of a block, without its braces.
    pub(super) fn block(&mut self, context: Context) -> String {
        let (context, first) = (Context { depth: context.depth + 1, ..context }, self.variables.len());
        let most = if self.frame.budget == 0 { 1 } else { 3 };
        let mut statements = self.several(1..=most, |this| this.statement(context));
        statements.push(self.notes(first));
        if self.one_in(if context.can_break && self.has(Feature::Loops) { 3 } else { 7 }) {
            statements.push(removable(&self.jump(context)));
        }
        self.variables.truncate(first);
        sequence(&statements)
    }

    pub(super) fn branch(&mut self, context: Context) -> Option<String> {
        self.may_nest(context).then(|| {
            let hint = optional(self.pick(&["", "", "", "[branch] ", "[flatten] "]));
            let text = format!("{hint}if ({}) {{\n{}}}\n", self.condition(), self.block(context));
            if self.one_in(2) { text } else { text + &removable(&format!("else {{\n{}}}\n", self.block(context))) }
        })
    }

    /// Whether lanes reconverge where one case falls into the next is not defined, so with waves none does.
    pub(super) fn switch(&mut self, context: Context) -> Option<String> {
        if !self.may_nest(context) {
            return None;
        }
        let mut labels = ["case 0:", "case 1:", "case 3:", "default:", self.pick(&["case 2:", "case 2: case 7:"])];
        self.random.shuffle(&mut labels);
        let selector = self.with_effect(|this| this.value(Numeric::UINT));
        let hint = optional(self.pick(&["", "", "", "[branch] ", "[flatten] ", "[forcecase] ", "[call] "]));
        let count = self.random.usize(1..=3);
        let case = |label: &&str| {
            let inner = Context { can_break: true, ..context };
            let body = if self.one_in(4) { self.jump(inner) } else { self.block(inner) };
            let body = if self.dialect.spells_out_jumps { guarded(&body) } else { body };
            let end = if !self.has(Feature::Waves) && self.one_in(4) { "" } else { "break;\n" };
            removable(&format!("{label} {{\n{body}}}\n{end}"))
        };
        let cases: String = labels[..count].iter().map(case).collect();
        Some(landed(Jump::Break, format!("{hint}switch ({selector} % 4) {{\n{cases}}}\n")))
    }
}
