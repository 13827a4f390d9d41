//! Rules for the resources that a module declares.

use hlslc_dxil::{ComponentType, Module, OpCall, Resource, ResourceClass, ResourceKind, Resources, Stage, UNBOUNDED};
use hlslc_source::Code;

use crate::{Report, constant_buffers};

const MAX_STRIDE: u32 = 2048;
const STRIDE_ALIGNMENT: u32 = 4;
const MAX_TEXEL_SIZE: u32 = 16;

pub(crate) fn check(module: &Module, keeps_reflection: bool, report: &mut Report) {
    check_aliasing(module, report);
    for class in Resources::CLASSES {
        let resources = &module.resources[class];
        let mut is_taken = vec![false; resources.len()];
        let is_dense = resources.iter().all(|resource| {
            is_taken.get_mut(resource.id as usize).is_some_and(|is_taken| !std::mem::replace(is_taken, true))
        });
        require!(report, is_dense, Code::ResourceIds, "the ids of resources must count up from 0");
        check_overlaps(resources, report);
        for resource in resources {
            report.locate(
                || position_of_use(module, resource),
                |report| match class {
                    ResourceClass::Srv | ResourceClass::Uav => check_view(module, resource, report),
                    ResourceClass::CBuffer => constant_buffers::check(module, resource, keeps_reflection, report),
                    ResourceClass::Sampler => {}
                },
            );
        }
    }
}

/// The source position of an operation on `resource`, or 0.
fn position_of_use(module: &Module, resource: &Resource) -> u32 {
    let in_function = |body| {
        let is_its_handle =
            |&handle| module.trace_handle(body, handle).resource.is_some_and(|it| std::ptr::eq(it, resource));
        let uses = |&inst: &_| {
            OpCall::of(&module.llvm, body, inst).is_some_and(|call| call.arguments.iter().any(is_its_handle))
        };
        body.placed().filter(uses).map(|inst| body[inst].position).rfind(|&position| position != 0)
    };
    module.llvm.live_functions().find_map(|(_, function)| in_function(&function.body)).unwrap_or(0)
}

/// That resources may alias is said by the lack of a flag, which Microsoft's validator notices only beside another flag.
fn check_aliasing(module: &Module, report: &mut Report) {
    let is_misread = module.options.resources_may_alias && module.flags.is_empty() && module.flags_tell_aliasing();
    require!(
        report,
        !is_misread,
        Code::ShaderFlags,
        "from shader model 6.7, -res-may-alias needs a shader with some other flag"
    );
}

fn check_overlaps(resources: &[Resource], report: &mut Report) {
    // A library's resources may have no registers yet.
    let mut sorted: Vec<&Resource> = resources.iter().filter(|resource| resource.binding.slot != UNBOUNDED).collect();
    sorted.sort_by_key(|resource| (resource.binding.space, resource.binding.slot));
    for pair in sorted.windows(2) {
        let (first, second) = (pair[0].binding, pair[1].binding);
        require!(
            report,
            first.space != second.space || first.last_slot() < second.slot,
            Code::ResourceOverlap,
            "`{}` and `{}` overlap at register {} of space {}",
            pair[0].name,
            pair[1].name,
            second.slot,
            second.space
        );
    }
}

fn check_view(module: &Module, resource: &Resource, report: &mut Report) {
    let Resource { name, properties, .. } = resource;
    let (kind, is_uav) = (properties.kind, properties.class == ResourceClass::Uav);
    let is_misplaced = matches!(kind, ResourceKind::CBuffer | ResourceKind::Sampler) || is_uav && kind.is_cube();
    require!(report, !is_misplaced, Code::ResourceKind, "`{name}` is of a kind that its register class cannot hold");
    let may_be_ordered = matches!(module.profile().stage, Stage::Pixel | Stage::Library);
    let is_ordered = properties.rasterizer_ordered;
    require!(
        report,
        !is_ordered || may_be_ordered,
        Code::OrderedViewStage,
        "rasterizer-ordered `{name}` needs a pixel shader"
    );
    let has_samples = properties.sample_count != 0;
    require!(report, !has_samples || kind.is_multisampled(), Code::SampleCount, "`{name}` is not multisampled");
    if properties.has_counter {
        require!(
            report,
            kind == ResourceKind::StructuredBuffer,
            Code::Counter,
            "`{name}` is not structured, so has no counter"
        );
        let is_coherent = properties.globally_coherent || properties.reorder_coherent;
        require!(report, !is_coherent, Code::Counter, "`{name}` cannot both be coherent and use its counter");
    }
    let may_reorder = module.profile().has_model(9);
    require!(
        report,
        !properties.reorder_coherent || may_reorder,
        Code::ShaderModel,
        "`reordercoherent` needs shader model 6.9"
    );
    if kind == ResourceKind::StructuredBuffer {
        check_stride(module, resource, report);
    } else if kind.is_typed() {
        check_texel(module, resource, report);
    }
}

fn check_stride(module: &Module, Resource { name, properties, .. }: &Resource, report: &mut Report) {
    let stride = properties.size;
    let is_aligned = module.options.native_16bit || stride.is_multiple_of(STRIDE_ALIGNMENT);
    require!(
        report,
        is_aligned,
        Code::StructureStride,
        "the stride of `{name}` is not a multiple of {STRIDE_ALIGNMENT}"
    );
    let fits = stride <= MAX_STRIDE;
    require!(
        report,
        fits,
        Code::StructureStride,
        "the elements of `{name}` have {stride} bytes; the most is {MAX_STRIDE}"
    );
}

fn check_texel(module: &Module, resource: &Resource, report: &mut Report) {
    use ComponentType::{F16, F32, F64, I16, I32, I64, SNormF32, U16, U32, U64, UNormF32};
    let (name, component) = (&resource.name, resource.properties.component);
    let is_format = matches!(component, F16 | F32 | SNormF32 | UNormF32 | F64 | I16 | I32 | I64 | U16 | U32 | U64);
    let advice = if component != component.without_norm() { "; `unorm` and `snorm` need `float`" } else { "" };
    require!(report, is_format, Code::TexelType, "`{name}` has a type of element that no format has{advice}");
    let size = resource.element_type(&module.llvm).map_or(0, |ty| module.size_of(ty));
    require!(
        report,
        size <= MAX_TEXEL_SIZE,
        Code::TexelType,
        "the elements of `{name}` have over {MAX_TEXEL_SIZE} bytes"
    );
}
