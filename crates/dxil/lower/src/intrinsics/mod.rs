//! Intrinsic calls, and the elements of textures and buffers, as DXIL.
//!
//! The table in [`hlslc_spec::intrinsic`] gives each intrinsic a recipe, and each family of recipes has a file here.
//! Whether the stage and shader model allow an
//! operation is checked later, on the code that survives.

mod atomics;
mod bits;
mod buffers;
mod elements;
mod pixel;
mod rays;
mod reordering;
mod sampling;
mod table;
mod texels;
mod vectors;
mod waves;

use hlslc_bind::Operations;
use hlslc_dxil::DxilOp;
use hlslc_hl::{Expr, ExprId};
use hlslc_llvm::{self as llvm, Value};
use hlslc_source::Code;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_walk::Leaves;
use hlslc_walk::{Call, shape_of};
use smallvec::SmallVec;

use crate::lowerer::Lowerer;
pub use table::operation;
pub use texels::stored_values;

impl Lowerer<'_> {
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[ExprId], expr: &Expr) -> Leaves {
        if let (Intrinsic::Legacy, &[name]) = (intrinsic, arguments)
            && let hlslc_hl::ExprKind::String(name) = self.code[name].kind
        {
            self.walk.error(
                Code::LegacyIntrinsic,
                format!("'{}' is not available in shader model 6", self.walk.program.text(name)),
            );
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

    fn follow_recipe(&mut self, call: &Call) -> Leaves {
        if let Some(leaves) = self.compute(call) {
            return leaves;
        }
        let op = || operation(call.intrinsic).expect("the table has the intrinsics of this recipe");
        match call.intrinsic.recipe() {
            Recipe::Whole => return self.whole(op(), call),
            Recipe::Derivative => return self.derivatives(call),
            Recipe::Reinterpret => return self.split_doubles(call),
            Recipe::Bits => return self.bit_arithmetic(call),
            Recipe::Pack(mode) => return self.pack(mode, call),
            Recipe::Unpack { signed } => return self.unpack(signed, call),
            Recipe::Evaluate => return self.evaluate_input(op(), call),
            Recipe::WaveActive(reduction) => return self.wave_arithmetic(DxilOp::WaveActiveOp, reduction, call),
            Recipe::WavePrefix(reduction) => return self.wave_arithmetic(DxilOp::WavePrefixOp, reduction, call),
            Recipe::WaveBits(reduction) => return self.across_lanes(DxilOp::WaveActiveBit, &[reduction as u8], call),
            Recipe::WaveMultiPrefix(reduction) => return self.wave_multi_prefix(reduction, call),
            Recipe::WaveMatch => return self.wave_match(call),
            Recipe::Lanes => return self.across_lanes(op(), &[], call),
            Recipe::QuadSwap(direction) => return self.across_lanes(DxilOp::QuadOp, &[direction as u8], call),
            Recipe::QuadVote { all } => return Leaves::from_slice(&[self.quad_vote(all, call.inputs[0][0])]),
            Recipe::Sample => return self.sample(op(), call),
            Recipe::Gather(channel) => return self.gather(op(), channel, call),
            Recipe::LevelOfDetail { clamped } => return self.level_of_detail(clamped, call),
            Recipe::Load => return self.load_method(call),
            Recipe::Counter(step) => return Leaves::from_slice(&[self.update_counter(call, step)]),
            Recipe::Consume => return self.consume(call),
            Recipe::RayState => return self.ray_state(op(), call),
            Recipe::Invoke => return self.invoke_shaders(op(), call),
            Recipe::Reordering => return self.reordering(call),
            Recipe::Special if call.intrinsic == Intrinsic::IsHelperLane => {
                return Leaves::from_slice(&[self.is_helper_lane()]);
            }
            // A status has been through `checkAccessFullyMapped` before the shader sees it.
            Recipe::Special => return Leaves::from_slice(&[self.builder.is_nonzero(call.inputs[0][0])]),
            Recipe::Node(sharing) => return self.node_method(op(), sharing, call.joined(0), call.result),
            Recipe::Exit => self.exit_shader(op()),
            Recipe::ScopedBarrier => self.scoped_barrier(call),
            Recipe::Barrier(flags) => self.barrier(flags),
            Recipe::Feedback => self.write_feedback(op(), call),
            Recipe::Dimensions => self.dimensions(call),
            Recipe::Append => self.append(call),
            Recipe::Atomic(_) | Recipe::CompareExchange => self.atomic(call),
            Recipe::TessFactors(domain, reduction) => {
                let partitioning = self.partitioning();
                self.tess_factors(domain, reduction, partitioning, call)
            }
            Recipe::Each(_) | Recipe::EachByClass(..) | Recipe::Formula | Recipe::Geometry | Recipe::Store => {
                unreachable!("the walk computes it")
            }
        }
        Leaves::new()
    }

    fn whole(&mut self, op: DxilOp, call: &Call) -> Leaves {
        let result = self.builder.op(op, llvm::TypeId::VOID, &call.joined(0));
        match self.types.leaf_count(call.result) {
            0 => Leaves::new(),
            1 => Leaves::from_slice(&[result]),
            count => self.members(result, count as usize),
        }
    }

    /// Appends exactly `count` operands: `given`, then undefined values of type `ty`.
    fn pad(&mut self, operands: &mut Operands, given: &[Value], count: usize, ty: llvm::TypeId) {
        operands.extend_from_slice(given);
        operands.extend(std::iter::repeat_n(self.builder.undef(ty), count - given.len()));
    }
}

/// The operands of one operation.
type Operands = SmallVec<[Value; 16]>;
