//! Bindings, `ID3D12ShaderReflectionConstantBuffer` and `ID3D12ShaderReflectionVariable`.

use std::ffi::CString;
use std::sync::{Arc, Weak};

use hlslc::reflect::{self, BufferKind};

use super::c_string;
use super::descriptions::{BindingDescription, BufferDescription, Name, VariableDescription};
use super::types::{self, INVALID_TYPE, TypeObject};
use crate::com::{NarrowString, Out, SubObject, Vtable, platform};
use crate::status::{Failure, Status};

/// The slot of a variable that is no texture, sampler or interface.
const NO_SLOT: u32 = u32::MAX;

pub struct Resources {
    pub buffers: Vec<Arc<BufferObject>>,
    pub bindings: Vec<(CString, reflect::Binding)>,
}

impl Resources {
    pub fn new(resources: reflect::Resources) -> Resources {
        Resources {
            buffers: resources.buffers.iter().map(BufferObject::of).collect(),
            bindings: resources.bindings.into_iter().map(|binding| (c_string(&binding.name), binding)).collect(),
        }
    }
}

/// The methods that shaders and functions share.
pub trait HasResources {
    fn resources(&self) -> &Resources;

    fn binding_size(&self) -> usize {
        size_of::<BindingDescription>()
    }

    fn buffer_by_index(&self, index: u32) -> *const BufferObject {
        self.resources().buffers.get(index as usize).map_or(&raw const INVALID_BUFFER, Arc::as_ptr)
    }

    /// A constant or texture buffer wins over a structured one.
    fn buffer_by_name(&self, name: NarrowString) -> *const BufferObject {
        let buffers = self.resources().buffers.iter().filter_map(|object| Some((object, object.value.as_ref()?)));
        let named = buffers.filter(|(_, buffer)| Some(&*buffer.name) == name.get());
        let found = named.min_by_key(|(_, buffer)| buffer.kind == BufferKind::Structured);
        found.map_or(&raw const INVALID_BUFFER, |(object, _)| Arc::as_ptr(object))
    }

    fn variable_by_name(&self, name: NarrowString) -> *const VariableObject {
        self.resources().buffers.iter().find_map(|buffer| buffer.find(&name)).unwrap_or(&INVALID_VARIABLE)
    }

    fn binding_by_index(&self, index: u32, out: Out<BindingDescription>) -> Status {
        let binding = self.resources().bindings.get(index as usize).ok_or(Failure::INVALID_ARGUMENT)?;
        out.set_start(describe(binding), self.binding_size())
    }

    fn binding_by_name(&self, name: NarrowString, out: Out<BindingDescription>) -> Status {
        let name = name.get().ok_or(Failure::INVALID_ARGUMENT)?;
        let binding =
            self.resources().bindings.iter().find(|binding| *binding.0 == *name).ok_or(platform::NOT_FOUND)?;
        out.set_start(describe(binding), self.binding_size())
    }
}

fn describe((name, binding): &(CString, reflect::Binding)) -> BindingDescription {
    BindingDescription {
        name: Name::of(name),
        kind: binding.kind.into(),
        bind_point: binding.bind_point,
        bind_count: binding.bind_count,
        flags: binding.flags,
        return_type: binding.return_type.into(),
        dimension: binding.dimension.into(),
        samples: binding.num_samples,
        space: binding.space,
        id: binding.id,
    }
}

pub type BufferObject = SubObject<Buffer>;

pub struct Buffer {
    name: CString,
    kind: BufferKind,
    size: u32,
    flags: u32,
    variables: Vec<VariableObject>,
}

static INVALID_BUFFER: BufferObject = SubObject::new(BufferObject::VTABLE, None);

impl BufferObject {
    const VTABLE: Vtable<Self> = vtable![Self::description, Self::variable_by_index, Self::variable_by_name];

    fn of(buffer: &reflect::Buffer) -> Arc<Self> {
        Arc::new_cyclic(|this| {
            let variables = buffer.variables.iter().map(|variable| VariableObject::of(variable, this)).collect();
            let reflect::Buffer { kind, size, flags, .. } = *buffer;
            SubObject::new(Self::VTABLE, Some(Buffer { name: c_string(&buffer.name), kind, size, flags, variables }))
        })
    }

    fn variables(&self) -> &[VariableObject] {
        self.value.as_ref().map_or(&[], |buffer| &buffer.variables)
    }

    fn find(&self, name: &NarrowString) -> Option<&VariableObject> {
        let name = name.get()?;
        self.variables().iter().find(|object| object.value.as_ref().is_some_and(|variable| *variable.name == *name))
    }

    fn description(&self, out: Out<BufferDescription>) -> Status {
        let buffer = self.value.as_ref().ok_or(Failure::GENERAL)?;
        out.set(BufferDescription {
            name: Name::of(&buffer.name),
            kind: buffer.kind.into(),
            variables: buffer.variables.len() as u32,
            size: buffer.size,
            flags: buffer.flags,
        })
    }

    fn variable_by_index(&self, index: u32) -> *const VariableObject {
        self.variables().get(index as usize).unwrap_or(&INVALID_VARIABLE)
    }

    fn variable_by_name(&self, name: NarrowString) -> *const VariableObject {
        self.find(&name).unwrap_or(&INVALID_VARIABLE)
    }
}

pub type VariableObject = SubObject<Variable>;

pub struct Variable {
    name: CString,
    offset: u32,
    size: u32,
    flags: u32,
    ty: TypeObject,
    buffer: Weak<BufferObject>,
}

static INVALID_VARIABLE: VariableObject = SubObject::new(VariableObject::VTABLE, None);

impl VariableObject {
    const VTABLE: Vtable<Self> = vtable![Self::description, Self::ty, Self::buffer, |_: &Self, _: u32| NO_SLOT];

    fn of(variable: &reflect::Variable, buffer: &Weak<BufferObject>) -> Self {
        let variable = Variable {
            name: c_string(&variable.name),
            offset: variable.start_offset,
            size: variable.size,
            flags: variable.flags,
            ty: types::new(variable.ty.as_ref()),
            buffer: buffer.clone(),
        };
        SubObject::new(Self::VTABLE, Some(variable))
    }

    fn description(&self, out: Out<VariableDescription>) -> Status {
        let variable = self.value.as_ref().ok_or(Failure::GENERAL)?;
        // DXC fills in the slots only for the element of a structured buffer.
        let slot = if variable.name.as_c_str() == c"$Element" { NO_SLOT } else { 0 };
        out.set(VariableDescription {
            name: Name::of(&variable.name),
            offset: variable.offset,
            size: variable.size,
            flags: variable.flags,
            first_texture: slot,
            first_sampler: slot,
            ..VariableDescription::default()
        })
    }

    fn ty(&self) -> *const TypeObject {
        self.value.as_ref().map_or(&INVALID_TYPE, |variable| &variable.ty)
    }

    fn buffer(&self) -> *const BufferObject {
        self.value.as_ref().map_or(&raw const INVALID_BUFFER, |variable| variable.buffer.as_ptr())
    }
}
