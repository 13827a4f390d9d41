//! Rules for the operations that read and write a stage's inputs and outputs.

use hlslc_dxil::{DxilOp, Interpolation, OpCall, STREAM_COUNT, SignatureElement, SignatureKind, Stage};
use hlslc_dxil::{EntryPoint, StageState, SystemValue, TessellatorDomain};
use hlslc_source::Code;

use super::Checker;

const AXIS_COUNT: u64 = 3;

impl<'a> Checker<'a, '_> {
    /// Checks an operation whose arguments start with an element's id, a row and a column.
    pub(super) fn check_signature_access(&mut self, call: OpCall<'_>) {
        use DxilOp::*;
        let name = call.op.name();
        let Some(entry) = self.require_entry(call.op) else { return };
        let is_hull = entry.stage() == Stage::Hull;
        let kind = match call.op {
            StoreOutput | StoreVertexOutput => SignatureKind::Output,
            LoadOutputControlPoint if is_hull => SignatureKind::Output,
            LoadPatchConstant | StorePatchConstant | StorePrimitiveOutput => SignatureKind::PatchOrPrimitive,
            _ => SignatureKind::Input,
        };
        let is_patch_function = entry.function != self.id;
        let is_in_phase = match call.op {
            StoreOutput => !is_patch_function,
            StorePatchConstant | LoadOutputControlPoint => is_patch_function || !is_hull,
            _ => true,
        };
        require!(self.report, is_in_phase, Code::OpStage, "`{name}` belongs in the hull shader's other function");

        let elements = &entry.signatures[kind].elements;
        let id = call.immediate(self.llvm, 0).map(|id| id as usize).filter(|&id| id < elements.len());
        let (Some(id), Some(column)) = (id, call.immediate(self.llvm, 2)) else {
            return refuse!(
                self.report,
                Code::SignatureAccess,
                "`{name}` must name an element and a column by constants"
            );
        };
        let (element, row) = (&elements[id], call.immediate(self.llvm, 1));
        if column >= u32::from(element.columns).min(u8::BITS) || row.is_some_and(|row| row >= element.rows()) {
            return refuse!(self.report, Code::OutOfBounds, "`{name}` reaches outside `{}`", element.name);
        }
        if is_in_phase && matches!(call.op, StoreOutput | StoreVertexOutput | StorePatchConstant) {
            self.usage.written_columns.resize(elements.len().max(self.usage.written_columns.len()), 0);
            self.usage.written_columns[id] |= 1 << column;
            let is_fixed = row.is_some() || entry.stage() != Stage::Pixel;
            require!(
                self.report,
                is_fixed,
                Code::SignatureAccess,
                "a pixel shader's outputs cannot be indexed at run time"
            );
        }
        self.check_evaluation(call.op, element);
        if call.op == LoadInput {
            self.check_vertex_index(entry, call);
        }
    }

    /// The entry point whose own code this must be, to use `op`.
    pub(super) fn require_entry(&mut self, op: DxilOp) -> Option<&'a EntryPoint> {
        let name = op.name();
        require!(
            self.report,
            self.entry.is_some(),
            Code::OpStage,
            "`{name}` can only be used in an entry point itself"
        );
        self.entry
    }

    fn check_vertex_index(&mut self, entry: &EntryPoint, call: OpCall<'_>) {
        let vertex = call.arguments[3];
        let Some(count) = entry.state.input_vertex_count() else {
            return require!(
                self.report,
                self.is_undef(vertex),
                Code::SignatureAccess,
                "the shader has only one input vertex"
            );
        };
        if let Some(index) = self.as_int(vertex).filter(|_| self.module.is_stray_vertex(entry, call)) {
            refuse!(self.report, Code::OutOfBounds, "vertex {index} is not among the {count} that come in");
        }
    }

    fn check_evaluation(&mut self, op: DxilOp, element: &SignatureElement) {
        let (name, is_constant) = (&element.name, element.interpolation == Interpolation::Constant);
        match op {
            DxilOp::EvalSnapped | DxilOp::EvalSampleIndex | DxilOp::EvalCentroid => {
                let is_interpolated = !is_constant && element.interpolation != Interpolation::Undefined;
                let can_evaluate = is_interpolated && element.system_value != SystemValue::Position;
                require!(
                    self.report,
                    can_evaluate,
                    Code::InterpolationMode,
                    "`{name}` cannot be evaluated at another place"
                );
            }
            DxilOp::AttributeAtVertex => {
                require!(
                    self.report,
                    is_constant,
                    Code::InterpolationMode,
                    "`{name}` must be `nointerpolation` to be read at a vertex"
                );
            }
            _ => {}
        }
    }

    /// Checks an operation that takes no more than a small index.
    pub(super) fn check_stage_value(&mut self, call: OpCall<'_>) {
        let name = call.op.name();
        let count = match call.op {
            DxilOp::OutputControlPointID => {
                let is_in_phase = self.require_entry(call.op).is_none_or(|entry| entry.function == self.id);
                return require!(
                    self.report,
                    is_in_phase,
                    Code::OpStage,
                    "a patch constant function cannot use `{name}`"
                );
            }
            DxilOp::DomainLocation => match self.require_entry(call.op).map(|entry| entry.state.domain()) {
                Some(TessellatorDomain::Quad) => AXIS_COUNT - 1,
                _ => AXIS_COUNT,
            },
            DxilOp::ThreadId | DxilOp::GroupId | DxilOp::ThreadIdInGroup => AXIS_COUNT,
            _ => {
                self.require_entry(call.op);
                STREAM_COUNT as u64
            }
        };
        let is_in_range = self.as_int(call.arguments[0]).is_some_and(|index| index < count);
        require!(self.report, is_in_range, Code::OpImmediate, "`{name}` needs a constant index below {count}");
        if let Some(StageState::Geometry(geometry)) = self.entry.map(|entry| &entry.state)
            && let Some(stream) = self.as_int(call.arguments[0]).filter(|_| is_in_range)
        {
            let is_active = geometry.stream_mask() >> stream & 1 != 0;
            require!(
                self.report,
                is_active,
                Code::StreamIndex,
                "`{name}` names stream {stream}, which the shader does not declare"
            );
        }
    }
}
