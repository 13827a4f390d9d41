//! Sets of stages.

use crate::Stage;

/// A set of stages, with bit `n` for the stage numbered `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageSet(pub u32);

impl StageSet {
    pub const ALL: Self = Self((1 << (Stage::Node as u32 + 1)) - 1);
    pub const PIXEL: Self = Self::of(&[Stage::Pixel]);
    pub const VERTEX: Self = Self::of(&[Stage::Vertex]);
    pub const GEOMETRY: Self = Self::of(&[Stage::Geometry]);
    pub const HULL: Self = Self::of(&[Stage::Hull]);
    pub const DOMAIN: Self = Self::of(&[Stage::Domain]);
    pub const MESH: Self = Self::of(&[Stage::Mesh]);
    pub const AMPLIFICATION: Self = Self::of(&[Stage::Amplification]);
    pub const NODE: Self = Self::of(&[Stage::Node]);
    pub const ANY_HIT: Self = Self::of(&[Stage::AnyHit]);
    pub const PATCHES: Self = Self::HULL.with(&[Stage::Domain]);
    pub const PRIMITIVES: Self = Self::PATCHES.with(&[Stage::Geometry]);
    pub const GRAPHICS: Self = Self::PRIMITIVES.with(&[Stage::Vertex, Stage::Pixel, Stage::Mesh]);
    /// The stages that run in thread groups.
    pub const GROUPS: Self = Self::of(&[Stage::Compute, Stage::Mesh, Stage::Amplification, Stage::Node]);
    /// The stages whose lanes form quads.
    pub const QUADS: Self = Self::GROUPS.with(&[Stage::Library, Stage::Pixel]);
    pub const FEEDBACK_WRITERS: Self = Self::PIXEL.with(&[Stage::Library]);
    pub const INTERSECTION: Self = Self::of(&[Stage::Library, Stage::Intersection]);
    pub const HITS: Self = Self::INTERSECTION.with(&[Stage::AnyHit, Stage::ClosestHit]);
    /// The stages that have a current ray.
    pub const TRAVERSAL: Self = Self::HITS.with(&[Stage::Miss]);
    pub const RAYS: Self = Self::TRAVERSAL.with(&[Stage::RayGeneration, Stage::Callable]);
    pub const RAY_GENERATION: Self = Self::of(&[Stage::Library, Stage::RayGeneration]);
    pub const TRACERS: Self = Self::RAY_GENERATION.with(&[Stage::ClosestHit, Stage::Miss]);
    pub const CALLERS: Self = Self::TRACERS.with(&[Stage::Callable]);

    pub const fn of(stages: &[Stage]) -> Self {
        Self(0).with(stages)
    }

    pub const fn with(mut self, mut stages: &[Stage]) -> Self {
        while let [stage, rest @ ..] = stages {
            self.0 |= 1 << *stage as u32;
            stages = rest;
        }
        self
    }

    pub const fn contains(self, stage: Stage) -> bool {
        self.0 & 1 << stage as u32 != 0
    }

    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
