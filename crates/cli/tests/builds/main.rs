//! The program as builds use it: batches, and the rules of other build tools.

mod batch;
mod faults;
mod project;
mod tools;
