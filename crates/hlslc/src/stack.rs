//! Gives the recursive phases enough stack, without making ordinary shaders pay for a thread.
//!
//! Nothing nests deeper than the source has tokens, except templates, which repeat up to their own limit.

use std::{io, panic, thread};

/// Unoptimised builds have far larger frames.
const FRAME_SCALE: usize = if cfg!(debug_assertions) { 4 } else { 1 };
const BASE_BYTES: usize = 192 << 10;
/// The worst case measured, a run of unary operators, takes two thirds of this.
const BYTES_PER_TOKEN: usize = 2048;
const TEMPLATE_BYTES: usize = 32 << 20;
/// Address space only: pages that are never touched cost nothing.
const MAX_BYTES: usize = 1 << 30;

/// An upper bound on the stack that compiling so many tokens takes.
pub(crate) fn needed(tokens: usize, has_templates: bool) -> usize {
    let nesting = tokens.saturating_mul(BYTES_PER_TOKEN * FRAME_SCALE);
    nesting.saturating_add((BASE_BYTES + if has_templates { TEMPLATE_BYTES } else { 0 }) * FRAME_SCALE).min(MAX_BYTES)
}

/// Runs `work` on this thread if `spare` covers what is `needed`, and otherwise on a new one.
pub(crate) fn run<T: Send>(needed: usize, spare: usize, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    if needed <= spare {
        return Ok(work());
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(needed).spawn_scoped(scope, work)?;
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}
