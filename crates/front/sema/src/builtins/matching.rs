//! Fits the arguments of a call to a signature of the intrinsic table, and works out its parameter and result types.
//!
//! Matching reports nothing and adds no code, so signatures can be tried in turn.

use hlslc_hl::{ExprId, Numeric, Object, Scalar, Shape, Type, TypeId};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::pattern::{Element, Layout, Length, Passing, Pattern, Signature};
use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_spec::object::{ObjectKind, ResourceClass, ResourceKind};
use smallvec::SmallVec;

use super::names::RAY_DESC;
use super::scalars::admits;
use crate::convert::common_scalar;
use crate::{Checker, Qualified};

/// A call of an intrinsic, as written.
pub(super) struct Call<'a> {
    pub intrinsic: Intrinsic,
    pub object: Option<Object>,
    pub template_argument: Option<Qualified>,
    pub arguments: &'a [ExprId],
}

pub(crate) type Parameters = SmallVec<[(TypeId, Passing); 8]>;

/// The overload that a call takes.
pub(super) struct Overload {
    pub result: TypeId,
    pub parameters: Parameters,
    /// Whether an enum stands where no conversion is made, which DXC does not allow.
    pub reads_enum_as_bits: bool,
}

/// What the arguments have made of a signature's variables.
#[derive(Default)]
struct Bindings {
    resource: Option<ResourceKind>,
    scalar: Option<Scalar>,
    /// `None` until an argument that is not a scalar is seen.
    shape: Option<Shape>,
    lengths: [Option<u16>; Length::VARIABLES],
    sampler: Option<TypeId>,
    /// Where the arguments meet that have a say in `scalar` and are no enums.
    of_numbers: Option<Scalar>,
    /// Whether a vector may meet a matrix, as one row.
    mixes_shapes: bool,
}

impl Bindings {
    fn length(&self, length: Length) -> u16 {
        match length {
            Length::Variable(index) => self.lengths[usize::from(index)].unwrap_or(1),
            _ => length.on(self.resource).unwrap_or(0).into(),
        }
    }

    fn shape(&self, layout: Layout) -> Shape {
        match layout {
            Layout::Scalar => Shape::Scalar,
            Layout::Vector(length) => Shape::Vector(self.length(length)),
            Layout::Matrix(rows, columns) => {
                Shape::Matrix { rows: self.length(rows) as u8, columns: self.length(columns) as u8 }
            }
            Layout::Shared => self.shape.unwrap_or(Shape::Scalar),
        }
    }

    /// An argument may be longer than its parameter, and is then truncated.
    fn fit_length(&mut self, length: Length, given: u16) -> bool {
        let Length::Variable(index) = length else { return given >= self.length(length) };
        let bound = &mut self.lengths[usize::from(index)];
        *bound = Some(bound.map_or(given, |bound| bound.min(given)));
        true
    }

    fn fit_shape(&mut self, layout: Layout, given: Shape) -> bool {
        match (layout, given) {
            (_, Shape::Scalar) => true,
            (Layout::Vector(length), Shape::Vector(given)) => self.fit_length(length, given),
            (Layout::Matrix(height, width), Shape::Matrix { rows, columns }) => {
                self.fit_length(height, rows.into()) && self.fit_length(width, columns.into())
            }
            (Layout::Shared, _) => {
                let bound = match (self.shape, given) {
                    (Some(Shape::Vector(length @ 1..=Shape::MOST_SHORT_COMPONENTS)), Shape::Matrix { .. })
                        if self.mixes_shapes =>
                    {
                        Some(Shape::Matrix { rows: 1, columns: length as u8 })
                    }
                    (Some(Shape::Matrix { columns, .. }), Shape::Vector(_)) if self.mixes_shapes => {
                        Some(Shape::Vector(columns.into()))
                    }
                    (bound, _) => bound,
                };
                self.shape = bound.map_or(Some(given), |bound| overlap(bound, given));
                self.shape.is_some()
            }
            _ => false,
        }
    }
}

/// The largest shape that both of two vectors or two matrices can be truncated to.
fn overlap(first: Shape, second: Shape) -> Option<Shape> {
    match (first, second) {
        (Shape::Vector(first), Shape::Vector(second)) => Some(Shape::Vector(first.min(second))),
        (Shape::Matrix { rows, columns }, Shape::Matrix { rows: other_rows, columns: other_columns }) => {
            Some(Shape::Matrix { rows: rows.min(other_rows), columns: columns.min(other_columns) })
        }
        _ => None,
    }
}

/// Whether a call whose arguments are all literals is a literal too, and takes its type from where it is used.
fn preserves_literals(intrinsic: Intrinsic) -> bool {
    match intrinsic.recipe() {
        Recipe::Each(_)
        | Recipe::EachByClass(..)
        | Recipe::WaveActive(_)
        | Recipe::WaveBits(_)
        | Recipe::WavePrefix(_)
        | Recipe::WaveMultiPrefix(_) => true,
        Recipe::Formula => intrinsic != Intrinsic::Modf,
        _ => matches!(intrinsic, Intrinsic::Mul | Intrinsic::Dot),
    }
}

impl Checker<'_> {
    pub(super) fn choose_overload(&mut self, call: &Call) -> Option<Overload> {
        let receiver = call.object.map(|object| object.kind);
        call.intrinsic.signatures_for(receiver).find_map(|signature| self.match_signature(call, signature))
    }

    fn match_signature(&mut self, call: &Call, signature: &Signature) -> Option<Overload> {
        let resource = call.object.and_then(|object| object.kind.resource_kind());
        let patterns = signature.parameters(resource, call.arguments.len())?;
        let shared = patterns.clone().zip(call.arguments).filter(|it| matches!(it.0.element, Element::Shared(_)));
        let numbers = shared.map(|(_, &argument)| self.ty(argument)).filter(|&ty| !self.is_enum(ty));
        let of_numbers = numbers.filter_map(|ty| Some(self.numeric(ty)?.scalar)).reduce(common_scalar);
        let mut bindings = Bindings { resource, of_numbers, ..Bindings::default() };
        let result_is_shared = matches!(signature.result.element, Element::Shared(_));
        for (index, (pattern, &argument)) in patterns.clone().zip(call.arguments).enumerate() {
            // As in DXC, only the last argument of `select` can turn a vector into a matrix, or back.
            bindings.mixes_shapes = call.intrinsic == Intrinsic::Select && index + 1 == call.arguments.len();
            self.bind_argument(&mut bindings, pattern, argument, result_is_shared)?;
        }
        bindings.scalar = match bindings.scalar {
            bound if preserves_literals(call.intrinsic) => bound,
            Some(Scalar::LiteralInt) => Some(self.signed_scalar_for(call.arguments.iter().copied())),
            Some(Scalar::LiteralFloat) => Some(Scalar::Float32),
            bound => bound,
        };
        let (mut parameters, mut reads_enum_as_bits) = (SmallVec::new(), false);
        for (pattern, &argument) in patterns.zip(call.arguments) {
            let is_strict = matches!(pattern.element, Element::Shared(set) | Element::Own(set) if set.is_strict());
            reads_enum_as_bits |= is_strict && self.is_enum(self.ty(argument));
            parameters.push((self.instantiate_pattern(call, &bindings, pattern, Some(argument))?, pattern.passing));
        }
        Some(Overload {
            result: self.instantiate_pattern(call, &bindings, signature.result, None)?,
            parameters,
            reads_enum_as_bits,
        })
    }

    fn bind_argument(
        &mut self,
        bindings: &mut Bindings,
        pattern: Pattern,
        argument: ExprId,
        result_is_shared: bool,
    ) -> Option<()> {
        let ty = self.ty(argument);
        match pattern.element {
            Element::Shared(set) | Element::Own(set) => {
                let Numeric { scalar, shape } = self.numeric(ty)?;
                if !admits(set, scalar) || !bindings.fit_shape(pattern.layout, shape) {
                    return None;
                }
                if let Element::Shared(_) = pattern.element {
                    let scalar = match bindings.of_numbers {
                        Some(other) if !set.is_strict() => self.scalar_beside(argument, scalar, other),
                        _ if self.passes_as_int(ty, set) => Scalar::Int32,
                        _ => scalar,
                    };
                    let scalar = if result_is_shared { scalar } else { self.concrete_scalar(argument, scalar) };
                    bindings.scalar = Some(match bindings.scalar {
                        Some(bound) if bound != scalar => common_scalar(bound, scalar),
                        _ => scalar,
                    });
                }
            }
            Element::AnySampler => {
                let class = self.program.types.object(ty)?.kind.class();
                if class != Some(ResourceClass::Sampler) || *bindings.sampler.get_or_insert(ty) != ty {
                    return None;
                }
            }
            _ => {}
        }
        Some(())
    }

    /// The type that `pattern` stands for: that of the parameter for `argument`, or else of the result.
    fn instantiate_pattern(
        &mut self,
        call: &Call,
        bindings: &Bindings,
        pattern: Pattern,
        argument: Option<ExprId>,
    ) -> Option<TypeId> {
        let scalar = match (pattern.element, argument) {
            // These take only unsigned types, but leave a literal one.
            (Element::Shared(_), _)
                if bindings.scalar == Some(Scalar::LiteralInt)
                    && matches!(call.intrinsic.recipe(), Recipe::WaveBits(_)) =>
            {
                Scalar::LiteralInt
            }
            (Element::Shared(set), _) => self.member_for(set, bindings.scalar?)?,
            (Element::Own(set), None) => self.first_member(set),
            (Element::Own(set), Some(argument)) => {
                let scalar = match self.numeric(self.ty(argument))?.scalar {
                    // DXC finds `1 - 3` positive.
                    Scalar::LiteralInt if call.intrinsic == Intrinsic::Sign => self.signed_scalar_for([argument]),
                    _ if self.passes_as_int(self.ty(argument), set) => Scalar::Int32,
                    scalar => self.concrete_scalar(argument, scalar),
                };
                self.member_for(set, scalar)?
            }
            (Element::TexelScalar, _) => self.numeric(call.object?.element)?.scalar,
            (Element::AnySampler, _) => return bindings.sampler,
            (element, _) => {
                let ty = self.whole_type(call, element, argument)?;
                let converts = |argument| self.conversion_cost(self.ty(argument), ty).is_some();
                return argument.is_none_or(converts).then_some(ty);
            }
        };
        Some(self.numeric_type(scalar, bindings.shape(pattern.layout)))
    }

    /// The type that an `element` without a layout stands for.
    fn whole_type(&mut self, call: &Call, element: Element, argument: Option<ExprId>) -> Option<TypeId> {
        let given =
            argument.and_then(|argument| Some((self.ty(argument), self.program.types.object(self.ty(argument))?)));
        let given_object = |fits: &dyn Fn(ObjectKind) -> bool| given.filter(|it| fits(it.1.kind)).map(|it| it.0);
        match element {
            Element::Contents => Some(call.object?.element),
            Element::Object(kind) => Some(self.plain_object(kind)),
            Element::RayDesc => Some(self.builtin_struct(RAY_DESC, self.span(argument?))),
            Element::TemplateArgument => match (call.template_argument, argument) {
                (Some(spelled), _) => Some(spelled.ty),
                (None, Some(argument)) => self.data_type(argument),
                (None, None) => Some(TypeId::UINT),
            },
            Element::AnyStruct => self.data_type(argument?).filter(|&ty| self.program.types.as_struct(ty).is_some()),
            Element::AnyRayQuery => given_object(&|kind| kind == ObjectKind::RayQuery),
            Element::AnyUav => given_object(&ObjectKind::is_uav),
            Element::AnyRecords => given_object(&|kind| kind.record_granularity().is_some()),
            Element::Records(kind) => Some(self.program.types.intern(Type::Object(Object { kind, ..call.object? }))),
            Element::PairedTexture => {
                let is_array = call.object?.kind == ObjectKind::FeedbackTexture2DArray;
                let paired = if is_array { ObjectKind::Texture2DArray } else { ObjectKind::Texture2D };
                given_object(&|kind| kind == paired)
            }
            _ => Some(TypeId::VOID),
        }
    }

    /// The type in which `argument` is written to memory, if it can be.
    fn data_type(&mut self, argument: ExprId) -> Option<TypeId> {
        let ty = self.ty(argument);
        if self.literal_type(argument).is_some() {
            return Some(self.settled_type(ty));
        }
        let view = self.program.types.object(ty).filter(|object| object.kind.is_buffer_view());
        Some(view.map_or(ty, |view| view.element)).filter(|&ty| self.is_plain_data(ty))
    }
}
