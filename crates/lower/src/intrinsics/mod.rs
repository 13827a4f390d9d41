//! Intrinsic functions, methods of objects, and the elements of textures and buffers.

use hlslc_hl::{Expr, ExprId, Object};
use hlslc_llvm::{TypeId, Value};
use hlslc_spec::intrinsic::Intrinsic;

use crate::lowerer::{Leaves, Lowerer};
use crate::place::{Element, Place};

impl Lowerer<'_> {
    /// Walks the arguments and then the call, which is `expr`.
    pub fn intrinsic(&mut self, _intrinsic: Intrinsic, _arguments: &[ExprId], expr: &Expr) -> Leaves {
        self.error("unsupported", "intrinsics are not supported yet");
        self.undefined(expr.ty)
    }

    /// Reads the part of `element` that the path and swizzle of `place` select.
    pub fn load_element(&mut self, _element: &Element, place: &Place) -> Leaves {
        self.undefined_place(place)
    }

    pub fn store_element(&mut self, _element: &Element, _place: &Place, _leaves: &[Value]) {}

    pub fn allocate_ray_query(&mut self, object: Object) -> Value {
        let flags = self.builder.i32(object.count);
        self.builder.op(hlslc_dxil::DxilOp::AllocateRayQuery, TypeId::VOID, &[flags])
    }
}
