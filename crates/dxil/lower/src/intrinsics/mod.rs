//! Intrinsic calls, and the elements of textures and buffers, as DXIL.
//!
//! The table in [`hlslc_spec::intrinsic`] gives each intrinsic a recipe, and each family of recipes has a file here.
//! Expansions compute what DXC's do, so that results round alike. Whether the stage and shader model allow an
//! operation is checked later, on the code that survives.

mod atomics;
mod bits;
mod buffers;
mod elements;
mod formulas;
mod geometry;
mod pixel;
mod rays;
mod reordering;
mod sampling;
mod tessellation;
mod texels;
mod vectors;
mod waves;

use hlslc_hl::{Expr, ExprId, ExprKind, Numeric, Object, ScalarClass, TypeId, map_arguments};
use hlslc_llvm::{self as llvm, Value};
use hlslc_spec::dxil_op::DxilOp;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_spec::object::ResourceKind;
use smallvec::SmallVec;

use crate::call::CopyBack;
use crate::lowerer::{Leaves, Lowerer};
use crate::place::Place;

/// A call whose arguments have been evaluated.
struct Call<'a> {
    intrinsic: Intrinsic,
    result: TypeId,
    arguments: &'a [ExprId],
    /// The place that an atomic function acts on, the payload that other shaders change, or a hit object to set.
    destination: Option<Place>,
    /// The values of the other arguments but the `out` ones, which come last.
    inputs: SmallVec<[Leaves; 4]>,
    outputs: Vec<CopyBack>,
}

impl Call<'_> {
    /// The component at `position` of each input.
    fn components(&self, position: usize) -> Leaves {
        self.inputs.iter().map(|input| input[position]).collect()
    }

    /// The components of the inputs from the `first` on, end to end.
    fn joined(&self, first: usize) -> Leaves {
        self.inputs[first..].iter().flatten().copied().collect()
    }
}

/// The operation of three that suits numbers of `class`.
fn by_class(class: ScalarClass, [float, signed, unsigned]: [DxilOp; 3]) -> DxilOp {
    match class {
        ScalarClass::Float => float,
        ScalarClass::Signed => signed,
        ScalarClass::Unsigned | ScalarClass::Bool => unsigned,
    }
}

impl Lowerer<'_> {
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[ExprId], expr: &Expr) -> Leaves {
        if let (Intrinsic::Legacy, &[name]) = (intrinsic, arguments)
            && let hlslc_hl::ExprKind::String(name) = self.code[name].kind
        {
            self.error("legacy-intrinsic", format!("'{}' is not available in shader model 6", self.program.text(name)));
            return self.undefined(expr.ty);
        }
        if self.acts_on_stage(intrinsic, arguments) {
            self.stage_intrinsic(intrinsic, arguments);
            return Leaves::new();
        }
        let call = self.evaluate_arguments(intrinsic, arguments, expr.ty);
        self.set_span(expr.span);
        if self.has_native_vectors() && arguments.iter().any(|&argument| self.is_native(self.code[argument].ty)) {
            return self.follow_with_vectors(call);
        }
        self.follow_recipe(&call)
    }

    fn acts_on_stage(&self, intrinsic: Intrinsic, arguments: &[ExprId]) -> bool {
        match intrinsic {
            Intrinsic::Append | Intrinsic::RestartStrip => self.object(arguments[0]).kind.is_stream(),
            _ => matches!(intrinsic, Intrinsic::SetMeshOutputCounts | Intrinsic::DispatchMesh),
        }
    }

    fn evaluate_arguments<'a>(&mut self, intrinsic: Intrinsic, arguments: &'a [ExprId], result: TypeId) -> Call<'a> {
        let (inputs, outputs) = (SmallVec::new(), Vec::new());
        let mut call = Call { intrinsic, result, arguments, destination: None, inputs, outputs };
        let inputs = map_arguments(arguments.len(), intrinsic.is_method(), |index| {
            let argument = arguments[index];
            match self.code[argument].kind {
                ExprKind::Out(_) => call.outputs.insert(0, self.out_argument(argument).1),
                ExprKind::Reference(place) if !intrinsic.is_method() || intrinsic == Intrinsic::SetShaderTableIndex => {
                    call.destination = Some(self.place(place))
                }
                _ => return Some(self.value(argument)),
            }
            None
        });
        call.inputs.extend(inputs.into_iter().flatten());
        call
    }

    fn follow_recipe(&mut self, call: &Call) -> Leaves {
        match call.intrinsic.recipe() {
            Recipe::Each(op) => return self.each(op, call),
            Recipe::EachByClass(float, signed, unsigned) => {
                return self.each(by_class(self.class_of(call), [float, signed, unsigned]), call);
            }
            Recipe::Whole(op) => return self.whole(op, call),
            Recipe::Formula => return self.formula(call),
            Recipe::Geometry => return self.geometry(call),
            Recipe::Reinterpret => return self.reinterpret(call),
            Recipe::Bits => return self.bit_arithmetic(call),
            Recipe::Pack(mode) => return self.pack(mode, call),
            Recipe::Unpack { signed } => return self.unpack(signed, call),
            Recipe::Evaluate(op) => return self.evaluate_input(op, call),
            Recipe::WaveActive(reduction) => return self.wave_arithmetic(DxilOp::WaveActiveOp, reduction, call),
            Recipe::WavePrefix(reduction) => return self.wave_arithmetic(DxilOp::WavePrefixOp, reduction, call),
            Recipe::WaveBits(reduction) => return self.across_lanes(DxilOp::WaveActiveBit, &[reduction as u8], call),
            Recipe::WaveMultiPrefix(reduction) => return self.wave_multi_prefix(reduction, call),
            Recipe::WaveMatch => return self.wave_match(call),
            Recipe::Lanes(op) => return self.across_lanes(op, &[], call),
            Recipe::QuadSwap(direction) => return self.across_lanes(DxilOp::QuadOp, &[direction as u8], call),
            Recipe::QuadVote { all } => return Leaves::from_slice(&[self.quad_vote(all, call.inputs[0][0])]),
            Recipe::Sample(op) => return self.sample(op, call),
            Recipe::Gather(op, channel) => return self.gather(op, channel, call),
            Recipe::LevelOfDetail { clamped } => return self.level_of_detail(clamped, call),
            Recipe::Load => return self.load_method(call),
            Recipe::Counter(step) => return Leaves::from_slice(&[self.update_counter(call, step)]),
            Recipe::Consume => return self.consume(call),
            Recipe::RayState(op) => return self.ray_state(op, call),
            Recipe::Invoke(op) => return self.invoke_shaders(op, call),
            Recipe::Reordering => return self.reordering(call),
            Recipe::Special => return self.special(call),
            Recipe::Node(op, sharing) => return self.node_method(op, sharing, call.joined(0), call.result),
            Recipe::Exit(op) => self.exit_shader(op),
            Recipe::ScopedBarrier => self.scoped_barrier(call),
            Recipe::Barrier(flags) => self.barrier(flags),
            Recipe::Feedback(op) => self.write_feedback(op, call),
            Recipe::Dimensions => self.dimensions(call),
            Recipe::Store => self.store_method(call),
            Recipe::Append => self.append(call),
            Recipe::Atomic(op) => self.atomic(Some(op), call),
            Recipe::CompareExchange => self.atomic(None, call),
            Recipe::TessFactors(domain, reduction) => self.tess_factors(domain, reduction, call),
        }
        Leaves::new()
    }

    fn each(&mut self, op: DxilOp, call: &Call) -> Leaves {
        (0..call.inputs[0].len()).map(|position| self.builder.apply(op, &call.components(position))).collect()
    }

    fn whole(&mut self, op: DxilOp, call: &Call) -> Leaves {
        let result = self.builder.op(op, llvm::TypeId::VOID, &call.joined(0));
        match self.types.leaf_count(call.result) {
            0 => Leaves::new(),
            1 => Leaves::from_slice(&[result]),
            count => self.members(result, count as usize),
        }
    }

    fn special(&mut self, call: &Call) -> Leaves {
        let leaf = match call.intrinsic {
            Intrinsic::Clip => {
                self.clip(&call.inputs[0]);
                return Leaves::new();
            }
            Intrinsic::NonUniformResourceIndex => {
                return call.inputs[0].iter().map(|&index| self.mark_non_uniform(index)).collect();
            }
            Intrinsic::IsHelperLane => self.is_helper_lane(),
            // A status has been through the operation of this name before the shader sees it.
            Intrinsic::CheckAccessFullyMapped => self.builder.is_nonzero(call.inputs[0][0]),
            Intrinsic::CreateResourceFromHeap => {
                let heap = self.types.object(call.result).map(|object| object.kind);
                self.heap_handle(call.inputs[0][0], heap == Some(hlslc_spec::object::ObjectKind::HeapSampler))
            }
            other => unreachable!("{} is not called", other.name()),
        };
        Leaves::from_slice(&[leaf])
    }

    /// A copy of `index` that folding cannot see through until the walk has ended, so that the mark reaches exactly
    /// the handles that are computed from it.
    fn mark_non_uniform(&mut self, index: Value) -> Value {
        if index.is_constant() { index } else { self.builder.opaque_copy(index) }
    }

    /// The first `count` members of a struct that an operation returned.
    fn members(&mut self, aggregate: Value, count: usize) -> Leaves {
        (0..count as u32).map(|index| self.builder.extract(aggregate, index)).collect()
    }

    /// Appends exactly `count` operands: `given`, then undefined values of type `ty`.
    fn pad(&mut self, operands: &mut Operands, given: &[Value], count: usize, ty: llvm::TypeId) {
        operands.extend_from_slice(given);
        operands.extend(std::iter::repeat_n(self.builder.undef(ty), count - given.len()));
    }

    /// Gives the `out` argument at `index` among them a value, if the call has that many.
    fn output(&mut self, call: &Call, index: usize, leaves: &[Value]) {
        let Some(copy) = call.outputs.get(index) else { return };
        let ty = self.code[call.arguments[call.arguments.len() - call.outputs.len() + index]].ty;
        if self.has_native_vectors() {
            let leaves = self.leaves_of(ty, leaves);
            return self.copy_back(copy, &leaves);
        }
        self.copy_back(copy, leaves);
    }

    /// As [`Self::output`], with a count that the parameter may take as any type of number.
    fn output_count(&mut self, call: &Call, index: usize, count: Value) {
        let parameter = self.argument_type(call, call.arguments.len() - call.outputs.len() + index);
        let converted = self.convert_scalar(count, hlslc_hl::Scalar::Uint32, parameter.scalar);
        self.output(call, index, &[converted]);
    }

    fn argument_type(&self, call: &Call, index: usize) -> Numeric {
        self.numeric(self.code[call.arguments[index]].ty)
    }

    /// Whether the call works on floats, signed or unsigned integers.
    fn class_of(&self, call: &Call) -> ScalarClass {
        self.argument_type(call, call.intrinsic.deciding_argument()).scalar.class()
    }

    /// The handle, type and shape of the resource whose method is called.
    fn receiver(&self, call: &Call) -> (Value, Object, ResourceKind) {
        let object = self.object(call.arguments[0]);
        (call.inputs[0][0], object, shape_of(object))
    }
}

/// The operands of one operation.
type Operands = SmallVec<[Value; 16]>;

fn shape_of(resource: Object) -> ResourceKind {
    resource.kind.resource_kind().expect("the object is a resource")
}
