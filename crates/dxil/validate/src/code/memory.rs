//! Rules for pointers, and for the instructions that use memory.

use hlslc_dxil::{GROUPSHARED_ADDRESS_SPACE, NODE_RECORD_ADDRESS_SPACE, without_arrays};
use hlslc_llvm::{CastOp, InstId, Op, Type, TypeId, Value, pointer_root};
use hlslc_source::Code;

use super::Checker;

impl Checker<'_, '_> {
    /// Checks an instruction, other than a call, that gives the address of a `pointee`.
    pub(super) fn check_address(&mut self, id: InstId, pointee: TypeId) {
        let inst = self.body[id];
        if !self.is_lifetime_cast(inst.op, inst.ty) {
            self.types.check_stored(pointee, self.report);
        }
        let is_inside = !self.module.is_stray_address(self.body, id);
        require!(self.report, is_inside, Code::OutOfBounds, "a constant index lies outside its array");
        if self.llvm.types.address_space(inst.ty) == Some(GROUPSHARED_ADDRESS_SPACE) {
            let is_known = matches!(inst.op, Op::GetElementPtr | Op::Cast(CastOp::BitCast))
                && pointer_root(self.llvm, self.body, id.value()).as_global().is_some();
            require!(
                self.report,
                is_known,
                Code::AmbiguousPointer,
                "a groupshared variable cannot be chosen at run time"
            );
        }
    }

    /// Lifetime markers take an `i8*`.
    fn is_lifetime_cast(&self, op: Op, to: TypeId) -> bool {
        op == Op::Cast(CastOp::BitCast)
            && self.llvm.types.pointee(to) == Some(TypeId::I8)
            && self.module.profile().has_model(6)
    }

    pub(super) fn check_cast(&mut self, cast: CastOp, from: TypeId, to: TypeId) {
        let types = &self.llvm.types;
        match cast {
            CastOp::PtrToInt | CastOp::IntToPtr => self.require_allowed(Op::Cast(cast), false),
            CastOp::AddrSpaceCast => {
                let is_generic = [from, to].into_iter().any(|ty| types.address_space(ty) == Some(0));
                require!(
                    self.report,
                    is_generic,
                    Code::PointerCast,
                    "a pointer is cast between two special address spaces"
                );
            }
            CastOp::BitCast if !self.is_lifetime_cast(Op::Cast(cast), to) => self.check_bitcast(from, to),
            _ => {}
        }
    }

    fn check_bitcast(&mut self, from: TypeId, to: TypeId) {
        let types = &self.llvm.types;
        let mut ends = [from, to];
        if let [Some(from), Some(to)] = ends.map(|ty| types.pointee(ty)) {
            let has_same_size = self.module.size_of(from) == self.module.size_of(to);
            require!(
                self.report,
                has_same_size,
                Code::PointerCast,
                "memory is reinterpreted as a type of another size"
            );
            ends = [from, to].map(|ty| without_arrays(types, ty));
        }
        let is_struct = ends.iter().any(|&ty| matches!(types.get(ty), Type::Struct { .. }));
        let is_allowed = !is_struct || self.module.is_library();
        require!(self.report, is_allowed, Code::PointerCast, "a struct is reinterpreted as another type");
        let is_narrow = ends.iter().any(|&ty| types.scalar_bits(ty).is_some_and(|bits| bits < u32::BITS));
        require!(
            self.report,
            self.module.options.native_16bit || !is_narrow,
            Code::MinimumPrecisionBits,
            "a minimum-precision value has no fixed bits to reinterpret"
        );
    }

    pub(super) fn check_atomic(&mut self, pointer: Value, value: Value) {
        let space = self.llvm.types.address_space(self.type_of(pointer));
        let is_shared = matches!(space, Some(GROUPSHARED_ADDRESS_SPACE | NODE_RECORD_ADDRESS_SPACE));
        require!(
            self.report,
            is_shared,
            Code::AtomicDestination,
            "an atomic operation needs groupshared memory or a UAV"
        );
        let variable = pointer_root(self.llvm, self.body, pointer).as_global();
        let is_constant = variable.is_some_and(|variable| self.llvm[variable].is_constant);
        require!(self.report, !is_constant, Code::AtomicDestination, "an atomic operation cannot change a constant");
        if self.type_of(value) == TypeId::I64 {
            self.require_model(6, "a 64-bit atomic operation");
        }
    }
}
