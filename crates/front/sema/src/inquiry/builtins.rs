//! Writes out what the language declares: intrinsics, methods of objects, swizzles, constants and types.
//!
//! In a signature, `T` is the one type that several arguments share, and `L`, `M` and `N` are shared sizes.

use hlslc_hl::{ExprId, ExprKind, Object, Shape, Type};
use hlslc_source::Span;
use hlslc_spec::intrinsic::pattern::{Element, Layout, Length, Passing, Pattern, Scalars, Signature};
use hlslc_spec::intrinsic::{Intrinsic, constants};
use hlslc_spec::object::ObjectKind;

use super::describe::Describer;
use super::{Declaration, Role};
use crate::builtins::names::{HEAPS, STRUCTS};
use crate::builtins::scalars::members;

/// The one method that is no intrinsic.
const RECORD_ACCESSOR: &str = "Get";
const LENGTH_NAMES: [&str; Length::VARIABLES] = ["L", "M", "N"];
const COMPONENT_SETS: [&str; 2] = ["xyzw", "rgba"];

impl Describer<'_> {
    /// What `name` means on its own, or after `receiver` and a dot.
    pub fn builtin(&self, name: &str, receiver: Option<ExprId>) -> Vec<Declaration> {
        let types = &self.checker.program.types;
        let (intrinsic, object) = match receiver {
            Some(value) => (Intrinsic::method(name), types.object(self.checker.ty(value))),
            None => (Intrinsic::function(name), None),
        };
        let declared = |kind, text| vec![Declaration::new(name, kind, text, Span::NONE)];
        match (intrinsic, constants::value(name)) {
            (Some(intrinsic), _) => self.intrinsic(name, intrinsic, object),
            _ if receiver.is_some() => object.and_then(|it| self.record_accessor(name, it)).into_iter().collect(),
            (_, Some(value)) => declared(Role::Constant, format!("const uint {name} = {value:#x}")),
            _ if ObjectKind::from_name(name).is_some() => declared(Role::Type, name.to_owned()),
            _ if STRUCTS.iter().any(|it| it.0 == name) => declared(Role::Type, format!("struct {name}")),
            _ if HEAPS.iter().any(|it| it.0 == name) => declared(Role::Global, format!("{name}[]")),
            _ => Vec::new(),
        }
    }

    pub fn builtin_candidates(&self, receiver: Option<ExprId>) -> Vec<Declaration> {
        let is_member = receiver.is_some();
        let intrinsics = Intrinsic::NAMED.iter().filter(|it| it.is_method() == is_member).map(|it| it.name());
        let names: Vec<_> = match receiver.map(|value| self.checker.program.types.get(self.checker.ty(value))) {
            Some(Type::Numeric(numeric)) => return swizzles(numeric.scalar.name(), numeric.shape),
            Some(_) => intrinsics.chain([RECORD_ACCESSOR]).collect(),
            None => intrinsics
                .chain(ObjectKind::names().filter(|name| !name.contains(['.', ':'])))
                .chain(constants::NAMES.iter().copied())
                .chain(STRUCTS.map(|it| it.0))
                .chain(HEAPS.map(|it| it.0))
                .collect(),
        };
        names.into_iter().filter_map(|name| self.builtin(name, receiver).into_iter().next()).collect()
    }

    /// One declaration for each signature that `object` has.
    pub fn intrinsic(&self, name: &str, intrinsic: Intrinsic, object: Option<Object>) -> Vec<Declaration> {
        let signatures = intrinsic.signatures_for(object.map(|object| object.kind));
        signatures.filter_map(|it| self.signature(name, intrinsic, it, object)).collect()
    }

    fn record_accessor(&self, name: &str, records: Object) -> Option<Declaration> {
        let flags =
            records.kind.node_flags().filter(|flags| name == RECORD_ACCESSOR && flags.granularity().is_some())?;
        let head = format!("{} {name}", self.checker.type_name(records.element));
        let index = flags.has_many_records().then_some("[uint index]");
        Some(Declaration::new(name, Role::Method, head, Span::NONE).with_parameters(index))
    }

    /// The overload that a call chose.
    pub fn intrinsic_call(&self, call: ExprId) -> Option<Declaration> {
        let checker = self.checker;
        let ExprKind::Intrinsic { intrinsic, arguments } = checker.kind(call) else { return None };
        let (kind, receivers) = if intrinsic.is_method() { (Role::Method, 1) } else { (Role::Function, 0) };
        let (receiver, arguments) = checker.program.code.operands[arguments].split_at_checked(receivers)?;
        let object =
            receiver.first().and_then(|&value| checker.program.types.object(checker.ty(value))).map(|it| it.kind);
        let resource = object.and_then(ObjectKind::resource_kind);
        let names = intrinsic.signatures_for(object).find_map(|signature| {
            let patterns = Vec::from_iter(signature.parameters(resource, arguments.len())?);
            let is_out = |&argument: &ExprId| matches!(checker.kind(argument), ExprKind::Out(_));
            let fits =
                patterns.iter().zip(arguments).all(|(it, argument)| it.passing != Passing::Out || is_out(argument));
            fits.then(|| intrinsic.parameter_names(signature.receiver, resource, &patterns))
        });
        let mut names = names.into_iter().flatten();
        let parameters = arguments.iter().map(|&argument| {
            let direction = if let ExprKind::Out(_) = checker.kind(argument) { "out " } else { "" };
            let text =
                format!("{direction}{} {}", checker.type_name(checker.ty(argument)), names.next().unwrap_or_default());
            text.trim_end().to_owned()
        });
        let head = format!("{} {}", checker.type_name(checker.ty(call)), intrinsic.name());
        Some(Declaration::new(intrinsic.name(), kind, head, Span::NONE).with_parameters(parameters))
    }

    /// Optional parameters are in square brackets.
    fn signature(
        &self,
        name: &str,
        intrinsic: Intrinsic,
        signature: &Signature,
        object: Option<Object>,
    ) -> Option<Declaration> {
        let resource = object.and_then(|object| object.kind.resource_kind());
        let (fewest, most) = signature.argument_counts(resource).into_inner();
        let patterns = Vec::from_iter(signature.parameters(resource, most)?);
        let names = intrinsic.parameter_names(signature.receiver, resource, &patterns);
        let parameters = patterns.iter().zip(names).enumerate().map(|(index, (&pattern, name))| {
            let text = format!("{} {name}", self.pattern(pattern, object));
            if index < fewest { text } else { format!("[{text}]") }
        });
        let kind = if object.is_some() { Role::Method } else { Role::Function };
        let head = format!("{} {name}", self.pattern(signature.result, object));
        Some(Declaration::new(name, kind, head, Span::NONE).with_parameters(parameters))
    }

    fn pattern(&self, pattern: Pattern, object: Option<Object>) -> String {
        let resource = object.and_then(|object| object.kind.resource_kind());
        let length = |length| match length {
            Length::Variable(index) => LENGTH_NAMES[usize::from(index)].to_owned(),
            _ => length.on(resource).unwrap_or(1).to_string(),
        };
        let is_shared = matches!(pattern.element, Element::Shared(_));
        let element = self.element(pattern.element, object);
        let ty = match pattern.layout {
            Layout::Vector(size) if is_shared => format!("vector<T, {}>", length(size)),
            Layout::Matrix(rows, columns) if is_shared => format!("matrix<T, {}, {}>", length(rows), length(columns)),
            Layout::Vector(size) => element + length(size).trim_start_matches('1'),
            Layout::Matrix(rows, columns) => format!("{element}{}x{}", length(rows), length(columns)),
            Layout::Scalar | Layout::Shared => element,
        };
        match pattern.passing {
            Passing::In => ty,
            Passing::Out => format!("out {ty}"),
            Passing::Reference => format!("inout {ty}"),
        }
    }

    fn element(&self, element: Element, object: Option<Object>) -> String {
        let contents = object.map(|object| object.element);
        let texel = contents.and_then(|ty| self.checker.numeric(ty));
        let name = match element {
            Element::Contents => return contents.map(|ty| self.checker.type_name(ty)).unwrap_or_default(),
            Element::Records(kind) => return format!("{}<{}>", kind.name(), self.element(Element::Contents, object)),
            Element::Void => "void",
            Element::Own(scalars) => usual_member(scalars),
            Element::TexelScalar => texel.map_or("float", |texel| texel.scalar.name()),
            Element::Object(kind) => kind.name(),
            Element::AnySampler => "SamplerState",
            Element::PairedTexture => "Texture2D",
            Element::RayDesc => "RayDesc",
            Element::AnyRayQuery => "RayQuery",
            Element::AnyUav => "Resource",
            Element::AnyStruct => "Struct",
            Element::AnyRecords => "Records",
            Element::Shared(_) | Element::TemplateArgument => "T",
        };
        name.to_owned()
    }
}

/// The type that stands for a set in a signature.
fn usual_member(scalars: Scalars) -> &'static str {
    match scalars {
        Scalars::Integers64 | Scalars::OnlyIntegers64 => "uint64_t",
        Scalars::Numbers | Scalars::All | Scalars::Only16Bits | Scalars::Only32Bits => "T",
        _ => members(scalars)[0].name(),
    }
}

/// Each single component, and each run of them from the first.
fn swizzles(scalar: &str, shape: Shape) -> Vec<Declaration> {
    let swizzle = |name: &str, count: usize| {
        let count = if count == 1 { String::new() } else { count.to_string() };
        Declaration::new(name, Role::Field, format!("{scalar}{count} {name}"), Span::NONE)
    };
    if let Shape::Matrix { rows, columns } = shape {
        let names = (0..rows).flat_map(|row| (0..columns).map(move |column| format!("_m{row}{column}")));
        return names.map(|name| swizzle(&name, 1)).collect();
    }
    let sets = COMPONENT_SETS.iter().filter_map(|set| set.get(..shape.count() as usize));
    let names =
        sets.flat_map(|set| (0..set.len()).map(|at| &set[at..=at]).chain((2..=set.len()).map(|end| &set[..end])));
    names.map(|name| swizzle(name, name.len())).collect()
}
