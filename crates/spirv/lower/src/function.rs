//! Defines the one function of an entry point.

use hlslc_hl::interface::Entry;
use hlslc_llvm::{Attributes, TypeId};
use hlslc_source::Span;
use hlslc_walk::Start;

use crate::intrinsics::expand_math;
use crate::lowerer::{Lowerer, Vulkan};
use crate::resources::Locator;
use crate::template::Code;

impl<'a> Lowerer<'a> {
    pub fn define_entry(&mut self, entry: &'a Entry) {
        let function = self.target.spirv.new_id();
        (self.target.function, self.target.stage) = (function, entry.stage);
        let ty = self.builder.module.types.function(TypeId::VOID, &[]);
        let id = self.builder.module.add_function(entry.name.clone(), ty, Attributes::default());
        let is_usable = self.build_function(id, Start::Entry(entry.main.function), |walk| {
            Self::of(walk).connect(entry);
            None
        });
        if is_usable {
            self.clean_up(Vec::new());
            self.check_placement(entry);
            self.finish_resource_code(entry);
            self.declare_requirements(entry);
        }
        if !self.is_usable() {
            return;
        }
        let trace = self.take_latest_trace();
        let Vulkan { describer, spirv, templates, types, descriptors, emitter, .. } = &mut self.walk.target;
        hlslc_opt::expand(&mut self.walk.builder, |ir, inst| expand_math(&mut Code { ir, spirv, templates }, inst));
        let mut code = Code { ir: &mut self.walk.builder, spirv, templates };
        let locations = describer.as_mut().zip(trace).map(|(it, trace)| it.describe(&mut code, function, &trace));
        if let Err(error) =
            emitter.function(&mut code, function, &mut Locator { descriptors, types }, locations.as_ref())
        {
            let span = if error.position == 0 { self.span() } else { Span::at(error.position) };
            self.diagnostics.error("unsupported", span, error.message);
        }
    }
}
