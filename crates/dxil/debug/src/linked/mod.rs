//! Describes linked code with the debug nodes of its libraries, which become one compile unit.

mod bodies;
mod importer;

use hlslc_dxil::Sources;
use hlslc_link::Trace;
use hlslc_llvm::{self as llvm, FunctionId, MdId, Metadata};
use rustc_hash::{FxHashMap, FxHashSet};

use self::bodies::BodyDescriber;
use self::importer::Importer;
use crate::nodes::{self, Members};
use crate::{Argument, Level, Options, Origin};

/// What a module was linked from.
pub struct Linked<'a> {
    trace: &'a Trace,
    options: &'a Options,
    /// Those of all libraries. The main file and the macros are those of the entry point's.
    sources: Sources,
    /// By library, each file that has the name of another with other text, and its new name.
    renamed: Vec<Vec<(String, String)>>,
    /// The library that defines each function, and its subprogram there.
    subprograms: FxHashMap<FunctionId, (usize, MdId)>,
}

/// The nodes that the compile units of `module` list under `field`.
fn listed<'m>(module: &'m hlslc_dxil::Module, field: &'m str) -> impl Iterator<Item = MdId> + 'm {
    let metadata = &module.llvm.metadata;
    let lists = module.debug_compile_units().iter().filter_map(move |&unit| metadata.debug_operand(unit, field));
    lists.flat_map(|list| metadata.operands(list)).flatten().copied()
}

fn described(trace: &Trace) -> impl Iterator<Item = (usize, &hlslc_dxil::Module)> {
    let used = trace.libraries.iter().enumerate().filter(|(_, library)| library.is_used);
    used.filter_map(|(index, library)| Some((index, library.debug_module.as_ref()?)))
}

impl<'a> Linked<'a> {
    pub fn new(trace: &'a Trace, options: &'a Options) -> Self {
        let mut subprograms = FxHashMap::default();
        for (library, module) in described(trace) {
            let (metadata, symbols) = (&module.llvm.metadata, &trace.libraries[library].symbols);
            let function =
                |node| symbols.get(&metadata.as_value(metadata.debug_operand(node, "function")?)?)?.as_function();
            subprograms
                .extend(listed(module, "subprograms").filter_map(|node| Some((function(node)?, (library, node)))));
        }
        let main = trace.functions.first().and_then(|entry| subprograms.get(&entry.function)).map(|found| found.0);
        let mut libraries: Vec<_> = described(trace).collect();
        libraries.sort_by_key(|library| Some(library.0) != main);

        let (mut sources, mut renamed) = (Sources::default(), vec![Vec::new(); trace.libraries.len()]);
        let mut indices = FxHashMap::default();
        for (library, mut own) in libraries.into_iter().filter_map(|(index, module)| Some((index, module.sources()?))) {
            own.files.sort_by_key(|(name, _)| *name != own.main_file);
            if sources.files.is_empty() {
                (sources.main_file, sources.defines) = (own.main_file, own.defines);
            }
            for (mut name, text) in own.files.into_iter().filter(|(name, _)| !name.is_empty()) {
                if indices.get(&name).is_some_and(|&index: &usize| sources.files[index].1 != text) {
                    let new = format!("{}/{name}", trace.libraries[library].name);
                    renamed[library].push((std::mem::replace(&mut name, new.clone()), new));
                }
                indices.entry(name.clone()).or_insert_with(|| {
                    sources.files.push((name, text));
                    sources.files.len() - 1
                });
            }
        }
        sources.arguments = options.arguments.iter().flat_map(Argument::words).collect();
        Linked { trace, options, sources, renamed, subprograms }
    }

    /// The subprograms that the code has reached, and each enum and global of the libraries.
    fn add_members(&self, importer: &mut Importer<'_>, llvm: &mut llvm::Module, members: &mut Members) {
        let mut seen = FxHashSet::default();
        for (library, module) in described(self.trace) {
            let metadata = &module.llvm.metadata;
            for (field, list) in [("enums", &mut members.enums), ("globals", &mut members.globals)] {
                let nodes = listed(module, field)
                    .filter(|&node| shared_name(metadata, node).is_none_or(|name| seen.insert((field, name))));
                list.extend(nodes.filter_map(|node| importer.node(llvm, library, node)).map(Some));
            }
            members
                .subprograms
                .extend(listed(module, "subprograms").filter_map(|node| importer.known(library, node)).map(Some));
        }
    }
}

/// The name of a global that several libraries may declare, as they do a resource.
fn shared_name(metadata: &Metadata, node: MdId) -> Option<[Option<&str>; 2]> {
    let text = |field| metadata.as_str(metadata.debug_operand(node, field)?);
    (metadata.debug_number(node, "isLocal") == Some(0)).then(|| ["name", "linkageName"].map(text))
}

impl Origin for Linked<'_> {
    fn options(&self) -> &Options {
        self.options
    }

    fn sources(&self) -> Sources {
        self.sources.clone()
    }

    fn add_nodes(&self, llvm: &mut llvm::Module) -> Option<MdId> {
        described(self.trace).next().filter(|_| self.options.level == Level::Lines)?;
        let file = nodes::file(&mut llvm.metadata, &self.sources.main_file);
        let (unit, mut members) = (nodes::compile_unit(&mut llvm.metadata, file), Members::default());
        let mut importer = Importer::new(self.trace, &self.renamed, llvm, unit);
        for traced in &self.trace.functions {
            let own = self.subprograms.get(&traced.function);
            let own = own.and_then(|&(library, node)| importer.node(llvm, library, node)).unwrap_or_else(|| {
                let made = nodes::artificial_subprogram(llvm, traced.function, file);
                members.subprograms.push(Some(made));
                made
            });
            BodyDescriber::new(self.trace, &mut importer, llvm, own).describe(traced);
        }
        self.add_members(&mut importer, llvm, &mut members);
        members.complete(&mut llvm.metadata, unit);
        Some(unit)
    }
}
