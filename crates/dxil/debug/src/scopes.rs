//! Namespaces, subprograms and lexical blocks.

use hlslc_d3d12::declare;
use hlslc_hl::{self as hl, Direction, Scope};
use hlslc_llvm::{self as llvm, DebugKind, MdId, Sharing};
use hlslc_walk::trace::{FrameId, FunctionTrace};

use crate::describer::{Describer, Site};
use crate::{dwarf, nodes};

impl Describer<'_> {
    /// The field for the namespace or struct around a declaration, if there is one.
    pub fn scope(&mut self, scope: Scope) -> Option<(&'static str, MdId)> {
        let node = match scope {
            Scope::File | Scope::Function(_) => return None,
            Scope::Struct(id) => self.struct_type(id),
            Scope::Namespace(id) => {
                let hl::Namespace { name, scope } = self.program.namespaces[id];
                let fields = [self.name(name), self.scope(scope), Some(("file", self.site(0).file))];
                self.node(DebugKind::Namespace, &Vec::from_iter(fields.into_iter().flatten()), &[])
            }
        };
        Some(("scope", node))
    }

    /// The subprogram of a function of the module. One without a trace was made by the compiler.
    pub fn own_subprogram(&mut self, id: llvm::FunctionId, trace: Option<&FunctionTrace>) -> MdId {
        let (symbol, function) = (self.llvm[id].name.clone(), self.llvm.metadata.value(id));
        if let Some(trace) = trace {
            return self.new_subprogram(trace.frames[FrameId::OUTERMOST].function, &symbol, Some(function));
        }
        let file = self.site(0).file;
        let node = nodes::artificial_subprogram(self.llvm, id, file);
        self.members.subprograms.push(Some(node));
        node
    }

    pub fn subprogram(&mut self, source: hl::FunctionId) -> MdId {
        let known = self.known.functions.get(&source).copied();
        known.unwrap_or_else(|| self.new_subprogram(source, &declare::function_name(self.code.source, source), None))
    }

    fn new_subprogram(&mut self, source: hl::FunctionId, symbol: &str, code: Option<MdId>) -> MdId {
        let function = &self.program.functions[source];
        let start = function.result.span.start;
        let (head, brace) = (self.site(start), self.site(self.code.outline.body_of(start).unwrap_or(start)));
        let mut name = String::new();
        self.program.spell_instance(&mut name, self.program.text(function.result.name), &function.template_arguments);

        let scope = self.scope(function.scope).unwrap_or(("scope", head.file));
        let mut operands =
            vec![("name", self.text(&name)), scope, ("file", head.file), ("type", self.signature(function))];
        operands.extend((symbol != name).then(|| ("linkageName", self.text(symbol))));
        operands.extend(code.map(|code| ("function", code)));
        operands.extend(self.template_parameters(&function.template_arguments, &[]));
        let numbers =
            [("line", head.line), ("scopeLine", brace.line), ("isDefinition", 1), ("flags", dwarf::FLAG_PROTOTYPED)];
        let subprogram = self.node(DebugKind::Subprogram, &operands, &numbers);
        self.members.subprograms.push(Some(subprogram));
        self.known.functions.entry(source).or_insert(subprogram);
        subprogram
    }

    /// The result comes first, and is null for `void`.
    fn signature(&mut self, function: &hl::Function) -> MdId {
        let mut types = vec![self.declared_type(&function.result)];
        for (position, parameter) in function.parameters.iter().enumerate() {
            let variable = &self.program.code.locals[parameter.local];
            let ty = self.declared_type(variable);
            let is_reference = parameter.direction != Direction::In || (function.is_method && position == 0);
            // As in DXC, an array is never one.
            let is_reference = is_reference && !self.program.types.is_array(variable.ty);
            types.push(ty.map(|ty| if is_reference { self.modified(dwarf::TAG_REFERENCE, ty) } else { ty }));
        }
        let types = self.llvm.metadata.node(&types);
        self.node(DebugKind::SubroutineType, &[("types", types)], &[])
    }

    /// The scope that `blocks`, innermost first, make in a subprogram.
    pub fn block(&mut self, subprogram: MdId, blocks: &[u32]) -> MdId {
        blocks.iter().rfold(subprogram, |outer, &start| {
            self.known.blocks.get(&(subprogram, start)).copied().unwrap_or_else(|| {
                let site = self.site(start);
                let block = self.new_block(outer, site);
                self.known.blocks.insert((subprogram, start), block);
                block
            })
        })
    }

    /// A location has the file of its scope. LLVM's own node for a change of file is one that RenderDoc cannot read.
    pub fn in_file_of(&mut self, scope: MdId, site: Site) -> MdId {
        if self.llvm.metadata.debug_operand(scope, "file") == Some(site.file) {
            return scope;
        }
        self.known.foreign_blocks.get(&(scope, site.file)).copied().unwrap_or_else(|| {
            let block = self.new_block(scope, site);
            *self.known.foreign_blocks.entry((scope, site.file)).or_insert(block)
        })
    }

    fn new_block(&mut self, outer: MdId, site: Site) -> MdId {
        let (operands, numbers) =
            ([("scope", outer), ("file", site.file)], [("line", site.line), ("column", site.column)]);
        self.llvm.metadata.new_debug_node(DebugKind::LexicalBlock, &operands, &numbers, Sharing::Distinct)
    }
}
