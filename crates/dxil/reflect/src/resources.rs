//! Bindings, buffers, and the variables and types inside buffers.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{BaseType, BindingKind, BufferKind, Dimension, ReturnType, TypeClass};

/// The size of a constant buffer's register in bytes.
pub const REGISTER_SIZE: u32 = 16;

/// What a shader, a library or one function of a library binds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Resources {
    /// Constant buffers, then structured UAVs, then texture buffers and structured SRVs.
    #[serde(rename = "ConstantBuffers")]
    pub buffers: Vec<Buffer>,
    /// Constant buffers, then samplers, SRVs and UAVs.
    #[serde(rename = "BoundResources")]
    pub bindings: Vec<Binding>,
    /// Whether these are of a SPIR-V module. Then a register is a binding and a space is a descriptor set, and bindings
    /// are sorted by those.
    #[serde(rename = "Vulkan", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_vulkan: bool,
    /// Sorted by id.
    #[serde(rename = "SpecializationConstants", default, skip_serializing_if = "Vec::is_empty")]
    pub constants: Vec<SpecializationConstant>,
}

/// A `[[vk::constant_id]]` constant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
#[non_exhaustive]
pub struct SpecializationConstant {
    /// The name in the source.
    pub name: String,
    /// The `constantID` that sets it.
    pub id: u32,
    /// The scalar.
    #[serde(rename = "Type")]
    pub base: BaseType,
    /// The bits of the value that it has unless it is set.
    pub default: u64,
}

impl Resources {
    /// The first binding called `name`.
    pub fn binding(&self, name: &str) -> Option<&Binding> {
        self.bindings.iter().find(|binding| binding.name == name)
    }

    /// The buffer called `name`. A constant or texture buffer wins over a structured one.
    pub fn buffer(&self, name: &str) -> Option<&Buffer> {
        let named = self.buffers.iter().filter(|buffer| buffer.name == name);
        named.min_by_key(|buffer| buffer.kind == BufferKind::Structured)
    }

    /// The first variable called `name` in any buffer, and that buffer.
    pub fn variable(&self, name: &str) -> Option<(&Buffer, &Variable)> {
        self.buffers.iter().find_map(|buffer| Some((buffer, buffer.variable(name)?)))
    }
}

/// `D3D12_SHADER_INPUT_BIND_DESC`: a resource and its registers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
#[non_exhaustive]
pub struct Binding {
    /// Empty if the container was stripped of reflection.
    pub name: String,
    /// What is bound.
    #[serde(rename = "Type")]
    pub kind: BindingKind,
    /// The first register.
    pub bind_point: u32,
    /// The number of registers. An unbounded array has 0, or `u32::MAX` if it is of constant buffers.
    pub bind_count: u32,
    /// The register space.
    pub space: u32,
    /// `D3D_SHADER_INPUT_FLAGS`: 1 for a constant buffer, 2 for a comparison sampler, and in bits 2 and 3 one less
    /// than the components of a texel.
    #[serde(rename = "uFlags")]
    pub flags: u32,
    /// The kind of scalar in a texel.
    pub return_type: ReturnType,
    /// The shape.
    pub dimension: Dimension,
    /// The stride of a structured buffer, the declared samples of a multisampled texture, `u32::MAX` for any other
    /// typed resource, and otherwise 0.
    pub num_samples: u32,
    /// The number that the code knows it by, within its register class.
    #[serde(rename = "uID")]
    pub id: u32,
}

impl Binding {
    /// Whether this is an array of no fixed length.
    pub fn is_unbounded(&self) -> bool {
        matches!(self.bind_count, 0 | u32::MAX)
    }
}

/// `D3D12_SHADER_BUFFER_DESC`: the contents of a constant, texture or structured buffer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
#[non_exhaustive]
pub struct Buffer {
    /// An array of structured buffers has `[0]` added for each dimension.
    pub name: String,
    /// What holds it.
    #[serde(rename = "Type")]
    pub kind: BufferKind,
    /// In bytes: rounded up to whole registers, or a structured buffer's stride.
    pub size: u32,
    /// Always 0.
    #[serde(rename = "uFlags")]
    pub flags: u32,
    /// A structured buffer has one, called `$Element`.
    pub variables: Vec<Variable>,
}

impl Buffer {
    /// The variable called `name`.
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.name == name)
    }
}

/// `D3D12_SHADER_VARIABLE_DESC`: a variable in a buffer. DXIL keeps no default values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
#[non_exhaustive]
pub struct Variable {
    /// The name in the source.
    pub name: String,
    /// In bytes from the start of the buffer.
    pub start_offset: u32,
    /// In bytes, without padding at the end.
    pub size: u32,
    /// [`Self::USED`], or 0.
    #[serde(rename = "uFlags")]
    pub flags: u32,
    /// `None` if the container was stripped of reflection.
    #[serde(rename = "Type", serialize_with = "serialize_type", deserialize_with = "deserialize_type")]
    pub ty: Option<Type>,
}

/// D3D12 describes a missing type with zeros and no name.
fn serialize_type<S: Serializer>(ty: &Option<Type>, serializer: S) -> Result<S::Ok, S::Error> {
    match ty {
        Some(ty) => ty.serialize(serializer),
        None => serde_json::json!({
            "Name": null, "Class": 0, "Type": 0, "Rows": 0, "Columns": 0, "Elements": 0, "Offset": 0, "Members": [],
        })
        .serialize(serializer),
    }
}

fn deserialize_type<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Type>, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    (!value["Name"].is_null()).then(|| Type::deserialize(value).map_err(serde::de::Error::custom)).transpose()
}

impl Variable {
    /// `D3D_SVF_USED`
    pub const USED: u32 = 2;

    /// Whether the shader reads it.
    pub fn is_used(&self) -> bool {
        self.flags & Self::USED != 0
    }
}

/// `D3D12_SHADER_TYPE_DESC`, with the sizes that D3D12 leaves to be worked out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
#[non_exhaustive]
pub struct Type {
    /// As D3D12 gives it: a scalar `uint` is `dword`, and a struct's name may lose its first letters.
    pub name: String,
    /// The name in the source.
    pub declared_name: String,
    /// The shape.
    pub class: TypeClass,
    /// The scalar, or `Void` for a struct.
    #[serde(rename = "Type")]
    pub base: BaseType,
    /// The rows of a matrix, and otherwise 1.
    pub rows: u32,
    /// The columns of a vector or matrix, the scalars in a struct, or the width of a bit field.
    pub columns: u32,
    /// The product of an array's dimensions, or 0 if this is no array.
    pub elements: u32,
    /// In bytes from the start of the enclosing struct. For a bit field, in bits.
    pub offset: u32,
    /// The bytes of one element, without the padding that a constant buffer adds after it.
    pub element_size: u32,
    /// The bytes from one element of an array to the next.
    pub element_stride: u32,
    /// The members of a struct that are data, or the bit fields in a scalar.
    pub members: Vec<Member>,
}

impl Type {
    /// The type of the member called `name`.
    pub fn member(&self, name: &str) -> Option<&Type> {
        self.members.iter().find(|member| member.name == name).map(|member| &member.ty)
    }

    /// The bytes of all elements, without padding after the last.
    pub fn size(&self) -> u32 {
        extent(self.elements, self.element_stride, self.element_size)
    }

    /// How one element of a scalar, vector or matrix lies in memory. `None` for any other class.
    pub fn vectors(&self) -> Option<Vectors> {
        let (count, length) = match self.class {
            TypeClass::Scalar | TypeClass::Vector | TypeClass::RowMajorMatrix => (self.rows, self.columns),
            TypeClass::ColumnMajorMatrix => (self.columns, self.rows),
            _ => return None,
        };
        let size = length.saturating_mul(self.base.size());
        let stride = self.element_size.saturating_sub(size).checked_div(count.saturating_sub(1)).unwrap_or(size);
        Some(Vectors { count, length, size, stride })
    }
}

/// A scalar, vector or matrix, seen as vectors that follow each other in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vectors {
    /// 1, or the rows or columns of a matrix, whichever are stored together.
    pub count: u32,
    /// The scalars in each.
    pub length: u32,
    /// The bytes of each.
    pub size: u32,
    /// The bytes from one to the next.
    pub stride: u32,
}

/// A member of a struct.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Empty for the scalar that holds bit fields.
    #[serde(rename = "Name")]
    pub name: String,
    /// The type, which also has the offset.
    #[serde(rename = "Type")]
    pub ty: Type,
}

/// The bytes from the start of the first to the end of the last of `count` things of `size` bytes, `stride` apart.
pub(crate) fn extent(count: u32, stride: u32, size: u32) -> u32 {
    count.saturating_sub(1).saturating_mul(stride).saturating_add(size)
}
