//! Carries the mark of `NonUniformResourceIndex` to the handles that are computed from it.

use hlslc_llvm::{InstId, Op, Pseudo, Value};

use crate::{Access, Builder, Operation, Role};

/// Which values of a function, as far as it is built, are computed from a mark.
pub struct NonUniform {
    is_marked: Vec<bool>,
    /// What comes from another library, which has no way to pass a mark on, and so may have had one.
    foreign: Vec<Value>,
}

impl NonUniform {
    /// The mark passes through arithmetic, choices and the shader's own memory, and through a resource if the
    /// dialect [says so](crate::Dialect::infers_non_uniform_handles), but not through another lane.
    pub fn find(builder: &Builder) -> Self {
        Self::find_from(builder, Vec::new())
    }

    fn find_from(builder: &Builder, foreign: Vec<Value>) -> Self {
        let body = &builder.body;
        let mut found = NonUniform { is_marked: vec![false; body.insts.len()], foreign };
        let mut marked_variables = Vec::new();
        let passes_resources = builder.dialect.infers_non_uniform_handles();
        let passes_mark_on = |operation: Operation| match (operation.access, operation.role) {
            (Access::Reads, _) | (_, Role::Handle(_)) => passes_resources,
            (access, _) => access == Access::None,
        };
        let mut has_grown = builder.has_non_uniform_marks() || !found.foreign.is_empty();
        while std::mem::take(&mut has_grown) {
            for inst in body.placed() {
                let operands = body.operands(inst);
                let has_marked_operand = || operands.iter().any(|&operand| found.contains(operand));
                let is_marked = match body[inst].op {
                    _ if found.is_marked[inst.index()] => continue,
                    Op::Pseudo(Pseudo::NonUniform) => true,
                    Op::Phi | Op::Select if chooses_marked_constant(builder, inst) => true,
                    Op::Call => builder.operation(operands).is_none_or(passes_mark_on) && has_marked_operand(),
                    Op::Load { .. } => {
                        // A store that has no address yet may be to any variable.
                        let base = builder.pointer_base(operands[0]);
                        let may_be_read = |written: &Value| *written == base || written.as_block().is_some();
                        has_marked_operand() || marked_variables.iter().any(may_be_read)
                    }
                    _ => has_marked_operand(),
                };
                if is_marked {
                    (found.is_marked[inst.index()], has_grown) = (true, true);
                    let base = matches!(body[inst].op, Op::Store { .. }).then(|| builder.pointer_base(operands[0]));
                    marked_variables.extend(base.filter(|base| !marked_variables.contains(base)));
                }
            }
        }
        found
    }

    pub fn contains(&self, value: Value) -> bool {
        value.as_inst().is_some_and(|inst| self.is_marked[inst.index()]) || self.foreign.contains(&value)
    }
}

/// Sets the flag of each handle whose index is marked, and of each that a marked condition chooses.
/// The `foreign` values count as marked.
pub fn flag_non_uniform_handles(builder: &mut Builder, foreign: Vec<Value>) {
    if !builder.has_non_uniform_marks() && foreign.is_empty() {
        return;
    }
    let marks = NonUniform::find_from(builder, foreign);
    let is_marked = |&inst: &InstId| match builder.body[inst].op {
        Op::Select => builder.body[inst].ty == builder.handle_type && marks.contains(builder.body.operands(inst)[0]),
        _ => index_of_handle(builder, inst).is_some_and(|index| marks.contains(index)),
    };
    let mut pending: Vec<_> = builder.body.placed().filter(is_marked).collect();
    let mut is_seen = vec![false; builder.body.insts.len()];
    while let Some(inst) = pending.pop() {
        if std::mem::replace(&mut is_seen[inst.index()], true) {
            continue;
        }
        if index_of_handle(builder, inst).is_some() {
            builder.body.operands_mut(inst).last_mut().into_iter().for_each(|flag| *flag = Value::TRUE);
        } else {
            let sources = builder.body.operands(inst).iter().filter_map(|operand| operand.as_inst());
            pending.extend(sources.filter(|&source| builder.body[source].ty == builder.handle_type));
        }
    }
}

/// The index, if `inst` makes a handle from one. The flag is its last operand.
fn index_of_handle(builder: &Builder, inst: InstId) -> Option<Value> {
    let (kind, arguments) = builder.as_handle(inst.value())?;
    kind.is_indexed().then(|| arguments[kind.varying_argument()])
}

/// The phi of a loop, which has an operand that was made after it, only starts from its constant.
fn chooses_marked_constant(builder: &Builder, choice: InstId) -> bool {
    let operands = builder.body.operands(choice);
    operands.iter().any(|operand| builder.non_uniform_constants.contains(operand))
        && operands.iter().filter_map(|operand| operand.as_inst()).all(|source| source.0 < choice.0)
}
