//! The declarations of the program's functions, with their attributes and annotations.

use hlslc_d3d12::declare;
use hlslc_hl::FunctionId;
use hlslc_llvm::{self as llvm, Attribute, Linkage};

use crate::exporter::Exporter;

impl Exporter<'_> {
    /// The LLVM function for `id`. The first call declares it, as an internal function, and queues its body.
    pub fn function(&mut self, id: FunctionId) -> llvm::FunctionId {
        if let Some(declared) = self.functions[id.index()] {
            return declared;
        }
        let declared = self.declare_function(id, declare::function_name(self.source, id));
        let (function, source) = (&mut self.module.llvm[declared], &self.program.functions[id]);
        if source.body.is_some() {
            if !source.is_noinline() {
                function.attributes.function.insert(Attribute::AlwaysInline);
            }
            function.linkage = Linkage::Internal;
        }
        self.undefined.push(id);
        declared
    }

    /// Declares an external function.
    pub fn declare_function(&mut self, id: FunctionId, name: String) -> llvm::FunctionId {
        let name = self.unique_name(name);
        let declared = self.declarer.function(&mut self.module, &self.program.functions[id], name);
        self.functions[id.index()] = Some(declared);
        declared
    }
}
