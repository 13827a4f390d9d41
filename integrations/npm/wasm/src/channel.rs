//! Messages to and from `src/machine.ts`. A message is a list of byte strings, of which the first says what it is.

#![expect(unsafe_code, reason = "it stands between JavaScript and Rust")]

#[link(wasm_import_module = "channel")]
unsafe extern "C" {
    /// Adds a part to the outgoing message.
    fn put(bytes: *const u8, length: usize);
    /// Has the outgoing message answered as a question.
    safe fn flush();
    /// The length of the next part of the incoming message, or -1 at its end.
    safe fn peek() -> isize;
    /// Moves that part here.
    fn take(bytes: *mut u8);
}

#[unsafe(no_mangle)]
extern "C" fn call() {
    crate::serve(&receive());
}

pub fn send(parts: &[&[u8]]) {
    // SAFETY: it only reads the part.
    parts.iter().for_each(|part| unsafe { put(part.as_ptr(), part.len()) });
}

pub fn ask(question: &[&[u8]]) -> Vec<Vec<u8>> {
    send(question);
    flush();
    receive()
}

fn receive() -> Vec<Vec<u8>> {
    let next = || {
        let mut part = vec![0; usize::try_from(peek()).ok()?];
        // SAFETY: it writes as many bytes as `peek` has said.
        unsafe { take(part.as_mut_ptr()) };
        Some(part)
    };
    std::iter::from_fn(next).collect()
}

pub fn text(part: impl AsRef<[u8]>) -> String {
    String::from_utf8_lossy(part.as_ref()).into_owned()
}
