//! High-level types and resources as LLVM types, annotations and DXIL records.
