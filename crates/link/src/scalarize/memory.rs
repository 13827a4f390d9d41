//! Loads and stores, a leaf at a time.

use hlslc_llvm::{CastOp, Flags, Op, TypeId, Value};

use super::addresses::{Address, Storage};
use super::{Leaves, Result, Scalarizer};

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
            let value = self.builder.load(pointer);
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
                self.builder.store(pointer, value);
            }
        }
        Ok(())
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
