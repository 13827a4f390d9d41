//! Calls of intrinsic functions and of the methods of built-in objects.

use hlslc_hl::{Direction, ExprId, ExprKind, Numeric, Object, Shape, TypeId};
use hlslc_source::{Code, Span, Symbol};
use hlslc_spec::intrinsic::pattern::Passing;
use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_spec::intrinsic::{Intrinsic, is_legacy};
use hlslc_spec::object::ObjectKind;
use hlslc_syntax::ast;
use smallvec::SmallVec;

use super::availability::Feature;
use super::matching::Call;
use crate::inquiry::Sighting;
use crate::{Checked, Checker, TemplateValue};

/// Whether a call on constants is replaced by its value, as in DXC. That shows where the expansion is less exact or has
/// a smaller domain, as in `pow(-2.0f, 3)`.
fn is_computed_exactly(intrinsic: Intrinsic, result: Numeric) -> bool {
    use Intrinsic::*;
    let is_circular = matches!(intrinsic, Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh);
    let is_power = matches!(intrinsic, Sqrt | Rsqrt | Rcp | Exp | Exp2 | Log | Log2 | Log10);
    let is_simple = matches!(intrinsic, Min | Max | Clamp | Floor | Ceil | Trunc | Frac);
    match result.shape {
        _ if result.scalar.bits() < u32::BITS => false,
        Shape::Matrix { .. } => false,
        _ if matches!(intrinsic, Pow | Atan2 | Round) => true,
        shape => shape == Shape::Scalar && (is_circular || is_power || is_simple),
    }
}

impl Checker<'_> {
    pub(crate) fn is_intrinsic(&self, name: Symbol) -> bool {
        let text = self.text(name);
        Intrinsic::function(text).is_some() || is_legacy(text)
    }

    fn legacy_call(&mut self, name: ast::Name) -> ExprId {
        let samples = self.text(name.symbol).starts_with("tex");
        let ty = if samples { TypeId::vector(hlslc_hl::Scalar::Float32, 4) } else { TypeId::VOID };
        let spelling = self.add(ExprKind::String(name.symbol), TypeId::STRING, name.span);
        self.intrinsic_node(Intrinsic::Legacy, &[spelling], ty, name.span)
    }

    pub(crate) fn intrinsic_call(&mut self, name: ast::Name, arguments: &[ExprId], span: Span) -> Checked<ExprId> {
        let Some(intrinsic) = Intrinsic::function(self.text(name.symbol)) else {
            let prints = self.is_for_vulkan() && self.text(name.symbol) == "printf";
            return if prints { self.print(arguments, span) } else { Ok(self.legacy_call(name)) };
        };
        let call = Call { intrinsic, object: None, template_argument: None, arguments };
        let call = self.builtin_call(&call, None, name.span, span)?;
        if let (Intrinsic::Barrier, &[memory, semantics]) = (intrinsic, arguments) {
            self.check_barrier(memory, semantics);
            self.note_use(Feature::GeneralBarrier, name.span);
        }
        let may_fold = |result: Numeric| result.scalar.is_literal() || is_computed_exactly(intrinsic, result);
        let folded = self.numeric(self.ty(call)).filter(|&result| may_fold(result)).and_then(|_| self.folded(call));
        Ok(folded.filter(|_| self.literal_type(call).is_some() || self.is_known_early(call)).unwrap_or(call))
    }

    /// Whether there is an intrinsic `name` that takes these arguments.
    pub(crate) fn intrinsic_accepts(&mut self, name: Symbol, arguments: &[ExprId]) -> bool {
        let Some(intrinsic) = Intrinsic::function(self.text(name)) else { return false };
        let call = Call { intrinsic, object: None, template_argument: None, arguments };
        let Some(overload) = self.choose_overload(&call).filter(|overload| !overload.reads_enum_as_bits) else {
            return false;
        };
        let mut outputs = arguments.iter().zip(overload.parameters).filter(|it| it.1.1 != Passing::In);
        intrinsic == Intrinsic::DispatchMesh || outputs.all(|(&argument, _)| !self.is_read_only(argument))
    }

    pub(crate) fn method_call(
        &mut self,
        receiver: ExprId,
        name: ast::Name,
        template: &[TemplateValue],
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        if let (&[index], [], "operator[]") = (arguments, template, self.text(name.symbol)) {
            return self.object_subscript(receiver, index, span);
        }
        let ty = self.ty(receiver);
        if let Some(records) = self.program.types.object(ty).filter(|object| object.kind.record_granularity().is_some())
            && self.text(name.symbol) == "Get"
        {
            return self.get_record(receiver, records, arguments, span);
        }
        let found = self.program.types.object(ty).zip(Intrinsic::method(self.text(name.symbol)));
        let belongs =
            |&(object, method): &(Object, Intrinsic)| method.signatures_for(Some(object.kind)).next().is_some();
        let Some((object, intrinsic)) = found.filter(belongs) else {
            return self.static_method_call(receiver, name, arguments, span);
        };
        self.check_texel_type(intrinsic, object, name.span)?;
        if intrinsic == Intrinsic::FinishedCrossGroupSharing {
            self.require_tracked_sharing(object, span)?;
        }
        let template_argument = self.method_template_argument(intrinsic, object, template, name.span)?;
        let receiver = match object.kind {
            ObjectKind::RayQuery => self.add(ExprKind::Reference(receiver), ty, self.span(receiver)),
            _ if intrinsic == Intrinsic::SetShaderTableIndex => self.pass_place(intrinsic, receiver, ty)?,
            _ => receiver,
        };
        let call = Call { intrinsic, object: Some(object), template_argument, arguments };
        self.builtin_call(&call, Some(receiver), name.span, span)
    }

    pub(super) fn builtin_call(
        &mut self,
        call: &Call,
        receiver: Option<ExprId>,
        name: Span,
        span: Span,
    ) -> Checked<ExprId> {
        let Some(overload) = self.choose_overload(call) else { return Err(self.no_overload(call, name)) };
        let mut operands: SmallVec<[ExprId; 8]> = receiver.into_iter().collect();
        for (&argument, &(ty, passing)) in call.arguments.iter().zip(&overload.parameters) {
            operands.push(match passing {
                Passing::In => self.convert(argument, ty)?,
                Passing::Out => self.pass_argument(argument, ty, Direction::Out)?,
                Passing::Reference => self.pass_place(call.intrinsic, argument, ty)?,
            });
        }
        if let (Some(spelled), Intrinsic::Store, [.., value]) =
            (call.template_argument, call.intrinsic, &mut operands[..])
        {
            *value = self.stored_as(*value, spelled);
        }
        self.check_newer_rules(call.intrinsic, &operands, name)?;
        let loaded = call.template_argument.filter(|spelled| spelled.ty == overload.result);
        let call = self.intrinsic_node(call.intrinsic, &operands, overload.result, span);
        if let Some(orientation) = loaded.and_then(|spelled| spelled.orientation) {
            self.program.cast_orientations.insert(call, Some(orientation));
        }
        self.observe(name, Sighting::IntrinsicCall(call));
        Ok(call)
    }

    /// The rules that shader model 6.9 adds for older intrinsics, and those for the structs that other shaders see.
    fn check_newer_rules(&mut self, intrinsic: Intrinsic, operands: &[ExprId], span: Span) -> Checked<()> {
        use Intrinsic::*;
        match (intrinsic, operands) {
            (TraceRayInline, &[query, _, flags, ..]) => self.check_traced_flags(query, flags, span),
            (TraceRay | CallShader | ReportHit | DispatchMesh | TraceHit | InvokeHit | GetAttributes, &[.., last])
            | (FromRayQuery, &[_, _, last]) => {
                self.require_portable(self.ty(last), self.span(last), "a struct that other shaders see")
            }
            _ => Ok(()),
        }
    }

    fn pass_place(&mut self, intrinsic: Intrinsic, argument: ExprId, ty: TypeId) -> Checked<ExprId> {
        let place = if intrinsic == Intrinsic::DispatchMesh {
            self.convert(argument, ty)?
        } else if let ExprKind::BitField { .. } = self.kind(argument) {
            return self.fail(
                Code::InvalidAtomic,
                self.span(argument),
                "an atomic operation cannot act on a bit field",
            );
        } else {
            self.require_writable(argument)?;
            argument
        };
        Ok(self.add(ExprKind::Reference(place), ty, self.span(argument)))
    }

    /// Only floats can be sampled before shader model 6.7, and only unsigned scalars can be gathered raw.
    fn check_texel_type(&mut self, intrinsic: Intrinsic, object: Object, span: Span) -> Checked<()> {
        let Some(Numeric { scalar, shape }) = self.numeric(object.element) else { return Ok(()) };
        let fits = match intrinsic.recipe() {
            _ if intrinsic == Intrinsic::GatherRaw => {
                shape == Shape::Scalar && scalar.is_integer() && !scalar.is_signed()
            }
            Recipe::Sample => scalar.is_float() || self.options.profile.has_model(7),
            _ => true,
        };
        if fits {
            return Ok(());
        }
        let message =
            format!("cannot {} from a resource containing {}", intrinsic.name(), self.type_name(object.element));
        Err(self.error(Code::InvalidTexelType, span, message))
    }
}
