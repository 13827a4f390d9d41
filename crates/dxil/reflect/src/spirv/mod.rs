//! Reflects SPIR-V modules in D3D12's terms: a binding is a register, a set is a space and a location is a register of
//! a signature.

mod index;
mod resources;
mod types;

use hlslc_dxil::Stage;
use hlslc_spirv_module::Binary;
use spirv::{Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};

use self::index::{Entry, Index};
use crate::{BaseType, Error, Function, Library, Parameter, Reflection, RegisterType, Shader};

pub(crate) fn reflect(bytes: &[u8]) -> Result<Reflection, Error> {
    let binary = Binary::read(bytes).map_err(|_| Error::DamagedSpirv)?;
    build(&Index::new(&binary).ok_or(Error::DamagedSpirv)?)
}

fn build(index: &Index<'_>) -> Result<Reflection, Error> {
    let resources = resources::build(index)?;
    let (major, minor) = (index.source_version / 100 % 10, index.source_version / 10 % 10);
    let version = |stage: Stage| (stage as u32) << 16 | major << 4 | minor;
    let only = if let [entry] = &index.entries[..] { Some((entry, stage_of(entry))) } else { None };
    let Some((entry, stage)) = only.filter(|only| only.1.prefix() != Stage::Library.prefix()) else {
        let function = |entry: &Entry<'_>| Function {
            name: entry.name.clone(),
            unmangled_name: entry.name.clone(),
            version: version(stage_of(entry)),
            ..Function::default()
        };
        let functions = index.entries.iter().map(function).collect();
        return Ok(Reflection::Library(Library {
            profile: format!("lib_{major}_{minor}"),
            functions,
            resources,
            ..Library::default()
        }));
    };
    let size = index.modes.iter().find(|mode| (mode.0, mode.1) == (entry.function, ExecutionMode::LocalSize as u32));
    let mut shader = Shader {
        version: version(stage),
        profile: format!("{}_{major}_{minor}", stage.prefix()),
        entry_point: entry.name.clone(),
        instruction_count: index.instruction_count,
        thread_group_size: size.and_then(|mode| mode.2.try_into().ok()).unwrap_or_default(),
        resources,
        ..Shader::default()
    };
    add_parameters(index, entry, &mut shader);
    Ok(Reflection::Shader(shader))
}

fn stage_of(entry: &Entry<'_>) -> Stage {
    use ExecutionModel as Model;
    match ExecutionModel::from_u32(entry.model) {
        Some(Model::Vertex) => Stage::Vertex,
        Some(Model::TessellationControl) => Stage::Hull,
        Some(Model::TessellationEvaluation) => Stage::Domain,
        Some(Model::Geometry) => Stage::Geometry,
        Some(Model::Fragment) => Stage::Pixel,
        Some(Model::GLCompute) => Stage::Compute,
        Some(Model::MeshEXT | Model::MeshNV) => Stage::Mesh,
        Some(Model::TaskEXT | Model::TaskNV) => Stage::Amplification,
        Some(Model::RayGenerationKHR) => Stage::RayGeneration,
        Some(Model::IntersectionKHR) => Stage::Intersection,
        Some(Model::AnyHitKHR) => Stage::AnyHit,
        Some(Model::ClosestHitKHR) => Stage::ClosestHit,
        Some(Model::MissKHR) => Stage::Miss,
        Some(Model::CallableKHR) => Stage::Callable,
        _ => Stage::Library,
    }
}

/// Adds the stage variables that have locations.
fn add_parameters(index: &Index<'_>, entry: &Entry<'_>, shader: &mut Shader) {
    let interface: std::collections::HashSet<_> = entry.interface.iter().collect();
    for &(id, pointer) in index.variables.iter().filter(|(id, _)| interface.contains(id)) {
        let Some(register) = index.number((id, None), Decoration::Location) else { continue };
        let (Op::TypePointer, &[_, class, pointee]) = index.definition(pointer) else { continue };
        let vector = match index.definition(index.innermost(pointee).0) {
            (Op::TypeMatrix, &[_, row, _]) => row,
            _ => index.innermost(pointee).0,
        };
        let (base, count) = types::components(index, vector);
        let first = index.number((id, None), Decoration::Component).unwrap_or(0);
        let name = index.name((id, None));
        let semantic = name.strip_prefix("in.var.").or(name.strip_prefix("out.var.")).unwrap_or(&name);
        let semantic_name = semantic.trim_end_matches(|it: char| it.is_ascii_digit());
        let parameter = Parameter {
            semantic_name: semantic_name.to_owned(),
            semantic_index: semantic[semantic_name.len()..].parse().unwrap_or(0),
            register,
            component_type: match base {
                BaseType::Int | BaseType::Int16 => RegisterType::Int32,
                BaseType::Uint | BaseType::Uint16 => RegisterType::Uint32,
                BaseType::Float | BaseType::Float16 => RegisterType::Float32,
                _ => RegisterType::Unknown,
            },
            mask: (0..4).filter(|bit| (first..first.saturating_add(count)).contains(bit)).map(|bit| 1 << bit).sum(),
            stream: index.number((id, None), Decoration::Stream).unwrap_or(0),
            ..Parameter::default()
        };
        let has = |decoration| index.decoration((id, None), decoration).is_some();
        let parameters = match StorageClass::from_u32(class) {
            Some(StorageClass::Input) => &mut shader.input_parameters,
            Some(StorageClass::Output) => &mut shader.output_parameters,
            _ => continue,
        };
        let is_patch = has(Decoration::Patch) || has(Decoration::PerPrimitiveEXT);
        if is_patch { &mut shader.patch_constant_parameters } else { parameters }.push(parameter);
    }
    for parameters in
        [&mut shader.input_parameters, &mut shader.output_parameters, &mut shader.patch_constant_parameters]
    {
        parameters.sort_by_key(|parameter| parameter.register);
    }
}
