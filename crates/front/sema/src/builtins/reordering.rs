//! Shader execution reordering: the namespace `dx` and its class `HitObject`, which are declared on first use.

use hlslc_hl::{self as hl, ExprId, TypeId};
use hlslc_source::Span;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::object::ObjectKind;
use hlslc_syntax::ast;

use super::availability::Feature;
use super::matching::Call;
use crate::names::{Entity, ScopeId};
use crate::{Checked, Checker};

const STATIC_METHODS: [Intrinsic; 5] =
    [Intrinsic::MakeNop, Intrinsic::MakeMiss, Intrinsic::FromRayQuery, Intrinsic::TraceHit, Intrinsic::InvokeHit];

impl Checker<'_> {
    /// The namespace `dx`, if that is `name`, which the file does not declare yet.
    pub(crate) fn dx_namespace(&mut self, name: ast::Name) -> Option<Entity> {
        if self.text(name.symbol) != "dx" {
            return None;
        }
        let Ok(scope) = self.in_scope(ScopeId::FILE, |checker| checker.add_namespace(name)) else {
            return Some(Entity::Invalid);
        };
        self.declared.builtins.has_dx_namespace = true;
        let (class, ty) = (self.program.names.intern("HitObject"), self.plain_object(ObjectKind::HitObject));
        self.declared.scopes.bind(scope, class, Entity::Tag(ty));
        self.bind_intrinsic(scope, Intrinsic::MaybeReorderThread);
        Some(Entity::Namespace(scope))
    }

    /// The scope of the static methods of `dx::HitObject`.
    pub(crate) fn hit_object_scope(&mut self) -> ScopeId {
        if let Some(scope) = self.declared.builtins.hit_object_scope {
            return scope;
        }
        let scope = self.declared.scopes.add(ScopeId::FILE, hl::Scope::File);
        STATIC_METHODS.into_iter().for_each(|method| self.bind_intrinsic(scope, method));
        *self.declared.builtins.hit_object_scope.insert(scope)
    }

    fn bind_intrinsic(&mut self, scope: ScopeId, intrinsic: Intrinsic) {
        let name = self.program.names.intern(intrinsic.name());
        self.declared.scopes.bind(scope, name, Entity::Intrinsic(intrinsic));
    }

    /// Calls a function of `dx`, or a static method of `dx::HitObject`.
    pub(crate) fn dx_call(
        &mut self,
        intrinsic: Intrinsic,
        name: ast::Name,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        if intrinsic == Intrinsic::MaybeReorderThread {
            self.note_use(Feature::Reordering, name.span);
        }
        self.builtin_call(&Call { intrinsic, object: None, template_argument: None, arguments }, None, name.span, span)
    }

    /// `dx::HitObject()`, if that is `ty`.
    pub(crate) fn empty_hit_object(&mut self, ty: TypeId, span: Span) -> Option<ExprId> {
        self.program.types.object(ty).filter(|object| object.kind == ObjectKind::HitObject)?;
        Some(self.intrinsic_node(Intrinsic::MakeNop, &[], ty, span))
    }

    /// `receiver.name(...)`, where `name` is none of the methods that work on the receiver.
    pub(super) fn static_method_call(
        &mut self,
        receiver: ExprId,
        name: ast::Name,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        self.refuse_preview(name)?;
        let ty = self.ty(receiver);
        let is_hit_object = ty == self.plain_object(ObjectKind::HitObject);
        let Some(intrinsic) = Intrinsic::hit_object_function(self.text(name.symbol)).filter(|_| is_hit_object) else {
            return self.no_member(ty, name);
        };
        let call = self.dx_call(intrinsic, name, arguments, span)?;
        Ok(self.sequence(&[receiver, call], span))
    }
}
