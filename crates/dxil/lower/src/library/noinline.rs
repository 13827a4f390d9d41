//! `[noinline]` functions. Each stays a function wherever its call is valid DXIL, and is inlined elsewhere.
//!
//! A resource cannot be passed, so there is one *version* of the function for each set of resources that it is given.
//! Versions are defined last, callers first: only those that optimised code still calls, and knowing the arguments
//! that are the same constant in every call.

use hlslc_d3d12::declare;
use hlslc_hl::interface::ResourceId;
use hlslc_hl::{self as hl, Direction, FunctionId, Shape, Type, TypeId};
use hlslc_llvm::{self as llvm, Linkage, Value};
use hlslc_opt::{FloatMode, NonUniform};
use hlslc_walk::{Binding, Leaves, Root};
use rustc_hash::FxHashMap;

use crate::lowerer::Lowerer;

/// LLVM's number for `fastcc`.
const FAST_CALLING_CONVENTION: u32 = 8;

/// The value of a resource parameter: a resource, and a constant index into its range.
pub(super) type GivenResource = (hl::LocalId, ResourceId, Value);

#[derive(Default)]
pub(super) struct Versions {
    by_key: FxHashMap<(FunctionId, Vec<GivenResource>), llvm::FunctionId>,
    /// Those that have no code yet.
    pending: FxHashMap<llvm::FunctionId, Version>,
}

pub(super) struct Version {
    pub source: FunctionId,
    /// `source` without its resource parameters.
    pub signature: hl::Function,
    pub resources: Vec<GivenResource>,
    /// For each argument, the constant that it is in every call. `None` until there is a call.
    pub constants: Option<Vec<Option<Value>>>,
    /// How many functions it reaches, which is more than for any that it calls.
    reach: usize,
}

impl Lowerer<'_> {
    /// Whether any call of `id` could stay a call.
    pub(super) fn can_keep(&mut self, id: FunctionId) -> bool {
        let function = &self.program.functions[id];
        let stages = self.module.interface.entries.iter().flat_map(|entry| entry.functions());
        let can_pass = |&parameter: &hl::Parameter| {
            self.is_given_resource(parameter) || self.can_cross_call(self.code.locals[parameter.local].ty)
        };
        // What is precise must reach all that it is computed from, on both sides of a call.
        function.body.is_some()
            && self.builder.float_mode != FloatMode::Undecided
            && stages.into_iter().all(|stage| stage != id)
            && !self.has_groupshared_parameter(function)
            && function.parameters.iter().all(can_pass)
            && self.can_cross_call(function.result.ty)
            && !self.needs_entry(id)
    }

    /// No caller can have the address of an array of arrays. Outside a library, DXIL has no struct parameters, and
    /// has vectors only from 6.9.
    fn can_cross_call(&self, ty: TypeId) -> bool {
        let element = match self.types.get(ty) {
            Type::Array { length: None, .. } => return false,
            Type::Array { element, .. } => element,
            _ => ty,
        };
        if self.target.output.is_library() {
            return self.is_passable(ty) && !self.types.is_array(element);
        }
        match self.types.numeric(element).map(|numeric| numeric.shape) {
            Some(Shape::Scalar) => true,
            Some(Shape::Vector(2..)) => self.options.profile.has_model(9),
            _ => ty == TypeId::VOID,
        }
    }

    /// Whether `parameter` is a resource, which each version has built in.
    fn is_given_resource(&self, parameter: hl::Parameter) -> bool {
        let ty = self.code.locals[parameter.local].ty;
        let is_resource = self.types.object(ty).is_some_and(|object| object.kind.class().is_some());
        is_resource && parameter.direction == Direction::In && !self.is_passable(ty)
    }

    /// Calls a function that has a body, unless it is to be inlined.
    pub(super) fn call_noinline(&mut self, id: FunctionId, bindings: &[Binding]) -> Option<Leaves> {
        if !self.target.library.noinline.contains(&id) {
            return None;
        }
        let mut signature = hl::Function { parameters: Vec::new(), ..self.program.functions[id].clone() };
        let (mut resources, mut passed) = (Vec::new(), Vec::new());
        for (&parameter, &binding) in self.program.functions[id].parameters.iter().zip(bindings) {
            if self.is_given_resource(parameter) {
                resources.push(self.given_resource(parameter.local, binding)?);
            } else if self.is_copyable(parameter, binding) {
                signature.parameters.push(parameter);
                passed.push(binding);
            } else {
                return None;
            }
        }
        let callee = match self.module.interface.exports.iter().find(|export| export.function == id) {
            Some(export) if resources.is_empty() => self.declare_linked(id, export.name.clone()),
            _ => self.version(id, &signature, resources),
        };
        Some(self.emit_call(callee, &signature, &passed, true))
    }

    fn given_resource(&mut self, local: hl::LocalId, binding: Binding) -> Option<GivenResource> {
        let handle = self.walk.load(&self.walk.bound_place(binding))[0];
        let (resource, index) = self.bound_resource(handle)?;
        index.is_constant().then_some((local, resource, index))
    }

    /// Whether the callee could not tell a copy from the argument. It could tell by seeing a write through another
    /// name, or by losing the mark of `NonUniformResourceIndex`.
    fn is_copyable(&mut self, parameter: hl::Parameter, binding: Binding) -> bool {
        let place = self.bound_place(binding);
        let is_private = matches!(place.root, Root::Variable(_) | Root::Memory(_)) || self.is_immutable(&place);
        if !is_private || !self.builder.has_non_uniform_marks() || parameter.direction == Direction::Out {
            return is_private;
        }
        let leaves = self.load(&place);
        let marks = NonUniform::find(&self.builder);
        !leaves.iter().any(|&leaf| marks.contains(leaf))
    }

    fn version(
        &mut self,
        source: FunctionId,
        signature: &hl::Function,
        resources: Vec<GivenResource>,
    ) -> llvm::FunctionId {
        let key = (source, resources);
        if let Some(&known) = self.target.library.versions.by_key.get(&key) {
            return known;
        }
        let name = self.internal_name(declare::function_name(self.module, source));
        let declared = self.declare_signature(source, signature, name);
        let function = &mut self.builder.module[declared];
        (function.linkage, function.calling_convention) = (Linkage::Internal, FAST_CALLING_CONVENTION);
        let reach = self.program.reachable_functions(&[source]).len();
        let version =
            Version { source, signature: signature.clone(), resources: key.1.clone(), constants: None, reach };
        self.target.library.versions.pending.insert(declared, version);
        *self.target.library.versions.by_key.entry(key).or_insert(declared)
    }

    /// Takes note of the calls in the finished function `caller`.
    pub fn note_noinline_calls(&mut self, caller: llvm::FunctionId) {
        let (pending, body) = (&mut self.walk.target.library.versions.pending, &self.walk.builder.module[caller].body);
        if pending.is_empty() {
            return;
        }
        for (callee, arguments) in body.placed().filter_map(|inst| body.as_call(inst)) {
            let Some(version) = pending.get_mut(&callee) else { continue };
            let constant = |&argument: &Value| argument.is_constant().then_some(argument);
            let constants = version.constants.get_or_insert_with(|| arguments.iter().map(constant).collect());
            for (known, argument) in constants.iter_mut().zip(arguments) {
                known.take_if(|known| known != argument);
            }
        }
    }

    /// Defines the versions that are called, and removes the others.
    pub(super) fn define_versions(&mut self) {
        loop {
            let pending = &mut self.target.library.versions.pending;
            let next = pending.iter().map(|(&id, version)| (version.reach, std::cmp::Reverse(id.index()), id));
            let Some((id, version)) =
                next.max_by_key(|key| (key.0, key.1)).and_then(|key| pending.remove_entry(&key.2))
            else {
                return;
            };
            // A static's initialiser may call it later, with other arguments than those that it is made for.
            if version.constants.as_ref().is_none_or(|constants| constants.iter().any(Option::is_some)) {
                self.target.library.versions.by_key.remove(&(version.source, version.resources.clone()));
            }
            if version.constants.is_some() {
                self.leave_stage();
                self.define_version(id, &version);
            } else {
                self.with_target(|_, target| target.remove_function(id));
            }
        }
    }
}
