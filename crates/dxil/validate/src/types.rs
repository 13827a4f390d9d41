//! The types that DXIL allows values and variables to have.

use hlslc_dxil::{Module, Stage};
use hlslc_llvm::{Type, TypeId, Types};
use hlslc_source::Code;
use hlslc_spec::object::ObjectKind;

use crate::Report;

/// The prefix of the structs that DXIL itself defines.
const DXIL_STRUCT_PREFIX: &str = "dx.";
const MAX_VECTOR_LEN: u32 = 1024;
/// The only structs of DXIL's own that memory may hold.
const STORED_STRUCTS: [&str; 2] = ["dx.types.Handle", "dx.types.HitObject"];
const NO_VECTORS: &str = "vectors need shader model 6.9 or a library";

/// The places of a type, each with its own rules.
#[derive(Clone, Copy)]
enum Role {
    Value,
    Stored,
    Member,
}

pub(crate) struct TypeRules<'a> {
    module: &'a Module,
    /// Whether each type has been checked in each [`Role`].
    checked: Vec<[bool; 3]>,
}

/// Whether code may compute with vectors. A library's functions keep those of their parameters.
pub(crate) fn allows_vectors(module: &Module) -> bool {
    stores_vectors(module) || matches!(module.profile().stage, Stage::Mesh | Stage::Amplification)
}

fn stores_vectors(module: &Module) -> bool {
    module.is_library() || module.profile().has_model(9)
}

pub(crate) fn is_dxil_struct(types: &Types, ty: TypeId) -> bool {
    types.struct_name(ty).is_some_and(|name| name.starts_with(DXIL_STRUCT_PREFIX))
}

/// Whether `ty` is made of a resource, a stream, or any struct of DXIL's own, at any depth.
pub(crate) fn has_object(types: &Types, ty: TypeId) -> bool {
    let is_object = |name: &str| {
        let class =
            name.strip_prefix("class.").or(name.strip_prefix("struct.")).and_then(|it| it.split(['<', '.']).next());
        name.starts_with(DXIL_STRUCT_PREFIX)
            || class.and_then(ObjectKind::from_name).is_some_and(|kind| kind.class().is_some() || kind.is_stream())
    };
    types.reached_from([ty]).into_iter().any(|part| types.struct_name(part).is_some_and(is_object))
}

impl<'a> TypeRules<'a> {
    pub fn new(module: &'a Module) -> Self {
        TypeRules { module, checked: vec![[false; 3]; module.llvm.types.count()] }
    }

    #[inline]
    fn is_new(&mut self, ty: TypeId, role: Role) -> bool {
        !std::mem::replace(&mut self.checked[ty.index()][role as usize], true)
    }

    /// Checks the result of an instruction.
    #[inline]
    pub fn check_value(&mut self, ty: TypeId, report: &mut Report) {
        if self.is_new(ty, Role::Value) {
            match self.module.llvm.types.get(ty) {
                Type::Int(bits) => check_width(bits, report),
                Type::Vector { .. } => require!(report, allows_vectors(self.module), Code::VectorType, "{NO_VECTORS}"),
                _ => {}
            }
        }
    }

    /// Checks what is allocated, addressed, loaded or stored.
    #[inline]
    pub fn check_stored(&mut self, ty: TypeId, report: &mut Report) {
        if self.is_new(ty, Role::Stored) {
            self.check_data(ty, false, report);
        }
    }

    fn check_data(&mut self, ty: TypeId, is_member: bool, report: &mut Report) {
        let types = &self.module.llvm.types;
        match types.get(ty) {
            Type::Pointer { .. } => refuse!(report, Code::PointerInMemory, "a pointer cannot be kept in memory"),
            Type::Int(8) if is_member => {}
            Type::Int(bits) => check_width(bits, report),
            Type::Array { element, .. } => {
                let is_flat = !matches!(types.get(element), Type::Array { .. });
                require!(report, is_flat || is_member, Code::ArrayOfArrays, "an array has more than one dimension");
                self.check_data(element, is_member, report);
            }
            Type::Vector { len, .. } => {
                require!(report, stores_vectors(self.module), Code::VectorType, "{NO_VECTORS}");
                let least = if self.module.is_library() { 1 } else { 2 };
                let fits = (least..=MAX_VECTOR_LEN).contains(&len);
                require!(
                    report,
                    fits,
                    Code::VectorType,
                    "a vector must have from {least} to {MAX_VECTOR_LEN} elements"
                );
            }
            Type::Struct { name: Some(name), .. } if is_dxil_struct(types, ty) => {
                require!(
                    report,
                    STORED_STRUCTS.contains(&name),
                    Code::ResultStruct,
                    "a `%{name}` cannot be kept in memory"
                );
            }
            Type::Struct { fields, .. } => {
                for &field in fields {
                    if self.is_new(field, Role::Member) {
                        self.check_data(field, true, report);
                    }
                }
            }
            _ => {}
        }
    }
}

fn check_width(bits: u32, report: &mut Report) {
    require!(
        report,
        matches!(bits, 1 | 16 | 32 | 64),
        Code::IntegerWidth,
        "code cannot compute with or store an `i{bits}`"
    );
}
