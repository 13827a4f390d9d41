//! Calls of the operations of the [dialect](crate::Dialect).

use std::any::Any;

use hlslc_llvm::{Flags, FunctionId, Module, Op, TypeId, Value};
use hlslc_spec::Math;
use hlslc_spec::object::ResourceClass;
use smallvec::SmallVec;

use super::{Builder, FloatMode};
use crate::{Dialect, HandleKind, Lanes, Operation, Primitive, Role};

impl Builder {
    /// The dialect, which must be a `D`, with the module that it declares its operations in.
    #[inline]
    pub fn dialect_as<D: Dialect>(&mut self) -> (&mut D, &mut Module) {
        let dialect: &mut dyn Any = &mut *self.dialect;
        (dialect.downcast_mut().expect("the builder is of this target"), &mut self.module)
    }

    /// Calls an operation that works on values of type `ty`.
    #[inline]
    pub fn call_operation(&mut self, (callee, code): (FunctionId, u32), ty: TypeId, arguments: &[Value]) -> Value {
        let mut operands = SmallVec::<[Value; 20]>::from_slice(&[callee.value(), self.i32(code)]);
        operands.extend(arguments.iter().copied());
        let flags = Flags::PRECISE.when(self.float_mode == FloatMode::Precise && self.element_type(ty).is_float());
        self.emit(Op::Call, flags, self.module[callee].result, &operands)
    }

    pub fn math(&mut self, math: Math, arguments: &[Value]) -> Value {
        let ty = self.type_of(arguments[0]);
        if self.vector_len(ty).is_some() && !self.dialect.takes_vectors(&self.module.types, math, self.element_type(ty))
        {
            return self.by_element(arguments, |builder, scalars| builder.math(math, scalars));
        }
        let operation = self.dialect.declare(&mut self.module, Primitive::Math(math), ty);
        self.call_operation(operation, ty, arguments)
    }

    pub fn make_handle(&mut self, kind: HandleKind, arguments: &[Value]) -> Value {
        let operation = self.dialect.declare(&mut self.module, Primitive::Handle(kind), TypeId::VOID);
        self.call_operation(operation, TypeId::VOID, arguments)
    }

    /// The operation that a call with these operands makes.
    #[inline]
    pub fn operation(&self, operands: &[Value]) -> Option<Operation> {
        let [callee, code, ..] = *operands else { return None };
        self.dialect.describe(&self.module, callee.as_function()?, self.as_int(code)?.try_into().ok()?)
    }

    /// Whether a call with these operands may depend on which lanes make it together.
    pub(crate) fn involves_lanes(&self, operands: &[Value]) -> bool {
        self.operation(operands).is_none_or(|operation| operation.lanes != Lanes::Own)
    }

    pub(crate) fn calls_arithmetic(&self, operands: &[Value]) -> bool {
        self.operation(operands).is_some_and(|operation| operation.role.is_arithmetic())
    }

    /// The role and the arguments of the operation that gave `value`.
    #[inline]
    pub fn role_of(&self, value: Value) -> Option<(Role, &[Value])> {
        let (Op::Call, operands) = self.definition(value)? else { return None };
        Some((self.operation(operands)?.role, &operands[2..]))
    }

    /// How `value` was made, with the arguments, if it is a handle and no choice among them.
    #[inline]
    pub fn as_handle(&self, value: Value) -> Option<(HandleKind, &[Value])> {
        if let (Role::Handle(kind), arguments) = self.role_of(value)? { Some((kind, arguments)) } else { None }
    }

    /// Whether nothing that the shader does can change a resource of `class`.
    pub fn is_read_only(&self, class: ResourceClass) -> bool {
        match class {
            ResourceClass::Uav => false,
            ResourceClass::Srv => !self.resources_may_alias,
            ResourceClass::CBuffer | ResourceClass::Sampler => true,
        }
    }

    /// Whether `value` is known to be the handle of a resource that [`Self::is_read_only`].
    pub fn is_read_only_handle(&self, value: Value) -> bool {
        use ResourceClass::{CBuffer, Sampler, Srv};
        let class = match self.as_handle(value) {
            Some((HandleKind::Bound, arguments)) => {
                [Srv, CBuffer, Sampler].into_iter().find(|&class| self.as_int(arguments[0]) == Some(class as u64))
            }
            Some((HandleKind::Typed, arguments)) => self.dialect.class_of(&self.module, arguments[1]),
            _ => None,
        };
        class.is_some_and(|class| self.is_read_only(class))
    }
}
