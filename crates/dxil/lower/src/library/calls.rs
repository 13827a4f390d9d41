//! Calls that stay calls.

use hlslc_d3d12::declare;
use hlslc_dxil::MANGLED_PREFIX;
use hlslc_hl::{self as hl, Direction, FunctionId, Parameter, TypeId};
use hlslc_llvm::{self as llvm, Attribute, Attributes, Flags, Linkage, Op, Value};
use hlslc_source::Code;
use hlslc_walk::{Binding, Leaves, Place, Start};
use smallvec::SmallVec;

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Calls `id` and gives its result, unless it is to be inlined.
    #[inline]
    pub fn call_separate(&mut self, id: FunctionId, bindings: &[Binding]) -> Option<Leaves> {
        let function = &self.program.functions[id];
        if let Some(export) = self.target.library.called_exports.get(&id) {
            let callee = self.declare_linked(id, export.name.clone());
            return Some(self.emit_call(callee, function, bindings, false));
        }
        if function.body.is_some() {
            return if self.target.library.noinline.is_empty() { None } else { self.call_noinline(id, bindings) };
        }
        (self.target.output.is_library() && !function.is_private()).then(|| self.call_external(id, bindings))
    }

    /// The values of the finished walk, or their addresses, that another function may have computed from a non-uniform
    /// index: one of another library, or one that is not inlined.
    pub fn foreign_values(&self, start: Start) -> Vec<Value> {
        let may_lose_marks = self.target.library.may_lose_marks;
        if !self.target.output.is_library() && !may_lose_marks {
            return Vec::new();
        }
        let (module, body) = (&self.builder.module, &self.builder.body);
        let argument_count = if let Start::Call(_) = start { body.params.len() } else { 0 };
        let mut values: Vec<Value> = (0..argument_count).map(Value::argument).collect();
        for (inst, (callee, arguments)) in body.placed().filter_map(|inst| Some((inst, body.as_call(inst)?))) {
            let is_foreign = may_lose_marks || module[callee].linkage == Linkage::External;
            if module[callee].name.starts_with(MANGLED_PREFIX) && is_foreign {
                let is_address = |&argument: &Value| module.types.pointee(module.type_of(body, argument)).is_some();
                values.extend(arguments.iter().copied().filter(is_address).chain([inst.value()]));
            }
        }
        let is_shared = |&inst: &llvm::InstId| {
            let is_load = matches!(body[inst].op, Op::Load { .. });
            let variable = is_load.then(|| self.builder.pointer_base(body.operands(inst)[0]).as_global()).flatten();
            variable.is_some_and(|variable| !module[variable].is_constant)
        };
        values.extend(body.placed().take_while(|_| may_lose_marks).filter(is_shared).map(llvm::InstId::value));
        values
    }

    /// Leaves the call for the linker.
    fn call_external(&mut self, id: FunctionId, bindings: &[Binding]) -> Leaves {
        let function = &self.program.functions[id];
        if self.has_open_array_parameter(function) {
            let name = self.program.text(function.result.name);
            self.error(Code::ArraySize, format!("an array parameter of the external function '{name}' needs a length"));
        } else if self.check_linkable(function) {
            let callee = self.declare_linked(id, declare::function_name(self.module, id));
            return self.emit_call(callee, function, bindings, false);
        }
        self.undefined(function.result.ty)
    }

    /// Calls `callee`, which has the signature of `function`. One that `is_own` never writes to an `in` parameter.
    pub(super) fn emit_call(
        &mut self,
        callee: llvm::FunctionId,
        function: &hl::Function,
        bindings: &[Binding],
        is_own: bool,
    ) -> Leaves {
        let ty = function.result.ty;
        let mut operands: SmallVec<[Value; 8]> = SmallVec::from_slice(&[callee.value()]);
        let mut copies = SmallVec::<[(Place, Place); 2]>::new();
        for (&parameter, &binding) in function.parameters.iter().zip(bindings) {
            operands.push(self.pass(parameter, self.bound_place(binding), is_own, &mut copies));
        }
        let result = self.program.result_position(function).map(|position| {
            let (pointer, place) = self.allocate(ty, function.result.storing);
            operands.insert(1 + position, pointer);
            place
        });
        let returned =
            self.walk.builder.emit(Op::Call, Flags::NONE, self.walk.builder.module[callee].result, &operands);
        self.describe_arguments(returned, callee);
        for (copy, own) in &copies {
            let leaves = self.load(copy);
            self.store(own, &leaves);
        }
        match result {
            Some(place) => self.load(&place),
            None if ty == TypeId::VOID => Leaves::new(),
            None => self.split_value(ty, returned),
        }
    }

    /// The argument for `parameter`. A copy that must go back to `own` after the call is added to `copies`.
    fn pass(
        &mut self,
        parameter: Parameter,
        own: Place,
        is_own: bool,
        copies: &mut SmallVec<[(Place, Place); 2]>,
    ) -> Value {
        let variable = &self.code.locals[parameter.local];
        let is_output = parameter.direction != Direction::In;
        if !self.program.is_received_by_pointer(parameter) {
            let leaves = self.load(&own);
            return self.join_leaves(variable.ty, &leaves);
        }
        if let Some(pointer) = self.address_as(&own, variable).filter(|_| is_output || is_own) {
            return pointer;
        }
        let leaves = self.load(&own);
        let (pointer, copy) = self.allocate(variable.ty, variable.storing);
        self.store(&copy, &leaves);
        if is_output && !self.is_immutable(&own) {
            copies.push((copy, own));
        }
        pointer
    }

    /// A call repeats what its callee's declaration says of how arguments are passed.
    fn describe_arguments(&mut self, call: Value, callee: llvm::FunctionId) {
        let (callee, mut attributes) = (&self.builder.module[callee], Attributes::default());
        for (position, &ty) in callee.body.params.iter().enumerate() {
            if self.builder.module.types.pointee(ty).is_some() {
                attributes.param_mut(position).insert(Attribute::NonNull);
            }
            if callee.attributes.params.get(position).is_some_and(|declared| declared.has(Attribute::StructRet)) {
                attributes.param_mut(position).insert(Attribute::StructRet);
            }
        }
        self.builder.body.call_attributes.extend(call.as_inst().map(|inst| (inst, attributes)));
    }
}
