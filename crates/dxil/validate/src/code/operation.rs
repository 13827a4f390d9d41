//! Rules for every call of a DXIL operation, and the way to those for each family.

use hlslc_dxil::op::{OpClass, OperandType, Overload};
use hlslc_dxil::{DxilOp, OpCall, Stage, function_name, overload_kind, overload_of};
use hlslc_llvm::{Function, FunctionId, InstId, TypeId, Types, Value};
use hlslc_source::Code;
use hlslc_spec::intrinsic::constants::{RAY_FLAG_FORCE_OMM_2_STATE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS};

use super::Checker;

const HALF_SIGN: u64 = 0x8000;
const HALF_INFINITY: u64 = 0x7C00;

impl Checker<'_, '_> {
    pub(super) fn check_operation(&mut self, inst: InstId, callee: FunctionId, arguments: &[Value]) {
        let opcode = arguments.first().and_then(|&opcode| self.as_int(opcode)?.try_into().ok());
        let Some(op) = opcode.and_then(DxilOp::from_opcode) else {
            return refuse!(
                self.report,
                Code::UnknownOp,
                "`{}` is called with no known opcode",
                self.llvm[callee].name
            );
        };
        if self.shared.checked_ops[callee.index()] != Some(op) {
            if !self.check_declaration(op, callee) {
                return;
            }
            self.shared.checked_ops[callee.index()] = Some(op);
        }
        if self.usage.first_use(op).is_none() {
            self.usage.ops.push((op, self.report.position));
            self.check_availability(op);
        }
        let call = OpCall { op, arguments: &arguments[1..] };
        if !matches!(op.class(), OpClass::Unary | OpClass::Binary | OpClass::Tertiary) {
            self.check_arguments(call);
        }
        self.check_family(inst, call);
    }

    /// Checks that `callee` is a function for `op`, and says whether its parameters can be relied on.
    fn check_declaration(&mut self, op: DxilOp, callee: FunctionId) -> bool {
        let (types, function, name) = (&self.llvm.types, &self.llvm[callee], op.name());
        let is_checked = self.shared.checked_ops[callee.index()].is_some_and(|other| other.class() == op.class());
        let overload = overload_of(types, op, function);
        let is_right = is_checked
            || function.body.params.len() == op.parameters().count() + 1
                && overload.is_some_and(|overload| is_function_of(types, op, overload, function));
        let Some(overload) = overload.filter(|_| is_right) else {
            refuse!(self.report, Code::OpFunction, "`{}` is not the function of `{name}`", function.name);
            return false;
        };
        let kind = overload_kind(types, types.scalar(overload));
        let is_allowed = match types.vector_len(overload) {
            Some(_) => op.overloads().contains_vector_of(kind) && self.module.profile().has_model(9),
            None => op.overloads().contains(kind) || op.overloads().only().is_some() && overload == TypeId::VOID,
        };
        require!(
            self.report,
            is_allowed,
            Code::OpOverload,
            "`{name}` is not defined for the type of `{}`",
            function.name
        );
        match (op.class(), kind) {
            (OpClass::AtomicBinOp | OpClass::AtomicCompareExchange, Overload::I64) => {
                self.require_model(6, "a 64-bit atomic operation");
            }
            (OpClass::RawBufferLoad | OpClass::RawBufferStore, Overload::I64 | Overload::F64) => {
                self.require_model(3, "a 64-bit buffer access");
            }
            (OpClass::IsSpecialFloat, Overload::F16) => self.require_model(9, "classifying a 16-bit float"),
            _ => {}
        }
        true
    }

    fn check_availability(&mut self, op: DxilOp) {
        let (profile, name) = (self.module.profile(), op.name());
        let is_library = self.module.is_library();
        let (model, is_lowered_later) = (op.first_model(), profile.is_offline() && op.has_older_form());
        require!(
            self.report,
            profile.model >= model || is_lowered_later,
            Code::ShaderModel,
            "`{name}` needs shader model {model}"
        );
        let is_offered = match op {
            DxilOp::CreateHandle => !is_library && !profile.has_model(6),
            DxilOp::CreateHandleForLib => is_library,
            _ => true,
        };
        require!(self.report, is_offered, Code::ShaderModel, "`{name}` is not used in {profile}");
        let reads_signature = matches!(op, DxilOp::Coverage | DxilOp::InnerCoverage | DxilOp::ViewID);
        if reads_signature || is_library && !op.stages().contains(Stage::Library) {
            self.require_entry(op);
        }
    }

    fn check_arguments(&mut self, call: OpCall<'_>) {
        use OperandType::{Handle, HitObject, NodeHandle, NodeRecordHandle};
        let name = call.op.name();
        call.op.parameters().zip(call.arguments).for_each(|(parameter, &argument)| {
            if parameter.immediate {
                let is_constant = argument.is_constant() && !self.is_undef(argument);
                require!(
                    self.report,
                    is_constant,
                    Code::OpImmediate,
                    "`{}` of `{name}` must be a constant",
                    parameter.name
                );
            } else if matches!(parameter.ty, Handle | NodeHandle | NodeRecordHandle | HitObject) {
                require!(
                    self.report,
                    !argument.is_constant(),
                    Code::UninitializedHandle,
                    "`{name}` is given a handle that is not initialized"
                );
                if matches!(parameter.ty, NodeHandle | NodeRecordHandle) {
                    self.check_node_handle(argument);
                }
            }
        });
    }

    fn check_family(&mut self, inst: InstId, call: OpCall<'_>) {
        use OpClass::*;
        match call.op.class() {
            Unary => self.check_domain(call),
            LoadInput
            | StoreOutput
            | LoadOutputControlPoint
            | LoadPatchConstant
            | StorePatchConstant
            | EvalSnapped
            | EvalSampleIndex
            | EvalCentroid
            | AttributeAtVertex => self.check_signature_access(call),
            StoreVertexOutput | StorePrimitiveOutput => {
                self.check_signature_access(call);
                self.mesh_calls.push((call.op, inst));
            }
            SetMeshOutputCounts | EmitIndices | GetMeshPayload | DispatchMesh => self.mesh_calls.push((call.op, inst)),
            DomainLocation | OutputControlPointID | EmitStream | CutStream | EmitThenCutStream | ThreadId | GroupId
            | ThreadIdInGroup => self.check_stage_value(call),
            Barrier | BarrierByMemoryType | BarrierByMemoryHandle | BarrierByNodeRecordHandle => {
                self.check_barrier(call)
            }
            CreateHandle => self.check_handle_creation(call),
            AnnotateHandle => self.check_annotation(call),
            Sample | SampleBias | SampleLevel | SampleGrad | SampleCmp | SampleCmpLevelZero | SampleCmpLevel
            | SampleCmpGrad | SampleCmpBias | TextureGather | TextureGatherCmp | TextureGatherRaw | CalculateLOD => {
                self.check_sampling(call);
            }
            MaybeReorderThread
            | HitObjectTraceRay
            | HitObjectFromRayQuery
            | HitObjectFromRayQueryWithAttrs
            | HitObjectMakeMiss
            | HitObjectInvoke
            | HitObjectStateVector
            | HitObjectStateMatrix
            | HitObjectSetShaderTableIndex
            | HitObjectLoadLocalRootTableConstant => self.check_hit_object(call),
            AllocateRayQuery2 => self.check_query_flags(call),
            CheckAccessFullyMapped => {
                let is_status = self.is_status(call.arguments[0]);
                require!(
                    self.report,
                    is_status,
                    Code::AccessStatus,
                    "only the status of a resource access can be checked"
                );
            }
            _ => self.check_access(call),
        }
    }

    fn check_query_flags(&mut self, call: OpCall<'_>) {
        let has_flag = |position, flag: u32| call.immediate(self.llvm, position).is_some_and(|flags| flags & flag != 0);
        let is_allowed = !has_flag(0, RAY_FLAG_FORCE_OMM_2_STATE) || has_flag(1, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS);
        require!(
            self.report,
            is_allowed,
            Code::RayQueryFlags,
            "a ray query forces a state on micromaps that it does not allow"
        );
    }

    /// Refuses a constant that a function has no value for.
    fn check_domain(&mut self, call: OpCall<'_>) {
        let argument = call.arguments[0];
        let Some(bits) = self.llvm.constants.as_float_bits(argument) else { return };
        let is_infinite = match self.type_of(argument) {
            TypeId::HALF => bits & !HALF_SIGN == HALF_INFINITY,
            _ => f32::from_bits(bits as u32).is_infinite(),
        };
        let has_limit = !matches!(call.op, DxilOp::Asin | DxilOp::Acos | DxilOp::Log) && !call.op.is_gradient();
        require!(
            self.report,
            has_limit || !is_infinite,
            Code::InfiniteArgument,
            "`{}` is given infinity",
            call.op.name()
        );
    }
}

fn is_function_of(types: &Types, op: DxilOp, overload: TypeId, function: &Function) -> bool {
    // Linking can leave a suffix on the name of a struct, and so on the name of a function overloaded on it.
    let is_scalar = overload != TypeId::VOID && types.scalar_bits(types.scalar(overload)).is_some();
    let expected = function_name(types, op.class(), if is_scalar { overload } else { TypeId::VOID });
    function.name.strip_prefix(&expected).is_some_and(|rest| rest.is_empty() || !is_scalar && rest.starts_with('.'))
}
