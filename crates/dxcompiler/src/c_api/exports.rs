//! The functions of the C API. They rest on the caller keeping the contract that the header states.

#![expect(unsafe_code, reason = "C passes raw pointers")]

use std::ffi::{CString, c_char, c_int, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::{io, ptr};

use hlslc::{FileProvider, FileSystem, Session};
use hlslc_driver::report::Report;

use super::CResult;
use crate::com::{NarrowString, Out, elements, guarded};

/// `hlslc_reader`
type ReadFile = unsafe extern "C" fn(*mut c_void, *const c_char, *mut *const u8, *mut usize) -> c_int;

struct Reader {
    read: ReadFile,
    context: *mut c_void,
}

// SAFETY: a compilation reads files only on the thread that started it.
unsafe impl Sync for Reader {}

impl FileProvider for Reader {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let (path, mut start, mut size) = (CString::new(path)?, ptr::null(), 0);
        // SAFETY: a reader that finds a file gives bytes that last until it is called again.
        unsafe {
            let is_found = (self.read)(self.context, path.as_ptr(), &raw mut start, &raw mut size) != 0;
            is_found.then(|| elements(start, size).to_vec()).ok_or(io::ErrorKind::NotFound.into())
        }
    }
}

/// Null only after a panic. The other functions take that for a failure without outputs.
#[unsafe(no_mangle)]
unsafe extern "C" fn hlslc_compile(
    arguments: *const NarrowString,
    argument_count: usize,
    source: *const u8,
    source_size: usize,
    read: Option<ReadFile>,
    context: *mut c_void,
) -> *const CResult {
    // SAFETY: the contract is the same.
    unsafe { hlslc_session_compile(None, arguments, argument_count, source, source_size, read, context) }
}

#[unsafe(no_mangle)]
extern "C" fn hlslc_session_new(memory_limit: usize) -> Box<Session> {
    Box::new(if memory_limit == 0 { Session::new() } else { Session::with_memory_limit(memory_limit) })
}

#[unsafe(no_mangle)]
extern "C" fn hlslc_session_memory_used(session: Option<&Session>) -> usize {
    session.map_or(0, Session::memory_used)
}

#[unsafe(no_mangle)]
extern "C" fn hlslc_session_free(session: Option<Box<Session>>) {
    drop(session);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hlslc_session_compile(
    session: Option<&Session>,
    arguments: *const NarrowString,
    argument_count: usize,
    source: *const u8,
    source_size: usize,
    read: Option<ReadFile>,
    context: *mut c_void,
) -> *const CResult {
    // SAFETY: the caller has given so many of each.
    let (arguments, source) =
        unsafe { (elements(arguments, argument_count), (!source.is_null()).then(|| elements(source, source_size))) };
    guarded(|| {
        let line: Result<Vec<_>, _> = arguments.iter().map(|word| word.required().map(String::from)).collect();
        let result = match (line, read) {
            (Ok(line), Some(read)) => CResult::compile(session, &line, source, &Reader { read, context }),
            (Ok(line), None) => CResult::compile(session, &line, source, &FileSystem),
            (Err(_), _) => CResult::new(Report::refusal("an argument is null".to_owned())),
        };
        Box::into_raw(Box::new(result)).cast_const()
    })
}

#[unsafe(no_mangle)]
extern "C" fn hlslc_succeeded(result: Option<&CResult>) -> c_int {
    result.is_some_and(|result| result.report.output.is_some()).into()
}

#[unsafe(no_mangle)]
extern "C" fn hlslc_output(result: Option<&CResult>, kind: u32, size: Out<usize>) -> *const u8 {
    let made = panic::catch_unwind(AssertUnwindSafe(|| result?.terminated_output(kind)));
    let bytes = made.ok().flatten().unwrap_or(&[0]);
    size.set_if_wanted(bytes.len() - 1);
    bytes.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn hlslc_free(result: Option<Box<CResult>>) {
    drop(result);
}

#[unsafe(no_mangle)]
extern "C" fn hlslc_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
