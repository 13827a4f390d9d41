//! The payload that an amplification shader passes to a mesh shader.

use hlslc_bind::Operations;
use hlslc_dxil::{DxilOp, Stage};
use hlslc_hl::{ExprKind, Storage, TypeId, Types};
use hlslc_llvm::Value;
use hlslc_source::Code;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_walk::{Leaves, Place};

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Looks ahead for groupshared payloads, because their uses come before the call that makes them so.
    pub fn plan_shared_payloads(&mut self) {
        let (code, program, entries) = (self.code, self.program, &self.module.interface.entries);
        let amplifiers = entries.iter().filter(|entry| entry.stage == Stage::Amplification);
        let roots: Vec<_> = amplifiers.map(|entry| entry.main.function).collect();
        if roots.is_empty() {
            return;
        }
        let shared = program.globals.iter().filter(|(_, global)| global.storage == Storage::Groupshared);
        let shared: Vec<_> = shared.map(|(id, global)| (id, global.variable.ty)).collect();
        for function in program.reachable_functions(&roots) {
            code.walk_body(program.functions[function].body.unwrap_or_default(), &mut |expr| {
                let ExprKind::Intrinsic { intrinsic: Intrinsic::DispatchMesh, arguments } = code[expr].kind else {
                    return;
                };
                let Some(ExprKind::Reference(place)) = code.operands[arguments].last().map(|&it| code[it].kind) else {
                    return;
                };
                let is_parameter = |local| program.functions[function].parameters.iter().any(|it| it.local == local);
                for &(global, ty) in &shared {
                    let may_be_passed = match code[code.root(place)].kind {
                        ExprKind::Global(root) => root == global,
                        ExprKind::Local(root) => is_parameter(root) && contains(self.types, ty, code[place].ty),
                        _ => false,
                    };
                    if may_be_passed && self.types.as_struct(code[place].ty).is_some() {
                        self.keep_groupshared_whole(global, code[place].ty);
                    }
                }
            });
        }
    }

    pub(super) fn dispatch_mesh(&mut self, [x, y, z]: [Value; 3], payload: &Place) {
        if !self.check_payload(payload.ty) {
            return;
        }
        let pointer = match self.target.groupshared.whole_part(self.types, payload) {
            Some(_) => self.groupshared_pointer(payload),
            None => self.copy_to_payload(payload),
        };
        self.walk.builder.op(DxilOp::DispatchMesh, self.walk.builder.type_of(pointer), &[x, y, z, pointer]);
    }

    /// The address of new memory with the value of `source`.
    fn copy_to_payload(&mut self, source: &Place) -> Value {
        let (leaves, mut ty) = (self.load(source), self.payload_type(source.ty));
        // The operation is named after the struct, so another shader's groupshared payload must not have the same one.
        if self.module.interface.entries.iter().filter(|entry| entry.stage == Stage::Amplification).count() > 1 {
            let types = &mut self.builder.module.types;
            let (name, fields) =
                (format!("{}.local", types.struct_name(ty).unwrap_or_default()), types.fields(ty).to_vec());
            let (shared, own) = (ty, types.named_struct(&name, &fields));
            let annotations = &mut self.target.output.annotations.structs;
            annotations.insert(own, annotations[&shared].clone());
            ty = own;
        }
        let copy = self.walk.builder.alloca(ty, self.payload_alignment(source.ty));
        let whole = Place::new(source.root, source.ty, source.storing);
        self.store_scalars(&whole, &leaves, |lowerer, scalar| lowerer.payload_pointer(copy, scalar));
        copy
    }

    /// Asks for the payload's address, which a mesh shader may do only once.
    pub(super) fn fetch_mesh_payload(&mut self, ty: TypeId) {
        if self.check_payload(ty) {
            let ty = self.payload_type(ty);
            let pointer_ty = self.builder.module.types.pointer(ty, 0);
            self.target.stage.mesh_payload = Some(self.builder.op(DxilOp::GetMeshPayload, pointer_ty, &[]));
        }
    }

    pub(super) fn load_mesh_payload(&mut self, place: &Place) -> Leaves {
        let Some(memory) = self.target.stage.mesh_payload else { return self.undefined(place.ty) };
        let mut leaves = Leaves::new();
        self.load_scalars(place, &mut leaves, |lowerer, scalar| lowerer.payload_pointer(memory, scalar));
        leaves
    }

    fn check_payload(&mut self, ty: TypeId) -> bool {
        let is_valid = self.types.as_struct(ty).is_some() && !self.types.has_object(ty);
        if is_valid {
            self.annotate_payload(ty);
        } else {
            self.error(Code::PayloadType, "a payload must be a struct of numbers");
        }
        is_valid
    }
}

/// Whether `part` is `ty`, or lies in it.
fn contains(types: &Types, ty: TypeId, part: TypeId) -> bool {
    let (mut structs, mut next) = (vec![types.innermost(ty)], 0);
    while let Some(&outer) = structs.get(next) {
        next += 1;
        for field in types.as_struct(outer).into_iter().flat_map(|record| &record.fields) {
            structs.extend(Some(types.innermost(field.variable.ty)).filter(|inner| !structs.contains(inner)));
        }
    }
    structs.contains(&part)
}
