//! Subobjects, whose types exist only in the declaration of such a global.

use hlslc_hl::{ExprId, ExprKind, Subobject, SubobjectMembers, SubobjectType, TypeId};
use hlslc_source::{Code, Symbol};
use hlslc_syntax::ast;

use crate::names::Wanted;
use crate::{Checked, Checker};

impl Checker<'_> {
    /// The kind of subobject that `written` names, unless the program has its own type of that name.
    pub(super) fn subobject_type(&mut self, written: ast::TypeId) -> Option<SubobjectType> {
        let ast::Type { base: ast::BaseType::Named(path), dimensions, .. } = self.ast[written] else { return None };
        let ([ast::Segment { name, arguments: None }], []) =
            (&self.ast[self.ast[path].segments], &self.ast[dimensions])
        else {
            return None;
        };
        let ty = SubobjectType::from_name(self.text(name.symbol))?;
        self.declared.scopes.visible(self.scope(), name.symbol, Wanted::Type).is_none().then_some(ty)
    }

    pub(super) fn declare_subobject(
        &mut self,
        name: ast::Name,
        ty: SubobjectType,
        initializer: Option<ast::ExprId>,
    ) -> Checked<()> {
        if self.program.subobjects.iter().any(|earlier| earlier.name == name.symbol) {
            return self.redefinition(name);
        }
        let mut values = Vec::new();
        if let Some(ast::ExprKind::InitializerList(items)) = initializer.map(|written| self.ast[written].kind) {
            self.check_list_items(items, &mut values)?;
        }
        let mut subobject =
            Subobject { name: name.symbol, span: name.span, ty, strings: Vec::new(), numbers: Vec::new() };
        match ty.members() {
            SubobjectMembers::Strings(count) if count == values.len() => {
                let message = "this member of a subobject must be a string literal";
                let strings = values.iter().map(|&value| self.required_string(value, Code::Subobject, message));
                subobject.strings = strings.collect::<Checked<_>>()?;
            }
            SubobjectMembers::Numbers(count) if count == values.len() => {
                subobject.numbers = values.iter().map(|&value| self.subobject_number(value)).collect::<Checked<_>>()?;
            }
            SubobjectMembers::Strings(count) | SubobjectMembers::Numbers(count) => {
                let message = format!("this subobject needs an initialiser list of length {count}");
                return self.fail(Code::Subobject, name.span, message);
            }
        }
        self.program.subobjects.push(subobject);
        Ok(())
    }

    pub fn required_string(&mut self, value: ExprId, code: Code, message: &str) -> Checked<Symbol> {
        let ExprKind::String(text) = self.kind(value) else { return self.fail(code, self.span(value), message) };
        Ok(text)
    }

    fn subobject_number(&mut self, value: ExprId) -> Checked<u32> {
        let value = self.convert(value, TypeId::UINT)?;
        Ok(self.required_integer(value, "this member of a subobject")? as u32)
    }
}
