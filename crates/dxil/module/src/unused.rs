//! Removes the resources and variables that the code does not use.

use hlslc_llvm::{Body, CastOp, GlobalId, Linkage, Op, TypeId, Value, ValueKind, choices, pointer_root};
use rustc_hash::FxHashSet;

use crate::{DxilOp, Module, OpCall, Resource, ResourceClass, Resources};

const USED_LIST: &str = "llvm.used";

impl Module {
    /// Removes the resources of a final module that no used handle is made from. The others keep their ids.
    pub fn remove_resources_without_handles(&mut self) {
        let mut used = FxHashSet::default();
        for (_, function) in self.llvm.live_functions() {
            let body = &function.body;
            let operands: FxHashSet<Value> = body.placed().flat_map(|inst| body.operands(inst)).copied().collect();
            for inst in body.placed().filter(|inst| operands.contains(&inst.value())) {
                let Some(call) = OpCall::of(&self.llvm, body, inst) else { continue };
                used.extend(self.created_resource(body, call).map(|resource| (resource.properties.class, resource.id)));
                used.extend(self.chosen_ranges(body, call));
            }
        }
        for class in Resources::CLASSES {
            self.resources[class].retain(|resource| used.contains(&(class, resource.id)));
        }
    }

    /// The resources that a `createHandle` may name when its id is a phi, a select or a widened bool.
    fn chosen_ranges(&self, body: &Body, call: OpCall<'_>) -> Vec<(ResourceClass, u32)> {
        let class = call.immediate(&self.llvm, 0).and_then(|class| Resources::CLASSES.get(class as usize));
        let (DxilOp::CreateHandle, Some(&class), &[_, id, ..]) = (call.op, class, call.arguments) else {
            return Vec::new();
        };
        let ids = |choice: Value| match self.llvm.constants.as_int(choice) {
            Some(id) => id as u32..=id as u32,
            None if choice.as_inst().is_some_and(|inst| body[inst].op == Op::Cast(CastOp::ZExt)) => 0..=1,
            None => 0..=self.resources[class].iter().map(|resource| resource.id).max().unwrap_or(0),
        };
        let candidates =
            |choice| self.resources[class].iter().filter(move |resource| ids(choice).contains(&resource.id));
        choices(body, id).into_iter().flat_map(candidates).map(|resource| (class, resource.id)).collect()
    }

    /// Removes the resources whose global variable no code uses, with their variables, and renumbers the others.
    ///
    /// This is for high-level modules and libraries, whose code names resources by variable rather than by id.
    pub fn remove_resources_with_unused_symbols(&mut self) {
        let used = self.used_globals();
        for class in Resources::CLASSES {
            let mut kept = std::mem::take(&mut self.resources[class]);
            kept.retain(|resource| {
                let unused = self.variable_of(resource).filter(|global| !used[global.index()]);
                unused.inspect(|&global| self.llvm[global].removed = true).is_none()
            });
            (0..).zip(&mut kept).for_each(|(id, resource)| resource.id = id);
            self.resources[class] = kept;
        }
    }

    /// The global variable of a resource, unless it is gone.
    pub fn variable_of(&self, resource: &Resource) -> Option<GlobalId> {
        pointer_root(&self.llvm, &Body::default(), resource.symbol).as_global()
    }

    /// For each global variable, whether code or another variable's initialiser names it.
    fn used_globals(&self) -> Vec<bool> {
        let llvm = &self.llvm;
        let (mut used, mut seen) = (vec![false; llvm.globals.len()], vec![false; llvm.constants.count()]);
        let mut pending: Vec<Value> = llvm.live_globals().filter_map(|(_, global)| global.initializer).collect();
        let mut visit = |value: Value, pending: &mut Vec<Value>| match value.kind() {
            ValueKind::Global(global) => used[global.index()] = true,
            ValueKind::Constant(constant) if !std::mem::replace(&mut seen[constant.index()], true) => {
                pending.extend(llvm.constants.operands(constant));
            }
            _ => {}
        };
        for (_, function) in llvm.live_functions() {
            function
                .body
                .placed()
                .flat_map(|inst| function.body.operands(inst))
                .for_each(|&operand| visit(operand, &mut pending));
        }
        while let Some(value) = pending.pop() {
            visit(value, &mut pending);
        }
        used
    }

    /// Removes the variables that nothing uses, except for resources, LLVM's own lists and a library's exports.
    pub fn remove_unused_globals(&mut self) {
        if self.llvm.live_globals().next().is_none() {
            return;
        }
        let (mut used, is_library) = (self.used_globals(), self.is_library());
        self.resources
            .iter()
            .filter_map(|resource| self.variable_of(resource))
            .for_each(|global| used[global.index()] = true);
        for (global, used) in self.llvm.globals.iter_mut().zip(used) {
            let is_export = is_library && global.linkage == Linkage::External && global.initializer.is_some();
            global.removed |= !used && !is_export && !global.name.starts_with("llvm.");
        }
    }

    /// The variables that `llvm.used` keeps alive.
    pub fn pinned_globals(&self) -> Vec<GlobalId> {
        let list = self.llvm.find_global(USED_LIST).and_then(|list| self.llvm[list].initializer?.as_constant());
        let members = list.map_or(&[][..], |list| self.llvm.constants.operands(list));
        members.iter().filter_map(|&member| pointer_root(&self.llvm, &Body::default(), member).as_global()).collect()
    }

    /// Makes `globals` the contents of `llvm.used`, which is removed if there are none.
    pub fn set_pinned_globals(&mut self, globals: &[GlobalId]) {
        let llvm = &mut self.llvm;
        if let Some(old) = llvm.find_global(USED_LIST) {
            llvm[old].removed = true;
        }
        if globals.is_empty() {
            return;
        }
        let pointer = llvm.types.pointer(TypeId::I8, 0);
        let cast = |&global: &GlobalId| {
            let op =
                if llvm.globals[global.index()].address_space == 0 { CastOp::BitCast } else { CastOp::AddrSpaceCast };
            llvm.constants.cast(op, global.value(), pointer)
        };
        let members: Vec<Value> = globals.iter().map(cast).collect();
        let ty = llvm.types.array(pointer, members.len() as u64);
        let (list, initializer) = (llvm.add_global(USED_LIST, ty, 0), llvm.constants.aggregate(ty, &members));
        let list = &mut llvm[list];
        (list.initializer, list.linkage, list.section) =
            (Some(initializer), Linkage::Appending, Some("llvm.metadata".into()));
    }
}
