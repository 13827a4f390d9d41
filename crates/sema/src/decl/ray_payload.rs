//! `[raypayload]` structs, whose fields say which stages read and write them.

use hlslc_hl::{PayloadAccess, StructId, Variable};
use hlslc_source::{List, Symbol};
use hlslc_syntax::ast::{self, AnnotationKind};

use crate::{Checked, Checker};

/// Each stage's name, and its flags for reading and writing.
const STAGES: [(&str, [PayloadAccess; 2]); 4] = [
    ("caller", [PayloadAccess::CALLER_READ, PayloadAccess::CALLER_WRITE]),
    ("anyhit", [PayloadAccess::ANY_HIT_READ, PayloadAccess::ANY_HIT_WRITE]),
    ("closesthit", [PayloadAccess::CLOSEST_HIT_READ, PayloadAccess::CLOSEST_HIT_WRITE]),
    ("miss", [PayloadAccess::MISS_READ, PayloadAccess::MISS_WRITE]),
];

impl Checker<'_> {
    /// Records the qualifiers of the struct `id`, which `decl` has just defined with `members`, if it is a payload.
    pub(super) fn qualify_payload(
        &mut self,
        id: StructId,
        decl: &ast::Decl,
        members: List<ast::DeclId>,
    ) -> Checked<()> {
        let is_marker =
            |attribute: &ast::Attribute| self.text(attribute.name.symbol).eq_ignore_ascii_case("raypayload");
        if !self.options.has_payload_qualifiers() || !self.ast[decl.attributes].iter().any(is_marker) {
            return Ok(());
        }
        let mut members = self.ast[members].iter().map(|&member| &self.ast[member]);
        let fields: Vec<Variable> = self.program.types[id].fields.iter().map(|field| field.variable).collect();
        let ast = self.ast;
        let declared = fields.iter().map(|field| {
            let is_named = field.name != Symbol::EMPTY;
            let member = is_named.then(|| members.find(|member| member.name.symbol == field.name)).flatten();
            member.map_or(&[][..], |member| &ast[member.annotations])
        });
        let declared: Vec<_> = declared.collect();
        let accesses = fields.iter().zip(declared).map(|(field, annotations)| self.field_access(field, annotations));
        self.program.types[id].payload_access = Some(accesses.collect::<Checked<_>>()?);
        Ok(())
    }

    fn field_access(&mut self, field: &Variable, annotations: &[ast::Annotation]) -> Checked<PayloadAccess> {
        let mut access = None;
        for annotation in annotations {
            let AnnotationKind::PayloadAccess { is_write, stages } = annotation.kind else { continue };
            let access = access.get_or_insert(PayloadAccess::empty());
            for stage in &self.ast[stages] {
                let Some((_, flags)) = STAGES.iter().find(|(name, _)| *name == self.text(stage.symbol)) else {
                    return self.fail("payload-access", stage.span, "expected caller, anyhit, closesthit or miss");
                };
                *access |= flags[usize::from(is_write)];
            }
        }
        // A driver may drop a field that no stage uses, so leaving the qualifiers out must not pass in silence.
        let is_payload = self.program.types.as_struct(field.ty).is_some_and(|inner| inner.payload_access.is_some());
        match access {
            None if !is_payload => {
                self.fail("payload-access", field.span, "this field has no payload access qualifiers")
            }
            _ => Ok(access.unwrap_or_default()),
        }
    }
}
