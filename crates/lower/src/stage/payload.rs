//! The payload that an amplification shader passes to a mesh shader.

use hlslc_dxil::{DxilOp, Stage};
use hlslc_hl::{ExprKind, FunctionId, Storage, TypeId};
use hlslc_llvm::Value;
use hlslc_spec::intrinsic::Intrinsic;

use crate::lowerer::{Leaves, Lowerer};
use crate::place::{Place, Root};

impl Lowerer<'_> {
    /// Looks ahead for a groupshared payload, because its uses come before the call that makes it one.
    pub(super) fn keep_shared_payload(&mut self, entry: FunctionId) {
        let code = self.code;
        for function in self.program.reachable_functions(entry) {
            code.walk_body(self.program.functions[function].body.unwrap_or_default(), &mut |expr| {
                if let ExprKind::Intrinsic { intrinsic: Intrinsic::DispatchMesh, arguments } = code[expr].kind
                    && let Some(&payload) = code.operands[arguments].last()
                    && let ExprKind::Reference(place) = code[payload].kind
                    && let ExprKind::Global(global) = code[code.root(place)].kind
                    && self.program.globals[global].storage == Storage::Groupshared
                {
                    self.keep_groupshared_whole(global);
                    self.stage.shared_payloads.push(global);
                }
            });
        }
    }

    pub(super) fn dispatch_mesh(&mut self, [x, y, z]: [Value; 3], payload: &Place) {
        if !self.check_payload(payload.ty) {
            return;
        }
        let pointer = match payload.root {
            Root::Groupshared(global) if self.stage.shared_payloads.contains(&global) => {
                self.groupshared_pointer(payload)
            }
            _ => self.copy_to_payload(payload),
        };
        self.builder.op(DxilOp::DispatchMesh, self.builder.type_of(pointer), &[x, y, z, pointer]);
    }

    /// The address of new memory with the value of `source`.
    fn copy_to_payload(&mut self, source: &Place) -> Value {
        let (leaves, mut ty) = (self.load(source), self.payload_type(source.ty));
        // The operation is named after the struct, so another shader's groupshared payload must not have the same one.
        if self.module.interface.entries.iter().filter(|entry| entry.state.stage() == Stage::Amplification).count() > 1
        {
            let types = &mut self.builder.module.types;
            let (name, fields) =
                (format!("{}.local", types.struct_name(ty).unwrap_or_default()), types.fields(ty).to_vec());
            ty = types.named_struct(&name, &fields);
        }
        let copy = self.builder.alloca(ty, self.payload_alignment(source.ty));
        let whole = Place::new(source.root, source.ty, source.storing);
        self.store_scalars(&whole, &leaves, |lowerer, scalar| lowerer.payload_pointer(copy, scalar));
        copy
    }

    /// Asks for the payload's address, which a mesh shader may do only once.
    pub(super) fn fetch_mesh_payload(&mut self, ty: TypeId) {
        if self.check_payload(ty) {
            let ty = self.payload_type(ty);
            let pointer_ty = self.builder.module.types.pointer(ty, 0);
            self.stage.mesh_payload = Some(self.builder.op(DxilOp::GetMeshPayload, pointer_ty, &[]));
        }
    }

    pub(super) fn load_mesh_payload(&mut self, place: &Place) -> Leaves {
        let Some(memory) = self.stage.mesh_payload else { return self.undefined(place.ty) };
        let mut leaves = Leaves::new();
        self.load_scalars(place, &mut leaves, |lowerer, scalar| lowerer.payload_pointer(memory, scalar));
        leaves
    }

    fn check_payload(&mut self, ty: TypeId) -> bool {
        let is_valid = self.types.as_struct(ty).is_some() && !self.types.has_object(ty);
        if !is_valid {
            self.error("payload-type", "a payload must be a struct of numbers");
        }
        is_valid
    }
}
