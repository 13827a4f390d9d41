//! Turns a library's handles, which are loaded from variables, into the `createHandle` calls that `hlslc_bind` takes.

use hlslc_bind::Operations;
use hlslc_dxil::{self as dxil, DxilOp, Mark, OpCall, without_arrays};
use hlslc_llvm::{
    self as llvm, BinaryOp, Body, CastOp, Constant, Flags, FunctionId, InstId, Op, Type, TypeId, Value, pointer_root,
};
use hlslc_opt::Builder;

use crate::merge::Merged;

/// Whether a parameter or the result of `function` holds a resource.
pub fn is_passed_to(target: &dxil::Module, function: FunctionId) -> bool {
    let types = &target.llvm.types;
    types.reached_from([target.llvm[function].ty]).iter().any(|&ty| types.struct_name(ty) == Some("dx.types.Handle"))
}

/// Replaces each load from the variable of a resource.
pub fn make(merged: &mut Merged, body: &mut Body) {
    let handle_type = dxil::handle_type(&mut merged.target.llvm.types);
    for block in body.order.clone() {
        for inst in std::mem::take(&mut body[block]) {
            let mut maker = Maker { merged, body, block, handle_type };
            match (maker.body[inst].op, maker.body.operands(inst)) {
                (Op::Load { .. }, &[pointer]) => {
                    if let Some(operands) = maker.create_handle(pointer) {
                        (body[inst].op, body[inst].ty) = (Op::Call, handle_type);
                        body.set_operands(inst, &operands);
                    }
                }
                (Op::Call, _) => maker.visit_call(inst),
                _ => {}
            }
            body.place(block, inst);
        }
    }
    spread_non_uniform(merged, body);
}

/// A non-uniform index into a copy of some handles may choose any of the function's, so all are marked.
fn spread_non_uniform(merged: &Merged, body: &mut Body) {
    let llvm = &merged.target.llvm;
    let indexes_a_copy = |inst: InstId| {
        Mark::NonUniform.is_on(llvm, body, inst) && pointer_root(llvm, body, inst.value()).as_global().is_none()
    };
    if !body.placed().any(indexes_a_copy) {
        return;
    }
    let makes_handle = |&inst: &InstId| {
        OpCall::of(llvm, body, inst)
            .is_some_and(|call| matches!(call.op, DxilOp::CreateHandle | DxilOp::CreateHandleFromHeap))
    };
    for call in body.placed().filter(makes_handle).collect::<Vec<_>>() {
        body.operands_mut(call).last_mut().into_iter().for_each(|flag| *flag = Value::TRUE);
    }
}

struct Maker<'a> {
    merged: &'a mut Merged,
    body: &'a mut Body,
    block: llvm::BlockId,
    handle_type: TypeId,
}

impl Maker<'_> {
    fn append(&mut self) -> llvm::Builder<'_> {
        llvm::Builder::new(&mut self.merged.target.llvm, self.body, self.block)
    }

    fn visit_call(&mut self, call: InstId) {
        let llvm = &self.merged.target.llvm;
        match OpCall::of(llvm, self.body, call) {
            // Before shader model 6.6 it takes the object, which has just become a handle.
            Some(OpCall { op: DxilOp::CreateHandleForLib, arguments: &[loaded] }) => {
                if llvm.type_of(self.body, loaded) == self.handle_type {
                    let callee = self.merged.target.op_function(DxilOp::CreateHandleForLib, self.handle_type);
                    self.body.operands_mut(call)[0] = callee.value();
                }
            }
            Some(_) => {}
            None => (1..self.body.operands(call).len()).for_each(|position| self.pass_copy(call, position)),
        }
    }

    /// A function that is left for a later link gets the address of a copy, in place of that of a variable.
    fn pass_copy(&mut self, call: InstId, position: usize) {
        let Some(operands) = self.create_handle(self.body.operands(call)[position]) else { return };
        let (ty, mut builder) = (self.handle_type, self.append());
        let (handle, copy) = (builder.emit(Op::Call, Flags::NONE, ty, &operands), builder.alloca(ty, 0));
        builder.store(copy, handle.value(), 0);
        self.body.operands_mut(call)[position] = copy;
    }

    /// The operands of a `createHandle`, if `pointer` is the address of one resource.
    fn create_handle(&mut self, pointer: Value) -> Option<[Value; 6]> {
        let llvm = &self.merged.target.llvm;
        let id = *self.merged.resource_variables.get(&pointer_root(llvm, self.body, pointer).as_global()?)?;
        llvm.types.pointee(llvm.type_of(self.body, pointer)).filter(|&ty| without_arrays(&llvm.types, ty) == ty)?;
        let (index, is_non_uniform) = self.flat_index(pointer)?;
        let (target, class) = (&mut self.merged.target, self.merged.resources[id].properties.class);
        let callee = target.op_function(DxilOp::CreateHandle, TypeId::VOID).value();
        let constants = &mut target.llvm.constants;
        let [opcode, id] = [DxilOp::CreateHandle.opcode(), id as u32].map(|number| constants.i32(number));
        Some([callee, opcode, constants.i8(class as u8), id, index, Value::bool(is_non_uniform)])
    }

    /// How many resources of its variable come before `pointer`, and whether that differs between lanes.
    fn flat_index(&mut self, mut pointer: Value) -> Option<(Value, bool)> {
        let (mut sum, mut is_non_uniform) = (Value::I32_ZERO, false);
        while pointer.as_global().is_none() {
            let llvm = &self.merged.target.llvm;
            let operands = match (pointer.as_inst(), llvm.constants.lookup(pointer)) {
                (Some(inst), _) => self.body.operands(inst).to_vec(),
                (_, Some(Constant::Expression { operands, .. })) => operands.to_vec(),
                _ => return None,
            };
            is_non_uniform |= pointer.as_inst().is_some_and(|inst| Mark::NonUniform.is_on(llvm, self.body, inst));
            pointer = operands[0];
            let mut ty = llvm.types.pointee(llvm.type_of(self.body, pointer))?;
            for &index in operands.iter().skip(2) {
                let Type::Array { element, .. } = self.merged.target.llvm.types.get(ty) else { return None };
                sum = self.add_scaled(sum, index, element);
                ty = element;
            }
        }
        Some((sum, is_non_uniform))
    }

    /// `sum`, plus the resources in `index` elements of type `element`. It is folded later.
    fn add_scaled(&mut self, sum: Value, mut index: Value, element: TypeId) -> Value {
        let mut builder = self.append();
        let types = &builder.module.types;
        let stride = types.array_lengths(element).fold(1, u64::wrapping_mul) as u32;
        if let Some(bits) = types.int_bits(builder.type_of(index)).filter(|&bits| bits != u32::BITS) {
            index = builder.cast(if bits > u32::BITS { CastOp::Trunc } else { CastOp::SExt }, index, TypeId::I32);
        }
        let stride = builder.module.constants.i32(stride);
        let scaled = builder.binary(BinaryOp::Mul, Flags::NONE, index, stride);
        builder.binary(BinaryOp::Add, Flags::NONE, scaled, sum)
    }
}

/// Removes the calls that only pass on a handle whose origin is now in sight, and tells whether there were any.
pub fn skip_redundant(builder: &mut Builder) -> bool {
    let mut has_changed = false;
    for inst in builder.body.placed().collect::<Vec<_>>() {
        let Some(OpCall { op, arguments: &[handle, ..] }) = builder.op_call(inst.value()) else { continue };
        let is_in_memory = matches!(builder.definition(handle), Some((Op::Load { .. }, _)));
        match (op, builder.op_call(handle)) {
            (DxilOp::AnnotateHandle, Some(OpCall { op: DxilOp::AnnotateHandle, arguments: &[inner, _] })) => {
                builder.body.operands_mut(inst)[2] = inner;
            }
            (DxilOp::AnnotateHandle, Some(OpCall { op: DxilOp::CreateHandle, .. })) => {
                forward(&mut builder.body, inst, handle)
            }
            (DxilOp::CreateHandleForLib, _) if !is_in_memory && builder.type_of(handle) == builder.body[inst].ty => {
                forward(&mut builder.body, inst, handle)
            }
            _ => continue,
        }
        has_changed = true;
    }
    has_changed
}

/// Makes `inst` a copy of `value`, which the next clean-up folds.
fn forward(body: &mut Body, inst: InstId, value: Value) {
    body[inst].op = Op::Select;
    body.set_operands(inst, &[Value::TRUE, value, value]);
}
