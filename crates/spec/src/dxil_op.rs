//! The `dx.op` operations.
