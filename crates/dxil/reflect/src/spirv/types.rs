//! SPIR-V types with explicit layouts, as HLSL declares them.

use spirv::{Decoration, Op};

use super::index::{Index, Target};
use crate::build::{MAX_DEPTH, TooLarge, of_members, of_numbers};
use crate::resources::extent;
use crate::{BaseType, Member, Type, TypeClass};

/// Structs that share members can unfold exponentially.
const ALLOWANCE: usize = 1 << 20;

pub(super) struct TypeBuilder<'a> {
    index: &'a Index<'a>,
    allowance: usize,
}

/// The scalar of a scalar or vector, and how many there are. An address is an integer.
pub(super) fn components(index: &Index<'_>, ty: u32) -> (BaseType, u32) {
    let (scalar, count) = match index.definition(ty) {
        (Op::TypeVector, &[_, element, count]) => (element, count),
        _ => (ty, 1),
    };
    let base = match index.definition(scalar) {
        (Op::TypeBool, _) => BaseType::Bool,
        (Op::TypeInt, [_, 16, 0]) => BaseType::Uint16,
        (Op::TypeInt, [_, 16, 1]) => BaseType::Int16,
        (Op::TypeInt, [_, 32, 0]) => BaseType::Uint,
        (Op::TypeInt, [_, 32, 1]) => BaseType::Int,
        (Op::TypeInt, [_, 64, 0]) | (Op::TypePointer, _) => BaseType::Uint64,
        (Op::TypeInt, [_, 64, 1]) => BaseType::Int64,
        (Op::TypeFloat, [_, 16]) => BaseType::Float16,
        (Op::TypeFloat, [_, 32]) => BaseType::Float,
        (Op::TypeFloat, [_, 64]) => BaseType::Double,
        _ => BaseType::Void,
    };
    (base, count)
}

impl<'a> TypeBuilder<'a> {
    pub fn new(index: &'a Index<'a>) -> Self {
        TypeBuilder { index, allowance: ALLOWANCE }
    }

    pub fn members(&mut self, structure: u32, depth: u32) -> Result<Vec<Member>, TooLarge> {
        let (Op::TypeStruct, [_, members @ ..]) = self.index.definition(structure) else { return Ok(Vec::new()) };
        let members = (0..).zip(members).map(|(position, &ty)| {
            let member = (structure, Some(position));
            let (name, ty) = (self.index.name(member), self.build(ty, member, depth + 1)?);
            // A base has no name.
            Ok(Member {
                name: if name.is_empty() && ty.class == TypeClass::Struct { ty.name.clone() } else { name },
                ty,
            })
        });
        members.collect()
    }

    /// The type `ty` of a `member`, whose decorations apply to the matrices in it.
    pub fn build(&mut self, ty: u32, member: Target, depth: u32) -> Result<Type, TooLarge> {
        self.allowance = self.allowance.checked_sub(1).filter(|_| depth < MAX_DEPTH).ok_or(TooLarge)?;
        let (element, elements, stride) = self.index.innermost(ty);
        let built = match self.index.definition(element) {
            (Op::TypeStruct, _) => {
                let members = self.members(element, depth)?;
                let size = end_of(&members);
                of_members(self.index.name((element, None)), members, size)
            }
            (Op::TypeMatrix, &[_, row, rows]) => self.matrix(row, rows, member),
            _ => {
                let (base, columns) = components(self.index, element);
                let class = if columns == 1 { TypeClass::Scalar } else { TypeClass::Vector };
                let element_size = base.size().saturating_mul(columns);
                Type { element_size, ..of_numbers(class, base, [1, columns], base.label()) }
            }
        };
        Ok(Type {
            elements: elements.unwrap_or(0),
            element_stride: if elements.is_some() { stride } else { built.element_size },
            offset: self.index.number(member, Decoration::Offset).unwrap_or(0),
            ..built
        })
    }

    /// The columns of a SPIR-V matrix are the rows in HLSL.
    fn matrix(&self, row: u32, rows: u32, member: Target) -> Type {
        let (base, columns) = components(self.index, row);
        let (class, count, length) = match self.index.decoration(member, Decoration::RowMajor) {
            Some(_) => (TypeClass::ColumnMajorMatrix, columns, rows),
            None => (TypeClass::RowMajorMatrix, rows, columns),
        };
        let stride = self.index.number(member, Decoration::MatrixStride).unwrap_or(0);
        let element_size = extent(count, stride, length.saturating_mul(base.size()));
        Type { element_size, ..of_numbers(class, base, [rows, columns], base.label()) }
    }
}

/// Where the last byte of any of `members` ends.
pub(super) fn end_of(members: &[Member]) -> u32 {
    members.iter().map(|member| member.ty.offset.saturating_add(member.ty.size())).max().unwrap_or(0)
}
