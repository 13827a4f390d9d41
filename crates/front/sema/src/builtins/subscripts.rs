//! Subscripts of resources, patches and the descriptor heaps.

use hlslc_hl::{ExprId, ExprKind, Object, Scalar, TypeId};
use hlslc_source::{Code, Span};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::object::ResourceKind;
use hlslc_syntax::ast;

use crate::{Checked, Checker};

impl Checker<'_> {
    pub(crate) fn object_subscript(&mut self, base: ExprId, index: ExprId, span: Span) -> Checked<ExprId> {
        let ty = self.ty(base);
        let object = self.program.types.object(ty);
        if let Some(element) = object.and_then(|object| self.node_subscript(base, object, index, span)) {
            return element;
        }
        match object {
            Some(patch) if patch.kind.is_patch() => {
                let index = self.coordinate(index, 1)?;
                Ok(self.add(ExprKind::Index { base, index }, patch.element, span))
            }
            Some(object) if object.kind.is_indexable() => self.resource_element(base, object, None, index, span),
            _ => {
                let message = format!("type '{}' does not provide a subscript operator", self.type_name(ty));
                Err(self.error(Code::InvalidSubscript, span, message))
            }
        }
    }

    /// `texture.mips[level][coordinate]` or `texture.sample[level][coordinate]`.
    pub(crate) fn level_subscript(
        &mut self,
        texture: ExprId,
        member: ast::Name,
        level: ExprId,
        coordinate: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let ty = self.ty(texture);
        let has_member = |object: &Object| match self.text(member.symbol) {
            "mips" => object.kind.has_mips() && object.kind.is_indexable(),
            "sample" => object.kind.resource_kind().is_some_and(ResourceKind::is_multisampled),
            _ => false,
        };
        let Some(object) = self.program.types.object(ty).filter(has_member) else {
            return self.no_member(ty, member);
        };
        let level = self.coordinate(level, 1)?;
        self.resource_element(texture, object, Some(level), coordinate, span)
    }

    /// `heap[index]`, if `heap` names a descriptor heap.
    pub(crate) fn heap_subscript(&mut self, heap: ast::Name, index: ExprId, span: Span) -> Option<Checked<ExprId>> {
        let &(_, kind) = super::names::HEAPS.iter().find(|known| known.0 == self.text(heap.symbol))?;
        let ty = self.plain_object(kind);
        let index = self.coordinate(index, 1);
        Some(index.map(|index| self.intrinsic_node(Intrinsic::CreateResourceFromHeap, &[index], ty, span)))
    }

    fn resource_element(
        &mut self,
        resource: ExprId,
        object: Object,
        level: Option<ExprId>,
        coordinate: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let count = object.kind.resource_kind().map_or(1, ResourceKind::coordinate_count);
        let coordinate = self.coordinate(coordinate, count.into())?;
        Ok(self.add(ExprKind::ResourceElement { resource, coordinate, level }, object.element, span))
    }

    /// Converts a subscript to `count` unsigned integers. Unlike an argument, it is neither truncated nor splatted.
    fn coordinate(&mut self, index: ExprId, count: u32) -> Checked<ExprId> {
        let expected = if count == 1 { TypeId::UINT } else { TypeId::vector(Scalar::Uint32, count) };
        let given = self.ty(index);
        if self.numeric(given).is_some_and(|numeric| numeric.shape.count() == count) {
            return self.convert(index, expected);
        }
        let message = format!("the subscript is '{}', not '{}'", self.type_name(given), self.type_name(expected));
        Err(self.error(Code::InvalidSubscript, self.span(index), message))
    }
}
