//! What follows the colons of a declaration: semantics, `register` and `packoffset`.

use hlslc_hl::{PackOffset, Register, Semantic};
use hlslc_source::{List, Span, Symbol};
use hlslc_spec::Stage;
use hlslc_syntax::ast::{self, Annotation, AnnotationKind};

use crate::{Checked, Checker};

const BYTES_PER_REGISTER: u32 = 16;
const BYTES_PER_COMPONENT: u32 = 4;

impl Checker<'_> {
    pub(super) fn semantic(&self, annotations: List<Annotation>) -> Option<Semantic> {
        self.ast[annotations].iter().find_map(|annotation| match annotation.kind {
            AnnotationKind::Semantic(name) => Some(Semantic { name, span: annotation.span }),
            _ => None,
        })
    }

    /// The semantic of something that cannot be bound or placed, such as `a parameter`.
    pub(super) fn only_semantic(&mut self, annotations: List<Annotation>, described: &str) -> Option<Semantic> {
        for annotation in &self.ast[annotations] {
            let keyword = match annotation.kind {
                AnnotationKind::Register(_) => "register",
                AnnotationKind::PackOffset { .. } => "packoffset",
                AnnotationKind::Semantic(_) | AnnotationKind::PayloadAccess { .. } => continue,
            };
            self.error("misplaced-annotation", annotation.span, format!("'{keyword}' is not valid on {described}"));
        }
        self.semantic(annotations)
    }

    pub(super) fn reject_annotations(&mut self, annotations: List<Annotation>, described: &str) {
        if let Some(semantic) = self.only_semantic(annotations, described) {
            self.error("misplaced-annotation", semantic.span, format!("a semantic is not valid on {described}"));
        }
    }

    pub(super) fn pack_offset(&mut self, annotations: List<Annotation>) -> Option<PackOffset> {
        let offset = self.ast[annotations].iter().rev().find_map(|annotation| match annotation.kind {
            AnnotationKind::PackOffset { register, component } => {
                let bytes = register.saturating_mul(BYTES_PER_REGISTER);
                Some(PackOffset {
                    bytes: bytes.saturating_add(u32::from(component) * BYTES_PER_COMPONENT),
                    span: annotation.span,
                })
            }
            _ => None,
        })?;
        if self.block.is_none() {
            self.error("misplaced-annotation", offset.span, "'packoffset' is only valid in a constant buffer");
        }
        Some(offset)
    }

    /// The registers that apply to the target, in the order written.
    pub(super) fn registers(&mut self, annotations: List<Annotation>) -> Vec<Register> {
        let mut registers = Vec::new();
        for annotation in &self.ast[annotations] {
            if let AnnotationKind::Register(register) = annotation.kind
                && self.applies_to_target(register.profile)
            {
                registers.extend(self.register(register, annotation.span));
            }
        }
        registers
    }

    fn applies_to_target(&self, profile: Symbol) -> bool {
        let prefix = self.text(profile).split('_').next().unwrap_or_default();
        profile == Symbol::EMPTY || Stage::from_prefix(prefix) == Some(self.options.profile.stage)
    }

    fn register(&mut self, written: ast::Register, span: Span) -> Checked<Register> {
        let offset = written.offset.map_or(Ok(0), |offset| self.integer_value(offset, "a register offset"))?;
        let slot = match written.slot {
            None => None,
            Some((letter, number)) => match u32::try_from(offset.saturating_add(number.into())) {
                Ok(number) => Some((char::from(letter), number)),
                Err(_) => return self.fail("register-range", span, "this register number is out of range"),
            },
        };
        Ok(Register { slot, space: written.space, span })
    }
}
