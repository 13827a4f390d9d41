//! Rules for signatures: their elements, their registers, and what a pixel shader may combine.

use hlslc_dxil::{ComponentType, EntryPoint, Interpolation, Module, STREAM_COUNT, Signature, SignatureElement};
use hlslc_dxil::{ShaderFlags, Signatures, Stage, SystemValue};
use hlslc_source::Code;
use hlslc_spec::semantic::{Interpretation, Packing, SignaturePoint};

use crate::{Report, semantics};

const REGISTER_COUNT: u32 = 32;

const MAX_SEMANTIC_LEN: usize = 64;
const MAX_DISTANCE_REGISTERS: u32 = 2;

pub(crate) fn check(module: &Module, entry: &EntryPoint, report: &mut Report) {
    for kind in Signatures::KINDS {
        let signature = &entry.signatures[kind];
        if signature.elements.is_empty() {
            continue;
        }
        let Some(point) = SignaturePoint::of(entry.stage(), kind) else {
            refuse!(report, Code::StageSignature, "a {} shader cannot have this signature", entry.stage().name());
            continue;
        };
        signature.elements.iter().for_each(|element| check_element(module, point, element, report));
        check_semantic_overlaps(signature, report);
        check_registers(module, point, signature, report);
    }
    if entry.stage() == Stage::Pixel {
        check_pixel_shader(&entry.signatures, report);
        let lacks_room = module.flags.contains(ShaderFlags::VIEW_ID) && !has_room_for_view(&entry.signatures.input);
        require!(report, !lacks_room, Code::PixelInputs, "the inputs leave no register for `SV_ViewID`");
    }
}

fn check_element(module: &Module, point: SignaturePoint, element: &SignatureElement, report: &mut Report) {
    let name = &element.name;
    let has_name = (1..=MAX_SEMANTIC_LEN).contains(&name.len());
    require!(report, has_name, Code::SemanticName, "`{name}` must have from 1 to {MAX_SEMANTIC_LEN} characters");
    let stream_count = if point == SignaturePoint::GeometryOut { STREAM_COUNT } else { 1 };
    require!(
        report,
        usize::from(element.stream) < stream_count,
        Code::StreamIndex,
        "`{name}` is in no stream of the shader"
    );
    let is_allowed = element.stream == 0 || !module.is_library() || module.profile().is_offline();
    require!(report, is_allowed, Code::StreamIndex, "in a library, `{name}` must be in the first stream");
    let is_scalar = element.component != ComponentType::Invalid;
    require!(report, is_scalar, Code::SemanticType, "`{name}` has a type that a signature cannot hold");
    check_interpolation(point, element, report);

    let Some(named) = SystemValue::from_name(name) else {
        return refuse!(report, Code::SemanticName, "`{name}` is not a system value");
    };
    // A geometry shader's primitive id is listed with its vertices.
    let is_primitive_id = point == SignaturePoint::GeometryVertexIn && named == SystemValue::PrimitiveId;
    let meaning_at = if is_primitive_id { SignaturePoint::GeometryIn } else { point };
    let interpretation = named.interpretation(meaning_at, module.profile().model);
    let meaning = if interpretation == Interpretation::Arbitrary { SystemValue::Arbitrary } else { named };
    require!(report, element.system_value == meaning, Code::SemanticName, "`{name}` is recorded as another semantic");
    if matches!(interpretation, Interpretation::NotAvailable | Interpretation::NotInSignature) {
        return refuse!(report, Code::SemanticStage, "`{name}` is not allowed in {}", point.name());
    }
    semantics::check(element, report);
    let is_packed = !matches!(interpretation, Interpretation::NotPacked | Interpretation::Shadow);
    let has_register = element.location.is_some();
    require!(report, has_register || !is_packed, Code::SignaturePacking, "`{name}` has no register");
    require!(report, is_packed || !has_register, Code::SignaturePacking, "`{name}` must not have a register");
    if let Some(location) = element.location.filter(|_| point.packing() == Packing::Target) {
        let is_in_place = location.column == 0 && element.indices.first() == Some(&location.row);
        require!(report, is_in_place, Code::SignaturePacking, "`{name}` must start the register of its index");
    }
}

fn check_interpolation(point: SignaturePoint, element: &SignatureElement, report: &mut Report) {
    let (name, mode) = (&element.name, element.interpolation);
    require!(report, mode != Interpolation::Invalid, Code::InterpolationMode, "the modifiers of `{name}` conflict");
    let is_interpolated = !matches!(mode, Interpolation::Undefined | Interpolation::Constant);
    if !point.needs_interpolation() {
        require!(
            report,
            mode == Interpolation::Undefined,
            Code::InterpolationMode,
            "`{name}` is not interpolated here"
        );
    } else if point == SignaturePoint::MeshPrimitiveOut {
        require!(
            report,
            mode == Interpolation::Constant,
            Code::InterpolationMode,
            "`{name}` must be `nointerpolation`"
        );
    } else if !element.component.is_float() {
        require!(report, !is_interpolated, Code::InterpolationMode, "`{name}` must be `nointerpolation`");
    }
}

fn check_semantic_overlaps(signature: &Signature, report: &mut Report) {
    let rows = signature
        .elements
        .iter()
        .flat_map(|element| element.indices.iter().map(move |&index| (element.stream, index, element.name.as_str())));

    let mut rows: Vec<_> = rows.collect();
    rows.sort_by(|first, second| {
        let [first_name, second_name] = [first, second].map(|row| row.2.bytes().map(|byte| byte.to_ascii_uppercase()));
        (first.0, first.1).cmp(&(second.0, second.1)).then_with(|| first_name.cmp(second_name))
    });
    for pair in rows.windows(2) {
        let ((stream, index, name), next) = (pair[0], pair[1]);
        let is_repeat = (stream, index) == (next.0, next.1) && name.eq_ignore_ascii_case(next.2);
        require!(report, !is_repeat, Code::SemanticOverlap, "semantic `{name}` has index {index} more than once");
    }
}

fn check_registers(module: &Module, point: SignaturePoint, signature: &Signature, report: &mut Report) {
    if let Some(element) = signature.misplaced(point, module.profile().model, module.options.native_16bit) {
        let name = &element.name;
        return refuse!(
            report,
            Code::SignaturePacking,
            "`{name}` lies outside the registers, or with what cannot share them"
        );
    }
    let mut distance_registers = [0u32; STREAM_COUNT];
    for element in &signature.elements {
        if let (SystemValue::ClipDistance | SystemValue::CullDistance, Some(location), Some(registers)) =
            (element.system_value, element.location, distance_registers.get_mut(usize::from(element.stream)))
        {
            (0..element.rows()).for_each(|row| *registers |= 1u32.rotate_left(location.row.wrapping_add(row)));
        }
    }
    let fits = distance_registers.iter().all(|registers| registers.count_ones() <= MAX_DISTANCE_REGISTERS);
    require!(report, fits, Code::SignaturePacking, "clip and cull distances must fit in two registers");
}

/// A driver may pass the view as one more input, in a register of its own.
fn has_room_for_view(input: &Signature) -> bool {
    (0..REGISTER_COUNT).any(|row| {
        let mut placed = input.elements.iter().filter_map(|element| Some((element.location?.row, element.rows())));
        !placed.any(|(first, count)| row >= first && row - first < count)
    })
}

fn check_pixel_shader(Signatures { input, output, .. }: &Signatures, report: &mut Report) {
    use Interpolation::{LinearNoperspective, LinearNoperspectiveCentroid, LinearNoperspectiveSample};
    require!(report, output.depth_count() <= 1, Code::PixelOutputs, "a pixel shader has at most one depth output");

    let inputs = |value| input.elements.iter().filter(move |element| element.system_value == value);
    let bounds_depth = output.contains(SystemValue::DepthLessEqual) || output.contains(SystemValue::DepthGreaterEqual);
    if bounds_depth && !input.is_per_sample() {
        require!(
            report,
            inputs(SystemValue::Position).all(|position| position.interpolation == LinearNoperspectiveCentroid),
            Code::InterpolationMode,
            "with a conservative depth output, `SV_Position` must be `noperspective centroid` or `noperspective sample`"
        );
    }

    let mut is_perspective = inputs(SystemValue::Barycentrics).map(|element| {
        !matches!(element.interpolation, LinearNoperspective | LinearNoperspectiveCentroid | LinearNoperspectiveSample)
    });
    if let (Some(first), Some(second)) = (is_perspective.next(), is_perspective.next()) {
        require!(
            report,
            first != second,
            Code::InterpolationMode,
            "one of two `SV_Barycentrics` must be `noperspective`"
        );
    }
}
