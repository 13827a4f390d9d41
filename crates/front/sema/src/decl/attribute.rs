//! Attributes on functions, parameters and structs. Only the number and kinds of their arguments are checked here.

use hlslc_hl::vulkan::Subject;
use hlslc_hl::{
    Attribute, AttributeArgument, AttributeKind, ExprId, ExprKind, LocalId, Number, Scalar, Storage, StructId, Takes,
    TypeId,
};
use hlslc_source::{Code, List, Symbol, did_you_mean};
use hlslc_syntax::ast;

use crate::{Checked, Checker, vulkan};

const TRACKS_SHARING: &str = "nodetrackrwinputsharing";
const MAYBE_UNUSED: &str = "maybe_unused";
pub(super) const NO_DISCARD: &str = "nodiscard";

const OF_STATEMENTS: [&str; 8] =
    ["allow_uav_condition", "branch", "call", "fastopt", "flatten", "forcecase", "loop", "unroll"];

/// Attributes that DXC knows, but that are no part of a function or a variable.
const IGNORED: [&str; 4] = [TRACKS_SHARING, NO_DISCARD, "raypayload", MAYBE_UNUSED];

/// Whether it is an error to write the attribute on anything but a function.
fn is_only_for_functions(kind: AttributeKind) -> bool {
    use AttributeKind::*;
    matches!(kind, NumThreads | ClipPlanes | Domain | EarlyDepthStencil | Instance | MaxTessFactor | MaxVertexCount)
        || matches!(kind, OutputControlPoints | OutputTopology | Partitioning | PatchConstantFunc | Shader | WaveSize)
}

impl Checker<'_> {
    pub(super) fn function_attributes(&mut self, written: List<ast::Attribute>) -> Vec<Attribute> {
        let ours = self.ast[written].iter().filter(|attribute| attribute.namespace == Symbol::EMPTY);
        ours.filter_map(|attribute| self.function_attribute(attribute)).collect()
    }

    pub(super) fn parameter_attributes(&mut self, parameter: LocalId, written: List<ast::Attribute>) {
        if !written.is_empty() {
            if self.ast[written].iter().any(|attribute| self.text(attribute.name.symbol) == MAYBE_UNUSED) {
                self.program.code.locals[parameter].modifiers |= hlslc_hl::Modifiers::MAYBE_UNUSED;
            }
            self.mark_for_vulkan(Subject::Local(parameter), written, vulkan::Site::Parameter);
            let attributes = self.function_attributes(written);
            if let Some(attribute) = attributes.iter().find(|attribute| is_only_for_functions(attribute.kind)) {
                self.error(Code::MisplacedAttribute, attribute.span, "this attribute is valid only on a function");
            }
            self.program.parameter_attributes.extend(attributes.into_iter().map(|attribute| (parameter, attribute)));
        }
    }

    /// Records what the attributes on the definition of a struct say.
    pub fn mark_struct(&mut self, id: StructId, written: List<ast::Attribute>) {
        self.program.types[id].tracks_sharing = self.has_attribute(written, TRACKS_SHARING);
        self.note_buffer_pointer(id);
        self.record(id).must_be_used = self.has_attribute(written, NO_DISCARD);
    }

    pub(super) fn has_attribute(&self, written: List<ast::Attribute>, name: &str) -> bool {
        self.ast[written].iter().any(|attribute| self.text(attribute.name.symbol).eq_ignore_ascii_case(name))
    }

    fn function_attribute(&mut self, written: &ast::Attribute) -> Option<Attribute> {
        let (text, span) = (self.text(written.name.symbol), written.name.span);
        let Some(kind) = AttributeKind::named(text) else {
            self.misplaced_attribute(written, false);
            return None;
        };
        let (name, (takes, counts)) = (kind.name(), kind.arguments());
        if !counts.contains(&written.arguments.len()) {
            let (least, most) = counts.into_inner();
            let count = if least == most { least.to_string() } else { format!("{least} to {most}") };
            let plural = if most == 1 { "" } else { "s" };
            return self
                .fail(Code::AttributeArguments, span, format!("attribute '{name}' takes {count} argument{plural}"))
                .ok();
        }
        let arguments = self.ast[written.arguments].iter().enumerate().map(|(position, &argument)| {
            let is_index = matches!(takes, Takes::NodeId) && position > 0;
            self.attribute_argument(argument, if is_index { Takes::Integer } else { takes }, name)
        });
        let arguments: Vec<_> = arguments.collect::<Checked<_>>().ok()?;
        if matches!(takes, Takes::Integer)
            && arguments.iter().any(|argument| matches!(argument, AttributeArgument::Float(_)))
        {
            self.warning(Code::AttributeType, span, format!("attribute '{name}' must have a uint literal argument"));
            return None;
        }
        Some(Attribute { kind, arguments, span })
    }

    fn attribute_argument(&mut self, written: ast::ExprId, takes: Takes, name: &str) -> Checked<AttributeArgument> {
        if let (Takes::Name, ast::ExprKind::Name(symbol)) = (takes, self.ast[written].kind) {
            return Ok(AttributeArgument::String(symbol));
        }
        let value = self.check_expr(written)?;
        let float = |number: Number| AttributeArgument::Float(number.to_f64());
        let integer =
            |it: Number| if it.scalar.is_float() { float(it) } else { AttributeArgument::Integer(it.to_i64()) };
        let (argument, expected) = match (takes, self.kind(value)) {
            (Takes::Integer, _) => (self.constant_number(value).map(integer), "an integer constant"),
            (Takes::Float, _) => (self.constant_number(value).map(float), "a constant"),
            (Takes::Name, _) => (None, "the name of a parameter"),
            (Takes::String | Takes::NodeId, ExprKind::String(text)) => return Ok(AttributeArgument::String(text)),
            (Takes::String | Takes::NodeId, _) => (None, "a string literal"),
            (Takes::Plane, _) => (
                self.is_plane(value).then_some(AttributeArgument::Place(value)),
                "a float4 at a fixed place in a constant buffer",
            ),
        };
        argument.ok_or_else(|| {
            self.error(Code::AttributeArguments, self.span(value), format!("attribute '{name}' needs {expected}"))
        })
    }

    fn is_plane(&mut self, value: ExprId) -> bool {
        let mut place = value;
        loop {
            place = match self.kind(place) {
                ExprKind::Member { base, .. } | ExprKind::ViewContents(base) => base,
                ExprKind::Index { base, index } if self.constant_integer(index).is_some() => base,
                ExprKind::Global(global) => {
                    let is_uniform = matches!(self.program.globals[global].storage, Storage::Uniform(_));
                    return is_uniform && self.ty(value) == TypeId::vector(Scalar::Float32, 4);
                }
                _ => return false,
            };
        }
    }

    /// Attributes mean nothing on a variable or a field.
    pub(super) fn ignore_attributes(&mut self, written: List<ast::Attribute>) {
        let ours = self.ast[written].iter().filter(|attribute| attribute.namespace == Symbol::EMPTY);
        ours.for_each(|attribute| self.misplaced_attribute(attribute, false));
    }

    /// Reports an attribute that has no meaning where it is.
    pub fn misplaced_attribute(&mut self, attribute: &ast::Attribute, is_on_statement: bool) {
        let (text, span) = (self.text(attribute.name.symbol), attribute.name.span);
        let is_written = |name: &&str| name.eq_ignore_ascii_case(text);
        if let Some(kind) = AttributeKind::named(text) {
            let name = kind.name();
            if is_only_for_functions(kind) || (is_on_statement && kind == AttributeKind::NoInline) {
                self.error(Code::MisplacedAttribute, span, format!("attribute '{name}' is valid only on a function"));
            }
        } else if let Some(name) = OF_STATEMENTS.into_iter().find(is_written) {
            self.warning(Code::AttributeStatement, span, format!("attribute '{name}' does not apply here"));
        } else if !IGNORED.iter().any(is_written) {
            let hint = did_you_mean(text, AttributeKind::ALL.iter().map(|kind| kind.name()).chain(OF_STATEMENTS));
            self.warning(Code::UnknownAttributes, span, format!("unknown attribute '{text}' ignored{hint}"));
        }
    }
}
