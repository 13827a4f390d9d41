//! Global variables: uniforms, resources, statics and group-shared memory.

use hlslc_d3d12::declare;
use hlslc_hl::{self as hl, Scope, Storage};
use hlslc_llvm::{DebugKind, MdId, Value};
use hlslc_source::Symbol;
use hlslc_walk::trace::GlobalColumn;
use rustc_hash::FxHashMap;

use crate::describer::Describer;

impl Describer<'_> {
    pub fn globals(&mut self, unit: MdId) -> Vec<Option<MdId>> {
        let stored: FxHashMap<_, _> = self.llvm.live_globals().map(|(id, global)| (global.name.clone(), id)).collect();
        let mut nodes = Vec::new();
        for (id, global) in self.program.globals.iter() {
            if !self.is_shown(id, global) {
                continue;
            }
            let Some(ty) = self.declared_type(&global.variable) else { continue };
            let (name, symbol) = (self.program.text(global.variable.name), declare::global_name(self.code.source, id));
            let address = stored.get(&symbol).map(|variable| variable.value());
            nodes.push(Some(self.global(global, unit, [name, &symbol], ty, address)));
        }
        let columns = self.code.trace.columns.iter().filter_map(|column| self.global_column(column, unit));
        nodes.extend(columns.map(Some));
        nodes
    }

    /// What a header declares and the shader never names would be most of the nodes, and has no value to show.
    fn is_shown(&self, id: hl::GlobalId, global: &hl::Global) -> bool {
        let is_named = self.code.source.interface.is_named[id.index()];
        (is_named || self.origin.files.is_in_main_file(global.variable.span.start))
            && self.program.is_written_name(global.variable.name)
    }

    /// A field of a struct, or of an array of them, that is stored on its own: a variable named `global.field`.
    fn global_column(&mut self, &GlobalColumn { global, column, variable }: &GlobalColumn, unit: MdId) -> Option<MdId> {
        let global = &self.program.globals[global];
        let leaf = self.layouts.leaf(global.variable.ty, column).filter(|leaf| !leaf.fields.is_empty())?;
        let path = [global.variable.name].into_iter().chain(leaf.fields).filter(|&name| name != Symbol::EMPTY);
        let name = Vec::from_iter(path.map(|name| self.program.text(name))).join(".");
        let lengths: Vec<_> = leaf.arrays.iter().map(|array| Some(array.1)).collect();
        let (element, extent) = (self.plain_type(leaf.owner)?, self.layouts.extent(leaf.owner));
        let (ty, symbol) = (self.array_type(element, extent, &lengths), self.llvm[variable].name.clone());
        Some(self.global(global, unit, [&name, &symbol], ty, Some(variable.value())))
    }

    fn global(
        &mut self,
        global: &hl::Global,
        unit: MdId,
        [name, symbol]: [&str; 2],
        ty: MdId,
        address: Option<Value>,
    ) -> MdId {
        // As in DXC, a static member belongs to what is around its struct.
        let mut scope = global.scope;
        while let Scope::Struct(id) = scope {
            scope = self.program.types[id].scope;
        }
        let scope = match scope {
            Scope::Function(function) => ("scope", self.subprogram(function)),
            scope => self.scope(scope).unwrap_or(("scope", unit)),
        };
        let site = self.site(global.variable.span.start);
        let mut operands = vec![("name", self.text(name)), scope, ("file", site.file), ("type", ty)];
        operands.extend((symbol != name).then(|| ("linkageName", self.text(symbol))));
        operands.extend(address.map(|address| ("variable", self.llvm.metadata.value(address))));
        let is_local = if global.storage == Storage::Static { 1 } else { 0 };
        self.node(
            DebugKind::GlobalVariable,
            &operands,
            &[("line", site.line), ("isLocal", is_local), ("isDefinition", 1)],
        )
    }
}
