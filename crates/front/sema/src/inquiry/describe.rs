//! Writes out what a program declares, with its types resolved.

use hlslc_hl::{self as hl, Direction, ExprId, FunctionId, Modifiers, Number, Storage, Type, TypeId, Variable};
use hlslc_source::{SourceMap, Span};
use hlslc_syntax::ast::{self, DeclKind};

use super::{Declaration, Role, is_same};
use crate::Checker;
use crate::names::{Callable, Entity, FieldRef};
use crate::template::TemplateId;

pub(super) struct Describer<'a> {
    pub checker: &'a Checker<'a>,
    pub sources: &'a SourceMap,
    /// Where the things that have the name in question were declared.
    pub namesakes: &'a [(Entity, Span)],
}

impl Declaration {
    pub fn new(name: &str, kind: Role, text: String, span: Span) -> Self {
        Declaration { name: name.to_owned(), kind, text, parameters: Vec::new(), span }
    }

    /// Appends a list of parameters to the text.
    pub fn with_parameters(mut self, parameters: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.text.push('(');
        for parameter in parameters {
            self.text += if self.parameters.is_empty() { "" } else { ", " };
            let start = self.text.len();
            self.text += parameter.as_ref();
            self.parameters.push(start..self.text.len());
        }
        self.text.push(')');
        self
    }
}

impl Describer<'_> {
    /// One declaration, or one for each overload. None if the entity had an error.
    pub fn entity(&self, name: &str, entity: Entity) -> Vec<Declaration> {
        let (program, scopes) = (&self.checker.program, &self.checker.declared.scopes);
        let declared = |kind, text| Declaration::new(name, kind, text, self.where_declared(entity));
        vec![match entity {
            Entity::Local(local) => self.variable(Role::Local, "", &program.code.locals[local]),
            Entity::Global(global) => {
                let hl::Global { variable, storage, .. } = &program.globals[global];
                let storage = match storage {
                    Storage::Uniform(_) => "",
                    Storage::Static => "static ",
                    Storage::Groupshared => "groupshared ",
                };
                self.variable(Role::Global, storage, variable)
            }
            Entity::Field(field) => return self.field(field, self.where_declared(entity)).into_iter().collect(),
            Entity::Functions(overloads) => {
                let describe = |callable: &Callable| match *callable {
                    Callable::Function(function) => self.function(function),
                    Callable::Template(template) => self.template(template),
                };
                return scopes.overloads[overloads].iter().map(describe).collect();
            }
            Entity::Intrinsic(intrinsic) => return self.intrinsic(name, intrinsic, None),
            Entity::Constant { bits, ty } => {
                let number = self.checker.numeric(ty).map(|numeric| Number { scalar: numeric.scalar, bits });
                let value = number.map_or(bits.into(), Number::to_i128);
                declared(Role::Constant, format!("{} = {value}", self.typed_name(ty, name)))
            }
            Entity::Tag(ty) => {
                let keyword = if self.checker.is_enum(ty) { "enum" } else { "struct" };
                declared(Role::Type, format!("{keyword} {}", self.checker.type_name(ty)))
            }
            Entity::Alias(aliased) => declared(Role::Type, format!("typedef {}", self.typed_name(aliased.ty, name))),
            Entity::Template(template) => self.template(template),
            Entity::BuiltinTemplate(template) => declared(Role::Type, format!("{name} = {}", template.name())),
            Entity::Namespace(_) => declared(Role::Namespace, format!("namespace {name}")),
            Entity::Ambiguous | Entity::Invalid => return Vec::new(),
        }]
    }

    /// A swizzle, or another member that nothing declares.
    pub fn selection(&self, name: &str, value: ExprId) -> Declaration {
        Declaration::new(name, Role::Field, self.typed_name(self.checker.ty(value), name), Span::NONE)
    }

    pub fn function(&self, id: FunctionId) -> Declaration {
        let Checker { program, .. } = self.checker;
        let hl::Function { result, is_method, .. } = &program.functions[id];
        let (name, kind) = (program.text(result.name), if *is_method { Role::Method } else { Role::Function });
        let parameters = self.checker.explicit_parameters(id).iter().map(|parameter| {
            let direction = match parameter.direction {
                Direction::In => "",
                Direction::Out => "out ",
                Direction::InOut => "inout ",
            };
            self.variable(Role::Parameter, direction, &program.code.locals[parameter.local]).text
        });
        let mut declaration =
            Declaration::new(name, kind, self.typed_name(result.ty, name), result.span).with_parameters(parameters);
        declaration.text += &self.semantic(result);
        declaration
    }

    fn where_declared(&self, entity: Entity) -> Span {
        self.namesakes.iter().rfind(|&&(other, _)| is_same(other, entity)).map_or(Span::NONE, |&(_, span)| span)
    }

    /// As in `float weights[4]`.
    fn typed_name(&self, ty: TypeId, name: &str) -> String {
        let types = &self.checker.program.types;
        let (whole, element) = (self.checker.type_name(ty), self.checker.type_name(types.innermost(ty)));
        let dimensions = if let Type::Array { .. } = types.get(ty) { &whole[element.len()..] } else { "" };
        format!("{element} {name}{dimensions}").trim_end().to_owned()
    }

    fn semantic(&self, variable: &Variable) -> String {
        variable.semantic.map(|semantic| format!(" : {}", self.checker.text(semantic.name))).unwrap_or_default()
    }

    fn variable(&self, kind: Role, prefix: &str, variable: &Variable) -> Declaration {
        let name = self.checker.text(variable.name);
        let constness = if variable.modifiers.contains(Modifiers::CONST) { "const " } else { "" };
        let text = [prefix, constness, &self.typed_name(variable.ty, name), &self.semantic(variable)].concat();
        Declaration::new(name, kind, text, variable.span)
    }

    fn field(&self, FieldRef { owner, index, bit_field }: FieldRef, span: Span) -> Option<Declaration> {
        let field = self.checker.program.types[owner].fields.get(index as usize)?;
        let Some(which) = bit_field else {
            return Some(Declaration { span, ..self.variable(Role::Field, "", &field.variable) });
        };
        let hl::BitField { name, ty, bits } = field.bit_fields[usize::from(which)];
        let name = self.checker.text(name);
        Some(Declaration::new(name, Role::Field, format!("{} : {}", self.typed_name(ty, name), bits.width), span))
    }

    /// A template has no types yet, so it is shown as written.
    fn template(&self, id: TemplateId) -> Declaration {
        let (ast, templates) = (self.checker.ast, &self.checker.declared.templates);
        let pattern = templates[id].primary;
        let decl = &ast[pattern.decl];
        let name = self.checker.text(decl.name.symbol);
        let parameters: Vec<_> = ast[pattern.parameters].iter().map(|it| self.checker.text(it.name.symbol)).collect();
        let head = format!("template<{}> ", parameters.join(", "));
        let declared = |kind, text: &str| Declaration::new(name, kind, head.clone() + text, decl.name.span);
        let with_type = |ty: ast::TypeId, name: ast::Name| self.written(ast[ty].span.to(name.span));
        match decl.kind {
            DeclKind::Function(function) => declared(Role::Function, &with_type(function.return_type, decl.name))
                .with_parameters(ast[function.parameters].iter().map(|it| with_type(it.ty, it.name))),
            DeclKind::Variable(variable) => declared(Role::Global, &with_type(variable.ty, decl.name)),
            DeclKind::Record(_) => declared(Role::Type, &format!("struct {name}")),
            _ => declared(Role::Type, &format!("using {name}")),
        }
    }

    /// The source text, on one line.
    fn written(&self, span: Span) -> String {
        let text = self.sources.locate(span).map_or("", |(file, range)| &self.sources.file(file).text[range]);
        text.trim_end_matches([',', ')']).split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
