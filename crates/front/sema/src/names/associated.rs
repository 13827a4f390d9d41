//! Argument-dependent lookup: a call also finds the functions of the namespaces that its arguments' types come from.

use hlslc_hl::{self as hl, ExprId, Shape, Type, TypeId};
use hlslc_source::Symbol;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::scopes::Moment;
use super::{Entity, ScopeId, Wanted};
use crate::template::TemplateName;
use crate::{Checker, TemplateValue};

#[derive(Default)]
struct Association {
    namespaces: SmallVec<[ScopeId; 4]>,
    /// The instances whose arguments have been followed, which many paths may lead to.
    instances: FxHashSet<TypeId>,
}

impl Association {
    fn add_namespace(&mut self, namespace: impl Into<Option<ScopeId>>) {
        self.namespaces.extend(namespace.into().filter(|namespace| !self.namespaces.contains(namespace)));
    }
}

impl Checker<'_> {
    /// Adds to what ordinary lookup has `found` for a callee. Only a call that `is_dependent` on the parameters of a
    /// template finds functions that are declared after the template.
    pub fn with_associated_functions(
        &mut self,
        found: Option<Entity>,
        name: Symbol,
        arguments: &[ExprId],
        is_dependent: impl Fn(&mut Self) -> bool,
    ) -> Option<Entity> {
        self.declared.templates.note_callee(name);
        let is_all_found = self.program.namespaces.is_empty() || !self.declared.scopes.is_nested(name);
        if (is_all_found && self.declared.scopes.sees_everything(self.scope())) || self.is_local_prototype(name) {
            return found;
        }
        let mut association = Association::default();
        arguments.iter().for_each(|&argument| self.associate(self.ty(argument), &mut association));
        let (written_at, mut entity) = (self.declared.scopes.all[self.scope()].horizon, found);
        for namespace in association.namespaces {
            let by = |checker: &Self, horizon| {
                let meaning = checker.declared.scopes.declared_by(namespace, name, Wanted::Anything, horizon);
                meaning.map(|meaning| meaning.entity).filter(|entity| matches!(entity, Entity::Functions(_)))
            };
            let (earlier, all) = (by(self, written_at), by(self, Moment::END));
            if let Some(functions) = if all != earlier && is_dependent(self) { all } else { earlier } {
                entity = Some(self.declared.scopes.merge(entity, functions));
            }
        }
        entity
    }

    /// Whether `name` is that of a function that a block declares, other than by `using`.
    fn is_local_prototype(&self, name: Symbol) -> bool {
        let scopes = &self.declared.scopes;
        !scopes.prototypes.is_empty()
            && scopes.ancestors(self.scope()).any(|block| scopes.prototypes.contains(&(block, name)))
    }

    fn associate(&self, ty: TypeId, association: &mut Association) {
        let types = &self.program.types;
        match types.get(ty) {
            Type::Void | Type::String | Type::Numeric(hl::Numeric { shape: Shape::Scalar, .. }) => {}
            Type::Numeric(_) => association.add_namespace(ScopeId::FILE),
            Type::Object(object) => {
                association.add_namespace(ScopeId::FILE);
                self.associate(object.element, association);
            }
            Type::Array { element, .. } => self.associate(element, association),
            Type::Enum(id) => association.add_namespace(self.namespace_of(types.enums[id].scope)),
            Type::Struct(id) => {
                self.associate_bases(id, association);
                let instance = self.instance_of(ty).filter(|_| association.instances.insert(ty));
                for &value in instance.map_or(&[][..], |instance| &instance.values) {
                    match value {
                        TemplateValue::Type(argument) => self.associate(argument.ty, association),
                        TemplateValue::Template(TemplateName::Declared(template)) => {
                            let owner =
                                self.declared.scopes.owner_at(self.declared.templates[template].primary.vantage);
                            association.add_namespace(self.namespace_of(owner));
                        }
                        TemplateValue::Template(TemplateName::Builtin(_)) => association.add_namespace(ScopeId::FILE),
                        TemplateValue::Integer(_) | TemplateValue::Enumerator(..) => {}
                    }
                }
            }
        }
    }

    /// The struct and its bases, but not their template arguments.
    fn associate_bases(&self, id: hl::StructId, association: &mut Association) {
        let record = &self.program.types[id];
        association.add_namespace(self.namespace_of(record.scope));
        for base in record.fields.iter().take_while(|field| field.is_base) {
            if let Type::Struct(base) = self.program.types.get(base.variable.ty) {
                self.associate_bases(base, association);
            }
        }
    }

    /// As in DXC, a type that a function declares has none.
    fn namespace_of(&self, scope: hl::Scope) -> Option<ScopeId> {
        match scope {
            hl::Scope::File => Some(ScopeId::FILE),
            hl::Scope::Namespace(id) => Some(self.declared.scopes.of_namespaces[id]),
            hl::Scope::Struct(id) => self.namespace_of(self.program.types[id].scope),
            hl::Scope::Function(_) => None,
        }
    }
}
