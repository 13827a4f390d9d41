//! Gives the recursive phases enough stack, whatever stack the caller has.
//!
//! Nothing nests deeper than the source has tokens, except templates, which repeat up to their own limit.

use hlslc_preprocess::Tokens;
use hlslc_source::Interner;

/// Unoptimised builds have far larger frames.
const FRAME_SCALE: usize = if cfg!(debug_assertions) { 4 } else { 1 };
const BASE_BYTES: usize = 192 << 10;
/// The worst case measured, a run of unary operators, takes two thirds of this.
const BYTES_PER_TOKEN: usize = 2048;
const TEMPLATE_BYTES: usize = 32 << 20;
/// Address space only: pages that are never touched cost nothing.
const MAX_BYTES: usize = 1 << 30;

/// Linking and assembling recurse only through types, constants and metadata, whose depth is limited as they are read.
pub(crate) const FOR_MODULES: usize = (2 << 20) * FRAME_SCALE;

/// An upper bound on the stack that compiling `tokens` takes.
pub(crate) fn needed_for(tokens: &Tokens, names: &Interner) -> usize {
    let has_templates = tokens.has_word("template", names);
    let nesting = tokens.len().saturating_mul(BYTES_PER_TOKEN * FRAME_SCALE);
    nesting.saturating_add((BASE_BYTES + if has_templates { TEMPLATE_BYTES } else { 0 }) * FRAME_SCALE).min(MAX_BYTES)
}

/// Runs `work` on this thread, but on a stack of its own: starting a thread would take as long as a small shader.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", unix)))]
pub(crate) fn run<T: Send>(needed: usize, work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    use corosensei::stack::DefaultStack;

    const LEAST_BYTES: usize = 64 << 20;
    // Any but the largest stays with the thread, which spares the next call the faults of fresh pages.
    thread_local!(static KEPT: std::cell::Cell<Option<(DefaultStack, usize)>> = const { std::cell::Cell::new(None) });

    let kept = KEPT.try_with(std::cell::Cell::take).ok().flatten().filter(|kept| kept.1 >= needed);
    let size = needed.max(LEAST_BYTES).next_multiple_of(LEAST_BYTES);
    let (mut stack, size) = kept.map_or_else(|| DefaultStack::new(size).map(|stack| (stack, size)), Ok)?;
    let result = corosensei::on_stack(&mut stack, work);
    // A thread that is ending keeps nothing.
    let _ = KEPT.try_with(|kept| kept.set(Some((stack, size)).filter(|_| size < MAX_BYTES)));
    Ok(result)
}

/// WebAssembly has one stack, whose size its engine decides. The program that runs the module catches an overflow.
#[cfg(target_family = "wasm")]
pub(crate) fn run<T: Send>(_needed: usize, work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    Ok(work())
}

/// Runs `work` on a new thread, where stacks cannot be switched.
#[cfg(not(any(target_family = "wasm", target_arch = "x86_64", all(target_arch = "aarch64", unix))))]
pub(crate) fn run<T: Send>(needed: usize, work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(needed).spawn_scoped(scope, work)?;
        Ok(worker.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload)))
    })
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::run;

    const FRAME_BYTES: usize = 8 << 10;

    fn descend(levels: usize, at_bottom: fn() -> usize) -> usize {
        let frame = black_box([1u8; FRAME_BYTES]);
        if levels == 0 { at_bottom() } else { descend(levels - 1, at_bottom) + usize::from(black_box(&frame)[0]) }
    }

    #[test]
    fn deep_work_returns_or_panics_on_kept_and_fresh_stacks() {
        const LEVELS: usize = 1000;
        for needed in [32 << 20, 32 << 20, 128 << 20, super::MAX_BYTES] {
            assert_eq!(run(needed, || descend(LEVELS, || 0)).unwrap(), LEVELS);
            let fault = std::panic::catch_unwind(|| run(needed, || descend(LEVELS, || panic!("deep"))));
            assert_eq!(fault.unwrap_err().downcast_ref(), Some(&"deep"));
        }
    }
}
