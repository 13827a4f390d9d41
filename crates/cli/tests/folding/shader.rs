//! One shader for each way to write all the cases of a type.

use std::fmt::Write;

use crate::device::Device;
use crate::scalars::{Kind, Scalar, Value};
use crate::table::{Row, is_moderate};

/// How many of the edge values each operand takes, by the number of operands.
const VALUE_COUNTS: [usize; 4] = [0, usize::MAX, 11, 5];

/// The inputs are the edge values, then for each case the positions of its operands among them. A result is two words:
/// 1 for an integer or else the size of the float, and its bits. A device may skip a rounding that a widening follows.
const PRELUDE: &str = "
ByteAddressBuffer inputs : register(t0);
RWByteAddressBuffer results : register(u0);
typedef vector<T, 2> T2;
uint position(uint slot, uint operand) { return inputs.Load(8 * (VALUE_COUNT + 3 * slot + operand)); }
T load(uint slot, uint operand) { return (T)inputs.Load<WIDE>(8 * position(slot, operand)); }
template<typename R> void store(uint slot, uint tag, R bits) { results.Store(16 * slot, tag); results.Store<R>(16 * slot + 8, bits); }
template<typename R> void put(uint slot, R result) { store<int64_t>(slot, 1, result); }
void put(uint slot, float result) { store(slot, 4, result); }
void put(uint slot, double result) { store(slot, 8, result); }
#if __HLSL_ENABLE_16_BIT
void put(uint slot, half result) { store(slot, 2, result); }
#else
void put(uint slot, min16float result) { put(slot, (float)result); }
#endif
";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// All operands come from a buffer.
    Computed,
    /// A constant expression, for the checker to evaluate.
    Written,
    /// The operands are a function's parameters, so the optimiser folds.
    Inlined,
    /// This operand alone is a constant, which the optimiser's peepholes use.
    WithConstant(usize),
    /// The operands are literals without a type.
    Literal,
    /// Each operand is a run-time choice between such a literal and 1.
    LiteralChoice,
}

pub struct Case {
    pub row: Row,
    /// Positions among the edge values.
    operands: Vec<usize>,
}

pub struct Suite {
    pub scalar: &'static Scalar,
    values: Vec<Value>,
    /// Those of one row are together.
    pub cases: Vec<Case>,
}

fn substitute(row: &Row, operand: impl Fn(usize) -> String) -> String {
    let operands = ["$a", "$b", "$c"].into_iter().take(row.operand_count()).enumerate();
    operands.fold(row.expression.clone(), |text, (index, name)| text.replace(name, &operand(index)))
}

impl Suite {
    pub fn new(scalar: &'static Scalar, rows: Vec<Row>) -> Suite {
        let mut suite = Suite { scalar, values: scalar.edge_values(), cases: Vec::new() };
        for row in rows {
            let count = row.operand_count();
            let choices = VALUE_COUNTS[count].min(suite.values.len());
            for number in 0..choices.pow(count as u32) {
                let operands = (0..count).map(|digit| number / choices.pow(digit as u32) % choices).collect();
                let case = Case { row: row.clone(), operands };
                if row.domain.holds(scalar, &suite.operands(&case)) {
                    suite.cases.push(case);
                }
            }
        }
        suite
    }

    fn operands(&self, case: &Case) -> Vec<Value> {
        case.operands.iter().map(|&position| self.values[position]).collect()
    }

    pub fn is_defined(&self, case: &Case, form: Form, device: Device) -> bool {
        let operands = self.operands(case);
        // Without `precise`, algebra such as `x * 0` need not heed infinities and NaN.
        let suits_form = !matches!(form, Form::WithConstant(index)
            if index >= operands.len() || operands.len() == 1 || !operands.iter().all(|&operand| is_moderate(operand)));
        suits_form && (device != Device::Lavapipe || case.row.domain.holds_in_vulkan(&operands))
    }

    pub fn describe(&self, case: &Case) -> String {
        format!("{} {}", self.scalar.name, substitute(&case.row, |index| self.literal(case.operands[index])))
    }

    fn literal(&self, position: usize) -> String {
        match self.values[position] {
            Value::Integer(integer) => format!("({integer})"),
            Value::Float(float) if float.is_nan() => "(asfloat(0x7fc00000u))".into(),
            Value::Float(float) if float.is_infinite() => format!("({}.#INF)", float.signum()),
            Value::Float(float) => format!("({float:e})"),
        }
    }

    fn constant(&self, position: usize) -> String {
        format!("((T){})", self.literal(position))
    }

    /// The result of each case.
    pub fn run(&self, form: Form, device: Device) -> Vec<Value> {
        let positions = self.cases.iter().flat_map(|case| (0..3).map(|index| *case.operands.get(index).unwrap_or(&0)));
        let inputs: Vec<u64> =
            self.values.iter().map(|value| value.bits()).chain(positions.map(|at| at as u64)).collect();
        let options = if self.scalar.is_minimum {
            "-T cs_6_6 -no-warnings"
        } else {
            "-T cs_6_6 -no-warnings -enable-16bit-types"
        };
        let words = device.run(&self.source(form), options, &inputs, 2 * self.cases.len());
        let result = |(words, case): (&[u64], &Case)| match *words {
            [2, bits] => Value::Float(half::f16::from_bits(bits as u16).into()),
            [4, bits] => Value::Float(f32::from_bits(bits as u32).into()),
            [8, bits] => Value::Float(f64::from_bits(bits)),
            [1, bits] => Value::Integer((bits as i64).into()),
            _ if !self.is_defined(case, form, device) => Value::Integer(0),
            _ => panic!("{} has no result as {form:?}", self.describe(case)),
        };
        words.chunks(2).zip(&self.cases).map(result).collect()
    }

    fn source(&self, form: Form) -> String {
        let wide = if self.scalar.kind == Kind::Float { "double" } else { "int64_t" };
        let (name, count) = (self.scalar.name, self.values.len());
        let mut source = format!("typedef {name} T;\n#define WIDE {wide}\n#define VALUE_COUNT {count}\n{PRELUDE}");
        let (mut main, mut first) = (String::new(), 0);
        for cases in self.cases.chunk_by(|left, right| left.row.expression == right.row.expression) {
            let expression = substitute(&cases[0].row, |index| ["a", "b", "c"][index].into());
            writeln!(source, "void row{first}(uint slot, T a, T b = 0, T c = 0) {{ put(slot, {expression}); }}")
                .unwrap();
            main += &self.statements(form, cases, first);
            first += cases.len();
        }
        // The inputs are bound whether or not the cases need them.
        source
            + "[numthreads(1, 1, 1)] void main() {\nbool yes = inputs.Load(0) == 0;\nif (!yes) return;\n"
            + &main
            + "}\n"
    }

    /// Puts the results of `cases`, which have one row, into the slots from `first` on.
    fn statements(&self, form: Form, cases: &[Case], first: usize) -> String {
        let (row, end) = (&cases[0].row, first + cases.len());
        let call = |slot: &str, operand: &dyn Fn(usize) -> String| {
            let operands: Vec<String> = (0..row.operand_count()).map(operand).collect();
            format!("row{first}({slot}, {});", operands.join(", "))
        };
        let loaded = |index| format!("load(slot, {index})");
        let repeated = |body| format!("[loop] for (uint slot = {first}; slot < {end}; slot++) {body}\n");
        let each = |statement: &dyn Fn(usize, &[usize]) -> String| {
            (first..).zip(cases).map(|(slot, case)| statement(slot, &case.operands) + "\n").collect()
        };
        let written = |operand: &dyn Fn(usize) -> String| {
            each(&|slot, at| format!("put({slot}, {});", substitute(row, |index| operand(at[index]))))
        };
        match form {
            Form::Computed => repeated(call("slot", &loaded)),
            Form::Written => each(&|slot, at| {
                let value = substitute(row, |index| self.constant(at[index]));
                format!("{{ static const __decltype({value}) value = {value}; put({slot}, value); }}")
            }),
            Form::Inlined => each(&|slot, at| call(&slot.to_string(), &|index| self.constant(at[index]))),
            Form::WithConstant(_) if row.operand_count() == 1 => String::new(),
            Form::WithConstant(fixed) => {
                let mut positions: Vec<usize> = cases.iter().map(|case| case.operands[fixed]).collect();
                positions.sort_unstable();
                positions.dedup();
                let label = |at: usize| {
                    let operand = |index| if index == fixed { self.constant(at) } else { loaded(index) };
                    format!("case {at}: {} break;\n", call("slot", &operand))
                };
                let labels: String = positions.into_iter().map(label).collect();
                repeated(format!("switch (position(slot, {fixed})) {{\n{labels}}}"))
            }
            Form::Literal => written(&|at| self.literal(at)),
            Form::LiteralChoice => written(&|at| format!("(yes ? {} : 1)", self.literal(at))),
        }
    }
}
