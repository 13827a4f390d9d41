//! The entry point on GNU/Linux, in place of the standard library's.
//!
//! That one reads `/proc/self/maps` and makes a signal stack, only to describe a stack overflow, which takes a
//! twentieth of a small shader's run. The rest of what it does is done here.

#![expect(unsafe_code, reason = "it stands between the C library and Rust")]

use std::ffi::c_int;

const STATUS_OF_PANIC: c_int = 101;

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    // SAFETY: no other thread exists, and nothing owns a descriptor yet.
    unsafe {
        libc::signal(libc::SIGPIPE, libc::SIG_IGN);
        // A file must not get the number of a closed stream, and with it the messages meant for that.
        for stream in [libc::STDIN_FILENO, libc::STDOUT_FILENO, libc::STDERR_FILENO] {
            if libc::fcntl(stream, libc::F_GETFD) == -1 {
                libc::open(c"/dev/null".as_ptr(), libc::O_RDWR);
            }
        }
    }
    std::panic::catch_unwind(crate::status).map_or(STATUS_OF_PANIC, c_int::from)
}
