//! Declarations, at file scope and in structs and functions.

mod annotation;
mod attribute;
mod default_argument;
mod enumeration;
mod field;
mod function;
mod method_rules;
mod parameter_rules;
mod ray_payload;
mod record;
mod subobject;
mod uniform_copy;
mod variable;

use hlslc_hl::{self as hl, ConstantBlock, Namespace};
use hlslc_source::{Code, List, Reported, Symbol};
use hlslc_syntax::ast::{self, DeclKind};

pub(crate) use function::FunctionInfo;
pub(crate) use record::Records;
pub(crate) use uniform_copy::Uniforms;

use crate::names::{Entity, ScopeId, Wanted};
use crate::types::Site;
use crate::{Checked, Checker, vulkan};

impl Checker<'_> {
    pub fn declare_all(&mut self, decls: List<ast::DeclId>) {
        self.ast[decls].iter().for_each(|&decl| self.check_decl(decl));
    }

    pub fn check_decl(&mut self, id: ast::DeclId) {
        self.declared.scopes.advance(self.scope());
        self.reconsider_voucher(id);
        let outcome = self.try_decl(id);
        self.finish_decl(outcome, &self.ast[id]);
    }

    fn finish_decl(&mut self, outcome: Checked<()>, decl: &ast::Decl) {
        if self.recover(outcome, decl.span).is_none() && decl.qualifier.is_none() {
            self.declare_invalid(decl.name.symbol);
        }
        self.note_dependence(decl);
    }

    pub fn try_decl(&mut self, id: ast::DeclId) -> Checked<()> {
        let decl = &self.ast[id];
        match decl.kind {
            DeclKind::Variable(variable) => self.declare_variable(id, variable),
            DeclKind::Function(function) => self.declare_function(id, function),
            DeclKind::Alias(ty) => self.declare_alias(decl, ty),
            DeclKind::Record(record) => self.declare_record(id, record),
            DeclKind::Enum(enumeration) => self.declare_enum(id, enumeration),
            DeclKind::Buffer { is_texture, members } => self.declare_block(decl, is_texture, members),
            DeclKind::Namespace(members) => self.declare_namespace(decl.name, members),
            DeclKind::NamespaceAlias(path) => {
                let scope = self.resolve_scope(path)?;
                self.declare(decl.name, Entity::Namespace(scope))
            }
            DeclKind::UsingNamespace(path) => {
                let scope = self.resolve_scope(path)?;
                self.declared.scopes.import(self.scope(), scope);
                Ok(())
            }
            DeclKind::Using(path) => self.declare_using(path),
            DeclKind::Template { parameters, declaration } => self.declare_template(parameters, declaration),
            DeclKind::Instantiation(declaration) => self.instantiate_explicitly(declaration),
            DeclKind::Unparsed(names) => {
                self.ast[names].iter().for_each(|name| self.invalidate(name.symbol));
                Err(Reported)
            }
            DeclKind::StaticAssert { condition, message } => {
                if self.integer_value(condition, "a static assertion")? != 0 {
                    return Ok(());
                }
                let message = message.map(|message| format!(": {}", self.text(message))).unwrap_or_default();
                self.fail(Code::StaticAssert, decl.span, format!("static assertion failed{message}"))
            }
        }
    }

    fn declare_alias(&mut self, decl: &ast::Decl, written: ast::TypeId) -> Checked<()> {
        self.check_specifiers(written, Site::Alias, decl.name.span);
        self.reject_annotations(decl.annotations, "a typedef");
        if self.constant_block().is_some() {
            self.error(Code::MisplacedDeclaration, decl.name.span, "a constant buffer cannot hold a typedef");
        }
        let aliased = self.resolve_type(written)?;
        self.excuse_coherence(self.ast[written].modifiers, aliased, decl.name.span);
        // `typedef struct { ... } Name;` gives the struct its name in the output.
        if let hl::Type::Struct(id) = self.program.types.get(aliased.ty)
            && self.program.types[id].name == Symbol::EMPTY
        {
            self.program.types[id].name = decl.name.symbol;
            self.program.types[id].is_named_by_typedef = true;
        }
        self.mark_vulkan_alias(decl, aliased.ty);
        self.declare(decl.name, Entity::Alias(aliased))
    }

    fn declare_block(&mut self, decl: &ast::Decl, is_tbuffer: bool, members: List<ast::DeclId>) -> Checked<()> {
        let is_specific = |annotation: &&ast::Annotation| matches!(annotation.kind, ast::AnnotationKind::Register(register) if register.profile != Symbol::EMPTY);
        if let Some(annotation) = self.ast[decl.annotations].iter().find(is_specific) {
            self.error(
                Code::RegisterClass,
                annotation.span,
                "a constant buffer's register cannot depend on the profile",
            );
        }
        let is_offset =
            |annotation: &&ast::Annotation| matches!(annotation.kind, ast::AnnotationKind::PackOffset { .. });
        if let Some(annotation) = self.ast[decl.annotations].iter().find(is_offset) {
            self.error(
                Code::MisplacedAnnotation,
                annotation.span,
                "'packoffset' belongs on a member, not on the buffer",
            );
        }
        let block = ConstantBlock {
            name: decl.name.symbol,
            scope: self.owner(),
            span: decl.name.span.to(decl.span),
            is_tbuffer,
            registers: self.registers(decl.annotations, if is_tbuffer { "t" } else { "b" }),
            position: self.program.globals.len() as u32,
            outer: self.constant_block(),
        };
        let id = self.program.constant_blocks.push(block);
        self.mark_for_vulkan(hl::vulkan::Subject::Block(id), decl.attributes, vulkan::Site::Block);
        self.in_constant_block(id, |checker| checker.declare_all(members));
        Ok(())
    }

    fn declare_namespace(&mut self, name: ast::Name, members: List<ast::DeclId>) -> Checked<()> {
        let declared = self.declared.scopes.declared(self.scope(), name.symbol, Wanted::Anything);
        let scope = match declared.or_else(|| (self.scope() == ScopeId::FILE).then(|| self.builtin_namespace(name))?) {
            Some(Entity::Namespace(scope)) => scope,
            _ => self.add_namespace(name)?,
        };
        self.in_scope(scope, |checker| checker.declare_all(members));
        Ok(())
    }

    /// Declares an empty namespace in the current scope.
    pub fn add_namespace(&mut self, name: ast::Name) -> Checked<ScopeId> {
        let namespace = Namespace { name: name.symbol, scope: self.owner() };
        let scope =
            self.declared.scopes.add(self.scope(), hl::Scope::Namespace(self.program.namespaces.push(namespace)));
        if name.symbol == Symbol::EMPTY {
            self.declared.scopes.import(self.scope(), scope);
        }
        self.declare(name, Entity::Namespace(scope))?;
        Ok(scope)
    }

    fn declare_using(&mut self, path: ast::PathId) -> Checked<()> {
        let resolved = self.resolve_path(path, Wanted::Anything)?;
        match resolved.entity {
            Some(Entity::Functions(overloads)) => {
                let callables = self.declared.scopes.overloads[overloads].to_vec();
                callables.into_iter().try_for_each(|callable| self.add_overload(self.scope(), resolved.name, callable))
            }
            Some(entity) => self.declare(resolved.name, entity),
            None if self.is_intrinsic(resolved.name.symbol) => Ok(()),
            None => self.named_type(resolved).map(drop),
        }
    }
}
