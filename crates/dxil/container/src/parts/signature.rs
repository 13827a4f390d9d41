//! `ISG1`, `OSG1` and `PSG1`: a signature with one record per register of each element.

use hlslc_dxil::{
    ComponentType, EntryPoint, Module, SignatureElement, SignatureKind, Stage, SystemValue, TessellatorDomain,
};
use hlslc_spec::semantic::SignaturePoint;

use crate::bytes::Put;
use crate::{Error, Part, PartKind};

/// The part that holds each signature.
pub const PARTS: [(SignatureKind, PartKind); 3] = [
    (SignatureKind::Input, PartKind::INPUT_SIGNATURE),
    (SignatureKind::Output, PartKind::OUTPUT_SIGNATURE),
    (SignatureKind::PatchOrPrimitive, PartKind::PATCH_SIGNATURE),
];

/// The register of an element that has none.
pub const NO_REGISTER: u32 = u32::MAX;
const HEADER_SIZE: u32 = 8;
const RECORD_SIZE: u32 = 32;

/// One register of an element. The numbers are D3D12's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    pub stream: u32,
    pub name: &'a str,
    pub index: u32,
    /// `D3D_NAME`
    pub system_value: u32,
    /// `D3D_REGISTER_COMPONENT_TYPE`
    pub component: u32,
    pub register: u32,
    pub mask: u8,
    /// The components that an input always reads, or that an output never writes.
    pub access_mask: u8,
    /// `D3D_MIN_PRECISION`
    pub min_precision: u32,
}

/// A system value as D3D12 knows it: in one domain or in any, with its `D3D_NAME` and its short name in listings.
type Named = (SystemValue, Option<TessellatorDomain>, u32, &'static str);

const ISOLINE_DETAIL: u32 = 15;
const ISOLINE_DENSITY: u32 = 16;

pub(crate) const SYSTEM_VALUES: [Named; 26] = [
    (SystemValue::Position, None, 1, "POS"),
    (SystemValue::ClipDistance, None, 2, "CLIPDST"),
    (SystemValue::CullDistance, None, 3, "CULLDST"),
    (SystemValue::RenderTargetArrayIndex, None, 4, "RTINDEX"),
    (SystemValue::ViewportArrayIndex, None, 5, "VPINDEX"),
    (SystemValue::VertexId, None, 6, "VERTID"),
    (SystemValue::PrimitiveId, None, 7, "PRIMID"),
    (SystemValue::InstanceId, None, 8, "INSTID"),
    (SystemValue::IsFrontFace, None, 9, "FFACE"),
    (SystemValue::SampleIndex, None, 10, "SAMPLE"),
    (SystemValue::TessFactor, Some(TessellatorDomain::Quad), 11, "QUADEDGE"),
    (SystemValue::InsideTessFactor, Some(TessellatorDomain::Quad), 12, "QUADINT"),
    (SystemValue::TessFactor, Some(TessellatorDomain::Triangle), 13, "TRIEDGE"),
    (SystemValue::InsideTessFactor, Some(TessellatorDomain::Triangle), 14, "TRIINT"),
    (SystemValue::TessFactor, Some(TessellatorDomain::Isoline), ISOLINE_DETAIL, "LINEDET"),
    (SystemValue::TessFactor, Some(TessellatorDomain::Isoline), ISOLINE_DENSITY, "LINEDEN"),
    (SystemValue::Barycentrics, None, 23, "BARYCEN"),
    (SystemValue::ShadingRate, None, 24, "SHDINGRATE"),
    (SystemValue::CullPrimitive, None, 25, "CULLPRIM"),
    (SystemValue::Target, None, 64, "TARGET"),
    (SystemValue::Depth, None, 65, "DEPTH"),
    (SystemValue::Coverage, None, 66, "COVERAGE"),
    (SystemValue::DepthGreaterEqual, None, 67, "DEPTHGE"),
    (SystemValue::DepthLessEqual, None, 68, "DEPTHLE"),
    (SystemValue::StencilRef, None, 69, "STENCILREF"),
    (SystemValue::InnerCoverage, None, 70, "INNERCOV"),
];

/// The `D3D_NAME` of the row with semantic index `index`.
pub fn system_value_number(value: SystemValue, domain: TessellatorDomain, index: u32) -> u32 {
    match SYSTEM_VALUES.iter().find(|row| row.0 == value && row.1.is_none_or(|own| own == domain)) {
        // An isoline's density comes before its detail.
        Some((_, _, ISOLINE_DETAIL, _)) if index == 0 => ISOLINE_DENSITY,
        row => row.map_or(0, |row| row.2),
    }
}

/// The `D3D_REGISTER_COMPONENT_TYPE` of a component. Validators before 1.5 have none for a bool.
pub fn component_number(module: &Module, component: ComponentType) -> u32 {
    use ComponentType::*;
    match component {
        I1 => module.has_validator(5).into(),
        _ => (1..)
            .zip([U32, I32, F32, U16, I16, F16, U64, I64, F64])
            .find(|row| row.1 == component)
            .map_or(0, |row| row.0),
    }
}

/// The `D3D_MIN_PRECISION` of a component.
pub fn min_precision_number(component: ComponentType) -> u32 {
    match component {
        ComponentType::F16 => 1,
        ComponentType::I16 => 4,
        ComponentType::U16 => 5,
        _ => 0,
    }
}

/// Whether `stage` reads the signature, rather than writing it.
fn is_input(stage: Stage, kind: SignatureKind) -> bool {
    SignaturePoint::of(stage, kind).map_or(kind == SignatureKind::Input, SignaturePoint::is_input)
}

/// The rows of one element.
pub fn rows<'a>(
    module: &'a Module,
    entry: &'a EntryPoint,
    kind: SignatureKind,
    element: &'a SignatureElement,
) -> impl Iterator<Item = Row<'a>> {
    let used = element.to_register_mask(element.usage_mask);
    let access_mask = match (is_input(entry.stage(), kind), module.has_validator(5)) {
        (true, true) => used,
        (true, false) => 0,
        (false, true) => !used & 0xF,
        (false, false) => !element.mask(),
    };
    (0..).zip(&element.indices).map(move |(row, &index)| Row {
        stream: element.stream.into(),
        name: &element.name,
        index,
        system_value: system_value_number(element.system_value, entry.state.domain(), index),
        component: component_number(module, element.component),
        register: element.location.map_or(NO_REGISTER, |location| location.row.wrapping_add(row)),
        mask: element.mask(),
        access_mask,
        min_precision: if module.options.native_16bit { 0 } else { min_precision_number(element.component) },
    })
}

pub(crate) fn write(module: &Module, entry: &EntryPoint, kind: SignatureKind) -> Vec<u8> {
    let elements = &entry.signatures[kind].elements;
    let count: u32 = elements.iter().map(SignatureElement::rows).sum();
    let names_start = HEADER_SIZE + count * RECORD_SIZE;
    let (mut names, mut records) = (Vec::new(), Vec::<(u32, Row<'_>)>::with_capacity(count as usize));
    for element in elements {
        // Before validator 1.7, only system values share their names.
        let may_share = module.has_validator(7) || element.system_value != SystemValue::Arbitrary;
        let shared = records.iter().find(|(_, row)| may_share && row.name == element.name).map(|record| record.0);
        let name = shared.unwrap_or(names_start + names.len() as u32);
        if shared.is_none() {
            names.extend(element.name.bytes().chain([0]));
        }
        records.extend(rows(module, entry, kind, element).map(|row| (name, row)));
    }
    super::record_order::sort(&mut records, &|(name, row)| (row.stream, row.register, *name));

    let mut part = Vec::with_capacity(names_start as usize + names.len() + 3);
    part.put(&[count, HEADER_SIZE]);
    for (name, row) in records {
        let masks = u32::from_le_bytes([row.mask, row.access_mask, 0, 0]);
        part.put(&[
            row.stream,
            name,
            row.index,
            row.system_value,
            row.component,
            row.register,
            masks,
            row.min_precision,
        ]);
    }
    part.extend(names);
    if module.has_validator(7) {
        part.align();
    }
    part
}

/// The rows of a signature part.
pub fn read(part: Part<'_>) -> Result<Vec<Row<'_>>, Error> {
    let [count, offset] = part.cursor().words("a signature's header")?;
    let records = part.cursor().at(offset).records(count, RECORD_SIZE, "a signature's table")?;
    records
        .map(|mut record| {
            let [stream, name, index, system_value, component, register, masks, min_precision] =
                record.words("an element")?;
            let ([mask, access_mask, ..], name) = (masks.to_le_bytes(), part.cursor().at(name).string()?);
            Ok(Row { stream, name, index, system_value, component, register, mask, access_mask, min_precision })
        })
        .collect()
}
