//! System values, the points where values cross a stage's boundary, and what each value means at each point.

use crate::{Stage, Version, table};

/// How many indices `SV_Target` has.
pub const RENDER_TARGETS: u32 = 8;

table! {
    /// What a semantic names. The discriminants are DXIL's.
    ///
    /// A row has its name, its first shader model 6 minor version, and a letter for its [`Interpretation`] at each
    /// [`SignaturePoint`], in groups: vertex, hull, domain, geometry, pixel, compute, mesh, amplification.
    #[derive(Default)]
    SystemValue: (&'static str, u8, &'static [u8; 27]) {
        /// Any name that does not start with `SV_`.
        #[default]
        Arbitrary              => ("",                          0, b"AA --AAA AAA A-A A- - -AA -"),
        VertexId               => ("SV_VertexID",               0, b"S- ----- --- --- -- - --- -"),
        InstanceId             => ("SV_InstanceID",             0, b"SA --AA- -AA A-A A- - --- -"),
        Position               => ("SV_Position",               0, b"AS --SSA ASS S-S S- - -S- -"),
        RenderTargetArrayIndex => ("SV_RenderTargetArrayIndex", 0, b"AS --SSA ASS S-S S- - --S -"),
        ViewportArrayIndex     => ("SV_ViewportArrayIndex",     0, b"AS --SSA ASS S-S S- - --S -"),
        ClipDistance           => ("SV_ClipDistance",           0, b"AC --CCA ACC C-C C- - -C- -"),
        CullDistance           => ("SV_CullDistance",           0, b"AC --CCA ACC C-C C- - -C- -"),
        OutputControlPointId   => ("SV_OutputControlPointID",   0, b"-- -O--- --- --- -- - --- -"),
        DomainLocation         => ("SV_DomainLocation",         0, b"-- ----- O-- --- -- - --- -"),
        PrimitiveId            => ("SV_PrimitiveID",            0, b"-- OO--- O-- -HG G- - --S -"),
        GsInstanceId           => ("SV_GSInstanceID",           0, b"-- ----- --- -O- -- - --- -"),
        SampleIndex            => ("SV_SampleIndex",            0, b"-- ----- --- --- H- - --- -"),
        IsFrontFace            => ("SV_IsFrontFace",            0, b"-- ----- --- --G G- - --- -"),
        Coverage               => ("SV_Coverage",               0, b"-- ----- --- --- ON - --- -"),
        InnerCoverage          => ("SV_InnerCoverage",          0, b"-- ----- --- --- O- - --- -"),
        Target                 => ("SV_Target",                 0, b"-- ----- --- --- -T - --- -"),
        Depth                  => ("SV_Depth",                  0, b"-- ----- --- --- -N - --- -"),
        DepthLessEqual         => ("SV_DepthLessEqual",         0, b"-- ----- --- --- -N - --- -"),
        DepthGreaterEqual      => ("SV_DepthGreaterEqual",      0, b"-- ----- --- --- -N - --- -"),
        StencilRef             => ("SV_StencilRef",             0, b"-- ----- --- --- -N - --- -"),
        DispatchThreadId       => ("SV_DispatchThreadID",       0, b"-- ----- --- --- -- O O-- O"),
        GroupId                => ("SV_GroupID",                0, b"-- ----- --- --- -- O O-- O"),
        GroupIndex             => ("SV_GroupIndex",             0, b"-- ----- --- --- -- O O-- O"),
        GroupThreadId          => ("SV_GroupThreadID",          0, b"-- ----- --- --- -- O O-- O"),
        TessFactor             => ("SV_TessFactor",             0, b"-- ----F F-- --- -- - --- -"),
        InsideTessFactor       => ("SV_InsideTessFactor",       0, b"-- ----F F-- --- -- - --- -"),
        ViewId                 => ("SV_ViewID",                 1, b"O- OO--- O-- -O- O- - O-- -"),
        Barycentrics           => ("SV_Barycentrics",           1, b"-- ----- --- --- N- - --- -"),
        ShadingRate            => ("SV_ShadingRate",            4, b"-S --SS- -SS S-S S- - --S -"),
        CullPrimitive          => ("SV_CullPrimitive",          0, b"-- ----- --- --- O- - --N -"),
        StartVertexLocation    => ("SV_StartVertexLocation",    8, b"O- ----- --- --- -- - --- -"),
        StartInstanceLocation  => ("SV_StartInstanceLocation",  8, b"O- ----- --- --- -- - --- -"),
    }
}

table! {
    /// A place where values enter or leave a stage.
    ///
    /// A row has its name in the DXIL specification, its stage, its packing and the signature that holds its elements.
    SignaturePoint: (&'static str, Stage, Packing, Option<SignatureKind>) {
        VertexIn => ("VSIn", Stage::Vertex, Packing::InputAssembler, Some(SignatureKind::Input)),
        VertexOut => ("VSOut", Stage::Vertex, Packing::Vertex, Some(SignatureKind::Output)),
        /// Parameters of a patch constant function that are not patches.
        PatchConstantIn => ("PCIn", Stage::Hull, Packing::None, None),
        /// Parameters of a hull shader that are not patches.
        HullIn => ("HSIn", Stage::Hull, Packing::None, None),
        HullControlPointIn => ("HSCPIn", Stage::Hull, Packing::Vertex, Some(SignatureKind::Input)),
        HullControlPointOut => ("HSCPOut", Stage::Hull, Packing::Vertex, Some(SignatureKind::Output)),
        PatchConstantOut => ("PCOut", Stage::Hull, Packing::PatchConstant, Some(SignatureKind::PatchOrPrimitive)),
        /// The patch constants that a domain shader reads.
        DomainIn => ("DSIn", Stage::Domain, Packing::PatchConstant, Some(SignatureKind::PatchOrPrimitive)),
        DomainControlPointIn => ("DSCPIn", Stage::Domain, Packing::Vertex, Some(SignatureKind::Input)),
        DomainOut => ("DSOut", Stage::Domain, Packing::Vertex, Some(SignatureKind::Output)),
        GeometryVertexIn => ("GSVIn", Stage::Geometry, Packing::Vertex, Some(SignatureKind::Input)),
        /// Parameters of a geometry shader that are not vertices.
        GeometryIn => ("GSIn", Stage::Geometry, Packing::None, None),
        GeometryOut => ("GSOut", Stage::Geometry, Packing::Vertex, Some(SignatureKind::Output)),
        PixelIn => ("PSIn", Stage::Pixel, Packing::Vertex, Some(SignatureKind::Input)),
        PixelOut => ("PSOut", Stage::Pixel, Packing::Target, Some(SignatureKind::Output)),
        ComputeIn => ("CSIn", Stage::Compute, Packing::None, None),
        MeshIn => ("MSIn", Stage::Mesh, Packing::None, None),
        MeshOut => ("MSOut", Stage::Mesh, Packing::Vertex, Some(SignatureKind::Output)),
        MeshPrimitiveOut => ("MSPOut", Stage::Mesh, Packing::Vertex, Some(SignatureKind::PatchOrPrimitive)),
        AmplificationIn => ("ASIn", Stage::Amplification, Packing::None, None),
    }
}

/// One of an entry point's three signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SignatureKind {
    Input,
    Output,
    /// Patch constants, or a mesh shader's primitive attributes.
    PatchOrPrimitive,
}

/// How the elements of a signature get their registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    None,
    /// A row each, in order.
    InputAssembler,
    Vertex,
    PatchConstant,
    /// The row is the semantic index.
    Target,
}

table! {
    /// How a system value is treated at a signature point. A row has its letter in those of [`SystemValue`].
    Interpretation: u8 {
        NotAvailable => b'-',
        SystemValue => b'S',
        /// Generated by the system, and packed last.
        Generated => b'G',
        /// Like a user's semantic.
        Arbitrary => b'A',
        /// Read by an operation of its own, with no element.
        NotInSignature => b'O',
        /// Has an element but no register.
        NotPacked => b'N',
        Target => b'T',
        TessFactor => b'F',
        /// Has an element without a register, but is read by an operation of its own.
        Shadow => b'H',
        ClipCull => b'C',
    }
}

impl SystemValue {
    /// Looks up a semantic without its index, in any case. `None` for an unknown name that starts with `SV_`.
    pub fn from_name(name: &str) -> Option<SystemValue> {
        if !name.get(..3).is_some_and(|prefix| prefix.eq_ignore_ascii_case("SV_")) {
            return Some(SystemValue::Arbitrary);
        }
        SystemValue::ALL.iter().copied().find(|value| value.name().eq_ignore_ascii_case(name))
    }

    /// The usual spelling, such as `SV_Position`. Empty for [`Self::Arbitrary`].
    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn interpretation(self, point: SignaturePoint, model: Version) -> Interpretation {
        let &(_, first_minor, letters) = self.row();
        let letter = letters.iter().filter(|&&letter| letter != b' ').nth(point as usize);
        let found = Interpretation::ALL.iter().copied().find(|it| Some(it.row()) == letter);
        found.filter(|_| model >= Version::new(6, first_minor)).unwrap_or(Interpretation::NotAvailable)
    }

    pub fn is_depth(self) -> bool {
        matches!(self, SystemValue::Depth | SystemValue::DepthLessEqual | SystemValue::DepthGreaterEqual)
    }
}

/// Splits `TEXCOORD12` into its name and index. The index is 0 if absent, and wraps if huge.
pub fn split_index(semantic: &str) -> (&str, u32) {
    let name = semantic.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = semantic[name.len()..].bytes();
    let index = digits.fold(0, |index: i32, digit| index.saturating_mul(10).saturating_add((digit - b'0').into()));
    (name, index.cast_unsigned())
}

impl SignaturePoint {
    /// The point that the signature `kind` of `stage` describes, if the stage has that signature.
    pub fn of(stage: Stage, kind: SignatureKind) -> Option<SignaturePoint> {
        SignaturePoint::ALL.iter().copied().find(|point| point.stage() == stage && point.signature() == Some(kind))
    }

    /// The name in the DXIL specification, such as `VSIn`.
    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn stage(self) -> Stage {
        self.row().1
    }

    pub fn packing(self) -> Packing {
        self.row().2
    }

    /// The signature that holds this point's elements. The shadow elements of `GeometryIn` go to the input signature.
    pub fn signature(self) -> Option<SignatureKind> {
        self.row().3
    }

    /// Whether the shader reads the values, rather than writing them.
    pub fn is_input(self) -> bool {
        self.name().ends_with("In")
    }

    /// Whether elements keep their interpolation mode.
    pub fn needs_interpolation(self) -> bool {
        self.packing() == Packing::Vertex
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_ignore_case_and_index() {
        assert_eq!(split_index("sv_target12"), ("sv_target", 12));
        assert_eq!(SystemValue::from_name("sv_target"), Some(SystemValue::Target));
        assert_eq!(SystemValue::from_name("SV_Nothing"), None);
    }

    #[test]
    fn interpretation_depends_on_point_and_model() {
        let (old, new) = (Version::new(6, 0), Version::new(6, 1));
        assert_eq!(SystemValue::Position.interpretation(SignaturePoint::VertexIn, old), Interpretation::Arbitrary);
        assert_eq!(SystemValue::ViewId.interpretation(SignaturePoint::PixelIn, old), Interpretation::NotAvailable);
        assert_eq!(SystemValue::ViewId.interpretation(SignaturePoint::PixelIn, new), Interpretation::NotInSignature);
    }
}
