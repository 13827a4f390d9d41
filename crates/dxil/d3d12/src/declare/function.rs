//! Functions that keep their parameters: their LLVM types, attributes and annotations.

use hlslc_dxil::{self as dxil, FunctionAnnotation, ParameterAnnotation, ParameterQualifier};
use hlslc_llvm::{self as llvm, Attribute, AttributeSet, Attributes};
use hlslc_spec::Denorm;
use hlslc_spec::object::ObjectKind;

use super::Declarer;
use super::types::{is_empty_base, shared_struct};
use hlslc_hl::{
    AttributeArgument, AttributeKind, Direction, Function, Modifiers, Module, Parameter, Type, TypeId, Variable,
};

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

/// Elsewhere `[WaveOpsIncludeHelperLanes]` is ignored.
fn may_include_helper_lanes(module: &Module, function: &Function) -> bool {
    let mut pixel_shaders = module.interface.entries.iter().filter(|entry| entry.stage == dxil::Stage::Pixel);
    module.options.profile.has_model(7)
        && pixel_shaders.any(|entry| std::ptr::eq(&module.program.functions[entry.main.function], function))
}

/// Adds the string attributes of `function`, which are the same at both levels.
pub fn add_function_attributes(module: &Module, function: &Function, attributes: &mut AttributeSet) {
    if let Some(denorm) = module.options.denorm {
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
                attributes.set_string(&format!("exp-{}", module.program.text(key)), module.program.text(value));
            }
            (AttributeKind::WaveOpsIncludeHelperLanes, _) if may_include_helper_lanes(module, function) => {
                attributes.set_string("waveops-include-helper-lanes", "")
            }
            _ => {}
        }
    }
}

impl Declarer<'_> {
    /// Declares and annotates `function` as an external function.
    pub fn function(&mut self, target: &mut dxil::Module, function: &Function, name: String) -> llvm::FunctionId {
        let program = &self.module.program;
        let mut attributes = Attributes::of(&[Attribute::NoUnwind]);
        super::add_function_attributes(self.module, function, &mut attributes.function);
        if function.is_noinline() && function.body.is_some() {
            attributes.function.insert(Attribute::NoInline);
        }
        let (mut result, mut parameters) = (self.value_type(target, function.result.ty), Vec::new());
        for (position, parameter) in program.positioned_parameters(function) {
            let is_reference = program.is_groupshared(parameter.local) || (function.is_method && position == 0);
            if parameter.direction != Direction::In && !is_reference {
                attributes.param_mut(position).insert(Attribute::NoAlias);
            }
            parameters.push(self.parameter_type(target, parameter));
        }
        if let Some(position) = program.result_position(function) {
            let pointee = self.passed_type(target, function.result.ty);
            parameters.insert(position, target.llvm.types.pointer(pointee, 0));
            *attributes.param_mut(position) = AttributeSet::of(&[Attribute::NoAlias, Attribute::StructRet]);
            result = llvm::TypeId::VOID;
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
        let pointee = self.passed_type(target, variable.ty);
        target.llvm.types.pointer(pointee, address_space_of(variable.modifiers))
    }

    /// What a pointer to a `ty` points to in a call. In final DXIL, each resource in it is a handle.
    pub fn passed_type(&mut self, target: &mut dxil::Module, ty: TypeId) -> llvm::TypeId {
        let types = &self.module.program.types;
        let declared = self.memory_type(target, ty);
        match types.get(ty) {
            _ if target.level() == dxil::Level::High || !types.has_object(ty) => declared,
            Type::Object(object) if object.kind.class().is_some() => dxil::handle_type(&mut target.llvm.types),
            Type::Array { element, length } => {
                let element = self.passed_type(target, element);
                target.llvm.types.array(element, length.unwrap_or(0).into())
            }
            Type::Struct(id) => {
                let kept = types[id].fields.iter().filter(|field| !is_empty_base(types, field));
                let fields: Vec<_> = kept.map(|field| self.passed_type(target, field.variable.ty)).collect();
                let (name, types) = (self.struct_name(id) + ".hdl", &mut target.llvm.types);
                if types.fields(declared) == fields { declared } else { shared_struct(types, &name, &fields) }
            }
            _ => declared,
        }
    }

    /// A result that is returned through a pointer is annotated as a parameter.
    fn function_annotation(&self, function: &Function) -> FunctionAnnotation {
        let mut annotation = FunctionAnnotation::default();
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
        let result = self.parameter_annotation(&function.result, ParameterQualifier::Out);
        match self.module.program.result_position(function) {
            Some(position) => annotation.parameters.insert(position, result),
            None => annotation.result = result,
        }
        annotation
    }

    fn parameter_annotation(&self, variable: &Variable, qualifier: ParameterQualifier) -> ParameterAnnotation {
        ParameterAnnotation { qualifier, field: self.field_annotation(variable), semantic_indices: Vec::new() }
    }
}
