//! Copies types from one module to another.

use hlslc_llvm::{Type, TypeId, Types};

/// Types nested deeper than this, which only a damaged file has, become `i8`.
const MAX_DEPTH: u32 = 256;

/// Named structs that both modules have are taken to be the same.
pub(crate) struct TypeImporter<'a> {
    from: &'a Types,
    to: &'a mut Types,
    imported: Vec<Option<TypeId>>,
}

impl<'a> TypeImporter<'a> {
    pub fn new(from: &'a Types, to: &'a mut Types) -> Self {
        TypeImporter { from, to, imported: vec![None; from.count()] }
    }

    pub fn import(&mut self, ty: TypeId) -> TypeId {
        self.import_at(ty, 0)
    }

    fn import_at(&mut self, ty: TypeId, depth: u32) -> TypeId {
        let namesake = || self.to.find_struct(self.from.struct_name(ty)?);
        if let Some(known) = self.imported[ty.index()].or_else(namesake) {
            return known;
        }
        if depth > MAX_DEPTH {
            return TypeId::I8;
        }
        let named = self.from.struct_name(ty).map(|name| self.to.new_opaque(name));
        self.imported[ty.index()] = named;
        let from = self.from;
        let parts: Vec<TypeId> = from.children(ty).map(|part| self.import_at(part, depth + 1)).collect();
        let copy = match (from.get(ty), named) {
            (Type::Struct { packed, .. }, Some(named)) => {
                self.to.set_fields(named, &parts, packed);
                named
            }
            (_, Some(opaque)) => opaque,
            (other, None) => self.to.with_parts(other, &parts).unwrap_or(ty),
        };
        self.imported[ty.index()] = Some(copy);
        copy
    }
}
