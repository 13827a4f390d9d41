//! An HLSL to DXIL compiler.
