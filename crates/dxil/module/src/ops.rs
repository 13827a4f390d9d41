//! The `dx.op.*` functions and `dx.types.*` structs of a module, declared on demand.

use crate::op::{DxilOp, Memory, OpClass, OperandType, Overload};
use hlslc_llvm::{self as llvm, Attribute, Attributes, Body, FunctionId, InstId, TypeId, Types, Value};
use hlslc_spec::object::ResourceClass;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Binding, ResourceProperties};

/// The prefix of every operation's function.
pub const OP_PREFIX: &str = "dx.op.";

/// The constant that the exits of a loop with wave operations depend on, so that no code moves past them.
pub const BREAK_CONDITION: &str = "dx.break.cond";

/// A call of a DXIL operation.
#[derive(Clone, Copy, Debug)]
pub struct OpCall<'a> {
    /// The operation.
    pub op: DxilOp,
    /// The arguments after the opcode.
    pub arguments: &'a [Value],
}

impl<'a> OpCall<'a> {
    /// The operation that `inst` calls, if it calls one.
    #[inline]
    pub fn of(module: &llvm::Module, body: &'a Body, inst: InstId) -> Option<OpCall<'a>> {
        let (callee, [opcode, arguments @ ..]) = body.as_call(inst)? else { return None };
        if !module[callee].name.starts_with(OP_PREFIX) {
            return None;
        }
        let op = DxilOp::from_opcode(module.constants.as_int(*opcode)?.try_into().ok()?)?;
        Some(OpCall { op, arguments })
    }

    /// The argument at `position`, if it is an integer constant.
    pub fn immediate(&self, module: &llvm::Module, position: usize) -> Option<u32> {
        module.constants.as_int(*self.arguments.get(position)?).map(|value| value as u32)
    }
}

/// Void and the scalars, which are the first type ids.
const SCALAR_TYPES: usize = TypeId::DOUBLE.index() + 1;
const NOT_DECLARED: u16 = 0;

/// Remembers the function of each class and overload.
#[derive(Clone, Debug, Default)]
pub struct Ops {
    /// One more than the function's index. Empty until first used.
    declared: Vec<[u16; SCALAR_TYPES]>,
    /// Those of other overloads.
    others: FxHashMap<(OpClass, TypeId), FunctionId>,
    native_16bit: bool,
}

impl Ops {
    /// `native_16bit` decides how many 16-bit values a constant buffer's row holds.
    pub fn new(native_16bit: bool) -> Ops {
        Ops { native_16bit, ..Ops::default() }
    }

    /// The function to call for `op`, with the opcode as its first argument. `overload` is the type that the
    /// operation is overloaded on; it is ignored if the operation allows only one scalar type or none.
    #[inline]
    pub fn function(&mut self, module: &mut llvm::Module, op: DxilOp, overload: TypeId) -> FunctionId {
        let overload = op
            .overloads()
            .only()
            .and_then(Overload::scalar_type)
            .filter(|_| overload.index() < SCALAR_TYPES)
            .unwrap_or(overload);
        let known = self.declared.get(op.class() as usize).and_then(|row| row.get(overload.index()));
        let function = match known {
            Some(&slot) if slot != NOT_DECLARED => FunctionId(u32::from(slot - 1)),
            _ => self.declare(module, op, overload),
        };
        module[function].removed = false;
        function
    }

    #[cold]
    fn declare(&mut self, module: &mut llvm::Module, op: DxilOp, overload: TypeId) -> FunctionId {
        let class = op.class();
        let overload = if op.overloads().only() == Some(Overload::Void) { TypeId::VOID } else { overload };
        if let Some(&known) = self.others.get(&(class, overload)) {
            return known;
        }
        let name = function_name(&module.types, class, overload);
        let existing = module.functions.iter().position(|function| function.name == name);
        let function = existing.map(|index| FunctionId(index as u32)).unwrap_or_else(|| {
            let ty = self.function_type(&mut module.types, class, overload);
            module.add_function(name, ty, attributes(class.memory()))
        });
        self.declared.resize(OpClass::COUNT, [NOT_DECLARED; SCALAR_TYPES]);
        if let Some(slot) = self.declared[class as usize].get_mut(overload.index()) {
            *slot = u16::try_from(function.0 + 1).unwrap_or(NOT_DECLARED);
        } else {
            self.others.insert((class, overload), function);
        }
        function
    }

    /// The type of the function of `class` for `overload`.
    pub fn function_type(&self, types: &mut Types, class: OpClass, overload: TypeId) -> TypeId {
        let result = self.operand_type(types, class.result(), overload);
        let mut parameters = SmallVec::<[TypeId; 24]>::from_slice(&[TypeId::I32]);
        parameters.extend(class.parameters().map(|parameter| self.operand_type(types, parameter.ty, overload)));
        types.function(result, &parameters)
    }

    /// The LLVM type of a parameter or result.
    pub fn operand_type(&self, types: &mut Types, operand: OperandType, overload: TypeId) -> TypeId {
        const I32: TypeId = TypeId::I32;
        let like_overload = |types: &mut Types, scalar| match types.vector_len(overload) {
            Some(len) => types.vector(scalar, len),
            None => scalar,
        };
        match operand {
            OperandType::Void => TypeId::VOID,
            OperandType::I1 => TypeId::I1,
            OperandType::I8 => TypeId::I8,
            OperandType::I16 => TypeId::I16,
            OperandType::I32 => I32,
            OperandType::I64 => TypeId::I64,
            OperandType::F16 => TypeId::HALF,
            OperandType::F32 => TypeId::FLOAT,
            OperandType::F64 => TypeId::DOUBLE,
            OperandType::F32Pointer => types.pointer(TypeId::FLOAT, 0),
            OperandType::Overload => overload,
            OperandType::OverloadI1 => like_overload(types, TypeId::I1),
            OperandType::OverloadI32 => like_overload(types, I32),
            OperandType::OverloadElement => types.scalar(overload),
            OperandType::ResRet if types.vector_len(overload).is_some() => {
                overloaded_struct(types, "dx.types.ResRet.", overload, "", &[overload, I32])
            }
            OperandType::ResRet => overloaded_struct(
                types,
                "dx.types.ResRet.",
                overload,
                "",
                &[overload, overload, overload, overload, I32],
            ),
            OperandType::CBufRet => self.cbuffer_row_type(types, overload),
            OperandType::FourOverload => overloaded_struct(types, "dx.types.four", overload, "", &[overload; 4]),
            OperandType::Handle => handle_type(types),
            OperandType::Dimensions => types.named_struct("dx.types.Dimensions", &[I32; 4]),
            OperandType::SamplePos => types.named_struct("dx.types.SamplePos", &[TypeId::FLOAT; 2]),
            OperandType::TwoI32 => types.named_struct("dx.types.twoi32", &[I32; 2]),
            OperandType::FourI32 => types.named_struct("dx.types.fouri32", &[I32; 4]),
            OperandType::I32Carry => types.named_struct("dx.types.i32c", &[I32, TypeId::I1]),
            OperandType::SplitDouble => types.named_struct("dx.types.splitdouble", &[I32; 2]),
            OperandType::ResourceProperties => properties_type(types),
            OperandType::ResBind => binding_type(types),
            OperandType::NodeHandle => crate::node_handle_type(types, true),
            OperandType::NodeRecordHandle => crate::node_handle_type(types, false),
            OperandType::NodeInfo => crate::node::node_info_type(types, true),
            OperandType::NodeRecordInfo => crate::node::node_info_type(types, false),
            OperandType::HitObject => hit_object_type(types),
        }
    }

    fn cbuffer_row_type(&self, types: &mut Types, scalar: TypeId) -> TypeId {
        let (count, suffix) = match types.scalar_bits(scalar) {
            Some(64) => (2, ""),
            Some(16) if self.native_16bit => (8, ".8"),
            _ => (4, ""),
        };
        overloaded_struct(types, "dx.types.CBufRet.", scalar, suffix, &[scalar; 8][..count])
    }
}

/// Whether values of `ty` are never taken apart: all but vectors, arrays and structs that DXIL does not define.
pub fn is_leaf_type(types: &Types, ty: TypeId) -> bool {
    types.member_count(ty).is_none() || types.struct_name(ty).is_some_and(|name| name.starts_with("dx.types."))
}

/// `%dx.types.Handle`
pub fn handle_type(types: &mut Types) -> TypeId {
    opaque_pointer(types, "dx.types.Handle")
}

/// `%dx.types.HitObject`
pub fn hit_object_type(types: &mut Types) -> TypeId {
    opaque_pointer(types, "dx.types.HitObject")
}

fn properties_type(types: &mut Types) -> TypeId {
    types.named_struct("dx.types.ResourceProperties", &[TypeId::I32; 2])
}

fn binding_type(types: &mut Types) -> TypeId {
    types.named_struct("dx.types.ResBind", &[TypeId::I32, TypeId::I32, TypeId::I32, TypeId::I8])
}

pub(crate) fn opaque_pointer(types: &mut Types, name: &str) -> TypeId {
    types.find_struct(name).unwrap_or_else(|| {
        let pointer = types.pointer(TypeId::I8, 0);
        types.new_struct(name, &[pointer])
    })
}

fn overloaded_struct(types: &mut Types, prefix: &str, overload: TypeId, suffix: &str, fields: &[TypeId]) -> TypeId {
    let mut name = String::with_capacity(32);
    name.push_str(prefix);
    push_overload_name(&mut name, types, overload);
    name.push_str(suffix);
    types.named_struct(&name, fields)
}

/// The name of the function of `class` for `overload`, such as `dx.op.unary.f32`.
pub fn function_name(types: &Types, class: OpClass, overload: TypeId) -> String {
    let mut name = String::with_capacity(40);
    name.extend([OP_PREFIX, class.name()]);
    if overload != TypeId::VOID {
        name.push('.');
        push_overload_name(&mut name, types, overload);
    }
    name
}

fn push_overload_name(name: &mut String, types: &Types, overload: TypeId) {
    if let Some(len) = types.vector_len(overload) {
        name.extend(["v", &len.to_string()]);
    }
    let named = types.struct_name(types.pointee(overload).unwrap_or(overload));
    name.push_str(named.unwrap_or_else(|| overload_kind(types, types.scalar(overload)).suffix()));
}

/// The type that `function` overloads `op` on; `void` if its type does not depend on one.
pub fn overload_of(types: &Types, op: DxilOp, function: &llvm::Function) -> Option<TypeId> {
    if let Some(position) = op.parameters().position(|parameter| parameter.ty == OperandType::Overload) {
        return function.body.params.get(position + 1).copied();
    }
    match op.result() {
        OperandType::Overload => Some(function.result),
        OperandType::ResRet | OperandType::CBufRet | OperandType::FourOverload => {
            types.fields(function.result).first().copied()
        }
        _ => Some(TypeId::VOID),
    }
}

/// The kind of overload that `ty` is. For a vector, ask about its element.
pub fn overload_kind(types: &Types, ty: TypeId) -> Overload {
    match Overload::ALL[..SCALAR_TYPES].get(ty.index()) {
        Some(&overload) => overload,
        None if types.pointee(ty).is_some() => Overload::UserType,
        None => Overload::Object,
    }
}

fn attributes(memory: Memory) -> Attributes {
    Attributes::of(match memory {
        Memory::Pure => &[Attribute::NoUnwind, Attribute::ReadNone],
        Memory::ReadOnly => &[Attribute::NoUnwind, Attribute::ReadOnly],
        Memory::ReadWrite => &[Attribute::NoUnwind],
        Memory::ArgumentsOnly => &[Attribute::NoUnwind, Attribute::ArgMemOnly],
        Memory::NoDuplicate => &[Attribute::NoUnwind, Attribute::NoDuplicate],
        Memory::NoReturn => &[Attribute::NoUnwind, Attribute::NoReturn],
    })
}

/// The members of a constant struct of integers.
fn int_members<const N: usize>(module: &llvm::Module, value: Value) -> Option<[u32; N]> {
    let mut members = [0; N];
    match module.constants.lookup(value)? {
        llvm::Constant::Null => {}
        llvm::Constant::Aggregate(values) if values.len() == N => {
            for (member, &value) in members.iter_mut().zip(values) {
                *member = module.constants.as_int(value)? as u32;
            }
        }
        _ => return None,
    }
    Some(members)
}

impl ResourceProperties {
    /// The `dx.types.ResourceProperties` constant that `annotateHandle` takes.
    pub fn to_constant(&self, module: &mut llvm::Module) -> Value {
        let words = self.encode().map(|word| module.constants.i32(word));
        module.constants.aggregate(properties_type(&mut module.types), &words)
    }

    /// The inverse of [`Self::to_constant`].
    pub fn from_constant(module: &llvm::Module, value: Value) -> Option<Self> {
        Self::decode(int_members(module, value)?)
    }
}

/// The `dx.types.ResBind` constant that `createHandleFromBinding` takes.
pub fn binding_to_constant(module: &mut llvm::Module, binding: Binding, class: ResourceClass) -> Value {
    let [first, last, space] =
        [binding.slot, binding.last_slot(), binding.space].map(|word| module.constants.i32(word));
    let members = [first, last, space, module.constants.i8(class as u8)];
    module.constants.aggregate(binding_type(&mut module.types), &members)
}

/// The inverse of [`binding_to_constant`].
pub fn binding_from_constant(module: &llvm::Module, value: Value) -> Option<(Binding, ResourceClass)> {
    let [slot, last, space, class] = int_members(module, value)?;
    let count = if last == crate::UNBOUNDED { last } else { last.wrapping_sub(slot).wrapping_add(1) };
    Some((Binding { space, slot, count }, *crate::Resources::CLASSES.get(class as usize)?))
}
