//! The tables that describe a library's graphics and compute shaders, from validator 1.9.

use std::collections::BTreeMap;

use hlslc_dxil::{self as dxil, EntryPoint, Module, ShaderFlags, Signature, SignatureElement, StageState, SystemValue};
use hlslc_llvm::FunctionId;

use super::{NO_ARRAY, Pools};

const ELEMENTS: u32 = 13;
const VERTEX: u32 = 14;
const PIXEL: u32 = 15;
const HULL: u32 = 16;
const DOMAIN: u32 = 17;
const GEOMETRY: u32 = 18;
const COMPUTE: u32 = 19;
const MESH: u32 = 20;
const AMPLIFICATION: u32 = 21;

const WRITES_POSITION: u32 = 0x2;
const WRITES_DEPTH: u32 = 0x4;
const RUNS_PER_SAMPLE: u32 = 0x8;
const USES_VIEW_ID: u32 = 0x10;

/// The row and column of an element without a register.
const UNALLOCATED: (u32, u8) = (0xFF, 3);

/// The records of each table, by the kind of its section. Equal records are stored once.
pub(super) type Tables = BTreeMap<u32, indexmap::IndexSet<Vec<u32>>>;

/// Four small numbers in one word.
fn bytes(numbers: [u32; 4]) -> u32 {
    u32::from_le_bytes(numbers.map(|number| number as u8))
}

/// Room for `count` dependency masks, which a library leaves empty.
fn masks(count: usize) -> Vec<u32> {
    vec![0; 2 * count]
}

impl Pools {
    pub(super) fn record(&mut self, table: u32, record: Vec<u32>) -> u32 {
        self.shaders.entry(table).or_default().insert_full(record).0 as u32
    }

    /// Gives the position of the entry's record in the table of its stage.
    pub(super) fn shader(&mut self, module: &Module, entry: &EntryPoint) -> u32 {
        let dxil::Signatures { input, output, .. } = &entry.signatures;
        let third = &entry.signatures[dxil::SignatureKind::PatchOrPrimitive];
        let (table, signatures, mut rest): (_, &[_], _) = match entry.state {
            StageState::Vertex => (VERTEX, &[input, output], masks(1)),
            StageState::Pixel { .. } => (PIXEL, &[input, output], masks(0)),
            StageState::Hull(_) => (HULL, &[input, output, third], masks(4)),
            StageState::Domain(_) => (DOMAIN, &[input, output, third], masks(3)),
            StageState::Geometry(_) => (GEOMETRY, &[input, output], masks(2)),
            StageState::Mesh(_) => (MESH, &[output, third], masks(2)),
            StageState::Compute { .. } => (COMPUTE, &[], masks(0)),
            StageState::Amplification { .. } => (AMPLIFICATION, &[], masks(0)),
            StageState::Node(ref node) => return self.node(node, groupshared_size(module, entry.function)),
            StageState::Ray(_) => return NO_ARRAY,
        };
        let mut record: Vec<_> = signatures.iter().map(|signature| self.signature(signature)).collect();
        if matches!(table, MESH | COMPUTE | AMPLIFICATION) {
            rest.extend([self.array(&entry.state.threads()), groupshared_size(module, entry.function)]);
        }
        record.extend(rest.into_iter().chain(stage_words(entry)));
        self.record(table, record)
    }

    fn signature(&mut self, signature: &Signature) -> u32 {
        let elements: Vec<_> = signature.elements.iter().map(|element| self.element(element)).collect();
        self.array(&elements)
    }

    fn element(&mut self, element: &SignatureElement) -> u32 {
        let (name, indices) = (self.string(&element.name), self.array(&element.indices));
        let (row, column) = element.location.map_or(UNALLOCATED, |location| (location.row, location.column));
        let kinds = bytes([element.system_value as u32, element.component as u32, element.interpolation as u32, row]);
        let place = element.columns.saturating_sub(1) | column << 2 | element.stream << 4;
        let usage = element.usage_mask | element.dynamic_mask << 4;
        self.record(ELEMENTS, vec![name, indices, kinds, bytes([place.into(), usage.into(), 0, 0])])
    }
}

/// The end of a shader's record.
fn stage_words(entry: &EntryPoint) -> Vec<u32> {
    match entry.state {
        StageState::Hull(hull) => {
            vec![bytes([hull.input_control_points, hull.output_control_points, hull.domain as u32, hull.output as u32])]
        }
        StageState::Domain(state) => vec![bytes([state.input_control_points, state.domain as u32, 0, 0])],
        StageState::Geometry(state) => {
            let streams = entry.signatures.output.elements.iter().fold(0, |mask, element| mask | 1 << element.stream);
            vec![bytes([state.primitive.0, state.streams[0] as u32, state.max_vertices, streams])]
        }
        StageState::Mesh(mesh) => {
            vec![0, mesh.payload_size, mesh.max_vertices | mesh.max_primitives << u16::BITS, mesh.topology as u32]
        }
        StageState::Amplification { payload_size, .. } => vec![payload_size],
        _ => Vec::new(),
    }
}

/// The flags that a function's record has for its shader.
pub(super) fn flags(entry: &EntryPoint, code: ShaderFlags) -> u32 {
    let dxil::Signatures { input, output, .. } = &entry.signatures;
    let is_pixel = matches!(entry.state, StageState::Pixel { .. });
    let flags = [
        (matches!(&entry.state, StageState::Node(node) if node.is_program_entry), super::nodes::IS_PROGRAM_ENTRY),
        (output.contains(SystemValue::Position) && !matches!(entry.state, StageState::Hull(_)), WRITES_POSITION),
        (output.depth_count() != 0, WRITES_DEPTH),
        (is_pixel && input.is_per_sample(), RUNS_PER_SAMPLE),
        (code.contains(ShaderFlags::VIEW_ID), USES_VIEW_ID),
    ];
    super::flag_word(&flags)
}

/// The size of the groupshared variables that `function` and its callees name.
fn groupshared_size(module: &Module, function: FunctionId) -> u32 {
    let llvm = &module.llvm;
    let bodies = module.reached_functions([function]).into_iter().map(|reached| &llvm[reached].body);
    let named = bodies.flat_map(|body| {
        let operands = body.placed().flat_map(|inst| body.operands(inst));
        operands.filter_map(|&operand| hlslc_llvm::pointer_root(llvm, body, operand).as_global())
    });
    module.groupshared_size(named).try_into().unwrap_or(u32::MAX)
}
