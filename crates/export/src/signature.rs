//! The declarations of the program's functions, with their attributes and annotations.

use hlslc_dxil::{FunctionAnnotation, ParameterAnnotation, ParameterQualifier};
use hlslc_hl::{AttributeKind, Direction, Function, FunctionId, Modifiers, Parameter, Variable};
use hlslc_llvm::{self as llvm, Attribute, AttributeSet, Attributes, Linkage};
use hlslc_spec::object::ObjectKind;

use crate::exporter::Exporter;
use crate::globals::GROUPSHARED_SPACE;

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
pub(crate) fn address_space_of(modifiers: Modifiers) -> u32 {
    if modifiers.contains(Modifiers::GROUPSHARED) { GROUPSHARED_SPACE } else { 0 }
}

impl Exporter<'_> {
    /// The LLVM function for `id`. The first call declares it, as an internal function, and queues its body.
    pub fn function(&mut self, id: FunctionId) -> llvm::FunctionId {
        if let Some(declared) = self.functions[id.index()] {
            return declared;
        }
        let declared = self.declare_function(id, self.source.function_name(id));
        let (function, source) = (&mut self.module.llvm[declared], &self.program.functions[id]);
        if source.body.is_some() {
            let is_kept = source.attributes.iter().any(|attribute| attribute.kind == AttributeKind::NoInline);
            function.attributes.function.insert(if is_kept { Attribute::NoInline } else { Attribute::AlwaysInline });
            function.linkage = Linkage::Internal;
        }
        self.undefined.push(id);
        declared
    }

    /// Declares an external function.
    pub fn declare_function(&mut self, id: FunctionId, name: String) -> llvm::FunctionId {
        let function = &self.program.functions[id];
        let mut attributes = Attributes::of(&[Attribute::NoUnwind]);
        self.source.add_function_attributes(function, &mut attributes.function);
        let (mut result, mut parameters) = (self.value_type(function.result.ty), Vec::new());
        if self.is_passed_in_memory(function.result.ty) {
            parameters.push(self.module.llvm.types.pointer(result, 0));
            *attributes.param_mut(0) = AttributeSet::of(&[Attribute::NoAlias, Attribute::StructRet]);
            result = llvm::TypeId::VOID;
        }
        for (index, &parameter) in function.parameters.iter().enumerate() {
            let is_shared = address_space_of(self.program.code.locals[parameter.local].modifiers) != 0;
            if parameter.direction != Direction::In && !is_shared && !(function.is_method && index == 0) {
                attributes.param_mut(parameters.len()).insert(Attribute::NoAlias);
            }
            parameters.push(self.parameter_type(parameter));
        }
        let (name, ty) = (self.unique_name(name), self.module.llvm.types.function(result, &parameters));
        let declared = self.module.llvm.add_function(name, ty, attributes);
        self.module.llvm[declared].position = function.result.span.start;
        let annotation = self.function_annotation(function);
        self.module.annotations.functions.insert(declared, annotation);
        self.functions[id.index()] = Some(declared);
        declared
    }

    pub fn is_received_by_pointer(&self, parameter: Parameter) -> bool {
        let variable = &self.program.code.locals[parameter.local];
        parameter.direction != Direction::In
            || self.is_passed_in_memory(variable.ty)
            || variable.modifiers.contains(Modifiers::GROUPSHARED)
    }

    fn parameter_type(&mut self, parameter: Parameter) -> llvm::TypeId {
        let variable = &self.program.code.locals[parameter.local];
        if !self.is_received_by_pointer(parameter) {
            return self.value_type(variable.ty);
        }
        let pointee = self.memory_type(variable.ty);
        self.module.llvm.types.pointer(pointee, address_space_of(variable.modifiers))
    }

    /// A result that is returned through a pointer is annotated as the first parameter.
    fn function_annotation(&self, function: &Function) -> FunctionAnnotation {
        let mut annotation = FunctionAnnotation::default();
        let result = self.parameter_annotation(&function.result, ParameterQualifier::Out);
        if self.is_passed_in_memory(function.result.ty) {
            annotation.parameters.push(result);
        } else {
            annotation.result = result;
        }
        let mut streams = STREAMS.into_iter();
        for parameter in &function.parameters {
            let variable = &self.program.code.locals[parameter.local];
            let role = match self.program.types.object(variable.ty).map(|object| object.kind) {
                Some(ObjectKind::InputPatch) => Some(ParameterQualifier::InputPatch),
                Some(ObjectKind::OutputPatch) => Some(ParameterQualifier::OutputPatch),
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
        ParameterAnnotation { qualifier, field: self.declarer.field_annotation(variable), semantic_indices: Vec::new() }
    }
}
