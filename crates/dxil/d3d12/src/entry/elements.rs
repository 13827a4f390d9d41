//! Turns the pieces of parameters into signature elements, as their semantics and signature points say.

use crate::declare::component_type;
use hlslc_dxil::{ComponentType, Interpolation, SignatureElement, Signatures};
use hlslc_hl::interface::Port;
use hlslc_hl::{AttributeArgument, AttributeKind, Program, Scalar, Semantic, TypeId, Variable};
use hlslc_source::{Code, Diagnostic, Diagnostics, Reported, Span, did_you_mean};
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

/// What a piece became.
#[derive(Clone, Copy)]
enum Target {
    Element {
        signature: SignatureKind,
        id: u32,
        precise: bool,
    },
    /// An element for each row, the last row first, as DXC lists an array of render targets.
    ElementPerRow {
        first_row_id: u32,
        precise: bool,
    },
    System(SystemValue),
}

impl Target {
    fn slot(self, Cell { row, column, .. }: Cell) -> Slot {
        match self {
            Target::Element { signature, id, precise } => Slot::Element { signature, id, row, column, precise },
            Target::ElementPerRow { first_row_id, precise } => {
                Slot::Element { signature: SignatureKind::Output, id: first_row_id - row, row: 0, column, precise }
            }
            Target::System(value) => Slot::System { value, component: column },
        }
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
        let targets: SmallVec<[_; 16]> =
            flattened.pieces.iter().map(|piece| self.add_piece(crossing, piece).ok()).collect();
        let slot =
            |cell: &Option<Cell>| cell.and_then(|cell| Some(targets[cell.piece]?.slot(cell))).unwrap_or(Slot::None);
        flattened.cells.iter().map(slot).collect()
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

    /// Reports on the function, as the declaration of a field may serve other entry points well.
    fn reject(&mut self, crossing: Crossing, piece: &Piece, code: Code, message: String) -> Reported {
        let error = Diagnostic::error(code, crossing.function_span, message);
        let is_result = piece.variable.span == crossing.function_span;
        self.diagnostics.report(if is_result { error } else { error.with_label(piece.variable.span, "declared here") })
    }

    fn add_piece(&mut self, crossing: Crossing, piece: &Piece) -> Result<Target, Reported> {
        let Some(semantic) = piece.semantic else {
            let role = if crossing.point.is_input() { "input" } else { "output" };
            let message = format!("the {role} '{}' needs a semantic", self.program.text(piece.variable.name));
            return Err(self.reject(crossing, piece, Code::MissingSemantic, message));
        };
        let name = split_index(self.program.text(semantic.name)).0;
        let (value, interpretation) = self.interpret(crossing, piece, semantic)?;
        if piece.columns > ROW_COMPONENTS {
            return Err(self.reject(
                crossing,
                piece,
                Code::SignatureType,
                format!("'{name}' has more than four components"),
            ));
        }
        if matches!(interpretation, Interpretation::NotInSignature | Interpretation::Shadow) {
            self.check_system_input(crossing, piece, value)?;
            if interpretation == Interpretation::Shadow {
                let element = self.element(crossing, piece, name, value)?;
                self.push(SignatureKind::Input, element, piece.variable.span);
            }
            return Ok(Target::System(value));
        }
        let signature = crossing.point.signature().unwrap_or(SignatureKind::Input);
        let element = self.element(crossing, piece, name, value)?;
        let precise = piece.precise;
        if crossing.is_shared {
            return self.find_shared(crossing, piece, signature, &element).map(|id| Target::Element {
                signature,
                id,
                precise,
            });
        }
        if value != SystemValue::Target {
            return Ok(Target::Element { signature, id: self.push(signature, element, piece.variable.span), precise });
        }
        let mut first_row_id = 0;
        for &index in piece.indices.iter().rev() {
            let row = SignatureElement { indices: smallvec![index], ..element.clone() };
            first_row_id = self.push(signature, row, piece.variable.span);
        }
        Ok(Target::ElementPerRow { first_row_id, precise })
    }

    /// What `semantic` means at this point.
    fn interpret(
        &mut self,
        crossing: Crossing,
        piece: &Piece,
        semantic: Semantic,
    ) -> Result<(SystemValue, Interpretation), Reported> {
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
                let role = if point.is_input() { "input" } else { "output" };
                let known = SystemValue::ALL.iter().filter(|_| value.is_none());
                let hint = did_you_mean(split_index(written).0, known.map(|value| value.name()));
                let message = format!("invalid semantic '{written}' for this {role} of a {profile} shader{hint}");
                Err(if crossing.variable.semantic.is_some() && point != SignaturePoint::PatchConstantIn {
                    self.diagnostics.error(Code::InvalidSemantic, semantic.span, message)
                } else {
                    self.reject(crossing, piece, Code::InvalidSemantic, message)
                })
            }
            Some((SystemValue::Target, _)) if split_index(written).1 >= RENDER_TARGETS => {
                let message = format!("the index of SV_Target must be less than {RENDER_TARGETS}");
                Err(self.diagnostics.error(Code::SemanticIndex, semantic.span, message))
            }
            Some(found) => Ok(found),
        }
    }

    fn check_system_input(&mut self, crossing: Crossing, piece: &Piece, value: SystemValue) -> Result<(), Reported> {
        if piece.indices[..] != [0] {
            return Err(self.reject(
                crossing,
                piece,
                Code::InvalidSemantic,
                format!("{} has only the index 0", value.name()),
            ));
        }
        let is_coverage = matches!(value, SystemValue::Coverage | SystemValue::InnerCoverage);
        if is_coverage && std::mem::replace(&mut self.reads_coverage, true) {
            let message = "a pixel shader reads either SV_Coverage or SV_InnerCoverage, once".to_owned();
            return Err(self.reject(crossing, piece, Code::SemanticOverlap, message));
        }
        Ok(())
    }

    fn element(
        &mut self,
        crossing: Crossing,
        piece: &Piece,
        name: &str,
        value: SystemValue,
    ) -> Result<SignatureElement, Reported> {
        let scalar = piece.numeric.scalar;
        if scalar.bits() == u64::BITS {
            let message = format!("'{name}' cannot have the 64-bit type {}", scalar.name());
            return Err(self.reject(crossing, piece, Code::SignatureType, message));
        }
        let component = match scalar {
            Scalar::Bool if value == SystemValue::IsFrontFace => ComponentType::U32,
            Scalar::Int8Packed | Scalar::Uint8Packed => ComponentType::U32,
            _ => component_type(scalar, piece.normalization),
        };
        let is_constant = matches!(piece.interpolation, Interpolation::Undefined | Interpolation::Constant);
        if crossing.point == SignaturePoint::MeshPrimitiveOut && !is_constant {
            let message = format!("the primitive attribute '{name}' cannot be interpolated");
            return Err(self.reject(crossing, piece, Code::InvalidInterpolation, message));
        }
        if (value, piece.interpolation) == (SystemValue::Position, Interpolation::Constant)
            && crossing.point == SignaturePoint::PixelIn
        {
            let message = "SV_Position cannot be 'nointerpolation'".to_owned();
            return Err(self.reject(crossing, piece, Code::InvalidInterpolation, message));
        }
        Ok(SignatureElement {
            name: if value == SystemValue::Arbitrary { name } else { value.name() }.to_owned(),
            system_value: value,
            indices: piece.indices.clone(),
            component,
            interpolation: interpolation(crossing.point, value, component, piece.interpolation),
            columns: piece.columns as u8,
            stream: crossing.stream,
            ..SignatureElement::default()
        })
    }

    fn find_shared(
        &mut self,
        crossing: Crossing,
        piece: &Piece,
        signature: SignatureKind,
        wanted: &SignatureElement,
    ) -> Result<u32, Reported> {
        let found = self.signatures[signature].elements.iter().position(|element| {
            element.name.eq_ignore_ascii_case(&wanted.name)
                && element.indices.starts_with(&wanted.indices)
                && element.columns >= wanted.columns
        });
        found.map(|id| id as u32).ok_or_else(|| {
            let message = format!("the hull shader's control points have no '{}' of this size", wanted.name);
            self.reject(crossing, piece, Code::PatchMismatch, message)
        })
    }

    fn push(&mut self, signature: SignatureKind, element: SignatureElement, span: Span) -> u32 {
        self.spans[signature as usize].push(span);
        self.signatures[signature].add(element)
    }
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
