//! Function attributes: which values they take, and which stages allow or need them.

use std::iter::repeat;
use std::ops::RangeInclusive;

use hlslc_hl::{Attribute, AttributeArgument, AttributeKind, Function, Program};
use hlslc_source::{Code, Diagnostic, Diagnostics};
use hlslc_spec::pipeline::{MeshTopology, Partitioning, TessellatorDomain, TessellatorOutput};
use hlslc_spec::{Options, Stage};

/// The strings that an attribute takes, and what each means.
pub type Choices<T> = &'static [(&'static str, T)];

pub(super) const DOMAINS: Choices<TessellatorDomain> =
    &[("tri", TessellatorDomain::Triangle), ("quad", TessellatorDomain::Quad), ("isoline", TessellatorDomain::Isoline)];

pub(super) const PARTITIONINGS: Choices<Partitioning> = &[
    ("integer", Partitioning::Integer),
    ("fractional_even", Partitioning::FractionalEven),
    ("fractional_odd", Partitioning::FractionalOdd),
    ("pow2", Partitioning::Pow2),
];

/// What each topology means to a hull shader and to a mesh shader.
pub(super) const TOPOLOGIES: Choices<(TessellatorOutput, MeshTopology)> = &[
    ("point", (TessellatorOutput::Point, MeshTopology::Undefined)),
    ("line", (TessellatorOutput::Line, MeshTopology::Line)),
    ("triangle", (TessellatorOutput::Undefined, MeshTopology::Triangle)),
    ("triangle_cw", (TessellatorOutput::TriangleCw, MeshTopology::Undefined)),
    ("triangle_ccw", (TessellatorOutput::TriangleCcw, MeshTopology::Undefined)),
];

const CONTROL_POINTS: RangeInclusive<u32> = 1..=32;
const WAVE_SIZES: RangeInclusive<u32> = 4..=128;
const WAVE_SIZE_MODEL: u8 = 6;
const WAVE_RANGE_MODEL: u8 = 8;

/// Each attribute that belongs to some stages, with the stages that allow it and those that need it.
const STAGE_RULES: [(AttributeKind, &[Stage], &[Stage]); 12] = {
    use AttributeKind as Kind;
    use Stage::*;
    [
        (Kind::NumThreads, &[Compute, Mesh, Amplification, Node], &[Compute, Mesh, Amplification]),
        (Kind::MaxVertexCount, &[Geometry], &[Geometry]),
        (Kind::PatchConstantFunc, &[Hull], &[Hull]),
        (Kind::OutputControlPoints, &[Hull], &[Hull]),
        (Kind::Domain, &[Hull, Domain], &[Hull, Domain]),
        (Kind::Partitioning, &[Hull], &[Hull]),
        (Kind::OutputTopology, &[Hull, Mesh], &[Hull, Mesh]),
        (Kind::Instance, &[Geometry], &[]),
        (Kind::MaxTessFactor, &[Hull], &[]),
        (Kind::ClipPlanes, &[Vertex], &[]),
        (Kind::EarlyDepthStencil, &[Pixel], &[]),
        (Kind::WaveSize, &[Compute, Node], &[]),
    ]
};

/// With one of these, another stage gets only a warning.
const IGNORABLE: [AttributeKind; 2] = [AttributeKind::Partitioning, AttributeKind::OutputTopology];

pub fn text_argument<'a>(program: &'a Program, attribute: &Attribute) -> &'a str {
    if let Some(&AttributeArgument::String(text)) = attribute.arguments.first() { program.text(text) } else { "" }
}

/// The argument at `position` as an integer, or 0.
pub fn integer_argument(attribute: &Attribute, position: usize) -> u32 {
    match attribute.arguments.get(position) {
        Some(&AttributeArgument::Integer(value)) => value as u32,
        Some(&AttributeArgument::Float(value)) => value as u32,
        _ => 0,
    }
}

fn choose<T: Copy>(choices: Choices<T>, text: &str) -> Option<T> {
    choices.iter().find(|choice| choice.0 == text).map(|choice| choice.1)
}

/// Checks the attributes of every function, the entry point or not.
pub(crate) fn check_values(program: &Program, options: &Options, diagnostics: &mut Diagnostics) {
    let attributes =
        program.functions.iter().flat_map(|(_, function)| function.attributes.iter().zip(repeat(function)));
    for (attribute, function) in attributes {
        let text = text_argument(program, attribute);
        check_repeat(attribute, function, diagnostics);
        let problem = match attribute.kind {
            AttributeKind::OutputControlPoints if !CONTROL_POINTS.contains(&integer_argument(attribute, 0)) => {
                Some("a patch has from 1 to 32 control points".to_owned())
            }
            AttributeKind::Domain => unknown_choice(DOMAINS, text),
            AttributeKind::Partitioning => unknown_choice(PARTITIONINGS, text),
            AttributeKind::OutputTopology => unknown_choice(TOPOLOGIES, text),
            AttributeKind::Shader if Stage::from_name(text).is_none() => {
                Some(format!("'{text}' is not a kind of shader"))
            }
            AttributeKind::WaveSize => wave_size_problem(attribute, options).map(str::to_owned),
            _ => None,
        };
        if let Some(message) = problem {
            diagnostics.error(Code::AttributeValue, attribute.span, message);
        }
    }
}

/// A function has one kind of shader and one wave size, and a range of sizes is more than one.
fn check_repeat(attribute: &Attribute, function: &Function, diagnostics: &mut Diagnostics) {
    if !matches!(attribute.kind, AttributeKind::Shader | AttributeKind::WaveSize) {
        return;
    }
    let last = function.attributes.iter().rfind(|other| other.kind == attribute.kind);
    if let Some(last) = last.filter(|last| last.arguments != attribute.arguments) {
        let error =
            Diagnostic::error(Code::ConflictingAttributes, attribute.span, "this attribute contradicts a later one");
        diagnostics.report(error.with_label(last.span, "the later one is here"));
    }
    if matches!(attribute.arguments[..], [least, greatest, ..] if least == greatest) {
        diagnostics.warning(Code::WaveSizeRange, attribute.span, "this range has one size; write just that");
    }
}

/// What is wrong with `text`, unless it is one of `choices`.
pub fn unknown_choice<T: Copy>(choices: Choices<T>, text: &str) -> Option<String> {
    let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
    choose(choices, text).is_none().then(|| format!("'{text}' is not one of: {}", names()))
}

fn wave_size_problem(attribute: &Attribute, options: &Options) -> Option<&'static str> {
    let count = attribute.arguments.len();
    let [least, greatest, preferred] = [0, 1, 2].map(|position| integer_argument(attribute, position));
    if [least, greatest, preferred].iter().take(count).any(|size| !size.is_power_of_two() || !WAVE_SIZES.contains(size))
    {
        Some("a wave size must be a power of two from 4 to 128")
    } else if count > 1 && greatest < least {
        Some("the greatest wave size is less than the least")
    } else if count > 2 && !(least..=greatest).contains(&preferred) {
        Some("the preferred wave size must lie between the least and the greatest")
    } else if !options.profile.has_model(WAVE_SIZE_MODEL) {
        Some("WaveSize needs shader model 6.6")
    } else if count > 1 && !options.profile.has_model(WAVE_RANGE_MODEL) {
        Some("a range of wave sizes needs shader model 6.8")
    } else {
        None
    }
}

/// The attributes of one function.
#[derive(Clone, Copy)]
pub struct Attributes<'a> {
    pub program: &'a Program,
    pub function: &'a Function,
}

impl<'a> Attributes<'a> {
    /// Of repeated attributes the last counts, as in DXC.
    pub fn find(self, kind: AttributeKind) -> Option<&'a Attribute> {
        self.function.attributes.iter().rfind(|attribute| attribute.kind == kind)
    }

    pub fn integer(self, kind: AttributeKind) -> Option<u32> {
        self.find(kind).map(|attribute| integer_argument(attribute, 0))
    }

    pub fn triple(self, kind: AttributeKind) -> Option<[u32; 3]> {
        self.find(kind).map(|attribute| [0, 1, 2].map(|axis| integer_argument(attribute, axis)))
    }

    pub fn choice<T: Copy + Default>(self, kind: AttributeKind, choices: Choices<T>) -> T {
        self.find(kind)
            .and_then(|attribute| choose(choices, text_argument(self.program, attribute)))
            .unwrap_or_default()
    }

    /// Checks that the function can be an entry point of `stage`.
    pub(super) fn check_stage(self, stage: Stage, options: &Options, diagnostics: &mut Diagnostics) {
        for attribute in self.function.attributes.iter().filter(|attribute| attribute.kind == AttributeKind::Shader) {
            let declared = Stage::from_name(text_argument(self.program, attribute));
            if let Some(declared) = declared.filter(|&declared| declared != stage) {
                let message =
                    format!("a {} shader cannot be compiled with a {} profile", declared.name(), stage.name());
                diagnostics.error(Code::StageConflict, attribute.span, message);
            }
        }
        // In Vulkan either stage of tessellation may say how a patch is divided, and no attribute is out of place.
        let is_vulkan = options.vulkan.is_some();
        let is_optional = |kind| is_vulkan && matches!(kind, AttributeKind::Domain | AttributeKind::Partitioning);
        for (kind, _, required) in STAGE_RULES {
            if required.contains(&stage) && !is_optional(kind) && self.find(kind).is_none() {
                let message = format!("a {} entry point needs the attribute '{}'", stage.name(), kind.name());
                diagnostics.error(Code::MissingAttribute, self.function.result.span, message);
            }
        }
        for (kind, allowed, _) in STAGE_RULES {
            let Some(attribute) = self.find(kind).filter(|_| !allowed.contains(&stage)) else { continue };
            let name = if kind == AttributeKind::WaveSize { "WaveSize" } else { kind.name() };
            let message = format!("the attribute '{name}' does not apply to a {} shader", stage.name());
            if IGNORABLE.contains(&kind) || is_vulkan {
                diagnostics.warning(Code::IgnoredAttributes, attribute.span, message);
            } else {
                diagnostics.error(Code::AttributeStage, attribute.span, message);
            }
        }
    }
}
