//! Loops of every form. A counter that the body cannot change bounds each.

use std::rc::Rc;

use super::control::{Context, Jump, landed, loop_body, sequence};
use super::notes::digest;
use super::place::Storage;
use super::types::{Base, Numeric, Type};
use super::{Feature, Generator};
use crate::template::{optional, removable};

/// The most times that one call runs a statement.
const MAX_REPEATS: usize = 32;
/// The most iterations of a loop whose bound is a variable.
const MAX_TRIPS: usize = 4;

// In a form, `T` is the type of the counter `I`, `K` a constant bound and `V` a variable one, `H` a hint, `X` more to
// test, `Y` more to do in each step, and `B` the body.
const CONSTANT_FORMS: &[&str] = &[
    "Hfor (T I = 0; I < KX; I++Y) B",
    "Hfor (T I = 0; I < KX; ++IY) B",
    "Hfor (T I = K; I != 0X; I--Y) B",
    "Hfor (T I = K; I > 0X; I -= 1Y) B",
    "Hfor (T I = 1; I <= 2 * KX; I += 2Y) B",
    "Hfor (T I = 1; I < (1 << K)X; I *= 2Y) B",
    "T I;\nHfor (I = 0; I != KX; I = I + 1Y) B",
    "T I = 0;\nHwhile (I++ < KX) B",
    "T I = 0;\nHdo Bwhile (++I < KX);\n",
];
const VARIABLE_FORMS: &[&str] = &[
    "Hfor (T I = 0; I < VX; I++Y) B",
    "Hfor (T I = V; I > 0X; I--Y) B",
    "Hfor (T I = 0; I < K && I < V; I++Y) B",
    "Hfor (T I = 0; I < KX; I += V + 1Y) B",
    "T I = 0;\nHwhile (I++ < VX) B",
    "T I = 0;\nHdo Bwhile (++I < VX);\n",
];
const ENDLESS_FORMS: &[&str] = &["Hfor (;;) B", "Hwhile (true) B", "Hdo Bwhile (true);\n"];
const HINTS: &[&str] = &["", "", "", "", "[loop] ", "[loop] ", "[fastopt] ", "[allow_uav_condition] "];

impl Generator {
    pub(super) fn repetition(&mut self, context: Context) -> Option<String> {
        let repeats = self.frame.repeats;
        if !self.may_nest(context) || repeats * MAX_TRIPS > MAX_REPEATS {
            return None;
        }
        let (context, first) = (Context { can_continue: true, can_break: true, ..context }, self.variables.len());
        self.frame.repeats *= MAX_TRIPS;
        let text = match self.random.usize(..8) {
            0 | 1 => self.endless_loop(context),
            2 | 3 if self.has(Feature::Waves) => self.endless_loop(context),
            2 | 3 if self.has(Feature::Loops) => self.array_loop(context),
            _ => self.counted_loop(context),
        };
        self.frame.repeats = repeats;
        self.variables.truncate(first);
        Some(format!("{{\n{text}}}\n"))
    }

    /// A `uint` up to `limit`.
    fn bound(&mut self, limit: usize) -> String {
        format!("({} % {}u)", self.value(Numeric::UINT), limit + 1)
    }

    /// Variables that start as constants, and that each step computes from one another. Gives their declarations, a
    /// test of them, the steps, and a statement for the body that changes one.
    fn carried_variables(&mut self) -> [String; 4] {
        let carried = self.several(2..=3, |this| {
            let name = this.fresh_name("c");
            this.add_variable(&name, Type::UINT, Storage::Local).text
        });
        let declarations = carried.iter().map(|name| format!("uint {name} = {};\n", self.random.u8(..4))).collect();
        let fill = |this: &mut Self, forms: &[&str]| {
            let form = this.pick(forms);
            removable(&this.expand(form, |this, letter| match letter {
                'C' => Some(this.pick(&carried)),
                'A' => Some(this.expression(Numeric::UINT, 0)),
                _ => None,
            }))
        };
        let test = fill(self, &[" && C != 0", " && C != C", " && C < 5", " && C <= C"]);
        let steps =
            self.repeat(0..=3, |this| fill(this, &[", C = C", ", C = C", ", C = C - C", ", C += C", ", C ^= A"]));
        [declarations, test, steps, fill(self, &["C += A;\n", "C >>= 1;\n", "C++;\n", "C = A;\n"])]
    }

    fn counted_loop(&mut self, context: Context) -> String {
        let (counter, count, is_constant) = (self.fresh_name("i"), self.random.usize(1..=MAX_TRIPS), self.one_in(2));
        let form = self.pick(if is_constant { CONSTANT_FORMS } else { VARIABLE_FORMS });
        let ty =
            self.pick(&[Base::Uint, Base::Uint, Base::Uint, Base::Int, Base::Int, Base::Float, Base::Uint64]).scalar();
        let bound = format!("{ty}{}", self.bound(MAX_TRIPS));
        let first = self.variables.len();
        let [declarations, test, steps, change] = match self.random.u8(..6) {
            0..3 if self.has(Feature::Loops) => self.carried_variables(),
            3 => [String::new(), removable(&format!(" && ({})", self.condition())), String::new(), String::new()],
            _ => Default::default(),
        };
        let notes = self.notes(first);
        let may_unroll = is_constant && ty.base != Base::Float && self.frame.repeats <= MAX_TRIPS.pow(2);
        let hint = match self.random.u8(..6) {
            0 | 1 if may_unroll => "[unroll] ".to_owned(),
            2 if may_unroll => format!("[unroll({})] ", count + self.random.usize(..3)),
            _ => self.pick(HINTS).to_owned(),
        };
        self.add_variable(&counter, Type::Numeric(ty), Storage::Constant);
        let body = loop_body(&(change + &self.block(context)));
        let text = self.expand(form, |_, letter| match letter {
            'T' => Some(ty.to_string()),
            'I' => Some(counter.clone()),
            'K' => Some(count.to_string()),
            'V' => Some(bound.clone()),
            'H' => Some(optional(&hint)),
            'X' => Some(test.clone()),
            'Y' => Some(steps.clone()),
            'B' => Some(body.clone()),
            _ => None,
        });
        declarations + &sequence(&[landed(Jump::Break, text), notes])
    }

    /// A loop that only a jump leaves: after some iterations, or in the one where each lane has its turn.
    fn endless_loop(&mut self, context: Context) -> String {
        let (name, bound) = (self.fresh_name("i"), self.bound(MAX_TRIPS - 1));
        self.add_variable(&name, Type::UINT, Storage::Constant);
        let jump_if = |this: &Self, test: String, jump| format!("if ({test}) {{\n{}}}\n", this.leave(jump));
        let (start, statements) = if self.one_in(2) {
            ("0".to_owned(), vec![jump_if(self, format!("{name}++ > {bound}"), Jump::Break), self.block(context)])
        } else {
            let waits = match self.sometimes(Feature::Waves, 2) {
                true => format!("WaveReadLaneFirst({name}) != {name}"),
                false => format!("{name}-- != 0"),
            };
            let last = self.seeing(|it| it.root != name, |this| this.block(Context { can_continue: false, ..context }));
            let end =
                if self.one_in(3) { self.seeing(|it| it.root != name, Self::exit) } else { self.leave(Jump::Break) };
            (bound, vec![jump_if(self, waits, Jump::Continue), last, end])
        };
        let (form, hint, body) =
            (self.pick(ENDLESS_FORMS), optional(self.pick(HINTS)), loop_body(&sequence(&statements)));
        let text = self.expand(form, |_, letter| match letter {
            'H' => Some(hint.clone()),
            'B' => Some(body.clone()),
            _ => None,
        });
        format!("uint {name} = {start};\n{}", landed(Jump::Break, text))
    }

    /// A loop whose counter indexes an array or a vector. It may count past the end, but a test keeps it from indexing there.
    fn array_loop(&mut self, context: Context) -> String {
        let is_short = |ty: &Type| ty.element().is_some_and(|(_, length)| length <= MAX_TRIPS);
        let array = self.find_place(0, |_| true, is_short).filter(|place| place.has_address);
        let mut declaration = String::new();
        let array = array.or_else(|| {
            let (name, ty) = (self.fresh_name("v"), Type::Array(Rc::new(Type::UINT), self.random.usize(1..=MAX_TRIPS)));
            declaration = self.initialise(&name, &ty);
            Some(self.add_variable(&name, ty, Storage::Local))
        });
        let Some(((element, length), array)) = array.and_then(|array| Some((array.ty.element()?, array))) else {
            return self.counted_loop(context);
        };
        let (counter, limit) = (self.fresh_name("i"), self.fresh_name("v"));
        declaration += &format!("uint {limit} = {};\n", self.bound(length));
        self.add_variable(&counter, Type::UINT, Storage::Constant);
        let element = array.select(&format!("[{counter}]"), element);
        self.variables.push(element.clone());
        let used = removable(&self.store_or_note(&digest(&element.text, &element.ty))) + &self.block(context);
        let within = format!("{counter} < {limit}");
        let (test, body) = match self.random.u8(..3) {
            0 => (String::new(), format!("if ({within}) {{\n{used}}}\n")),
            1 => (format!(" && {within}"), used),
            _ => {
                let jump = self.pick(&[Jump::Break, Jump::Continue]);
                (String::new(), sequence(&[format!("if (!({within})) {{\n{}}}\n", self.leave(jump)), used]))
            }
        };
        let (hint, count) = (optional(self.pick(HINTS)), length + self.random.usize(..3));
        let head = format!("{hint}for (uint {counter} = 0; {counter} < {count}{test}; {counter}++) ");
        declaration + &landed(Jump::Break, head + &loop_body(&body))
    }
}
