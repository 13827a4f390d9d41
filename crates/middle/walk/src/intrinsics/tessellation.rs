//! The `Process...TessFactors` functions, which limit and round factors as the entry point's partitioning does.

use hlslc_hl::ScalarClass;
use hlslc_llvm::{FloatPredicate, Value};
use hlslc_source::Code;
use hlslc_spec::Math;
use hlslc_spec::intrinsic::recipe::{FactorDomain, FactorReduction};
use hlslc_spec::pipeline::Partitioning;

use super::Call;
use crate::{Leaves, Target, Walk};

const GREATEST_FACTOR: f32 = 64.0;

/// The least odd factor that makes an inner ring. Scaling alone does not take an inside factor below it.
const INNER_RING: f32 = 3.0;

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// `partitioning` is that of the hull shader, if there is one.
    pub fn tess_factors(
        &mut self,
        domain: FactorDomain,
        reduction: FactorReduction,
        partitioning: Option<Partitioning>,
        call: &Call,
    ) {
        let Some(partitioning) = partitioning else {
            return self.error(Code::WrongStage, format!("{} is only for hull shaders", call.intrinsic.name()));
        };
        let edge_inputs = if domain == FactorDomain::Isoline { &call.inputs[..] } else { &call.inputs[..1] };
        for (index, edges) in edge_inputs.iter().enumerate() {
            let limited: Leaves = edges.iter().map(|&edge| self.limit_factor(edge, partitioning)).collect();
            self.output_rounded(call, index, &limited, partitioning);
        }
        if domain == FactorDomain::Isoline {
            return;
        }
        let mut inside = self.inside_factors(&call.inputs[0], &call.inputs[1], reduction, partitioning);
        if domain == FactorDomain::Quad {
            inside.push(inside[0]);
        }
        self.output_rounded(call, 1, &inside, partitioning);
        self.output(call, 2, &inside);
    }

    fn output_rounded(&mut self, call: &Call, index: usize, factors: &[Value], partitioning: Partitioning) {
        let rounded = factors.iter().map(|&factor| match partitioning {
            Partitioning::Integer => self.builder.math(Math::Ceil, &[factor]),
            Partitioning::Pow2 => self.next_power_of_two(factor),
            _ => factor,
        });
        let rounded: Leaves = rounded.collect();
        self.output(call, index, &rounded);
    }

    /// One factor for each of `scales`, from an equal share of `edges`.
    fn inside_factors(
        &mut self,
        edges: &[Value],
        scales: &[Value],
        reduction: FactorReduction,
        partitioning: Partitioning,
    ) -> Leaves {
        let edges: Leaves = edges.iter().map(|&edge| self.bound(Math::FMax, edge, 1.0)).collect();
        let mut factors = Leaves::new();
        for (edges, &scale) in edges.chunks(edges.len() / scales.len()).zip(scales) {
            let (reduced, scale) = (self.reduce_factors(edges, reduction), self.clamp_between(scale, 0.0, 1.0));
            let scaled = self.builder.fmul(reduced, scale);
            let mut factor = self.limit_factor(scaled, partitioning);
            if partitioning == Partitioning::FractionalOdd {
                let fallback = if reduction == FactorReduction::Max { reduction } else { FactorReduction::Average };
                let unscaled = self.reduce_factors(edges, fallback);
                let unscaled = self.limit_factor(unscaled, partitioning);
                factor = self.keep_inner_ring(factor, unscaled);
            }
            factors.push(factor);
        }
        if let ([first, second], Partitioning::FractionalOdd) = (&factors[..], partitioning) {
            let greater = self.builder.math(Math::FMax, &[*first, *second]);
            return factors.iter().map(|&factor| self.keep_inner_ring(factor, greater)).collect();
        }
        factors
    }

    /// `factor`, unless it is too small for an inner ring: then `fallback`, but no more than a ring needs.
    fn keep_inner_ring(&mut self, factor: Value, fallback: Value) -> Value {
        let fallback = self.bound(Math::FMin, fallback, INNER_RING);
        let is_too_small = self.compare_with(FloatPredicate::Olt, factor, INNER_RING);
        self.builder.select(is_too_small, fallback, factor)
    }

    fn reduce_factors(&mut self, edges: &[Value], reduction: FactorReduction) -> Value {
        let combined = edges[1..].iter().fold(edges[0], |earlier, &edge| match reduction {
            FactorReduction::Average => self.builder.fadd(earlier, edge),
            FactorReduction::Min => self.builder.math(Math::FMin, &[earlier, edge]),
            FactorReduction::Max => self.builder.math(Math::FMax, &[earlier, edge]),
        });
        if reduction == FactorReduction::Average { self.scale(combined, 1.0 / edges.len() as f32) } else { combined }
    }

    fn limit_factor(&mut self, factor: Value, partitioning: Partitioning) -> Value {
        match partitioning {
            Partitioning::FractionalEven => self.clamp_between(factor, 2.0, GREATEST_FACTOR),
            Partitioning::FractionalOdd => self.clamp_between(factor, 1.0, GREATEST_FACTOR - 1.0),
            _ => self.clamp_between(factor, 1.0, GREATEST_FACTOR),
        }
    }

    fn clamp_between(&mut self, x: Value, low: f32, high: f32) -> Value {
        let (low, high) = (self.like(x, low), self.like(x, high));
        self.clamp(x, low, high, ScalarClass::Float)
    }

    fn bound(&mut self, op: Math, x: Value, limit: f32) -> Value {
        let limit = self.like(x, limit);
        self.builder.math(op, &[x, limit])
    }
}
