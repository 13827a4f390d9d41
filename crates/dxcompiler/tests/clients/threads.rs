//! Many threads that call the library at once.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::hassle::{KERNEL, compile, load};

const THREADS: usize = 8;
const CALLS: usize = 10_000;
/// Successes with and without debug information, and a failure.
const ARGUMENTS: [&[&str]; 4] = [&[], &["-Zi"], &["-Od", "-Dcounts=totals"], &["-Did=1"]];

fn peak_kilobytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

/// Checks that each call gives what it does alone. Returns the peak memory after a fifth of the calls, and after all.
fn make_calls() -> (usize, usize) {
    let outcome = |dxc: &_, arguments| compile(dxc, KERNEL, arguments).map(|blob| blob.to_vec::<u8>());
    let library = load();
    let expected = ARGUMENTS.map(|arguments| outcome(&library, arguments));
    assert_eq!(expected.each_ref().map(Result::is_ok), [true, true, true, false]);

    let (next, early_peak) = (AtomicUsize::new(0), OnceLock::new());
    let work = || {
        for call in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&call| call < CALLS) {
            let case = call % ARGUMENTS.len();
            assert!(outcome(&library, ARGUMENTS[case]) == expected[case], "call {call}");
            if call == CALLS / 5 {
                early_peak.get_or_init(peak_kilobytes);
            }
        }
    };
    std::thread::scope(|scope| (0..THREADS).for_each(|_| drop(scope.spawn(work))));
    (early_peak.into_inner().unwrap(), peak_kilobytes())
}

#[test]
#[ignore = "measures the whole process, so it must run alone"]
fn ten_thousand_calls_do_not_grow_memory() {
    // A leak of 64 bytes in each call would exceed this.
    const TOLERANCE_KILOBYTES: usize = 480;
    let (early, late) = make_calls();
    println!("peak memory: {early} kB after a fifth of the calls, {late} kB after all");
    assert!(late <= early + TOLERANCE_KILOBYTES);
}
