//! Locals, statics and temporaries. Each leaf has a slot that holds its current SSA value.

mod copies;
mod indexing;
mod memory;
mod shared;
mod slots;
mod statics;
mod tracing;

use std::collections::BTreeMap;
use std::ops::Index;
use std::rc::Rc;

use hlslc_hl::{self as hl, GlobalId, LocalId, Modifiers, Storing, TypeId};
use hlslc_llvm::Value;
use hlslc_source::{Arena, define_id};

use crate::expression::Operand;
use crate::place::{Place, Root};
use crate::qualifiers::is_qualified;
use crate::{Leaves, Target, Walk};
use memory::Memory;
pub use slots::{Changes, IN_MEMORY, Mark, Slots};
pub use statics::Start;
pub use tracing::Tracer;

define_id!(pub VariableId);
define_id!(pub AliasId);

/// One life of a variable: a declaration that is walked again makes another.
pub struct Variable {
    pub ty: TypeId,
    pub first_slot: u32,
    /// Whether it keeps its first value.
    pub is_immutable: bool,
    modifiers: Modifiers,
    /// Whether an index that is not constant could send it to memory.
    pub has_array: bool,
    is_in_memory: bool,
    /// Whether it is a static that something writes.
    is_static: bool,
}

impl Variable {
    pub fn is_in_memory(&self) -> bool {
        self.is_in_memory
    }
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub enum Binding {
    Variable(VariableId),
    Alias(AliasId),
}

pub struct Variables {
    list: Arena<VariableId, Variable>,
    aliases: Arena<AliasId, Place>,
    locals: Vec<Option<Binding>>,
    statics: Vec<Option<Binding>>,
    /// The globals that may need initialising, in order. A library may have thousands of others, and as many functions.
    initialization_order: Rc<[GlobalId]>,
    /// The statics that several functions share, each with its first value if that is a constant, or else no leaves.
    shared_statics: BTreeMap<GlobalId, Leaves>,
    pub slots: Slots,
    memory: Memory,
}

impl Variables {
    pub fn new(program: &hl::Program) -> Self {
        let may_be_initialized = |&id: &GlobalId| {
            program.globals[id].storage == hl::Storage::Static || program.globals[id].initializer.is_some()
        };
        Variables {
            list: Arena::default(),
            aliases: Arena::default(),
            locals: vec![None; program.code.locals.len()],
            statics: vec![None; program.globals.len()],
            initialization_order: program.initialization_order().filter(may_be_initialized).collect(),
            shared_statics: BTreeMap::new(),
            slots: Slots::default(),
            memory: Memory::default(),
        }
    }

    fn bind(&mut self, local: LocalId, binding: Binding) {
        self.locals[local.index()] = Some(binding);
    }
}

impl Index<VariableId> for Variables {
    type Output = Variable;

    fn index(&self, id: VariableId) -> &Variable {
        &self.list[id]
    }
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Begins the life of a local.
    pub fn declare(&mut self, local: LocalId, initial: Option<Operand>) {
        let binding = self.initialize(local, initial);
        self.bind(local, binding);
    }

    /// Storage for `local` that holds `initial`, not yet bound to its name.
    pub fn initialize(&mut self, local: LocalId, initial: Option<Operand>) -> Binding {
        let is_immutable = initial.is_some() && !self.effects.is_written(local);
        self.create_storage(&self.code.locals[local], initial, is_immutable)
    }

    fn create_storage(&mut self, declaration: &hl::Variable, initial: Option<Operand>, is_immutable: bool) -> Binding {
        let may_skip_copy = self.options.takes_shortcuts && !is_qualified(declaration.modifiers);
        // An unbounded array has nothing to copy, even if an element is an `inout` argument.
        let is_open = self.types.is_open_array(declaration.ty);
        let leaves = match initial {
            Some(Operand::Immutable(place)) if is_open || (is_immutable && may_skip_copy) => {
                return Binding::Alias(self.variables.aliases.push(place));
            }
            Some(Operand::Expiring(id)) if may_skip_copy => return Binding::Variable(id),
            Some(operand) => self.read(operand),
            None => self.uninitialized(declaration.ty),
        };
        Binding::Variable(self.create_variable(declaration.ty, &leaves, is_immutable, declaration.modifiers))
    }

    /// The variable of `local` if its array is in memory, so that a new variable had better take it over than copy it.
    pub fn expiring_variable(&self, local: LocalId) -> Option<VariableId> {
        let Some(Binding::Variable(id)) = self.variables.locals[local.index()] else { return None };
        let variable = &self.variables[id];
        let is_free =
            !variable.is_immutable && !is_qualified(variable.modifiers) && !self.flow.outliving.contains_key(&local);
        (variable.is_in_memory && is_free).then_some(id)
    }

    /// Undefined, except that the target may give an object a first value.
    fn uninitialized(&mut self, ty: TypeId) -> Leaves {
        let mut leaves = Leaves::new();
        self.types.for_each_leaf(ty, &mut |leaf| {
            let object = self.types.object(leaf).and_then(|object| T::new_object(self, object));
            leaves.push(object.unwrap_or_else(|| self.builder.undef(self.leaf_type(leaf))));
        });
        self.rejoin(ty, &mut leaves);
        leaves
    }

    /// Lets `local` stand for `place`.
    pub fn alias(&mut self, local: LocalId, mut place: Place) -> Binding {
        place.add_modifiers(self.code.locals[local].modifiers);
        Binding::Alias(self.variables.aliases.push(place))
    }

    pub fn temporary(&mut self, ty: TypeId, leaves: &[Value]) -> Place {
        Place::new(Root::Variable(self.create_variable(ty, leaves, false, Modifiers::empty())), ty, Storing::default())
    }

    fn create_variable(
        &mut self,
        ty: TypeId,
        leaves: &[Value],
        is_immutable: bool,
        modifiers: Modifiers,
    ) -> VariableId {
        self.spend(leaves.len() as u32);
        let qualified = self.qualify(ty, modifiers, &[], leaves);
        let leaves = qualified.as_deref().unwrap_or(leaves);
        let first_slot = self.variables.slots.allocate(leaves);
        // Constants that never change are indexed in a table instead.
        let is_table = is_immutable && leaves.iter().all(|leaf| leaf.is_constant());
        let has_array = !is_table && self.has_array(ty);
        let variable =
            Variable { ty, first_slot, is_immutable, modifiers, has_array, is_in_memory: false, is_static: false };
        let id = self.variables.list.push(variable);
        if has_array {
            (0..).zip(leaves).for_each(|(leaf, &value)| self.write_through(id, leaf, value));
        }
        id
    }

    fn has_array(&self, ty: TypeId) -> bool {
        match self.types.get(ty) {
            hl::Type::Array { .. } => true,
            hl::Type::Struct(id) => self.types[id].fields.iter().any(|field| self.has_array(field.variable.ty)),
            _ => false,
        }
    }

    pub fn bound_place(&self, binding: Binding) -> Place {
        match binding {
            Binding::Alias(alias) => self.variables.aliases[alias].clone(),
            Binding::Variable(id) => {
                let mut place = Place::new(Root::Variable(id), self.variables[id].ty, Storing::default());
                place.add_modifiers(self.variables[id].modifiers);
                place
            }
        }
    }

    pub fn local_place(&mut self, local: LocalId) -> Place {
        // A local's own initialiser can mention it.
        let binding = self.variables.locals[local.index()].unwrap_or_else(|| self.initialize(local, None));
        self.bound_place(binding)
    }

    pub fn load_local(&mut self, local: LocalId) -> Leaves {
        if let Some(Binding::Variable(id)) = self.variables.locals[local.index()]
            && let Some(numeric) = self.types.numeric(self.variables[id].ty)
        {
            return Leaves::from_slice(self.variables.slots.run(self.variables[id].first_slot, numeric.shape.count()));
        }
        let place = self.local_place(local);
        self.load(&place)
    }

    /// Where `local` is kept, if its life has begun.
    pub fn root_of(&self, local: LocalId) -> Option<Root> {
        self.variables.locals[local.index()].map(|binding| match binding {
            Binding::Variable(id) => Root::Variable(id),
            Binding::Alias(alias) => self.variables.aliases[alias].root,
        })
    }

    /// Whether only code that names `local` can reach it. `this` may be a static, or lie in shared memory.
    pub fn is_private(&self, local: LocalId) -> bool {
        match self.root_of(local) {
            Some(Root::Variable(id)) => !self.variables[id].is_static,
            Some(Root::Groupshared(_) | Root::Static(_) | Root::Element(_)) | None => false,
            Some(Root::Memory(_) | Root::Uniform(_) | Root::View { .. } | Root::Stage { .. }) => true,
        }
    }

    /// Whether a variable index into `local` may need memory or selects. Tables, buffers and stage inputs need neither.
    pub fn is_dear_to_index(&self, local: LocalId) -> bool {
        let Some(binding) = self.variables.locals[local.index()] else { return true };
        let variable = self.bound_place(binding).variable().map(|id| &self.variables[id]);
        variable.is_some_and(|variable| variable.has_array || !self.has_array(variable.ty))
    }

    /// Whether reading `local` emits nothing.
    pub fn is_in_registers(&self, local: LocalId) -> bool {
        let variable = match self.variables.locals[local.index()] {
            Some(Binding::Variable(id)) => Some(id),
            Some(Binding::Alias(alias)) => self.variables.aliases[alias].variable(),
            None => None,
        };
        variable.is_some_and(|id| !self.variables[id].is_in_memory)
    }

    /// Ends the life of a local, whose values may not dominate the code that is walked next.
    pub fn forget(&mut self, local: LocalId) {
        self.variables.locals[local.index()] = None;
    }
}
