//! The output streams of a geometry shader.

use hlslc_bind::Operations;
use hlslc_d3d12::Port;
use hlslc_dxil::DxilOp;
use hlslc_hl::interface::Role;
use hlslc_llvm::{self as llvm, Value};

use super::Undefined;
use crate::lowerer::Lowerer;

impl<'a> Lowerer<'a> {
    pub(super) fn append_vertex(&mut self, stream: Value, vertex: &[Value]) {
        let Some((port, number)) = self.stream_port(stream) else { return };
        self.store_outputs(port, vertex, Undefined::Skipped);
        self.builder.op(DxilOp::EmitStream, llvm::TypeId::VOID, &[number]);
    }

    pub(super) fn restart_strip(&mut self, stream: Value) {
        if let Some((_, number)) = self.stream_port(stream) {
            self.builder.op(DxilOp::CutStream, llvm::TypeId::VOID, &[number]);
        }
    }

    fn stream_port(&mut self, stream: Value) -> Option<(&'a Port, Value)> {
        let id = self.port_of(stream)?;
        let port = self.port(id);
        if let Role::Stream(number) = port.role { Some((port, self.builder.i8(number))) } else { None }
    }
}
