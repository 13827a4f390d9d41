//! Resources: the four lists of bound ranges, and the properties that `annotateHandle` carries.

use std::ops::{Index, IndexMut};
use std::sync::OnceLock;

use hlslc_llvm::{self as llvm, Type, TypeId, Types, Value};
use hlslc_spec::object::{ResourceClass, ResourceKind};

use crate::{Binding, ComponentType, Numbered};
use hlslc_spec::numbered;

numbered! {
    /// What a feedback texture records.
    FeedbackKind { MinMip, MipRegionUsed }
}

/// Everything about a resource but its name and binding. Fields that do not apply to the kind stay at their defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ResourceProperties {
    /// The register class.
    pub class: ResourceClass,
    /// The shape. A `tbuffer` is a cbuffer of kind `TBuffer` in a high-level module, and an SRV in a final one.
    pub kind: ResourceKind,
    /// The scalar of a typed resource. 64-bit texels are recorded as `U32`.
    pub component: ComponentType,
    /// Scalars per texel of a typed resource. Only handle annotations store it.
    pub component_count: u8,
    /// The declared sample count of a multisampled texture, or 0.
    pub sample_count: u32,
    /// The stride of a structured buffer, or the size of a constant buffer, in bytes.
    pub size: u32,
    /// The base-2 logarithm of a structured element's alignment. Only handle annotations store it.
    pub alignment_log2: u8,
    /// What a feedback texture records.
    pub feedback: FeedbackKind,
    /// Whether this is a rasteriser-ordered view.
    pub rasterizer_ordered: bool,
    /// `globallycoherent`
    pub globally_coherent: bool,
    /// `reordercoherent`
    pub reorder_coherent: bool,
    /// Whether the shader uses the hidden counter of a structured buffer.
    pub has_counter: bool,
    /// Whether this is a `SamplerComparisonState`.
    pub comparison: bool,
}

const ALIGNMENT_SHIFT: u32 = 8;
const UAV_BIT: u32 = 12;
const ORDERED_BIT: u32 = 13;
const COHERENT_BIT: u32 = 14;
const COMPARISON_OR_COUNTER_BIT: u32 = 15;
const REORDER_COHERENT_BIT: u32 = 16;

impl ResourceProperties {
    /// A resource of this class and kind, with all else at its default.
    pub const fn new(class: ResourceClass, kind: ResourceKind) -> Self {
        ResourceProperties {
            class,
            kind,
            component: ComponentType::Invalid,
            component_count: 0,
            sample_count: 0,
            size: 0,
            alignment_log2: 0,
            feedback: FeedbackKind::MinMip,
            rasterizer_ordered: false,
            globally_coherent: false,
            reorder_coherent: false,
            has_counter: false,
            comparison: false,
        }
    }

    /// The element type that metadata records, which some untyped kinds have too.
    pub fn recorded_component(&self) -> ComponentType {
        match self.kind {
            ResourceKind::AccelerationStructure => ComponentType::I32,
            ResourceKind::TBuffer => ComponentType::U32,
            kind if kind.is_typed() => self.component,
            _ => ComponentType::Invalid,
        }
    }

    /// The two words of a `dx.types.ResourceProperties`.
    pub fn encode(&self) -> [u32; 2] {
        let basic = self.kind as u32
            | u32::from(self.alignment_log2 & 0xF) << ALIGNMENT_SHIFT
            | u32::from(self.class == ResourceClass::Uav) << UAV_BIT
            | u32::from(self.rasterizer_ordered) << ORDERED_BIT
            | u32::from(self.globally_coherent) << COHERENT_BIT
            | u32::from(self.comparison || self.has_counter) << COMPARISON_OR_COUNTER_BIT
            | u32::from(self.reorder_coherent) << REORDER_COHERENT_BIT;
        let detail = if self.kind.is_typed() {
            u32::from_le_bytes([self.component as u8, self.component_count, self.sample_count as u8, 0])
        } else if self.kind.is_feedback() {
            self.feedback.number()
        } else {
            self.size
        };
        [basic, detail]
    }

    /// The inverse of [`Self::encode`]. `None` if a field is out of range.
    pub fn decode([basic, detail]: [u32; 2]) -> Option<Self> {
        let bit = |index: u32| basic >> index & 1 != 0;
        let kind = ResourceKind::from_number(basic & 0xFF)?;
        let class = match kind {
            _ if bit(UAV_BIT) => ResourceClass::Uav,
            ResourceKind::CBuffer => ResourceClass::CBuffer,
            ResourceKind::Sampler => ResourceClass::Sampler,
            _ => ResourceClass::Srv,
        };
        let mut properties = ResourceProperties {
            alignment_log2: (basic >> ALIGNMENT_SHIFT & 0xF) as u8,
            rasterizer_ordered: bit(ORDERED_BIT),
            globally_coherent: bit(COHERENT_BIT),
            reorder_coherent: bit(REORDER_COHERENT_BIT),
            has_counter: bit(COMPARISON_OR_COUNTER_BIT) && kind != ResourceKind::Sampler,
            comparison: bit(COMPARISON_OR_COUNTER_BIT) && kind == ResourceKind::Sampler,
            ..Self::new(class, kind)
        };
        if kind.is_typed() {
            let [component, count, samples, _] = detail.to_le_bytes();
            properties.component = ComponentType::from_number(component.into())?;
            properties.component_count = count;
            properties.sample_count = samples.into();
        } else if kind.is_feedback() {
            properties.feedback = FeedbackKind::from_number(detail)?;
        } else {
            properties.size = detail;
        }
        Some(properties)
    }
}

/// A resource, or an array of them, bound to a range of registers.
#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    /// The number that `createHandle` names it by, unique within its class.
    pub id: u32,
    /// The name in the source.
    pub name: String,
    /// The global variable, a cast of it, or an undefined pointer of its type once it is gone.
    pub symbol: Value,
    /// The registers.
    pub binding: Binding,
    /// The class, shape and element.
    pub properties: ResourceProperties,
    /// Whether a 64-bit atomic operation touches it. Derived from the code.
    pub has_atomic64: bool,
}

impl Resource {
    /// The type of the symbol's contents, with any arrays. For a library's handle, the type that it is cast to.
    pub fn declared_type(&self, module: &llvm::Module) -> Option<TypeId> {
        module.types.pointee(module.type_of_constant(self.symbol))
    }

    /// The struct of one resource: the contents of a constant buffer, or the class of any other.
    pub fn object_type(&self, module: &llvm::Module) -> Option<TypeId> {
        self.declared_type(module).map(|ty| without_arrays(&module.types, ty))
    }

    /// The texel of a typed resource, or the element of a structured buffer.
    pub fn element_type(&self, module: &llvm::Module) -> Option<TypeId> {
        module.types.fields(self.object_type(module)?).first().copied()
    }
}

/// The innermost element of an array of any number of dimensions, or `ty` itself.
pub fn without_arrays(types: &Types, mut ty: TypeId) -> TypeId {
    while let Type::Array { element, .. } = types.get(ty) {
        ty = element;
    }
    ty
}

/// The resources of a module, indexed by [`ResourceClass`].
#[derive(Clone, Debug, Default, derive_more::PartialEq)]
pub struct Resources {
    lists: [Vec<Resource>; 4],
    /// The variable of each resource with its position, sorted. Made when first needed, and dropped on any change.
    #[partial_eq(skip)]
    by_variable: OnceLock<Vec<(Value, u32)>>,
}

impl Resources {
    /// Every class, in the order of their numbers.
    pub const CLASSES: [ResourceClass; 4] =
        [ResourceClass::Srv, ResourceClass::Uav, ResourceClass::CBuffer, ResourceClass::Sampler];

    /// The order of classes in reflection, listings and runtime data.
    pub const BINDING_ORDER: [ResourceClass; 4] =
        [ResourceClass::CBuffer, ResourceClass::Sampler, ResourceClass::Srv, ResourceClass::Uav];

    /// Appends a resource to the list of its class, and returns its id.
    pub fn add(&mut self, name: String, symbol: Value, binding: Binding, properties: ResourceProperties) -> u32 {
        let list = &mut self[properties.class];
        let id = list.last().map_or(0, |last| last.id + 1);
        list.push(Resource { id, name, symbol, binding, properties, has_atomic64: false });
        id
    }

    /// The resource of `class` with this id.
    pub fn get(&self, class: ResourceClass, id: u32) -> Option<&Resource> {
        self.position(class, id).map(|position| &self[class][position])
    }

    pub(crate) fn position(&self, class: ResourceClass, id: u32) -> Option<usize> {
        let list = &self[class];
        let dense = list.get(id as usize).is_some_and(|resource| resource.id == id);
        if dense { Some(id as usize) } else { list.iter().position(|resource| resource.id == id) }
    }

    /// Every resource, in [`Self::BINDING_ORDER`].
    pub fn iter(&self) -> impl Iterator<Item = &Resource> + Clone {
        Self::BINDING_ORDER.into_iter().flat_map(|class| &self[class])
    }

    /// Every resource, in [`Self::BINDING_ORDER`].
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Resource> {
        self.by_variable.take();
        let [srvs, uavs, cbuffers, samplers] = &mut self.lists;
        [cbuffers, samplers, srvs, uavs].into_iter().flatten()
    }

    /// The resources that a library keeps in the global `variable`.
    pub fn in_variable<'a>(
        &'a self,
        llvm: &hlslc_llvm::Module,
        variable: Value,
    ) -> impl Iterator<Item = &'a Resource> + use<'a> {
        self.positions_in(llvm, variable).filter_map(|position| self.iter().nth(position as usize))
    }

    /// The positions in [`Self::iter`] of those [in a variable](Self::in_variable).
    pub fn positions_in(&self, llvm: &hlslc_llvm::Module, variable: Value) -> impl Iterator<Item = u32> + use<'_> {
        let sorted = self.by_variable.get_or_init(|| {
            let no_code = hlslc_llvm::Body::default();
            let roots = self.iter().map(|resource| hlslc_llvm::pointer_root(llvm, &no_code, resource.symbol));
            let mut sorted: Vec<_> = roots.zip(0..).collect();
            sorted.sort_unstable();
            sorted
        });
        let from_first = &sorted[sorted.partition_point(|row| row.0 < variable)..];
        from_first.iter().take_while(move |row| row.0 == variable).map(|row| row.1)
    }

    /// The number of resources of all classes.
    pub fn len(&self) -> usize {
        self.lists.iter().map(Vec::len).sum()
    }

    /// Whether there is no resource of any class.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl Index<ResourceClass> for Resources {
    type Output = Vec<Resource>;

    fn index(&self, class: ResourceClass) -> &Vec<Resource> {
        &self.lists[class as usize]
    }
}

impl IndexMut<ResourceClass> for Resources {
    fn index_mut(&mut self, class: ResourceClass) -> &mut Vec<Resource> {
        self.by_variable.take();
        &mut self.lists[class as usize]
    }
}
