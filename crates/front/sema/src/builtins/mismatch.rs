//! Says why no signature of an intrinsic fits a call.

use std::collections::BTreeSet;

use hlslc_hl::{ExprId, Shape};
use hlslc_source::{Code, Diagnostic, Reported, Span};
use hlslc_spec::intrinsic::pattern::{Element, Layout, Pattern, Signature};
use hlslc_spec::object::ResourceKind;

use super::matching::Call;
use super::scalars::{admits, members};
use crate::Checker;

impl Checker<'_> {
    #[cold]
    pub(super) fn no_overload(&mut self, call: &Call, span: Span) -> Reported {
        let (name, kind) = (call.intrinsic.name(), call.object.map(|object| object.kind));
        let what = if call.object.is_some() { "member function" } else { "function" };
        let message = format!("no matching {what} for call to '{name}({})'", self.argument_types(call.arguments));
        let mut error = Diagnostic::error(Code::NoMatchingFunction, span, message);
        let resource = kind.and_then(|kind| kind.resource_kind());
        let signatures = || call.intrinsic.signatures_for(kind);
        let counts = BTreeSet::from_iter(signatures().flat_map(|signature| signature.argument_counts(resource)));
        if !counts.contains(&call.arguments.len()) {
            let counts = Vec::from_iter(counts.iter().map(usize::to_string));
            error = error.with_label(Span::NONE, format!("the number of arguments must be {}", counts.join(" or ")));
        }
        for (span, reason) in signatures().filter_map(|signature| self.misfit(call, signature, resource)) {
            if error.labels.iter().all(|label| label.message != reason) {
                error = error.with_label(span, reason);
            }
        }
        self.diagnostics.report(error)
    }

    /// The first argument that does not suit `signature`, and what it should be.
    fn misfit(&self, call: &Call, signature: &Signature, resource: Option<ResourceKind>) -> Option<(Span, String)> {
        let mut pairs = (1..).zip(signature.parameters(resource, call.arguments.len())?.zip(call.arguments));
        pairs.find_map(|(number, (pattern, &argument))| {
            let wanted = self.wanted_instead(pattern, argument, resource)?;
            Some((self.span(argument), format!("argument {number} must be {wanted}")))
        })
    }

    fn wanted_instead(&self, pattern: Pattern, argument: ExprId, resource: Option<ResourceKind>) -> Option<String> {
        let (types, ty) = (&self.program.types, self.ty(argument));
        let set = match pattern.element {
            Element::Shared(set) | Element::Own(set) => set,
            Element::Object(kind) => {
                return types.object(ty).is_none_or(|object| object.kind != kind).then(|| format!("a {}", kind.name()));
            }
            Element::RayDesc | Element::AnyStruct => {
                return types.as_struct(ty).is_none().then(|| "a struct".to_owned());
            }
            _ => return None,
        };
        let Some(numeric) = self.numeric(ty) else { return Some("a number, a vector or a matrix".to_owned()) };
        if !admits(set, numeric.scalar) {
            return Some(format!(
                "of {}",
                members(set).iter().map(|scalar| scalar.name()).collect::<Vec<_>>().join(" or ")
            ));
        }
        match (pattern.layout, numeric.shape) {
            (_, Shape::Scalar) | (Layout::Shared, _) | (Layout::Matrix(..), Shape::Matrix { .. }) => None,
            (Layout::Scalar, _) => Some("a scalar".to_owned()),
            (Layout::Matrix(..), _) => Some("a matrix".to_owned()),
            (Layout::Vector(_), Shape::Matrix { .. }) => Some("a vector".to_owned()),
            (Layout::Vector(length), Shape::Vector(given)) => {
                let needed = length.on(resource)?;
                (given < needed.into()).then(|| format!("a vector of {needed} components"))
            }
        }
    }
}
