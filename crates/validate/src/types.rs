//! The types that DXIL allows values and variables to have.

use hlslc_dxil::Module;
use hlslc_llvm::{Type, TypeId, Types};

use crate::Report;

/// The prefix of the structs that DXIL itself defines.
const DXIL_STRUCT_PREFIX: &str = "dx.";
const MAX_VECTOR_LEN: u32 = 1024;

pub(crate) struct TypeRules<'a> {
    module: &'a Module,
    /// Whether each type has been checked.
    checked: Vec<bool>,
    /// Likewise as a member of a struct, where the rules differ.
    checked_members: Vec<bool>,
}

/// Whether code may hold vectors. A library's functions keep those of their parameters.
pub(crate) fn allows_vectors(module: &Module) -> bool {
    module.is_library() || module.profile().has_model(9)
}

pub(crate) fn is_dxil_struct(types: &Types, ty: TypeId) -> bool {
    types.struct_name(ty).is_some_and(|name| name.starts_with(DXIL_STRUCT_PREFIX))
}

impl<'a> TypeRules<'a> {
    pub fn new(module: &'a Module) -> Self {
        let checked = vec![false; module.llvm.types.count()];
        TypeRules { module, checked_members: checked.clone(), checked }
    }

    #[inline]
    pub fn check(&mut self, ty: TypeId, report: &mut Report) {
        if !std::mem::replace(&mut self.checked[ty.index()], true) {
            let pointee = self.module.llvm.types.pointee(ty);
            self.check_data(pointee.unwrap_or(ty), false, report);
        }
    }

    fn check_data(&mut self, ty: TypeId, is_member: bool, report: &mut Report) {
        let types = &self.module.llvm.types;
        match types.get(ty) {
            Type::Pointer { .. } => refuse!(report, "pointer-in-memory", "a pointer cannot be kept in memory"),
            Type::Int(bits) => {
                require!(report, matches!(bits, 1 | 8 | 16 | 32 | 64), "integer-width", "`i{bits}` is not a DXIL type");
            }
            Type::Array { element, .. } => {
                let is_flat = !matches!(types.get(element), Type::Array { .. });
                require!(report, is_flat || is_member, "array-of-arrays", "an array has more than one dimension");
                self.check_data(element, is_member, report);
            }
            Type::Vector { len, .. } => {
                let is_allowed = is_member || allows_vectors(self.module);
                require!(report, is_allowed, "vector-type", "vectors need shader model 6.9 or a library");
                require!(report, len <= MAX_VECTOR_LEN, "vector-type", "a vector has over {MAX_VECTOR_LEN} elements");
            }
            Type::Struct { fields, .. } if !is_dxil_struct(types, ty) => {
                for &field in fields {
                    if !std::mem::replace(&mut self.checked_members[field.index()], true) {
                        self.check_data(field, true, report);
                    }
                }
            }
            _ => {}
        }
    }
}
