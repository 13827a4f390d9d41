//! The comments after instructions: source positions, variables, and the names of operations and their parameters.

use std::fmt::Write;
use std::ops::Range;

use hlslc_dxil::{DxilOp, OpCall, ResourceClass, ResourceKind, ResourceProperties};
use hlslc_llvm::{Body, DebugKind, InstId, MdId, MdKind, Metadata, Module, text};

/// A deeper chain of lexical scopes is a cycle.
const MAX_SCOPES: usize = 4096;

pub(super) fn annotator(module: &Module) -> impl FnMut(&Body, InstId, &mut String) {
    let mut comments = Vec::new();
    move |body, inst, out| {
        if annotate_variable(module, body, inst, out).is_none()
            && let Some(location) = body.attachment(inst, MdKind::DBG)
        {
            let [line, column] =
                ["line", "column"].map(|name| module.metadata.debug_number(location, name).unwrap_or(0));
            let _ = write!(out, " ; line:{line} col:{column}");
        }
        let Some(call) = OpCall::of(module, body, inst) else { return };
        name_parameters(call.op, &mut comments, out);
        if let (DxilOp::AnnotateHandle, &[_, properties]) = (call.op, call.arguments) {
            out.push_str("  resource: ");
            match ResourceProperties::from_constant(module, properties) {
                Some(properties) => describe_resource(&properties, out),
                None => out.push_str("<invalid resource>"),
            }
        }
    }
}

/// `comments` has, by opcode, where in the listing the comment on an operation first stands.
fn name_parameters(op: DxilOp, comments: &mut Vec<Range<usize>>, out: &mut String) {
    comments.resize(comments.len().max(op as usize + 1), 0..0);
    let (comment, start) = (&mut comments[op as usize], out.len());
    if comment.end != 0 {
        return out.extend_from_within(comment.clone());
    }
    out.extend(["  ; ", op.name(), "("]);
    for (position, parameter) in op.parameters().enumerate() {
        out.extend([if position == 0 { "" } else { "," }, parameter.name]);
    }
    out.push(')');
    *comment = start..out.len();
}

/// Names the variable of a call of `llvm.dbg.declare` or `llvm.dbg.value`.
fn annotate_variable(module: &Module, body: &Body, inst: InstId, out: &mut String) -> Option<()> {
    let (callee, &[.., variable, expression]) = body.as_call(inst)? else { return None };
    module[callee].name.starts_with("llvm.dbg.").then_some(())?;
    let (metadata, variable, expression) = (&module.metadata, variable.as_metadata()?, expression.as_metadata()?);
    let _ = write!(out, " ; var:\"{}\" ", debug_name(metadata, variable));
    text::print_leaf_node(module, expression, out);
    let mut scopes =
        std::iter::successors(Some(variable), |&node| metadata.debug_operand(node, "scope")).take(MAX_SCOPES);
    if let Some(function) = scopes.find(|&scope| metadata.debug_kind(scope) == Some(DebugKind::Subprogram)) {
        let _ = write!(out, " func:\"{}\"", debug_name(metadata, function));
    }
    Some(())
}

fn debug_name(metadata: &Metadata, node: MdId) -> &str {
    metadata.debug_operand(node, "name").and_then(|name| metadata.as_str(name)).unwrap_or_default()
}

fn describe_resource(properties: &ResourceProperties, out: &mut String) {
    let prefixes = [
        (properties.globally_coherent, "globallycoherent "),
        (properties.reorder_coherent, "reordercoherent "),
        (properties.rasterizer_ordered, "ROV"),
        (
            properties.class == ResourceClass::Uav && !properties.rasterizer_ordered && !properties.kind.is_feedback(),
            "RW",
        ),
    ];
    out.extend(prefixes.into_iter().filter(|prefix| prefix.0).map(|prefix| prefix.1));
    let ResourceProperties { kind, component, component_count, size, feedback, .. } = *properties;
    let _ = match kind {
        ResourceKind::Sampler if properties.comparison => write!(out, "SamplerComparisonState"),
        ResourceKind::Sampler => write!(out, "SamplerState"),
        ResourceKind::RawBuffer => write!(out, "ByteAddressBuffer"),
        ResourceKind::AccelerationStructure => write!(out, "RTAccelerationStructure"),
        ResourceKind::StructuredBuffer if properties.has_counter => write!(out, "{kind:?}<stride={size}, counter>"),
        ResourceKind::StructuredBuffer => write!(out, "{kind:?}<stride={size}>"),
        ResourceKind::CBuffer | ResourceKind::TBuffer => write!(out, "{kind:?}"),
        _ if kind.is_feedback() => write!(out, "{kind:?}<{feedback:?}>"),
        _ if component_count > 1 => write!(out, "{kind:?}<{component_count}x{component:?}>"),
        _ => write!(out, "{kind:?}<{component:?}>"),
    };
}
