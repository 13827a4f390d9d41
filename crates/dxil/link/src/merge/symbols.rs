//! Resolves functions by name, and copies variables.

use hlslc_dxil::{BREAK_CONDITION, GROUPSHARED_ADDRESS_SPACE, unmangled_name};
use hlslc_llvm::{Attribute, FunctionId, Global, GlobalId, Linkage, TypeId, Value};
use hlslc_source::{Code, Diagnostic, Diagnostics, Reported};
use rustc_hash::FxHashMap;

use super::{Merger, Of};
use crate::error;
use crate::library::Library;
use crate::shapes::have_same_leaves;

fn is_local(linkage: Linkage) -> bool {
    matches!(linkage, Linkage::Internal | Linkage::Private)
}

/// The definition that each name stands for. An inline function may have several, of which the first is taken.
pub(super) fn definitions<'a>(
    libraries: &'a [Library<'a>],
    diagnostics: &mut Diagnostics,
) -> Result<FxHashMap<&'a str, Of<FunctionId>>, Reported> {
    let mut definitions = FxHashMap::default();
    for (position, library) in libraries.iter().enumerate() {
        for (id, function) in library.module.llvm.defined_functions().filter(|(_, it)| !is_local(it.linkage)) {
            let own = Of(position, id);
            let known = definitions.entry(&*function.name).or_insert(own);
            if *known != own && function.linkage == Linkage::External {
                let Of(earlier, other) = std::mem::replace(known, own);
                if libraries[earlier].module.llvm[other].linkage == Linkage::External {
                    let (name, first, second) = (unmangled_name(&function.name), libraries[earlier].name, library.name);
                    let message = format!("the function '{name}' is defined in both '{first}' and '{second}'");
                    diagnostics.report(error(Code::DuplicateSymbol, message));
                }
            }
        }
    }
    diagnostics.check().map(|()| definitions)
}

impl Merger<'_> {
    /// The function of the merged module that a library means by one of its own. Its body is copied later.
    pub(super) fn function(&mut self, Of(library, id): Of<FunctionId>) -> Result<FunctionId, Diagnostic> {
        if let Some(known) = self.values.get(&Of(library, id.value())).and_then(|known| known.as_function()) {
            return Ok(known);
        }
        let function = &self.source(library).llvm[id];
        let ty = self.copy_type(Of(library, function.ty))?;
        let definition = self.definitions.get(&*function.name).copied().filter(|_| !is_local(function.linkage));
        let copy = match (definition, self.declarations.get(&*function.name)) {
            (Some(definition), _) if definition != Of(library, id) => self.function(definition)?,
            (None, Some(&declared)) if function.is_declaration() => declared,
            _ => self.declare(Of(library, id), ty)?,
        };
        if !self.can_call(ty, copy) {
            let what = format!("the function '{}'", unmangled_name(&function.name));
            let declares = |other: &Library<'_>| other.module.llvm.find_function(&function.name).is_some();
            let other = definition.map(|definition| definition.0).or(self.libraries.iter().position(declares));
            return Err(self.conflict(
                Code::TypeConflict,
                &what,
                [library, other.unwrap_or(library)],
                "the parameters",
            ));
        }
        self.values.insert(Of(library, id.value()), copy.value());
        Ok(copy)
    }

    fn declare(&mut self, Of(library, id): Of<FunctionId>, ty: TypeId) -> Result<FunctionId, Diagnostic> {
        let source = self.source(library);
        let function = &source.llvm[id];
        let target = &mut self.merged.target;
        let copy = target.llvm.add_function(function.name.clone(), ty, function.attributes.clone());
        target.llvm[copy].calling_convention = function.calling_convention;
        target.llvm[copy].attributes.function.remove(Attribute::AlwaysInline);
        if let Some(annotation) = source.annotations.functions.get(&id) {
            target.annotations.functions.insert(copy, annotation.clone());
        }
        if !function.is_declaration() {
            target.llvm[copy].linkage = Linkage::Internal;
            self.is_used[library] = true;
            self.pending.push_back((Of(library, id), copy));
            return Ok(copy);
        }
        self.declarations.insert(&function.name, copy);
        // A library can leave a function for a later link.
        if !target.is_library() {
            self.diagnostics.report(self.unresolved(library, &function.name));
        }
        Ok(copy)
    }

    fn unresolved(&self, library: usize, symbol: &str) -> Diagnostic {
        let (name, user) = (unmangled_name(symbol), self.libraries[library].name);
        let mut message = format!("'{user}' uses '{name}', which no library defines");
        let namesakes = self.definitions.iter().filter(|(defined, _)| unmangled_name(defined) == name);
        if let Some(other) = namesakes.map(|(_, definition)| definition.0).min() {
            message += &format!("; the one in '{}' has other parameters or another result", self.libraries[other].name);
        }
        error(Code::UnresolvedSymbol, message)
    }

    /// Whether a call made for the type `declared` suits `function`, once its pointers are cast.
    fn can_call(&mut self, declared: TypeId, function: FunctionId) -> bool {
        let (llvm, counts) = (&self.merged.target.llvm, &mut self.merged.counts);
        let (types, function) = (&llvm.types, &llvm[function]);
        let Some((result, parameters)) = types.signature(declared) else { return false };
        let agree = |(&first, &second): (&TypeId, &TypeId)| match types.pointee(first).zip(types.pointee(second)) {
            Some(pointees) if types.address_space(first) == types.address_space(second) => {
                have_same_leaves(types, counts, pointees.0, pointees.1)
            }
            _ => first == second,
        };
        let expected = &function.body.params;
        result == function.result && parameters.len() == expected.len() && parameters.iter().zip(expected).all(agree)
    }

    pub(super) fn copy_global(&mut self, Of(library, id): Of<GlobalId>) -> Result<Value, Diagnostic> {
        let global = &self.source(library).llvm[id];
        if let Some(outer) = self.shared_elsewhere(Of(library, id))? {
            return Ok(outer);
        }
        let ty = self.copy_type(Of(library, global.ty))?;
        let is_break_condition = global.name == BREAK_CONDITION;
        if let Some(known) = self.merged.break_condition.filter(|_| is_break_condition)
            && self.merged.target.llvm[known].ty == ty
        {
            return Ok(known.value());
        }
        let copy = self.merged.target.llvm.add_global(global.name.clone(), ty, global.address_space);
        if let Some((resource, position)) = self.libraries[library].resources.get(&id) {
            let index = self.merge_resource(Of(library, resource), &global.name, *position)?;
            self.merged.resource_variables.insert(copy, index);
            return Ok(copy.value());
        }
        self.copy_contents(library, global, copy)?;
        if is_break_condition {
            self.merged.break_condition = Some(copy);
        }
        Ok(copy.value())
    }

    fn copy_contents(&mut self, library: usize, global: &Global, copy: GlobalId) -> Result<(), Diagnostic> {
        let is_groupshared = global.address_space == GROUPSHARED_ADDRESS_SPACE;
        let initializer = global.initializer.filter(|_| !is_groupshared || is_local(global.linkage));
        if initializer.is_none() && !is_groupshared {
            return Err(self.unresolved(library, &global.name));
        }
        let initializer = initializer.map(|value| self.copy_value(Of(library, value))).transpose()?;
        let copy = &mut self.merged.target.llvm[copy];
        copy.linkage = if initializer.is_some() { Linkage::Internal } else { Linkage::External };
        (copy.initializer, copy.is_constant) = (initializer, global.is_constant);
        (copy.align, copy.unnamed_addr) = (global.align, global.unnamed_addr);
        Ok(())
    }
}
