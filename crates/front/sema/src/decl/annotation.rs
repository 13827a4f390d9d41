//! What follows the colons of a declaration: semantics, `register` and `packoffset`.

use hlslc_hl::{Object, PackOffset, Register, Semantic, TypeId};
use hlslc_source::{Code, Diagnostic, List, Span, Symbol};
use hlslc_spec::object::ResourceClass;
use hlslc_syntax::ast::{self, Annotation, AnnotationKind};

use crate::{Checked, Checker};

const BYTES_PER_REGISTER: u32 = 16;
const BYTES_PER_COMPONENT: u32 = 4;

impl<'a> Checker<'a> {
    pub(super) fn semantics(
        &self,
        annotations: List<Annotation>,
    ) -> impl DoubleEndedIterator<Item = Semantic> + use<'a> {
        self.ast[annotations].iter().filter_map(|annotation| match annotation.kind {
            AnnotationKind::Semantic(name) => Some(Semantic { name, span: annotation.span }),
            _ => None,
        })
    }

    /// The semantic of something that cannot be bound or placed, such as `a function`. DXC ignores its `register`.
    pub(super) fn only_semantic(&mut self, annotations: List<Annotation>, described: &str) -> Option<Semantic> {
        for annotation in &self.ast[annotations] {
            let keyword = match annotation.kind {
                AnnotationKind::PackOffset { .. } => "packoffset",
                AnnotationKind::PayloadAccess { is_write: true, .. } => "write",
                AnnotationKind::PayloadAccess { .. } => "read",
                AnnotationKind::Semantic(_) | AnnotationKind::Register(_) => continue,
            };
            self.error(Code::MisplacedAnnotation, annotation.span, format!("'{keyword}' is not valid on {described}"));
        }
        self.semantics(annotations).next()
    }

    /// On a field or parameter, a `register` is checked but has no effect.
    pub(super) fn check_unplaced(&mut self, annotations: List<Annotation>, ty: TypeId) {
        self.registers(annotations, self.register_letters(ty));
        self.pack_offset(annotations);
    }

    pub(super) fn reject_annotations(&mut self, annotations: List<Annotation>, described: &str) {
        if let Some(semantic) = self.only_semantic(annotations, described) {
            self.error(Code::MisplacedAnnotation, semantic.span, format!("a semantic is not valid on {described}"));
        }
    }

    pub(super) fn pack_offset(&mut self, annotations: List<Annotation>) -> Option<PackOffset> {
        let mut offsets = self.ast[annotations].iter().rev().filter_map(|annotation| {
            let AnnotationKind::PackOffset { register, component } = annotation.kind else { return None };
            let bytes =
                register.saturating_mul(BYTES_PER_REGISTER).saturating_add(u32::from(component) * BYTES_PER_COMPONENT);
            Some(PackOffset { bytes, span: annotation.span })
        });
        let offset = offsets.next()?;
        if let Some(earlier) = offsets.find(|earlier| earlier.bytes != offset.bytes) {
            self.warning(Code::PackoffsetOverride, earlier.span, "a later packoffset replaces this one");
        }
        if self.constant_block().is_none() {
            self.error(Code::MisplacedAnnotation, offset.span, "'packoffset' is only valid in a constant buffer");
        }
        Some(offset)
    }

    /// The letters that a `register` on a variable may have, the usual one first; empty if any will do.
    pub(super) fn register_letters(&self, ty: TypeId) -> &'static str {
        let element = self.program.types.innermost(ty);
        let Some(Object { kind, .. }) = self.program.types.object(element) else {
            return if self.numeric(element).is_some() { "cbi" } else { "" };
        };
        match kind.class() {
            Some(ResourceClass::Srv) if kind.resource_kind().is_some_and(|kind| kind.is_texture()) => "ts",
            Some(ResourceClass::Srv) => "t",
            Some(ResourceClass::Uav) => "u",
            Some(ResourceClass::CBuffer) => "b",
            Some(ResourceClass::Sampler) => "st",
            None => "",
        }
    }

    /// Checks every `register`, and returns them in the order written. As in DXC, one that names a profile applies to all.
    pub(super) fn registers(&mut self, annotations: List<Annotation>, letters: &str) -> Vec<Register> {
        let mut checked: Vec<(Symbol, Register)> = Vec::new();
        for annotation in &self.ast[annotations] {
            let AnnotationKind::Register(written) = annotation.kind else { continue };
            let Ok(register) = self.register(written, letters, annotation.span) else { continue };
            let conflicts = |&(profile, earlier): &(Symbol, Register)| {
                (profile == written.profile || [profile, written.profile].contains(&Symbol::EMPTY))
                    && earlier
                        .slot
                        .zip(register.slot)
                        .is_some_and(|(first, second)| first.0 == second.0 && first != second)
            };
            if let Some((_, earlier)) = checked.iter().find(|&earlier| conflicts(earlier)) {
                let message = "this register contradicts an earlier one";
                let error = Diagnostic::error(Code::ConflictingRegisters, annotation.span, message);
                self.diagnostics.report(error.with_label(earlier.span, "the earlier register is here"));
                break;
            }
            checked.push((written.profile, register));
        }
        checked.into_iter().map(|(_, register)| register).collect()
    }

    fn register(&mut self, written: ast::Register, letters: &str, span: Span) -> Checked<Register> {
        if written.slot.is_some_and(|(letter, _)| !letters.is_empty() && !letters.contains(char::from(letter))) {
            return self.fail(Code::RegisterClass, span, format!("this needs a '{}' register", &letters[..1]));
        }
        // As in DXC, the subscript of `register(t1[2])` must be constant but is then ignored.
        if let Some(offset) = written.offset {
            let offset = self.check_expr(offset)?;
            let offset = self.convert_explicitly(offset, TypeId::INT, span)?;
            if self.required_integer(offset, "a register's subscript")? < 0 {
                return self.fail(Code::InvalidAnnotation, span, "a register's subscript cannot be negative");
            }
        }
        let slot = written.slot.map(|(letter, number)| (char::from(letter), number));
        Ok(Register { slot, space: written.space, span })
    }
}
