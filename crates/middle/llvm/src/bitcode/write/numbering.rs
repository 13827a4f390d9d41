//! Finds what a module reaches, and gives each thing its number in the file.
//!
//! Whatever a thing is made of comes before it, except around a cycle of metadata. Every constant is module-level.

use super::WriteOptions;
use super::value_numbers::ValueNumbers;
use crate::Value;
use crate::{Attributes, Body, Constant, ConstantId, DebugKind, Function, Md, MdId, MdKind, Module, Op, Type, TypeId};

/// The number of whatever is not written.
pub const ABSENT: u32 = u32::MAX;
/// The number of whatever is reached but not yet numbered.
const REACHED: u32 = u32::MAX - 1;
const TYPICAL_DEPTH: usize = 16;

pub struct Numbering<'a> {
    module: &'a Module,
    pub types: Vec<TypeId>,
    pub constants: Vec<ConstantId>,
    pub metadata: Vec<MdId>,
    pub attribute_lists: Vec<&'a Attributes>,
    /// How many globals, functions and constants there are.
    pub value_count: u32,
    /// Whether any instruction or function has an attachment, and so needs the names of kinds.
    pub has_attachments: bool,
    pub values: ValueNumbers,
    type_numbers: Vec<u32>,
    metadata_numbers: Vec<u32>,
    type_stack: Vec<(TypeId, usize)>,
    metadata_stack: Vec<(MdId, usize)>,
}

impl<'a> Numbering<'a> {
    pub fn new(module: &'a Module, options: &WriteOptions<'_>) -> Self {
        let (mut values, mut value_count) = (ValueNumbers::new(module), 0);
        let globals = module.live_globals().map(|(id, _)| id.value());
        for value in globals.chain(module.live_functions().map(|(id, _)| id.value())) {
            values[value] = value_count;
            value_count += 1;
        }
        let mut numbering = Numbering {
            module,
            types: Vec::with_capacity(module.types.count()),
            constants: Vec::with_capacity(module.constants.count()),
            metadata: Vec::with_capacity(module.metadata.count()),
            attribute_lists: Vec::new(),
            has_attachments: false,
            type_numbers: vec![ABSENT; module.types.count()],
            values,
            value_count,
            metadata_numbers: vec![ABSENT; module.metadata.count()],
            type_stack: Vec::with_capacity(TYPICAL_DEPTH),
            metadata_stack: Vec::with_capacity(TYPICAL_DEPTH),
        };
        numbering.reach_module(options);
        numbering.number_constants();
        numbering
    }

    #[inline]
    pub fn of_type(&self, ty: TypeId) -> u64 {
        self.type_numbers[ty.index()].into()
    }

    /// The number of a constant, global or function.
    #[inline]
    pub fn of_value(&self, value: Value) -> u32 {
        let number = self.values[value];
        debug_assert!(number != ABSENT, "{value:?} is used but not written");
        number
    }

    #[inline]
    pub fn of_metadata(&self, id: MdId) -> u32 {
        self.metadata_numbers[id.index()]
    }

    /// One more than the number, or 0 for null and for what is not written.
    #[inline]
    pub fn of_operand(&self, operand: Option<MdId>) -> u64 {
        operand.map_or(0, |id| self.of_metadata(id).wrapping_add(1).into())
    }

    /// One more than the number, or 0 for no attributes.
    pub fn of_attributes(&self, attributes: &Attributes) -> u64 {
        self.attribute_lists.iter().position(|&known| known == attributes).map_or(0, |index| index as u64 + 1)
    }

    fn reach_module(&mut self, options: &WriteOptions<'_>) {
        let module = self.module;
        for (_, global) in module.live_globals() {
            self.reach_type(global.pointer_ty);
            global.initializer.inspect(|&initializer| self.reach_value(initializer));
        }
        for (_, function) in module.live_functions() {
            self.reach_type(function.pointer_ty);
            self.reach_attributes(&function.attributes);
        }
        for named in module.metadata.named.iter().filter(|named| (options.keep_named)(&named.name)) {
            named.nodes.iter().for_each(|&node| self.reach_metadata(node));
        }
        for (_, function) in module.live_functions().filter(|(_, function)| options.defines(function)) {
            self.reach_function(function);
        }
    }

    fn reach_function(&mut self, function: &'a Function) {
        let body = &function.body;
        for inst in body.placed() {
            self.reach_type(body[inst].ty);
            // Indices of members are written as numbers, not as constants.
            let value_count = match body[inst].op {
                Op::ExtractValue(_) => 1,
                Op::InsertValue(_) => 2,
                _ => usize::MAX,
            };
            body.operands(inst).iter().take(value_count).for_each(|&operand| self.reach_value(operand));
        }
        self.reach_attachments(&function.attachments);
        if !body.attachments.is_empty() || !body.call_attributes.is_empty() {
            self.reach_side_tables(body);
        }
    }

    fn reach_side_tables(&mut self, body: &'a Body) {
        for inst in body.placed() {
            self.reach_attachments(body.attachments_of(inst));
            body.call_attributes.get(&inst).inspect(|attributes| self.reach_attributes(attributes));
        }
    }

    fn reach_attachments(&mut self, attachments: &[(MdKind, MdId)]) {
        let metadata = &self.module.metadata;
        for &(kind, node) in attachments {
            self.has_attachments = true;
            if kind == MdKind::DBG && metadata.debug_kind(node) == Some(DebugKind::Location) {
                // A location is spelled out after its instruction.
                metadata.operands(node).iter().flatten().for_each(|&scope| self.reach_metadata(scope));
            } else {
                self.reach_metadata(node);
            }
        }
    }

    fn reach_attributes(&mut self, attributes: &'a Attributes) {
        if !attributes.is_empty() && !self.attribute_lists.contains(&attributes) {
            self.attribute_lists.push(attributes);
        }
    }

    #[inline]
    fn reach_value(&mut self, value: Value) {
        if value.is_constant() {
            self.values[value] = REACHED;
        } else if let Some(id) = value.as_metadata() {
            self.reach_metadata(id);
        }
    }

    #[inline]
    fn reach_type(&mut self, ty: TypeId) {
        if self.type_numbers[ty.index()] == ABSENT {
            self.number_type(ty);
        }
    }

    fn number_type(&mut self, root: TypeId) {
        self.type_numbers[root.index()] = REACHED;
        self.type_stack.push((root, 0));
        while let Some((ty, position)) = self.type_stack.last_mut() {
            if let Some(child) = self.module.types.child(*ty, *position) {
                *position += 1;
                if self.type_numbers[child.index()] == ABSENT {
                    self.type_numbers[child.index()] = REACHED;
                    self.type_stack.push((child, 0));
                }
            } else {
                self.type_numbers[ty.index()] = self.types.len() as u32;
                self.types.push(*ty);
                self.type_stack.pop();
            }
        }
    }

    #[inline(always)]
    fn reach_metadata(&mut self, root: MdId) {
        if self.discover_metadata(root) {
            self.number_node(root);
        }
    }

    fn number_node(&mut self, root: MdId) {
        self.metadata_stack.push((root, 0));
        let table = &self.module.metadata;
        while let Some((node, position)) = self.metadata_stack.pop() {
            let mut rest = (position + 1..).zip(&table.operands(node)[position..]);
            match rest.find(|(_, operand)| operand.is_some_and(|operand| self.discover_metadata(operand))) {
                Some((next, &Some(inner))) => self.metadata_stack.extend([(node, next), (inner, 0)]),
                _ => self.number_metadata(node),
            }
        }
    }

    /// Tells whether `id` is a new node, whose operands are still to be reached.
    #[inline(always)]
    fn discover_metadata(&mut self, id: MdId) -> bool {
        self.metadata_numbers[id.index()] == ABSENT && self.discover_new_metadata(id)
    }

    fn discover_new_metadata(&mut self, id: MdId) -> bool {
        match self.module.metadata.get(id) {
            Md::Value(value) if !value.is_module_level() || self.module.is_removed(value) => {}
            Md::Value(value) => {
                self.reach_value(value);
                self.number_metadata(id);
            }
            Md::String(_) => self.number_metadata(id),
            Md::Node { .. } | Md::Debug { .. } => {
                self.metadata_numbers[id.index()] = REACHED;
                return true;
            }
        }
        false
    }

    fn number_metadata(&mut self, id: MdId) {
        self.metadata_numbers[id.index()] = self.metadata.len() as u32;
        self.metadata.push(id);
    }

    /// A constant's operands were interned before it, so one sweep down reaches them and one sweep up orders them.
    fn number_constants(&mut self) {
        let module = self.module;
        for id in (0..module.constants.count() as u32).rev().map(ConstantId) {
            if self.values[id.value()] == REACHED {
                self.constants.push(id);
                self.reach_type(module.constants.type_of(id));
                let operands = module.constants.operands(id);
                if !operands.is_empty() && !is_plain_data(module, id) {
                    operands.iter().for_each(|&operand| self.reach_value(operand));
                }
            }
        }
        self.constants.reverse();
        for id in &self.constants {
            self.values[id.value()] = self.value_count;
            self.value_count += 1;
        }
    }
}

/// Whether a constant is an array or vector whose numbers are written in place.
pub fn is_plain_data(module: &Module, id: ConstantId) -> bool {
    let (Type::Array { element, .. } | Type::Vector { element, .. }) = module.types.get(module.constants.type_of(id))
    else {
        return false;
    };
    let is_number = |&member| matches!(module.constants.lookup(member), Some(Constant::Int(_) | Constant::Float(_)));
    matches!(element, TypeId::I8 | TypeId::I16 | TypeId::I32 | TypeId::I64 | TypeId::FLOAT | TypeId::DOUBLE)
        && matches!(module.constants.get(id), Constant::Aggregate(members) if members.iter().all(is_number))
}
