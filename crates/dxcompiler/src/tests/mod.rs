//! Tests that use the library as a C program would: through its exports and vtables, with layouts, slot numbers and
//! identifiers of their own.

#![allow(unsafe_code)]

#[macro_use]
mod client;

mod blobs;
mod compiling;
mod containers;
mod linking;
mod pdbs;
mod reflecting;
