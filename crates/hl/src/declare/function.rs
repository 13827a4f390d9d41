//! Functions that keep their parameters: their LLVM types, attributes and annotations.

use hlslc_dxil::{self as dxil, FunctionAnnotation, ParameterAnnotation, ParameterQualifier};
use hlslc_llvm::{self as llvm, Attribute, AttributeSet, Attributes};
use hlslc_spec::Denorm;
use hlslc_spec::object::ObjectKind;

use super::Declarer;
use crate::{AttributeArgument, AttributeKind, Direction, Function, Modifiers, Module, Parameter, Variable};

/// The keywords that give a parameter a role.
const ROLES: [(Modifiers, ParameterQualifier); 9] = [
    (Modifiers::POINT, ParameterQualifier::InputPrimitive),
    (Modifiers::LINE, ParameterQualifier::InputPrimitive),
    (Modifiers::TRIANGLE, ParameterQualifier::InputPrimitive),
    (Modifiers::LINE_ADJACENCY, ParameterQualifier::InputPrimitive),
    (Modifiers::TRIANGLE_ADJACENCY, ParameterQualifier::InputPrimitive),
    (Modifiers::INDICES, ParameterQualifier::OutIndices),
    (Modifiers::VERTICES, ParameterQualifier::OutVertices),
    (Modifiers::PRIMITIVES, ParameterQualifier::OutPrimitives),
    (Modifiers::PAYLOAD, ParameterQualifier::InPayload),
];

const STREAMS: [ParameterQualifier; 4] = {
    use ParameterQualifier::{OutStream0, OutStream1, OutStream2, OutStream3};
    [OutStream0, OutStream1, OutStream2, OutStream3]
};

/// The address space that a parameter with these modifiers points into.
pub fn address_space_of(modifiers: Modifiers) -> u32 {
    if modifiers.contains(Modifiers::GROUPSHARED) { dxil::GROUPSHARED_ADDRESS_SPACE } else { 0 }
}

impl Module {
    /// Adds the string attributes of `function`, which are the same at both levels.
    pub fn add_function_attributes(&self, function: &Function, attributes: &mut AttributeSet) {
        if let Some(denorm) = self.options.denorm {
            let mode = match denorm {
                Denorm::Any => "any",
                Denorm::Preserve => "preserve",
                Denorm::FlushToZero => "ftz",
            };
            attributes.set_string("fp32-denorm-mode", mode);
        }
        for attribute in &function.attributes {
            match (attribute.kind, &attribute.arguments[..]) {
                (AttributeKind::Experimental, &[AttributeArgument::String(key), AttributeArgument::String(value)]) => {
                    attributes.set_string(&format!("exp-{}", self.program.text(key)), self.program.text(value));
                }
                (AttributeKind::WaveOpsIncludeHelperLanes, _) => {
                    attributes.set_string("waveops-include-helper-lanes", "")
                }
                _ => {}
            }
        }
    }
}

impl Declarer<'_> {
    /// Declares and annotates `function` as an external function.
    pub fn function(&mut self, target: &mut dxil::Module, function: &Function, name: String) -> llvm::FunctionId {
        let program = &self.module.program;
        let mut attributes = Attributes::of(&[Attribute::NoUnwind]);
        self.module.add_function_attributes(function, &mut attributes.function);
        let (mut result, mut parameters) = (self.value_type(target, function.result.ty), Vec::new());
        if program.types.is_passed_in_memory(function.result.ty) {
            parameters.push(target.llvm.types.pointer(result, 0));
            *attributes.param_mut(0) = AttributeSet::of(&[Attribute::NoAlias, Attribute::StructRet]);
            result = llvm::TypeId::VOID;
        }
        for (index, &parameter) in function.parameters.iter().enumerate() {
            let is_shared = address_space_of(program.code.locals[parameter.local].modifiers) != 0;
            if parameter.direction != Direction::In && !is_shared && !(function.is_method && index == 0) {
                attributes.param_mut(parameters.len()).insert(Attribute::NoAlias);
            }
            parameters.push(self.parameter_type(target, parameter));
        }
        let ty = target.llvm.types.function(result, &parameters);
        let declared = target.llvm.add_function(name, ty, attributes);
        target.llvm[declared].position = function.result.span.start;
        target.annotations.functions.insert(declared, self.function_annotation(function));
        declared
    }

    fn parameter_type(&mut self, target: &mut dxil::Module, parameter: Parameter) -> llvm::TypeId {
        let variable = &self.module.program.code.locals[parameter.local];
        if !self.module.program.is_received_by_pointer(parameter) {
            return self.value_type(target, variable.ty);
        }
        let pointee = self.memory_type(target, variable.ty);
        target.llvm.types.pointer(pointee, address_space_of(variable.modifiers))
    }

    /// A result that is returned through a pointer is annotated as the first parameter.
    fn function_annotation(&self, function: &Function) -> FunctionAnnotation {
        let mut annotation = FunctionAnnotation::default();
        let result = self.parameter_annotation(&function.result, ParameterQualifier::Out);
        if self.module.program.types.is_passed_in_memory(function.result.ty) {
            annotation.parameters.push(result);
        } else {
            annotation.result = result;
        }
        let mut streams = STREAMS.into_iter();
        let is_geometry = function.attributes.iter().any(|attribute| attribute.kind == AttributeKind::MaxVertexCount);
        for parameter in &function.parameters {
            let variable = &self.module.program.code.locals[parameter.local];
            let role = match self.module.program.types.object(variable.ty).map(|object| object.kind) {
                Some(ObjectKind::InputPatch) if is_geometry => Some(ParameterQualifier::InputPrimitive),
                Some(ObjectKind::InputPatch) => Some(ParameterQualifier::InputPatch),
                Some(ObjectKind::OutputPatch) => Some(ParameterQualifier::OutputPatch),
                Some(kind) if kind.is_node() => Some(ParameterQualifier::NodeIo),
                Some(kind) if kind.is_stream() => streams.next(),
                _ => ROLES.iter().find(|role| variable.modifiers.contains(role.0)).map(|role| role.1),
            };
            let qualifier = role.unwrap_or(match parameter.direction {
                Direction::In => ParameterQualifier::In,
                Direction::Out => ParameterQualifier::Out,
                Direction::InOut => ParameterQualifier::InOut,
            });
            annotation.parameters.push(self.parameter_annotation(variable, qualifier));
        }
        annotation
    }

    fn parameter_annotation(&self, variable: &Variable, qualifier: ParameterQualifier) -> ParameterAnnotation {
        ParameterAnnotation { qualifier, field: self.field_annotation(variable), semantic_indices: Vec::new() }
    }
}
