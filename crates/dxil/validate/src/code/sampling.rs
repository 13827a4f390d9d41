//! Rules for the operations that take a texture and a sampler.

use std::ops::RangeInclusive;

use hlslc_dxil::{DxilOp, OpCall, ResourceClass, ResourceKind};
use hlslc_llvm::Value;
use hlslc_source::Code;

use super::Checker;

const OFFSETS: RangeInclusive<i64> = -8..=7;
const BIASES: RangeInclusive<f32> = -16.0..=15.99;
const FIRST_COORDINATE: usize = 2;

struct Form {
    compares: bool,
    gathers: bool,
    coordinate_count: usize,
    offset_count: usize,
    bias_position: Option<usize>,
}

impl Form {
    fn of(op: DxilOp) -> Form {
        use DxilOp::*;
        let gathers = matches!(op, TextureGather | TextureGatherCmp | TextureGatherRaw);
        let (coordinate_count, offset_count) = match op {
            CalculateLOD => (3, 0),
            _ if gathers => (4, 2),
            _ => (4, 3),
        };
        let compares = matches!(
            op,
            SampleCmp | SampleCmpLevelZero | SampleCmpLevel | SampleCmpGrad | SampleCmpBias | TextureGatherCmp
        );
        let after_offsets = FIRST_COORDINATE + coordinate_count + offset_count;
        let bias_position = matches!(op, SampleBias | SampleCmpBias).then_some(after_offsets + usize::from(compares));
        Form { compares, gathers, coordinate_count, offset_count, bias_position }
    }

    fn accepts(&self, kind: ResourceKind) -> bool {
        use ResourceKind::*;
        match kind {
            Texture2D | Texture2DArray | TextureCube | TextureCubeArray => true,
            Texture1D | Texture1DArray => !self.gathers,
            Texture3D => !self.gathers && !self.compares,
            _ => false,
        }
    }
}

impl Checker<'_, '_> {
    pub(super) fn check_sampling(&mut self, call: OpCall<'_>) {
        let (form, name) = (Form::of(call.op), call.op.name());
        self.check_sampler(call, &form);
        let bias = form.bias_position.and_then(|position| self.llvm.constants.as_float_bits(call.arguments[position]));
        if let Some(bias) = bias.map(|bits| f32::from_bits(bits as u32)) {
            require!(
                self.report,
                BIASES.contains(&bias) || bias.is_nan(),
                Code::SampleBias,
                "a bias of {bias} is not from -16 to 15.99"
            );
        }
        let Some(texture) = self.properties(call.arguments[0]) else { return };
        if texture.class != ResourceClass::Srv || !form.accepts(texture.kind) {
            return refuse!(self.report, Code::ResourceKind, "`{name}` cannot read this kind of resource");
        }
        let (coordinates, rest) = call.arguments[FIRST_COORDINATE..].split_at(form.coordinate_count);
        if call.op == DxilOp::CalculateLOD {
            return self.check_coordinates(coordinates, texture.kind.dimension_count());
        }
        self.check_coordinates(coordinates, texture.kind.coordinate_count());
        self.check_offsets(&rest[..form.offset_count], texture.kind, form.gathers);
        let is_sampled = form.gathers || texture.component.bits() <= u32::BITS;
        require!(self.report, is_sampled, Code::TexelType, "`{name}` cannot read 64-bit elements");
        if !form.gathers && !texture.component.is_float() {
            require!(self.report, !form.compares, Code::TexelType, "`{name}` needs a texture of floats");
            self.require_model(7, "sampling a texture of integers");
        }
    }

    fn check_sampler(&mut self, call: OpCall<'_>, form: &Form) {
        let (Some(sampler), name) = (self.properties(call.arguments[1]), call.op.name()) else { return };
        require!(self.report, sampler.class == ResourceClass::Sampler, Code::ResourceKind, "`{name}` needs a sampler");
        if call.op == DxilOp::CalculateLOD && sampler.comparison {
            return self.require_model(8, "a level of detail from a comparison sampler");
        }
        let wanted = if form.compares { "SamplerComparisonState" } else { "SamplerState" };
        require!(self.report, sampler.comparison == form.compares, Code::SamplerMode, "`{name}` needs a `{wanted}`");
    }

    /// Checks that the first `count` of `coordinates` are defined, and no others.
    pub(super) fn check_coordinates(&mut self, coordinates: &[Value], count: u8) {
        for (position, &coordinate) in (0..).zip(coordinates) {
            match (position < count, self.is_undef(coordinate)) {
                (true, true) => {
                    refuse!(self.report, Code::UninitializedValue, "a coordinate or offset is not initialized")
                }
                (false, false) => {
                    refuse!(self.report, Code::ResourceAddress, "a resource is given too many coordinates or offsets")
                }
                _ => {}
            }
        }
    }

    /// Checks texel offsets, which may be left out altogether.
    pub(super) fn check_offsets(&mut self, offsets: &[Value], kind: ResourceKind, is_programmable: bool) {
        let count = kind.offset_count();
        if self.is_undef(offsets[0]) {
            return self.check_coordinates(offsets.get(count.into()..).unwrap_or_default(), 0);
        }
        self.check_coordinates(offsets, count);
        let is_free = is_programmable || self.module.profile().has_model(7);
        for &offset in offsets.iter().take(count.into()).filter(|_| !is_free) {
            match self.llvm.constants.as_signed(&self.llvm.types, offset) {
                Some(texels) => {
                    require!(
                        self.report,
                        OFFSETS.contains(&texels),
                        Code::TexelOffset,
                        "an offset of {texels} is not from -8 to 7"
                    );
                }
                None => self.require_model(7, "an offset that is not a constant"),
            }
        }
    }
}
