//! Many threads that call the library at once.

use std::sync::Barrier;

use crate::hassle::{KERNEL, compile, load};

const THREADS: usize = 8;
/// The calls of each thread before the first measurement, and before the second.
const ROUNDS: [usize; 2] = [250, 1000];
/// A leak of 64 bytes in each call would exceed this.
const TOLERANCE_KILOBYTES: usize = 480;
/// Successes with and without debug information, and a failure.
const ARGUMENTS: [&[&str]; 4] = [&[], &["-Zi"], &["-Od", "-Dcounts=totals"], &["-Did=1"]];

/// The resident heaps and stacks of this process.
fn kilobytes_in_use() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.split_once("RssAnon:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
#[ignore = "measures the whole process, so it must run alone"]
fn ten_thousand_calls_give_identical_bytes_without_growing_memory() {
    let library = load();
    let outcome = |arguments| compile(&library, KERNEL, arguments).map(|blob| blob.to_vec::<u8>());
    let expected = ARGUMENTS.map(outcome);
    assert_eq!(expected.each_ref().map(Result::is_ok), [true, true, true, false]);

    // All threads are alive and idle during a measurement. None asserts, which would leave the others waiting.
    let barrier = Barrier::new(THREADS);
    let round = |calls| {
        let cases = ARGUMENTS.iter().zip(&expected).cycle().take(calls);
        let differences = cases.filter(|&(&arguments, expected)| outcome(arguments) != *expected).count();
        barrier.wait();
        let memory = kilobytes_in_use();
        barrier.wait();
        (differences, memory)
    };
    let results = std::thread::scope(|scope| {
        [(); THREADS].map(|()| scope.spawn(|| ROUNDS.map(round))).map(|thread| thread.join().unwrap())
    });
    assert!(results.as_flattened().iter().all(|&(differences, _)| differences == 0), "{results:?}");
    let [(_, early), (_, late)] = results[0];
    println!("{early} kB in use after the first round, {late} kB after the second");
    assert!(late <= early + TOLERANCE_KILOBYTES);
}
