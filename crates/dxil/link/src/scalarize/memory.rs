//! Loads and stores, a leaf at a time.

use hlslc_llvm::{CastOp, Flags, Op, Type, TypeId, Value};

use super::addresses::{Address, Storage};
use super::{Leaves, Result, Scalarizer};
use crate::shapes::MOST_LEAVES;

impl Scalarizer<'_> {
    pub(super) fn load(&mut self, op: Op, pointer: Value, ty: TypeId) -> Result<Leaves> {
        let address = self.address(pointer)?;
        let Some(whole) = address.whole.filter(|_| address.storage == Storage::Shared) else {
            return self.load_leaves(&address, ty);
        };
        let value = self.builder.emit(op, Flags::NONE, ty, &[whole]);
        self.keep_or_split(value)
    }

    pub(super) fn store(&mut self, op: Op, pointer: Value, value: Value) -> Result<Leaves> {
        let address = self.address(pointer)?;
        if let Some(whole) = address.whole.filter(|_| address.storage == Storage::Shared) {
            let value = self.whole(value)?;
            self.builder.emit(op, Flags::NONE, TypeId::VOID, &[whole, value]);
        } else {
            let leaves = self.leaves(value)?;
            self.store_leaves(&address, &leaves)?;
        }
        Ok(Leaves::new())
    }

    pub(super) fn load_leaves(&mut self, address: &Address, ty: TypeId) -> Result<Leaves> {
        let leaves = self.leaf_types(ty)?.into_iter().enumerate().map(|(leaf, ty)| {
            let pointer = self.leaf_pointer(address, leaf)?;
            let value = self.load_leaf(pointer);
            self.reinterpret(value, ty)
        });
        leaves.collect()
    }

    pub(super) fn store_leaves(&mut self, address: &Address, leaves: &[Value]) -> Result<()> {
        for (leaf, &value) in leaves.iter().enumerate() {
            if !self.builder.is_undef(value) {
                let pointer = self.leaf_pointer(address, leaf)?;
                let ty = self.types().pointee(self.builder.type_of(pointer)).unwrap_or(TypeId::VOID);
                let value = self.reinterpret(value, ty)?;
                self.store_leaf(pointer, value);
            }
        }
        Ok(())
    }

    fn load_leaf(&mut self, pointer: Value) -> Value {
        let mut elements = self.handles_at(pointer).into_iter();
        let first = self.builder.load(elements.next().map_or(pointer, |(_, first)| first));
        elements.fold(first, |chosen, (is_chosen, element)| {
            let handle = self.builder.load(element);
            self.builder.select(is_chosen, handle, chosen)
        })
    }

    fn store_leaf(&mut self, pointer: Value, value: Value) {
        let elements = self.handles_at(pointer);
        if elements.is_empty() {
            self.builder.store(pointer, value);
        }
        for (is_chosen, element) in elements {
            let old = self.builder.load(element);
            let new = self.builder.select(is_chosen, value, old);
            self.builder.store(element, new);
        }
    }

    /// Handles cannot stay in memory, so a variable index into an array of them becomes a choice. If `pointer` has
    /// such an index, gives the address of each element, with the condition that it is the one.
    fn handles_at(&mut self, pointer: Value) -> Vec<(Value, Value)> {
        let Some((Op::GetElementPtr, &[array, _, index])) = self.builder.definition(pointer) else { return Vec::new() };
        let handle = hlslc_dxil::handle_type(&mut self.builder.module.types);
        let length = match self.types().pointee(self.builder.type_of(array)).map(|ty| self.types().get(ty)) {
            Some(Type::Array { element, len }) if element == handle && !index.is_constant() => len.min(MOST_LEAVES),
            _ => 0,
        };
        let element = |position| {
            let constant = self.builder.i32(position as u32);
            (self.builder.equals(index, position), self.builder.member_pointer(array, &[constant]))
        };
        (0..length).map(element).collect()
    }

    /// A matrix of `bool` has `i1` in its type, but `i32` in memory.
    fn reinterpret(&mut self, value: Value, ty: TypeId) -> Result<Value> {
        let own = self.builder.type_of(value);
        match (own, ty) {
            _ if own == ty => Ok(value),
            (TypeId::I32, TypeId::I1) => Ok(self.builder.is_nonzero(value)),
            (TypeId::I1, TypeId::I32) => Ok(self.builder.cast(CastOp::ZExt, value, ty)),
            _ if self.builder.bits(own) == self.builder.bits(ty) && self.builder.bits(ty) != 0 => {
                Ok(self.builder.cast(CastOp::BitCast, value, ty))
            }
            _ => Err("reads or writes memory as a type of another size"),
        }
    }
}
