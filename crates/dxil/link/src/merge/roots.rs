//! Chooses what the result defines, and copies it with the initialisers that it needs.

use hlslc_dxil::{EntryPoint, MANGLED_PREFIX, Stage, StageState, unmangled_name};
use hlslc_llvm::{Flags, FunctionId, Op, TypeId};
use hlslc_source::{Code, Diagnostic};
use hlslc_spec::Options;

use super::{Merger, Of};
use crate::error;

/// The names that the items of `-exports` give the function `own`, which are marked in `is_found`.
fn exported_names(own: &str, items: &[(String, String)], is_found: &mut [bool]) -> Vec<String> {
    let (plain, mut names) = (unmangled_name(own), Vec::new());
    for ((exported, _), is_found) in
        items.iter().zip(is_found).filter(|((_, wanted), _)| wanted == plain || wanted == own)
    {
        *is_found = true;
        let is_mangled = exported.starts_with(MANGLED_PREFIX);
        let name = if is_mangled { exported.clone() } else { own.replacen(plain, exported, 1) };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    if items.is_empty() { vec![own.to_owned()] } else { names }
}

impl<'a> Merger<'a> {
    pub(super) fn copy_roots(&mut self, options: &Options) -> Result<(), Diagnostic> {
        let roots = if options.profile.stage == Stage::Library {
            self.copy_subobjects()?;
            self.exported(options)
        } else {
            vec![(self.entry(options)?, vec![options.entry.clone()])]
        };
        let mut shaders = Vec::new();
        for (root @ Of(library, function), names) in roots {
            let copy = self.function(root)?;
            self.merged.exports.push((copy, names));
            if let Some(entry) = self.source(library).entry_of(function) {
                let patch_constants = self.copy_entry(library, entry, copy)?;
                shaders.extend(patch_constants.into_iter().chain([copy]).map(|function| Of(library, function)));
            }
        }
        self.copy_pending()?;
        shaders.sort_unstable_by_key(|shader| shader.1);
        shaders.dedup();
        self.copy_initializers(&shaders)
    }

    fn entry(&self, options: &Options) -> Result<Of<FunctionId>, Diagnostic> {
        let (name, stage) = (&options.entry, options.profile.stage);
        let is_named = |entry: &&EntryPoint| unmangled_name(&entry.name) == name;
        let mut found = self.libraries.iter().enumerate().filter_map(|(position, library)| {
            library.module.entries.iter().find(is_named).map(|entry| (position, entry))
        });
        let problem = match (found.clone().find(|(_, entry)| entry.stage() == stage), found.next()) {
            (Some((library, entry)), _) => return Ok(Of(library, entry.function)),
            (None, Some((_, entry))) => format!("is a {} shader, not a {} shader", entry.stage().name(), stage.name()),
            _ if self.definitions.keys().any(|defined| unmangled_name(defined) == name) => {
                format!("needs the attribute [shader(\"{}\")]", stage.name())
            }
            _ => "is not defined in any library".to_owned(),
        };
        Err(error(Code::MissingEntryPoint, format!("the entry point '{name}' {problem}")))
    }

    fn exported(&mut self, options: &Options) -> Vec<(Of<FunctionId>, Vec<String>)> {
        let (options, mut roots) = (&options.library, Vec::new());
        let mut is_found = vec![false; options.exports.len()];
        for library in 0..self.libraries.len() {
            let module = self.source(library);
            for (id, function) in module.llvm.live_functions() {
                let is_wanted = !options.shaders_only || module.entry_of(id).is_some();
                if is_wanted && self.definitions.get(&*function.name) == Some(&Of(library, id)) {
                    let names = exported_names(&function.name, &options.exports, &mut is_found);
                    roots.extend((!names.is_empty()).then_some((Of(library, id), names)));
                }
            }
        }
        for ((_, wanted), _) in options.exports.iter().zip(is_found).filter(|(_, is_found)| !is_found) {
            self.diagnostics.report(error(Code::MissingExport, format!("no library defines the export '{wanted}'")));
        }
        roots
    }

    /// Gives the copy of the entry's patch constant function, if it has one.
    fn copy_entry(
        &mut self,
        library: usize,
        entry: &EntryPoint,
        function: FunctionId,
    ) -> Result<Option<FunctionId>, Diagnostic> {
        // DXC gives each shader of a `lib_6_x` the limit 0, which means that it has none.
        let groupshared_limit = entry.groupshared_limit.filter(|&limit| limit != 0);
        let mut entry = EntryPoint { function, groupshared_limit, ..entry.clone() };
        if let StageState::Hull(hull) = &mut entry.state
            && let Some(patch_constants) = &mut hull.patch_constant_function
        {
            *patch_constants = self.function(Of(library, *patch_constants))?;
        }
        let patch_constants = entry.state.patch_constant_function();
        let llvm = &self.merged.target.llvm;
        let is_callable = |id: FunctionId| {
            let has_parameters = !llvm[id].body.params.is_empty() || llvm[id].result != TypeId::VOID;
            self.pending.iter().any(|pending| pending.1 == id) && (self.merged.target.is_library() || !has_parameters)
        };
        if !patch_constants.into_iter().chain([function]).all(is_callable) {
            return Err(self.malformed(library, &format!("'{}' is not a shader", unmangled_name(&entry.name))));
        }
        let root_signature = entry.root_signature.take();
        self.merged.target.add_entry(entry, root_signature);
        Ok(patch_constants)
    }

    fn copy_subobjects(&mut self) -> Result<(), Diagnostic> {
        let mut owners = Vec::new();
        for library in 0..self.libraries.len() {
            for subobject in &self.source(library).subobjects {
                let known = &mut self.merged.target.subobjects;
                match known.iter().position(|other| other.name == subobject.name) {
                    Some(position) if known[position] == *subobject => {}
                    Some(position) => {
                        let what = format!("the subobject '{}'", subobject.name);
                        return Err(self.conflict(
                            Code::SubobjectConflict,
                            &what,
                            [owners[position], library],
                            "the value",
                        ));
                    }
                    None => {
                        known.push(subobject.clone());
                        owners.push(library);
                    }
                }
            }
        }
        Ok(())
    }

    /// A shader already starts with the initialisers of its own library. Those of the others go before them.
    fn copy_initializers(&mut self, shaders: &[Of<FunctionId>]) -> Result<(), Diagnostic> {
        let is_library = self.merged.target.is_library();
        let mut is_done: Vec<bool> = (0..self.libraries.len())
            .map(|library| !is_library && shaders.iter().all(|shader| shader.0 == library))
            .collect();
        let mut copies = Vec::new();
        while let Some(library) = (0..is_done.len()).find(|&library| self.is_used[library] && !is_done[library]) {
            is_done[library] = true;
            for &initializer in &self.libraries[library].initializers {
                let function = &self.source(library).llvm[initializer];
                if function.is_declaration() || !function.body.params.is_empty() || function.result != TypeId::VOID {
                    return Err(self.malformed(library, "an initialiser is not a plain function"));
                }
                copies.push(Of(library, self.function(Of(library, initializer))?));
            }
            self.copy_pending()?;
        }
        copies.sort_by_key(|copy| copy.0);
        for &Of(own, shader) in shaders {
            let body = &mut self.merged.target.llvm[shader].body;
            for Of(_, initializer) in copies.iter().rev().filter(|copy| copy.0 != own) {
                let (entry, call) =
                    (body.order[0], body.create(Op::Call, Flags::NONE, TypeId::VOID, &[initializer.value()], 0));
                body[entry].insert(0, call);
            }
        }
        self.merged.initializers = copies.into_iter().map(|copy| copy.1).collect();
        Ok(())
    }
}
