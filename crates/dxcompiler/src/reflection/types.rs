//! `ID3D12ShaderReflectionType`

use std::ffi::{CString, c_char};
use std::ptr;

use hlslc::reflect;

use super::c_string;
use super::descriptions::{Name, Shape, TypeDescription};
use crate::com::{NarrowString, Out, SubObject, Vtable};
use crate::status::{Failure, Hresult, S_FALSE, S_OK, Status};

pub type TypeObject = SubObject<Type>;

/// The default is what a container without reflection gives.
#[derive(Default)]
pub struct Type {
    name: Option<CString>,
    shape: Shape,
    members: Vec<(CString, TypeObject)>,
}

const VTABLE: Vtable<TypeObject> = vtable![
    TypeObject::description,
    TypeObject::member_by_index,
    TypeObject::member_by_name,
    TypeObject::member_name,
    TypeObject::is_equal,
    // All but `IsOfType` of the rest concern the class linkage of shader model 5, which DXIL does not have.
    |_: &TypeObject| ptr::null::<TypeObject>(),         // GetSubType
    |_: &TypeObject| ptr::null::<TypeObject>(),         // GetBaseClass
    |_: &TypeObject| 0u32,                              // GetNumInterfaces
    |_: &TypeObject, _: u32| ptr::null::<TypeObject>(), // GetInterfaceByIndex
    TypeObject::is_equal,                               // IsOfType
    |_: &TypeObject, _: *const TypeObject| S_FALSE,     // ImplementsInterface
];

pub static INVALID_TYPE: TypeObject = SubObject::new(VTABLE, None);

pub fn new(ty: Option<&reflect::Type>) -> TypeObject {
    let describe = |ty: &reflect::Type| Type {
        name: Some(c_string(&ty.name)),
        shape: Shape {
            class: ty.class.into(),
            base: ty.base.into(),
            rows: ty.rows,
            columns: ty.columns,
            elements: ty.elements,
            members: ty.members.len() as u32,
            offset: ty.offset,
        },
        members: ty.members.iter().map(|member| (c_string(&member.name), new(Some(&member.ty)))).collect(),
    };
    SubObject::new(VTABLE, Some(ty.map(describe).unwrap_or_default()))
}

impl TypeObject {
    fn members(&self) -> &[(CString, TypeObject)] {
        self.value.as_ref().map_or(&[], |ty| &ty.members)
    }

    fn description(&self, out: Out<TypeDescription>) -> Status {
        let ty = self.value.as_ref().ok_or(Failure::GENERAL)?;
        out.set(TypeDescription { shape: ty.shape, name: ty.name.as_deref().map(Name::of).unwrap_or_default() })
    }

    fn member_by_index(&self, index: u32) -> *const Self {
        self.members().get(index as usize).map_or(&INVALID_TYPE, |member| &member.1)
    }

    fn member_by_name(&self, name: NarrowString) -> *const Self {
        self.members().iter().find(|member| Some(&*member.0) == name.get()).map_or(ptr::null(), |member| &member.1)
    }

    fn member_name(&self, index: u32) -> *const c_char {
        self.members().get(index as usize).map_or(ptr::null(), |member| member.0.as_ptr())
    }

    fn is_equal(&self, other: *const Self) -> Hresult {
        if self.is(other) { S_OK } else { S_FALSE }
    }
}
