//! The `Interlocked` functions and methods.

use hlslc_llvm::{CastOp, TypeId, Value};
use hlslc_source::Code;
use hlslc_spec::intrinsic::recipe::AtomicOp;
use hlslc_walk::{Call, Leaves, Place, Root};
use spirv::{MemorySemantics, Op, Scope};

use crate::lowerer::Lowerer;
use crate::template::Instruction;

fn opcode(op: Option<AtomicOp>) -> Op {
    match op {
        None => Op::AtomicCompareExchange,
        Some(AtomicOp::Add) => Op::AtomicIAdd,
        Some(AtomicOp::And) => Op::AtomicAnd,
        Some(AtomicOp::Or) => Op::AtomicOr,
        Some(AtomicOp::Xor) => Op::AtomicXor,
        Some(AtomicOp::Min) => Op::AtomicSMin,
        Some(AtomicOp::Max) => Op::AtomicSMax,
        Some(AtomicOp::UnsignedMin) => Op::AtomicUMin,
        Some(AtomicOp::UnsignedMax) => Op::AtomicUMax,
        Some(AtomicOp::Exchange) => Op::AtomicExchange,
    }
}

impl Lowerer<'_> {
    pub(super) fn atomic(&mut self, call: &Call) -> Leaves {
        let (op, values) = self.atomic_operands(call);
        let ty = self.builder.type_of(values[0]);
        let stored = call.destination.as_ref().map_or(TypeId::I32, |place| self.leaf_type(place.ty));
        if self.builder.bits(stored) != self.builder.bits(ty) {
            return self.unsupported_method(call, "atomics of 64 bits on byte-address buffers");
        }
        if stored.is_float() && op.is_none() {
            return self.unsupported_method(call, "comparing atomics on floats: declare the target as an integer");
        }
        let pointer = match &call.destination {
            Some(place) => self.atomic_pointer(place),
            None => {
                let address = self.raw_address(call);
                Some(self.word_pointer(address, 0).value(&mut self.emitter()))
            }
        };
        let values: Leaves = values.iter().map(|&value| self.builder.cast(CastOp::BitCast, value, stored)).collect();
        let is_shared = matches!(call.destination, Some(Place { root: Root::Groupshared(_), .. }));
        let scope = if is_shared { Scope::Workgroup } else { self.device_scope() };
        let original = pointer.map_or(values[0], |pointer| self.scoped_atomic(opcode(op), pointer, scope, &values));
        let original = self.builder.cast(CastOp::BitCast, original, ty);
        self.output(call, 0, &[original]);
        Leaves::new()
    }

    fn atomic_pointer(&mut self, place: &Place) -> Option<Value> {
        if let Root::Element(element) = place.root
            && let texel = self.elements[element].clone()
            && texel.object.kind.has_texels()
        {
            let is_allowed = self.allows_atomics(&texel);
            let code = &mut self.emitter();
            let pointer = Instruction::new(Op::ImageTexelPointer).descriptor_pointer(texel.handle);
            let pointer = pointer.value(code.vector(&texel.coordinate)).value(texel.level.unwrap_or(Value::I32_ZERO));
            return is_allowed.then(|| pointer.inferred_opaque().pure(code));
        }
        let scalar = self.component_place(place, place.swizzle.map_or(0, |only| only.components()[0].into()));
        match place.root {
            Root::Element(_) => Some(self.buffer_pointer(&scalar)?.value(&mut self.emitter())),
            Root::Groupshared(_) => Some(match self.shared_pointer(&scalar) {
                Some(pointer) => pointer.value(&mut self.emitter()),
                None => self.scalar_pointer(&scalar),
            }),
            _ => {
                self.error(Code::InvalidAtomic, "the target of an atomic operation must be groupshared or in a UAV");
                None
            }
        }
    }

    fn device_scope(&self) -> Scope {
        if self.target.descriptors.options().vulkan_memory_model { Scope::QueueFamily } else { Scope::Device }
    }

    /// An atomic on a buffer. It gives what that held.
    pub(super) fn atomic_instruction(&mut self, op: Op, pointer: Value, values: &[Value]) -> Value {
        self.scoped_atomic(op, pointer, self.device_scope(), values)
    }

    /// `values` are as in the source, where what is compared with comes first.
    fn scoped_atomic(&mut self, op: Op, pointer: Value, scope: Scope, values: &[Value]) -> Value {
        let atomic = Instruction::new(op).value(pointer).constant(scope as u32);
        let atomic = values.iter().fold(atomic, |atomic, _| atomic.constant(MemorySemantics::RELAXED.bits()));
        let atomic = values.iter().rfold(atomic, |atomic, &value| atomic.value(value));
        atomic.inferred(self.builder.type_of(values[0])).write(&mut self.emitter())
    }
}
