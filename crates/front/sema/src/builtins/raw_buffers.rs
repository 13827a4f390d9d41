//! The template argument of `Load<T>` and `Store<T>`, which only raw buffers have.

use hlslc_hl::{ExprId, Object};
use hlslc_source::{Code, Span};
use hlslc_spec::HlslVersion;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::object::ResourceKind;

use crate::{Checked, Checker, Qualified, TemplateValue};

/// The most numbers that one call may move.
const MOST_NUMBERS: u32 = 1 << 20;

impl Checker<'_> {
    pub(super) fn method_template_argument(
        &mut self,
        intrinsic: Intrinsic,
        object: Object,
        template: &[TemplateValue],
        span: Span,
    ) -> Checked<Option<Qualified>> {
        let is_template = object.kind.resource_kind() == Some(ResourceKind::RawBuffer)
            && matches!(intrinsic, Intrinsic::Load | Intrinsic::Store);
        let expected = match template {
            [] => return Ok(None),
            _ if !is_template => "no template arguments",
            _ if !self.since(HlslVersion::V2018) => "no template arguments before HLSL 2018",
            [TemplateValue::Type(argument)] if self.program.types.leaf_count(argument.ty) > MOST_NUMBERS => {
                &format!("a type of at most {MOST_NUMBERS} numbers")
            }
            [TemplateValue::Type(argument)] if self.is_plain_data(argument.ty) => return Ok(Some(*argument)),
            _ => "one template argument, a type that consists of numbers",
        };
        self.fail(Code::TemplateArguments, span, format!("'{}' takes {expected}", intrinsic.name()))
    }

    /// `Store` writes a matrix in the orientation of the variable that holds it, so this puts `value` in a variable of
    /// the type that the template argument spells.
    pub(super) fn stored_as(&mut self, value: ExprId, spelled: Qualified) -> ExprId {
        if self.program.types.is_matrix(spelled.ty) { self.held_as(value, spelled) } else { value }
    }
}
