//! The objects of work graphs: their record types, and the expressions that reach a record or one node of an array.

use hlslc_hl::{ExprId, ExprKind, Object, Type, TypeId};
use hlslc_source::{Code, Span};
use hlslc_spec::node::NodeFlags;
use hlslc_spec::object::ObjectKind;

use crate::{Checked, Checker};

impl Checker<'_> {
    /// `base[index]`, if `object`, its type, holds several records or is an array of outputs.
    pub(super) fn node_subscript(
        &mut self,
        base: ExprId,
        object: Object,
        index: ExprId,
        span: Span,
    ) -> Option<Checked<ExprId>> {
        let mut output = |kind| self.program.types.intern(Type::Object(Object { kind, ..object }));
        let ty = match object.kind {
            ObjectKind::NodeOutputArray => output(ObjectKind::NodeOutput),
            ObjectKind::EmptyNodeOutputArray => output(ObjectKind::EmptyNodeOutput),
            kind if kind.node_flags()?.has_many_records() => object.element,
            _ => return None,
        };
        Some(self.node_element(base, index, ty, span))
    }

    /// `records.Get(arguments)`, where `object` is the type of `records`.
    pub(super) fn get_record(
        &mut self,
        records: ExprId,
        object: Object,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let takes_index = object.kind.node_flags().is_some_and(NodeFlags::has_many_records);
        let index = match *arguments {
            [] => self.integer(0, TypeId::UINT, span),
            [index] if takes_index => index,
            _ => {
                let message = format!("too many arguments for 'Get' of {}", object.kind.name());
                return self.fail(Code::NoMatchingFunction, span, message);
            }
        };
        self.node_element(records, index, object.element, span)
    }

    fn node_element(&mut self, resource: ExprId, index: ExprId, ty: TypeId, span: Span) -> Checked<ExprId> {
        let coordinate = self.convert(index, TypeId::UINT)?;
        Ok(self.add(ExprKind::ResourceElement { resource, coordinate, level: None }, ty, span))
    }

    /// For a call of `FinishedCrossGroupSharing` on `input`.
    pub(super) fn require_tracked_sharing(&mut self, input: Object, span: Span) -> Checked<()> {
        if self.program.types.as_struct(input.element).is_some_and(|record| record.tracks_sharing) {
            return Ok(());
        }
        let record = self.type_name(input.element);
        let message = format!("FinishedCrossGroupSharing needs [NodeTrackRWInputSharing] on the struct '{record}'");
        self.fail(Code::NodeSharing, span, message)
    }
}
