//! All that the builder and the passes know of a target.
//!
//! An *operation* of a target is a call `@callee(i32 code, arguments...)`. Its dialect makes the few that every target
//! has, and says of any what it may do.

use std::any::Any;

use hlslc_llvm::{Body, FunctionId, InstId, Module, TypeId, Types, Value};
use hlslc_spec::Math;
use hlslc_spec::object::ResourceClass;

pub trait Dialect: Any {
    fn handle_type(&self, types: &mut Types) -> TypeId;

    /// The callee and the code of `primitive`. Math is on values of type `ty`.
    fn declare(&mut self, module: &mut Module, primitive: Primitive, ty: TypeId) -> (FunctionId, u32);

    /// `None` if `callee` is an ordinary function.
    fn describe(&self, module: &Module, callee: FunctionId, code: u32) -> Option<Operation>;

    /// The class of resource that the `properties` of a [`HandleKind::Typed`] give.
    fn class_of(&self, module: &Module, properties: Value) -> Option<ResourceClass>;

    /// The stronger of two constants, if they are the properties of resources that differ in coherence alone.
    fn more_coherent(&self, module: &Module, first: Value, second: Value) -> Option<Value>;

    /// Whether the source asked for `branch` to be flattened, if it asked for anything.
    fn flattens(&self, module: &Module, body: &Body, branch: InstId) -> Option<bool>;

    /// Whether a handle is non-uniform also if its index is read from a resource through a marked value, or if a
    /// varying condition chooses among its elements. Direct3D leaves those to the source.
    fn infers_non_uniform_handles(&self) -> bool {
        false
    }

    /// Whether an operand may go because it cancels out, or because none of its bits reach the result. The
    /// resources that it was read from go with it, so this follows what DXC does for the target.
    fn drops_idle_operands(&self) -> bool {
        true
    }

    /// Whether one operation applies `math` to a vector of `element`.
    fn takes_vectors(&self, _: &Types, _: Math, _element: TypeId) -> bool {
        false
    }

    /// Whether values of `ty` are never taken apart.
    fn is_leaf_type(&self, types: &Types, ty: TypeId) -> bool {
        types.member_count(ty).is_none()
    }
}

/// An operation that every target has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    Math(Math),
    Handle(HandleKind),
}

/// The ways to make a handle, with their arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HandleKind {
    /// `[i8 class, i32 resource, index, i1 is_non_uniform]`. The index counts from the start of the resource's range.
    Bound,
    /// `[index, i1 is_sampler, i1 is_non_uniform]`: a descriptor of a heap, which has no type yet.
    Heap,
    /// `[handle, properties]`, where the dialect defines the constant `properties`.
    Typed,
}

impl HandleKind {
    /// The argument in which two handles of one resource may differ.
    pub(crate) fn varying_argument(self) -> usize {
        if self == HandleKind::Bound { 2 } else { 0 }
    }

    /// Whether the varying argument is an index, and the last says whether that is non-uniform.
    pub(crate) fn is_indexed(self) -> bool {
        self != HandleKind::Typed
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operation {
    pub role: Role,
    pub access: Access,
    pub lanes: Lanes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Math(Math),
    Handle(HandleKind),
    /// Another function of its arguments alone, cheap enough to compute needlessly.
    Arithmetic,
    /// Reads a constant buffer. Its arguments start with the handle and the address, and it gives an aggregate.
    ConstantRead,
    /// As [`Role::ConstantRead`], of another buffer.
    BufferRead,
    /// Does nothing if its last argument is false.
    Discard,
    Other,
}

/// What an operation does with memory, or with any other state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    None,
    /// If the first argument is a handle, only that resource.
    Reads,
    /// It reads what changes by itself, so no result stands in for another.
    Varies,
    Writes,
}

/// How an operation involves other lanes. Unless it does not, it never moves across control flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lanes {
    Own,
    /// As derivatives and barriers do.
    Convergent,
    /// It depends on which are active. If it [writes](Access::Writes) it stays even when unused, but keeps no branch.
    Active,
}

impl Role {
    /// Whether the result comes from the arguments alone.
    pub(crate) fn is_arithmetic(self) -> bool {
        matches!(self, Role::Math(_) | Role::Arithmetic)
    }
}
