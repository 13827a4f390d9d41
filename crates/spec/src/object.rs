//! Built-in object types.
