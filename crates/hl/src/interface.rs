//! What a program shows to D3D12: resources, constant buffers, entry properties and signatures.

#[derive(Debug, Default)]
pub struct Interface {}
