//! The program as builds use it: batches, and the rules of other build tools.

mod batch;
mod command_lists;
mod defaults;
mod faults;
mod files;
#[cfg(target_os = "linux")]
mod integrations;
mod names;
mod project;
mod selection;
mod tools;
mod worker;
