//! Describes the entry point: its stage state, its signatures and its root signature.

mod attributes;
mod elements;
mod flatten;
mod legacy_semantics;
mod lookup;
mod nodes;
mod ports;
mod rays;
mod state;

use hlslc_container::root_signature;
use hlslc_dxil::StageState;
use hlslc_hl::interface::{Entry, Port, StageFunction};
use hlslc_hl::layout::{Layout, LayoutCache, Rules};
use hlslc_hl::{AttributeKind, FunctionId, Program};
use hlslc_source::{Diagnostics, Reported};
use hlslc_spec::dxil_op::StageSet;
use hlslc_spec::{Options, Stage};

use attributes::Attributes;
pub(crate) use attributes::check_values as check_attribute_values;
use elements::SignatureBuilder;
use ports::Connector;

/// A function that is to be an entry point.
pub(crate) struct Shader {
    pub function: FunctionId,
    pub stage: Stage,
    pub name: String,
}

impl Shader {
    /// The one that `-E` and `-T` ask for.
    pub fn named_by(program: &Program, options: &Options, diagnostics: &mut Diagnostics) -> Result<Self, Reported> {
        let function = lookup::entry_point(program, &options.entry, diagnostics)?;
        Ok(Shader { function, stage: options.profile.stage, name: options.entry.clone() })
    }
}

/// The attributes that make a function of a library a shader even without `[shader]`, in order of precedence.
const IMPLIED_STAGES: [(AttributeKind, Stage); 5] = [
    (AttributeKind::MaxVertexCount, Stage::Geometry),
    (AttributeKind::PatchConstantFunc, Stage::Hull),
    (AttributeKind::Domain, Stage::Domain),
    (AttributeKind::ClipPlanes, Stage::Vertex),
    (AttributeKind::EarlyDepthStencil, Stage::Pixel),
];

/// The stage that the function's attributes give it in a library.
pub(crate) fn declared_stage(program: &Program, function: FunctionId) -> Option<Stage> {
    let attributes = Attributes { program, function: &program.functions[function] };
    match attributes.find(AttributeKind::Shader) {
        Some(attribute) => Stage::from_name(attributes::text_argument(program, attribute)),
        None => IMPLIED_STAGES.iter().find(|row| attributes.find(row.0).is_some()).map(|row| row.1),
    }
}

pub(crate) fn describe(
    program: &mut Program,
    options: &Options,
    layouts: &LayoutCache,
    Shader { function: main, stage, name }: Shader,
    diagnostics: &mut Diagnostics,
) -> Result<Entry, Reported> {
    if options.backward_compatible {
        legacy_semantics::rename(program, main, stage, diagnostics);
    }
    let program = &*program;
    let attributes = Attributes { program, function: &program.functions[main] };
    let span = attributes.function.result.span;
    attributes.check_stage(stage, diagnostics);
    if options.profile.model < stage.first_model() {
        let message = format!("a {} shader needs shader model {}", stage.name(), stage.first_model());
        diagnostics.error("stage-model", span, message);
    }
    diagnostics.check()?;

    let patch_constant = attributes.find(AttributeKind::PatchConstantFunc);
    let patch_constant =
        patch_constant.map(|named| lookup::patch_constant(program, main, named, diagnostics)).transpose()?;
    let layout = Layout::new(&program.types, layouts, Rules::Buffer);
    let mut connector = Connector {
        program,
        layout,
        state: state::declared(attributes, stage, layout),
        signatures: SignatureBuilder::new(program, options, diagnostics),
    };
    let main = if StageSet::RAYS.contains(stage) {
        let diagnostics = &mut *connector.signatures.diagnostics;
        connector.state =
            StageState::Ray(rays::state(program, connector.layout, attributes.function, stage, diagnostics)?);
        StageFunction { function: main, parameters: Vec::new(), result: Port::default() }
    } else {
        connector.connect_main(main)
    };
    let patch_constant = patch_constant.map(|function| connector.connect_patch_constant(function));
    let clip_planes = connector.signatures.add_clip_planes(attributes);
    let Connector { state, signatures, .. } = connector;
    let (signatures, element_spans) = signatures.finish();
    let root_signature = root_signature(attributes, options, diagnostics)?;
    let wave_size = state::wave_size(attributes);
    Ok(Entry { name, main, patch_constant, state, wave_size, clip_planes, root_signature, signatures, element_spans })
}

fn root_signature(
    attributes: Attributes,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Vec<u8>>, Reported> {
    let Some(attribute) = attributes.find(AttributeKind::RootSignature) else { return Ok(None) };
    let version = root_signature::Version::from_minor(options.root_signature_version.minor);
    let compiled = root_signature::compile(attributes::text_argument(attributes.program, attribute), version);
    compiled
        .map(Some)
        .map_err(|error| diagnostics.error("root-signature", attribute.span, format!("root signature error - {error}")))
}
