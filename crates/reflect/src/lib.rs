//! D3D12 reflection of DXIL containers, for hlslc.
