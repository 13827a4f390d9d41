//! Rewrites the calls that make handles, now that each resource has its number and registers.
//!
//! The handle of a resource that is not an array is made once, or in a library loaded once, at the top of the function, in DXC's order.

use std::cmp::Reverse;

use hlslc_dxil::{self as dxil, DxilOp, Mark, ResourceClass};
use hlslc_llvm::{BinaryOp, Body, Flags, GlobalId, InstId, Op, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Handle, Kept};

/// The shader model from which a handle is made from its binding and then annotated.
pub(crate) const ANNOTATING_MODEL: u8 = 6;

pub(crate) const HANDLE_ALIGNMENT: u32 = 4;

const HOISTING_ORDER: [ResourceClass; 4] =
    [ResourceClass::Uav, ResourceClass::Srv, ResourceClass::Sampler, ResourceClass::CBuffer];

/// `handles` are in the order of the code.
pub fn bind_handles<Key>(target: &mut dxil::Module, kept: &[Kept<Key>], handles: &[Handle]) {
    for handles in handles.chunk_by(|first, second| first.function == second.function) {
        let function = handles[0].function;
        let mut body = std::mem::take(&mut target.llvm[function].body);
        let is_annotating = target.profile().has_model(ANNOTATING_MODEL);
        Binder { target, body: &mut body, is_annotating, created: Vec::new() }.bind(kept, handles);
        target.llvm[function].body = body;
    }
}

struct Binder<'a> {
    target: &'a mut dxil::Module,
    body: &'a mut Body,
    is_annotating: bool,
    /// New instructions, each with the `createHandle` that it goes before, in the order of the code.
    created: Vec<(InstId, InstId)>,
}

impl Binder<'_> {
    fn bind<Key>(mut self, kept: &[Kept<Key>], handles: &[Handle]) {
        let mut hoisted = FxHashMap::default();
        let mut replaced = Vec::new();
        for handle in handles {
            let resource = &kept[handle.kept];
            let plain = if let Some(variable) = resource.variable {
                let whole = self.target.llvm[variable].ty;
                let is_array = dxil::without_arrays(&self.target.llvm.types, whole) != whole;
                let loaded = if is_array {
                    self.load_element(handle, variable)
                } else {
                    *hoisted.entry(handle.kept).or_insert_with(|| self.load(handle, variable.value(), variable))
                };
                self.handle_of(handle, loaded)
            } else if resource.binding.count == 1 && handle.index == Value::I32_ZERO {
                *hoisted.entry(handle.kept).or_insert_with(|| self.create_handle(handle, resource))
            } else {
                let plain = self.create_handle(handle, resource);
                self.created.push((handle.inst, plain));
                plain
            };
            if self.is_annotating {
                let properties = resource.properties.to_constant(&mut self.target.llvm);
                let operands = self.call(DxilOp::AnnotateHandle, &[plain.value(), properties]);
                self.body.set_operands(handle.inst, &operands);
            } else {
                replaced.push((handle.inst, plain));
            }
        }
        let mut top: Vec<_> = hoisted.into_iter().map(|(index, inst)| (&kept[index], inst)).collect();
        top.sort_by_key(|(resource, _)| {
            (HOISTING_ORDER.iter().position(|&class| class == resource.properties.class), Reverse(resource.id))
        });
        self.place(top.into_iter().map(|(_, inst)| inst), &replaced);
    }

    /// Loads from a library's array of resources, just before the call that made `handle`.
    fn load_element(&mut self, handle: &Handle, variable: GlobalId) -> InstId {
        let (whole, index) = (self.target.llvm[variable].ty, self.register(handle, 0));
        let operands = [variable.value(), Value::I32_ZERO, index];
        let pointer = if self.target.llvm.types.member_count(whole) == Some(0) && handle.index.is_constant() {
            // The validator checks the bounds of an instruction, and an unbounded array has the length 0.
            self.target.llvm.constant_gep(&operands)
        } else {
            let ty = dxil::without_arrays(&self.target.llvm.types, whole);
            let (pointer_ty, position) = (self.target.llvm.types.pointer(ty, 0), self.body[handle.inst].position);
            let element = self.body.create(Op::GetElementPtr, Flags::NONE, pointer_ty, &operands, position);
            if handle.non_uniform == Value::TRUE {
                Mark::NonUniform.set(&mut self.target.llvm, self.body, element);
            }
            self.created.push((handle.inst, element));
            element.value()
        };
        let loaded = self.load(handle, pointer, variable);
        self.created.push((handle.inst, loaded));
        loaded
    }

    /// A load, not yet in any block, of one resource of `variable`.
    fn load(&mut self, handle: &Handle, pointer: Value, variable: GlobalId) -> InstId {
        let ty = dxil::without_arrays(&self.target.llvm.types, self.target.llvm[variable].ty);
        let position = self.body[handle.inst].position;
        self.body.create(Op::Load { align: HANDLE_ALIGNMENT }, Flags::NONE, ty, &[pointer], position)
    }

    /// Makes the handle of a library's resource, just before the call that it replaces.
    fn handle_of(&mut self, handle: &Handle, loaded: InstId) -> InstId {
        let (old, ty, op) = (self.body[handle.inst], self.body[loaded].ty, DxilOp::CreateHandleForLib);
        let callee = self.target.op_function(op, ty).value();
        let operands = [callee, self.target.llvm.constants.i32(op.opcode()), loaded.value()];
        let call = self.body.create(Op::Call, Flags::NONE, old.ty, &operands, old.position);
        self.created.push((handle.inst, call));
        call
    }

    /// A call, not yet in any block, that makes the handle from its register.
    fn create_handle<Key>(&mut self, handle: &Handle, resource: &Kept<Key>) -> InstId {
        let (class, register) = (resource.properties.class, self.register(handle, resource.binding.slot));
        let non_uniform = if register.is_constant() { Value::FALSE } else { handle.non_uniform };
        let llvm = &mut self.target.llvm;
        let operands = if self.is_annotating {
            let binding = hlslc_dxil::binding_to_constant(llvm, resource.binding, class);
            self.call(DxilOp::CreateHandleFromBinding, &[binding, register, non_uniform])
        } else {
            let arguments = [llvm.constants.i8(class as u8), llvm.constants.i32(resource.id), register, non_uniform];
            self.call(DxilOp::CreateHandle, &arguments)
        };
        let old = self.body[handle.inst];
        self.body.create(Op::Call, Flags::NONE, old.ty, &operands, old.position)
    }

    /// The handle's index, counted from register 0 instead of from `first`.
    fn register(&mut self, handle: &Handle, first: u32) -> Value {
        let constants = &mut self.target.llvm.constants;
        match constants.as_int(handle.index) {
            Some(index) => constants.i32(first.wrapping_add(index as u32)),
            None if constants.is_undef(handle.index) => constants.i32(first),
            None if first == 0 => handle.index,
            None => {
                let (operands, position) = ([handle.index, constants.i32(first)], self.body[handle.inst].position);
                let sum = self.body.create(Op::Binary(BinaryOp::Add), Flags::NONE, TypeId::I32, &operands, position);
                self.created.push((handle.inst, sum));
                sum.value()
            }
        }
    }

    /// The operands of a call of `op`.
    fn call(&mut self, op: DxilOp, arguments: &[Value]) -> SmallVec<[Value; 6]> {
        let head = [self.target.op_function(op, TypeId::VOID).value(), self.target.llvm.constants.i32(op.opcode())];
        head.iter().chain(arguments).copied().collect()
    }

    /// Puts the new instructions in their blocks, and takes each replaced one out in favour of its partner.
    fn place(self, top: impl Iterator<Item = InstId>, replaced: &[(InstId, InstId)]) {
        let body = self.body;
        let mut partners = vec![None; if replaced.is_empty() { 0 } else { body.insts.len() }];
        replaced.iter().for_each(|&(old, new)| partners[old.index()] = Some(new));
        let partner = |inst: InstId| partners.get(inst.index()).copied().flatten();
        let mut created = self.created.into_iter().peekable();
        let mut placed: Vec<InstId> = top.collect();
        for position in 0..body.order.len() {
            let block = body.order[position];
            let mut insts = std::mem::take(&mut body[block]);
            for inst in insts.drain(..) {
                placed
                    .extend(std::iter::from_fn(|| created.next_if(|&(before, _)| before == inst)).map(|(_, new)| new));
                if partner(inst).is_none() {
                    placed.push(inst);
                    for operand in body.operands_mut(inst) {
                        *operand = operand.as_inst().and_then(partner).map_or(*operand, InstId::value);
                    }
                }
            }
            body[block] = std::mem::replace(&mut placed, insts);
        }
    }
}
