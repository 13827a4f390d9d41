//! Global variables and resources, and where each global of the program is found.

use hlslc_d3d12::declare;
use hlslc_dxil::{GROUPSHARED_ADDRESS_SPACE, ResourceClass, ResourceProperties};
use hlslc_hl::interface::{Origin, Resource, ResourceId};
use hlslc_hl::{GlobalId, Modifiers, Storage, TypeId};
use hlslc_llvm::{self as llvm, Linkage, Value};

use crate::exporter::Exporter;

/// The global that stands for a block, a view or an array of views.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ConstantBuffer {
    pub symbol: llvm::GlobalId,
    /// The struct of one buffer's members.
    pub contents: llvm::TypeId,
    pub properties: Value,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Home {
    Variable(llvm::GlobalId),
    /// A constant scalar or vector, in memory form. It needs no variable.
    Constant(Value),
    Member {
        buffer: ConstantBuffer,
        index: u32,
    },
    View(ConstantBuffer),
}

impl Exporter<'_> {
    /// Declares every resource, used or not. DXC's passes split off those that lie inside constant buffers.
    pub fn declare_resources(&mut self) {
        for (id, resource) in self.source.interface.resources.iter() {
            let mut properties = declare::resource_properties(self.source, id);
            let symbol = match resource.origin {
                Origin::Field { .. } => continue,
                Origin::Global(global) if !resource.holds_constants() => self.declare_variable(global),
                _ => {
                    let symbol = self.declare_constant_buffer(id, resource, properties);
                    properties.class = ResourceClass::CBuffer;
                    symbol
                }
            };
            let name = self.program.text(resource.name).to_owned();
            self.module.resources.add(name, symbol.value(), resource.binding, properties);
        }
    }

    fn declare_constant_buffer(
        &mut self,
        id: ResourceId,
        resource: &Resource,
        properties: ResourceProperties,
    ) -> llvm::GlobalId {
        let ty = self.declarer.resource_type(&mut self.module, id);
        let symbol = self.add_global(self.program.text(resource.name).to_owned(), ty, 0);
        let module = &mut self.module.llvm;
        module[symbol].is_constant = true;
        let contents = if let llvm::Type::Array { element, .. } = module.types.get(ty) { element } else { ty };
        let buffer = ConstantBuffer { symbol, contents, properties: properties.to_constant(module) };
        match &resource.origin {
            Origin::Block { members, .. } => {
                for (index, member) in (0..).zip(members) {
                    self.homes[member.index()] = Some(Home::Member { buffer, index });
                }
            }
            Origin::Global(global) | Origin::Field { global, .. } => {
                self.homes[global.index()] = Some(Home::View(buffer))
            }
        }
        symbol
    }

    /// Where `id` is found. A static or groupshared variable is declared when it is first asked for.
    pub fn home(&mut self, id: GlobalId) -> Home {
        if let Some(home) = self.homes[id.index()] {
            return home;
        }
        let global = &self.program.globals[id];
        if global.storage != Storage::Static {
            return Home::Variable(self.declare_variable(id));
        }
        let variable = &global.variable;
        let known = global.initializer.and_then(|initializer| self.initial_value(variable, initializer));
        let is_constant = known.is_some() && variable.modifiers.contains(Modifiers::CONST);
        let value = known.unwrap_or_else(|| self.zero(variable.ty));
        if is_constant
            && self.program.types.numeric(variable.ty).is_some()
            && !self.program.types.is_matrix(variable.ty)
        {
            return *self.homes[id.index()].insert(Home::Constant(value));
        }
        let symbol = self.declare_variable(id);
        let declared = &mut self.module.llvm[symbol];
        (declared.linkage, declared.initializer, declared.is_constant) = (Linkage::Internal, Some(value), is_constant);
        Home::Variable(symbol)
    }

    /// Whether code must run before the entry point to give `id` its first value.
    pub fn needs_initializing(&mut self, id: GlobalId) -> bool {
        let global = &self.program.globals[id];
        match global.initializer {
            _ if global.storage != Storage::Static || global.variable.ty == TypeId::STRING => false,
            Some(initializer) => !self.is_initial_value(initializer),
            None => self.needs_construction(global.variable.ty),
        }
    }

    fn declare_variable(&mut self, id: GlobalId) -> llvm::GlobalId {
        let global = &self.program.globals[id];
        let ty = self.memory_type(global.variable.ty);
        let address_space = if global.storage == Storage::Groupshared { GROUPSHARED_ADDRESS_SPACE } else { 0 };
        let symbol = self.add_global(declare::global_name(self.source, id), ty, address_space);
        self.homes[id.index()] = Some(Home::Variable(symbol));
        symbol
    }

    fn add_global(&mut self, name: String, ty: llvm::TypeId, address_space: u32) -> llvm::GlobalId {
        let name = self.unique_name(name);
        self.module.llvm.add_global(name, ty, address_space)
    }
}
