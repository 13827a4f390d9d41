//! The rules that `vk::` attributes put on the declarations that have them.

use hlslc_hl::vulkan::{Attributes, Flags, Subject};
use hlslc_hl::{ExprId, FunctionId, GlobalId, Modifiers, StmtKind, Storage, TypeId, Variable};
use hlslc_source::{Code, Diagnostic, List};
use hlslc_syntax::ast;

use super::Site;
use crate::names::Entity;
use crate::{Checked, Checker};

/// SPIR-V's storage class of descriptors that are not buffers.
const UNIFORM_CONSTANT: u32 = 0;

impl Checker<'_> {
    /// Records the attributes of something that has no further rules.
    #[inline]
    pub fn mark_for_vulkan(&mut self, subject: Subject, written: List<ast::Attribute>, site: Site) {
        if let Some(attributes) = self.vulkan_attributes(written, site) {
            *self.program.vulkan.of_mut(subject) = *attributes;
        }
    }

    /// Adds the attributes of one declaration of a function to those of the earlier ones.
    pub fn mark_vulkan_function(&mut self, id: FunctionId, attributes: Option<Box<Attributes>>) {
        if let Some(attributes) = attributes {
            self.program.vulkan.of_mut(Subject::Function(id)).merge(*attributes);
        }
    }

    /// Gives back the initialiser, unless that has been dealt with.
    pub fn mark_vulkan_global(
        &mut self,
        id: GlobalId,
        (written, ty): (List<ast::Attribute>, ast::TypeId),
        initializer: Option<ExprId>,
    ) -> Option<ExprId> {
        let (variable, subject) = (self.program.globals[id].variable, Subject::Global(id));
        self.mark_for_vulkan(subject, written, Site::Global(variable.ty));
        if self.options.vulkan.as_ref().is_some_and(|it| it.reflects) && self.program.types.has_object(variable.ty) {
            self.record_type_arguments(id, ty);
        }
        if variable.ty == TypeId::STRING {
            self.program.globals[id].variable.modifiers |= Modifiers::CONST;
            if initializer.is_none() {
                self.error(Code::VariableType, variable.span, "a string needs an initialiser");
            }
        }
        let is_uniform = matches!(self.program.globals[id].storage, Storage::Uniform(_));
        if is_uniform && self.program.inline_type(self.program.types.innermost(variable.ty)).is_some() {
            self.declare_inline_descriptor(id);
        }
        let attributes = self.program.vulkan.of(subject);
        if attributes.constant_id.is_some() {
            self.specialize_later(id, initializer);
            return None;
        }
        if attributes.is_inline_variable() {
            self.declare_inline_global(id, initializer);
            return None;
        }
        if attributes.flags.contains(Flags::PUSH_CONSTANT) {
            self.note_push_constants(id);
        } else if attributes.binding.is_some()
            && self.program.globals[id].storage == Storage::Uniform(None)
            && !self.program.types.has_object(variable.ty)
        {
            let message = format!("'{}' is part of $Globals, so it has no vk::binding", self.text(variable.name));
            self.error(Code::MisplacedAttribute, variable.span, message);
        }
        initializer
    }

    fn note_push_constants(&mut self, id: GlobalId) {
        let span = |id: GlobalId| self.program.vulkan.of(Subject::Global(id)).span.unwrap_or_default();
        if let Some(earlier) = self.declared.vulkan.push_constants.replace(id) {
            let error =
                Diagnostic::error(Code::ConflictingAttributes, span(id), "there is only one block of push constants");
            self.diagnostics.report(error.with_label(span(earlier), "the earlier one is here"));
        }
    }

    fn specialize_later(&mut self, id: GlobalId, initializer: Option<ExprId>) {
        let span = self.program.globals[id].variable.span;
        if self.program.globals[id].storage != Storage::Uniform(None) {
            let message = "a specialisation constant can be neither static nor in a constant buffer";
            self.error(Code::MisplacedAttribute, span, message);
        }
        let Some(default) = initializer.and_then(|value| self.constant_number(value)) else {
            let span = initializer.map_or(span, |value| self.span(value));
            self.error(Code::NotConstant, span, "a specialisation constant needs a constant as its default value");
            return;
        };
        let default = default.convert(self.widened_scalar(default.scalar));
        if let Some(constant) = &mut self.program.vulkan.of_mut(Subject::Global(id)).constant_id {
            constant.default = default.bits;
        }
    }

    /// A uniform of a type that only inline SPIR-V knows is a descriptor, unless it can be a member of its block.
    fn declare_inline_descriptor(&mut self, id: GlobalId) {
        let Variable { ty, span, .. } = self.program.globals[id].variable;
        let is_storable = self.is_storable(ty);
        let attributes = self.program.vulkan.of_mut(Subject::Global(id));
        if attributes.is_inline_variable() || is_storable && attributes.binding.is_none() {
            return;
        }
        attributes.storage_class = Some(UNIFORM_CONSTANT);
        if self.constant_block().is_some() {
            self.error(Code::VariableType, span, "a constant buffer cannot hold an opaque SPIR-V type");
        }
    }

    fn declare_inline_global(&mut self, id: GlobalId, initializer: Option<ExprId>) {
        let (global, attributes) = (&mut self.program.globals[id], self.program.vulkan.of(Subject::Global(id)));
        let Variable { span, modifiers, .. } = global.variable;
        let is_static = std::mem::replace(&mut global.storage, Storage::Static) == Storage::Static;
        let is_const = modifiers.contains(Modifiers::CONST);
        let problem = match (attributes.builtin_input, attributes.builtin_output) {
            (Some(_), _) if !is_static || !is_const || initializer.is_some() => {
                "a built-in input must be 'static const', with no initialiser"
            }
            (_, Some(_)) if !is_static || is_const => "a built-in output must be 'static', and not 'const'",
            _ => {
                if let Some(value) = initializer {
                    self.program.globals[id].initializer = Some(self.assign_inline_variable(id, value));
                    self.program.computed_statics.push(id);
                }
                return;
            }
        };
        self.error(Code::MisplacedAttribute, span, problem);
    }

    fn assign_inline_variable(&mut self, id: GlobalId, value: ExprId) -> ExprId {
        let target = self.inline_variable(id, self.span(value));
        self.assignment(target, value, self.span(value))
    }

    /// Declares a local that has `vk::` attributes as a variable of SPIR-V's, if they ask for that.
    pub fn declare_inline_local(
        &mut self,
        decl: &ast::Decl,
        variable: Variable,
        initializer: Option<ast::ExprId>,
    ) -> Option<Checked<()>> {
        let attributes = self.vulkan_attributes(decl.attributes, Site::Local)?;
        if !attributes.is_inline_variable() {
            self.require_here(&attributes);
            return None;
        }
        let id = self.add_static(variable, self.owner());
        *self.program.vulkan.of_mut(Subject::Global(id)) = *attributes;
        Some(self.declare(decl.name, Entity::Global(id)).and_then(|()| {
            let Some(initializer) = initializer else { return Ok(()) };
            let value = self.check_initializer(initializer, variable.ty, variable.span)?;
            let assignment = self.assign_inline_variable(id, value);
            self.emit(StmtKind::Expr(assignment), variable.span);
            Ok(())
        }))
    }

    /// Records what a typedef requires: wherever its type is used if that is inline SPIR-V, else where it is named.
    pub fn mark_vulkan_alias(&mut self, decl: &ast::Decl, ty: TypeId) {
        let Some(attributes) = self.vulkan_attributes(decl.attributes, Site::Alias) else { return };
        if self.program.inline_type(ty).is_some() {
            self.program.vulkan.of_mut(Subject::Type(ty)).merge(*attributes);
        } else {
            self.declared.vulkan.aliases.insert((decl.name.symbol, ty), *attributes);
        }
    }

    #[inline]
    pub fn note_alias_named(&mut self, name: ast::Name, ty: TypeId) {
        if !self.declared.vulkan.aliases.is_empty()
            && let Some(attributes) = self.declared.vulkan.aliases.get(&(name.symbol, ty)).cloned()
        {
            self.require_here(&attributes);
        }
    }

    /// Takes the capabilities and extensions that are written on a statement, such as a call of `vk::ext_execution_mode`.
    #[inline]
    pub fn mark_vulkan_statement(&mut self, written: List<ast::Attribute>) {
        if let Some(attributes) = self.vulkan_attributes(written, Site::Statement) {
            self.require_here(&attributes);
        }
    }

    /// Makes the current function, or else the whole module, need the capabilities and extensions of `attributes`.
    fn require_here(&mut self, attributes: &Attributes) {
        let needs = self.program.vulkan.of_mut(self.frame.function().map_or(Subject::Module, Subject::Function));
        needs.capabilities.extend(&attributes.capabilities);
        needs.extensions.extend(&attributes.extensions);
    }
}
