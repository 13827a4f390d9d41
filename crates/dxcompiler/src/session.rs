//! The one session of the process. DXC's callers often make a new compiler object for each shader, so none owns it.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use hlslc::{Compilation, FileProvider, Options, Session};

/// The environment variable that sets its memory limit, in MiB.
const LIMIT_VARIABLE: &str = "HLSLC_SESSION_MB";

static SESSION: LazyLock<Session> = LazyLock::new(|| {
    let mebibytes = std::env::var(LIMIT_VARIABLE).ok().and_then(|text| text.trim().parse::<usize>().ok());
    mebibytes.map_or_else(Session::new, |mebibytes| Session::with_memory_limit(mebibytes.saturating_mul(1 << 20)))
});

/// The first call keeps nothing, as many processes make no other.
pub fn compile(name: &str, source: Vec<u8>, options: &Options, files: &dyn FileProvider) -> Compilation {
    static HAS_COMPILED: AtomicBool = AtomicBool::new(false);
    match HAS_COMPILED.swap(true, Ordering::Relaxed) {
        true => SESSION.compile(name, source, options, files),
        false => hlslc::compile(name, source, options, files),
    }
}
