//! What compilations share.

mod checkpoints;

use std::fmt;

use hlslc_preprocess::Texts;

pub(crate) use self::checkpoints::Checkpoints;
use crate::compile::{conclude, with_file};
use crate::{Compilation, FileProvider, Options};

/// Compiles many shaders, and preprocesses, parses and checks the headers that they share only once.
///
/// Every result, and every call of the [`FileProvider`], is the same as without a session: files are read each time,
/// and work is reused only where their contents, the macros that they use and the options are the same. So a session
/// never needs to be told of a change. Any number of threads may use one at once.
///
/// ```
/// use hlslc::{FileSystem, Options, Session, Stage};
///
/// let session = Session::new();
/// let source = "float4 main(float4 color : COLOR) : SV_Target { return color * SCALE; }";
/// for scale in 1..4 {
///     let options = Options::builder(Stage::Pixel, (6, 6)).define("SCALE", scale).build()?;
///     session.compile("scale.hlsl", source.into(), &options, &FileSystem).into_result()?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session {
    texts: Texts,
    checkpoints: Checkpoints,
}

impl Session {
    /// The memory limit of [`Session::new`]: 256 MiB.
    pub const DEFAULT_MEMORY_LIMIT: usize = 256 << 20;

    /// A session with the default memory limit.
    pub fn new() -> Session {
        Session::with_memory_limit(Session::DEFAULT_MEMORY_LIMIT)
    }

    /// A session that keeps about `bytes` at most between compilations. What has gone unused for longest goes first.
    pub fn with_memory_limit(bytes: usize) -> Session {
        // Allocators round sizes up, which takes about half as much again.
        let bytes = bytes / 3 * 2;
        let for_texts = bytes / 4;
        Session { texts: Texts::new(for_texts), checkpoints: Checkpoints::new(bytes - for_texts) }
    }

    /// About how many bytes the session holds.
    pub fn memory_used(&self) -> usize {
        (self.texts.bytes() + self.checkpoints.bytes()) / 2 * 3
    }

    /// How many tokens, over all compilations, were not parsed and checked again.
    pub fn reused_tokens(&self) -> u64 {
        self.checkpoints.reused_tokens()
    }

    /// As [`compile`](crate::compile()).
    pub fn compile(&self, name: &str, source: Vec<u8>, options: &Options, files: &dyn FileProvider) -> Compilation {
        conclude(options, |pipeline| pipeline.run(name, source, files, Some(self), None))
    }

    /// As [`compile_file`](crate::compile_file).
    pub fn compile_file(&self, path: &str, options: &Options, files: &dyn FileProvider) -> Compilation {
        with_file(path, files, |source| self.compile(path, source, options, files))
    }

    /// As [`Session::compile`], for a caller that caches results. Once the source is preprocessed, `is_known` is given
    /// bytes that, with the contents of the files read, decide the outcome. If it returns true, there is no output and no
    /// error.
    pub fn compile_unless(
        &self,
        name: &str,
        source: Vec<u8>,
        options: &Options,
        files: &dyn FileProvider,
        is_known: &mut dyn FnMut(&[u8]) -> bool,
    ) -> Compilation {
        conclude(options, |pipeline| pipeline.run(name, source, files, Some(self), Some(is_known)))
    }

    pub(crate) fn texts(&self) -> &Texts {
        &self.texts
    }

    pub(crate) fn checkpoints(&self) -> &Checkpoints {
        &self.checkpoints
    }
}

impl Default for Session {
    fn default() -> Self {
        Session::new()
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("memory_used", &self.memory_used()).finish_non_exhaustive()
    }
}
