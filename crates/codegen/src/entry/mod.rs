//! Describes the entry point: its stage state, its signatures and its root signature.

mod attributes;
mod elements;
mod flatten;
mod legacy_semantics;
mod lookup;
mod ports;
mod state;

use hlslc_hl::interface::Entry;
use hlslc_hl::layout::{Layout, LayoutCache, Rules};
use hlslc_hl::{AttributeKind, Program};
use hlslc_source::{Diagnostics, Reported};
use hlslc_spec::Options;

use attributes::Attributes;
use elements::SignatureBuilder;
use ports::Connector;

pub(crate) fn describe(
    program: &mut Program,
    options: &Options,
    layouts: &LayoutCache,
    diagnostics: &mut Diagnostics,
) -> Result<Entry, Reported> {
    attributes::check_values(program, options, diagnostics);
    let main = lookup::entry_point(program, &options.entry, diagnostics)?;
    if options.backward_compatible {
        legacy_semantics::rename(program, main, options.profile.stage, diagnostics);
    }
    let program = &*program;
    let attributes = Attributes { program, function: &program.functions[main] };
    attributes.check_stage(options.profile.stage, diagnostics);
    diagnostics.check()?;

    let patch_constant = attributes.find(AttributeKind::PatchConstantFunc);
    let patch_constant =
        patch_constant.map(|named| lookup::patch_constant(program, main, named, diagnostics)).transpose()?;
    let mut connector = Connector {
        program,
        layout: Layout::new(&program.types, layouts, Rules::Buffer),
        state: state::declared(attributes, options.profile.stage),
        signatures: SignatureBuilder::new(program, options, diagnostics),
    };
    let main = connector.connect_main(main);
    let patch_constant = patch_constant.map(|function| connector.connect_patch_constant(function));
    let clip_planes = connector.signatures.add_clip_planes(attributes);
    let Connector { state, signatures, .. } = connector;
    let (signatures, element_spans) = signatures.finish();
    let root_signature = root_signature(attributes, options, diagnostics)?;
    let wave_size = state::wave_size(attributes);
    Ok(Entry { main, patch_constant, state, wave_size, clip_planes, root_signature, signatures, element_spans })
}

fn root_signature(
    attributes: Attributes,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Vec<u8>>, Reported> {
    let Some(attribute) = attributes.find(AttributeKind::RootSignature) else { return Ok(None) };
    let version = hlslc_rootsig::Version::from_minor(options.root_signature_version.minor);
    let compiled = hlslc_rootsig::compile(attributes::text_argument(attributes.program, attribute), version);
    compiled
        .map(Some)
        .map_err(|error| diagnostics.error("root-signature", attribute.span, format!("root signature error - {error}")))
}
