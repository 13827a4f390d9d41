//! What passes between the stages of ray tracing, and the intrinsics that start or end one.

use hlslc_hl::TypeId;
use hlslc_hl::interface::Entry;
use hlslc_llvm::Value;
use hlslc_source::Code;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::vulkan::Extension;
use hlslc_spec::{Orientation, Stage};
use hlslc_spirv_module::Id;
use hlslc_walk::{Call, Leaves, Operand, Place, Root};
use smallvec::SmallVec;
use spirv::{Decoration, Op, StorageClass};

use crate::lowerer::Lowerer;
use crate::template::{Effect, Instruction};
use crate::types::{Memory, Pointer, Rule};

/// The variable through which all values of one type go to other shaders.
#[derive(Clone, Copy)]
pub(super) struct Outgoing {
    class: StorageClass,
    ty: TypeId,
    variable: Id,
    location: u32,
}

impl Lowerer<'_> {
    fn has_nv_rays(&self) -> bool {
        self.target.options.allows(Extension::NvRayTracing)
    }

    /// The payload is worked on where it lies, so a shader that ends early has nothing to store.
    pub(super) fn run_ray_shader(&mut self, entry: &Entry) {
        let mut bindings = SmallVec::<[_; 2]>::new();
        for (id, parameter) in (0..).zip(&self.walk.program.functions[entry.main.function].parameters) {
            let (variable, is_payload) = (&self.walk.code.locals[parameter.local], id == 0);
            let (class, effect) = match entry.stage {
                _ if !is_payload => (StorageClass::HitAttributeKHR, Effect::Stable),
                Stage::Callable => (StorageClass::IncomingCallableDataKHR, Effect::Reads),
                _ => (StorageClass::IncomingRayPayloadKHR, Effect::Reads),
            };
            self.declare_payload(id, variable, class, self.walk.program.text(variable.name), effect);
            let place = Place::of(Root::Stage { id, is_writable: is_payload }, variable);
            bindings.push(match is_payload {
                true => self.alias(parameter.local, place),
                false => self.initialize(parameter.local, Some(Operand::Immutable(place))),
            });
        }
        self.invoke(entry.main.function, &bindings);
    }

    /// Whether the stage being built may call `intrinsic`. Reports it if not.
    fn check_ray_stage(&mut self, intrinsic: Intrinsic) -> bool {
        use Stage::*;
        let stages: &[Stage] = match intrinsic {
            Intrinsic::TraceRay => &[RayGeneration, ClosestHit, Miss],
            Intrinsic::CallShader => &[RayGeneration, ClosestHit, Miss, Callable],
            Intrinsic::ReportHit => &[Intersection],
            _ => &[AnyHit],
        };
        self.check_stage(intrinsic, stages)
    }

    fn outgoing(&mut self, class: StorageClass, ty: TypeId) -> Outgoing {
        let target = &mut self.walk.target;
        let known = target.stages.outgoing.iter().filter(|known| known.class == class);
        if let Some(&found) = known.clone().find(|known| known.ty == ty) {
            return found;
        }
        let (location, pointee) = (known.count() as u32, target.types.plain(&mut target.spirv, ty));
        let outgoing = Outgoing { class, ty, variable: target.spirv.variable(class, pointee), location };
        if class != StorageClass::HitAttributeKHR {
            target.spirv.decorate(outgoing.variable, Decoration::Location, &[location]);
        }
        target.stages.outgoing.push(outgoing);
        outgoing
    }

    /// `TraceRay`, `CallShader` and `ReportHit`. A payload is copied back; the attributes of a hit are not.
    pub(super) fn invoke_shaders(&mut self, call: &Call) -> Leaves {
        let ty = self.walk.code[call.arguments[call.arguments.len() - 1]].ty;
        if !self.check_ray_stage(call.intrinsic) || !self.check_payload_type(ty) {
            return self.undefined(call.result);
        }
        let class = match call.intrinsic {
            Intrinsic::TraceRay => StorageClass::RayPayloadKHR,
            Intrinsic::CallShader => StorageClass::CallableDataKHR,
            _ => StorageClass::HitAttributeKHR,
        };
        if class == StorageClass::HitAttributeKHR && *self.target.stages.hit_attributes.get_or_insert(ty) != ty {
            self.error(Code::PayloadType, "in SPIR-V all hits of one shader must have attributes of the same type");
        }
        let (inputs, last) = call.inputs.split_at(call.arguments.len() - 1);
        let leaves = call.destination.as_ref().map_or_else(|| last[0].clone(), |payload| self.load(payload));
        let (Outgoing { variable, location, .. }, is_nv) = (self.outgoing(class, ty), self.has_nv_rays());
        let function = self.target.function;
        let (mut code, types) = self.typed();
        // An instruction that does not name the variable does not keep it.
        if is_nv || class == StorageClass::HitAttributeKHR {
            code.spirv.keep_in_interface(function, variable);
        }
        let memory = Memory::new(Rule::Plain, Effect::Reads);
        let pointer = Pointer::new(code.reference(variable), &[], ty, Orientation::default(), memory);
        pointer.store(&mut code, types, None, &leaves);

        let inputs: SmallVec<[Value; 16]> = inputs.iter().flatten().copied().collect();
        let (uint, boolean) = (code.spirv.int(u32::BITS, false), code.spirv.bool());
        let start = match call.intrinsic {
            Intrinsic::TraceRay => {
                let (numbers, ray) = inputs[1..].split_at(5);
                let start = Instruction::new(if is_nv { Op::TraceNV } else { Op::TraceRayKHR }).descriptor(inputs[0]);
                let start = code.with_ray_flags(start, &numbers[..1]);
                start.values(numbers).values(&[code.vector(&ray[..3]), ray[3], code.vector(&ray[4..7]), ray[7]])
            }
            Intrinsic::CallShader => {
                Instruction::new(if is_nv { Op::ExecuteCallableNV } else { Op::ExecuteCallableKHR })
                    .value_as(inputs[0], uint)
            }
            _ => {
                let report = Instruction::new(Op::ReportIntersectionKHR).value(inputs[0]).value_as(inputs[1], uint);
                return Leaves::from_slice(&[report.result(boolean).write(&mut code)]);
            }
        };
        if is_nv { start.constant(location) } else { start.id(variable) }.write(&mut code);
        let mut returned = Leaves::new();
        pointer.load(&mut code, types, None, &mut returned);
        call.destination.iter().for_each(|payload| _ = self.store(payload, &returned));
        Leaves::new()
    }

    /// `IgnoreHit` and `AcceptHitAndEndSearch`.
    pub(super) fn exit_shader(&mut self, &Call { intrinsic, .. }: &Call) -> Leaves {
        if !self.check_ray_stage(intrinsic) {
            return Leaves::new();
        }
        self.copy_back_to_payload();
        let op = match (intrinsic, self.has_nv_rays()) {
            (Intrinsic::IgnoreHit, false) => Op::IgnoreIntersectionKHR,
            (Intrinsic::IgnoreHit, true) => Op::IgnoreIntersectionNV,
            (_, false) => Op::TerminateRayKHR,
            (_, true) => Op::TerminateRayNV,
        };
        Instruction::new(op).write(&mut self.emitter());
        self.end_path();
        Leaves::new()
    }

    pub(super) fn check_payload_type(&mut self, ty: TypeId) -> bool {
        let is_valid = self.types.as_struct(ty).is_some() && !self.types.has_object(ty);
        if !is_valid {
            self.error(Code::PayloadType, "a payload must be a struct of numbers");
        }
        is_valid
    }
}
