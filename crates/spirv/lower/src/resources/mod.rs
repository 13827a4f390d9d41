//! Descriptors, and what shaders do with them.

use hlslc_hl::{self as hl, Coherence, Object};
use hlslc_llvm::Value;
use hlslc_opt::Builder;
use hlslc_spec::object::ResourceClass;
use hlslc_spec::vulkan::VulkanOptions;
use hlslc_spirv_module::Module;
use hlslc_walk::{Call, Leaves, Place};

use crate::emit::{Host, Located};
use crate::lowerer::Lowerer;

pub struct Descriptors;

impl Descriptors {
    pub fn new(_: &hl::Module, _: &VulkanOptions) -> Self {
        Descriptors
    }

    pub fn is_single(&self, _: u32) -> bool {
        true
    }
}

impl Host for Descriptors {
    fn locate(&mut self, _: &Builder, _: &mut Module, _: Value, _: bool) -> Result<Located, String> {
        Err("a resource is not supported with -spirv".to_owned())
    }
}

pub fn class_of_properties(_: u32) -> Option<ResourceClass> {
    None
}

impl Lowerer<'_> {
    pub fn load_resource(&mut self, place: &Place, leaves: &mut Leaves) {
        leaves.extend(self.refuse("a resource", place.ty));
    }

    pub fn store_element(&mut self, place: &Place, _: &[Value]) {
        self.refuse("a resource", place.ty);
    }

    pub fn resource_method(&mut self, _: &Call) -> Option<Leaves> {
        None
    }

    pub fn heap_properties(&mut self, _: Object, _: Coherence) -> Option<Value> {
        None
    }
}
