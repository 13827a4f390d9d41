//! Functions that cross the boundary of a library: ray-tracing shaders, exports, and those that another library defines.
//!
//! They keep DXC's calling convention, so that libraries of both compilers link. Scalars, vectors and matrices go by
//! value. Structs, arrays and `out` parameters go by pointer, and such a result is stored through a first parameter.

mod calls;
mod memory;
mod statics;
mod values;

use hlslc_dxil as dxil;
use hlslc_hl::declare::Declarer;
use hlslc_hl::{self as hl, Modifiers, Parameter};
use hlslc_llvm::{self as llvm, Value};
use smallvec::SmallVec;

use crate::expression::Operand;
use crate::lowerer::Lowerer;
use crate::place::{Place, Root};
use crate::variables::Binding;

impl<'a> Lowerer<'a> {
    /// Runs `declare` with the target module, whose code is otherwise the builder's.
    fn with_target<T>(&mut self, declare: impl FnOnce(&mut Declarer<'a>, &mut dxil::Module) -> T) -> T {
        std::mem::swap(&mut self.target.llvm, &mut self.builder.module);
        let declared = declare(&mut self.declarer, &mut self.target);
        std::mem::swap(&mut self.target.llvm, &mut self.builder.module);
        declared
    }

    fn declare_linked(&mut self, id: hl::FunctionId, name: String) -> llvm::FunctionId {
        let function = &self.program.functions[id];
        self.with_target(|declarer, target| declarer.function(target, function, name))
    }

    /// Reports what keeps `function` from being called across libraries, and tells whether nothing does.
    fn check_linkable(&mut self, function: &hl::Function) -> bool {
        let parameters = || function.parameters.iter().map(|parameter| &self.code.locals[parameter.local]);
        let name = self.program.text(function.result.name);
        let (code, problem) = if parameters().chain([&function.result]).any(|value| self.types.has_object(value.ty)) {
            ("object-across-libraries", "must not contain a resource or other object in a parameter or its result")
        } else if parameters().any(|parameter| parameter.modifiers.contains(Modifiers::GROUPSHARED)) {
            ("unsupported", "has a groupshared parameter, which is not supported yet")
        } else if function.is_method && self.types.is_passed_in_memory(function.result.ty) {
            ("unsupported", "is a method that returns a struct or an array, which is not supported yet")
        } else {
            return true;
        };
        self.error(code, format!("the exported or external function '{name}' {problem}"));
        false
    }

    /// Defines `source` under `name` with its own parameters and result.
    pub fn define_linked(&mut self, source: hl::FunctionId, name: String) -> llvm::FunctionId {
        let function = &self.program.functions[source];
        let declared = self.declare_linked(source, name);
        self.set_span(function.result.span);
        if self.check_linkable(function) {
            self.define_body(declared, source, |lowerer| lowerer.receive_and_return(source));
        }
        declared
    }

    /// Defines a function that is no shader.
    pub fn define_export(&mut self, export: &hl::interface::Export) -> llvm::FunctionId {
        self.leave_stage();
        self.define_linked(export.function, export.name.clone())
    }

    fn receive_and_return(&mut self, source: hl::FunctionId) -> Option<Value> {
        let function = &self.program.functions[source];
        let has_result_pointer = self.types.is_passed_in_memory(function.result.ty);
        // Finds out which parameters are written.
        self.summaries.of(source);
        let arguments = (usize::from(has_result_pointer)..).map(Value::argument).zip(&function.parameters);
        let bindings: SmallVec<[_; 8]> = arguments.map(|(value, &parameter)| self.receive(parameter, value)).collect();
        let result = self.invoke(source, &bindings);
        self.set_span(function.result.span);
        let leaves = self.read(result);
        if has_result_pointer {
            self.store(&Place::of(Root::Memory(Value::argument(0)), &function.result), &leaves);
            return None;
        }
        (function.result.ty != hl::TypeId::VOID).then(|| self.join_leaves(function.result.ty, &leaves))
    }

    /// An `inout` parameter is written in place, as `IgnoreHit` may end the shader at any point.
    fn receive(&mut self, parameter: Parameter, argument: Value) -> Binding {
        let variable = &self.code.locals[parameter.local];
        let place = Place::of(Root::Memory(argument), variable);
        let leaves = if !self.program.is_received_by_pointer(parameter) {
            self.split_value(variable.ty, argument)
        } else if parameter.direction == hl::Direction::In && self.summaries.is_written(parameter.local) {
            self.load(&place)
        } else {
            return self.alias(parameter.local, place);
        };
        self.initialize(parameter.local, Some(Operand::Leaves(leaves)))
    }
}
