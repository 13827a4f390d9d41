//! The pointers that places lie behind: addresses, and the variables that the source declares for SPIR-V.

use hlslc_hl::vulkan::{Attributes, Flags, Subject};
use hlslc_hl::{ExprId, GlobalId, Object, Storing, TypeId, Variable};
use hlslc_llvm::Value;
use hlslc_source::{Code, Span, Symbol};
use hlslc_spec::Orientation;
use hlslc_spec::object::ObjectKind;
use hlslc_spirv_module::{Id, Type};
use hlslc_walk::{Element, Place, Root};
use spirv::{BuiltIn, Decoration, Scope, StorageClass};

use crate::lowerer::{Lowerer, Vulkan};
use crate::stage::TASK_PAYLOAD;
use crate::template::Effect;
use crate::types::{Member, Memory, Pointer, Rule, pointer_at};

/// DXC gives a matrix at an address no layout, and drivers then take its rows to be contiguous.
const ADDRESSED_ORIENTATION: Orientation = Orientation::RowMajor;

/// Only a `groupshared` variable comes here without an attribute.
fn class_of(attributes: &Attributes) -> Option<StorageClass> {
    match (attributes.builtin_input, attributes.builtin_output) {
        (Some(_), _) => Some(StorageClass::Input),
        (_, Some(_)) => Some(StorageClass::Output),
        _ => attributes.storage_class.map_or(Some(StorageClass::Workgroup), StorageClass::from_u32),
    }
}

impl Lowerer<'_> {
    /// The one leaf of the pointer object, of type `ty`, for the `uint64_t` `address`.
    pub(super) fn pointer_from_address(&mut self, address: ExprId, ty: TypeId) -> Value {
        let (address, pointee) = (self.scalar(address), self.types.object(ty).map_or(ty, |object| object.element));
        let wrapper = self.holds_bare_matrices(pointee).then(|| self.wrapper(pointee));
        let (mut code, types) = self.typed();
        let ty = match wrapper {
            Some(wrapper) => code.spirv.pointer(StorageClass::PhysicalStorageBuffer, wrapper),
            None => types.buffer_pointer(code.spirv, pointee),
        };
        pointer_at(&mut code, address, ty)
    }

    fn holds_bare_matrices(&self, ty: TypeId) -> bool {
        self.types.is_matrix(self.types.innermost(ty))
    }

    fn wrapper(&mut self, pointee: TypeId) -> Id {
        let Vulkan { spirv, types, inline, .. } = &mut self.walk.target;
        *inline.wrappers.entry(pointee).or_insert_with(|| {
            let storing = Storing { orientation: ADDRESSED_ORIENTATION, ..Storing::default() };
            let variable = Variable { storing, ..Variable::new(Symbol::EMPTY, pointee, Span::NONE) };
            types.struct_of(spirv, "", &[Member { variable, offset: None }], Some(&[0]), types.storage_rule)
        })
    }

    /// The pointer to the whole of an element of a pointer object.
    pub fn pointer_to_element(&mut self, &Element { handle, object, .. }: &Element) -> Pointer {
        let Object { element: ty, count: alignment, storing, .. } = object;
        let Some(class) = self.class_of_variable(handle) else {
            let memory = Memory { is_physical: true, ..Memory::new(self.target.types.storage_rule, Effect::Reads) };
            let indices = if self.holds_bare_matrices(ty) { &[Value::I32_ZERO][..] } else { &[] };
            return Pointer::new(handle, indices, ty, ADDRESSED_ORIENTATION, memory).aligned_to(alignment);
        };
        // Some built-in inputs do change, such as whether an invocation is a helper.
        let is_fixed = object.kind == ObjectKind::ReadOnlyPointer && class != StorageClass::Input;
        let memory =
            Memory::new(self.target.types.rule_of_class(class), if is_fixed { Effect::Stable } else { Effect::Reads });
        Pointer::new(handle, &[], ty, storing.orientation, memory)
    }

    /// The pointer to `place`, if that is groupshared memory with a type of its own instead of columns: a payload, or a
    /// variable that inline SPIR-V points into or gives a type. It does not follow a swizzle.
    pub fn shared_pointer(&mut self, place: &Place) -> Option<Pointer> {
        let Root::Groupshared(global) = place.root else { return None };
        if self.is_task_payload(place) {
            return self.payload_pointer(TASK_PAYLOAD, place);
        }
        let Variable { ty, storing, .. } = self.program.globals[global].variable;
        if !self.program.vulkan.of(Subject::Global(global)).flags.contains(Flags::REFERENCE)
            && (!self.types.has_object(ty) || self.has_resources(ty))
        {
            return None;
        }
        let is_coherent = self.target.options.vulkan_memory_model;
        let memory = Memory { is_coherent, scope: Scope::Workgroup, ..Memory::new(Rule::Plain, Effect::Reads) };
        let mut pointer = Pointer::new(self.inline_variable(global), &[], ty, storing.orientation, memory);
        let (mut code, types) = self.typed();
        pointer.follow(&mut code, types, &place.path);
        Some(pointer)
    }

    /// The storage class, if `pointer` is to a whole variable.
    pub fn class_of_variable(&self, pointer: Value) -> Option<StorageClass> {
        let variable = self.target.templates.referenced(&self.builder, pointer)?;
        let spirv = &self.target.spirv;
        if let Type::Pointer { class, .. } = spirv.get(spirv.type_of(variable)?) { Some(class) } else { None }
    }

    pub(super) fn inline_variable(&mut self, global: GlobalId) -> Value {
        let is_input = self.program.vulkan.of(Subject::Global(global)).builtin_input.is_some();
        let key = (global, is_input.then_some(self.target.stage));
        let variable = self.target.inline.variables.get(&key).copied().unwrap_or_else(|| self.declare_variable(global));
        self.target.inline.variables.insert(key, variable);
        self.emitter().reference(variable)
    }

    fn declare_variable(&mut self, global: GlobalId) -> Id {
        let program = self.program;
        let (declared, attributes) = (&program.globals[global].variable, program.vulkan.of(Subject::Global(global)));
        let class = class_of(attributes).filter(|&class| class != StorageClass::PhysicalStorageBuffer);
        let class = class.unwrap_or_else(|| {
            self.diagnostics.error(Code::AttributeArguments, declared.span, "no variable can have this storage class");
            StorageClass::Private
        });
        let rule = self.target.types.rule_of_class(class);
        let Vulkan { spirv, types, .. } = &mut self.walk.target;
        let ty = match program.types.get(declared.ty) {
            hlslc_hl::Type::Struct(id) if rule.has_offsets() => {
                let block = types.new_struct(spirv, id, rule, program.text(program.types[id].name));
                spirv.decorate(block, Decoration::Block, &[]);
                block
            }
            _ => types.of(spirv, declared.ty, declared.storing.orientation, rule),
        };
        let variable = match attributes.builtin_input.or(attributes.builtin_output) {
            Some(number) => self.built_in_variable(number, class, ty, declared.span),
            None => spirv.variable(class, ty),
        };
        let Vulkan { spirv, types, descriptors, .. } = &mut self.walk.target;
        spirv.name(variable, program.text(declared.name));
        if let Some(location) = attributes.location {
            spirv.decorate(variable, Decoration::Location, &[location]);
        }
        descriptors.adopt(global, variable);
        types.annotations.add(variable, None, attributes);
        variable
    }

    /// An entry point has each built-in once, whether a semantic, an intrinsic or an attribute names it.
    fn built_in_variable(&mut self, number: u32, class: StorageClass, ty: Id, span: Span) -> Id {
        let shared = BuiltIn::from_u32(number).map(|built_in| match class {
            StorageClass::Input => self.built_in_input(built_in, ty),
            _ => self.walk.target.built_ins.variable(&mut self.walk.target.spirv, built_in, class, ty).0,
        });
        let spirv = &mut self.walk.target.spirv;
        if let Some(variable) = shared {
            if spirv.type_of(variable).and_then(|pointer| spirv.pointee(pointer)) == Some(ty) {
                return variable;
            }
            self.walk.diagnostics.error(
                Code::SemanticType,
                span,
                "the shader already has this built-in with another type",
            );
        }
        let variable = spirv.variable(class, ty);
        spirv.decorate(variable, Decoration::BuiltIn, &[number]);
        variable
    }
}
