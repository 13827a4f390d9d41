//! Calls of intrinsics, and the [recipes](Recipe) that are alike for all targets.
//!
//! Expansions compute what DXC's do, so that results round alike.

mod atomics;
mod formulas;
mod geometry;
mod resources;
mod tessellation;

use hlslc_hl::effects::CallSite;
use hlslc_hl::{BinaryOp, ExprId, ExprKind, Numeric, Object, ScalarClass, Storing, Timing, TypeId};
use hlslc_llvm::{self as llvm, CastOp, FloatPredicate, Value};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_spec::object::{ObjectKind, ResourceKind};
use hlslc_spec::{Math, Orientation};
use smallvec::{SmallVec, smallvec};

use crate::call::CopyBack;
use crate::place::{Element, Place, Root};
use crate::{Leaves, Target, Walk};
pub use resources::{Detail, Sampling};

/// Slightly more than 255, so that a colour which came from a byte truncates to that byte.
const COLOR_SCALE: f32 = 255.001_95;

/// A call whose arguments have been evaluated.
#[derive(Clone)]
pub struct Call<'a> {
    pub intrinsic: Intrinsic,
    pub result: TypeId,
    pub arguments: &'a [ExprId],
    /// The place that an atomic function acts on, the payload that other shaders change, or a hit object to set.
    pub destination: Option<Place>,
    /// The values of the other arguments but the `out` ones, which come last.
    pub inputs: SmallVec<[Leaves; 4]>,
    pub outputs: Vec<CopyBack>,
}

impl Call<'_> {
    /// The component at `position` of each input.
    pub fn components(&self, position: usize) -> Leaves {
        self.inputs.iter().map(|input| input[position]).collect()
    }

    /// The components of the inputs from the `first` on, end to end.
    pub fn joined(&self, first: usize) -> Leaves {
        self.inputs[first..].iter().flatten().copied().collect()
    }
}

/// The operation of three that suits numbers of `class`.
fn by_class(class: ScalarClass, [float, signed, unsigned]: [Math; 3]) -> Math {
    match class {
        ScalarClass::Float => float,
        ScalarClass::Signed => signed,
        ScalarClass::Unsigned | ScalarClass::Bool => unsigned,
    }
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// The result of `call`, unless only the target knows how to get it.
    pub fn compute(&mut self, call: &Call) -> Option<Leaves> {
        let first = call.inputs.first().map_or(&[][..], |first| first);
        Some(match (call.intrinsic.recipe(), call.intrinsic) {
            (Recipe::Each(math), _) => self.each(math, call),
            (Recipe::EachByClass(float, signed, unsigned), _) => {
                self.each(by_class(self.class_of(call), [float, signed, unsigned]), call)
            }
            (Recipe::Formula, _) => self.formula(call),
            (Recipe::Geometry, _) => self.geometry(call),
            (Recipe::Reinterpret, _) if call.outputs.is_empty() => {
                let ty = self.leaf_type(call.result);
                first.iter().map(|&value| self.builder.cast(CastOp::BitCast, value, ty)).collect()
            }
            (Recipe::Store, _) => {
                self.store_method(call);
                Leaves::new()
            }
            (_, Intrinsic::Clip) => {
                self.clip(first);
                Leaves::new()
            }
            (_, Intrinsic::D3dColorToUbyte4) => {
                let bytes = [2, 1, 0, 3].map(|channel| self.scale(first[channel], COLOR_SCALE));
                bytes.into_iter().map(|byte| self.builder.cast(CastOp::FpToSi, byte, llvm::TypeId::I32)).collect()
            }
            (_, Intrinsic::NonUniformResourceIndex) => {
                first.iter().map(|&index| self.builder.mark_non_uniform(index)).collect()
            }
            (_, Intrinsic::CreateResourceFromHeap) => {
                let heap = self.types.object(call.result).map(|object| object.kind);
                smallvec![self.heap_handle(first[0], heap == Some(ObjectKind::HeapSampler))]
            }
            _ => return None,
        })
    }

    fn each(&mut self, math: Math, call: &Call) -> Leaves {
        (0..call.inputs[0].len()).map(|position| self.builder.math(math, &call.components(position))).collect()
    }

    fn clip(&mut self, values: &[Value]) {
        let negative: Leaves = values.iter().map(|&x| self.compare_with(FloatPredicate::Olt, x, 0.0)).collect();
        let condition = self.reduce_truth(BinaryOp::Or, &negative);
        T::discard(self, condition);
    }

    pub fn evaluate_arguments<'c>(
        &mut self,
        intrinsic: Intrinsic,
        arguments: &'c [ExprId],
        result: TypeId,
    ) -> Call<'c> {
        let site = CallSite::of_intrinsic(arguments);
        let (mut destination, mut outputs, mut unread) = (None, Vec::new(), Vec::new());
        let inputs = self.program.map_arguments(site, intrinsic.is_method(), |index| {
            let argument = arguments[index];
            match self.code[argument].kind {
                ExprKind::Out(_) => outputs.push((index, self.out_argument(argument))),
                ExprKind::Reference(place) if !intrinsic.is_method() || intrinsic == Intrinsic::SetShaderTableIndex => {
                    destination = Some(self.place(place))
                }
                _ if self.program.timing_at(site, index) == Timing::ByAddress => {
                    unread.push((index, self.place(argument)));
                }
                _ => return Some(self.value(argument)),
            }
            None
        });
        let read = |(index, input): (usize, Option<Leaves>)| {
            input.or_else(|| unread.iter().find(|found| found.0 == index).map(|found| self.load(&found.1)))
        };
        let inputs = inputs.enumerate().filter_map(read).collect();
        outputs.sort_unstable_by_key(|output| output.0);
        let outputs = outputs.into_iter().map(|(_, copy)| copy).collect();
        Call { intrinsic, result, arguments, destination, inputs, outputs }
    }

    /// The leaves of all arguments of an intrinsic that acts on the stage's outputs, and the payload of `DispatchMesh`.
    pub fn stage_arguments(&mut self, intrinsic: Intrinsic, arguments: &[ExprId]) -> (Leaves, Option<Place>) {
        let span = self.span();
        let (values, payload) = arguments.split_at(arguments.len() - usize::from(intrinsic == Intrinsic::DispatchMesh));
        let payload = payload.first().map(|&payload| self.place(payload));
        let values = self
            .program
            .map_arguments(CallSite::of_intrinsic(values), intrinsic.is_method(), |index| self.value(values[index]));
        let leaves: Leaves = values.flatten().collect();
        self.set_span(span);
        (leaves, payload)
    }

    /// The first `count` members of a struct that an operation returned.
    pub fn members(&mut self, aggregate: Value, count: usize) -> Leaves {
        (0..count as u32).map(|index| self.builder.extract(aggregate, index)).collect()
    }

    /// Gives the `out` argument at `index` among them a value, if the call has that many.
    pub fn output(&mut self, call: &Call, index: usize, leaves: &[Value]) {
        let Some(copy) = call.outputs.get(index) else { return };
        let ty = self.code[call.arguments[call.arguments.len() - call.outputs.len() + index]].ty;
        if self.has_native_vectors() {
            let leaves = self.leaves_of(ty, leaves);
            return self.copy_back(copy, &leaves);
        }
        self.copy_back(copy, leaves);
    }

    /// As [`Self::output`], with a count that the parameter may take as any type of number.
    pub fn output_count(&mut self, call: &Call, index: usize, count: Value) {
        let parameter = self.argument_type(call, call.arguments.len() - call.outputs.len() + index);
        let converted = self.convert_scalar(count, hlslc_hl::Scalar::Uint32, parameter.scalar);
        self.output(call, index, &[converted]);
    }

    pub fn argument_type(&self, call: &Call, index: usize) -> Numeric {
        self.numeric(self.code[call.arguments[index]].ty)
    }

    /// Whether the call works on floats, signed or unsigned integers.
    pub fn class_of(&self, call: &Call) -> ScalarClass {
        self.argument_type(call, call.intrinsic.deciding_argument()).scalar.class()
    }

    /// The handle, type and shape of the resource whose method is called.
    pub fn receiver(&self, call: &Call) -> (Value, Object, ResourceKind) {
        let object = self.object(call.arguments[0]);
        (call.inputs[0][0], object, shape_of(object))
    }

    /// An element of the resource whose method is called. In a raw buffer, the coordinate counts bytes.
    pub fn element_at(&self, call: &Call, coordinate: &[Value]) -> Element {
        let (handle, object, _) = self.receiver(call);
        Element { handle, object, coordinate: coordinate.into(), level: None }
    }

    pub fn whole_element(&mut self, element: &Element, ty: TypeId, orientation: Orientation) -> Place {
        let root = Root::Element(self.elements.push(element.clone()));
        Place::new(root, ty, Storing { orientation, normalization: None })
    }

    fn store_method(&mut self, call: &Call) {
        let (element, value) = (self.element_at(call, &call.inputs[1]), call.arguments[2]);
        let orientation = self.program.declared_orientation(value).unwrap_or(self.options.orientation);
        let place = self.whole_element(&element, self.code[value].ty, orientation);
        self.store(&place, &call.inputs[2]);
    }
}

pub fn shape_of(resource: Object) -> ResourceKind {
    resource.kind.resource_kind().expect("the object is a resource")
}
