//! `[raypayload]` structs, whose fields say which stages read and write them.

use hlslc_hl::{PayloadAccess, StructId};
use hlslc_source::{Code, List, Symbol};
use hlslc_syntax::ast::{self, AnnotationKind};

use crate::{Checked, Checker};

impl Checker<'_> {
    /// Checks the qualifiers of the struct `id`, which `decl` has just defined with `members`. A payload keeps them.
    pub(super) fn qualify_payload(
        &mut self,
        id: StructId,
        decl: &ast::Decl,
        members: List<ast::DeclId>,
    ) -> Checked<()> {
        let ast = self.ast;
        let mut qualified = Vec::new();
        for member in ast[members].iter().map(|&member| &ast[member]) {
            if let Some(access) = self.field_access(member)? {
                qualified.push((member.name.symbol, access));
            }
        }
        if !self.has_attribute(decl.attributes, "raypayload") {
            return Ok(());
        }
        let access_of = |name: Symbol| qualified.iter().find(|found| found.0 == name).map(|found| found.1);
        let record = &mut self.program.types[id];
        record.payload_access = Some(record.fields.iter().map(|field| access_of(field.variable.name)).collect());
        Ok(())
    }

    /// `None` if the field has neither `read` nor `write`.
    fn field_access(&mut self, field: &ast::Decl) -> Checked<Option<PayloadAccess>> {
        let (ast, mut access, mut is_given) = (self.ast, PayloadAccess::empty(), [false; 2]);
        let mut stages = Vec::new();
        for annotation in &ast[field.annotations] {
            let AnnotationKind::PayloadAccess { is_write, stages: names } = annotation.kind else { continue };
            let (side, keyword) = if is_write { (1, "write") } else { (0, "read") };
            if std::mem::replace(&mut is_given[side], true) {
                return self.fail(Code::PayloadAccess, annotation.span, format!("'{keyword}' is given twice"));
            }
            for name in &ast[names] {
                let Some(flags) = PayloadAccess::of_stage(self.text(name.symbol)) else {
                    return self.fail(Code::PayloadAccess, name.span, "expected caller, anyhit, closesthit or miss");
                };
                access |= flags[side];
                stages.push((flags[side], keyword, name.symbol, annotation.span));
            }
        }
        for (flag, keyword, stage, span) in stages {
            if !access.intersects(flag.counterparts()) {
                let (name, stage) = (self.text(field.name.symbol), self.text(stage));
                let missing = if keyword == "read" { "earlier stage writes" } else { "later stage reads" };
                let message = format!("field '{name}' is qualified '{keyword}' for '{stage}', but no {missing} it");
                self.diagnostics.error(Code::PayloadAccess, span, message);
            }
        }
        Ok(is_given.contains(&true).then_some(access))
    }
}
