//! Data members and bit fields.

use hlslc_hl::vulkan::Subject;
use hlslc_hl::{BitField, BitRange, Field, Modifiers, Scalar, Shape, StructId, Type, TypeId, Variable};
use hlslc_source::{Code, Symbol};
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast;

use crate::convert::Padding;
use crate::names::{Entity, FieldRef};
use crate::types::Site;
use crate::{Checked, Checker, vulkan};

/// The fields of a struct that is being defined.
pub(super) struct Layout {
    pub owner: StructId,
    pub fields: Vec<Field>,
    /// A field or base was left out because of an error.
    pub is_broken: bool,
    pub padding: Vec<Padding>,
    /// If the last field holds bit fields: how many bits it has, and how many are taken.
    open_unit: Option<(u32, u32)>,
    last_bit_field: Option<TypeId>,
}

impl Layout {
    pub fn new(owner: StructId) -> Self {
        Layout {
            owner,
            fields: Vec::new(),
            is_broken: false,
            padding: Vec::new(),
            open_unit: None,
            last_bit_field: None,
        }
    }

    fn add_padding(&mut self) {
        self.padding.push((self.fields.len(), self.fields.last().map_or(0, |field| field.bit_fields.len())));
    }

    /// Finds room for `width` bits in the last field, adding one if its type has another size or is too full.
    fn reserve_bits(&mut self, unit: Variable, size: u32, width: u32) -> BitRange {
        let offset = match self.open_unit {
            Some((open_size, taken)) if open_size == size && taken + width <= size => taken,
            _ => {
                self.fields.push(Field::new(unit));
                0
            }
        };
        self.open_unit = Some((size, offset + width));
        BitRange { offset: offset as u8, width: width as u8 }
    }
}

impl Checker<'_> {
    pub(super) fn add_field(&mut self, decl: &ast::Decl, written: ast::Variable, layout: &mut Layout) -> Checked<()> {
        let (name, modifiers) = (decl.name, self.ast[written.ty].modifiers);
        self.ignore_attributes(decl.attributes);
        self.check_specifiers(written.ty, Site::Field, name.span);
        let qualified = self.complete_type(written.ty)?;
        self.require_storable(qualified.ty, name, "a field")?;
        if self.program.types.flat_length(qualified.ty).is_none() {
            return self.fail(Code::ArraySize, name.span, "an array that is a field needs a size");
        }
        if let Some(initializer) = written.initializer {
            self.error(Code::FieldInitializer, self.ast[initializer].span, "a field cannot have an initialiser");
        }
        let modifiers = self.excuse_coherence(modifiers, qualified, name.span);
        let mut variable = self.new_variable(name, qualified, modifiers);
        self.check_unplaced(decl.annotations, variable.ty);
        // Of several semantics, DXC keeps a field's last but a parameter's first.
        variable.semantic = self.semantics(decl.annotations).next_back();
        if modifiers.contains(Modifiers::CONST) {
            self.error(Code::MisplacedModifier, name.span, "'const' is not valid on a field");
        }
        if let Some(width) = written.bit_width {
            self.reject_annotations(decl.annotations, "a bit field");
            // For SPIR-V, one that is given an offset starts a unit there.
            let subject = Subject::Field(layout.owner, layout.fields.len() as u32);
            if let Some(offset) = self.vulkan_attributes(decl.attributes, vulkan::Site::Field).and_then(|it| it.offset)
            {
                (self.program.vulkan.of_mut(subject).offset, layout.open_unit) = (Some(offset), None);
            }
            return self.add_bit_field(name, variable, width, layout);
        }
        if let (Symbol::EMPTY, Type::Struct(anonymous)) = (name.symbol, self.program.types.get(variable.ty)) {
            let members = self.member_scope(anonymous, name.span)?;
            self.declared.scopes.import(self.scope(), members);
        }
        let field = FieldRef { owner: layout.owner, index: layout.fields.len() as u32, bit_field: None };
        layout.fields.push(Field::new(variable));
        layout.open_unit = None;
        self.mark_for_vulkan(Subject::Field(field.owner, field.index), decl.attributes, vulkan::Site::Field);
        self.declare(name, Entity::Field(field))
    }

    fn add_bit_field(
        &mut self,
        name: ast::Name,
        variable: Variable,
        width: ast::ExprId,
        layout: &mut Layout,
    ) -> Checked<()> {
        if !self.since(HlslVersion::V2021) {
            return self.fail(Code::BitField, name.span, "bit fields need HLSL 2021 or later");
        }
        let scalar = match self.numeric(variable.ty).filter(|numeric| numeric.shape == Shape::Scalar) {
            Some(numeric) if numeric.scalar == Scalar::Bool => Scalar::Uint32,
            Some(numeric) if numeric.scalar.is_integer() => numeric.scalar,
            _ => {
                return self.fail(
                    Code::BitField,
                    name.span,
                    format!("a bit field cannot be a '{}'", self.type_name(variable.ty)),
                );
            }
        };
        let (size, is_named) = (scalar.bits(), name.symbol != Symbol::EMPTY);
        let width = match u32::try_from(self.integer_value(width, "a bit field's width")?) {
            Ok(0) if !is_named => {
                layout.open_unit = None;
                layout.add_padding();
                return Ok(());
            }
            Ok(width @ 1..) if width <= size => width,
            _ => {
                return self.fail(
                    Code::BitField,
                    name.span,
                    format!("this bit field's width must be from 1 to {size}"),
                );
            }
        };
        // For SPIR-V, DXC also starts a new unit where the type changes.
        if self.is_for_vulkan() && layout.last_bit_field.replace(variable.ty) != Some(variable.ty) {
            layout.open_unit = None;
        }
        let bits =
            layout.reserve_bits(Variable { name: Symbol::EMPTY, ty: TypeId::scalar(scalar), ..variable }, size, width);
        if !is_named {
            layout.add_padding();
            return Ok(());
        }
        let index = layout.fields.len() - 1;
        let bit_fields = &mut layout.fields[index].bit_fields;
        let field = FieldRef { owner: layout.owner, index: index as u32, bit_field: Some(bit_fields.len() as u8) };
        bit_fields.push(BitField { name: name.symbol, ty: variable.ty, bits });
        self.declare(name, Entity::Field(field))
    }
}
