//! `ID3D12LibraryReflection` and `ID3D12FunctionReflection`

use std::ffi::{CString, c_void};

use hlslc::reflect;

use super::c_string;
use super::descriptions::{FunctionDescription, LibraryDescription, Name};
use super::resources::{HasResources, Resources};
use crate::com::{Class, Guid, Interface, Out, SubObject, Vtable};
use crate::status::{Failure, Status};

pub struct LibraryReflection {
    creator: CString,
    functions: Vec<FunctionObject>,
}

impl Class for LibraryReflection {
    const INTERFACES: &[Interface<Self>] =
        &[interface!([Guid::parse("8e349d19-54db-4a56-9dc9-119d87bdb804")], [Self::description, Self::function])];
}

impl LibraryReflection {
    pub fn new(library: reflect::Library) -> Self {
        let creator = c_string(&library.creator);
        let functions = library.functions.into_iter().map(|function| FunctionObject::of(function, &creator)).collect();
        LibraryReflection { creator, functions }
    }

    fn description(&self, out: Out<LibraryDescription>) -> Status {
        out.set(LibraryDescription {
            creator: Name::of(&self.creator),
            flags: 0,
            functions: self.functions.len() as u32,
        })
    }

    fn function(&self, index: u32) -> *const FunctionObject {
        self.functions.get(index as usize).unwrap_or(&INVALID_FUNCTION)
    }
}

type FunctionObject = SubObject<Function>;

struct Function {
    name: CString,
    creator: CString,
    version: u32,
    required_features: u64,
    resources: Resources,
}

static INVALID_FUNCTION: FunctionObject = SubObject::new(FunctionObject::VTABLE, None);

impl HasResources for FunctionObject {
    fn resources(&self) -> &Resources {
        static NONE: Resources = Resources { buffers: Vec::new(), bindings: Vec::new() };
        self.value.as_ref().map_or(&NONE, |function| &function.resources)
    }
}

impl FunctionObject {
    const VTABLE: Vtable<Self> = vtable![
        Self::description,
        Self::buffer_by_index,
        Self::buffer_by_name,
        Self::binding_by_index,
        Self::variable_by_name,
        Self::binding_by_name,
        Self::parameter,
    ];

    fn of(function: reflect::Function, creator: &CString) -> Self {
        let function = Function {
            name: c_string(&function.name),
            creator: creator.clone(),
            version: function.version,
            required_features: function.required_feature_flags,
            resources: Resources::new(function.resources),
        };
        SubObject::new(Self::VTABLE, Some(function))
    }

    fn description(&self, out: Out<FunctionDescription>) -> Status {
        let function = self.value.as_ref().ok_or(Failure::GENERAL)?;
        out.set(FunctionDescription {
            version: function.version,
            creator: Name::of(&function.creator),
            buffers: function.resources.buffers.len() as u32,
            bindings: function.resources.bindings.len() as u32,
            required_features: function.required_features,
            name: Name::of(&function.name),
            ..FunctionDescription::default()
        })
    }

    /// As in DXC, a function reports no parameters, so every index is a bad one.
    fn parameter(&self, _: i32) -> *const SubObject<()> {
        static INVALID_PARAMETER: SubObject<()> =
            SubObject::new(vtable![|_: &SubObject<()>, _: *mut c_void| Status::Err(Failure::GENERAL)], None);
        &INVALID_PARAMETER
    }
}
