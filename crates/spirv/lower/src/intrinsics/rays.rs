//! Ray queries, and the state of the ray that is being traced.

use hlslc_hl::{Scalar, Shape};
use hlslc_llvm::Value;
use hlslc_source::Code;
use hlslc_spec::Stage::{self, AnyHit, Callable, ClosestHit, Intersection, Miss, RayGeneration};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::constants::RAY_FLAG_FORCE_OMM_2_STATE;
use hlslc_spec::vulkan::Extension;
use hlslc_spirv_module::{Id, Requirement};
use hlslc_walk::{Call, Leaves};
use spirv::{BuiltIn, Capability, Op};

use crate::lowerer::Lowerer;
use crate::template::{self, Effect, Instruction};

const HITS: &[Stage] = &[Intersection, AnyHit, ClosestHit];
const TRAVERSAL: &[Stage] = &[Intersection, AnyHit, ClosestHit, Miss];
const RAYS: &[Stage] = &[RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable];

/// With the stages that have it.
fn built_in(intrinsic: Intrinsic) -> Option<(BuiltIn, &'static [Stage])> {
    use Intrinsic::*;
    Some(match intrinsic {
        DispatchRaysDimensions => (BuiltIn::LaunchSizeKHR, RAYS),
        DispatchRaysIndex => (BuiltIn::LaunchIdKHR, RAYS),
        RayFlags => (BuiltIn::IncomingRayFlagsKHR, TRAVERSAL),
        RayTCurrent => (BuiltIn::RayTmaxKHR, TRAVERSAL),
        RayTMin => (BuiltIn::RayTminKHR, TRAVERSAL),
        WorldRayDirection => (BuiltIn::WorldRayDirectionKHR, TRAVERSAL),
        WorldRayOrigin => (BuiltIn::WorldRayOriginKHR, TRAVERSAL),
        GeometryIndex => (BuiltIn::RayGeometryIndexKHR, HITS),
        HitKind => (BuiltIn::HitKindKHR, &[AnyHit, ClosestHit]),
        InstanceID => (BuiltIn::InstanceCustomIndexKHR, HITS),
        InstanceIndex => (BuiltIn::InstanceId, HITS),
        PrimitiveIndex => (BuiltIn::PrimitiveId, HITS),
        ObjectRayDirection => (BuiltIn::ObjectRayDirectionKHR, HITS),
        ObjectRayOrigin => (BuiltIn::ObjectRayOriginKHR, HITS),
        ObjectToWorld | ObjectToWorld3x4 | ObjectToWorld4x3 => (BuiltIn::ObjectToWorldKHR, HITS),
        WorldToObject | WorldToObject3x4 | WorldToObject4x3 => (BuiltIn::WorldToObjectKHR, HITS),
        _ => return None,
    })
}

macro_rules! query_state {
    ($($intrinsic:ident $op:ident,)*; $($($candidate:ident)|+, $($committed:ident)|+: $hit_op:ident;)*) => {
        /// The instruction that reads a query, and whether it is of the committed hit, if it is of a hit.
        fn query_state(intrinsic: Intrinsic) -> Option<(Op, Option<bool>)> {
            match intrinsic {
                $(Intrinsic::$intrinsic => Some((Op::$op, None)),)*
                $($(Intrinsic::$candidate)|+ => Some((Op::$hit_op, Some(false))),
                $(Intrinsic::$committed)|+ => Some((Op::$hit_op, Some(true))),)*
                _ => None,
            }
        }
    };
}

query_state! {
    QueryRayFlags RayQueryGetRayFlagsKHR,
    QueryRayTMin RayQueryGetRayTMinKHR,
    QueryWorldRayDirection RayQueryGetWorldRayDirectionKHR,
    QueryWorldRayOrigin RayQueryGetWorldRayOriginKHR,
    CandidateProceduralPrimitiveNonOpaque RayQueryGetIntersectionCandidateAABBOpaqueKHR,;
    CandidateType, CommittedStatus: RayQueryGetIntersectionTypeKHR;
    CandidateTriangleRayT, CommittedRayT: RayQueryGetIntersectionTKHR;
    CandidateGeometryIndex, CommittedGeometryIndex: RayQueryGetIntersectionGeometryIndexKHR;
    CandidateInstanceID, CommittedInstanceID: RayQueryGetIntersectionInstanceCustomIndexKHR;
    CandidateInstanceIndex, CommittedInstanceIndex: RayQueryGetIntersectionInstanceIdKHR;
    CandidatePrimitiveIndex, CommittedPrimitiveIndex: RayQueryGetIntersectionPrimitiveIndexKHR;
    CandidateObjectRayDirection, CommittedObjectRayDirection: RayQueryGetIntersectionObjectRayDirectionKHR;
    CandidateObjectRayOrigin, CommittedObjectRayOrigin: RayQueryGetIntersectionObjectRayOriginKHR;
    CandidateTriangleBarycentrics, CommittedTriangleBarycentrics: RayQueryGetIntersectionBarycentricsKHR;
    CandidateTriangleFrontFace, CommittedTriangleFrontFace: RayQueryGetIntersectionFrontFaceKHR;
    CandidateInstanceContributionToHitGroupIndex, CommittedInstanceContributionToHitGroupIndex:
        RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR;
    CandidateObjectToWorld3x4 | CandidateObjectToWorld4x3, CommittedObjectToWorld3x4 | CommittedObjectToWorld4x3:
        RayQueryGetIntersectionObjectToWorldKHR;
    CandidateWorldToObject3x4 | CandidateWorldToObject4x3, CommittedWorldToObject3x4 | CommittedWorldToObject4x3:
        RayQueryGetIntersectionWorldToObjectKHR;
}

impl Lowerer<'_> {
    /// `None` if `call` is about neither a query nor the current ray.
    pub(super) fn ray_intrinsic(&mut self, call: &Call) -> Option<Leaves> {
        if let Some((built_in, stages)) = built_in(call.intrinsic) {
            return Some(self.ray_built_in(built_in, stages, call));
        }
        if let Some((op, is_committed)) = query_state(call.intrinsic) {
            let start = self.on_query(op, call);
            let read = is_committed.into_iter().fold(start, |read, is_committed| read.constant(is_committed.into()));
            let mut state = read.result(self.state_type(call)).emit(Effect::Reads, &mut self.emitter());
            if call.intrinsic == Intrinsic::CandidateProceduralPrimitiveNonOpaque {
                state = self.builder.not(state);
            }
            return Some(self.state_leaves(state, call));
        }
        let step = match call.intrinsic {
            Intrinsic::TraceRayInline => self.initialize_query(call),
            Intrinsic::QueryProceed => self.on_query(Op::RayQueryProceedKHR, call).inferred(hlslc_llvm::TypeId::I1),
            Intrinsic::QueryAbort => self.on_query(Op::RayQueryTerminateKHR, call),
            Intrinsic::CommitNonOpaqueTriangleHit => self.on_query(Op::RayQueryConfirmIntersectionKHR, call),
            Intrinsic::CommitProceduralPrimitiveHit => {
                self.on_query(Op::RayQueryGenerateIntersectionKHR, call).value(call.inputs[1][0])
            }
            _ => return None,
        };
        Some(Leaves::from_elem(step.write(&mut self.emitter()), self.types.leaf_count(call.result) as usize))
    }

    fn on_query(&mut self, op: Op, call: &Call) -> Instruction {
        Instruction::new(op).value(self.query_pointer(call.inputs[0][0]))
    }

    fn ray_built_in(&mut self, mut built_in: BuiltIn, stages: &[Stage], call: &Call) -> Leaves {
        let stage = self.target.stage;
        if !stages.contains(&stage) {
            self.error(Code::WrongStage, format!("a {} shader has no {}", stage.name(), call.intrinsic.name()));
        }
        match built_in {
            _ if !self.target.options.allows(Extension::NvRayTracing) => {}
            BuiltIn::RayTmaxKHR if matches!(stage, AnyHit | ClosestHit) => built_in = BuiltIn::HitTNV,
            BuiltIn::RayGeometryIndexKHR => self.error(Code::Unsupported, "SPV_NV_ray_tracing has no GeometryIndex"),
            _ => {}
        }
        let ty = self.state_type(call);
        let state = self.read_built_in(built_in, ty);
        self.state_leaves(state, call)
    }

    fn initialize_query(&mut self, call: &Call) -> Instruction {
        let (fixed_flags, ray) = (self.object(call.arguments[0]).count, &call.inputs[4]);
        let code = &mut self.emitter();
        let fixed_flags = code.ir.i32(fixed_flags);
        let flags = code.ir.or(fixed_flags, call.inputs[2][0]);
        let operands = [flags, call.inputs[3][0], code.vector(&ray[..3]), ray[3], code.vector(&ray[4..7]), ray[7]];
        let start = self.on_query(Op::RayQueryInitializeKHR, call).descriptor(call.inputs[1][0]).values(&operands);
        self.emitter().with_ray_flags(start, &[fixed_flags, call.inputs[2][0]])
    }

    /// Every transform has four columns of three.
    fn state_type(&mut self, call: &Call) -> Id {
        let (result, spirv) = (self.numeric(call.result), &mut self.walk.target.spirv);
        let scalar = crate::types::scalar_type(spirv, result.scalar);
        if let Shape::Matrix { .. } = result.shape {
            let column = spirv.vector(scalar, 3);
            return spirv.matrix(column, 4);
        }
        spirv.vector(scalar, result.shape.count())
    }

    fn state_leaves(&mut self, state: Value, call: &Call) -> Leaves {
        let (shape, code) = (self.numeric(call.result).shape, &mut self.emitter());
        let Shape::Matrix { rows, columns } = shape else { return code.split(state).into_iter().collect() };
        let float = crate::types::scalar_type(code.spirv, Scalar::Float32);
        let cells = (0..u32::from(rows)).flat_map(|row| (0..u32::from(columns)).map(move |column| [row, column]));
        cells
            .map(|[row, column]| {
                code.extract(state, &if rows < columns { [column, row] } else { [row, column] }, float)
            })
            .collect()
    }
}

impl template::Code<'_> {
    /// Adds what the constants among `flags` need. The source asks for that, whatever `-fspv-extension` says.
    pub fn with_ray_flags(&self, trace: Instruction, flags: &[Value]) -> Instruction {
        let mut known = flags.iter().filter_map(|&flags| self.ir.as_int(flags));
        if known.all(|flags| flags as u32 & RAY_FLAG_FORCE_OMM_2_STATE == 0) {
            return trace;
        }
        trace
            .requires(Capability::RayTracingOpacityMicromapEXT)
            .requires(Requirement::DeclaredExtension("SPV_EXT_opacity_micromap".into()))
    }
}
