//! Chooses registers for the resources that name none. The options say whether unused resources stand in their way.

use hlslc_bind::Registers;
use hlslc_d3d12::declare;
use hlslc_dxil::UNBOUNDED;
use hlslc_hl as hl;
use hlslc_hl::interface::{Origin, Resource};
use hlslc_source::Diagnostic;
use hlslc_spec::Stage;

use super::usage::{self, Kept};

/// `order` lists the indices of `kept`.
pub fn allocate_registers(module: &hl::Module, kept: &mut Vec<Kept>, order: &[usize]) -> Result<(), Diagnostic> {
    let (options, mut registers) = (&module.options, Registers::default());
    registers.take_written(kept, order)?;
    // A library leaves the choice to the linker, unless it is given a space.
    if options.profile.stage == Stage::Library && options.auto_binding_space.is_none() {
        return Ok(());
    }
    if options.legacy_resource_reservation || options.reserves_unused_resources {
        let written = module.interface.resources.iter().filter(|(_, resource)| resource.binding.slot != UNBOUNDED);
        for (_, resource) in written.filter(|(_, resource)| has_own_range(resource)) {
            registers.reserve(resource.class, resource.binding);
        }
    }
    let mut allocate = |kept: &mut [Kept], order: &[usize]| {
        order
            .iter()
            .try_for_each(|&index| registers.allocate(&mut kept[index], options.auto_binding_space.unwrap_or(0)))
    };
    if !options.reserves_unused_resources {
        return allocate(kept, order);
    }
    let mut is_used = vec![false; module.interface.resources.len()];
    kept.iter().for_each(|used| is_used[used.resource.index()] = true);
    let unused =
        module.interface.resources.iter().filter(|(id, resource)| !is_used[id.index()] && has_own_range(resource));
    kept.extend(unused.map(|(id, resource)| {
        let name = module.program.text(resource.name).to_owned();
        Kept::new(id, name, resource.span, resource.binding, declare::resource_properties(module, id))
    }));
    let with_unused = usage::listing_order(module, kept);
    allocate(kept, &with_unused)?;
    kept.truncate(order.len());
    Ok(())
}

/// A resource in a struct has registers only for the elements that are used, and an empty block has none.
fn has_own_range(resource: &Resource) -> bool {
    match &resource.origin {
        Origin::Block { size, .. } => *size != 0 || resource.binding.slot != UNBOUNDED,
        Origin::Global(_) => true,
        Origin::Field { .. } => false,
    }
}
