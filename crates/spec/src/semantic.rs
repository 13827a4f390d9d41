//! System-value semantics.
