//! Built-in object types: resources, samplers, ray queries, patches and streams.
//!
//! Each [`ObjectKind`] has one row, in declaration order. What depends only on a resource's shape, such as its number
//! of coordinates, is asked of its [`ResourceKind`].

/// The register class of a resource. The discriminants are DXIL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum ResourceClass {
    Srv,
    Uav,
    CBuffer,
    Sampler,
}

/// The shape of a resource. The discriminants are DXIL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum ResourceKind {
    Texture1D = 1,
    Texture2D,
    Texture2DMS,
    Texture3D,
    TextureCube,
    Texture1DArray,
    Texture2DArray,
    Texture2DMSArray,
    TextureCubeArray,
    TypedBuffer,
    RawBuffer,
    StructuredBuffer,
    CBuffer,
    Sampler,
    TBuffer,
    AccelerationStructure,
    FeedbackTexture2D,
    FeedbackTexture2DArray,
}

impl ResourceKind {
    pub fn from_number(number: u32) -> Option<ResourceKind> {
        ObjectKind::ALL.iter().filter_map(|object| object.resource_kind()).find(|&kind| kind as u32 == number)
    }

    /// Whether this is a texture with texels, which a feedback texture is not.
    pub const fn is_texture(self) -> bool {
        self as u8 <= Self::TextureCubeArray as u8
    }

    /// Whether elements go through format conversion.
    pub const fn is_typed(self) -> bool {
        self as u8 <= Self::TypedBuffer as u8
    }

    pub const fn is_array(self) -> bool {
        use ResourceKind::*;
        matches!(self, Texture1DArray | Texture2DArray | Texture2DMSArray | TextureCubeArray | FeedbackTexture2DArray)
    }

    pub const fn is_multisampled(self) -> bool {
        matches!(self, Self::Texture2DMS | Self::Texture2DMSArray)
    }

    pub const fn is_cube(self) -> bool {
        matches!(self, Self::TextureCube | Self::TextureCubeArray)
    }

    pub const fn is_feedback(self) -> bool {
        matches!(self, Self::FeedbackTexture2D | Self::FeedbackTexture2DArray)
    }

    /// The number of coordinates within one array slice, which is also the length of a gradient.
    pub const fn dimension_count(self) -> u8 {
        use ResourceKind::*;
        match self {
            Texture3D | TextureCube | TextureCubeArray => 3,
            Texture2D | Texture2DMS | Texture2DArray | Texture2DMSArray => 2,
            FeedbackTexture2D | FeedbackTexture2DArray => 2,
            Texture1D | Texture1DArray | TypedBuffer | RawBuffer | StructuredBuffer => 1,
            CBuffer | Sampler | TBuffer | AccelerationStructure => 0,
        }
    }

    /// The number of coordinates that name an element, the array slice included.
    pub const fn coordinate_count(self) -> u8 {
        self.dimension_count() + self.is_array() as u8
    }

    /// The length of a texel offset.
    pub const fn offset_count(self) -> u8 {
        if self.is_texture() && !self.is_cube() { self.dimension_count() } else { 0 }
    }

    /// The number of sizes that `GetDimensions` reports, without the count of levels or samples.
    pub const fn size_count(self) -> u8 {
        self.coordinate_count() - self.is_cube() as u8
    }
}

/// What goes between an object type's angle brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateParameters {
    None,
    /// `<T>`, a scalar or vector. It is `float4` by default if the resource is read-only.
    Texel,
    /// `<T, int samples = 0>`.
    TexelAndSamples,
    /// `<T>`.
    Element,
    /// `<T, int points>`.
    ElementAndCount,
    /// `<uint value>`: ray flags, or a feedback type.
    Value,
    /// Any number of types and constants.
    Operands,
}

macro_rules! objects {
    (
        resources { $($resource:ident: $resource_parameters:ident, $class:ident $shape:ident;)* }
        others { $($(#[$doc:meta])* $other:ident $name:literal: $other_parameters:ident;)* }
    ) => {
        crate::table! {
            /// A built-in object type, without its template arguments.
            ObjectKind: (&'static str, TemplateParameters, Option<(ResourceClass, ResourceKind)>) {
                $($resource => (
                    stringify!($resource),
                    TemplateParameters::$resource_parameters,
                    Some((ResourceClass::$class, ResourceKind::$shape)),
                ),)*
                $($(#[$doc])* $other => ($name, TemplateParameters::$other_parameters, None),)*
            }
        }

        impl ObjectKind {
            /// The object type that source code calls `name`.
            pub fn from_name(name: &str) -> Option<ObjectKind> {
                match name {
                    $(stringify!($resource) => Some(ObjectKind::$resource),)*
                    $($name => Some(ObjectKind::$other),)*
                    "sampler" => Some(ObjectKind::SamplerState),
                    _ => None,
                }
            }
        }
    };
}

objects! {
    resources {
        Texture1D: Texel, Srv Texture1D;
        Texture1DArray: Texel, Srv Texture1DArray;
        Texture2D: Texel, Srv Texture2D;
        Texture2DArray: Texel, Srv Texture2DArray;
        Texture2DMS: TexelAndSamples, Srv Texture2DMS;
        Texture2DMSArray: TexelAndSamples, Srv Texture2DMSArray;
        Texture3D: Texel, Srv Texture3D;
        TextureCube: Texel, Srv TextureCube;
        TextureCubeArray: Texel, Srv TextureCubeArray;
        Buffer: Texel, Srv TypedBuffer;
        ByteAddressBuffer: None, Srv RawBuffer;
        StructuredBuffer: Element, Srv StructuredBuffer;
        RWTexture1D: Texel, Uav Texture1D;
        RWTexture1DArray: Texel, Uav Texture1DArray;
        RWTexture2D: Texel, Uav Texture2D;
        RWTexture2DArray: Texel, Uav Texture2DArray;
        RWTexture2DMS: TexelAndSamples, Uav Texture2DMS;
        RWTexture2DMSArray: TexelAndSamples, Uav Texture2DMSArray;
        RWTexture3D: Texel, Uav Texture3D;
        RWBuffer: Texel, Uav TypedBuffer;
        RWByteAddressBuffer: None, Uav RawBuffer;
        RWStructuredBuffer: Element, Uav StructuredBuffer;
        AppendStructuredBuffer: Element, Uav StructuredBuffer;
        ConsumeStructuredBuffer: Element, Uav StructuredBuffer;
        RasterizerOrderedTexture1D: Texel, Uav Texture1D;
        RasterizerOrderedTexture1DArray: Texel, Uav Texture1DArray;
        RasterizerOrderedTexture2D: Texel, Uav Texture2D;
        RasterizerOrderedTexture2DArray: Texel, Uav Texture2DArray;
        RasterizerOrderedTexture3D: Texel, Uav Texture3D;
        RasterizerOrderedBuffer: Texel, Uav TypedBuffer;
        RasterizerOrderedByteAddressBuffer: None, Uav RawBuffer;
        RasterizerOrderedStructuredBuffer: Element, Uav StructuredBuffer;
        FeedbackTexture2D: Value, Uav FeedbackTexture2D;
        FeedbackTexture2DArray: Value, Uav FeedbackTexture2DArray;
        ConstantBuffer: Element, CBuffer CBuffer;
        TextureBuffer: Element, Srv TBuffer;
        SamplerState: None, Sampler Sampler;
        SamplerComparisonState: None, Sampler Sampler;
        RaytracingAccelerationStructure: None, Srv AccelerationStructure;
        SubpassInput: Texel, Srv Texture2D;
        SubpassInputMS: Texel, Srv Texture2DMS;
    }
    others {
        RayQuery "RayQuery": Value;
        /// Source code names it only as a member of the namespace `dx`.
        HitObject "dx::HitObject": None;
        InputPatch "InputPatch": ElementAndCount;
        OutputPatch "OutputPatch": ElementAndCount;
        PointStream "PointStream": Element;
        LineStream "LineStream": Element;
        TriangleStream "TriangleStream": Element;
        DispatchNodeInputRecord "DispatchNodeInputRecord": Element;
        RWDispatchNodeInputRecord "RWDispatchNodeInputRecord": Element;
        GroupNodeInputRecords "GroupNodeInputRecords": Element;
        RWGroupNodeInputRecords "RWGroupNodeInputRecords": Element;
        ThreadNodeInputRecord "ThreadNodeInputRecord": Element;
        RWThreadNodeInputRecord "RWThreadNodeInputRecord": Element;
        EmptyNodeInput "EmptyNodeInput": None;
        NodeOutput "NodeOutput": Element;
        NodeOutputArray "NodeOutputArray": Element;
        EmptyNodeOutput "EmptyNodeOutput": None;
        EmptyNodeOutputArray "EmptyNodeOutputArray": None;
        GroupNodeOutputRecords "GroupNodeOutputRecords": Element;
        ThreadNodeOutputRecords "ThreadNodeOutputRecords": Element;
        /// `ResourceDescriptorHeap[i]`, before it is converted to a resource type.
        HeapResource ".Resource": None;
        /// `SamplerDescriptorHeap[i]`, before it is converted to a sampler type.
        HeapSampler ".Sampler": None;
        /// A pointer of SPIR-V's, whose one element is what it points at. Its count is the alignment, or 0.
        Pointer ".Pointer": Element;
        ReadOnlyPointer ".ReadOnlyPointer": Element;
        SpirvType "vk::SpirvType": Operands;
        SpirvOpaqueType "vk::SpirvOpaqueType": Operands;
        NumberedSpirvType "vk::ext_type": Operands;
    }
}

impl ObjectKind {
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|kind| kind.name())
    }

    pub const fn name(self) -> &'static str {
        self.row().0
    }

    pub const fn parameters(self) -> TemplateParameters {
        self.row().1
    }

    /// The register class, if objects of this kind are bound to registers.
    pub fn class(self) -> Option<ResourceClass> {
        self.row().2.map(|(class, _)| class)
    }

    pub fn resource_kind(self) -> Option<ResourceKind> {
        self.row().2.map(|(_, kind)| kind)
    }

    pub fn is_uav(self) -> bool {
        self.class() == Some(ResourceClass::Uav)
    }

    pub fn is_rasterizer_ordered(self) -> bool {
        (Self::RasterizerOrderedTexture1D..=Self::RasterizerOrderedStructuredBuffer).contains(&self)
    }

    pub fn is_stream(self) -> bool {
        (Self::PointStream..=Self::TriangleStream).contains(&self)
    }

    /// Whether this is one of the types that only `-spirv` has, which have the shapes of textures but not their methods.
    pub fn is_subpass_input(self) -> bool {
        matches!(self, Self::SubpassInput | Self::SubpassInputMS)
    }

    /// Whether this is a texture or a typed buffer.
    pub fn has_texels(self) -> bool {
        self.resource_kind().is_some_and(ResourceKind::is_typed)
    }

    pub fn is_pointer(self) -> bool {
        matches!(self, Self::Pointer | Self::ReadOnlyPointer)
    }

    /// Whether this is a type that inline SPIR-V spells out.
    pub fn is_inline(self) -> bool {
        self.parameters() == TemplateParameters::Operands
    }

    pub fn is_patch(self) -> bool {
        matches!(self, Self::InputPatch | Self::OutputPatch)
    }

    /// Whether this is `ConstantBuffer<T>` or `TextureBuffer<T>`, which stand for a read-only `T`.
    pub fn is_buffer_view(self) -> bool {
        matches!(self, Self::ConstantBuffer | Self::TextureBuffer)
    }

    /// Whether this is a resource whose elements a subscript can name.
    pub fn is_indexable(self) -> bool {
        let is_queue = matches!(self, Self::AppendStructuredBuffer | Self::ConsumeStructuredBuffer);
        self.resource_kind().is_some_and(|kind| match kind {
            ResourceKind::StructuredBuffer => !is_queue,
            _ => kind.is_typed() && !kind.is_cube() && !self.is_subpass_input(),
        })
    }

    /// Whether this is a read-only texture with mip levels.
    pub fn has_mips(self) -> bool {
        !self.is_uav()
            && !self.is_subpass_input()
            && self.resource_kind().is_some_and(|kind| kind.is_texture() && !kind.is_multisampled())
    }
}
