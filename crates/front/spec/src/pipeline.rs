//! What a shader can ask of the fixed parts of the pipeline. The numbers are Direct3D's.

use crate::numbered;

/// The number of output streams of a geometry shader.
pub const STREAM_COUNT: usize = 4;

/// The numbers of lanes that a shader accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WaveSize {
    /// The least, or the only one.
    pub min: u32,
    /// The greatest, or 0 if only `min` will do.
    pub max: u32,
    /// 0 for no preference.
    pub preferred: u32,
}

/// What a geometry shader takes in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputPrimitive(pub u32);

impl InputPrimitive {
    /// `point`
    pub const POINT: Self = Self(1);
    /// `line`
    pub const LINE: Self = Self(2);
    /// `triangle`
    pub const TRIANGLE: Self = Self(3);
    /// `lineadj`
    pub const LINE_ADJACENCY: Self = Self(6);
    /// `triangleadj`
    pub const TRIANGLE_ADJACENCY: Self = Self(7);

    /// An `InputPatch` of 1 to 32 points.
    pub const fn patch(control_points: u32) -> Self {
        Self(Self::TRIANGLE_ADJACENCY.0.saturating_add(control_points))
    }

    /// The number of points, if this is a patch.
    pub fn control_points(self) -> Option<u32> {
        self.0.checked_sub(Self::TRIANGLE_ADJACENCY.0).filter(|&points| points != 0)
    }
}

numbered! {
    /// What a geometry shader's stream holds.
    Topology { Undefined, PointList, LineList, LineStrip, TriangleList, TriangleStrip }
}

/// The state of a geometry shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GeometryState {
    /// The input primitive.
    pub primitive: InputPrimitive,
    /// `[maxvertexcount]`
    pub max_vertices: u32,
    /// `[instance]`, or 1.
    pub instances: u32,
    /// `Undefined` for a stream that is not active. All the others must agree.
    pub streams: [Topology; STREAM_COUNT],
}

impl GeometryState {
    /// A bit for each active stream.
    pub fn stream_mask(&self) -> u32 {
        self.streams.iter().rev().fold(0, |mask, &topology| mask << 1 | u32::from(topology != Topology::Undefined))
    }

    /// The topology that the active streams share.
    pub fn topology(&self) -> Topology {
        self.streams.into_iter().find(|&topology| topology != Topology::Undefined).unwrap_or_default()
    }

    /// Gives the streams in `mask` this topology, and makes the others inactive.
    pub fn set_streams(&mut self, mask: u32, topology: Topology) {
        self.streams =
            std::array::from_fn(|stream| if mask >> stream & 1 != 0 { topology } else { Topology::Undefined });
    }
}

numbered! {
    /// `[domain]`
    TessellatorDomain { Undefined, Isoline, Triangle, Quad }
}

numbered! {
    /// `[partitioning]`
    Partitioning { Undefined, Integer, Pow2, FractionalOdd, FractionalEven }
}

numbered! {
    /// `[outputtopology]` of a hull shader.
    TessellatorOutput { Undefined, Point, Line, TriangleCw, TriangleCcw }
}

numbered! {
    /// `[outputtopology]` of a mesh shader.
    MeshTopology { Undefined, Line, Triangle }
}

numbered! {
    /// How the rasteriser interpolates a value.
    Interpolation {
        Undefined, Constant, Linear, LinearCentroid, LinearNoperspective, LinearNoperspectiveCentroid, LinearSample,
        LinearNoperspectiveSample,
        /// The modifiers contradict each other.
        Invalid,
    }
}

impl Interpolation {
    /// Whether the pixel shader runs once per sample.
    pub fn is_per_sample(self) -> bool {
        matches!(self, Interpolation::LinearSample | Interpolation::LinearNoperspectiveSample)
    }
}
