//! Functions that keep their parameters and result: ray-tracing shaders, exports and `[noinline]` functions.

use hlslc_hl::effects::Actions;
use hlslc_hl::{self as hl, Direction, FunctionId, Parameter};
use hlslc_llvm::{self as llvm, Attribute, Value};
use hlslc_walk::{Binding, Leaves, Operand, Place, Root, Start};
use smallvec::SmallVec;

use super::noinline::Version;
use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// The function of the module that other libraries know as `name`.
    pub(super) fn declare_linked(&mut self, id: FunctionId, name: String) -> llvm::FunctionId {
        let known = self.target.library.declared.get(&name).copied();
        known.unwrap_or_else(|| self.declare_signature(id, &self.program.functions[id], name))
    }

    /// Declares `source` with the parameters of `signature`, and with what its code tells of its effects.
    pub(super) fn declare_signature(
        &mut self,
        source: FunctionId,
        signature: &hl::Function,
        name: String,
    ) -> llvm::FunctionId {
        let declared = self.with_target(|declarer, target| declarer.function(target, signature, name.clone()));
        self.target.library.declared.insert(name, declared);
        if signature.body.is_none() {
            return declared;
        }
        let result = self.program.result_position(signature);
        let effects = self.effects.of_function(source);
        let mut writes =
            !effects.written_statics.is_empty() || effects.actions.intersects(Actions::UNMOVABLE) || result.is_some();
        let attributes = &mut self.walk.builder.module[declared].attributes;
        result.into_iter().for_each(|position| attributes.param_mut(position).insert(Attribute::NoCapture));
        for (position, parameter) in self.walk.program.positioned_parameters(signature) {
            if self.walk.program.is_received_by_pointer(parameter) {
                let is_written = parameter.direction != Direction::In && self.walk.effects.is_written(parameter.local);
                attributes.param_mut(position).insert(Attribute::NoCapture);
                if !is_written {
                    attributes.param_mut(position).insert(Attribute::ReadOnly);
                }
                writes |= is_written;
            }
        }
        if !writes {
            attributes.function.insert(Attribute::ReadOnly);
        }
        declared
    }

    /// Defines the function that `start` names, for other libraries to know as `name`.
    pub fn define_linked(&mut self, start: Start, name: String) -> llvm::FunctionId {
        let source = start.function().expect("only a constructor has no source");
        let (function, declared) = (&self.program.functions[source], self.declare_linked(source, name));
        self.set_span(function.result.span);
        if self.check_linkable(function) {
            self.define_body(declared, start, |lowerer| {
                let bindings = lowerer.receive_all(function, &[]);
                lowerer.run_and_return(source, function, &bindings)
            });
        }
        declared
    }

    pub(super) fn define_version(&mut self, id: llvm::FunctionId, version: &Version) {
        let Version { source, signature, resources, constants, .. } = version;
        self.define_body(id, Start::Call(*source), |lowerer| {
            let mut received = lowerer.receive_all(signature, constants.as_deref().unwrap_or_default()).into_iter();
            let bindings = lowerer.program.functions[*source].parameters.iter().filter_map(|parameter| {
                let Some(&(local, resource, index)) = resources.iter().find(|given| given.0 == parameter.local) else {
                    return received.next();
                };
                let handle = lowerer.resource_handle(resource, index);
                Some(lowerer.initialize(local, Some(Operand::Leaves(Leaves::from_slice(&[handle])))))
            });
            let bindings: SmallVec<[_; 8]> = bindings.collect();
            lowerer.run_and_return(*source, signature, &bindings)
        });
    }

    /// `constants` has the value of each argument that is known to have one.
    fn receive_all(&mut self, signature: &hl::Function, constants: &[Option<Value>]) -> SmallVec<[Binding; 8]> {
        let parameters = self.program.positioned_parameters(signature).map(|(position, parameter)| {
            let argument = Value::argument(position);
            self.walk
                .builder
                .body
                .set_name(argument, self.walk.program.text(self.walk.code.locals[parameter.local].name));
            self.receive(parameter, constants.get(position).copied().flatten().unwrap_or(argument))
        });
        parameters.collect()
    }

    /// An `inout` parameter is written in place, as `IgnoreHit` may end the shader at any point.
    fn receive(&mut self, parameter: Parameter, argument: Value) -> Binding {
        let variable = &self.code.locals[parameter.local];
        let place = Place::of(Root::Memory(argument), variable);
        let leaves = if !self.program.is_received_by_pointer(parameter) {
            self.split_value(variable.ty, argument)
        } else if parameter.direction == Direction::In && self.effects.is_written(parameter.local) {
            if self.types.is_open_array(variable.ty) {
                return self.copy_with_length(parameter.local, variable.ty, None);
            }
            self.load(&place)
        } else {
            return self.alias(parameter.local, place);
        };
        self.initialize(parameter.local, Some(Operand::Leaves(leaves)))
    }

    fn run_and_return(&mut self, source: FunctionId, signature: &hl::Function, bindings: &[Binding]) -> Option<Value> {
        let result = self.invoke(source, bindings);
        self.set_span(signature.result.span);
        let leaves = self.read(result);
        if let Some(position) = self.program.result_position(signature) {
            self.builder.body.set_name(Value::argument(position), "agg.result");
            self.store(&Place::of(Root::Memory(Value::argument(position)), &signature.result), &leaves);
            return None;
        }
        (signature.result.ty != hl::TypeId::VOID).then(|| self.join_leaves(signature.result.ty, &leaves))
    }
}
