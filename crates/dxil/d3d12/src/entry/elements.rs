//! Turns the pieces of parameters into signature elements, as their semantics and signature points say.

use crate::declare::component_type;
use hlslc_dxil::{ComponentType, Interpolation, SignatureElement, Signatures};
use hlslc_hl::interface::Port;
use hlslc_hl::{AttributeArgument, AttributeKind, Program, Scalar, Semantic, TypeId, Variable};
use hlslc_source::{Code, Diagnostic, Diagnostics, Span, did_you_mean};
use hlslc_spec::Options;
use hlslc_spec::semantic::{Interpretation, RENDER_TARGETS, SignatureKind, SignaturePoint, SystemValue, split_index};
use smallvec::{SmallVec, smallvec};

use super::flatten::{Cell, Piece, flatten};
use super::legacy_semantics;
use crate::{ClipPlane, Slot};
use hlslc_interface::Attributes;

const ROW_COMPONENTS: u32 = 4;

/// Where one parameter or result crosses the stage's boundary.
#[derive(Clone, Copy)]
pub(super) struct Crossing<'a> {
    pub variable: &'a Variable,
    /// The type of one vertex or primitive, if the variable has several.
    pub ty: TypeId,
    pub point: SignaturePoint,
    pub stream: u8,
    /// The name of the function.
    pub function_span: Span,
    /// Whether the elements exist already, as a patch constant function's patches do.
    pub is_shared: bool,
}

/// What is wrong with a piece.
type Problem = (Code, String);
type Meaning = (SystemValue, Interpretation);

impl Crossing<'_> {
    fn direction(self) -> &'static str {
        if self.point.is_input() { "input" } else { "output" }
    }

    /// Reports on the function, as the declaration of a field may serve other entry points well.
    fn refusal(self, piece: &Piece, (code, message): Problem) -> Diagnostic {
        let (error, declared) = (Diagnostic::error(code, self.function_span, message), piece.variable.span);
        if declared == self.function_span { error } else { error.with_label(declared, "declared here") }
    }
}

pub(super) struct SignatureBuilder<'a> {
    program: &'a Program,
    options: &'a Options,
    diagnostics: &'a mut Diagnostics,
    signatures: Signatures,
    spans: [Vec<Span>; 3],
    reads_coverage: bool,
}

impl<'a> SignatureBuilder<'a> {
    pub fn new(program: &'a Program, options: &'a Options, diagnostics: &'a mut Diagnostics) -> Self {
        let (signatures, spans) = Default::default();
        SignatureBuilder { program, options, diagnostics, signatures, spans, reads_coverage: false }
    }

    pub fn finish(self) -> (Signatures, [Vec<Span>; 3]) {
        (self.signatures, self.spans)
    }

    /// Adds the elements of a parameter or result, and returns the slot of each of its leaves.
    pub fn add(&mut self, crossing: Crossing) -> Vec<Slot> {
        if self.program.types.leaf_count(crossing.ty) > Port::MOST_LEAVES {
            self.diagnostics.error(Code::SignatureTooLarge, crossing.variable.span, "this does not fit in a signature");
            return Vec::new();
        }
        let flattened = flatten(self.program, self.options, crossing.variable, crossing.ty);
        for semantic in flattened.overridden {
            let message = format!("an outer semantic overrides '{}'", self.program.text(semantic.name));
            self.diagnostics.warning(Code::InlineAsm, semantic.span, message);
        }
        let add = |piece| self.add_piece(crossing, piece).map_err(|error| self.diagnostics.report(error)).ok();
        let starts: SmallVec<[_; 16]> = flattened.pieces.iter().map(add).collect();
        let slot = |cell: Cell| Some(self.slot_of(cell, starts[cell.piece]?));
        flattened.cells.iter().map(|cell| cell.and_then(slot).unwrap_or(Slot::None)).collect()
    }

    /// `start` is the slot of the first scalar of the cell's piece.
    fn slot_of(&self, Cell { row, column, .. }: Cell, start: Slot) -> Slot {
        match start {
            Slot::Element { signature, id, precise, .. } => {
                let is_target = self.signatures[signature].elements[id as usize].system_value == SystemValue::Target;
                let (id, row) = if is_target { (id - row, 0) } else { (id, row) };
                Slot::Element { signature, id, row, column, precise }
            }
            Slot::System { value, .. } => Slot::System { value, component: column },
            Slot::None => Slot::None,
        }
    }

    /// Adds an `SV_ClipDistance` for each plane that the entry point names.
    pub fn add_clip_planes(&mut self, attributes: Attributes) -> Vec<ClipPlane> {
        let Some(attribute) = attributes.find(AttributeKind::ClipPlanes) else { return Vec::new() };
        let is_position = |element: &SignatureElement| {
            element.system_value == SystemValue::Position && u32::from(element.columns) == ROW_COMPONENTS
        };
        if !attribute.arguments.is_empty() && !self.signatures.output.elements.iter().any(is_position) {
            let message = "clip planes need an SV_Position output of four components";
            self.diagnostics.error(Code::ClipPlanesWithoutPosition, attributes.function.result.span, message);
        }
        let mut planes = Vec::new();
        for (index, argument) in (0..).zip(&attribute.arguments) {
            let &AttributeArgument::Place(place) = argument else { continue };
            let distance = SignatureElement {
                name: SystemValue::ClipDistance.name().to_owned(),
                system_value: SystemValue::ClipDistance,
                indices: smallvec![index],
                component: ComponentType::F32,
                interpolation: Interpolation::Linear,
                columns: 1,
                ..SignatureElement::default()
            };
            planes.push(ClipPlane { place, element: self.push(SignatureKind::Output, distance, attribute.span) });
        }
        planes
    }

    /// Gives the slot of the piece's first scalar.
    fn add_piece(&mut self, crossing: Crossing, piece: &Piece) -> Result<Slot, Diagnostic> {
        let Some((semantic, _)) = piece.inherited.semantic else {
            let name = self.program.text(piece.variable.name);
            let message = format!("the {} '{name}' needs a semantic", crossing.direction());
            return Err(crossing.refusal(piece, (Code::MissingSemantic, message)));
        };
        let name = split_index(self.program.text(semantic.name)).0;
        let meaning = self.interpret(crossing, piece, semantic)?;
        self.place(crossing, piece, name, meaning).map_err(|problem| crossing.refusal(piece, problem))
    }

    fn place(&mut self, crossing: Crossing, piece: &Piece, name: &str, meaning: Meaning) -> Result<Slot, Problem> {
        let ((value, interpretation), span) = (meaning, piece.variable.span);
        if piece.columns > ROW_COMPONENTS {
            return Err((Code::SignatureType, format!("'{name}' has more than four components")));
        }
        if matches!(interpretation, Interpretation::NotInSignature | Interpretation::Shadow) {
            self.check_system_input(piece, value)?;
            if interpretation == Interpretation::Shadow {
                self.push(SignatureKind::Input, element(crossing, piece, name, value)?, span);
            }
            return Ok(Slot::System { value, component: 0 });
        }
        let signature = crossing.point.signature().unwrap_or(SignatureKind::Input);
        let element = element(crossing, piece, name, value)?;
        let id = if crossing.is_shared {
            self.find_shared(signature, &element)?
        } else if value == SystemValue::Target {
            // An element for each row, the last row first, as DXC lists an array of render targets.
            let row = |&index| SignatureElement { indices: smallvec![index], ..element.clone() };
            piece.indices.iter().map(row).rfold(0, |_, row| self.push(signature, row, span))
        } else {
            self.push(signature, element, span)
        };
        Ok(Slot::Element { signature, id, row: 0, column: 0, precise: piece.inherited.precise })
    }

    /// What `semantic` means at this point.
    fn interpret(&mut self, crossing: Crossing, piece: &Piece, semantic: Semantic) -> Result<Meaning, Diagnostic> {
        let (point, profile) = (crossing.point, self.options.profile);
        let written = self.program.text(semantic.name);
        let legacy = || {
            legacy_semantics::meaning(semantic, profile.stage, point.is_input(), &self.program.names, self.diagnostics)
        };
        let value =
            self.options.backward_compatible.then(legacy).flatten().or(SystemValue::from_name(split_index(written).0));
        match value.map(|value| (value, value.interpretation(point, profile.model))) {
            Some((_, Interpretation::Arbitrary)) => Ok((SystemValue::Arbitrary, Interpretation::Arbitrary)),
            Some((_, Interpretation::NotAvailable)) | None => {
                let role = crossing.direction();
                let known = SystemValue::ALL.iter().filter(|_| value.is_none());
                let hint = did_you_mean(split_index(written).0, known.map(|value| value.name()));
                let message = format!("invalid semantic '{written}' for this {role} of a {profile} shader{hint}");
                Err(if crossing.variable.semantic.is_some() && point != SignaturePoint::PatchConstantIn {
                    Diagnostic::error(Code::InvalidSemantic, semantic.span, message)
                } else {
                    crossing.refusal(piece, (Code::InvalidSemantic, message))
                })
            }
            Some((SystemValue::Target, _)) if split_index(written).1 >= RENDER_TARGETS => {
                let message = format!("the index of SV_Target must be less than {RENDER_TARGETS}");
                Err(Diagnostic::error(Code::SemanticIndex, semantic.span, message))
            }
            Some(found) => Ok(found),
        }
    }

    fn check_system_input(&mut self, piece: &Piece, value: SystemValue) -> Result<(), Problem> {
        if piece.indices[..] != [0] {
            return Err((Code::InvalidSemantic, format!("{} has only the index 0", value.name())));
        }
        let is_coverage = matches!(value, SystemValue::Coverage | SystemValue::InnerCoverage);
        if is_coverage && std::mem::replace(&mut self.reads_coverage, true) {
            let message = "a pixel shader reads either SV_Coverage or SV_InnerCoverage, once".to_owned();
            return Err((Code::SemanticOverlap, message));
        }
        Ok(())
    }

    fn find_shared(&self, signature: SignatureKind, wanted: &SignatureElement) -> Result<u32, Problem> {
        let SignatureElement { name, indices, columns, .. } = wanted;
        let found = self.signatures[signature].elements.iter().position(|element| {
            element.name.eq_ignore_ascii_case(name)
                && element.indices.starts_with(indices)
                && element.columns >= *columns
        });
        let problem =
            || (Code::PatchMismatch, format!("the hull shader's control points have no '{name}' of this size"));
        found.map(|id| id as u32).ok_or_else(problem)
    }

    fn push(&mut self, signature: SignatureKind, element: SignatureElement, span: Span) -> u32 {
        self.spans[signature as usize].push(span);
        self.signatures[signature].add(element)
    }
}

fn element(crossing: Crossing, piece: &Piece, name: &str, value: SystemValue) -> Result<SignatureElement, Problem> {
    let (scalar, point, written) = (piece.numeric.scalar, crossing.point, piece.inherited.interpolation);
    if scalar.bits() == u64::BITS {
        return Err((Code::SignatureType, format!("'{name}' cannot have the 64-bit type {}", scalar.name())));
    }
    let component = match scalar {
        Scalar::Bool if value == SystemValue::IsFrontFace => ComponentType::U32,
        Scalar::Int8Packed | Scalar::Uint8Packed => ComponentType::U32,
        _ => component_type(scalar, piece.normalization),
    };
    let is_constant = matches!(written, Interpolation::Undefined | Interpolation::Constant);
    if point == SignaturePoint::MeshPrimitiveOut && !is_constant {
        return Err((Code::InvalidInterpolation, format!("the primitive attribute '{name}' cannot be interpolated")));
    }
    if (point, value, written) == (SignaturePoint::PixelIn, SystemValue::Position, Interpolation::Constant) {
        return Err((Code::InvalidInterpolation, "SV_Position cannot be 'nointerpolation'".to_owned()));
    }
    Ok(SignatureElement {
        name: if value == SystemValue::Arbitrary { name } else { value.name() }.to_owned(),
        system_value: value,
        indices: piece.indices.clone(),
        component,
        interpolation: interpolation(point, value, component, written),
        columns: piece.columns as u8,
        stream: crossing.stream,
        ..SignatureElement::default()
    })
}

/// The mode of an element on which `written` was written.
fn interpolation(
    point: SignaturePoint,
    value: SystemValue,
    component: ComponentType,
    written: Interpolation,
) -> Interpolation {
    use Interpolation::*;
    let is_position = value == SystemValue::Position;
    match written {
        _ if !point.needs_interpolation() => Undefined,
        _ if point == SignaturePoint::MeshPrimitiveOut => Constant,
        Undefined | Linear if is_position => LinearNoperspective,
        LinearCentroid if is_position => LinearNoperspectiveCentroid,
        LinearSample if is_position => LinearNoperspectiveSample,
        Undefined if matches!(component, ComponentType::F16 | ComponentType::F32) => Linear,
        Undefined => Constant,
        other => other,
    }
}
