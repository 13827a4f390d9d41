//! The capabilities and extensions that the live part of a module needs.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use spirv::{BuiltIn, Capability, Decoration, Dim, ExecutionMode, ExecutionModel, GlslStd450Op, ImageFormat};
use spirv::{GroupOperation, ImageOperands, Op, Scope, StorageClass};

use super::liveness::Liveness;
use super::{WriteError, tables};
use crate::families::{is_among, is_atomic};
use crate::instruction::string_operands;
use crate::{Id, Image, Instruction, Module, Operand, Requirement, Type, Version};

#[derive(Default)]
pub(super) struct Needs {
    pub capabilities: Vec<u32>,
    pub extensions: Vec<Cow<'static, str>>,
}

struct Survey<'a> {
    module: &'a Module,
    found: Vec<Requirement>,
    /// By id, the type of a result in a function.
    local_types: Vec<Option<Id>>,
    /// The types that have a number of 16 bits in them.
    narrow: FxHashSet<Id>,
}

impl Needs {
    pub fn of(module: &Module, live: &Liveness) -> Result<Needs, WriteError> {
        let local_types = vec![None; module.id_bound()];
        let mut survey = Survey { module, found: Vec::new(), local_types, narrow: FxHashSet::default() };
        survey.add(Capability::Shader);
        let attached = module.requirements.iter().filter(|(id, _)| id.is_none_or(|id| live.has(id)));
        attached.for_each(|(_, requirement)| survey.add(requirement.clone()));
        survey.add_all(module.environment.has_vulkan_memory_model.then_some(Capability::VulkanMemoryModel));
        module.entries.iter().for_each(|entry| survey.model(entry.model));
        module.execution_modes.iter().for_each(|mode| survey.mode(mode));
        live.declarations(module).for_each(|it| survey.declaration(it));
        live.decorations(module).for_each(|it| survey.decoration(it));
        module.functions.iter().flat_map(|code| code.iter()).for_each(|it| survey.operation(it));
        let mut needs = Needs::default();
        survey.found.into_iter().try_for_each(|requirement| needs.add(module, requirement))?;
        Ok(needs)
    }

    pub fn has(&self, capability: Capability) -> bool {
        self.capabilities.contains(&(capability as u32))
    }

    fn add(&mut self, module: &Module, requirement: Requirement) -> Result<(), WriteError> {
        let environment = &module.environment;
        match requirement {
            Requirement::Capability(capability) => {
                let least = tables::least_version(capability);
                if environment.version < least {
                    return Err(WriteError::Version(capability, least));
                }
                self.add(module, Requirement::DeclaredCapability(capability as u32))?;
                tables::extension_of(capability, environment).map_or(Ok(()), |name| self.add(module, name.into()))?;
            }
            Requirement::Extension(name) if tables::is_in_core(name, environment.version) => {}
            Requirement::Extension(name) if self.extensions.iter().any(|known| known == name) => {}
            Requirement::Extension(name) if !environment.allows(name) => return Err(WriteError::Extension(name)),
            Requirement::Extension(name) => self.extensions.push(name.into()),
            Requirement::DeclaredCapability(number) => push_new(&mut self.capabilities, number),
            Requirement::DeclaredExtension(name) => push_new(&mut self.extensions, name),
        }
        Ok(())
    }
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

impl Survey<'_> {
    fn add(&mut self, requirement: impl Into<Requirement>) {
        push_new(&mut self.found, requirement.into());
    }

    fn add_all<R: Into<Requirement>>(&mut self, requirements: impl IntoIterator<Item = R>) {
        requirements.into_iter().for_each(|requirement| self.add(requirement));
    }

    fn has_model(&self, test: impl Fn(ExecutionModel) -> bool) -> bool {
        self.module.entries.iter().any(|entry| test(entry.model))
    }

    fn model(&mut self, model: ExecutionModel) {
        self.add_all(tables::of_model(model, &self.module.environment));
    }

    fn mode(&mut self, mode: Instruction<'_>) {
        let Some(mode) = mode.literal(1).and_then(ExecutionMode::from_u32) else { return };
        self.add_all(tables::of_mode(mode));
        self.add_all(tables::is_stencil_promise(mode).then_some("SPV_AMD_shader_early_and_late_fragment_tests"));
    }

    fn declaration(&mut self, it: Instruction<'_>) {
        let (Some(op), Some(id)) = (it.op(), it.result) else { return };
        match op {
            Op::TypeInt | Op::TypeFloat => {
                self.add_all(tables::of_number(op, it.literal(0).unwrap_or(0)));
                self.narrow.extend((it.literal(0) == Some(16)).then_some(id));
            }
            Op::TypeVector | Op::TypeMatrix | Op::TypeArray | Op::TypeRuntimeArray | Op::TypeStruct => {
                let is_narrow = it.operands.iter().filter_map(|it| it.as_id()).any(|it| self.narrow.contains(&it));
                self.narrow.extend(is_narrow.then_some(id));
            }
            Op::TypePointer if it.literal(0) == Some(StorageClass::PhysicalStorageBuffer as u32) => {
                self.add(Capability::PhysicalStorageBufferAddresses);
                let is_narrow = it.id(1).is_some_and(|pointee| self.narrow.contains(&pointee));
                self.add_all(is_narrow.then_some(Capability::StorageBuffer16BitAccess));
            }
            Op::TypeImage => {
                if let Type::Image(image) = self.module.get(id) {
                    self.image(image);
                }
            }
            Op::TypeRayQueryKHR => self.add(Capability::RayQueryKHR),
            Op::TypeAccelerationStructureKHR if !self.has_model(tables::is_ray_tracing) => {
                self.add(Capability::RayQueryKHR);
            }
            Op::ExtInstImport if is_non_semantic(it.operands) => self.add("SPV_KHR_non_semantic_info"),
            Op::Variable => {
                if let Some(Type::Pointer { class, pointee }) = it.ty.map(|ty| self.module.get(ty)) {
                    self.variable(class, pointee);
                }
            }
            _ => {}
        }
    }

    fn image(&mut self, image: Image) {
        let by_use = |sampled, storage| if image.is_storage { storage } else { sampled };
        self.add_all(match image.dim {
            Dim::Dim1D => Some(by_use(Capability::Sampled1D, Capability::Image1D)),
            Dim::DimBuffer => Some(by_use(Capability::SampledBuffer, Capability::ImageBuffer)),
            // As in DXC, sampling one declares nothing, so that the module asks no more of a device than DXC's does.
            Dim::DimCube if image.is_arrayed && image.is_storage => Some(Capability::ImageCubeArray),
            Dim::DimSubpassData => Some(Capability::InputAttachment),
            _ => None,
        });
        if image.is_multisampled && image.is_storage && image.dim != Dim::DimSubpassData {
            self.add(Capability::StorageImageMultisample);
            self.add_all(image.is_arrayed.then_some(Capability::ImageMSArray));
        }
        self.add_all(tables::of_format(image.format));
        self.add_all(self.is_wide_int(image.component).then_some(Capability::Int64ImageEXT));
    }

    fn is_wide_int(&self, ty: Id) -> bool {
        matches!(self.module.get(ty), Type::Int { bits: 64, .. })
    }

    fn variable(&mut self, class: StorageClass, pointee: Id) {
        let module = self.module;
        let is_descriptor =
            matches!(class, StorageClass::UniformConstant | StorageClass::Uniform | StorageClass::StorageBuffer);
        if is_descriptor && matches!(module.get(pointee), Type::RuntimeArray { .. }) {
            self.add(Capability::RuntimeDescriptorArray);
        }
        self.add_all((class == StorageClass::StorageBuffer).then_some("SPV_KHR_storage_buffer_storage_class"));
        if self.narrow.contains(&pointee) {
            self.add_all(match class {
                StorageClass::Input | StorageClass::Output => Some(Capability::StorageInputOutput16),
                StorageClass::PushConstant => Some(Capability::StoragePushConstant16),
                _ if module.is_storage_buffer(class, pointee) => Some(Capability::StorageBuffer16BitAccess),
                StorageClass::Uniform => Some(Capability::UniformAndStorageBuffer16BitAccess),
                _ => None,
            });
        }
    }

    fn decoration(&mut self, it: Instruction<'_>) {
        let position = if it.is(Op::MemberDecorate) || it.is(Op::MemberDecorateString) { 2 } else { 1 };
        if (it.is(Op::DecorateString) || it.is(Op::MemberDecorateString))
            && self.module.environment.version < Version::V1_4
        {
            self.add("SPV_GOOGLE_hlsl_functionality1");
        }
        match it.literal(position).and_then(Decoration::from_u32) {
            Some(Decoration::BuiltIn) => {
                it.literal(position + 1).and_then(BuiltIn::from_u32).into_iter().for_each(|it| self.built_in(it));
            }
            Some(decoration) => self.add_all(tables::of_decoration(decoration)),
            None => {}
        }
    }

    fn built_in(&mut self, built_in: BuiltIn) {
        use ExecutionModel::{Fragment, TessellationEvaluation, Vertex};
        let is_pixel = self.has_model(|model| model == Fragment);
        let is_before_geometry = self.has_model(|model| matches!(model, Vertex | TessellationEvaluation));
        let has_layers = self.module.environment.version >= Version::V1_5;
        self.add_all(match built_in {
            BuiltIn::Layer if is_before_geometry && has_layers => Some(Capability::ShaderLayer),
            BuiltIn::ViewportIndex if is_before_geometry && has_layers => Some(Capability::ShaderViewportIndex),
            BuiltIn::Layer | BuiltIn::ViewportIndex if is_before_geometry => {
                Some(Capability::ShaderViewportIndexLayerEXT)
            }
            BuiltIn::Layer | BuiltIn::PrimitiveId if is_pixel => Some(Capability::Geometry),
            BuiltIn::ViewportIndex if is_pixel || self.has_model(|model| model == ExecutionModel::Geometry) => {
                Some(Capability::MultiViewport)
            }
            BuiltIn::ViewportMaskNV if self.has_model(|model| model == ExecutionModel::MeshNV) => None,
            _ => tables::of_built_in(built_in),
        });
    }

    fn type_of_operand(&self, it: Instruction<'_>, position: usize) -> Option<Id> {
        it.id(position).and_then(|id| self.local_types[id.index()].or_else(|| self.module.type_of(id)))
    }

    fn operation(&mut self, it: Instruction<'_>) {
        let Some(op) = it.op() else { return };
        if let Some(result) = it.result {
            self.local_types[result.index()] = it.ty;
        }
        self.add_all(tables::of_operation(op));
        match op {
            Op::ExtInst => self.extended(it),
            Op::Line | Op::NoLine => {}
            Op::ControlBarrier => self.scope(it.id(1)),
            Op::MemoryBarrier => self.scope(it.id(0)),
            _ if is_among(op, Op::ImageSampleImplicitLod, Op::ImageWrite)
                || is_among(op, Op::ImageSparseSampleImplicitLod, Op::ImageSparseRead) =>
            {
                self.image_access(op, it)
            }
            _ if is_among(op, Op::GroupNonUniformIAdd, Op::GroupNonUniformLogicalXor) => {
                self.add_all(it.literal(1).and_then(GroupOperation::from_u32).map(tables::of_group_operation));
            }
            _ if is_atomic(op) => {
                let pointee = self.type_of_operand(it, 0).and_then(|pointer| self.module.pointee(pointer));
                self.add_all(pointee.filter(|&ty| self.is_wide_int(ty)).map(|_| Capability::Int64Atomics));
                self.scope(it.id(1));
            }
            _ => {}
        }
    }

    fn scope(&mut self, scope: Option<Id>) {
        let is_device = scope.and_then(|id| self.module.constant_bits(id)) == Some(Scope::Device as u64);
        if is_device && self.module.environment.has_vulkan_memory_model {
            self.add(Capability::VulkanMemoryModelDeviceScope);
        }
    }

    fn extended(&mut self, it: Instruction<'_>) {
        let interpolations = GlslStd450Op::InterpolateAtCentroid as u32..=GlslStd450Op::InterpolateAtOffset as u32;
        if it.literal(1).is_some_and(|number| interpolations.contains(&number))
            && let Some(set) = it.id(0).and_then(|set| self.module.declaration(set))
            && set.operands.iter().copied().eq(string_operands(crate::GLSL))
        {
            self.add(Capability::InterpolationFunction);
        }
    }

    fn image_access(&mut self, op: Op, it: Instruction<'_>) {
        let mask = ImageOperands::from_bits_retain(it.operands.iter().find_map(|it| it.as_literal()).unwrap_or(0));
        let has_offsets = mask.intersects(ImageOperands::OFFSET | ImageOperands::CONST_OFFSETS);
        self.add_all(has_offsets.then_some(Capability::ImageGatherExtended));
        self.add_all(mask.contains(ImageOperands::MIN_LOD).then_some(Capability::MinLod));
        let Some(Type::Image(image)) = self.type_of_operand(it, 0).map(|ty| self.module.get(ty)) else { return };
        if image.format == ImageFormat::Unknown && image.dim != Dim::DimSubpassData {
            self.add_all(match op {
                Op::ImageRead | Op::ImageSparseRead => Some(Capability::StorageImageReadWithoutFormat),
                Op::ImageWrite => Some(Capability::StorageImageWriteWithoutFormat),
                _ => None,
            });
        }
    }
}

fn is_non_semantic(name: &[Operand]) -> bool {
    // Twelve bytes fill three words, and the terminator takes the fourth.
    name.iter().copied().take(3).eq(string_operands("NonSemantic.").take(3))
}
