//! Prints instructions.

use super::Printer;
use super::literal::Text;
use crate::{AtomicOrdering, Body, Flags, Inst, InstId, Op, Type, TypeId, Value};

/// `fast` includes the next four, so it is tried first.
pub(crate) const FLAG_KEYWORDS: [(Flags, &str); 11] = [
    (Flags::FAST, "fast"),
    (Flags::NO_NANS, "nnan"),
    (Flags::NO_INFS, "ninf"),
    (Flags::NO_SIGNED_ZEROS, "nsz"),
    (Flags::ALLOW_RECIPROCAL, "arcp"),
    (Flags::NUW, "nuw"),
    (Flags::NSW, "nsw"),
    (Flags::EXACT, "exact"),
    (Flags::INBOUNDS, "inbounds"),
    (Flags::WEAK, "weak"),
    (Flags::VOLATILE, "volatile"),
];

impl Printer<'_> {
    pub(super) fn instruction(&mut self, body: &Body, id: InstId) {
        let (inst, operands) = (body[id], body.operands(id));
        if inst.ty != TypeId::VOID {
            self.local(id.value());
            self.put(" = ");
        }
        self.put_if(inst.op == Op::Call && inst.flags.contains(Flags::TAIL), "tail ");
        self.opcode(inst.op, inst.flags);
        match inst.op {
            Op::Call => self.call(body, id),
            Op::Unreachable | Op::Pseudo(_) => {}
            Op::Fence(ordering) => self.orderings(inst.flags, &[ordering]),
            _ => {
                self.put(" ");
                self.operands(inst, operands);
            }
        }
        self.attachments(body.attachments_of(id), ", ");
    }

    /// Prints the keyword of an operation, with its flags and any predicate.
    pub(super) fn opcode(&mut self, op: Op, flags: Flags) {
        self.put(op.keyword());
        let mut flags = flags & op.keyword_flags();
        for &(flag, keyword) in &FLAG_KEYWORDS {
            if flags == Flags::NONE {
                break;
            }
            if flags.contains(flag) {
                self.put(" ");
                self.put(keyword);
                flags = flags.difference(flag);
            }
        }
        let modifier = match op {
            Op::ICmp(predicate) => predicate.keyword(),
            Op::FCmp(predicate) => predicate.keyword(),
            Op::AtomicRmw(atomic, _) => atomic.keyword(),
            _ => return,
        };
        self.out.extend([" ", modifier]);
    }

    fn operands(&mut self, Inst { op, flags, ty, .. }: Inst, operands: &[Value]) {
        match (op, operands) {
            (Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_), &[left, right]) => {
                self.typed(left);
                self.put(", ");
                self.value(right);
            }
            (Op::Cast(_), _) => {
                self.typed_list(operands);
                self.put(" to ");
                self.ty(ty);
            }
            (Op::Phi, _) => self.phi(ty, operands),
            (Op::ExtractValue(index), [_, ..]) => self.member_access(operands.split_at(1), index),
            (Op::InsertValue(index), [_, _, ..]) => self.member_access(operands.split_at(2), index),
            (Op::Alloca { align }, _) => {
                self.pointee(ty);
                if operands != [Value::I32_ONE] {
                    self.put(", ");
                    self.typed_list(operands);
                }
                self.align(align);
            }
            (Op::GetElementPtr | Op::Load { .. }, &[pointer, ..]) => {
                self.pointee(self.type_of(pointer));
                self.put(", ");
                self.typed_list(operands);
                if let Op::Load { align } = op {
                    self.align(align);
                }
            }
            (Op::Store { align }, &[pointer, value]) => {
                self.typed_list(&[value, pointer]);
                self.align(align);
            }
            (Op::AtomicRmw(_, ordering), _) => {
                self.typed_list(operands);
                self.orderings(flags, &[ordering]);
            }
            (Op::CmpXchg { success, failure }, _) => {
                self.typed_list(operands);
                self.orderings(flags, &[success, failure]);
            }
            (Op::Switch, [_, _, cases @ ..]) => self.switch(&operands[..2], cases),
            (Op::Ret, []) => self.put("void"),
            _ => self.typed_list(operands),
        }
    }

    fn phi(&mut self, ty: TypeId, operands: &[Value]) {
        self.ty(ty);
        self.put(" ");
        self.list(operands.chunks(2), |printer, pair| {
            printer.put("[ ");
            printer.list(pair, |printer, &value| printer.value(value));
            printer.put(" ]");
        });
    }

    fn member_access(&mut self, (values, later_indices): (&[Value], &[Value]), first_index: u32) {
        self.typed_list(values);
        self.out.push_number(", ", first_index);
        for &index in later_indices {
            self.put(", ");
            self.value(index);
        }
    }

    fn orderings(&mut self, flags: Flags, orderings: &[AtomicOrdering]) {
        self.put_if(flags.contains(Flags::SINGLE_THREAD), " singlethread");
        self.out.extend(orderings.iter().flat_map(|ordering| [" ", ordering.keyword()]));
    }

    fn switch(&mut self, selector_and_default: &[Value], cases: &[Value]) {
        self.typed_list(selector_and_default);
        self.put(" [");
        for case in cases.chunks(2) {
            self.put("\n    ");
            self.typed_list(case);
        }
        self.put("\n  ]");
    }

    fn call(&mut self, body: &Body, id: InstId) {
        let Some((&callee, arguments)) = body.operands(id).split_first() else { return };
        let attributes = body.call_attributes.get(&id);
        let function = callee.as_function().map(|function| &self.module[function]);
        function.inspect(|function| self.calling_convention(function.calling_convention));
        attributes.inspect(|attributes| self.attributes(&attributes.result));
        self.put(" ");
        let is_variadic = |&ty: &TypeId| matches!(self.module.types.get(ty), Type::Function { variadic: true, .. });
        self.ty(function.map(|function| function.ty).filter(is_variadic).unwrap_or(body[id].ty));
        self.put(" ");
        self.value(callee);
        self.put("(");
        self.list(arguments.iter().enumerate(), |printer, (position, &argument)| {
            printer.ty(printer.type_of(argument));
            attributes.and_then(|attributes| attributes.params.get(position)).inspect(|set| printer.attributes(set));
            printer.put(" ");
            printer.value(argument);
        });
        self.put(")");
        attributes.inspect(|attributes| self.attribute_group_reference(&attributes.function));
    }
}
