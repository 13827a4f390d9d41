//! Buffer contents as final DXIL describes them to the host.
//!
//! Matrices become arrays of vectors, minimum-precision scalars widen and objects vanish. A struct that this changes
//! gets the prefix `hostlayout.`; any other is its memory type.

use hlslc_dxil as dxil;
use hlslc_llvm as llvm;
use hlslc_spec::Orientation;
use smallvec::SmallVec;

use super::Declarer;
use super::types::{is_empty_base, shared_struct};
use hlslc_hl::layout::stored_vectors;
use hlslc_hl::{Numeric, Object, Shape, StructId, Type, TypeId};
use hlslc_walk::memory_scalar_type;

pub(super) const HOST_PREFIX: &str = "hostlayout.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HostType {
    /// The memory type.
    Same,
    Changed(llvm::TypeId),
    /// Holds nothing but objects.
    Vanished,
}

impl Declarer<'_> {
    pub(super) fn host_type(&mut self, target: &mut dxil::Module, ty: TypeId, orientation: Orientation) -> HostType {
        match self.module.program.types.get(ty) {
            Type::Numeric(numeric) => host_numeric(&mut target.llvm.types, numeric, orientation),
            Type::Array { element, length } => match self.host_type(target, element, orientation) {
                HostType::Changed(element) => {
                    HostType::Changed(target.llvm.types.array(element, length.unwrap_or(0).into()))
                }
                other => other,
            },
            Type::Struct(id) => self.host_structs.get(&id).copied().unwrap_or_else(|| {
                let host = self.host_struct(target, id);
                self.host_structs.insert(id, host);
                host
            }),
            Type::Object(_) => HostType::Vanished,
            Type::Void | Type::String | Type::Enum(_) => HostType::Same,
        }
    }

    /// The LLVM type that `host`, the host form of `ty`, stands for.
    pub(super) fn resolve(&mut self, target: &mut dxil::Module, host: HostType, ty: TypeId) -> Option<llvm::TypeId> {
        match host {
            HostType::Same => Some(self.memory_type(target, ty)),
            HostType::Changed(changed) => Some(changed),
            HostType::Vanished => None,
        }
    }

    /// The host form of a structured buffer, if it differs from the memory type.
    pub(super) fn host_structured_buffer(&mut self, target: &mut dxil::Module, object: Object) -> Option<llvm::TypeId> {
        let HostType::Changed(element) = self.host_type(target, object.element, object.storing.orientation) else {
            return None;
        };
        let name = HOST_PREFIX.to_owned() + &self.object_name(object);
        let declared = shared_struct(&mut target.llvm.types, &name, &[element]);
        self.annotate_object(target, declared, object);
        Some(declared)
    }

    fn host_struct(&mut self, target: &mut dxil::Module, id: StructId) -> HostType {
        let types = &self.module.program.types;
        let mut hosts = SmallVec::<[_; 16]>::new();
        for (index, field) in (0..).zip(&types[id].fields).filter(|(_, field)| !is_empty_base(types, field)) {
            let variable = &field.variable;
            hosts.push((index, variable.ty, self.host_type(target, variable.ty, variable.storing.orientation)));
        }
        if hosts.iter().all(|field| field.2 == HostType::Same) {
            return HostType::Same;
        }
        let fields: SmallVec<[_; 16]> =
            hosts.iter().filter_map(|&(_, ty, host)| self.resolve(target, host, ty)).collect();
        let declared = target.llvm.types.new_struct(&(HOST_PREFIX.to_owned() + &self.struct_name(id)), &fields);
        let kept = hosts.iter().filter(|field| field.2 != HostType::Vanished);
        self.annotate_struct(target, declared, id, kept.map(|field| field.0));
        HostType::Changed(declared)
    }
}

fn host_numeric(types: &mut llvm::Types, Numeric { scalar, shape }: Numeric, orientation: Orientation) -> HostType {
    let component = match (scalar.is_min_precision(), scalar.is_float()) {
        (true, true) => llvm::TypeId::FLOAT,
        (true, false) => llvm::TypeId::I32,
        (false, _) if matches!(shape, Shape::Matrix { .. }) => memory_scalar_type(scalar),
        (false, _) => return HostType::Same,
    };
    let (count, length) = stored_vectors(shape, orientation);
    HostType::Changed(match shape {
        Shape::Scalar => component,
        _ if count == 1 => types.vector(component, length),
        _ => {
            let vector = types.vector(component, length);
            types.array(vector, count.into())
        }
    })
}
