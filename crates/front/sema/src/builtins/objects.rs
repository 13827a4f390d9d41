//! Object types and the rules on their template arguments.

use hlslc_hl::{Object, Scalar, Shape, Storing, Type, TypeId};
use hlslc_source::{Code, Reported, Span};
use hlslc_spec::object::{ObjectKind, TemplateParameters};

use crate::{Checked, Checker, TemplateValue};

const DEFAULT_TEXEL: TypeId = TypeId::vector(Scalar::Float32, 4);
const MOST_TEXEL_BYTES: u32 = 16;
const MOST_TEXEL_COMPONENTS: u32 = 4;

impl Checker<'_> {
    pub(super) fn object_type(
        &mut self,
        kind: ObjectKind,
        arguments: Option<&[TemplateValue]>,
        span: Span,
    ) -> Checked<TypeId> {
        use TemplateParameters::{Element, ElementAndCount, Texel, TexelAndSamples, Value};
        use TemplateValue::{Integer, Type as Argument};
        let (element, count) = match (kind.parameters(), arguments.unwrap_or(&[])) {
            (TemplateParameters::None, _) => {
                let ty = self.plain_object(kind);
                return if arguments.is_some() { Err(self.not_a_template(ty, span)) } else { Ok(ty) };
            }
            (TemplateParameters::Operands, operands) => return self.inline_type(kind, operands, span),
            (Texel, []) if !kind.is_uav() => (None, 0),
            (Texel | TexelAndSamples | Element | ElementAndCount, [Argument(element)]) => (Some(element), 0),
            (TexelAndSamples | ElementAndCount, [Argument(element), Integer(count)]) => (Some(element), *count),
            (Value, &[Integer(flags)]) if kind == ObjectKind::RayQuery => return self.ray_query_type(flags, 0, span),
            (Value, &[Integer(flags), Integer(query_flags)]) if kind == ObjectKind::RayQuery => {
                return self.ray_query_type(flags, query_flags, span);
            }
            (Value, [Integer(value)]) => (None, *value),
            _ => return Err(self.wrong_template_arguments(kind, span)),
        };
        let count = count as u32;
        let (element, storing) = match element {
            Some(element) => (self.check_element(kind, element.ty, span)?, self.storing(*element)),
            None if kind.parameters() == Texel => (DEFAULT_TEXEL, Storing::default()),
            None => (TypeId::VOID, Storing::default()),
        };
        Ok(self.program.types.intern(Type::Object(Object { element, storing, count, ..Object::of(kind) })))
    }

    /// The type of an object that takes no template arguments.
    pub(super) fn plain_object(&mut self, kind: ObjectKind) -> TypeId {
        self.program.types.intern(Type::Object(Object::of(kind)))
    }

    fn check_element(&mut self, kind: ObjectKind, element: TypeId, span: Span) -> Checked<TypeId> {
        let types = &self.program.types;
        let texel = types.numeric(element).filter(|texel| !matches!(texel.shape, Shape::Matrix { .. }));
        let problem = match texel.map(|texel| (texel.shape.count(), texel.scalar.buffer_bytes())) {
            None if kind.has_texels() => "it must be a scalar or a vector",
            Some((count, bytes))
                if kind.has_texels() && (count > MOST_TEXEL_COMPONENTS || count * bytes > MOST_TEXEL_BYTES) =>
            {
                "it must fit in four 32-bit components"
            }
            _ if (kind.is_node() || kind.is_buffer_view()) && types.as_struct(element).is_none() => {
                "it must be a struct"
            }
            _ if kind.is_buffer_view() => {
                return self.require_portable(element, span, "a constant buffer").map(|()| element);
            }
            _ if !self.is_storable(element) || (kind.is_node() && !self.is_plain_data(element)) => {
                "it must consist of numbers"
            }
            _ if kind.is_node() && types.leaf_count(element) == 0 => "it must not be empty",
            _ => return Ok(element),
        };
        let message = format!("'{}' cannot be the element type of {}: {problem}", self.type_name(element), kind.name());
        Err(self.error(Code::InvalidElementType, span, message))
    }

    /// Whether `ty` has a size, and nothing but numbers in it.
    pub fn is_plain_data(&self, ty: TypeId) -> bool {
        let types = &self.program.types;
        !matches!(types.innermost(ty), TypeId::VOID | TypeId::STRING)
            && !types.has_object(ty)
            && types.flat_length(ty).is_some()
    }

    fn wrong_template_arguments(&mut self, kind: ObjectKind, span: Span) -> Reported {
        let expected = match kind.parameters() {
            TemplateParameters::TexelAndSamples => "an element type and an optional sample count",
            TemplateParameters::ElementAndCount => "an element type and a number of control points",
            TemplateParameters::Value => "an integer constant",
            _ => "an element type",
        };
        self.error(Code::TemplateArguments, span, format!("{} takes {expected} as template arguments", kind.name()))
    }

    pub(super) fn not_a_template(&mut self, ty: TypeId, span: Span) -> Reported {
        self.error(Code::TemplateArguments, span, format!("'{}' is not a template", self.type_name(ty)))
    }
}
