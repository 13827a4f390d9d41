//! From written types to interned ones.

use hlslc_hl::{Scalar, Shape, Type, TypeId};
use hlslc_source::{Code, Reported, Span};
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast::{self, BaseType};

use super::Qualified;

use crate::names::{Entity, Resolved, Wanted};
use crate::template::{BuiltinTemplate, Values};
use crate::{Checked, Checker, TemplateValue};

/// The longest vector of shader model 6.9.
const MOST_LONG_COMPONENTS: u16 = 1024;
/// Every phase recurses over the dimensions of an array and the members of a struct.
const MAX_TYPE_DEPTH: u32 = 1024;

impl Checker<'_> {
    /// Resolves a type that values are about to have, so its structs must be defined.
    pub fn complete_type(&mut self, id: ast::TypeId) -> Checked<Qualified> {
        let qualified = self.resolve_type(id)?;
        self.require_complete(qualified.ty, self.ast[id].span)?;
        Ok(qualified)
    }

    /// Resolves a type without instantiating the struct template that it may name.
    pub fn resolve_type(&mut self, id: ast::TypeId) -> Checked<Qualified> {
        let element = self.element_type(id)?;
        self.with_dimensions(element, id)
    }

    /// Also tells whether it names a typedef that has an orientation or a normalisation, and adds neither itself.
    pub fn parameter_type(&mut self, id: ast::TypeId) -> Checked<(Qualified, bool)> {
        use ast::Modifiers as M;
        let (written, element) = (&self.ast[id], self.unpacked_element_type(id)?);
        let is_stored = (element.orientation.is_some() || element.normalization.is_some())
            && matches!(written.base, BaseType::Named(_))
            && !written.modifiers.intersects(M::ROW_MAJOR | M::COLUMN_MAJOR | M::SNORM | M::UNORM);
        let element = self.packed(element, id);
        Ok((self.with_dimensions(element, id)?, is_stored))
    }

    /// Resolves the type of a declaration. What precedes a qualified name does not see the scope that it names.
    pub fn leading_type(&mut self, id: ast::TypeId) -> Checked<Qualified> {
        let element =
            self.in_scope(self.declared.scopes.where_written(self.scope()), |checker| checker.element_type(id))?;
        self.with_dimensions(element, id)
    }

    #[inline]
    fn with_dimensions(&mut self, mut qualified: Qualified, id: ast::TypeId) -> Checked<Qualified> {
        for dimension in self.ast[self.ast[id].dimensions].iter().rev() {
            qualified.ty = self.array_type(qualified.ty, dimension)?;
        }
        Ok(qualified)
    }

    /// Resolves all of a type but its dimensions.
    #[inline]
    pub fn element_type(&mut self, id: ast::TypeId) -> Checked<Qualified> {
        self.unpacked_element_type(id).map(|element| self.packed(element, id))
    }

    /// Resolves the type of a cast or a constructor, which `#pragma pack_matrix` does not reach.
    pub fn cast_type(&mut self, id: ast::TypeId) -> Checked<Qualified> {
        let element = self.unpacked_element_type(id)?;
        self.with_dimensions(element, id)
    }

    #[inline]
    fn unpacked_element_type(&mut self, id: ast::TypeId) -> Checked<Qualified> {
        let base = self.base_type(&self.ast[id])?;
        self.qualify(base, &self.ast[id])
    }

    /// Gives a matrix the orientation of the `#pragma pack_matrix` under which it is `written`, unless it has one. As in
    /// DXC, the pragma passes over a typedef's qualified name, and a type that depends on a parameter.
    #[inline]
    pub fn packed(&mut self, mut element: Qualified, written: ast::TypeId) -> Qualified {
        if self.ast[written].pack_matrix.is_some()
            && self.program.types.is_matrix(element.ty)
            && element.orientation.is_none()
            && !self.is_qualified_typedef(written)
            && !self.is_element_dependent(written)
        {
            element.orientation = self.ast[written].pack_matrix;
        }
        element
    }

    fn is_qualified_typedef(&self, written: ast::TypeId) -> bool {
        let BaseType::Named(path) = self.ast[written].base else { return false };
        let (root, segments) = (self.ast[path].root, &self.ast[self.ast[path].segments]);
        (segments.len() > 1 || root != ast::PathRoot::Unqualified)
            && segments.last().is_some_and(|last| last.arguments.is_none())
    }

    fn base_type(&mut self, written: &ast::Type) -> Checked<Qualified> {
        let span = written.span;
        let ty = match written.base {
            BaseType::Void => TypeId::VOID,
            BaseType::String => TypeId::STRING,
            BaseType::Auto => return self.fail(Code::MisplacedAuto, span, "'auto' is not allowed here"),
            BaseType::Numeric(scalar, shape) => {
                let scalar = self.available_scalar(scalar, span)?;
                self.declared.types.has_stand_ins |=
                    scalar.is_min_precision() && (self.options.native_16bit || self.is_for_vulkan());
                self.numeric_type(scalar, shape)
            }
            BaseType::Vector(arguments) | BaseType::Matrix(arguments) => {
                let is_vector = matches!(written.base, BaseType::Vector(_));
                let template = if is_vector { BuiltinTemplate::Vector } else { BuiltinTemplate::Matrix };
                return self.template_values(arguments).and_then(|it| self.instantiate_builtin(template, &it, span));
            }
            BaseType::Function(parts) => {
                let parts = self.template_values(parts)?;
                let types = parts
                    .into_iter()
                    .filter_map(|part| if let TemplateValue::Type(ty) = part { Some(ty) } else { None });
                self.function_type(types, span)
            }
            BaseType::Named(path) => {
                let resolved = self.resolve_path(path, Wanted::Type)?;
                match resolved {
                    Resolved { entity: None, name, arguments: None, within: None }
                        if self.ast[path].follows_record_keyword =>
                    {
                        self.builtin_type(name, None).unwrap_or_else(|| self.introduce_struct(name))?
                    }
                    _ => return self.named_type(resolved),
                }
            }
            BaseType::Defined(decl) => self.declared.records.defined_by(decl, self.owner()).ok_or(Reported)?,
            BaseType::Decltype(expr) => return self.declared_type(expr),
        };
        Ok(Qualified::plain(ty))
    }

    pub fn named_type(&mut self, resolved: Resolved) -> Checked<Qualified> {
        let Resolved { entity, name, arguments, .. } = resolved;
        match entity {
            Some(Entity::Tag(ty)) => Ok(Qualified::plain(ty)),
            Some(Entity::Alias(qualified)) => {
                self.note_alias_named(name, qualified.ty);
                Ok(qualified)
            }
            Some(entity) => match self.as_template(entity) {
                Some(template) => self.default_instance(template, name.span),
                None => self.fail(Code::NotAType, name.span, format!("'{}' is not a type", self.text(name.symbol))),
            },
            None => {
                let values = arguments.map(|list| self.builtin_template_values(list)).transpose()?;
                self.undeclared_type(name, values)
            }
        }
    }

    /// The type of a name that the program does not declare.
    pub fn undeclared_type(&mut self, name: ast::Name, mut values: Option<Values>) -> Checked<Qualified> {
        // In DXIL only the options decide how an object stores a matrix.
        if let Some([TemplateValue::Type(element), ..]) =
            values.as_deref_mut().filter(|_| self.options.vulkan.is_none())
        {
            element.orientation = None;
        }
        let Some(ty) = self.builtin_type(name, values.as_deref()) else {
            let hint = self.similar_name(name.symbol, Wanted::Type);
            return self.fail(
                Code::UnknownType,
                name.span,
                format!("'{}' is not a known type{hint}", self.text(name.symbol)),
            );
        };
        ty.map(Qualified::plain)
    }

    /// The element and the `N` sizes of `vector<...>` or `matrix<...>`. As in DXC, the element's keywords are lost.
    pub fn numeric_arguments<const N: usize>(
        &mut self,
        values: &[TemplateValue],
        span: Span,
    ) -> Checked<(Scalar, [u16; N])> {
        if values.len() > N + 1 {
            return self.fail(Code::TemplateArguments, span, "too many template arguments");
        }
        let element = match values.first() {
            None => Qualified::plain(TypeId::FLOAT),
            Some(&TemplateValue::Type(element)) => element,
            Some(_) => return self.fail(Code::TemplateArguments, span, "the first template argument must be a type"),
        };
        let scalar = match self.program.types.get(element.ty) {
            Type::Numeric(numeric) if numeric.shape == Shape::Scalar => numeric.scalar,
            _ => {
                return self.fail(Code::ElementType, span, format!("'{}' is not a scalar", self.type_name(element.ty)));
            }
        };
        let may_be_long = N == 1 && self.options.profile.has_model(9) && !self.is_for_vulkan();
        let most = if may_be_long { MOST_LONG_COMPONENTS } else { Shape::MOST_SHORT_COMPONENTS };
        let mut sizes = [Shape::MOST_SHORT_COMPONENTS; N];
        for (size, value) in sizes.iter_mut().zip(values.iter().skip(1)) {
            *size = match *value {
                TemplateValue::Integer(value) if (1..=most.into()).contains(&value) => value as u16,
                _ => return self.fail(Code::DimensionRange, span, format!("this size must be from 1 to {most}")),
            };
        }
        Ok((scalar, sizes))
    }

    fn array_type(&mut self, element: TypeId, dimension: &ast::Dimension) -> Checked<TypeId> {
        let span = dimension.span;
        match self.program.types.get(element) {
            Type::Void | Type::String => {
                return self.fail(
                    Code::ElementType,
                    span,
                    format!("an array cannot hold '{}'", self.type_name(element)),
                );
            }
            Type::Array { length: None, .. } => {
                return self.fail(Code::ArraySize, span, "only the first dimension of an array may be left open");
            }
            _ => self.check_type_depth(self.type_depth(element), span)?,
        }
        let length = match dimension.length {
            None => None,
            Some(length) => match u32::try_from(self.array_length(length)?) {
                Ok(length) => Some(length),
                _ => return self.fail(Code::ArraySize, span, format!("an array size must be from 0 to {}", u32::MAX)),
            },
        };
        Ok(self.program.types.intern(Type::Array { element, length }))
    }

    fn array_length(&mut self, written: ast::ExprId) -> Checked<i64> {
        let length = self.check_expr(written)?;
        let ty = self.ty(length);
        if !self.program.types.is_scalar(ty) || self.is_scoped_enum(ty) {
            return self.fail(
                Code::ArraySize,
                self.span(length),
                format!("an array size cannot be a '{}'", self.type_name(ty)),
            );
        }
        self.required_integer(length, "an array size")
    }

    /// How many arrays, structs and objects nest in a type.
    pub fn type_depth(&self, ty: TypeId) -> u32 {
        match self.program.types.get(ty) {
            Type::Array { element, .. } => self.type_depth(element) + 1,
            Type::Object(object) => self.type_depth(object.element) + 1,
            Type::Struct(id) => self.declared.records.depth(id),
            _ => 0,
        }
    }

    pub fn check_type_depth(&mut self, depth: u32, span: Span) -> Checked<()> {
        if depth < MAX_TYPE_DEPTH {
            return Ok(());
        }
        self.fail(Code::TypeDepth, span, format!("types nest more than {MAX_TYPE_DEPTH} deep"))
    }

    /// What `half` means under the options.
    pub fn half_scalar(&self) -> Scalar {
        if self.options.native_16bit { Scalar::Float16 } else { Scalar::Half }
    }

    fn available_scalar(&mut self, written: ast::Scalar, span: Span) -> Checked<Scalar> {
        use ast::Scalar as Written;
        match written {
            Written::Int16 | Written::Uint16 | Written::Float16 if !self.options.native_16bit => {
                self.fail(Code::UnknownType, span, "16-bit types need -enable-16bit-types")
            }
            Written::Int32 | Written::Uint32 | Written::Float32 | Written::Float64
                if !self.since(HlslVersion::V2018) =>
            {
                self.fail(Code::UnknownType, span, "this type name needs HLSL 2018 or later")
            }
            _ => Ok(self.written_scalar(written)),
        }
    }

    pub fn written_scalar(&self, written: ast::Scalar) -> Scalar {
        use ast::Scalar as Written;
        match written {
            Written::Bool => Scalar::Bool,
            Written::Int | Written::Int32 => Scalar::Int32,
            Written::Uint | Written::Dword | Written::Uint32 => Scalar::Uint32,
            Written::Half => self.half_scalar(),
            Written::Float | Written::Float32 => Scalar::Float32,
            Written::Double | Written::Float64 => Scalar::Float64,
            Written::Int16 => Scalar::Int16,
            Written::Uint16 => Scalar::Uint16,
            Written::Int64 => Scalar::Int64,
            Written::Uint64 => Scalar::Uint64,
            Written::Float16 => Scalar::Float16,
            Written::Int8x4Packed => Scalar::Int8Packed,
            Written::Uint8x4Packed => Scalar::Uint8Packed,
            Written::Min10Float => Scalar::Min10Float,
            Written::Min16Float => Scalar::Min16Float,
            Written::Min12Int => Scalar::Min12Int,
            Written::Min16Int => Scalar::Min16Int,
            Written::Min16Uint => Scalar::Min16Uint,
        }
    }
}
