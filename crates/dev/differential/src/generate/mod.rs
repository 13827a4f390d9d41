//! Generates compute shaders that have exactly one right result.
//!
//! Every variable is initialised, every index is in range and every loop is bounded. In ordinary code signed integers
//! stay small and floats hold small whole numbers, so nothing overflows or rounds; `edges` and `precise` go further, on
//! their own terms. Each thread folds its variables into a hash as they go out of scope, and stores it.

mod calls;
mod comments;
mod control;
mod declarations;
mod dialect;
mod edges;
mod effects;
mod enums;
mod expression;
mod functions;
mod lookup;
mod loops;
mod notes;
mod order;
mod place;
mod precise;
mod relay;
mod resources;
mod statement;
mod types;

use std::ops::RangeInclusive;
use std::rc::Rc;

use fastrand::Rng;

use self::declarations::Around;
pub(crate) use self::dialect::Dialect;
pub use self::dialect::Feature;
use self::functions::{Frame, Function};
use self::place::{Place, Storage};
use self::types::Struct;
use crate::template::{Spelling, Template, removable};

/// The macros that select one of the two libraries of a program that can be linked.
pub(crate) const PARTS: [&str; 2] = ["-DLIBRARY_PART", "-DSHADER_PART"];
/// Makes `zero` a constant.
pub(crate) const KNOWN_INPUTS: &str = "-DKNOWN_INPUTS";

const THREADS: usize = 8;

/// A compute shader with the entry point `main`.
#[derive(Clone, Debug)]
pub struct Shader {
    pub(crate) template: Template,
    pub(crate) dialect: Dialect,
}

impl Shader {
    /// The source, whose first line gives the arguments that compile it.
    pub fn source(&self, spelling: Spelling) -> String {
        let (model, arguments) = (self.dialect.model, self.dialect.arguments().join(" "));
        format!("// -T cs_6_{model} {arguments}\n{}", self.template.render(spelling))
    }
}

struct Generator {
    random: Rng,
    dialect: Dialect,
    structs: Vec<Rc<Struct>>,
    functions: Vec<Function>,
    /// The variables in scope.
    variables: Vec<Place>,
    name_count: usize,
    frame: Frame,
    /// Declarations that the one being generated needs before it.
    hoisted: String,
    /// An expression with a side effect, which waits to become an operand.
    pending_effect: Option<String>,
    /// Whether the code may run in the initialiser of a static, when no thread knows its number.
    is_early: bool,
    /// Whether it is in a template, where DXC refuses to swizzle a scalar.
    is_generic: bool,
    /// Whether the expression must be a constant.
    is_constant: bool,
}

/// The program of `seed`, less the `excluded` features.
pub fn generate(seed: u64, excluded: &[Feature]) -> Shader {
    let mut random = Rng::with_seed(seed);
    let dialect = Dialect::draw(&mut random, excluded);
    let (structs, functions, variables, name_count, frame, hoisted, pending_effect) = Default::default();
    let mut generator = Generator {
        random,
        dialect,
        structs,
        functions,
        variables,
        name_count,
        frame,
        hoisted,
        pending_effect,
        is_early: true,
        is_generic: false,
        is_constant: false,
    };
    Shader { template: Template(generator.program()), dialect: generator.dialect }
}

impl Generator {
    fn has(&self, feature: Feature) -> bool {
        self.dialect.has(feature)
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.random.usize(..count) == 0
    }

    /// One time in `count`, in a program that has the feature.
    fn sometimes(&mut self, feature: Feature, count: usize) -> bool {
        self.has(feature) && self.one_in(count)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn several<T>(&mut self, counts: RangeInclusive<usize>, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.random.usize(counts)).map(|_| make(self)).collect()
    }

    fn repeat(&mut self, counts: RangeInclusive<usize>, make: impl FnMut(&mut Self) -> String) -> String {
        self.several(counts, make).concat()
    }

    /// `form`, with each character for which `operand` gives a text replaced by that.
    fn expand(&mut self, form: &str, mut operand: impl FnMut(&mut Self, char) -> Option<String>) -> String {
        form.chars().map(|character| operand(self, character).unwrap_or_else(|| character.into())).collect()
    }

    fn fresh_name(&mut self, prefix: &str) -> String {
        self.name_count += 1;
        format!("{prefix}{}", self.name_count)
    }

    /// Puts a declaration before the global one that is being generated.
    fn hoist(&mut self, declaration: &str) {
        self.hoisted += &removable(declaration);
    }

    /// A global declaration, after all that it needs.
    fn item(&mut self, make: impl FnOnce(&mut Self) -> String) -> String {
        let declaration = make(self);
        std::mem::take(&mut self.hoisted) + &declaration
    }

    /// First comes what the initialisers of statics may use, which is also the library if the program is linked.
    fn program(&mut self) -> String {
        let prelude = self.prelude();
        let early = self.early_declarations();
        self.is_early = false;
        let is_linked = self.has(Feature::Linking);
        if is_linked {
            self.variables.retain(|variable| variable.storage != Storage::Static);
        }
        let mut around = Around::default();
        let memory = self.repeat(0..=1, |this| this.shared_variable(&mut around));
        let functions = self.repeat(0..=1, |this| this.item(|this| this.function(None).text()));
        let run = self.item(Self::run_function);
        let (Around { before, after }, notes) = (around, self.notes(0));
        let shader = format!(
            "RWStructuredBuffer<uint> hashes : register(u0);\n{memory}{functions}{run}\
             [shader(\"compute\")] [numthreads({THREADS}, 1, 1)]\n\
             void main(uint index : SV_GroupIndex, uint3 group : SV_GroupID) {{\nthread = index;\n\
             #ifndef KNOWN_INPUTS\nzero = group.x >> 16;\n#endif\n{}{before}run();\n{after}{notes}hashes[index] = total();\n}}\n",
            if is_linked { "start(thread, zero);\n" } else { "" }
        );
        if is_linked {
            format!("{prelude}{early}#ifndef LIBRARY_PART\n{shader}#endif\n")
        } else {
            prelude + &early + &shader
        }
    }

    /// `zero` is always 0, which the compiler knows only with [`KNOWN_INPUTS`].
    fn prelude(&mut self) -> String {
        let factor = if self.has(Feature::Order) { "3 * " } else { "" };
        let mut text = "static uint hash, ticks, thread, zero;\n".to_owned();
        text += &self.exported("void note(uint value)", "hash = hash * 31 + value;\n");
        text += &removable(&self.exported("uint tick(uint by)", &format!("ticks = {factor}ticks + by;\nreturn by;\n")));
        text += &self.exported("uint total()", "return hash ^ ticks;\n");
        if self.has(Feature::Linking) {
            text += &self.exported("void start(uint index, uint none)", "thread = index;\nzero = none;\n");
        }
        text
    }
}
