//! Types as messages show them.

use std::fmt::Write;

use hlslc_hl::{ExprId, FunctionId, Numeric, Scope, Shape, TemplateArgument, Type, TypeId};
use hlslc_source::Symbol;

use crate::Checker;

/// Template arguments nested deeper than this are left out, since their text can grow exponentially.
const MAX_SHOWN_DEPTH: u32 = 3;

impl Checker<'_> {
    pub fn type_name(&self, ty: TypeId) -> String {
        self.type_name_at(ty, 0)
    }

    /// With its template arguments, and its struct's.
    pub fn function_name(&self, id: FunctionId) -> String {
        let function = &self.program.functions[id];
        let name = self.instance_name(function.result.name, &function.template_arguments, 0);
        let Scope::Struct(owner) = function.scope else { return name };
        let owner = &self.program.types[owner];
        format!("{}::{name}", self.instance_name(owner.name, &owner.template_arguments, 0))
    }

    /// The types of a call's arguments, separated by commas.
    pub fn argument_types(&self, arguments: &[ExprId]) -> String {
        arguments.iter().map(|&argument| self.type_name(self.ty(argument))).collect::<Vec<_>>().join(", ")
    }

    fn type_name_at(&self, ty: TypeId, depth: u32) -> String {
        let types = &self.program.types;
        match types.get(ty) {
            Type::Void => "void".to_owned(),
            Type::String => "string".to_owned(),
            Type::Numeric(Numeric { scalar, shape }) => match shape {
                Shape::Vector(length) if shape.is_long_vector() || scalar.is_literal() => {
                    format!("vector<{}, {length}>", scalar.name())
                }
                _ => format!("{}{shape}", scalar.name()),
            },
            Type::Enum(id) => self.instance_name(types.enums[id].name, &[], depth),
            Type::Struct(id) => self.instance_name(types[id].name, &types[id].template_arguments, depth),
            Type::Array { .. } => {
                let mut name = self.type_name_at(types.innermost(ty), depth);
                let mut rest = ty;
                while let Type::Array { element, length } = types.get(rest) {
                    _ = write!(name, "[{}]", length.map(|length| length.to_string()).unwrap_or_default());
                    rest = element;
                }
                name
            }
            Type::Object(object) if object.kind.is_inline() => format!("{}<...>", object.kind.name()),
            Type::Object(object) => {
                let element = (object.element != TypeId::VOID).then_some(TemplateArgument::Type(object.element));
                let numbers = [object.count, object.query_flags.into()];
                let shown = numbers.iter().rposition(|&number| number != 0).map_or(0, |last| last + 1);
                let numbers = numbers[..shown].iter().map(|&number| TemplateArgument::Integer(number.into()));
                let arguments: Vec<_> = element.into_iter().chain(numbers).collect();
                object.kind.name().to_owned() + &self.argument_list(&arguments, depth)
            }
        }
    }

    fn instance_name(&self, name: Symbol, arguments: &[TemplateArgument], depth: u32) -> String {
        let name = if name == Symbol::EMPTY { "(anonymous)" } else { self.text(name) };
        name.to_owned() + &self.argument_list(arguments, depth)
    }

    fn argument_list(&self, arguments: &[TemplateArgument], depth: u32) -> String {
        let show = |argument: &TemplateArgument| match *argument {
            TemplateArgument::Type(ty) => self.type_name_at(ty, depth + 1),
            TemplateArgument::Const(ty) => format!("const {}", self.type_name_at(ty, depth + 1)),
            TemplateArgument::Integer(value) => value.to_string(),
        };
        match arguments {
            [] => String::new(),
            _ if depth == MAX_SHOWN_DEPTH => "<...>".to_owned(),
            _ => format!("<{}>", arguments.iter().map(show).collect::<Vec<_>>().join(", ")),
        }
    }
}
