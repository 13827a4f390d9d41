//! What a module records of its functions, kept in step as they are copied, replaced and removed.

use hlslc_llvm::{FunctionId, Linkage};
use rustc_hash::FxHashSet;

use crate::{EntryPoint, Module, StageState};

/// What a mangled name has before the plain one.
pub const MANGLED_PREFIX: &str = "\u{1}?";

/// The name in the source of the function that LLVM knows as `name`.
pub fn unmangled_name(name: &str) -> &str {
    name.strip_prefix(MANGLED_PREFIX).and_then(|mangled| mangled.split('@').next()).unwrap_or(name)
}

impl Module {
    /// Adds an entry point, with its root signature where this kind of module keeps it.
    pub fn add_entry(&mut self, mut entry: EntryPoint, root_signature: Option<Vec<u8>>) {
        *(if self.is_library() { &mut entry.root_signature } else { &mut self.root_signature }) = root_signature;
        self.entries.push(entry);
    }

    /// The entry point whose function this is.
    pub fn entry_of(&self, function: FunctionId) -> Option<&EntryPoint> {
        // A library that has just been compiled has its entries in this order.
        let sorted = self.entries.binary_search_by_key(&function.index(), |entry| entry.function.index());
        sorted
            .map(|position| &self.entries[position])
            .ok()
            .or_else(|| self.entries.iter().find(|entry| entry.function == function))
    }

    /// Whether some hull shader has `function` as its patch constant function.
    pub fn is_patch_constant_function(&self, function: FunctionId) -> bool {
        self.entries.iter().any(|entry| entry.state.patch_constant_function() == Some(function))
    }

    /// The defined functions that another module can link against.
    pub fn exported_functions(&self) -> impl Iterator<Item = FunctionId> {
        self.llvm.defined_functions().filter(|(_, function)| function.linkage == Linkage::External).map(|(id, _)| id)
    }

    /// `roots`, and the defined functions that they call directly or through others.
    pub fn reached_functions(&self, roots: impl IntoIterator<Item = FunctionId>) -> Vec<FunctionId> {
        let mut reached = Vec::from_iter(roots);
        let (mut seen, mut next): (FxHashSet<_>, _) = (reached.iter().copied().collect(), 0);
        while let Some(body) = reached.get(next).map(|&caller| &self.llvm[caller].body) {
            next += 1;
            let callees = body.callees();
            reached.extend(callees.filter(|&callee| !self.llvm[callee].is_declaration() && seen.insert(callee)));
        }
        reached
    }

    /// Gives `to` a copy of the entry point and annotation of `from`, under the name of `to`.
    pub fn clone_function_properties(&mut self, from: FunctionId, to: FunctionId) {
        if let Some(entry) = self.entry_of(from) {
            self.entries.push(EntryPoint { function: to, name: self.llvm[to].name.clone(), ..entry.clone() });
        }
        if let Some(annotation) = self.annotations.functions.get(&from) {
            self.annotations.functions.insert(to, annotation.clone());
        }
    }

    /// Moves all that the module records of `from` to `to`.
    pub fn move_function_properties(&mut self, from: FunctionId, to: FunctionId) {
        self.replace_function(from, Some(to));
        if let Some(annotation) = self.annotations.functions.shift_remove(&from) {
            self.annotations.functions.insert(to, annotation);
        }
    }

    /// Removes a function, which nothing may call, and all that the module records of it.
    pub fn remove_function(&mut self, function: FunctionId) {
        self.entries.retain(|entry| entry.function != function);
        self.replace_function(function, None);
        self.annotations.functions.shift_remove(&function);
        self.llvm[function].removed = true;
    }

    fn replace_function(&mut self, from: FunctionId, to: Option<FunctionId>) {
        for entry in &mut self.entries {
            if let Some(to) = to.filter(|_| entry.function == from) {
                entry.function = to;
            }
            if let StageState::Hull(hull) = &mut entry.state
                && hull.patch_constant_function == Some(from)
            {
                hull.patch_constant_function = to;
            }
        }
    }
}
