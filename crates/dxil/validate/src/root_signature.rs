//! That a root signature binds all that a shader uses.

use hlslc_container::root_signature::{Binding, RootSignature, Visibility, descriptor_name};
use hlslc_dxil::{Module, Resource, ResourceKind, Stage, register_letter};
use hlslc_source::Code;

use crate::Report;

/// The visibility that is a stage's own, and the flag that denies it the root signature.
fn access(stage: Stage) -> (Visibility, u32) {
    match stage {
        Stage::Vertex => (Visibility::Vertex, 0x2),
        Stage::Hull => (Visibility::Hull, 0x4),
        Stage::Domain => (Visibility::Domain, 0x8),
        Stage::Geometry => (Visibility::Geometry, 0x10),
        Stage::Pixel => (Visibility::Pixel, 0x20),
        Stage::Amplification => (Visibility::Amplification, 0x100),
        Stage::Mesh => (Visibility::Mesh, 0x200),
        _ => (Visibility::All, 0),
    }
}

/// The root signature in `bytes`, if it is valid in itself.
pub(crate) fn parse(bytes: &[u8], report: &mut Report) -> Option<RootSignature> {
    let parsed = RootSignature::from_bytes(bytes).and_then(|signature| signature.verify().map(|()| signature));
    parsed.inspect_err(|error| refuse!(report, Code::RootSignature, "{error}")).ok()
}

pub(crate) fn check(module: &Module, bytes: &[u8], report: &mut Report) {
    require!(report, !module.is_library(), Code::RootSignature, "a library has root signatures only as subobjects");
    let Some(signature) = parse(bytes, report).filter(|_| !module.is_library()) else { return };
    let stage = module.profile().stage;
    let (visibility, denial) = access(stage);
    let is_denied = signature.flags & denial != 0 && !module.resources.is_empty();
    require!(
        report,
        !is_denied,
        Code::RootSignature,
        "the root signature denies {} shaders their resources",
        stage.name()
    );
    let mut bindings = signature.bindings();
    bindings.retain(|binding| binding.visibility == Visibility::All || binding.visibility == visibility);
    bindings.sort_unstable_by_key(|binding| (binding.kind, binding.space, binding.first));
    module.resources.iter().for_each(|resource| check_resource(resource, &bindings, report));
}

/// `bindings` are sorted and do not overlap.
fn check_resource(Resource { binding, properties, name, .. }: &Resource, bindings: &[Binding], report: &mut Report) {
    let kind = properties.class;
    let (letter, slot, space) = (register_letter(kind), binding.slot, binding.space);
    let before = &bindings[..bindings.partition_point(|it| (it.kind, it.space, it.first) <= (kind, space, slot))];
    let Some(covering) =
        before.last().filter(|it| (it.kind, it.space) == (kind, space) && it.last >= binding.last_slot())
    else {
        let what = if name.is_empty() { format!("the {}", descriptor_name(kind)) } else { format!("`{name}`") };
        return refuse!(
            report,
            Code::RootSignature,
            "the root signature does not bind all of {what} at {letter}{slot}, space{space}"
        );
    };
    let needs_table = properties.has_counter
        || properties.kind.is_typed()
        || properties.kind.is_feedback()
        || properties.kind == ResourceKind::TBuffer;
    require!(
        report,
        !(needs_table && covering.is_root_descriptor),
        Code::RootSignature,
        "{letter}{slot}, space{space} is typed or has a counter, so it cannot be a root descriptor"
    );
}
