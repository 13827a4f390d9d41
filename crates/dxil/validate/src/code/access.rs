//! Rules for the operations that load, store or measure a resource.

use hlslc_dxil::{DxilOp, OpCall, ResourceClass, ResourceKind, ResourceProperties};
use hlslc_llvm::Value;
use hlslc_source::Code;

use super::Checker;

const ALL_COMPONENTS: u64 = 0xF;
const COORDINATE_COUNT: usize = 3;
const CBUFFER_ROW_SIZE: i64 = 16;

type Accepts = fn(&ResourceProperties) -> bool;

/// Which argument is the resource, and what it may be.
fn resource_argument(op: DxilOp) -> Option<(usize, Accepts)> {
    use DxilOp::*;
    use ResourceKind::*;
    fn is_uav(resource: &ResourceProperties) -> bool {
        resource.class == ResourceClass::Uav
    }
    fn is_raw(resource: &ResourceProperties) -> bool {
        matches!(resource.kind, RawBuffer | StructuredBuffer)
    }
    fn is_buffer(resource: &ResourceProperties) -> bool {
        is_raw(resource) || matches!(resource.kind, TypedBuffer | TBuffer)
    }
    let accepts: Accepts = match op {
        CBufferLoad | CBufferLoadLegacy => |it| it.class == ResourceClass::CBuffer,
        TextureLoad => |it| it.kind.is_texture() && !it.kind.is_cube(),
        TextureStore => |it| is_uav(it) && it.kind.is_texture() && !it.kind.is_cube(),
        TextureStoreSample => |it| is_uav(it) && it.kind.is_multisampled(),
        BufferLoad => is_buffer,
        BufferStore => |it| is_uav(it) && is_buffer(it),
        RawBufferLoad | RawBufferVectorLoad => is_raw,
        RawBufferStore | RawBufferVectorStore => |it| is_uav(it) && is_raw(it),
        AtomicBinOp | AtomicCompareExchange => is_uav,
        BufferUpdateCounter => |it| is_uav(it) && it.kind == StructuredBuffer,
        GetDimensions => |it| it.kind.is_texture() || is_buffer(it),
        Texture2DMSGetSamplePosition | BarrierByMemoryHandle => |_| true,
        TraceRay | HitObjectTraceRay | RayQueryTraceRayInline => |it| it.kind == AccelerationStructure,
        _ if op.is_feedback() => |it| it.kind.is_feedback(),
        _ => return None,
    };
    Some((usize::from(op == RayQueryTraceRayInline), accepts))
}

impl Checker<'_, '_> {
    pub(super) fn check_access(&mut self, call: OpCall<'_>) {
        let Some((position, accepts)) = resource_argument(call.op) else { return };
        let Some(resource) = self.properties(call.arguments[position]) else { return };
        if !accepts(&resource) {
            return refuse!(self.report, Code::ResourceKind, "`{}` cannot use this kind of resource", call.op.name());
        }
        let (kind, arguments) = (resource.kind, &call.arguments[1..]);
        match call.op {
            DxilOp::TextureLoad => self.check_texture_load(&resource, arguments),
            DxilOp::TextureStore | DxilOp::TextureStoreSample => {
                self.check_stored_values(kind, &arguments[COORDINATE_COUNT..])
            }
            DxilOp::CBufferLoad | DxilOp::CBufferLoadLegacy => self.check_cbuffer_load(call, resource.size),
            DxilOp::BufferLoad | DxilOp::RawBufferLoad | DxilOp::RawBufferVectorLoad => {
                self.check_element_offset(kind, arguments[1])
            }
            DxilOp::RawBufferVectorStore => {
                self.check_element_offset(kind, arguments[1]);
                require!(
                    self.report,
                    !self.is_undef(arguments[2]),
                    Code::UninitializedValue,
                    "a value stored to a UAV is not initialized"
                );
            }
            DxilOp::BufferStore | DxilOp::RawBufferStore => {
                self.check_element_offset(kind, arguments[1]);
                self.check_stored_values(kind, &arguments[2..]);
            }
            DxilOp::GetDimensions if !kind.is_texture() => {
                require!(self.report, self.is_undef(arguments[0]), Code::ResourceAddress, "a buffer has no mip levels");
            }
            DxilOp::BufferUpdateCounter => self.check_counter_update(call, resource),
            op if op.is_feedback() => arguments[..2].iter().for_each(|&handle| _ = self.properties(handle)),
            _ => {}
        }
    }

    /// Checks the use of field `index` of `dimensions`, in which a texture's count of levels or samples comes last.
    pub(super) fn check_dimension(&mut self, dimensions: Value, index: u32) {
        let call = self.op_call(dimensions).filter(|call| call.op == DxilOp::GetDimensions);
        if let Some(ResourceProperties { kind, .. }) = call.and_then(|call| self.properties(*call.arguments.first()?)) {
            let is_known = if kind.is_texture() { index < kind.size_count().into() || index == 3 } else { index == 0 };
            require!(self.report, is_known, Code::ResourceAddress, "this kind of resource has no dimension {index}");
        }
    }

    fn check_cbuffer_load(&mut self, call: OpCall<'_>, size: u32) {
        let unit = if call.op == DxilOp::CBufferLoadLegacy { CBUFFER_ROW_SIZE } else { 1 };
        if let Some(offset) = call.immediate(self.llvm, 1).map(|index| i64::from(index as i32) * unit) {
            let is_inside = size == 0 || offset < size.into();
            require!(
                self.report,
                is_inside,
                Code::OutOfBounds,
                "byte {offset} is outside a constant buffer of {size} bytes"
            );
        }
    }

    fn check_texture_load(&mut self, texture: &ResourceProperties, arguments: &[Value]) {
        let (level_or_sample, offsets) = (arguments[0], &arguments[1 + COORDINATE_COUNT..]);
        let is_uav = texture.class == ResourceClass::Uav;
        if texture.kind.is_multisampled() {
            self.check_coordinates(&[level_or_sample], 1);
        } else if is_uav {
            self.check_coordinates(&[level_or_sample], 0);
        }
        if is_uav {
            self.check_coordinates(offsets, 0);
        } else {
            self.check_offsets(offsets, texture.kind, false);
        }
    }

    /// Only a structured buffer is addressed by an offset within an element.
    fn check_element_offset(&mut self, kind: ResourceKind, offset: Value) {
        self.check_coordinates(&[offset], (kind == ResourceKind::StructuredBuffer).into());
    }

    /// Checks four values and the write mask that follows them.
    fn check_stored_values(&mut self, kind: ResourceKind, arguments: &[Value]) {
        let (values, rest) = arguments.split_at(ALL_COMPONENTS.count_ones() as usize);
        let Some(mask) = self.as_int(rest[0]) else {
            return refuse!(self.report, Code::OpImmediate, "a write mask must be a constant");
        };
        let is_prefix = (1..=ALL_COMPONENTS).contains(&mask) && (mask + 1).is_power_of_two();
        let is_allowed = if kind.is_typed() { mask == ALL_COMPONENTS } else { is_prefix };
        require!(self.report, is_allowed, Code::WriteMask, "this kind of resource cannot be written with mask {mask}");
        let defined = values.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(!self.is_undef(value)));
        require!(
            self.report,
            mask & !defined == 0,
            Code::UninitializedValue,
            "a value stored to a UAV is not initialized"
        );
        require!(self.report, defined & !mask == 0, Code::WriteMask, "a store has values that its mask leaves out");
    }

    fn check_counter_update(&mut self, call: OpCall<'_>, properties: ResourceProperties) {
        let Some(step) = self.llvm.constants.as_signed(&self.llvm.types, call.arguments[1]) else {
            return refuse!(self.report, Code::OpImmediate, "the step of a counter must be a constant");
        };
        require!(self.report, properties.has_counter, Code::Counter, "the buffer is declared without a counter");
        // From shader model 6.6, and in libraries, a counter may go both ways.
        let creation = self.op_call(call.arguments[0]).filter(|creation| creation.op == DxilOp::CreateHandle);
        let Some(resource) = creation.and_then(|creation| self.module.created_resource(self.body, creation)) else {
            return;
        };
        let name = &resource.name;
        let position = self.report.position;
        let (goes_up, first_position) =
            *self.shared.counter_directions.entry(resource.id).or_insert((step > 0, position));
        if goes_up != (step > 0) {
            for position in [first_position, position] {
                self.report.position = position;
                refuse!(self.report, Code::Counter, "the counter of `{name}` goes both up and down");
            }
        }
    }
}
