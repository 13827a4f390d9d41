//! Objects in memory that another function sees.
//!
//! A ray query is its number. A patch is the array of its control points. A resource, which only `lib_6_x` passes, is
//! the handle that its variable holds: whoever reads it still has to create and annotate a handle from that.

use hlslc_bind::Operations;
use hlslc_d3d12::declare;
use hlslc_dxil::{self as dxil, DxilOp, OpCall};
use hlslc_hl::{Object, Storing, Type, TypeId};
use hlslc_llvm::{self as llvm, Flags, Op, Value};
use hlslc_opt::NonUniform;
use hlslc_spec::object::ObjectKind;
use hlslc_walk::{Place, Root};

use crate::lowerer::Lowerer;

/// The value of the first patch that lies in memory. Lower ones are parameters of the entry point.
const FIRST_MEMORY_PATCH: u64 = 1 << 24;

const OBJECT_ALIGNMENT: u32 = 4;

impl Lowerer<'_> {
    /// Whether a parameter or result can have the type `ty`, given the objects in it.
    pub(super) fn is_passable(&self, ty: TypeId) -> bool {
        match self.types.get(self.types.innermost(ty)) {
            _ if !self.types.has_object(ty) => true,
            Type::Struct(id) => self.types[id].fields.iter().all(|field| self.is_passable(field.variable.ty)),
            Type::Object(Object { kind, .. }) if kind.class().is_some() || kind == ObjectKind::HitObject => {
                self.options.profile.is_offline()
            }
            Type::Object(Object { kind, .. }) => kind.is_patch() || kind == ObjectKind::RayQuery,
            _ => false,
        }
    }

    /// `pointer` is the address of `place`, which is an `object`.
    pub(super) fn load_object(&mut self, pointer: Value, place: &Place, object: Object) -> Value {
        if object.kind.is_patch() {
            self.target.library.patches.push(Place::new(Root::Memory(pointer), place.ty, object.storing));
            return self
                .walk
                .builder
                .int(llvm::TypeId::I32, FIRST_MEMORY_PATCH + self.walk.target.library.patches.len() as u64 - 1);
        }
        let (address, ty) = (self.object_contents(pointer, place.ty), self.leaf_type(place.ty));
        if let (Some(element), Some((Op::GetElementPtr, path))) = (pointer.as_inst(), self.builder.definition(pointer))
            && self.builder.has_non_uniform_marks()
            && path[1..].iter().any(|index| !index.is_constant())
            && NonUniform::find(&self.builder).contains(pointer)
        {
            dxil::Mark::NonUniform.set(&mut self.walk.builder.module, &mut self.walk.builder.body, element);
        }
        let loaded = self.builder.emit(Op::Load { align: OBJECT_ALIGNMENT }, Flags::NONE, ty, &[address]);
        let Some(properties) = declare::object_properties(self.module, object, place.modifiers().coherence()) else {
            return loaded;
        };
        let handle = self.builder.apply(DxilOp::CreateHandleForLib, &[loaded]);
        let properties = properties.to_constant(&mut self.builder.module);
        self.builder.op(DxilOp::AnnotateHandle, llvm::TypeId::VOID, &[handle, properties])
    }

    pub(super) fn store_object(&mut self, pointer: Value, place: &Place, object: Object, value: Value) {
        if self.builder.is_undef(value) {
            return;
        }
        if !object.kind.is_patch() {
            let (address, op) = (self.object_contents(pointer, place.ty), Op::Store { align: OBJECT_ALIGNMENT });
            self.builder.emit(op, Flags::NONE, llvm::TypeId::VOID, &[address, value]);
            return;
        }
        let patches =
            [self.patch_place(value, place.ty), Place::new(Root::Memory(pointer), place.ty, Storing::default())];
        for index in 0..object.count {
            let [mut source, mut target] = patches.clone();
            source.select_element(self.types, self.builder.i32(index));
            target.select_element(self.types, self.builder.i32(index));
            let leaves = self.load(&source);
            self.store(&target, &leaves);
        }
    }

    /// The address of the register that an object of type `ty` is, which may be the only field of a struct.
    fn object_contents(&mut self, pointer: Value, ty: TypeId) -> Value {
        let is_wrapped = self.builder.module.types.pointee(self.builder.type_of(pointer)) != Some(self.leaf_type(ty));
        if is_wrapped { self.builder.member_pointer(pointer, &[Value::I32_ZERO]) } else { pointer }
    }

    /// The control points of `patch`, if they lie in memory.
    pub fn memory_patch(&self, patch: Value) -> Option<Place> {
        let position = self.builder.as_int(patch)?.checked_sub(FIRST_MEMORY_PATCH)?;
        self.target.library.patches.get(position as usize).cloned()
    }
}

/// Makes each store of a handle, in a library whose resources are bound, store what the handle was created from.
pub fn store_resources_as_variables(target: &mut dxil::Module) {
    for index in 0..target.llvm.functions.len() {
        let mut body = std::mem::take(&mut target.llvm.functions[index].body);
        let stores: Vec<_> = body.placed().filter(|&inst| matches!(body[inst].op, Op::Store { .. })).collect();
        for store in stores {
            let source = |value: Value, op| {
                Some(OpCall::of(&target.llvm, &body, value.as_inst()?).filter(|call| call.op == op)?.arguments[0])
            };
            let created = source(body.operands(store)[1], DxilOp::AnnotateHandle);
            if let Some(variable) = created.and_then(|handle| source(handle, DxilOp::CreateHandleForLib)) {
                body.operands_mut(store)[1] = variable;
            }
        }
        target.llvm.functions[index].body = body;
    }
}
