//! Seeded mutation fuzzers. A target, a corpus and a seed always give the same input.
//!
//! Internal to hlslc: this crate has no stable interface.

mod bytes;
mod corpus;
mod input;
mod listing;
mod target;
mod text;

pub use corpus::Corpus;
pub use input::Input;
pub use target::Target;

/// The stack of the thread that tries inputs, which is the least that the library promises to work in.
const STACK_BYTES: usize = 512 << 10;

/// Runs `work` on a thread with a small stack.
pub fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        worker.expect("a thread can start").join().unwrap_or_else(|payload| std::panic::resume_unwind(payload))
    })
}

fn pick<'a, T>(random: &mut fastrand::Rng, items: &'a [T]) -> &'a T {
    &items[random.usize(..items.len())]
}
