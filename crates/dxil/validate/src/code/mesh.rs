//! The order and number of the calls that mesh and amplification shaders make, and the size of their payloads.

use hlslc_dxil::{DxilOp, LEAST_PAYLOAD_SIZE, StageState};
use hlslc_llvm::{Cfg, Dominators, InstId, TypeId};
use hlslc_source::Code;

use super::Checker;
use crate::entry::MAX_PAYLOAD_SIZE;

impl Checker<'_, '_> {
    pub(super) fn check_mesh_calls(&mut self) {
        self.report.position = self.llvm[self.id].position;
        match self.entry.map(|entry| &entry.state) {
            Some(StageState::Mesh(mesh)) => {
                if let Some(call) = self.only_call(DxilOp::GetMeshPayload) {
                    self.check_payload(self.body[call].ty, mesh.payload_size);
                }
                self.check_output_order();
            }
            Some(StageState::Amplification { payload_size, .. }) => self.check_dispatch(*payload_size),
            _ => {}
        }
    }

    /// The first call of `op`, after refusing any other.
    fn only_call(&mut self, op: DxilOp) -> Option<InstId> {
        let mut calls = self.mesh_calls.iter().filter(|call| call.0 == op).map(|call| call.1);
        let first = calls.next()?;
        if let Some(second) = calls.next() {
            self.report.position = self.body[second].position;
            refuse!(self.report, Code::MeshCalls, "`{}` can be called only once", op.name());
        }
        self.report.position = self.body[first].position;
        Some(first)
    }

    fn check_output_order(&mut self) {
        let counts = self.only_call(DxilOp::SetMeshOutputCounts);
        let (blocks, dominators) = (self.body.homes(), Dominators::new(&Cfg::new(self.body)));
        let is_output = |op| !matches!(op, DxilOp::SetMeshOutputCounts | DxilOp::GetMeshPayload | DxilOp::DispatchMesh);
        for &(_, output) in self.mesh_calls.iter().filter(|call| is_output(call.0)) {
            // Microsoft's validator accepts either order within a block.
            let follows_counts =
                counts.is_some_and(|counts| dominators.dominates(blocks[counts.index()], blocks[output.index()]));
            self.report.position = self.body[output].position;
            require!(
                self.report,
                follows_counts,
                Code::MeshCalls,
                "`SetMeshOutputCounts` must be called before any output"
            );
        }
    }

    fn check_dispatch(&mut self, declared_size: u32) {
        let Some(call) = self.only_call(DxilOp::DispatchMesh) else {
            return refuse!(self.report, Code::MeshCalls, "an amplification shader must call `DispatchMesh`");
        };
        let block = self.body.homes()[call.index()];
        let is_always_called = Dominators::post(&Cfg::new(self.body)).dominates(block, self.body.order[0]);
        require!(self.report, is_always_called, Code::MeshCalls, "`DispatchMesh` must be called on every path");
        if let Some(&payload) = self.body.operands(call).last() {
            self.check_payload(self.type_of(payload), declared_size);
        }
        let is_in_range = (LEAST_PAYLOAD_SIZE.into()..=MAX_PAYLOAD_SIZE).contains(&u64::from(declared_size));
        require!(
            self.report,
            is_in_range || !self.report.is_empty(),
            Code::PayloadSize,
            "a payload is declared with from {LEAST_PAYLOAD_SIZE} to {MAX_PAYLOAD_SIZE} bytes"
        );
    }

    fn check_payload(&mut self, pointer_ty: TypeId, declared_size: u32) {
        let size = self.llvm.types.pointee(pointer_ty).map_or(0, |ty| u64::from(self.module.size_of(ty)));
        let fits = size <= MAX_PAYLOAD_SIZE;
        require!(self.report, fits, Code::PayloadSize, "the payload has {size} bytes; the most is {MAX_PAYLOAD_SIZE}");
        let is_declared = size <= declared_size.into();
        require!(
            self.report,
            is_declared,
            Code::PayloadSize,
            "the payload has {size} bytes, but {declared_size} are declared"
        );
    }
}
