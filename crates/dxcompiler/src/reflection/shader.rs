//! `ID3D12ShaderReflection` and `ID3D11ShaderReflection`

use std::ffi::CString;
use std::mem::take;

use hlslc::reflect::{Parameter, Shader};

use super::descriptions::{Name, ParameterDescription, ShaderDescription, Statistics};
use super::resources::{HasResources, Resources};
use super::{Api, c_string};
use crate::com::{Class, Guid, Interface, Out};
use crate::status::{Failure, Status};

const INPUTS: usize = 0;
const OUTPUTS: usize = 1;
const PATCH_CONSTANTS: usize = 2;

pub struct ShaderReflection {
    /// Without its resources and signatures.
    shader: Shader,
    api: Api,
    creator: CString,
    resources: Resources,
    signatures: [Vec<(CString, Parameter)>; 3],
}

impl Class for ShaderReflection {
    const INTERFACES: &[Interface<Self>] = &[interface!(
        [Api::D3d12.id(), Api::D3d11.id(), Api::EarlyD3d11.id()],
        [
            Self::description,
            Self::buffer_by_index,
            Self::buffer_by_name,
            Self::binding_by_index,
            Self::parameter::<INPUTS>,
            Self::parameter::<OUTPUTS>,
            Self::parameter::<PATCH_CONSTANTS>,
            Self::variable_by_name,
            Self::binding_by_name,
            Self::absent_from_dxil, // GetMovInstructionCount
            Self::absent_from_dxil, // GetMovcInstructionCount
            Self::absent_from_dxil, // GetConversionInstructionCount
            Self::absent_from_dxil, // GetBitwiseInstructionCount
            Self::geometry_input_primitive,
            |this: &Self| this.shader.is_sample_frequency_shader,
            Self::absent_from_dxil, // GetNumInterfaceSlots
            |this: &Self, out: Out<u32>| out.set(this.shader.min_feature_level),
            Self::thread_group_size,
            |this: &Self| this.shader.requires_flags,
        ],
    )];

    fn offers(&self, id: Guid) -> bool {
        id == self.api.id()
    }
}

impl HasResources for ShaderReflection {
    fn resources(&self) -> &Resources {
        &self.resources
    }

    fn binding_size(&self) -> usize {
        self.api.binding_size()
    }
}

impl ShaderReflection {
    pub(super) fn new(mut shader: Shader, api: Api) -> Self {
        ShaderReflection {
            api,
            creator: c_string(&shader.creator),
            resources: Resources::new(take(&mut shader.resources)),
            signatures: [
                &mut shader.input_parameters,
                &mut shader.output_parameters,
                &mut shader.patch_constant_parameters,
            ]
            .map(|it| take(it).into_iter().map(|it| (c_string(&it.semantic_name), it)).collect()),
            shader,
        }
    }

    fn count(&self, counter: &str) -> u32 {
        self.shader.statistics.get(counter).copied().unwrap_or(0)
    }

    fn statistics(&self) -> Statistics {
        let of_all_arrays = |what| {
            let counts = ["local", "static", "tgsm"].map(|storage| self.count(&format!("array_{storage}_{what}")));
            counts.into_iter().fold(0, u32::saturating_add)
        };
        Statistics {
            instructions: self.shader.instruction_count,
            temporary_arrays: of_all_arrays("bytes"),
            samples: self.count("tex_norm"),
            loads: self.count("tex_load"),
            comparison_samples: self.count("tex_cmp"),
            biased_samples: self.count("tex_bias"),
            gradient_samples: self.count("tex_grad"),
            floats: self.count("floats"),
            ints: self.count("ints"),
            uints: self.count("uints"),
            dynamic_branches: self.count("branches"),
            array_accesses: of_all_arrays("ldst"),
            ..Statistics::default()
        }
    }

    fn description(&self, out: Out<ShaderDescription>) -> Status {
        let shader = &self.shader;
        out.set(ShaderDescription {
            version: shader.version,
            creator: Name::of(&self.creator),
            flags: 0,
            buffers: self.resources.buffers.len() as u32,
            bindings: self.resources.bindings.len() as u32,
            inputs: self.signatures[INPUTS].len() as u32,
            outputs: self.signatures[OUTPUTS].len() as u32,
            statistics: self.statistics(),
            cuts: self.count("gs_cut"),
            emits: self.count("gs_emit"),
            output_topology: shader.output_topology,
            max_output_vertices: shader.max_output_vertices,
            input_primitive: shader.input_primitive,
            patch_constants: self.signatures[PATCH_CONSTANTS].len() as u32,
            instances: shader.instance_count,
            control_points: shader.control_points,
            tessellator_output: shader.tessellator_output,
            partitioning: shader.partitioning,
            tessellator_domain: shader.tessellator_domain,
            barriers: self.count("barrier"),
            atomics: self.count("atomic"),
            stores: self.count("tex_store"),
        })
    }

    fn absent_from_dxil(&self) -> u32 {
        0
    }

    fn geometry_input_primitive(&self) -> u32 {
        if self.shader.profile.starts_with("gs_") { self.shader.input_primitive } else { 0 }
    }

    fn thread_group_size(&self, x: Out<u32>, y: Out<u32>, z: Out<u32>) -> u32 {
        let sizes = self.shader.thread_group_size;
        [x, y, z].iter().zip(sizes).for_each(|(out, size)| out.set_if_wanted(size));
        sizes.into_iter().fold(1, u32::saturating_mul)
    }

    fn parameter<const SIGNATURE: usize>(&self, index: u32, out: Out<ParameterDescription>) -> Status {
        let (name, parameter) = self.signatures[SIGNATURE].get(index as usize).ok_or(Failure::INVALID_ARGUMENT)?;
        let description = ParameterDescription {
            semantic_name: Name::of(name),
            semantic_index: parameter.semantic_index,
            register: parameter.register,
            system_value: parameter.system_value_type,
            component_type: parameter.component_type.into(),
            mask: parameter.mask,
            read_write_mask: parameter.read_write_mask,
            stream: parameter.stream,
            min_precision: parameter.min_precision,
        };
        out.set_start(description, self.api.parameter_size())
    }
}
