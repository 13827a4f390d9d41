//! Emits all of a module's metadata, in DXC's order.

use hlslc_llvm::{MdId, TypeId};

use super::entries::{ModuleProperties, Record};
use super::high_level::{FunctionProperties, encode_options};
use super::writer::{Array, Emit, Operands, Writer, bytes};
use super::*;
use crate::{Counter, EntryPoint, Level, ShaderFlags, Stage, UNVALIDATED};

impl Module {
    /// Writes the typed values into [`Self::llvm`] as metadata, in place of any that is there.
    pub fn emit_metadata(&mut self) {
        self.emit_view(View::Full);
    }

    /// Like [`Self::emit_metadata`], but fails if the module has metadata already.
    pub fn emit_metadata_once(&mut self) -> Result<(), MetadataError> {
        if self.has_metadata() {
            return Err(MetadataError::new("the metadata has been emitted already").in_list(List::Version));
        }
        self.emit_metadata();
        Ok(())
    }

    /// Like [`Self::emit_metadata`], but shows only part of the module. The typed values stay whole.
    pub fn emit_view(&mut self, view: View) {
        self.clear_metadata();
        let validator = if view == View::Reflection { UNVALIDATED } else { self.validator_version };
        let (profile, level) = (self.profile(), self.level());
        let view_id_words = self.view_id_state.to_words(profile.stage, self.flags.contains(ShaderFlags::VIEW_ID));
        let Module { llvm, entries, resources, annotations, .. } = self;
        let writer = &mut Writer { llvm, profile, validator, view };
        let is_library = profile.stage == Stage::Library;

        writer.named(List::Version, [profile.dxil_version()]);
        writer.named(List::ValidatorVersion, [validator]);
        writer.named(
            List::ShaderModel,
            [(profile.stage.prefix(), u32::from(profile.model.major), u32::from(profile.model.minor))],
        );
        let intermediate = (self.intermediate_options != 0).then_some([INTERMEDIATE_FLAGS, self.intermediate_options]);
        writer.named(List::IntermediateOptions, intermediate);
        let resources = resources.emit(writer);
        writer.named(List::Resources, resources.filter(|_| level == Level::Final));

        // A library keeps its annotations for the linker, and validators before 1.5 need those of functions.
        let keeps_structs = view != View::Stripped || is_library;
        let structs = keeps_structs.then(|| annotations::emit_structs(annotations, writer));
        let keeps_functions = keeps_structs || !writer.has_validator(5);
        let functions = keeps_functions.then(|| annotations::emit_functions(annotations, writer));
        writer.named(List::TypeAnnotations, [structs, functions]);
        let payloads = annotations::emit_payloads(annotations, writer);
        writer.named(List::PayloadAnnotations, payloads);

        if level == Level::High {
            let entry = entries.first().filter(|_| !is_library);
            let name = entry.map_or("", |entry| &entry.name);
            writer.named(
                List::EntryPoints,
                [(entry.map(|entry| entry.function), name, None::<MdId>, resources, None::<MdId>)],
            );
            writer.llvm.metadata.set_named(List::FunctionProperties.name(), Vec::new());
            writer.named(List::FunctionProperties, entries.iter().map(FunctionProperties));
            writer.named(List::Options, encode_options(self.options).map(|word| [word]));
        } else {
            if writer.has_validator(1) && view_id_words.iter().any(|&word| word != 0) {
                writer.named(List::ViewIdState, [Array(TypeId::I32, &view_id_words)]);
            }
            let properties =
                ModuleProperties { flags: self.flags, auto_binding_space: self.options.auto_binding_space };
            emit_entry_points(entries, resources, properties, writer);
        }
        if view == View::Full {
            writer.named(List::RootSignature, self.root_signature.as_deref().map(bytes));
            writer.named(List::Subobjects, &self.subobjects);
        }
        if matches!(view, View::Full | View::Reflection) {
            let mut pairs = Operands::default();
            for counter in Counter::ALL.into_iter().filter(|&counter| self.counters[counter] != 0) {
                pairs.extend(writer, &[&counter.name(), &self.counters[counter]]);
            }
            let pairs = pairs.finish_or_null(writer);
            writer.named(List::Counters, pairs);
        }
    }
}

fn emit_entry_points(
    entries: &[EntryPoint],
    resources: Option<MdId>,
    properties: ModuleProperties,
    writer: &mut Writer<'_>,
) {
    if writer.profile.stage != Stage::Library {
        return writer.named(List::EntryPoints, [Record { entry: entries.first(), resources, properties }]);
    }
    let mut by_name: Vec<&EntryPoint> = entries.iter().collect();
    by_name.sort_by(|a, b| a.name.cmp(&b.name));
    let records = by_name.into_iter().map(|entry| {
        // DXC gives each of a library's entries the binding space 0.
        let properties = ModuleProperties { auto_binding_space: Some(0), ..Default::default() };
        Record { entry: Some(entry), resources: None, properties }
    });
    writer.named(List::EntryPoints, [Record { entry: None, resources, properties }].into_iter().chain(records));
}
