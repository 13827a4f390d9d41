//! What D3D12 asks of registers, of arrays of resources and of `packoffset`.

use hlslc_hl::interface::{Origin, ResourceId};
use hlslc_hl::layout::Rules;
use hlslc_hl::{GlobalId, Module};
use hlslc_source::{Code, Diagnostic, Diagnostics};
use hlslc_spec::binding::UNBOUNDED;

pub(crate) fn check(module: &Module, diagnostics: &mut Diagnostics) {
    for (id, resource) in module.interface.resources.iter() {
        let count = resource.binding.count;
        if count == UNBOUNDED && module.options.legacy_resource_reservation {
            let message = "an unbounded array cannot be used with -flegacy-resource-reservation";
            diagnostics.error(Code::UnboundedReservation, resource.span, message);
        }
        match (&resource.origin, resource.object) {
            (Origin::Block { members, .. }, _) if id == ResourceId::GLOBALS => {
                check_spaces(module, members, diagnostics)
            }
            (Origin::Block { members, .. }, _) => check_offsets(module, members, diagnostics),
            (_, Some(view))
                if view.kind.is_buffer_view() && count != 1 && module.program.types.has_object(view.element) =>
            {
                let message = format!("the elements of an array of {}s cannot hold objects", view.kind.name());
                diagnostics.error(Code::ObjectInViewArray, resource.span, message);
            }
            _ => {}
        }
    }
}

fn check_spaces(Module { program, .. }: &Module, members: &[GlobalId], diagnostics: &mut Diagnostics) {
    for global in members.iter().map(|&member| &program.globals[member]) {
        if let Some(register) = global.registers.iter().find(|register| register.space.is_some())
            && !program.types.has_object(global.variable.ty)
        {
            diagnostics.error(Code::SpaceOnConstant, register.span, "a global constant cannot have a register space");
        }
    }
}

fn check_offsets(module: &Module, members: &[GlobalId], diagnostics: &mut Diagnostics) {
    let (program, layout, mut placed) = (&module.program, module.layout(Rules::Constant), Vec::new());
    for global in members.iter().map(|&member| &program.globals[member]) {
        let (Some(offset), variable) = (global.pack_offset, &global.variable) else { continue };
        if layout.place(offset.bytes, variable.ty, variable.storing.orientation) != offset.bytes {
            let name = program.text(variable.name);
            let message = format!(
                "'{name}' cannot start at this component: it must be aligned, and either fit in the row or start it"
            );
            diagnostics.error(Code::MisalignedPackoffset, offset.span, message);
        }
        let size = layout.size(variable.ty, variable.storing.orientation);
        placed.push((offset.bytes, offset.bytes.saturating_add(size), variable));
    }
    placed.sort_by_key(|&(start, ..)| start);
    for pair in placed.windows(2).filter(|pair| pair[0].1 > pair[1].0) {
        let (first, second) = (pair[0].2, pair[1].2);
        let message = format!("'{}' overlaps '{}'", program.text(second.name), program.text(first.name));
        let error = Diagnostic::error(Code::PackoffsetOverlap, second.span, message);
        diagnostics.report(error.with_label(first.span, "the other member is here"));
    }
}
