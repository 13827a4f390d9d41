//! Finds which ids are written, and which variables each function uses.

use rustc_hash::FxHashSet;
use spirv::Op;

use crate::{Id, Instruction, Instructions, Module};

pub(super) struct Uses {
    function: Option<Id>,
    /// Each once: those that are kept, and then the others as they are first used.
    pub variables: Vec<Id>,
}

#[derive(Default)]
pub(super) struct Liveness {
    is_live: Vec<bool>,
    /// The positions of the declarations, and of the decorations, that are written.
    declarations: Vec<u32>,
    decorations: Vec<u32>,
    /// In the order of the module's functions.
    pub functions: Vec<Uses>,
}

fn ids_in(instruction: Instruction<'_>) -> impl Iterator<Item = Id> {
    instruction.ty.into_iter().chain(instruction.operands.iter().filter_map(|operand| operand.as_id()))
}

fn positions(list: &Instructions, is_chosen: impl Fn(&Instruction) -> bool) -> Vec<u32> {
    let mut positions = Vec::with_capacity(list.len());
    positions.extend((0..list.len() as u32).filter(|&position| is_chosen(&list.get(position as usize))));
    positions
}

impl Liveness {
    pub fn of(module: &Module) -> Liveness {
        let mut live = Liveness { is_live: vec![false; module.id_bound()], ..Liveness::default() };
        let mut pending: Vec<Id> = module.kept.iter().map(|kept| kept.0).collect();
        pending.extend(module.execution_modes.iter().chain(module.sources.iter()).flat_map(ids_in));
        let mut last_user = vec![u32::MAX; module.id_bound()];
        for code in &module.functions {
            live.scan(module, code, &mut last_user, &mut pending);
        }
        while !pending.is_empty() {
            while let Some(id) = pending.pop() {
                if !std::mem::replace(&mut live.is_live[id.index()], true) {
                    pending.extend(module.declaration(id).into_iter().flat_map(ids_in));
                }
            }
            live.decorations = positions(&module.annotations.decorations, |it| live.has_target_of(it));
            pending.extend(live.decorations_with_ids(module).flat_map(ids_in).filter(|&id| !live.has(id)));
        }
        let is_written = |it: &Instruction| it.result.map_or_else(|| live.has_target_of(it), |id| live.has(id));
        live.declarations = positions(&module.declarations, is_written);
        live
    }

    /// Adds the declarations that `code` uses to `pending`.
    fn scan(&mut self, module: &Module, code: &Instructions, last_user: &mut [u32], pending: &mut Vec<Id>) {
        let (user, function) = (self.functions.len() as u32, code.get(0).result);
        let mut variables = Vec::new();
        let mut note_first = |id: Id| {
            if let Some(declaration) = module.declaration(id) {
                pending.push(id);
                variables.extend(declaration.is(Op::Variable).then_some(id));
            }
        };
        let mut is_first = |id: Id| std::mem::replace(&mut last_user[id.index()], user) != user;
        module.kept.iter().filter(|kept| kept.1 == function && is_first(kept.0)).for_each(|kept| note_first(kept.0));
        for instruction in code.iter() {
            ids_in(instruction).filter(|&id| is_first(id)).for_each(&mut note_first);
            if let Some(result) = instruction.result {
                is_first(result);
                self.is_live[result.index()] = true;
            }
        }
        self.functions.push(Uses { function, variables });
    }

    #[inline]
    pub fn has(&self, id: Id) -> bool {
        self.is_live[id.index()]
    }

    /// Whether the first operand is live, which a name, a decoration or a forward pointer is about.
    #[inline]
    pub fn has_target_of(&self, instruction: &Instruction<'_>) -> bool {
        instruction.id(0).is_some_and(|target| self.has(target))
    }

    pub fn declarations<'a>(&'a self, module: &'a Module) -> impl Iterator<Item = Instruction<'a>> {
        self.declarations.iter().map(|&position| module.declarations.get(position as usize))
    }

    pub fn decorations<'a>(&'a self, module: &'a Module) -> impl Iterator<Item = Instruction<'a>> {
        self.decorations.iter().map(|&position| module.annotations.decorations.get(position as usize))
    }

    /// The operands of decorations that were declared after what they decorate, with all that those refer to.
    pub fn needed_before_their_targets(&self, module: &Module) -> FxHashSet<Id> {
        let mut pending = Vec::new();
        for decoration in self.decorations_with_ids(module) {
            let target = decoration.id(0).map(|id| module.position(id));
            pending.extend(ids_in(decoration).filter(|&id| Some(module.position(id)) > target));
        }
        let mut needed = FxHashSet::default();
        while let Some(id) = pending.pop() {
            pending.extend(module.declaration(id).filter(|_| needed.insert(id)).into_iter().flat_map(ids_in));
        }
        needed
    }

    fn decorations_with_ids<'a>(&'a self, module: &'a Module) -> impl Iterator<Item = Instruction<'a>> {
        self.decorations(module).filter(|it| it.is(Op::DecorateId))
    }

    pub fn variables_of(&self, function: Id) -> &[Id] {
        self.functions.iter().find(|uses| uses.function == Some(function)).map_or(&[], |uses| &uses.variables)
    }
}
