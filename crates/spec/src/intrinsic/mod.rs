//! Intrinsic functions and object methods.
