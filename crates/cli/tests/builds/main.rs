//! The program as builds use it: batches, and the rules of other build tools.

mod batch;
mod command_lists;
mod defaults;
mod faults;
mod files;
mod names;
mod project;
mod selection;
mod tools;
mod worker;
