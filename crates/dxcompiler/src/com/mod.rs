//! The binary interface of COM, and the only `unsafe` code behind it.
//!
//! It rests on the caller keeping the contract of the C++ headers: a pointer is null or valid for the length of the
//! call, an object is of the interface declared, and references are counted correctly. The parameter types can only
//! be made by such a caller, and are not `Send`, so no [`Class`] can keep one beyond the call. A method can take no
//! other kind of pointer that safe code could follow: see [`parameters::Parameter`].

#![allow(unsafe_code)]

#[macro_use]
mod object;

mod exports;
mod foreign;
mod guid;
mod memory;
mod method;
mod parameters;
pub mod platform;

#[cfg(test)]
pub use exports::{DxcCreateInstance, DxcCreateInstance2};
pub use foreign::{Allocator, AnyBlob, AnyIncludeHandler, Com, ENCODED_BLOB, EditableBlob, ValidatorFlags};
pub use guid::Guid;
pub use memory::{Memory, elements, task_copy, task_string};
pub use method::{Slot, SubObject, Vtable, guarded};
pub use object::{Class, Interface};
pub use parameters::{Array, Buffer, Count, Kept, Lent, NarrowString, Out, OutObject, Ref, Room, RoomSize, WideString};
