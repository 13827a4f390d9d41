//! Types. Equal ones have one id, but for structs and forward pointers.

use smallvec::SmallVec;
use spirv::{Decoration, Dim, ImageFormat, Op, StorageClass};

use crate::{Id, Instruction, Module, Operand};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    /// The scalar type of what is read.
    pub component: Id,
    pub dim: Dim,
    /// 0 if it holds no depth, 1 if it does, and 2 if that is not known.
    pub depth: u32,
    pub is_arrayed: bool,
    pub is_multisampled: bool,
    /// Whether it is read or written without a sampler, as subpass inputs are too.
    pub is_storage: bool,
    pub format: ImageFormat,
}

/// A view of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Bool,
    Int {
        bits: u32,
        signed: bool,
    },
    Float {
        bits: u32,
    },
    Vector {
        element: Id,
        len: u32,
    },
    Matrix {
        column: Id,
        columns: u32,
    },
    /// `len` is a constant.
    Array {
        element: Id,
        len: Id,
    },
    RuntimeArray {
        element: Id,
    },
    /// See [`Module::member`].
    Struct {
        members: u32,
    },
    Pointer {
        class: StorageClass,
        pointee: Id,
    },
    Image(Image),
    Sampler,
    SampledImage {
        image: Id,
    },
    AccelerationStructure,
    RayQuery,
    Other,
}

impl Module {
    fn plain(&mut self, op: Op, operands: &[Operand]) -> Id {
        self.intern(op as u16, None, operands)
    }

    pub fn void(&mut self) -> Id {
        self.plain(Op::TypeVoid, &[])
    }

    pub fn bool(&mut self) -> Id {
        self.plain(Op::TypeBool, &[])
    }

    pub fn int(&mut self, bits: u32, signed: bool) -> Id {
        let is_word = bits == u32::BITS && !signed;
        self.word.filter(|_| is_word).unwrap_or_else(|| {
            let id = self.plain(Op::TypeInt, &[bits.into(), u32::from(signed).into()]);
            if is_word { *self.word.insert(id) } else { id }
        })
    }

    pub fn float(&mut self, bits: u32) -> Id {
        let is_single = bits == u32::BITS;
        self.single.filter(|_| is_single).unwrap_or_else(|| {
            let id = self.plain(Op::TypeFloat, &[bits.into()]);
            if is_single { *self.single.insert(id) } else { id }
        })
    }

    /// `element` itself if `len` is 1.
    pub fn vector(&mut self, element: Id, len: u32) -> Id {
        if len == 1 { element } else { self.plain(Op::TypeVector, &[element.into(), len.into()]) }
    }

    pub fn matrix(&mut self, column: Id, columns: u32) -> Id {
        self.plain(Op::TypeMatrix, &[column.into(), columns.into()])
    }

    /// It is decorated with its `stride`.
    pub fn array(&mut self, element: Id, len: u32, stride: Option<u32>) -> Id {
        let len = self.constant_u32(len);
        self.array_of_length(element, len, stride)
    }

    /// As [`Self::array`], where `len` is any constant.
    pub fn array_of_length(&mut self, element: Id, len: Id, stride: Option<u32>) -> Id {
        self.strided(Op::TypeArray, &[element.into(), len.into()], stride)
    }

    pub fn runtime_array(&mut self, element: Id, stride: Option<u32>) -> Id {
        self.strided(Op::TypeRuntimeArray, &[element.into()], stride)
    }

    fn strided(&mut self, op: Op, operands: &[Operand], stride: Option<u32>) -> Id {
        let (id, is_new) = self.intern_variant(op as u16, None, operands, stride.map_or(0, |it| it.saturating_add(1)));
        if let Some(stride) = stride.filter(|_| is_new) {
            self.decorate(id, Decoration::ArrayStride, &[stride]);
        }
        id
    }

    /// A new struct, to be named and decorated.
    pub fn new_struct(&mut self, members: &[Id]) -> Id {
        self.declare(Op::TypeStruct as u16, None, &id_operands(members))
    }

    /// A shared struct that is never named or decorated, such as the result of a sparse read.
    pub fn tuple(&mut self, members: &[Id]) -> Id {
        self.plain(Op::TypeStruct, &id_operands(members))
    }

    pub fn pointer(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.plain(Op::TypePointer, &[(class as u32).into(), pointee.into()])
    }

    /// A pointer type that structs may hold before [`Self::complete_pointer`] says what it points to.
    pub fn forward_pointer(&mut self, class: StorageClass) -> Id {
        let id = self.new_id();
        self.declarations.push(Instruction::new(Op::TypeForwardPointer, &[id.into(), (class as u32).into()]));
        id
    }

    pub fn complete_pointer(&mut self, pointer: Id, class: StorageClass, pointee: Id) {
        self.declare_as(pointer, Op::TypePointer as u16, None, &[(class as u32).into(), pointee.into()]);
    }

    pub fn image(&mut self, image: Image) -> Id {
        let Image { component, dim, depth, is_arrayed, is_multisampled, is_storage, format } = image;
        let sampled = if is_storage { 2 } else { 1 };
        let literals = [dim as u32, depth, is_arrayed.into(), is_multisampled.into(), sampled, format as u32];
        let operands: SmallVec<[_; 8]> = [component.into()].into_iter().chain(literals.map(Operand::Literal)).collect();
        self.plain(Op::TypeImage, &operands)
    }

    pub fn sampler(&mut self) -> Id {
        self.plain(Op::TypeSampler, &[])
    }

    pub fn sampled_image(&mut self, image: Id) -> Id {
        self.plain(Op::TypeSampledImage, &[image.into()])
    }

    pub fn acceleration_structure(&mut self) -> Id {
        self.plain(Op::TypeAccelerationStructureKHR, &[])
    }

    pub fn ray_query(&mut self) -> Id {
        self.plain(Op::TypeRayQueryKHR, &[])
    }

    pub fn function_type(&mut self, result: Id, parameters: &[Id]) -> Id {
        self.plain(Op::TypeFunction, &id_operands(&[&[result], parameters].concat()))
    }
}

fn id_operands(ids: &[Id]) -> SmallVec<[Operand; 8]> {
    ids.iter().map(|&id| id.into()).collect()
}

/// Questions about a type.
impl Module {
    pub fn get(&self, ty: Id) -> Type {
        self.declaration(ty).and_then(view).unwrap_or(Type::Other)
    }

    /// Member `index` of a struct, or the element of a vector, matrix or array whatever the index.
    pub fn member(&self, ty: Id, index: u32) -> Option<Id> {
        let declaration = self.declaration(ty)?;
        match declaration.op()? {
            Op::TypeStruct => declaration.id(index as usize),
            Op::TypeVector | Op::TypeMatrix | Op::TypeArray | Op::TypeRuntimeArray => declaration.id(0),
            Op::TypeCooperativeMatrixKHR => declaration.id(0),
            _ => None,
        }
    }

    /// How many members a struct, vector, matrix or array of known length has.
    pub fn member_count(&self, ty: Id) -> Option<u32> {
        match self.get(ty) {
            Type::Vector { len, .. } | Type::Matrix { columns: len, .. } | Type::Struct { members: len } => Some(len),
            Type::Array { len, .. } => self.constant_bits(len).map(|len| len as u32),
            _ => None,
        }
    }

    /// The element and length of a vector. Any other type is returned with a length of 1.
    pub fn components(&self, ty: Id) -> (Id, u32) {
        let vector = self.declaration(ty).filter(|it| it.is(Op::TypeVector));
        vector.and_then(|it| it.id(0).zip(it.literal(1))).unwrap_or((ty, 1))
    }

    /// What is in an array of any rank. Any other type is returned as it is.
    pub fn innermost(&self, mut ty: Id) -> Id {
        while let Type::Array { element, .. } | Type::RuntimeArray { element } = self.get(ty) {
            ty = element;
        }
        ty
    }

    /// Whether a variable is a storage buffer or an array of them, in either of the two spellings.
    pub fn is_storage_buffer(&self, class: StorageClass, pointee: Id) -> bool {
        class == StorageClass::StorageBuffer
            || class == StorageClass::Uniform
                && self.decoration(self.innermost(pointee), Decoration::BufferBlock).is_some()
    }

    pub fn pointee(&self, pointer: Id) -> Option<Id> {
        self.declaration(pointer).filter(|it| it.is(Op::TypePointer))?.id(1)
    }
}

fn view(it: Instruction<'_>) -> Option<Type> {
    Some(match it.op()? {
        Op::TypeVoid => Type::Void,
        Op::TypeBool => Type::Bool,
        Op::TypeInt => Type::Int { bits: it.literal(0)?, signed: it.literal(1)? != 0 },
        Op::TypeFloat => Type::Float { bits: it.literal(0)? },
        Op::TypeVector => Type::Vector { element: it.id(0)?, len: it.literal(1)? },
        Op::TypeMatrix => Type::Matrix { column: it.id(0)?, columns: it.literal(1)? },
        Op::TypeArray => Type::Array { element: it.id(0)?, len: it.id(1)? },
        Op::TypeRuntimeArray => Type::RuntimeArray { element: it.id(0)? },
        Op::TypeStruct => Type::Struct { members: it.operands.len() as u32 },
        Op::TypePointer => Type::Pointer { class: StorageClass::from_u32(it.literal(0)?)?, pointee: it.id(1)? },
        Op::TypeImage => Type::Image(Image {
            component: it.id(0)?,
            dim: Dim::from_u32(it.literal(1)?)?,
            depth: it.literal(2)?,
            is_arrayed: it.literal(3)? != 0,
            is_multisampled: it.literal(4)? != 0,
            is_storage: it.literal(5)? == 2,
            format: ImageFormat::from_u32(it.literal(6)?)?,
        }),
        Op::TypeSampler => Type::Sampler,
        Op::TypeSampledImage => Type::SampledImage { image: it.id(0)? },
        Op::TypeAccelerationStructureKHR => Type::AccelerationStructure,
        Op::TypeRayQueryKHR => Type::RayQuery,
        _ => return None,
    })
}
