//! What a target does for the walk. It drives the walk too: it opens each function, and binds its parameters.

use hlslc_hl::effects::Actions;
use hlslc_hl::{BranchHint, Coherence, Expr, ExprId, FunctionId, LoopHint, Module, Object, TypeId};
use hlslc_llvm::{self as llvm, InstId, Value};
use hlslc_opt::{Builder, Dialect};
use hlslc_spec::intrinsic::Intrinsic;

use crate::{Binding, Leaves, Place, Walk};

/// The state of a target lies in [`Walk::target`], so that its code and the walk's can call each other.
pub trait Target<'a>: Sized {
    /// Whether minimum-precision expressions have 32-bit types, and so need [`llvm::Flags::RELAXED`].
    const RELAXES_PRECISION: bool = false;

    /// Appends the leaves of a place that is in no variable.
    fn load(walk: &mut Walk<'a, Self>, place: &Place, leaves: &mut Leaves);

    /// Sets a place that is in no variable, and not among the shader's constants or inputs.
    fn store(walk: &mut Walk<'a, Self>, place: &Place, leaves: &[Value]);

    /// The control points of `patch`, a value of type `ty`.
    fn patch_place(walk: &mut Walk<'a, Self>, patch: Value, ty: TypeId) -> Place;

    /// The record or output, of type `ty`, at `index` in an `object` of a work graph.
    fn node_element(walk: &mut Walk<'a, Self>, handle: Value, object: Object, index: Value, ty: TypeId) -> Place;

    /// [`Walk::evaluate_arguments`] and [`Walk::compute`] do what is alike for all targets.
    fn intrinsic(walk: &mut Walk<'a, Self>, intrinsic: Intrinsic, arguments: &[ExprId], expr: &Expr) -> Leaves;

    fn discard(walk: &mut Walk<'a, Self>, condition: Value);

    /// The type of the register for an object that is no resource, patch or stream.
    fn object_type(walk: &Walk<'a, Self>, object: Object) -> llvm::TypeId;

    /// What a variable holds before it is assigned, unless that is undefined.
    fn new_object(walk: &mut Walk<'a, Self>, object: Object) -> Option<Value>;

    /// The constant that gives a descriptor of a heap the type `object`, if that is a resource.
    fn properties(walk: &mut Walk<'a, Self>, object: Object, coherence: Coherence) -> Option<Value>;

    /// Whether the resource that a bound handle names by `id` has only one descriptor.
    fn is_single_resource(&self, module: &Module, id: u32) -> bool;

    fn hint_branch(builder: &mut Builder, branch: InstId, hint: BranchHint);

    fn hint_loop(builder: &mut Builder, back_edge: InstId, hint: LoopHint);

    /// Calls `function` and gives its result, unless it is to be inlined.
    fn call(_: &mut Walk<'a, Self>, _function: FunctionId, _: &[Binding]) -> Option<Leaves> {
        None
    }

    /// The values that the call `inst` writes to a resource, if they must be defined.
    fn stored_values(_: &Builder, _: InstId) -> &[Value] {
        &[]
    }

    /// Whether the constant buffer `handle`, which `values` were read from, may be read at a variable address for them.
    fn can_index_constants(_: &Walk<'a, Self>, _handle: Value, _values: &[Value]) -> bool {
        true
    }

    /// Takes note that `value` is read from wherever one of `sources` is.
    fn note_reread(&mut self, _value: Value, _sources: &[Value]) {}
}

/// What one walk starts with.
pub struct Setup<T> {
    pub target: T,
    pub module: llvm::Module,
    pub dialect: Box<dyn Dialect>,
    pub conventions: Conventions,
}

/// Where targets, or their versions, differ in what the walk may make or must refuse.
#[derive(Clone, Copy)]
pub struct Conventions {
    /// Whether long vectors, and those of 16 or 64 bits, are operated on whole.
    pub has_native_vectors: bool,
    pub classifies_halves: bool,
    pub needs_immediate_offsets: bool,
    /// Whether `[unroll]` is an order, whose count limits the iterations, rather than a wish.
    pub obeys_unroll: bool,
    /// What in a loop has its exits [pinned](hlslc_hl::effects::Pinning).
    pub pinned_by: Actions,
    /// Whether the [hazards](crate::Hazard) that survive are errors.
    pub refuses_hazards: bool,
    /// Whether a resource that some path leaves unset is refused.
    pub refuses_partly_set_handles: bool,
    /// Whether a choice among different resources may be left for a linker.
    pub defers_choices: bool,
    /// Whether a local that a loop declares without a value still has the one from the iteration before.
    pub carries_unset_locals: bool,
    /// Whether an `out` or `inout` parameter stands for the shared memory or the element of a buffer that it is given,
    /// and any other `out` argument keeps what the callee does not set.
    pub lends_shared_memory: bool,
    /// Whether `-Od` gives each statement an instruction to stop at.
    pub pads_statements: bool,
}
