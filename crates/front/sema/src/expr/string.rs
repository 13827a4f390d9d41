//! String literals as arrays, which is how shaders print text: a template takes the length, and subscripts the rest.

use hlslc_hl::{ExprId, ExprKind, Type, TypeId};

use crate::Checker;

impl Checker<'_> {
    /// A string literal as an array of its bytes and a final zero, typed as character literals are. Anything else is
    /// unchanged.
    pub(super) fn as_characters(&mut self, value: ExprId) -> ExprId {
        let ExprKind::String(text) = self.kind(value) else { return value };
        let (codes, span): (Vec<_>, _) = (self.text(text).bytes().chain([0]).collect(), self.span(value));
        let characters: Vec<_> = codes.into_iter().map(|code| self.integer(code.into(), TypeId::UINT, span)).collect();
        let ty =
            self.program.types.intern(Type::Array { element: TypeId::UINT, length: Some(characters.len() as u32) });
        let characters = self.list(&characters);
        self.add(ExprKind::Construct(characters), ty, span)
    }
}
