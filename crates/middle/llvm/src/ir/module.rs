//! A module, its global variables and its functions.
//!
//! Globals and functions are written in the order of their ids. Their names must be unique among those not removed.

use std::borrow::Cow;

use super::instruction::keywords;
use crate::{Attachments, Attributes, Body, Constants, Flags, FunctionId, GlobalId, MdId, Metadata, Op};
use crate::{TypeId, Types, Value, ValueKind};

keywords! {
    Linkage {
        External = 0 "external", Appending = 2 "appending", Internal = 3 "internal", ExternWeak = 7 "extern_weak",
        Common = 8 "common", Private = 9 "private", AvailableExternally = 12 "available_externally", Weak = 16 "weak",
        WeakOdr = 17 "weak_odr", LinkOnce = 18 "linkonce", LinkOnceOdr = 19 "linkonce_odr",
    }
}

#[derive(Clone, Debug, Default)]
pub struct Global {
    pub name: String,
    /// The type of the contents.
    pub ty: TypeId,
    /// The type of the global as a value: a pointer to `ty` in `address_space`.
    pub pointer_ty: TypeId,
    pub address_space: u32,
    pub initializer: Option<Value>,
    pub linkage: Linkage,
    pub is_constant: bool,
    pub unnamed_addr: bool,
    /// In bytes; 0 leaves it unstated.
    pub align: u32,
    pub section: Option<String>,
    /// Whether the global leads a `comdat any` of its own name.
    pub has_comdat: bool,
    /// A removed global is not written. Metadata that names it holds null; nothing else may.
    pub removed: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    /// The function type.
    pub ty: TypeId,
    /// The type of the function as a value.
    pub pointer_ty: TypeId,
    pub result: TypeId,
    pub linkage: Linkage,
    /// LLVM's number: 0 for C, 8 for `fastcc`. Calls take their callee's.
    pub calling_convention: u32,
    pub unnamed_addr: bool,
    /// In bytes; 0 leaves it unstated.
    pub align: u32,
    /// Whether the function leads a `comdat any` of its own name.
    pub has_comdat: bool,
    pub attributes: Attributes,
    pub attachments: Attachments,
    /// Where in the source it is defined, as for an instruction.
    pub position: u32,
    /// Starts with the parameter types and no blocks.
    pub body: Body,
    /// A removed function is not written. Metadata that names it holds null; nothing else may.
    pub removed: bool,
}

impl Function {
    /// Whether there is no code, which is also so while the body is taken out.
    pub fn is_declaration(&self) -> bool {
        self.body.order.is_empty()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub triple: Cow<'static, str>,
    pub data_layout: Cow<'static, str>,
    pub types: Types,
    pub constants: Constants,
    /// Indexed by [`GlobalId`].
    pub globals: Vec<Global>,
    /// Indexed by [`FunctionId`].
    pub functions: Vec<Function>,
    pub metadata: Metadata,
}

impl Module {
    /// Adds an external, writable global without an initializer.
    pub fn add_global(&mut self, name: impl Into<String>, ty: TypeId, address_space: u32) -> GlobalId {
        let pointer_ty = self.types.pointer(ty, address_space);
        self.globals.push(Global { name: name.into(), ty, pointer_ty, address_space, ..Global::default() });
        GlobalId(self.globals.len() as u32 - 1)
    }

    /// Declares an external function of the function type `ty`. Giving its body a block defines it.
    pub fn add_function(&mut self, name: impl Into<String>, ty: TypeId, attributes: Attributes) -> FunctionId {
        let pointer_ty = self.types.pointer(ty, 0);
        let (result, params) = self.types.signature(ty).expect("a function has a function type");
        const TYPICAL_FUNCTIONS: usize = 16;
        self.functions.reserve(TYPICAL_FUNCTIONS.saturating_sub(self.functions.len()));
        let (name, body) = (name.into(), Body::new(params));
        self.functions.push(Function { name, ty, pointer_ty, result, attributes, body, ..Function::default() });
        FunctionId(self.functions.len() as u32 - 1)
    }

    /// The globals that are not removed.
    pub fn live_globals(&self) -> impl Iterator<Item = (GlobalId, &Global)> {
        (0..).map(GlobalId).zip(&self.globals).filter(|(_, global)| !global.removed)
    }

    /// The functions that are not removed.
    pub fn live_functions(&self) -> impl Iterator<Item = (FunctionId, &Function)> {
        (0..).map(FunctionId).zip(&self.functions).filter(|(_, function)| !function.removed)
    }

    /// The live functions that have code.
    pub fn defined_functions(&self) -> impl Iterator<Item = (FunctionId, &Function)> {
        self.live_functions().filter(|(_, function)| !function.is_declaration())
    }

    /// The names of the comdats: those of globals, and then those of the functions that `keeps` chooses.
    pub(crate) fn comdats(&self, keeps: impl Fn(&Function) -> bool) -> impl Iterator<Item = &String> {
        let globals = self.live_globals().filter(|(_, global)| global.has_comdat).map(|(_, global)| &global.name);
        let functions = self.live_functions().filter(move |(_, function)| function.has_comdat && keeps(function));
        globals.chain(functions.map(|(_, function)| &function.name))
    }

    /// A linear search.
    pub fn find_global(&self, name: &str) -> Option<GlobalId> {
        self.live_globals().find(|(_, global)| global.name == name).map(|(id, _)| id)
    }

    /// A linear search.
    pub fn find_function(&self, name: &str) -> Option<FunctionId> {
        self.live_functions().find(|(_, function)| function.name == name).map(|(id, _)| id)
    }

    /// Whether `value` is a removed global or function.
    pub fn is_removed(&self, value: Value) -> bool {
        match value.kind() {
            ValueKind::Global(global) => self[global].removed,
            ValueKind::Function(function) => self[function].removed,
            _ => false,
        }
    }

    /// The type of any value that `body` can use.
    #[inline]
    pub fn type_of(&self, body: &Body, value: Value) -> TypeId {
        // Plain tests for the usual kinds predict better than a jump table.
        match (value.as_inst(), value.as_constant()) {
            (Some(inst), _) => body[inst].ty,
            (_, Some(constant)) => self.constants.type_of(constant),
            _ => self.type_of_rare(body, value),
        }
    }

    #[inline(never)]
    fn type_of_rare(&self, body: &Body, value: Value) -> TypeId {
        value.as_argument().map_or_else(|| self.type_of_constant(value), |argument| body.params[argument.index()])
    }

    /// The type of any value but an instruction or argument, for which it gives `void`.
    #[inline]
    pub fn type_of_constant(&self, value: Value) -> TypeId {
        match value.kind() {
            ValueKind::Constant(constant) => self.constants.type_of(constant),
            ValueKind::Global(global) => self[global].pointer_ty,
            ValueKind::Function(function) => self[function].pointer_ty,
            ValueKind::Block(_) => TypeId::LABEL,
            ValueKind::Metadata(_) => TypeId::METADATA,
            ValueKind::Inst(_) | ValueKind::Argument(_) => TypeId::VOID,
        }
    }

    /// What `getelementptr` points to when it applies `indices` to a pointer of type `pointer_ty`.
    pub fn indexed_type(&self, pointer_ty: TypeId, indices: &[Value]) -> Option<TypeId> {
        let pointee = self.types.pointee(pointer_ty)?;
        indices
            .iter()
            .skip(1)
            .try_fold(pointee, |ty, &index| self.types.member(ty, self.constants.as_int(index).unwrap_or(u64::MAX)))
    }

    /// The result type of `getelementptr`.
    pub fn gep_type(&mut self, pointer_ty: TypeId, indices: &[Value]) -> Option<TypeId> {
        let member = self.indexed_type(pointer_ty, indices)?;
        Some(self.types.pointer(member, self.types.address_space(pointer_ty)?))
    }

    /// The constant expression `getelementptr inbounds` of `[pointer, indices...]`.
    pub fn constant_gep(&mut self, operands: &[Value]) -> Value {
        let ty = self.gep_type(self.type_of_constant(operands[0]), &operands[1..]).expect("the indices fit the type");
        self.constants.expression(Op::GetElementPtr, Flags::INBOUNDS, ty, operands)
    }

    pub fn md_i32(&mut self, value: u32) -> MdId {
        self.metadata.value(self.constants.i32(value))
    }

    /// The integer that `id` wraps, zero-extended.
    pub fn md_as_int(&self, id: MdId) -> Option<u64> {
        self.constants.as_int(self.metadata.as_value(id)?)
    }
}

super::index_by_id!(Module { GlobalId => globals: Global, FunctionId => functions: Function, });
