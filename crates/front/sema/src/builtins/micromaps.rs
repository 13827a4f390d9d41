//! The flags of ray queries, which opacity micromaps extend.

use hlslc_hl::{ExprId, Object, Type, TypeId};
use hlslc_source::{Code, Span};
use hlslc_spec::intrinsic::constants::{RAY_FLAG_FORCE_OMM_2_STATE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS};
use hlslc_spec::object::ObjectKind;

use super::availability::Feature;
use crate::{Checked, Checker};

impl Checker<'_> {
    /// `RayQuery<ray_flags, query_flags>`
    pub(super) fn ray_query_type(&mut self, ray_flags: i64, query_flags: i64, span: Span) -> Checked<TypeId> {
        let Ok(query_flags) = u8::try_from(query_flags) else {
            return self.fail(Code::RayQueryFlags, span, format!("{query_flags} is not a set of RAYQUERY_FLAG values"));
        };
        let (kind, count) = (ObjectKind::RayQuery, ray_flags as u32);
        let query = Object { count, query_flags, ..Object::of(kind) };
        self.check_ray_flags(query, count, span)?;
        if query_flags != 0 {
            self.note_use(Feature::QueryFlags, span);
        }
        Ok(self.program.types.intern(Type::Object(query)))
    }

    /// Checks the `flags` that are given to `query.TraceRayInline`, if they are constant.
    pub(super) fn check_traced_flags(&mut self, query: ExprId, flags: ExprId, span: Span) -> Checked<()> {
        let known = self.program.types.object(self.ty(query)).zip(self.constant_integer(flags));
        known.map_or(Ok(()), |(query, flags)| self.check_ray_flags(query, flags as u32, span))
    }

    fn check_ray_flags(&mut self, query: Object, flags: u32, span: Span) -> Checked<()> {
        let allows_micromaps = u32::from(query.query_flags) & RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS != 0;
        if allows_micromaps || flags & RAY_FLAG_FORCE_OMM_2_STATE == 0 {
            return Ok(());
        }
        let message = "RAY_FLAG_FORCE_OMM_2_STATE needs a RayQuery with RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS";
        self.fail(Code::RayQueryFlags, span, message)
    }
}
