//! Calls of functions that another library defines.

use hlslc_hl::{Direction, FunctionId, TypeId};
use hlslc_llvm::{Flags, Op, Value};
use smallvec::SmallVec;

use crate::lowerer::{Leaves, Lowerer};
use crate::place::Place;
use crate::variables::Binding;

impl Lowerer<'_> {
    /// Whether a call of `id` is left for the linker.
    pub fn is_external(&self, id: FunctionId) -> bool {
        let function = &self.program.functions[id];
        self.target.is_library() && function.body.is_none() && !function.is_static
    }

    pub fn call_external(&mut self, id: FunctionId, bindings: &[Binding]) -> Leaves {
        let function = &self.program.functions[id];
        let ty = function.result.ty;
        if !self.check_linkable(function) {
            return self.undefined(ty);
        }
        let name = self.module.function_name(id);
        let callee = self.builder.module.find_function(&name).unwrap_or_else(|| self.declare_linked(id, name));
        let result = self.types.is_passed_in_memory(ty).then(|| self.allocate(ty, function.result.storing));
        let mut operands: SmallVec<[Value; 8]> = SmallVec::from_slice(&[callee.value()]);
        operands.extend(result.as_ref().map(|(pointer, _)| *pointer));
        let mut outputs = SmallVec::<[(Place, Place); 2]>::new();
        for (&parameter, &binding) in function.parameters.iter().zip(bindings) {
            let (variable, own) = (&self.code.locals[parameter.local], self.bound_place(binding));
            let leaves = self.load(&own);
            if !self.program.is_received_by_pointer(parameter) {
                operands.push(self.join_leaves(variable.ty, &leaves));
                continue;
            }
            let (pointer, copy) = self.allocate(variable.ty, variable.storing);
            self.store(&copy, &leaves);
            operands.push(pointer);
            if parameter.direction != Direction::In && !self.is_immutable(&own) {
                outputs.push((copy, own));
            }
        }
        let returned = self.builder.emit(Op::Call, Flags::NONE, self.builder.module[callee].result, &operands);
        for (copy, own) in &outputs {
            let leaves = self.load(copy);
            self.store(own, &leaves);
        }
        match result {
            Some((_, place)) => self.load(&place),
            None if ty == TypeId::VOID => Leaves::new(),
            None => self.split_value(ty, returned),
        }
    }
}
