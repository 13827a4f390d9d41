//! Qualified names, and types as Clang spells them inside the names of LLVM structs.

use std::fmt::Write;

use hlslc_source::Symbol;
use hlslc_spec::object::{ObjectKind, TemplateParameters};
use smallvec::{SmallVec, smallvec};

use crate::{FunctionId, Global, Storage};
use crate::{Numeric, Object, Program, Scalar, Scope, Shape, StructId, TemplateArgument, Type, TypeId};

/// Nested templates can double a name at each level, so arguments past this length are left out.
const LONGEST_NAME: usize = 4096;

pub type TemplateArguments = SmallVec<[TemplateArgument; 3]>;

/// The C++ name of a scalar.
pub fn scalar_name(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Int16 => "short",
        Scalar::Uint16 => "unsigned short",
        Scalar::Uint32 => "unsigned int",
        Scalar::Int64 => "long long",
        Scalar::Uint64 => "unsigned long long",
        other => other.name(),
    }
}

/// The template that a vector or matrix instantiates.
pub fn numeric_template(Numeric { scalar, shape }: Numeric) -> Option<(&'static str, TemplateArguments)> {
    let element = TemplateArgument::Type(TypeId::scalar(scalar));
    let integer = |value: u16| TemplateArgument::Integer(value.into());
    match shape {
        Shape::Scalar => None,
        Shape::Vector(length) => Some(("vector", smallvec![element, integer(length)])),
        Shape::Matrix { rows, columns } => {
            Some(("matrix", smallvec![element, integer(rows.into()), integer(columns.into())]))
        }
    }
}

pub fn object_arguments(object: Object) -> TemplateArguments {
    let (element, count) = (TemplateArgument::Type(object.element), TemplateArgument::Integer(object.count.into()));
    match object.kind.parameters() {
        TemplateParameters::None | TemplateParameters::Operands => smallvec![],
        TemplateParameters::Texel | TemplateParameters::Element => smallvec![element],
        TemplateParameters::TexelAndSamples | TemplateParameters::ElementAndCount => smallvec![element, count],
        TemplateParameters::Value if object.kind == ObjectKind::RayQuery => {
            smallvec![count, TemplateArgument::Integer(object.query_flags.into())]
        }
        TemplateParameters::Value => smallvec![count],
    }
}

/// Whether DXC declares `kind` with `class` rather than `struct`.
pub fn is_class(kind: ObjectKind) -> bool {
    kind.parameters() != TemplateParameters::None && !kind.is_buffer_view() && !kind.is_node()
}

impl Program {
    /// `name` after the namespaces and structs around it, as in `N::S::name`.
    pub fn qualified_name(&self, scope: Scope, name: Symbol) -> String {
        let mut text = String::new();
        self.spell_scope(&mut text, scope);
        text.push_str(self.text(name));
        text
    }

    /// The functions that `[patchconstantfunc(name)]` may mean. `name` may leave out what encloses them, and static
    /// methods count only if nothing else has it.
    pub fn patch_constant_candidates(&self, name: &str) -> SmallVec<[FunctionId; 2]> {
        let named = self.functions_named(name.rsplit("::").next().unwrap_or(name)).filter(|(_, function)| {
            !function.is_method
                && function.template_arguments.is_empty()
                && (self.qualified_name(function.scope, function.result.name).strip_suffix(name))
                    .is_some_and(|outer| outer.is_empty() || outer.ends_with("::") || name.starts_with("::"))
        });
        let (members, free): (SmallVec<_>, SmallVec<_>) =
            named.map(|(id, _)| id).partition(|&id| matches!(self.functions[id].scope, Scope::Struct(_)));
        if free.is_empty() { members } else { free }
    }

    /// The name of a block's member, after the namespaces around it but for those that are also around the block.
    pub fn member_name(&self, member: &Global) -> String {
        let mut name = self.qualified_name(member.scope, member.variable.name);
        if let Storage::Uniform(Some(block)) = member.storage {
            let outer = self.qualified_name(self.constant_blocks[block].scope, Symbol::EMPTY);
            name.drain(..if name.starts_with(&outer) { outer.len() } else { 0 });
        }
        name
    }

    fn spell_scope(&self, text: &mut String, scope: Scope) {
        match scope {
            Scope::File | Scope::Function(_) => return,
            Scope::Namespace(id) => {
                let namespace = &self.namespaces[id];
                self.spell_scope(text, namespace.scope);
                let is_anonymous = namespace.name == Symbol::EMPTY;
                text.push_str(if is_anonymous { "(anonymous namespace)" } else { self.text(namespace.name) });
            }
            Scope::Struct(id) => self.spell_struct(text, id),
        }
        text.push_str("::");
    }

    pub fn spell_struct(&self, text: &mut String, id: StructId) {
        let record = &self.types[id];
        if record.name == Symbol::EMPTY {
            return text.push_str("anon");
        }
        self.spell_scope(text, record.scope);
        self.spell_instance(text, self.text(record.name), &record.template_arguments);
    }

    pub fn spell_instance(&self, text: &mut String, name: &str, arguments: &[TemplateArgument]) {
        text.push_str(name);
        for (position, argument) in arguments.iter().enumerate() {
            text.push_str(if position == 0 { "<" } else { ", " });
            match *argument {
                _ if text.len() > LONGEST_NAME => text.push_str("..."),
                TemplateArgument::Type(ty) => self.spell_type(text, ty),
                TemplateArgument::Const(ty) => {
                    text.push_str("const ");
                    self.spell_type(text, ty);
                }
                TemplateArgument::Integer(value) => _ = write!(text, "{value}"),
            }
        }
        if !arguments.is_empty() {
            text.push_str(if text.ends_with('>') { " >" } else { ">" });
        }
    }

    fn spell_type(&self, text: &mut String, mut ty: TypeId) {
        match self.types.get(ty) {
            Type::Void => text.push_str("void"),
            Type::String => text.push_str("string"),
            Type::Numeric(numeric) => match numeric_template(numeric) {
                Some((name, arguments)) => self.spell_instance(text, name, &arguments),
                None => text.push_str(scalar_name(numeric.scalar)),
            },
            Type::Enum(id) => {
                text.push_str(&self.qualified_name(self.types.enums[id].scope, self.types.enums[id].name))
            }
            Type::Struct(id) => self.spell_struct(text, id),
            Type::Object(object) => self.spell_instance(text, object.kind.name(), &object_arguments(object)),
            Type::Array { .. } => {
                self.spell_type(text, self.types.innermost(ty));
                text.push(' ');
                while let Type::Array { element, length } = self.types.get(ty) {
                    _ = write!(text, "[{}]", length.unwrap_or(0));
                    ty = element;
                }
            }
        }
    }
}
