//! Orders and numbers the module-level things that text defines: structs, attribute groups and metadata nodes.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{AttributeSet, DebugKind, Function, Md, MdId, MdKind, Metadata, Module, TypeId, Value, ValueKind};

#[derive(Default)]
pub(super) struct Numbering<'a> {
    pub named_structs: Vec<TypeId>,
    /// The structs whose name is empty, in the order of their numbers.
    pub numbered_structs: Vec<TypeId>,
    pub attribute_groups: Vec<&'a AttributeSet>,
    pub nodes: Vec<MdId>,
    node_numbers: Vec<Option<u32>>,
    /// The numbers of the globals and functions whose name is empty.
    pub unnamed: FxHashMap<Value, u32>,
}

impl<'a> Numbering<'a> {
    pub fn new(module: &'a Module) -> Self {
        let mut numbering = Numbering { node_numbers: vec![None; module.metadata.count()], ..Numbering::default() };
        let structs = StructFinder::find(module).into_iter();
        (numbering.numbered_structs, numbering.named_structs) =
            structs.partition(|&ty| module.types.struct_name(ty) == Some(""));

        let globals = module.live_globals().map(|(id, global)| (id.value(), &global.name));
        let functions = module.live_functions().map(|(id, function)| (id.value(), &function.name));
        let unnamed = globals.chain(functions).filter_map(|(value, name)| name.is_empty().then_some(value));
        numbering.unnamed = unnamed.zip(0..).collect();

        for &node in module.metadata.named.iter().flat_map(|named| &named.nodes) {
            numbering.add_node(&module.metadata, node);
        }
        module.live_functions().for_each(|(_, function)| numbering.add_group(&function.attributes.function));
        module.live_functions().for_each(|(_, function)| numbering.add_function(&module.metadata, function));
        numbering
    }

    pub fn of_node(&self, node: MdId) -> Option<u32> {
        *self.node_numbers.get(node.index())?
    }

    pub fn of_group(&self, set: &AttributeSet) -> Option<u64> {
        self.attribute_groups.iter().position(|&known| known == set).map(|number| number as u64)
    }

    fn add_function(&mut self, metadata: &Metadata, function: &'a Function) {
        let body = &function.body;
        function.attachments.iter().for_each(|&(_, node)| self.add_node(metadata, node));
        for inst in body.placed() {
            let arguments = body.operands(inst).iter().filter_map(|operand| operand.as_metadata());
            for node in arguments.chain(body.attachments_of(inst).iter().map(|&(_, node)| node)) {
                self.add_node(metadata, node);
            }
            body.call_attributes.get(&inst).inspect(|attributes| self.add_group(&attributes.function));
        }
    }

    fn add_group(&mut self, set: &'a AttributeSet) {
        if !set.is_empty() && self.of_group(set).is_none() {
            self.attribute_groups.push(set);
        }
    }

    fn add_node(&mut self, metadata: &Metadata, root: MdId) {
        walk_metadata(metadata, root, |id| {
            let is_new = matches!(metadata.get(id), Md::Node { .. } | Md::Debug { .. }) && self.of_node(id).is_none();
            if is_new {
                self.node_numbers[id.index()] = Some(self.nodes.len() as u32);
                self.nodes.push(id);
            }
            is_new
        });
    }
}

/// Visits in preorder, entering the nodes for which `visit` returns true.
fn walk_metadata(metadata: &Metadata, root: MdId, mut visit: impl FnMut(MdId) -> bool) {
    let mut stack = SmallVec::<[MdId; 64]>::from_slice(&[root]);
    while let Some(id) = stack.pop() {
        if visit(id) {
            stack.extend(metadata.operands(id).iter().rev().flatten().copied());
            // In memory, and so in LLVM's numbering, the file comes first in everything but a variable.
            if !matches!(metadata.debug_kind(id), None | Some(DebugKind::GlobalVariable | DebugKind::LocalVariable)) {
                stack.extend(metadata.debug_operand(id, "file"));
            }
        }
    }
}

/// Lists the named structs that a module uses, in the order that LLVM meets them.
struct StructFinder<'a> {
    module: &'a Module,
    structs: Vec<TypeId>,
    seen_types: Vec<bool>,
    seen_constants: Vec<bool>,
}

impl StructFinder<'_> {
    fn find(module: &Module) -> Vec<TypeId> {
        let seen_types = vec![false; module.types.count()];
        let seen_constants = vec![false; module.constants.count()];
        let mut finder = StructFinder { module, structs: Vec::new(), seen_types, seen_constants };
        let seen_nodes = &mut vec![false; module.metadata.count()];
        for (_, global) in module.live_globals() {
            finder.visit_type(global.pointer_ty);
            global.initializer.inspect(|&initializer| finder.visit_constant(initializer));
        }
        for (_, function) in module.live_functions() {
            finder.visit_function(function, seen_nodes);
        }
        for &node in module.metadata.named.iter().flat_map(|named| &named.nodes) {
            finder.visit_metadata(node, seen_nodes);
        }
        finder.structs
    }

    fn visit_function(&mut self, function: &Function, seen_nodes: &mut [bool]) {
        let body = &function.body;
        self.visit_type(function.pointer_ty);
        for inst in body.placed() {
            self.visit_type(body[inst].ty);
            for &operand in body.operands(inst) {
                match operand.kind() {
                    ValueKind::Metadata(id) => self.visit_metadata(id, seen_nodes),
                    _ => self.visit_constant(operand),
                }
            }
            for &(_, node) in body.attachments_of(inst).iter().filter(|attachment| attachment.0 != MdKind::DBG) {
                self.visit_metadata(node, seen_nodes);
            }
        }
    }

    fn visit_metadata(&mut self, root: MdId, seen_nodes: &mut [bool]) {
        let metadata = &self.module.metadata;
        walk_metadata(metadata, root, |id| {
            metadata.as_value(id).inspect(|&value| self.visit_constant(value));
            !std::mem::replace(&mut seen_nodes[id.index()], true)
        });
    }

    fn visit_constant(&mut self, value: Value) {
        if let Some(id) = value.as_constant()
            && !std::mem::replace(&mut self.seen_constants[id.index()], true)
        {
            let constants = &self.module.constants;
            self.visit_type(constants.type_of(id));
            constants.operands(id).iter().for_each(|&operand| self.visit_constant(operand));
        }
    }

    fn visit_type(&mut self, root: TypeId) {
        if std::mem::replace(&mut self.seen_types[root.index()], true) {
            return;
        }
        let types = &self.module.types;
        let mut stack = vec![root];
        while let Some(ty) = stack.pop() {
            self.structs.extend(types.struct_name(ty).map(|_| ty));
            let child_count = types.children(ty).count();
            let children = (0..child_count).rev().filter_map(|position| types.child(ty, position));
            stack.extend(children.filter(|child| !std::mem::replace(&mut self.seen_types[child.index()], true)));
        }
    }
}
