//! Defines the one function of an entry point or an export.

use hlslc_hl::interface::{Entry, Export};
use hlslc_llvm::{Attributes, TypeId};
use hlslc_source::Span;
use hlslc_spec::Stage;
use hlslc_walk::Start;

use crate::dialect::SpirvDialect;
use crate::intrinsics::expand_math;
use crate::lowerer::{Lowerer, Vulkan};
use crate::resources::Locator;
use crate::template::{Code, Instruction};

impl<'a> Lowerer<'a> {
    /// Gives a debugger a needless copy to stop at, in each statement of `-Od` that has no code.
    fn add_stops(&mut self, end: u32) {
        let copy =
            Instruction::new(spirv::Op::CopyObject).constant(0).inferred(TypeId::I32).unplaced(&mut self.emitter());
        self.place_stops(end, |ir, stops| {
            for &stop in stops {
                let position = ir.body[stop].position;
                ir.body[stop] = ir.body[copy];
                ir.body[stop].position = position;
            }
        });
    }

    pub fn define_entry(&mut self, entry: &'a Entry) {
        let main = entry.main.function;
        let start = entry.patch_constant.as_ref().map_or(Start::Entry(main), |it| Start::Both(main, it.function));
        if self.build(&entry.name, entry.stage, start, |lowerer| lowerer.connect(entry)) {
            self.check_placement(entry);
            self.finish_resource_code(entry);
            self.declare_requirements(entry.functions());
        }
        self.emit_function();
    }

    pub fn define_export(&mut self, &Export { function, ref name, .. }: &Export) {
        if self.build(name, Stage::Library, Start::Entry(function), |lowerer| lowerer.connect_export(function, name)) {
            self.check_offsets();
            self.declare_requirements([function]);
        }
        self.emit_function();
    }

    /// Builds and optimises what `connect` makes, and tells whether that is usable.
    fn build(&mut self, name: &str, stage: Stage, start: Start, connect: impl FnOnce(&mut Self)) -> bool {
        (self.target.function, self.target.stage) = (self.target.spirv.new_id(), stage);
        let ty = self.builder.module.types.function(TypeId::VOID, &[]);
        let id = self.builder.module.add_function(name.to_owned(), ty, Attributes::default());
        let is_usable = self.build_function(id, start, |walk| {
            connect(Self::of(walk));
            None
        });
        if is_usable {
            self.clean_up(Vec::new());
        }
        is_usable
    }

    fn emit_function(&mut self) {
        let function = self.target.function;
        if !self.is_usable() {
            return;
        }
        self.preset_shared_statics();
        let trace = self.take_latest_trace();
        trace.iter().for_each(|trace| self.add_stops(trace.end));
        self.declare_queries();
        let assumes_finite = self.target.options.assumes_finite_floats;
        let Vulkan { describer, spirv, templates, types, descriptors, emitter, .. } = &mut self.walk.target;
        if self.walk.builder.dialect_as::<SpirvDialect>().0.has_math() {
            hlslc_opt::expand(&mut self.walk.builder, |ir, inst| {
                expand_math(&mut Code { ir, spirv, templates }, inst, assumes_finite)
            });
        }
        let mut code = Code { ir: &mut self.walk.builder, spirv, templates };
        let locations = describer.as_mut().zip(trace).map(|(it, trace)| it.describe(&mut code, function, &trace));
        if let Err(error) =
            emitter.function(&mut code, function, &mut Locator { descriptors, types }, locations.as_ref())
        {
            let span = if error.position == 0 { self.span() } else { Span::at(error.position) };
            self.diagnostics.error(hlslc_source::Code::Unsupported, span, error.message);
        }
    }
}
