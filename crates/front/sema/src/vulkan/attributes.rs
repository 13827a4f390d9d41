//! Reads the `vk::` attributes of one declaration, and checks each against what it is written on.

use hlslc_hl::vulkan::{
    Attributes, Binding, Decoration, DecorationOperands, Flags, Instruction, SpecializationConstant,
};
use hlslc_hl::{ExprId, TypeId};
use hlslc_source::{Code, List, Span, Symbol, did_you_mean};
use hlslc_spec::object::{ObjectKind, ResourceKind};
use hlslc_spec::vulkan::{BuiltIn, ImageFormat};
use hlslc_syntax::ast;

use crate::{Checked, Checker};

/// What attributes are written on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    Global(TypeId),
    Local,
    Block,
    Field,
    Parameter,
    Function,
    Alias,
    Statement,
}

hlslc_spec::table! {
    /// What an attribute may be written on, and how messages say that.
    On: &'static str {
        Port => "a function, a parameter or a field",
        Descriptor => "a global variable, a cbuffer or a tbuffer",
        CountedBuffer => "a global structured buffer that has a counter",
        Image => "a global writable texture or typed buffer",
        TextureOrSampler => "a global texture or sampler",
        SubpassInput => "a global SubpassInput or SubpassInputMS",
        StructGlobal => "a global struct or ConstantBuffer",
        StructGlobalOrBlock => "a global struct, a ConstantBuffer or a cbuffer",
        ScalarGlobal => "a global scalar",
        Field => "a field",
        Variable => "a variable or a parameter",
        Parameter => "a parameter",
        Function => "a function",
        Declaration => "a function, a variable, a field or a typedef",
    }
}

#[derive(Clone, Copy)]
enum Meaning {
    Flag(Flags),
    Numbers(fn(&mut Attributes, &[u32])),
    BuiltIn,
    ImageFormat,
    Extension,
    Instruction,
    DecorationWithIds,
    DecorationWithStrings,
}

const ANY: usize = usize::MAX;

/// Each with the least and the greatest number of arguments.
#[rustfmt::skip]
const ATTRIBUTES: &[(&str, On, (usize, usize), Meaning)] = &[
    ("binding", On::Descriptor, (1, 2), Meaning::Numbers(|to, it| to.binding = Some(Binding { binding: it[0], set: it.get(1).copied() }))),
    ("location", On::Port, (1, 1), Meaning::Numbers(|to, it| to.location = Some(it[0]))),
    ("push_constant", On::StructGlobal, (0, 0), Meaning::Flag(Flags::PUSH_CONSTANT)),
    ("combinedImageSampler", On::TextureOrSampler, (0, 0), Meaning::Flag(Flags::COMBINED_IMAGE_SAMPLER)),
    ("image_format", On::Image, (1, 1), Meaning::ImageFormat),
    ("counter_binding", On::CountedBuffer, (1, 1), Meaning::Numbers(|to, it| to.counter_binding = Some(it[0]))),
    ("constant_id", On::ScalarGlobal, (1, 1), Meaning::Numbers(|to, it| to.constant_id = Some(SpecializationConstant { id: it[0], default: 0 }))),
    ("input_attachment_index", On::SubpassInput, (1, 1), Meaning::Numbers(|to, it| to.input_attachment_index = Some(it[0]))),
    ("offset", On::Field, (1, 1), Meaning::Numbers(|to, it| to.offset = Some(it[0]))),
    ("index", On::Port, (1, 1), Meaning::Numbers(|to, it| to.index = Some(it[0]))),
    ("builtin", On::Port, (1, 1), Meaning::BuiltIn),
    ("shader_record_nv", On::StructGlobalOrBlock, (0, 0), Meaning::Flag(Flags::SHADER_RECORD_NV)),
    ("shader_record_ext", On::StructGlobalOrBlock, (0, 0), Meaning::Flag(Flags::SHADER_RECORD_EXT)),
    ("post_depth_coverage", On::Function, (0, 0), Meaning::Flag(Flags::POST_DEPTH_COVERAGE)),
    ("early_and_late_tests", On::Function, (0, 0), Meaning::Flag(Flags::EARLY_AND_LATE_TESTS)),
    ("depth_unchanged", On::Function, (0, 0), Meaning::Flag(Flags::DEPTH_UNCHANGED)),
    ("stencil_ref_unchanged_front", On::Function, (0, 0), Meaning::Flag(Flags::STENCIL_REF_UNCHANGED_FRONT)),
    ("stencil_ref_greater_equal_front", On::Function, (0, 0), Meaning::Flag(Flags::STENCIL_REF_GREATER_EQUAL_FRONT)),
    ("stencil_ref_less_equal_front", On::Function, (0, 0), Meaning::Flag(Flags::STENCIL_REF_LESS_EQUAL_FRONT)),
    ("stencil_ref_unchanged_back", On::Function, (0, 0), Meaning::Flag(Flags::STENCIL_REF_UNCHANGED_BACK)),
    ("stencil_ref_greater_equal_back", On::Function, (0, 0), Meaning::Flag(Flags::STENCIL_REF_GREATER_EQUAL_BACK)),
    ("stencil_ref_less_equal_back", On::Function, (0, 0), Meaning::Flag(Flags::STENCIL_REF_LESS_EQUAL_BACK)),
    ("aliased_pointer", On::Variable, (0, 0), Meaning::Flag(Flags::ALIASED_POINTER)),
    ("spvexecutionmode", On::Function, (1, 1), Meaning::Numbers(|to, it| to.execution_modes.push(it[0]))),
    ("ext_builtin_input", On::Variable, (1, 1), Meaning::Numbers(|to, it| to.builtin_input = Some(it[0]))),
    ("ext_builtin_output", On::Variable, (1, 1), Meaning::Numbers(|to, it| to.builtin_output = Some(it[0]))),
    ("ext_storage_class", On::Variable, (1, 1), Meaning::Numbers(|to, it| to.storage_class = Some(it[0]))),
    ("ext_capability", On::Declaration, (1, 1), Meaning::Numbers(|to, it| to.capabilities.push(it[0]))),
    ("ext_extension", On::Declaration, (1, 1), Meaning::Extension),
    ("ext_decorate", On::Declaration, (1, ANY), Meaning::Numbers(|to, it| {
        to.decorations.push(Decoration { number: it[0], operands: DecorationOperands::Literals(it[1..].to_vec()) });
    })),
    ("ext_decorate_id", On::Declaration, (1, ANY), Meaning::DecorationWithIds),
    ("ext_decorate_string", On::Declaration, (1, ANY), Meaning::DecorationWithStrings),
    ("ext_instruction", On::Function, (1, 2), Meaning::Instruction),
    ("ext_type_def", On::Function, (2, 2), Meaning::Numbers(|to, it| to.type_def = Some((it[0], it[1])))),
    ("ext_literal", On::Parameter, (0, 0), Meaning::Flag(Flags::LITERAL)),
    ("ext_reference", On::Parameter, (0, 0), Meaning::Flag(Flags::REFERENCE)),
];

/// Without `vk::`.
pub fn vulkan_attribute_names() -> impl Iterator<Item = &'static str> {
    ATTRIBUTES.iter().map(|row| row.0)
}

pub fn is_vulkan_attribute(name: &str) -> bool {
    vulkan_attribute_names().any(|known| known == name)
}

impl Checker<'_> {
    /// `None` if there are none, or the target is not SPIR-V.
    #[inline]
    pub fn vulkan_attributes(&mut self, written: List<ast::Attribute>, site: Site) -> Option<Box<Attributes>> {
        if written.is_empty() || !self.is_for_vulkan() { None } else { self.read_vulkan_attributes(written, site) }
    }

    fn read_vulkan_attributes(&mut self, written: List<ast::Attribute>, site: Site) -> Option<Box<Attributes>> {
        let namespace = self.program.names.find("vk")?;
        let (mut found, mut last) = (None::<Box<Attributes>>, Span::NONE);
        for attribute in self.ast[written].iter().filter(|attribute| attribute.namespace == namespace) {
            let attributes = found.get_or_insert_default();
            last = attribute.name.span;
            attributes.span.get_or_insert(last);
            let outcome = self.read_attribute(attribute, site, attributes);
            self.recover(outcome, last);
        }
        self.check_combination(found.as_deref()?, last);
        found
    }

    fn read_attribute(&mut self, written: &ast::Attribute, site: Site, to: &mut Attributes) -> Checked<()> {
        let (text, span) = (self.text(written.name.symbol), written.name.span);
        let Some(&(name, on, (least, most), meaning)) = ATTRIBUTES.iter().find(|row| row.0 == text) else {
            let hint = did_you_mean(text, vulkan_attribute_names());
            self.warning(Code::UnknownAttributes, span, format!("unknown attribute 'vk::{text}' ignored{hint}"));
            return Ok(());
        };
        if !self.is_on(on, site) {
            let message = format!("attribute 'vk::{name}' is valid only on {}", on.row());
            return self.fail(Code::MisplacedAttribute, span, message);
        }
        if !(least..=most).contains(&written.arguments.len()) {
            let count = match (least, most) {
                (0, 0) => "no arguments".to_owned(),
                (1, 1) => "1 argument".to_owned(),
                (_, ANY) => "at least 1 argument".to_owned(),
                _ if least == most => format!("{least} arguments"),
                _ => format!("{least} to {most} arguments"),
            };
            return self.fail(Code::AttributeArguments, span, format!("attribute 'vk::{name}' takes {count}"));
        }
        let arguments = self.ast[written.arguments].iter().map(|&argument| self.check_expr(argument));
        let arguments: Vec<_> = arguments.collect::<Checked<_>>()?;
        self.apply_attribute(meaning, &arguments, (name, span), to)
    }

    fn apply_attribute(
        &mut self,
        meaning: Meaning,
        arguments: &[ExprId],
        (name, span): (&str, Span),
        to: &mut Attributes,
    ) -> Checked<()> {
        match meaning {
            Meaning::Flag(flag) => to.flags |= flag,
            Meaning::Numbers(set) => {
                let is_negative = |&it: &ExprId| self.constant_integer(it).is_some_and(|number| number < 0);
                if !name.starts_with("ext_") && arguments.iter().any(is_negative) {
                    self.warning(
                        Code::AttributeType,
                        span,
                        format!("attribute 'vk::{name}' is ignored: it is negative"),
                    );
                    return Ok(());
                }
                let numbers = arguments.iter().map(|&argument| self.attribute_number(argument));
                set(to, &numbers.collect::<Checked<Vec<_>>>()?);
            }
            Meaning::BuiltIn => to.builtin = Some(BuiltIn::ALL[self.one_of(arguments[0], BuiltIn::NAMES)?]),
            Meaning::ImageFormat => {
                to.image_format =
                    Some(ImageFormat(self.one_of(arguments[0], &Vec::from_iter(ImageFormat::names()))? as u32));
            }
            Meaning::Extension => to.extensions.push(self.attribute_text(arguments[0])?),
            Meaning::Instruction => {
                let set = arguments.get(1).map(|&set| self.attribute_text(set)).transpose()?;
                let opcode = self.attribute_number(arguments[0])?;
                to.instruction = Some(Instruction { opcode, set: set.filter(|&set| !self.text(set).is_empty()) });
            }
            Meaning::DecorationWithIds => {
                let ids = arguments[1..].iter().map(|&argument| self.constant_operand(argument));
                let operands = DecorationOperands::Ids(ids.collect());
                to.decorations.push(Decoration { number: self.attribute_number(arguments[0])?, operands });
            }
            Meaning::DecorationWithStrings => {
                let texts = arguments[1..].iter().map(|&argument| self.attribute_text(argument));
                let operands = DecorationOperands::Strings(texts.collect::<Checked<_>>()?);
                to.decorations.push(Decoration { number: self.attribute_number(arguments[0])?, operands });
            }
        }
        Ok(())
    }

    /// `value` with a settled type, and folded unless it depends on a specialisation constant.
    pub(super) fn constant_operand(&mut self, value: ExprId) -> ExprId {
        let value = self.settle(value);
        self.folded(value).unwrap_or(value)
    }

    fn attribute_number(&mut self, value: ExprId) -> Checked<u32> {
        self.required_integer(value, "this argument of an attribute").map(|number| number as u32)
    }

    fn attribute_text(&mut self, value: ExprId) -> Checked<Symbol> {
        self.required_string(value, Code::AttributeArguments, "this attribute needs a string literal")
    }

    /// The position among `names` of the string `value`.
    fn one_of(&mut self, value: ExprId, names: &[&str]) -> Checked<usize> {
        let text = self.attribute_text(value)?;
        names.iter().position(|name| name.eq_ignore_ascii_case(self.text(text))).ok_or_else(|| {
            self.error(Code::AttributeArguments, self.span(value), format!("this must be one of {}", names.join(", ")))
        })
    }

    fn is_on(&self, on: On, site: Site) -> bool {
        let types = &self.program.types;
        let ty = if let Site::Global(ty) = site { ty } else { TypeId::VOID };
        let object = types.object(types.innermost(ty)).map(|object| object.kind);
        let shape = object.and_then(ObjectKind::resource_kind);
        let is_uav = object.is_some_and(ObjectKind::is_uav);
        let is_struct = (types.as_struct(ty).is_some() && self.program.buffer_pointer(ty).is_none())
            || types.object(ty).is_some_and(|object| object.kind == ObjectKind::ConstantBuffer);
        match on {
            On::Port => matches!(site, Site::Function | Site::Parameter | Site::Field),
            On::Descriptor => matches!(site, Site::Global(_) | Site::Block),
            On::CountedBuffer => is_uav && shape == Some(ResourceKind::StructuredBuffer),
            On::Image => {
                shape.is_some_and(|shape| shape == ResourceKind::TypedBuffer || (is_uav && shape.is_texture()))
            }
            On::TextureOrSampler => shape.is_some_and(|it| it == ResourceKind::Sampler || (!is_uav && it.is_texture())),
            On::SubpassInput => object.is_some_and(ObjectKind::is_subpass_input),
            On::StructGlobal => is_struct,
            On::StructGlobalOrBlock => is_struct || site == Site::Block,
            On::ScalarGlobal => types.is_scalar(ty),
            On::Field => site == Site::Field,
            On::Variable => matches!(site, Site::Global(_) | Site::Local | Site::Parameter),
            On::Parameter => site == Site::Parameter,
            On::Function => site == Site::Function,
            On::Declaration => site != Site::Block,
        }
    }

    fn check_combination(&mut self, found: &Attributes, last: Span) {
        let blocks = found.flags & (Flags::PUSH_CONSTANT | Flags::SHADER_RECORD_NV | Flags::SHADER_RECORD_EXT);
        let problem = if found.binding.is_some() && !blocks.is_empty() {
            "push constants and shader records have no vk::binding"
        } else if blocks.bits().count_ones() > 1 {
            "a variable is either the push constants or one kind of shader record"
        } else if found.builtin.is_some() && found.location.is_some() {
            "vk::builtin and vk::location cannot be used together"
        } else if found.index.is_some() && found.location.is_none() {
            "vk::index needs a vk::location"
        } else if found.builtin_input.is_some() && found.builtin_output.is_some() {
            "vk::ext_builtin_input and vk::ext_builtin_output cannot be used together"
        } else if found.flags.contains(Flags::LITERAL | Flags::REFERENCE) {
            "vk::ext_literal and vk::ext_reference cannot be used together"
        } else {
            return;
        };
        self.error(Code::ConflictingAttributes, last, problem);
    }
}
