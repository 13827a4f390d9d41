//! Edits of what reflection sees: the names of resources, and annotations.

use crate::import::TypeImporter;
use crate::{Module, Resource, UNBOUNDED, register_letter};

impl Module {
    /// Puts `prefix` before the name of every resource and of its variable.
    pub fn prefix_resource_names(&mut self, prefix: &str) {
        self.rename_resources(|resource| Some(format!("{prefix}{}", resource.name)));
    }

    /// Names every bound resource after its first register, as in `prefix.t3.space1`.
    pub fn name_resources_by_binding(&mut self, prefix: &str) {
        self.rename_resources(|Resource { binding, properties, .. }| {
            let (letter, dot) = (register_letter(properties.class), if prefix.is_empty() { "" } else { "." });
            (binding.slot != UNBOUNDED).then(|| format!("{prefix}{dot}{letter}{}.space{}", binding.slot, binding.space))
        });
    }

    fn rename_resources(&mut self, new_name: impl Fn(&Resource) -> Option<String>) {
        let mut resources = std::mem::take(&mut self.resources);
        for resource in resources.iter_mut() {
            let Some(name) = new_name(resource) else { continue };
            if let Some(global) = self.variable_of(resource).filter(|_| self.llvm.find_global(&name).is_none()) {
                self.llvm[global].name = name.clone();
            }
            resource.name = name;
        }
        self.resources = resources;
    }

    /// Removes the names of instructions and blocks. As in DXC, parameters keep theirs.
    pub fn strip_local_names(&mut self) {
        for function in &mut self.llvm.functions {
            function.body.names.retain(|value, _| matches!(value.kind(), hlslc_llvm::ValueKind::Argument(_)));
        }
    }

    /// Removes the names of local values, unused variables and struct annotations, and outside a library the names
    /// of resources. A library keeps the annotations that linking needs.
    pub fn strip_reflection(&mut self) {
        self.strip_local_names();
        self.remove_unused_globals();
        if self.is_library() {
            return self.prune_annotations();
        }
        self.annotations.structs.clear();
        self.resources.iter_mut().for_each(|resource| resource.name.clear());
    }

    /// Removes the annotations of removed functions, and of structs that no resource or function involves.
    pub fn prune_annotations(&mut self) {
        let (llvm, annotations) = (&self.llvm, &mut self.annotations);
        annotations.functions.retain(|&function, _| !llvm[function].removed);
        let of_resources = self.resources.iter().filter_map(|resource| resource.declared_type(llvm));
        let of_functions = annotations.functions.keys().map(|&function| llvm[function].ty);
        let reached = llvm.types.reached_from(of_resources.chain(of_functions));
        annotations.structs.retain(|ty, _| reached.contains(ty));
    }

    /// Takes back the resource names, struct annotations and signature masks that stripping removed, from the module
    /// of a container's `STAT` part. Resources are matched by class and id, and structs by name.
    pub fn restore_reflection(&mut self, reflection: &Module) {
        for resource in self.resources.iter_mut().filter(|resource| resource.name.is_empty()) {
            if let Some(named) = reflection.resources.get(resource.properties.class, resource.id) {
                resource.name = named.name.clone();
            }
        }
        let mut importer = TypeImporter::new(&reflection.llvm.types, &mut self.llvm.types);
        for (&ty, annotation) in &reflection.annotations.structs {
            let mut annotation = annotation.clone();
            annotation.argument_types_mut().for_each(|ty| *ty = importer.import(*ty));
            self.annotations.structs.insert(importer.import(ty), annotation);
        }
        self.derive_signature_usage();
    }
}
