//! Loads all of a module's metadata.

use std::cell::Cell;

use hlslc_llvm::{self as llvm, FunctionId};

use super::reader::{Integers, Load, Operand, Reader, Result, expected, load_as};
use super::*;
use crate::{Counter, Counters, Level, ModuleOptions, Profile, Resources, ShaderFlags, Stage, Version, ViewIdState};

impl Module {
    /// Reads the typed values from the metadata of a module of either level. The metadata stays in place.
    ///
    /// A tag that this crate does not know is no error: it sets [`Self::has_unknown_metadata`].
    pub fn load(llvm: llvm::Module) -> Result<Module> {
        let reader = Reader { llvm: &llvm, saw_unknown_tag: Cell::new(false) };
        let required = |name| MetadataError::new("the module lacks this metadata").in_list(name);
        reader.named::<Version>(List::Version)?.ok_or_else(|| required(List::Version))?;
        let profile = reader.named(List::ShaderModel)?.ok_or_else(|| required(List::ShaderModel))?;
        llvm.metadata.find_named(List::EntryPoints.name()).ok_or_else(|| required(List::EntryPoints))?;

        let (level, options) = load_options(&reader)?;
        let mut module = Module::around(llvm::Module::default(), level, profile, options);
        module.validator_version = reader.named(List::ValidatorVersion)?.unwrap_or(module.validator_version);
        match level {
            Level::High => module.load_high_level_entries(&reader)?,
            Level::Final => module.load_final_entries(&reader)?,
        }
        if module.entry().is_none_or(|entry| entry.stage() != profile.stage) && !module.is_library() {
            return Err(expected(&format!("an entry point for the profile {profile}")).in_list(List::EntryPoints));
        }
        module.load_attachments(&reader)?;
        module.has_unknown_metadata = reader.saw_unknown_tag.get();
        module.llvm = llvm;
        Ok(module)
    }

    fn load_high_level_entries(&mut self, reader: &Reader<'_>) -> Result<()> {
        reader.each_named(List::FunctionProperties, |node| {
            self.entries.push(high_level::load_function_properties(node)?);
            Ok(())
        })?;
        reader.each_named(List::EntryPoints, |node| {
            let mut record = node.exactly(5)?;
            let (function, name): (Option<FunctionId>, _) = (record.next()?, record.next()?);
            record.with(|_signatures| Ok(()))?;
            self.resources = record.next::<Option<Resources>>()?.unwrap_or_default();
            if let Some(position) = self.entries.iter().position(|entry| Some(entry.function) == function) {
                self.entries[..=position].rotate_right(1);
                self.entries[0].name = name;
            }
            Ok(())
        })
    }

    fn load_final_entries(&mut self, reader: &Reader<'_>) -> Result<()> {
        let mut is_first = true;
        reader.each_named(List::EntryPoints, |node| {
            let (entry, resources, properties) = entries::load_record(node, self.profile().stage)?;
            if std::mem::take(&mut is_first) {
                self.resources = resources.unwrap_or_default();
                self.flags = properties.flags;
                self.options.auto_binding_space = properties.auto_binding_space;
            } else if entry.is_none() || !self.is_library() {
                return Err(expected("a further entry point only in a library, and with a function"));
            }
            self.entries.extend(entry);
            Ok(())
        })?;
        self.options.disable_optimizations = self.flags.contains(ShaderFlags::DISABLE_OPTIMIZATIONS);
        self.options.all_resources_bound = self.flags.contains(ShaderFlags::ALL_RESOURCES_BOUND);
        let could_say_so = self.profile().has_model(7);
        self.options.resources_may_alias = could_say_so && !self.flags.contains(ShaderFlags::RESOURCES_MAY_NOT_ALIAS);
        Ok(())
    }

    /// Loads all that is not part of an entry point's record.
    fn load_attachments(&mut self, reader: &Reader<'_>) -> Result<()> {
        reader.each_named(List::TypeAnnotations, |node| annotations::load_group(&mut self.annotations, node))?;
        reader.each_named(List::PayloadAnnotations, |node| annotations::load_payloads(&mut self.annotations, node))?;
        reader.each_named(List::Subobjects, |node| node.load().map(|subobject| self.subobjects.push(subobject)))?;
        reader.each_named(List::IntermediateOptions, |node| {
            self.intermediate_options = node.only_tag(INTERMEDIATE_FLAGS)?.unwrap_or(self.intermediate_options);
            Ok(())
        })?;
        self.root_signature = reader.named(List::RootSignature)?.map(Integers::into_bytes);
        self.counters = reader.named(List::Counters)?.unwrap_or_default();
        if let Some(Integers(words)) = reader.named(List::ViewIdState)? {
            let state =
                ViewIdState::from_words(&words, self.profile().stage, self.flags.contains(ShaderFlags::VIEW_ID));
            self.view_id_state =
                state.ok_or_else(|| expected("a table for each signature").at(0).in_list(List::ViewIdState))?;
        }
        Ok(())
    }
}

/// Only a high-level module has `dx.options`. In a final one, the data layout tells of 16-bit types.
fn load_options(reader: &Reader<'_>) -> Result<(Level, ModuleOptions)> {
    let mut words = Vec::new();
    reader.each_named(List::Options, |node| node.exactly(1)?.next().map(|word| words.push(word)))?;
    Ok(match words.first() {
        Some(&bits) => (Level::High, high_level::decode_options(bits, words.get(1).copied())),
        None => (
            Level::Final,
            ModuleOptions { native_16bit: reader.llvm.data_layout.contains("i16:16"), ..Default::default() },
        ),
    })
}

load_as! {
    Profile: |operand| {
        let mut record = operand.exactly(3)?;
        let prefix: String = record.next()?;
        let stage = Stage::from_prefix(&prefix);
        let stage = stage.ok_or_else(|| MetadataError::new(format!("'{prefix}' is not a shader kind")).at(0))?;
        let major = record.with(|major| major.number("major shader model", |major| (major == 6).then_some(6)))?;
        Ok(Profile { stage, model: Version::new(major, record.next()?) })
    };
    Counters: |operand| {
        let (mut counters, mut pairs) = (Counters::default(), operand.operands()?);
        while !pairs.is_done() {
            let (name, value): (String, _) = (pairs.next()?, pairs.next()?);
            match Counter::ALL.into_iter().find(|counter| counter.name() == name) {
                Some(counter) => counters[counter] = value,
                None => operand.reader.saw_unknown_tag.set(true),
            }
        }
        Ok(counters)
    };
}
