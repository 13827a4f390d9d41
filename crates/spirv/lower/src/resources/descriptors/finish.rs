//! What waits until all code has been emitted: checks of the declarations, and bindings.

use hlslc_source::{Code, Diagnostics};
use hlslc_spirv_module::Module;
use spirv::Decoration;

use super::declarations::{DeclarationId, Source, has_counter};
use super::{Descriptors, Path, mentions};
use crate::types::Types;

impl<'a> Descriptors<'a> {
    /// Checks the declarations, and binds the variables that code has asked for.
    pub fn finish(&mut self, spirv: &mut Module, types: &mut Types<'a>, diagnostics: &mut Diagnostics) {
        self.check(types, diagnostics);
        let mentions = if self.depends_on_mentions() { self.scan_mentions() } else { Default::default() };
        if self.options().preserves_bindings {
            self.preserve(spirv, types);
        }
        self.rules.assign(&mut self.declarations, &mentions, diagnostics);
        for (_, descriptor) in self.all.iter() {
            let slot = self.declarations.all[descriptor.key.declaration].slot;
            let (Some(variable), Some(slot)) = (descriptor.variable, slot) else { continue };
            spirv.decorate(variable, Decoration::DescriptorSet, &[slot.set]);
            spirv.decorate(variable, Decoration::Binding, &[slot.binding.saturating_add(descriptor.position)]);
            let counter = descriptor.counter.and_then(|counter| self.all[counter].variable);
            if let Some(counter) = counter.filter(|_| self.options().reflects) {
                spirv.decorate_with_ids(variable, Decoration::CounterBuffer, &[counter]);
            }
        }
        types.errors.drain(..).for_each(|error| _ = diagnostics.report(error));
    }

    fn check(&mut self, types: &mut Types<'a>, diagnostics: &mut Diagnostics) {
        let program = &self.module.program;
        for id in self.declarations.all.ids() {
            let span = self.declarations.span(id);
            match self.declarations.all[id].source {
                Source::Global(global) => {
                    let ty = program.globals[global].variable.ty;
                    if program.types.flat_length(ty).is_none()
                        && program.types.as_struct(program.types.innermost(ty)).is_some()
                    {
                        diagnostics.error(
                            Code::Unsupported,
                            span,
                            "Vulkan has no unbounded arrays of structs of resources",
                        );
                    }
                    // As in DXC, the format of an array matters only if that is used.
                    types.errors.extend(program.types.object(ty).and_then(|image| self.format_error(id, image)));
                }
                Source::Block { .. } => self.check_offsets(types, id),
                _ => {}
            }
        }
    }

    /// Whether counters or heaps that only dead code has can move a binding that shows.
    fn depends_on_mentions(&self) -> bool {
        let is_late = |declaration: DeclarationId| {
            matches!(
                self.declarations.all[declaration].source,
                Source::Counter(_) | Source::ResourceHeap | Source::SamplerHeap
            )
        };
        self.options().preserves_bindings
            || self.all.iter().any(|(_, descriptor)| is_late(descriptor.key.declaration))
            || self.module.program.vulkan.subjects().any(|(_, attributes)| attributes.counter_binding.is_some())
    }

    fn scan_mentions(&mut self) -> mentions::Mentions {
        mentions::scan(&mut self.declarations, self.module.interface.roots())
    }

    /// Keeps the variables of all that is not split into several.
    fn preserve(&mut self, spirv: &mut Module, types: &mut Types<'a>) {
        let program = &self.module.program;
        for declaration in self.declarations.all.ids() {
            let is_whole = match self.declarations.global(declaration).map(|global| program.globals[global].variable.ty)
            {
                _ if matches!(self.declarations.all[declaration].source, Source::Inline(_)) => false,
                Some(ty) if program.types.object(program.types.innermost(ty)).is_none() => false,
                Some(ty) if program.types.is_array(ty) && self.options().flattens_resource_arrays => {
                    program.types.flat_length(ty).is_none()
                }
                Some(_) => true,
                None => matches!(self.declarations.all[declaration].source, Source::Block { .. }),
            };
            if is_whole && self.declarations.unbound_class(declaration).is_none() {
                let id = self.intern(declaration, Path::new(), None);
                if self.declarations.all[declaration].counter.is_some() {
                    self.counter_of(id);
                }
            }
        }
        for id in self.all.ids() {
            if self[id].key.view.is_some_and(|(object, _)| has_counter(object.kind)) {
                self.counter_of(id);
            }
        }
        for id in self.all.ids() {
            if self[id].key.path.is_empty() && !self.is_unbound(id) {
                let variable = self.variable(spirv, types, id);
                spirv.keep(variable);
            }
        }
    }
}
